"""A Richthofen's War scenario: its keys, its checks and what it may leave out."""

from msgspec.structs import asdict, replace

from immelmann.core import hexes
from immelmann.core.charts import Chart, Charts
from immelmann.core.errors import InputError, quote
from immelmann.core.scenario import (
    Entry,
    Scenario,
    Side,
    check_altitude,
    find_type,
    read_facing,
    read_hex,
    resolve_aircraft,
    resolve_missions,
)
from immelmann.core.sector import Sector
from immelmann.core.shapes import shaped
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.missions.hold_sector import MARGIN
from immelmann.rules.richthofen.ratings import Ratings, standard_ratings


class Dogfight(Scenario[Entry], frozen=True, kw_only=True):
    first: Side = "german"
    missions: tuple[Sector, ...] = ()


def resolve(scenario: Dogfight, charts: Charts) -> tuple[Dogfight, Charts]:
    entries = resolve_aircraft(
        scenario.aircraft, lambda entry: _resolve_entry(entry, charts["aircraft"]), "R4"
    )
    heights = [entry.altitude for entry in entries]
    band = max(board.LOWEST, min(heights) - MARGIN), max(heights) + MARGIN
    missions = resolve_missions(
        scenario.missions, lambda each: each.resolved(board.COLUMNS, board.ROWS, *band)
    )
    resolved = replace(
        scenario, title=scenario.title or "Richthofen's War", aircraft=entries, missions=missions
    )
    return resolved, charts | {"aircraft": charts["aircraft"].only({entry.type for entry in entries})}


def _resolve_entry(entry: Entry, aircraft: Chart) -> Entry:
    type_name = find_type(entry.type, aircraft.rows)
    ratings = shaped(standard_ratings(aircraft, type_name) | entry.ratings, Ratings, "ratings")
    speed = ratings.max_speed if entry.speed is None else entry.speed
    if ratings.min_speed > ratings.max_speed:
        raise InputError(f"ratings: min_speed {ratings.min_speed} is over max_speed {ratings.max_speed}")
    check_altitude(entry.altitude, board.HEIGHT_STEP, ratings.ceiling, "m")
    if not ratings.min_speed <= speed <= ratings.max_speed:
        raise InputError(f"speed: must be {ratings.min_speed} to {ratings.max_speed}, not {quote(speed)}")
    if entry.hits >= ratings.max_damage:
        raise InputError(f"hits: {entry.hits} would already be down, at max_damage {ratings.max_damage}")
    return replace(
        entry,
        type=type_name,
        at=read_hex(entry.at, board.COLUMNS, board.ROWS),
        facing=hexes.FACINGS[read_facing(entry.facing, hexes.FACINGS)],
        speed=speed,
        ratings=asdict(ratings),
    )
