"""The ratings that the quick fight shows, and where its two aircraft start."""

from collections.abc import Mapping
from typing import Any

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.quick_fight import QuickFight, Rating, opposite_hexes
from immelmann.core.scenario import Side
from immelmann.rules.circus import board
from immelmann.rules.circus.flight import OVER_IN_A_DIVE
from immelmann.rules.circus.gunnery import RANGE
from immelmann.rules.circus.ratings import Ratings

_BARRELS = {"none": 0, "single": 1, "twin": 2}


class CircusQuickFight(QuickFight):
    """The two start too far apart to fire after their first plots, even if both dive."""

    def telling_ratings(self, ratings: Ratings, duel: Any, charts: Charts) -> list[Rating]:
        cost, hexes_before = map(int, charts["turning"].rows[ratings.turn_mode][:2])
        guns: list[str] = [] if ratings.guns == "none" else [ratings.guns]
        has_rear_gun = ratings.rear_gun != "none"
        if has_rear_gun:
            guns.append("rear")
        return [
            Rating("Speed", f"{ratings.max_speed} MP", ratings.max_speed),
            Rating("Turning", f"Mode {ratings.turn_mode}", 1 / max(1, cost + hexes_before)),
            Rating("Guns", ", ".join(guns).capitalize() or "None", _BARRELS[ratings.guns] + has_rear_gun / 2),
            Rating("Climb", f"{ratings.climb_steps} steps a level", 1 / ratings.climb_steps),
        ]

    def starts(self, ratings: Mapping[Side, Ratings], duel: Any) -> dict[Side, Json]:
        gap = sum(each.max_speed + OVER_IN_A_DIVE for each in ratings.values()) + RANGE + 1
        return opposite_hexes(gap, duel.missions, board.COLUMNS, board.ROWS)
