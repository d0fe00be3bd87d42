"""V1: an aircraft turns one hexside in a hex, and the schedule is counted along a bank."""

from immelmann.core.errors import IllegalOrder
from immelmann.core.slots import Slot
from immelmann.rules.richthofen.flight import TURNED, Budget, Cursor, Flight
from immelmann.rules.richthofen.notation import TURNS, Step
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.state import Plane

# The hexsides turned one way in successive hexes, which are negative to the left.
BANK = Slot("bank", int, 0, on=Cursor)
# The MP for the first, second and third turn of a bank, under the names "L", "LL" and "LLL" and so on.
BANK_COSTS = Slot[tuple[tuple[Step, int], ...]]("bank_costs", tuple, (), on=Budget)


def _banked(cursor: Cursor, turn: Step) -> int:
    """Return the hexsides of the bank with this turn. The fourth and later count as the third."""
    way = TURNS[turn] // len(turn)
    return way * min(3, max(0, BANK.get(cursor) * way) + 1)


class BankingFlight(Flight):
    """Makes each turn of a bank cost the schedule's next figure."""

    def widest_turn(self, plane: Plane) -> int:
        return min(1, super().widest_turn(plane))

    def budget(self, plane: Plane, limits: Ratings, mp: int, dive_hexes: int) -> Budget:
        totals = dict(self.turn_costs(limits.schedule, 0, 3))
        costs = tuple((turn, totals[turn] - totals.get(turn[1:], 0) + plane.turn_penalty) for turn in totals)
        return BANK_COSTS.put(super().budget(plane, limits, mp, dive_hexes), costs)

    def schedule_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        if len(turn) > 1:
            raise IllegalOrder("V1", "an aircraft turns at most one hexside in a hex")
        return dict(BANK_COSTS.get(budget))[turn * abs(_banked(cursor, turn))]

    def step(self, budget: Budget, cursor: Cursor, step: Step) -> Cursor:
        onward = super().step(budget, cursor, step)
        if step in TURNS:
            # Past two, the length of a bank no longer changes a cost, and to stop there keeps the tables
            # small.
            return BANK.put(onward, max(-2, min(2, _banked(cursor, step))))
        return BANK.put(onward, BANK.get(cursor)) if cursor.last == TURNED else onward
