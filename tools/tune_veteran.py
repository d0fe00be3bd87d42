"""Try changes to the veteran's weights against the novice, one at a time, and keep those that score better.

    python -m tools.tune_veteran pup-v-albatros pup-v-albatros+basic --games 100

prints the best found, to be copied into `bots/veteran.py`. Its seeds are far below the benchmark's.
"""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import product

from immelmann.bots.veteran import WEIGHTS, Weights
from immelmann.game.systems import library
from immelmann.lab.match import Match, play_one

FACTORS = (0.4, 2.0)
WORTH_KEEPING = 0.015


def _play(job: tuple[Weights, str, int]) -> float:
    weights, case, number = job
    scenario, *variants = case.split("+")
    WEIGHTS[library()[scenario]["rules"]] = weights
    return play_one(Match(scenario, tuple(variants), ("veteran", "novice"), 1), number).score


def score(pool: Executor, weights: Weights, cases: list[str], games: int) -> float:
    each = [
        sum(pool.map(_play, product([weights], [case], range(games)), chunksize=4)) / games for case in cases
    ]
    print(weights, *(f"{value:.2f}" for value in each), flush=True)
    return sum(each) / len(each)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", help="SCENARIO, or SCENARIO+VARIANT")
    parser.add_argument("--games", type=int, default=100)
    asked = parser.parse_args()
    best = WEIGHTS[library()[asked.cases[0].split("+")[0]]["rules"]]
    with ProcessPoolExecutor() as pool:
        record = score(pool, best, asked.cases, asked.games)
        for name, factor in product(Weights._fields, FACTORS):
            trial = best._replace(**{name: round(getattr(best, name) * factor, 4)})
            if (
                trial != best
                and (found := score(pool, trial, asked.cases, asked.games)) > record + WORTH_KEEPING
            ):
                best, record = trial, found
    print(f"Best, at {record:.1%}: {best}")


if __name__ == "__main__":
    main()
