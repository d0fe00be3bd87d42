"""Lists a move's results when what it earns depends on its whole path, and not just on how it ends.

Every path is flown at once, as arrays of tracks through the flight model's graph. A Watch gives each track a
memory, and tracks that meet with equal memories merge. The Watch's own rules are asked once for each new case.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from immelmann.core.hexes import Ints
from immelmann.core.protocol import Floats
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.fight import Fight
from immelmann.rules.richthofen.flight import Leg, Setting
from immelmann.rules.richthofen.lines_of_fire import Line, field
from immelmann.rules.richthofen.lookout import EndSurvey, Listing, arrived
from immelmann.rules.richthofen.notation import EXIT, TURNS, Step
from immelmann.rules.richthofen.reach import STOP, Ends, Graph, Table
from immelmann.rules.richthofen.sighting import Ending
from immelmann.rules.richthofen.state import Burst, Plane, State

_MOST_TURNS = 64


class Poses(NamedTuple):
    """Every hex and facing round the start. `bearing` has a bit for each of the Watch's lines that bears."""

    column: Ints
    row: Ints
    facing: Ints
    bearing: Ints


M = TypeVar("M", bound=Hashable)


class Watch(Protocol[M]):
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


_edges = lru_cache(maxsize=256)(_Edges)


def _classes(features: list[Ints]) -> Ints:
    """Small numbers that are equal just where all the features are."""
    classes = np.zeros(len(features[0]), np.int64)
    for feature in features:
        classes = np.unique(classes * (feature.max() + 1) + feature, return_inverse=True)[1]
    return classes


def _firsts(keys: Ints, turns: Ints) -> Ints:
    """One index for each distinct key: the one that turned least."""
    order = np.argsort(keys * _MOST_TURNS + turns)
    return order[np.flatnonzero(np.diff(keys[order], prepend=-1))]


