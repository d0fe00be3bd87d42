"""R1: the board."""

from functools import cache

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Ints
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side

COLUMNS = 41
ROWS = 35
TRENCHES: dict[Side, int] = {"allied": 16, "german": 20}
OWN_EDGES: dict[Side, str] = {"allied": "north", "german": "south"}
HEX_METRES = 50
HEIGHT_STEP = 50
LOWEST = 50


def holds(at: Hex) -> bool:
    return 1 <= at[0] <= COLUMNS and 1 <= at[1] <= ROWS


def holds_each(column: Ints, row: Ints) -> Flags:
    return (column >= 1) & (column <= COLUMNS) & (row >= 1) & (row <= ROWS)


def room(at: Hex) -> int:
    """The hexes between this one and the nearest edge."""
    return min(at[0] - 1, COLUMNS - at[0], at[1] - 1, ROWS - at[1])


@cache
def faces_off(at: Hex, facing: int) -> bool:
    return not holds(hexes.ahead(at, facing))


def behind_own_trench(at: Hex, side: Side) -> bool:
    return at[1] < TRENCHES[side] if side == "allied" else at[1] > TRENCHES[side]


def is_own_edge(at: Hex, facing: int, side: Side) -> bool:
    """Whether the next hex ahead is beyond it."""
    return hexes.leaves_by_own_edge(at, facing, side, ROWS)


def rear(side: Side, rows: int) -> int:
    """The row that is so far behind this side's trench."""
    return TRENCHES[side] + (-rows if side == "allied" else rows)
