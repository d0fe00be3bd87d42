"""Turns `Positions` into the numbers that the network is given. Each side is described from its own view."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from immelmann.bots.value.positions import Positions
from immelmann.bots.value.reader import PositionReader
from immelmann.core import hexes
from immelmann.core.arrays import Floats

AnyReader = PositionReader[Any, Any, Any]
Measures = Mapping[str, Floats]

_SIGNS = np.array([[1.0], [-1.0]])
_HEX_WIDTH = math.sqrt(3) / 2


class Inputs(NamedTuple):
    """The last axis of each array runs over the positions, and the first of all but `aloft` over the inputs.

    Between them `whole` has the side, `aircraft` the side and the aircraft, and `pairs` also the enemy.
    """

    whole: Floats
    aircraft: Floats
    pairs: Floats
    aloft: Floats


def inputs_of(reader: AnyReader, positions: Positions, dtype: DTypeLike = np.float64) -> Inputs:
    """Return the inputs of some positions. A mirror image of a position has the same."""
    measures, size = _with_geometry(reader, positions.measures), positions.size
    flight = measures["aloft"].shape[1]
    by_aircraft = {name: values for name, values in measures.items() if values.ndim == 3}
    own = {name: values[:, :, None] for name, values in by_aircraft.items()}
    other = {name: values[::-1, None] for name, values in by_aircraft.items()}
    return Inputs(
        _stacked((2, size), dtype, _whole(reader, measures)),
        _stacked(
            (2, flight, size),
            dtype,
            _aircraft(reader, measures),
            _sector(reader, measures),
            _mission(reader, measures),
            _edges(reader, measures),
            reader.aircraft_inputs(measures),
        ),
        _stacked(
            (2, flight, flight, size), dtype, _pairs(reader, own, other), reader.pair_inputs(own, other)
        ),
        np.broadcast_to(np.asarray(measures["aloft"], dtype), (2, flight, size)),
    )


def _stacked(shape: tuple[int, ...], dtype: DTypeLike, *groups: Iterable[Any]) -> Floats:
    rows = [each for group in groups for each in group]
    stacked: Floats = np.empty((len(rows), *shape), dtype)
    for number, row in enumerate(rows):
        stacked[number] = row
    return stacked


def _within(values: Any, limit: float) -> Floats:
    limited: Floats = np.minimum(np.maximum(values, -limit), limit)
    return limited


def _centre(reader: AnyReader, column: Any, row: Any) -> tuple[Floats, Floats]:
    """Return how far east and south the centre of a hex or square is."""
    if reader.facts.grid is hexes:
        return column * _HEX_WIDTH, row + (1 - np.asarray(column, np.int64) % 2) / 2
    return column, row


def _with_geometry(reader: AnyReader, measures: Measures) -> Measures:
    """Return the measures with each aircraft's centre, the direction of its nose, and its `levels`."""
    facings = len(reader.facts.grid.FACINGS)
    angles, facing = np.arange(facings) * (2 * np.pi / facings), measures["facing"].astype(np.intp)
    east, south = _centre(reader, measures["column"], measures["row"])
    nose = {"nose_east": np.sin(angles)[facing], "nose_south": -np.cos(angles)[facing]}
    levels = (measures["altitude"] + measures["climbed"]) / reader.level
    return {**measures, **nose, "east": east, "south": south, "levels": levels}


def _towards(own: Measures, east: Any, south: Any) -> tuple[Floats, Floats, Floats]:
    """Return the distance to a point, and the cosine and sine of its bearing off the nose."""
    across, down = east - own["east"], south - own["south"]
    distance = np.sqrt(across * across + down * down)
    scale = 1 / np.maximum(distance, 0.5)
    ahead = (across * own["nose_east"] + down * own["nose_south"]) * scale
    return distance, ahead, (down * own["nose_east"] - across * own["nose_south"]) * scale


def winning_lead(measures: Measures) -> Floats:
    """Return the lead at which a draw turns into a win."""
    lead: Floats = np.maximum(0.5, measures["margin"] - 0.5)
    return lead


def _whole(reader: AnyReader, measures: Measures) -> Iterator[Any]:
    facts, aloft = reader.facts, measures["aloft"]
    lead, turns = measures["lead"] * _SIGNS, measures["turns_left"]
    yield from (_within(lead / 10, 3), turns / 20, 2 / (1 + turns), measures["margin"] / 10)
    yield bool(facts.sectors)
    beyond = lead - _SIGNS[:, None] * winning_lead(measures)
    yield from (*np.tanh(beyond / 2), *np.tanh(beyond / 8), *_within(beyond / (turns + 0.5), 2))
    # A sector gives a point a turn, so these say whether it can still change the result.
    yield from (*np.tanh((beyond + turns) / 2), *np.tanh((beyond - turns) / 2))
    for name, scale in (("aloft", 0.5), ("life", 2), ("fire", 0.5)):
        total = np.log(scale + (measures[name] * aloft).sum(axis=1))
        yield total - total[::-1]
    yield np.log(np.maximum(1, aloft.sum(axis=1)))
    for name in ("at_stake", "carried"):
        points = (measures[name] * aloft).max(axis=1)
        yield points / 10
        yield np.tanh((lead + points - points[::-1]) / 4)


