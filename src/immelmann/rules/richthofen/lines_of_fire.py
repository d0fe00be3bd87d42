"""The shots that a move earns and the fire that it draws: for one path, or for a whole table at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.hexes import Hex, Ints, Offset
from immelmann.core.protocol import Flags
from immelmann.core.scenario import enemy_of
from immelmann.rules.richthofen.fight import Fight
from immelmann.rules.richthofen.gunnery import Gunnery, Shot, in_field
from immelmann.rules.richthofen.ratings import Gun
from immelmann.rules.richthofen.reach import Graph, Table
from immelmann.rules.richthofen.sighting import Ending, Sighting
from immelmann.rules.richthofen.state import Burst, Plane, State


class Line(NamedTuple):
    """One gun between the mover and one enemy: the mover's when `attacking`, or else the enemy's."""

    enemy: Plane
    gun: Gun
    attacking: bool

    def burst(self, mover: Plane) -> Burst:
        firer, target = (mover, self.enemy) if self.attacking else (self.enemy, mover)
        return Burst(firer.id, self.gun, target.id)

    def shot(self, fight: Fight, state: State, mover: Plane) -> Shot:
        firer, target = (mover, self.enemy) if self.attacking else (self.enemy, mover)
        return fight.shot(state, firer, self.gun, target)


def lines(fight: Fight, state: State, mover: Plane) -> list[Line]:
    return [
        Line(enemy, gun, attacking)
        for attacking in (True, False)
        for enemy in state.aloft(enemy_of(mover.side))
        for gun in fight.manned_guns(state, mover if attacking else enemy)
    ]


def earned(fight: Fight, state: State, mover: Plane, ending: Ending) -> list[Line]:
    """The lines that are sighted and in range once the mover has flown a path with this ending."""
    found = []
    for line in lines(fight, state, mover):
        enemy = line.enemy
        place = _Place(hexes.bearing(mover.at, mover.facing, enemy.at), (enemy.facing - mover.facing) % 6)
        if _in_range(
            fight.parts.gunnery, line.gun, line.attacking, place, enemy.altitude - mover.altitude
        ) and _sighted(fight.parts.sighting, line.gun, line.attacking, place, ending):
            found.append(line)
    return found


class _Place(NamedTuple):
    """An enemy as the mover sees it."""

    seen: Offset
    facing: int

    def from_the_gun(self, attacking: bool) -> Offset:
        return self.seen if attacking else hexes.as_seen((-self.seen[0], -self.seen[1]), self.facing)


def _in_range(gunnery: Gunnery, gun: Gun, attacking: bool, place: _Place, enemy_above: int) -> bool:
    return gunnery.reaches(gun, place.from_the_gun(attacking), enemy_above if attacking else -enemy_above)


def _sighted(sighting: Sighting, gun: Gun, attacking: bool, place: _Place, ending: Ending) -> bool:
    if attacking:
        return sighting.attacks(ending, gun, place.seen)
    return sighting.defends(ending, gun, place.seen, place.facing)


class Field:
    """The same two tests, tabulated over the places in one gun's field."""

    def __init__(self, gunnery: Gunnery, sighting: Sighting, gun: Gun, attacking: bool) -> None:
        self._gunnery, self._sighting, self._gun, self._attacking = gunnery, sighting, gun, attacking
        places = (_Place(seen, facing) for seen in gunnery.covered for facing in range(6))
        self._places = [place for place in places if in_field(gun, place.from_the_gun(attacking))]
        self.in_range = lru_cache(maxsize=64)(self._in_range)
        self._poses = lru_cache(maxsize=6)(self._mover_poses)
        self._sighted_after = lru_cache(maxsize=256)(self._sighted)
        self._sighted_by_ending = lru_cache(maxsize=256)(self._stack)

    def _mover_poses(self, enemy_facing: int) -> Ints:
        """For each place: the way from the mover to the enemy on the board, and the mover's facing."""
        facings = [(enemy_facing - place.facing) % 6 for place in self._places]
        poses = [(*hexes.as_seen(p.seen, -f), f) for p, f in zip(self._places, facings, strict=True)]
        return np.array(poses).T.copy()

    def _in_range(self, enemy_above: int) -> Flags:
        gunnery, gun, attacking = self._gunnery, self._gun, self._attacking
        return np.array([_in_range(gunnery, gun, attacking, place, enemy_above) for place in self._places])

    def _sighted(self, ending: Ending) -> Flags:
        sighting, gun, attacking = self._sighting, self._gun, self._attacking
        return np.array([_sighted(sighting, gun, attacking, place, ending) for place in self._places])

    def _stack(self, graph: Graph) -> Flags:
        return np.stack([self._sighted_after(ending) for ending in graph.endings])

    def sightings(self, table: Table, start: Hex, enemy: Plane) -> tuple[Ints, Ints]:
        """The rows of the table that sight along this line, and the enemy's place in each."""
        q, r = hexes.offset(start, *enemy.at)
        across, down, facing = self._poses(enemy.facing)
        rows, places = table.rows_at(q - across, r - down, facing)
        if not len(rows):
            return rows, places
        sighted = self._sighted_by_ending(table.graph)[table.ending[rows], places]
        return rows[sighted], places[sighted]


field = lru_cache(maxsize=32)(Field)


class _Sightings(NamedTuple):
    rows: Ints  # every row of each spot from which anything is sighted
    others: Ints  # the rest of the spots
    by_line: list[tuple[Ints, Ints]]  # positions in `rows`, and the enemy's place from each


class Survey:
    """Sorts the rows of one move's tables by what they earn: a bit for each of `lines`."""

    def __init__(self, fight: Fight, start: Hex, lines: list[Line]) -> None:
        self._gunnery, self._sighting = fight.parts.gunnery, fight.parts.sighting
        self._start = start
        self._lines = lines
        self._gaps = [hexes.distance(start, line.enemy.at) for line in lines]
        self._sightings: dict[Table, _Sightings] = {}

    def _field(self, line: Line) -> Field:
        return field(self._gunnery, self._sighting, line.gun, line.attacking)

    def _look(self, table: Table) -> _Sightings:
        found = [self._field(line).sightings(table, self._start, line.enemy) for line in self._lines]
        marked = np.zeros(len(table.spot), np.bool_)
        for rows, _ in found:
            marked[rows] = True
        touched = np.logical_or.reduceat(marked, table.firsts)
        rows = np.flatnonzero(np.repeat(touched, np.diff(table.firsts, append=len(marked))))
        by_line = [(np.searchsorted(rows, sighted), places) for sighted, places in found]
        return _Sightings(rows, np.flatnonzero(~touched), by_line)

    def distinct(self, table: Table, altitude: int) -> tuple[Ints, Ints, Ints] | None:
        """The spots that earn nothing, then rows for the others with what each earns. None if none can."""
        reach = table.graph.radius + self._gunnery.max_range
        near = [
            (bit, line)
            for bit, line in enumerate(self._lines)
            if self._gaps[bit] < reach and abs(line.enemy.altitude - altitude) <= self._gunnery.max_height
        ]
        if not near or not len(table.spot):
            return None
        if table not in self._sightings:
            self._sightings[table] = self._look(table)
        rows, others, by_line = self._sightings[table]
        earned = np.zeros(len(rows), np.int64)
        for bit, line in near:
            positions, places = by_line[bit]
            earned[positions[self._field(line).in_range(line.enemy.altitude - altitude)[places]]] |= 1 << bit
        kept = np.unique(table.spot[rows] << len(self._lines) | earned, return_index=True)[1]
        return others, rows[kept], earned[kept]
