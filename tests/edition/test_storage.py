"""The browser edition loses no game: not to a closed tab, a second tab, full storage or a wiped browser."""

import json
import random
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.pages import check_accessible, press, prompt
from tests.edition.pages import fly_one_move, log_of, shown, start_a_fight, visit, wait_for_the_engine
from tools.serving import serving
from tools.site.file_server import SUB_PATH

pytestmark = pytest.mark.slow

# These go straight to the engine, as the page's own requests do, so that orders follow each other closely.
HELPERS = """async () => {
    const {engine} = await import("./edition/loading.js");
    window.ask = async (address, token, data) => {
        const body = data && new TextEncoder().encode(JSON.stringify(data));
        const answer = await engine.request({method: data ? "POST" : "GET", address, token, body});
        const content = JSON.parse(new TextDecoder().decode(answer.body));
        if (answer.status >= 300) throw new Error(`${content.code}: ${content.message}`);
        return content;
    };
    const seats = [{aircraft: ["pup", "albatros"], player: "me"}];
    window.newGame = () => ask("/api/games", null, {scenario: "pup-v-albatros", seats});
    window.viewOf = (game) => ask(`/api/games/${game.id}`, game.tokens[0]);
    window.giveAnOrder = async (game) => {
        const [address, token] = [`/api/games/${game.id}`, game.tokens[0]];
        const [[aircraft, {id}]] = Object.entries((await viewOf(game)).decisions);
        const {orders} = await ask(`${address}/legal?aircraft=${aircraft}&limit=1`, token);
        return ask(`${address}/orders`, token, {aircraft, decision: id, order: orders[0]});
    };
}"""
PLAY_FOR_EVER = """() => void (async () => {
    while (true) {
        const game = await newGame();
        let view = {log: []};
        while (true) {
            console.info(JSON.stringify({game, log: view.log}));
            if (view.outcome) break;
            view = await giveAnOrder(game);
        }
    }
})()"""
HANG_AFTER_WRITES = """(left) => {
    const {write} = FileSystemSyncAccessHandle.prototype;
    FileSystemSyncAccessHandle.prototype.write = function (...given) {
        if (!left--) for (console.warn("hanging"); ; );
        return write.apply(this, given);
    };
}"""
NOTE_WRITES = """() => {
    self.unflushed = new Set();
    self.noted = {writes: 0, mostUnflushed: 0, answersBeforeFlush: 0};
    const handles = FileSystemSyncAccessHandle.prototype;
    const [{write, flush}, post] = [handles, self.postMessage];
    handles.write = function (...given) {
        noted.writes++;
        noted.mostUnflushed = Math.max(noted.mostUnflushed, unflushed.add(this).size);
        return write.apply(this, given);
    };
    handles.flush = function () {
        unflushed.delete(this);
        flush.call(this);
    };
    self.postMessage = (...given) => {
        if (unflushed.size) noted.answersBeforeFlush++;
        post(...given);
    };
}"""
FILL_LOCAL_STORAGE = """() => {
    for (let size = 1 << 22, number = 0; size; ) {
        try { localStorage.setItem(number++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


@pytest.fixture
def on_disk(browser, host, tmp_path):
    """Give a context with a profile on disk. An ordinary test's context keeps its files in memory."""
    session = browser.new_browser_cdp_session()
    program = session.send("SystemInfo.getInfo")["commandLine"].split(" --")[0]
    context = browser.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=program,
        args=["--disable-gpu"],
        base_url=host.url,
        reduced_motion="reduce",
    )
    context.set_default_timeout(90_000)
    yield context
    context.close()


def started(page, address="/logbook"):
    visit(page, address)
    wait_for_the_engine(page)
    page.evaluate(HELPERS)
    return page


def engine_of(page):
    return next(worker for worker in page.workers if worker.url.endswith("engine_worker.js"))


def go(page, address, selector):
    page.evaluate("address => { location.hash = address; }", address)
    return shown(page, selector)


def choose(frame, file):
    with frame.page.expect_file_chooser() as chooser:
        press(frame, "Restore from a file")
    chooser.value.set_files(file)
    return frame.locator("#dialog[open]")


@contextmanager
def quota(page, host, size):
    session, origin = page.context.new_cdp_session(page), f"http://127.0.0.1:{host.port}"
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": size})
    yield
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})


