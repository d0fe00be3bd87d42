"""The Basic Game: one die of hits whatever the guns, with no jams, columns or criticals."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from immelmann.core.scenario import Side
from immelmann.core.variants import Variant
from immelmann.rules.patrol.damage import Damage
from immelmann.rules.patrol.fields import Pose, Shift, Station
from immelmann.rules.patrol.gunnery import Gunnery, Loaded
from immelmann.rules.patrol.parts import Parts, Transition
from immelmann.rules.patrol.ratings import AircraftCard
from immelmann.rules.patrol.state import Sheet

ABOUT = Variant(
    "basic",
    "Basic Game",
    "A shot that hits scores one die of hits. No jams, columns or criticals; a hit pilot is down.",
    "The boxed game's first rules",
)
BURSTS = 15


class BasicGunnery(Gunnery):
    bursts: ClassVar[dict[str, int]] = {"long": 1}

    def full_load(self, card: AircraftCard, side: Side) -> Sheet:
        return Sheet(ammo=dict.fromkeys(card.barrels, BURSTS))

    def jam_chance(self, burst: str, heat: int) -> int:
        return 0

    def shifts(
        self, station: Station, firer: Pose, target: Pose, angle: str, matched: bool
    ) -> Iterator[Shift]:
        return iter(())

    def columns(
        self, guns: tuple[Loaded, ...], twin_column: str, shift: int
    ) -> Iterator[tuple[Loaded, str | None, tuple[int, ...]]]:
        yield guns[0], None, (1, 2, 3, 4, 5, 6)


class BasicDamage(Damage):
    def wound(self, transition: Transition, aircraft: str, hits: int) -> None:
        transition.note(aircraft, pilot="dead")

    def critical(self, transition: Transition, aircraft: str, section: str) -> str | None:
        return None


def apply(parts: Parts) -> Parts:
    return replace(
        parts, gunnery=BasicGunnery(**vars(parts.gunnery)), damage=BasicDamage(**vars(parts.damage))
    )
