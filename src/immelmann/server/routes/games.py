"""These routes give our own page what it needs of hosted games: hints, debriefs, replays and the lobby."""

from typing import Annotated

import segno
from litestar import Response, get, post
from litestar.params import FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.core.scenario import Side
from immelmann.files.disk import MEGABYTE
from immelmann.game.record import MOST_MEGABYTES
from immelmann.hosting import catalogue, downloads, hints_and_debrief, replays
from immelmann.hosting.seats import Created
from immelmann.server.guards import needs_club_key
from immelmann.server.routes.common import AnyRequest, AppState, TheCaller, download

MOST_RECORD_BYTES = MOST_MEGABYTES * MEGABYTE
_GAME = "/ui/games/{game_id:str}"


class Link(Struct):
    """This holds a link to be drawn as a QR code."""

    text: Annotated[str, Meta(max_length=500)]


@get(f"{_GAME}/hint")
async def hint(caller: TheCaller, aircraft: FromQuery[str]) -> Json:
    return await hints_and_debrief.hint(caller, aircraft)


@get(f"{_GAME}/chances")
async def chances(caller: TheCaller) -> Json:
    return await hints_and_debrief.chances(caller)


@get(f"{_GAME}/costliest")
async def costliest(caller: TheCaller, state: AppState, side: FromQuery[Side]) -> Json:
    return {"moves": await state.debriefs.costliest(caller, side)}


@get(f"{_GAME}/points.csv")
async def points(caller: TheCaller) -> Response[str]:
    return download(downloads.points_csv(caller), f"immelmann-{caller.game_id}-points.csv", "text/csv")


@get(f"{_GAME}/moment")
async def moment(
    caller: TheCaller,
    eyes: FromQuery[replays.Viewpoint],
    shown: Annotated[int | None, QueryParameter(ge=0)] = None,
    log: FromQuery[bool] = True,
) -> Json:
    """Return a moment's view. A page that has the log already may ask for its `log_length` in its place."""
    view = replays.moment(caller, eyes, shown)
    if not log:
        view["log_length"] = len(view.pop("log"))
    return view


@get(f"{_GAME}/seats")
async def who_is_seated(caller: TheCaller) -> Json:
    """Return who flies each aircraft, for a page that has no WebSocket."""
    return {"seats": caller.hosted.seats()}


@post(f"{_GAME}/branch", guards=[needs_club_key])
async def branch(caller: TheCaller, data: JSONBody[replays.Branch]) -> Created:
    return await replays.branch(caller, data)


@post("/ui/records", guards=[needs_club_key], request_max_body_size=MOST_RECORD_BYTES)
async def open_record(state: AppState, request: AnyRequest) -> Json:
    return await replays.host_record(state.game_host, await request.body())


@get("/ui/standings")
async def summaries(state: AppState, ids: FromQuery[str]) -> Json:
    return await catalogue.summaries(state.game_host, ids.split(","))


@post("/ui/qr", status_code=200)
async def qr_code(data: JSONBody[Link]) -> Json:
    """Return a QR code's rows of dots. This is a POST so that an invite stays out of query strings."""
    return {"rows": [list(row) for row in segno.make_qr(data.text, error="l").matrix]}


HANDLERS = [hint, chances, costliest, points, moment, who_is_seated, branch, open_record, summaries, qr_code]
