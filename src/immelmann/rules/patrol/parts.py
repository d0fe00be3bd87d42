"""The parts that a variant may swap, and what the phases share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.parts import BaseConfig, BaseParts, BasePhase, BaseTransition
from immelmann.core.variants import former_names
from immelmann.rules.patrol.flight import Envelope
from immelmann.rules.patrol.gunnery import Gunnery
from immelmann.rules.patrol.maneuvers import Deck
from immelmann.rules.patrol.ratings import SLOWEST, AircraftCard, Ratings
from immelmann.rules.patrol.state import Fate, Plane, Sheet, State

if TYPE_CHECKING:
    from immelmann.rules.patrol.damage import Damage
    from immelmann.rules.patrol.scoring import Scoring


class Phase(BasePhase["GameConfig", State, "Transition"]):
    """A phase of P2. The page has a panel for each kind of decision."""

    def panel(self, state: State) -> str:
        return self.kind(state)

    def occasion(self, state: State) -> str:
        return f"{super().occasion(state)} {self.kind(state)}"

    def links_changed(self, transition: "Transition") -> None:
        """A resignation has broken up a tailing or a formation, so what is being asked may no longer be
        wanted.
        """

    def task(self, config: "GameConfig", state: State, aircraft: str) -> Json:
        """What its own view should tell an aircraft that is asked, beyond its legal orders."""
        return {}

    def excused(self, transition: "Transition", aircraft: str) -> None:
        """One that was asked will not answer after all."""


Take = Callable[["Transition", str, str], None]
Bar = Callable[
    ["GameConfig", State, str, str, bool], IllegalOrder | None
]  # firer, target, and if it is the pilot


class Secrecy:
    """As it stands, every sheet lies open on the table."""

    def hides(self, state: State) -> bool:
        return False


@former_names(take="apply_order", bars="attack_restrictions")
@dataclass(frozen=True, kw_only=True)
class Parts(BaseParts[Phase]):
    deck: Deck
    gunnery: Gunnery
    damage: "Damage"
    scoring: "Scoring"
    attack_restrictions: tuple[Bar, ...]
    ways_home: tuple[Callable[["Transition", Plane], Fate | None], ...]  # for a pilot down behind the lines
    secrecy: Secrecy = field(default_factory=Secrecy)
    naming_obliges: bool = True


@dataclass(frozen=True, kw_only=True)
class GameConfig(BaseConfig[State, Phase]):
    parts: Parts
    cards: dict[str, AircraftCard]
    fresh: dict[str, Sheet]  # undamaged and fully loaded
    box: tuple[int, int, int, int] | None
    over: str

    def limits(self, plane: Plane) -> Ratings:
        """P14, P15: its ratings, less what wounds and criticals have taken."""
        ratings, sheet = self.cards[plane.id].ratings, plane.sheet
        if not (sheet.criticals or sheet.light_wounds):
            return ratings
        taken = sheet.criticals.count
        slower = 10 * (taken("power") + taken("turn") + sheet.light_wounds)
        return replace(
            ratings,
            top=tuple(speed - 10 * taken("power") for speed in ratings.top),
            turn=tuple(max(SLOWEST, speed - slower) for speed in ratings.turn),
            climb=tuple(max(0, feet - 50 * (taken("climb") + taken("misfires"))) for feet in ratings.climb),
            max_dive=max(0, ratings.max_dive - 200 * taken("dive")),
            deck_guns=ratings.deck_guns - sheet.lost.get("deck", 0),
            wing_gun=ratings.wing_gun and "wing" not in sheet.lost,
        )

    def envelope(self, plane: Plane) -> Envelope:
        return Envelope.of(plane, self.cards[plane.id], self.limits(plane), self.parts.deck)

    def as_known(self, state: State, plane: Plane) -> Plane:
        """The aircraft as everyone else knows it."""
        return replace(plane, sheet=self.fresh[plane.id]) if self.parts.secrecy.hides(state) else plane

    def as_feared(self, state: State, plane: Plane) -> Plane:
        """As it is known, but with guns that work."""
        sheet = self.as_known(state, plane).sheet
        return replace(plane, sheet=replace(sheet, ammo=self.fresh[plane.id].ammo, jammed={}))

    def bar(self, state: State, firer: str, target: str, pilot: bool) -> IllegalOrder | None:
        return next(
            filter(None, (bar(self, state, firer, target, pilot) for bar in self.parts.attack_restrictions)),
            None,
        )

    def outside(self, plane: Plane) -> bool:
        west, north, east, south = self.box or (*plane.at, *plane.at)
        return not (west <= plane.at[0] <= east and north <= plane.at[1] <= south)


class Transition(BaseTransition[GameConfig, State]):
    def note(self, aircraft: str, **changes: Any) -> None:
        """Write on its sheet."""
        self.change(aircraft, sheet=replace(self.state.planes[aircraft].sheet, **changes))

    def confide(
        self, kind: str, rule: str, text: str, aircraft: str, to: tuple[str, ...] = (), **data: Any
    ) -> None:
        """Tell what would show a sheet: to everyone, or else to its owner or those named."""
        hidden = self.config.parts.secrecy.hides(self.state)
        self.log(kind, rule, text, aircraft, secret=hidden and (to or True), **data)

    def log_down(self, aircraft: str, rule: str, text: str, killer: str | None) -> None:
        self.log("down", rule, text, aircraft, reveals=True)

    def down(self, aircraft: str, rule: str, how: str) -> None:
        super().down(aircraft, rule, how)
        self.unlink(aircraft)

    def give_up(self, aircraft: Sequence[str], rule: str) -> None:
        before, phase = self.state, self.config.phase(self.state)
        for each in aircraft:
            super().give_up([each], rule)
            if each in before.asked:
                phase.excused(self, each)
        if (self.state.quarries, self.state.leaders) != (before.quarries, before.leaders):
            phase.links_changed(self)

    def unlink(self, aircraft: str) -> None:
        """It drops out of any tailing or formation. It and its followers move on their own, in their turn."""
        state = self.state
        ahead = state.quarries | state.leaders
        root = aircraft
        while root in ahead and root not in state.order and ahead[root] != aircraft:
            root = ahead[root]
        freed = [each for each in state.planes if each in ahead and aircraft in (each, ahead[each])]
        place = state.order.index(root) + 1 if root in state.order else None
        self.update(
            quarries={each: quarry for each, quarry in state.quarries.items() if each not in freed},
            leaders={each: leader for each, leader in state.leaders.items() if each not in freed},
            order=state.order if place is None else (*state.order[:place], *freed, *state.order[place:]),
        )
