"""The missions of Richthofen's War on the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    ENDINGS,
    check_accessible,
    commit,
    committing,
    fly,
    prompt,
    sit_down,
    take_idea,
)
from tests.sky import allied, german, scenario

# Any roll at all scores 12, so that the test does not hang on the dice.
SURE = {"damage": "roll,A1,A2,A3\n" + "".join(f"{roll},12,12,12\n" for roll in range(2, 14))}
FAR = german(at=(3, 33), facing="NE", altitude=4000)


@pytest.mark.parametrize("width", [pytest.param(1440, marks=pytest.mark.slow), 390])
def test_a_balloon_is_shot_down(open_page, http, width):
    page, mission = open_page(width), {"kind": "balloons", "side": "allied", "at": "2127"}
    fight = scenario(allied(at=(21, 17), altitude=800), FAR, missions=[mission], first="allied", turns=1)
    sit_down(page, http, {"a": "me", "g": "novice"}, fight, charts=SURE)
    prompt(page)
    expect(page.locator(".prompt")).to_contain_text("Shoot Balloon down from 800 m or below")
    expect(page.locator(".emplacement text")).to_have_text(["?"] * 6)
    take_idea(page, "Attack")
    expect(page.locator(".plan-words")).to_contain_text("Shot at Balloon")
    check_accessible(page)
    commit(page, "Confirm move")
    prompt(page)
    commit(page, "Fire")
    while prompt(page) not in ENDINGS:
        committing(page, page.locator(".commit > button").first.click)
    expect(page.locator("#log")).to_contain_text("Balloon collapses, for 15 points")
    expect(page.locator("[data-aircraft=balloon]")).to_contain_class("down")


@pytest.mark.slow
def test_the_defender_works_the_winch_and_the_guns(open_page, http):
    mission = {
        "kind": "balloons",
        "side": "allied",
        "sites": [[21, 11], [21, 12]],
        "machine_guns": 1,
        "cannon": 0,
    }
    fight = scenario(allied(at=(21, 3), altitude=500), FAR, missions=[mission], first="allied")
    page = open_page()
    table = sit_down(page, http, {"g": "me", "a": "by-hand"}, fight)
    table.order("a", "F8")
    fly(page, "F8")
    assert prompt(page) == "Balloon: the winch"
    check_accessible(page)
    commit(page, "Winch down to 750\u00a0m")
    assert prompt(page).startswith("Gun")
    check_accessible(page)
    commit(page, "Fire")
    expect(page.locator(".emplacement.revealed")).to_have_count(1)


def test_strafing_is_lit_offered_and_marked(open_page, http):
    page = open_page()
    fight = scenario(
        allied(at=(5, 20), facing="SE", altitude=350),
        FAR,
        missions=[{"kind": "strafing", "side": "allied"}],
        first="allied",
    )
    sit_down(page, http, {"a": "me", "g": "by-hand"}, fight)
    prompt(page)
    expect(page.locator(".lit.useful").first).to_be_attached()
    fly(page, "F1 L F1 R F1 L F1 R")
    assert prompt(page) == "A: strafe the trench?"
    commit(page, "Strafe")
    expect(page.locator(".mission .marked")).to_have_count(4)
    expect(page.locator(".prompt")).to_contain_text("4 so far")
