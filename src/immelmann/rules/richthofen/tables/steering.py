"""Builds a path step by step for the page.

A step is offered only if some legal move still begins that way.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Cursor, Leg, Setting, check_edges, path_summary, walk
from immelmann.rules.richthofen.mover import Mover
from immelmann.rules.richthofen.notation import EXIT, TURNS, Step

_ROOM_TO_TURN = 3  # hexes


def steer(mover: Mover, order: str) -> Json:
    """Return where an unfinished order has got to, and which steps may follow.

    Dive hexes count only where the order marks them, since the dive may be yet to come.
    """
    flight, asked = mover.flight, mover.flight.read(order)
    setting = mover.setting(asked.speed, asked.rise)
    builder = _PathBuilder(mover, setting)
    cursor, legs = builder.walk(asked.steps)
    return {
        "order": flight.write(setting, asked.steps),
        "back": flight.write(setting, asked.steps[:-1]),
        "path": path_summary(legs),
        "mp_left": setting.budget.total - cursor.spent,
        "finished": builder.finished(cursor, legs[-1].at if legs else mover.plane.at),
        "next": {
            step: builder.offer(f"{order} {step}") for step in flight.steps if abs(TURNS.get(step, 0)) < 2
        },
        **mover.config.parts.eligibility.notes(mover.context(setting, mover.lines_of_fire()), legs),
    }


def straightest(mover: Mover) -> str | None:
    """Return a move that flies straight on for as long as it can and stays on the board, if there is one.

    It takes no risk, and where it can, it ends with room ahead to turn in. It needs no table.
    """
    for room in (_ROOM_TO_TURN, 0):
        for setting in (each for each in mover.settings() if not each.risk):
            if steps := _PathBuilder(mover, setting).first_path(room):
                return mover.flight.write(setting, steps)
    return None


class _PathBuilder:
    """Judges the beginnings of paths at one setting."""

    def __init__(self, mover: Mover, setting: Setting) -> None:
        self._mover, self._flight, self._setting, self._budget = mover, mover.flight, setting, setting.budget
        self._can_finish = cache(self._search)

    def walk(self, steps: Sequence[Step]) -> tuple[Cursor, list[Leg]]:
        """Take these steps, and raise `IllegalOrder` if they already break a rule."""
        cursor, legs = walk(self._flight, self._mover.plane, self._budget, steps)
        if cursor.spent > self._budget.total:
            raise IllegalOrder("R3", f"that would spend {cursor.spent} MP of {self._budget.total}")
        check_edges(legs)
        return cursor, legs

    def finished(self, cursor: Cursor, at: Hex) -> bool:
        """Return whether a path that has got so far is a whole legal move."""
        try:
            self._flight.check_finished(self._budget, cursor)
        except IllegalOrder:
            return False
        altitude = self._mover.plane.altitude + self._setting.rise
        return cursor.last == EXIT or self._mover.may_stop(at, altitude)

    def offer(self, order: str) -> Json:
        """Return the order as it would stand after its last step, or else the refusal of that step.

        A turn may have to be longer to be legal, so one press can give more than one hexside.
        """
        refusals = []
        try:
            *before, last = self._flight.read(order).steps
        except IllegalOrder as unreadable:
            return unreadable.refusal()
        for step in [turn for turn in TURNS if turn.startswith(last)] or [last]:
            try:
                cursor, legs = self.walk([*before, step])
            except IllegalOrder as refusal:
                refusals.append(refusal)
                continue
            if self._can_finish(cursor, legs[-1].at, legs[-1].facing):
                return {"order": self._flight.write(self._setting, [*before, step])}
            refusals.append(IllegalOrder("R4", "no legal move continues that way"))
        return refusals[0].refusal()

    def first_path(self, room: int) -> tuple[Step, ...] | None:
        """Return the first whole path that ends in an empty hex, with so many hexes of the board ahead."""
        plane = self._mover.plane

        @cache
        def rest(cursor: Cursor, at: Hex, facing: int) -> tuple[Step, ...] | None:
            empty = (at, plane.altitude + self._setting.rise) not in self._mover.occupied
            if empty and self.finished(cursor, at) and _has_room(at, facing, room):
                return ()
            for onward, leg in self._next_steps(cursor, at, facing):
                if leg.step != EXIT and (steps := rest(onward, leg.at, leg.facing)) is not None:
                    return (leg.step, *steps)
            return None

        return rest(self.walk(())[0], plane.at, plane.facing)

    def _search(self, cursor: Cursor, at: Hex, facing: int) -> bool:
        """Return whether a path that has got so far can be finished."""
        if self.finished(cursor, at):
            return True
        next_steps = self._next_steps(cursor, at, facing)
        return any(self._can_finish(onward, leg.at, leg.facing) for onward, leg in next_steps)

    def _next_steps(self, cursor: Cursor, at: Hex, facing: int) -> Iterator[tuple[Cursor, Leg]]:
        """Yield each step that may come next, the plainest first, after the cursor that it leads to."""
        for step in self._flight.steps:
            with suppress(IllegalOrder):
                onward = self._flight.step(self._budget, cursor, step)
                check_edges([leg := Leg(step, 0, *self._flight.after(step, at, facing))])
                if onward.spent <= self._budget.total:
                    yield onward, leg


def _has_room(at: Hex, facing: int, room: int) -> bool:
    for _ in range(room):
        at = hexes.ahead(at, facing)
    return board.holds(at)
