"""Values what-ifs after the fire, the sectors, the escapes and the next roll for order."""

from typing import cast

import numpy as np

from immelmann.bots.games.patrol.reader import NO_FIRE, NOBODY, PatrolReader
from immelmann.bots.value.learned import LearnedValue, rounded
from immelmann.bots.value.positions import Positions
from immelmann.core.arrays import Floats, Ints
from immelmann.core.scoring import FOR_ONE_LEFT
from immelmann.rules.patrol.going_home import QUIET_TURNS, TURNS_OUTSIDE
from immelmann.rules.patrol.sequence import HEIGHT_GAP
from immelmann.rules.patrol.variants import indy_scoring

_SIGNS = np.array([1, -1]).reshape(2, 1, 1)
_TWO_DICE = np.convolve(np.ones(6), np.ones(6))
# Two dice less two others come to each number from -10 to 10 in so many ways.
_WAYS = np.convolve(_TWO_DICE, _TWO_DICE)
_FIRST = (_WAYS.cumsum() - _WAYS / 2) / _WAYS.sum()
"""This is the chance of moving first (P3), with from 10 less to 10 more than the other added to the roll."""

# A burst that strikes scores from 2 to 7 ninths of twice its mean, by the second die (P11).
_BY_DIE = np.arange(2, 8) / 4.5


def chances_after_fire(value: LearnedValue, side: str, positions: Positions, bands: int) -> Floats:
    """Return a side's chance once the fire that is due has been rolled, and the turn ended if all have moved.

    Each target may be missed, hit or put out of the fight. Its hits are taken in 1, 2, 3 or 6 `bands`, and
    with none only their mean is valued. The effects of the dice at different targets are added up.
    """
    size, measures = positions.size, positions.measures
    if (measures["has_moved"] >= measures["aloft"]).all():
        source, weight, positions = _rolled(
            value, _turn_ended(cast(PatrolReader, value.reader), positions), bands
        )
        rows, chance, positions = _in_both_orders(positions)
        source, weight = source[rows], weight[rows] * chance
    else:
        source, weight, positions = _rolled(value, positions, bands)
    return rounded(np.clip(np.bincount(source, weight * value.chances(side, positions), size), 0, 1))


def _turn_ended(reader: PatrolReader, positions: Positions) -> Positions:
    """Return the positions with the sectors scored, and without the aircraft that escape (P1, P17)."""
    measures = positions.measures
    column, row, altitude = (measures[name].astype(np.int64) for name in ("column", "row", "altitude"))
    aloft = measures["aloft"]
    outside = (measures["turns_outside"] + 1) * reader.config.outside(column, row)
    escaping = measures["escaping"] * (1 - measures["fires"])
    quiet = (measures["quiet_turns"] + 1) * escaping * (measures["incoming"] == 0)
    leaves = ((outside >= TURNS_OUTSIDE) | (quiet >= QUIET_TURNS)) * measures["flies_normally"] * aloft
    positions = positions.changed(turns_outside=outside, escaping=escaping, quiet_turns=quiet)
    lead = measures["lead"]
    for sector in reader.facts.sectors:
        inside = sector.holds_each(column, row, altitude) * (aloft - leaves)
        lead = lead + sector.scorer(inside) * reader.for_a_sector
    turns_left, has_moved = measures["turns_left"] - 1, np.zeros((*aloft.shape[:2], 1))
    return without(reader, positions.changed(lead=lead, turns_left=turns_left, has_moved=has_moved), leaves)


def without(reader: PatrolReader, positions: Positions, leaves: Floats) -> Positions:
    """Return the positions once each aircraft has escaped where `leaves` is 1, which is shaped as `aloft`."""
    if not leaves.any():
        return positions
    lead = positions.measures["lead"] - FOR_ONE_LEFT * (leaves * _SIGNS).sum(axis=(0, 1))
    fled = leaves * (not indy_scoring.is_in_play(reader.config))
    return positions.changed(lead=lead, aloft=positions.measures["aloft"] - leaves, fled=fled)


