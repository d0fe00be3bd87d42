"""The parts that a variant may swap, and what the phases share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun
from immelmann.core.hexes import Hex
from immelmann.core.play import Play as BasePlay
from immelmann.core.protocol import Json
from immelmann.core.scenario import Side
from immelmann.core.sector import Sector
from immelmann.rules.circus.flight import TurnMode
from immelmann.rules.circus.gunnery import Gunnery
from immelmann.rules.circus.ratings import Card
from immelmann.rules.circus.state import Plane, State


class Phase:
    """A step in the sequence. Unless it says otherwise, its orders are sealed until all are in (C2)."""

    name: str
    decision = ""

    def open(self, play: "Play") -> None:
        """Do what comes first, and say who is asked."""

    def proceed(self, play: "Play") -> bool:
        """Do whatever needs no order. True if that completes the phase."""
        return all(aircraft in play.state.sealed for aircraft in play.state.asked)

    def close(self, play: "Play") -> None:
        """Do what comes last."""

    def legal(
        self, fight: "Fight", state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        raise NotImplementedError

    def preview(self, fight: "Fight", state: State, aircraft: str, order: str) -> Json:
        raise NotImplementedError

    def take(self, play: "Play", aircraft: str, order: str) -> None:
        play.seal(aircraft, self.preview(play.fight, play.state, aircraft, order)["order"])

    def shows(self, state: State, aircraft: str) -> tuple[str, ...]:
        """Whose sealed orders this aircraft may see."""
        return (aircraft,)


@dataclass(frozen=True)
class Parts:
    turn_modes: dict[str, TurnMode]
    gunnery: Gunnery
    phases: tuple[Phase, ...]


@dataclass(frozen=True)
class Fight:
    parts: Parts
    cards: dict[str, Card]
    start: State
    turns: int
    sectors: tuple[Sector, ...]
    to_photograph: dict[Side, dict[str, Hex]]

    def name(self, aircraft: str) -> str:
        return self.cards[aircraft].name

    def mode(self, aircraft: str) -> TurnMode:
        return self.parts.turn_modes[self.cards[aircraft].ratings.turn_mode]

    def phase(self, state: State) -> Phase:
        return {phase.name: phase for phase in self.parts.phases}[state.phase]

    def has_observer(self, plane: Plane) -> bool:
        return self.cards[plane.id].two_seater and not plane.observer_dead

    def silence(self, plane: Plane, gun: Gun, clock: int) -> IllegalOrder | None:
        """C11, C12: why everyone knows that a gun cannot fire in this turn."""
        card = self.cards[plane.id]
        if gun not in card.mounts:
            return IllegalOrder("C8", f"{card.name} has no {gun} gun")
        if gun == "rear" and plane.observer_dead:
            return IllegalOrder("C11", f"{card.name}'s observer is dead")
        if gun == card.drum_fed and clock <= plane.reloading_until:
            return IllegalOrder("C12", f"the {gun} gun is reloading until turn {plane.reloading_until + 1}")
        return None

    def guns(self, plane: Plane, clock: int, own: bool = False) -> dict[Gun, str]:
        """The mounts that can fire, as far as everyone knows or as its own crew knows."""
        return {
            gun: mount
            for gun, mount in self.cards[plane.id].mounts.items()
            if not self.silence(plane, gun, clock) and (not own or plane.ammo[gun])
        }


class Play(BasePlay[State]):
    def __init__(self, fight: Fight, state: State, dice: Dice) -> None:
        super().__init__(state, dice)
        self.fight = fight

    def change(self, aircraft: str, **changes: Any) -> None:
        self.state = self.state.with_plane(replace(self.state.planes[aircraft], **changes))

    def seal(self, aircraft: str, order: str) -> None:
        # Kept in scenario order, so that nothing can depend on which came first.
        sealed = self.state.sealed | {aircraft: order}
        self.update(sealed={each: sealed[each] for each in self.state.planes if each in sealed})

    def down(self, aircraft: str, rule: str, how: str) -> None:
        state, by = self.state, self.state.planes[aircraft].last_hit_by
        self.update(
            asked=tuple(each for each in state.asked if each != aircraft),
            losers=tuple(each for each in state.losers if each != aircraft),
            sealed={each: order for each, order in state.sealed.items() if each != aircraft},
        )
        self.change(aircraft, status="down")
        credit = f" The kill goes to {self.fight.name(by)}." if by else ""
        self.tell("down", rule, f"{self.fight.name(aircraft)} {how}.{credit}", aircraft, by=by)
