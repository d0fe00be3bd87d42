"""The commands that play many games between bots, which are `match` and `lab`."""

import atexit
import gc
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from immelmann.bots.pool import usual_workers
from immelmann.cli import common
from immelmann.core.data import Json
from immelmann.core.errors import InputError, quote
from immelmann.core.words import count
from immelmann.files.disk import write_atomically
from immelmann.game.house_rules import with_paths
from immelmann.lab import findings, run, setting_sweep, study
from immelmann.lab import match as matches
from immelmann.lab.journal import Journal, usual_folder
from immelmann.lab.measures import MEASURES

_change = partial(typer.Option, rich_help_panel="What to change")
_output = partial(typer.Option, rich_help_panel="Output")
_GERMANS_A_TABLE = 4
_VALUES_A_TABLE = 4
_PLOT_WIDTH = 50


def match(
    scenario: common.Scenario,
    first: Annotated[str, typer.Argument(metavar="BOT", help=common.BOT)],
    second: Annotated[str, typer.Argument(metavar="BOT", help=common.BOT)],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="Each seed gives two games.")] = 100,
    seed: common.Seed = 1,
    variant: common.Variants = None,
    charts: common.Charts = None,
    workers: common.Workers = None,
    as_json: common.AsJson = False,
) -> None:
    """Play one bot against another, changing sides."""
    common.find_bots_here()
    planned = matches.Match(scenario, tuple(with_paths(variant or ())), (first, second), seed, charts)
    results = []
    with common.progress_bar(games) as advance:
        for result in matches.play(planned, games, workers or usual_workers()):
            results.append(result)
            advance(1)
    found = matches.summary(results)
    if as_json:
        common.print_json(found)
        return
    low, high = found["interval"]
    print(f"{first} against {second}: {found['wins']} won, {found['draws']} drawn, {found['losses']} lost.")
    print(f"It scores {found['score']:.1%}, with a 95% interval of {low:.1%} to {high:.1%}.")
    print(f"The slowest decision took {found['slowest_decision_s']:.2f} s.")
    if found["failures"]:
        print(f"{count(found['failures'], 'decision')} failed, and gave way to a legal order.")


def _between_commas(typed: str) -> list[str]:
    """Return the names in one option's value. A file's name may have a comma of its own."""
    with suppress(OSError):
        if Path(typed).is_file():
            return [typed]
    return [name.strip() for name in typed.split(",")]


def lab(
    scenario: common.Scenario,
    compare: Annotated[
        list[str] | None, _change(help="A variant, a house rule's file, or 'itself' for other seeds.")
    ] = None,
    rating: Annotated[list[str] | None, _change(help="A change, written AIRCRAFT.RATING=VALUE.")] = None,
    compare_charts: Annotated[Path | None, _change(help="Charts for the second arm.")] = None,
    sweep: Annotated[bool, _change("--sweep", help="Play each Allied type against each German.")] = False,
    types: Annotated[list[str] | None, _change("--type", help="Sweep these types, or 'all'.")] = None,
    setting: Annotated[str | None, _change(help="A house-rule setting to sweep, as in range=3,5,7.")] = None,
    games: Annotated[int, typer.Option(help="The number of games in each arm.")] = 200,
    seed: common.Seed = 1,
    bot: Annotated[str, typer.Option(help=common.BOT)] = "veteran",
    variant: common.Variants = None,
    charts: common.Charts = None,
    alternate: Annotated[bool, typer.Option("--alternate", help="Let each side move first in turn.")] = False,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    journal: Annotated[Path | None, typer.Option(help="The folder for a run's progress.")] = None,
    report: Annotated[Path | None, _output(help="Write an HTML report.")] = None,
    csv: Annotated[Path | None, _output(help="Write CSV.")] = None,
    as_json: common.AsJson = False,
) -> None:
    """Find out what a variant, a rating, a chart or a setting does to a game. An interrupted run resumes."""
    common.find_bots_here()
    for path in filter(None, (report, csv)):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"{path}: cannot be written: it must be a file, in a folder that exists")
    options = study.StudyOptions(scenario, with_paths(variant or ()), charts, bot, games, seed, alternate)
    if setting is not None:
        key, equals, values = setting.partition("=")
        if not equals:
            raise InputError(f"setting: expected KEY=VALUES, as in range=3,5,7, not {quote(setting)}")
        if compare or compare_charts or sweep or types:
            raise InputError("a setting is swept alone; give --variant or --charts to change all its games")
        planned = setting_sweep.plan(options, key, values, rating or ())
    elif not (sweep or types):
        names = [name for each in compare or () for name in _between_commas(each)]
        planned = study.comparison(options, with_paths(names), rating or (), compare_charts)
    elif compare or rating or compare_charts:
        raise InputError("a sweep compares types alone; give --variant or --charts to change all its games")
    else:
        planned = study.sweep(options, types or ())
    # Python's last collection of garbage would otherwise walk every table, which takes half a second.
    atexit.register(gc.freeze)
    finished = Journal(journal or usual_folder(), planned)
    with (
        common.resumable_run(scheduler, workers) as running,
        common.progress_bar(planned.all_games) as advance,
    ):
        found = findings.findings(planned, run.run(planned, running, finished, advance))
    if as_json:
        common.print_json(found)
    else:
        _print_findings(found)
    if csv:
        write_atomically(csv, findings.as_csv(found).encode())
    if report:
        from immelmann.lab.report import replays, standalone

        write_atomically(report, standalone(found, replays(planned, found)).encode())
    finished.discard()


