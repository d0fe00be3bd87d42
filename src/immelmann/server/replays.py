"""Looking back at a game, playing on from a finished one, and opening a record. These serve our own page."""

import asyncio
from typing import Annotated, Any, Literal

from litestar import Request, Router, get, post
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.scenario import SIDES
from immelmann.game import history, record
from immelmann.game.create import resume
from immelmann.game.game import Game
from immelmann.server.api import VISITING, TheClub, TheVisit
from immelmann.server.club import Created, NewSeat, Visit
from immelmann.server.guards import needs_club_key
from immelmann.server.refusals import Refusal

MOST_RECORD_MEGABYTES = 16

Eyes = Literal["mine", "allied", "german", "all"]


class Branch(Struct):
    eyes: Eyes
    shown: Annotated[int, Meta(ge=0)]
    seats: list[NewSeat]


def _viewer(visit: Visit, eyes: Eyes) -> list[str]:
    if eyes == "mine":
        return list(visit.held)
    if not visit.game.outcome:
        raise Refusal(403, "not_over", "until the game is over, it can be seen only from your own seat")
    return list(visit.game.setup.sides) if eyes == "all" else visit.game.setup.flight(eyes)


@get("/moment")
async def moment(
    visit: TheVisit,
    eyes: Annotated[Eyes, QueryParameter()],
    shown: Annotated[int | None, QueryParameter(ge=0)] = None,
) -> Json:
    """The view as it was when its log had so many events, or as it is now."""
    viewer = _viewer(visit, eyes)
    if shown is None:
        return visit.game.view(*viewer)
    return history.as_it_was(visit.game, history.steps_at(visit.game, viewer, shown)[-1]).view(*viewer)


@post("/branch", guards=[needs_club_key])
async def branch(club: TheClub, visit: TheVisit, data: JSONBody[Branch]) -> Created:
    if not visit.game.outcome:
        raise Refusal(403, "not_over", "only a finished game can be played on from an earlier position")
    step = history.steps_at(visit.game, _viewer(visit, data.eyes), data.shown)[0]
    return club.create(history.play_on(visit.game, step), data.seats)


def _opened(body: bytes) -> Game:
    try:
        game = resume(record.decode(body))
    except InputError as error:
        raise InputError(f"the file {error}") from None
    # Whoever has the file knows its seed.
    return game if game.outcome else history.play_on(game, len(game.record.steps) - 1)


@post(
    "/ui/records",
    guards=[needs_club_key],
    request_max_body_size=MOST_RECORD_MEGABYTES * 10**6,
    include_in_schema=False,
)
async def open_record(club: TheClub, request: Request[Any, Any, Any]) -> Json:
    """The caller is given both sides, and as host may then hand either on."""
    game = await asyncio.to_thread(_opened, await request.body())
    seats = [NewSeat(game.setup.flight(side), "me") for side in SIDES]
    return {"created": club.create(game, seats), "seats": seats}


router = Router(
    "/ui/games/{game_id:str}", route_handlers=[moment, branch], dependencies=VISITING, include_in_schema=False
)
