"""Dawn Patrol: the wait for a long dive's squares in real Chromium, and a turn of eight novices."""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

import immelmann
from benchmarks.page import TIME_A_CLICK
from benchmarks.report import Report
from tools import chrome
from tools.serving import serving

# The two-seater is low enough to move first, and the dive ends within range of it.
DIVE = {
    "rules": "patrol",
    "variants": ["indy"],
    "aircraft": [
        {"id": "spad", "type": "SPAD XIII", "side": "allied", "at": [0, 0], "facing": "SE", "altitude": 4900},
        {
            "id": "rumpler",
            "type": "Rumpler C.IV",
            "side": "german",
            "at": [9, 9],
            "facing": "N",
            "altitude": 2900,
        },
    ],
}


def dive_waits() -> list[float]:
    """Each notch from 1,000 ft down to the deepest dive, at Turn speed: 20 to 23 squares."""
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as data,
        serving(Path(data)) as server,
    ):
        seats = [{"aircraft": [each], "player": "me"} for each in ("spad", "rumpler")]
        with httpx.Client(base_url=f"{server.url}/api/games", trust_env=False) as http:
            game = http.post("", json={"scenario": DIVE, "seats": seats}).json()
            order = {"aircraft": "rumpler", "decision": "rumpler.1", "order": "climb 250 F8"}
            headers = {"Authorization": f"Bearer {game['tokens'][1]}"}
            http.post(f"/{game['id']}/orders", json=order, headers=headers).raise_for_status()
        page = chrome.launch(playwright).new_page(viewport={"width": 1440, "height": 900})
        page.goto(server.url)
        mine = json.dumps([{"id": game["id"], "seats": [{"aircraft": ["spad"], "token": game["tokens"][0]}]}])
        page.evaluate("games => localStorage.setItem('immelmann.games', games)", mine)
        page.goto(f"{server.url}/games/{game['id']}")
        page.locator(".lit").first.wait_for()
        dive, waits = page.get_by_role("button", name="Dive", exact=True), []
        while dive.is_enabled():
            page.wait_for_timeout(600)
            waits.append(dive.evaluate(TIME_A_CLICK))
        return waits[19:]


def turns_of_eight(seed: int) -> list[float]:
    game, novice = immelmann.new_game("indy-melee", seed=seed), immelmann.bot("novice", seed=seed)
    seconds: dict[int, float] = {}
    while game.waiting:
        began, aircraft = time.perf_counter(), next(iter(game.waiting))
        view = game.view(aircraft)
        if view["turn"] not in seconds and any(
            each["status"] == "down" for each in view["aircraft"].values()
        ):
            break
        game.play(aircraft, novice.choose(view, aircraft))
        seconds[view["turn"]] = seconds.get(view["turn"], 0) + time.perf_counter() - began
    return list(seconds.values())


def main() -> bool:
    report = Report()
    turns = [seconds for seed in range(10) for seconds in turns_of_eight(seed)]
    print(f"{len(turns)} turns of eight novices, median {statistics.median(turns):.2f} s")
    report.at_most("The slowest, from cold caches", max(turns), 1, "s")
    waits = dive_waits()
    print(f"{len(waits)} long dives, median {statistics.median(waits):.0f} ms")
    report.at_most("The slowest", max(waits), 100, "ms")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
