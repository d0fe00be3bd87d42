"""What only our own page needs, under /ui. None of it is a promise."""

import csv
import io
from functools import partial
from itertools import islice
from typing import Annotated, Any, NamedTuple

import segno
from litestar import Request, Response, Router, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery, JSONBody, SkipValidation
from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.moves import MOVE_KINDS, BlindMoves, Moves
from immelmann.core.words import as_text
from immelmann.game.game import Game, readable
from immelmann.server import advice
from immelmann.server.api import VISITING, TheClub, TheVisit

MOST_GAMES_LISTED = 50
MOST_CHOICES = 600

Number = FromQuery[int]


def as_answer(_: Request[Any, Any, Any], error: IllegalOrder) -> Response[Json]:
    """Trying an order is the page's ordinary work, so a refusal is an answer and not an error."""
    return Response({"refusal": {"rule": error.rule, "message": error.reason}}, status_code=200)


class Choice(NamedTuple):
    """An aircraft's choice of order, under the player's guess at the enemy's if he has made one."""

    game: Game
    aircraft: str
    guess: str | None

    @property
    def moves(self) -> Moves:
        moves = self.game.moves(self.aircraft)
        return moves.supposing(self.guess) if self.guess and isinstance(moves, BlindMoves) else moves

    @property
    def preview(self) -> advice.Previewer:
        if self.guess and isinstance(moves := self.moves, BlindMoves):
            return moves.preview
        return partial(self.game.preview, self.aircraft)


TheChoice = NamedDependency[SkipValidation[Choice]]


async def choice(visit: TheVisit, aircraft: FromQuery[str], guess: FromQuery[str | None] = None) -> Choice:
    visit.check_holds(aircraft)
    return Choice(visit.game, aircraft, guess)


@get("/controls")
async def controls(choice: TheChoice) -> Json:
    return {"controls": choice.moves.controls()}


@get("/reach")
async def reach(choice: TheChoice, speed: Number, notch: Number) -> Json:
    return {"hexes": advice.reach(choice.moves.at(speed, notch))}


@get("/hexes")
async def hexes(choice: TheChoice, speed: Number, notch: Number) -> Json:
    return {"hexes": [{"at": at, "hits": 0, "harm": 0} for at in choice.moves.hexes(speed, notch)]}


@get("/outlook")
async def outlook(choice: TheChoice) -> Json:
    moves = choice.moves
    return {"enemies": moves.outlook() if isinstance(moves, BlindMoves) else {}}


@get("/facings")
async def facings(choice: TheChoice, speed: Number, notch: Number, column: Number, row: Number) -> Json:
    return {"previews": advice.facings(choice.preview, choice.moves.at(speed, notch), column, row)}


@get("/shots")
async def shots(choice: TheChoice) -> Json:
    return {"previews": advice.shots(choice.moves, choice.preview)}


@get("/steer")
async def steer(choice: TheChoice, order: FromQuery[str] = "") -> Json:
    return choice.moves.steer(readable(order))


@get("/preview")
async def preview(choice: TheChoice, order: FromQuery[str] = "") -> Json:
    return choice.preview(readable(order))


@get("/choices")
async def choices(choice: TheChoice, starting: FromQuery[str] = "") -> Json:
    game, aircraft, _ = choice
    orders = () if game.decision_kind(aircraft) in MOVE_KINDS else game.legal(aircraft)
    wanted = (order for order in orders if f"{order} ".startswith(starting))
    return {"previews": [game.preview(aircraft, order) for order in islice(wanted, MOST_CHOICES)]}


@get("/points.csv")
async def points(visit: TheVisit) -> Response[str]:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["side", "reason", "points", "rule", "pilot"])
    for score in visit.game.view()["score_sheet"]:
        reason, pilot = as_text(score["reason"]), score["pilot"] or ""
        writer.writerow([score["side"], reason, f"{score['points']:g}", score["rule"], pilot])
    disposition = f'attachment; filename="immelmann-{visit.id}-points.csv"'
    return Response(text.getvalue(), media_type="text/csv", headers={"content-disposition": disposition})


@get("/ui/standings", include_in_schema=False)
async def standings(club: TheClub, ids: FromQuery[str]) -> Json:
    """How each of a browser's games stands. Those that this server does not have are left out."""
    found = {game_id: club.standing(game_id) for game_id in ids.split(",")[:MOST_GAMES_LISTED]}
    return {
        game_id: {key: getattr(standing, key) for key in ("title", "turn", "waiting", "outcome")}
        for game_id, standing in found.items()
        if standing
    }


class Link(Struct):
    text: Annotated[str, Meta(max_length=500)]


@post("/ui/qr", status_code=200, include_in_schema=False)
async def qr_code(data: JSONBody[Link]) -> Json:
    """A POST, since an invite must stay out of query strings."""
    return {"rows": [list(row) for row in segno.make_qr(data.text, error="l").matrix]}


router = Router(
    "/ui/games/{game_id:str}",
    route_handlers=[controls, reach, hexes, outlook, facings, shots, steer, preview, choices, points],
    dependencies=VISITING | {"choice": Provide(choice)},
    exception_handlers={IllegalOrder: as_answer},
    include_in_schema=False,
)
