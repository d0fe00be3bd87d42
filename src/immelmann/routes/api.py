"""These are the public routes, under /api. They are a promise: add to them, and rename nothing.

The names of the handlers and of the bodies' types appear in the OpenAPI schema, so they are public too.
"""

from typing import Annotated

from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.hosting import actions, downloads, long_views, new_games, orders, seats
from immelmann.hosting.careers import flying
from immelmann.hosting.charts import ChartFiles
from immelmann.hosting.correspondence import Days
from immelmann.hosting.hosted_game import Person
from immelmann.hosting.move_options import MoveOptions
from immelmann.hosting.questions import Questions
from immelmann.hosting.seats import Caller, NewSeat
from immelmann.routes.services import Services
from immelmann.routes.table import Answer, Routes, download

routes = Routes("/api/games")


class NewGame(Struct, forbid_unknown_fields=True):
    """This asks for a game. The scenario is a built-in one's name or a mapping, and never a path.

    With `deadline_days` it is played by correspondence, and otherwise live.
    """

    scenario: str | Json
    seats: list[NewSeat]
    variants: list[str | Json] = []
    without: list[str] = []
    charts: ChartFiles = None
    deadline_days: Days | None = None


class Join(Struct, forbid_unknown_fields=True):
    """This asks for the seat that an invite opens."""

    invite: str
    name: seats.PlayerName = ""


class Joined(Struct):
    """This holds the token of the seat that has been taken."""

    token: str


class Deleted(Struct):
    """This holds the id of the game or career that has been deleted."""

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


async def _with_view(caller: Caller, since: str | None, more: Json | None = None) -> Answer:
    """Return the caller's view. Its version lets the page tell it from what the WebSocket brings."""
    hosted, work = caller.hosted, caller.game_host.work
    view, headers = hosted.view(caller.held) | (more or {}), {"immelmann-version": str(hosted.version)}
    if since is not None:
        view |= await work.in_slices(hosted.log_marks[caller.seat].since(view["log"], since))
    return Answer(await work.in_slices(long_views.encoding(view)), headers=headers)


@routes.post("", "Start a game", needs_key=True, status=201)
async def create(services: Services, person: Person | None, data: NewGame) -> seats.Created:
    game = await new_games.start(services.game_host, data.scenario, data.variants, data.without, data.charts)
    own_seats = [index for index, seat in enumerate(data.seats) if seat.player == "me"]
    people = dict.fromkeys([None, *own_seats], person) if person else seats.NOBODY
    return seats.create(services.game_host, game, data.seats, people=people, days=data.deadline_days)


@routes.post("/{game_id}/join", "Take a seat by invite")
async def join(services: Services, person: Person | None, game_id: str, data: Join) -> Joined:
    await services.game_host.load(game_id)
    return Joined(seats.join(services.game_host, game_id, data.invite, data.name, person))


@routes.get("/{game_id}", "A seat's view, or a spectator's")
async def view(caller: Caller, since: str | None = None) -> Answer:
    return await _with_view(caller, since)


@routes.post("/{game_id}/orders", "Give an order")
async def order(caller: Caller, data: Order, since: str | None = None) -> Answer:
    orders.give(caller, data.aircraft, data.decision, data.order)
    return await _with_view(caller, since)


@routes.get("/{game_id}/legal", "A page of legal orders")
async def legal(
    caller: Caller,
    aircraft: str,
    speed: int | None = None,
    altitude: int | None = None,
    offset: Annotated[int, Meta(ge=0, le=250_000)] = 0,
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100,
) -> Page:
    page = await Questions(caller, aircraft).ask(MoveOptions.legal, speed, altitude, offset, limit + 1)
    return Page(page.found[:limit], offset + limit if len(page.found) > limit else None, page.complete)


@routes.post("/{game_id}/preview", "What an order would do")
async def preview(caller: Caller, data: Proposal) -> Json:
    return (await Questions(caller, data.aircraft).ask(MoveOptions.preview, data.order)).found


@routes.post("/{game_id}/undo", "Take back an order")
async def undo(caller: Caller, data: Undo, since: str | None = None) -> Answer:
    orders.undo(caller, data.aircraft)
    return await _with_view(caller, since)


@routes.post("/{game_id}/actions", "Resign, chat, or organise")
async def act(caller: Caller, data: actions.Action, since: str | None = None) -> Answer:
    return await _with_view(caller, since, actions.perform(caller, data))


@routes.get("/{game_id}/record", "The record, or the viewer's account so far")
async def record(caller: Caller) -> Answer:
    return download(await downloads.record(caller), f"immelmann-{caller.game_id}.json")


@routes.post("/{game_id}/delete", "Delete a game, as organiser")
async def delete(services: Services, token: str | None, game_id: str) -> Deleted:
    if flying.is_own_sortie(services.game_host, game_id, token):
        await flying.delete_sortie(services.game_host, game_id)
    else:
        await services.game_host.work.in_slices(seats.deleting(services.game_host, game_id, token))
    return Deleted(game_id)
