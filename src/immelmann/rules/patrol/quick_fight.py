"""The ratings that the quick fight shows, and where its two aircraft start."""

from collections.abc import Mapping
from typing import Any

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.quick_fight import QuickFight, Rating
from immelmann.core.scenario import Side
from immelmann.rules.patrol.flight import squares_for
from immelmann.rules.patrol.gunnery import RANGE, SQUARE
from immelmann.rules.patrol.ratings import Ratings, band


class PatrolQuickFight(QuickFight):
    """The two start as far apart as the box allows, and too far to fire on the first turn.

    The exception is when both dive steeply at each other, since such dives cross any box.
    """

    def telling_ratings(self, ratings: Ratings, duel: Any, charts: Charts) -> list[Rating]:
        top, turn, climb = (each[_band(duel)] for each in (ratings.top, ratings.turn, ratings.climb))
        front = ratings.deck_guns + ratings.wing_gun
        guns = [f"{front} front"] if front else []
        if ratings.rear_gun:
            guns.append("1 rear")
        return [
            Rating("Top speed", f"{top} mph", top),
            Rating("Turn speed", f"{turn} mph", turn),
            Rating("Guns", ", ".join(guns) or "None", front + ratings.rear_gun / 2),
            Rating("Climb", f"{climb} ft", climb),
        ]

    def starts(self, ratings: Mapping[Side, Ratings], duel: Any) -> dict[Side, Json]:
        # If only one dives, each square that he earns adds as much to the range (P4, P7).
        closing = sum(squares_for(each.top[_band(duel)], rise=0) for each in ratings.values())
        west, north, east, south = duel.box or (0, 0, 0, 0)
        column, row = duel.missions[0].at if duel.missions else ((west + east) // 2, (north + south) // 2)
        half = max(min(row - north, south - row), (closing + RANGE // SQUARE) // 2 + 1)
        return {
            "allied": {"at": (column, row - half), "facing": "S"},
            "german": {"at": (column, row + half), "facing": "N"},
        }


def _band(duel: Any) -> int:
    return band(min(entry.altitude for entry in duel.aircraft))
