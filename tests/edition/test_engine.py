"""These tests talk to the engine and its workers in Chromium, with no page in between."""

import base64
import io
import json
import pickle
import time

import openpyxl
import pytest

from immelmann.game import record
from tests.recorded import transcripts
from tools.site.file_server import FileServer

pytestmark = pytest.mark.slow

START = """async () => {
    const { startEngine } = await import("../edition/engine.js");
    window.fractions = [];
    window.engine = startEngine({ onProgress: (fraction) => fractions.push(fraction) });
    return engine.ready.then(() => "ready", (error) => error.message);
}"""
REQUEST = """async ({ text, ...request }) => {
    const answer = await engine.request({ ...request, body: text && new TextEncoder().encode(text) });
    return [answer.status, new TextDecoder().decode(answer.body)];
}"""
DUEL = {
    "scenario": "first-fight",
    "seats": [{"aircraft": ["nieuport"], "player": "me"}, {"aircraft": ["fokker"], "player": "ace"}],
}


def blank(page, host):
    """Open a file of the site that starts nothing."""
    page.goto(f"{host.url}python/licences.txt")
    return page


@pytest.fixture(scope="module")
def tab(browser, site):
    with FileServer(site) as host, browser.new_page() as page:
        # Some hosts do not know WebAssembly's media type.
        host.media_types[".wasm"] = "application/octet-stream"
        assert blank(page, host).evaluate(START) == "ready"
        yield page


def send(tab, address, text=None, token=None):
    method = "GET" if text is None else "POST"
    return tab.evaluate(REQUEST, {"method": method, "address": address, "text": text, "token": token})


def ask(tab, address, data=None, token=None):
    status, text = send(tab, address, None if data is None else json.dumps(data), token)
    assert status < 300, text
    return json.loads(text)


def wait_for(found):
    deadline = time.monotonic() + 240
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return result


def test_progress_only_rises_and_no_other_worker_starts_unasked(tab):
    fractions = tab.evaluate("fractions")
    assert fractions == sorted(fractions) and len(set(fractions)) > 5 and fractions[-1] == 1
    assert len(tab.workers) == 1


def test_a_lab_run_holds_up_no_game_and_stop_ends_its_worker(tab):
    job = ask(tab, "/ui/lab", {"scenario": "first-fight", "compare": ["itself"], "bot": "ace", "games": 200})
    game = ask(tab, "/api/games", DUEL)
    address, (token,) = f"/ui/games/{game['id']}", game["tokens"]
    assert ask(tab, f"{address}/reach?aircraft=nieuport&speed=8&notch=2100", token=token)["hexes"]
    assert ask(tab, f"{address}/hint?aircraft=nieuport", token=token)["order"].startswith("speed")
    assert ask(tab, f"/ui/lab/{job['id']}")["running"] and len(tab.workers) == 3
    ask(tab, f"/ui/lab/{job['id']}/stop", {})
    assert "It was stopped." in send(tab, f"/lab/{job['id']}")[1]
    wait_for(lambda: tab.evaluate("true") and len(tab.workers) == 2)


def test_a_small_lab_run_has_a_report_and_replays(tab):
    asked = {"scenario": "first-fight", "compare": ["deflection"], "bot": "novice"}
    assert "up to 200 each way" in send(tab, "/ui/lab", json.dumps(asked | {"games": 201}))[1]
    address = f"/ui/lab/{ask(tab, '/ui/lab', asked | {'games': 3})['id']}"
    wait_for(lambda: not ask(tab, address)["running"])
    assert ask(tab, address)["played"] == 6
    assert "With deflection" in send(tab, f"{address}/files/html")[1]
    replayed = ask(tab, f"{address}/games/0", {})
    assert ask(tab, f"/api/games/{replayed['id']}")["outcome"]


