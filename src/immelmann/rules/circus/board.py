"""C1: the board."""

from immelmann.core import hexes
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side

COLUMNS = 45
ROWS = 35
ROSE = "ABCDEF"  # clockwise from north, as hexes.FACINGS
TARGETS: dict[str, Hex] = {"A": (8, 12), "B": (20, 14)}
TRENCHES: dict[Side, int] = {"allied": 17, "german": 21}  # scenery only
LEVEL = 1000


def holds(at: Hex) -> bool:
    return 1 <= at[0] <= COLUMNS and 1 <= at[1] <= ROWS


def is_own_edge(at: Hex, facing: int, side: Side) -> bool:
    """Whether flying on from here leaves by the side's own edge (C13)."""
    return hexes.leaves_by_own_edge(at, facing, side, ROWS)
