"""The club's forms and printed pages hold up to what people really do with them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import club_pages
from tests.browser.club_pages import sign_in, tab
from tests.browser.pages import check_accessible, press, tab_to
from tests.club.clubs import form, hits
from tests.rules.patrol import patrols

pytestmark = pytest.mark.slow
server, club = club_pages.server, club_pages.club

PAIRS = patrols.scenario(
    patrols.allied("a", at=(10, 20)),
    patrols.allied("b", at=(12, 20)),
    patrols.german("g", at=(10, 5)),
    patrols.german("h", at=(12, 5)),
    title="Two pairs",
)
SEATS = {"a": "Anne", "b": "Cleo", "g": "Bert", "h": "Uncle Jim"}


@pytest.fixture
def phone(open_page, club):
    """Give the secretary's phone, signed in."""
    return sign_in(open_page(390, 844, has_touch=True), f"/club/sign-in#{club.secrets['Anne']}")


def chosen(page, label):
    return page.get_by_role("combobox", name=label, exact=True).locator("option:checked")


def tap_hits(page, section, number):
    """Tap as fast as can be, and without waiting for the page in between."""
    button = page.get_by_role("button", name=f"Add a hit: {section}")
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for _ in range(number):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)


def seats_of(club, deal):
    shown = club.get(f"/deals/{deal['id']}")
    return {
        aircraft: (player, shown["pilots"].get(aircraft, {}).get("name"))
        for aircraft, player in shown["players"].items()
    }


def test_choosing_a_seated_member_swaps_the_two(phone, club):
    deal = club.deal(SEATS, PAIRS)
    phone.goto(f"/club/deals/patrol/{deal['id']}")
    briefing = phone.get_by_role("group", name="The aircraft")
    phone.get_by_label("Player").nth(0).select_option(label="Cleo")
    expect(briefing).to_contain_text(re.compile("Sarn.*Cleo.*Pell.*Anne"))
    phone.get_by_label("Player").nth(3).select_option(label="Anne")
    expect(briefing).to_contain_text(re.compile("Cleo.*Uncle Jim.*Bert.*Anne"))
    check_accessible(phone)
    # Anne has no German pilot. A press that follows straight on her typing must find his name kept.
    phone.get_by_label("His name").fill("Hans Roth")
    press(phone, "Enter the result")
    expect(phone.get_by_label("Who fires")).to_contain_text("4. Anne: Hans Roth")
    assert seats_of(club, deal) == {
        "a": ("Cleo", "Ivor Sarn"),
        "b": ("Uncle Jim", None),
        "g": ("Bert", "Otto Falk"),
        "h": ("Anne", "Hans Roth"),
    }


def test_a_deal_is_not_played_with_other_seats_than_those_shown(phone, club):
    deal = club.deal(SEATS, PAIRS)
    phone.goto(f"/club/deals/patrol/{deal['id']}")
    expect(phone.get_by_label("Player")).to_have_count(4)
    # The browser logs a refused request as an error, which would fail the test, so the refusal is made here.
    phone.evaluate(
        """() => {
            const refusal = {code: "bad_input", message: "that will not do"};
            window.fetch = async () => Response.json(refusal, {status: 422});
        }"""
    )
    phone.get_by_label("Player").first.select_option(label="The computer")
    refusal = phone.get_by_text("That will not do. The seats below are not kept")
    expect(refusal).to_be_visible()
    press(phone, "Play on the screen")
    expect(refusal).to_be_visible()
    expect(phone.get_by_role("dialog")).to_be_hidden()


def test_seventeen_are_told_to_make_two_games(phone):
    tab(phone, "Tonight")
    phone.get_by_label("Guests").fill(", ".join(f"Guest {number}" for number in range(16)))
    press(phone, "Roll and deal")
    expect(phone.get_by_role("alert").filter(has_text="A game takes at most 16")).to_be_visible()


def test_no_tap_is_lost_and_a_reload_keeps_who_is_firing(phone, club):
    deal = club.deal(SEATS, PAIRS)
    tab(phone, "Enter a game")
    phone.get_by_role("link", name="Two pairs").click()
    expect(phone.get_by_label("Who fires")).to_be_visible()
    tap_hits(phone, "Engine", 5)
    phone.get_by_label("Who fires").select_option(label="3. Bert: Otto Falk")
    phone.get_by_role("combobox", name="At", exact=True).select_option(label="2. Cleo: Ivor Sarn")
    phone.get_by_label("Turn", exact=True).fill("4")
    tap_hits(phone, "Tail", 2)
    press(phone, "Next turn")

    tab(phone, "Enter a game")
    expect(phone.get_by_text("Begun on this device")).to_be_visible()
    phone.get_by_role("link", name="Two pairs").click()
    expect(chosen(phone, "Who fires")).to_have_text("3. Bert: Otto Falk")
    tap_hits(phone, "Tail", 1)
    expect(phone.get_by_role("button", name="Add a hit: Tail")).to_have_text("Tail +13 in all")
    check_accessible(phone)
    press(phone, "Record the game")
    phone.wait_for_url("**/club/results/*")
    assert club.get(f"/results/{deal['id']}")["form"]["hits"] == [
        hits(1, "a", "g", 5, "engine", rear_gun=False),
        hits(4, "g", "b", 2, "tail", rear_gun=False),
        hits(5, "g", "b", 1, "tail", rear_gun=False),
    ]


