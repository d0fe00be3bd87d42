"""The fire between an aircraft that is moving and one enemy that has moved, for many pairs of places at once.

It is read from the shared tables of shots, so it takes no account of a third aircraft in the way.
"""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from immelmann.bots.games.patrol import hit_tables
from immelmann.bots.games.patrol.kill_odds import ANGLES
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.rules.patrol.gunnery import FORWARD, SQUARE, Aim, Gunnery, nose_towards
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import HEIGHT_STEP
from immelmann.rules.patrol.state import Nose, Plane, State
from immelmann.rules.patrol.tables import reach, shots

_TOP = ANGLES.index("top")
_COSINES, _SINES = np.array([1, 0, -1, 0]), np.array([0, 1, 0, -1])


class MoveEnds(NamedTuple):
    """Some ends of a move, or where an aircraft is in each of some positions."""

    column: Ints
    row: Ints
    altitude: Ints
    facing: Ints
    speed: Ints

    def take(self, indexes: Any) -> "MoveEnds":
        return MoveEnds._make(each[indexes] for each in self)

    @classmethod
    def joined(cls, parts: list["MoveEnds"]) -> "MoveEnds":
        return cls._make(np.concatenate(each) for each in zip(*parts, strict=True))


class Fire(NamedTuple):
    """The hits that the mover's `pilot` and `observer` can expect, and the `harm` from the enemy's crew.

    The angles are those of the mover's attack and of the enemy's, as indexes into `ANGLES`. Where it `tails`,
    the mover is placed to tail the enemy if it names him.
    """

    pilot: Floats
    observer: Floats
    harm: Floats
    feet: Ints
    angle: Ints
    enemys_angle: Ints
    tails: Flags


class Attacks(NamedTuple):
    """Every place round an enemy from which the mover can fire, with the `kind` of attack that each is.

    The places of one kind lie together, the best first. `worth` is the hits given less those taken.
    """

    east: Ints
    south: Ints
    above: Ints
    facing: Ints
    kind: Ints
    worth: Floats


@lru_cache(maxsize=64)
def _angles(gunnery: Gunnery, extent: shots.Extent, nose: Nose) -> Ints:
    """Return the angle of an attack, by the target's facing, the firer's square, and whether he is above."""
    table, steps = np.zeros((8, *extent.shape[:2], 2), np.intp), range(-extent.squares, extent.squares + 1)
    for facing, east, south, above in np.ndindex(table.shape):
        target, at = replace(shots.SAMPLE, facing=facing, nose=nose), (steps[east], steps[south])
        firer = replace(shots.SAMPLE, at=at, altitude=HEIGHT_STEP if above else -HEIGHT_STEP)
        aim = Aim(State(planes={}), FORWARD, replace(firer, nose=nose_towards(firer, target)), target)
        table[facing, *at, above] = ANGLES.index(Gunnery.angle(gunnery, aim))
    return table


class _Table:
    """The hits in each place near an enemy that faces north or north-east."""

    def __init__(
        self, extent: shots.Extent, facing: int, angles: Ints, crews: tuple[shots.Volleys, ...]
    ) -> None:
        self._extent, self._facing, self._angles = extent, facing, angles
        pilot, observer, *enemys = (shots.best_hits(man, (...,)) if man else 0 for man in crews)
        self.hits: NDArray[np.float32] = np.zeros((3, *extent.shape), np.float32)
        self.hits[0], self.hits[1], self.hits[2] = pilot, observer, np.add(*enemys)  # type: ignore[arg-type]
        self.tails = hit_tables.tailing_places(extent, facing)

    @cached_property
    def attacks(self) -> Attacks:
        extent = self._extent
        east, south, facing, level = place = np.nonzero(self.hits[0] + self.hits[1])
        pilot, observer, harm = self.hits[:, east, south, facing, level]
        above, tails = level * HEIGHT_STEP - extent.feet, self.tails[place]
        angle = self._angles[self._facing, east, south, (above > 0).astype(np.intp)]
        # Height is worth something in the next turn, so the higher attacks are kinds of their own.
        height_band = np.where(angle == _TOP, np.digitize(above, [150, 350]), tails & (above > 0))
        kind = np.where(pilot > 0, 1 + height_band + 3 * np.where(tails, len(ANGLES), angle), 0)
        worth, turned = (pilot + observer - harm).astype(np.float64), abs((facing - self._facing + 4) % 8 - 4)
        order = np.lexsort((turned, -above, -worth.round(3), kind))
        east, south = extent.offsets(east), extent.offsets(south)
        return Attacks._make(each[order] for each in (east, south, above, facing, kind, worth))


@lru_cache(maxsize=48)
def _table(
    gunnery: Gunnery, extent: shots.Extent, facing: int, nose: Nose, crews: tuple[shots.Volleys, ...]
) -> _Table:
    return _Table(extent, facing, _angles(gunnery, extent, nose), crews)


class FireTables:
    """The fire between two aircraft as they are in a state, but for their places and facings."""

    def __init__(self, config: GameConfig, state: State, mover: Plane, enemy: Plane) -> None:
        self._config, self._state, self._mover, self._enemy = config, state, mover, enemy
        self._extent, self._tables = shots.extent_of(config), dict[int, _Table]()

    def _table(self, facing: int) -> _Table:
        """Return the table for an enemy that faces north or north-east. Others are quarter turns of it."""
        if facing not in self._tables:
            mover, enemy = self._mover, replace(self._enemy, facing=facing)
            exchange = shots.Exchange(self._config, self._state, mover, enemy, [], ())
            pairs = (mover, enemy), (enemy, mover)
            crews = tuple(exchange.volleys(*pair, pilot) for pair in pairs for pilot in (True, False))
            self._tables[facing] = _table(self._config.parts.gunnery, self._extent, facing, enemy.nose, crews)
        return self._tables[facing]

    def attacks(self, enemys_facing: int) -> Attacks:
        found, turns = self._table(enemys_facing % 2).attacks, enemys_facing // 2
        east, south = reach.quarter_turns(found.east, found.south, turns)
        return found._replace(east=east, south=south, facing=(found.facing + 2 * turns) & 7)

    def between(self, own: MoveEnds, enemys: MoveEnds) -> Fire | None:
        """Return the fire with the mover and the enemy in each of these places, or None if there is none."""
        east, south, above = own.column - enemys.column, own.row - enemys.row, own.altitude - enemys.altitude
        feet = SQUARE * np.maximum(abs(east), abs(south)) + abs(above)
        near = feet <= self._extent.feet
        if not near.any():
            return None
        east, south, above, gunnery = east * near, south * near, above * near, self._config.parts.gunnery
        angle = _angles(gunnery, self._extent, self._enemy.nose)[enemys.facing, east, south, 1 * (above > 0)]
        enemys_angle = _angles(gunnery, self._extent, "level")[own.facing, -east, -south, 1 * (above < 0)]
        turns = enemys.facing // 2
        cosine, sine = _COSINES[turns], _SINES[turns]
        place = (east * cosine + south * sine, south * cosine - east * sine, (own.facing - 2 * turns) & 7)
        hits, tails = np.zeros((3, len(near))), np.zeros(len(near), np.bool_)
        for facing in (0, 1):
            if len(rows := np.flatnonzero(near & (enemys.facing % 2 == facing))):
                table, index = (
                    self._table(facing),
                    (*(e[rows] for e in place), self._extent.level(above[rows])),
                )
                hits[:, rows], tails[rows] = table.hits[:, *index], table.tails[index]
        return Fire(hits[0], hits[1], hits[2], feet, angle, enemys_angle, tails)
