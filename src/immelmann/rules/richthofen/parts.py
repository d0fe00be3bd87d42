"""The swappable parts of the game, and the working state of one order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun
from immelmann.core.parts import BaseConfig, BaseParts, BasePhase, BaseTransition
from immelmann.core.scenario import Side, enemy_of
from immelmann.core.variants import former_names
from immelmann.rules.richthofen.damage import Damage
from immelmann.rules.richthofen.flight import Flight
from immelmann.rules.richthofen.gunnery import REAR_COLUMN, Aim, DamageTable, Gunnery, Shot, aces
from immelmann.rules.richthofen.mission import Mission
from immelmann.rules.richthofen.ratings import AircraftCard, Ratings, Scale
from immelmann.rules.richthofen.sighting import Sighting
from immelmann.rules.richthofen.state import Burst, Plane, State

if TYPE_CHECKING:
    from immelmann.rules.richthofen.lookout import Lookout


class Phase(BasePhase["GameConfig", State, "Transition"]):
    """A phase of a segment (R2). The page has a panel for each kind of decision."""

    def panel(self, state: State) -> str:
        return self.kind(state)

    def flight(self, config: "GameConfig", state: State, aircraft: str) -> Flight:
        """Return how an aircraft flies, if it moves in this phase."""
        return config.parts.flight


@former_names(bars="attack_restrictions", windows="view_extensions")
@dataclass(frozen=True, kw_only=True)
class Parts(BaseParts[Phase]):
    flight: Flight
    sighting: Sighting
    gunnery: Gunnery
    damage: Damage
    lookout: "Lookout"
    scale: Scale
    table: DamageTable  # R13's, whatever the variants read
    attack_restrictions: tuple[
        Callable[[State, str, str], IllegalOrder | None], ...
    ] = ()  # on one aircraft attacking another

    @cached_property
    def ground_gunnery(self) -> Gunnery:
        """R24. Of the modifiers, only an ace's skill at dodging counts, where there are aces."""
        modifiers = (aces,) if self.gunnery.modifiers else ()
        return Gunnery(self.table, modifiers, critical_faces=self.gunnery.critical_faces, rule="R24")


@dataclass(frozen=True, kw_only=True)
class GameConfig(BaseConfig[State, Phase]):
    parts: Parts
    cards: Mapping[str, AircraftCard]
    first: Side
    missions: tuple[Mission, ...]

    @cached_property
    def objectives(self) -> tuple[Mission, ...]:
        """R21-R24: the missions that R19 means."""
        return tuple(mission for mission in self.missions if mission.kind != "hold-sector")

    def moving_side(self, state: State) -> Side:
        return enemy_of(self.first) if state.segment % 2 else self.first

    def flight(self, state: State, aircraft: str) -> Flight:
        return self.phases["move"].flight(self, state, aircraft)

    def limits(self, plane: Plane) -> Ratings:
        return self.parts.damage.limits(self.cards[plane.id].ratings, plane)

    def manned_guns(self, state: State, plane: Plane) -> list[Gun]:
        """The guns that, for all an enemy knows, may fire."""
        silence = self.parts.gunnery.silence
        return [gun for gun in self.cards[plane.id].guns if not silence(plane, gun, state.segment)]

    def bar(self, state: State, firer: str, target: str) -> IllegalOrder | None:
        """Why an attack is forbidden, whatever has been sighted."""
        return next(
            (bar for source in self.parts.attack_restrictions if (bar := source(state, firer, target))), None
        )

    def shot(self, state: State, burst: Burst) -> Shot:
        firer, target = state.planes[burst.firer], state.planes[burst.target]
        column = self.cards[firer.id].ratings.guns if burst.gun == "front" else REAR_COLUMN
        attacking = firer.side == self.moving_side(state)
        return self.parts.gunnery.shot(Aim(burst, firer, target, column, attacking, state.segment))


class Transition(BaseTransition[GameConfig, State]):
    def leave(self, plane: Plane, rule: str, how: str) -> None:
        self.put(replace(plane, status="left"))
        self.log("left", rule, f"{self.config.name(plane.id)} {how}.", plane.id)
