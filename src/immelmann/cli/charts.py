"""The `charts` commands, which export our charts and check an owner's."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from immelmann.cli.common import AsJson, Commands, print_json, printable
from immelmann.core.charts import OWNER
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.words import count, listed
from immelmann.files.charts import as_csv, built_in_charts, for_a_spreadsheet, owners_rows
from immelmann.files.disk import write_atomically
from immelmann.files.overlay import Overlay, lay_over
from immelmann.game.registry import rule_system, rule_systems
from immelmann.game.setup import set_up

_EXAMPLE = "Example: immelmann charts export {rules} my-charts"
_RULES = "A rule system, as 'immelmann scenarios' lists them."
_ABOUT = "Write our charts out for editing, and check your own."
app = typer.Typer(cls=Commands, help=_ABOUT, epilog=_EXAMPLE, no_args_is_help=True)


@app.command(epilog=_EXAMPLE)
def export(
    rules: Annotated[str, typer.Argument(help=_RULES)],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder, which is made if need be.")],
    force: Annotated[bool, typer.Option("--force", help="Write over files that differ.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write every chart of a rule system as CSV."""
    system = rule_system(rules)
    ours = built_in_charts(system.package)
    texts = {name: as_csv(ours[name], form) for name, form in system.forms.items()}
    files = {folder / f"{name}.csv": for_a_spreadsheet(text) for name, text in texts.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        edited = [path.name for path, data in files.items() if path.is_file() and path.read_bytes() != data]
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}") from None
    if edited and not force:
        advice = "name another folder, or give --force"
        raise InputError(f"{folder}: your {listed(edited)} would be lost; {advice}")
    for path, data in files.items():
        write_atomically(path, data)
    if as_json:
        print_json({"rules": rules, "files": list(map(str, files))})
    else:
        print(printable(f"Wrote {listed([path.name for path in files])} to {folder}."))
        print(printable(f"Edit them, then run: immelmann charts check {folder}"))


def _owners_values(overlay: Overlay) -> Json:
    """Return the values that are the owner's, by chart, row and column."""
    return {
        name: {
            key: {c: value for c, (value, mark) in chart.cells(key).items() if mark == OWNER}
            for key in sorted(chart.rows)
        }
        for name, chart in owners_rows(overlay.charts).items()
    }


def _print_report(overlay: Overlay) -> None:
    """Print each problem, and then how many values in each chart are the owner's."""
    for problem in overlay.problems:
        print(printable(f"Warning: {problem}" if problem.warning else str(problem)), file=sys.stderr)
    warnings = sum(problem.warning for problem in overlay.problems)
    faults = len(overlay.problems) - warnings
    problems = count(faults, "problem") if faults else "no problems"
    if warnings:
        problems += f", and {count(warnings, 'warning')}"
    unusable = " Nothing can be used until they are mended." if overlay.failed else ""
    print(f"{overlay.system.title}: {problems}.{unusable}")
    ours = built_in_charts(overlay.system.package)
    for name, rows in _owners_values(overlay).items():
        new = [key for key in rows if key not in ours[name].rows]
        values = count(sum(map(len, rows.values())), "value")
        print(printable(f"{name}: {values} of your own." + (f" New: {listed(new)}." if new else "")))


@app.command(epilog="Example: immelmann charts check my-charts")
def check(
    path: Annotated[Path, typer.Argument(help="A folder, a chart, a workbook, cards, or a scenario.")],
    rules: Annotated[str | None, typer.Option(help=f"{_RULES} The headers usually tell.")] = None,
    as_json: AsJson = False,
) -> None:
    """Report every problem in your own charts. It exits with 2 if there is one, but not for a warning."""
    if path.suffix.lower() == ".toml":
        setup = set_up(path)
        fine = {"rules": setup.system.name, "problems": [], "yours": {}}
        if as_json:
            print_json(fine)
        else:
            print(f"{setup.system.title}: no problems.")
        return
    overlay = lay_over(path, rule_systems().values(), rule_system(rules) if rules else None)
    if as_json:
        problems = [problem._asdict() for problem in overlay.problems]
        print_json({"rules": overlay.system.name, "problems": problems, "yours": _owners_values(overlay)})
    else:
        _print_report(overlay)
    raise typer.Exit(0 if all(problem.warning for problem in overlay.problems) else 2)
