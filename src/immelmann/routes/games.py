"""These routes give our own page what it needs of hosted games: hints, debriefs, replays and the lobby."""

from typing import Annotated

from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.core.scenario import Side
from immelmann.files.disk import MEGABYTE
from immelmann.game.record import MOST_MEGABYTES
from immelmann.hosting import catalogue, downloads, hints_and_debrief, replays
from immelmann.hosting.seats import Caller, Created
from immelmann.routes.services import Services
from immelmann.routes.table import Answer, Routes, download

routes = Routes()

MOST_RECORD_BYTES = MOST_MEGABYTES * MEGABYTE
_GAME = "/ui/games/{game_id}"


class Secrets(Struct):
    """These are tokens and invites whose use a page wants to know."""

    secrets: Annotated[list[str], Meta(max_length=32)]


class Link(Struct):
    """This holds a link to be drawn as a QR code."""

    text: Annotated[str, Meta(max_length=500)]


@routes.get(f"{_GAME}/hint")
async def hint(caller: Caller, aircraft: str) -> Json:
    return await hints_and_debrief.hint(caller, aircraft)


@routes.get(f"{_GAME}/chances")
async def chances(caller: Caller) -> Json:
    return await hints_and_debrief.chances(caller)


@routes.get(f"{_GAME}/costliest")
async def costliest(caller: Caller, services: Services, side: Side) -> Json:
    return {"moves": await services.debriefs.costliest(caller, side)}


@routes.get(f"{_GAME}/points.csv")
async def points(caller: Caller) -> Answer:
    return download(downloads.points_csv(caller), f"immelmann-{caller.game_id}-points.csv", "text/csv")


@routes.get(f"{_GAME}/moment")
async def moment(
    caller: Caller,
    eyes: replays.Viewpoint,
    shown: Annotated[int, Meta(ge=0)] | None = None,
    log: bool = True,
) -> Json:
    """Return a moment's view. A page that has the log already may ask for its `log_length` in its place."""
    view = replays.moment(caller, eyes, shown)
    if not log:
        view["log_length"] = len(view.pop("log"))
    return view


@routes.get(f"{_GAME}/seats")
async def who_is_seated(caller: Caller) -> Json:
    """Return who flies each aircraft, for a page that has no WebSocket."""
    return {"seats": caller.hosted.seats()}


@routes.post(f"{_GAME}/branch", needs_key=True, status=201)
async def branch(caller: Caller, data: replays.Branch) -> Created:
    return await replays.branch(caller, data)


@routes.post("/ui/records", needs_key=True, most_bytes=MOST_RECORD_BYTES, status=201)
async def open_record(services: Services, body: bytes) -> Json:
    return await replays.host_record(services.game_host, body)


@routes.get("/ui/standings")
async def summaries(services: Services, ids: str) -> Json:
    return await catalogue.summaries(services.game_host, ids.split(","))


@routes.post(f"{_GAME}/roles")
async def roles(services: Services, game_id: str, data: Secrets) -> Json:
    """Return what each secret is good for now: `host`, `seat`, `invite`, or null for nothing."""
    keys = [services.game_host.store.key(game_id, secret) for secret in data.secrets]
    return {"roles": [key.role if key else None for key in keys]}


@routes.post("/ui/qr")
async def qr_code(data: Link) -> Json:
    """Return a QR code's rows of dots. This is a POST so that an invite stays out of query strings."""
    import segno  # It is slow to import, and seldom needed.

    return {"rows": [list(row) for row in segno.make_qr(data.text, error="l").matrix]}
