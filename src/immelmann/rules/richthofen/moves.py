"""Every distinct result of one aircraft's move: its end state, the shots it earns and the fire it draws."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex, Ints
from immelmann.core.protocol import Flags, Floats, Json
from immelmann.rules.richthofen import board, lines_of_fire, reach, steering
from immelmann.rules.richthofen.fight import Fight
from immelmann.rules.richthofen.flight import Budget, Setting
from immelmann.rules.richthofen.gunnery import fault
from immelmann.rules.richthofen.lines_of_fire import Line, Survey
from immelmann.rules.richthofen.notation import write_move
from immelmann.rules.richthofen.reach import Ends
from immelmann.rules.richthofen.state import Plane, State


class Moves:
    facings: tuple[str, ...] = hexes.FACINGS

    def __init__(self, fight: Fight, state: State, aircraft: str) -> None:
        self.fight = fight
        self.state = state
        self.plane = state.planes[aircraft]
        self._limits = fight.limits(self.plane)
        self._others = [other for other in state.aloft() if other is not self.plane]
        self._placed: dict[Budget, tuple[reach.Table, Ends]] = {}
        self._expected: dict[tuple[int, Hex, int, int], float] = {}

    def __iter__(self) -> Iterator["Results"]:
        return (Results(self, setting) for setting in self.settings())

    def at(self, speed: int, altitude: int) -> "Results":
        return Results(self, self.setting(speed, altitude - self.plane.altitude))

    def setting(self, speed: int | None, rise: int | None) -> Setting:
        return self.fight.parts.flight.setting(self.plane, self._limits, speed, rise)

    def _judged(self) -> Iterator[tuple[int, int, Setting | IllegalOrder]]:
        """Level and fast first: that is where a search for any legal move soonest ends."""
        card = self.fight.cards[self.plane.id].ratings
        for rise in sorted(self.fight.parts.flight.rises(self._limits), key=abs):
            for speed in range(card.max_speed, card.min_speed - 1, -1):
                try:
                    yield speed, rise, self.setting(speed, rise)
                except IllegalOrder as refusal:
                    yield speed, rise, refusal

    def settings(self) -> Iterator[Setting]:
        return (setting for _, _, setting in self._judged() if isinstance(setting, Setting))

    def controls(self) -> list[Json]:
        controls = []
        for speed, rise, setting in self._judged():
            control: Json = {"speed": speed, "altitude": self.plane.altitude + rise}
            if isinstance(setting, IllegalOrder):
                control["refusal"] = {"rule": setting.rule, "message": setting.reason}
            else:
                budget = setting.budget
                control |= {"mp": budget.total, "dive_hexes": budget.dive_hexes, "risk": setting.risk}
            controls.append(control)
        return controls

    def steer(self, order: str) -> Json:
        return steering.steer(self, order)

    def gap_to(self, aircraft: str) -> float:
        other = self.state.planes[aircraft]
        return hexes.distance(self.plane.at, other.at) + _height_gap(self.plane.altitude, other)

    def table(self, setting: Setting) -> reach.Table:
        return self.placed(setting)[0]

    def placed(self, setting: Setting) -> tuple[reach.Table, Ends]:
        """The setting's table, and its spots as they lie on the board."""
        budget = setting.budget
        if budget not in self._placed:
            parts, plane = self.fight.parts, self.plane
            table = reach.table(parts.flight, parts.sighting, budget, plane.at, plane.facing)
            self._placed[budget] = table, table.spots(plane.at)
        return self._placed[budget]

    def occupants(self, setting: Setting) -> list[Plane]:
        altitude = self.plane.altitude + setting.rise
        return [other for other in self._others if other.altitude == altitude]

    def unoccupied(self, setting: Setting, ends: Ends) -> Flags:
        free = np.ones(len(ends.row), np.bool_)
        for other in self.occupants(setting):
            free &= (ends.column != other.at[0]) | (ends.row != other.at[1]) | ends.exits
        return free

    @cached_property
    def boxed_in(self) -> bool:
        """R4: only an aircraft with no other legal move may end on top of another."""
        return not any(self.unoccupied(each, self.placed(each)[1]).any() for each in self.settings())

    def can_stay(self) -> bool:
        """R9: whether any move keeps it on the board."""
        return any(not self.placed(setting)[1].exits.all() for setting in self.settings())

    @cached_property
    def lines(self) -> list[Line]:
        """Those that a move might earn, as far as the pilot knows."""
        lines = lines_of_fire.lines(self.fight, self.state, flown(self.fight, self.plane))
        return [line for line in lines if not (line.attacking and fault(self.plane, line.gun))]

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.fight, self.plane.at, self.lines)

    def expected(self, earned: int, at: Hex, facing: int, altitude: int) -> float:
        """The hits to expect along these lines, if each gun takes its best shot."""
        key = earned, at, facing, altitude
        if key not in self._expected:
            mover = replace(self.plane, at=at, facing=facing, altitude=altitude)
            best: dict[tuple[str, str], float] = {}
            for bit, line in enumerate(self.lines):
                if earned >> bit & 1:
                    shot = line.shot(self.fight, self.state, mover)
                    gun = shot.aim.firer.id, line.gun
                    best[gun] = max(shot.odds.expected, best.get(gun, 0.0))
            self._expected[key] = sum(best.values())
        return self._expected[key]


