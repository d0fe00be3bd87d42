"""Dawn Patrol on the page."""

import re

import pytest
from playwright.sync_api import expect

import immelmann
from immelmann.game.setup import library
from tests.browser.pages import (
    ENDINGS,
    check_accessible,
    commit,
    committing,
    fly,
    hasten,
    is_a_move,
    press,
    prompt,
    shorten,
    sit_down,
)
from tests.rules.patrol.patrols import HAND, allied, german, scenario
from tests.sky import play_out

ON_HIS_TAIL = german(at=(0, 2), target="a"), allied(at=(0, 0))


def card(page, name):
    return page.locator(f"#orders [data-card={name}]")


def test_a_tailing_duel_as_the_tailer(open_page, http):
    page = open_page()
    table = sit_down(page, http, {"g": "me", "a": "by-hand"}, scenario(*ON_HIS_TAIL))
    assert prompt(page) == "G: tail him?"
    commit(page, "Tail A")
    assert prompt(page) == "G: pick your hand"
    expect(page.locator("#orders .playing-card[aria-pressed=true]")).to_have_count(9)
    card(page, "tail-spin").click()
    expect(page.locator(".plan-words")).to_have_text("Put back 1 card.")
    card(page, "tail-spin").click()
    check_accessible(page)
    commit(page, "Hold these 9 cards")
    table.order("a", "turn-left")
    assert prompt(page) == "G: fly a maneuver"
    expect(page.locator(".duel")).to_contain_text("A flew the Turn left. You hold it too.")
    page.get_by_label("Squares first").select_option("F2")
    expect(page.locator(".plan-words")).to_contain_text(re.compile("F2 turn-left.*You stay on his tail"))
    check_accessible(page)
    commit(page, "Fly the maneuver")
    table.order("a", "F2")
    assert prompt(page) == "G: your move"
    expect(page.locator("#strip li")).to_have_text(["A✓", "G tailing"])
    expect(page.locator(".link.tails")).to_have_count(1)
    press(page, "All shots")
    expect(page.get_by_role("group", name="Target").get_by_role("button", pressed=True)).to_have_text("A")
    check_accessible(page)
    fly(page, "speed 60 target a")
    assert prompt(page) == "G: fire"
    # Each of two guns jams on 10% in a long burst (P12).
    expect(page.locator(".target").filter(has_text="Fire at A, long")).to_contain_text("19%\u00a0to jam")
    page.get_by_label(re.compile("Fire at A, short")).check()
    expect(page.locator(".odds")).to_contain_text("+1 matched card")
    check_accessible(page)
    commit(page, "Fire")
    expect(page.locator("#log")).to_contain_text("Your G fires on A")
    expect(page.locator("#log [data-kind=shot]")).to_contain_text("At 200 ft, tail")


@pytest.mark.slow
def test_a_tailing_duel_as_the_quarry_by_touch_with_animation(open_page, http):
    page = open_page(390, 844, has_touch=True, is_mobile=True, reduced_motion="no-preference")
    hasten(page)
    sit_down(page, http, {"g": "novice", "a": "me"}, scenario(*ON_HIS_TAIL))
    assert prompt(page) == "A: hide a card"
    card(page, "barrel-roll").tap()
    check_accessible(page)
    commit(page, "Hide this card")
    assert prompt(page) == "A: fly a maneuver"
    press(page, "Right")
    expect(page.locator(".plan-words code")).to_have_text("barrel-roll right 1")
    commit(page, "Fly the maneuver")
    assert prompt(page) == "A: your move"
    expect(page.locator("#log")).to_contain_text("G does not hold the barrel-roll, and is shaken off")


def test_a_formation_move(open_page, http):
    page = open_page()
    flight = german("lead"), german("wing", at=(1, 2)), allied(altitude=9000)
    sit_down(page, http, {"lead wing": "me", "a": "novice"}, scenario(*flight, variants=["formation"]))
    assert prompt(page) == "Wing: keep formation?"
    commit(page, "Follow Lead")
    assert prompt(page) == "Lead: fly a maneuver"
    expect(page.locator(".link.follows")).to_have_count(1)
    card(page, "bank-left").click()
    expect(page.locator(".plan-words code")).to_have_text("bank-left")
    commit(page, "Fly the maneuver")
    fly(page, "F3")
    assert prompt(page) == "Wing: your move"
    for _ in range(3):
        page.keyboard.press("ArrowUp")
    expect(page.locator(".plan-words code")).to_have_text("speed 60 F3")
    committing(page, lambda: page.keyboard.press("Enter"))
    assert prompt(page) == "Wing: keep formation?"
    expect(page.locator("#log")).to_contain_text("Your Wing repeats the bank-left")


