"""This benchmark measures the browser edition in Chromium: its size, start-up, lit hexes and memory."""

import gzip
import json
import shutil
import statistics
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Frame, Page, sync_playwright

from benchmarks.danger import FIGHTS
from benchmarks.earlier import MOST_CLICKS, open_move, wait_for_the_move
from benchmarks.page import TIME_A_CLICK, throttle_buttons
from benchmarks.report import Report
from immelmann.core.data import Json
from immelmann.game.setup import library
from tools import chrome
from tools.serving import serving
from tools.site import pins
from tools.site.build import build
from tools.site.file_server import FileServer

STARTS = 3
LIT_FIGHTS = ("A duel", "One against three under advanced", "Flying Circus", "Dawn Patrol")
WINDOW: Json = {"viewport": {"width": 1440, "height": 900}}
NUMPY_WHEEL = "numpy-0-py3-none-any.whl"
BARE_WORKER = f"""
import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("{NUMPY_WHEEL}", location).href);
pyodide.runPython("import numpy");
postMessage("ready");
"""
BARE_PAGE = """<script>
const worker = new Worker("worker.js", {type: "module"});
worker.onmessage = () => document.body.append(document.createElement("hr"));
</script><body>"""
ASK = """async ({method, address, data, token}) => {
    const { engine } = await import("./edition/loading.js");
    const body = data ? new TextEncoder().encode(JSON.stringify(data)) : undefined;
    const answer = await engine.request({method, address, token, body});
    const text = new TextDecoder().decode(answer.body);
    if (answer.status >= 300) throw new Error(text);
    return JSON.parse(text);
}"""


def compressed_megabytes(site: Path) -> float:
    """Return what a visitor downloads of the whole site, from a host that gzips each file."""
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*") if path.is_file()) / 1e6


def write_bare_pyodide(folder: Path) -> None:
    """Write a page that starts Pyodide, just as it is published, in a worker, and imports NumPy."""
    folder.mkdir()
    pyodide, numpy = pins.fetch(pins.PYODIDE, next(pin for pin in pins.WHEELS if pin.name == "numpy"))
    with tarfile.open(pyodide) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                (folder / Path(member.name).name).write_bytes(file.read())
    shutil.copy(numpy, folder / NUMPY_WHEEL)
    (folder / "worker.js").write_text(BARE_WORKER)
    (folder / "index.html").write_text(BARE_PAGE)


@contextmanager
def new_visitor(browser: Browser) -> Iterator[Page]:
    with browser.new_context(**WINDOW) as context:
        context.set_default_timeout(180_000)
        yield context.new_page()


def seconds_for_bare_pyodide(browser: Browser, url: str) -> float:
    with new_visitor(browser) as page:
        began = time.perf_counter()
        page.goto(url)
        page.locator("hr").wait_for(state="attached")
        return time.perf_counter() - began


def seconds_to_the_first_move(browser: Browser, url: str) -> float:
    """Return the time from a first visit to the lit hexes of the quick fight, which is asked for at once."""
    with new_visitor(browser) as page:
        began = time.perf_counter()
        page.goto(url)
        frame = page.frame_locator("#page")
        frame.locator("#quick-mine svg").first.wait_for()
        frame.get_by_role("button", name="Fight the computer").click()
        frame.locator(".lit").first.wait_for()
        return time.perf_counter() - began


def ask(page: Page, address: str, data: Json | None = None, token: str | None = None) -> Json:
    """Return the engine's answer to a GET, or to a POST if there is data."""
    method = "GET" if data is None else "POST"
    answer: Json = page.evaluate(ASK, {"method": method, "address": address, "data": data, "token": token})
    return answer


def open_move_in_edition(page: Page, scenario: Json) -> Frame:
    """Do in the edition's tab what `open_move` does with the server."""
    others = [each["id"] for each in scenario["aircraft"] if each["id"] != "me"]
    asked = {"scenario": scenario, "seats": [{"aircraft": each, "player": "me"} for each in (["me"], others)]}
    game = ask(page, "/api/games", asked)
    while "me" not in ask(page, f"/api/games/{game['id']}")["waiting"]:
        game = ask(page, "/api/games", asked)
    kept = json.dumps([{"id": game["id"], "seats": [{"aircraft": ["me"], "token": game["tokens"][0]}]}])
    page.evaluate("(kept) => localStorage.setItem('immelmann.games', kept)", kept)
    earlier = page.locator("#page").element_handle()
    page.evaluate("(id) => { location.hash = '/games/' + id; }", game["id"])
    earlier.wait_for_element_state("hidden")
    page.frame_locator("#page").locator("#game").wait_for(state="attached")
    frame = page.locator("#page").element_handle().content_frame()
    assert frame
    wait_for_the_move(frame)
    return frame


