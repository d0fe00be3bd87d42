"""A club runs its season in the browser."""

import re

from playwright.sync_api import expect

from tests.browser import club_pages
from tests.browser.club_pages import sign_in, tab
from tests.browser.pages import ENDINGS, check_accessible, commit, committing, fly, press, prompt
from tests.club.clubs import EASY_KILL, ROSTER
from tests.rules.patrol.patrols import UNARMED

server, club = club_pages.server, club_pages.club


def rows(page, heading):
    section = page.locator("section", has=page.get_by_role("heading", name=heading, exact=True))
    return section.locator("tbody tr")


def cells(row):
    return [" ".join(text.split()) for text in row.locator("td").all_inner_texts()]


def found_the_club(page, folder):
    page.goto("/club")
    page.get_by_label("The club's name").fill("The Tuesday Club")
    page.get_by_label("Your name").fill("Anne")
    press(page, "Found the club")
    press(page, "I have kept it: add the members")
    tab(page, "Roster")
    chooser = page.get_by_label("Import a CSV or .xlsx file")
    (folder / "roster.csv").write_text(ROSTER.replace(",", ";"))
    chooser.set_input_files(folder / "roster.csv")
    expect(page.get_by_text("5 pilots added, 0 corrected, 0 unchanged.")).to_be_visible()
    check_accessible(page)
    tab(page, "Members")
    press(page, "Issue link: Bert")
    link = page.get_by_label("Bert's link").input_value()
    press(page, "Done")
    tab(page, "Club")
    page.get_by_text("Open a season or a tournament").click()
    page.get_by_label("The event's name").fill("Winter")
    press(page, "Open it")
    expect(page.get_by_text("This season is open.")).to_be_visible()
    return link


def deal_the_easy_kill(page):
    """Deal a game for Anne and Bert. The test's own scenario takes the place of a rolled one, to be short."""
    page.route(
        "**/api/club/deals",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"scenario": EASY_KILL}),
        times=1,
    )
    tab(page, "Tonight")
    page.get_by_label("Bert").check()
    check_accessible(page)
    press(page, "Roll and deal")
    page.get_by_label("Player").first.select_option(label="Anne")
    expect(page.get_by_role("group", name="The aircraft")).to_contain_text(
        re.compile("Pell.*Anne.*Falk.*Bert")
    )
    check_accessible(page)


def owes(page):
    """Return whether the page's seat has a decision, as the server says, and wait for its panel if so."""
    return page.evaluate(
        """async () => {
            const {api} = await import("/static/js/play/connection.js");
            const {decisions, outcome} = await api("");
            return outcome ? null : Object.values(decisions).some(({submitted}) => !submitted);
        }"""
    )


def play_it_out(allied, german):
    """The Allied pilot keeps on the German's tail and fires, and the German flies straight on."""
    while (is_allieds := owes(allied)) is not None:
        page = allied if is_allieds else german
        if not owes(page):
            continue
        heading = prompt(page)
        if heading.endswith("your move"):
            view = page.evaluate("import('/static/js/play/connection.js').then(({view}) => view)")
            fly(page, "F6 target g" if is_allieds and "g" in view["sequence"]["moved"] else "F6")
        elif heading not in ENDINGS:
            is_tailing = "tail" in heading.lower()
            committing(page, page.locator(".commit > button").nth(-1 if is_tailing else 0).click)


def enter_a_game(phone):
    """Lenz shoots Sarn's tail away with twelve hits in two turns. Bert enters it, and flies a new pilot."""
    tab(phone, "Enter a game")
    for number, (side, member) in enumerate(
        [("an Allied", "Cleo"), ("a German", "Dave"), ("a German", "Bert")], 1
    ):
        press(phone, f"Add {side} aircraft")
        crew = phone.get_by_role("group", name=f"Aircraft {number}")
        crew.get_by_label("Player").select_option(label=member)
        if member != "Bert":
            expect(crew.get_by_label("Pilot")).to_contain_text(
                {"Cleo": "Ivor Sarn", "Dave": "Karl Lenz"}[member]
            )
    crew.get_by_label("Pilot").select_option(label="A new pilot")
    crew.get_by_label("His name").fill("Hans <b>Roth")
    crew.get_by_label("Type").fill("Halberstadt D.II")
    phone.get_by_label("Who fires").select_option(label="2. Dave: Karl Lenz")
    for _ in range(2):
        for _ in range(6):
            phone.get_by_role("button", name="Add a hit: Tail").tap()
        press(phone, "Next turn")
    phone.reload()
    ending = phone.get_by_role("group", name="1. Cleo: Ivor Sarn")
    ending.get_by_label("Ending").select_option(label="Shot down")
    expect(phone.get_by_text("Ivor Sarn went down; say whether")).to_be_visible()
    ending.get_by_label("The pilot's fate").select_option(label="Prisoner")
    expect(phone.get_by_text("The Germans win, by 42 points to 5.")).to_be_visible()
    check_accessible(phone)
    press(phone, "Record the game")
    expect(phone.get_by_role("heading", name="After-action report")).to_be_visible()


