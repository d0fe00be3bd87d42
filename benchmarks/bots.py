"""How the levels score against each other, how long they think, and whether the debrief's graph is honest.

Name `scores`, `draws` or `thinking` to run only those parts.
"""

import statistics
import sys
import time
from collections import defaultdict
from concurrent.futures import Executor

import immelmann
from benchmarks.report import Report
from immelmann.bots import ask, debrief, pool
from immelmann.bots.veteran import Veteran
from immelmann.core.moves import MOVE_KINDS
from immelmann.core.scenario import SIDES
from immelmann.game.setup import library
from immelmann.lab import bot_game, match
from tools.tune import setup_of

FIRST_SEED = 1_000_000  # weights are set on seeds under 10,000
ACE = "immelmann.bots.ace:quick"
DUELS = ("pup-v-albatros", "camel-v-albatros", "se5a-v-albatros")
VARIANTS = ("basic", "deflection", "maneuver-cards", "advanced", "five-second", "five-second+shadowing")
TEAM_FIGHTS = ("bristol-and-camels", "circus-over-cambrai", "formation-patrol")
OTHERS = (*(f"pup-v-albatros+{variant}" for variant in VARIANTS), *TEAM_FIGHTS)
# Games for an interval of 5 points either way, and of 10, at the scores that are wanted.
PAIRINGS = {
    ("veteran", "novice", 60): (400, 100),
    (ACE, "novice", 70): (330, 80),
    (ACE, "veteran", 58): (380, 94),
}


def scores(report: Report, only: list[str]) -> None:
    """Play each pairing of levels in each case, and hold its score to its target."""
    strays = 0
    for case in only or (*DUELS, *OTHERS):
        scenario, *variants = case.split("+")
        for (first, second, floor), games in PAIRINGS.items():
            terms = match.Match(scenario, tuple(variants), (first, second), FIRST_SEED)
            found = match.summary(match.play(terms, games[case in OTHERS], pool.usual_workers()))
            low, high = found["interval"]
            name = f"{case}, {first.replace(ACE, 'ace')} against {second} ({low:.0%} to {high:.0%})"
            report.at_least(name, 100 * found["score"], floor, "%")
            strays += found["strays"] + found["failures"]
    report.at_most("Failed decisions, and aircraft lost without a reason", strays, 0.5, "")


def _ace_game(job: tuple[str, int]) -> list[float]:
    game = bot_game.play(setup_of(job[0]), job[1], dict.fromkeys(SIDES, ACE)).game
    return [each["allied"] for each in debrief.chances(game)]


def draws(report: Report, workers: Executor) -> None:
    """Count the draws between aces, and compare the chances that the debrief gives with the results."""
    groups: dict[str, tuple[tuple[str, ...], int]] = {duel: ((duel,), 150) for duel in DUELS}
    # Between aces the Camel nearly always wins, so its duel has few positions near 70%.
    groups["More of Flying Circus"] = (("verdun-scouts", "black-flight"), 60)
    for name, (cases, games) in (groups | {"The others": (OTHERS, 8)}).items():
        jobs = [(case, FIRST_SEED + seed) for case in cases for seed in range(games)]
        graphs = list(workers.map(_ace_game, jobs))
        report.at_most(f"{name}, aces drawn", 100 * [g[-1] for g in graphs].count(0.5) / len(jobs), 25, "%")
        won = defaultdict(list)
        for *rated, result in graphs:
            for chance in rated:
                won[round(10 * max(chance, 1 - chance))].append(result if chance > 0.5 else 1 - result)
        for tenth in sorted(won):
            print(f"  Rated near {tenth}0%: {statistics.mean(won[tenth]):.0%} of {len(won[tenth])} won")
        report.at_most("  Near 70%, off by", abs(100 * statistics.mean(won[7]) - 70), 10, "points")


def _veterans_moves(duel: str) -> float:
    """Return the median time of a move, in milliseconds, with its tables built and with no view made."""
    times = []
    for seed in (*range(10), *range(10)):
        game, veteran = immelmann.new_game(duel, seed=seed), Veteran("")
        while aircraft := next(iter(game.waiting), None):
            began = time.perf_counter()
            order = ask(veteran, game, [aircraft], aircraft)
            if game.waiting[aircraft] in MOVE_KINDS:
                times.append(time.perf_counter() - began)
            game.play(aircraft, order)
    return 1000 * statistics.median(times[len(times) // 2 :])


def _eight(name: str) -> dict[str, object]:
    """Return a scenario made up to four aircraft a side, and cut to four turns."""
    raw = library()[name]
    flights = ([each for each in raw["aircraft"] if each["side"] == side] for side in SIDES)
    aircraft = [
        each | {"id": f"{each['id']}-{n}", "altitude": each["altitude"] + 1000 * (n >= len(flight))}
        for flight in flights
        for n, each in enumerate((flight * 4)[:4])
    ]
    return raw | {
        "aircraft": [{k: v for k, v in each.items() if k != "leader"} for each in aircraft],
        "turns": 4,
    }


def thinking(report: Report) -> None:
    """Time a veteran's move in each duel, and the slowest decision of eight aces."""
    for duel, limit in zip(DUELS, (1, 5, 5), strict=True):
        report.at_most(f"{duel}, a veteran's move", _veterans_moves(duel), limit, "ms")
    for name in ("bristol-and-camels", "circus-over-cambrai", "indy-melee"):
        setup = immelmann.new_game(_eight(name)).setup
        slowest = bot_game.play(setup, FIRST_SEED, dict.fromkeys(SIDES, "ace")).slowest
        report.at_most(f"{name} with eight full aces, the slowest decision", slowest, 2, "s")


def main() -> bool:
    report, asked = Report(), sys.argv[1:] or ["scores", "draws", "thinking"]
    if "scores" in asked:
        scores(report, [each for each in asked if each in (*DUELS, *OTHERS)])
    if "draws" in asked:
        with pool.WorkerPool(pool.usual_workers()) as workers:
            draws(report, workers)
    if "thinking" in asked:
        thinking(report)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
