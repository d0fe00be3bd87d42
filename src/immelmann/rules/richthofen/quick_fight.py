"""The ratings that the quick fight shows, and where its two aircraft start."""

from collections.abc import Mapping
from typing import Any

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.quick_fight import QuickFight, Rating, opposite_hexes
from immelmann.core.scenario import Side
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Flight, hundreds
from immelmann.rules.richthofen.gunnery import Gunnery
from immelmann.rules.richthofen.ratings import Ratings

_COLUMNS_WORST_FIRST = "DCBA"


class RichthofenQuickFight(QuickFight):
    """The two start too far apart to fire on the first turn, even if both overdive."""

    def telling_ratings(self, ratings: Ratings, duel: Any, charts: Charts) -> list[Rating]:
        turning_costs = sum(map(int, charts["schedules"].rows[ratings.schedule]))
        front = _COLUMNS_WORST_FIRST.index(ratings.guns) + 1 if ratings.ammo else 0
        guns = [f"Column {ratings.guns}"] if front else []
        if ratings.rear_ammo:
            guns.append("rear" if front else "Rear only")
        return [
            Rating("Speed", f"{ratings.max_speed} MP", ratings.max_speed),
            Rating("Turning", f"Schedule {ratings.schedule}", 1 / max(1, turning_costs)),
            Rating("Guns", ", ".join(guns) or "None", front + bool(ratings.rear_ammo)),
            Rating("Strength", f"{ratings.max_damage} hits", ratings.max_damage),
        ]

    def starts(self, ratings: Mapping[Side, Ratings], duel: Any) -> dict[Side, Json]:
        gap = sum(map(_longest_move, ratings.values())) + Gunnery.max_range + 1
        return opposite_hexes(gap, duel.missions, board.COLUMNS, board.ROWS)


def _longest_move(ratings: Ratings) -> int:
    """Return the most hexes that one move can cover, in level flight or in an overdive (R7, R8)."""
    dive_hexes = hundreds(ratings.max_dive + Flight.overdive)
    return max(ratings.max_speed, max(ratings.dive_speed, ratings.overdive_speed) + dive_hexes)
