"""What the commands share: their options, examples, workers, progress bar and printing."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from typer.core import TyperGroup

from immelmann.bots import LEVELS
from immelmann.bots.pool import MOST_WORKERS, usual_workers
from immelmann.core.errors import InputError
from immelmann.game.setup import library, system_of
from immelmann.lab import run

BOT = f"A level ({', '.join(LEVELS)}), or module:factory for a bot of your own."

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Data = Annotated[Path | None, typer.Option(help="The folder that games are kept in.")]
Scenario = Annotated[str, typer.Argument(help="A built-in name, or a file.")]
Seed = Annotated[int, typer.Option(help="The first seed.")]
Variants = Annotated[
    list[str] | None, typer.Option(help="A variant, or a house rule's file. It may be repeated.")
]
Workers = Annotated[int | None, typer.Option(min=1, max=MOST_WORKERS, help="By default, a process a core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler.")]
Charts = Annotated[Path | None, typer.Option(help="A folder or file of your own charts, to lay over ours.")]


class Commands(TyperGroup):
    """A group of commands, in which bad input prints one message and exits with 2.

    A command's example may name a `{scenario}`, its `{rules}` and a `{variant}`. They are taken from the
    first scenario that is registered.
    """

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        command = super().get_command(ctx, cmd_name)
        if command and command.epilog and "{" in command.epilog:
            name, scenario = next(iter(library().items()))
            variant = next(iter(system_of(scenario).variants), "itself")
            command.epilog = command.epilog.format(scenario=name, rules=scenario["rules"], variant=variant)
        return command

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            print_error(error)
            raise typer.Exit(2) from None


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    """Show how many games have been played, if there is a terminal.

    Provide the function that adds to them.
    """
    console, columns = Console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        yield partial(bar.advance, bar.add_task("Playing", total=games))


def find_bots_here() -> None:
    """Let a bot's module be found in the present folder, by this process and those that it starts later."""
    sys.path.append(str(Path.cwd()))


@contextmanager
def resumable_run(scheduler: str | None, workers: int | None) -> Iterator[run.Workers]:
    """Provide a scheduler's workers, or else this machine's. After Ctrl+C, say how to go on, and exit."""
    try:
        with run.cluster(scheduler) if scheduler else run.local(workers or usual_workers()) as running:
            yield running
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise typer.Exit(130) from None


def printable(text: str) -> str:
    """Return text from a file in a form that cannot control the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def print_error(message: object, *_: object, **__: object) -> None:
    """Print an error or a warning. The other arguments let this stand in for `warnings.showwarning`."""
    for line in str(message).split("\n"):
        print(printable(f"immelmann: {line}"), file=sys.stderr)
