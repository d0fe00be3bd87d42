"""The organiser deletes his game on the page, whether it is sound or damaged."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from immelmann.database.games import FILE_NAME
from tests.browser.pages import check_accessible, fly, press, prompt, sit_down
from tests.sky import scenario


def test_the_organiser_deletes_his_game_once_he_is_sure_and_the_other_page_says_so(open_page, http):
    organiser, friend = open_page(390, 844), open_page()
    table = sit_down(organiser, http, {"g": "me", "a": "by-hand"}, scenario())
    friend.goto(f"/games/{table.created['id']}#seat={table.tokens['a']}")
    expect(friend.locator("#orders h2")).to_have_text("Waiting for G")
    friend.get_by_text("Menu", exact=True).click()
    expect(friend.locator("#delete")).to_be_hidden()
    prompt(organiser)
    with organiser.expect_response("**/orders") as answered:
        fly(organiser, "F8")
    assert answered.value.json()["log_from"] > 0, "the page asks only for what is new"
    for answer in ("Keep it", "Delete it"):
        assert table.get().status_code == 200
        organiser.get_by_text("Menu", exact=True).click()
        press(organiser, "Delete the game")
        press(organiser, answer)
    for page in (organiser, friend):
        expect(page.locator("h1")).to_have_text("This game has been deleted")
    assert table.get().status_code == 404


@pytest.mark.slow
def test_the_home_list_calls_a_game_damaged_and_its_organiser_deletes_it_there(open_page, http, server):
    page = open_page(390, 844)
    table = sit_down(page, http, {"g": "me", "a": "by-hand"}, scenario())
    prompt(page)
    with closing(sqlite3.connect(server.data / FILE_NAME)) as database, database:
        database.execute("UPDATE standings SET standing = '{' WHERE game = ?", (table.created["id"],))
    page.goto("/")
    expect(page.locator("#games a")).to_have_text("Richthofen's WarDamaged: it cannot be opened")
    check_accessible(page, contrast=False)
    press(page, "Delete the damaged game")
    press(page, "Delete it")
    expect(page.locator("#games li")).to_have_count(0)
    assert table.get().status_code == 404
