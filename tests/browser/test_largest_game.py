"""The page says so when a move has too many paths to search, and the move can still be flown."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import committing, press, sit_down
from tests.largest import ALLIES, GERMANS, largest_game


@pytest.mark.slow
def test_the_largest_game_says_that_its_search_is_cut_short_and_can_be_flown(open_page, http):
    page, scenario = open_page(390, 844), largest_game()
    sides = {" ".join(GERMANS): "me", " ".join(ALLIES): "by-hand"}
    table = sit_down(page, http, sides, scenario)
    expect(page.locator("#notice")).to_contain_text("too many paths to mark shots", timeout=60_000)
    press(page, "Steer or type")
    press(page, "All shots")
    expect(page.locator(".shots")).to_contain_text("too many paths to search them all", timeout=60_000)
    page.get_by_label("Hex", exact=True).select_option(index=1)
    page.locator(".ghost").wait_for(timeout=60_000)
    committing(page, page.locator(".commit > button").last.click)
    assert len(table.get().json()["waiting"]) == 7
