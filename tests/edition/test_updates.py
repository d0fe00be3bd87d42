"""An update never mixes old files with new, and neither loses nor interrupts a game."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.pages import press
from tests.edition.pages import (
    fly_one_move,
    log_of,
    shown,
    start_a_fight,
    visit,
    wait_for_the_engine,
    wait_until_kept,
)
from tools.site.build import WORKER, write_worker

pytestmark = pytest.mark.slow

# A tab that shows the manual starts no engine, so most of these tests use it.
MANUAL = "/docs/first-game"
CHANGED = (
    *("index.html", "page.html", "pages/docs-first-game.html", "static/css/docs.css"),
    *("edition/start.js", "edition/shell.js", "static/js/game.js", "python/pyodide.asm.js"),
)
READY = "A new version is ready"


@pytest.fixture(scope="module")
def versions(site, tmp_path_factory):
    """Give two builds, in which each of the changed files ends with its version's name."""
    folders = {}
    for version in ("old", "new"):
        folders[version] = folder = shutil.copytree(site, tmp_path_factory.mktemp(version) / "site")
        for name in CHANGED:
            with (folder / name).open("a") as file:
                file.write(f"<!--{version}-->" if name.endswith(".html") else f"/*{version}*/")
        for name in ("start", "shell"):
            script = folder / f"edition/{name}.js"
            script.write_text(f"document.documentElement.dataset.{name} = '{version}';" + script.read_text())
        write_worker(folder)
    return folders


@pytest.fixture
def page(open_page, host, versions):
    """Give a blank tab, and a host with the old version that lets every file be cached for a year."""
    host.folder = versions["old"]
    host.headers["Cache-Control"] = "max-age=31536000"
    return open_page()


def versions_in(page):
    """Give the versions of the scripts that ran in a tab, and of each changed file that it can get."""
    shown(page)
    return set(
        page.evaluate(
            """async (names) => {
                const read = (name) => fetch(name).then((response) => response.text());
                const ends = (await Promise.all(names.map(read))).map((text) => text.slice(-9));
                const {start, shell} = document.documentElement.dataset;
                return [start, shell, ...ends.map((end) => end.match(/old|new/)[0])];
            }""",
            CHANGED,
        )
    )


def look_for_an_update(page):
    """Come back to the tab, as a player does, which makes it ask the host."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def wait_for_version(page, version):
    page.locator(f"html[data-shell={version}]").wait_for(state="attached")


def half_uploaded(versions, folder, lacking):
    shutil.copytree(versions["new"], folder, dirs_exist_ok=True)
    shutil.copy(versions["old"] / lacking, folder / lacking)
    return folder


def test_an_update_waits_for_the_player_and_keeps_his_game(page, host, versions):
    visit(page)
    game = start_a_fight(page)
    wait_until_kept(page)
    host.folder = versions["new"]
    host.requests.clear()
    look_for_an_update(page)
    expect(page.locator("#update-notice")).to_contain_text(READY)
    assert set(host.requests) == {WORKER, *CHANGED}
    fly_one_move(game)
    log = log_of(game)
    assert versions_in(page) == {"old"}

    host.stop()
    press(page, "Update now")
    wait_for_version(page, "new")
    assert log_of(shown(page, "#orders .commit")) == log
    assert versions_in(page) == {"new"}
    assert len([name for name in page.evaluate("caches.keys()") if name.startswith("immelmann http")]) == 1


def test_one_tab_cannot_update_under_another_and_a_reload_takes_what_was_put_off(page, host, versions):
    visit(page, MANUAL)
    wait_until_kept(page)
    other = page.context.new_page()
    visit(other, MANUAL)
    host.folder = versions["new"]
    look_for_an_update(other)
    press(other, "Update now")
    expect(other.locator("#update-notice")).to_contain_text("Close the game's other tabs first")
    other.reload()
    assert versions_in(other) == versions_in(page) == {"old"}
    other.close()
    press(page, "Later")
    page.reload()
    wait_for_version(page, "new")
    assert versions_in(page) == {"new"}


def test_a_half_uploaded_update_is_not_taken_until_it_is_whole(page, host, versions, tmp_path):
    visit(page, MANUAL)
    wait_until_kept(page)
    host.folder = half_uploaded(versions, tmp_path, "static/js/game.js")
    outcome = page.evaluate(
        """async () => {
            const {installing} = await (await navigator.serviceWorker.ready).update();
            return new Promise((resolve) => { installing.onstatechange = () => resolve(installing.state); });
        }"""
    )
    assert outcome == "redundant"
    page.reload()
    assert versions_in(page) == {"old"}
    expect(page.locator("#update-notice")).to_have_count(0)

    host.folder = versions["new"]
    wait_until_kept(page)
    page.reload()
    expect(page.locator("#update-notice, html[data-shell=new]").first).to_be_attached()
    page.reload()
    wait_for_version(page, "new")
    assert versions_in(page) == {"new"}


def test_a_first_visit_to_a_half_uploaded_host_says_so(page, host, versions, tmp_path, troubles):
    host.folder = half_uploaded(versions, tmp_path, "index.html")
    page.goto(f"./#{MANUAL}")
    expect(page.get_by_role("alert")).to_contain_text("in the middle of an update")
    troubles.clear()
    host.folder = versions["new"]
    page.reload()
    assert versions_in(page) == {"new"}


def test_old_files_in_the_browsers_own_cache_are_not_used(page, host, versions):
    page.goto("pages.json")
    page.evaluate(
        "names => Promise.all(['./', ...names].map(name => fetch(name).then(r => r.text())))", CHANGED
    )
    host.folder = versions["new"]
    visit(page, MANUAL)
    assert versions_in(page) == {"new"}


def test_a_hard_reload_after_the_host_has_changed_does_not_mix(page, host, versions):
    visit(page, MANUAL)
    wait_until_kept(page)
    host.folder = versions["new"]
    with page.expect_event("framenavigated"):
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    assert len(versions_in(page)) == 1


def test_a_host_that_is_updated_during_a_first_visit_gives_the_new_version(page, host, versions, troubles):
    class UpdatingMidway(list):
        def append(self, name):
            if name == "python/files.json":
                host.folder = versions["new"]

    host.requests = UpdatingMidway()
    page.goto("./")
    wait_for_version(page, "new")
    wait_for_the_engine(page)
    assert versions_in(page) == {"new"}
    assert all("ERR_FAILED" in str(each) or "downloaded" in str(each) for each in troubles)
    troubles.clear()
