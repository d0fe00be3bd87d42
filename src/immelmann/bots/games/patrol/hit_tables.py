"""The best shot that an enemy who has yet to move could make, by how far off its target ends.

A move reaches nearly every square within its length, so only the length and the height are counted.
"""

from functools import lru_cache

import numpy as np

from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.rules.patrol import fields, prospects, tailing, targets
from immelmann.rules.patrol.fields import FORWARD, Pose
from immelmann.rules.patrol.flight import squares_for
from immelmann.rules.patrol.gunnery import Gunnery, Loaded
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import HEIGHT_STEP
from immelmann.rules.patrol.state import Plane, Progress

_FARTHEST = 60


@lru_cache(maxsize=256)
def _by_range(gunnery: Gunnery, guns: tuple[Loaded, ...], burst: str) -> Floats:
    """For each 50 ft, of a shot at the tail."""
    hits = np.zeros(fields.RANGE // 50 + 2)
    for step in range(2, len(hits) - 1):
        hits[step] = gunnery.volley(
            FORWARD, guns, burst, Pose((0, 1), 0, 0), Pose((0, 0), 0, 50 * step - 100), False
        ).expected
    hits[:2] = hits[2]
    return hits


@lru_cache(maxsize=512)
def _table(
    gunnery: Gunnery, guns: tuple[Loaded, ...], burst: str, speed: int, rises: range
) -> tuple[int, Floats]:
    """By distance and by height above him, with the first of those heights. The rim is all zeros."""
    steps = np.array(rises)
    above = np.arange(rises[0] - fields.RANGE - HEIGHT_STEP, rises[-1] + fields.RANGE + 2 * HEIGHT_STEP, 50)
    lengths = np.array([squares_for(speed, rise) for rise in rises])
    short_by = np.maximum(0, np.arange(_FARTHEST + 1)[:, None] - lengths)
    ranges = (fields.SQUARE * short_by[:, None] + abs(above[:, None] - steps)).min(axis=2)
    hits = _by_range(gunnery, guns, burst)
    return int(above[0]), hits[np.minimum(ranges // 50, len(hits) - 1)]


def best_reply(config: GameConfig, enemy: Plane, across: Ints, altitude: Ints) -> Floats | None:
    able = targets.bursts(config, enemy, FORWARD) if FORWARD in targets.manned(config, enemy, True) else {}
    envelope = config.envelope(enemy)
    rises, burst = envelope.rises(Progress(), None), next(iter(able), None)
    if not burst or not rises:
        return None
    lowest, table = _table(config.parts.gunnery, able[burst], burst, envelope.fastest(True), rises)
    levels = (altitude - (enemy.altitude + lowest)) // HEIGHT_STEP
    return table.take(levels, axis=1, mode="clip").take(across, axis=0, mode="clip")


@lru_cache(maxsize=8)
def on_the_tail(enemys_facing: int) -> Flags:
    """P16: where a pilot who names that enemy may tail it."""
    enemy, placed = Pose((0, 0), enemys_facing, 0), np.zeros(prospects.SHAPE, np.bool_)
    for mover, place in prospects.poses():
        placed[place] = fields.on_the_tail(mover, enemy, tailing.FARTHEST) and FORWARD.covers(mover, enemy)
    return placed
