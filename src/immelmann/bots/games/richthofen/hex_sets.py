"""Sets of the board's hexes, held as the bits of an integer, and where a move's steps can lead among them.

A `reach.ReachTable` floods the graph of one budget. Here the graphs of all budgets share the nodes that they
have in common, so every speed and height together cost little more than a few.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from operator import or_

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Ints
from immelmann.core.hexes import Hex, N
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Flight
from immelmann.rules.richthofen.notation import EXIT, Step
from immelmann.rules.richthofen.tables.reach import StepGraph

_COLUMN = board.ROWS + 20  # The spare bits keep a hex that is off the board from being taken for one on it.
_BYTES = board.COLUMNS * _COLUMN // 8 + 1

ByFacing = list[int]
"""This has a set of hexes for each of the six facings."""


def stride(q: N, r: N) -> N:
    """Return how far an offset moves a hex's bit."""
    return q * _COLUMN + r


def bit_of(column: N, row: N) -> N:
    return stride(*hexes.offset((1, 1), column, row))


def set_of(places: Iterable[Hex]) -> int:
    return sum(1 << bit_of(*at) for at in set(places))


BOARD = set_of(product(range(1, board.COLUMNS + 1), range(1, board.ROWS + 1)))


def moved(places: int, by: int) -> int:
    """Return the hexes of the board that lie a stride from these."""
    return (places << by if by > 0 else places >> -by) & BOARD


def holds(places: int, bits: Ints) -> Flags:
    """Return which of the hexes with these bits are in a set."""
    packed = np.frombuffer((places & BOARD).to_bytes(_BYTES, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(np.bool_)[bits]


def union(sets: Iterable[ByFacing]) -> ByFacing:
    """Return the hexes that are in any of these, for each facing."""
    found = [0] * 6
    for each in sets:
        found = list(map(or_, found, each))
    return found


Motion = tuple[tuple[int, int, int], ...]
"""This gives, for each facing, that facing, the facing after a step, and the step's stride."""


@lru_cache(maxsize=512)
def motion(flight: Flight, step: Step) -> Motion:
    ways = (flight.displacement(step, facing) for facing in range(6))
    return tuple((before, after, stride(*way)) for before, (way, after) in enumerate(ways))


class Node:
    """A point in a path, known by the steps that lead `into` it. The start has none."""

    def __init__(self, into: tuple[tuple["Node", Motion], ...]) -> None:
        self.into = into


START = Node(())
shared_node = lru_cache(maxsize=50_000)(Node)


@lru_cache(maxsize=192)
def nodes_of(flight: Flight, graph: StepGraph) -> list[Node]:
    """Return a graph's nodes by their numbers, with no step that leaves the board."""
    nodes = [START]
    for edges in graph.edges_into[1:]:
        into = tuple((nodes[source], motion(flight, step)) for source, step, _ in edges if step != EXIT)
        nodes.append(shared_node(into))
    return nodes


class Flood(dict[Node, ByFacing]):
    """The hexes in which each node can be reached from one start. Each is worked out when it is asked for."""

    def __init__(self, at: Hex, facing: int) -> None:
        super().__init__({START: [set_of([at]) if each == facing else 0 for each in range(6)]})

    def __missing__(self, node: Node) -> ByFacing:
        self[node] = here = [0] * 6
        for source, steps in node.into:
            reached = self[source]
            for before, after, by in steps:
                if places := reached[before]:
                    if by:
                        places = (places << by if by > 0 else places >> -by) & BOARD
                    here[after] |= places
        return here


flood = lru_cache(maxsize=8)(Flood)
