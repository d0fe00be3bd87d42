"""One gun between a mover and an enemy: whether it bears and was sighted, for one pose or for many."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Ints
from immelmann.core.fire_orders import Gun
from immelmann.core.hexes import Hex, Offset
from immelmann.core.scenario import enemy_of
from immelmann.rules.richthofen.gunnery import Gunnery, fault, in_field, shielded
from immelmann.rules.richthofen.parts import GameConfig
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

    def bears(self, gunnery: Gunnery, at: Hex, facing: int, altitude: int) -> bool:
        """Whether the gun has its target in field and range, with the mover so placed."""
        if shielded(self.enemy, altitude):
            return False
        place = _place(at, facing, self.enemy)
        return _in_range(gunnery, self.gun, self.attacking, place, self.enemy.altitude - altitude)

    def sighted(self, sighting: Sighting, mover: Plane, ending: Ending) -> bool:
        return _sighted(
            sighting, self.gun, self.attacking, _place(mover.at, mover.facing, self.enemy), ending
        )


def all_lines(config: GameConfig, state: State, mover: Plane) -> list[Line]:
    """Those that, for all an enemy knows, a move might earn."""
    return [
        Line(enemy, gun, attacking)
        for attacking in (True, False)
        for enemy in state.in_the_air(enemy_of(mover.side))
        if not (attacking and config.bar(state, mover.id, enemy.id))
        for gun in config.manned_guns(state, mover if attacking else enemy)
    ]


def usable_lines(config: GameConfig, state: State, mover: Plane) -> list[Line]:
    """The same, less the mover's own jammed and empty guns."""
    return [
        line for line in all_lines(config, state, mover) if not (line.attacking and fault(mover, line.gun))
    ]


class _Place(NamedTuple):
    """An enemy as the mover sees it."""

    seen: Offset
    facing: int

    def from_the_gun(self, attacking: bool) -> Offset:
        return self.seen if attacking else hexes.as_seen((-self.seen[0], -self.seen[1]), self.facing)


def _place(at: Hex, facing: int, enemy: Plane) -> _Place:
    return _Place(hexes.bearing(at, facing, enemy.at), (enemy.facing - facing) % 6)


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
        self._sighted_by_ending = lru_cache(maxsize=64)(self._stack)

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

    def bearing_poses(self, start: Hex, enemy: Plane, altitude: int) -> tuple[Ints, Ints, Ints]:
        """Each offset from the start, and facing, in which the gun bears."""
        q, r = hexes.offset(start, *enemy.at)
        across, down, facing = self._poses(enemy.facing)[:, self.in_range(enemy.altitude - altitude)]
        return q - across, r - down, facing

    def sightings(self, table: Table, start: Hex, enemy: Plane) -> tuple[Ints, Ints]:
        """The rows of the table that sight along this line, and the enemy's place in each."""
        q, r = hexes.offset(start, *enemy.at)
        across, down, facing = self._poses(enemy.facing)
        rows, places = table.rows_at(q - across, r - down, facing)
        if not len(rows):
            return rows, places
        sighted = self._sighted_by_ending(table.graph)[table.ending[rows], places]
        return rows[sighted], places[sighted]


_field = lru_cache(maxsize=32)(Field)
forget = _field.cache_clear


def field(config: GameConfig, line: Line) -> Field:
    return _field(config.parts.gunnery, config.parts.sighting, line.gun, line.attacking)
