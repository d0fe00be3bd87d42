"""Measures the built-in scenarios between veterans, for their cards and for docs/scenarios.md.

Name scenarios to measure only those. It exits with 1 if one is out of balance.
"""

import argparse
import re
import statistics
import sys
from pathlib import Path

from immelmann.bots import pool
from immelmann.game.registry import rule_systems
from immelmann.game.setup import library_by_difficulty, mission_names
from immelmann.lab import balance, run, study
from immelmann.lab.balance import Balance
from immelmann.lab.tally import RESULTS

PAGE = Path(__file__).parents[1] / "docs" / "scenarios.md"
GAMES = 400
FIRST_SEED = 3_000_000  # Tune a scenario on seeds under 1,000, and keep these for measuring.
MOST_A_SIDE = 65  # No side may score a higher percentage, unless its scenario is marked uneven.
MOST_DRAWN = 100 / 3
MOST_UNEVEN = 4  # Only so many scenarios may be marked uneven.


def measure(name: str, games: int, workers: run.Workers) -> Balance:
    """Play one scenario between veterans, and return its figures."""
    arm = study.StudyOptions(scenario=name).arm(name, library_by_difficulty()[name])
    (tally,) = run.run(study.Study(name, ((arm,),), "veteran", games, FIRST_SEED), workers).tallies
    score, draws = (tally.estimates(0)[key] for key in ("allied_score", "draws"))
    turns = statistics.median_low(turns for kind, turns in tally.lengths[0].elements() if kind in RESULTS)
    allied, low, high, drawn = (
        round(100 * each) for each in (score["value"], *score["interval"], draws["value"])
    )
    return Balance(games, allied, low, high, drawn, turns)


def faults(figures: dict[str, Balance]) -> list[str]:
    """Return the names of the scenarios that are out of balance."""
    uneven = [name for name, raw in library_by_difficulty().items() if raw.get("uneven")]
    return [
        name
        for name, each in figures.items()
        if each.draws >= MOST_DRAWN
        or (max(each.allied, 100 - each.allied) > MOST_A_SIDE and name not in uneven[:MOST_UNEVEN])
    ]


def table(figures: dict[str, Balance]) -> str:
    """Return the figures as the table in docs/scenarios.md."""
    heads = "Name", "Title", "Difficulty", "Mission", "Margin", "Allies' score", "Drawn", "Turns", "Games"
    lines = [f"| {' | '.join(heads)} |", "|" + "---|" * len(heads)]
    for system in rule_systems().values():
        lines.append(f"| **{system.title}** |" + " |" * (len(heads) - 1))
        for name, each in figures.items():
            if (raw := library_by_difficulty()[name])["rules"] == system.name:
                uneven = ", uneven" if raw.get("uneven") else ""
                score = f"{each.allied}% ({each.low}-{each.high}){uneven}"
                cells = (
                    f"`{name}`",
                    raw["title"],
                    str(raw.get("difficulty", "")),
                    ", ".join(mission_names(raw)),
                    str(raw.get("margin", 0)),
                    score,
                    f"{each.draws}%",
                    str(each.turns),
                    str(each.games),
                )
                lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def main() -> bool:
    """Measure the scenarios, write the figures and the page, and return whether any is out of balance."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, default=GAMES, help="for each scenario")
    parser.add_argument("--workers", type=int, default=pool.usual_workers())
    asked, found = parser.parse_args(), dict(balance.measured())
    with run.local(asked.workers) as workers:
        for name in asked.scenarios or library_by_difficulty():
            found[name] = measure(name, asked.games, workers)
            print(name, found[name], flush=True)
    figures = {name: found[name] for name in library_by_difficulty() if name in found}
    rows = [("scenario", *Balance._fields), *((name, *each) for name, each in figures.items())]
    balance.FILE.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    page = re.sub(r"(?m)(^\|.*\n)+", lambda _: table(figures), PAGE.read_text(encoding="utf-8"), count=1)
    PAGE.write_text(page, encoding="utf-8")
    for name in faults(figures):
        print(f"{name} is out of balance")
    return bool(faults(figures))


if __name__ == "__main__":
    sys.exit(main())
