"""V1: an aircraft turns one hexside in a hex, and each turn is priced against the dummy counter."""

from collections.abc import Sequence

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.slots import Slot
from immelmann.rules.richthofen.flight import Budget, Cursor, Flight, Leg, one_hexside_at_an_edge, walk
from immelmann.rules.richthofen.notation import HEX_STEPS, TURNS, Step
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.sighting import MoveContext, ShotEligibility
from immelmann.rules.richthofen.state import Plane

# The hexsides, from 0 to 5, that the aircraft faces clockwise of the dummy counter.
OFF_DUMMY = Slot("off_dummy", int, 0, on=Cursor)
# The schedule's first, second and third figures each way, under the names "L", "LL" and "LLL" and so on.
FIGURES = Slot[tuple[tuple[Step, int], ...]]("figures", tuple, (), on=Budget)


def _off_dummy_after(cursor: Cursor, step: Step) -> int:
    """Return `OFF_DUMMY` after a step. A second hex with no turn before it sets the dummy to the facing."""
    if step in HEX_STEPS and cursor.last in HEX_STEPS:
        return 0
    return (OFF_DUMMY.get(cursor) + TURNS.get(step, 0)) % 6


class DummyFlight(Flight):
    """Makes a turn cost the schedule's figure for how far the new facing is from the dummy counter's."""

    def widest_turn(self, plane: Plane) -> int:
        return min(1, super().widest_turn(plane))

    def budget(self, plane: Plane, limits: Ratings, mp: int, dive_hexes: int) -> Budget:
        totals = dict(self.turn_costs(limits.schedule, 0, 3))
        costs = tuple((turn, totals[turn] - totals.get(turn[1:], 0) + plane.turn_penalty) for turn in totals)
        budget = one_hexside_at_an_edge(plane, super().budget(plane, limits, mp, dive_hexes))
        return FIGURES.put(budget, costs)

    def turn_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        if len(turn) > 1:
            raise IllegalOrder("V1", "an aircraft turns at most one hexside in a hex")
        return super().turn_cost(budget, cursor, turn)

    def schedule_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        clockwise = _off_dummy_after(cursor, turn)
        hexsides = min(clockwise, 6 - clockwise)
        # A turn back onto the dummy's own facing costs the first figure.
        return dict(FIGURES.get(budget))[turn * max(1, hexsides)]

    def step(self, budget: Budget, cursor: Cursor, step: Step) -> Cursor:
        onward, off_dummy = super().step(budget, cursor, step), _off_dummy_after(cursor, step)
        return OFF_DUMMY.put(onward, off_dummy) if off_dummy else onward


class DummyNotes(ShotEligibility):
    """Adds the facing of the dummy counter to the preview of a path, for the page to draw."""

    def notes(self, context: MoveContext, legs: Sequence[Leg]) -> Json:
        cursor, _ = walk(context.flight, context.mover, context.setting.budget, [leg.step for leg in legs])
        facing = legs[-1].facing if legs else context.mover.facing
        return super().notes(context, legs) | {"dummy": hexes.FACINGS[(facing - OFF_DUMMY.get(cursor)) % 6]}
