"""The parts of the rules that a variant may wrap, and the classes that phases and missions build on.

`core.parts` states the contracts that all games share.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun
from immelmann.core.parts import BaseConfig, BaseParts, BasePhase, BaseTransition
from immelmann.core.scenario import Side, enemy_of
from immelmann.core.variants import former_names
from immelmann.rules.richthofen.damage import Damage
from immelmann.rules.richthofen.flight import Flight, Setting
from immelmann.rules.richthofen.gunnery import Aim, DamageTable, Gunnery, Shot
from immelmann.rules.richthofen.observers import MissionEffect, MissionObserver
from immelmann.rules.richthofen.ratings import AircraftCard, Ratings, Scale
from immelmann.rules.richthofen.sighting import ShotEligibility, Sighting
from immelmann.rules.richthofen.state import Burst, MissionProgress, Plane, State


class Phase(BasePhase["GameConfig", State, "Transition"]):
    """A phase of a segment (R2). The page has a panel for each kind of decision."""

    def panel(self, state: State) -> str:
        return self.kind(state)

    def flight(self, config: "GameConfig", state: State, aircraft: str) -> Flight:
        """Return how an aircraft flies, if it moves in this phase."""
        return config.parts.flight


@former_names(lookout="eligibility", bars="attack_restrictions", windows="view_extensions")
@dataclass(frozen=True, kw_only=True)
class Parts(BaseParts[Phase]):
    """The rules of Richthofen's War, in pieces.

    `table` is R13's damage table, even where a variant gives the gunnery another. Each of the
    `attack_restrictions` is given the state and the ids of a firer and a target, and returns the reason why
    that attack is forbidden, if it is. The `defence_restrictions` do the same for defensive fire, and are
    also told whether the target has attacked the firer in this segment.

    `tabulable` lists the classes of parts, and the modifiers, for which tables may stand in. A modifier
    belongs there only if it reads no more than the gun, whether it is attacking, the two aircraft's places
    relative to each other, their kills and the firer's wound. A flight belongs there only if it reads no more
    of the aircraft than its speed, status and turn penalty. Whatever is left out is still played rightly, by
    the referee's slower code. The tables follow house rules that are written as data by themselves.
    """

    flight: Flight
    sighting: Sighting
    eligibility: ShotEligibility
    gunnery: Gunnery
    damage: Damage
    scale: Scale
    table: DamageTable
    tabulable: tuple[object, ...]
    attack_restrictions: tuple[Callable[[State, str, str], IllegalOrder | None], ...] = ()
    defence_restrictions: tuple[Callable[[State, str, str, bool], IllegalOrder | None], ...] = ()


@dataclass(frozen=True, kw_only=True)
class GameConfig(BaseConfig[State, Phase]):
    """One scenario's rules. `first` is the side that moves first.

    The `objectives` are those of the `missions` that can keep a game going against an empty sky (R19).
    """

    parts: Parts
    cards: Mapping[str, AircraftCard]
    first: Side
    missions: tuple["Mission", ...]
    objectives: tuple["Mission", ...]

    def moving_side(self, state: State) -> Side:
        return enemy_of(self.first) if state.segment % 2 else self.first

    def segments_to_come(self, state: State) -> int:
        """Return how many segments follow this one, if the game runs to its last turn."""
        return 2 * self.turns - state.segment - 1

    def flight(self, state: State, aircraft: str) -> Flight:
        """Return how this aircraft flies if it moves in this position."""
        return self.phases["move"].flight(self, state, aircraft)

    def limits(self, plane: Plane) -> Ratings:
        """Return the aircraft's ratings as its damage has left them."""
        return self.parts.damage.limits(self.cards[plane.id].ratings, plane)

    def manned_guns(self, plane: Plane, segment: int) -> list[Gun]:
        """Return the guns that may fire in this segment, for all that an enemy knows."""
        silence = self.parts.gunnery.silence
        return [gun for gun in self.cards[plane.id].guns if not silence(plane, gun, segment)]

    def working_guns(self, plane: Plane, segment: int) -> list[Gun]:
        """Return the guns that can fire in this segment, as the aircraft's own crew knows."""
        fault = self.parts.gunnery.fault
        return [gun for gun in self.manned_guns(plane, segment) if not fault(plane, gun, segment)]

    def attack_refusal(self, state: State, firer: str, target: str) -> IllegalOrder | None:
        """Return the reason why an attack is forbidden whatever has been sighted, if it is."""
        for restriction in self.parts.attack_restrictions:
            if refusal := restriction(state, firer, target):
                return refusal
        return None

    def defence_refusal(self, state: State, firer: str, target: str, attacked: bool) -> IllegalOrder | None:
        """Return the reason why defensive fire is forbidden, if it is. The target may have `attacked` it."""
        for restriction in self.parts.defence_restrictions:
            if refusal := restriction(state, firer, target, attacked):
                return refusal
        return None

    def column(self, aircraft: str, gun: Gun) -> str:
        """R13: return the column of the damage table that this gun reads."""
        return self.cards[aircraft].ratings.guns if gun == "front" else self.parts.gunnery.rear_column

    def aim(self, state: State, burst: Burst) -> Aim:
        firer, target = state.planes[burst.firer], state.planes[burst.target]
        attacking = firer.side == self.moving_side(state)
        return Aim(burst, firer, target, self.column(firer.id, burst.gun), attacking, state.segment)

    def shot(self, state: State, burst: Burst) -> Shot:
        """Return the range, modifiers and odds of a burst in this position."""
        return self.parts.gunnery.shot(self.aim(state, burst))


