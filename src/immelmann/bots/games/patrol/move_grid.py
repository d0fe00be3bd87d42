"""A move's places, for bots. A move reaches so many that they choose its heights."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from msgspec.structs import replace
from numpy.typing import NDArray

from immelmann.bots.games.patrol import hit_tables
from immelmann.bots.move_grid import End, MoveGrid
from immelmann.core import squares
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.scenario import enemy_of
from immelmann.rules.patrol import fields, flight, prospects, targets
from immelmann.rules.patrol.moves import Moves
from immelmann.rules.patrol.ratings import SLOWEST
from immelmann.rules.patrol.results import Results
from immelmann.rules.patrol.state import Plane, State

_THINNED = 3
_ALL = np.arange(8)  # facings
_CLOSE = 200  # feet from an enemy's height
_WHEN_TAILING = 0.85  # the chance of moving after him, as we reckon it with his card unknown


class _Sheet(NamedTuple):
    """By east and south, facing north or north-east. The rim is all zeros."""

    radius: int
    speeds: NDArray[np.uint16]  # by facing too, with a bit for each 10 mph over the slowest
    open: Flags


_sheets: LRUCache[object, _Sheet] = LRUCache(30_000_000, getsizeof=lambda sheet: sheet.speeds.nbytes)


def _sheet(moves: Moves, rise: int) -> _Sheet:
    envelope, progress = moves.envelope, moves.progress
    fastest, longer = envelope.fastest(False), flight.squares_for(0, rise)
    opening = moves.first and (moves.first, tuple(speed for speed, each in moves.settings if each == rise))
    key = moves.deck["straight"], moves.cards, envelope.turn, envelope.sharp_right, progress, opening
    if (full := (key, moves.plane.facing % 2, fastest, longer)) not in _sheets:
        radius = flight.squares_for(fastest, rise) + 1
        speeds = np.zeros((2 * radius + 1, 2 * radius + 1, 8), np.uint16)
        for speed in (speed for speed, each in moves.settings if each == rise):
            east, south, facing = moves.table(speed, rise).ends(envelope.squares_left(speed, rise, progress))
            speeds[east + radius, south + radius, facing] |= 1 << (speed - SLOWEST) // 10
        _sheets[full] = _Sheet(radius, speeds.reshape(-1, 8), speeds.any(axis=2).ravel())
    return _sheets[full]


@cache
def _lattice(radius: int, step: int) -> tuple[Ints, Ints]:
    span = np.arange(-(radius // step) * step, radius + 1, step)
    return np.repeat(span, len(span)), np.tile(span, len(span))


class _Window(NamedTuple):
    """The part of a grid of squares, facings and heights that is in range of one enemy."""

    shape: tuple[int, ...]
    cells: tuple[Ints, ...]
    there: tuple[Ints, Ints]  # east and south of him
    above: Ints

    def spread(self, table: Floats | Flags) -> Floats:
        whole = np.zeros(self.shape)
        whole[self.cells] = table[:, :, self.above]
        return whole


class TableMoveGrid(MoveGrid):
    def __init__(self, moves: Moves, altitudes: Iterable[int], step: int) -> None:
        """It has every square in range of an enemy that has moved, and every `step`th of the rest, if any."""
        self._moves, self._config, self._state = moves, moves.config, moves.state
        self.mover = self._plane = plane = moves.plane
        self.enemies = self._state.aloft(enemy_of(plane.side))
        heights = sorted(set(altitudes), key=lambda height: abs(height - plane.altitude))
        self.altitude, self.risk = np.array(heights, np.int64), np.zeros(len(heights))
        self._sheets = [_sheet(moves, height - plane.altitude) for height in heights]
        radius = max((each.radius for each in self._sheets), default=0)
        self._near = [
            each
            for each in moves.settled
            if each.side != plane.side
            and squares.distance(each.at, plane.at) < radius + prospects.REACH
            and any(abs(each.altitude - height) <= fields.RANGE for height in heights)
        ]
        self._lay_out(radius, step)
        self.hits = {}
        self._shots: dict[str, Floats] = {}  # by near square, facing and height
        self._drawn: Floats | None = None
        self._tailing: dict[str, Flags] = {}
        if self._near:
            self._aim()

    @staticmethod
    def heights(moves: Moves) -> list[int]:
        rises = moves.envelope.rises(moves.progress, moves.limited_by)
        allowed = sorted({rise for _, rise in moves.settings}) if moves.first else rises
        return [moves.plane.altitude + rise for rise in allowed]

    @classmethod
    def worth_trying(cls, moves: Moves) -> list[int]:
        """Those close to an enemy that has moved, the nearest to each other, and a few between."""
        heights, plane = cls.heights(moves), moves.plane
        enemies = moves.state.aloft(enemy_of(plane.side))
        moved = [each.altitude for each in enemies if each.id in moves.state.moved]
        nearest = (
            min(heights, key=lambda h: abs(h - each.altitude)) for each in (plane, *enemies) if heights
        )
        close = (height for height in heights if any(abs(height - each) <= _CLOSE for each in moved))
        return [*heights[::-8], *heights[:1], *nearest, *close]

    def _lay_out(self, radius: int, step: int) -> None:
        plane, (east, south) = self._plane, _lattice(prospects.REACH, 1)
        ways = [(east + (e.at[0] - plane.at[0]), south + (e.at[1] - plane.at[1])) for e in self._near]
        self._block = len(east)
        ways += [_lattice(radius, step) if step else (east[:0], south[:0])]
        east, south = (np.concatenate(each) for each in zip(*ways, strict=True))
        self.column, self.row = east + plane.at[0], south + plane.at[1]
        for _ in range(plane.facing // 2):
            east, south = south, -east
        self._cells: dict[int, Ints] = {}
        for reach in {each.radius for each in self._sheets}:
            across, down = (np.minimum(np.maximum(each, -reach), reach) + reach for each in (east, south))
            self._cells[reach] = across * (2 * reach + 1) + down
        self.open = np.empty((len(east), len(self._sheets)), np.bool_)
        for level, sheet in enumerate(self._sheets):
            self.open[:, level] = sheet.open[self._cells[sheet.radius]]
        for other in self._moves.settled:
            if other.altitude in self.altitude:
                self.open[self._across(other) == 0, :] &= self.altitude != other.altitude
        if bound := self._state.bound:
            self.open &= ((self.column == bound[0]) & (self.row == bound[1]))[:, None]

    def _across(self, other: Plane) -> Ints:
        return np.maximum(np.abs(self.column - other.at[0]), np.abs(self.row - other.at[1]))

    def distance(self, enemy: str) -> Ints:
        return self._across(self._state.planes[enemy])

    def _speeds(self, rows: slice | int, level: int) -> NDArray[np.uint16]:
        """By facing on the board."""
        sheet, turned = self._sheets[level], self._plane.facing // 2 * 2
        return sheet.speeds[self._cells[sheet.radius][rows]][..., (_ALL - turned) % 8]

    def _aim(self) -> None:
        config, state, plane = self._config, self._state, self._plane
        near = slice(self._block * len(self._near))
        flown = np.stack([self._speeds(near, level) != 0 for level in range(len(self.altitude))], axis=2)
        rear, drawn = np.zeros((2, *flown.shape))
        rears = {}
        for enemy in self._near:
            window = self._window(enemy, flown.shape)
            own = self._tables(window, enemy, plane, True)
            self._shots[enemy.id] = np.maximum.reduce(own) * flown if own else np.zeros(flown.shape)
            for each in self._tables(window, enemy, plane, False):
                rears[enemy.id] = each * flown
                np.maximum(rear, rears[enemy.id], out=rear)
            feared = config.as_feared(state, enemy)
            for pilot in (False,) if enemy.target else (False, True):
                drawn += sum(self._tables(window, enemy, feared, pilot))
            if own and enemy.in_hand and enemy.nose == "level":
                behind = window.spread(hit_tables.on_the_tail(enemy.facing)[window.there]) > 0
                self._tailing[enemy.id] = behind & (self._shots[enemy.id] > 0)
        for aircraft, shots in self._shots.items():
            shots += rear * ((shots > 0) | (rears.get(aircraft, 0) > 0)) if rears else 0
            self.hits[aircraft] = self._whole(shots.max(axis=1))
        if drawn.any():
            self._drawn = drawn
            best = np.maximum.reduce(list(self._shots.values())) - drawn / 1e3 - ~flown
            self.harm = self._whole(np.take_along_axis(drawn, best.argmax(axis=1)[:, None], axis=1)[:, 0])
        if self._tailing:
            self.tails = self._whole(np.logical_or.reduce(list(self._tailing.values())).any(axis=1)) > 0
        # The other squares repeat some of these, and know nothing of shots.
        for enemy in self._near:
            self.open[near.stop :] &= (self._across(enemy)[near.stop :] > prospects.REACH)[:, None]

    def _window(self, enemy: Plane, shape: tuple[int, ...]) -> _Window:
        rows = np.flatnonzero(self._across(enemy)[: shape[0]] <= prospects.REACH)
        levels = np.flatnonzero((abs(self.altitude - enemy.altitude) <= fields.RANGE) & (self.altitude > 0))
        there = self.column[rows] - enemy.at[0], self.row[rows] - enemy.at[1]
        above = prospects.level(self.altitude[levels] - enemy.altitude)
        return _Window(shape, np.ix_(rows, _ALL, levels), there, above)

    def _tables(self, window: _Window, enemy: Plane, firer: Plane, pilot: bool) -> list[Floats]:
        found = (
            prospects.table(self._config, self._state, self._plane, enemy, firer, station)
            for station in targets.manned(self._config, firer, pilot)
        )
        return [window.spread(each.at(*window.there)) for each in found if each is not None]

    def _whole(self, near: Floats) -> Floats:
        whole = np.zeros(self.open.shape)
        whole[: len(near)] = near
        return whole

    def reply(self, enemy: str) -> Floats | None:
        config, state, plane = self._config, self._state, self._state.planes[enemy]
        if enemy in state.moved or config.bar(state, enemy, self._plane.id, True):
            return None
        return hit_tables.best_reply(
            config, config.as_known(state, plane), self._across(plane), self.altitude
        )

    def ends(self, row: int, column: int) -> list[End]:
        at, altitude = (int(self.column[row]), int(self.row[row])), int(self.altitude[column])
        near, ends = row < self._block * len(self._near), []
        for facing, bits in enumerate(self._speeds(row, column).tolist()):
            if not bits:
                continue
            place = row, facing, column
            shots = ((float(each[place]), enemy) for enemy, each in self._shots.items() if near)
            hits, target = max((shot for shot in shots if shot[0]), default=(0.0, None))
            harm = float(self._drawn[place]) if near and self._drawn is not None else 0.0
            tails = target in self._tailing and bool(self._tailing[target][place])
            speeds = (SLOWEST + 10 * bit for bit in range(bits.bit_length()) if bits >> bit & 1)
            ends += [End(at, altitude, facing, speed, hits, harm, target, tails) for speed in speeds]
        enemy = min(self.enemies, key=lambda each: squares.distance(at, each.at), default=self._plane)
        off = [abs(squares.bearing(at, facing, enemy.at)) for facing in range(8)]
        return sorted(ends, key=lambda end: (-end.hits, end.harm, not end.tails, off[end.facing], -end.speed))

    def order(self, end: End) -> str | None:
        results = Results(self._moves, end.speed, end.altitude - self._plane.altitude)
        found = (results.column == end.at[0]) & (results.row == end.at[1]) & (results.facing == end.facing)
        return next(map(results.order, np.flatnonzero(found).tolist()), None)

    def after(self, end: End, enemy: str) -> list[tuple[float, MoveGrid]]:
        state, config = self._state, self._config
        plane = replace(self._moves.ending(end.at, end.facing, end.altitude, end.speed), target=end.target)
        other = config.as_known(state, state.planes[enemy])
        pair = {plane.id: plane, enemy: other}

        def choice(then: State, aircraft: str) -> MoveGrid:
            return best_grid(Moves(config, then, aircraft))

        if enemy not in state.moved:
            openings = {enemy: state.openings[enemy]} if enemy in state.openings else {}
            return [
                (
                    1.0,
                    choice(State(planes=pair, turn=state.turn, moved=(plane.id,), openings=openings), enemy),
                )
            ]
        then, last = State(planes=pair, turn=state.turn + 1), _WHEN_TAILING if end.tails else 0.5
        return [(last, choice(then, enemy)), (1 - last, choice(then, plane.id))]


def best_grid(moves: Moves, complete: bool = False) -> MoveGrid:
    """Return a grid of the heights worth trying. Only a `complete` one has every distant square."""
    return TableMoveGrid(moves, TableMoveGrid.worth_trying(moves), 1 if complete else _THINNED)
