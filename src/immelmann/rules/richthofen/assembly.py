"""Puts the rules together from the charts, and sets a scenario's aircraft on the board."""

from immelmann.core import hexes
from immelmann.core.charts import Charts
from immelmann.core.fire_orders import Ammo
from immelmann.core.scenario import Entry
from immelmann.rules.richthofen import scoring, sequence
from immelmann.rules.richthofen.damage import Damage, read_criticals
from immelmann.rules.richthofen.fire import Attack, Defence
from immelmann.rules.richthofen.flight import Flight, read_schedules
from immelmann.rules.richthofen.gunnery import DamageTable, Gunnery
from immelmann.rules.richthofen.lookout import Lookout
from immelmann.rules.richthofen.missions import missions_of
from immelmann.rules.richthofen.movement import Movement
from immelmann.rules.richthofen.parts import GameConfig, Parts
from immelmann.rules.richthofen.ratings import AircraftCard, Scale
from immelmann.rules.richthofen.scenario import RichthofenScenario, card_of
from immelmann.rules.richthofen.sighting import Sighting
from immelmann.rules.richthofen.state import Plane, State


def base_parts(charts: Charts) -> Parts:
    table = DamageTable(charts["damage"])
    return Parts(
        flight=Flight(read_schedules(charts["schedules"])),
        sighting=Sighting(),
        gunnery=Gunnery(table),
        damage=Damage(read_criticals(charts["criticals"])),
        lookout=Lookout(),
        phases=(Movement(), Attack(), Defence()),
        scale=Scale(),
        table=table,
        sequence=sequence.Sequence(),
        scoring=scoring.Scoring(),
    )


def _plane(parts: Parts, entry: Entry, card: AircraftCard) -> Plane:
    assert not isinstance(entry.at, str) and entry.speed
    plane = Plane(
        id=entry.id,
        side=entry.side,
        at=entry.at,
        facing=hexes.FACINGS.index(entry.facing),
        altitude=entry.altitude,
        speed=parts.scale.mp(entry.speed),
        ammo=Ammo(front=card.ratings.ammo, rear=card.ratings.rear_ammo),
        kills=entry.kills,
        hits=parts.scale.boxes(entry.hits),
    )
    return parts.damage.settle(card.ratings, plane)


def configure(scenario: RichthofenScenario, charts: Charts, parts: Parts) -> GameConfig:
    cards = {entry.id: card_of(entry, charts["aircraft"], parts.scale) for entry in scenario.aircraft}
    planes = {entry.id: _plane(parts, entry, cards[entry.id]) for entry in scenario.aircraft}
    missions = missions_of(scenario.missions)
    for mission in missions:
        parts = mission.apply(parts)
        for plane, card in mission.ground(parts):
            planes[plane.id], cards[plane.id] = plane, card
    start, turns = State(planes=planes), parts.scale.turns(scenario.turns)
    return GameConfig(
        parts=parts, cards=cards, start=start, turns=turns, first=scenario.first, missions=missions
    )
