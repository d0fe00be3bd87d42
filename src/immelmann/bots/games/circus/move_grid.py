"""Every end of one aircraft's plot, at all speeds and pitches, as arrays."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

import numpy as np
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.rules.circus import board
from immelmann.rules.circus.exchange import Poses
from immelmann.rules.circus.moves import Moves
from immelmann.rules.circus.results import Results, height_gap, hits_on
from immelmann.rules.circus.state import Plane


class Plots:
    """Every result of a plot, end to end."""

    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._results = results = list(moves)
        self._counts = np.array([len(each.row) for each in results])
        self._starts = [0, *accumulate(self._counts.tolist())]
        self.column: Ints = np.concatenate([each.column for each in results])
        self.row: Ints = np.concatenate([each.row for each in results])
        self.facing: Ints = np.concatenate([each.facing for each in results])
        self.exits: Flags = np.concatenate([each.exits for each in results])
        self.altitude: Ints = np.array([each.altitude for each in results]).repeat(self._counts)
        dived = np.array([each.flying.dived for each in results]).repeat(self._counts)
        self.poses = Poses.at(self.column, self.row, self.altitude, self.facing, dived)

    @cached_property
    def earned(self) -> Ints:
        return np.concatenate([each.earned for each in self._results])

    @cached_property
    def level(self) -> Floats:
        """The height in levels, with the steps climbed towards the next."""
        steps = self._moves.config.cards[self._moves.plane.id].ratings.climb_steps
        levels = [each.altitude / board.LEVEL + each.flying.steps / steps for each in self._results]
        return np.array(levels).repeat(self._counts)

    def hits_on(self, targets: list[Plane], own: bool = True) -> Floats:
        """As its own crew knows its guns, or else as everyone does."""
        moves = self._moves
        return (
            hits_on(moves.config, moves.plane, moves.state.clock + 1, self.poses, targets, own) * ~self.exits
        )

    def gap_to(self, other: Plane) -> Floats:
        heights = np.array([height_gap(self._moves.config, each.flying, other) for each in self._results])
        across = hexes.length(*hexes.offset(other.at, self.column, self.row))
        gap: Floats = across + heights.repeat(self._counts)
        return gap

    def _find(self, index: int) -> tuple[Results, int]:
        which = bisect_right(self._starts, index) - 1
        return self._results[which], index - self._starts[which]

    def order(self, index: int) -> str:
        results, row = self._find(index)
        return results.order(row)

    def plane(self, index: int) -> Plane:
        """The aircraft at that end."""
        at = int(self.column[index]), int(self.row[index])
        return replace(self._find(index)[0].flying, at=at, facing=int(self.facing[index]))
