"""The record of a game, and its JSON.

Each step keeps its events and the state after it, so that a later release can show and continue the game
without judging any old order again.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType
from msgspec.structs import asdict, replace

from immelmann.core.dice import Roll
from immelmann.core.errors import InputError, quote
from immelmann.core.events import Event
from immelmann.files.disk import MEGABYTE
from immelmann.game.slices import Slices, finish

FORMAT = 1
SHORT_FORMAT = 2  # It differs only in that a state leaves out the aircraft that are as they were.
MOST_MEGABYTES = 64
# These two bound the memory that a short record can unfold into.
_MOST_SHORT_STEPS = 60_000
_MOST_PIECES = 128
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


class _Kind(Struct):
    """These keys say what kind of file it is. Reading only them builds nothing from the rest."""

    format: Any = UNSET
    viewer: Raw | UnsetType = UNSET


class _Outline(Record, kw_only=True):
    steps: list[Raw]  # type: ignore[assignment]


def encode(record: Record) -> bytes:
    """Return a record's JSON, in the format that `choosing_format` gives."""
    return b"".join(pieces(record, finish(choosing_format(record))))


def choosing_format(record: Record) -> Slices[int]:
    """Return the full format if the record is within the limit in that, and otherwise the short one.

    Raise `InputError` if even that is over the limit, so that nothing is written which cannot be opened.
    """
    if (yield from _fitting(record, FORMAT)):
        return FORMAT
    if len(record.steps) <= _MOST_SHORT_STEPS and (yield from _fitting(record, SHORT_FORMAT)):
        return SHORT_FORMAT
    raise InputError(f"the record is over the limit of {MOST_MEGABYTES} MB or {_MOST_SHORT_STEPS:,} steps")


def _fitting(record: Record, format_number: int) -> Slices[bool]:
    size = 0
    for piece in pieces(record, format_number):
        size += len(piece)
        if size > MOST_MEGABYTES * MEGABYTE:
            return False
        yield
    return True


def pieces(record: Record, format_number: int) -> Iterator[bytes]:
    """Yield a record's JSON a step at a time. This relies on `steps` being its last field."""
    yield msgspec.json.encode(replace(record, format=format_number, steps=[])).removesuffix(b"]}")
    for number, step in enumerate(encode_steps(record.steps, format_number == SHORT_FORMAT)):
        yield b"," + step if number else step
    yield b"]}"


def encode_steps(steps: Iterable[Step], short: bool) -> Iterator[bytes]:
    """Yield the JSON of each step, as `decode_steps` reads it."""
    return map(msgspec.json.encode, _shortened(steps) if short else steps)


def _shortened(steps: Iterable[Step]) -> Iterator[Step]:
    """Yield the steps, each with only the aircraft and pieces that differ from the step before."""
    before: dict[str, Any] = {}
    for step in steps:
        changed = {name: plane for name, plane in step.state.planes.items() if plane != before.get(name)}
        yield replace(step, state=replace(step.state, planes=changed))
        before = step.state.planes


def decode(text: str | bytes) -> Record:
    """Read a record's JSON, in either format.

    Its scenario, charts and states stay plain data until `create.resume` checks them.
    """
    try:
        kind = msgspec.json.decode(text, type=_Kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"is not a saved game: {error}") from None
    if kind.format is UNSET:
        raise InputError("is not a saved game: the key 'format' is missing")
    if kind.format not in (FORMAT, SHORT_FORMAT):
        known = f"formats {FORMAT} and {SHORT_FORMAT}"
        raise InputError(f"format: is {quote(kind.format)}, but this release reads {known}")
    if kind.viewer is not UNSET:
        raise InputError(
            "is one player's account of an unfinished game, so it has no secrets to play on from"
        )
    try:
        outline = msgspec.json.decode(text, type=_Outline)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"is damaged: {error}") from None
    short = kind.format == SHORT_FORMAT
    if short and len(outline.steps) > _MOST_SHORT_STEPS:
        raise InputError(f"is over the limit of {_MOST_SHORT_STEPS:,} steps")
    try:
        steps = list(decode_steps(outline.steps, short))
    except InputError as error:
        raise InputError(f"is damaged: {error}") from None
    fields: dict[str, Any] = {**asdict(outline), "format": FORMAT, "steps": steps}
    return Record(**fields)


def decode_steps(encoded: Iterable[bytes | Raw], short: bool = False) -> Iterator[Step]:
    """Read the JSON of each step. In the `short` format, an aircraft that a step leaves out is as it was.

    An aircraft that is as it was shares one object with the step before, since they fill most of a record.
    """
    before: dict[str, Any] = {}
    for number, text in enumerate(encoded):
        try:
            step = msgspec.json.decode(text, type=Step)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise InputError(f"step {number}: {error}") from None
        planes = step.state.get("planes") if isinstance(step.state, dict) else None
        if not isinstance(planes, dict) or len(planes) > _MOST_PIECES:
            raise InputError(f"step {number}: its state has no table of the game's aircraft")
        if short and number and not planes.keys() <= before.keys():
            raise InputError(f"step {number}: its state has an aircraft that the first lacks")
        if not short and planes.keys() != before.keys():
            before = {}
        before = before | {name: plane for name, plane in planes.items() if plane != before.get(name)}
        step.state["planes"] = before
        yield step
