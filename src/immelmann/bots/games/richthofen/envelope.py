"""Every end of one aircraft's move in open sky, at all speeds and heights, as its pilot sees them."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Ints
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Ammo
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen import board, reach
from immelmann.rules.richthofen.flight import Budget, Flight, Setting
from immelmann.rules.richthofen.notation import AHEAD, TURNS
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.sighting import Sighting
from immelmann.rules.richthofen.state import Plane, Status, Trail

_MIDDLE = (board.COLUMNS // 2 + 1, board.ROWS // 2 + 1)
_HIGH = 10_000
_NO_CEILING = 20_000


class Sheet(NamedTuple):
    """One budget's table, with its rows as ways from the start."""

    table: reach.Table
    q: Ints
    r: Ints
    facing: Ints
    aimed: Flags  # the front guns may attack


@lru_cache(maxsize=64)
def aiming_endings(sighting: Sighting, graph: reach.Graph) -> Flags:
    return np.array(
        [sighting.attacks(each, "front", hexes.DIRECTIONS[0]) for each in graph.endings], np.bool_
    )


@lru_cache(maxsize=192)
def _sheet(flight: Flight, sighting: Sighting, budget: Budget) -> Sheet:
    table = reach.open_sky(flight, sighting, budget)
    ends = table.ends(np.arange(len(table.spot)), _MIDDLE)
    q, r = hexes.offset(_MIDDLE, ends.column, ends.row)
    return Sheet(table, q, r, ends.facing, aiming_endings(sighting, table.graph)[table.ending])


class Envelope:
    """`ends` and `aims` are by hex, facing and rise, and have a bit for each of `speeds`."""

    def __init__(self, flight: Flight, sighting: Sighting, limits: Ratings, plane: Plane) -> None:
        self._flight, self._sighting = flight, sighting
        self.settings: dict[tuple[int, int], Setting] = {}
        for rise in sorted(flight.rises(limits), key=abs):
            for speed in range(max(limits.max_speed, limits.min_speed), limits.min_speed - 1, -1):
                with suppress(IllegalOrder):
                    self.settings[speed, rise] = flight.setting(plane, limits, speed, rise)
        self.speeds = sorted({speed for speed, _ in self.settings}, reverse=True)
        rises = [rise for _, rise in self.settings] or [0]
        self.rises: Ints = np.arange(min(rises), max(rises) + 1, board.HEIGHT_STEP)
        self.risk = np.zeros(len(self.rises))
        self.radius = 1 + max((each.budget.total for each in self.settings.values()), default=0)
        width = 2 * self.radius + 1
        ends, aims = np.zeros(
            (2, width**2, 6, len(self.rises)), np.min_scalar_type(2 ** len(self.speeds) - 1)
        )
        for (speed, rise), setting in self.settings.items():
            _, q, r, facing, aimed = self.sheet(setting)
            cell, level = (
                (q + self.radius) * width + r + self.radius,
                (rise - min(rises)) // board.HEIGHT_STEP,
            )
            ends[cell, facing, level] |= 1 << self.speeds.index(speed)
            aims[cell[aimed], facing[aimed], level] |= 1 << self.speeds.index(speed)
            self.risk[level] = setting.risk
        kept = np.flatnonzero(ends.any(axis=(1, 2)))
        self.q, self.r = kept // width - self.radius, kept % width - self.radius
        self.ends, self.aims = ends[kept], aims[kept]
        self.open: Flags = np.logical_or.reduce(self.ends, axis=1)
        self.row_of = {way: row for row, way in enumerate(zip(self.q.tolist(), self.r.tolist(), strict=True))}
        self._laid: dict[tuple[int, int], tuple[Ints, Ints]] = {}
        self.spots: dict[int, Ints] = {}  # kept for `hit_tables`

    def sheet(self, setting: Setting) -> Sheet:
        return _sheet(self._flight, self._sighting, setting.budget)

    def hexes_from(self, start: Hex, facing: int) -> tuple[Ints, Ints]:
        parity = start[0] % 2
        if (parity, facing) not in self._laid:
            self._laid[parity, facing] = hexes.shift((parity, 0), *hexes.as_seen((self.q, self.r), -facing))
        column, row = self._laid[parity, facing]
        return column + (start[0] - parity), row + start[1]


@lru_cache(maxsize=128)
def _envelope(
    flight: Flight,
    sighting: Sighting,
    limits: Ratings,
    speed: int,
    status: Status,
    turn_penalty: int,
    went_straight: bool,
) -> Envelope:
    trail = Trail(_MIDDLE, 0, (AHEAD,)) if went_straight else None
    plane = Plane(
        id="",
        side="allied",
        at=_MIDDLE,
        facing=0,
        altitude=_HIGH,
        speed=speed,
        ammo=Ammo(front=0, rear=0),
        status=status,
    )
    plane = replace(plane, turn_penalty=turn_penalty, trail=trail)
    return Envelope(flight, sighting, replace(limits, ceiling=_NO_CEILING), plane)


def envelope(flight: Flight, sighting: Sighting, limits: Ratings, plane: Plane) -> Envelope:
    # Only a move of 1 MP can depend on how the last one ended (F6).
    crawling = limits.min_speed == 1
    went_straight = crawling and plane.trail is not None and plane.trail.steps[-1] not in TURNS
    return _envelope(flight, sighting, limits, plane.speed, plane.status, plane.turn_penalty, went_straight)
