"""A game in progress is a record, and the referee who adds to it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from immelmann.core import reading
from immelmann.core.credit import CreditRule
from immelmann.core.data import Json, plain
from immelmann.core.dice import Dice, typed_dice
from immelmann.core.errors import IllegalOrder, InputError, quote, unknown
from immelmann.core.events import Event
from immelmann.core.moves import Moves
from immelmann.core.rules import Decision, Outcome
from immelmann.files.disk import as_path, write_atomically
from immelmann.game.record import NOTICE, DecisionCounter, Record, Seat, Step, encode
from immelmann.game.report import ReportLine, full_report
from immelmann.game.setup import Setup

LONGEST_ORDER = 500
MOST_REPLACEMENTS = 100


class Game:
    """One game, as `new_game`, `load` or `imagine` makes it. docs/api.md says which members are public."""

    def __init__(self, setup: Setup, record: Record) -> None:
        self.setup = setup
        self.record = record
        self._rules = setup.rules
        self._aircraft = list(setup.sides)
        self._number_decisions()

    @property
    def state(self) -> Any:
        return self.record.steps[-1].state

    @property
    def waiting(self) -> dict[str, str]:
        """Return each aircraft that owes a decision, and its kind."""
        return {aircraft: owed.kind for aircraft, owed in self._decisions.items() if not owed.submitted}

    @property
    def turn(self) -> int:
        return int(self.state.turn)

    @property
    def outcome(self) -> Outcome | None:
        return self._rules.outcome(self.state)

    def legal(self, aircraft: str, speed: int | None = None, altitude: int | None = None) -> Iterator[str]:
        """Yield one order for each distinct result. Each is worked out only when it is asked for."""
        for key, value in (("speed", speed), ("altitude", altitude)):
            if value is not None and not isinstance(value, int):
                raise InputError(f"{key}: expected a whole number, not {quote(value)}")
        if self.check_known(aircraft) not in self._decisions:
            return iter(())
        return self._rules.legal(self.state, aircraft, speed, altitude)

    def moves(self, aircraft: str) -> Moves:
        """Return the results that `legal` lists for a move, as arrays."""
        self._check_owes(aircraft)
        return self._rules.moves(self.state, aircraft)

    def preview(self, aircraft: str, order: str) -> Json:
        """Return what an order would do. Nothing changes and nothing is rolled."""
        self._check_owes(aircraft)
        return self._rules.preview(self.state, aircraft, readable(order))

    def play(self, aircraft: str, order: str, dice: Iterable[int] | None = None) -> None:
        """Carry out an order. `dice` join the queue that feeds the next six-sided rolls."""
        self._check_owes(aircraft)
        typed = typed_dice(dice)
        dice_to_roll = self._dice(typed)
        result = self._rules.apply(self.state, aircraft, readable(order), dice_to_roll)
        decision, replaces = self.decision_id(aircraft), self._decisions[aircraft].submitted
        if replaces and sum(step.decision == decision for step in self.record.steps) > MOST_REPLACEMENTS:
            raise IllegalOrder("Orders", f"a sealed order may be changed {MOST_REPLACEMENTS} times at most")
        step = step_after(dice_to_roll, *result)
        self._add(
            replace(step, aircraft=aircraft, decision=decision, order=order, replaces=replaces, typed=typed)
        )

    def act(self, action: str, **details: Any) -> None:
        """Record what belongs to no decision, such as `resign`."""
        if self.outcome and action not in self._rules.late_actions:
            raise IllegalOrder(self._rules.turn_rule, "the game is over")
        dice = self._dice(())
        result = self._rules.act(self.state, action, details, dice)
        self._add(step_after(dice, *result, action=action, details=plain(details)))

    def announce(self, text: str) -> None:
        """Put on the record something that everyone should know, and that the rules have no say in."""
        if self.outcome:
            raise IllegalOrder(self._rules.turn_rule, "the game is over")
        notice = Event(NOTICE, self.turn, "", text)
        self._add(step_after(self._dice(()), self.state, [notice], action=NOTICE, details={"text": text}))

    def undo(self, aircraft: str) -> None:
        """Take back the aircraft's last order, and whatever followed it."""
        index = self._undoable().get(self.check_known(aircraft))
        if not self._rules.allows_undo:
            raise IllegalOrder("Undo", "nothing is taken back under this game's rules")
        if index is None:
            raise IllegalOrder(
                "Undo",
                f"{aircraft} has no order to take back: an order stands once a die is rolled, "
                "a secret is shown or another person has acted",
            )
        undone = self.record.steps[index:]
        del self.record.steps[index:]
        withdrawn = {aircraft} | {str(step.aircraft) for step in undone if not step.replaces}
        for each in withdrawn:
            self.record.tickets[each].occasion = None
        self._number_decisions()
        # Others' changes to their sealed orders did not bar the undo, so they must outlast it.
        for step in undone:
            if step.aircraft not in withdrawn:
                self._play_again(step)

    def view(self, *aircraft: str) -> Json:
        """Return what these aircraft know between them, or with none, what a spectator knows."""
        view: Json = plain(self.view_to_encode(*aircraft))
        return view

    def view_to_encode(self, *aircraft: str) -> Json:
        """Return the same as `view` more quickly.

        It holds the game's own objects, so it must not be changed.
        """
        viewer = list(dict.fromkeys(self.check_known(each) for each in aircraft))
        outcome = self.outcome
        decisions = {
            each: {"id": self.decision_id(each), "kind": owed.kind, "submitted": owed.submitted}
            for each, owed in self._decisions.items()
            if each in viewer
        }
        seen = self._rules.view(self.state, viewer)
        return seen | {
            "page": seen["page"] | {"report": self._report_for_the_page if outcome else None},
            "viewer": viewer,
            "charts": self.setup.charts,
            "waiting": self.waiting,
            "decisions": decisions,
            "can_undo": [each for each in self._undoable() if each in viewer],
            "log": self._log(viewer),
            "outcome": outcome,
            "seed_hash": self.record.seed_hash,
            "seed": self.record.seed if outcome else None,
        }

    def report(self, credit: CreditRule = "most-hits") -> dict[str, Json]:
        """Return each aircraft's `pilot`, whether it was `engaged`, its `kills` and its pilot's `fate`.

        The game must be over. `credit="lots"` draws lots among all who hit in the fatal turn, in a game whose
        hits fall on sections.
        """
        return {
            aircraft: {
                "pilot": line.pilot,
                "engaged": line.engaged,
                "kills": list(line.kills),
                "fate": line.fate,
            }
            for aircraft, line in full_report(self.setup, self.record, credit).items()
        }

    def copy(self) -> "Game":
        """Return an independent game at the same point, with the same dice to come."""
        tickets = {aircraft: replace(counter) for aircraft, counter in self.record.tickets.items()}
        return Game(self.setup, replace(self.record, tickets=tickets, steps=list(self.record.steps)))

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(as_path(path), encode(self.record))

    def decision_id(self, aircraft: str) -> str | None:
        return f"{aircraft}.{self.record.tickets[aircraft].number}" if aircraft in self._decisions else None

    def decision_kind(self, aircraft: str) -> str | None:
        return self._decisions[aircraft].kind if aircraft in self._decisions else None

    def seat(self, seats: Sequence[Seat]) -> None:
        """Say who holds which aircraft, for undo. At first each has a person of its own.

        Pieces on the ground that are left out go to their side's first seat.
        """
        seats, sides = list(seats), self.setup.sides
        for piece in [each for each in self._rules.ground if not any(each in s.aircraft for s in seats)]:
            for index, seat in enumerate(seats):
                if sides[piece] in map(sides.get, seat.aircraft):
                    seats[index] = Seat((*seat.aircraft, piece), seat.bot)
                    break
        held = [self.check_known(aircraft) for seat in seats for aircraft in seat.aircraft]
        for aircraft in self._aircraft:
            if held.count(aircraft) != 1:
                raise InputError(
                    f"seats: {aircraft!r} must be in exactly one seat, not {held.count(aircraft)}"
                )
        self.record.seats = tuple(seats)

    def check_known(self, aircraft: str) -> str:
        if aircraft not in self._aircraft:
            raise InputError(unknown("aircraft", aircraft, self._aircraft))
        return aircraft

    @cached_property
    def _report_for_the_page(self) -> dict[str, ReportLine] | None:
        """Return the full report of a game that is over, or None if its log is too damaged to give one."""
        try:
            return full_report(self.setup, self.record)
        except InputError:
            return None

    def _log(self, viewer: Sequence[str]) -> list[Event]:
        # Most events are public, and sparing them the call makes a long game's view three times as quick.
        events = (event for step in self.record.steps for event in step.events)
        return [event for event in events if event.seen_by is None or event.shown_to(viewer)]

    def _check_owes(self, aircraft: str) -> None:
        if self.check_known(aircraft) not in self._decisions:
            owed = ", ".join(f"{other} ({kind})" for other, kind in self.waiting.items())
            reason = f"{aircraft} owes no order; the game waits for {owed}" if owed else "the game is over"
            raise IllegalOrder(self._rules.turn_rule, reason)

    def _play_again(self, step: Step) -> None:
        """Seal a replaced order again, after an undo has taken its step away."""
        aircraft = str(step.aircraft)
        try:
            self.play(aircraft, str(step.order), step.typed)
        except IllegalOrder:
            # It was legal when an earlier release sealed it, and an old order is never judged again.
            if aircraft in self.state.sealed and aircraft in step.state.sealed:
                sealed = self.state.sealed | {aircraft: step.state.sealed[aircraft]}
                dice, state = self._dice(step.typed), replace(self.state, sealed=sealed)
                self._add(replace(step, state=state, drawn=dice.drawn, queue=dice.queue))

    def _dice(self, typed: tuple[int, ...]) -> Dice:
        last = self.record.steps[-1]
        return Dice(self.record.seed, last.drawn, last.queue + typed)

    def _add(self, step: Step) -> None:
        self.record.steps.append(step)
        self._number_decisions()

    def _number_decisions(self) -> None:
        self._decisions: dict[str, Decision] = self._rules.decisions(self.state)
        for aircraft in self._aircraft:
            if aircraft not in self.record.tickets:
                self.record.tickets[aircraft] = DecisionCounter()
            counter = self.record.tickets[aircraft]
            occasion = self._decisions[aircraft].occasion if aircraft in self._decisions else None
            if occasion is not None and occasion != counter.occasion:
                counter.number += 1
            counter.occasion = occasion

    def _undoable(self) -> dict[str, int]:
        """Return the aircraft whose last order may be taken back, latest first, with that order's step."""
        seat_of = {aircraft: seat for seat in self.record.seats for aircraft in seat.aircraft}
        alone = sum(seat.bot is None for seat in self.record.seats) == 1
        found: dict[str, int] = {}
        person = None
        if not (self._decisions and self._rules.allows_undo):
            return found
        for index in range(len(self.record.steps) - 1, 0, -1):
            step = self.record.steps[index]
            if step.rolls or step.aircraft is None or any(event.reveals for event in step.events):
                break
            seat = seat_of[step.aircraft]
            if step.replaces:
                # A replacement is secret, so it must not alter what anyone else may undo.
                continue
            if seat.bot and alone:
                continue
            if seat.bot or person not in (None, seat):
                break
            person = seat
            found.setdefault(step.aircraft, index)
        return found


def step_after(dice: Dice, state: Any, events: Iterable[Event], **cause: Any) -> Step:
    """Return the record's step for what these dice led to. `cause` is the order or action."""
    return Step(
        rolls=tuple(dice.rolls),
        drawn=dice.drawn,
        queue=dice.queue,
        events=tuple(events),
        state=state,
        **cause,
    )


def readable(order: str) -> str:
    """Return an order with plain spaces and marks, or raise `IllegalOrder` if it is not a short text."""
    if not isinstance(order, str):
        raise IllegalOrder("Orders", f"an order is text, not {quote(order)}")
    if len(order) > LONGEST_ORDER:
        raise IllegalOrder("Orders", f"an order is at most {LONGEST_ORDER} characters, not {len(order)}")
    return reading.plain(order)
