"""Every end of a path, found by flooding sets of squares that are held as the bits of an integer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import chain, product
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from immelmann.core.squares import Square
from immelmann.rules.patrol.flight import may_follow, place_after
from immelmann.rules.patrol.maneuvers import Stroke

# Squares spent, whether it has its special maneuver, facing, and the turn that it may still make.
Node = tuple[int, bool, int, int]
Flight = tuple[int, int, int, int, Stroke]  # cost, the facing before and after, and the shift of the bits


def _flights(strokes: tuple[Stroke, ...], facing: int, width: int) -> list[Flight]:
    """The cheapest first."""
    ends = ((stroke, *_end(stroke, facing)) for stroke in strokes)
    flights = (
        (stroke.squares + stroke.forfeits, facing, heading, south * width + east, stroke)
        for stroke, (east, south), heading in ends
    )
    return sorted(flights, key=itemgetter(0))


@lru_cache(maxsize=8192)
def _end(stroke: Stroke, facing: int) -> tuple[Square, int]:
    return place_after((0, 0), facing, [stroke])


class Strokes:
    """Those that a path may use. It is compared by identity, which makes a quick key for a table."""

    def __init__(self, strokes: Iterable[Stroke]) -> None:
        self.all = tuple(strokes)
        self.flights = lru_cache(maxsize=32)(partial(_flights, self.all))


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
        self._ends: dict[int, Ends] = {}
        self._first = _flights(first, facing, self._width)
        self._usual = [strokes.flights(heading, self._width) for heading in range(8)]
        turns = [[each for each in flights if not each[0]] for flights in self._usual]
        for spent, special in product(range(most + 1), (False, True)):
            for may_turn, heading in product((2, 1), range(8)):
                node = spent, special, heading, may_turn
                self._squares[spent, special, heading, 0] |= self._squares[node]
                self._spread(node, turns[heading])
            # Every way of arriving has now joined the node that has no turn left, so only that one flies on.
            for heading in range(8):
                self._spread((spent, special, heading, 0), self._from(spent, heading))

    def _from(self, spent: int, facing: int) -> list[Flight]:
        return self._first if self._first and not spent else self._usual[facing]

    def _spread(self, node: Node, flights: list[Flight]) -> None:
        spent, special, _, may_turn = node
        here = self._squares[node]
        for cost, _, heading, shift, stroke in flights if here else ():
            if spent + cost > self._most:
                break
            if may_follow(stroke, may_turn, special) and not (stroke.whole and spent):
                onward = spent + cost, special or stroke.special, heading, stroke.may_turn
                self._squares[onward] |= here << shift if shift >= 0 else here >> -shift

    def ends(self, squares: int) -> Ends:
        if squares not in self._ends:
            size = (self._width**2 + 7) // 8
            wholes = (
                self._squares[squares, False, each, 0] | self._squares[squares, True, each, 0]
                for each in range(8)
            )
            boards = [board.to_bytes(size, "little") for board in wholes]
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
        node: Node = squares, not self._holds((squares, False, facing, 0), bit), facing, 0
        strokes = []
        while node != self._start:
            node, stroke, bit = next(way for way in self._ways_in(node, bit) if self._holds(way[0], way[2]))
            strokes += [stroke] if stroke else []
        return tuple(reversed(strokes))

    def _holds(self, node: Node, bit: int) -> bool:
        return bit >= 0 and bool(self._squares.get(node, 0) >> bit & 1)

    def _ways_in(self, node: Node, bit: int) -> Iterator[tuple[Node, Stroke | None, int]]:
        spent, special, facing, may_turn = node
        for unused in () if may_turn else (2, 1):
            yield (spent, special, facing, unused), None, bit
        for flight in self._into[facing, may_turn, special]:
            cost, before, _, shift, stroke = flight
            had_special = special and not stroke.special
            if cost > spent or (stroke.whole and spent != cost):
                continue
            if self._first and flight not in self._from(spent - cost, before):
                continue
            for could_turn in (0,) if cost else (2, 1):
                if may_follow(stroke, could_turn, had_special):
                    yield (spent - cost, had_special, before, could_turn), stroke, bit - shift

    @cached_property
    def _into(self) -> dict[tuple[int, int, bool], list[Flight]]:
        into = defaultdict(list)
        for flight in sorted(chain(self._first, *self._usual), key=itemgetter(0)):
            for special in {True, flight[4].special}:
                into[flight[2], flight[4].may_turn, special].append(flight)
        return into


table = lru_cache(maxsize=160)(Table)
