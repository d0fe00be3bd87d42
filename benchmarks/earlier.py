"""The waits for the lit hexes and their danger in Chromium, against the lit hexes of an earlier release.

Give the folder in which that release is checked out. Each click is made on both pages, one after the other,
so that any other load on the machine falls on both alike.
"""

import json
import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, Frame, Page, sync_playwright

from benchmarks.danger import FIGHTS, both_releases, create
from benchmarks.page import TIME_A_CLICK, TIME_BOTH, throttle_buttons
from benchmarks.report import Report
from immelmann.core.data import Json
from tools import chrome
from tools.serving import Server

MOST_CLICKS = 24


def open_move(browser: Browser, server: Server, scenario: Json) -> Page:
    """Return a page on which the aircraft `me` is to move, once that page has nothing more to ask."""
    game_id, token = create(server, scenario)
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    kept = json.dumps([{"id": game_id, "seats": [{"aircraft": ["me"], "token": token}]}])
    page.add_init_script(f"localStorage.setItem('immelmann.games', {json.dumps(kept)})")
    page.goto(f"{server.url}/games/{game_id}")
    wait_for_the_move(page)
    return page


def wait_for_the_move(page: Page | Frame) -> None:
    """Take over a shared screen if it is covered, and wait for the lit hexes and the suggestions."""
    handover = page.get_by_role("button", name="We are the")
    page.locator(".lit").or_(handover).first.wait_for()
    if handover.is_visible():
        handover.click()
    page.locator(".lit").first.wait_for()
    page.locator(".ideas[aria-busy=true]").wait_for(state="detached", timeout=180_000)


def compare(name: str, then: Page, now: Page, report: Report) -> None:
    """Make the same changes of speed and height on both pages, and report the medians."""
    before: list[float] = []
    waits: list[list[float]] = []
    for old, new in zip(throttle_buttons(then), throttle_buttons(now), strict=True):
        if len(waits) < MOST_CLICKS and old.is_enabled() and new.is_enabled():
            before.append(old.evaluate(TIME_A_CLICK))
            then.wait_for_timeout(450)
            waits.append(new.evaluate(TIME_BOTH))
            now.wait_for_timeout(450)
    earlier, lit, danger = (statistics.median(each) for each in (before, *zip(*waits, strict=True)))
    print(f"{name}: {len(waits)} clicks; {earlier:.0f} ms then, {lit:.0f} ms now, danger {danger:.0f} ms")
    report.at_most(f"{name}, the lit hexes", lit / earlier, 1, "times the earlier wait")
    report.at_most(f"{name}, the danger", danger / earlier, 3, "times the earlier wait")


def main(checkout: Path, names: list[str]) -> bool:
    report = Report()
    with sync_playwright() as playwright, both_releases(checkout) as (old, new):
        browser = chrome.launch(playwright)
        for name in names or FIGHTS:
            with open_move(browser, old, FIGHTS[name]) as then, open_move(browser, new, FIGHTS[name]) as now:
                compare(name, then, now, report)
    return report.missed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]) if sys.argv[1:] else __doc__)
