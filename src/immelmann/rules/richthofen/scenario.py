"""A Richthofen's War scenario: its keys, its checks and what it may leave out."""

import re

from msgspec.structs import asdict, replace

from immelmann.core import hexes
from immelmann.core.charts import Chart, Charts
from immelmann.core.errors import InputError, quote, unknown
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Entry, Scenario, Side, check_roster, find_type
from immelmann.core.shapes import shaped
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.missions.hold_sector import Sector
from immelmann.rules.richthofen.ratings import Ratings, standard_ratings

MOST_MISSIONS = 8


class Dogfight(Scenario[Entry], frozen=True, kw_only=True):
    first: Side = "german"
    missions: tuple[Sector, ...] = ()


def resolve(scenario: Dogfight, charts: Charts) -> tuple[Dogfight, Charts]:
    check_roster(scenario.aircraft)
    entries: list[Entry] = []
    for index, given in enumerate(scenario.aircraft):
        try:
            entry = _resolve_entry(given, charts["aircraft"])
            for other in entries:
                if (other.at, other.altitude) == (entry.at, entry.altitude):
                    raise InputError(f"at: {other.id!r} starts in the same hex at the same height (R4)")
        except InputError as error:
            raise InputError(f"aircraft[{index}].{error} (aircraft {given.id!r})") from None
        entries.append(entry)
    if len(scenario.missions) > MOST_MISSIONS:
        raise InputError(f"missions: at most {MOST_MISSIONS}")
    missions = []
    for index, mission in enumerate(scenario.missions):
        try:
            missions.append(mission.resolved([entry.altitude for entry in entries]))
        except InputError as error:
            raise InputError(f"missions[{index}].{error}") from None
    title = scenario.title or "Richthofen's War"
    resolved = replace(scenario, title=title, aircraft=tuple(entries), missions=tuple(missions))
    return resolved, charts | {"aircraft": charts["aircraft"].only({entry.type for entry in entries})}


def _resolve_entry(entry: Entry, aircraft: Chart) -> Entry:
    type_name = find_type(entry.type, aircraft.rows)
    ratings = shaped(standard_ratings(aircraft, type_name) | entry.ratings, Ratings, "ratings")
    facing = entry.facing.strip().upper()
    speed = ratings.max_speed if entry.speed is None else entry.speed
    if ratings.min_speed > ratings.max_speed:
        raise InputError(f"ratings: min_speed {ratings.min_speed} is over max_speed {ratings.max_speed}")
    if facing not in hexes.FACINGS:
        raise InputError(f"facing: {unknown('facing', entry.facing, hexes.FACINGS)}")
    if entry.altitude % board.HEIGHT_STEP or not board.LOWEST <= entry.altitude <= ratings.ceiling:
        raise InputError(
            f"altitude: must be a multiple of {board.HEIGHT_STEP} m from {board.LOWEST} to the ceiling of "
            f"{ratings.ceiling}, not {quote(entry.altitude)}"
        )
    if not ratings.min_speed <= speed <= ratings.max_speed:
        raise InputError(f"speed: must be {ratings.min_speed} to {ratings.max_speed}, not {quote(speed)}")
    if entry.hits >= ratings.max_damage:
        raise InputError(f"hits: {entry.hits} would already be down, at max_damage {ratings.max_damage}")
    return replace(
        entry,
        type=type_name,
        name=entry.name.strip() or entry.id[0].upper() + entry.id[1:],
        at=_hex(entry.at),
        facing=facing,
        speed=speed,
        ratings=asdict(ratings),
    )


def _hex(given: Hex | str) -> Hex:
    if isinstance(given, str):
        label = re.fullmatch(r"\s*([0-9]{2})([0-9]{2})\s*", given)
        if not label:
            raise InputError(f"at: expected [column, row] or a label such as '2010', not {quote(given)}")
        given = int(label[1]), int(label[2])
    if not board.holds(given):
        raise InputError(
            f"at: {quote(list(given))} is off the board of {board.COLUMNS} columns by {board.ROWS} rows"
        )
    return given
