"""The swappable parts of the game, and the working state of one order."""

import dataclasses
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun
from immelmann.core.play import Transition as BaseTransition
from immelmann.core.scenario import Side, enemy_of
from immelmann.rules.richthofen.damage import Damage
from immelmann.rules.richthofen.flight import Flight
from immelmann.rules.richthofen.gunnery import REAR_COLUMN, Aim, DamageTable, Gunnery, Shot, aces
from immelmann.rules.richthofen.mission import Mission
from immelmann.rules.richthofen.ratings import AircraftCard, Ratings, Scale
from immelmann.rules.richthofen.sighting import Sighting
from immelmann.rules.richthofen.state import Burst, Plane, State

if TYPE_CHECKING:
    from immelmann.rules.richthofen.lookout import Lookout


class Phase:
    """A step of a segment. It ends when `State.owing` is empty, so as it stands it asks nothing."""

    name: str
    decision = ""

    def open(self, transition: "Transition") -> None:
        pass

    def ready(self, state: State) -> Sequence[str]:
        """Those of `State.owing` that may decide now."""
        return state.owing

    def legal(
        self, config: "GameConfig", state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        """For a decision that leaves the aircraft's speed and height alone."""
        plane = state.planes[aircraft]
        if speed in (None, plane.speed) and altitude in (None, plane.altitude):
            yield from self.orders(config, state, aircraft)

    def flight(self, config: "GameConfig", state: State, aircraft: str) -> Flight:
        """How an aircraft flies, if it moves in this phase."""
        return config.parts.flight

    def orders(self, config: "GameConfig", state: State, aircraft: str) -> Iterator[str]:
        raise NotImplementedError

    def preview(self, config: "GameConfig", state: State, aircraft: str, order: str) -> Json:
        raise NotImplementedError

    def take(self, transition: "Transition", aircraft: str, order: str) -> None:
        raise NotImplementedError

    def only_answer(self, config: "GameConfig", state: State) -> tuple[str, str] | None:
        """An aircraft and its order, where everyone can tell that it has no other."""
        return None

    def close(self, transition: "Transition") -> None:
        pass


class Window(Protocol):
    """What a variant adds to a view, and how its part of the state is guessed back from one."""

    def show(self, state: State, viewer: Collection[str], view: Json) -> None: ...

    def imagine(self, view: Json, state: State, dice: Dice) -> State: ...


@dataclass(frozen=True)
class Parts:
    """A variant is a function from Parts to Parts."""

    flight: Flight
    sighting: Sighting
    gunnery: Gunnery
    damage: Damage
    lookout: "Lookout"
    phases: tuple[Phase, ...]
    scale: Scale
    table: DamageTable  # R13's, whatever the variants read
    attack_restrictions: tuple[
        Callable[[State, str, str], IllegalOrder | None], ...
    ] = ()  # on one aircraft attacking another
    view_extensions: tuple[Window, ...] = ()

    @cached_property
    def ground_gunnery(self) -> Gunnery:
        """R24. Of the modifiers, only an ace's skill at dodging counts, where there are aces."""
        modifiers = (aces,) if self.gunnery.modifiers else ()
        return Gunnery(self.table, modifiers, critical_faces=self.gunnery.critical_faces, rule="R24")

    def with_phase(self, phase: Phase, after: str) -> "Parts":
        """Two missions of one kind share their phase."""
        if any(each.name == phase.name for each in self.phases):
            return self
        place = 1 + [each.name for each in self.phases].index(after)
        return dataclasses.replace(self, phases=(*self.phases[:place], phase, *self.phases[place:]))


@dataclass(frozen=True)
class GameConfig:
    """What stays the same from the first move to the last."""

    parts: Parts
    cards: Mapping[str, AircraftCard]
    start: State
    first: Side
    turns: int
    missions: tuple[Mission, ...]

    @cached_property
    def phases(self) -> dict[str, Phase]:
        return {phase.name: phase for phase in self.parts.phases}

    @cached_property
    def objectives(self) -> tuple[Mission, ...]:
        """R21-R24: the missions that R19 means."""
        return tuple(mission for mission in self.missions if mission.kind != "hold-sector")

    def moving_side(self, state: State) -> Side:
        return enemy_of(self.first) if state.segment % 2 else self.first

    def flight(self, state: State, aircraft: str) -> Flight:
        return self.phases["move"].flight(self, state, aircraft)

    def limits(self, plane: Plane) -> Ratings:
        return self.parts.damage.limits(self.cards[plane.id].ratings, plane)

    def name(self, aircraft: str) -> str:
        return self.cards[aircraft].name

    def manned_guns(self, state: State, plane: Plane) -> list[Gun]:
        """The guns that, for all an enemy knows, may fire."""
        silence = self.parts.gunnery.silence
        return [gun for gun in self.cards[plane.id].guns if not silence(plane, gun, state.segment)]

    def bar(self, state: State, firer: str, target: str) -> IllegalOrder | None:
        """Why an attack is forbidden, whatever has been sighted."""
        return next(
            (bar for source in self.parts.attack_restrictions if (bar := source(state, firer, target))), None
        )

    def shot(self, state: State, burst: Burst) -> Shot:
        firer, target = state.planes[burst.firer], state.planes[burst.target]
        column = self.cards[firer.id].ratings.guns if burst.gun == "front" else REAR_COLUMN
        attacking = firer.side == self.moving_side(state)
        return self.parts.gunnery.shot(Aim(burst, firer, target, column, attacking, state.segment))


class Transition(BaseTransition[State]):
    def __init__(self, config: GameConfig, state: State, dice: Dice) -> None:
        super().__init__(state, dice)
        self.config = config

    def put(self, plane: Plane) -> None:
        self.state = self.state.with_plane(plane)

    def answered(self, aircraft: str) -> None:
        self.update(owing=tuple(other for other in self.state.owing if other != aircraft))

    def down(self, plane: Plane, rule: str, how: str) -> None:
        self.put(replace(plane, status="down"))
        self.answered(plane.id)
        credit = f" The kill goes to {self.config.name(plane.last_hit_by)}." if plane.last_hit_by else ""
        text = f"{self.config.name(plane.id)} {how}.{credit}"
        self.log("down", rule, text, plane.id, by=plane.last_hit_by)

    def leave(self, plane: Plane, rule: str, how: str) -> None:
        self.put(replace(plane, status="left"))
        self.log("left", rule, f"{self.config.name(plane.id)} {how}.", plane.id)
