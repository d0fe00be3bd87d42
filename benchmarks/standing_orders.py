"""Counts how often a melee between veterans waits for a person, with standing orders and without."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import immelmann
from benchmarks.report import Report
from immelmann.hosting.correspondence import Correspondence

MELEE = "indy-melee"
ROUTINE = ("fire-as-named", "tail-if-i-can", "keep-formation")


class Counts(NamedTuple):
    """Both are by the kind of decision. Several who decide at once make one wait."""

    waits: Counter[str]
    decisions: Counter[str]


def count(scenario: str, seeds: Iterable[int], standing_orders: Sequence[str]) -> Counts:
    """Play a game from each seed, in which every seat has these standing orders."""
    occasions, decisions = set(), Counter[str]()
    for seed in seeds:
        game, bot = immelmann.new_game(scenario, seed=seed), immelmann.bot("veteran", seed)
        terms = Correspondence(days=1)
        for seat in range(len(game.record.seats)):
            terms.set_standing_orders(game, seat, standing_orders)
        terms.play_standing_orders(game)
        while game.waiting:
            aircraft, kind = next(iter(game.waiting.items()))
            is_one_by_one = game.state.phase in ("move", "formation")
            occasions.add((kind, seed, game.turn, game.state.phase, aircraft if is_one_by_one else None))
            decisions[kind] += 1
            game.play(aircraft, bot.choose(game.view(aircraft), aircraft))
            terms.play_standing_orders(game)
    return Counts(Counter(kind for kind, *_ in occasions), decisions)


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    seeds, report = range(parser.parse_args(arguments).games), Report()
    without, standing = (count(MELEE, seeds, names).waits for names in ((), ROUTINE))
    print(f"Waits without standing orders: {dict(without)}\nWith them: {dict(standing)}")
    # A maneuver is the first part of a split move, so it may be counted either way.
    for moves in (["move", "maneuver"], ["move"]):
        before, after = (each.total() - sum(each[kind] for kind in moves) for each in (without, standing))
        report.at_most(
            f"Waits other than {' and '.join(moves)}, {after} of {before}", after / before, 0.5, "left"
        )
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
