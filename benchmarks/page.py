"""This benchmark plays in Chromium. It measures start-up, the waits for lit hexes and danger, and memory."""

import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Frame, Locator, Page, sync_playwright

from benchmarks.report import Report
from tools import chrome
from tools.serving import serving

# This returns the ms from a click to the end of the frame that paints the new hexes.
TIME_A_CLICK = """button => new Promise((resolve, reject) => {
    const began = performance.now();
    setTimeout(() => reject(new Error(`no hexes were lit after a click on ${button.outerHTML}`)), 20000);
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    new MutationObserver((_, observer) => {
        observer.disconnect();
        painted();
    }).observe(document.querySelector(".lit").parentNode, {childList: true});
    button.click();
})"""

# This returns that, and then the same for the frame that paints their danger.
TIME_BOTH = """async (button) => {
    const began = performance.now();
    const layer = document.querySelector(".lit").parentNode;
    const danger = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`no danger came after a click on ${button.outerHTML}`)), 30000);
        new MutationObserver((_, observer) => {
            if (!layer.querySelector(".hatched > *")) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
        }).observe(layer, {childList: true, subtree: true});
    });
    return [await (TIME_A_CLICK)(button), await danger];
}""".replace("TIME_A_CLICK", TIME_A_CLICK)


def throttle_buttons(page: Page | Frame) -> list[Locator]:
    """Return the buttons to click for every speed, and then for every height from the top down."""
    speeds = page.get_by_role("button", name=re.compile("^Speed"), disabled=False).all()
    climb, dive = (page.get_by_role("button", name=name, exact=True) for name in ("Climb", "Dive"))
    return [*speeds, *[climb] * 20, *[dive] * 40]


def throttle_changes(page: Page) -> list[list[float]]:
    """Try every speed and height, and return the waits for the lit hexes and the danger of each, in ms."""
    waits = []
    for button in throttle_buttons(page):
        if button.is_enabled():
            waits.append(button.evaluate(TIME_BOTH))
            page.wait_for_timeout(450)
    return waits


def play(page: Page, title: str, variants: list[str], turns: int) -> list[list[float]]:
    """Play so many turns of a scenario, and return the waits after each change of speed or height."""
    page.locator("#hero-art .airframe").first.wait_for()
    page.get_by_role("button", name=f"Set up {title}").click()
    for variant in variants:
        page.locator(f"input[value={variant}]").check()
    page.get_by_role("button", name="Take off").click()
    waits: list[list[float]] = []
    while turns:
        page.locator(".commit").wait_for(timeout=60_000)
        heading = page.locator("#orders > h2").inner_text()
        if ":" not in heading:
            break
        if "your move" in heading:
            turns -= 1
            page.locator(".ideas[aria-busy=false]").wait_for()
            page.wait_for_timeout(500)
            waits += throttle_changes(page)
            page.get_by_label("Height", exact=True).press("End")
            page.locator(".ideas button").first.click()
            page.wait_for_timeout(1500)
            page.get_by_label("Hex", exact=True).select_option(index=1)
            page.locator(".ghost").first.wait_for()
        page.locator(".commit > button").first.click()
        page.wait_for_timeout(300)
    page.get_by_role("link", name="Immelmann").click()
    return waits


def main() -> bool:
    report = Report()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as data:
        page = chrome.launch(playwright).new_page(viewport={"width": 1440, "height": 900})
        began = time.perf_counter()
        with serving(Path(data)) as server:
            page.goto(server.url)
            page.locator("#hero-art .airframe").first.wait_for()
            report.at_most("From the command to the page", time.perf_counter() - began, 3, "s")
            fights: list[tuple[str, list[str], int]] = [
                ("SPAD against Fokker", [], 2),
                ("Bristol and Camels", [], 4),
                ("SPAD against Fokker", ["advanced"], 3),
                ("Bristol and Camels", ["advanced"], 4),
            ]
            for title, variants, turns in fights:
                lit, danger = zip(*play(page, title, variants, turns), strict=True)
                name = " with ".join([title, *variants])
                print(f"{name}: {len(lit)} throttle changes, median {statistics.median(lit):.0f} ms")
                report.at_most(f"{name}, the slowest", max(lit), 100, "ms")
                ratio = statistics.median(danger) / statistics.median(lit)
                report.at_most(f"{name}, the danger", ratio, 3, "times the lit hexes")
            process = psutil.Process(server.process.pid)
            memory = sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
            report.at_most("The server with its worker processes", memory / 1e6, 300, "MB")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
