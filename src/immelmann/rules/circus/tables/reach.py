"""Every path that a plot can take, as arrays.

The paths are listed for open sky from the rules' own `next_steps`, and the edges then strike some of them
out.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Ints
from immelmann.core.hexes import Hex
from immelmann.rules.circus.board import COLUMNS, ROWS
from immelmann.rules.circus.flight import Flight, TurnMode, next_steps

_DIRECTIONS = np.array(hexes.DIRECTIONS, np.int8)


class Reach(NamedTuple):
    """The distinct ends of a plot at one speed. `path` gives each end's index into `all_paths`."""

    path: Ints
    column: Ints
    row: Ints
    facing: Ints
    exits: Flags


@lru_cache(maxsize=128)
def all_paths(flight: Flight, mode: TurnMode, speed: int) -> tuple[list[str], Flags]:
    """Return the steps of every path, finished or not, and which of them spend every point.

    Those with the fewest turns come first.
    """
    found = [("", speed)]
    for flown, points in found:
        found += [(flown + step, left) for step, left in next_steps(flight, mode, flown, points)]
    found.sort(key=lambda path: len(path[0]) - path[0].count("F"))
    return [flown for flown, _ in found], np.array([left == 0 for _, left in found])


@lru_cache(maxsize=512)
def _open_sky(flight: Flight, mode: TurnMode, speed: int, facing: int, parity: int) -> tuple[Ints, Ints]:
    """Lay out `all_paths` from a hex in an even or an odd column, with places counted from that hex.

    The first array has a column for each path. Its rows are the column, row and facing of the end, a number
    that is equal where two ends are, the column and row of the hex ahead, and the path's bounds to the west,
    east, north and south. The second array lists the first whole path to each end.
    """
    steps, whole = all_paths(flight, mode, speed)
    letters = np.array(steps, "S").view("S1").reshape(len(steps), -1)
    facings = (facing + (letters == b"R").cumsum(1, np.int8) - (letters == b"L").cumsum(1, np.int8)) % 6
    q, r = np.where(letters == b"F", _DIRECTIONS.T[:, facings], 0).cumsum(2, np.int8)
    rows = hexes.shift((parity, 0), q, r)[1]
    ahead = hexes.shift((parity, 0), *(np.array([q[:, -1], r[:, -1]]) + _DIRECTIONS[facings[:, -1]].T))
    end = np.array([q[:, -1], rows[:, -1], facings[:, -1]], np.int64)
    same = (end[0] * 64 + end[1]) * 6 + end[2]
    bounds = [bound(each, 1, initial=0) for each in (q, rows) for bound in (np.min, np.max)]
    table = np.array([*end, same, ahead[0] - parity, ahead[1], *bounds])
    return table, _firsts(np.flatnonzero(whole), same[whole])


def _firsts(paths: Ints, results: Ints) -> Ints:
    """Return the first of the paths that give each result, in their order."""
    return paths[np.sort(np.unique(results, return_index=True)[1])]


@lru_cache(maxsize=64)
def reach(flight: Flight, mode: TurnMode, speed: int, at: Hex, facing: int, photographs: bool) -> Reach:
    """Return one legal path for each distinct result from this hex.

    If the straight plot takes `photographs`, it differs from one that swerves to the same exit.
    """
    (column, row), whole = at, all_paths(flight, mode, speed)[1]
    table, paths = _open_sky(flight, mode, speed, facing, column % 2)
    if not (speed < column <= COLUMNS - speed and speed < row <= ROWS - speed):
        same, next_column, next_row, west, east, north, south = table[3:]
        inside = (west > -column) & (east <= COLUMNS - column) & (north > -row) & (south <= ROWS - row)
        next_column, next_row = next_column + column, next_row + row
        at_the_edge = (next_column < 1) | (next_column > COLUMNS) | (next_row < 1) | (next_row > ROWS)
        legal = np.flatnonzero(inside & (whole | at_the_edge))
        results = same[legal] * 4 + whole[legal]
        if photographs:
            results[0] += 2
        paths = _firsts(legal, results)
    return Reach(paths, table[0][paths] + column, table[1][paths] + row, table[2][paths], ~whole[paths])