def test_a_form_that_was_begun_before_the_deal_changed_says_so(phone, club):
    deal = club.deal(SEATS, PAIRS)
    phone.goto(f"/club/table#deal={deal['id']}")
    tap_hits(phone, "Engine", 1)
    dave = {"aircraft": "g", "nation": "german", "member": club.ids["Dave"]}
    club.post(f"/deals/{deal['id']}/seats", seats=[*deal["seats"][:2], dave, deal["seats"][3]])
    phone.reload()
    phone.get_by_role("dialog", name="The deal has changed").get_by_role("button", name="Start again").click()
    expect(chosen(phone, "At")).to_have_text("3. Dave: Karl Lenz")
    expect(phone.get_by_text("1 hit on the engine")).to_have_count(0)


def test_the_type_follows_the_pilot_until_it_is_typed(phone):
    tab(phone, "Enter a game")
    press(phone, "Add an Allied aircraft")
    expect(phone.get_by_label("Type")).to_have_value("Sopwith Camel")
    phone.get_by_label("Player").select_option(label="Cleo")
    expect(phone.get_by_label("Type")).to_have_value("S.E.5a")
    phone.get_by_label("Type").fill("Sopwith Pup")
    phone.get_by_label("Player").select_option(label="Anne")
    expect(chosen(phone, "Pilot")).to_contain_text("Cecil Pell")
    expect(phone.get_by_label("Type")).to_have_value("Sopwith Pup")


def test_a_result_is_corrected_and_struck_out_by_keyboard(open_page, club):
    entered = club.post("/table-games", **club.duel_form())
    page = sign_in(open_page(1280, 800), f"/club/sign-in#{club.secrets['Anne']}")

    def use(control, typed=None):
        tab_to(page, control)
        if typed:
            page.keyboard.type(typed)
        else:
            page.keyboard.press("Enter")

    page.goto(f"/club/table#result={entered['id']}")
    # Falk was taken prisoner in this game, so he is no longer among Bert's fit pilots.
    expect(chosen(page, "At")).to_have_text("2. Bert: Otto Falk")
    use(page.get_by_role("button", name="Add a hit: Tail"))
    page.keyboard.press("Enter")
    use(page.get_by_label("The fatal turn"), "2")
    page.keyboard.press("Tab")
    expect(page.get_by_label("The pilot's fate")).to_be_focused()
    use(page.get_by_label("The reason"), "Two more hits")
    use(page.get_by_role("button", name="Correct the result"))
    expect(page.get_by_role("article")).to_contain_text("8 hits on Otto Falk: 16")
    use(page.get_by_text("Correct this result"))
    use(page.get_by_label("The reason"), "It was a practice")
    use(page.get_by_role("button", name="Strike it out"))
    use(page.get_by_role("dialog").get_by_role("button", name="Strike it out"))
    expect(page.get_by_text("No game has been finished or entered yet.")).to_be_visible()
    assert club.pilot("Otto Falk")["status"] == "flying"


def test_the_report_of_a_bloody_game_of_sixteen_is_one_page(phone, club):
    """Each man hits two enemies, and all of them go down wounded."""
    crews = [
        {
            "aircraft": f"{nation}{number}",
            "nation": nation,
            "member": club.ids[member],
            "new_pilot": f"Montgomery Featherstone {nation} {number}",
            "type": "Sopwith Triplane",
            "ending": {"way": "down", "turn": 1, "sections": ["engine"]},
            "fate": "home",
            "wounded": True,
        }
        for member, nation in (("Anne", "british"), ("Bert", "german"))
        for number in range(8)
    ]
    scored = [
        hits(1, f"{firer}{number}", f"{target}{(number + step) % 8}", 3 - step, "engine")
        for firer, target in (("british", "german"), ("german", "british"))
        for number in range(8)
        for step in range(2)
    ]
    entered = club.post("/table-games", **form(crews, scored))
    phone.goto(f"/club/results/{entered['id']}")
    expect(phone.get_by_role("article").get_by_text("with his wound")).to_have_count(16)
    for paper in ("A4", "Letter"):
        assert phone.pdf(format=paper).count(b"/Type /Page\n") == 1
    check_accessible(phone)


def test_the_secretary_appoints_another_and_makes_the_club_public(phone, open_page):
    tab(phone, "Members")
    press(phone, "Correct: Cleo")
    phone.get_by_label("Is a secretary").check()
    with phone.expect_navigation():
        press(phone, "Save")
    expect(phone.get_by_role("row", name="Cleo")).to_contain_text("Secretary")
    phone.get_by_text("The club's settings").click()
    phone.get_by_label("The club is public").check()
    press(phone, "Save")
    expect(phone.get_by_text("Saved.")).to_be_visible()
    stranger = open_page(390, 844)
    stranger.goto("/club")
    expect(stranger.get_by_text("You are a visitor.")).to_be_visible()
    tabs = stranger.get_by_role("navigation", name="Club").get_by_role("link")
    expect(tabs).to_have_text(["Club", "Roster", "Standings", "Members"])
