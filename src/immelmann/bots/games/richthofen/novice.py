"""How the novice ranks the places in which a move can end."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, reduce

import numpy as np

from immelmann.bots.context import Context
from immelmann.bots.facts import EDGE_MARGIN
from immelmann.bots.games.richthofen import hit_tables
from immelmann.bots.games.richthofen.open_sky import OpenSkyMove
from immelmann.bots.games.richthofen.table_grid import TableMoveGrid
from immelmann.bots.move_grid import MoveGrid, Place
from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.core.state import BasePlane
from immelmann.rules.richthofen import board

_CRAMPED = 10.0  # hexes, for each by which a place is too near the edge
_NEARLY_AS_GOOD = 2  # hexes, which must be fewer than `_CRAMPED`


def places(context: Context, grid: MoveGrid) -> Iterator[Place]:
    """Yield the open places: those with a shot by their hits, and then the rest by nearness to the enemy.

    The first nearly always serves, so the places that are best in open sky are tried before all are scored.
    """
    enemy, tried = next(iter(context.enemies), None), []
    if enemy and isinstance(grid, TableMoveGrid):
        for tied in _best_in_open_sky(grid, enemy):
            while tied:
                tried.append(tied.pop(context.rng.randrange(len(tied))))
                yield tried[-1]
    left = grid.open.copy()
    for place in tried:
        left[place] = False
    if grid.hits:
        rows = grid.firing_rows
        hits = reduce(np.maximum, [each.take(rows, axis=0) for each in grid.hits.values()])
        scores = hits * (1 - grid.risk)
        firing = left.take(rows, axis=0) & (hits > 0)
        scores[~firing] = -np.inf
        yield from _best_first(context, rows, scores)
        left[rows] &= ~firing
    by_hex = -_CRAMPED * context.facts.cramped(grid.column, grid.row)
    if enemy:
        by_hex -= grid.distance(enemy.id)
    scores = by_hex[:, None] + _by_height(grid.risk, grid.altitude - enemy.altitude if enemy else 0)
    yield from _best_first(context, np.arange(len(scores)), np.where(left, scores, -np.inf))


def _best_in_open_sky(grid: TableMoveGrid, enemy: BasePlane) -> Iterator[list[Place]]:
    """Yield the best few open places in groups of equal score, unless shots of several kinds compete."""
    move, mover = grid.open_sky, grid.mover
    shots = [best for each in grid.attacks if (best := _best_shots(move, each.attacks))]
    if len(shots) == 1:
        yield [place for place in shots[0] if grid.is_free(*grid.where(*place))]
    elif not shots:
        seen = hexes.bearing(mover.at, mover.facing, enemy.at)
        for equals in _nearest(move, seen, enemy.altitude - mover.altitude):
            yield [place for place in equals if _is_free_with_room(grid, place)]


def _is_free_with_room(grid: TableMoveGrid, place: Place) -> bool:
    at, altitude = grid.where(*place)
    return board.room(at) >= EDGE_MARGIN and grid.is_free(at, altitude)


@lru_cache(maxsize=1024)
def _best_shots(move: OpenSkyMove, attacks: hit_tables.Attacks) -> list[Place]:
    """Return the places that tie for the best of these attacks, or none if no attack can score."""
    firing, scores = attacks.hits > 0, attacks.hits * (1 - move.risk)
    indexes, columns = (firing & (scores == scores.max())).nonzero()
    return list(zip(attacks.rows[indexes].tolist(), columns.tolist(), strict=True))


def _by_height(risk: Floats, gaps: Ints | int) -> Floats:
    """Return the score of each height, given its risk and the metres between it and the enemy's."""
    return -1e4 * risk - np.abs(gaps) / board.HEX_METRES


@lru_cache(maxsize=2048)
def _nearest(move: OpenSkyMove, seen: hexes.Offset, above: int) -> list[list[Place]]:
    """Return the best few places for closing on an enemy that is seen there, in groups of equal score."""
    (rows, columns), distances = move.open_places, hit_tables.distances_to(move, seen)
    scores = _by_height(move.risk, move.rises - above).take(columns) - distances.take(rows)
    by_score = defaultdict(list)
    for index in (scores > scores.max(initial=-np.inf) - _NEARLY_AS_GOOD).nonzero()[0].tolist():
        by_score[scores.item(index)].append((rows.item(index), columns.item(index)))
    return [by_score[score] for score in sorted(by_score, reverse=True)]


def _best_first(context: Context, rows: Ints, scores: Floats) -> Iterator[Place]:
    """Yield places by their scores, which are given for these rows of a grid."""
    for index in context.best_first(scores):
        row, column = divmod(index, scores.shape[1])
        yield rows.item(row), column
