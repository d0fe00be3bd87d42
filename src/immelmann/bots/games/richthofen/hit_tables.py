"""The hits to expect in each place round an aircraft, as tables made from the rules' own shots.

A place is a `spot`: one number for the way to a hex as that aircraft sees it, so that ways add up.
"""

from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.bots.games.richthofen.envelope import Envelope
from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.core.fire_orders import Ammo, Gun
from immelmann.rules.richthofen.board import HEIGHT_STEP
from immelmann.rules.richthofen.gunnery import REAR_COLUMN, Aim, Gunnery, in_field
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Burst, Plane
from immelmann.rules.richthofen.variants.advanced.effective_fire import HIGHEST, RunGunnery

_FAR = 96
_WIDTH = 2 * _FAR + 1
_CENTRE = _FAR * _WIDTH + _FAR
_ORIGIN = (21, 21)
_Q, _R = (each - _FAR for each in np.divmod(np.arange(_WIDTH**2), _WIDTH))
DISTANCE: Ints = hexes.length(_Q, _R)  # by spot


def spot(q: hexes.N, r: hexes.N) -> hexes.N:
    return q * _WIDTH + r + _CENTRE


def spots(envelope: Envelope, mover: Plane, other: Plane) -> Ints:
    """The envelope's hexes as the other sees them."""
    turned = (other.facing - mover.facing) % 6
    if turned not in envelope.spots:
        envelope.spots[turned] = spot(*hexes.as_seen((envelope.q, envelope.r), turned)) - _CENTRE
    return envelope.spots[turned] + spot(*hexes.bearing(other.at, other.facing, mover.at))


@cache
def _rows(radius: int) -> Ints:
    """By spot: its row in a table of this radius. Row 0 stands for everywhere beyond."""
    within = DISTANCE <= radius  # noqa: SIM300
    return np.where(within, np.cumsum(within), 0)


class HitTable(NamedTuple):
    radius: int
    lowest: int  # the height of the table's first column, from the aircraft's
    cells: Floats
    facing: Ints | None = None  # by row: the way to face for the shot, or -1

    @classmethod
    def empty(cls, radius: int, lowest: int, highest: int) -> "HitTable":
        return cls(radius, lowest, np.zeros((_rows(radius).max() + 1, (highest - lowest) // HEIGHT_STEP + 1)))

    def rows(self, spots: Ints) -> Ints:
        return _rows(self.radius)[spots]

    def read(self, rows: Ints, lowest: int, heights: int) -> Floats | None:
        """For so many heights, from this one up."""
        skipped = (lowest - self.lowest) // HEIGHT_STEP
        first, last = max(0, skipped), min(self.cells.shape[1], skipped + heights)
        if first >= last:
            return None
        hits = np.zeros((len(rows), heights))
        hits[:, first - skipped : last - skipped] = self.cells.take(rows, axis=0)[:, first:last]
        return hits


class ShotKey(NamedTuple):
    """All but the two places that a shot depends on."""

    gunnery: Gunnery
    gun: Gun
    column: str
    kills: int
    wounded: bool
    targets_kills: int

    def hits(self, attacking: bool, seen: hexes.Offset, rise: int, targets_facing: int) -> float:
        if not self.gunnery.reaches(self.gun, seen, rise):
            return 0.0
        if isinstance(self.gunnery, RunGunnery):
            # V5: the path is yet to be chosen, but one who can get close has the more MP to spare for a run.
            effective_fire = max(1, HIGHEST - hexes.length(*seen))
            return self.gunnery.table.odds(f"{self.column}{effective_fire}", 0).expected
        ammo, there = Ammo(front=1, rear=1), hexes.shift(_ORIGIN, *seen)
        plane = partial(Plane, speed=1, ammo=ammo)
        firer = plane(id="a", side="allied", at=_ORIGIN, facing=0, altitude=1000)
        firer = replace(firer, kills=self.kills, wounded=self.wounded)
        target = plane(id="b", side="german", at=there, facing=targets_facing, altitude=1000 + rise)
        target = replace(target, kills=self.targets_kills)
        aim = Aim(Burst("a", self.gun, "b"), firer, target, self.column, attacking, 0)
        return self.gunnery.shot(aim).odds.expected

    @property
    def field(self) -> list[hexes.Offset]:
        return [seen for seen in self.gunnery.covered if in_field(self.gun, seen)]

    @property
    def rises(self) -> range:
        return range(-self.gunnery.max_height, self.gunnery.max_height + 1, HEIGHT_STEP)

    def blank(self) -> HitTable:
        return HitTable.empty(self.gunnery.max_range, self.rises[0], self.rises[-1])


def shot_key(config: GameConfig, firer: Plane, gun: Gun, target: Plane) -> ShotKey:
    column = config.cards[firer.id].ratings.guns if gun == "front" else REAR_COLUMN
    return ShotKey(config.parts.gunnery, gun, column, firer.kills, firer.wounded, target.kills)


@lru_cache(maxsize=64)
def attack(key: ShotKey) -> HitTable:
    """Round the target: the hits from front guns that point at it."""
    table = key.blank()
    facings = np.full(len(table.cells), -1)
    for seen in key.field:
        for facing in range(6):
            q, r = hexes.as_seen(seen, -facing)
            row = _rows(table.radius)[spot(-q, -r)]
            table.cells[row] = [key.hits(True, seen, -rise, -facing % 6) for rise in key.rises]
            facings[row] = facing
    return table._replace(facing=facings)


@lru_cache(maxsize=64)
def defence(key: ShotKey) -> HitTable:
    """Round the firer: the hits on one that ends in his field, whichever way it came."""
    table = key.blank()
    for seen in key.field:
        table.cells[_rows(table.radius)[spot(*seen)]] = [key.hits(False, seen, up, 3) for up in key.rises]
    return table


@lru_cache(maxsize=128)
def reply(envelope: Envelope, key: ShotKey) -> HitTable:
    """Round the firer: the best attack that his next move could make, short of an overdive."""
    safe = np.flatnonzero(envelope.risk == 0)
    aims, rises = envelope.aims[:, :, safe] != 0, envelope.rises[safe]
    flown = aims.any(axis=(1, 2))
    radius = int(hexes.length(envelope.q, envelope.r)[flown].max(initial=0)) + key.gunnery.max_range
    table = HitTable.empty(radius, rises[0] + key.rises[0], rises[-1] + key.rises[-1])
    field = sorted(key.field, key=lambda seen: -hexes.length(*seen))
    nearest = np.zeros((len(table.cells), len(rises)), np.int64)  # counted from 1, in `field`
    for number, seen in enumerate(field, 1):
        for facing in range(6):
            q, r = hexes.as_seen(seen, -facing)
            rows = table.rows(spot(envelope.q[flown] + q, envelope.r[flown] + r))
            nearest[rows] = np.where(aims[flown, facing], number, nearest[rows])
    for first, hits in enumerate(_by_rise(key, tuple(field))):
        window = table.cells[:, first : first + len(rises)]
        np.maximum(window, hits[nearest], out=window)
    return table


@lru_cache(maxsize=64)
def _by_rise(key: ShotKey, field: tuple[hexes.Offset, ...]) -> Floats:
    return np.array([[0, *(key.hits(True, seen, rise, 0) for seen in field)] for rise in key.rises])