def test_a_shared_screen_is_hidden_only_when_the_view_says_that_there_is_a_secret(open_page, http):
    page = open_page()
    sit_down(page, http, {"g": "me", "a": "me"}, scenario(german(altitude=1000)))
    assert prompt(page) == "G: your move"
    expect(page.get_by_role("button", name="on the clock")).to_have_count(0)
    sit_down(page, http, {"g": "me", "a": "me"}, scenario(german(altitude=1000), variants=["hidden-damage"]))
    expect(page.get_by_role("dialog")).to_contain_text("Their cards and damage are secret")


@pytest.mark.slow
def test_the_clock_is_called_runs_and_is_stopped_by_the_host(open_page, http):
    page = open_page()
    start = scenario(german(altitude=1000), variants=["sixty-seconds"])
    table = sit_down(page, http, {"g": "me", "a": "by-hand"}, start)
    prompt(page)
    page.keyboard.press("ArrowUp")
    table.post("a", "/actions", action="clock", aircraft="g")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"[45]\d s"))
    expect(page.locator(".plan-words")).to_contain_text("F1")
    check_accessible(page)
    press(page, "Stop the clock")
    expect(page.get_by_role("button", name="Restart the clock")).to_be_visible()
    fly(page, "F6")
    press(page, "Put A on the clock")
    expect(page.locator("#log")).to_contain_text("A is put on the 60 second clock")


def start_indy_melee(page):
    press(page, "Set up Indy melee")
    expect(page.get_by_role("switch", name=re.compile("^Hidden damage"))).to_be_checked()
    for wingman in ("camel", "spad", "nieuport"):
        page.locator(f"[name='pilot {wingman}']").select_option("novice")
    press(page, "Take off")
    page.set_default_timeout(120_000)
    prompt(page)
    expect(page.locator(".sections")).to_have_count(1)


def check_the_score_sheet(page):
    expect(page.locator(".sections")).to_have_count(8)
    expect(page.locator(".score .pilot")).to_have_count(8)
    expect(page.locator(".score")).to_contain_text(re.compile(r"hits? on .* H6"))
    page.get_by_text("Award or take back points").click()
    press(page, "Put it on the record")
    expect(page.locator(".score")).to_contain_text("The organiser's award: Forced an escape")
    check_accessible(page)


@pytest.mark.slow
def test_indy_melee_starts_with_hidden_damage_and_ends_with_a_score_sheet(open_home, tmp_path):
    page = open_home()
    shorten(page, turns=1)
    start_indy_melee(page)
    play_out(immelmann.new_game(library()["indy-melee"] | {"turns": 2}, seed=1)).save(tmp_path / "melee.json")
    page.goto("/")
    # The ace's review of eight aircraft is costly, and is not the subject here.
    page.route(re.compile("/costliest"), lambda route: route.fulfill(json={"moves": []}))
    page.get_by_label("Open a record").set_input_files(tmp_path / "melee.json")
    check_the_score_sheet(page)


@pytest.mark.slow
def test_a_whole_indy_melee(open_home):
    page = open_home()
    start_indy_melee(page)
    while (heading := prompt(page)) not in ENDINGS:
        if is_a_move(heading):
            page.get_by_label("Square", exact=True).select_option(index=1)
        elif heading.endswith("hide a card"):
            card(page, "straight").click()
        committing(page, page.locator(".commit > button").first.click)
    check_the_score_sheet(page)


def test_a_tailed_wingman_is_told_what_keeps_him_in_formation(open_page, http):
    page = open_page()
    aircraft = german("lead"), german("wing", at=(1, 2)), allied(at=(1, 4), target="wing")
    table = sit_down(
        page,
        http,
        {"wing": "me", "lead": "by-hand", "a": "by-hand"},
        scenario(*aircraft, variants=["formation"]),
    )
    table.order("a", "tail wing")
    commit(page, "Follow Lead")
    expect(page.locator(".reminder")).to_contain_text("only if your card repeats Lead's maneuver")
    card(page, "loop").click()
    commit(page, "Hide this card")
    table.order("a", HAND)
    table.order("lead", "loop 2")
    expect(page.locator(".plan-words code")).to_have_text("loop 2")
    page.get_by_label("Form").select_option("loop 1")
    expect(page.locator(".plan-words")).to_contain_text("This breaks formation.")


def test_a_wingmans_move_opens_where_he_can_keep_formation(open_page, http):
    page = open_page(390, 844, has_touch=True, is_mobile=True)
    flight = german("lead"), german("wing", at=(1, 2)), allied(altitude=9000)
    players = {"wing": "me", "lead": "by-hand", "a": "novice"}
    table = sit_down(page, http, players, scenario(*flight, variants=["formation"]))
    commit(page, "Follow Lead")
    table.until(lambda view: "lead" in view["waiting"])
    table.order("lead", "straight")
    assert table.order("lead", "speed 80 dive 50 F5").status_code == 200
    assert prompt(page) == "Wing: your move"
    expect(page.locator(".readout")).to_contain_text("4,950 ft · 80\u00a0mph")
    # He has matched the leader's eight squares if he flies straight on.
    expect(page.locator(".lit.in-formation[data-hex='1,-6']")).to_have_count(1)
