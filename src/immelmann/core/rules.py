"""The contracts between the rules and everything that uses them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Protocol, TypeVar

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.events import Event
from immelmann.core.moves import Moves
from immelmann.core.scenario import Side

S = TypeVar("S")


class Decision(Struct, frozen=True):
    kind: str
    occasion: str  # tells this decision from the same aircraft's next one
    submitted: bool = False  # a secret order is in, and may still be replaced


class Outcome(Struct, frozen=True):
    winner: str | None
    points: dict[str, float]
    reason: str


class Rules(Protocol[S]):
    """One scenario's referee. `legal`, `preview` and `moves` use only what the aircraft may know."""

    allows_undo: bool
    ground: Mapping[str, Side]  # whatever takes orders and is no aircraft

    def start(self, dice: Dice) -> tuple[S, list[Event]]: ...

    def decisions(self, state: S) -> dict[str, Decision]: ...

    def legal(self, state: S, aircraft: str, speed: int | None, altitude: int | None) -> Iterator[str]: ...

    def moves(self, state: S, aircraft: str) -> Moves: ...

    def preview(self, state: S, aircraft: str, order: str) -> Json: ...

    def apply(self, state: S, aircraft: str, order: str, dice: Dice) -> tuple[S, list[Event]]: ...

    def act(self, state: S, action: str, details: Json, dice: Dice) -> tuple[S, list[Event]]: ...

    def view(self, state: S, viewer: Collection[str]) -> Json: ...

    def imagine(self, view: Json, dice: Dice) -> S:
        """A state that fits the view, with its secrets guessed."""

    def outcome(self, state: S) -> Outcome | None: ...
