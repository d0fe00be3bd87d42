"""Every distinct result of one aircraft's move, by speed and height."""

from collections.abc import Iterator
from functools import cached_property

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.patrol.judging import MoveJudge
from immelmann.rules.patrol.notation import MoveOrder
from immelmann.rules.patrol.ratings import SLOWEST
from immelmann.rules.patrol.state import MoveSoFar
from immelmann.rules.patrol.tables import steering
from immelmann.rules.patrol.tables.results import Results
from immelmann.rules.patrol.tables.trust import fits_tables


@fits_tables
class Moves(MoveJudge):
    """This game's `core.moves.Moves`: the judge of a move, with the tables that list it.

    A notch is a height.
    """

    @cached_property
    def by_setting(self) -> dict[tuple[int, int], None]:
        """Return `settings` as the keys of a dict, which keep their order and are quick to look up."""
        return dict.fromkeys(self.settings())

    def has_vacant_end(self) -> bool:
        return any(each.vacant().size for each in self)

    def __iter__(self) -> Iterator[Results]:
        return (Results(self, speed, rise) for speed, rise in self.by_setting)

    def at(self, speed: int, notch: int) -> Results:
        rise = notch - self.plane.altitude
        if (speed, rise) not in self.by_setting:
            self.check_beginning(MoveOrder(speed, rise))
            raise IllegalOrder("P4", f"{speed} mph with this height does not fit what has been flown")
        return Results(self, speed, rise)

    def hexes(self, speed: int, notch: int) -> list[tuple[int, int]]:
        results = self.at(speed, notch)
        return sorted(set(zip(results.column.tolist(), results.row.tolist(), strict=True)))

    def control(self, speed: int, rise: int) -> Json:
        """Return the start of an order at one setting, its squares, and whether it must go straight."""
        self.at(speed, self.plane.altitude + rise)
        opening, left = self.write(MoveOrder(speed, rise)), self.limits.squares_left(speed, rise, self.so_far)
        return {"opening": opening, "mp": left, "straight": not self.limits.may_turn_at(speed)}

    def controls(self) -> list[Json]:
        controls = []
        for rise in sorted(self.limits.rises(MoveSoFar(), None), key=abs):
            for speed in range(self.limits.top, SLOWEST - 1, -10):
                altitude = self.plane.altitude + rise
                control = steering.or_refusal(self.control, speed, rise)
                controls.append({"speed": speed, "notch": altitude, "altitude": altitude} | control)
        return controls

    def steer(self, order: str) -> Json:
        return steering.steer(self, order)