def _score_plot(found: Json) -> Table:
    """Return the Allies' score at each value of a setting, drawn as a dot within its interval."""
    scale = f"{'0%':<{_PLOT_WIDTH // 2}}{'50%':<{_PLOT_WIDTH // 2 - 1}}100%"
    table = Table(found["setting"]["label"], scale, "Allies' score", box=None, pad_edge=False)
    for arm in found["arms"]:
        score = arm["measures"]["allied_score"]
        dot, low, high = (round(_PLOT_WIDTH * each) for each in (score["value"], *score["interval"]))
        bar = f"{' ' * low}{'-' * (dot - low)}o{'-' * (high - dot)}".ljust(_PLOT_WIDTH + 1)
        table.add_row(findings.value_name(found, arm), f"|{bar}|", findings.cell("allied_score", score))
    return table


def _value_tables(found: Json) -> list[Table]:
    """Return every measure at each value of a setting, in tables narrow enough to print."""
    tables = []
    for first in range(0, len(found["arms"]), _VALUES_A_TABLE):
        arms = found["arms"][first : first + _VALUES_A_TABLE]
        table = Table("", *(findings.value_name(found, arm) for arm in arms), box=None, pad_edge=False)
        for name in findings.shown(found):
            cells = []
            for arm in arms:
                change = arm["differences"].get(name)
                star = " *" if change and change["clear"] else ""
                cells.append(findings.cell(name, arm["measures"][name]) + star)
            table.add_row(MEASURES[name].title, *cells)
        tables.append(table)
    return tables


def _tables(found: Json) -> list[Table]:
    """Return a comparison's table of measures, or a sweep's figures in tables narrow enough to print."""
    if found["setting"]:
        return [_score_plot(found), *_value_tables(found)]
    if found["differences"]:
        table = Table("", *(arm["name"] for arm in found["arms"]), "Difference", "", box=None, pad_edge=False)
        for name in findings.shown(found):
            change = found["differences"][name]
            arms = (findings.cell(name, arm["measures"][name]) for arm in found["arms"])
            row = *arms, findings.cell(name, change, signed=True), change["verdict"] if change else None
            table.add_row(MEASURES[name].title, *row, style="bold" if change and change["clear"] else None)
        return [table]
    (germans, rows), tables = findings.matchups(found), []
    for first in range(0, len(germans), _GERMANS_A_TABLE):
        some = slice(first, first + _GERMANS_A_TABLE)
        tables.append(Table("", *germans[some], box=None, pad_edge=False))
        for allied, scores in rows.items():
            tables[-1].add_row(allied, *(findings.cell("allied_score", each) for each in scores[some]))
    return tables


def _print_findings(found: Json) -> None:
    console = Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 130)
    console.print(f"{found['title']}. {findings.headline(found)}\n")
    for table in _tables(found):
        console.print(table, "")
    if found["setting"]:
        console.print(findings.marking(found, "A star marks"))
    for caveat in findings.caveats(found):
        console.print(caveat)
    resumed = f", after {found['resumed_games']:,} from an earlier run" if found["resumed_games"] else ""
    console.print(f"{found['games_per_second']:g} games a second{resumed}.")