def _aircraft(reader: AnyReader, measures: Measures) -> Iterator[Any]:
    life = measures["life"]
    yield from (np.log(1 + life) - 2, 2 / (1 + life), measures["fire"] / 2, measures["doom"] / 10)
    yield measures["speed"] / reader.stride - 1
    yield from (measures[name] for name in ("turn_rating", "climb_rating", "has_moved", "moves_next"))
    yield measures["speed_rating"] - math.log(reader.stride)
    yield measures["climbed"] / reader.level
    yield 1 / np.maximum(1, measures["altitude"] / reader.level)


def _sector(reader: AnyReader, measures: Measures) -> Iterator[Any]:
    """Yield how each aircraft is placed for the first sector, if there is one."""
    facts = reader.facts
    if not facts.sectors:
        yield from [0.0] * 11
        return
    sector = facts.sectors[0]
    distance, ahead, _ = _towards(measures, *_centre(reader, *sector.at))
    outside = sector.outside[measures["column"].astype(np.int64), measures["row"].astype(np.int64)]
    above = np.maximum(0, measures["altitude"] - sector.highest) / reader.level
    below = np.maximum(0, sector.lowest / reader.level - measures["levels"])
    at_its_height = (above == 0) & (measures["altitude"] >= sector.lowest)
    yield np.array([sector.side != "german", sector.side != "allied"]).reshape(2, 1, 1)
    yield from (sector.radius / 5, _within(outside / reader.stride, 3), outside == 0, at_its_height)
    yield (outside == 0) & at_its_height
    yield from (ahead, ahead * _within(distance / reader.stride, 1))
    yield from (_within(above, 3), _within(below, 3), np.tanh(below * np.exp(-measures["climb_rating"]) / 4))


def _mission(reader: AnyReader, measures: Measures) -> Iterator[Any]:
    at_stake, carried = measures["at_stake"], measures["carried"]
    if not at_stake.any():
        yield from [0.0] * 9
        return
    outward, homeward = at_stake > carried, (at_stake > 0) & (at_stake <= carried)
    distance, ahead, aside = _towards(
        measures, *_centre(reader, measures["goal_column"], measures["goal_row"])
    )
    yield from (at_stake / 10, carried / 10, homeward)
    yield from (outward * distance / reader.stride / 2, outward * ahead)
    yield outward * (ahead > 0) / (1 + abs(aside) * distance)
    signs = _SIGNS[:, None]
    # The Allies' own edge is the north one.
    moves_home = np.where(signs > 0, measures["row"], reader.facts.board.get("rows", 0) + 1 - measures["row"])
    moves_home = moves_home / np.maximum(1, measures["speed"])
    yield from (homeward * _within(moves_home / 3, 3), homeward * -signs * measures["nose_south"])
    yield (at_stake > 0) * np.tanh(
        (measures["turns_left"] - moves_home - outward * distance / reader.stride) / 3
    )


def _edges(reader: AnyReader, measures: Measures) -> Iterator[Any]:
    """Yield how near the edge each aircraft is now, and would be after half a move straight on."""
    board = reader.facts.board
    for run in (0, reader.stride / 2):
        if "columns" not in board:
            yield 0.0
            continue
        column, row = (
            measures["column"] + run * measures["nose_east"],
            measures["row"] + run * measures["nose_south"],
        )
        room = np.minimum(
            np.minimum(column - 1, board["columns"] - column), np.minimum(row - 1, board["rows"] - row)
        )
        yield np.maximum(0, 1 - room / 6)


def _pairs(reader: AnyReader, own: Measures, other: Measures) -> Iterator[Any]:
    distance, ahead, aside = _towards(own, other["east"], other["south"])
    # The enemy's bearings are those of the same pair, as the other side has it.
    his_ahead, his_aside = (each[::-1].swapaxes(1, 2) for each in (ahead, aside))
    moves = distance / reader.stride
    near, in_reach = 1 / (1 + 4 * moves * moves), np.maximum(0, 1 - abs(moves - 1.5) / 1.5)
    above = (own["altitude"] - other["altitude"]) / reader.level
    yield from (_within(moves / 2, 2), near, in_reach, ahead, his_ahead, aside * his_aside)
    yield from (near * ahead, near * his_ahead, in_reach * ahead, in_reach * his_ahead)
    yield from (_within(above, 1), _within(above / 2, 2), np.maximum(0, 1 - abs(above)))
    yield np.tanh(own["levels"] - other["levels"])
    yield from (own[name] - other[name] for name in ("turn_rating", "climb_rating"))
    yield 3 * (own["speed_rating"] - other["speed_rating"])