def test_a_small_season(open_page, server, tmp_path):
    anne = open_page(1280, 800, permissions=["clipboard-read", "clipboard-write"])
    bert = sign_in(open_page(390, 844, has_touch=True), found_the_club(anne, tmp_path))
    assert "immelmann-member" not in bert.evaluate("document.cookie")
    deal_the_easy_kill(anne)
    assert anne.pdf().count(b"/Type /Page\n") == 3
    press(anne, "Play on the screen")
    press(anne, "Take off")
    anne.wait_for_url("**/games/*")
    bert.reload()
    bert.get_by_role("link", name="An easy kill").click()
    expect(bert.locator("[data-pad=a] .who")).to_contain_text(re.compile("Pell.*Anne"))
    play_it_out(anne, bert)
    assert (prompt(anne), prompt(bert)) == ("Victory", "Defeat")
    view = anne.evaluate("import('/static/js/play/connection.js').then(({view}) => view)")
    points, fate = view["pilot_points"], view["page"]["report"]["g"]["fate"]
    press(anne, "After-action report")
    bert.goto("/club")
    enter_a_game(bert)

    server.restart()
    anne.reload()
    report = anne.get_by_role("article")
    expect(report).to_contain_text("Captain Cecil Pell brought down Otto Falk's Albatros D.V")
    expect(report.get_by_role("img", name="The flight map").locator(".fell")).to_have_count(1)
    press(anne, "Copy as text")
    assert f"(Anne), Albatros D.V: {points['a']} points, 1 kill" in anne.evaluate(
        "navigator.clipboard.readText()"
    )
    assert anne.pdf().count(b"/Type /Page\n") == 1
    check_accessible(anne)
    report.get_by_role("link", name="Winter").click()
    anne.get_by_text("Close or change this season").click()
    anne.get_by_label("It is closed").check()
    press(anne, "Save")
    expect(anne.get_by_text("Champion: Dave")).to_be_visible()
    standings = {row[1]: row[2:] for row in map(cells, rows(anne, "Standings").all())}
    assert standings == {
        "Dave": ["69", "1", "1", "1"],
        "Anne": [str(points["a"]), "1", "1", "1"],
        "Bert": [str(points["g"] + 15), "2", "1", "0"],
        "Cleo": ["5", "1", "0", "0"],
    }
    expect(rows(anne, "Ladder")).to_have_count(4)
    check_accessible(anne)
    tab(bert, "Roster")
    expect(bert.locator("tbody tr")).to_have_count(6)
    roster = {
        row[0].split(" · ")[0].split()[-2]: row[1:] for row in map(cells, bert.locator("tbody tr").all())
    }
    assert (roster["Pell"][:2], roster["Lenz"][:2], roster["<b>Roth"][:2]) == (
        ["15", "5"],
        ["1", "1"],
        ["1", "0"],
    )
    assert roster["Sarn"] == ["8", "1", "Prisoner"] and (roster["Falk"][2] == "Dead") == (fate == "dead")
    check_accessible(bert)


def test_a_move_a_day_on_two_devices(open_page, club):
    unarmed = [each | {"ratings": each["ratings"] | UNARMED} for each in EASY_KILL["aircraft"]]
    game = club.start(
        {"a": "Anne", "g": "Bert"}, EASY_KILL | {"aircraft": unarmed, "variants": ["indy"]}, days=3
    )
    link = f"/club/sign-in#{club.secrets['Anne']}"
    phone = sign_in(open_page(390, 844), link)
    phone.get_by_role("link", name="Your move").click()
    prompt(phone)
    expect(phone.get_by_text("Your deadline: ")).to_be_visible()
    expect(phone.get_by_role("button", name="on the clock")).to_have_count(0)
    phone.locator("#orders").get_by_role("button", name="Standing orders").click()
    phone.get_by_label(re.compile("^Fire as named")).check()
    phone.get_by_label("Never tail").check()
    check_accessible(phone)
    commit(phone, "Keep these")
    game.until(lambda view: view["correspondence"]["standing_orders"] == ["fire-as-named", "never-tail"], "a")
    if "a" in game.get().json()["waiting"]:
        fly(phone, "F6")
    phone.close()
    game.answer("g")

    desk = sign_in(open_page(1280, 800), link)
    desk.goto("/")
    desk.get_by_role("link", name="An easy kill").click()
    missed = desk.get_by_role("dialog", name="While you were away")
    expect(missed).to_contain_text("Falk")
    press(desk, "Watch it")
    desk.locator("[data-pad=a]").wait_for()
    desk.reload()
    desk.locator("#orders > h2").wait_for()
    expect(missed).to_be_hidden()
    desk.goto("/club/me")
    press(desk, "Sign out")
    expect(desk.get_by_role("heading", name="You are not signed in")).to_be_visible()
    desk.goto(f"/games/{game.id}")
    expect(desk.locator("[data-pad=a]")).to_be_visible()
    assert desk.evaluate("import('/static/js/play/connection.js').then(({view}) => view.viewer)") == []


def test_set_up_offers_correspondence_to_guests_too(open_home):
    page = open_home(1280, 800)
    page.get_by_role("button", name=re.compile("^Set up ")).first.click()
    page.get_by_label("Pace").select_option("2")
    press(page, "Take off")
    expect(page.get_by_text("Your deadline: ")).to_be_visible()
