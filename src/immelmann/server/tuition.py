"""What the ace teaches: a hint during a game, and a debrief after it. These serve our own page."""

import asyncio

import msgspec
from cachetools import LRUCache
from litestar import Router, get
from litestar.datastructures import State
from litestar.params import FromQuery

from immelmann.bots import debrief, hints, worker
from immelmann.core.data import Json
from immelmann.core.dice import draw
from immelmann.core.scenario import Side
from immelmann.server.api import VISITING, TheClub, TheVisit
from immelmann.server.refusals import Refusal

_PATIENCE = 9  # bots' deadlines, for a whole game's moves


class Debriefs:
    """One is worked out at a time, so that they never take every process from the bots."""

    def __init__(self) -> None:
        self.done: LRUCache[tuple[str, Side], list[Json]] = LRUCache(256)
        self.working = asyncio.Lock()


def _no_answer() -> Refusal:
    return Refusal(503, "no_answer", "the ace has not answered; try again")


@get("/hint")
async def hint(club: TheClub, visit: TheVisit, aircraft: FromQuery[str]) -> Json:
    visit.check_holds(aircraft)
    game = visit.game
    sides = game.setup.sides
    flown_by_people = {sides[each] for seat in game.record.seats if not seat.bot for each in seat.aircraft}
    if len(flown_by_people) > 1:
        raise Refusal(403, "no_hints", "hints are off in a game between people")
    if not game.decision_kind(aircraft):
        raise Refusal(409, "stale_decision", f"{aircraft} owes no order")
    seed = str(draw(game.record.seed, f"hint {aircraft}"))
    if answer := await club.pilots.ask(hints.hint, game.view(*visit.held), aircraft, seed):
        return answer
    raise _no_answer()


def _check_over(visit: TheVisit) -> None:
    if not visit.game.outcome:
        raise Refusal(403, "not_over", "the debrief comes when the game is over")


@get("/chances")
async def chances(visit: TheVisit) -> Json:
    _check_over(visit)
    return {"chances": debrief.chances(visit.game)}


@get("/costliest")
async def costliest(club: TheClub, visit: TheVisit, state: State, side: FromQuery[Side]) -> Json:
    """Of the moves that people made for this side, or of its bots' if it had no people."""
    _check_over(visit)
    game, debriefs, key = visit.game, state.debriefs, (visit.id, side)
    flight = game.setup.flight(side)
    people = [each for seat in game.record.seats if not seat.bot for each in seat.aircraft if each in flight]
    async with debriefs.working:
        if key not in debriefs.done:
            saved = msgspec.json.encode(game.record)
            moves = await club.pilots.ask(worker.costliest, saved, people or flight, patience=_PATIENCE)
            if moves is None:
                raise _no_answer()
            debriefs.done[key] = moves
        return {"moves": debriefs.done[key]}


router = Router(
    "/ui/games/{game_id:str}",
    route_handlers=[hint, chances, costliest],
    dependencies=VISITING,
    include_in_schema=False,
)