class _Flood:
    """A pose is a hex's number in the graph's square, times six, plus a facing."""

    def __init__(self, fight: Fight, mover: Plane, setting: Setting, graph: Graph, watch: Watch[Any]) -> None:
        self.graph, self._watch, self._edges = graph, watch, _edges(graph)
        cell, facing = np.divmod(np.arange(6 * graph.width**2), 6)
        self.poses = Poses(*graph.place(cell, mover.at), facing, np.zeros(len(cell), np.int64))
        for bit, line in enumerate(watch.lines):
            q, r, facings = field(fight, line).bearing_poses(
                mover.at, line.enemy, mover.altitude + setting.rise
            )
            inside = (np.abs(q) <= graph.radius) & (np.abs(r) <= graph.radius)
            bears = ((q + graph.radius) * graph.width + r + graph.radius) * 6 + facings
            self.poses.bearing[bears[inside]] |= 1 << bit
        self._passing, self.ending_class = map(_classes, watch.alike(self.poses))
        self._passing_classes = int(self._passing.max()) + 1
        self._next = self._next_poses(cell, facing)
        self.memories = [watch.begin()]
        self._numbers = {self.memories[0]: 0}
        self._known: dict[int, int] = {}
        self._parents: list[Ints] = []
        self._steps: list[Ints] = []
        self._fly(graph.width**2 // 2 * 6 + mover.facing)

    def _next_poses(self, cell: Ints, facing: Ints) -> Ints:
        """By step and pose: the pose that follows, or -1 where the edge forbids the step."""
        graph = self.graph
        on_board = board.holds_each(self.poses.column, self.poses.row)[::6]
        following = []
        for step in graph.steps:
            reached = cell + np.array(graph.stride[step])[facing]
            if step == EXIT:
                allowed = ~on_board.take(cell + np.array(graph.ahead)[facing], mode="clip")
            else:
                allowed = on_board.take(reached, mode="clip")
            following.append(np.where(allowed, reached * 6 + (facing + graph.turn[step]) % 6, -1))
        return np.stack(following)

    def _fly(self, start: int) -> None:
        edges, poses, nodes = self._edges, len(self._passing), len(self.graph.ways)
        # Each batch has a row for: node, pose, memory, turns made, parent track, last step.
        waiting: list[list[Ints]] = [[np.zeros((6, 0), np.int64)] for _ in range(edges.last_level + 1)]
        waiting[0].append(np.array([[0], [start], [0], [0], [-1], [0]]))
        self.first_track = 0
        for level, batches in enumerate(waiting):
            batch = np.concatenate(batches, axis=1)
            kept = _firsts((batch[2] * nodes + batch[0]) * poses + batch[1], batch[3])
            self.node, self.pose, self.memory, self.turns, parent, step = batch.take(kept, axis=1)
            self._parents.append(parent)
            self._steps.append(step)
            if level == edges.last_level:
                return
            counts = edges.count[self.node]
            track = np.repeat(np.arange(len(kept)), counts)
            edge = np.arange(len(track)) + (edges.first[self.node] + counts - np.cumsum(counts))[track]
            pose = self._next[edges.step[edge], self.pose[track]]
            allowed = np.flatnonzero(pose >= 0)
            allowed = allowed[np.argsort(edges.level[edge[allowed]].astype(np.uint8), kind="stable")]
            track, edge, pose = track[allowed], edge[allowed], pose[allowed]
            memory = self._remember(self.memory[track], edge, pose)
            turns = self.turns[track] + edges.turns[edge]
            onward = np.stack(
                [edges.node[edge], pose, memory, turns, track + self.first_track, edges.step[edge]]
            )
            self.first_track += len(kept)
            taken = 0
            for later, size in enumerate(np.bincount(edges.level[edge]).tolist()):
                if size:
                    waiting[later].append(onward[:, taken : taken + size])
                    taken += size

    def _remember(self, memory: Ints, edge: Ints, pose: Ints) -> Ints:
        edges = self._edges
        keys = (memory * self._passing_classes + self._passing[pose]) * edges.kinds + edges.kind[edge]
        cases, case = np.unique(keys, return_inverse=True)
        sample = np.zeros(len(cases), np.int64)
        sample[case] = np.arange(len(case))
        for key, index in zip(cases.tolist(), sample.tolist(), strict=True):
            if key not in self._known:
                step, before = self.graph.steps[edges.step[edge[index]]], self.memories[memory[index]]
                leg = Leg(step, int(edges.cost[edge[index]]), *self.place(pose[index]))
                after = before if step == STOP else self._watch.advance(before, leg)
                self._known[key] = self._numbers.setdefault(after, len(self.memories))
                if self._known[key] == len(self.memories):
                    self.memories.append(after)
        return np.array([self._known[key] for key in cases.tolist()], np.int64)[case]

    def place(self, pose: int) -> tuple[tuple[int, int], int]:
        return (int(self.poses.column[pose]), int(self.poses.row[pose])), int(pose % 6)

    def tracer(self) -> Callable[[int], list[Step]]:
        """Gives the path of a track, holding on to nothing else."""
        parents = np.concatenate(self._parents).astype(np.int32)
        steps, names = np.concatenate(self._steps).astype(np.int8), self.graph.steps

        def path(track: int) -> list[Step]:
            backwards = []
            while track > 0:
                backwards.append(names[steps[track]])
                track = parents[track]
            return [step for step in reversed(backwards) if step != STOP]

        return path


class TrackSurvey:
    def __init__(
        self,
        fight: Fight,
        state: State,
        mover: Plane,
        watch: Callable[[Setting, list[Line]], Watch[Any] | None],
    ) -> None:
        """`watch` gives None for a setting at which only the end of the move can matter."""
        self._fight, self._state, self._mover, self._watch = fight, state, mover, watch
        self._by_ends = EndSurvey(fight, state, mover)
        self._numbers: dict[Hashable, int] = {frozenset(): 0}
        self._worth = [(0.0, 0.0)]

    def listing(self, table: Table, spots: Ends, setting: Setting) -> Listing:
        near = [line for _, line in self._by_ends.near(table, setting)]
        watch = self._watch(setting, near) if near and len(table.spot) else None
        if watch is None:
            return self._by_ends.listing(table, spots, setting)
        if not watch.lines:
            return self._by_ends.plain(table, spots, setting)
        graph = table.graph
        flood = _Flood(self._fight, self._mover, setting, graph, watch)
        ending = flood.node - graph.first_end
        cases = _classes([flood.memory, flood.ending_class[flood.pose], ending])
        concluded = []
        for index in np.unique(cases, return_index=True)[1].tolist():
            plane = arrived(self._mover, setting, *flood.place(flood.pose[index]))
            memory, end = flood.memories[flood.memory[index]], ending[index]
            bursts = [] if graph.leaves[end] else watch.conclude(memory, plane, graph.endings[end])
            concluded.append(self._number(plane, bursts) if bursts else 0)
        earned, exits = np.array(concluded, np.int64)[cases], graph.leaves[ending]
        kept = _firsts((flood.pose * 2 + exits) * len(self._worth) + earned, flood.turns)
        pose = flood.pose[kept]
        ends = Ends(flood.poses.column[pose], flood.poses.row[pose], pose % 6, exits[kept])
        return Listing(ends, earned[kept], flood.first_track + kept, flood.tracer(), self._expected)

    def _number(self, plane: Plane, bursts: list[Burst]) -> int:
        """Bursts that give the same shots have the same number."""
        state, gunnery = self._state.with_plane(plane), self._fight.parts.gunnery
        shots = [self._fight.shot(state, burst) for burst in bursts]
        key = frozenset(gunnery.gist(shot) for shot in shots)
        if key not in self._numbers:
            self._numbers[key] = len(self._worth)
            given, taken = ([s for s in shots if s.aim.attacking == attacking] for attacking in (True, False))
            self._worth.append((gunnery.expected(given), gunnery.expected(taken)))
        return self._numbers[key]

    def _expected(self, listing: Listing, attacking: bool) -> Floats:
        return np.array([worth[not attacking] for worth in self._worth])[listing.earned]
