"""The `match` command."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from immelmann.core.words import count
from immelmann.lab import match as matches
from immelmann.lab.pool import MOST_WORKERS, usual_workers

_BOT = "A level, or module:factory for a bot of your own."


def match(
    scenario: Annotated[str, typer.Argument(help="A built-in name, or a file.")],
    first: Annotated[str, typer.Argument(metavar="BOT", help=_BOT)],
    second: Annotated[str, typer.Argument(metavar="BOT", help=_BOT)],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="Two for each seed.")] = 100,
    seed: Annotated[int, typer.Option(help="The first seed.")] = 1,
    variant: Annotated[list[str] | None, typer.Option(help="May be given more than once.")] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=MOST_WORKERS, help="Processes; one a core if not given.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play one bot against another, changing sides."""
    # As `python -m` does, so that a bot in this folder is found.
    sys.path.append(str(Path.cwd()))
    terms = matches.Match(scenario, tuple(variant or ()), (first, second), seed)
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
