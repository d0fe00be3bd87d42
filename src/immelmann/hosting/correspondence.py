"""In a game by correspondence each decision has a deadline, and standing orders answer the routine ones."""

from collections.abc import Collection, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.core.standing_orders import StandingOrder
from immelmann.game.game import Game

Days = Annotated[int, Meta(ge=1, le=3)]
SECONDS_A_DAY = 86_400
LEVEL_AT_A_DEADLINE = "veteran"


class Deadline(Struct):
    """This says when the decision with this id is `due`, in seconds since 1970."""

    decision: str
    due: float


class Correspondence(Struct):
    """These are one game's terms, and how they stand. They are stored, so the fields must keep their names.

    `deadlines` are by aircraft. The other two are by seat: the names of its `standing_orders`, and how many
    of the public events its player had `seen` when he last did anything.
    """

    days: int
    deadlines: dict[str, Deadline] = {}
    standing_orders: dict[int, list[str]] = {}
    seen: dict[int, int] = {}

    def set_standing_orders(self, game: Game, seat: int, names: Sequence[str]) -> None:
        offered = {each.name: each for each in _offered(game)}
        subjects: set[str] = set()
        for name in names:
            if name not in offered:
                raise InputError(unknown("standing order", name, offered))
            if (subject := offered[name].subject) in subjects:
                raise InputError(f"give only one standing order for {subject.lower()}")
            subjects.add(subject)
        self.standing_orders[seat] = list(names)

    def forget_player(self, game: Game, seat: int) -> None:
        """Drop all that belonged to a seat's player, so that whoever takes it starts afresh."""
        self.standing_orders.pop(seat, None)
        self.seen.pop(seat, None)
        for aircraft in game.record.seats[seat].aircraft:
            self.deadlines.pop(aircraft, None)

    def play_standing_orders(self, game: Game) -> None:
        """Play orders until the game waits for no decision that a standing order answers."""
        while answer := self._next_answer(game):
            game.play(*answer)

    def set_deadlines(self, game: Game, people: Collection[int], now: float) -> list[int]:
        """Give a deadline to each new decision of the seats of `people`. Return those whose turn begins."""
        before, self.deadlines, begun = self.deadlines, {}, []
        for seat in people:
            owed = {
                e: str(game.decision_id(e)) for e in game.record.seats[seat].aircraft if e in game.waiting
            }
            kept = {e: before[e] for e in owed if e in before and before[e].decision == owed[e]}
            due = now + self.days * SECONDS_A_DAY
            self.deadlines |= {each: Deadline(decision, due) for each, decision in owed.items()} | kept
            if owed and not kept:
                begun.append(seat)
        return begun

    def note_seen(self, game: Game, seat: int) -> None:
        self.seen[seat] = sum(event.seen_by is None for step in game.record.steps for event in step.events)

    def overdue(self, now: float) -> str | None:
        """Return an aircraft whose deadline has passed, if there is one."""
        return next((aircraft for aircraft, each in self.deadlines.items() if each.due <= now), None)

    def shown(self, game: Game, seat: int | None) -> Json:
        """Return what a seat may see, or with None a spectator. Standing orders are their player's secret."""
        shown: Json = {"days": self.days, "due": {name: each.due for name, each in self.deadlines.items()}}
        if seat is not None:
            keys = ("name", "subject", "title", "summary")
            shown["offered"] = [{key: getattr(each, key) for key in keys} for each in _offered(game)]
            shown["standing_orders"] = self.standing_orders.get(seat, [])
            shown["seen"] = self.seen.get(seat, 0)
        return shown

    def _next_answer(self, game: Game) -> tuple[str, str] | None:
        for aircraft in game.waiting:
            names = self.standing_orders.get(seat_of(game, aircraft), ())
            for each in _offered(game):
                if each.name in names and (
                    order := each.answer(game.setup.rules.config, game.state, aircraft)
                ):
                    return aircraft, order
        return None


def seat_of(game: Game, aircraft: str) -> int:
    """Return the index of the seat that holds an aircraft."""
    return next(index for index, seat in enumerate(game.record.seats) if aircraft in seat.aircraft)


def _offered(game: Game) -> Sequence[StandingOrder]:
    offered: Sequence[StandingOrder] = game.setup.rules.config.parts.standing_orders
    return offered
