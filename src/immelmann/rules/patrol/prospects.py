"""The hits to expect in each place near an enemy, as tables made from the rules' own shots.

They leave out blocked shots and the limit on firers, which a preview then applies. A table is indexed by how
far east and south of the enemy the mover is, which may be negative, then by its facing and its `level`.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from immelmann.core.arrays import Floats
from immelmann.core.hexes import N
from immelmann.rules.patrol import fields, targets
from immelmann.rules.patrol.fields import FORWARD, Pose, Station
from immelmann.rules.patrol.gunnery import Gunnery, Loaded
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import HEIGHT_STEP
from immelmann.rules.patrol.state import Plane, State

REACH = fields.RANGE // fields.SQUARE
LEVELS = fields.RANGE // HEIGHT_STEP
SHAPE = 2 * REACH + 1, 2 * REACH + 1, 8, 2 * LEVELS + 1


def level(above: N) -> N:
    return above // HEIGHT_STEP + LEVELS


def poses() -> Iterator[tuple[Pose, tuple[int, int, int, int]]]:
    for above in range(-fields.RANGE, fields.RANGE + 1, HEIGHT_STEP):
        across = (fields.RANGE - abs(above)) // fields.SQUARE
        for east, south, facing in product(*[range(-across, across + 1)] * 2, range(8)):
            yield Pose((east, south), facing, above), (east, south, facing, level(above))


class _Meeting(NamedTuple):
    gunnery: Gunnery
    station: Station
    enemy: Pose  # at (0, 0), and at no height
    mover_fires: bool
    matched: bool
    gliding: bool


@lru_cache(maxsize=256)
def _kinds(meeting: _Meeting) -> tuple[NDArray[np.int16], list[tuple[Pose, Pose]]]:
    """A number for each place, equal where the shots are alike, and a firer and target for each from 1."""
    gunnery, station, enemy, mover_fires, matched, gliding = meeting
    if enemy.facing > 1:
        table, samples = _kinds(meeting._replace(enemy=enemy._replace(facing=enemy.facing - 2)))
        return _quarter_turned(table), samples
    table, samples = np.zeros(SHAPE, np.int16), []
    numbers: dict[object, int] = {}
    for mover, place in poses():
        mover = mover._replace(gliding=True) if gliding else mover
        if mover_fires and station is FORWARD and mover.at == enemy.at:
            mover = mover._replace(nose=fields.pointing_at(mover, enemy))
        firer, target = (mover, enemy) if mover_fires else (enemy, mover)
        if station.covers(firer, target):
            angle = fields.angle(firer, target, station is FORWARD)
            shifts = tuple(gunnery.shifts(station, firer, target, angle, matched))
            kind = fields.range_between(firer, target), angle, shifts
            if kind not in numbers:
                samples.append((firer, target))
                numbers[kind] = len(samples)
            table[place] = numbers[kind]
    return table, samples


def _quarter_turned(table: NDArray[np.int16]) -> NDArray[np.int16]:
    east, south = np.ogrid[: SHAPE[0], : SHAPE[1]]
    return np.roll(table[south, -east], 2, axis=2)


@lru_cache(maxsize=2048)
def _expected(meeting: _Meeting, guns: tuple[Loaded, ...], burst: str) -> Floats:
    volleys = (
        meeting.gunnery.volley(meeting.station, guns, burst, firer, target, meeting.matched)
        for firer, target in _kinds(meeting)[1]
    )
    return np.array([0, *(each.expected for each in volleys)])


class Table(NamedTuple):
    kinds: NDArray[np.int16]
    expected: Floats

    def at(self, *index: Any) -> Floats:
        found: Floats = self.expected[self.kinds[index]]
        return found


def table(
    config: GameConfig, state: State, mover: Plane, enemy: Plane, firer: Plane, station: Station
) -> Table | None:
    """Of the firer's longest burst. He is one of the two."""
    target = enemy if firer is mover else mover
    able = targets.bursts(config, firer, station)
    if not able or config.bar(state, firer.id, target.id, station is not fields.REAR):
        return None
    burst, matched = next(iter(able)), targets.matched_on(state, firer.id, target.id)
    there = Pose((0, 0), enemy.facing, 0, enemy.nose, enemy.status == "gliding")
    meeting = _Meeting(
        config.parts.gunnery, station, there, firer is mover, matched, mover.status == "gliding"
    )
    return Table(_kinds(meeting)[0], _expected(meeting, able[burst], burst))
