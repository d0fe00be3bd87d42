"""Puts the three articles' claims to the lab, and writes docs/claims.md."""

import argparse
from pathlib import Path
from typing import NamedTuple

from immelmann.bots import pool
from immelmann.core.data import Json
from immelmann.core.words import listed
from immelmann.lab import findings, run, study
from immelmann.lab.journal import Journal, usual_folder
from immelmann.lab.measures import MEASURES

PAGE = Path(__file__).parents[1] / "docs" / "claims.md"
SCENARIO = "pup-v-albatros"
FIRST_SEED = 2_000_000
BOTS = {"veteran": ("veteran", 600), "ace": ("immelmann.bots.ace:quick", 200)}
_ENDED = 0.1  # A thing has ended if it is cut to this share of what it was.


class Claim(NamedTuple):
    """What an article says that its variant does.

    The first of the `measures` decides. The variant is said to raise it, or to end it if `ends_it`.
    """

    question: str
    source: str
    variant: str
    measures: tuple[str, ...]
    ends_it: bool


CLAIMS = (
    Claim(
        "Do the cards help the Pup against the Albatros?",
        "Michael Turner's cards are meant to reward the nimbler aircraft. The Pup is the Allied one.",
        "maneuver-cards",
        ("allied_score", "draws", "shots_tail", "kills"),
        False,
    ),
    Claim(
        "Does the Advanced Level end the miracle maneuver?",
        "Kenneth Erbey's rules are meant to stop an aircraft from reversing on its pursuer in one move.",
        "advanced",
        ("miracle_share", "miracle_maneuvers", "shots", "allied_score"),
        True,
    ),
    Claim(
        "Do five seconds end the trading of shots?",
        "Richard J. Burley's shorter turn is meant to stop each attack from being answered by the next.",
        "five-second",
        ("traded_share", "traded_shots", "shots", "allied_score"),
        True,
    ),
)


def answer(claim: Claim, found: Json) -> str:
    """Return what one bot's findings say of a claim, as Markdown."""
    name = claim.measures[0]
    before, after = (arm["measures"][name]["value"] for arm in found["arms"])
    figures = f"{findings.figure(name, before)} without it and {findings.figure(name, after)} with it"
    verdict = found["differences"][name]["verdict"]
    if verdict == "no clear difference":
        return f"**no clear difference**, at {figures}"
    if (verdict == "lower") != claim.ends_it:
        return f"**no, the reverse**, at {figures}"
    cured = not claim.ends_it or after <= _ENDED * before
    return f"**{'yes' if cured else 'it is rarer, but not ended'}**, at {figures}"


def section(claim: Claim, results: dict[str, Json]) -> list[str]:
    """Return the lines of the page for one claim, from each level's findings."""
    lines = [f"## {claim.question}", "", claim.source, ""]
    lines += [f"- With `{level}`: {answer(claim, found)}." for level, found in results.items()]
    lines += [
        "",
        f"| Bot | Measure | Without | With `{claim.variant}` | Difference |",
        "|---|---|---|---|---|",
    ]
    for level, found in results.items():
        for name in claim.measures:
            arms = (findings.cell(name, arm["measures"][name]) for arm in found["arms"])
            change = findings.cell(name, found["differences"][name], True)
            lines.append(f"| {' | '.join([level, MEASURES[name].title, *arms, change])} |")
    return [*lines, "", f"Charts with stand-ins: {listed(results['veteran']['stand_in_charts'])}.", ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=pool.usual_workers())
    asked = parser.parse_args()
    games = listed([f"{games} games with `{level}`" for level, (_, games) in BOTS.items()])
    lines = [
        "# Three claims",
        "",
        f"`python -m tools.claims` writes this page from [the lab](lab.md). Each arm is `{SCENARIO}`,",
        f"from seed {FIRST_SEED:,}, with one bot on both sides. It has {games},",
        "on its [small budget](bots.md#the-levels). Brackets hold 95% intervals, and a table's first",
        f'measure decides. "Ended" means cut to {_ENDED:.0%} of what it was, or less.',
        "",
        "These are answers about our bots and our stand-in charts. People may find others.",
        "",
    ]
    with run.local(asked.workers) as workers:
        for claim in CLAIMS:
            results = {}
            for level, (bot, count) in BOTS.items():
                options = study.StudyOptions(scenario=SCENARIO, bot=bot, games=count, seed=FIRST_SEED)
                planned = study.comparison(options, [claim.variant])
                journal = Journal(usual_folder(), planned)
                results[level] = findings.findings(planned, run.run(planned, workers, journal))
                journal.discard()
            lines += section(claim, results)
    PAGE.write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
