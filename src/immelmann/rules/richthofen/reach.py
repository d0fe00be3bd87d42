"""Tables of where a move can end, built from the flight model's own step function.

A Budget's paths form a small graph that knows nothing of place or facing. Each node of it gets, for each
facing, the set of hexes in which it can be reached, held as the bits of one integer: a step ahead is then a
shift, and the board's edge a mask. So a table is exact near an edge, where a path may not leave and return,
and every start that the edges do not touch shares one cached table.
"""

import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Ints
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex, Offset
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import TURNED, Budget, Cursor, Flight
from immelmann.rules.richthofen.notation import EXIT, TURNS, Step
from immelmann.rules.richthofen.sighting import Ending, Sighting

_OPEN_SKY = -1
STOP = ""
_LEAVES: Ending = ((EXIT, True),)


class _Node(NamedTuple):
    cursor: Cursor | None  # None once the move is over
    ending: Ending


class Way(NamedTuple):
    """A step into a node."""

    source: int
    step: Step
    cost: int


class Graph:
    """Nodes are numbered so that every step leads to a later one. The last are the ends of the move."""

    def __init__(self, flight: Flight, sighting: Sighting, budget: Budget) -> None:
        self._flight, self._sighting, self._budget = flight, sighting, budget
        turns = {*dict(budget.turns), *budget.forced}
        self.steps = (STOP, *(step for step in flight.steps if step in turns or step not in TURNS))
        sources: dict[_Node, list[tuple[_Node, Step, int]]] = {_Node(Cursor(), ()): []}
        unexplored = list(sources)
        while unexplored:
            node = unexplored.pop()
            for step, cost, reached in self._onward(node):
                if reached not in sources:
                    unexplored.append(reached)
                sources.setdefault(reached, []).append((node, step, cost))
        flying = sorted((node for node in sources if node.cursor is not None), key=_progress)
        self.endings = sorted((node.ending for node in sources if node.cursor is None), key=_untidiness)
        self.leaves: Flags = np.array([ending == _LEAVES for ending in self.endings], np.bool_)
        self.first_end = len(flying)
        number = {node: n for n, node in enumerate([*flying, *(_Node(None, e) for e in self.endings)])}
        self.ways = [
            [Way(number[source], step, cost) for source, step, cost in sorted(sources[node], key=self._fuss)]
            for node in number
        ]
        # Hexes are numbered within a square round the start, so that a step adds the same everywhere.
        self.radius = budget.total + 1
        self.width = 2 * self.radius + 1
        self.turn = {step: flight.motion(step)[1] for step in self.steps}
        self.stride = {
            step: [
                q * self.width + r for q, r in (hexes.as_seen(flight.motion(step)[0], -f) for f in range(6))
            ]
            for step in self.steps
        }
        self.ahead = [q * self.width + r for q, r in hexes.DIRECTIONS]

    def _onward(self, node: _Node) -> Iterator[tuple[Step, int, _Node]]:
        if node.cursor is None:
            return
        flight, budget = self._flight, self._budget
        for step in self.steps:
            try:
                if step == STOP:
                    flight.check_finished(budget, node.cursor)
                    yield step, 0, _Node(None, node.ending)
                    continue
                cursor = flight.step(budget, node.cursor, step)
            except IllegalOrder:
                continue
            cost, left = cursor.spent - node.cursor.spent, budget.total - cursor.spent
            if left >= 0:
                ending = _LEAVES if step == EXIT else self._sighting.extend(node.ending, step, cost, left)
                yield step, cost, _Node(cursor, ending)

    def _fuss(self, way: tuple[_Node, Step, int]) -> tuple[int, bool, int]:
        """Paths are traced backwards by the first way that works: long straights, after early turns."""
        (cursor, _), step, _ = way
        assert cursor is not None
        return self.steps.index(step), cursor.last == TURNED, cursor.spent

    def place(self, cell: Ints, start: Hex) -> tuple[Ints, Ints]:
        across = cell // self.width
        return hexes.shift(start, across - self.radius, cell - across * self.width - self.radius)


def _progress(node: _Node) -> tuple[int, bool]:
    """Every step spends MP, except a free turn."""
    assert node.cursor is not None
    return node.cursor.spent, node.cursor.last == TURNED


def _untidiness(ending: Ending) -> tuple[bool, int, Ending]:
    return ending == _LEAVES, sum(len(step) for step, _ in ending if step in TURNS), ending


class Ends(NamedTuple):
    """End states, as parallel arrays."""

    column: Ints
    row: Ints
    facing: Ints
    exits: Flags

    def take(self, which: Ints | Flags) -> "Ends":
        return Ends._make(each[which] for each in self)

    def join(self, more: "Ends") -> "Ends":
        return Ends._make(map(np.concatenate, zip(self, more, strict=True)))


