"""The board (C1)."""

from immelmann.core import hexes
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side

COLUMNS = 45
ROWS = 35
ROSE = "ABCDEF"  # The directions run clockwise from north, as `hexes.FACINGS` do.
TARGETS: dict[str, Hex] = {"A": (8, 12), "B": (20, 14)}
TRENCHES: dict[Side, int] = {"allied": 17, "german": 21}  # These rows are only scenery.
LEVEL = 1000  # Heights are in feet.


def holds(at: Hex) -> bool:
    """Return whether a hex is on the board."""
    return 1 <= at[0] <= COLUMNS and 1 <= at[1] <= ROWS


def faces_own_edge(at: Hex, facing: int, side: Side) -> bool:
    """Return whether flying on from here leaves by the side's own edge (C13)."""
    return hexes.leaves_by_own_edge(at, facing, side, ROWS)