def _rolled(value: LearnedValue, positions: Positions, bands: int) -> tuple[Ints, Floats, Positions]:
    """Return each outcome of the dice, as the index of its position, its weight, and what it leaves.

    In an outcome of the dice at one target, each other takes its mean. The outcome in which all take their
    mean has the weight that makes the total 1, and that may be below zero.
    """
    size, everywhere = positions.size, np.arange(positions.size)
    targets = [each for each in positions.slots if positions.of(each, "incoming").any()]
    sources, weights, rest = list[Ints](), list[Floats](), np.ones(size)
    scored: dict[str, tuple[slice, Floats, Floats]] = {}
    for target in targets:
        incoming, missed, peril = (
            np.broadcast_to(positions.of(target, name), size) for name in ("incoming", "missed", "peril")
        )
        rows = np.flatnonzero(incoming)
        mean, survives = incoming[rows] / (1 - missed[rows]), np.maximum(0, 1 - missed - peril)[rows]
        outcomes = [(peril[rows], mean)]
        if bands:
            shares = _BY_DIE.reshape(bands, -1).mean(axis=1)
            outcomes += [(missed[rows], 0 * mean), *((survives / bands, mean * each) for each in shares)]
        chances, hits = (np.array(each) for each in zip(*outcomes, strict=True))
        rest[rows] -= chances.sum(axis=0)
        first = sum(len(each) for each in sources)
        scored[target] = (
            slice(first, first + hits.size),
            hits.ravel(),
            np.where(np.arange(hits.size) < len(rows), 1.0, 0.0),
        )
        sources.append(np.tile(rows, len(outcomes)))
        weights.append(chances.ravel())
    needed = abs(rest) > 1e-9
    source, weight = np.concatenate([*sources, everywhere[needed]]), np.concatenate([*weights, rest[needed]])
    shape = (*positions.measures["aloft"].shape[:2], 1)
    after = positions.changed(**{name: np.full(shape, each) for name, each in NO_FIRE.items()}).take(source)
    for target, (own, hits, falls) in scored.items():
        taken, down = np.broadcast_to(positions.of(target, "incoming"), size)[source], np.zeros(len(source))
        taken[own], down[own] = hits, falls
        after = value.struck(after, target, taken, down)
    return source, weight, after


def _in_both_orders(positions: Positions) -> tuple[Ints, Floats, Positions]:
    """Return each position in two opposite orders of movement, with its index and the chance of that order.

    The sides take turns in them, and the chance is that of the first aircraft of each side. A tailer moves
    after his quarry.
    """
    measures = positions.measures
    (roll, altitude, quarry) = (measures[name][:, 0] for name in ("roll", "altitude", "quarry"))
    allies_first = np.interp(roll[0] - roll[1], np.arange(-10, 11), _FIRST, left=0, right=1)
    if measures["aloft"].shape[1] == 1:
        gap = (altitude[1] - altitude[0]) * measures["flies_normally"].all(axis=(0, 1))
        allies_first = np.where(abs(gap) >= HEIGHT_GAP, gap > 0, allies_first)
        allies_first = np.where((quarry != NOBODY).any(axis=0), 1, allies_first)
    chance = np.broadcast_to([allies_first, 1 - allies_first], (2, positions.size))
    reverse, rows = np.nonzero(chance)
    positions = positions.take(rows)
    place = (2 * measures["number"] + np.arange(2).reshape(2, 1, 1)) * (1 - 2 * reverse)
    quarries = np.broadcast_to(positions.measures["quarry"], place.shape).astype(np.intp)
    behind = np.take_along_axis(place[::-1], np.maximum(0, quarries), axis=1) + 0.5
    return rows, chance[reverse, rows], positions.changed(place=np.where(quarries == NOBODY, place, behind))
