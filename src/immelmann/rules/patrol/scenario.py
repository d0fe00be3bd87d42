"""A Dawn Patrol scenario: its keys, its checks and what it may leave out."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from immelmann.core import squares
from immelmann.core.charts import Chart, Charts
from immelmann.core.errors import InputError, quote, unknown
from immelmann.core.scenario import (
    Entry,
    Scenario,
    check_altitude,
    find_type,
    read_facing,
    read_place,
    resolve_aircraft,
)
from immelmann.core.validation import convert
from immelmann.rules.patrol.ratings import (
    HEIGHT_STEP,
    SECTIONS,
    SLOWEST,
    AircraftCard,
    Ratings,
    band,
    standard_ratings,
)

FARTHEST = 999
Counts = dict[str, Annotated[int, Meta(ge=0, le=999)]]
Coordinate = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]


class PatrolEntry(Entry, frozen=True, kw_only=True):
    target: str | None = None
    sections: Counts = field(default_factory=dict)
    ammo: Counts = field(default_factory=dict)


class PatrolScenario(Scenario[PatrolEntry], frozen=True, kw_only=True):
    box: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    over: Literal["allied", "german", "front"] = "front"
    missions: Annotated[tuple[Any, ...], Meta(max_length=0)] = ()


def resolve(scenario: PatrolScenario, charts: Charts) -> tuple[PatrolScenario, Charts]:
    def resolve_entry(entry: PatrolEntry) -> PatrolEntry:
        enemies = [other.id for other in scenario.aircraft if other.side != entry.side]
        if entry.target not in (None, *enemies):
            raise InputError(f"target: {unknown('enemy', entry.target, enemies)}")
        return _resolve_entry(entry, charts["aircraft"])

    if scenario.box and (scenario.box[0] > scenario.box[2] or scenario.box[1] > scenario.box[3]):
        raise InputError(f"box: expected [west, north, east, south], not {list(scenario.box)}")
    entries = resolve_aircraft(scenario.aircraft, resolve_entry, "P1", "square")
    resolved = replace(scenario, title=scenario.title or "Dawn Patrol", aircraft=entries)
    return resolved, charts | {"aircraft": charts["aircraft"].only({entry.type for entry in entries})}


def card_of(entry: PatrolEntry, aircraft: Chart) -> AircraftCard:
    row, ratings = aircraft.row(entry.type), convert(entry.ratings, Ratings, "ratings")
    return AircraftCard(
        entry.name, ratings, row["sharp_right"] == "yes", ratings.rear_gun or row["shape"] == "two-seater"
    )


def _resolve_entry(given: PatrolEntry, aircraft: Chart) -> PatrolEntry:
    type_name = find_type(given.type, aircraft.rows)
    entry = replace(given, type=type_name, ratings=standard_ratings(aircraft, type_name) | given.ratings)
    card = card_of(entry, aircraft)
    ratings, at = card.ratings, read_place(entry.at)
    if max(map(abs, at)) > FARTHEST:
        raise InputError(f"at: must be within {FARTHEST} squares of [0, 0], not {quote(list(at))}")
    check_altitude(entry.altitude, HEIGHT_STEP, ratings.ceiling, "ft")
    top = ratings.top[band(entry.altitude)]
    speed = min(top, ratings.turn[band(entry.altitude)]) if entry.speed is None else entry.speed
    if speed % 10 or not SLOWEST <= speed <= top:
        raise InputError(f"speed: must be {SLOWEST} to {top} mph, in tens, not {quote(speed)}")
    for gun in entry.ammo:
        if gun not in card.barrels:
            raise InputError(f"ammo: {unknown('gun', gun, card.barrels)}")
    sections = _sections(entry, ratings)
    return replace(
        entry,
        at=at,
        facing=squares.FACINGS[read_facing(entry.facing, squares.FACINGS)],
        speed=speed,
        ratings=asdict(ratings),
        sections=sections,
        hits=sum(sections.values()),
    )


def _sections(entry: PatrolEntry, ratings: Ratings) -> dict[str, int]:
    """Hits that `sections` does not place go one by one to whichever has most room."""
    for name in entry.sections:
        if name not in SECTIONS:
            raise InputError(f"sections: {unknown('section', name, SECTIONS)}")
    profile = dict(zip(SECTIONS, ratings.profile, strict=True))
    hits = {name: entry.sections.get(name, 0) for name in SECTIONS}
    for _ in range(entry.hits - sum(hits.values())):
        hits[max(SECTIONS, key=lambda name: profile[name] - hits[name])] += 1
    for name in SECTIONS:
        if hits[name] >= profile[name]:
            key = "sections" if entry.sections else "hits"
            raise InputError(f"{key}: it would already be down, since {profile[name]} hits destroy {name!r}")
    return {name: hits[name] for name in SECTIONS if hits[name]}
