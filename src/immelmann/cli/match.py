"""The `match` command."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from immelmann.cli.options import BOT, AsJson, Charts, Scenario, Seed, Variants, Workers
from immelmann.core.words import count
from immelmann.lab import match as matches
from immelmann.lab.pool import usual_workers


def match(
    scenario: Scenario,
    first: Annotated[str, typer.Argument(metavar="BOT", help=BOT)],
    second: Annotated[str, typer.Argument(metavar="BOT", help=BOT)],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="Two for each seed.")] = 100,
    seed: Seed = 1,
    variant: Variants = None,
    charts: Charts = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Play one bot against another, changing sides."""
    # As `python -m` does, so that a bot in this folder is found.
    sys.path.append(str(Path.cwd()))
    terms = matches.Match(scenario, tuple(variant or ()), (first, second), seed, charts)
    results = matches.play(terms, games, workers or usual_workers())
    console = Console(stderr=True)
    found = matches.summary(
        track(results, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
    )
    if as_json:
        print(json.dumps(found, indent=2))
        return
    low, high = found["interval"]
    print(f"{first} against {second}: {found['wins']} won, {found['draws']} drawn, {found['losses']} lost.")
    print(f"It scores {found['score']:.1%}, with a 95% interval of {low:.1%} to {high:.1%}.")
    print(f"The slowest decision took {found['slowest_decision_s']:.2f} s.")
    if found["failures"]:
        print(f"{count(found['failures'], 'decision')} failed, and gave way to a legal order.")
