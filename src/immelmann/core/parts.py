"""What a rule system gives the engine to work with. Each game's own `parts.py` subclasses these.

`Parts` are the rules, in pieces that a variant may wrap. A `GameConfig` adds what one scenario fixes. A
`Transition` carries one order from a state to the next, through the `Phase`s in the order of the `Sequence`.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec import structs

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.events import Event
from immelmann.core.moves import MOVE_KINDS, ListedMoves, Moves
from immelmann.core.scenario import Fates
from immelmann.core.scoring import BaseScoring
from immelmann.core.standing_orders import FIRE_AT_EVERY_CHANCE, StandingOrder
from immelmann.core.state import BasePlane, BaseState
from immelmann.core.state_check import BaseStateCheck
from immelmann.core.variants import wrap

C = TypeVar("C", bound="BaseConfig[Any, Any]")
S = TypeVar("S", bound=BaseState[Any])
T = TypeVar("T", bound="BaseTransition[Any, Any]")
F = TypeVar("F", bound="BasePhase[Any, Any, Any]")


class BaseTransition(Generic[C, S]):
    """Carries the state, the dice and the events through one order.

    Each change replaces `state` with a copy.
    """

    def __init__(self, config: C, state: S, dice: Dice) -> None:
        self.config = config
        self.state = state
        self.dice = dice
        self.events: list[Event] = []

    def name(self, aircraft: str) -> str:
        return self.config.name(aircraft)

    def its(self, aircraft: str) -> str:
        return self.config.its(aircraft)

    def update(self, **changes: Any) -> None:
        """Change fields of the state."""
        self.state = structs.replace(self.state, **changes)

    def put(self, plane: BasePlane) -> None:
        """Put this aircraft in the place of the one with its id."""
        self.state = self.state.with_plane(plane)

    def change(self, aircraft: str, **changes: Any) -> None:
        """Change fields of one aircraft."""
        self.put(structs.replace(self.state.planes[aircraft], **changes))

    def log(
        self,
        kind: str,
        rule: str,
        text: str,
        aircraft: str | None = None,
        secret: bool | tuple[str, ...] = False,
        reveals: bool = False,
        detail: str = "",
        **data: Any,
    ) -> None:
        """Add an event. A secret one is seen by its aircraft alone, or else by those that `secret` names.

        An event that `reveals` what was secret can never be undone. Dice and notation go in `detail`.
        """
        seen_by = secret if isinstance(secret, tuple) else None
        if secret is True and aircraft:
            seen_by = (aircraft,)
        if detail:
            data["detail"] = detail
        self.events.append(Event(kind, self.state.turn, rule, text, aircraft, data, seen_by, reveals))

    def seal(self, aircraft: str, order: str) -> None:
        """Keep a secret order until all are in. A second one from the same aircraft replaces the first."""
        sealed = self.state.sealed | {aircraft: order}
        # They are kept in scenario order, so that nothing can depend on which came first.
        self.update(sealed={each: sealed[each] for each in self.state.planes if each in sealed})

    def excuse(self, aircraft: str) -> None:
        """Stop asking an aircraft, because it has answered or is out of the fight. What it sealed is void."""
        self.update(asked=tuple([each for each in self.state.asked if each != aircraft]))
        if aircraft in self.state.sealed:
            self.update(sealed={each: order for each, order in self.state.sealed.items() if each != aircraft})

    def open(self, phase: "BasePhase[Any, Any, Any]") -> None:
        self.state = structs.replace(self.state, phase=phase.name, asked=())
        phase.open(self)

    def down(self, aircraft: str, rule: str, how: str) -> None:
        """Take an aircraft out of the fight as lost. `how` goes on from its name, as in "is shot down"."""
        self.change(aircraft, status="down")
        self.excuse(aircraft)
        scoring = self.config.parts.scoring
        killer = scoring.killer(self.state.planes[aircraft])
        credit = f" {scoring.announce_kill(self.config, self.name(killer))}" if killer else ""
        self.log_down(aircraft, rule, f"{self.name(aircraft)} {how}.{credit}", killer)

    def log_down(self, aircraft: str, rule: str, text: str, killer: str | None) -> None:
        self.log("down", rule, text, aircraft, by=killer)

    def give_up(self, aircraft: Sequence[str], rule: str) -> None:
        """Count these aircraft as down, since their player resigns while the rest of their side fights on."""
        for each in aircraft:
            self.down(each, rule, "gives up the fight, and counts as down")


class BasePhase(Generic[C, S, T]):
    """One step of the sequence of play.

    By default it asks nobody, and seals the orders of any that it does ask.

    `name` is stored in the state, and `decision` is the kind of order that it asks for. The engine calls
    `open`, then `take` for each order until `proceed` says that the phase is complete, and then `close`.
    """

    name: str
    decision = ""

    def open(self, transition: T) -> None:
        """Do what comes first, and set `asked` to the aircraft that owe an order."""

    def proceed(self, transition: T) -> bool:
        """Do whatever needs no order, and return whether the phase is now complete."""
        state = transition.state
        return not state.asked or state.sealed.keys() >= set(state.asked)

    def close(self, transition: T) -> None:
        """Do what comes last, such as carrying out the sealed orders."""

    def kind(self, state: S) -> str:
        """Return the kind of decision that is owed now."""
        return self.decision

    def occasion(self, state: S) -> str:
        """Return a label that differs between any two decisions of one aircraft that follow each other."""
        return f"{state.clock} {state.phase}"

    def panel(self, state: S) -> str:
        """Return the name of the page's panel for this decision. The default one lists the legal orders."""
        return "default"

    def ready(self, state: S) -> Sequence[str]:
        """Return those of the aircraft asked that may decide now."""
        return state.asked

    def shows(self, state: S, aircraft: str) -> Collection[str]:
        """Return the aircraft whose sealed orders this one may see."""
        return (aircraft,)

    def only_answer(self, config: C, state: S) -> tuple[str, str] | None:
        """Return an aircraft and its order, where everyone can tell that it has no other.

        It is played unasked.
        """
        return None

    def orders(self, config: C, state: S, aircraft: str) -> Iterator[str]:
        """Yield every legal order.

        A phase supplies this, or else `legal` if it can narrow a move more quickly.
        """
        raise NotImplementedError

    def legal(
        self, config: C, state: S, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        """Yield the legal orders, or for a move those that end at this speed or height. See `Rules.legal`."""
        narrowed = (speed, altitude) != (None, None) and self.kind(state) in MOVE_KINDS
        for order in self.orders(config, state, aircraft):
            end = self.preview(config, state, aircraft, order) if narrowed else None
            if end is None or (speed in (None, end["speed"]) and altitude in (None, end["altitude"])):
                yield order

    def quick_order(self, config: C, state: S, aircraft: str) -> str | None:
        """Return a legal order that keeps the aircraft in the game, or None to have one picked from `legal`.

        It is played for a bot that fails. A phase supplies it only if `legal` can be slow to begin.
        """
        return None

    def preview(self, config: C, state: S, aircraft: str, order: str) -> Json:
        """Return what an order would do, or raise `IllegalOrder`. See `Rules.preview`."""
        raise NotImplementedError

    def moves(self, config: C, state: S, aircraft: str) -> Moves:
        """Return the results of a move as arrays.

        A game with many thousands of them supplies its own tables.
        """
        orders = self.legal(config, state, aircraft, None, None)
        previews = [self.preview(config, state, aircraft, order) for order in orders]
        return ListedMoves(previews, state.planes[aircraft].FACINGS)

    def take(self, transition: T, aircraft: str, order: str) -> None:
        """Seal an order, or else carry it out and `excuse` the aircraft. A bad one raises `IllegalOrder`."""
        transition.seal(aircraft, self.preview(transition.config, transition.state, aircraft, order)["order"])


class BaseSequence(Generic[C, S, T]):
    """The part that says how a game begins, goes on and ends. A round is one pass through the phases.

    By default a round is a turn, and the game ends after the last turn or when a side has nothing in the air.
    `rule` is the rule of the sequence of play, and `end_rule` the one that covers resigning.
    """

    rule: str
    end_rule: str

    def begin_game(self, transition: T) -> None:
        """Do what comes before the first round, such as drawing lots."""

    def begin_round(self, transition: T) -> None:
        transition.log("turn", self.rule, f"Turn {transition.state.turn}.")

    def is_cut_short(self, config: C, state: S) -> bool:
        """Return whether the game ends at once, even in the middle of a phase."""
        return state.resigned is not None

    def ends_before(self, config: C, state: S, phase: BasePhase[C, S, T]) -> bool:
        """Return whether the game ends instead of opening this phase."""
        return len({plane.side for plane in state.aloft()}) < 2

    def end_round(self, transition: T) -> bool:
        """Do what ends a round. If the game goes on, move the state on to the next round and return True."""
        if transition.state.turn == transition.config.turns:
            return False
        transition.update(turn=transition.state.turn + 1)
        return True

    def end_game(self, transition: T) -> None:
        """Mark the game as over, and settle whatever the result depends on."""
        transition.update(over=True, asked=(), sealed={})


class Named(Protocol):
    @property
    def name(self) -> str: ...


class ViewExtension(Protocol):
    """Adds a variant's own keys to views, and guesses its secrets back from one."""

    def show(self, state: Any, viewer: Collection[str], view: Json) -> None:
        """Add to the view what these aircraft may know."""

    def imagine(self, view: Json, state: Any, dice: Dice) -> Any:
        """Return the state with the variant's part of it made to fit the view."""


def apply_order(transition: Any, aircraft: str, order: str) -> None:
    """Give an order to the present phase."""
    transition.config.phase(transition.state).take(transition, aircraft, order)


@dataclass(frozen=True, kw_only=True)
class BaseParts(Generic[F]):
    """The rules, in pieces. A variant returns a copy with some of them wrapped or added to.

    Every order goes through `apply_order`. `actions` are what players may do outside any decision, besides
    resigning, and `late_actions` names those that may follow the end. `clock_seconds`, if it is given, takes
    the place of the `seconds` of a variant's clock. `standing_orders` are for games by correspondence.
    """

    phases: tuple[F, ...]
    sequence: BaseSequence[Any, Any, Any]
    scoring: BaseScoring[Any, Any]
    apply_order: Callable[[Any, str, str], None] = apply_order
    actions: Mapping[str, Callable[[Any, Json], None]] = field(default_factory=dict)
    late_actions: tuple[str, ...] = ()
    view_extensions: tuple[ViewExtension, ...] = ()
    allows_undo: bool = True
    clock_seconds: int | None = None
    standing_orders: tuple[StandingOrder, ...] = (FIRE_AT_EVERY_CHANCE,)
    state_check: BaseStateCheck[Any, Any] = field(default_factory=BaseStateCheck)

    def with_phase(self, phase: F, after: str) -> Self:
        """Return these parts with a phase added after the one named, unless they have it already."""
        names = [each.name for each in self.phases]
        if phase.name in names:
            return self
        place = names.index(after) + 1
        return replace(self, phases=(*self.phases[:place], phase, *self.phases[place:]))

    def wrap_phase(self, name: str, layer: type[F], **changes: Any) -> Self:
        """Return these parts with the named phase wrapped in a layer, as `variants.wrap` does it."""
        phases = (wrap(each, layer, **changes) if each.name == name else each for each in self.phases)
        return replace(self, phases=tuple(phases))


@dataclass(frozen=True, kw_only=True)
class BaseConfig(Generic[S, F]):
    """What stays the same from the first move to the last. `cards` describes each aircraft, by its id."""

    parts: BaseParts[F]
    cards: Mapping[str, Named]
    start: S
    turns: int
    # The engine fills in these three from the scenario.
    margin: int = 0
    fates: Fates = "historical"
    named_pilots: frozenset[str] = frozenset()

    @cached_property
    def phases(self) -> dict[str, F]:
        """Return the phases by name. A state that names none has not started, and stands at the first."""
        return {"": self.parts.phases[0]} | {phase.name: phase for phase in self.parts.phases}

    def phase(self, state: S) -> F:
        return self.phases[state.phase]

    def name(self, aircraft: str) -> str:
        return self.cards[aircraft].name

    def crewman(self, aircraft: str, man: str = "pilot") -> str:
        """Return the log's words for an aircraft's pilot or observer. A named pilot needs only his name."""
        if man == "pilot" and aircraft in self.named_pilots:
            return self.name(aircraft)
        return f"{self.name(aircraft)}'s {man}"

    def it(self, aircraft: str) -> str:
        """Return the log's pronoun for an aircraft, which is "he" if it goes by its pilot's name."""
        return "he" if aircraft in self.named_pilots else "it"

    def its(self, aircraft: str) -> str:
        return "his" if aircraft in self.named_pilots else "its"