class Table:
    """A row for each end state and ending that a move can reach.

    Rows with one `spot` have the same end state, and differ only in what they may have sighted.
    """

    def __init__(self, graph: Graph, facing: int, on_board: int) -> None:
        self.graph = graph
        self._width = graph.width
        self._reached = self._search(facing, on_board)
        size = (self._width**2 + 7) // 8
        ends = b"".join(
            bits.to_bytes(size, "little") for six in self._reached[graph.first_end :] for bits in six
        )
        found = np.unpackbits(np.frombuffer(ends, np.uint8), bitorder="little").view(np.bool_)
        kind, cell = np.divmod(np.flatnonzero(found), size * 8)
        ending, facings = np.divmod(kind, 6)
        exits = graph.leaves[ending]
        spot = (cell * 6 + facings) * 2 + exits
        order = np.argsort(spot, kind="stable")
        self.spot: Ints = spot[order]
        self.ending = ending[order].astype(np.int16)
        self.firsts: Ints = np.flatnonzero(np.diff(self.spot, prepend=-1))
        sets = sum(map(sys.getsizeof, chain.from_iterable(self._reached)))
        self.size = sets + 10 * len(self.spot) + 60 * len(self.firsts)  # bytes, roughly
        self._by_parity: dict[int, Ends] = {}

    def ends(self, rows: Ints, start: Hex) -> Ends:
        spot = self.spot[rows]
        cell = spot // 12
        return Ends(*self.graph.place(cell, start), (spot >> 1) - cell * 6, spot & 1 == 1)

    def spots(self, start: Hex) -> Ends:
        """The end states. From one odd column, or one even, they lie just as they do from any other."""
        parity = start[0] % 2
        if parity not in self._by_parity:
            self._by_parity[parity] = self.ends(self.firsts, (parity, 0))
        column, row, facing, exits = self._by_parity[parity]
        return Ends(column + (start[0] - parity), row + start[1], facing, exits)

    def rows_at(self, q: Ints, r: Ints, facing: Ints) -> tuple[Ints, Ints]:
        """The rows that stay on the board and end in any of these ways, and which way each is."""
        radius = self.graph.radius
        spots = (((q + radius) * self._width + r + radius) * 6 + facing) * 2
        spots[np.abs(r) > radius] = -1
        first = np.searchsorted(self.spot, spots)
        counts = np.searchsorted(self.spot, spots, "right") - first
        which = np.repeat(np.arange(len(spots)), counts)
        return np.arange(len(which)) + (first + counts - np.cumsum(counts))[which], which

    def _search(self, start_facing: int, on_board: int) -> list[list[int]]:
        start = 1 << (self._width**2 // 2)
        reached = [[start if facing == start_facing else 0 for facing in range(6)]]
        graph = self.graph
        for ways in graph.ways[1:]:
            here = [0] * 6
            for source, step, _ in ways:
                turn, stride = graph.turn[step], graph.stride[step]
                for facing, bits in enumerate(reached[source]):
                    if not bits:
                        continue
                    if stride[facing]:
                        bits = _shifted(bits, stride[facing]) & on_board
                    elif step == EXIT:
                        bits &= ~_shifted(on_board, -graph.ahead[facing])
                    here[(facing + turn) % 6] |= bits
            reached.append(here)
        return reached

    @cached_property
    def envelope(self) -> int:
        """Every hex that a path enters."""
        bits = 0
        for six in self._reached:
            for each in six:
                bits |= each
        return bits

    def path_to(self, way: Offset, facing: int, endings: Flags | None) -> list[Step] | None:
        """The tidiest that stays on the board, with one of these endings if any are given."""
        spot = (((way[0] + self.graph.radius) * self._width + way[1] + self.graph.radius) * 6 + facing) * 2
        rows = range(*self.spot.searchsorted((spot, spot + 1)).tolist())
        return next((self.path(row) for row in rows if endings is None or endings[self.ending[row]]), None)

    def path(self, row: int) -> list[Step]:
        node = self.graph.first_end + int(self.ending[row])
        cell, facing = divmod(int(self.spot[row]) // 2, 6)
        steps = []
        while node:
            for source, step, _ in self.graph.ways[node]:
                was_facing = (facing - self.graph.turn[step]) % 6
                was_cell = cell - self.graph.stride[step][was_facing]
                if was_cell >= 0 and self._reached[source][was_facing] >> was_cell & 1:
                    break
            node, facing, cell = source, was_facing, was_cell
            if step != STOP:
                steps.append(step)
        return steps[::-1]


def _shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else bits >> -by


@lru_cache(maxsize=8192)
def _board_round(at: Hex, radius: int) -> int:
    q, r = np.divmod(np.arange((2 * radius + 1) ** 2), 2 * radius + 1)
    inside = board.holds_each(*hexes.shift(at, q - radius, r - radius))
    return int.from_bytes(np.packbits(inside, bitorder="little").tobytes(), "little")


def _tables(megabytes: int) -> "LRUCache[object, Table]":
    return LRUCache(megabytes * 1_000_000, getsizeof=lambda table: table.size)


_graph = lru_cache(maxsize=128)(Graph)
_open_table = cached(_tables(30), lock=Lock())(Table)
_edge_table = cached(_tables(8), lock=Lock())(Table)


def open_sky(flight: Flight, sighting: Sighting, budget: Budget) -> Table:
    return _open_table(_graph(flight, sighting, budget), 0, _OPEN_SKY)


def table(flight: Flight, sighting: Sighting, budget: Budget, at: Hex, facing: int) -> Table:
    graph = _graph(flight, sighting, budget)
    in_the_open = _open_table(graph, facing, _OPEN_SKY)
    on_board = _board_round(at, graph.radius)
    if in_the_open.envelope & ~on_board == 0 and not budget.forced:
        return in_the_open
    return _edge_table(graph, facing, on_board)


def forget() -> None:
    """Empty the caches, to measure what they save."""
    for cache in (_graph, _open_table, _edge_table, _board_round):
        cache.cache_clear()
