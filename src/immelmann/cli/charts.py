"""The `charts` commands."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from immelmann.cli.options import AsJson
from immelmann.cli.printing import printable
from immelmann.core.charts import OWNER
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.words import count, listed
from immelmann.files.charts import as_csv, built_in_charts, for_a_spreadsheet, owners_rows
from immelmann.files.disk import write_atomically
from immelmann.files.overlay import Overlay, lay_over
from immelmann.game.registry import rule_systems
from immelmann.game.setup import set_up, system_of

app = typer.Typer(
    help="Write our charts out for editing, and check your own.",
    epilog="Example: immelmann charts export richthofen my-charts",
    no_args_is_help=True,
)
_RULES = "richthofen, circus or patrol."


@app.command(epilog="Example: immelmann charts export richthofen my-charts")
def export(
    rules: Annotated[str, typer.Argument(help=_RULES)],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="It is made if need be.")],
    force: Annotated[bool, typer.Option("--force", help="Write over files that differ.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write every chart of a rule system as CSV."""
    system = system_of({"rules": rules})
    ours = built_in_charts(system.package)
    files = {
        folder / f"{name}.csv": for_a_spreadsheet(as_csv(ours[name], form))
        for name, form in system.forms.items()
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        edited = [path.name for path, data in files.items() if path.is_file() and path.read_bytes() != data]
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}") from None
    if edited and not force:
        raise InputError(
            f"{folder}: your {listed(edited)} would be lost; name another folder, or give --force"
        )
    for path, data in files.items():
        write_atomically(path, data)
    if as_json:
        print(json.dumps({"rules": rules, "files": list(map(str, files))}, indent=2))
    else:
        print(printable(f"Wrote {listed([path.name for path in files])} to {folder}."))
        print(printable(f"Edit them, then run: immelmann charts check {folder}"))


def _yours(overlay: Overlay) -> Json:
    return {
        name: {
            key: {c: value for c, (value, mark) in chart.cells(key).items() if mark == OWNER}
            for key in sorted(chart.rows)
        }
        for name, chart in owners_rows(overlay.charts).items()
    }


def _tell(overlay: Overlay) -> None:
    for problem in overlay.problems:
        print(printable(str(problem)), file=sys.stderr)
    problems = count(len(overlay.problems), "problem") if overlay.problems else "no problems"
    print(
        f"{overlay.system.title}: {problems}."
        + " Nothing can be used until they are mended." * overlay.failed
    )
    ours = built_in_charts(overlay.system.package)
    for name, rows in _yours(overlay).items():
        new = [key for key in rows if key not in ours[name].rows]
        values = count(sum(map(len, rows.values())), "value")
        print(printable(f"{name}: {values} of your own." + f" New: {listed(new)}." * bool(new)))


@app.command(epilog="Example: immelmann charts check my-charts")
def check(
    path: Annotated[Path, typer.Argument(help="A folder, a chart, a workbook, cards, or a scenario.")],
    rules: Annotated[str | None, typer.Option(help=f"{_RULES} The headers usually tell.")] = None,
    as_json: AsJson = False,
) -> None:
    """Report every problem in your own charts. It exits with 2 if there is one."""
    if path.suffix.lower() == ".toml":
        setup = set_up(path)
        fine = {"rules": setup.system.name, "problems": [], "yours": {}}
        return print(json.dumps(fine, indent=2) if as_json else f"{setup.system.title}: no problems.")
    overlay = lay_over(path, rule_systems().values(), system_of({"rules": rules}) if rules else None)
    if as_json:
        problems = [problem._asdict() for problem in overlay.problems]
        print(
            json.dumps(
                {"rules": overlay.system.name, "problems": problems, "yours": _yours(overlay)}, indent=2
            )
        )
    else:
        _tell(overlay)
    raise typer.Exit(2 if overlay.problems else 0)
