"""Estimates how many MP each hex and facing of the board is from some goal."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from immelmann.bots.facts import Whole
from immelmann.bots.games.richthofen.hit_tables import DISTANCE, offset_index, turned_index
from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen import board

Goals = frozenset[tuple[Hex, int, float]]
"""Each goal is a hex, a facing, and the whole MP by which it is worse than the best goal."""

_Table = NDArray[np.int8]

_FAR = 99
_TURNS = {1: 1, 2: 3}  # the usual MP, by hexsides turned
_SHAPE = 6, board.COLUMNS + 2, board.ROWS + 2
_POSES = [(f, (c, r)) for f, c, r in np.ndindex(_SHAPE)]
# This has the flat index of the pose one hex ahead of each. Off the board it has that of a corner.
_AHEAD = np.ravel_multi_index(
    np.array([(f, *hexes.ahead(at, f)) if board.holds(at) else (0, 0, 0) for f, at in _POSES]).T, _SHAPE
).reshape(6, -1)


def _with_a_turn(mp: _Table) -> _Table:
    """Return the least MP for each facing, which is the first axis, if a turn either way may be paid for."""
    wrapped = np.concatenate([mp[-2:], mp, mp[:2]])
    for way, cost in _TURNS.items():
        mp = np.minimum(mp, np.minimum(wrapped[2 - way : 8 - way], wrapped[2 + way : 8 + way]) + cost)
    return mp


@lru_cache(maxsize=256)
def distances(goals: Goals) -> Floats:
    """Return the MP to the nearest goal by column, row and facing. A hex is flown before each turn."""
    found = np.full(_SHAPE, _FAR, np.int8)
    for at, facing, cost in goals:
        found[(facing, *at)] = cost
    flat = found.reshape(6, -1)
    while ((onward := 1 + _with_a_turn(flat).take(_AHEAD)) < flat).any():
        np.minimum(flat, onward, out=flat)
    return found.transpose(1, 2, 0).astype(np.float64)


@cache
def to_an_edge() -> Floats:
    """Return the MP that it takes to leave the board, by column, row and facing."""
    leaving = ((at, facing, 1.0) for facing, at in _POSES if board.holds(at) and board.faces_off(at, facing))
    return distances(frozenset(leaving))


def hexes_to(at: Hex) -> Floats:
    """Return the distance to a hex by column and row, with one entry for all facings."""
    column, row = np.ogrid[: _SHAPE[1], : _SHAPE[2]]
    return hexes.length(*hexes.offset(at, column, row))[..., None].astype(np.float64)


@cache
def _entering() -> _Table:
    """Return the MP in which an aircraft in open sky enters each hex, by its heading and the offset index."""
    entered = np.full((6, len(DISTANCE)), _FAR, np.int8)
    entered[0, offset_index(*hexes.DIRECTIONS[0])] = 1
    steps = [offset_index(*way) - offset_index(0, 0) for way in hexes.DIRECTIONS]
    for _ in range(board.COLUMNS + board.ROWS):
        onward = [np.roll(each, step) + 1 for each, step in zip(_with_a_turn(entered), steps, strict=True)]
        entered = np.minimum(entered, onward)
    return entered


def mp_to_enter(
    at: tuple[Whole, Whole], facing: Whole, to: tuple[Whole, Whole], headings: Sequence[int]
) -> Ints:
    """Return the MP that it takes to enter a hex on one of these headings, if no edge is in the way."""
    index = offset_index(0, 0) + turned_index(*hexes.offset(at, *to), facing)  # type: ignore[arg-type, type-var]
    turned = (np.asarray(headings) - np.asarray(facing)[..., None]) % 6
    least: Ints = _entering()[turned, index[..., None]].min(axis=-1).astype(np.int64)
    return least


def facing_into(at: Hex, facings: tuple[int, ...] = tuple(range(6)), hexes_off: int = 1) -> Goals:
    """Return as goals the places from which this hex lies so many hexes dead ahead, on these facings."""
    places = ((hexes.shift(at, *(-hexes_off * n for n in hexes.DIRECTIONS[f])), f) for f in facings)
    return frozenset((place, facing, 0.0) for place, facing in places if board.holds(place))
