"""What a rule system must provide. Nothing here assumes a grid, alternate moves or open information."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, runtime_checkable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from immelmann.core.charts import Charts, Form
from immelmann.core.dice import Dice
from immelmann.core.events import Event
from immelmann.core.hexes import Ints
from immelmann.core.scenario import Scenario, Side

Json = dict[str, Any]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
S = TypeVar("S")

MOVE_KINDS = ("move", "plot")  # the decisions that have `Moves`


class Decision(Struct, frozen=True):
    kind: str
    occasion: str  # tells this decision from the same aircraft's next one
    submitted: bool = False  # a secret order is in, and may still be replaced


class Outcome(Struct, frozen=True):
    winner: str | None
    points: dict[str, float]
    reason: str


class Results(Protocol):
    """The distinct results of a move at one speed and height, as parallel arrays."""

    speed: int
    altitude: int
    risk: float  # the chance that the move itself destroys the aircraft

    @property
    def column(self) -> Ints: ...

    @property
    def row(self) -> Ints: ...

    @property
    def facing(self) -> Ints: ...

    @property
    def exits(self) -> Flags:
        """Those that leave the board, or the box."""

    @property
    def earned(self) -> Ints:
        """Equal where two of these results earn the same."""

    @property
    def hits(self) -> Floats:
        """The hits that the best shots of each result can expect."""

    @property
    def harm(self) -> Floats:
        """The hits that each result can expect to take before anyone else moves."""

    @property
    def progress(self) -> Floats:
        """What each result does for a mission, roughly in points. A danger that one brings is negative."""

    def gap_to(self, aircraft: str) -> Floats:
        """How far each result ends from another aircraft, height included."""

    def order(self, index: int) -> str: ...


class Moves(Protocol):
    """One aircraft's choice of move, in bulk, for bots and the page."""

    def __iter__(self) -> Iterator[Results]: ...

    def gap_to(self, aircraft: str) -> float: ...

    def at(self, speed: int, notch: int) -> Results: ...

    def hexes(self, speed: int, notch: int) -> list[tuple[int, int]]:
        """Where the results end. This is quick even where working out what they earn is not."""

    def controls(self) -> list[Json]:
        """Each speed and notch of the stick, with the altitude that it gives or why it is refused."""

    def steer(self, order: str) -> Json:
        """Where an unfinished order has got to, and which steps may follow."""


@runtime_checkable
class BlindMoves(Moves, Protocol):
    """A choice made while the enemy makes his, so that its shots rest on a guess."""

    def supposing(self, guess: str) -> "BlindMoves":
        """The same moves, if each enemy flies `straight`, turns `left` or `right`, or stands `still`."""

    def outlook(self) -> dict[str, Json]:
        """Where each enemy could end, and where it is supposed to."""

    def preview(self, order: str) -> Json: ...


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


class Variant(Struct, frozen=True):
    name: str
    title: str
    summary: str
    credit: str
    needs: tuple[str, ...] = ()
    clashes: dict[str, str] = {}  # the reason, by the other variant; one of the two states it
    charts: tuple[str, ...] = ()  # those that only it uses
    includes: tuple[str, ...] = ()  # others that it turns on


@dataclass(frozen=True)
class System:
    name: str
    title: str
    package: str  # holds charts/ and scenarios/
    forms: Mapping[str, Form]  # by chart
    variants: Mapping[str, Variant]
    scenario_type: type[Scenario[Any]]
    state_type: type[Struct]
    turn_rule: str  # the rule that an order out of turn breaks
    resolve: Callable[[Any, Charts], tuple[Any, Charts]]  # check a scenario, and fill in what it leaves out
    referee: Callable[[Any, Charts], Rules[Any]]
    note: str  # what a player should know before choosing it
    late_actions: tuple[str, ...] = ()  # those that may follow the end
