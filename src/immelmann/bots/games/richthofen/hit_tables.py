"""The hits to expect in each place round an aircraft, as tables made from the referee's own shots.

A hex is given by its offset index: one number for the way to it as that aircraft sees it, so that ways add
up.
"""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.bots.games.richthofen.open_sky import OpenSkyMove
from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.rules.richthofen.board import HEIGHT_STEP
from immelmann.rules.richthofen.gunnery import Aim, Gunnery
from immelmann.rules.richthofen.state import Plane
from immelmann.rules.richthofen.tables.shots import field_of_fire

_FAR = 96
_WIDTH = 2 * _FAR + 1
_CENTRE = _FAR * _WIDTH + _FAR
DISTANCE: Ints = hexes.length(*(each - _FAR for each in np.divmod(np.arange(_WIDTH**2), _WIDTH)))
"""This gives the distance in hexes, by offset index."""


def offset_index(q: hexes.N, r: hexes.N) -> hexes.N:
    return q * _WIDTH + r + _CENTRE


def offset_of(index: Ints) -> tuple[Ints, Ints]:
    q, r = np.divmod(index, _WIDTH)
    return q - _FAR, r - _FAR


# These have, for each facing, what one hex along either axis adds to an offset index.
_BY_Q, _BY_R = (
    np.array([offset_index(*hexes.as_seen(way, facing)) - _CENTRE for facing in range(6)])
    for way in ((1, 0), (0, 1))
)


def turned_index(q: Ints | int, r: Ints | int, facing: Ints | int) -> Ints:
    """Return what an offset adds to an offset index, as it is seen from a facing. The three broadcast."""
    index: Ints = q * _BY_Q[facing] + r * _BY_R[facing]
    return index


def offset_indexes(move: OpenSkyMove, mover: Plane, other: Plane) -> Ints:
    """Return the hexes of the mover's move as the other aircraft sees them."""
    seen = hexes.bearing(other.at, other.facing, mover.at)
    return _indexes_from(move, seen, (other.facing - mover.facing) % 6)


def distances_to(move: OpenSkyMove, seen: hexes.Offset) -> Ints:
    """Return the distance from each hex of a move to the hex that the mover sees there."""
    return DISTANCE.take(_indexes_from(move, (-seen[0], -seen[1]), 0))


def _indexes_from(move: OpenSkyMove, seen: hexes.Offset, turned: int) -> Ints:
    if turned not in move.turned_indexes:
        move.turned_indexes[turned] = offset_index(*hexes.as_seen((move.q, move.r), turned)) - _CENTRE
    return move.turned_indexes[turned] + offset_index(*seen)


@cache
def rows_within(radius: int) -> Ints:
    """Return each offset index's row in a table of this radius. Row 0 stands for everywhere beyond it."""
    within = DISTANCE <= radius  # noqa: SIM300
    return np.where(within, np.cumsum(within), 0)


