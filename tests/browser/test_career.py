"""A career is flown in the browser, from enlisting to the page that ends it."""

import datetime
import json
import os
import re
from itertools import accumulate
from urllib.parse import urlsplit

import httpx
import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from immelmann.bots import bot
from immelmann.careers import career_file, choosing, joining, settling
from immelmann.core.dice import draw, make_seed
from immelmann.game.report import full_report
from immelmann.hosting.bot_turns import choose_order
from immelmann.hosting.careers.flying import with_seed
from tests.browser.pages import check_accessible, fly, press
from tests.server.squadrons import Sortie, Squadron
from tools.serving import serving

# A server that starts with this takes each new seed from a file, so that the test knows how a sortie will go.
SEEDS_FROM_A_FILE = """
import pathlib, secrets
token_hex, file = secrets.token_hex, pathlib.Path(__file__).with_name("seed")
secrets.token_hex = lambda size=None: file.read_text() if size == 16 else token_hex(size)
"""


def enlist(page, name, game):
    page.get_by_role("link", name="Career", exact=True).click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label(game).check()
    page.get_by_role("button", name="Sign and enlist").dblclick()
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)


def typed(page, label):
    """Find what is typed beside a printed label, the first time that it appears."""
    return page.locator(f"dt:text-is('{label}') + dd").first


def test_he_enlists_on_a_phone_and_is_given_his_orders(open_page):
    page = open_page(360, 740)
    page.goto("/career")
    page.get_by_label("American").check()
    expect(page.get_by_label("Month of joining")).to_have_value("1918-04")
    enlist(page, "<b>Hank</b> O'Hara", "Flying Circus")
    expect(page.locator(".chalk-board tbody tr")).to_have_count(6)
    expect(page.locator(".offer .stamp")).to_have_text(["low risk", "moderate risk", "high risk"])
    wingmen = page.get_by_role("checkbox")
    room = page.locator("[name=wingman]:checked").count()
    wingmen.last.check()
    expect(page.locator("[name=wingman]:checked")).to_have_count(room)
    short_handed = page.get_by_text("You fly with 1 wingman fewer than the orders allow for.")
    expect(short_handed).to_have_count(0)
    wingmen.last.uncheck()
    expect(short_handed).to_be_visible()
    check_accessible(page, contrast=False)
    assert len(page.evaluate("JSON.parse(localStorage['immelmann.careers'])")) == 1


def rehearse(career, offer, level, is_wanted):
    """Find a seed with which a sortie flown alone goes as wanted. Give it, his orders and his report line."""
    chosen = choosing.choose(career, career.next_number, offer, [])
    own = chosen.sortie.aircraft
    for seed in map(make_seed, range(80)):
        game, orders = choosing.start_game(with_seed(chosen, seed)), []
        bots = {each: seat.bot for seat in game.record.seats for each in seat.aircraft if seat.bot}
        while not game.outcome:
            aircraft = next((each for each in game.waiting if each in bots), own)
            if aircraft == own:
                orders.append(order := bot(level, 0).choose(game.view(own), own))
            else:
                held = next(seat.aircraft for seat in game.record.seats if aircraft in seat.aircraft)
                view = msgspec.json.encode(game.view_to_encode(*held))
                order = choose_order(bots[aircraft], draw(seed, f"bot {aircraft}"), view, aircraft)
            game.play(aircraft, order)
        if is_wanted(line := full_report(game.setup, game.record)[own]):
            return seed, orders, line
    raise AssertionError("no seed gives such a sortie")


def fly_sortie(page, squadron, offer, orders):
    """Take off alone, give the first order on the page and the rest over HTTP, and go to the report."""
    page.locator(".offer").nth(offer).click()
    for wingman in page.get_by_role("checkbox").all():
        wingman.uncheck()
    page.get_by_role("button", name="Take off").dblclick()
    expect(page.locator("#undo")).to_have_attribute("title", "Nothing is taken back on a career's sortie.")
    sortie = Sortie(squadron.http, squadron.now()["sortie"])
    sortie.after_the_bots()
    fly(page, orders[0])
    for order in orders[1:]:
        sortie.order(order)
    page.get_by_role("button", name="Back to the office").wait_for()
    expect(page.get_by_role("button", name="Rematch")).to_have_count(0)
    press(page, "Back to the office")
    page.locator(".combat-report").wait_for()


def days_of_flying(squadron):
    """Give the days of flying after the first, by the calendar's logged rolls."""
    rolls = " ".join(roll["text"] for roll in squadron.get("/file").json()["career"]["calendar_rolls"])
    steps = accumulate(map(int, re.findall(r"moves on by (\d+) day", rolls)))
    return [datetime.date(1917, 4, 1) + datetime.timedelta(days) for days in steps]


def in_words(day):
    return f"{day.day} {day:%B %Y}"


