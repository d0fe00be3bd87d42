"""Puts the parts together for one scenario, behind the Rules protocol."""

from functools import lru_cache

import msgspec

from immelmann.core import hexes, referee
from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, InputError, unknown
from immelmann.core.events import Event
from immelmann.core.fire_orders import Ammo
from immelmann.core.hexes import Hex
from immelmann.core.rules import Decision, Outcome
from immelmann.core.scenario import Entry, Side, read_place
from immelmann.core.sector import Sector
from immelmann.rules.circus import board, scoring, sequence, views
from immelmann.rules.circus.fire import Fire, ReturnFire
from immelmann.rules.circus.flight import read_turn_modes
from immelmann.rules.circus.gunnery import Gunnery
from immelmann.rules.circus.moves import Moves
from immelmann.rules.circus.moving import Moving
from immelmann.rules.circus.parts import GameConfig, Parts, Phase, Transition
from immelmann.rules.circus.plotting import Plotting
from immelmann.rules.circus.ratings import AircraftCard, Ratings
from immelmann.rules.circus.scenario import CircusScenario, Photographs, has_observer
from immelmann.rules.circus.sighting import Sighting
from immelmann.rules.circus.state import Plane, State
from immelmann.rules.circus.variants import VARIANTS


@lru_cache(maxsize=16)
def _parts(variants: frozenset[str], encoded_charts: bytes) -> Parts:
    charts = msgspec.json.decode(encoded_charts, type=Charts)
    parts = Parts(
        turn_modes=read_turn_modes(charts["turning"]),
        gunnery=Gunnery(charts["modifiers"], charts["hits"], charts["crew"]),
        phases=(Sighting(), Fire(), ReturnFire(), Plotting(), Moving()),
    )
    for about, apply in VARIANTS:
        if about.name in variants:
            parts = apply(parts)
    return parts


def _plane(entry: Entry, ratings: Ratings) -> Plane:
    assert entry.speed
    return Plane(
        entry.id,
        entry.side,
        read_place(entry.at),
        hexes.FACINGS.index(entry.facing),
        entry.altitude,
        min(entry.speed, ratings.max_speed - entry.hits),
        Ammo(front=ratings.ammo, rear=ratings.rear_ammo),
        hits=entry.hits,
    )


class Referee(referee.Referee[GameConfig, State]):
    def __init__(self, scenario: CircusScenario, charts: Charts) -> None:
        cards = {
            entry.id: AircraftCard(
                entry.name, Ratings(**entry.ratings), has_observer(entry, charts["aircraft"])
            )
            for entry in scenario.aircraft
        }
        targets = board.TARGETS | {name: read_place(at) for name, at in scenario.targets.items()}
        wanted: dict[Side, dict[str, Hex]] = {}
        for mission in scenario.missions:
            if isinstance(mission, Photographs):
                wanted.setdefault(mission.side, {}).update({name: targets[name] for name in mission.targets})
        self.config = GameConfig(
            _parts(frozenset(scenario.variants), referee.shared_charts(charts)),
            cards,
            State({entry.id: _plane(entry, cards[entry.id].ratings) for entry in scenario.aircraft}),
            scenario.turns,
            tuple(mission for mission in scenario.missions if isinstance(mission, Sector)),
            wanted,
        )
        self.viewer = views.Viewer(self.config, scenario, charts["aircraft"], targets)

    def start(self, dice: Dice) -> tuple[State, list[Event]]:
        transition = Transition(self.config, self.config.start, dice)
        sequence.begin_turn(transition)
        sequence.advance(transition)
        return transition.state, transition.events

    def decisions(self, state: State) -> dict[str, Decision]:
        kind, occasion = self.phase(state).decision, f"{state.clock} {state.phase}"
        return {aircraft: Decision(kind, occasion, aircraft in state.sealed) for aircraft in state.asked}

    def phase(self, state: State) -> Phase:
        return self.config.phase(state)

    def moves(self, state: State, aircraft: str) -> Moves:
        if not isinstance(self.phase(state), Plotting):
            raise IllegalOrder("C2", f"it is not the time for {self.config.name(aircraft)} to plot")
        return Moves(self.config, state, aircraft)

    def apply(self, state: State, aircraft: str, order: str, dice: Dice) -> tuple[State, list[Event]]:
        transition = Transition(self.config, state, dice)
        self.phase(state).take(transition, aircraft, order)
        sequence.advance(transition)
        return transition.state, transition.events

    def act(self, state: State, action: str, details: Json, dice: Dice) -> tuple[State, list[Event]]:
        if action != "resign":
            raise InputError(unknown("action", action, ["resign"]))
        transition = Transition(self.config, state, dice)
        for aircraft in transition.resign(details, "C13"):
            transition.down(aircraft, "C13", "is given up by its player, and counts as down")
        sequence.advance(transition)
        return transition.state, transition.events

    def outcome(self, state: State) -> Outcome | None:
        return scoring.outcome(self.config, state) if state.over else None
