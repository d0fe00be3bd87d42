"""Puts the rules together from the charts, and sets a scenario's aircraft on the board."""

from immelmann.core import hexes
from immelmann.core.charts import Charts
from immelmann.core.fire_orders import Ammo
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Entry, Side, read_place
from immelmann.core.sector import Sector
from immelmann.rules.circus import board, scoring, sequence
from immelmann.rules.circus.fire import Fire, ReturnFire
from immelmann.rules.circus.flight import read_turn_modes
from immelmann.rules.circus.gunnery import Gunnery
from immelmann.rules.circus.moving import Moving
from immelmann.rules.circus.parts import GameConfig, Parts
from immelmann.rules.circus.plotting import Plotting
from immelmann.rules.circus.ratings import AircraftCard, Ratings
from immelmann.rules.circus.scenario import CircusScenario, Photographs, has_observer
from immelmann.rules.circus.sighting import Sighting
from immelmann.rules.circus.state import Plane, State


def base_parts(charts: Charts) -> Parts:
    return Parts(
        turn_modes=read_turn_modes(charts["turning"]),
        gunnery=Gunnery(charts["modifiers"], charts["hits"], charts["crew"]),
        phases=(Sighting(), Fire(), ReturnFire(), Plotting(), Moving()),
        sequence=sequence.Sequence(),
        scoring=scoring.Scoring(),
    )


def _plane(entry: Entry, ratings: Ratings) -> Plane:
    assert entry.speed
    return Plane(
        id=entry.id,
        side=entry.side,
        at=read_place(entry.at),
        facing=hexes.FACINGS.index(entry.facing),
        altitude=entry.altitude,
        speed=min(entry.speed, ratings.max_speed - entry.hits),
        ammo=Ammo(front=ratings.ammo, rear=ratings.rear_ammo),
        hits=entry.hits,
    )


def configure(scenario: CircusScenario, charts: Charts, parts: Parts) -> GameConfig:
    cards = {
        entry.id: AircraftCard(entry.name, Ratings(**entry.ratings), has_observer(entry, charts["aircraft"]))
        for entry in scenario.aircraft
    }
    targets = board.TARGETS | {name: read_place(at) for name, at in scenario.targets.items()}
    wanted: dict[Side, dict[str, Hex]] = {}
    for mission in scenario.missions:
        if isinstance(mission, Photographs):
            wanted.setdefault(mission.side, {}).update({name: targets[name] for name in mission.targets})
    return GameConfig(
        parts=parts,
        cards=cards,
        start=State(planes={entry.id: _plane(entry, cards[entry.id].ratings) for entry in scenario.aircraft}),
        turns=scenario.turns,
        sectors=tuple(mission for mission in scenario.missions if isinstance(mission, Sector)),
        targets=targets,
        to_photograph=wanted,
    )
