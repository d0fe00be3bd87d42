"""The best attack that an enemy could make in his next move, as a table of the places round him.

It is made from his own move tables, in open sky, for his front guns. Modifiers and rear guns are left out.
"""

from contextlib import suppress
from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Ammo
from immelmann.core.hexes import Ints
from immelmann.core.protocol import Floats
from immelmann.rules.richthofen import board, reach
from immelmann.rules.richthofen.fight import Fight
from immelmann.rules.richthofen.flight import Flight
from immelmann.rules.richthofen.gunnery import Gunnery
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.sighting import Sighting
from immelmann.rules.richthofen.state import Plane

_RADIUS = 32
_STEPS = 28  # of height, either way
_NEVER = 63
_MIDDLE = (board.COLUMNS // 2 + 1, board.ROWS // 2 + 1)


@lru_cache(maxsize=48)
def _ranges(
    flight: Flight, sighting: Sighting, gunnery: Gunnery, limits: Ratings, speed: int
) -> NDArray[np.int8]:
    """The shortest range at which he can attack each place, by its height above him and as he sees it."""
    size, top = 2 * _RADIUS + 1, replace(limits, ceiling=20_000)
    plane = Plane("", "allied", _MIDDLE, 0, 5000, speed, Ammo(front=1, rear=0))
    ranges = np.full((2 * _STEPS + 1, size, size), _NEVER, np.int8)
    for rise in (each for each in flight.rises(top) if -each <= limits.max_dive):
        aiming = np.zeros((6, size, size), np.bool_)
        for each in range(limits.min_speed, limits.max_speed + 1):
            with suppress(IllegalOrder):
                table = reach.table(
                    flight, sighting, flight.setting(plane, top, each, rise).budget, _MIDDLE, 0
                )
                sights = np.array(
                    [sighting.attacks(ending, "front", (0, -1)) for ending in table.graph.endings], np.bool_
                )
                ends = table.ends(np.flatnonzero(sights[table.ending]), _MIDDLE)
                aiming[(ends.facing, *hexes.offset(_MIDDLE, ends.column, ends.row))] = True
        level = np.full((size, size), _NEVER, np.int8)
        for across in range(gunnery.max_range, 0, -1):
            for facing, (q, r) in enumerate(hexes.DIRECTIONS):
                level[np.roll(aiming[facing], (q * across, r * across), (0, 1))] = across
        for apart in range(-gunnery.max_height, gunnery.max_height + 1, board.HEIGHT_STEP):
            if abs(step := (rise + apart) // board.HEIGHT_STEP) < _STEPS:
                np.minimum(ranges[step], level + np.int8(gunnery.distance((0, 0), apart)), out=ranges[step])
    return ranges


def best_reply(fight: Fight, enemy: Plane, column: Ints, row: Ints, altitude: int) -> Floats:
    """The hits to expect in each of these hexes."""
    parts, limits, step = fight.parts, fight.limits(enemy), (altitude - enemy.altitude) // board.HEIGHT_STEP
    if enemy.status != "flying" or "front" not in fight.cards[enemy.id].guns or abs(step) >= _STEPS:
        return np.zeros(len(row))
    ranges = _ranges(parts.flight, parts.sighting, parts.gunnery, limits, enemy.speed)[step]
    q, r = hexes.offset(enemy.at, column, row)
    for _ in range(enemy.facing):
        q, r = q + r, -q
    seen = ranges[np.clip(q, -_RADIUS, _RADIUS), np.clip(r, -_RADIUS, _RADIUS)]
    hits: Floats = _by_range(parts.gunnery, limits.guns)[seen]
    return hits


@lru_cache(maxsize=32)
def _by_range(gunnery: Gunnery, column: str) -> Floats:
    return np.array(
        [gunnery.usual_hits(column, each) if each <= gunnery.max_range else 0 for each in range(128)]
    )
