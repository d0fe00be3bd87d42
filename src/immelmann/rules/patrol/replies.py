"""The best shot that an enemy who has yet to move could make, by how far off its target ends.

A move reaches nearly every square within its length, so only the length and the height are counted.
"""

from functools import lru_cache

import numpy as np

from immelmann.core.hexes import Ints
from immelmann.core.protocol import Floats
from immelmann.rules.patrol import fields, targets
from immelmann.rules.patrol.fields import FORWARD, Pose
from immelmann.rules.patrol.fight import Fight
from immelmann.rules.patrol.gunnery import Gunnery, Loaded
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


def best_reply(fight: Fight, enemy: Plane, across: Ints, altitude: int) -> Floats:
    able = targets.bursts(fight, enemy, FORWARD) if FORWARD in targets.manned(fight, enemy, True) else {}
    if not able:
        return np.zeros(len(across))
    envelope = fight.envelope(enemy)
    rises = np.array(envelope.rises(Progress(), None))
    lengths = np.array(
        [envelope.squares_left(envelope.fastest(True), int(rise), Progress()) for rise in rises]
    )
    short_by = np.maximum(0, np.arange(_FARTHEST + 1)[:, None] - lengths)
    ranges = (fields.SQUARE * short_by + abs(enemy.altitude + rises - altitude)).min(axis=1)
    burst = next(iter(able))
    hits = _by_range(fight.parts.gunnery, able[burst], burst)
    by_distance: Floats = hits[np.minimum(ranges // 50, len(hits) - 1)]
    return by_distance[np.minimum(across, _FARTHEST)]
