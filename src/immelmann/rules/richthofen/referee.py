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
from immelmann.core.rules import Decision, Outcome
from immelmann.core.scenario import Entry
from immelmann.rules.richthofen import scoring, sequence, views
from immelmann.rules.richthofen.damage import Damage, read_criticals
from immelmann.rules.richthofen.fire import Attack, Defence
from immelmann.rules.richthofen.flight import Flight, read_schedules
from immelmann.rules.richthofen.gunnery import DamageTable, Gunnery
from immelmann.rules.richthofen.lookout import Lookout
from immelmann.rules.richthofen.missions import missions_of
from immelmann.rules.richthofen.movement import Movement
from immelmann.rules.richthofen.moves import Moves
from immelmann.rules.richthofen.parts import GameConfig, Parts, Phase, Transition
from immelmann.rules.richthofen.ratings import AircraftCard, Scale
from immelmann.rules.richthofen.scenario import RichthofenScenario, card_of
from immelmann.rules.richthofen.sighting import Sighting
from immelmann.rules.richthofen.state import Plane, State
from immelmann.rules.richthofen.variants import VARIANTS


@lru_cache(maxsize=16)
def _parts(variants: frozenset[str], encoded_charts: bytes) -> Parts:
    charts = msgspec.json.decode(encoded_charts, type=Charts)
    table = DamageTable(charts["damage"])
    parts = Parts(
        flight=Flight(read_schedules(charts["schedules"])),
        sighting=Sighting(),
        gunnery=Gunnery(table),
        damage=Damage(read_criticals(charts["criticals"])),
        lookout=Lookout(),
        phases=(Movement(), Attack(), Defence()),
        scale=Scale(),
        table=table,
    )
    for about, apply in VARIANTS:
        if about.name in variants:
            parts = apply(parts, charts)
    return parts


def _plane(parts: Parts, entry: Entry, card: AircraftCard) -> Plane:
    assert not isinstance(entry.at, str) and entry.speed
    ammo = Ammo(front=card.ratings.ammo, rear=card.ratings.rear_ammo)
    facing = hexes.FACINGS.index(entry.facing)
    plane = Plane(
        entry.id,
        entry.side,
        entry.at,
        facing,
        entry.altitude,
        parts.scale.mp(entry.speed),
        ammo,
        kills=entry.kills,
        hits=parts.scale.boxes(entry.hits),
    )
    return parts.damage.settle(card.ratings, plane)


class Referee(referee.Referee[GameConfig, State]):
    def __init__(self, scenario: RichthofenScenario, charts: Charts) -> None:
        parts = _parts(frozenset(scenario.variants), referee.shared_charts(charts))
        cards = {entry.id: card_of(entry, charts["aircraft"], parts.scale) for entry in scenario.aircraft}
        planes = {entry.id: _plane(parts, entry, cards[entry.id]) for entry in scenario.aircraft}
        missions = missions_of(scenario.missions)
        for mission in missions:
            parts = mission.apply(parts)
            for plane, card in mission.ground(parts):
                planes[plane.id], cards[plane.id] = plane, card
        turns = parts.scale.turns(scenario.turns)
        self.config = GameConfig(parts, cards, State(planes), scenario.first, turns, missions)
        self.ground = {p.id: p.side for p in planes.values() if not cards[p.id].is_aircraft}
        self.viewer = views.Viewer(self.config, scenario, charts)

    def start(self, dice: Dice) -> tuple[State, list[Event]]:
        transition = Transition(self.config, self.config.start, dice)
        for mission in self.config.missions:
            mission.begin(transition)
        sequence.begin_segment(transition)
        sequence.advance(transition)
        return transition.state, transition.events

    def decisions(self, state: State) -> dict[str, Decision]:
        phase = self.phase(state)
        return dict.fromkeys(phase.ready(state), Decision(phase.decision, f"{state.segment} {state.phase}"))

    def phase(self, state: State) -> Phase:
        return sequence.phase_of(self.config, state)

    def moves(self, state: State, aircraft: str) -> Moves:
        phase = self.phase(state)
        if not isinstance(phase, Movement):
            raise IllegalOrder("R2", f"it is not the time for {self.config.name(aircraft)} to move")
        return phase.moves(self.config, state, aircraft)

    def apply(self, state: State, aircraft: str, order: str, dice: Dice) -> tuple[State, list[Event]]:
        transition = Transition(self.config, state, dice)
        self.phase(state).take(transition, aircraft, order)
        sequence.advance(transition)
        return transition.state, transition.events

    def act(self, state: State, action: str, details: Json, dice: Dice) -> tuple[State, list[Event]]:
        if action != "resign":
            raise InputError(unknown("action", action, ["resign"]))
        transition = Transition(self.config, state, dice)
        for aircraft in transition.resign(details, "R19"):
            transition.down(state.planes[aircraft], "R19", "is given up by its player, and counts as down")
        sequence.advance(transition)
        return transition.state, transition.events

    def outcome(self, state: State) -> Outcome | None:
        return scoring.outcome(self.config, state) if state.over else None
