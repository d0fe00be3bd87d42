"""An action is something that answers no decision: resigning, chat, calling the clock, or organising."""

from typing import Annotated

from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.hosting import orders
from immelmann.hosting.errors import NotAllowed
from immelmann.hosting.seats import Caller, reseat

_FOR_PLAYERS = ("resign", "chat", "draft", "step", "clock", "standing-orders")
_FOR_THE_ORGANISER = ("stop-clock", "restart-clock", "award", "reissue", "bot")


class Action(Struct, forbid_unknown_fields=True):
    """This asks for an action. Each field after `aircraft` is read only by the action named beside it."""

    action: str
    aircraft: str | None = None
    text: str = ""  # chat
    order: str = ""  # draft and step
    decision: str | None = None  # step
    finished: bool = False  # draft
    points: float = 10  # award
    reason: str = "Forced an escape"  # award
    player: str = "novice"  # bot
    standing_orders: Annotated[list[str], Meta(max_length=20)] = []  # standing-orders


def perform(caller: Caller, asked: Action) -> Json:
    """Carry out an action, and return whatever the answer should hold beside the caller's view."""
    _check_allowed(caller, asked)
    aircraft = asked.aircraft or ""
    if asked.action == "draft":
        # A draft is a secret and changes often, so it is not stored and nobody is told.
        caller.hosted.clocks.keep_draft(aircraft, asked.order, asked.finished)
        return {}
    if asked.action == "step":
        orders.step(caller, aircraft, asked.decision, asked.order)
        return {}
    if asked.action == "standing-orders":
        _set_standing_orders(caller, asked.standing_orders)
        return {}
    with caller.changing() as hosted:
        match asked.action:
            case "resign":
                hosted.game.act("resign", aircraft=(aircraft,) if aircraft else caller.held)
            case "chat":
                hosted.chat.say(caller.seat, asked.text, *_name_and_side(caller))
            case "clock" | "stop-clock" | "restart-clock":
                if hosted.correspondence:
                    raise InputError(f"{asked.action} does not apply: this game has deadlines in its place")
                hosted.clocks.call(asked.action, aircraft)
            case "award":
                hosted.game.act("award", aircraft=aircraft, points=asked.points, reason=asked.reason)
            case "reissue":
                return {"invite": reseat(hosted, aircraft, None)}
            case "bot":
                reseat(hosted, aircraft, asked.player, caller.game_host.offered_bots)
    return {}


def _set_standing_orders(caller: Caller, names: list[str]) -> None:
    assert caller.seat is not None
    with caller.game_host.changing(caller.game_id, caller.seat, secret=True) as hosted:
        if not hosted.correspondence:
            raise InputError("standing-orders does not apply: this game is not played by correspondence")
        hosted.correspondence.set_standing_orders(hosted.game, caller.seat, names)


def _check_allowed(caller: Caller, asked: Action) -> None:
    if asked.action in _FOR_THE_ORGANISER:
        if not caller.is_host:
            raise NotAllowed("not_host", f"{asked.action} needs the game organiser's token, `host`")
    elif asked.action not in _FOR_PLAYERS:
        raise InputError(unknown("action", asked.action, _FOR_PLAYERS + _FOR_THE_ORGANISER))
    elif asked.action in ("draft", "step") or (asked.action == "resign" and asked.aircraft is not None):
        caller.game_for(asked.aircraft or "")
    elif asked.action == "clock" and asked.aircraft in caller.held:
        raise NotAllowed("own_clock", "only another player may call the clock")
    elif not (asked.action == "chat" and caller.is_host):
        caller.check_seated()


def _name_and_side(caller: Caller) -> tuple[str, str | None]:
    """Return how chat names the caller. His aircraft are always named, so that he cannot pass for another."""
    if caller.seat is None:
        return "The game organiser", None
    player, aircraft = caller.hosted.player_name(caller.seat), caller.hosted.aircraft_names(caller.seat)
    return f"{player} ({aircraft})" if player else aircraft, caller.game.setup.sides[caller.held[0]]
