"""The `Rules` protocol: all that the rest of the program may ask of a referee.

Nothing here assumes a grid, alternate moves or open information. `core.engine.Referee` implements it for
every rule system.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.events import Event
from immelmann.core.moves import Moves
from immelmann.core.scenario import Side

S = TypeVar("S")


class Decision(Struct, frozen=True):
    """An order that one aircraft owes.

    `occasion` tells it from the same aircraft's next decision. `submitted` means that a secret order is in,
    and may still be replaced.
    """

    kind: str
    occasion: str
    submitted: bool = False


class Outcome(Struct, frozen=True):
    """The result of a game. `winner` is a side, or None for a draw.

    `reason` says who won and by what score. For a win, `explanation` says why it has its `grade`.
    """

    winner: str | None
    points: dict[str, float]
    reason: str
    grade: Literal["draw", "marginal", "decisive"] = "draw"
    explanation: str = ""


class Rules(Protocol[S]):
    """The referee of one scenario, whose states are of type `S`.

    Every method is pure. It changes no state that it is given, keeps nothing between calls, and takes all its
    chance from the `dice` argument. So one referee serves any number of games.

    `config` is the game's own `GameConfig`, for its bots' tactics. `ground` gives the side of whatever takes
    orders and is no aircraft. `turn_rule` is the rule that an order out of turn breaks. `late_actions` are
    the actions that may follow the end of the game.
    """

    ground: Mapping[str, Side]
    turn_rule: str
    allows_undo: bool
    late_actions: Collection[str]

    @property
    def config(self) -> Any: ...

    def start(self, dice: Dice) -> tuple[S, list[Event]]:
        """Return the state at the first decision, and the events that led to it."""

    def decisions(self, state: S) -> dict[str, Decision]:
        """Return the decision that each aircraft owes. It is empty just when the game is over.

        Who is asked is public, so it must not depend on a secret.
        """

    def legal(self, state: S, aircraft: str, speed: int | None, altitude: int | None) -> Iterator[str]:
        """Yield one order for each distinct result, lazily, for an aircraft that owes a decision.

        There is always at least one. `speed` and `altitude` narrow a move to those that end so. The orders
        depend only on what the aircraft may know.
        """

    def quick_order(self, state: S, aircraft: str) -> str | None:
        """Return a legal order that keeps the aircraft in the game, if one is known without any listing."""

    def moves(self, state: S, aircraft: str) -> Moves:
        """Return the results that `legal` lists for a move, as arrays.

        Any other decision is `IllegalOrder`.
        """

    def preview(self, state: S, aircraft: str, order: str) -> Json:
        """Return what an order would do, from what the aircraft may know, or raise `IllegalOrder`.

        Nothing is rolled. It has at least the keys of `BasePlane.preview`, with `order` as `legal` writes it.
        """

    def apply(self, state: S, aircraft: str, order: str, dice: Dice) -> tuple[S, list[Event]]:
        """Carry out the order of an aircraft that owes one, and play on to the next decision or the end.

        Return the new state and what happened. An order that cannot be read, or that breaks a rule, raises
        `IllegalOrder`, which names the rule.
        """

    def act(self, state: S, action: str, details: Json, dice: Dice) -> tuple[S, list[Event]]:
        """Carry out something that belongs to no decision, such as `resign`.

        Bad details are an `InputError`.
        """

    def view(self, state: S, viewer: Collection[str]) -> Json:
        """Return what these aircraft know between them. With none, it is what a spectator knows.

        Changing a secret that they do not share must change nothing in it. It may hold the game's own
        objects, so the caller must not alter it.
        """

    def imagine(self, view: Json, dice: Dice) -> S:
        """Return a state that fits a view, with its secrets guessed.

        The viewer's legal orders are the same.
        """

    def outcome(self, state: S) -> Outcome | None:
        """Return the result, or None while the game goes on."""
