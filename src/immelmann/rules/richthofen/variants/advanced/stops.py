"""V3: a move that has stopped over a target, and what may be flown as the rest of it.

The rest is judged as the end of one whole move, from where the aircraft began. So the dummy counter, runs on
other targets and missions all carry on through a stop.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from immelmann.core.errors import IllegalOrder
from immelmann.core.slots import Slot
from immelmann.core.state import AircraftId, Count
from immelmann.rules.richthofen import notation
from immelmann.rules.richthofen.flight import Budget, Cursor, Flight, Setting
from immelmann.rules.richthofen.notation import DIVE, EXIT, MoveOrder, Step
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.state import Plane, State, Trail


class Stop(Struct, frozen=True):
    """A move that is not finished. It began at this altitude and speed, and has flown this `trail` so far.

    `over` names every target that it has stopped over. While it is `firing`, it owes an order to fire.
    """

    aircraft: AircraftId
    altitude: Count
    speed: Count
    trail: Trail
    mp_left: Count
    over: tuple[AircraftId, ...]
    firing: bool = True

    def as_it_began(self, plane: Plane) -> Plane:
        """Return the aircraft put back where its move began, with its guns as they are now."""
        at, facing = self.trail.at, self.trail.facing
        return replace(plane, at=at, facing=facing, altitude=self.altitude, speed=self.speed)


STOP = Slot[Stop | None]("stop", Stop | None, None, on=State)
_REFLOWN = Slot("reflown", int, 0, on=Cursor)  # how many of the steps before the stop a path has taken


def stop_in(state: State) -> Stop | None:
    """Return the move that has stopped, unless there is none or its player has given the aircraft up."""
    stop = STOP.get(state)
    return stop if stop and stop.aircraft in state.asked else None


@dataclass(frozen=True, eq=False)
class RestFlight(Flight):
    """Allows only the moves that keep this speed and rise, and begin with the steps already `flown`.

    Its orders leave those steps out.
    """

    speed: int = 0
    rise: int = 0
    flown: tuple[Step, ...] = ()
    mp_left: int = 0

    def read(self, order: str) -> MoveOrder:
        rest = super().read(order)
        return replace(rest, steps=(*self.flown, *rest.steps))

    def write(self, setting: Setting, steps: Iterable[Step]) -> str:
        return " ".join(notation.write_steps(list(steps)[len(self.flown) :]))

    def speeds(self, ratings: Ratings) -> Iterable[int]:
        return (self.speed,)

    def rises(self, limits: Ratings) -> Iterable[int]:
        return (self.rise,)

    def setting(self, plane: Plane, limits: Ratings, speed: int | None, rise: int | None) -> Setting:
        if speed not in (None, self.speed) or rise not in (None, self.rise):
            raise IllegalOrder("V3", "the rest of a move keeps the speed and height of its first order")
        # Any overdive was rolled for when the aircraft first stopped.
        return replace(super().setting(plane, limits, self.speed, self.rise), risk=0.0)

    def mark_dive(self, budget: Budget, steps: Sequence[Step]) -> list[Step]:
        still_to_dive = replace(budget, dive_hexes=budget.dive_hexes - self.flown.count(DIVE))
        return [*self.flown, *super().mark_dive(still_to_dive, steps[len(self.flown) :])]

    def step(self, budget: Budget, cursor: Cursor, step: Step) -> Cursor:
        taken = _REFLOWN.get(cursor)
        if taken < len(self.flown) and step != self.flown[taken]:
            raise IllegalOrder("V3", "the path up to the stop has been flown already")
        if step == EXIT:
            raise IllegalOrder("V3", "a move that has stopped over a target may not leave the board")
        return _REFLOWN.put(super().step(budget, cursor, step), min(taken + 1, len(self.flown)))

    def check_finished(self, budget: Budget, cursor: Cursor) -> None:
        if cursor.spent != budget.total:
            spends = f"this path spends {cursor.spent - budget.total + self.mp_left} MP"
            raise IllegalOrder("R3", f"{spends}, but the rest of the move must spend exactly {self.mp_left}")
        super().check_finished(budget, cursor)
