"""The one referee and phase loop, which play every rule system."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, InputError, quote, unknown
from immelmann.core.events import Event
from immelmann.core.moves import MOVE_KINDS, Moves
from immelmann.core.parts import BaseConfig, BasePhase, BaseTransition
from immelmann.core.rules import Decision, Outcome
from immelmann.core.scenario import SIDE_NAMES, Side
from immelmann.core.state import BaseState
from immelmann.core.validation import convert
from immelmann.core.views import BaseViewer

WITHDRAW = "withdraw"

State = BaseState[Any]
Transition = BaseTransition[BaseConfig[Any, Any], Any]


class Referee:
    """Plays one scenario by its game's parts. `core.rules.Rules` states what each method promises."""

    def __init__(self, viewer: BaseViewer[Any, State], transition_type: type[Transition]) -> None:
        config: BaseConfig[State, BasePhase[Any, State, Any]] = viewer.config
        self.config = config
        self._viewer, self._transition = viewer, transition_type
        aircraft = {entry.id for entry in viewer.scenario.aircraft}
        self.ground: Mapping[str, Side] = {
            name: each.side for name, each in config.start.planes.items() if name not in aircraft
        }
        self.turn_rule = config.parts.sequence.rule
        self.allows_undo = config.parts.allows_undo
        self.late_actions: Collection[str] = config.parts.late_actions

    def start(self, dice: Dice) -> tuple[State, list[Event]]:
        transition = self._transition(self.config, self.config.start, dice)
        self.config.parts.sequence.begin_game(transition)
        _begin_round(transition)
        _advance(transition)
        return transition.state, transition.events

    def decisions(self, state: State) -> dict[str, Decision]:
        phase = self.config.phase(state)
        kind, occasion = phase.kind(state), phase.occasion(state)
        return {each: Decision(kind, occasion, each in state.sealed) for each in phase.ready(state)}

    def legal(self, state: State, aircraft: str, speed: int | None, altitude: int | None) -> Iterator[str]:
        return self.config.phase(state).legal(self.config, state, aircraft, speed, altitude)

    def quick_order(self, state: State, aircraft: str) -> str | None:
        return self.config.phase(state).quick_order(self.config, state, aircraft)

    def moves(self, state: State, aircraft: str) -> Moves:
        phase = self.config.phase(state)
        if phase.kind(state) not in MOVE_KINDS:
            raise IllegalOrder(self.turn_rule, f"it is not the time for {self.config.name(aircraft)} to move")
        return phase.moves(self.config, state, aircraft)

    def preview(self, state: State, aircraft: str, order: str) -> Json:
        return self.config.phase(state).preview(self.config, state, aircraft, order)

    def apply(self, state: State, aircraft: str, order: str, dice: Dice) -> tuple[State, list[Event]]:
        transition = self._transition(self.config, state, dice)
        self.config.parts.apply_order(transition, aircraft, order)
        _advance(transition)
        return transition.state, transition.events

    def act(self, state: State, action: str, details: Json, dice: Dice) -> tuple[State, list[Event]]:
        actions = {"resign": _resign, WITHDRAW: _withdraw, **self.config.parts.actions}
        if not isinstance(action, str) or action not in actions:
            raise InputError(unknown("action", action, actions))
        transition = self._transition(self.config, state, dice)
        actions[action](transition, details)
        _advance(transition)
        return transition.state, transition.events

    def view(self, state: State, viewer: Collection[str]) -> Json:
        return self._viewer.view(state, viewer)

    def imagine(self, view: Json, dice: Dice) -> State:
        return self._viewer.imagine(view, dice)

    def outcome(self, state: State) -> Outcome | None:
        return self.config.parts.scoring.outcome(self.config, state) if state.over else None


def _begin_round(transition: Transition) -> None:
    transition.config.parts.sequence.begin_round(transition)
    transition.open(transition.config.parts.phases[0])


def _advance(transition: Transition) -> None:
    """Play on until someone has a real decision, or the game is over."""
    if transition.state.over:
        return
    config, parts = transition.config, transition.config.parts
    while not parts.sequence.is_cut_short(config, transition.state):
        phase = config.phase(transition.state)
        if transition.state.asked and (answer := phase.only_answer(config, transition.state)):
            phase.take(transition, *answer)
            continue
        if not phase.proceed(transition):
            return
        phase.close(transition)
        following = parts.phases[(parts.phases.index(phase) + 1) % len(parts.phases)]
        if parts.sequence.ends_before(config, transition.state, following):
            break
        if following is not parts.phases[0]:
            transition.open(following)
        elif parts.sequence.end_round(transition):
            _begin_round(transition)
        else:
            break
    parts.sequence.end_game(transition)
    outcome = parts.scoring.outcome(config, transition.state)
    transition.log("end", parts.scoring.rule, outcome.reason, winner=outcome.winner, points=outcome.points)


class _Withdrawal(Struct):
    aircraft: list[str]


def _withdraw(transition: Transition, details: Json) -> None:
    """Take back these aircraft's sealed orders for the present phase, so that they owe them again."""
    named, state = convert(details, _Withdrawal).aircraft, transition.state
    for aircraft in named:
        if aircraft not in state.asked or aircraft not in state.sealed:
            raise InputError(f"withdraw: {quote(aircraft)} has no sealed order that could still be changed")
    transition.update(sealed={each: order for each, order in state.sealed.items() if each not in named})


class _Resignation(Struct):
    side: Side | None = None
    aircraft: str | list[str] = []


def _resign(transition: Transition, details: Json) -> None:
    """Give up some of a side's aircraft.

    If they are all that it has in the air, the side resigns the game.
    """
    who, state = convert(details, _Resignation), transition.state
    named = [who.aircraft] if isinstance(who.aircraft, str) else who.aircraft
    for aircraft in named:
        if aircraft not in state.planes:
            raise InputError(unknown("aircraft", aircraft, state.planes))
    going = [plane for plane in state.aloft() if plane.id in named or plane.side == who.side]
    if len({plane.side for plane in going}) != 1:
        raise InputError(
            "resign: give side=, or aircraft= with one side's aircraft that are still in the air"
        )
    side, rule = going[0].side, transition.config.parts.sequence.end_rule
    if len(going) < len(state.aloft(side)):
        transition.give_up([plane.id for plane in going], rule)
    else:
        transition.update(resigned=side)
        transition.log("resign", rule, f"The {SIDE_NAMES[side]} resign.", side=side)
