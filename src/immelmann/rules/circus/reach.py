"""Every path of a plot, as arrays. They are listed for open sky, and the edges are a mask on the list."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Ints
from immelmann.core.hexes import Hex
from immelmann.rules.circus import board
from immelmann.rules.circus.flight import TurnMode


class Paths(NamedTuple):
    """Every path of up to so many points, those with the fewest turns first. Places count from the start."""

    steps: list[str]
    whole: Flags  # it spends every point
    column: Ints
    row: Ints
    facing: Ints
    box: Ints  # of all its hexes: west, east, north and south
    next_column: Ints  # of the hex ahead of its end
    next_row: Ints
    end: Ints  # equal where two paths end alike
    open_sky: Ints  # the first whole path to each end


@lru_cache(maxsize=512)
def paths(points: int, mode: TurnMode, facing: int, odd_column: bool) -> Paths:
    origin = (int(odd_column), 0)
    found = [("", points, origin, facing, 0, (origin[0], origin[0], 0, 0))]
    for steps, left, at, heading, run, box in found:
        if left:
            column, row = onward = hexes.ahead(at, heading)
            wider = min(box[0], column), max(box[1], column), min(box[2], row), max(box[3], row)
            found.append((steps + "F", left - 1, onward, heading, run + 1, wider))
        if run >= mode.run and left >= mode.cost:
            for turn, side in (("L", -1), ("R", 1)):
                found.append((steps + turn, left - mode.cost, at, (heading + side) % 6, 0, box))
    found.sort(key=lambda path: len(path[0]) - path[0].count("F"))
    table = np.array([(left, *at, way, *hexes.ahead(at, way), *box) for _, left, at, way, _, box in found]).T
    table[[1, 4, 6, 7]] -= origin[0]
    whole, end = table[0] == 0, (table[1] * 64 + table[2]) * 6 + table[3]
    open_sky = np.flatnonzero(whole)[np.sort(np.unique(end[whole], return_index=True)[1])]
    steps_of = [path[0] for path in found]
    return Paths(steps_of, whole, table[1], table[2], table[3], table[6:], table[4], table[5], end, open_sky)


def distinct(table: Paths, at: Hex, points: int, straight_earns: bool) -> Ints:
    """The rows of the legal plots from this hex, one for each result. Those that are not whole are exits."""
    column, row = at
    if points < column <= board.COLUMNS - points and points < row <= board.ROWS - points:
        return table.open_sky
    west, east, north, south = table.box
    inside = (
        (west > -column) & (east <= board.COLUMNS - column) & (north > -row) & (south <= board.ROWS - row)
    )
    beyond, below = table.next_column + column, table.next_row + row
    faces_off = (beyond < 1) | (beyond > board.COLUMNS) | (below < 1) | (below > board.ROWS)
    legal = np.flatnonzero(inside & (table.whole | faces_off))
    result = table.end[legal] * 4 + table.whole[legal]
    # The straight plot comes first. One that swerves to the same exit takes no photograph.
    result[0] += 2 * straight_earns
    return legal[np.sort(np.unique(result, return_index=True)[1])]
