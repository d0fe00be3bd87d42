"""This benchmark plays 200 live games of all three rule systems, with four people at each.

Its cases are: `alone`; beside `bots` that spend a second of processor time on each decision; with 10,000
finished games `stored`; with games that are 20 turns `old`; and beside the `largest` game that is legal.
Name some cases to run only those.

A machine's speed can drift by more than the largest game costs. So besides being judged against `alone`, that
case has periods beside a copy of the game, in turns with periods in which the server holds none in memory.

An order's time runs from sending it until the last of its game's four WebSockets has the news.
"""

import argparse
import asyncio
import gc
import json
import math
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil
from websockets.asyncio.client import connect

from benchmarks import club_games
from benchmarks.club_games import SCENARIOS, SEATS
from benchmarks.report import Report
from immelmann.cli.serve import serve
from immelmann.core.data import Json
from immelmann.game.setup import library
from immelmann.hosting.interfaces import T
from immelmann.server.bot_pool import BotPool

CASES = ("alone", "bots", "stored", "old", "largest")
SECONDS_AN_ORDER = 5
SECONDS_A_LARGEST_GAME = 15
SECONDS_TO_SETTLE = 2


class Waits(NamedTuple):
    """These are the orders' times in ms, by what was being done with the largest game."""

    without: list[float]
    beside: list[float]
    deleting: list[float]


def slowly(work: Callable[..., T], *arguments: object) -> T:
    """Keep the processor busy for a second, and then do the work."""
    until = time.process_time() + 1
    while time.process_time() < until:
        pass
    return work(*arguments)


class SlowBots(BotPool):
    """This pool's bots spend a second more on each decision than they need."""

    async def run(self, work: Callable[..., T], *arguments: object, deadlines: float = 1) -> T | None:
        return await super().run(slowly, work, *arguments, deadlines=deadlines)


class ClubNight:
    """This is one run of so many `games`, which is measured for `seconds` after half as long to warm up."""

    def __init__(self, http: httpx.AsyncClient, games: int, seconds: float) -> None:
        self._http, self._games = http, games
        self._began = time.monotonic()
        self._measured_from, self._ends = self._began + seconds / 2, self._began + 1.5 * seconds
        self.waits = Waits([], [], [])
        self._present_waits = self.waits.without

    async def start_game(self, name: str, players: list[list[str]], player: str) -> Json:
        seats = [{"aircraft": aircraft, "player": player} for aircraft in players]
        answer = await self._http.post("/api/games", json={"scenario": name, "seats": seats})
        return dict(answer.raise_for_status().json())

    async def keep_playing(self, number: int, stored: list[Json]) -> None:
        """Play at one table until the time is up: first these stored games, and then new ones."""
        name = SCENARIOS[number % len(SCENARIOS)]
        await asyncio.sleep(number * SECONDS_AN_ORDER * 2 / self._games)
        while time.monotonic() < self._ends:
            game = stored.pop() if stored else await self.start_game(name, club_games.seating(name), "me")
            await self._play(number, game, club_games.seating(name))

    async def use_largest(self, copies: list[Json]) -> None:
        """Use each copy of the largest game after a pause. The night lasts until the last is done with."""
        self._ends = math.inf
        await asyncio.sleep(self._measured_from - time.monotonic())
        for copy in copies:
            await asyncio.sleep(SECONDS_A_LARGEST_GAME)
            self._present_waits = self.waits.beside
            await self._use(copy)
            # Orders that a deletion holds up must not count as those without the game.
            self._present_waits = self.waits.deleting
            headers = {"Authorization": f"Bearer {copy['organiser']}"}
            (await self._http.post(f"/api/games/{copy['id']}/delete", headers=headers)).raise_for_status()
            await asyncio.sleep(SECONDS_TO_SETTLE)
            self._present_waits = self.waits.without
        self._ends = time.monotonic()

    async def _use(self, copy: Json) -> None:
        """Load a game, ask for its shots, resign, and download it."""
        began, path = time.monotonic(), f"/games/{copy['id']}"
        player = {"Authorization": f"Bearer {copy['tokens'][0]}"}
        await self._fetch("Loaded cold", f"/api{path}", {})
        loaded = time.monotonic()
        while time.monotonic() < loaded + SECONDS_A_LARGEST_GAME / 3:
            await self._fetch("Shots", f"/ui{path}/shots?aircraft=g3", player)
        resigned = await self._http.post(f"/api{path}/actions", json={"action": "resign"}, headers=player)
        resigned.raise_for_status()
        await self._fetch("Downloaded", f"/api{path}/record", {})
        while time.monotonic() < began + SECONDS_A_LARGEST_GAME:
            await self._fetch(None, f"/api{path}/record", {})

    async def _fetch(self, what: str | None, path: str, headers: dict[str, str]) -> None:
        """Read an answer without keeping it, so that the other tables' clients are not held up."""
        began, size = time.monotonic(), 0
        async with self._http.stream("GET", path, headers=headers) as answer:
            async for chunk in answer.raise_for_status().aiter_raw():
                size += len(chunk)
        if what:
            print(f"  {what}: {size / 1e6:.2f} MB in {time.monotonic() - began:.1f} s", flush=True)

    async def _play(self, number: int, game: Json, seats: list[list[str]]) -> None:
        """Play one game until it ends or the time is up."""
        http, rng, path = self._http, random.Random(), f"/api/games/{game['id']}"
        address = f"ws://{http.base_url.netloc.decode()}/ui/games/{game['id']}/live"
        async with AsyncExitStack() as stack:
            sockets = [await stack.enter_async_context(connect(address, proxy=None)) for _ in seats]
            views: list[Json] = [{} for _ in seats]
            marks = ["start" for _ in seats]  # As the page does, each seat asks only for new events.

            async def hear() -> None:
                for seat, socket in enumerate(sockets):
                    message = json.loads(await socket.recv())
                    views[seat] |= message["changed"]
                    marks[seat] = message["mark"]

            for socket, token in zip(sockets, game["tokens"], strict=True):
                await socket.send(json.dumps({"token": token}))
            await hear()
            while views[0]["waiting"] and time.monotonic() < self._ends:
                due = self._began + number * SECONDS_AN_ORDER / self._games
                await asyncio.sleep((due - time.monotonic()) % SECONDS_AN_ORDER)
                aircraft = next(iter(views[0]["waiting"]))
                seat = next(seat for seat in range(SEATS) if aircraft in seats[seat])
                headers = {"Authorization": f"Bearer {game['tokens'][seat]}"}
                legal = await http.get(
                    f"{path}/legal", params={"aircraft": aircraft, "limit": 20}, headers=headers
                )
                order = {
                    "aircraft": aircraft,
                    "decision": views[seat]["decisions"][aircraft]["id"],
                    "order": rng.choice(legal.json()["orders"]),
                }
                sent = time.monotonic()
                since = {"Immelmann-Since": marks[seat]}
                answer = await http.post(f"{path}/orders", json=order, headers=headers | since)
                answer.raise_for_status()
                await hear()
                if sent > self._measured_from:
                    self._present_waits.append(1000 * (time.monotonic() - sent))


