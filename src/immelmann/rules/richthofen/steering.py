"""Building a path step by step. A step is offered only if some legal move still begins that way."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen.flight import Cursor, Leg, Setting, check_edges
from immelmann.rules.richthofen.notation import EXIT, TURNS, Step

if TYPE_CHECKING:
    from immelmann.rules.richthofen.moves import Moves


def path_summary(legs: Sequence[Leg]) -> list[Json]:
    return [
        {"step": leg.step, "cost": leg.cost, "at": list(leg.at), "facing": hexes.FACINGS[leg.facing]}
        for leg in legs
    ]


def steer(moves: "Moves", order: str) -> Json:
    """Dive hexes count only where the order marks them, since the dive may be yet to come."""
    move = moves.flight.read(order)
    setting = moves.setting(move.speed, move.rise)
    pilot = _Pilot(moves, setting)
    cursor, legs = pilot.walk(move.steps)
    at = legs[-1].at if legs else moves.plane.at
    return {
        "order": moves.flight.write(setting, move.steps),
        "back": moves.flight.write(setting, move.steps[:-1]),
        "path": path_summary(legs),
        "mp_left": setting.budget.total - cursor.spent,
        "finished": pilot.finished(cursor, at),
        "next": {
            step: pilot.offer(f"{order} {step}") for step in moves.flight.steps if abs(TURNS.get(step, 0)) < 2
        },
        **moves.config.parts.lookout.notes(moves.config, moves.state, moves.fuelled, setting, legs),
    }


class _Pilot:
    def __init__(self, moves: "Moves", setting: Setting) -> None:
        self._plane = moves.plane
        self._flight = moves.flight
        self._setting = setting
        self._taken = set() if moves.boxed_in else {other.at for other in moves.occupants(setting)}
        self._can_finish = cache(self._search)

    def walk(self, steps: Sequence[Step]) -> tuple[Cursor, list[Leg]]:
        budget = self._setting.budget
        cursor, legs = self._flight.walk(self._plane, budget, steps)
        if cursor.spent > budget.total:
            raise IllegalOrder("R3", f"that would spend {cursor.spent} MP of {budget.total}")
        check_edges(legs)
        return cursor, legs

    def finished(self, cursor: Cursor, at: Hex) -> bool:
        try:
            self._flight.check_finished(self._setting.budget, cursor)
        except IllegalOrder:
            return False
        return cursor.last == EXIT or at not in self._taken

    def offer(self, order: str) -> Json:
        """A turn may have to be longer to be legal, so one press can give more than one hexside."""
        refusal = None
        try:
            *before, last = self._flight.read(order).steps
            for step in [turn for turn in TURNS if turn.startswith(last)] or [last]:
                refusal = refusal or self._refuse([*before, step])
                if not self._refuse([*before, step]):
                    return {"order": self._flight.write(self._setting, [*before, step])}
        except IllegalOrder as unreadable:
            refusal = unreadable
        assert refusal
        return {"refusal": {"rule": refusal.rule, "message": refusal.reason}}

    def _refuse(self, steps: Sequence[Step]) -> IllegalOrder | None:
        try:
            cursor, legs = self.walk(steps)
        except IllegalOrder as refusal:
            return refusal
        if self._can_finish(cursor, legs[-1].at, legs[-1].facing):
            return None
        return IllegalOrder("R4", "no legal move continues that way")

    def _search(self, cursor: Cursor, at: Hex, facing: int) -> bool:
        if self.finished(cursor, at):
            return True
        budget = self._setting.budget
        for step in self._flight.steps:
            leg = Leg(step, 0, *self._flight.after(step, at, facing))
            try:
                onward = self._flight.step(budget, cursor, step)
                check_edges([leg])
            except IllegalOrder:
                continue
            if onward.spent <= budget.total and self._can_finish(onward, leg.at, leg.facing):
                return True
        return False
