"""The ends of a plot as arrays: at one speed and pitch, or at all of them."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.rules.circus import board, exchange, missions, reach
from immelmann.rules.circus.exchange import Poses
from immelmann.rules.circus.notation import LEVEL, Plot, legs_of
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.state import Plane

if TYPE_CHECKING:
    from immelmann.rules.circus.moves import Moves

_HEXES_A_LEVEL = 5  # 1,000 ft in hexes of 60 m


def height_gap(config: GameConfig, plane: Plane, other: Plane) -> float:
    level = plane.altitude / board.LEVEL
    if other.altitude > plane.altitude:
        level += plane.steps / config.cards[plane.id].ratings.climb_steps
    return abs(other.altitude / board.LEVEL - level) * _HEXES_A_LEVEL


class Placed(NamedTuple):
    table: reach.Paths
    rows: Ints
    column: Ints
    row: Ints
    facing: Ints
    exits: Flags


def _place(config: GameConfig, plane: Plane, straight_earns: bool) -> Placed:
    column, row = plane.at
    table = reach.paths(plane.speed, config.mode(plane.id), plane.facing, column % 2 == 1)
    rows = reach.distinct(table, plane.at, plane.speed, straight_earns)
    ends = table.column[rows] + column, table.row[rows] + row, table.facing[rows]
    return Placed(table, rows, *ends, ~table.whole[rows])


def hits_on(
    config: GameConfig, firer: Plane, clock: int, poses: Poses, targets: list[Plane], own: bool
) -> Floats:
    """With each gun on its best target."""
    meetings = [exchange.meeting(poses, Poses.of(target)) for target in targets]
    total = np.zeros(len(poses.spot))
    for mount in config.guns(firer, clock, own).values() if targets else ():
        table = exchange.given(config.parts.gunnery, mount)
        total += np.maximum.reduce([table[each] for each in meetings])
    return total


class Results:
    risk = 0.0

    def __init__(self, moves: "Moves", flying: Plane, pitch: int) -> None:
        self.moves, self.flying, self._pitch = moves, flying, pitch
        self.speed, self.altitude = flying.speed, flying.altitude
        self.photographs = self._photographs()
        if (key := (flying.speed, self.photographs > 0)) not in moves.placed:
            moves.placed[key] = _place(moves.config, flying, key[1])
        self._table, self._rows, self.column, self.row, self.facing, self.exits = moves.placed[key]

    def _photographs(self) -> int:
        """Those that the one straight plot takes."""
        flying, (q, r) = self.flying, hexes.DIRECTIONS[self.flying.facing]
        row = (hexes.shift(flying.at, q * flown, r * flown) for flown in range(1, flying.speed + 1))
        return len(missions.in_the_camera(self.moves.config, flying, row)) if self._pitch == LEVEL else 0

    @cached_property
    def earned(self) -> Ints:
        return np.concatenate([[self.photographs], np.zeros(len(self.row) - 1, np.int64)])

    @cached_property
    def _poses(self) -> Poses:
        return Poses.at(self.column, self.row, self.altitude, self.facing, self.flying.dived)

    @cached_property
    def hits(self) -> Floats:
        moves = self.moves
        return (
            hits_on(moves.config, self.flying, moves.state.clock + 1, self._poses, moves.enemies, True)
            * ~self.exits
        )

    @cached_property
    def harm(self) -> Floats:
        config, total = self.moves.config, np.zeros(len(self.row))
        for enemy in self.moves.enemies:
            for mount in config.guns(enemy, self.moves.state.clock + 1).values():
                total += exchange.taken(config.parts.gunnery, mount)[
                    exchange.meeting(self._poses, Poses.of(enemy))
                ]
        return total * ~self.exits

    @property
    def progress(self) -> Floats:
        return (self.earned > 0).astype(np.float64)

    def gap_to(self, aircraft: str) -> Floats:
        other = self.moves.where(aircraft)
        apart = hexes.length(*hexes.offset(other.at, self.column, self.row))
        return apart.astype(np.float64) + height_gap(self.moves.config, self.flying, other)

    def order(self, index: int) -> str:
        legs = legs_of(self.flying.facing, self._table.steps[self._rows[index]])
        return str(Plot(self.speed - self.moves.plane.speed, self._pitch, legs, bool(self.exits[index])))
