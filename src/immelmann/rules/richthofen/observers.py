"""Rules that depend on a move's whole path follow it one step at a time, by means of an observer.

The referee follows the path of an order, and `tables/paths.py` follows every path at once, with the same
observers. So each such rule is written only once.
"""

from collections.abc import Collection, Hashable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Leg
from immelmann.rules.richthofen.notation import HEX_STEPS

M = TypeVar("M", bound=Hashable)


class PathObserver(Generic[M]):
    """Follows one move, and keeps all that it needs of the path so far in a memory of type `M`.

    The memory is `start` before the first step. Paths with equal memories are merged in the tables, so it
    should hold no more than the rule needs.

    An observer that names `hexes` promises that `advance` treats all other hexes alike, whatever the facing.
    That makes the tables far quicker. Their order decides which of two equal paths is listed.
    """

    start: M
    hexes: Collection[Hex] | None = None

    def advance(self, memory: M, leg: Leg) -> M:
        """Return the memory after one more step."""
        return memory

    def follow(self, legs: Iterable[Leg]) -> M:
        """Return the memory after a whole path."""
        memory = self.start
        for leg in legs:
            memory = self.advance(memory, leg)
        return memory


class MissionEffect(NamedTuple):
    """What a path does for a mission.

    `what` is the mission's own account of it, and is equal for two paths just where they do the same. `worth`
    is roughly in points, and serves to rank paths. `words` go on from the aircraft's name, as in "bombs the
    target." `risk` is the chance that the path destroys the aircraft.
    """

    what: Any
    worth: float
    words: str
    risk: float = 0

    def summary(self) -> dict[str, object]:
        """Return the effect as a preview gives it."""
        return {"words": self.words[0].upper() + self.words[1:], "risk": self.risk}


class MissionObserver(PathObserver[M]):
    """Follows one move for a mission. A path that enters none of its `hexes` has no effect."""

    hexes: Collection[Hex]

    def effect(self, memory: M) -> MissionEffect | None:
        """Return what a path that ends with this memory does for the mission, if anything."""
        raise NotImplementedError


class TrenchObserver(MissionObserver[frozenset[int]]):
    """Remembers in which of these columns a move flies over one side's trench."""

    start = frozenset[int]()

    def __init__(self, side: Side, columns: Iterable[int]) -> None:
        self.hexes = dict.fromkeys(board.trench(side, columns))

    def advance(self, memory: frozenset[int], leg: Leg) -> frozenset[int]:
        return memory | {leg.at[0]} if leg.step in HEX_STEPS and leg.at in self.hexes else memory
