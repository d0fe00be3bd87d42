"""The board has most of the window, and all that a move needs is in view on a phone and on a tablet."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests import sky
from tests.browser.in_view import (
    UNCOVERED_SHARE,
    boxes,
    check_frame,
    check_in_view,
    check_large_enough,
    check_target,
    is_on_the_board,
    overlap,
)
from tests.browser.pages import (
    ENDINGS,
    check_accessible,
    committing,
    is_a_move,
    point_at_a_hex,
    press,
    prompt,
    sit_down,
)
from tests.largest import ALLIES, GERMANS, largest_game
from tests.rules.circus import sorties
from tests.rules.patrol import patrols

SHORT_PHONE, PHONE, UPRIGHT_TABLET, WIDE_TABLET = (390, 664), (390, 844), (820, 1180), (1180, 820)
TOUCH = {"has_touch": True, "is_mobile": True}
DUELS = {
    "pup-v-albatros": ("albatros", "pup"),
    "camel-v-albatros": ("camel", "albatros"),
    "se5a-v-albatros": ("se5a", "albatros"),
}
# In each of these G can take a shot at A with his first move.
CLOSING = {
    "richthofen": sky.scenario(sky.german(), sky.allied(at=(21, 19), facing="N")),
    "circus": sorties.scenario(sorties.german(), sorties.allied(at=(22, 27), facing="A")),
    "patrol": patrols.scenario(patrols.german(at=(0, 3)), patrols.allied(at=(0, 0))),
}


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def fly_a_checked_move(page):
    """Tap a lit cell, and check each thing that the move needs."""
    check_large_enough(page, ".lit:not(.many)")
    point_at_a_hex(page, touch=True)
    check_frame(page)
    check_in_view(page, ".commit > button")
    for arrow in boxes(page, ".facing circle"):
        assert is_on_the_board(page, arrow)


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        (rules, size)
        if size == SHORT_PHONE or (rules, size) == ("richthofen", UPRIGHT_TABLET)
        else slow(rules, size)
        for size in (SHORT_PHONE, UPRIGHT_TABLET, PHONE, WIDE_TABLET)
        for rules in CLOSING
    ],
    ids=str,
)
def test_pads_target_and_confirm_are_in_view_and_large_enough_to_tap(open_page, http, rules, size):
    page = open_page(*size, **TOUCH)
    for _ in range(20):
        table = sit_down(page, http, {"g": "me", "a": "by-hand"}, CLOSING[rules])
        if rules != "patrol":
            break
        # The order of movement is rolled, and only an aircraft that has moved can be a target.
        if "a" in table.get().json()["waiting"]:
            table.order("a", "speed 60 F6")
            break
    assert is_a_move(prompt(page))
    check_frame(page)
    fly_a_checked_move(page)
    expect(page.locator(".plan .aim")).to_have_count(1)
    # In Flying Circus the target is where A is supposed to end, which has the ring of the line of fire.
    check_target(page, ".plan .aim circle" if rules == "circus" else "[data-aircraft=a]")
    committing(page, page.locator(".commit > button").first.tap)
    if rules != "circus":
        assert prompt(page) in ("G: attack", "G: fire")
        check_target(page, "[data-aircraft=a]")
        check_in_view(page, ".commit > button, .target")
    check_frame(page)


@pytest.mark.slow
@pytest.mark.parametrize("size", [SHORT_PHONE, UPRIGHT_TABLET], ids=str)
@pytest.mark.parametrize("duel", DUELS)
def test_every_panel_of_a_whole_game_fits(open_page, http, duel, size):
    page, (mine, his) = open_page(*size, **TOUCH), DUELS[duel]
    sit_down(page, http, {mine: "me", his: "veteran"}, duel)
    while (heading := prompt(page)) not in ENDINGS:
        if is_a_move(heading):
            fly_a_checked_move(page)
        elif heading.endswith("hide a card"):
            page.locator("#orders .playing-card:not([aria-disabled=true])").first.tap()
        check_frame(page)
        check_in_view(page, ".commit > button")
        committing(page, page.locator(".commit > button").first.tap)
    check_frame(page)


@pytest.mark.parametrize("duel", ["se5a-v-albatros", slow("pup-v-albatros"), slow("camel-v-albatros")])
def test_the_board_has_three_fifths_of_a_laptops_window_in_a_game_and_in_its_replay(open_page, http, duel):
    page, (mine, his) = open_page(1280, 800), DUELS[duel]
    table = sit_down(page, http, {mine: "me", his: "novice"}, duel)
    prompt(page)
    assert page.evaluate(UNCOVERED_SHARE) >= 0.6
    check_frame(page)
    page.goto(f"/games/{table.created['id']}/replay")
    expect(page.locator(f"[data-pad={his}] > button")).to_contain_text("Novice")
    assert page.evaluate(UNCOVERED_SHARE) >= 0.6
    check_frame(page)


def eight_a_side_in_a_knot():
    """Return sixteen aircraft in fourteen hexes that touch, so that two of the hexes hold two each."""
    scenario = largest_game({}) | {"variants": []}
    for number, aircraft in enumerate(scenario["aircraft"]):
        place = number % 14
        aircraft |= {"at": [20 + place % 4, 16 + place // 4], "altitude": 3000 - 50 * number}
    return scenario


@pytest.mark.parametrize("size", [SHORT_PHONE, slow((1280, 800))], ids=str)
def test_in_a_knot_of_eight_a_side_every_pad_is_in_view_and_no_label_covers_a_counter(open_page, http, size):
    page = open_page(*size)
    sit_down(page, http, {" ".join(GERMANS): "me", " ".join(ALLIES): "veteran"}, eight_a_side_in_a_knot())
    prompt(page)
    check_frame(page)
    check_in_view(page, ".commit > button, .tabs button")
    pads = page.locator(".pad > button")
    yours = [re.compile(rf"G{number} You.*Hits 0/11 Ammo 10") for number in range(8)]
    theirs = [re.compile(rf"A{number} Veteran.*Hits 0/11 Ammo \?") for number in range(8)]
    expect(pads).to_have_text(yours + theirs)
    assert not pads.evaluate_all("pads => pads.some((pad) => pad.scrollWidth > pad.clientWidth)")
    drawn = boxes(page, ".tag rect, .counter")
    labels, counters = ([box for box in drawn if box["kind"] == kind] for kind in ("rect", "counter"))
    assert len(labels) == len(counters) == 16
    assert [label for label in labels for each in counters if overlap(label, each)] == []
    assert not any(overlap(*pair) for pair in combinations(labels, 2))


def test_an_arrow_goes_to_an_aircraft_that_is_off_the_screen_and_a_pad_opens_with_a_tap(open_page, http):
    page = open_page(*PHONE, **TOUCH)
    table = sit_down(
        page, http, {"g": "me", "a": "novice"}, sky.scenario(sky.german(), sky.allied(at=(3, 3)))
    )
    prompt(page)
    check_target(page, "[data-aircraft=g]")
    arrow = page.get_by_role("button", name="Go to A, off the screen")
    assert not is_on_the_board(page, *boxes(page, "[data-aircraft=a]"))
    check_accessible(page)
    arrow.tap()
    expect(arrow).to_be_hidden()
    check_target(page, "[data-aircraft=a]")
    expect(page.get_by_role("button", name="Go to G, off the screen")).to_be_visible()

    ratings, dice_hash = page.locator("[data-pad=g] dl"), table.get().json()["seed_hash"]
    expect(ratings).to_be_hidden()
    assert dice_hash not in page.locator("body").inner_text()
    page.locator("[data-pad=g] > button").tap()
    expect(ratings).to_contain_text("Top10")
    check_in_view(page, "[data-pad=g] dl")
    check_accessible(page)
    press(page, "Close")
    page.get_by_text("Menu", exact=True).tap()
    assert dice_hash in page.locator("body").inner_text()
