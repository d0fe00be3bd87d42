"""What a mission is to the referee. Each in missions/ overrides the steps that it needs."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Leg, Setting
from immelmann.rules.richthofen.notation import HEX_STEPS
from immelmann.rules.richthofen.ratings import AircraftCard
from immelmann.rules.richthofen.state import Plane, Progress, State

if TYPE_CHECKING:
    from immelmann.rules.richthofen.parts import GameConfig, Parts, Transition

M = TypeVar("M", bound=Hashable)


class Gain(NamedTuple):
    """What a path does for a mission."""

    what: Any  # equal for two paths just where they do the same
    worth: float  # roughly in points, to rank paths by
    words: str
    risk: float = 0  # that it destroys the aircraft


class Course(Generic[M]):
    """Follows one move for a mission. It may tell its `hexes` apart, and no others."""

    hexes: Collection[Hex]
    start: M

    def advance(self, memory: M, leg: Leg) -> M:
        raise NotImplementedError

    def gain(self, memory: M) -> Gain | None:
        raise NotImplementedError

    def along(self, legs: Sequence[Leg]) -> Gain | None:
        memory = self.start
        for leg in legs:
            memory = self.advance(memory, leg)
        return self.gain(memory)


class TrenchCourse(Course[frozenset[int]]):
    """Remembers the columns in which a move flies over these hexes of a trench."""

    start = frozenset[int]()

    def __init__(self, side: Side, columns: Iterable[int]) -> None:
        self.hexes = frozenset(trench(side, columns))

    def advance(self, memory: frozenset[int], leg: Leg) -> frozenset[int]:
        return memory | {leg.at[0]} if leg.step in HEX_STEPS and leg.at in self.hexes else memory


def trench(side: Side, columns: Iterable[int]) -> list[Hex]:
    return [(column, board.TRENCHES[side]) for column in columns]


class Mission:
    kind: str
    title: str  # on the score sheet
    rule: str
    side: Side | None = None  # that flies it

    def __init__(self, number: int, orders: Any) -> None:
        """`orders` is the mission as the scenario gives it."""
        self.key, self.orders = str(number), orders
        self.side = None if orders.side == "both" else orders.side

    def apply(self, parts: "Parts") -> "Parts":
        """As a variant does, after them all."""
        return parts

    def ground(self, parts: "Parts") -> list[tuple[Plane, AircraftCard]]:
        """Its balloons and ground guns."""
        return []

    def begin(self, transition: "Transition") -> None:
        """Draw its lots."""

    def course(
        self, config: "GameConfig", state: State, mover: Plane, setting: Setting
    ) -> Course[Any] | None:
        """None if no path at this speed and height could matter to it."""
        return None

    def flown(self, transition: "Transition", before: Plane, gain: Gain | None) -> None:
        """After each move, given the aircraft as it began it."""

    def end_segment(self, transition: "Transition") -> None:
        """Before damage lands on aircraft."""

    def end_turn(self, transition: "Transition") -> None:
        pass

    def fliers(self, config: "GameConfig", state: State) -> list[Plane]:
        """Those that, for all an enemy knows, can still take it further."""
        return []

    def is_left(self, config: "GameConfig", state: State) -> bool:
        """R19"""
        return bool(self.fliers(config, state))

    def as_others_know(self) -> Any:
        return self.orders

    def summary(self, config: "GameConfig", state: State, sides: Collection[Side]) -> Json:
        """As these sides know it: a `prompt`, a `label`, an `area` to outline, and the hexes `marked`."""
        raise NotImplementedError

    def imagine(self, state: State, dice: Dice) -> State:
        """Guess what a view leaves out."""
        return state

    def progress(self, state: State) -> Progress:
        return state.progress.get(self.key, _NOTHING_YET)

    def known(self, state: State, sides: Collection[Side]) -> Progress:
        progress = self.progress(state)
        if self.side in sides:
            return progress
        return replace(progress, passes=(), target=progress.target if progress.attacked else None)

    def with_progress(self, state: State, **changes: Any) -> State:
        return replace(state, progress=state.progress | {self.key: replace(self.progress(state), **changes)})

    def note(self, transition: "Transition", **changes: Any) -> None:
        transition.state = self.with_progress(transition.state, **changes)

    def score(self, transition: "Transition", side: Side, points: float, by: str | None = None) -> None:
        earned = transition.state.mission_points.get(self.kind, {})
        earned = earned | {side: earned.get(side, 0) + points}
        transition.update(mission_points=transition.state.mission_points | {self.kind: earned})
        if by:
            transition.put(replace(transition.state.planes[by], mission_done=True))


_NOTHING_YET = Progress()
