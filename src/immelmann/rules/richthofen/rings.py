"""The hits to expect in each place round an aircraft, as tables made from the rules' own shots.

A place is a `spot`: one number for the way to a hex as that aircraft sees it, so that ways add up.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.core.fire_orders import Ammo, Gun
from immelmann.rules.richthofen.board import HEIGHT_STEP
from immelmann.rules.richthofen.envelope import Envelope
from immelmann.rules.richthofen.gunnery import REAR_COLUMN, Aim, Gunnery, in_field
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Burst, Plane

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


class Ring(NamedTuple):
    radius: int
    lowest: int  # the height of the table's first column, from the aircraft's
    table: Floats
    facing: Ints | None = None  # by row: the way to face for the shot, or -1

    @classmethod
    def empty(cls, radius: int, lowest: int, highest: int) -> "Ring":
        return cls(radius, lowest, np.zeros((_rows(radius).max() + 1, (highest - lowest) // HEIGHT_STEP + 1)))

    def rows(self, spots: Ints) -> Ints:
        return _rows(self.radius)[spots]

    def read(self, rows: Ints, lowest: int, heights: int) -> Floats | None:
        """For so many heights, from this one up."""
        skipped = (lowest - self.lowest) // HEIGHT_STEP
        first, last = max(0, skipped), min(self.table.shape[1], skipped + heights)
        if first >= last:
            return None
        hits = np.zeros((len(rows), heights))
        hits[:, first - skipped : last - skipped] = self.table.take(rows, axis=0)[:, first:last]
        return hits


class Terms(NamedTuple):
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
        ammo, there = Ammo(front=1, rear=1), hexes.shift(_ORIGIN, *seen)
        firer = Plane(
            id="a",
            side="allied",
            at=_ORIGIN,
            facing=0,
            altitude=1000,
            speed=1,
            ammo=ammo,
            kills=self.kills,
            wounded=self.wounded,
        )
        target = Plane(
            id="b",
            side="german",
            at=there,
            facing=targets_facing,
            altitude=1000 + rise,
            speed=1,
            ammo=ammo,
            kills=self.targets_kills,
        )
        return self.gunnery.prospect(Aim(Burst("a", self.gun, "b"), firer, target, self.column, attacking, 0))

    @property
    def field(self) -> list[hexes.Offset]:
        return [seen for seen in self.gunnery.covered if in_field(self.gun, seen)]

    @property
    def rises(self) -> range:
        return range(-self.gunnery.max_height, self.gunnery.max_height + 1, HEIGHT_STEP)

    def blank(self) -> Ring:
        return Ring.empty(self.gunnery.max_range, self.rises[0], self.rises[-1])


def terms(config: GameConfig, firer: Plane, gun: Gun, target: Plane) -> Terms:
    column = config.cards[firer.id].ratings.guns if gun == "front" else REAR_COLUMN
    return Terms(config.parts.gunnery, gun, column, firer.kills, firer.wounded, target.kills)


@lru_cache(maxsize=64)
def attack(terms: Terms) -> Ring:
    """Round the target: the hits from front guns that point at it."""
    ring = terms.blank()
    facings = np.full(len(ring.table), -1)
    for seen in terms.field:
        for facing in range(6):
            q, r = hexes.as_seen(seen, -facing)
            row = _rows(ring.radius)[spot(-q, -r)]
            ring.table[row] = [terms.hits(True, seen, -rise, -facing % 6) for rise in terms.rises]
            facings[row] = facing
    return ring._replace(facing=facings)


@lru_cache(maxsize=64)
def defence(terms: Terms) -> Ring:
    """Round the firer: the hits on one that ends in his field, whichever way it came."""
    ring = terms.blank()
    for seen in terms.field:
        ring.table[_rows(ring.radius)[spot(*seen)]] = [terms.hits(False, seen, up, 3) for up in terms.rises]
    return ring


@lru_cache(maxsize=128)
def reply(envelope: Envelope, terms: Terms) -> Ring:
    """Round the firer: the best attack that his next move could make, short of an overdive."""
    safe = np.flatnonzero(envelope.risk == 0)
    aims, rises = envelope.aims[:, :, safe] != 0, envelope.rises[safe]
    flown = aims.any(axis=(1, 2))
    radius = int(hexes.length(envelope.q, envelope.r)[flown].max(initial=0)) + terms.gunnery.max_range
    ring = Ring.empty(radius, rises[0] + terms.rises[0], rises[-1] + terms.rises[-1])
    field = sorted(terms.field, key=lambda seen: -hexes.length(*seen))
    nearest = np.zeros((len(ring.table), len(rises)), np.int64)  # counted from 1, in `field`
    for number, seen in enumerate(field, 1):
        for facing in range(6):
            q, r = hexes.as_seen(seen, -facing)
            rows = ring.rows(spot(envelope.q[flown] + q, envelope.r[flown] + r))
            nearest[rows] = np.where(aims[flown, facing], number, nearest[rows])
    for first, hits in enumerate(_by_rise(terms, tuple(field))):
        window = ring.table[:, first : first + len(rises)]
        np.maximum(window, hits[nearest], out=window)
    return ring


@lru_cache(maxsize=64)
def _by_rise(terms: Terms, field: tuple[hexes.Offset, ...]) -> Floats:
    return np.array([[0, *(terms.hits(True, seen, rise, 0) for seen in field)] for rise in terms.rises])
