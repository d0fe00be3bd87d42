"""A Flying Circus scenario: its keys, its checks and what it may leave out."""

import re
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from immelmann.core import hexes
from immelmann.core.charts import Chart, Charts
from immelmann.core.errors import InputError, quote, unknown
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
from immelmann.core.validation import convert
from immelmann.rules.circus import board
from immelmann.rules.circus.ratings import Ratings, standard_ratings

Targets = dict[str, tuple[int, int] | str]
FULL_LOAD = 10


class Photographs(Struct, frozen=True, tag="photographs", tag_field="kind"):
    side: Side
    targets: Annotated[tuple[str, ...], Meta(min_length=1, max_length=12)] = tuple(board.TARGETS)


class CircusScenario(Scenario[Entry], frozen=True, kw_only=True):
    targets: Annotated[Targets, Meta(max_length=12)] = field(default_factory=dict)
    missions: tuple[Sector | Photographs, ...] = ()


def resolve(scenario: CircusScenario, charts: Charts) -> tuple[CircusScenario, Charts]:
    chart = charts["aircraft"]
    entries = resolve_aircraft(scenario.aircraft, lambda entry: _resolve_entry(entry, chart), "C7")
    heights = [entry.altitude for entry in entries]
    targets = _resolve_targets(scenario.targets)

    def resolve_mission(mission: Sector | Photographs) -> Sector | Photographs:
        if isinstance(mission, Sector):
            return mission.resolved(board.COLUMNS, board.ROWS, min(heights), max(heights) + board.LEVEL)
        for name in mission.targets:
            if name not in board.TARGETS | targets:
                raise InputError(f"targets: {unknown('target', name, board.TARGETS | targets)}")
        if not any(entry.side == mission.side and has_observer(entry, chart) for entry in entries):
            raise InputError(f"side: {mission.side!r} has no two-seater to take photographs (C13)")
        return replace(mission, targets=tuple(dict.fromkeys(mission.targets)))

    resolved = replace(
        scenario,
        title=scenario.title or "Flying Circus",
        aircraft=entries,
        targets=targets,
        missions=resolve_missions(scenario.missions, resolve_mission),
    )
    return resolved, charts | {"aircraft": chart.only({entry.type for entry in entries})}


def has_observer(entry: Entry, aircraft: Chart) -> bool:
    return bool(entry.ratings["rear_gun"] != "none" or aircraft.row(entry.type)["shape"] == "two-seater")


def _resolve_targets(given: Targets) -> Targets:
    for name in given:
        if not re.fullmatch(r"\w[\w -]{0,23}", name):
            raise InputError(f"targets: the name {quote(name)} must be 1 to 24 letters, digits or spaces")
    return {name: read_hex(at, board.COLUMNS, board.ROWS, f"targets.{name}") for name, at in given.items()}


def _resolve_entry(entry: Entry, aircraft: Chart) -> Entry:
    type_name = find_type(entry.type, aircraft.rows)
    standard = standard_ratings(aircraft, type_name)
    for gun, load in (("guns", "ammo"), ("rear_gun", "rear_ammo")):
        if standard[gun] == "none" and entry.ratings.get(gun, "none") != "none":
            standard[load] = FULL_LOAD
    ratings = convert(standard | entry.ratings, Ratings, "ratings")
    if ratings.min_speed > ratings.max_speed:
        raise InputError(f"ratings: min_speed {ratings.min_speed} is over max_speed {ratings.max_speed}")
    check_altitude(entry.altitude, board.LEVEL, ratings.ceiling, "ft")
    speed = ratings.max_speed if entry.speed is None else entry.speed
    if not ratings.min_speed <= speed <= ratings.max_speed:
        raise InputError(f"speed: must be {ratings.min_speed} to {ratings.max_speed}, not {quote(speed)}")
    if entry.hits >= ratings.boxes:
        raise InputError(f"hits: {entry.hits} would already be down, under min_speed {ratings.min_speed}")
    facing = read_facing(entry.facing, (*hexes.FACINGS, *board.ROSE)) % 6
    return replace(
        entry,
        type=type_name,
        at=read_hex(entry.at, board.COLUMNS, board.ROWS),
        facing=hexes.FACINGS[facing],
        speed=speed,
        ratings=asdict(ratings),
    )
