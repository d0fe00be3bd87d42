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
    """The same two tests, tabulated over the places in one gun's field. Place 0 is everywhere else."""

    def __init__(self, gunnery: Gunnery, sighting: Sighting, gun: Gun, attacking: bool) -> None:
        self._gunnery, self._sighting, self._gun, self._attacking = gunnery, sighting, gun, attacking
        self._edge = gunnery.max_range + 1
        self._number = np.zeros((6, 6, 2 * self._edge + 1, 2 * self._edge + 1), np.int64)
        self._places: list[_Place] = []
        for seen in gunnery.covered:
            for enemy_facing in range(6):
                if in_field(gun, _Place(seen, enemy_facing).from_the_gun(attacking)):
                    self._add(_Place(seen, enemy_facing))
        self.in_range = lru_cache(maxsize=64)(self._in_range)
        self._sighted_after = lru_cache(maxsize=256)(self._sighted)
        self._sighted_by_ending = lru_cache(maxsize=256)(self._stack)

    def _add(self, place: _Place) -> None:
        self._places.append(place)
        for facing in range(6):
            q, r = hexes.as_seen(place.seen, -facing)
            self._number[(place.facing + facing) % 6, facing, q + self._edge, r + self._edge] = len(
                self._places
            )

    def _in_range(self, enemy_above: int) -> Flags:
        tests = (_in_range(self._gunnery, self._gun, self._attacking, p, enemy_above) for p in self._places)
        return np.array([False, *tests])

    def _sighted(self, ending: Ending) -> Flags:
        tests = (_sighted(self._sighting, self._gun, self._attacking, p, ending) for p in self._places)
        return np.array([False, *tests])

    def _stack(self, graph: Graph) -> Flags:
        return np.stack([self._sighted_after(ending) for ending in graph.endings])

    def sightings(self, table: Table, start: Hex, enemy: Plane) -> tuple[Ints, Ints]:
        """The rows of the table that sight along this line, and the enemy's place in each."""
        q, r = hexes.offset(start, *enemy.at)
        edge = self._edge
        across = np.minimum(np.maximum(q + edge - table.q, 0), 2 * edge)
        down = np.minimum(np.maximum(r + edge - table.r, 0), 2 * edge)
        places = self._number[enemy.facing][table.facing, across, down]
        rows = np.flatnonzero(places)
        if len(rows):
            rows = rows[self._sighted_by_ending(table.graph)[table.ending[rows], places[rows]]]
            rows = rows[~table.exits[rows]]
        return rows, places[rows]


field = lru_cache(maxsize=32)(Field)
