"""What a game tells the quick fight, in which a player picks any two aircraft types for a duel."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from immelmann.core import hexes
from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.scenario import Scenario, Side, read_place
from immelmann.core.sector import Sector

_MOST_PLAIN_RATINGS = 4
# A start is kept this many hexes inside the board, so that there is room to turn.
_FROM_THE_EDGE = 2


class Rating(NamedTuple):
    """One line of a type's card in the quick fight. `merit` is 0 or more, and a better type has more."""

    label: str
    words: str
    merit: float


class QuickFight:
    """The defaults suit any game. In each method, `duel` is the game's first built-in duel, resolved."""

    def telling_ratings(self, ratings: Any, duel: Scenario[Any], charts: Charts) -> list[Rating]:
        """Return the few ratings by which a player would choose a type. By default, its first numbers."""
        values = {name: getattr(ratings, name) for name in ratings.__struct_fields__}
        return [
            Rating(name.replace("_", " ").capitalize(), f"{value:,}", max(value, 0))
            for name, value in values.items()
            if type(value) is int
        ][:_MOST_PLAIN_RATINGS]

    def starts(self, ratings: Mapping[Side, Any], duel: Scenario[Any]) -> dict[Side, Json]:
        """Return each side's `at` and `facing`, for aircraft with these ratings. By default, the duel's."""
        return {entry.side: {"at": entry.at, "facing": entry.facing} for entry in duel.aircraft}


def opposite_hexes(gap: int, missions: Sequence[object], columns: int, rows: int) -> dict[Side, Json]:
    """Return two starts that face each other across the sector, or else across the middle of the board.

    They are equally far from it, and at least `gap` hexes apart if the board has room for that.
    """
    sectors = [read_place(each.at) for each in missions if isinstance(each, Sector) and each.at]
    column, row = middle = sectors[0] if sectors else (columns // 2 + 1, rows // 2 + 1)
    half = (gap + 1) // 2
    # Part of the way is taken straight down the board, so that the two fit on a narrow screen.
    across = min(half - half // 4, min(column - 1, columns - column) - _FROM_THE_EDGE)
    down = min(half - across, max(0, min(row - 1, rows - row) - (across + 1) // 2 - _FROM_THE_EDGE))
    return {
        "allied": {"at": hexes.shift(middle, -across, -down), "facing": "SE"},
        "german": {"at": hexes.shift(middle, across, down), "facing": "NW"},
    }
