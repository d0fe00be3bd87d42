"""Prints figures beside their targets, and remembers whether any was missed."""

import statistics
import time
from collections.abc import Callable


def median_seconds(
    work: Callable[[], object], runs: int, before: Callable[[], object] = lambda: None
) -> float:
    times = []
    for _ in range(runs):
        before()
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


class Report:
    missed = False

    def at_most(self, name: str, figure: float, limit: float, unit: str) -> None:
        self._line(
            f"{name}: {figure:.4g} {unit}, {figure / limit:.2f} of the {limit:g} allowed", figure <= limit
        )

    def under(self, name: str, figure: float, limit: float, unit: str) -> None:
        self._line(f"{name}: {figure:.4g} {unit}, which must be under {limit:.3g}", figure < limit)

    def at_least(self, name: str, figure: float, floor: float, unit: str) -> None:
        self._line(
            f"{name}: {figure:.4g} {unit}, {figure / floor:.2f} of the {floor:g} wanted", figure >= floor
        )

    def _line(self, text: str, met: bool) -> None:
        self.missed |= not met
        print(text if met else f"{text}  MISSED", flush=True)
