"""How `veteran` scores against `novice`, and how long it thinks."""

import os
import sys

from benchmarks.report import Report
from immelmann.lab import match

FIRST_SEED = 1_000_000  # its weights were set on seeds under 10,000
FOR_5_POINTS, FOR_10_POINTS = 400, 100  # games, for an interval of that much either way
CASES: list[tuple[str, tuple[str, ...], int]] = [
    *((duel, (), FOR_5_POINTS) for duel in ("pup-v-albatros", "camel-v-albatros", "se5a-v-albatros")),
    *(
        ("pup-v-albatros", tuple(variants.split()), FOR_10_POINTS)
        for variants in (
            "basic",
            "deflection",
            "maneuver-cards",
            "advanced",
            "five-second",
            "five-second shadowing",
        )
    ),
    *(
        (fight, (), FOR_10_POINTS)
        for fight in ("bristol-and-camels", "circus-over-cambrai", "formation-patrol")
    ),
]


def main() -> bool:
    report = Report()
    for scenario, variants, games in CASES:
        terms = match.Match(scenario, variants, ("veteran", "novice"), FIRST_SEED)
        found = match.summary(match.play(terms, games, os.cpu_count() or 1))
        low, high = found["interval"]
        slowest = found["slowest_decision_s"]
        name = f"{' '.join([scenario, *variants])} ({low:.0%} to {high:.0%}, slowest {slowest:.2f} s)"
        report.at_least(name, 100 * found["score"], 60, "%")
        if found["failures"]:
            report.at_most("  Failed decisions", found["failures"], 0.5, "")
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
