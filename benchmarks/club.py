"""This benchmark plays 200 live games of all three rule systems, with four people at each.

It plays them three times: alone, beside bots that spend a second of processor time on each decision, and with
10,000 finished games in the store.

An order's time runs from sending it until the last of its game's four WebSockets has the news.
"""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import connect

import immelmann
from benchmarks.report import Report
from immelmann.cli.serve import serve
from immelmann.core.data import Json
from immelmann.game.setup import library
from immelmann.hosting.hosted_game import Summary
from immelmann.hosting.interfaces import T
from immelmann.server.bot_pool import BotPool
from immelmann.server.store import SqliteStore

GAMES, SEATS, SECONDS_AN_ORDER = 200, 4, 5
WARM_UP, MEASURED = 30, 60  # seconds
SCENARIOS = ("bristol-and-camels", "circus-over-cambrai", "indy-melee")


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


async def play(http: httpx.AsyncClient, number: int, began: float, waits: list[float]) -> None:
    """Play one game until it ends or the time is up, and add each order's time to `waits`, in ms."""
    rng, name = random.Random(), SCENARIOS[number % len(SCENARIOS)]
    ids = [entry["id"] for entry in library()[name]["aircraft"]]
    seats = [{"aircraft": ids[seat::SEATS], "player": "me"} for seat in range(SEATS)]
    game = (await http.post("/api/games", json={"scenario": name, "seats": seats})).json()
    path, address = (
        f"/api/games/{game['id']}",
        f"ws://{http.base_url.netloc.decode()}/ui/games/{game['id']}/live",
    )
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(connect(address, proxy=None)) for _ in seats]
        views: list[Json] = [{} for _ in seats]

        async def hear() -> None:
            for socket, view in zip(sockets, views, strict=True):
                view |= json.loads(await socket.recv())["changed"]

        for socket, token in zip(sockets, game["tokens"], strict=True):
            await socket.send(json.dumps({"token": token}))
        await hear()
        while views[0]["waiting"] and time.monotonic() < began + WARM_UP + MEASURED:
            await asyncio.sleep(
                (began + number * SECONDS_AN_ORDER / GAMES - time.monotonic()) % SECONDS_AN_ORDER
            )
            aircraft = next(iter(views[0]["waiting"]))
            seat = ids.index(aircraft) % SEATS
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
            (await http.post(f"{path}/orders", json=order, headers=headers)).raise_for_status()
            await hear()
            if sent > began + WARM_UP:
                waits.append(1000 * (time.monotonic() - sent))


async def club_night(url: str, bot_games: int) -> list[float]:
    """Start so many games between bots, then play the people's games and return their orders' times."""
    waits: list[float] = []
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
        for _ in range(bot_games):
            seats = [
                {"aircraft": [entry["id"]], "player": "novice"}
                for entry in library()[SCENARIOS[1]]["aircraft"]
            ]
            (
                await http.post("/api/games", json={"scenario": SCENARIOS[1], "seats": seats})
            ).raise_for_status()
        began = time.monotonic()

        async def keep_playing(number: int) -> None:
            await asyncio.sleep(number * SECONDS_AN_ORDER * 2 / GAMES)
            while time.monotonic() < began + WARM_UP + MEASURED:
                await play(http, number, began, waits)

        await asyncio.gather(*map(keep_playing, range(GAMES)))
    return waits


def store_finished(folder: Path, games: int) -> None:
    game, novice = immelmann.new_game("se5a-v-albatros", seed=1), immelmann.bot("novice", seed=1)
    while game.waiting:
        aircraft = next(iter(game.waiting))
        game.play(aircraft, novice.choose(game.view(aircraft), aircraft))
    store = SqliteStore(folder)
    for _ in range(games):
        store.add(random.randbytes(8).hex(), game.record, Summary("Finished", outcome="Over"), {})
    store.close()


def measure(report: Report, name: str, bot_games: int = 0, stored: int = 0) -> float:
    """Report on one run against a fresh server, and return the median time of an order, in ms."""
    with tempfile.TemporaryDirectory() as data:
        store_finished(Path(data), stored)
        command = [sys.executable, "-m", "benchmarks.club", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                waits = asyncio.run(club_night(server.stdout.readline().split()[-1], bot_games))
                process = psutil.Process(server.pid)
                memory = sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
            finally:
                server.terminate()
    print(f"{name}: {len(waits) / MEASURED:.0f} orders a second, median {statistics.median(waits):.1f} ms")
    report.at_most("  99th percentile", statistics.quantiles(waits, n=100)[-1], 100, "ms")
    report.at_most("  Memory", memory / 1e6, 1000, "MB")
    return statistics.median(waits)


def main() -> bool:
    report = Report()
    plain = measure(report, "200 games")
    measure(report, "Beside a burning bot", bot_games=4)
    full = measure(report, "With 10,000 games stored", stored=10_000)
    report.at_most("  The median, against an empty store", full / plain, 1.2, "times")
    return report.missed


if __name__ == "__main__":
    if len(sys.argv) > 1:
        serve("127.0.0.1", 0, Path(sys.argv[1]), browser=False, bots=SlowBots())
    else:
        sys.exit(main())
