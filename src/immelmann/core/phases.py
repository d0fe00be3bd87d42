"""A sequence of play in which orders may be sealed until all are in."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from immelmann.core.dice import Dice
from immelmann.core.play import Play
from immelmann.core.protocol import Json
from immelmann.core.sky import Sky

F = TypeVar("F")
S = TypeVar("S", bound=Sky[Any])
P = TypeVar("P", bound="PhasedPlay[Any, Any]")


class PhasedPlay(Play[S], Generic[F, S]):
    """The state also has `phase`, who is `asked`, and their `sealed` orders."""

    def __init__(self, fight: F, state: S, dice: Dice) -> None:
        super().__init__(state, dice)
        self.fight = fight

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

    def open(self, play: P) -> None:
        """Do what comes first, and say who is asked."""

    def proceed(self, play: P) -> bool:
        """Do whatever needs no order. True if that completes the phase."""
        return all(aircraft in play.state.sealed for aircraft in play.state.asked)

    def close(self, play: P) -> None:
        """Do what comes last."""

    def kind(self, state: S) -> str:
        return self.decision

    def legal(
        self, fight: F, state: S, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        raise NotImplementedError

    def preview(self, fight: F, state: S, aircraft: str, order: str) -> Json:
        raise NotImplementedError

    def take(self, play: P, aircraft: str, order: str) -> None:
        play.seal(aircraft, self.preview(play.fight, play.state, aircraft, order)["order"])
