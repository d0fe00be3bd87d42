"""The Charts tab's routes. The server keeps nothing: a player's charts stay in his browser."""

import asyncio
import io
import zipfile

from litestar import Response, Router, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from litestar.response import Template
from msgspec import Struct

from immelmann.core.charts import ORIGINS, Charts
from immelmann.core.data import Json
from immelmann.core.system import RuleSystem
from immelmann.files.cards import RULES
from immelmann.files.charts import as_csv, built_in_charts, owners_rows
from immelmann.files.overlay import lay_over
from immelmann.game.registry import rule_systems
from immelmann.game.setup import charts_for, system_of
from immelmann.server import pages
from immelmann.server.api import ChartFiles
from immelmann.server.guards import needs_club_key

MOST_UPLOAD_BYTES = 4_000_000


class Own(Struct, forbid_unknown_fields=True):
    kept: ChartFiles = None


class Upload(Own):
    files: dict[str, bytes] = {}


def _shown(system: RuleSystem, charts: Charts) -> list[Json]:
    return [
        {"name": name, "title": form.title, "rule": form.rule, "key": form.key, "columns": chart.columns}
        | {
            "rows": [[key, chart.rows[key], chart.marks[key]] for key in chart.rows],
            "csv": as_csv(chart, form),
        }
        for name, form in system.forms.items()
        for chart in [charts[name]]
    ]


@get("/charts")
async def page(rules: FromQuery[str] = "richthofen") -> Template:
    if rules not in rule_systems():
        return pages.missing("page")
    context = {"system": rule_systems()[rules], "systems": rule_systems().values(), "origins": ORIGINS}
    return Template("charts.html", context=context | {"cards": rules == RULES})


@post("/ui/charts/{rules:str}", status_code=200)
async def show(rules: FromPath[str], data: JSONBody[Own]) -> list[Json]:
    system = system_of({"rules": rules})
    return _shown(system, await asyncio.to_thread(charts_for, system, data.kept))


def _imported(system: RuleSystem, data: Upload) -> Json:
    overlay = lay_over(data.files, rule_systems().values(), system, charts_for(system, data.kept))
    kept = {name: as_csv(chart, system.forms[name]) for name, chart in owners_rows(overlay.charts).items()}
    return {"failed": overlay.failed, "problems": list(map(str, overlay.problems)), "kept": kept}


@post(
    "/ui/charts/{rules:str}/import",
    status_code=200,
    guards=[needs_club_key],
    request_max_body_size=MOST_UPLOAD_BYTES,
)
async def upload(rules: FromPath[str], data: JSONBody[Upload]) -> Json:
    return await asyncio.to_thread(_imported, system_of({"rules": rules}), data)


@get("/ui/charts/{rules:str}/zip")
async def download(rules: FromPath[str]) -> Response[bytes]:
    system, data = system_of({"rules": rules}), io.BytesIO()
    with zipfile.ZipFile(data, "w") as packed:
        for name, chart in built_in_charts(system.package).items():
            packed.writestr(f"{name}.csv", as_csv(chart, system.forms[name]))
    headers = {"content-disposition": f'attachment; filename="{system.name}-charts.zip"'}
    return Response(data.getvalue(), media_type="application/zip", headers=headers)


router = Router("/", route_handlers=[page, show, upload, download], include_in_schema=False)
