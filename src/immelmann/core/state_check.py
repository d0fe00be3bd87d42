"""Checks that a stored state is one from which the game can go on. It lists no moves, so loading is quick."""

from collections.abc import Iterator
from functools import cache
from types import UnionType
from typing import Any, Generic, TypeVar, Union, get_args, get_origin

from msgspec import Struct, structs

from immelmann.core.errors import InputError, quote
from immelmann.core.state import AircraftId, BaseState

C = TypeVar("C")
S = TypeVar("S", bound=BaseState[Any])


def require(holds: object, fault: str) -> None:
    """Raise `InputError` with these words unless something holds."""
    if not holds:
        raise InputError(fault)


class BaseStateCheck(Generic[C, S]):
    """The part that refuses a state which the rules could not go on from, by raising `InputError`.

    A game or a variant adds what its own code takes for granted. It must accept whatever any release or
    variant may have stored, so it asks the parts in play, and does not judge how the state came about.
    """

    def check(self, config: Any, state: S, before: S | None) -> None:
        """Check a state. What it shares with the sound state `before` it is not looked at again."""
        start = config.start.planes
        require(state.planes.keys() == start.keys(), "its aircraft are not those of the scenario")
        _check_ids(structs.replace(state, planes={}), state)
        for name, plane in state.planes.items():
            if before is None or plane is not before.planes[name]:
                require((plane.id, plane.side) == (name, start[name].side), f"{name} has another id or side")
                _check_ids(plane, state)
                self.plane(config, state, plane)
        require(state.phase in config.phases, f"the game has no phase {quote(state.phase)}")
        require(state.turn <= config.turns, f"turn {state.turn} is past the last, {config.turns}")
        if state.over:
            require(not state.asked, "the game is over, but an order is owed")
            return
        require(not state.resigned, "a side has resigned, but the game is not over")
        require(len(set(state.asked)) == len(state.asked), "an aircraft is asked twice")
        for name in (*state.asked, *state.sealed):
            require(
                state.planes[name].status not in ("down", "left"), f"{name} is asked, but is out of the game"
            )
        phase = config.phase(state)
        waiting = any(name not in state.sealed for name in phase.ready(state))
        require(waiting and phase.kind(state), "nobody is to move, but the game is not over")
        self.position(config, state)

    def plane(self, config: C, state: S, plane: Any) -> None:
        """Check one aircraft by itself."""

    def position(self, config: C, state: S) -> None:
        """Check what the present phase needs, in a game that is not over."""


def _check_ids(holder: Struct, state: BaseState[Any]) -> None:
    for name in _ids_in(holder, type(holder)):
        if name not in state.planes:
            raise InputError(f"the game has no aircraft {quote(name)}")


def _ids_in(value: Any, annotation: Any) -> Iterator[str]:
    """Yield all that a value holds of the type `AircraftId`."""
    if isinstance(value, str):
        if annotation == AircraftId or AircraftId in _choices(annotation):
            yield value
    elif isinstance(value, Struct):
        for name, field_type in _field_types(type(value)):
            if (inside := getattr(value, name)) or inside == "":
                yield from _ids_in(inside, field_type)
    elif get_origin(annotation) is tuple:
        for item in value:
            yield from _ids_in(item, get_args(annotation)[0])
    elif get_origin(annotation) is dict:
        key_type, item_type = get_args(annotation)
        for key, item in value.items():
            yield from _ids_in(key, key_type)
            yield from _ids_in(item, item_type)


def _choices(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()


@cache
def _field_types(holder: type[Struct]) -> list[tuple[str, Any]]:
    return [(field.name, field.type) for field in structs.fields(holder)]