class HitTable(NamedTuple):
    """Hits to expect round one aircraft. `cells` has a row for each hex, and a column for each height.

    The first column is `lowest` metres above the aircraft.
    """

    radius: int
    lowest: int
    cells: Floats

    @classmethod
    def empty(cls, radius: int, lowest: int, highest: int) -> "HitTable":
        return cls(
            radius, lowest, np.zeros((rows_within(radius).max() + 1, (highest - lowest) // HEIGHT_STEP + 1))
        )

    def rows(self, indexes: Ints) -> Ints:
        """Return the row for each of these offset indexes."""
        return rows_within(self.radius)[indexes]

    def read(self, rows: Ints, lowest: int, heights: int) -> Floats | None:
        """Return these rows at so many heights from `lowest` up, or None if the table has none of them."""
        skipped = (lowest - self.lowest) // HEIGHT_STEP
        first, last = max(0, skipped), min(self.cells.shape[1], skipped + heights)
        if first >= last:
            return None
        hits = np.zeros((len(rows), heights))
        hits[:, first - skipped : last - skipped] = self.cells.take(rows, axis=0)[:, first:last]
        return hits


class GunTables:
    """The tables of one gun against one target. `aim` has the two aircraft, which the tables move about."""

    def __init__(self, gunnery: Gunnery, aim: Aim) -> None:
        self.gunnery, self.aim, self._field = gunnery, aim, field_of_fire(gunnery, aim.gun)
        self._rises = range(-gunnery.max_height, gunnery.max_height + 1, HEIGHT_STEP)

    def hits(self, attacking: bool, seen: hexes.Offset, rise: int, targets_facing: int) -> float:
        """Return the hits to expect on a target that the firer sees there, so much higher and facing so."""
        if not self.gunnery.reaches(self.aim.gun, seen, rise):
            return 0.0
        firer = replace(self.aim.firer, facing=0)
        at, altitude = hexes.shift(firer.at, *seen), firer.altitude + rise
        target = replace(self.aim.target, at=at, facing=targets_facing, altitude=altitude)
        aim = self.aim._replace(firer=firer, target=target, attacking=attacking)
        return self.gunnery.shot(aim).odds.expected

    def _blank(self) -> HitTable:
        return HitTable.empty(self.gunnery.max_range, self._rises[0], self._rises[-1])

    @cached_property
    def attack(self) -> tuple[HitTable, Ints]:
        """Return the hits on the target from each place, and by row the facing for them, or -1."""
        table = self._blank()
        facings = np.full(len(table.cells), -1)
        for seen in self._field:
            for facing in range(6):
                q, r = hexes.as_seen(seen, -facing)
                row = rows_within(table.radius)[offset_index(-q, -r)]
                table.cells[row] = [self.hits(True, seen, -rise, -facing % 6) for rise in self._rises]
                facings[row] = facing
        return table, facings

    @cached_property
    def defence(self) -> HitTable:
        """Return the defensive hits on a mover that ends in each place round the firer.

        This is an estimate by design. It takes every such mover to have been sighted, and to face back along
        the firer's own heading.
        """
        table = self._blank()
        for seen in self._field:
            row = rows_within(table.radius)[offset_index(*seen)]
            table.cells[row] = [self.hits(False, seen, rise, 3) for rise in self._rises]
        return table

    def reply(self, move: OpenSkyMove, speeds: int) -> HitTable:
        """Return the best attack that the firer's next move, short of an overdive, could make on each place.

        Only the move's speeds that have a bit in `speeds` count, but the table's shape is the same for any.
        This is an estimate by design. It takes the target to face the same way as the firer and to keep its
        present speed, and no edge or other aircraft to be in the way.
        """
        safe = np.flatnonzero(move.risk == 0)
        aims, rises = move.aims[:, :, safe], move.rises[safe]
        flown = aims.any(axis=(1, 2))
        aims = aims & speeds != 0
        radius = int(hexes.length(move.q, move.r)[flown].max(initial=0)) + self.gunnery.max_range
        table = HitTable.empty(radius, rises[0] + self._rises[0], rises[-1] + self._rises[-1])
        for field, hits_by_rise in self._from_astern.items():
            best = np.zeros((len(table.cells), len(rises)), np.int64)  # counted from 1, in `field`
            for number, seen in enumerate(field, 1):
                for facing in range(6):
                    q, r = hexes.as_seen(seen, -facing)
                    rows = table.rows(offset_index(move.q[flown] + q, move.r[flown] + r))
                    best[rows] = np.where(aims[flown, facing], number, best[rows])
            for first, hits in hits_by_rise:
                window = table.cells[:, first : first + len(rises)]
                np.maximum(window, hits[best], out=window)
        return table

    @cached_property
    def _from_astern(self) -> dict[tuple[hexes.Offset, ...], list[tuple[int, Floats]]]:
        """Return the field from its worst hex to its best, with the rises at which that is its order.

        Each rise has its number, and its hits by hex, counted from 1. Unless a house rule says otherwise, the
        nearest hex is the best at every rise.
        """
        furthest_first = sorted(self._field, key=lambda seen: -hexes.length(*seen))
        found: dict[tuple[hexes.Offset, ...], list[tuple[int, Floats]]] = {}
        for number, rise in enumerate(self._rises):
            hits = {seen: self.hits(True, seen, rise, 0) for seen in furthest_first}
            field = tuple(sorted(hits, key=hits.__getitem__))
            found.setdefault(field, []).append((number, np.array([0, *(hits[seen] for seen in field)])))
        return found


@dataclass(frozen=True, eq=False)
class Attacks:
    """The `rows` of a move that are in line with a target, their `hits` by rise, and the facing for each."""

    rows: Ints
    hits: Floats
    facings: dict[int, int]

    def hits_at(self, row: int, column: int) -> float:
        """Return the hits in one place of the move, whose row must be among the `rows`."""
        return float(self.hits.item(self.rows.tolist().index(row), column))


@lru_cache(maxsize=1024)
def attacks(
    tables: GunTables, move: OpenSkyMove, speeds: int, seen: hexes.Offset, turned: int, above: int
) -> Attacks | None:
    """Return the attacks of a move at these speeds, or None if it cannot come within range.

    The move starts in the hex that the target has `seen`, and so many metres `above` it. The target faces
    `turned` hexsides clockwise of the mover.
    """
    table, facings = tables.attack
    in_table = table.rows(_indexes_from(move, seen, turned))
    rows = (facings[in_table] >= 0).nonzero()[0]
    in_table = in_table[rows]
    if not len(rows) or (hits := table.read(in_table, above + move.rises.item(0), len(move.rises))) is None:
        return None
    facing = (facings[in_table] + turned) % 6
    hits *= move.aims[rows, facing] & speeds != 0
    return Attacks(rows, hits, dict(zip(rows.tolist(), facing.tolist(), strict=True)))
