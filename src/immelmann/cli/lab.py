"""The `lab` command."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from immelmann.cli.options import BOT, AsJson, Charts, Scenario, Seed, Variants, Workers
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.files.disk import write_atomically
from immelmann.lab import findings, run, study
from immelmann.lab.journal import Journal, usual_folder
from immelmann.lab.measures import MEASURES
from immelmann.lab.pool import usual_workers

_CHANGE = "What to change"
_OUTPUT = "Output"
_GERMANS_A_TABLE = 4


def lab(
    scenario: Scenario,
    compare: Annotated[
        list[str] | None,
        typer.Option(help="A variant, or several; 'itself' for other seeds.", rich_help_panel=_CHANGE),
    ] = None,
    rating: Annotated[
        list[str] | None, typer.Option(help="As in pup.max_damage=11.", rich_help_panel=_CHANGE)
    ] = None,
    compare_charts: Annotated[
        Path | None, typer.Option(help="Charts for the second arm.", rich_help_panel=_CHANGE)
    ] = None,
    sweep: Annotated[
        bool, typer.Option("--sweep", help="Each Allied type against each German.", rich_help_panel=_CHANGE)
    ] = False,
    types: Annotated[
        list[str] | None,
        typer.Option(
            "--type", help="Sweep every pairing of these types, or of 'all'.", rich_help_panel=_CHANGE
        ),
    ] = None,
    games: Annotated[int, typer.Option(help="In each arm.")] = 200,
    seed: Seed = 1,
    bot: Annotated[str, typer.Option(help=BOT)] = "veteran",
    variant: Variants = None,
    charts: Charts = None,
    alternate: Annotated[bool, typer.Option("--alternate", help="Let each side move first in turn.")] = False,
    workers: Workers = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Of a Dask scheduler.")] = None,
    journal: Annotated[Path | None, typer.Option(help="The folder for a run's progress.")] = None,
    report: Annotated[
        Path | None, typer.Option(help="Write an HTML report.", rich_help_panel=_OUTPUT)
    ] = None,
    csv: Annotated[Path | None, typer.Option(help="Write CSV.", rich_help_panel=_OUTPUT)] = None,
    as_json: AsJson = False,
) -> None:
    """Find out what a variant, a rating or a chart does to a game. An interrupted run resumes."""
    sys.path.append(str(Path.cwd()))
    for path in filter(None, (report, csv)):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"{path}: cannot be written: it must be a file, in a folder that exists")
    terms = study.StudyOptions(
        scenario=scenario,
        variants=variant or (),
        charts=charts,
        bot=bot,
        games=games,
        seed=seed,
        alternate=alternate,
    )
    if not (sweep or types):
        names = [name.strip() for each in compare or () for name in each.split(",")]
        planned = study.comparison(terms, names, rating or (), compare_charts)
    elif compare or rating or compare_charts:
        raise InputError("a sweep compares types alone; give --variant or --charts to change all its games")
    else:
        planned = study.sweep(terms, types or ())
    progress = Journal(journal or usual_folder(), planned)
    hire = run.cluster(scheduler) if scheduler else run.local(workers or usual_workers())
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    try:
        with (
            hire as hired,
            Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
        ):
            task = bar.add_task("Playing", total=games * sum(map(len, planned.groups)))
            found = findings.findings(
                planned, run.run(planned, hired, progress, lambda n: bar.advance(task, n))
            )
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise typer.Exit(130) from None
    print(json.dumps(found, indent=2)) if as_json else _show(found)
    if csv:
        write_atomically(csv, findings.as_csv(found).encode())
    if report:
        from immelmann.lab.report import replays, whole

        write_atomically(report, whole(found, replays(planned, found)).encode())
    progress.discard()


def _tables(found: Json) -> list[Table]:
    if found["differences"]:
        table = Table("", *(arm["name"] for arm in found["arms"]), "Difference", "", box=None, pad_edge=False)
        for name in findings.shown(found):
            change = found["differences"][name]
            arms = (findings.cell(name, arm["measures"][name]) for arm in found["arms"])
            row = MEASURES[name].title, *arms, findings.cell(name, change, True), change and change["verdict"]
            table.add_row(*row, style="bold" if change and change["clear"] else None)
        return [table]
    (germans, rows), tables = findings.matchups(found), []
    for first in range(0, len(germans), _GERMANS_A_TABLE):
        some = slice(first, first + _GERMANS_A_TABLE)
        tables.append(Table("", *germans[some], box=None, pad_edge=False))
        for allied, scores in rows.items():
            tables[-1].add_row(allied, *(findings.cell("allied_score", each) for each in scores[some]))
    return tables


def _show(found: Json) -> None:
    console = Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 130)
    console.print(f"{found['title']}. {findings.headline(found)}\n")
    for table in _tables(found):
        console.print(table, "")
    for caveat in findings.caveats(found):
        console.print(caveat)
    resumed = f", after {found['resumed_games']:,} from an earlier run" * bool(found["resumed_games"])
    console.print(f"{found['games_per_second']:g} games a second{resumed}.")
