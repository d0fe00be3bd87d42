"""Lists a move's results at one setting: by their ends where that tells all, and else by their tracks."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.rules.richthofen.flight import Leg, Setting
from immelmann.rules.richthofen.lines_of_fire import Line
from immelmann.rules.richthofen.lookout import EndSurvey, Listing, arrived, sighted
from immelmann.rules.richthofen.mission import Course
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.reach import Ends, Table
from immelmann.rules.richthofen.sighting import Ending
from immelmann.rules.richthofen.state import Burst, Plane, State
from immelmann.rules.richthofen.tracks import Landed, Poses, Recall, Sky, classes_of, firsts, fly, pack


class _EndWatch:
    """R12, for a move whose tracks are followed for a mission's sake."""

    def __init__(self, config: GameConfig, lines: list[Line]) -> None:
        self._config, self.lines = config, lines

    def begin(self) -> int:
        return 0

    def advance(self, memory: int, leg: Leg) -> int:
        return memory

    def conclude(self, memory: int, plane: Plane, ending: Ending) -> list[Burst]:
        return sighted(self._config, plane, self.lines, ending)

    def alike(self, poses: Poses) -> tuple[list[Ints], list[Ints]]:
        return [np.zeros_like(poses.row)], [np.where(poses.bearing, np.arange(len(poses.row)) + 1, 0)]


class _CourseWatch:
    def __init__(self, course: Course[Any]) -> None:
        self._course, self.lines = course, list[Line]()

    def begin(self) -> Any:
        return self._course.start

    def advance(self, memory: Any, leg: Leg) -> Any:
        return self._course.advance(memory, leg)

    def conclude(self, memory: Any, plane: Plane, ending: Ending) -> list[Burst]:
        return []

    def alike(self, poses: Poses) -> tuple[list[Ints], list[Ints]]:
        inside = np.isin(poses.column * 1000 + poses.row, [at[0] * 1000 + at[1] for at in self._course.hexes])
        return [np.where(inside, np.arange(len(inside)) + 1, 0)], [np.zeros_like(poses.row)]


def _gains(course: Course[Any], memories: list[Any]) -> tuple[Ints, Floats]:
    """For each memory: a number that is equal where they do the same, and what that is worth."""
    gains, numbers = [course.gain(memory) for memory in memories], dict[Hashable, int]({None: 0})
    kinds = [numbers.setdefault(gain and gain.what, len(numbers)) for gain in gains]
    return np.array(kinds), np.array([gain.worth if gain else 0.0 for gain in gains])


class Survey:
    def __init__(self, config: GameConfig, state: State, mover: Plane) -> None:
        self._config, self._state, self._mover = config, state, mover
        self._by_ends = EndSurvey(config, state, mover)
        self._numbers: dict[Hashable, int] = {frozenset(): 0}
        self._worth = [(0.0, 0.0)]

    def _courses(self, setting: Setting, reach: int) -> list[Course[Any]]:
        mover = self._state.planes[self._mover.id]
        courses = (
            mission.course(self._config, self._state, mover, setting) for mission in self._config.objectives
        )
        return [c for c in courses if c and any(hexes.distance(mover.at, at) <= reach for at in c.hexes)]

    def listing(self, table: Table, spots: Ends, setting: Setting) -> Listing:
        config, mover = self._config, self._mover
        lines = [line for _, line in self._by_ends.near(table, setting)]
        watches = config.parts.lookout.watches(config, self._state, mover, setting, lines)
        courses = self._courses(setting, table.graph.radius)
        if watches is None and not courses:
            return self._by_ends.listing(table, spots, setting)
        watches = [_EndWatch(config, lines)] if watches is None else watches
        if not (watches or courses) or not len(table.spot):
            return self._by_ends.plain(table, spots, setting)
        sky = Sky(table.graph, mover.at)
        recalls = [
            Recall(config, mover, setting, sky, each) for each in (*watches, *map(_CourseWatch, courses))
        ]
        landed = fly(sky, mover.facing, recalls)
        followed = list(zip(recalls, landed.memories, strict=True))
        shots = [self._conclude(setting, sky, landed, *each) for each in followed[: len(watches)]]
        earned, progress = list(shots), np.zeros(len(landed.pose))
        for course, (recall, memory) in zip(courses, followed[len(watches) :], strict=True):
            kinds, worths = _gains(course, recall.memories)
            earned.append(kinds[memory])
            progress += worths[memory]
        exits = table.graph.leaves[landed.ending]
        kept = firsts([landed.pose * 2 + exits, *earned], landed.turns)
        worth = sum((np.array(self._worth)[each[kept]] for each in shots), np.zeros((len(kept), 2)))
        pose, tracks, trace = landed.pose[kept], landed.track[kept], landed.path
        return Listing(
            Ends(sky.column[pose], sky.row[pose], pose % 6, exits[kept]),
            pack([each[kept] for each in earned]),
            np.arange(len(kept)),
            lambda row: trace(tracks[row]),
            lambda listing, attacking: worth[listing.rows, int(not attacking)],
            progress[kept],
        )

    def _conclude(self, setting: Setting, sky: Sky, landed: Landed, recall: Recall, memory: Ints) -> Ints:
        """For each track, the number of what this watch finds that it has earned."""
        samples, cases = classes_of([memory, recall.ending_class[landed.pose], landed.ending])
        numbers = []
        for remembered, pose, ending in zip(
            *(each[samples].tolist() for each in (memory, landed.pose, landed.ending)), strict=True
        ):
            plane = arrived(self._mover, setting, *sky.place(pose))
            bursts = recall.watch.conclude(recall.memories[remembered], plane, sky.graph.endings[ending])
            numbers.append(self._number(plane, bursts) if bursts and not sky.graph.leaves[ending] else 0)
        return np.array(numbers, np.int64)[cases]

    def _number(self, plane: Plane, bursts: list[Burst]) -> int:
        """Bursts that give the same shots have the same number."""
        state, gunnery = self._state.with_plane(plane), self._config.parts.gunnery
        shots = [self._config.shot(state, burst) for burst in bursts]
        key = frozenset(gunnery.gist(shot) for shot in shots)
        if key not in self._numbers:
            self._numbers[key] = len(self._worth)
            given, taken = ([s for s in shots if s.aim.attacking == attacking] for attacking in (True, False))
            self._worth.append((gunnery.expected(given), gunnery.expected(taken)))
        return self._numbers[key]
