"""A game or a kind of decision that has no scripts of its own is played with the page's defaults."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    ENDINGS,
    check_accessible,
    commit,
    committing,
    fly,
    hasten,
    press,
    prompt,
    sit_down,
    tab_to,
)
from tests.sky import allied, german, scenario


def facing_each_other(turns=2):
    """Return a toy duel in which the two start eight hexes apart, nose to nose."""
    shared = {"altitude": 1000, "ratings": {"min_speed": 1, "max_speed": 4, "max_damage": 9, "ammo": 5}}
    kite = {"id": "kite", "type": "Kite", "side": "allied", "at": [7, 3], "facing": "S"}
    kestrel = {"id": "kestrel", "type": "Kestrel", "side": "german", "at": [7, 11], "facing": "N"}
    return {"rules": "toy", "turns": turns, "aircraft": [kite | shared, kestrel | shared]}


def orders(page):
    return page.get_by_role("group", name="Legal orders").get_by_role("button")


def chosen(page):
    return page.locator(".plan-words code")


@pytest.mark.slow
def test_the_toy_game_is_set_up_played_to_its_end_by_keyboard_and_replayed(open_home):
    page = open_home()
    press(page, "Set up Kite against Kestrel")
    press(page, "Take off")
    assert prompt(page) == "Kite: plot"
    expect(page.locator(".counter")).to_have_count(2)
    expect(page.locator("[data-pad=kite]")).to_contain_text(re.compile(r"1,000\sft.*0603 S.*Ammunition"))
    press(page, "Hint")
    expect(chosen(page)).to_have_text(page.locator(".hint b").get_attribute("data-order"))
    check_accessible(page)
    tab_to(page, page.get_by_role("button", name="Confirm order"))
    while prompt(page) not in ENDINGS:
        committing(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#log")).to_contain_text("Your Kite flies to")
    expect(page.locator(".score")).to_contain_text(re.compile("Allies.*Germans"))
    expect(page.locator(".chances")).to_be_visible()
    expect(page.locator(".costly")).to_contain_text(re.compile("given up|no move"))
    check_accessible(page)
    page.get_by_role("link", name=re.compile("^Replay with all secrets")).click()
    press(page, "A turn on")
    expect(page.locator("#standing")).to_contain_text("Turn 2")
    expect(page.locator(".trail.whole")).to_have_count(2)


def test_the_default_panel_says_and_shows_what_each_order_would_do_at_390_px(open_page, http):
    page = open_page(390, 844, has_touch=True, is_mobile=True, reduced_motion="no-preference")
    hasten(page)
    table = sit_down(page, http, {"kite": "me", "kestrel": "by-hand"}, facing_each_other())
    prompt(page)
    expect(orders(page)).to_have_count(6 * 4)
    # Only four hexes straight ahead bring the enemy into range, where a die scores what it shows over 4.
    expect(chosen(page)).to_have_text("straight 4")
    expect(page.locator(".choices [aria-pressed=true]")).to_contain_text(
        re.compile(r"0707 S .*Shot at Kestrel, range 4: 33% to hit, avg\s0.5")
    )
    expect(page.locator(".plan .aim")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    expect(chosen(page)).to_have_text("left 4")
    expect(page.locator(".ghost")).to_have_attribute("transform", re.compile(r"rotate\(120\)"))
    page.locator('[data-hex="0704"]').tap()
    expect(chosen(page)).to_have_text("straight 1")
    page.locator("[data-facing=N]").tap()
    expect(chosen(page)).to_have_text("reverse 1")
    check_accessible(page)

    page.get_by_label("Find an order").fill("no such thing")
    expect(page.get_by_role("button", name="Confirm order")).to_be_disabled()
    page.get_by_label("Find an order").fill("4 hard")
    expect(orders(page).locator("b")).to_have_text(["hard-left 4", "hard-right 4"])
    page.get_by_label("Find an order").fill("straight")
    expect(orders(page)).to_have_count(4)
    orders(page).last.tap()
    commit(page, "Confirm order")
    expect(page.locator(".roll-call")).to_contain_text("Kite has chosen")

    table.order("kestrel", "straight 3")
    assert prompt(page) == "Kite: shoot"
    expect(orders(page).locator("b")).to_have_text(["fire kestrel", "hold"])
    commit(page, "Confirm order")
    table.order("kestrel", "hold")
    assert prompt(page) == "Kite: plot"
    hits = table.get().json()["aircraft"]["kestrel"]["hits"]
    expect(page.locator("[data-pad=kestrel] .damage .marked")).to_have_count(hits)


def test_a_long_list_on_a_square_board_is_one_stop_for_the_tab_key_and_can_be_searched(open_page, http):
    """The toy game has hexes and few orders, so the server's answers are altered here."""
    page = open_page()

    def on_squares(route):
        answer = route.fetch()
        board = {"grid": "square", "columns": 13, "rows": 13}
        route.fulfill(response=answer, json=answer.json() | {"board": board})

    def six_hundred(route):
        previews = route.fetch().json()["previews"]
        made_up = [previews[n % 24] | {"order": f"made-up {n}"} for n in range(600) if len(previews) == 24]
        route.fulfill(json={"previews": made_up or previews})

    page.add_init_script(
        "document.onreadystatechange = () => window.game?.setAttribute('data-grid', 'square')"
    )
    page.route(re.compile(r"/api/games/\w+$"), on_squares)
    page.route(re.compile("/choices"), six_hundred)
    sit_down(page, http, {"kite": "me", "kestrel": "by-hand"}, facing_each_other())
    prompt(page)
    expect(page.locator(".choices button")).to_have_count(600)
    expect(page.locator("[data-hex]")).to_have_count(4)
    expect(page.locator('[data-hex="7,7"]')).to_be_visible()
    tab_to(page, page.get_by_label("Find an order"))
    for _ in range(2):
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Confirm order")).to_be_focused()
    page.get_by_label("Find an order").fill("reverse")
    expect(orders(page)).to_have_count(4)
    commit(page, "Confirm order")
    expect(page.get_by_role("button", name="Change Kite's order reverse 1")).to_be_visible()


@pytest.mark.slow
def test_a_panel_that_a_built_in_game_lacks_falls_back_to_the_default(open_page, http):
    """An outside variant's phase would name its own panel, so the view's is altered here."""
    page = open_page()

    def with_another_panel(route):
        answer = route.fetch()
        view = answer.json()
        route.fulfill(response=answer, json=view | {"page": view["page"] | {"panel": "taunt"}})

    page.route(re.compile(r"/api/games/\w+/orders$"), with_another_panel)
    sit_down(page, http, {"g": "me", "a": "by-hand"}, scenario(german(), allied(at=(21, 17))))
    fly(page, "F8")
    assert prompt(page) == "G: fire"
    expect(page.locator(".choices [aria-pressed=true]")).to_contain_text("Shot at A, range 3")
    commit(page, "Confirm order")
    expect(page.locator("#log")).to_contain_text("Your G fires on A")


def test_the_charts_and_the_editor_serve_the_toy_game(open_page):
    page = open_page()
    page.goto("/charts?rules=toy")
    expect(page.locator("[data-chart=aircraft] tbody th")).to_have_text(["Kite", "Kestrel"])
    page.goto("/editor?rules=toy")
    press(page, "Add Kite")
    expect(page.locator(".piece")).to_have_count(3)
    press(page, "Play")
    press(page, "Take off")
    assert prompt(page).endswith(": plot")
    expect(page.locator(".counter")).to_have_count(3)
