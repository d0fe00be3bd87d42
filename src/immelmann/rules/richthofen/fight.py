"""The swappable parts of the game, and the working state of one order."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from msgspec.structs import replace

from immelmann.core.dice import Dice
from immelmann.core.events import Event
from immelmann.core.protocol import Json
from immelmann.core.scenario import Side, enemy_of
from immelmann.rules.richthofen.damage import Damage
from immelmann.rules.richthofen.flight import Flight
from immelmann.rules.richthofen.gunnery import REAR_COLUMN, Aim, Gunnery, Shot
from immelmann.rules.richthofen.ratings import Card, Gun, Ratings
from immelmann.rules.richthofen.sighting import Sighting
from immelmann.rules.richthofen.state import Plane, State


class Phase(Protocol):
    """A step of a segment in which aircraft decide. It ends when `State.owing` is empty."""

    @property
    def name(self) -> str: ...

    @property
    def decision(self) -> str: ...

    def open(self, play: "Play") -> None: ...

    def legal(
        self, fight: "Fight", state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]: ...

    def preview(self, fight: "Fight", state: State, aircraft: str, order: str) -> Json: ...

    def take(self, play: "Play", aircraft: str, order: str) -> None: ...

    def only_answer(self, fight: "Fight", state: State) -> tuple[str, str] | None:
        """An aircraft and its order, where everyone can tell that it has no other."""

    def close(self, play: "Play") -> None: ...


class Mission(Protocol):
    kind: str
    title: str
    rule: str

    def end_turn(self, play: "Play") -> None: ...

    def summary(self) -> Json: ...


@dataclass(frozen=True)
class Parts:
    """A variant is a function from Parts to Parts."""

    flight: Flight
    sighting: Sighting
    gunnery: Gunnery
    damage: Damage
    phases: tuple[Phase, ...]
    refits: tuple[Callable[[Ratings], Ratings], ...] = ()

    def refit(self, ratings: Ratings) -> Ratings:
        for change in self.refits:
            ratings = change(ratings)
        return ratings


@dataclass(frozen=True)
class Fight:
    """What stays the same from the first move to the last."""

    parts: Parts
    cards: Mapping[str, Card]
    start: State
    first: Side
    turns: int
    missions: tuple[Mission, ...]

    def moving_side(self, state: State) -> Side:
        return enemy_of(self.first) if state.segment % 2 else self.first

    def limits(self, plane: Plane) -> Ratings:
        return self.parts.damage.limits(self.cards[plane.id].ratings, plane)

    def name(self, aircraft: str) -> str:
        return self.cards[aircraft].name

    def manned_guns(self, state: State, plane: Plane) -> list[Gun]:
        """The guns that, for all an enemy knows, may fire."""
        silence = self.parts.gunnery.silence
        return [gun for gun in self.cards[plane.id].guns if not silence(plane, gun, state.segment)]

    def shot(self, state: State, firer: Plane, gun: Gun, target: Plane) -> Shot:
        column = self.cards[firer.id].ratings.guns if gun == "front" else REAR_COLUMN
        attacking = firer.side == self.moving_side(state)
        return self.parts.gunnery.shot(Aim(firer, gun, column, target, attacking, state.segment))


class Play:
    """Carries the state, the dice and the events through one order."""

    def __init__(self, fight: Fight, state: State, dice: Dice) -> None:
        self.fight = fight
        self.state = state
        self.dice = dice
        self.events: list[Event] = []

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def put(self, plane: Plane) -> None:
        self.state = self.state.with_plane(plane)

    def answered(self, aircraft: str) -> None:
        self.update(owing=tuple(other for other in self.state.owing if other != aircraft))

    def tell(
        self, kind: str, rule: str, text: str, aircraft: str | None = None, secret: bool = False, **data: Any
    ) -> None:
        """Add to the log. A secret is seen by its aircraft alone."""
        seen_by = (aircraft,) if secret and aircraft else None
        self.events.append(Event(kind, self.state.turn, rule, text, aircraft, data, seen_by))

    def down(self, plane: Plane, rule: str, how: str) -> None:
        self.put(replace(plane, status="down"))
        self.answered(plane.id)
        credit = f" The kill goes to {self.fight.name(plane.last_hit_by)}." if plane.last_hit_by else ""
        text = f"{self.fight.name(plane.id)} {how}.{credit}"
        self.tell("down", rule, text, plane.id, by=plane.last_hit_by)

    def leave(self, plane: Plane, rule: str, how: str) -> None:
        self.put(replace(plane, status="left"))
        self.tell("left", rule, f"{self.fight.name(plane.id)} {how}.", plane.id)
