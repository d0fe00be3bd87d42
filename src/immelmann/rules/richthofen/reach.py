"""Tables of where a move can end, built from the flight model's own step function.

A Budget's paths form a small graph that knows nothing of place or facing. Each node of it gets, for each
facing, the set of hexes in which it can be reached, held as the bits of one integer: a step ahead is then a
shift, and the board's edge a mask. So a table is exact near an edge, where a path may not leave and return,
and every start that the edges do not touch shares one cached table.
"""

from functools import cached_property, lru_cache
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex, Ints
from immelmann.core.protocol import Flags
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Budget, Cursor, Flight
from immelmann.rules.richthofen.notation import AHEAD, DIVE, EXIT, HEX_STEPS, TURNS, Step
from immelmann.rules.richthofen.sighting import Ending, Sighting

STEPS = (AHEAD, DIVE, *TURNS, EXIT)
_OPEN_SKY = -1
_STOP = ""
_LEAVES: Ending = ((EXIT, True),)


class _Node(NamedTuple):
    cursor: Cursor | None  # None once the move is over
    ending: Ending


class Graph:
    """Nodes are numbered so that every step leads to a later one. The last are the ends of the move."""

    def __init__(self, flight: Flight, sighting: Sighting, budget: Budget) -> None:
        self._flight, self._sighting, self._budget = flight, sighting, budget
        sources: dict[_Node, list[tuple[_Node, Step]]] = {_Node(Cursor(), ()): []}
        unexplored = list(sources)
        while unexplored:
            node = unexplored.pop()
            for step, reached in self._onward(node):
                if reached not in sources:
                    unexplored.append(reached)
                sources.setdefault(reached, []).append((node, step))
        earlier = {node: [source for source, _ in ways] for node, ways in sources.items()}
        flying = [node for node in TopologicalSorter(earlier).static_order() if node.cursor is not None]
        self.endings = sorted((node.ending for node in sources if node.cursor is None), key=_untidiness)
        self.first_end = len(flying)
        number = {node: n for n, node in enumerate([*flying, *(_Node(None, e) for e in self.endings)])}
        self.sources = [
            [(number[n], step) for n, step in sorted(sources[node], key=_fuss)] for node in number
        ]
        self.radius = budget.total + 1

    def _onward(self, node: _Node) -> list[tuple[Step, _Node]]:
        if node.cursor is None:
            return []
        flight, budget = self._flight, self._budget
        ways = []
        for step in (*STEPS, _STOP):
            try:
                if step == _STOP:
                    flight.check_finished(budget, node.cursor)
                    ways.append((step, _Node(None, node.ending)))
                    continue
                cursor = flight.step(budget, node.cursor, step)
            except IllegalOrder:
                continue
            cost, left = cursor.spent - node.cursor.spent, budget.total - cursor.spent
            if left >= 0:
                ending = _LEAVES if step == EXIT else self._sighting.extend(node.ending, step, cost, left)
                ways.append((step, _Node(cursor, ending)))
        return ways


def _untidiness(ending: Ending) -> tuple[bool, int, Ending]:
    return ending == _LEAVES, sum(len(step) for step, _ in ending if step in TURNS), ending


def _fuss(way: tuple[_Node, Step]) -> tuple[int, bool, int]:
    """Paths are traced backwards by the first way that works: long straights, after early turns."""
    (cursor, _), step = way
    assert cursor is not None
    return STEPS.index(step) if step else 0, cursor.last == "turn", cursor.spent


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
        self._width = 2 * graph.radius + 1
        self._strides = [q * self._width + r for q, r in hexes.DIRECTIONS]
        self._reached = self._search(facing, on_board)
        size = (self._width**2 + 7) // 8
        ends = b"".join(
            bits.to_bytes(size, "little") for six in self._reached[graph.first_end :] for bits in six
        )
        found = np.unpackbits(np.frombuffer(ends, np.uint8), bitorder="little").view(np.bool_)
        kind, cell = np.divmod(np.flatnonzero(found), size * 8)
        ending, facings = np.divmod(kind, 6)
        exits = np.array([each == _LEAVES for each in graph.endings], np.bool_)[ending]
        spot = (cell * 6 + facings) * 2 + exits
        order = np.argsort(spot, kind="stable")
        self.spot: Ints = spot[order]
        self.ending = ending[order].astype(np.int16)
        self.firsts: Ints = np.flatnonzero(np.diff(self.spot, prepend=-1))
        self._by_parity: dict[int, Ends] = {}

    def ends(self, rows: Ints, start: Hex) -> Ends:
        spot, radius = self.spot[rows], self.graph.radius
        cell = spot // 12
        across = cell // self._width
        column, row = hexes.shift(start, across - radius, cell - across * self._width - radius)
        return Ends(column, row, (spot >> 1) - cell * 6, spot & 1 == 1)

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
        for ways in self.graph.sources[1:]:
            here = [0] * 6
            for source, step in ways:
                turn = TURNS.get(step, 0)
                for facing, bits in enumerate(reached[source]):
                    if not bits:
                        continue
                    if step in HEX_STEPS:
                        bits = _shifted(bits, self._strides[facing]) & on_board
                    elif step == EXIT:
                        bits &= ~_shifted(on_board, -self._strides[facing])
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

    def path(self, row: int) -> list[Step]:
        node = self.graph.first_end + int(self.ending[row])
        cell, facing = divmod(int(self.spot[row]) // 2, 6)
        steps = []
        while node:
            for source, step in self.graph.sources[node]:
                was_facing = (facing - TURNS.get(step, 0)) % 6
                was_cell = cell - self._strides[facing] if step in HEX_STEPS else cell
                if self._reached[source][was_facing] >> was_cell & 1:
                    break
            node, facing, cell = source, was_facing, was_cell
            if step != _STOP:
                steps.append(step)
        return steps[::-1]


def _shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else bits >> -by


@lru_cache(maxsize=1024)
def _board_round(at: Hex, radius: int) -> int:
    q, r = np.divmod(np.arange((2 * radius + 1) ** 2), 2 * radius + 1)
    inside = board.holds_each(*hexes.shift(at, q - radius, r - radius))
    return int.from_bytes(np.packbits(inside, bitorder="little").tobytes(), "little")


_graph = lru_cache(maxsize=256)(Graph)
_open_table = lru_cache(maxsize=192)(Table)
_edge_table = lru_cache(maxsize=64)(Table)


def table(flight: Flight, sighting: Sighting, budget: Budget, at: Hex, facing: int) -> Table:
    graph = _graph(flight, sighting, budget)
    in_the_open = _open_table(graph, facing, _OPEN_SKY)
    on_board = _board_round(at, graph.radius)
    if in_the_open.envelope & ~on_board == 0 and not budget.forced:
        return in_the_open
    return _edge_table(graph, facing, on_board)


def forget() -> None:
    """Empty the caches, to measure what they save."""
    for cached in (_graph, _open_table, _edge_table, _board_round):
        cached.cache_clear()
