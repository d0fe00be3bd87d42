"""Tables of where a move can end, built from the flight's own step function.

The paths of one `Budget` form a small graph that knows nothing of hexes or facings. For each facing, each of
its nodes gets the set of hexes in which it can be reached, held as the bits of one integer. A step ahead is
then a shift, and the board is a mask. So a table is exact near an edge, which a path may not cross and cross
again (R9), and all starts that are out of reach of the edges share one cached table.

The flight and the sighting are asked only through methods whose arguments are all in the caches' keys, so the
tables hold under any variant.
"""

import sys
from functools import cache, cached_property, lru_cache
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

_OPEN_SKY = -1  # a mask with every bit set
STOP = ""  # the step that ends a move
_LEAVES: Ending = ((EXIT, True),)

ON_BOARD: Flags = np.zeros((128, 128), np.bool_)
"""This is `board.holds` by column and row. Hexes off the board, even negative ones, fall in the padding."""
ON_BOARD[:64, :64] = [[board.holds((column, row)) for row in range(64)] for column in range(64)]


_Node = tuple[Cursor | None, Ending]
"""A point in a path: how far it has got, or None once the move is over, and its ending so far."""

Edge = tuple[int, Step, int]
"""A step into a node of a graph: the number of the node that it comes from, the step, and its cost."""


class StepGraph:
    """Every path that a budget allows, without regard to where it is flown.

    Nodes are numbered so that every step leads to a later one. Those from `first_end` on are the ends of the
    move, one for each of the `endings`, and `leaves` says which of them leave the board.

    A hex is a `cell` of a square of this `width` round the start, so that a step adds the same number to it
    everywhere. That is the step's `stride`, by facing.
    """

    def __init__(self, flight: Flight, sighting: Sighting, budget: Budget) -> None:
        self._flight, self._sighting, self._budget = flight, sighting, budget
        turns = {*dict(budget.turns), *budget.forced}
        self.steps = (STOP, *(step for step in flight.steps if step in turns or step not in TURNS))
        sources = self._explore()
        flying = sorted((node for node in sources if node[0] is not None), key=_order_flown)
        self.endings = sorted((ending for cursor, ending in sources if cursor is None), key=_turning)
        self.leaves: Flags = np.array([ending == _LEAVES for ending in self.endings], np.bool_)
        self.first_end = len(flying)
        number = {node: n for n, node in enumerate([*flying, *((None, e) for e in self.endings)])}
        into = (sorted(sources[node], key=self._preference) for node in number)
        self.edges_into: list[list[Edge]] = [
            [(number[node], step, cost) for node, step, cost in each] for each in into
        ]
        self.radius = budget.total + 1
        self.width = 2 * self.radius + 1
        self.turn = {step: flight.motion(step)[1] for step in self.steps}
        ways = {step: [flight.displacement(step, facing)[0] for facing in range(6)] for step in self.steps}
        self.stride = {step: [q * self.width + r for q, r in ways[step]] for step in self.steps}
        self.ahead = [q * self.width + r for q, r in hexes.DIRECTIONS]

    def _explore(self) -> dict[_Node, list[tuple[_Node, Step, int]]]:
        """Return every node, with each node that leads to it, by what step and at what cost."""
        sources: dict[_Node, list[tuple[_Node, Step, int]]] = {(Cursor(), ()): []}
        unexplored, onward = list(sources), cache(self._onward)
        while unexplored:
            node = cursor, ending = unexplored.pop()
            for step, cost, left, after in onward(cursor):
                if step == STOP:
                    reached = after, ending
                else:
                    reached = (
                        after,
                        _LEAVES if step == EXIT else self._sighting.extend(ending, step, cost, left),
                    )
                if reached not in sources:
                    unexplored.append(reached)
                sources.setdefault(reached, []).append((node, step, cost))
        return sources

    def _onward(self, cursor: Cursor | None) -> list[tuple[Step, int, int, Cursor | None]]:
        """Return each legal step from a cursor, with its cost, the MP that are then left, and the cursor."""
        if cursor is None:
            return []
        flight, budget, total = self._flight, self._budget, self._budget.total
        found: list[tuple[Step, int, int, Cursor | None]] = []
        for step in self.steps:
            try:
                if step == STOP:
                    flight.check_finished(budget, cursor)
                    found.append((step, 0, 0, None))
                elif (after := flight.step(budget, cursor, step)).spent <= total:
                    found.append((step, after.spent - cursor.spent, total - after.spent, after))
            except IllegalOrder:
                continue
        return found

    def _preference(self, edge: tuple[_Node, Step, int]) -> tuple[int, bool, int]:
        """Return a key that puts first the edges that give long straights after early turns.

        A path is traced backwards by the first edge that works.
        """
        (cursor, _), step, _ = edge
        assert cursor is not None
        return self.steps.index(step), cursor.last == TURNED, cursor.spent

    def place(self, cell: Ints, start: Hex) -> tuple[Ints, Ints]:
        """Return the column and row of each cell, for a move from this hex."""
        across = cell // self.width
        return hexes.shift(start, across - self.radius, cell - across * self.width - self.radius)


