"""Puts the rules together from the charts, and sets a scenario's aircraft on the board."""

from immelmann.core.charts import Charts
from immelmann.core.fire_orders import Ammo
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Entry, Side, read_place
from immelmann.core.sector import Sector
from immelmann.core.state import start_of
from immelmann.rules.circus import board, damage, scoring, sequence
from immelmann.rules.circus.fire import Fire, ReturnFire
from immelmann.rules.circus.flight import Flight, TurnMode
from immelmann.rules.circus.gunnery import Gunnery
from immelmann.rules.circus.movement import Movement, Plotting
from immelmann.rules.circus.parts import GameConfig, Parts
from immelmann.rules.circus.ratings import AircraftCard, Ratings
from immelmann.rules.circus.scenario import CircusScenario, Photographs, has_observer
from immelmann.rules.circus.sighting import Sighting
from immelmann.rules.circus.state import Plane, State
from immelmann.rules.circus.state_check import StateCheck


def base_parts(charts: Charts) -> Parts:
    """Return the rules without any variant."""
    modes = {name: TurnMode(name, *map(int, row)) for name, row in charts["turning"].rows.items()}
    return Parts(
        flight=Flight(modes),
        gunnery=Gunnery(charts["modifiers"], charts["hits"], charts["crew"]),
        phases=(Sighting(), Fire(), ReturnFire(), Plotting(), Movement()),
        roll_fire=damage.roll_fire,
        sequence=sequence.Sequence(),
        scoring=scoring.Scoring(),
        state_check=StateCheck(),
    )


def _plane(entry: Entry, ratings: Ratings, flight: Flight) -> Plane:
    """Return an aircraft as it starts. Any hits that the scenario gives it have already slowed it."""
    ammo = Ammo(front=ratings.ammo, rear=ratings.rear_ammo)
    return flight.slowed(Plane(**start_of(entry, Plane.FACINGS), ammo=ammo), ratings)


def configure(scenario: CircusScenario, charts: Charts, parts: Parts) -> GameConfig:
    """Return what a resolved scenario fixes, with its aircraft at their starting places."""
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
        start=State(planes={e.id: _plane(e, cards[e.id].ratings, parts.flight) for e in scenario.aircraft}),
        turns=scenario.turns,
        sectors=tuple(mission for mission in scenario.missions if isinstance(mission, Sector)),
        targets=targets,
        to_photograph=wanted,
    )
