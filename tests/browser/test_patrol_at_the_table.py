"""Touch-move (H3) and the 60 second clock (H4) on the page, with a server whose time the test turns."""

import socket
import threading
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect

from immelmann.server.app import create_app
from tests.browser.pages import check_accessible, commit, press, prompt, sit_down, type_order
from tests.rules.patrol.patrols import german, scenario

PLAYERS = {"g": "me", "a": "by-hand"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        served = SimpleNamespace(url=f"http://127.0.0.1:{listener.getsockname()[1]}", now=0.0)
        app = create_app(tmp_path_factory.mktemp("games"), now=lambda: served.now)
        runner = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="websockets-sansio"))
        thread = threading.Thread(target=runner.run, args=([listener],))
        thread.start()
        yield served
        runner.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


def seated(page, http, *variants):
    table = sit_down(page, http, PLAYERS, scenario(german(altitude=2000, speed=100), variants=variants))
    prompt(page)
    return table


def plan(page):
    return page.locator(".plan-words")


def steer(page, *keys):
    for key in keys:
        page.keyboard.press(key if key == "Backspace" else f"Arrow{key}")


def run_out_a_minute(table, server):
    assert table.post("a", "/actions", action="clock", aircraft="g").status_code == 200
    server.now += 60
    return table.get().json()["aircraft"]["g"]


@pytest.mark.slow
def test_a_square_steered_into_stands_through_back_a_reload_and_another_device(open_page, http):
    page, phone = open_page(), open_page(390, 844, has_touch=True, is_mobile=True)
    table = seated(page, http, "touch-move")
    page.get_by_label("Square", exact=True).select_option(index=1)
    expect(plan(page).locator("code")).to_be_visible()
    assert table.get().json()["sequence"]["flown"] == ""
    press(page, "Speed 70")
    steer(page, "Up", "Right", "Backspace", "Left", "Up", "Backspace")
    expect(page.get_by_text("The counter has flown F1 L F1 to square")).to_be_visible()
    expect(plan(page)).to_have_text("speed 70 F1 L F1: 5 squares left to fly.")
    expect(page.get_by_role("button", name="Speed 100")).to_be_disabled()
    press(page, "Speed 60")
    expect(plan(page)).to_have_text("speed 60 F1 L F1: 4 squares left to fly.")
    page.reload()
    expect(plan(page)).to_contain_text("F1 L F1: ")
    type_order(page, "speed 60 F6")
    expect(plan(page)).to_contain_text("may not be moved back (H3)")
    expect(page.locator("#undo")).to_be_disabled()
    check_accessible(page)

    phone.goto("/static/icon.svg")
    games = page.evaluate("localStorage.getItem('immelmann.games')")
    phone.evaluate("games => localStorage.setItem('immelmann.games', games)", games)
    phone.goto(page.url)
    expect(plan(phone)).to_have_text("speed 90 F1 L F1: 7 squares left to fly.")
    phone.get_by_text("Steer or type").tap()
    phone.get_by_role("button", name="Ahead").tap()
    expect(phone.get_by_role("button", name="Back")).to_be_disabled()
    expect(page.locator(".reminder")).to_contain_text("You have flown F1 L F2,")
    prompt(page)
    page.get_by_label("Square", exact=True).select_option(index=1)
    expect(plan(page).locator("code")).to_contain_text("F1 L F")
    commit(page, "Confirm move")
    (move,) = [each for each in table.get().json()["log"] if each["kind"] == "move"]
    assert [each["at"] for each in move["data"]["path"][:4]] == [[0, -1], [0, -1], [-1, -2], [-2, -3]]


def test_a_time_out_flies_straight_and_level_from_the_last_square_steered(open_page, http, server):
    page = open_page()
    table = seated(page, http, "indy")
    press(page, "Dive")
    steer(page, "Up", "Right", "Up")
    expect(plan(page)).to_contain_text("dive 50 F1 R F1: ")
    after = run_out_a_minute(table, server)
    assert (after["at"], after["facing"], after["altitude"]) == ([8, -9], "NE", 2000)
    expect(page.locator("#log")).to_contain_text("runs out of time")


def in_overtime(page, http, server):
    """Time runs out on a turning path of 14 squares, at a Turn speed of 90, with an escape declared."""
    table = seated(page, http, "sixty-seconds")
    with page.expect_response(lambda answer: "escape" in (answer.request.post_data or "")):
        type_order(page, "speed 70 dive 700 F4 L F10 escape")
    run_out_a_minute(table, server)
    expect(plan(page).locator("code")).to_have_text("speed 70 dive 700 F4 L F10 escape")
    expect(page.get_by_label("Height and speed")).to_be_visible()
    return table


@pytest.mark.slow
def test_when_time_is_up_on_a_finished_dive_only_legal_heights_are_offered_and_the_escape_is_kept(
    open_page, http, server
):
    page = open_page(390, 844)
    table = in_overtime(page, http, server)
    heights = page.get_by_label("Height and speed")
    legal = [f"{2000 - feet:,} ft, {140 - feet // 100 * 10} mph" for feet in range(500, 900, 50)]
    expect(heights.locator("option")).to_have_text(legal)
    heights.select_option(index=7)
    expect(plan(page).locator("code")).to_have_text("speed 60 dive 850 F4 L F10 escape")
    check_accessible(page)
    commit(page, "Confirm move")
    after = table.get().json()["aircraft"]["g"]
    assert (after["at"], after["altitude"], after["escaping"]) == ([-10, -14], 1150, True)


@pytest.mark.slow
def test_a_second_minute_running_out_does_not_cut_a_finished_dive_short(open_page, http, server):
    page = open_page()
    after = run_out_a_minute(in_overtime(page, http, server), server)
    assert (after["at"], after["altitude"], after["escaping"]) == ([-10, -14], 1500, True)
    expect(page.locator("#log")).to_contain_text("speed 90 dive 500 F4 L F10 escape")
