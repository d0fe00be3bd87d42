"""Estimates how many MP each hex and facing of the board is from some goal."""

from functools import lru_cache

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Floats
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen import board

Goals = frozenset[tuple[Hex, int, float]]
"""Each goal is a hex, a facing, and the MP by which it is worse than the best goal."""

_FAR = 99.0
_TURNS = {0: 0.0, 1: 1.0, -1: 1.0, 2: 3.0, -2: 3.0}  # the usual MP, by hexsides turned
_SHAPE = board.COLUMNS + 2, board.ROWS + 2, 6
_COLUMN, _ROW = np.mgrid[1 : board.COLUMNS + 1, 1 : board.ROWS + 1]
_AHEAD = np.array([[[hexes.ahead((c, r), f) for f in range(6)] for r in _ROW[0]] for c in _COLUMN[:, 0]])


@lru_cache(maxsize=256)
def distances(goals: Goals) -> Floats:
    """Return the MP to the nearest goal by column, row and facing. A hex is flown before each turn."""
    found = np.full(_SHAPE, _FAR)
    for at, facing, cost in goals:
        found[(*at, facing)] = cost
    inside = found[1:-1, 1:-1]
    while True:
        turned = np.minimum.reduce([np.roll(found, way, axis=2) + cost for way, cost in _TURNS.items()])
        onward = 1 + turned[_AHEAD[..., 0], _AHEAD[..., 1], np.arange(6)]
        if not (onward < inside).any():
            return found
        np.minimum(inside, onward, out=inside)


def facing_into(at: Hex, facings: tuple[int, ...] = tuple(range(6)), hexes_off: int = 1) -> Goals:
    """Return as goals the places from which this hex lies so many hexes dead ahead, on these facings."""
    places = ((hexes.shift(at, *(-hexes_off * n for n in hexes.DIRECTIONS[f])), f) for f in facings)
    return frozenset((place, facing, 0.0) for place, facing in places if board.holds(place))
