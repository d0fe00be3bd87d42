"""The working state of one order, and the action that every rule system has."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from immelmann.core.dice import Dice
from immelmann.core.errors import InputError, unknown
from immelmann.core.events import Event
from immelmann.core.scenario import SIDE_NAMES, Side
from immelmann.core.state import BaseState
from immelmann.core.validation import convert

S = TypeVar("S", bound=BaseState[Any])


class _Resignation(Struct):
    side: Side | None = None
    aircraft: str | list[str] = []


class Transition(Generic[S]):
    """Carries the state, the dice and the events through one order. The state has `turn` and `resigned`."""

    def __init__(self, state: S, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[Event] = []

    def name(self, aircraft: str) -> str:
        return self.config.name(aircraft)  # type: ignore

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def log(
        self,
        kind: str,
        rule: str,
        text: str,
        aircraft: str | None = None,
        secret: bool | tuple[str, ...] = False,
        reveals: bool = False,
        **data: Any,
    ) -> None:
        """Add to the log. A secret is seen by its aircraft alone, or else by those that `secret` names."""
        seen_by = secret if isinstance(secret, tuple) else (aircraft,) if secret and aircraft else None
        turn = self.state.turn  # type: ignore[attr-defined]
        self.events.append(Event(kind, turn, rule, text, aircraft, data, seen_by, reveals))

    def resign(self, details: Mapping[str, Any], rule: str) -> list[str]:
        """A whole side resigns the game. Of part of one, this gives the aircraft, which count as down."""
        aloft = {plane.id: plane.side if plane.aloft else None for plane in self.state.planes.values()}
        who = convert(details, _Resignation)
        named = [who.aircraft] if isinstance(who.aircraft, str) else who.aircraft
        for aircraft in named:
            if aircraft not in aloft:
                raise InputError(unknown("aircraft", aircraft, aloft))
        going = {each: side for each, side in aloft.items() if side and (each in named or side == who.side)}
        if len(set(going.values())) != 1:
            raise InputError(
                "resign: give side=, or aircraft= with one side's aircraft that are still in the air"
            )
        (side,) = set(going.values())
        if len(going) < list(aloft.values()).count(side):
            return list(going)
        self.update(resigned=side)
        self.log("resign", rule, f"The {SIDE_NAMES[side]} resign.", side=side)
        return []
