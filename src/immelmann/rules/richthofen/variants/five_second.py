"""F1-F11: Richard Burley's Five-Second Game."""

from dataclasses import replace

import msgspec

from immelmann.core.charts import Charts
from immelmann.core.errors import IllegalOrder
from immelmann.core.variants import Variant
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.damage import Critical, Damage, halved
from immelmann.rules.richthofen.flight import START, Budget, Cursor, Flight, shortest_turns_inward
from immelmann.rules.richthofen.notation import TURNS, Step
from immelmann.rules.richthofen.parts import Parts
from immelmann.rules.richthofen.ratings import Ratings, Scale
from immelmann.rules.richthofen.sighting import Sighting
from immelmann.rules.richthofen.state import Plane

ABOUT = Variant(
    "five-second",
    "Five-Second Game",
    "Turns last half as long, so the pursued has no time to turn round and shoot back.",
    "By Richard J. Burley",
    clashes={"basic": "five seconds rescale sighting and criticals, which the Basic Game lacks"},
)


class HalfScale(Scale):
    def ratings(self, ratings: Ratings) -> Ratings:
        return msgspec.structs.replace(
            ratings,
            max_speed=self.mp(ratings.max_speed),  # F1
            min_speed=max(1, ratings.min_speed // 2),  # F2
            dive_speed=max(1, ratings.dive_speed // 2),
            overdive_speed=max(1, ratings.overdive_speed // 2),
            max_climb=halved(ratings.max_climb),  # F3
            max_dive=halved(ratings.max_dive),
            max_damage=self.boxes(ratings.max_damage),  # F7
            ammo=self.boxes(ratings.ammo),
            rear_ammo=self.boxes(ratings.rear_ammo),
        )

    def mp(self, mp: int) -> int:
        return -(-mp // 2)

    def boxes(self, boxes: int) -> int:
        return 2 * boxes

    def turns(self, turns: int) -> int:
        return 2 * turns

    def points(self, points: int) -> float:
        return points / 2


class ShortFlight(Flight):
    """F6: a move of 1 MP is one hex or one hexside, and never two hexsides running."""

    def budget(self, plane: Plane, limits: Ratings, mp: int, dive_hexes: int) -> Budget:
        if mp + dive_hexes > 1:
            return super().budget(plane, limits, mp, dive_hexes)
        turns = shortest_turns_inward(plane) if board.faces_off(plane.at, plane.facing) else ()
        if plane.trail and plane.trail.steps[-1] not in TURNS:
            turns = tuple(dict.fromkeys(("L", "R", *turns)))
        return Budget(mp, dive_hexes, (), forced=turns)

    def turn_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        if budget.total == 1 and (cursor.last != START or turn not in budget.forced):
            raise IllegalOrder(
                "F6", "a move of 1 MP is one hex ahead, or one hexside if the last move ended without a turn"
            )
        return super().turn_cost(budget, cursor, turn)


class HalfBoxDamage(Damage):
    def losses(self, card: Ratings, hits: int) -> int:
        """F8: at the first hit past the half line, and at every fourth after it."""
        line = 2 * -(-card.max_damage // 4)
        return max(0, -(-(hits - line) // 4))


def _converted(critical: Critical, scale: Scale) -> Critical:
    """F10."""
    convert = {"engine": scale.mp, "tank": scale.turns}.get(critical.effect, int)
    return critical._replace(amount=convert(critical.amount))


def apply(parts: Parts, charts: Charts) -> Parts:
    scale = HalfScale()
    return replace(
        parts,
        scale=scale,
        flight=ShortFlight(parts.flight.schedules, speed_change=1, overdive=100, sink=50),  # F4, F5, F11
        sighting=Sighting(mp=1),  # F9
        gunnery=replace(parts.gunnery, critical_faces=3),  # F10
        damage=HalfBoxDamage(
            {roll: _converted(each, scale) for roll, each in parts.damage.criticals.items()}
        ),
    )
