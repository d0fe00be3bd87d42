"""The Play page, the logbook and the Workshop."""

import json
import re

import pytest
from playwright.sync_api import expect

from immelmann.game.setup import library
from tests.browser.pages import check_accessible, check_no_sideways_scroll, press, prompt, sit_down, tab_to
from tests.server.tables import Table
from tests.sky import scenario


def saved(table, *held, **more):
    """Return a game as the first release's page kept it."""
    seats = [{"aircraft": [each], "token": table.tokens[each]} for each in held]
    return {"id": table.created["id"], "host": table.created["host"], "seats": seats, "invites": {}} | more


def open_logbook(page, games):
    page.goto("/workshop")
    page.evaluate("games => localStorage.setItem('immelmann.games', games)", json.dumps(games))
    page.goto("/logbook")


def line(page, table):
    return page.locator(f"[data-game='{table.created['id']}']")


def test_the_one_red_button_leads_through_flight_school_and_then_to_a_quick_fight(open_home, http):
    page = open_home(390, 844)
    expect(page.locator("main .primary")).to_have_text(["Start flight school"])
    expect(page.locator("main .primary")).to_be_in_viewport(ratio=1)
    lessons = http.get("/ui/school").json()["lessons"]

    def come_back_having_passed(passed):
        names = json.dumps([lesson["name"] for lesson in passed])
        page.evaluate("names => localStorage.setItem('immelmann.school.passed', names)", names)
        page.goto("/")

    come_back_having_passed(lessons[:1])
    with page.expect_request(
        lambda request: request.url.endswith("/ui/school") and request.post_data
    ) as asked:
        press(page, f"Next lesson: {lessons[1]['title']}")
    assert asked.value.post_data_json["lesson"] == lessons[1]["name"]
    page.wait_for_url("**/games/*")
    come_back_having_passed(lessons)
    expect(page.locator("main .primary")).to_have_text(["Fight the computer"])
    page.goto("/logbook")
    expect(page.locator("#empty")).to_be_visible()


def test_a_full_storage_costs_finished_games_their_rematch_and_no_line(open_page, http):
    old, new = Table(http), Table(http)
    old.post("g", "/actions", action="resign")
    page = open_page()
    open_logbook(page, [saved(new, "g"), saved(old, "g")])
    expect(page.locator("#lines tr")).to_have_count(2)
    page.evaluate(
        """() => {
            const [unfinished, finished] = JSON.parse(localStorage.getItem("immelmann.games"));
            const request = {note: "x".repeat(9999)};
            const games = [{...unfinished, standing: undefined}, {...finished, request}];
            localStorage.setItem("immelmann.games", JSON.stringify(games));
            for (let size = 2 ** 22; size >= 16; size /= 2) {
                try { localStorage.setItem(size, "x".repeat(size)); } catch {}
            }
        }"""
    )
    page.reload()
    expect(page.locator("#lines tr")).to_have_count(2)
    assert "request" not in page.evaluate("localStorage.getItem('immelmann.games')")


def test_a_quick_fight_between_two_types_of_one_side_is_remembered_and_started_by_keyboard(open_home):
    page = open_home(390, 844, has_touch=True, is_mobile=True)
    expect(page.locator("#yours")).to_be_hidden()
    page.get_by_role("radio", name="Dawn Patrol").tap()
    expect(page.locator("#quick-mine")).to_contain_text("mph")
    page.get_by_label("You fly").select_option("Fokker Dr.I")
    page.get_by_role("combobox", name="Against").select_option("Albatros D.II")
    page.get_by_role("radio", name="Veteran").tap()
    page.reload()
    # The article's card gives the D.II a Top of 100 and a Turn of 80 at this height.
    expect(page.locator("#quick-enemy")).to_contain_text(re.compile("100 mph.*80 mph"))
    expect(page.locator(".likeness .airframe")).to_have_count(2)
    tab_to(page, page.get_by_role("button", name="Fight the computer"))
    page.keyboard.press("Enter")
    assert prompt(page) == "Fokker: your move"
    page.goto("/")
    expect(page.locator("#games a")).to_have_text("Fokker against AlbatrosYour move, turn 1Computer: veteran")