@pytest.mark.slow
def test_two_sorties_with_a_restart_between_them(browser, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SEEDS_FROM_A_FILE)
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])}
    (tmp_path / "seed").write_text(make_seed(1))
    troubles = []
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", troubles.append)
        with serving(tmp_path / "data", env=env) as server, httpx.Client(trust_env=False) as http:
            http.base_url, http.timeout = server.url, 30
            page.goto(f"{server.url}/logbook")
            enlist(page, "Albert Hartley", "Richthofen's War")
            expect(page.locator("#today")).to_have_text("1 April 1917")
            (key,) = page.evaluate("JSON.parse(localStorage['immelmann.careers'])")
            squadron = Squadron(http, key)
            career = career_file.decode(squadron.get("/file").content)
            seed, orders, first = rehearse(
                career, 0, "veteran", lambda line: line.kills and not line.wounded and line.fate == "flying"
            )
            (tmp_path / "seed").write_text(seed)
            fly_sortie(page, squadron, 0, orders)
            expect(page.locator("header .stamp")).to_contain_text(f"{len(first.kills)} victor")
            expect(typed(page, "Date")).to_have_text("1 April 1917")
            expect(page.locator(".bursts li").first).to_contain_text("Turn")
            check_accessible(page)

        port = urlsplit(server.url).port
        with serving(tmp_path / "data", port, env=env), httpx.Client(trust_env=False) as squadron.http:
            squadron.http.base_url, squadron.http.timeout = server.url, 30
            page.get_by_role("link", name="To the office").click()
            career = career_file.decode(squadron.get("/file").content)
            second_day = days_of_flying(squadron)[0]
            expect(page.locator("#today")).to_have_text(in_words(second_day))
            expect(typed(page, "Victories")).to_have_text(str(len(first.kills)))
            seed, orders, second = rehearse(
                career, 2, "novice", lambda line: line.wounded and line.fate in ("flying", "home")
            )
            (tmp_path / "seed").write_text(seed)
            fly_sortie(page, squadron, 2, orders)
            weeks = (
                page.locator(".rolls li", has_text="is wounded, and misses").first.locator("circle").count()
            )
            page.reload()
            page.get_by_role("link", name="To the office").click()
            healed = second_day + datetime.timedelta(weeks=weeks)
            third_day = next(day for day in days_of_flying(squadron) if day >= healed)
            expect(page.locator("#today")).to_have_text(in_words(third_day))
            page.get_by_role("link", name="Logbook").click()
            expect(page.locator(".log-lines tbody tr")).to_have_count(2)
            expect(page.locator(".log-lines tbody tr").first).to_contain_text(f"Wounded: {weeks} week")
            expect(typed(page, "Missions")).to_have_text("2")
            expect(typed(page, "Victories")).to_have_text(str(len(first.kills) + len(second.kills)))
            check_accessible(page)
    assert not troubles


def lost_career():
    """Give a career whose decorated pilot has been lost in a forced landing."""
    for seed in range(100):
        career = joining.begin("Albert Hartley", "british", "1917-04", "circus", seed=seed)
        decorated = replace(career.pilot, missions=12, kills=5, medals=("Military Cross",))
        career = replace(career, pilots=career.pilots | {career.player: decorated})
        if (career := settling.abandon(choosing.choose(career, 1, 2), 1)).ending:
            return career
    raise AssertionError("no forced landing ends a career")


@pytest.mark.slow
def test_his_story_ends_and_a_mate_goes_on_in_another_browser(open_page, tmp_path):
    career, page = lost_career(), open_page(390, 800)
    (tmp_path / "lost.json").write_bytes(career_file.encode(career))
    page.goto("/career")
    check_accessible(page)
    page.set_input_files("#career-file", tmp_path / "lost.json")
    expect(page.locator(".story .medals")).to_have_text("Military Cross")
    fills = page.locator(".story .medal > rect").evaluate_all(
        "all => all.map(each => each.getAttribute('fill'))"
    )
    assert fills[:2] == ["#f6f4ec", "#5c2483"]
    check_accessible(page)
    mate = joining.successors(career)[1]
    page.get_by_label(mate.name).check()
    press(page, "Fly on as this pilot")
    expect(page.get_by_role("heading", level=1)).to_contain_text(mate.name)
    check_accessible(page)
    press(page, "Take off")
    page.locator("#orders .commit").wait_for()
    page.go_back()
    with page.expect_download() as saved:
        press(page, "Save to a file")
    assert json.loads(saved.value.path().read_bytes())["game"]

    other = open_page(390, 800)
    other.goto("/career")
    other.set_input_files("#career-file", saved.value.path())
    press(other, "Go to its office")
    press(other, "Give up the sortie")
    press(other, "Give it up")
    expect(other.locator("#narrative")).to_contain_text("forced landing")
    check_accessible(other)
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Combat report No. 2")

    other.evaluate("localStorage.clear()")
    other.goto("/career")
    expect(other.locator("#careers")).to_contain_text(mate.name)
    other.locator("#careers a").click()
    press(other, "Delete the career")
    press(other, "Delete it")
    other.wait_for_url("**/career")
    assert other.evaluate("localStorage['immelmann.careers']") == "[]"
