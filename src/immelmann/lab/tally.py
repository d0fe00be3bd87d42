"""Running sums of games, and the intervals that come from them.

The sums are whole numbers, so the order in which games arrive changes nothing, and they do not grow.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from immelmann.core.arrays import Floats
from immelmann.core.data import Json
from immelmann.lab.measures import COUNTS, MEASURES, Measure

_Z = 1.959964  # for 95%
RESULTS = {"allied": "An Allied win", "german": "A German win", "draws": "A draw"}
_SIGNED = "first_mover"


def _student(freedom: int) -> float:
    """The 97.5th percentile of his distribution, from a table and then by Fisher's series."""
    if freedom < 9:
        return (math.inf, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306)[freedom]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)


class Tally:
    """Of one or more arms, played on the same seeds."""

    def __init__(self, arms: int) -> None:
        self.games = 0
        self._sums = np.zeros(arms * len(COUNTS), np.int64)
        self._products = np.zeros((len(self._sums), len(self._sums)), np.int64)
        self.lengths: list[Counter[tuple[str, int]]] = [Counter() for _ in range(arms)]
        self._first: list[dict[tuple[str, int], int]] = [{} for _ in range(arms)]

    def add(self, number: int, arms: Sequence[Sequence[int]]) -> None:
        """One seed's `COUNTS`, for each arm."""
        row = np.array(arms, np.int64).ravel()
        self.games += 1
        self._sums += row
        self._products += np.outer(row, row)
        for lengths, first, values in zip(self.lengths, self._first, arms, strict=True):
            counts = dict(zip(COUNTS, values, strict=True))
            for kind in ((each, counts["turns"]) for each in (*RESULTS, "miracles") if counts[each]):
                lengths[kind] += 1
                first[kind] = min(number, first.get(kind, number))

    def typical(self, arm: int) -> dict[str, int]:
        """For each result, and for a miracle maneuver: the number of the first game of median length."""
        found = {}
        for kind in (*RESULTS, "miracles"):
            lengths = sorted(
                (turns, games) for (each, turns), games in self.lengths[arm].items() if each == kind
            )
            if lengths:
                so_far = np.cumsum([games for _, games in lengths])
                found[kind] = self._first[arm][kind, lengths[np.searchsorted(so_far, so_far[-1] / 2)][0]]
        return found

    def _ratio(self, arm: int, measure: Measure) -> tuple[float, Floats] | None:
        """With how each count of a game sways it (the delta method)."""
        top, bottom = (arm * len(COUNTS) + COUNTS.index(name) for name in (measure.counted, measure.among))
        if not self._sums[bottom]:
            return None
        ratio, sway = float(self._sums[top] / self._sums[bottom]), np.zeros(len(self._sums))
        sway[top], sway[bottom] = 1, -ratio
        return ratio, sway / self._sums[bottom]

    def _margin(self, sway: Floats, step: float, imagined: int) -> float:
        """A few imagined odd games keep what has never happened from looking impossible."""
        squares = max(0.0, float(sway @ self._products @ sway)) + imagined * float(step) ** 2
        return _student(self.games - 1) * math.sqrt(squares * self.games / max(1, self.games - 1))

    def estimate(self, arm: int, measure: Measure) -> Json | None:
        if not (found := self._ratio(arm, measure)):
            return None
        value, sway = found
        margin = self._margin(sway, measure.step * sway[arm * len(COUNTS) + COUNTS.index(measure.counted)], 2)
        lowest, highest = -1.0 if measure.counted == _SIGNED else 0.0, 1.0 if measure.share else math.inf
        return _rounded(value, max(lowest, value - margin), min(highest, value + margin))

    def estimates(self, arm: int) -> Json:
        return {name: self.estimate(arm, measure) for name, measure in MEASURES.items()}

    def difference(self, measure: Measure) -> Json | None:
        """The second arm's less the first's, game by game."""
        first, second = self._ratio(0, measure), self._ratio(1, measure)
        if not first or not second:
            return None
        top = COUNTS.index(measure.counted)
        step = measure.step * max(first[1][top], second[1][len(COUNTS) + top])
        value, margin = second[0] - first[0], self._margin(second[1] - first[1], step, 1)
        most = (1.0 + (measure.counted == _SIGNED)) if measure.share else math.inf
        clear = abs(value) > margin
        verdict = ("higher" if value > 0 else "lower") if clear else "no clear difference"
        interval = max(-most, value - margin), min(most, value + margin)
        return _rounded(value, *interval) | {"clear": clear, "verdict": verdict}


def _rounded(value: float, low: float, high: float) -> Json:
    return {"value": round(value, 6), "interval": [round(low, 6), round(high, 6)]}
