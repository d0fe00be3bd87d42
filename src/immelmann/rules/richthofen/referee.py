"""Puts the parts together for one scenario, behind the Rules protocol."""

from functools import lru_cache

import msgspec

from immelmann.core import hexes, referee
from immelmann.core.charts import Charts
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, InputError, unknown
from immelmann.core.events import Event
from immelmann.core.fire_orders import Ammo
from immelmann.core.protocol import Decision, Json, Outcome
from immelmann.core.scenario import Entry
from immelmann.rules.richthofen import scoring, sequence, views
from immelmann.rules.richthofen.damage import Damage, read_criticals
from immelmann.rules.richthofen.fight import Fight, Parts, Phase, Play
from immelmann.rules.richthofen.fire import Attack, Defence
from immelmann.rules.richthofen.flight import Flight, read_schedules
from immelmann.rules.richthofen.gunnery import DamageTable, Gunnery
from immelmann.rules.richthofen.lookout import Lookout
from immelmann.rules.richthofen.missions import missions_of
from immelmann.rules.richthofen.movement import Movement
from immelmann.rules.richthofen.moves import Moves
from immelmann.rules.richthofen.ratings import Card, Scale
from immelmann.rules.richthofen.scenario import Dogfight, card_of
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


def _plane(parts: Parts, entry: Entry, card: Card) -> Plane:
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


class Referee(referee.Referee[Fight, State]):
    def __init__(self, scenario: Dogfight, charts: Charts) -> None:
        parts = _parts(frozenset(scenario.variants), referee.shared_charts(charts))
        cards = {entry.id: card_of(entry, charts["aircraft"], parts.scale) for entry in scenario.aircraft}
        planes = {entry.id: _plane(parts, entry, cards[entry.id]) for entry in scenario.aircraft}
        missions = missions_of(scenario.missions)
        for mission in missions:
            parts = mission.apply(parts)
            for plane, card in mission.ground(parts):
                planes[plane.id], cards[plane.id] = plane, card
        turns = parts.scale.turns(scenario.turns)
        self.fight = Fight(parts, cards, State(planes), scenario.first, turns, missions)
        self.ground = {p.id: p.side for p in planes.values() if not cards[p.id].is_aircraft}
        self.viewer = views.Viewer(self.fight, scenario, charts)

    def start(self, dice: Dice) -> tuple[State, list[Event]]:
        play = Play(self.fight, self.fight.start, dice)
        for mission in self.fight.missions:
            mission.begin(play)
        sequence.begin_segment(play)
        sequence.advance(play)
        return play.state, play.events

    def decisions(self, state: State) -> dict[str, Decision]:
        phase = self.phase(state)
        return dict.fromkeys(phase.ready(state), Decision(phase.decision, f"{state.segment} {state.phase}"))

    def phase(self, state: State) -> Phase:
        return sequence.phase_of(self.fight, state)

    def moves(self, state: State, aircraft: str) -> Moves:
        phase = self.phase(state)
        if not isinstance(phase, Movement):
            raise IllegalOrder("R2", f"it is not the time for {self.fight.name(aircraft)} to move")
        return phase.moves(self.fight, state, aircraft)

    def apply(self, state: State, aircraft: str, order: str, dice: Dice) -> tuple[State, list[Event]]:
        play = Play(self.fight, state, dice)
        self.phase(state).take(play, aircraft, order)
        sequence.advance(play)
        return play.state, play.events

    def act(self, state: State, action: str, details: Json, dice: Dice) -> tuple[State, list[Event]]:
        if action != "resign":
            raise InputError(unknown("action", action, ["resign"]))
        play = Play(self.fight, state, dice)
        for aircraft in play.resign(details, "R19"):
            play.down(state.planes[aircraft], "R19", "is given up by its player, and counts as down")
        sequence.advance(play)
        return play.state, play.events

    def outcome(self, state: State) -> Outcome | None:
        return scoring.outcome(self.fight, state) if state.over else None
