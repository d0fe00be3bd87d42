"""M3 and M5: when a card or an overshoot would force an aircraft off the board, and where it then stops."""

from contextlib import suppress
from itertools import product

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex, Offset
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Budget, Cursor, Flight
from immelmann.rules.richthofen.notation import AHEAD, TURNS
from immelmann.rules.richthofen.state import Plane


def can_stay(flight: Flight, budget: Budget, cursor: Cursor, at: Hex, facing: int) -> bool:
    """Return whether a level path that has got so far can spend the rest of its MP on the board."""
    if not board.holds(at) or cursor.spent > budget.total:
        return False
    if cursor.spent == budget.total:
        return True
    for step in (AHEAD, *TURNS):
        with suppress(IllegalOrder):
            if can_stay(flight, budget, flight.step(budget, cursor, step), *flight.after(step, at, facing)):
                return True
    return False


def last_on_the_board(plane: Plane, end: Offset) -> Offset:
    """Return the last hex on the board along the straight line to `end`. Both are as the pilot sees them."""
    line = _line_to(end)
    return next(way for way in line if board.holds(hexes.shift(plane.at, *hexes.as_seen(way, -plane.facing))))


def _line_to(end: Offset) -> list[Offset]:
    """Return the hexes along the straight line from (0, 0) to `end`, the furthest first.

    Where the line runs between two hexes both are given, and the one that is further forward comes first.
    """
    length, line = hexes.length(*end), []
    for reach in range(length, -1, -1):
        ring = [way for way in product(range(-reach, reach + 1), repeat=2) if hexes.length(*way) == reach]
        gaps = {(q, r): _squared(q * length - end[0] * reach, r * length - end[1] * reach) for q, r in ring}
        nearest = [way for way, gap in gaps.items() if gap == min(gaps.values())]
        line += sorted(nearest, key=lambda way: way[0] + 2 * way[1])
    return line


def _squared(q: int, r: int) -> int:
    """Return the square of an offset's length, measured with a ruler and not in hexes."""
    return q * q + q * r + r * r
