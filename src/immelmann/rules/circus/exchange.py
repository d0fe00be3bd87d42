"""The hits to expect between two ends of plots, as tables made from the rules' own shots."""

from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.rules.circus import board
from immelmann.rules.circus.gunnery import Gunnery, covers
from immelmann.rules.circus.sighting import FARTHEST
from immelmann.rules.circus.state import Plane

_WIDTH = 129
_HALF = FARTHEST * (_WIDTH + 1) + 1
_SPAN = range(-FARTHEST, FARTHEST + 1)
# A slot is a way to another aircraft in sight at the same level. Slot 0 stands for every other place.
WAYS = [way for way in product(_SPAN, _SPAN) if hexes.length(*way) <= FARTHEST]
_SLOTS = np.zeros(2 * _HALF + 1, np.int64)
_SLOTS[[q * _WIDTH + r + _HALF for q, r in WAYS]] = np.arange(1, len(WAYS) + 1)
SHAPE = 12, 12, len(WAYS) + 1


class Poses(NamedTuple):
    """One pose or many, as numbers whose differences index a table."""

    spot: Any
    attitude: Any  # the facing, and 6 more after a dive

    @classmethod
    def at(cls, column: Any, row: Any, altitude: Any, facing: Any, dived: Any) -> "Poses":
        q, r = hexes.offset((1, 1), column, row)
        return cls(altitude // board.LEVEL * _WIDTH**2 + q * _WIDTH + r, facing + 6 * dived)

    @classmethod
    def of(cls, plane: Plane) -> "Poses":
        return cls.at(*plane.at, plane.altitude, plane.facing, plane.dived)

    def one(self, index: int) -> "Poses":
        return Poses(int(self.spot[index]), int(self.attitude[index]))


def meeting(one: Poses, other: Poses) -> Ints:
    """Where to look in a flattened table, which is by the one's attitude, the other's, and slot."""
    slots: Ints = _SLOTS.take(other.spot - one.spot + _HALF, mode="clip")
    return slots + (one.attitude * SHAPE[1] + other.attitude) * SHAPE[2]  # type: ignore[no-any-return]


@lru_cache(maxsize=32)
def given(gunnery: Gunnery, mount: str) -> Floats:
    """By the one's gun."""
    table = np.zeros(SHAPE)
    for facing, (slot, (q, r)) in product(range(6), enumerate(WAYS, 1)):
        if covers(mount, hexes.as_seen((q, r), facing)):
            for from_above, diving, targets in product((False, True), (False, True), range(6)):
                shot = gunnery.shot_from(mount, hexes.as_seen((-q, -r), targets), from_above, diving)
                table[facing + 6 * from_above, targets + 6 * diving, slot] = shot.expected
    return table.ravel()


@lru_cache(maxsize=32)
def taken(gunnery: Gunnery, mount: str) -> Floats:
    """From the other's gun. WAYS read backwards are their opposites."""
    turned = given(gunnery, mount).reshape(SHAPE).transpose(1, 0, 2)
    return np.concatenate([turned[:, :, :1], turned[:, :, :0:-1]], axis=2).ravel()
