"""The ends of a move at one speed and height, as arrays. Nothing is worked out until it is asked for."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from immelmann.core import squares
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.rules.patrol import fields, prospects, targets
from immelmann.rules.patrol.fields import Station
from immelmann.rules.patrol.notation import MoveOrder
from immelmann.rules.patrol.reach import Table
from immelmann.rules.patrol.state import Plane

if TYPE_CHECKING:
    from immelmann.rules.patrol.moves import Moves


class Results:
    risk = 0.0

    def __init__(self, moves: "Moves", speed: int, rise: int) -> None:
        self._moves, self._rise = moves, rise
        self._squares = moves.envelope.squares_left(speed, rise, moves.progress)
        self.speed, self.altitude = speed, moves.plane.altitude + rise

    @cached_property
    def _table(self) -> Table:
        return self._moves.table(self.speed, self._rise)

    @cached_property
    def _placed(self) -> tuple[Ints, Ints, Ints]:
        plane = self._moves.plane
        east, south, facing = (each.astype(np.int64) for each in self._table.ends(self._squares))
        for _ in range(plane.facing // 2):
            east, south = -south, east
        return east + plane.at[0], south + plane.at[1], (facing + plane.facing // 2 * 2) & 7

    @cached_property
    def unoccupied(self) -> Flags:
        column, row, _ = self._placed
        free = np.ones(len(row), np.bool_)
        for other in self._moves.occupants(self.altitude):
            free &= (column != other.at[0]) | (row != other.at[1])
        return free

    @cached_property
    def _ends(self) -> tuple[Ints, Ints, Ints]:
        column, row, facing = self._placed
        bound = self._moves.state.bound
        if not bound and (not self._moves.occupants(self.altitude) or self._moves.boxed_in):
            return self._placed
        kept = self.unoccupied & (column == bound[0]) & (row == bound[1]) if bound else self.unoccupied
        return column[kept], row[kept], facing[kept]

    @property
    def column(self) -> Ints:
        return self._ends[0]

    @property
    def row(self) -> Ints:
        return self._ends[1]

    @property
    def facing(self) -> Ints:
        return self._ends[2]

    @cached_property
    def exits(self) -> Flags:
        """Those that end outside the box."""
        if not self._moves.config.box:
            return np.zeros(len(self.row), np.bool_)
        west, north, east, south = self._moves.config.box
        return (self.column < west) | (self.column > east) | (self.row < north) | (self.row > south)

    @cached_property
    def earned(self) -> Ints:
        """A bit for each enemy that is close enough to matter."""
        earned = np.zeros(len(self.row), np.int64)
        for bit, (_, near) in enumerate(self._near):
            earned[near] |= 1 << bit
        return earned

    @cached_property
    def _near(self) -> list[tuple[Plane, Ints]]:
        """Each enemy that has moved, with the results that end in range of it."""
        plane, found = self._moves.plane, []
        for enemy in self._moves.settled if self.altitude else ():
            across = (fields.RANGE - abs(enemy.altitude - self.altitude)) // fields.SQUARE
            if (
                enemy.side != plane.side
                and across >= 0
                and squares.distance(enemy.at, plane.at) <= self._squares + across
            ):
                found.append((enemy, np.flatnonzero(self._across(enemy) <= across)))
        return found

    def _across(self, other: Plane) -> Ints:
        return np.maximum(np.abs(self.column - other.at[0]), np.abs(self.row - other.at[1]))

    def _expected(self, firer: Plane, station: Station, enemy: Plane, near: Ints) -> Floats:
        moves = self._moves
        table = prospects.table(moves.config, moves.state, moves.plane, enemy, firer, station)
        if table is None:
            return np.zeros(len(near))
        east, south = self.column[near] - enemy.at[0], self.row[near] - enemy.at[1]
        return table.at(east, south, self.facing[near], prospects.level(self.altitude - enemy.altitude))

    @cached_property
    def hits(self) -> Floats:
        plane, total = self._moves.plane, np.zeros(len(self.row))
        for pilot in (True, False) if self._near else ():
            best = np.zeros(len(self.row))
            for station in targets.manned(self._moves.config, plane, pilot):
                for enemy, near in self._near:
                    best[near] = np.maximum(best[near], self._expected(plane, station, enemy, near))
            total += best
        return total

    @cached_property
    def harm(self) -> Floats:
        config, total = self._moves.config, np.zeros(len(self.row))
        for enemy, near in self._near:
            feared = config.as_feared(self._moves.state, enemy)
            for pilot in (False,) if enemy.target else (True, False):
                for station in targets.manned(config, feared, pilot):
                    total[near] += self._expected(feared, station, enemy, near)
        return total

    @property
    def progress(self) -> Floats:
        return np.zeros(len(self.row))

    def gap_to(self, aircraft: str) -> Floats:
        other = self._moves.state.planes[aircraft]
        return self._across(other).astype(np.float64) + abs(other.altitude - self.altitude) / fields.SQUARE

    def orders(self, index: int) -> Iterator[str]:
        """With each target that could be named, the best first, and then with none."""
        moves, plane = self._moves, self._moves.plane
        at, facing = (int(self.column[index]), int(self.row[index])), int(self.facing[index])
        east, south = at[0] - plane.at[0], at[1] - plane.at[1]
        for _ in range(plane.facing // 2):
            east, south = south, -east
        table = self._table
        order = MoveOrder(
            self.speed,
            self._rise,
            table.path(self._squares, east, south, (facing - plane.facing // 2 * 2) % 8),
        )
        close = self.earned[index]
        return map(
            moves.write,
            moves.named(order, moves.ending(at, facing, self.altitude, self.speed)) if close else [order],
        )

    def order(self, index: int) -> str:
        return next(self.orders(index))
