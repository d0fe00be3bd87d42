"""The record of a game, format 1.

Each step keeps its events and the state after it, so that a later release can show and continue the game
without judging any old order again.
"""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from immelmann.core.dice import Roll
from immelmann.core.errors import InputError, quote
from immelmann.core.events import Event

FORMAT = 1
MOST_MEGABYTES = 64
# These two actions are not the rules' own. The second marks where a game was played on from another.
NOTICE = "notice"
PLAYED_ON = "played-on"

Face = Annotated[int, Meta(ge=1, le=6)]


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A step is the start of the game, an order or an action, with what came of it.

    `replaces` marks an order that took the place of a sealed one. `typed` are the dice from a real table that
    came with it, and `queue` those still unused afterwards. `drawn` counts the rolls taken from the seed so
    far.
    """

    aircraft: str | None = None
    decision: str | None = None
    order: str | None = None
    replaces: bool = False
    action: str | None = None
    details: dict[str, Any] = {}
    typed: tuple[Face, ...] = ()
    rolls: tuple[Roll, ...] = ()
    drawn: Annotated[int, Meta(ge=0)] = 0
    queue: tuple[Face, ...] = ()
    events: tuple[Event, ...]
    state: Any


class DecisionCounter(Struct):
    """Numbers an aircraft's decisions.

    The number only grows, even through an undo, so no id is used twice.
    """

    number: int = 0
    occasion: str | None = None


class Seat(Struct, frozen=True):
    """A seat is the aircraft that one person or one bot holds."""

    aircraft: tuple[str, ...]
    bot: str | None = None


class Record(Struct, kw_only=True):
    """A whole game.

    `revision` is that of the rules when it began, and `tickets` are behind its decision ids.
    """

    format: int = FORMAT
    revision: int = 1
    scenario: Any
    charts: Any
    seed: str
    seed_hash: str
    seats: tuple[Seat, ...]
    tickets: dict[str, DecisionCounter]
    steps: list[Step]


def played_on_at(record: Record) -> int | None:
    """Return the step at which the game was last played on from another. Earlier steps are that game's."""
    return max((index for index, step in enumerate(record.steps) if step.action == PLAYED_ON), default=None)


def decode(text: str | bytes) -> Record:
    """Read a record's JSON.

    Its scenario, charts and states stay plain data until `create.resume` checks them.
    """
    try:
        raw = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"is not a saved game: {error}") from None
    if not isinstance(raw, dict) or "format" not in raw:
        raise InputError("is not a saved game: the key 'format' is missing")
    if raw["format"] != FORMAT:
        raise InputError(f"format: is {quote(raw['format'])}, but this release reads format {FORMAT}")
    if "viewer" in raw:
        raise InputError(
            "is one player's account of an unfinished game, so it has no secrets to play on from"
        )
    try:
        return msgspec.convert(raw, Record)
    except msgspec.ValidationError as error:
        raise InputError(f"is damaged: {error}") from None
