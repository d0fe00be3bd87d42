"""The parts that a variant may swap, and what the phases share."""

from dataclasses import dataclass

from immelmann.core import phases
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side
from immelmann.core.sector import Sector
from immelmann.rules.circus.flight import TurnMode
from immelmann.rules.circus.gunnery import Gunnery
from immelmann.rules.circus.ratings import AircraftCard
from immelmann.rules.circus.state import Plane, State


class Phase(phases.Phase["GameConfig", State, "Transition"]):
    def shows(self, state: State, aircraft: str) -> tuple[str, ...]:
        """Whose sealed orders this aircraft may see."""
        return (aircraft,)


@dataclass(frozen=True)
class Parts:
    turn_modes: dict[str, TurnMode]
    gunnery: Gunnery
    phases: tuple[Phase, ...]


@dataclass(frozen=True)
class GameConfig:
    parts: Parts
    cards: dict[str, AircraftCard]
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


class Transition(phases.PhasedPlay[GameConfig, State]):
    def down(self, aircraft: str, rule: str, how: str) -> None:
        by = self.state.planes[aircraft].last_hit_by
        self.excuse(aircraft)
        self.update(losers=tuple(each for each in self.state.losers if each != aircraft))
        self.change(aircraft, status="down")
        credit = f" The kill goes to {self.config.name(by)}." if by else ""
        self.log("down", rule, f"{self.config.name(aircraft)} {how}.{credit}", aircraft, by=by)