def _order_flown(node: _Node) -> tuple[int, bool]:
    """Return a key that grows along every path. Each step spends MP, unless it is a free turn."""
    cursor, _ = node
    assert cursor is not None
    return cursor.spent, cursor.last == TURNED


def _turning(ending: Ending) -> tuple[bool, int, Ending]:
    """Return a key that puts first the endings that stay on the board and turn least."""
    return ending == _LEAVES, sum(len(step) for step, _ in ending if step in TURNS), ending


class Ends(NamedTuple):
    """Ends of moves, as arrays with an entry for each."""

    column: Ints
    row: Ints
    facing: Ints
    exits: Flags

    def take(self, which: Ints | Flags) -> "Ends":
        return Ends._make(each[which] for each in self)

    def join(self, more: "Ends") -> "Ends":
        return Ends._make(map(np.concatenate, zip(self, more, strict=True)))

    def clear_of(self, closed: list[Hex]) -> Flags:
        """Return which of these ends do not stop in any of the closed hexes."""
        clear = np.ones(len(self.row), np.bool_)
        for column, row in closed:
            clear &= (self.column != column) | (self.row != row) | self.exits
        return clear


class ReachTable:
    """Has a row for each end, and each ending, that a move can reach from one facing.

    A row's `end` is one number for its cell, its facing and whether it leaves the board. Rows with the same
    end differ only in their `ending`, and so in what they may have sighted. `first_rows` has the first row of
    each end, and `size` is roughly the table's bytes.
    """

    def __init__(self, graph: StepGraph, facing: int, on_board: int) -> None:
        self.graph = graph
        self._width = graph.width
        self._reached = self._search(facing, on_board)
        size = (self._width**2 + 7) // 8
        data = b"".join(
            bits.to_bytes(size, "little") for six in self._reached[graph.first_end :] for bits in six
        )
        found = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").view(np.bool_)
        kind, cell = np.divmod(np.flatnonzero(found), size * 8)
        ending, facings = np.divmod(kind, 6)
        exits = graph.leaves[ending]
        end = (cell * 6 + facings) * 2 + exits
        order = np.argsort(end, kind="stable")
        self.end: Ints = end[order]
        self.ending = ending[order].astype(np.int16)
        self.first_rows: Ints = np.flatnonzero(np.diff(self.end, prepend=-1))
        sets = sum(map(sys.getsizeof, chain.from_iterable(self._reached)))
        self.size = sets + 10 * len(self.end) + 60 * len(self.first_rows)
        self._by_parity: dict[int, Ends] = {}

    def ends(self, rows: Ints, start: Hex) -> Ends:
        """Return the ends of these rows, for a move from this hex."""
        end = self.end[rows]
        cell = end // 12
        return Ends(*self.graph.place(cell, start), (end >> 1) - cell * 6, end & 1 == 1)

    def distinct_ends(self, start: Hex) -> Ends:
        """Return each end once. They are cached for starts in odd columns, and for those in even ones."""
        parity = start[0] % 2
        if parity not in self._by_parity:
            self._by_parity[parity] = self.ends(self.first_rows, (parity, 0))
        column, row, facing, exits = self._by_parity[parity]
        return Ends(column + (start[0] - parity), row + start[1], facing, exits)

    def rows_at(self, q: Ints, r: Ints, facing: Ints) -> tuple[Ints, Ints]:
        """Return the rows that stay on the board and end at any of these offsets and facings.

        The second array gives the index of the offset that each row matches.
        """
        radius = self.graph.radius
        wanted = (((q + radius) * self._width + r + radius) * 6 + facing) * 2
        wanted[np.abs(r) > radius] = -1
        first = np.searchsorted(self.end, wanted)
        counts = np.searchsorted(self.end, wanted, "right") - first
        which = np.repeat(np.arange(len(wanted)), counts)
        return np.arange(len(which)) + (first + counts - np.cumsum(counts))[which], which

    def _search(self, start_facing: int, on_board: int) -> list[list[int]]:
        """Return the cells in which each node can be reached, by node and then by facing, as sets of bits."""
        start = 1 << (self._width**2 // 2)
        reached = [[start if facing == start_facing else 0 for facing in range(6)]]
        graph = self.graph
        for edges in graph.edges_into[1:]:
            here = [0] * 6
            for source, step, _ in edges:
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
    def entered(self) -> int:
        """Return every cell that some path enters, as a set of bits."""
        bits = 0
        for six in self._reached:
            for each in six:
                bits |= each
        return bits

    def path_to(self, way: Offset, facing: int, endings: Flags | None) -> list[Step] | None:
        """Return the path that turns least and stays on the board, to this offset and facing, or None.

        If `endings` are given, it must have one of those that they flag.
        """
        end = (((way[0] + self.graph.radius) * self._width + way[1] + self.graph.radius) * 6 + facing) * 2
        row = int(self.end.searchsorted(end))
        while row < len(self.end) and self.end[row] == end:
            if endings is None or endings[self.ending[row]]:
                return self.path(row)
            row += 1
        return None

    def path(self, row: int) -> list[Step]:
        """Return the steps of a path that gives this row."""
        node = self.graph.first_end + int(self.ending[row])
        cell, facing = divmod(int(self.end[row]) // 2, 6)
        steps, graph = [], self.graph
        while node:
            for source, step, _ in graph.edges_into[node]:
                was_facing = (facing - graph.turn[step]) % 6
                was_cell = cell - graph.stride[step][was_facing]
                if was_cell >= 0 and self._reached[source][was_facing] >> was_cell & 1:
                    break
            node, facing, cell = source, was_facing, was_cell
            if step != STOP:
                steps.append(step)
        return steps[::-1]


def _shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else bits >> -by


@lru_cache(maxsize=8192)
def _board_around(at: Hex, radius: int) -> int:
    """Return the cells of the square round this hex that are on the board, as a set of bits."""
    q, r = np.divmod(np.arange((2 * radius + 1) ** 2), 2 * radius + 1)
    inside = ON_BOARD[hexes.shift(at, q - radius, r - radius)]
    return int.from_bytes(np.packbits(inside, bitorder="little").tobytes(), "little")


def _tables(megabytes: int) -> "LRUCache[object, ReachTable]":
    return LRUCache(megabytes * 1_000_000, getsizeof=lambda table: table.size)


step_graph = lru_cache(maxsize=512)(StepGraph)
_open_table = cached(_tables(30), lock=Lock())(ReachTable)
_edge_table = cached(_tables(8), lock=Lock())(ReachTable)


def open_sky(flight: Flight, sighting: Sighting, budget: Budget) -> ReachTable:
    """Return the table of a move that starts facing north, far from any edge."""
    return _open_table(step_graph(flight, sighting, budget), 0, _OPEN_SKY)


def table(flight: Flight, sighting: Sighting, budget: Budget, at: Hex, facing: int) -> ReachTable:
    """Return the table of a move from this hex and facing."""
    graph = step_graph(flight, sighting, budget)
    in_the_open = _open_table(graph, facing, _OPEN_SKY)
    on_board = _board_around(at, graph.radius)
    if in_the_open.entered & ~on_board == 0 and not budget.forced:
        return in_the_open
    return _edge_table(graph, facing, on_board)


@lru_cache(maxsize=2048)
def _count_in_open_sky(flight: Flight, sighting: Sighting, budget: Budget) -> int:
    return len(open_sky(flight, sighting, budget).first_rows)


def count_ends(flight: Flight, sighting: Sighting, budget: Budget, at: Hex, facing: int) -> int:
    """Return the number of distinct ends of a move. Out of reach of the edges, every facing has as many."""
    if board.room(at) > budget.total:
        return _count_in_open_sky(flight, sighting, budget)
    return len(table(flight, sighting, budget, at, facing).first_rows)


def forget() -> None:
    """Empty the caches, so that a benchmark can measure what they save."""
    for each in (step_graph, _open_table, _edge_table, _board_around, _count_in_open_sky):
        each.cache_clear()
