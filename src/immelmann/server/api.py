"""The public routes, under /api. They are a promise: add to them, and rename nothing."""

import asyncio
from itertools import islice
from typing import Annotated, Any

import msgspec
from litestar import Request, Response, Router, get, post
from litestar.di import NamedDependency, Provide
from litestar.openapi.datastructures import ResponseSpec
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter, SkipValidation
from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.game.create import new_game
from immelmann.game.record import FORMAT
from immelmann.game.setup import library
from immelmann.server.actions import Action, perform
from immelmann.server.club import Club, Created, Name, NewSeat, Visit
from immelmann.server.guards import bearer, needs_club_key
from immelmann.server.refusals import Problem, Refusal

ChartFiles = dict[str, str] | None  # each one's text, by its name
TheClub = NamedDependency[SkipValidation[Club]]
TheVisit = NamedDependency[SkipValidation[Visit]]

_REFUSALS = {
    status: ResponseSpec(Problem, description=description, generate_examples=False)
    for status, description in {
        400: "The request has the wrong shape",
        401: "A seat's token is needed, or the club key",
        403: "The seat, invite, Host or Origin is wrong",
        404: "There is no such game",
        409: "The decision id is stale",
        413: "The body is too large",
        422: "The order is illegal, or the input unusable",
        429: "Too many requests, games or lines of chat",
        503: "The change could not be stored, and was not made",
    }.items()
}


class NewGame(Struct, forbid_unknown_fields=True):
    scenario: str | dict[str, Any]
    seats: list[NewSeat]
    variants: list[str] = []
    without: list[str] = []
    charts: ChartFiles = None


class Join(Struct, forbid_unknown_fields=True):
    invite: str
    name: Name = ""


class Joined(Struct):
    token: str


class Undo(Struct, forbid_unknown_fields=True):
    aircraft: str


class Proposal(Undo):
    order: str


class Order(Proposal):
    decision: str | int


class Page(Struct):
    orders: list[str]
    next: int | None


async def visit(request: Request[Any, Any, Any], club: TheClub, game_id: FromPath[str]) -> Visit:
    return club.visit(game_id, bearer(request))


def listed(scenario: str | Json) -> str | Json:
    """A name is never tried as a path: a caller may not make the server read its files."""
    if isinstance(scenario, str) and scenario not in library():
        raise InputError(unknown("scenario", scenario, library()))
    return scenario


def _answer(visit: Visit, more: Json | None = None) -> Response[Json]:
    """The view, with the version by which the page tells it from what its WebSocket brings."""
    view = visit.table.view(visit.held) | (more or {})
    return Response(view, headers={"immelmann-version": str(visit.table.version)})


@post("/", summary="Start a game", guards=[needs_club_key], responses=_REFUSALS)
async def create(club: TheClub, data: JSONBody[NewGame]) -> Created:
    game = new_game(listed(data.scenario), data.variants, without=data.without, charts=data.charts)
    return club.create(game, data.seats)


@post("/{game_id:str}/join", status_code=200, summary="Take a seat by invite", responses=_REFUSALS)
async def join(club: TheClub, game_id: FromPath[str], data: JSONBody[Join]) -> Joined:
    return Joined(club.join(game_id, data.invite, data.name))


@get("/{game_id:str}", summary="A seat's view, or a spectator's", responses=_REFUSALS)
async def view(visit: TheVisit) -> Response[Json]:
    return _answer(visit)


@post("/{game_id:str}/orders", status_code=200, summary="Give an order", responses=_REFUSALS)
async def order(club: TheClub, visit: TheVisit, data: JSONBody[Order]) -> Response[Json]:
    visit.check_holds(data.aircraft)
    game = visit.game
    given = [s.order for s in game.record.steps if (s.aircraft, s.decision) == (data.aircraft, data.decision)]
    if data.decision == game.decision_id(data.aircraft):
        if data.order not in given[-1:]:
            visit.table.clocks.check(game, data.aircraft, data.order)
            with club.changing(visit.id):
                game.play(data.aircraft, data.order)
    elif data.order not in given:
        raise Refusal(409, "stale_decision", "that decision is not open; fetch the view for the one that is")
    return _answer(visit)


@get("/{game_id:str}/legal", summary="A page of legal orders", responses=_REFUSALS)
async def legal(
    visit: TheVisit,
    aircraft: FromQuery[str],
    speed: FromQuery[int | None] = None,
    altitude: FromQuery[int | None] = None,
    offset: Annotated[int, QueryParameter(ge=0, le=250_000)] = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=1000)] = 100,
) -> Page:
    visit.check_holds(aircraft)
    page = islice(visit.game.legal(aircraft, speed, altitude), offset, offset + limit + 1)
    # A far page takes seconds to reach, and other games must not wait for it.
    orders = await asyncio.to_thread(lambda: list(page))
    return Page(orders[:limit], offset + limit if len(orders) > limit else None)


@post("/{game_id:str}/preview", status_code=200, summary="What an order would do", responses=_REFUSALS)
async def preview(visit: TheVisit, data: JSONBody[Proposal]) -> Json:
    visit.check_holds(data.aircraft)
    return visit.game.preview(data.aircraft, data.order)


@post("/{game_id:str}/undo", status_code=200, summary="Take back an order", responses=_REFUSALS)
async def undo(club: TheClub, visit: TheVisit, data: JSONBody[Undo]) -> Response[Json]:
    visit.check_holds(data.aircraft)
    with club.changing(visit.id):
        visit.game.undo(data.aircraft)
        visit.table.clocks.after_undo(visit.game)
    return _answer(visit)


@post("/{game_id:str}/actions", status_code=200, summary="Resign, chat, or act as host", responses=_REFUSALS)
async def act(club: TheClub, visit: TheVisit, data: JSONBody[Action]) -> Response[Json]:
    return _answer(visit, perform(club, visit, data))


@get("/{game_id:str}/record", summary="The record, or the viewer's account so far", responses=_REFUSALS)
async def record(visit: TheVisit) -> Response[Json]:
    if visit.game.outcome:
        content = msgspec.to_builtins(visit.game.record)
    else:
        content = {"format": FORMAT} | visit.game.view(*visit.held)
    return Response(
        content, headers={"content-disposition": f'attachment; filename="immelmann-{visit.id}.json"'}
    )


VISITING = {"visit": Provide(visit)}
router = Router(
    "/api/games",
    route_handlers=[create, join, view, order, legal, preview, undo, act, record],
    dependencies=VISITING,
    security=[{"seat": []}, {}],
)
