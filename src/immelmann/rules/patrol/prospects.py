"""The hits to expect in each square near an enemy, as tables made from the rules' own shots.

They leave out blocked shots and the limit on firers, which a preview then applies.
"""

from functools import lru_cache

import numpy as np

from immelmann.core.protocol import Floats
from immelmann.rules.patrol import fields
from immelmann.rules.patrol.fields import FORWARD, Pose, Station
from immelmann.rules.patrol.gunnery import Gunnery, Loaded

REACH = fields.RANGE // fields.SQUARE


@lru_cache(maxsize=4096)
def grid(
    gunnery: Gunnery,
    station: Station,
    guns: tuple[Loaded, ...],
    burst: str,
    enemy: Pose,
    mover_fires: bool,
    matched: bool,
    gliding: bool,
) -> Floats:
    """By the mover's facing, and how far east and south of the enemy it is, which may be negative.

    The enemy is at (0, 0), and its altitude is its height above the mover.
    """
    table = np.zeros((8, 2 * REACH + 1, 2 * REACH + 1))
    across = (fields.RANGE - abs(enemy.altitude)) // fields.SQUARE
    span = range(-across, across + 1)
    for at in ((east, south) for east in span for south in span):
        for facing in range(8):
            mover = Pose(at, facing, 0, gliding=gliding)
            if mover_fires and station is FORWARD and at == enemy.at:
                mover = mover._replace(nose=fields.pointing_at(mover, enemy))
            firer, target = (mover, enemy) if mover_fires else (enemy, mover)
            if station.covers(firer, target):
                table[(facing, *at)] = gunnery.volley(station, guns, burst, firer, target, matched).expected
            elif not mover_fires:
                break
    return table
