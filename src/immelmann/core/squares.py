"""The square grid has no edge. Rows count southward, and a diagonal step is one square."""

import math
from functools import lru_cache

Square = tuple[int, int]

FACINGS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
DIRECTIONS: tuple[Square, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def label(at: Square) -> str:
    return f"{at[0]},{at[1]}"


def ahead(at: Square, facing: int) -> Square:
    east, south = DIRECTIONS[facing % 8]
    return at[0] + east, at[1] + south


def distance(origin: Square, to: Square) -> int:
    return max(abs(to[0] - origin[0]), abs(to[1] - origin[1]))


def bearing(origin: Square, facing: int, to: Square) -> float:
    """Return the degrees off the nose, from -180 to 180, with the right positive.

    Multiples of 45 are exact.
    """
    return _bearing(to[0] - origin[0], to[1] - origin[1], facing)


@lru_cache(maxsize=4096)
def _bearing(east: int, south: int, facing: int) -> float:
    return round((math.degrees(math.atan2(east, -south)) - 45 * facing + 180) % 360 - 180, 6)
