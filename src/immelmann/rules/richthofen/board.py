"""R1: the board, its edges and its trenches."""

from collections.abc import Iterable

from immelmann.core import hexes
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side

COLUMNS = 41
ROWS = 35
TRENCHES: dict[Side, int] = {"allied": 16, "german": 20}  # the row of each side's trench
OWN_EDGES: dict[Side, str] = {"allied": "north", "german": "south"}
HEX_METRES = 50
HEIGHT_STEP = 50  # metres
LOWEST = 50  # metres


def holds(at: Hex) -> bool:
    """Return whether this hex is on the board."""
    return 1 <= at[0] <= COLUMNS and 1 <= at[1] <= ROWS


def room(at: Hex) -> int:
    """Return the number of hexes between this one and the nearest edge."""
    return min(at[0] - 1, COLUMNS - at[0], at[1] - 1, ROWS - at[1])


def faces_off(at: Hex, facing: int) -> bool:
    """Return whether the hex ahead is off the board."""
    inside = 1 < at[0] < COLUMNS and 1 < at[1] < ROWS
    return not inside and not holds(hexes.ahead(at, facing))


def behind_own_trench(at: Hex, side: Side) -> bool:
    return at[1] < TRENCHES[side] if side == "allied" else at[1] > TRENCHES[side]


def faces_own_edge(at: Hex, facing: int, side: Side) -> bool:
    """Return whether the hex ahead is beyond this side's own edge."""
    return hexes.leaves_by_own_edge(at, facing, side, ROWS)


def row_behind_trench(side: Side, rows: int) -> int:
    """Return the row that lies so many rows behind this side's trench."""
    return TRENCHES[side] + (-rows if side == "allied" else rows)


def trench(side: Side, columns: Iterable[int]) -> list[Hex]:
    """Return the hexes of this side's trench in these columns."""
    return [(column, TRENCHES[side]) for column in columns]
