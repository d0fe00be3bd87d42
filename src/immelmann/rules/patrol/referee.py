"""Puts the parts together for one scenario, behind the Rules protocol."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from immelmann.core import referee, squares
from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, InputError, unknown
from immelmann.core.events import Event
from immelmann.core.rules import Decision, Outcome
from immelmann.core.scenario import read_place
from immelmann.rules.patrol import going_home, sequence, tailing, variants, views
from immelmann.rules.patrol.cards import Cards, Hands
from immelmann.rules.patrol.damage import Damage
from immelmann.rules.patrol.fire import Fire
from immelmann.rules.patrol.gunnery import Gunnery
from immelmann.rules.patrol.initiative import Initiative
from immelmann.rules.patrol.maneuvers import read_deck
from immelmann.rules.patrol.movement import Movement
from immelmann.rules.patrol.moves import Moves
from immelmann.rules.patrol.parts import GameConfig, Parts, Phase, Transition
from immelmann.rules.patrol.scenario import PatrolEntry, PatrolScenario, card_of
from immelmann.rules.patrol.scoring import Scoring
from immelmann.rules.patrol.state import Plane, Sheet, State


@lru_cache(maxsize=32)
def _base_parts(encoded_charts: bytes) -> Parts:
    charts = msgspec.json.decode(encoded_charts, type=Charts)
    return Parts(
        deck=read_deck(charts["maneuvers"]),
        gunnery=Gunnery(charts["ranges"], charts["hits"]),
        damage=Damage(charts["locations"], charts["criticals"]),
        scoring=Scoring(),
        phases=(tailing.Tailing(), Initiative(), Cards(), Hands(), Movement(), Fire()),
        take=sequence.take,
        attack_restrictions=(tailing.shaken_off,),
        ways_home=(going_home.break_out,),
    )


@lru_cache(maxsize=32)
def _parts(names: tuple[str, ...], encoded_charts: bytes) -> Parts:
    parts = _base_parts(encoded_charts)
    for name in names:
        parts = variants.APPLY[name](parts)
    return parts


def _plane(entry: PatrolEntry, fresh: Sheet) -> Plane:
    assert entry.speed
    ammo = {gun: entry.ammo.get(gun, full) for gun, full in fresh.ammo.items()}
    return Plane(
        entry.id,
        entry.side,
        read_place(entry.at),
        squares.FACINGS.index(entry.facing),
        entry.altitude,
        entry.speed,
        replace(fresh, ammo=ammo, sections=entry.sections),
        hits=entry.hits,
        target=entry.target,
    )


class Referee(referee.Referee[GameConfig, State]):
    def __init__(self, scenario: PatrolScenario, charts: Charts) -> None:
        parts = _parts(variants.in_play(scenario.variants), referee.shared_charts(charts))
        cards = {entry.id: card_of(entry, charts["aircraft"]) for entry in scenario.aircraft}
        fresh = {
            entry.id: parts.gunnery.full_load(cards[entry.id], entry.side) for entry in scenario.aircraft
        }
        start = State({entry.id: _plane(entry, fresh[entry.id]) for entry in scenario.aircraft})
        self.config = GameConfig(parts, cards, fresh, start, scenario.turns, scenario.box, scenario.over)
        self.allows_undo = parts.allows_undo
        self.viewer = views.Viewer(self.config, scenario, charts["aircraft"])

    def start(self, dice: Dice) -> tuple[State, list[Event]]:
        transition = Transition(self.config, self.config.start, dice)
        sequence.begin_turn(transition)
        sequence.advance(transition)
        return transition.state, transition.events

    def decisions(self, state: State) -> dict[str, Decision]:
        kind = self.phase(state).kind(state)
        occasion = f"{state.turn} {state.phase} {kind}"
        return {aircraft: Decision(kind, occasion, aircraft in state.sealed) for aircraft in state.asked}

    def phase(self, state: State) -> Phase:
        return self.config.phase(state)

    def moves(self, state: State, aircraft: str) -> Moves:
        if self.phase(state).kind(state) != "move":
            raise IllegalOrder("P2", f"it is not the time for {self.config.name(aircraft)} to move")
        return Moves(self.config, state, aircraft)

    def apply(self, state: State, aircraft: str, order: str, dice: Dice) -> tuple[State, list[Event]]:
        transition = Transition(self.config, state, dice)
        self.config.parts.take(transition, aircraft, order)
        sequence.advance(transition)
        return transition.state, transition.events

    def act(self, state: State, action: str, details: Json, dice: Dice) -> tuple[State, list[Event]]:
        transition, actions = Transition(self.config, state, dice), self.config.parts.actions
        if action == "resign":
            _resign(transition, details)
        elif isinstance(action, str) and action in actions:
            actions[action](transition, details)
        else:
            raise InputError(unknown("action", action, ["resign", *actions]))
        return transition.state, transition.events

    def outcome(self, state: State) -> Outcome | None:
        return self.config.parts.scoring.outcome(self.config, state) if state.over else None


def _resign(transition: Transition, details: Json) -> None:
    before = transition.state
    for aircraft in transition.resign(details, "P17"):
        transition.down(aircraft, "P17", "is given up by its player, and counts as down")
        if aircraft in before.asked:
            transition.config.phase(transition.state).excused(transition, aircraft)
    if transition.state.quarries != before.quarries or transition.state.leaders != before.leaders:
        _ask_again(transition)
    sequence.advance(transition)


def _ask_again(transition: Transition) -> None:
    """A tailing or a formation has fallen apart, so what is being asked may no longer be wanted."""
    phase = transition.config.phase(transition.state)
    if isinstance(phase, Cards):
        transition.update(sealed={})
        transition.open(phase)
    elif isinstance(phase, Movement) and transition.state.task == "maneuver":
        transition.update(asked=())
