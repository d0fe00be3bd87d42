"""The keys that every rule system's scenarios have. A rule system adds its own by subclassing."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.core.errors import InputError, quote, unknown
from immelmann.core.words import bare

Side = Literal["allied", "german"]
SIDES: tuple[Side, Side] = ("allied", "german")
SIDE_NAMES = {"allied": "Allies", "german": "Germans"}
MOST_A_SIDE = 8
MOST_MISSIONS = 8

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
M = TypeVar("M")


class Scenario(Struct, Generic[E], frozen=True, kw_only=True):
    rules: str
    aircraft: tuple[E, ...]
    title: Annotated[str, Meta(max_length=200)] = ""
    briefing: Annotated[str, Meta(max_length=2000)] = ""
    variants: tuple[str, ...] = ()
    turns: Annotated[int, Meta(ge=1, le=200)] = 20
    uneven: bool = False  # history made it so


def enemy_of(side: Side) -> Side:
    return "german" if side == "allied" else "allied"


def _check_roster(aircraft: Sequence[Entry]) -> None:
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


def resolve_aircraft(
    aircraft: Sequence[E], resolve: Callable[[E], E], rule: str, cell: str = "hex"
) -> tuple[E, ...]:
    """Check the roster, and fill in each entry. `rule` is the one that keeps two aircraft apart."""
    _check_roster(aircraft)
    entries: list[E] = []
    for index, given in enumerate(aircraft):
        try:
            entry = replace(resolve(given), name=given.name.strip() or given.id[0].upper() + given.id[1:])
            for other in entries:
                if (other.at, other.altitude) == (entry.at, entry.altitude):
                    raise InputError(
                        f"at: {other.id!r} starts in the same {cell} at the same height ({rule})"
                    )
        except InputError as error:
            raise InputError(f"aircraft[{index}].{error} (aircraft {given.id!r})") from None
        entries.append(entry)
    return tuple(entries)


def resolve_missions(missions: Sequence[M], resolve: Callable[[M], M]) -> tuple[M, ...]:
    if len(missions) > MOST_MISSIONS:
        raise InputError(f"missions: at most {MOST_MISSIONS}")
    resolved = []
    for index, mission in enumerate(missions):
        try:
            resolved.append(resolve(mission))
        except InputError as error:
            raise InputError(f"missions[{index}].{error}") from None
    return tuple(resolved)


def read_place(given: tuple[int, int] | str, key: str = "at") -> tuple[int, int]:
    if not isinstance(given, str):
        return given
    label = re.fullmatch(r"\s*([0-9]{2})([0-9]{2})\s*", given)
    if not label:
        raise InputError(f"{key}: expected [column, row] or a label such as '2010', not {quote(given)}")
    return int(label[1]), int(label[2])


def read_hex(given: tuple[int, int] | str, columns: int, rows: int, key: str = "at") -> tuple[int, int]:
    at = read_place(given, key)
    if not (1 <= at[0] <= columns and 1 <= at[1] <= rows):
        raise InputError(f"{key}: {quote(list(at))} is off the board of {columns} columns by {rows} rows")
    return at


def read_facing(given: str, facings: Sequence[str]) -> int:
    if given.strip().upper() not in facings:
        raise InputError(f"facing: {unknown('facing', given, facings)}")
    return facings.index(given.strip().upper())


def check_altitude(altitude: int, step: int, ceiling: int, unit: str) -> None:
    if altitude % step or not step <= altitude <= ceiling:
        raise InputError(
            f"altitude: must be a multiple of {step} {unit} from {step} to the ceiling of {ceiling}, "
            f"not {quote(altitude)}"
        )


def find_type(name: str, types: Iterable[str]) -> str:
    """The type with this name, whatever its case, stops and spaces: "albatros DII" is "Albatros D.II"."""
    known = {bare(known): known for known in types}
    if bare(name) not in known:
        raise InputError(f"type: {unknown('aircraft type', name, known.values())}")
    return known[bare(name)]
