"""V1: one hexside a hex, with the schedule counted along a bank."""

from msgspec.structs import replace

from immelmann.core.errors import IllegalOrder
from immelmann.rules.richthofen.flight import TURNED, Budget, Cursor, Flight
from immelmann.rules.richthofen.notation import TURNS, Step
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.state import Plane


def _banked(cursor: Cursor, turn: Step) -> int:
    """The hexsides of the bank with this turn. The fourth and later cost what the third does."""
    way = TURNS[turn] // len(turn)
    return way * min(3, max(0, cursor.bank * way) + 1)


class BankingFlight(Flight):
    def widest_turn(self, plane: Plane) -> int:
        return 1

    def budget(self, plane: Plane, limits: Ratings, mp: int, dive_hexes: int) -> Budget:
        totals = self.schedules[limits.schedule]
        figures = tuple((turn, totals[turn] - totals.get(turn[1:], 0) + plane.turn_penalty) for turn in TURNS)
        return replace(super().budget(plane, limits, mp, dive_hexes), banks=figures)

    def schedule_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        if len(turn) > 1:
            raise IllegalOrder("V1", "an aircraft turns at most one hexside in a hex")
        return dict(budget.banks)[turn * abs(_banked(cursor, turn))]

    def step(self, budget: Budget, cursor: Cursor, step: Step) -> Cursor:
        bank = _banked(cursor, step) if step in TURNS else cursor.bank if cursor.last == TURNED else 0
        # Past two, a bank's length no longer changes a cost; folding it keeps the tables small.
        spent, dived, last, _ = super().step(budget, cursor, step)
        return Cursor(spent, dived, last, max(-2, min(2, bank)))
