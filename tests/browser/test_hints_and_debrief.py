"""The ace's hints during a game, and his review after it."""

import math
import re

import pytest
from playwright.sync_api import expect

from immelmann.game.setup import library
from tests.browser.pages import ENDINGS, check_accessible, committing, fly, press, prompt, sit_down
from tests.sky import allied, german, scenario


def ask(page):
    press(page, "Hint")
    return page.locator(".hint b").get_attribute("data-order")


@pytest.mark.parametrize("width", [pytest.param(1440, marks=pytest.mark.slow), 390])
def test_a_hint_is_drawn_and_the_debrief_shows_a_blunder(open_page, http, width):
    page = open_page(width)
    sit_down(
        page, http, {"g": "me", "a": "ace"}, scenario(german(at=(21, 6)), allied(at=(21, 20), facing="N"))
    )
    prompt(page)
    order = ask(page)
    expect(page.locator(".plan-words code")).to_have_text(order)
    expect(page.locator(".course")).to_be_attached()
    expect(page.locator(".hint b")).to_have_text(re.compile(r"^[A-Z][a-z ,A]+\.$"))
    fly(page, "F5 exit")
    assert prompt(page) == "Defeat"
    # The two aircraft are alike, so the game begins about even.
    about_even = re.compile(r"^Turn 1: [45]\d%\. End: 0%$")
    expect(page.locator(".chances")).to_have_attribute("aria-label", about_even)
    blunder = page.locator(".costly > button[data-played$='F5 exit']")
    expect(blunder).to_contain_text(re.compile(r"Played: leave the fight\..*Better: [a-z ,A]+\."))
    expect(blunder).to_contain_text("It takes you out of the fight.")
    blunder.click()
    expect(page.locator(".lesson")).to_have_count(2)
    expect(page.locator(".lesson.better")).to_contain_text("Better: ")
    check_accessible(page)


@pytest.mark.parametrize(
    "name", ["camel-v-albatros", pytest.param("se5a-v-albatros", marks=pytest.mark.slow)]
)
def test_a_short_game_can_be_played_on_hints_alone(open_page, http, name):
    raw = library()[name] | {"turns": 2}
    own, other = (each["id"] for each in raw["aircraft"])
    page = open_page()
    sit_down(page, http, {own: "me", other: "novice"}, raw)
    while prompt(page) not in ENDINGS:
        order, offer = ask(page), page.get_by_role("button", name="Do that")
        if not offer.count():
            expect(page.locator(".plan-words code")).to_have_text(order)
        committing(page, (offer if offer.count() else page.locator(".commit > button").first).click)
    expect(page.locator(".chances")).to_be_visible()


def test_a_hint_still_comes_if_a_wingman_moves_while_the_ace_is_thinking(open_page, http):
    page, held = open_page(), []
    flight = german(), german("h", at=(25, 28))
    table = sit_down(page, http, {"g": "me", "h": "by-hand", "a": "novice"}, scenario(*flight))
    prompt(page)
    page.route("**/hint?*", lambda route: held.append(route), times=1)
    press(page, "Hint")
    expect(page.locator(".hint")).to_contain_text("The ace is thinking")
    assert table.order("h", "F8").is_success
    expect(page.locator(".hint b")).to_be_visible()
    assert len(held) == 1
    held[0].continue_()


def test_hints_are_off_between_people_and_the_debrief_waits_for_the_end(open_page, http):
    page = open_page()
    table = sit_down(page, http, {"g": "me", "a": "by-hand"}, scenario())
    prompt(page)
    expect(page.get_by_role("button", name="Hint")).to_be_hidden()
    path = table.path.replace("/api", "/ui")
    for route, code in (
        ("hint?aircraft=g", "no_hints"),
        ("chances", "not_over"),
        ("costliest?side=german", "not_over"),
    ):
        assert http.get(f"{path}/{route}", headers=table.headers("g")).json()["code"] == code


def test_the_debrief_sets_the_hits_scored_against_those_expected(open_page, http):
    page = open_page(390)
    fight = scenario(german(), allied(at=(21, 17), facing="N"), turns=1)
    table = sit_down(page, http, {"g": "me", "a": "novice"}, fight)
    prompt(page)
    fly(page, "F8")
    while prompt(page) not in ENDINGS:
        committing(page, page.locator(".commit > button").first.click)
    log = http.get(table.path, headers=table.headers("g")).json()["log"]
    shots = [each["data"] for each in log if (each["kind"], each["aircraft"]) == ("shot", "g")]
    expected = math.floor(10 * sum(shot["expected"] for shot in shots) + 0.5) / 10
    scored = sum(shot["hits"] for shot in shots)
    over = f"{scored - expected:+.1f}".replace("-", "\N{MINUS SIGN}").removesuffix(".0")
    cells = page.locator(".luck tr", has_text="Germans").locator("td")
    assert shots
    expect(cells).to_have_text(
        [str(len(shots)), f"{expected:.1f}", str(scored), "Even" if over == "+0" else over]
    )
    check_accessible(page)
