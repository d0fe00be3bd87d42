"""Each variant on the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    ENDINGS,
    check_accessible,
    commit,
    committing,
    fly,
    press,
    prompt,
    sit_down,
    type_order,
)
from tests.sky import allied, german, scenario


def test_switches_rule_each_other_out_and_say_why(open_home):
    page = open_home()
    press(page, "Set up Pup against Albatros")
    advanced, five, shadowing = (
        page.locator(f"[value={name}]") for name in ("advanced", "five-second", "shadowing")
    )
    expect(shadowing).to_be_disabled()
    five.check()
    shadowing.check()
    expect(advanced).to_be_disabled()
    expect(page.locator("label", has=advanced)).to_contain_text(re.compile("Kenneth Erbey.*shrinks the hex"))
    five.uncheck()
    expect(shadowing).not_to_be_checked()
    expect(advanced).to_be_enabled()


@pytest.mark.slow
@pytest.mark.parametrize(
    "variants", [["maneuver-cards"], ["advanced"], ["five-second", "shadowing"]], ids="+".join
)
def test_a_whole_game_against_the_novice(open_home, variants):
    """This repeats, over whole games, what the tests below show of each variant."""
    page = open_home()
    press(page, "Set up Pup against Albatros")
    for variant in variants:
        page.locator(f"[value={variant}]").check()
    press(page, "Take off")
    while (heading := prompt(page)) not in ENDINGS:
        if "your move" in heading:
            page.get_by_label("Hex", exact=True).select_option(index=1)
            page.locator(".plan > .ghost").wait_for()
        if "play a card" in heading:
            page.locator("button.playing-card:not([aria-disabled=true])").first.click()
        committing(page, page.locator(".commit > button").first.click)
    expect(page.locator("#log")).to_contain_text(f"Variants: {', '.join(variants)}.")
    expect(page.locator("#log [data-kind=shot]").first).to_be_visible()


def hand_of(table, aircraft):
    return table.get(aircraft).json()["aircraft"][aircraft]["hand"]


def deal(page, http, followed):
    """Play up to the choice of a card. Gives one that the attacker holds too, or one that he lacks."""
    for _ in range(20):
        # Range 7 cannot bring a critical on a double ace, and gives the attacker three more cards.
        defender = allied(at=(21, 13), facing="N", kills=40, schedule="C")
        table = sit_down(
            page, http, {"g": "me", "a": "me"}, scenario(german(), defender, variants=["maneuver-cards"])
        )
        press(page, "We are the Germans")
        fly(page, "F8")
        commit(page, "Fire")
        press(page, "We are the Allies")
        assert prompt(page) == "A: under attack"
        expect(page.locator(".backs")).to_contain_text(["You would draw 12 cards", "G would draw 4 cards"])
        check_accessible(page)
        commit(page, "Maneuver")
        cards = [card for card in hand_of(table, "a") if (card in hand_of(table, "g")) == followed]
        if cards:
            return cards[0].replace("-", " ").capitalize()
    raise AssertionError("twenty deals gave no such card")


def finish_the_move(page):
    prompt(page)
    page.get_by_label("Hex", exact=True).select_option(index=1)
    page.locator(".plan > .ghost").wait_for()
    order = page.locator(".plan-words code").inner_text()
    commit(page, "Confirm move")
    return order


@pytest.mark.slow
@pytest.mark.parametrize("followed", [True, False])
def test_a_card_is_dealt_picked_shown_and_flown(open_page, http, followed):
    page = open_page()
    name = deal(page, http, followed)
    assert prompt(page) == "A: play a card"
    expect(page.locator(".playing-card")).to_have_count(12)
    card = page.get_by_role("button", name=name).first
    expect(card).to_contain_text(re.compile(r"\d+% followed"))
    card.hover()
    expect(page.locator(".ghost").first).to_be_visible()
    card.click()
    check_accessible(page)
    commit(page, "Play the card")
    expect(page.locator("#report .playing-card")).to_have_count(1 + 4)
    expect(page.locator("#log [data-kind=shown]")).to_contain_text(
        "and follows" if followed else "will overshoot"
    )
    expect(page.locator("#log [data-kind=shown] a")).to_have_attribute(
        "href", re.compile("maneuver-cards#m[45]")
    )
    word = name.lower().replace(" ", "-")
    assert word in finish_the_move(page)
    page.locator("dialog[open], .commit").first.wait_for()
    if not page.get_by_role("dialog").is_visible():
        commit(page, "Hold fire")
    press(page, "We are the Germans")
    if "fire" in prompt(page):
        commit(page, "Hold fire")
    expect(page.locator(".reminder")).to_contain_text("You follow A" if followed else "You overshoot")
    assert re.search(word if followed else r"F[6-9]", finish_the_move(page))


def test_a_card_stops_at_the_edge_and_the_page_says_who_may_fire(open_page, http):
    page = open_page(390, 844)
    # With so many kills the defender draws the whole deck, and leaves its attacker no card.
    # Range 7 cannot bring a critical on it.
    aircraft = german(at=(1, 28)), allied(at=(1, 13), facing="N", kills=200)
    table = sit_down(
        page, http, {"a": "me", "g": "by-hand"}, scenario(*aircraft, variants=["maneuver-cards"])
    )
    table.order("g", "F8")
    table.order("g", "fire a")
    commit(page, "Maneuver")
    assert prompt(page) == "A: play a card"
    page.get_by_role("button", name="Falling leaf").first.click()
    expect(page.locator(".plan-words")).to_contain_text("The edge of the board would stop Falling leaf left,")
    commit(page, "Play the card")
    prompt(page)
    expect(page.locator(".reminder")).to_contain_text("G will overshoot, and may fire on you only in answer")
    page.get_by_label("Hex", exact=True).select_option("0113")
    expect(page.locator(".plan-words")).to_contain_text("The card stops at the edge of the board")
    commit(page, "Confirm move")
    expect(page.locator("#log [data-kind=edge]")).to_contain_text("A stops at the edge of the board")


def test_the_advanced_level_shows_avenues_and_the_run_as_it_is_steered(open_page, http):
    page = open_page()
    targets = [allied(at=(21, 24), facing="N"), allied("b", at=(21, 17), facing="SE")]
    sit_down(page, http, {"g": "me", "a b": "by-hand"}, scenario(german(), *targets, variants=["advanced"]))
    prompt(page)
    expect(page.locator(".avenue text")).to_have_text(list("123456"))
    for _ in range(3):
        page.keyboard.press("ArrowUp")
    expect(page.locator(".plan-words")).to_contain_text("Run on A down avenue 4: 3 MP of 8, Effective Fire 3")
    type_order(page, "F8")
    expect(page.locator(".run text")).to_have_text(["EF 4", "EF 7"])
    commit(page, "Confirm move")
    expect(page.locator(".odds")).to_contain_text(["+1 point blank, +1 slot", "angle"])
    check_accessible(page)
    commit(page, "Fire")
    expect(page.locator("#log [data-kind=shot]")).to_have_count(2)
    expect(page.locator(".pad.german")).to_contain_text("9/10")


def test_the_dummy_counter_is_drawn_as_a_move_is_steered(open_page, http):
    page = open_page()
    sit_down(page, http, {"g": "me", "a": "by-hand"}, scenario(german(schedule="D"), variants=["advanced"]))
    prompt(page)
    expect(page.locator(".dummy-counter")).to_have_attribute("data-dummy", "N")
    for key in ("Up", "Right", "Up", "Right", "Up"):
        page.keyboard.press(f"Arrow{key}")
    expect(page.locator(".plan-words")).to_contain_text(re.compile(r"R F1: 3.MP left.*counter faces N "))
    page.keyboard.press("ArrowUp")
    expect(page.locator(".dummy-counter")).to_have_attribute("data-dummy", "SE")
    page.keyboard.press("Backspace")
    expect(page.locator(".dummy-counter")).to_have_attribute("data-dummy", "N")


def test_a_move_opens_at_another_speed_if_its_own_has_no_path(open_page, http):
    page = open_page()
    sit_down(
        page,
        http,
        {"g": "me", "a": "by-hand"},
        scenario(german(speed=2, min_speed=2), allied(at=(21, 27)), variants=["five-second"]),
    )
    prompt(page)
    expect(page.locator(".readout")).to_contain_text("speed 2")


def test_at_speed_1_a_free_turn_is_steered_and_earns_a_shadowing_shot(open_page, http):
    page = open_page()
    aircraft = german(at=(21, 21), speed=2, min_speed=2, schedule="E"), allied(at=(21, 20), facing="NE")
    playing = scenario(*aircraft, first="allied", variants=["five-second", "shadowing"])
    table = sit_down(page, http, {"g": "me", "a": "by-hand"}, playing)
    table.order("a", "F4")
    prompt(page)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".plan-words")).to_contain_text(re.compile("speed 1 F1 R.*Shadowing A"))
    commit(page, "Confirm move")
    commit(page, "Fire")
    expect(page.locator("#log [data-kind=shot]")).to_have_count(1)


def test_five_seconds_shows_converted_ratings_and_half_boxes(open_page, http):
    page = open_page()
    playing = scenario(
        german(max_damage=10, hits=2, ammo=6),
        allied(at=(21, 23), facing="N"),
        variants=["five-second", "shadowing"],
    )
    sit_down(page, http, {"g": "me", "a": "by-hand"}, playing)
    pad = page.locator(".pad.german")
    expect(page.locator("#standing")).to_contain_text("Turn 1 of 40")
    expect(pad).to_contain_text(re.compile(r"4/20.*12/12.*Top5.*Min1.*Climb150"))
    expect(pad.locator(".damage.halved i")).to_have_count(10)
    expect(pad.locator(".damage .marked")).to_have_count(2)
    fly(page, "F4")
    commit(page, "Fire")
    expect(pad.locator(".ammo .half-marked")).to_have_count(1)
    expect(page.locator("#log")).to_contain_text("Variants: five-second, shadowing.")
    expect(page.locator("#log [data-kind=shot]").first).to_be_visible()
