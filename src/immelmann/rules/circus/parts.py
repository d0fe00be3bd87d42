"""The parts that a variant may swap, and what the phases share."""

from dataclasses import dataclass

from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun
from immelmann.core.hexes import Hex
from immelmann.core.parts import BaseConfig, BaseParts, BasePhase, BaseTransition
from immelmann.core.scenario import Side
from immelmann.core.sector import Sector
from immelmann.rules.circus.flight import TurnMode
from immelmann.rules.circus.gunnery import Gunnery
from immelmann.rules.circus.ratings import AircraftCard
from immelmann.rules.circus.state import Plane, State


class Phase(BasePhase["GameConfig", State, "Transition"]):
    """A phase of C2. The page has a panel for each kind of decision."""

    def panel(self, state: State) -> str:
        return self.kind(state)


@dataclass(frozen=True, kw_only=True)
class Parts(BaseParts[Phase]):
    turn_modes: dict[str, TurnMode]
    gunnery: Gunnery


@dataclass(frozen=True, kw_only=True)
class GameConfig(BaseConfig[State, Phase]):
    parts: Parts
    cards: dict[str, AircraftCard]
    sectors: tuple[Sector, ...]
    targets: dict[str, Hex]
    to_photograph: dict[Side, dict[str, Hex]]

    def mode(self, aircraft: str) -> TurnMode:
        return self.parts.turn_modes[self.cards[aircraft].ratings.turn_mode]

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


class Transition(BaseTransition[GameConfig, State]):
    def down(self, aircraft: str, rule: str, how: str) -> None:
        self.update(losers=tuple(each for each in self.state.losers if each != aircraft))
        super().down(aircraft, rule, how)
