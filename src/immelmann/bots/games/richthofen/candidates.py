"""Picks, from the many thousands of ends of a move, those that are worth putting to the learned value."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from immelmann.bots.evaluation import Evaluator
from immelmann.bots.facts import Facts
from immelmann.bots.games.richthofen.move_grid import Ends, RichthofenGrid
from immelmann.core.arrays import Floats, Ints

_OVERDIVE = 6  # The loss of the aircraft counts for only so many hits here, so that a gamble is considered.


class Breadth(NamedTuple):
    """So many places are taken from each list of those with a shot, and from each list of those without.

    A `varied` choice also has places that look poor by the rules of thumb, and slow ends as well as fast.
    """

    firing: int
    quiet: int
    varied: bool


def pick(
    facts: Facts,
    grid: RichthofenGrid,
    evaluator: Evaluator,
    breadth: Breadth,
    rng: np.random.Generator,
    routes: Sequence[Floats] = (),
) -> Ends:
    """Return the ends in the places that look best by several rules of thumb.

    Each of the `routes` gives the MP to somewhere that the aircraft may make for, by column, row and facing.
    """
    if not grid.open.any():
        return grid.ends_in(np.zeros(0, np.intp), np.zeros(0, np.intp), slow=False)
    nearest = min(grid.enemies, key=lambda each: facts.distance(grid.mover, each))
    position = evaluator.position(grid.mover, grid.column[:, None], grid.row[:, None], grid.altitude, nearest)
    plain = np.where(grid.open, position - _OVERDIVE * grid.risk, -np.inf)
    if grid.harm is not None:
        plain -= grid.harm
    reply = np.zeros(plain.shape)
    for enemy in grid.enemies:
        feared = "front" not in grid.state.planes[enemy.id].jammed and not facts.ends_first(
            grid.state, enemy.id
        )
        if feared and (hits := grid.reply(enemy.id)) is not None:
            reply += hits
    hits = np.maximum.reduce(list(grid.hits.values())) if grid.hits else np.zeros(plain.shape)
    chosen = np.zeros(plain.size, np.bool_)
    firing = np.flatnonzero((hits > 0) & grid.open)
    with_shot, answered = plain.take(firing) + hits.take(firing), reply.take(firing)
    for caution in (0.15, 0.5, 1.5) if breadth.varied else (0.2, 0.8):
        chosen[firing[_best(with_shot - caution * answered, breadth.firing)]] = True
    noise, apart = rng.random(plain.shape), grid.distance(nearest.id)[:, None]
    safe = np.where(grid.risk > 0, -np.inf, plain - 0.7 * reply)
    lists = [safe + 0.2 * noise - 0.02 * apart]
    if breadth.varied:
        lists += [safe + 2 * noise, safe + 0.8 * noise + 0.15 * apart]
    if len(grid.enemies) > 1:
        # They cannot all be avoided for long, and may have other targets.
        safe = safe + 0.4 * reply
        lists.append(safe + 0.5 * noise - 0.05 * apart)
    for sector in facts.sectors:
        inside = sector.holds_each(grid.column[:, None], grid.row[:, None], grid.altitude)
        lists.append(np.where(inside, safe + 0.5 * noise, -np.inf))
    for route in routes:
        # A grid has hexes that are off the board, and closed.
        far = route[grid.column % route.shape[0], grid.row % route.shape[1]].min(axis=1)[:, None]
        lists += [each + 0.2 * noise - 0.25 * far for each in (safe, plain - 0.1 * reply)]
    for scores in lists:
        # Each hex is offered at its best height only, so that the places differ.
        places = np.arange(len(scores)) * scores.shape[1] + scores.argmax(axis=1)
        chosen[places[_best(scores.take(places), breadth.quiet)]] = True
    return grid.ends_in(*np.divmod(np.flatnonzero(chosen), plain.shape[1]), slow=breadth.varied)


def _best(scores: Floats, most: int) -> Ints:
    """Return the indexes of the highest scores, leaving out any of minus infinity."""
    best = np.argsort(-scores, kind="stable")[:most]
    return best[scores[best] > -np.inf]
