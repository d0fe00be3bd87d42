"""Follows every path of a move, for when what it earns depends on more than how it ends.

Every path is flown at once, as arrays of tracks through the flight model's graph. Each Watch gives a track a
memory, and tracks that meet with equal memories merge. A Watch's own rules are asked once for each new case.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from immelmann.core.arrays import Ints
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Leg, Setting
from immelmann.rules.richthofen.lines_of_fire import Line, field
from immelmann.rules.richthofen.notation import EXIT, TURNS, Step
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.reach import STOP, Graph
from immelmann.rules.richthofen.sighting import Ending
from immelmann.rules.richthofen.state import Burst, Plane

_MOST_TURNS = 64


class Poses(NamedTuple):
    """Every hex and facing round the start. `bearing` has a bit for each of the Watch's lines that bears."""

    column: Ints
    row: Ints
    facing: Ints
    bearing: Ints


M = TypeVar("M", bound=Hashable)


class Watch(Protocol[M]):
    """Follows some of a move's lines. What the watches of one move earn must simply add up."""

    lines: list[Line]

    def begin(self) -> M: ...

    def advance(self, memory: M, leg: Leg) -> M: ...

    def conclude(self, memory: M, plane: Plane, ending: Ending) -> list[Burst]: ...

    def alike(self, poses: Poses) -> tuple[list[Ints], list[Ints]]:
        """Features of each pose: all that `advance` can tell apart, then all that `conclude` can."""


def follow(watch: Watch[M], legs: Sequence[Leg]) -> M:
    memory = watch.begin()
    for leg in legs:
        memory = watch.advance(memory, leg)
    return memory


class _Edges:
    """A graph as arrays. A node's level is past that of every node that leads to it."""

    def __init__(self, graph: Graph) -> None:
        levels = [0] * len(graph.ways)
        for node, ways in enumerate(graph.ways[1:], 1):
            levels[node] = 1 + max(levels[way.source] for way in ways)
        self.last_level = max(levels) + 1
        levels[graph.first_end :] = [self.last_level] * len(graph.endings)
        edges = sorted(
            (way.source, node, graph.steps.index(way.step), way.cost)
            for node, ways in enumerate(graph.ways)
            for way in ways
        )
        source, self.node, self.step, self.cost = np.array(edges, np.int64).reshape(-1, 4).T.copy()
        self.level = np.array(levels)[self.node]
        self.count = np.bincount(source, minlength=len(levels))
        self.first = np.cumsum(self.count) - self.count
        self.turns = np.array([step in TURNS for step in graph.steps])[self.step]
        kinds = sorted(set(zip(self.step.tolist(), self.cost.tolist(), strict=True)))
        self.kinds = len(kinds)
        self.kind = np.array([kinds.index((step, cost)) for _, _, step, cost in edges], np.int64)


_edges = lru_cache(maxsize=64)(_Edges)


def pack(features: Sequence[Ints]) -> Ints:
    """Numbers that are equal just where all the features are."""
    packed, bound = features[0], int(features[0].max(initial=0)) + 1
    for feature in features[1:]:
        size = int(feature.max(initial=0)) + 1
        if bound * size * _MOST_TURNS >= 2**63:
            packed, bound = classes_of([packed])[1], len(packed)
        packed, bound = packed * size + feature, bound * size
    return packed


def classes_of(features: Sequence[Ints]) -> tuple[Ints, Ints]:
    """An index for each distinct set of features, and the number of each index's set."""
    distinct, classes = np.unique(pack(features), return_inverse=True)
    samples = np.zeros(len(distinct), np.int64)
    samples[classes] = np.arange(len(classes))
    return samples, classes


def firsts(features: Sequence[Ints], turns: Ints) -> Ints:
    """One index for each distinct set of features: the one that turned least."""
    keys = pack(features)
    order = np.argsort(keys * _MOST_TURNS + turns)
    return order[np.flatnonzero(np.diff(keys[order], prepend=-1))]


class Sky:
    """The poses round a start. A pose is a hex's number in the graph's square, times six, plus a facing."""

    def __init__(self, graph: Graph, start: Hex) -> None:
        self.graph, self.edges = graph, _edges(graph)
        cell, self.facing = np.divmod(np.arange(6 * graph.width**2), 6)
        self.column, self.row = graph.place(cell, start)
        on_board = board.holds_each(self.column, self.row)[::6]
        following = []
        for step in graph.steps:
            reached = cell + np.array(graph.stride[step])[self.facing]
            if step == EXIT:
                allowed = ~on_board.take(cell + np.array(graph.ahead)[self.facing], mode="clip")
            else:
                allowed = on_board.take(reached, mode="clip")
            following.append(np.where(allowed, reached * 6 + (self.facing + graph.turn[step]) % 6, -1))
        # By step and pose: the pose that follows, or -1 where the edge forbids the step.
        self.next = np.stack(following)

    def place(self, pose: int) -> tuple[Hex, int]:
        return (int(self.column[pose]), int(self.row[pose])), int(pose % 6)