def flown(fight: Fight, plane: Plane) -> Plane:
    """R16: the aircraft once a holed tank has drained for one more move."""
    if plane.fuel is None or plane.status != "flying":
        return plane
    return fight.parts.damage.settle(fight.cards[plane.id].ratings, replace(plane, fuel=plane.fuel - 1))


def _height_gap(altitude: int, other: Plane) -> float:
    return abs(other.altitude - altitude) / board.HEX_METRES


class Results:
    def __init__(self, moves: Moves, setting: Setting) -> None:
        self._moves = moves
        self._setting = setting
        table, ends = moves.placed(setting)
        self._table = table
        self.speed = setting.speed
        self.altitude = moves.plane.altitude + setting.rise
        self.risk = setting.risk
        rows = table.firsts
        if distinct := moves.survey.distinct(table, self.altitude):
            plain, sighting, earned = distinct
            ends = ends.take(plain).join(table.ends(sighting, moves.plane.at))
            rows = np.concatenate([rows[plain], sighting])
            earned = np.concatenate([np.zeros(len(plain), np.int64), earned])
        else:
            earned = np.zeros(len(rows), np.int64)
        if moves.occupants(setting) and not moves.boxed_in:
            free = moves.unoccupied(setting, ends)
            ends, rows, earned = ends.take(free), rows[free], earned[free]
        self._rows, self.earned = rows, earned
        self.column, self.row, self.facing, self.exits = ends

    @property
    def _own(self) -> int:
        return sum(1 << bit for bit, line in enumerate(self._moves.lines) if line.attacking)

    @cached_property
    def hits(self) -> Floats:
        return self._expected(self.earned & self._own)

    @cached_property
    def harm(self) -> Floats:
        return self._expected(self.earned & ~self._own)

    def _expected(self, earned: Ints) -> Floats:
        expected = np.zeros(len(earned))
        rows = np.flatnonzero(earned)
        ends = zip(
            *(each[rows].tolist() for each in (earned, self.column, self.row, self.facing)), strict=True
        )
        expected[rows] = [
            self._moves.expected(lines, (column, row), facing, self.altitude)
            for lines, column, row, facing in ends
        ]
        return expected

    def gap_to(self, aircraft: str) -> Floats:
        other = self._moves.state.planes[aircraft]
        apart = hexes.length(*hexes.offset(other.at, self.column, self.row))
        return apart.astype(np.float64) + _height_gap(self.altitude, other)

    def order(self, index: int) -> str:
        return write_move(self.speed, self._setting.rise, self._table.path(int(self._rows[index])))
