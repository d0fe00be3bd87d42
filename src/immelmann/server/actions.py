"""What belongs to no decision: resigning, chat, the clock's calls and the host's powers."""

from collections.abc import Callable

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.server.club import Club, Visit
from immelmann.server.refusals import Refusal


class Action(Struct, forbid_unknown_fields=True):
    action: str
    aircraft: str | None = None
    text: str = ""  # chat
    order: str = ""  # draft
    finished: bool = False  # draft
    points: float = 10  # award
    reason: str = "Forced an escape"  # award
    player: str = "novice"  # bot


def _resign(club: Club, visit: Visit, asked: Action) -> None:
    aircraft = visit.held if asked.aircraft is None else (asked.aircraft,)
    visit.check_holds(aircraft[0] if aircraft else "")
    with club.changing(visit.id):
        visit.game.act("resign", aircraft=aircraft)


def _chat(club: Club, visit: Visit, asked: Action) -> None:
    if not (visit.held or visit.is_host):
        visit.check_holds("")
    with club.changing(visit.id):
        visit.table.say(visit.seat, asked.text)


def _draft(club: Club, visit: Visit, asked: Action) -> None:
    visit.check_holds(asked.aircraft or "")
    visit.table.clocks.draft(visit.game, asked.aircraft or "", asked.order, asked.finished)


def _call_clock(club: Club, visit: Visit, asked: Action) -> None:
    if not visit.held:
        visit.check_holds("")
    if asked.aircraft in visit.held:
        raise Refusal(403, "own_clock", "only another player may call the clock")
    _work_clock(club, visit, asked)


def _work_clock(club: Club, visit: Visit, asked: Action) -> None:
    with club.changing(visit.id):
        visit.table.clocks.call(visit.game, asked.action, asked.aircraft or "")


def _award(club: Club, visit: Visit, asked: Action) -> None:
    with club.changing(visit.id):
        visit.game.act("award", aircraft=asked.aircraft or "", points=asked.points, reason=asked.reason)


def _reissue(club: Club, visit: Visit, asked: Action) -> Json:
    return {"invite": club.reseat(visit.id, asked.aircraft or "", None)}


def _bot(club: Club, visit: Visit, asked: Action) -> None:
    club.reseat(visit.id, asked.aircraft or "", asked.player)


_Handlers = dict[str, Callable[[Club, Visit, Action], Json | None]]
_FOR_PLAYERS: _Handlers = {"resign": _resign, "chat": _chat, "draft": _draft, "clock": _call_clock}
_FOR_THE_HOST: _Handlers = {
    "stop-clock": _work_clock,
    "restart-clock": _work_clock,
    "award": _award,
    "reissue": _reissue,
    "bot": _bot,
}


def perform(club: Club, visit: Visit, asked: Action) -> Json:
    """Gives whatever the answer holds beside the view."""
    handlers = _FOR_PLAYERS | _FOR_THE_HOST
    if asked.action not in handlers:
        raise InputError(unknown("action", asked.action, handlers))
    if asked.action in _FOR_THE_HOST and not visit.is_host:
        raise Refusal(403, "not_host", f"{asked.action} needs the host's token")
    return handlers[asked.action](club, visit, asked) or {}
