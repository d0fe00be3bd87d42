"""Puts the rules together from the charts, and sets a scenario's aircraft on the board."""

from msgspec.structs import replace

from immelmann.core import squares
from immelmann.core.charts import Charts
from immelmann.core.scenario import read_place
from immelmann.rules.patrol import damage, flight, going_home, groups, scoring, sequence, tailing
from immelmann.rules.patrol.cards import Cards, Hands
from immelmann.rules.patrol.fire import Fire
from immelmann.rules.patrol.maneuvers import Maneuver
from immelmann.rules.patrol.movement import Movement
from immelmann.rules.patrol.parts import GameConfig, Parts
from immelmann.rules.patrol.scenario import PatrolEntry, PatrolScenario, card_of
from immelmann.rules.patrol.sighting import Sighting
from immelmann.rules.patrol.standing_orders import STANDING_ORDERS
from immelmann.rules.patrol.state import Plane, RecordSheet, State
from immelmann.rules.patrol.state_check import StateCheck
from immelmann.rules.patrol.tables.shots import CachedGunnery


def base_parts(charts: Charts) -> Parts:
    """Return the rules with no variant in play."""
    return Parts(
        deck={name: Maneuver(name, charts["maneuvers"]) for name in charts["maneuvers"].rows},
        flight=flight.Flight(),
        groups=groups.Groups(),
        sighting=Sighting(),
        gunnery=CachedGunnery(charts["ranges"], charts["hits"]),
        damage=damage.Damage(charts["locations"], charts["criticals"]),
        scoring=scoring.Scoring(),
        state_check=StateCheck(),
        phases=(tailing.Tailing(), sequence.Initiative(), Cards(), Hands(), Movement(), Fire()),
        sequence=sequence.Sequence(),
        attack_restrictions=(tailing.shaken_off,),
        chances_to_get_home=(going_home.escape_from_prison,),
        standing_orders=STANDING_ORDERS,
    )


def _plane(entry: PatrolEntry, new: RecordSheet, parts: Parts) -> Plane:
    assert entry.speed
    ammo = {gun: entry.ammo.get(gun, full) for gun, full in new.ammo.items()}
    plane = Plane(
        id=entry.id,
        side=entry.side,
        at=read_place(entry.at),
        facing=squares.FACINGS.index(entry.facing),
        altitude=entry.altitude,
        speed=entry.speed,
        sheet=replace(new, ammo=ammo, sections=entry.sections),
        hits=entry.hits,
        target=entry.target,
    )
    for prepare in parts.preparations:
        plane = prepare(entry, plane)
    return plane


def configure(scenario: PatrolScenario, charts: Charts, parts: Parts) -> GameConfig:
    """Return all that a resolved scenario fixes, with its aircraft where they start."""
    cards = {entry.id: card_of(entry, charts["aircraft"]) for entry in scenario.aircraft}
    sheets = {entry.id: parts.gunnery.full_load(cards[entry.id], entry.side) for entry in scenario.aircraft}
    start = State(planes={entry.id: _plane(entry, sheets[entry.id], parts) for entry in scenario.aircraft})
    return GameConfig(
        parts=parts,
        cards=cards,
        sheets=sheets,
        start=start,
        turns=scenario.turns,
        box=scenario.box,
        over=scenario.over,
        sectors=scenario.missions,
    )
