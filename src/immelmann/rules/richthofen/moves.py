"""Every distinct result of one aircraft's move: its end state, the shots it earns and the fire it draws."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.richthofen import board, reach, steering
from immelmann.rules.richthofen.flight import Budget, Flight, Setting
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.reach import Ends
from immelmann.rules.richthofen.state import Plane, State
from immelmann.rules.richthofen.survey import Survey


class Moves:
    def __init__(self, config: GameConfig, state: State, aircraft: str, flight: Flight) -> None:
        self.config = config
        self.state = state
        self.flight = flight
        self.plane = state.planes[aircraft]
        self.limits = config.limits(self.plane)
        self._placed: dict[Budget, tuple[reach.Table, Ends]] = {}

    def __iter__(self) -> Iterator["Results"]:
        return (Results(self, setting) for setting in self.settings())

    def at(self, speed: int, notch: int) -> "Results":
        return Results(self, self.setting(speed, notch - self.plane.altitude))

    def hexes(self, speed: int, notch: int) -> list[tuple[int, int]]:
        setting = self.setting(speed, notch - self.plane.altitude)
        spots = self.placed(setting)[1]
        ends = spots.take(self.unoccupied(setting, spots) | self.boxed_in)
        return sorted(set(zip(ends.column.tolist(), ends.row.tolist(), strict=True)))

    def setting(self, speed: int | None, rise: int | None) -> Setting:
        return self.flight.setting(self.plane, self.limits, speed, rise)

    def _judged(self) -> Iterator[tuple[int, int, Setting | IllegalOrder]]:
        """Level and fast first: that is where a search for any legal move soonest ends."""
        card = self.config.cards[self.plane.id].ratings
        for rise in sorted(self.flight.rises(self.limits), key=abs):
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
            altitude = self.plane.altitude + rise
            control: Json = {"speed": speed, "notch": altitude, "altitude": altitude}
            if isinstance(setting, IllegalOrder):
                control["refusal"] = {"rule": setting.rule, "message": setting.reason}
            else:
                budget = setting.budget
                control |= {"mp": budget.total, "dive_hexes": budget.dive_hexes, "risk": setting.risk}
                control["opening"] = f"speed {speed} {'dive' if rise < 0 else 'climb'} {abs(rise)}"
            controls.append(control)
        return controls

    def steer(self, order: str) -> Json:
        return steering.steer(self, order)

    def gap_to(self, aircraft: str) -> float:
        other = self.state.planes[aircraft]
        return hexes.distance(self.plane.at, other.at) + _height_gap(self.plane.altitude, other)

    def table(self, setting: Setting) -> reach.Table:
        plane = self.plane
        return reach.table(self.flight, self.config.parts.sighting, setting.budget, plane.at, plane.facing)

    def placed(self, setting: Setting) -> tuple[reach.Table, Ends]:
        """The setting's table, and its spots as they lie on the board."""
        budget = setting.budget
        if budget not in self._placed:
            table = self.table(setting)
            self._placed[budget] = table, table.spots(self.plane.at)
        return self._placed[budget]

    def occupants(self, setting: Setting) -> list[Plane]:
        """Those that the move could end on top of."""
        altitude = self.plane.altitude + setting.rise
        return [
            other
            for other in self.state.planes.values()
            if other.altitude == altitude
            and other.in_the_air
            and other is not self.plane
            and hexes.distance(self.plane.at, other.at) <= setting.budget.total
        ]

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
    def fuelled(self) -> Plane:
        """R16: the aircraft once a holed tank has drained for this move."""
        plane = self.plane
        if plane.fuel is None or plane.status != "flying":
            return plane
        return self.config.parts.damage.settle(
            self.config.cards[plane.id].ratings, replace(plane, fuel=plane.fuel - 1)
        )

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.config, self.state, self.fuelled)


def _height_gap(altitude: int, other: Plane) -> float:
    return abs(other.altitude - altitude) / board.HEX_METRES


class Results:
    def __init__(self, moves: Moves, setting: Setting) -> None:
        self._moves = moves
        self._setting = setting
        self.speed = setting.speed
        self.altitude = moves.plane.altitude + setting.rise
        self.risk = setting.risk
        listing = moves.survey.listing(*moves.placed(setting), setting)
        if moves.occupants(setting) and not moves.boxed_in:
            listing = listing.take(moves.unoccupied(setting, listing.ends))
        self._listing = listing
        self.earned = listing.earned
        self.column, self.row, self.facing, self.exits = listing.ends

    @cached_property
    def hits(self) -> Floats:
        return self._listing.expected(self._listing, True)

    @cached_property
    def harm(self) -> Floats:
        return self._listing.expected(self._listing, False)

    @property
    def progress(self) -> Floats:
        listing = self._listing
        return np.zeros(len(self.row)) if listing.progress is None else listing.progress[listing.rows]

    def gap_to(self, aircraft: str) -> Floats:
        other = self._moves.state.planes[aircraft]
        apart = hexes.length(*hexes.offset(other.at, self.column, self.row))
        return apart.astype(np.float64) + _height_gap(self.altitude, other)

    def order(self, index: int) -> str:
        return self._moves.flight.write(self._setting, self._listing.path(int(self._listing.rows[index])))