def compare_lit_hexes(name: str, served: Page, edition: Frame, report: Report) -> None:
    """Make the same changes of speed and height on both pages in turn, and report the medians."""
    waits: list[list[float]] = []
    for buttons in zip(throttle_buttons(served), throttle_buttons(edition), strict=True):
        if len(waits) < MOST_CLICKS and all(button.is_enabled() for button in buttons):
            waits.append([])
            for button in buttons:
                waits[-1].append(button.evaluate(TIME_A_CLICK))
                served.wait_for_timeout(450)
    server, here = (statistics.median(each) for each in zip(*waits, strict=True))
    print(f"{name}: {len(waits)} clicks; {server:.0f} ms from the server, {here:.0f} ms in the edition")
    report.at_most(f"{name}, the lit hexes", here / server, 3, "times the server's wait")


def play_beside_the_lab(page: Page) -> None:
    """Have aces play a game while the lab runs, so that all three workers are at work."""
    scenario = "bristol-and-camels"
    job = ask(page, "/ui/lab", {"scenario": scenario, "compare": ["advanced"], "games": 4})
    aircraft = [each["id"] for each in library()[scenario]["aircraft"]]
    seats = [{"aircraft": [each], "player": "ace"} for each in aircraft]
    game = ask(page, "/api/games", {"scenario": scenario, "seats": seats})
    while ask(page, f"/ui/lab/{job['id']}")["running"] or ask(page, f"/api/games/{game['id']}")["waiting"]:
        page.wait_for_timeout(500)


class PeakMemory:
    """This watches the resident memory of a browser's largest renderer, which holds a tab and its workers."""

    def __init__(self, browser: Browser) -> None:
        self.megabytes = 0.0
        listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        self._renderers = [psutil.Process(each["id"]) for each in listed if each["type"] == "renderer"]
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while True:
            for renderer in self._renderers:
                with suppress(psutil.NoSuchProcess):
                    self.megabytes = max(self.megabytes, renderer.memory_info().rss / 1e6)
            time.sleep(0.1)


def measure_start(browser: Browser, url: str, bare_url: str, report: Report) -> None:
    times = [
        (seconds_for_bare_pyodide(browser, bare_url), seconds_to_the_first_move(browser, url))
        for _ in range(STARTS)
    ]
    bare, ours = (statistics.median(each) for each in zip(*times, strict=True))
    print(f"Bare Pyodide with NumPy takes {bare:.1f} s, and the first move is possible after {ours:.1f} s")
    report.at_most("The first move", ours / bare, 1.5, "times bare Pyodide")


def measure_play(browser: Browser, url: str, data: Path, report: Report) -> None:
    with serving(data) as server, new_visitor(browser) as page:
        page.goto(url)
        page.locator("html[data-engine=ready]").wait_for(state="attached")
        memory = PeakMemory(browser)
        for name in LIT_FIGHTS:
            edition = open_move_in_edition(page, FIGHTS[name])
            with open_move(browser, server, FIGHTS[name]) as served:
                compare_lit_hexes(name, served, edition, report)
        report.under("The tab at its largest, over those fights", memory.megabytes, 600, "MB")
        play_beside_the_lab(page)
        report.under("The tab at its largest, with aces and the lab as well", memory.megabytes, 600, "MB")


def main(parts: list[str]) -> bool:
    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        site, bare, data = (Path(scratch, name) for name in ("site", "bare", "data"))
        build(site)
        write_bare_pyodide(bare)
        report.at_most("The whole site, compressed", compressed_megabytes(site), 16, "MB")
        with FileServer(site) as host, FileServer(bare) as bare_host, sync_playwright() as playwright:
            browser = chrome.launch(playwright)
            if "start" in parts:
                measure_start(browser, host.url, bare_host.url, report)
            if "play" in parts:
                measure_play(browser, host.url, data, report)
    return report.missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["start", "play"]))
