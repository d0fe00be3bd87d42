"""These are the public routes, under /api. They are a promise: add to them, and rename nothing.

The names of the handlers and of the bodies' types appear in the OpenAPI schema, so they are public too.
"""

from typing import Annotated

from litestar import Response, Router, get, post
from litestar.openapi.datastructures import ResponseSpec
from litestar.params import FromPath, FromQuery, HeaderParameter, JSONBody, QueryParameter
from msgspec import Struct

from immelmann.core.data import Json
from immelmann.hosting import actions, downloads, new_games, orders, seats
from immelmann.hosting.charts import ChartFiles
from immelmann.hosting.move_options import MoveOptions
from immelmann.hosting.questions import Questions
from immelmann.server.errors import Problem
from immelmann.server.guards import bearer_token, needs_club_key
from immelmann.server.routes.common import AnyRequest, AppState, TheCaller, download

_SINCE = (
    "The `mark` of an earlier answer, or `start`. The view's `log` then holds only the events from `log_from`"
)
Since = Annotated[str | None, HeaderParameter(name="immelmann-since", description=_SINCE)]

_REFUSALS = {
    status: ResponseSpec(Problem, description=description, generate_examples=False)
    for status, description in {
        400: "The request has the wrong shape",
        401: "A seat's token is needed, or the club key",
        403: "The seat, invite, Host or Origin is wrong",
        404: "There is no such game",
        409: "The decision id is stale",
        413: "The body is too large",
        422: "The order is illegal, the input unusable, or the game damaged",
        429: "Too many requests, games or lines of chat",
        503: "The change could not be stored and was not made, or the work passed its limit",
    }.items()
}


class NewGame(Struct, forbid_unknown_fields=True):
    """This asks for a game. The scenario is a built-in one's name or a mapping, and never a path."""

    scenario: str | Json
    seats: list[seats.NewSeat]
    variants: list[str] = []
    without: list[str] = []
    charts: ChartFiles = None


class Join(Struct, forbid_unknown_fields=True):
    """This asks for the seat that an invite opens."""

    invite: str
    name: seats.PlayerName = ""


class Joined(Struct):
    """This holds the token of the seat that has been taken."""

    token: str


class Deleted(Struct):
    """This holds the id of the game that has been deleted."""

    id: str


class Undo(Struct, forbid_unknown_fields=True):
    """This names the aircraft whose last order is to be taken back."""

    aircraft: str


class Proposal(Undo):
    """This holds an order to preview."""

    order: str


class Order(Proposal):
    """This holds an order, and the id of the decision that it answers."""

    decision: str | int


class Page(Struct):
    """This holds some legal orders, and the offset of the next page if there is one.

    It is not `complete` if a move had too many paths to tell apart, so that each end has only one order.
    """

    orders: list[str]
    next: int | None
    complete: bool = True


def _with_view(caller: seats.Caller, since: str | None, more: Json | None = None) -> Response[Json]:
    """Return the caller's view. Its version lets the page tell it from what the WebSocket brings."""
    view = caller.hosted.view(caller.held) | (more or {})
    if since is not None:
        view |= caller.hosted.log_marks[caller.seat].since(view["log"], since)
    return Response(view, headers={"immelmann-version": str(caller.hosted.version)})


@post("/", summary="Start a game", guards=[needs_club_key], responses=_REFUSALS)
async def create(state: AppState, data: JSONBody[NewGame]) -> seats.Created:
    game = await new_games.start(state.game_host, data.scenario, data.variants, data.without, data.charts)
    return seats.create(state.game_host, game, data.seats)


@post("/{game_id:str}/join", status_code=200, summary="Take a seat by invite", responses=_REFUSALS)
async def join(state: AppState, game_id: FromPath[str], data: JSONBody[Join]) -> Joined:
    await state.game_host.load(game_id)
    return Joined(seats.join(state.game_host, game_id, data.invite, data.name))


@get("/{game_id:str}", summary="A seat's view, or a spectator's", responses=_REFUSALS)
async def view(caller: TheCaller, since: Since = None) -> Response[Json]:
    return _with_view(caller, since)


@post("/{game_id:str}/orders", status_code=200, summary="Give an order", responses=_REFUSALS)
async def order(caller: TheCaller, data: JSONBody[Order], since: Since = None) -> Response[Json]:
    orders.give(caller, data.aircraft, data.decision, data.order)
    return _with_view(caller, since)


@get("/{game_id:str}/legal", summary="A page of legal orders", responses=_REFUSALS)
async def legal(
    caller: TheCaller,
    aircraft: FromQuery[str],
    speed: FromQuery[int | None] = None,
    altitude: FromQuery[int | None] = None,
    offset: Annotated[int, QueryParameter(ge=0, le=250_000)] = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=1000)] = 100,
) -> Page:
    page = await Questions(caller, aircraft).ask(MoveOptions.legal, speed, altitude, offset, limit + 1)
    return Page(page.found[:limit], offset + limit if len(page.found) > limit else None, page.complete)


@post("/{game_id:str}/preview", status_code=200, summary="What an order would do", responses=_REFUSALS)
async def preview(caller: TheCaller, data: JSONBody[Proposal]) -> Json:
    return (await Questions(caller, data.aircraft).ask(MoveOptions.preview, data.order)).found


@post("/{game_id:str}/undo", status_code=200, summary="Take back an order", responses=_REFUSALS)
async def undo(caller: TheCaller, data: JSONBody[Undo], since: Since = None) -> Response[Json]:
    orders.undo(caller, data.aircraft)
    return _with_view(caller, since)


@post("/{game_id:str}/actions", status_code=200, summary="Resign, chat, or organise", responses=_REFUSALS)
async def act(caller: TheCaller, data: JSONBody[actions.Action], since: Since = None) -> Response[Json]:
    return _with_view(caller, since, actions.perform(caller, data))


@get("/{game_id:str}/record", summary="The record, or the viewer's account so far", responses=_REFUSALS)
async def record(caller: TheCaller) -> Response[Json]:
    return download(await downloads.record(caller), f"immelmann-{caller.game_id}.json")


@post("/{game_id:str}/delete", status_code=200, summary="Delete a game, as organiser", responses=_REFUSALS)
async def delete(state: AppState, request: AnyRequest, game_id: FromPath[str]) -> Deleted:
    seats.delete(state.game_host, game_id, bearer_token(request))
    return Deleted(game_id)


_HANDLERS = [create, join, view, order, legal, preview, undo, act, record, delete]
router = Router("/api/games", route_handlers=_HANDLERS, security=[{"seat": []}, {}])
