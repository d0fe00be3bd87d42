"""The Charts page shows a rule system's charts, and reads a player's own, which only his browser keeps."""

import io
import zipfile

from msgspec import Struct

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.system import RuleSystem
from immelmann.files.charts import as_csv, owners_rows
from immelmann.files.overlay import lay_over
from immelmann.game.registry import rule_system, rule_systems
from immelmann.game.setup import charts_for

ChartFiles = dict[str, str] | None  # It holds the text of each of a player's own charts, by the chart's name.


class OwnCharts(Struct, forbid_unknown_fields=True):
    """These are the charts that a player's browser has kept."""

    kept: ChartFiles = None


class Upload(OwnCharts):
    """An upload holds new files, by name, to lay over the charts that the browser has kept."""

    files: dict[str, bytes] = {}


class Removal(OwnCharts):
    """This names an aircraft type whose row the player no longer wants among his own."""

    type: str = ""


def show(rules: str, own: OwnCharts) -> list[Json]:
    """Return each of a rule system's charts, with the player's own cells in place of ours."""
    system = rule_system(rules)
    charts, ours, shown = charts_for(system, own.kept), charts_for(system), []
    for name, form in system.forms.items():
        chart = charts[name]
        about: Json = {"name": name, "title": form.title, "rule": form.rule, "key": form.key}
        rows = [[key, chart.rows[key], chart.marks[key]] for key in chart.rows]
        about["added"] = [key for key in chart.rows if key not in ours[name].rows]
        shown.append({**about, "columns": chart.columns, "rows": rows, "csv": as_csv(chart, form)})
    return shown


def read_upload(rules: str, upload: Upload) -> Json:
    """Return an upload's problems and warnings, and the rows that the browser should keep from now on."""
    system = rule_system(rules)
    overlay = lay_over(upload.files, rule_systems().values(), system, charts_for(system, upload.kept))
    kept = _to_keep(system, overlay.charts)
    problems = [str(each) for each in overlay.problems if not each.warning]
    warnings = [str(each) for each in overlay.problems if each.warning]
    return {"failed": overlay.failed, "problems": problems, "warnings": warnings, "kept": kept}


def remove_aircraft(rules: str, removal: Removal) -> Json:
    """Return the rows that the browser should keep once one aircraft type has gone, or is ours again."""
    system = rule_system(rules)
    charts = charts_for(system, removal.kept)
    others = charts["aircraft"].only(set(charts["aircraft"].rows) - {removal.type})
    return {"kept": _to_keep(system, charts | {"aircraft": others})}


def _to_keep(system: RuleSystem, charts: Charts) -> dict[str, str]:
    return {name: as_csv(chart, system.forms[name]) for name, chart in owners_rows(charts).items()}


def as_zip(system: RuleSystem) -> bytes:
    """Return a rule system's built-in charts as a zip file of CSV files."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as packed:
        for name, chart in charts_for(system).items():
            packed.writestr(f"{name}.csv", as_csv(chart, system.forms[name]))
    return data.getvalue()
