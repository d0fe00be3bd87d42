"""The shell makes the pages in its frame behave as ordinary pages do."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_accessible, press, prompt
from tests.edition.framed import Framed
from tests.edition.pages import wait_for_the_engine

pytestmark = pytest.mark.slow


def heading(page):
    return page.locator("main h1").first


def count_pages(tab):
    return len(re.findall(rb"/Type\s*/Page\b", tab.pdf()))


def test_the_manual_has_addresses_history_and_print_and_needs_no_engine(open_page):
    page = Framed(open_page(1280, 800), "/docs/richthofen#r12")
    tab = page.tab
    expect(page.locator("#r12")).to_be_in_viewport()
    expect(tab).to_have_title(f"{heading(page).inner_text()} · Immelmann")
    expect(tab.locator("#page")).to_have_attribute("title", tab.title())
    page.locator("nav a[href$='#where-a-rule-comes-from']").click()
    expect(page.locator("#where-a-rule-comes-from")).to_be_in_viewport()
    assert page.address == "/docs/richthofen#where-a-rule-comes-from"

    page.follow("Manual")
    expect(page.locator("main img").first).to_have_js_property("complete", True)
    assert page.address == "/docs/first-game"
    assert page.evaluate("document.querySelector('main img').naturalWidth") > 0
    tab.keyboard.press("PageDown")
    tab.wait_for_function("() => history.state?.scrolled > 300")
    tab.reload()
    page.wait_for_function("() => scrollY > 300")
    tab.go_back()
    expect(page.locator("#where-a-rule-comes-from")).to_be_attached()
    assert count_pages(tab) > 3
    tab.go_back()
    expect(page.locator("#r12")).to_be_in_viewport()
    tab.go_forward()
    tab.go_forward()
    expect(page.locator("nav a[aria-current=page]")).to_have_attribute("href", "./docs/first-game")
    check_accessible(tab)
    assert tab.workers == []


def test_a_button_waits_for_the_engine_and_the_manual_opens_beside_the_game(open_page):
    page = Framed(open_page(390, 844))
    tab = page.tab
    press(page, "Fight the computer")
    expect(tab.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#quick")).to_have_attribute("aria-busy", "true")
    check_accessible(tab)
    wait_for_the_engine(tab)
    wanted = prompt(page)
    expect(tab.get_by_role("progressbar")).to_be_hidden()
    expect(tab).to_have_title(re.compile("^● Your move"))
    game = page.address

    page.get_by_text("Menu").click()
    expect(page.get_by_text("Notify me")).to_be_hidden()
    with tab.context.expect_page() as opened:
        page.follow("How to play")
    manual = opened.value
    expect(manual.frame_locator("#page").locator("main.prose")).to_be_visible()
    assert manual.url.endswith("/#/docs/playing") and manual.workers == []
    manual.close()
    press(page, "Seats")
    expect(page.locator("#lobby")).to_contain_text("needs a server")
    expect(page.locator("#lobby").locator("input, details")).to_have_count(0)
    check_accessible(page)

    # An answer that is not a page may hold a player's own text, so it is never shown as one.
    tab.goto(f"./#/api{game}")
    expect(tab.get_by_role("alert").last).to_have_text("There is no such page.")
    page.goto("/games/elsewhere")
    expect(page.locator("main")).to_contain_text("This browser has no such game")
    page.goto(game)
    assert prompt(page) == wanted
    page.get_by_text("Menu").click()
    press(page, "Delete the game")
    press(page, "Delete it")
    expect(page.locator("main")).to_contain_text("It is no longer in this browser")
    assert page.address == "/deleted"
