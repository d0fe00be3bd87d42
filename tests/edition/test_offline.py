"""After one visit the edition needs no host, and it never needs any other."""

import json
import struct
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.pages import press
from tests.edition.pages import fly_one_move, log_of, shown, start_a_fight, visit, wait_until_kept
from tools.site.build import LISTING, WORKER
from tools.site.file_server import FileServer

pytestmark = pytest.mark.slow

MANUAL = "/docs/first-game"


def test_one_visit_fetches_each_file_once_and_then_needs_no_host(open_page, host, site):
    host.media_types = dict.fromkeys((".wasm", ".mjs", ".zip", ".webp", ".webmanifest"), "text/plain")
    page = open_page(390, 844)
    visit(page)
    game = start_a_fight(page)
    fly_one_move(game)
    log = log_of(game)
    wait_until_kept(page)
    fetched = Counter(name for name in host.requests if name != WORKER)
    assert fetched == dict.fromkeys(json.loads((site / LISTING).read_bytes())["files"], 1)

    host.stop()
    address = page.url
    page.reload()
    game = shown(page, "#orders .commit")
    assert log_of(game) == log
    game.get_by_role("link", name="Immelmann").click()
    fly_one_move(start_a_fight(page))
    assert page.url != address

    manual = visit(page.context.new_page(), MANUAL)
    picture = manual.locator("main img").first
    assert picture.evaluate("picture => picture.decode().then(() => picture.naturalWidth)") > 100


def test_a_hard_reload_works_and_stays_ready_for_offline(open_page, host):
    page = open_page()
    visit(page, MANUAL)
    wait_until_kept(page)
    host.requests.clear()
    with page.expect_event("framenavigated"):
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    expect(shown(page).locator("h1")).to_have_text("Your first game")
    assert "index.html" in host.requests
    assert page.evaluate("navigator.serviceWorker.controller !== null")


def test_neither_the_shell_nor_a_page_may_ask_another_site(open_page, troubles, tmp_path):
    page = open_page()
    manual = visit(page, MANUAL)
    ask = "address => fetch(address, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')"
    with FileServer(tmp_path) as other:
        assert [each.evaluate(ask, other.url) for each in (page, manual)] == ["refused", "refused"]
        assert other.requests == []
    assert all("Content Security Policy" in each for each in troubles)
    troubles.clear()


def test_it_can_be_added_to_a_home_screen(open_page, host, site):
    page = open_page()
    visit(page, MANUAL)
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert read["errors"] == []
    manifest = read["manifest"]
    assert (manifest["name"], manifest["display"]) == ("Immelmann", "kStandalone")
    assert manifest["startUrl"] == manifest["scope"] == host.url
    icons = {each["sizes"]: each["src"] for each in json.loads(read["data"])["icons"]}
    icons["180x180"] = page.locator("link[rel=apple-touch-icon]").get_attribute("href")
    assert icons.keys() == {"180x180", "192x192", "512x512"}
    for sizes, name in icons.items():
        assert "{}x{}".format(*struct.unpack(">II", (site / name).read_bytes()[16:24])) == sizes


def test_a_browser_that_allows_no_worker_plays_online_and_is_told_so(open_page):
    page = open_page()
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    expect(visit(page, MANUAL).locator("h1")).to_have_text("Your first game")
    expect(page.locator("#update-notice")).to_contain_text("needs a connection to play")
    press(page, "Close")
    expect(page.locator("#update-notice")).to_have_count(0)


def test_full_storage_is_not_called_ready_for_offline(open_page, host):
    page = open_page()
    quota = {"origin": f"http://127.0.0.1:{host.port}", "quotaSize": 3_000_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    expect(visit(page, MANUAL).locator("h1")).to_have_text("Your first game")
    expect(page.locator("#update-notice")).to_contain_text("could not all be saved on this device")


def test_opened_as_a_file_it_says_what_it_needs(browser, site):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("starts with https://")
    page.close()
