"""These routes serve the Charts page. The runner reads the files, so that games do not wait."""

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody

from immelmann.core.data import Json
from immelmann.game.registry import rule_system
from immelmann.hosting import charts
from immelmann.server.guards import needs_club_key
from immelmann.server.routes.common import AppState, download

MOST_UPLOAD_BYTES = 4_000_000
_CHARTS = "/ui/charts/{rules:str}"


@post(_CHARTS, status_code=200)
async def show_charts(state: AppState, rules: FromPath[str], data: JSONBody[charts.OwnCharts]) -> list[Json]:
    return await state.game_host.work.run("charts", charts.show, rules, data)


@post(f"{_CHARTS}/import", status_code=200, guards=[needs_club_key], request_max_body_size=MOST_UPLOAD_BYTES)
async def upload_charts(state: AppState, rules: FromPath[str], data: JSONBody[charts.Upload]) -> Json:
    return await state.game_host.work.run("charts", charts.read_upload, rules, data)


@post(f"{_CHARTS}/remove", status_code=200)
async def remove_aircraft(state: AppState, rules: FromPath[str], data: JSONBody[charts.Removal]) -> Json:
    return await state.game_host.work.run("charts", charts.remove_aircraft, rules, data)


@get(f"{_CHARTS}/zip")
async def download_charts(rules: FromPath[str]) -> Response[bytes]:
    return download(charts.as_zip(rule_system(rules)), f"{rules}-charts.zip", "application/zip")


HANDLERS = [show_charts, upload_charts, remove_aircraft, download_charts]
