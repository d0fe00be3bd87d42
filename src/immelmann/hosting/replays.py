"""A player may look back at a game, play on from any point of a finished one, or open a saved record."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.scenario import SIDES
from immelmann.game import history, record
from immelmann.game.create import resume
from immelmann.game.game import Game
from immelmann.hosting.errors import NotAllowed, NotFound
from immelmann.hosting.game_host import GameHost
from immelmann.hosting.seats import Caller, Created, NewSeat, create

Viewpoint = Literal["mine", "allied", "german", "all"]


class Branch(Struct):
    """This asks for a new game from the moment when the log, as these `eyes` see it, had `shown` events."""

    eyes: Viewpoint
    shown: Annotated[int, Meta(ge=0)]
    seats: list[NewSeat]


def moment(caller: Caller, eyes: Viewpoint, shown: int | None) -> Json:
    """Return a view as it was when its log had `shown` events, or as it is now if that is None."""
    game, viewer = caller.game, _viewer(caller, eyes)
    if shown is None:
        return game.view(*viewer)
    step = _steps_at(game, viewer, shown)[-1]
    view = history.as_it_was(game, step).view(*viewer)
    # Otherwise whoever takes a reissued seat could look back at what its last player had sealed.
    for aircraft in history.withdrawn_later(game, step):
        view["aircraft"][aircraft].pop("sealed", None)
    return view


def branch(caller: Caller, asked: Branch) -> Created:
    """Host a new game that starts from an earlier position of a finished one, with fresh dice."""
    if not caller.game.outcome:
        raise NotAllowed("not_over", "only a finished game can be played on from an earlier position")
    step = _steps_at(caller.game, _viewer(caller, asked.eyes), asked.shown)[0]
    return create(caller.game_host, history.play_on(caller.game, step), asked.seats)


def read_record(content: bytes) -> Game:
    """Return the game in a file. An unfinished one gets fresh dice, since the file gives away its seed."""
    try:
        game = resume(record.decode(content))
    except InputError as error:
        raise InputError(f"the file {error}") from None
    return game if game.outcome else history.play_on(game, len(game.record.steps) - 1)


def host_record(game_host: GameHost, game: Game) -> Json:
    """Host a game that `read_record` gave. Its opener organises it, and gets both sides."""
    seats = [NewSeat(game.setup.flight(side), "me") for side in SIDES]
    return {"created": create(game_host, game, seats), "seats": seats}


def _steps_at(game: Game, viewer: list[str], shown: int) -> list[int]:
    if not history.is_kept(game, viewer, shown):
        reason = "this game was played on from another, and its record has no positions from before that"
        raise NotFound("not_kept", reason)
    return history.steps_at(game, viewer, shown)


def _viewer(caller: Caller, eyes: Viewpoint) -> list[str]:
    """Return the aircraft whose knowledge a viewpoint shows, if the caller may see it."""
    if eyes == "mine":
        return list(caller.held)
    if not caller.game.outcome:
        raise NotAllowed("not_over", "until the game is over, it can be seen only from your own seat")
    return list(caller.game.setup.sides) if eyes == "all" else caller.game.setup.flight(eyes)