def test_own_charts_are_read_from_a_workbook_and_from_csv(tab):
    rows = [["type", "ceiling"], ["Sopwith Camel", 4350]]
    book = openpyxl.Workbook()
    book.active.title = "aircraft"
    for row in rows:
        book.active.append(row)
    book.save(workbook := io.BytesIO())
    files = {
        "ours.xlsx": workbook.getvalue(),
        "aircraft.csv": "type,ceiling\nSopwith Camel,4350".encode("utf-16"),
    }
    for name, content in files.items():
        read = ask(tab, "/ui/charts/richthofen/import", {"files": {name: base64.b64encode(content).decode()}})
        assert not read["problems"] and "4350" in read["kept"]["aircraft"]


def test_the_editor_writes_a_file_that_it_opens_again(tab):
    scenario = transcripts.read(transcripts.FOLDER / "richthofen-plain-corner.txt")[0]["scenario"]
    toml = ask(tab, "/ui/scenario", {"scenario": scenario})["toml"]
    opened = ask(
        tab, "/ui/scenario/open", {"name": "a.toml", "content": base64.b64encode(toml.encode()).decode()}
    )
    assert opened["scenario"]["aircraft"] == scenario["aircraft"]


def test_a_record_from_cpython_comes_in_is_debriefed_and_goes_out_the_same(tab):
    setup, lines = transcripts.read(transcripts.FOLDER / "richthofen-pup-v-albatros.txt")
    game = transcripts.start(setup)
    for line in lines:
        transcripts.carry_out(game, line)
    saved = json.loads(record.encode(game.record))
    hosted = ask(tab, "/ui/records", saved)["created"]
    assert len(ask(tab, f"/ui/games/{hosted['id']}/chances")["chances"]) > 2
    assert ask(tab, f"/ui/games/{hosted['id']}/costliest?side=allied")["moves"]
    assert ask(tab, f"/api/games/{hosted['id']}/record")["steps"] == saved["steps"]


def test_the_seldom_used_libraries_are_there(tab):
    assert "<table" in send(tab, "/docs/lab")[1]
    assert len(ask(tab, "/ui/qr", {"text": "Camel"})["rows"]) == 21


@pytest.mark.parametrize("address", ["/api/games", "/ui/records"])
def test_a_body_that_is_nested_too_deeply_is_refused(tab, address):
    status, text = send(tab, address, '{"scenario":{"a":' + "[" * 45_000 + "]" * 45_000 + "}}")
    assert status == 400 and "nested over 200 levels" in text
    assert ask(tab, "/ui/qr", {"text": '"' + "[" * 300})["rows"]
    assert ask(tab, "/ui/school")["lessons"]


def test_a_watch_of_no_game_is_closed_as_the_server_would_close_it(tab):
    assert tab.evaluate("new Promise((closed) => engine.watch({id: 'none'}, () => {}, closed))") == 4404


def test_a_worker_that_overruns_is_ended_and_the_next_work_gets_a_new_one(tab):
    run_both = """async (works) => {
        const background = new (await import("../edition/background.js")).Background();
        const run = ([work, seconds]) =>
            new Promise((finish) => background.run({ work: Uint8Array.from(work), seconds, finish }));
        const outcomes = await Promise.all(works.map(run));
        background.stop();
        return outcomes.map(({ ending, result }) => [ending, [...(result ?? [])]]);
    }"""
    endless, quick = (list(pickle.dumps((sum, (range(count),), False))) for count in (10**15, 5))
    (first, _), (second, result) = tab.evaluate(run_both, [[endless, 1], [quick, 60]])
    assert (first, second) == ("late", "done")
    assert pickle.loads(bytes(result)) == (10, None)


@pytest.mark.parametrize("lost", ["pyodide.asm.wasm", "pyodide.asm.js", "packages.zip"])
def test_a_file_that_does_not_arrive_is_explained(browser, host, lost):
    with browser.new_context() as context:
        context.route(f"**/{lost}", lambda route: route.abort())
        page = blank(context.new_page(), host)
        assert "could not be downloaded" in page.evaluate(START)
        assert send(page, "/ui/school")[0] == 503
