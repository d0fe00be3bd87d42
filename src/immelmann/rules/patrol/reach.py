"""Every end of a path, found by flooding sets of squares that are held as the bits of an integer."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from immelmann.rules.patrol.flight import may_follow, place_after
from immelmann.rules.patrol.maneuvers import Stroke

Node = tuple[int, bool, int, int]  # squares spent, whether it has its special maneuver, facing, may_turn


class Strokes:
    """Those that a path may use. It is compared by identity, which makes a quick key for a table."""

    def __init__(self, strokes: Iterable[Stroke]) -> None:
        self.all = tuple(strokes)


class Ends(NamedTuple):
    east: NDArray[np.int16]
    south: NDArray[np.int16]
    facing: NDArray[np.int16]


class Table:
    """Paths from (0, 0), facing north or north-east. Other facings are quarter turns of these."""

    def __init__(
        self, facing: int, may_turn: int, first: tuple[Stroke, ...], strokes: Strokes, most: int
    ) -> None:
        self._most, self._width = most, 2 * most + 1
        self._start: Node = (0, False, facing, may_turn)
        self._squares: dict[Node, int] = defaultdict(int, {self._start: 1 << most * self._width + most})
        self._ways_in: dict[Node, list[tuple[Node, Stroke, int]]] = defaultdict(list)
        self._ends: dict[int, Ends] = {}
        flights = [self._flights(strokes.all, heading) for heading in range(8)]
        for spent in range(most + 1):
            # A turn leads to a node that may not turn, so those come last.
            for node in ((spent, s, f, t) for s in (False, True) for t in (2, 1, 0) for f in range(8)):
                if node in self._squares:
                    opens = first and node == self._start
                    self._spread(node, self._flights(first, facing) if opens else flights[node[2]])

    def _flights(self, strokes: tuple[Stroke, ...], facing: int) -> list[tuple[Stroke, int, int]]:
        ends = ((stroke, *place_after((0, 0), facing, [stroke])) for stroke in strokes)
        return [(stroke, south * self._width + east, heading) for stroke, (east, south), heading in ends]

    def _spread(self, node: Node, flights: list[tuple[Stroke, int, int]]) -> None:
        spent, special, _, may_turn = node
        here = self._squares[node]
        for stroke, shift, heading in flights:
            total = spent + stroke.squares + stroke.forfeits
            if total > self._most or not may_follow(stroke, may_turn, special) or (stroke.whole and spent):
                continue
            onward = total, special or stroke.special, heading, stroke.may_turn
            self._squares[onward] |= here << shift if shift >= 0 else here >> -shift
            self._ways_in[onward].append((node, stroke, shift))

    def _last_nodes(self, squares: int, facing: int) -> list[Node]:
        nodes = ((squares, special, facing, may_turn) for special in (False, True) for may_turn in (2, 1, 0))
        return [node for node in nodes if node in self._squares]

    def ends(self, squares: int) -> Ends:
        if squares not in self._ends:
            size = (self._width**2 + 7) // 8
            boards = []
            for facing in range(8):
                board = 0
                for node in self._last_nodes(squares, facing):
                    board |= self._squares[node]
                boards.append(board.to_bytes(size, "little"))
            bits = np.unpackbits(np.frombuffer(b"".join(boards), np.uint8), bitorder="little")
            facings, places = np.divmod(np.flatnonzero(bits), 8 * size)
            south, east = np.divmod(places, self._width)
            self._ends[squares] = Ends(
                *(a.astype(np.int16) for a in (east - self._most, south - self._most, facings))
            )
        return self._ends[squares]

    def path(self, squares: int, east: int, south: int, facing: int) -> tuple[Stroke, ...]:
        """One way there: without a maneuver if it can be, and with its turns made early."""
        bit = (south + self._most) * self._width + east + self._most
        node = next(each for each in self._last_nodes(squares, facing) if self._squares[each] >> bit & 1)
        strokes = []
        while node != self._start:
            ways = (
                way
                for way in self._ways_in[node]
                if bit >= way[2] and self._squares[way[0]] >> bit - way[2] & 1
            )
            node, stroke, shift = min(ways, key=lambda way: (way[0][1], way[1].squares, -way[0][3]))
            strokes.append(stroke)
            bit -= shift
        return tuple(reversed(strokes))


table = lru_cache(maxsize=96)(Table)
