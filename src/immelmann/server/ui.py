"""What only our own page needs, under /ui. None of it is a promise."""

import csv
import io
from typing import Any

from litestar import Request, Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery

from immelmann.core.errors import IllegalOrder
from immelmann.core.protocol import Json
from immelmann.game.game import readable
from immelmann.server import advice
from immelmann.server.api import VISITING, TheClub, TheVisit
from immelmann.server.refusals import Refusal

MOST_GAMES_LISTED = 50

Held = NamedDependency[str]
Number = FromQuery[int]


async def held(visit: TheVisit, aircraft: FromQuery[str]) -> str:
    visit.check_holds(aircraft)
    return aircraft


def as_answer(_: Request[Any, Any, Any], error: IllegalOrder) -> Response[Json]:
    """Trying an order is the page's ordinary work, so a refusal is an answer and not an error."""
    return Response({"refusal": {"rule": error.rule, "message": error.reason}}, status_code=200)


@get("/controls")
async def controls(visit: TheVisit, held: Held) -> Json:
    return {"controls": visit.game.moves(held).controls()}


@get("/reach")
async def reach(visit: TheVisit, held: Held, speed: Number, altitude: Number) -> Json:
    return {"hexes": advice.reach(visit.game.moves(held).at(speed, altitude))}


@get("/hexes")
async def hexes(visit: TheVisit, held: Held, speed: Number, altitude: Number) -> Json:
    return {
        "hexes": [{"at": at, "hits": 0, "harm": 0} for at in visit.game.moves(held).hexes(speed, altitude)]
    }


@get("/facings")
async def facings(
    visit: TheVisit, held: Held, speed: Number, altitude: Number, column: Number, row: Number
) -> Json:
    results = visit.game.moves(held).at(speed, altitude)
    return {"previews": advice.facings(visit.game, held, results, column, row)}


@get("/shots")
async def shots(visit: TheVisit, held: Held) -> Json:
    return {"previews": advice.shots(visit.game, held)}


@get("/steer")
async def steer(visit: TheVisit, held: Held, order: FromQuery[str]) -> Json:
    return visit.game.moves(held).steer(readable(order))


@get("/preview")
async def preview(visit: TheVisit, held: Held, order: FromQuery[str]) -> Json:
    return visit.game.preview(held, order)


@get("/choices")
async def choices(visit: TheVisit, held: Held) -> Json:
    game = visit.game
    orders = () if game.waiting.get(held) == "move" else game.legal(held)
    return {"previews": [game.preview(held, order) for order in orders]}


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


@get("/points.csv")
async def points(visit: TheVisit) -> Response[str]:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["side", "reason", "points", "rule"])
    for score in visit.game.view()["score_sheet"]:
        writer.writerow([score["side"], as_text(score["reason"]), f"{score['points']:g}", score["rule"]])
    disposition = f'attachment; filename="immelmann-{visit.id}-points.csv"'
    return Response(text.getvalue(), media_type="text/csv", headers={"content-disposition": disposition})


@get("/ui/standings", include_in_schema=False)
async def standings(club: TheClub, ids: FromQuery[str]) -> Json:
    """How each of a browser's games stands. Those that this server does not have are left out."""
    found = {}
    for game_id in ids.split(",")[:MOST_GAMES_LISTED]:
        try:
            view = club.visit(game_id, None).game.view()
        except Refusal:
            continue
        found[game_id] = {"title": view["scenario"]["title"]} | {
            k: view[k] for k in ("turn", "waiting", "outcome")
        }
    return found


router = Router(
    "/ui/games/{game_id:str}",
    route_handlers=[controls, reach, hexes, facings, shots, steer, preview, choices, points],
    dependencies=VISITING | {"held": Provide(held)},
    exception_handlers={IllegalOrder: as_answer},
    include_in_schema=False,
)