def test_no_order_that_was_answered_is_lost_when_the_tab_is_closed_at_20_random_moments(on_disk):
    chance, answered = random.Random(19), {}

    def note(message):
        if message.type == "info":
            answer = json.loads(message.text)
            answered[answer["game"]["id"]] = answer

    for closings in range(21):
        page = started(on_disk.new_page())
        for answer in answered.values():
            log = page.evaluate("game => viewOf(game)", answer["game"])["log"]
            assert log[: len(answer["log"])] == answer["log"]
        if closings == 20:
            break
        page.on("console", note)
        with page.expect_console_message(
            lambda message: message.type == "info" and '"log":[{' in message.text
        ):
            page.evaluate(PLAY_FOR_EVER)
        if closings % 2:
            page.wait_for_timeout(chance.uniform(0, 1000))
        else:
            # A moment that is chosen by the clock seldom falls inside a transaction, so these are made to.
            with page.expect_console_message(lambda message: message.text == "hanging"):
                engine_of(page).evaluate(HANG_AFTER_WRITES, chance.randrange(10, 100))
        page.close()

    assert sum(bool(answer["log"]) for answer in answered.values()) >= 20
    # A restore checks every page of the database that it is given.
    logbook = shown(page, "#lines tr")
    with page.expect_download() as download:
        press(logbook, "Save everything")
    press(logbook, "Good")
    expect(choose(logbook, download.value.path())).to_contain_text("Here already")


def test_an_order_is_flushed_before_it_is_answered_and_the_journal_before_the_database(on_disk):
    page = started(on_disk.new_page())
    engine_of(page).evaluate(NOTE_WRITES)
    page.evaluate("async () => giveAnOrder(await newGame())")
    noted = engine_of(page).evaluate("noted")
    assert noted["writes"] > 0
    assert (noted["mostUnflushed"], noted["answersBeforeFlush"]) == (1, 0)


def test_a_second_tab_waits_until_the_player_chooses_it_and_the_first_then_stops(open_page):
    first = open_page(390, 760)
    visit(first)
    game = start_a_fight(first)
    fly_one_move(game)
    before = log_of(game)

    second = first.context.new_page()
    second.goto(first.url)
    expect(second.get_by_role("dialog")).to_contain_text("open in another tab")
    assert not second.workers
    press(second, "Play here instead")
    game = shown(second, "#orders .commit")
    assert log_of(game) == before
    expect(first.get_by_role("dialog")).to_contain_text("open in another tab")
    assert not first.workers
    fly_one_move(game)
    after = log_of(game)

    press(first, "Play here instead")
    wait_for_the_engine(second)
    expect(second.get_by_role("dialog")).to_be_visible()
    assert log_of(shown(first, "#orders .commit")) == after != before


def test_full_storage_is_explained_and_loses_nothing_and_a_game_can_still_be_removed(on_disk, host):
    page = started(on_disk.new_page())
    old, game = page.evaluate("async () => [await newGame(), await newGame()]")
    page.evaluate("async game => { while (!(await giveAnOrder(game)).outcome); }", old)

    with quota(page, host, 1):
        page.reload()
        wait_for_the_engine(page)
        page.evaluate(HELPERS)
        frame = go(page, f"/games/{game['id']}", "#orders .commit")
        log, refusal = page.evaluate(
            """async (game) => {
                let {log} = await viewOf(game);
                try { while (true) ({log} = await giveAnOrder(game)); }
                catch (error) { return [log, error.message]; }
            }""",
            game,
        )
        assert refusal.startswith("not_stored") and "storage is full" in refusal
        expect(frame.locator("#dialog[open]")).to_contain_text("storage is full")
        assert page.evaluate("game => viewOf(game)", game)["log"] == log

        logbook = go(page, "/logbook", "#lines tr")
        logbook.locator(f"[data-game='{old['id']}'] .remove").click()
        press(logbook, "Remove it")
        expect(logbook.locator("#lines tr")).to_have_count(1)
        assert len(page.evaluate("game => giveAnOrder(game)", game)["log"]) > len(log)


def test_storage_that_is_full_from_the_start_is_explained(on_disk, host):
    page = on_disk.new_page()
    with quota(page, host, 2000):
        visit(page)
        expect(page.locator("#notices")).to_contain_text("storage is full", timeout=90_000)


def test_refused_storage_is_explained(open_page, troubles):
    page = open_page(service_workers="block")
    refusal = "navigator.storage.getDirectory = () => Promise.reject(new DOMException('', 'SecurityError'));"
    page.context.route(
        "**/storage_names.js",
        lambda route: route.fulfill(body=refusal + (found := route.fetch()).text(), response=found),
    )
    visit(page)
    expect(page.locator("#notices")).to_contain_text("will not let Immelmann store", timeout=90_000)
    troubles.clear()


