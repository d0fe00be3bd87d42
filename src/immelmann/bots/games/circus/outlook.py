"""Inputs that tell the learned value where the next moves lead, which it would be slow to find for itself."""

from collections.abc import Iterator

import numpy as np

from immelmann.bots.facts import Facts
from immelmann.bots.value.inputs import Measures, winning_lead
from immelmann.core import hexes
from immelmann.core.arrays import Floats
from immelmann.rules.circus import board

_DIRECTIONS = np.array(hexes.DIRECTIONS).T
_SIGNS = np.array([1.0, -1.0]).reshape(2, 1, 1)
_HEX_WIDTH = 0.87  # This is in rows.
_NEVER = 99  # These are the turns to a sector that an aircraft cannot score.


def turns_to_climb(measures: Measures, altitude: Floats | int) -> Floats:
    """Return the plots with `CL` that take each aircraft up to this altitude."""
    short = np.maximum(0, altitude - measures["altitude"] - measures["climbed"])
    turns: Floats = short * measures["climb_steps"] / board.LEVEL
    return turns


def for_the_sector(facts: Facts, measures: Measures) -> Iterator[Floats]:
    """Yield how soon each aircraft can be in the first sector, and the result if both sides then stay."""
    if not facts.sectors:
        yield from [np.zeros(1)] * 8
        return
    sector, altitude, speed = facts.sectors[0], measures["altitude"], measures["speed"]
    column, row, facing = (measures[name].astype(np.intp) for name in ("column", "row", "facing"))
    q, r = hexes.offset(sector.at, column, row)
    run_q, run_r = _DIRECTIONS[:, facing] * (speed / 2)
    beyond = hexes.length(q + run_q, r + run_r) - sector.radius
    steps = turns_to_climb(measures, sector.lowest)
    # C5: each step costs speed, which only a level plot regains.
    climbing = steps + np.maximum(0, steps - (speed - measures["slowest"])) / 2
    flying = 1 + (beyond - speed / 2) / np.maximum(1, measures["top_speed"])
    turns = np.maximum(np.maximum(climbing, (altitude - sector.highest) / board.LEVEL), np.maximum(1, flying))
    yield from (np.minimum(2, turns / 3 - 1), 1 / turns, np.tanh(beyond / 3))
    yield (altitude + board.LEVEL <= sector.highest).astype(np.float64)
    yield (altitude - board.LEVEL >= sector.lowest).astype(np.float64)
    scores = np.array([sector.side != "german", sector.side != "allied"]).reshape(2, 1, 1)
    first = np.where(scores * measures["aloft"] > 0, turns, _NEVER).min(axis=1, keepdims=True)
    missed = np.minimum(first - 1, measures["turns_left"])
    lead, winning = measures["lead"] * _SIGNS + missed[::-1] - missed, winning_lead(measures)
    yield from (np.tanh((lead - winning) / 2), np.tanh((lead + winning) / 2), np.tanh(lead / (2 + winning)))


def after_half_a_move(own: Measures, other: Measures) -> Iterator[Floats]:
    """Yield how each of two enemies is placed for the point that the other passes in the next move."""
    east, south = other["east"] - own["east"], other["south"] - own["south"]
    own_east, own_south, his_east, his_south = (
        each[name] * (each["speed"] / 2) for each in (own, other) for name in ("nose_east", "nose_south")
    )
    yield own["nose_east"] * other["nose_east"] + own["nose_south"] * other["nose_south"]
    east, south = east + his_east, south + his_south
    distance = np.sqrt(east * east + south * south)
    ahead = (east * own["nose_east"] + south * own["nose_south"]) / np.maximum(1, distance)
    for each in (np.minimum(2, distance / 9), ahead * np.maximum(0, 1 - abs(distance - 9) / 12)):
        # The enemy's is that of the same pair, as the other side has it.
        yield from (each, each[::-1].swapaxes(1, 2))
    yield 1 / (1 + ((east - own_east) ** 2 + (south - own_south) ** 2) / 25)


def in_his_way(own: Measures, other: Measures) -> Floats:
    """Return how much nearer an aircraft is to an enemy's target than he is, or else to his way home."""
    if not other["at_stake"].any():
        return np.zeros(1)
    to_target = [
        np.hypot((each["column"] - other["goal_column"]) * _HEX_WIDTH, each["row"] - other["goal_row"])
        for each in (own, other)
    ]
    # The Germans' edge is the south one.
    to_edge = (own["row"] - other["row"]) * _SIGNS[:, None]
    nearer = np.where(other["at_stake"] > other["carried"], to_target[1] - to_target[0], to_edge)
    return np.where(other["at_stake"] > 0, np.tanh(nearer / 9), 0)