async def club_night(url: str, case: str, stored: list[Json], games: int, seconds: float) -> Waits:
    """Play one case on a server that holds the games `stored`, and return the orders' times."""
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
        night = ClubNight(http, games, seconds)
        if case == "bots":
            one_each = [[entry["id"]] for entry in library()[SCENARIOS[1]]["aircraft"]]
            for _ in range(4):
                await night.start_game(SCENARIOS[1], one_each, "novice")
        old = stored if case == "old" else []
        tables = [night.keep_playing(number, old[number::games]) for number in range(games)]
        if case == "largest":
            tables.append(night.use_largest(stored))
        # This one process stands for 800 browsers, so its own collector's pauses would count in every order.
        gc.disable()
        await asyncio.gather(*tables)
        gc.enable()
    return night.waits


def store_for(case: str, folder: Path, games: int, seconds: float) -> list[Json]:
    """Fill the store as a case needs it, and return the id and the tokens of each game that is to be used."""
    if case == "stored":
        club_games.store(folder, [club_games.finished()] * 10_000)
    if case == "old":
        aged = [club_games.aged(name, 20) for name in SCENARIOS]
        # Each table has a second, in case the first ends.
        return club_games.store(folder, [aged[number % len(aged)] for number in range(games)] * 2)
    if case == "largest":
        return club_games.store(
            folder, [club_games.largest()] * max(1, int(seconds / SECONDS_A_LARGEST_GAME))
        )
    return []


def peak_megabytes(process: psutil.Process) -> float:
    """Return the most memory that a process has held. Only Linux keeps this figure."""
    status = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8")
    return sum(int(size) for size in re.findall(r"VmHWM:\s*(\d+)", status)) * 1024 / 1e6


def percentile_99(waits: list[float]) -> float:
    return statistics.quantiles(waits, n=100)[-1]


def measure(report: Report, case: str, games: int, seconds: float) -> list[float]:
    """Report on one run against a fresh server, and return the times of the orders that the case is about."""
    print(f"{case}:", flush=True)
    with tempfile.TemporaryDirectory() as data:
        stored = store_for(case, Path(data), games, seconds)
        command = [sys.executable, "-m", "benchmarks.club_night", "--serve", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                url = server.stdout.readline().split()[-1]
                waits = asyncio.run(club_night(url, case, stored, games, seconds))
                process = psutil.Process(server.pid)
                processes = [process, *process.children(recursive=True)]
                memory = sum(each.memory_info().rss for each in processes) / 1e6
                peak = max(map(peak_megabytes, processes))
            finally:
                server.terminate()
    judged = waits.beside if case == "largest" else waits.without
    print(f"  {len(judged)} orders, median {statistics.median(judged):.1f} ms")
    report.at_most("  99th percentile", percentile_99(judged), 100, "ms")
    report.at_most("  The peak of the largest process", peak, 1000, "MB")
    if case == "largest":
        usual = percentile_99(waits.without)
        name = f"  Against the {usual:.0f} ms of {len(waits.without)} orders without the largest game"
        report.at_most(name, percentile_99(judged) / usual, 2, "times")
        print(f"  The slowest order while it was deleted: {max(waits.deleting):.0f} ms")
    else:
        report.at_most("  Memory in all", memory, 1000, "MB")
    return judged


def main(cases: list[str], games: int, seconds: float) -> bool:
    report = Report()
    if "stored" in cases or "largest" in cases:
        cases = ["alone", *cases]  # These two are judged against it.
    found = {case: measure(report, case, games, seconds) for case in CASES if case in cases}
    if "stored" in found:
        ratio = statistics.median(found["stored"]) / statistics.median(found["alone"])
        report.at_most("The median with 10,000 games stored, against none", ratio, 1.2, "times")
    if "largest" in found:
        ratio = percentile_99(found["largest"]) / percentile_99(found["alone"])
        report.at_most("The 99th percentile beside the largest game, against `alone`", ratio, 2, "times")
    return report.missed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--serve", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if not set(given.cases) <= set(CASES):
        parser.error(f"choose cases from {', '.join(CASES)}")
    if given.serve:
        serve("127.0.0.1", 0, given.serve, browser=False, bots=SlowBots())
    else:
        sys.exit(main(given.cases or list(CASES), given.games, given.seconds))