def test_a_game_stays_in_reach_when_local_storage_is_lost_or_full(open_page):
    page = started(open_page(), "/")
    page.evaluate(FILL_LOCAL_STORAGE)
    fly_one_move(start_a_fight(page))
    expect(go(page, "/", "#games a").locator("#storage-full")).to_contain_text("no room left")

    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    go(page, "/logbook", "#lines tr").get_by_role("link", name="Open").click()
    fly_one_move(shown(page, "#orders .commit"))


def test_everything_is_saved_and_restored_to_a_wiped_browser(open_page, tmp_path):
    page = open_page(390, 760)
    page.add_init_script("navigator.storage.persist = async () => (top.askedToPersist = true)")
    expect(visit(page).locator("#backup-reminder")).to_be_hidden()
    game = start_a_fight(page)
    fly_one_move(game)
    log = log_of(game)
    assert page.evaluate("askedToPersist")
    home = go(page, "/", "#games a")
    kept = {"immelmann.school.passed": '["first"]', "immelmann.draft.circus": '{"title": "Mine"}'}
    home.evaluate("kept => Object.entries(kept).forEach(each => localStorage.setItem(...each))", kept)
    check_accessible(home)
    with page.expect_download() as download:
        press(home, "Save a copy now")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    expect(home.locator("#backup-reminder")).to_be_hidden()
    page.context.close()

    page = open_page(390, 760)
    logbook = visit(page, "/logbook")
    wait_for_the_engine(page)
    logbook = shown(page, "#empty:visible")
    logbook.evaluate("""localStorage.setItem("immelmann.school.passed", '["second"]')""")
    (cut := tmp_path / "cut.immelmann").write_bytes(file.read_bytes()[:-100])
    expect(choose(logbook, cut)).to_contain_text("This file is damaged")
    press(logbook, "Close")
    expect(choose(logbook, file)).to_contain_text("Added: 1 game.")
    press(logbook, "Good")

    logbook = shown(page, "#lines tr")
    restored = {key: logbook.evaluate("key => localStorage.getItem(key)", key) for key in kept}
    assert restored == kept | {"immelmann.school.passed": '["second","first"]'}
    logbook.get_by_role("link", name="Open").click()
    game = shown(page, "#orders .commit")
    assert log_of(game) == log
    fly_one_move(game)


def test_a_record_goes_to_a_server_and_comes_back(open_page, tmp_path):
    page = started(open_page())
    game = page.evaluate("newGame()")
    page.evaluate("async game => { while (!(await giveAnOrder(game)).outcome); }", game)
    frame = go(page, f"/games/{game['id']}", "#orders .commit")
    with page.expect_download() as download:
        frame.locator("a[download][href$='/record']").first.dispatch_event("click")
    sent = Path(download.value.path()).read_bytes()

    with serving(tmp_path / "server") as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        created = http.post("/ui/records", content=sent, timeout=60).json()["created"]
        (file := tmp_path / "record.json").write_bytes(http.get(f"/api/games/{created['id']}/record").content)

    go(page, "/", "#quick-mine svg").locator("#record").set_input_files(file)
    prompt(shown(page, "#orders .commit"))
    assert game["id"] not in page.url
    back = page.evaluate("ask(`/api${location.hash.slice(1)}/record`)")
    assert back["steps"] == json.loads(sent)["steps"]


def test_the_reminder_can_be_put_off_and_is_absent_on_a_home_screen(open_page):
    page = started(open_page())
    page.evaluate("newGame()")
    go(page, "/", "#games a")
    expect(go(page, "/logbook", "#lines tr").locator("#backup-reminder")).to_be_visible()

    page.add_init_script("navigator.standalone = top.installed")
    page.evaluate("window.installed = true")
    home = go(page, "/", "#games a")
    expect(home.locator("#backup-reminder")).to_be_hidden()
    expect(home.locator("#safari")).to_be_hidden()

    page.evaluate("window.installed = false")
    logbook = go(page, "/logbook", "#lines tr")
    press(logbook, "Not now")
    logbook.get_by_role("link", name="Save or restore everything").click()
    expect(logbook.locator("#safari")).to_be_in_viewport()
    expect(go(page, "/", "#games a").locator("#backup-reminder")).to_be_hidden()


def test_all_that_a_site_stores_or_locks_is_named_after_its_path(open_page):
    page = started(open_page())
    page.evaluate("newGame()")
    go(page, "/", "#games a")
    folders = page.evaluate("async () => Array.fromAsync((await navigator.storage.getDirectory()).keys())")
    locks = page.evaluate("async () => (await navigator.locks.query()).held.map(({name}) => name)")
    for names in (folders, locks, page.evaluate("Object.keys(localStorage)")):
        assert names and all(SUB_PATH in unquote(name) for name in names)