class Recall:
    """One Watch, with its memories numbered and what follows each kept in a table."""

    def __init__(
        self, config: GameConfig, mover: Plane, setting: Setting, sky: Sky, watch: Watch[Any]
    ) -> None:
        self.watch, self._sky = watch, sky
        radius, width = sky.graph.radius, sky.graph.width
        bearing = np.zeros(len(sky.row), np.int64)
        for bit, line in enumerate(watch.lines):
            q, r, facing = field(config, line).bearing_poses(
                mover.at, line.enemy, mover.altitude + setting.rise
            )
            inside = (np.abs(q) <= radius) & (np.abs(r) <= radius)
            bearing[(((q + radius) * width + r + radius) * 6 + facing)[inside]] |= 1 << bit
        passing, ending = watch.alike(Poses(sky.column, sky.row, sky.facing, bearing))
        samples, self._passing = classes_of(passing)
        self.ending_class = pack(ending)
        self._cases = len(samples) * sky.edges.kinds
        self._follows = np.zeros(0, np.int64)
        self.memories = [watch.begin()]
        self._numbers = {self.memories[0]: 0}

    def advance(self, memory: Ints, edge: Ints, pose: Ints) -> Ints:
        sky, edges = self._sky, self._sky.edges
        unknown = np.full(len(self.memories) * self._cases - len(self._follows), -1)
        self._follows = np.concatenate([self._follows, unknown])
        cases = memory * self._cases + self._passing[pose] * edges.kinds + edges.kind[edge]
        new = np.flatnonzero(self._follows[cases] < 0)
        new = new[classes_of([cases[new]])[0]]
        samples = (cases[new], edges.step[edge[new]], edges.cost[edge[new]], pose[new])
        for case, step, cost, reached in zip(*(each.tolist() for each in samples), strict=True):
            after = self.memories[case // self._cases]
            if sky.graph.steps[step] != STOP:
                after = self.watch.advance(after, Leg(sky.graph.steps[step], cost, *sky.place(reached)))
            if after not in self._numbers:
                self._numbers[after] = len(self.memories)
                self.memories.append(after)
            self._follows[case] = self._numbers[after]
        return self._follows[cases]


class Landed(NamedTuple):
    """The tracks at the end of the move."""

    track: Ints
    ending: Ints
    pose: Ints
    turns: Ints
    memories: list[Ints]
    path: Callable[[int], list[Step]]


def fly(sky: Sky, facing: int, recalls: list[Recall]) -> Landed:
    graph, edges = sky.graph, sky.edges
    # A batch has a row for each of: parent track, last step, turns made, node, pose, and the memories.
    start = np.array([[-1, 0, 0, 0, graph.width**2 // 2 * 6 + facing, *(0 for _ in recalls)]]).T
    waiting: list[list[Ints]] = [[start[:, :0]] for _ in range(edges.last_level + 1)]
    waiting[0].append(start)
    history, first_track = [], 0
    for level in range(edges.last_level + 1):
        batch = np.concatenate(waiting.pop(0), axis=1)
        batch = batch.take(firsts(list(batch[3:]), batch[2]), axis=1)
        history.append(batch[:2].astype(np.int32))
        _, _, turns, node, pose, *memories = batch
        if level == edges.last_level:
            break
        counts = edges.count[node]
        track = np.repeat(np.arange(len(node)), counts)
        edge = np.arange(len(track)) + (edges.first[node] + counts - np.cumsum(counts))[track]
        reached = sky.next[edges.step[edge], pose[track]]
        allowed = np.flatnonzero(reached >= 0)
        allowed = allowed[np.argsort(edges.level[edge[allowed]].astype(np.uint8), kind="stable")]
        track, edge, reached = track[allowed], edge[allowed], reached[allowed]
        rows = [
            track + first_track,
            edges.step[edge],
            turns[track] + edges.turns[edge],
            edges.node[edge],
            reached,
        ]
        rows += [
            recall.advance(each[track], edge, reached) for recall, each in zip(recalls, memories, strict=True)
        ]
        bounds = np.searchsorted(edges.level[edge], np.arange(level + 2, edges.last_level + 1))
        for batches, onward in zip(waiting, np.split(np.stack(rows), bounds, axis=1), strict=True):
            if onward.size:
                batches.append(onward)
        first_track += len(node)
    path = partial(_trace, np.concatenate(history, axis=1), graph.steps)
    return Landed(first_track + np.arange(len(node)), node - graph.first_end, pose, turns, memories, path)


def _trace(history: NDArray[np.int32], names: Sequence[Step], track: int) -> list[Step]:
    steps = []
    while track > 0:
        track, step = history[:, track]
        steps.append(names[step])
    return [step for step in reversed(steps) if step != STOP]