class Transition(BaseTransition[GameConfig, State]):
    """Carries the state, the dice and the events through one order."""

    def leave(self, aircraft: str, rule: str, how: str) -> None:
        """Take an aircraft out of the fight unbeaten. `how` goes on from its name, as in "glides home"."""
        self.change(aircraft, status="left")
        self.log("left", rule, f"{self.name(aircraft)} {how}.", aircraft)


class Mission:
    """One mission of a scenario. Each class in `missions/` overrides the steps that it needs.

    `entry` is the mission as the scenario gives it, and `side` is the side that flies it. `title` is its line
    on the score sheet. It `is_objective` unless it ends with the fighting.
    """

    kind: str
    title: str
    rule: str
    side: Side
    is_objective = True

    def __init__(self, number: int, entry: Any) -> None:
        self.key, self.entry, self.side = str(number), entry, entry.side

    def apply(self, parts: Parts) -> Parts:
        """Return the parts with this mission's changes, which come after those of every variant."""
        return parts

    def ground_pieces(self, parts: Parts) -> list[tuple[Plane, AircraftCard]]:
        """Return the balloons and ground guns that it puts on the board."""
        return []

    def begin(self, transition: Transition) -> None:
        """Draw any lots, before the first turn."""

    def observer(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting
    ) -> MissionObserver[Any] | None:
        """Return what follows a move for this mission, or None if no path at this setting could matter."""
        return None

    def brought_home(self, state: State, before: Plane, after: Plane) -> str | None:
        """Return what a move scores for the mission by leaving the board, in words, if it scores anything."""
        return None

    def flown(self, transition: Transition, before: Plane, effect: MissionEffect | None) -> None:
        """Carry out what a move has done for the mission. `before` is the aircraft as it began the move."""

    def end_segment(self, transition: Transition) -> None:
        """Do what ends a segment, before its damage lands on aircraft."""

    def end_turn(self, transition: Transition) -> None:
        """Do what ends a whole turn."""

    def fliers(self, config: GameConfig, state: State) -> list[Plane]:
        """Return the aircraft that can still take the mission further, for all that an enemy knows."""
        return []

    def can_be_flown(self, config: GameConfig, state: State) -> bool:
        """R19: return whether the mission keeps the game going when the enemy has nothing in the air."""
        return bool(self.fliers(config, state))

    def as_others_know(self) -> Any:
        """Return the mission's entry with its secrets taken out."""
        return self.entry

    def summary(self, config: GameConfig, state: State, sides: Collection[Side]) -> Json:
        """Return a `prompt`, a `label`, an `area` and the hexes `marked`, as these sides know them."""
        raise NotImplementedError

    def imagine(self, state: State, dice: Dice) -> State:
        """Return the state with a guess at whatever a view leaves out of this mission."""
        return state

    def progress(self, state: State) -> MissionProgress:
        return state.progress.get(self.key) or MissionProgress()

    def known_progress(self, state: State, sides: Collection[Side]) -> MissionProgress:
        """Return the progress as these sides know it."""
        progress = self.progress(state)
        if self.side in sides:
            return progress
        return replace(progress, passes=(), target=progress.target if progress.attacked else None)

    def with_progress(self, state: State, **changes: Any) -> State:
        return replace(state, progress=state.progress | {self.key: replace(self.progress(state), **changes)})

    def update(self, transition: Transition, **changes: Any) -> None:
        """Change fields of this mission's progress."""
        transition.state = self.with_progress(transition.state, **changes)

    def score(self, transition: Transition, side: Side, points: float, by: str | None = None) -> None:
        """Give a side points for this mission. The aircraft that won them may then leave freely (R19)."""
        earned = transition.state.mission_points.get(self.kind, {})
        earned = earned | {side: earned.get(side, 0) + points}
        transition.update(mission_points=transition.state.mission_points | {self.kind: earned})
        if by:
            transition.change(by, mission_done=True)