@pytest.mark.parametrize("aids", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_logbook_notes_a_quick_fight_that_was_won_without_aids(open_home, http, aids):
    page = open_home()
    page.get_by_role("checkbox", name="Aids").set_checked(aids)
    press(page, "Fight the computer")
    page.wait_for_url("**/games/*")
    (game,) = page.evaluate("JSON.parse(localStorage.getItem('immelmann.games'))")

    def post(path, token, **body):
        headers = {"Authorization": f"Bearer {token}"}
        return (
            http.post(f"/api/games/{game['id']}{path}", json=body, headers=headers).raise_for_status().json()
        )

    (enemy,) = game["request"]["seats"][1]["aircraft"]
    prompt(page)
    if aids:
        page.locator(".ideas button").first.wait_for()
    assert ("suggestion" in page.locator(".coach").first.inner_text()) == aids
    # The computer never resigns, so the game organiser gives its seat to someone who does.
    invite = post("/actions", game["host"], action="reissue", aircraft=enemy)["invite"]
    post("/actions", post("/join", game["host"], invite=invite)["token"], action="resign")
    page.goto("/logbook")
    expect(page.locator("#lines .result")).to_have_text("Won, marginal" + ("" if aids else " without aids"))


def test_scenarios_are_easiest_first_and_filtered_and_set_up_gives_me_the_mission(open_home):
    page = open_home(820, 1180)
    names = page.locator(".card").evaluate_all("cards => cards.map((card) => card.dataset.scenario)")
    difficulties = [library()[name]["difficulty"] for name in names if not name.startswith("toy")]
    assert difficulties == sorted(difficulties) and len(set(difficulties)) > 2
    press(page, "Flying Circus")
    shown = page.locator(".card:visible").evaluate_all("cards => cards.map((card) => card.dataset.scenario)")
    assert set(shown) == {name for name, written in library().items() if written["rules"] == "circus"}

    press(page, "Set up The Rumpler's photographs")
    players = page.locator("#setup .pilot select").evaluate_all("all => all.map((each) => each.value)")
    assert players == ["novice", "novice", "me", "me"]
    assert page.locator("#setup").inner_text().split("VARIANTS")[0].count("stand-in") == 1
    page.get_by_label("Your name").fill("Oswald")
    with page.expect_request("**/api/games") as asked:
        press(page, "Take off")
    (mine,) = (seat for seat in asked.value.post_data_json["seats"] if seat["player"] == "me")
    assert mine == {"aircraft": ["rumpler", "albatros"], "player": "me", "name": "Oswald"}


def test_every_tab_of_the_top_bar_fits_at_any_width(open_page):
    page = open_page()
    page.goto("/workshop")
    for width in range(320, 701, 20):
        page.set_viewport_size({"width": width, "height": 600})
        ends = page.locator(".bar a").evaluate_all("all => all.map((a) => a.getBoundingClientRect().right)")
        assert max(ends) <= width
        check_no_sideways_scroll(page)


def test_the_workshop_leads_to_its_four_pages_which_lead_to_each_other(open_page):
    page = open_page(390, 844)
    page.goto("/workshop")
    expect(page.get_by_role("navigation", name="Site").get_by_role("link")).to_have_text(
        ["Play", "Career", "Club", "Workshop", "Manual"]
    )
    assert page.locator("main a").evaluate_all("all => all.map((a) => a.pathname)") == [
        "/editor",
        "/charts",
        "/house-rules",
        "/lab",
    ]
    check_accessible(page)
    page.get_by_role("link", name="Test a change").click()
    expect(page.locator("nav [aria-current]")).to_have_text(["Workshop", "Lab"])
    expect(page.get_by_role("navigation", name="Workshop").get_by_role("link")).to_have_text(
        ["Editor", "Charts", "House rules", "Lab"]
    )


def test_the_logbook_opens_old_entries_names_people_and_counts_each_level(open_page, http):
    lost, won, old_win = (
        Table(http, {"g": "me", "a": other}, scenario()) for other in ("ace", "friend", "friend")
    )
    lost.post("g", "/actions", action="resign")
    for table, name in [(won, "<b>Lanoe</b>"), (old_win, "")]:
        token = table.post(None, "/join", invite=table.created["invites"][0], name=name).json()["token"]
        table.post(token, "/actions", action="resign")
    shared = Table(http, {"g": "me", "a": "me"}, scenario())
    page = open_page(390, 844)
    games = [
        saved(lost, "g", aided=False),
        saved(won, "g", aided=False),
        saved(old_win, "g"),
        saved(shared, "g", "a"),
    ]
    open_logbook(page, games)
    expect(page.locator("#lines .opponent")).to_have_text(
        ["Both sides on this screen", "A friend", "<b>Lanoe</b>", "Computer: ace"]
    )
    grade = "(marginal|decisive)"
    results = ["Your move, turn 1", f"Won, {grade}", f"Won, {grade} without aids", f"Lost, {grade}"]
    expect(page.locator("#lines .result")).to_have_text([re.compile(f"^{each}$") for each in results])
    expect(line(page, lost).locator(".date")).to_have_text(re.compile(r"^\d+ \w+ 2\d\d\d$"))
    unplayed = [f"{level}0000" for level in ("Cadet", "Novice", "Regular", "Veteran", "Elite")]
    expect(page.locator("#record tr")).to_have_text([*unplayed, "Ace0100", "People2001"])
    check_accessible(page)
    kept = json.loads(page.evaluate("localStorage.getItem('immelmann.games')"))
    assert [{key: game[key] for key in before} for game, before in zip(kept, games, strict=True)] == games

    for answer, left in [("Keep it", 4), ("Remove it", 3)]:
        line(page, won).get_by_role("button", name="Remove").click()
        press(page, answer)
        expect(page.locator("#lines tr")).to_have_count(left)
    page.reload()
    expect(page.locator("#record tr").last).to_have_text("People1000")
    assert won.get().status_code == 200
    expect(line(page, lost).get_by_role("link", name="Replay")).to_have_attribute(
        "href", f"/games/{lost.created['id']}/replay"
    )


def test_a_result_that_was_seen_outlasts_the_deletion_of_its_game(open_page, http):
    page = open_page()
    table = sit_down(page, http, {"g": "me", "a": "by-hand"}, scenario())
    prompt(page)
    table.post("a", "/actions", action="resign")
    page.wait_for_function("() => JSON.parse(localStorage.getItem('immelmann.games'))[0].standing?.outcome")
    page.goto("about:blank")
    table.post(table.created["host"], "/delete")
    page.goto("/logbook")
    expect(line(page, table)).to_contain_text(re.compile("Won.*Deleted from the server"))


def test_a_thousand_games_are_all_counted_but_few_are_drawn_or_asked_about(open_page):
    seats = [
        {"aircraft": ["g"], "side": "german", "bot": None},
        {"aircraft": ["a"], "side": "allied", "bot": "ace"},
    ]
    standing = {"outcome": "Over", "winner": "german", "grade": "marginal", "seats": seats}
    games = [
        {"id": f"{n:016x}", "seats": [{"aircraft": ["g"], "token": "t"}]}
        | {"standing": standing | {"title": f"Fight {n}", "started": 1e9 + n}}
        for n in range(1000)
    ]
    page, asked = open_page(), []
    page.on("request", lambda request: "/ui/standings" in request.url and asked.append(request.url))
    open_logbook(page, games)
    expect(page.locator("#lines small")).to_have_count(50)
    expect(page.locator("#record tr").last).to_have_text("Ace1000000")
    assert len(asked) == 1
    press(page, "Show older games")
    expect(page.locator("#lines th").last).to_have_text("Fight 750")


def test_the_editor_shows_ground_under_the_aircraft_of_each_file_that_it_opens(open_page, tmp_path):
    page = open_page(scenery=True)
    page.goto("/editor?rules=patrol")
    for box, column in [("", 10), ("", 200), ("box = [1, 1, 600, 600]", 20)]:
        aircraft = (
            f'[[aircraft]]\nid = "{side}{column}"\ntype = "Camel"\nside = "{side}"\nat = [{column}, {row}]\n'
            'facing = "N"\naltitude = 5000'
            for side, row in [("allied", 5), ("german", 45)]
        )
        (tmp_path / "own.toml").write_text("\n".join(['rules = "patrol"', box, *aircraft]))
        page.get_by_label("From a TOML file").set_input_files(tmp_path / "own.toml")
        with page.expect_response("**/ui/scenario"):
            press(page, "Start again")
        page.wait_for_function(
            """() => [...document.querySelectorAll(".piece > g > circle")].every((piece) =>
                ["#plan", "#plan .paper"].every((selector) => {
                    const {x, y} = piece.getBoundingClientRect();
                    const around = document.querySelector(selector);
                    const {left, right, top, bottom} = around.getBoundingClientRect();
                    return x > left && x < right && y > top && y < bottom;
                }))""",
            timeout=5000,
        )


@pytest.mark.slow
def test_a_quick_fight_takes_a_variant_and_a_house_rule_of_the_game_that_is_chosen(open_home):
    page = open_home(390, 844)
    summary = page.locator("#quick-variants summary")
    page.get_by_role("radio", name="Flying Circus").check()
    summary.click()
    page.get_by_role("switch", name="Get behind him").check()
    page.get_by_role("radio", name="Richthofen's War").check()
    expect(summary).to_have_text("Variants and house rules")
    page.locator("#quick-variants [value=five-second]").check()
    page.get_by_role("switch", name="Short defensive fire").check()
    summary.click()
    expect(summary).to_have_text(re.compile("Five-Second.*, Short defensive fire"))
    with page.expect_request("**/api/games") as asked:
        press(page, "Fight the computer")
    variant, house_rule = asked.value.post_data_json["variants"]
    assert (variant, house_rule["name"]) == ("five-second", "short-defence")
    expect(page.locator("#log")).to_contain_text("guns reach 5 hexes (7 in the standard game)")
