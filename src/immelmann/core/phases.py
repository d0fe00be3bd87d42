"""A sequence of play in which orders may be sealed until all are in."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.play import Transition
from immelmann.core.state import BaseState

F = TypeVar("F")
S = TypeVar("S", bound=BaseState[Any])
P = TypeVar("P", bound="PhasedPlay[Any, Any]")


class PhasedPlay(Transition[S], Generic[F, S]):
    """The state also has `phase`, who is `asked`, and their `sealed` orders."""

    def __init__(self, config: F, state: S, dice: Dice) -> None:
        super().__init__(state, dice)
        self.config = config

    def change(self, aircraft: str, **changes: Any) -> None:
        self.state = self.state.with_plane(replace(self.state.planes[aircraft], **changes))

    def seal(self, aircraft: str, order: str) -> None:
        state: Any = self.state
        sealed = state.sealed | {aircraft: order}
        # Kept in scenario order, so that nothing can depend on which came first.
        self.update(sealed={each: sealed[each] for each in state.planes if each in sealed})

    def excuse(self, aircraft: str) -> None:
        """It is no longer asked, and whatever it sealed is void."""
        state: Any = self.state
        self.update(
            asked=tuple(each for each in state.asked if each != aircraft),
            sealed={each: order for each, order in state.sealed.items() if each != aircraft},
        )

    def open(self, phase: "Phase[F, S, Any]") -> None:
        self.update(phase=phase.name, asked=())
        phase.open(self)


class Phase(Generic[F, S, P]):
    """Unless it says otherwise, its orders are sealed."""

    name: str
    decision = ""

    def open(self, transition: P) -> None:
        """Do what comes first, and say who is asked."""

    def proceed(self, transition: P) -> bool:
        """Do whatever needs no order. True if that completes the phase."""
        return all(aircraft in transition.state.sealed for aircraft in transition.state.asked)

    def close(self, transition: P) -> None:
        """Do what comes last."""

    def kind(self, state: S) -> str:
        return self.decision

    def legal(
        self, config: F, state: S, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        raise NotImplementedError

    def preview(self, config: F, state: S, aircraft: str, order: str) -> Json:
        raise NotImplementedError

    def take(self, transition: P, aircraft: str, order: str) -> None:
        transition.seal(aircraft, self.preview(transition.config, transition.state, aircraft, order)["order"])
