"""What a move earns: the shots that it lines up and the fire that it draws, for one path or a whole table."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen.flight import Leg, Setting
from immelmann.rules.richthofen.gunnery import shielded
from immelmann.rules.richthofen.lines_of_fire import Line, field, usable_lines
from immelmann.rules.richthofen.notation import Step
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.reach import Ends, Table
from immelmann.rules.richthofen.sighting import Ending
from immelmann.rules.richthofen.state import Burst, Plane, State

if TYPE_CHECKING:
    from immelmann.rules.richthofen.tracks import Watch


class Listing(NamedTuple):
    """The distinct results at one setting."""

    ends: Ends
    earned: Ints  # 0 for nothing
    rows: Ints  # what `path` knows each result by
    path: Callable[[int], list[Step]]
    expected: Callable[["Listing", bool], Floats]  # the hits to expect, given if true and else taken
    progress: Floats | None = None  # by row: the worth of what it does for missions

    def take(self, which: Flags) -> "Listing":
        return self._replace(ends=self.ends.take(which), earned=self.earned[which], rows=self.rows[which])


class Lookout:
    """R12: only the end of a move counts. `mover` is always the aircraft where it starts."""

    def earned(
        self,
        config: GameConfig,
        state: State,
        mover: Plane,
        lines: list[Line],
        setting: Setting,
        legs: Sequence[Leg],
    ) -> list[Burst]:
        ending = config.parts.sighting.ending(legs, setting.budget.total)
        return sighted(config, arrived(mover, setting, legs[-1].at, legs[-1].facing), lines, ending)

    def watches(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting, lines: list[Line]
    ) -> "Sequence[Watch[Any]] | None":
        """What follows each path of a move. None if only its end can matter."""
        return None

    def notes(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting, legs: Sequence[Leg]
    ) -> Json:
        """More for the preview of a path, whole or begun."""
        return {}

    def may_answer(self, burst: Burst, attacks: list[Burst]) -> bool:
        """R2: defensive fire needs no attack."""
        return True

    def refusal(self, config: GameConfig, state: State, asked: Burst, attacking: bool) -> IllegalOrder:
        """Why a burst was not earned."""
        try:
            config.shot(state, asked)
        except IllegalOrder as out_of_reach:
            return out_of_reach
        why = config.parts.sighting.explain(asked.gun, attacking)
        return IllegalOrder("R12", f"{config.name(asked.target)} was not sighted: {why}")


def arrived(mover: Plane, setting: Setting, at: Hex, facing: int) -> Plane:
    return replace(mover, at=at, facing=facing, altitude=mover.altitude + setting.rise)


def sighted(config: GameConfig, plane: Plane, lines: list[Line], ending: Ending) -> list[Burst]:
    return [
        line.burst(plane)
        for line in lines
        if line.bears(config.parts.gunnery, plane.at, plane.facing, plane.altitude)
        and line.sighted(config.parts.sighting, plane, ending)
    ]


@lru_cache(maxsize=256)
def _zeros(length: int) -> Ints:
    """Shared and read-only, in no memory of their own."""
    return np.broadcast_to(np.int64(0), length)


class _Sightings(NamedTuple):
    rows: Ints  # every row of each spot from which anything is sighted
    others: Ints  # the rest of the spots
    by_line: list[tuple[Ints, Ints]]  # positions in `rows`, and the enemy's place from each


class EndSurvey:
    """Sorts the rows of one move's tables by what they earn: a bit for each line."""

    def __init__(self, config: GameConfig, state: State, mover: Plane) -> None:
        self._config, self._state, self._mover = config, state, mover
        self.lines = usable_lines(config, state, mover)
        self._gaps = [hexes.distance(mover.at, line.enemy.at) for line in self.lines]
        self._sightings: dict[Table, _Sightings] = {}
        self._hits: dict[tuple[int, Hex, int, int], float] = {}

    def near(self, table: Table, setting: Setting) -> list[tuple[int, Line]]:
        """The lines that might come within range, each with its bit."""
        gunnery, altitude = self._config.parts.gunnery, self._mover.altitude + setting.rise
        reach = table.graph.radius + gunnery.max_range
        return [
            (bit, line)
            for bit, line in enumerate(self.lines)
            if self._gaps[bit] < reach and abs(line.enemy.altitude - altitude) <= gunnery.max_height
            if not shielded(line.enemy, altitude)
        ]

    def plain(self, table: Table, spots: Ends, setting: Setting) -> Listing:
        """The results of a move that can earn nothing."""
        return Listing(
            spots, _zeros(len(table.firsts)), table.firsts, table.path, partial(self._expected, setting)
        )

    def listing(self, table: Table, spots: Ends, setting: Setting) -> Listing:
        near = self.near(table, setting)
        if not near or not len(table.spot):
            return self.plain(table, spots, setting)
        if table not in self._sightings:
            self._sightings[table] = self._look(table)
        rows, others, by_line = self._sightings[table]
        earned = np.zeros(len(rows), np.int64)
        for bit, line in near:
            positions, places = by_line[bit]
            in_range = field(self._config, line).in_range(
                line.enemy.altitude - self._mover.altitude - setting.rise
            )
            earned[positions[in_range[places]]] |= 1 << bit
        kept = np.unique(table.spot[rows] << len(self.lines) | earned, return_index=True)[1]
        return Listing(
            spots.take(others).join(table.ends(rows[kept], self._mover.at)),
            np.concatenate([np.zeros(len(others), np.int64), earned[kept]]),
            np.concatenate([table.firsts[others], rows[kept]]),
            table.path,
            partial(self._expected, setting),
        )

    def _look(self, table: Table) -> _Sightings:
        found = [
            field(self._config, line).sightings(table, self._mover.at, line.enemy) for line in self.lines
        ]
        marked = np.zeros(len(table.spot), np.bool_)
        for rows, _ in found:
            marked[rows] = True
        touched = np.logical_or.reduceat(marked, table.firsts)
        rows = np.flatnonzero(np.repeat(touched, np.diff(table.firsts, append=len(marked))))
        by_line = [(np.searchsorted(rows, sighting), places) for sighting, places in found]
        return _Sightings(rows, np.flatnonzero(~touched), by_line)

    def _expected(self, setting: Setting, listing: Listing, attacking: bool) -> Floats:
        earned = listing.earned & sum(
            1 << bit for bit, line in enumerate(self.lines) if line.attacking == attacking
        )
        expected = np.zeros(len(earned))
        rows = np.flatnonzero(earned)
        ends = zip(*(each[rows].tolist() for each in (earned, *listing.ends[:3])), strict=True)
        expected[rows] = [
            self._worth(setting, bits, (column, row), facing) for bits, column, row, facing in ends
        ]
        return expected

    def _worth(self, setting: Setting, bits: int, at: Hex, facing: int) -> float:
        key = bits, at, facing, setting.rise
        if key not in self._hits:
            plane = arrived(self._mover, setting, at, facing)
            state = self._state.with_plane(plane)
            bursts = (line.burst(plane) for bit, line in enumerate(self.lines) if bits >> bit & 1)
            self._hits[key] = self._config.parts.gunnery.expected(self._config.shot(state, b) for b in bursts)
        return self._hits[key]
