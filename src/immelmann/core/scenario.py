"""The keys that every rule system's scenarios have. A rule system adds its own by subclassing."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from immelmann.core.errors import InputError, quote, unknown

Side = Literal["allied", "german"]
SIDES: tuple[Side, Side] = ("allied", "german")
SIDE_NAMES = {"allied": "Allies", "german": "Germans"}
MOST_A_SIDE = 8

# Orders name aircraft by id, so an id is one word and no word of the notation.
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,23}")
_RESERVED = ("fire", "front", "rear", "hold")


class Entry(Struct, frozen=True, kw_only=True):
    """One aircraft as it starts."""

    id: str
    type: str
    side: Side
    at: tuple[int, int] | str
    facing: str
    altitude: int
    name: Annotated[str, Meta(max_length=40)] = ""
    speed: int | None = None
    kills: Annotated[int, Meta(ge=0, le=999)] = 0
    hits: Annotated[int, Meta(ge=0, le=999)] = 0
    ratings: dict[str, Any] = {}


E = TypeVar("E", bound=Entry)


class Scenario(Struct, Generic[E], frozen=True, kw_only=True):
    rules: str
    aircraft: tuple[E, ...]
    title: Annotated[str, Meta(max_length=200)] = ""
    briefing: Annotated[str, Meta(max_length=2000)] = ""
    variants: tuple[str, ...] = ()
    turns: Annotated[int, Meta(ge=1, le=200)] = 20


def enemy_of(side: Side) -> Side:
    return "german" if side == "allied" else "allied"


def check_roster(aircraft: Sequence[Entry]) -> None:
    for side in SIDES:
        flying = sum(entry.side == side for entry in aircraft)
        if not 1 <= flying <= MOST_A_SIDE:
            raise InputError(f"aircraft: each side needs 1 to {MOST_A_SIDE}, but side {side!r} has {flying}")
    taken: set[str] = set()
    for entry in aircraft:
        if not _ID.fullmatch(entry.id) or entry.id.lower() in _RESERVED:
            raise InputError(
                f"aircraft: id {quote(entry.id)} must be 1 to 24 letters, digits, '-' or '_', "
                f"and none of {', '.join(_RESERVED)}"
            )
        if entry.id.lower() in taken:
            raise InputError(f"aircraft: id {entry.id!r} is used twice")
        taken.add(entry.id.lower())


def find_type(name: str, types: Iterable[str]) -> str:
    """The type with this name, whatever its case, stops and spaces: "albatros DII" is "Albatros D.II"."""

    def bare(text: str) -> str:
        return re.sub(r"[\W_]", "", text).lower()

    known = {bare(known): known for known in types}
    if bare(name) not in known:
        raise InputError(f"type: {unknown('aircraft type', name, known.values())}")
    return known[bare(name)]
