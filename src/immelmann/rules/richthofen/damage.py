"""R15 and R16: what hits and criticals do to an aircraft."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core.charts import Chart
from immelmann.core.errors import InputError, unknown
from immelmann.rules.richthofen.board import HEIGHT_STEP
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.state import Plane


class Critical(NamedTuple):
    name: str
    effect: str
    amount: int


def read_criticals(chart: Chart) -> dict[int, Critical]:
    rows = {roll: chart.row(str(roll)) for roll in range(2, 13)}
    for row in rows.values():
        if row["effect"] not in EFFECTS:
            raise InputError(f"criticals: {unknown('effect', row['effect'], EFFECTS)}")
    return {roll: Critical(row["name"], row["effect"], int(row["amount"])) for roll, row in rows.items()}


def halved(metres: int, times: int = 1) -> int:
    for _ in range(times):
        metres = -(-metres // (2 * HEIGHT_STEP)) * HEIGHT_STEP
    return metres


def _gliding(plane: Plane) -> Plane:
    return replace(plane, status="gliding") if plane.status == "flying" else plane


EFFECTS: dict[str, Callable[[Plane, int], Plane]] = {
    "down": lambda plane, _: replace(plane, status="down"),
    "glide": lambda plane, _: _gliding(plane),
    "engine": lambda plane, mp: replace(plane, speed_lost=plane.speed_lost + mp),
    "controls": lambda plane, mp: replace(plane, turn_penalty=plane.turn_penalty + mp),
    "observer": lambda plane, _: replace(plane, observer_dead=True),
    "wing": lambda plane, _: replace(plane, wing_hits=plane.wing_hits + 1),
    "wound": lambda plane, _: (
        replace(plane, status="down") if plane.wounded else replace(plane, wounded=True)
    ),
    "belt": lambda plane, _: replace(plane, ammo=plane.ammo | {"front": -(-plane.ammo["front"] // 2)}),
    "tank": lambda plane, moves: replace(plane, fuel=moves) if plane.fuel is None else plane,
}


@dataclass(frozen=True)
class Damage:
    criticals: Mapping[int, Critical]

    def losses(self, card: Ratings, hits: int) -> int:
        """Each is 1 MP of speed and 50 m of climb."""
        half = -(-card.max_damage // 2)
        return max(0, hits - half)

    def limits(self, card: Ratings, plane: Plane) -> Ratings:
        """The ratings now in force."""
        losses = self.losses(card, plane.hits)
        if not (losses or plane.speed_lost or plane.wing_hits):
            return card
        return replace(
            card,
            max_speed=max(0, card.max_speed - plane.speed_lost - losses),
            max_climb=max(0, halved(card.max_climb, plane.wing_hits) - HEIGHT_STEP * losses),
            max_dive=halved(card.max_dive, plane.wing_hits),
        )

    def suffer(self, plane: Plane, roll: int) -> Plane:
        critical = self.criticals[roll]
        plane = replace(plane, criticals=(*plane.criticals, critical.name))
        return EFFECTS[critical.effect](plane, critical.amount)

    def settle(self, card: Ratings, plane: Plane) -> Plane:
        """Bring status and speed into line with the damage."""
        if plane.hits >= card.max_damage:
            return replace(plane, status="down")
        max_speed = self.limits(card, plane).max_speed
        if max_speed < card.min_speed or plane.fuel == 0:
            plane = _gliding(plane)
        if plane.status == "gliding":
            return replace(plane, speed=card.min_speed)
        return replace(plane, speed=min(plane.speed, max_speed)) if plane.aloft else plane
