"""What an enemy's next move could do to an aircraft, and at what price, in many positions at once.

These are inputs of the learned value, which could not work them out from the two aircraft's places. They are
estimates from tables of open sky and of front guns. Heights are counted in steps, and hits in sixteenths.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from immelmann.bots.facts import Facts
from immelmann.bots.games.richthofen import hit_tables
from immelmann.bots.games.richthofen.guns import BySpeed, attack_tables, cached_reply, gun_tables
from immelmann.bots.games.richthofen.hit_tables import GunTables, offset_index, turned_index
from immelmann.bots.games.richthofen.open_sky import OpenSkyMove, open_sky_move
from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Plane, State

Table = NDArray[Any]

_RADIUS = 24  # Every table covers so many hexes round an aircraft.
_LOWEST, _HEIGHTS = -18, 32  # It covers so many steps of height, from 18 below the aircraft upwards.
_ROWS = hit_tables.rows_within(_RADIUS)
_A_HIT = 16  # Hits are kept as bytes, in sixteenths.
_NEVER = 255  # No attack has this many, so it marks a place that cannot be reached.
# A place that cannot be reached has a least rise of this, and a greatest of minus this.
_OUT_OF_REACH = 100
# `trade` and `safe_trade` take these shares of the answer from the hits of an attack.
_CAUTIONS = np.array([0.5, 1.2]).reshape(2, 1, 1)
_HIGH_ESCAPES, _LOW_ESCAPES, _SECTOR_HEXES = 48, 16, 61  # At most so many hexes of each kind are tried.
_CORNER, _CENTRE = (1, 1), offset_index(0, 0)
_FACINGS = np.arange(6)[:, None]
_COLUMN, _ROW = np.mgrid[1 : board.COLUMNS + 1, 1 : board.ROWS + 1].reshape(2, -1)
_ON_THE_BOARD = np.zeros(len(_ROWS), np.bool_)
_ON_THE_BOARD[offset_index(*hexes.offset(_CORNER, _COLUMN, _ROW))] = True


class Poses(NamedTuple):
    """One aircraft in many positions. Each array has an entry for each, or one for all."""

    column: Ints
    row: Ints
    facing: Ints
    height: Ints
    speed: Ints
    hits: Ints
    armed: Ints


class Options(NamedTuple):
    """What the enemy can do in each position. The *answer* is the aircraft's best attack after his move.

    `threat` is the hits of his best attack. `trade` and `safe_trade` are the most by which those can exceed
    the defensive fire and a share of the answer. `cornered` is the least answer that he must allow. `claim`
    is 1 if he can end in the sector out of all reach, less if he can be answered there, and else 0.
    """

    threat: Floats
    trade: Floats
    safe_trade: Floats
    cornered: Floats
    claim: Floats


class _Mover(NamedTuple):
    """An aircraft's next move, with the tables of its front guns, which are empty if it cannot attack."""

    move: OpenSkyMove
    guns: BySpeed


class _Reach(NamedTuple):
    """The least and the greatest rise with which a move `ends` in each hex, and `aims` there by facing.

    `escapes` are some of its highest and lowest ends, as seen from each facing, and `rises` are theirs.
    """

    ends: Table
    aims: Table
    escapes: Ints
    rises: Ints


def _evenly(indexes: Ints, count: int) -> Ints:
    return indexes[np.arange(count) * len(indexes) // count] if len(indexes) else np.zeros(count, np.intp)


@lru_cache(maxsize=256)
def _reach(move: OpenSkyMove) -> _Reach:
    safe, rises = move.risk == 0, (move.rises // board.HEIGHT_STEP).astype(np.int8)
    rows = _ROWS[offset_index(move.q, move.r)]

    def spans(reached: Flags) -> Table:
        table = np.full((2, _ROWS.max() + 1, *reached.shape[1:-1]), _OUT_OF_REACH, np.int8)
        table[0, rows] = np.where(reached & safe, rises, _OUT_OF_REACH).min(axis=-1)
        table[1, rows] = np.where(reached & safe, -rises, _OUT_OF_REACH).min(axis=-1)
        table[:, 0] = _OUT_OF_REACH
        table[1] *= -1
        return table

    flown = np.flatnonzero(move.open.any(axis=0) & safe)
    places, levels = np.zeros((2, _HIGH_ESCAPES + _LOW_ESCAPES), np.intp)
    if len(flown):
        high, low = (np.flatnonzero(move.open[:, each]) for each in (flown[-1], flown[0]))
        rows_tried = np.concatenate([_evenly(high, _HIGH_ESCAPES), _evenly(low, _LOW_ESCAPES)])
        places = turned_index(move.q[rows_tried], move.r[rows_tried], _FACINGS)
        levels = rises[np.repeat([flown[-1], flown[0]], [_HIGH_ESCAPES, _LOW_ESCAPES])].astype(np.intp)
    return _Reach(spans(move.open), spans(move.aims != 0), np.broadcast_to(places, (6, len(levels))), levels)


def _sixteenths(hits: Floats) -> Table:
    return np.rint(np.clip(hits * _A_HIT, 0, _NEVER - 1)).astype(np.uint8)


@lru_cache(maxsize=256)
def _attacks(mover: _Mover) -> Table:
    """Return the best attack that a move could make, by row and height. Both outer heights have none."""
    table = np.zeros((_ROWS.max() + 1, _HEIGHTS), np.uint8)
    if mover.guns:
        best = cached_reply(mover.guns, mover.move)
        rows = best.rows(np.flatnonzero(_ROWS))
        if (hits := best.read(rows, (_LOWEST + 1) * board.HEIGHT_STEP, _HEIGHTS - 2)) is not None:
            table[1:, 1:-1] = _sixteenths(hits)
    return table


@lru_cache(maxsize=64)
def _spots(guns: GunTables) -> tuple[Ints, Ints, Ints]:
    """Return the hexes from which a target is attacked: as rows, as seen from each facing, and by facing."""
    table, facings = guns.attack
    rows = np.flatnonzero(facings >= 0)
    indexes = np.flatnonzero(hit_tables.rows_within(table.radius))[rows - 1]
    return rows, turned_index(*hit_tables.offset_of(indexes), _FACINGS), facings[rows]


@lru_cache(maxsize=256)
def _trades(guns: GunTables, defence: tuple[GunTables, ...], target: _Mover) -> Table:
    """Return the best of both trades, by spot, and by the lowest height reached and the first not reached."""
    (attack, _), (rows, spots, _) = guns.attack, _spots(guns)
    heights = np.arange(attack.cells.shape[1]) + attack.lowest // board.HEIGHT_STEP
    answer = _attacks(target)[_ROWS[spots[0] + _CENTRE]].take(heights - _LOWEST, axis=1, mode="clip")
    gain = attack.cells[rows] - sum(each.defence.cells[rows] for each in defence)
    net = _sixteenths(gain - _CAUTIONS * answer / _A_HIT)
    best = np.zeros((2, len(rows), len(heights) + 1, len(heights) + 1), np.uint8)
    for lowest in range(len(heights)):
        best[:, :, lowest, lowest + 1 :] = np.maximum.accumulate(net[:, :, lowest:], axis=2)
    return best


@cache
def _sector_hexes(at: hexes.Hex, radius: int) -> Ints:
    """Return the way to some of a sector's hexes from the board's corner, as seen from each facing."""
    inside = np.flatnonzero(hexes.length(*hexes.offset(at, _COLUMN, _ROW)) <= radius)
    some = _evenly(inside, min(len(inside), _SECTOR_HEXES))
    return turned_index(*hexes.offset(_CORNER, _COLUMN[some], _ROW[some]), _FACINGS)


class _Aircraft:
    """One of the two in each position. It has one of the `movers` in each, by its speed and its damage."""

    def __init__(self, config: GameConfig, state: State, plane: Plane, other: Plane, poses: Poses) -> None:
        moves_first = plane.side == config.moving_side(state)
        flight = config.flight(state, plane.id) if moves_first else config.parts.flight
        segment = state.segment + (0 if moves_first else 1)
        refused = moves_first and config.attack_refusal(state, plane.id, other.id)
        cases, which = np.unique((poses.hits * 2 + poses.armed) * 100 + poses.speed, return_inverse=True)
        self.movers: list[_Mover] = []
        for case in cases.tolist():
            (hits, loaded), speed = divmod(case // 100, 2), case % 100
            then = replace(plane, hits=hits, speed=speed)
            then = config.parts.damage.settle(config.cards[plane.id].ratings, then)
            move = open_sky_move(config, flight, config.limits(then), then)
            armed = loaded and not refused and "front" in config.working_guns(then, segment)
            self.movers.append(
                _Mover(move, attack_tables(config, then, move, other, segment) if armed else ())
            )
        self.which, self.facing, self.height = which, poses.facing, poses.height[:, None]
        self._q, self._r = hexes.offset(_CORNER, poses.column, poses.row)
        self._attacks = np.stack([_attacks(each) for each in self.movers])

    def place(self, facing: Ints | int) -> Ints:
        """Return the way to it from the board's corner, as seen from a facing, in a column."""
        return turned_index(self._q, self._r, facing)[:, None]

    def rows(self, places: Ints) -> Ints:
        """Return the tables' rows for places that are given as `place` does, from its own facing."""
        rows: Ints = _ROWS[places + (_CENTRE - self.place(self.facing))]
        return rows

    def attack_on(self, rows: Ints, heights: Ints) -> Table:
        """Return its best attack on each of these rows, at these heights."""
        columns = np.minimum(np.maximum(heights - self.height - _LOWEST, 0), _HEIGHTS - 1)
        first = self.which[:, None] * self._attacks[0].size
        hits: Table = self._attacks.take(first + rows * _HEIGHTS + columns)
        return hits

    def read(self, tables: Sequence[Table], indexes: Ints) -> Table:
        """Return both halves of each mover's table at these flat indexes."""
        flat = np.concatenate([each.reshape(2, -1) for each in tables], axis=1)
        halves: Table = flat.take(indexes + self.which[:, None] * tables[0][0].size, axis=1)
        return halves


def options(facts: Facts, state: State, enemy: Plane, own: Plane, his: Poses, mine: Poses) -> Options:
    """Return the options of an enemy who moves in this state's segment.

    This reads whether guns are jammed, so the state must be one that a bot has imagined.
    """
    config = facts.config
    firer, target = _Aircraft(config, state, enemy, own, his), _Aircraft(config, state, own, enemy, mine)
    reaches = [_reach(each.move) for each in firer.movers]
    threat = firer.attack_on(firer.rows(target.place(firer.facing)), target.height)[:, 0]
    trades = np.zeros((2, 1))
    if threat.any():
        guns = gun_tables(config, enemy, "front", own, state.segment)
        manned = config.working_guns(own, state.segment)
        defence = tuple(gun_tables(config, own, gun, enemy, state.segment) for gun in manned)
        trades = np.minimum(threat, _best_trades(firer, reaches, target, guns, defence))
    claim = _claim(facts, firer, reaches, target) if facts.sectors else np.zeros(1)
    hits = threat, *trades, _cornered(firer, reaches, target)
    return Options._make([*(each / _A_HIT for each in hits), claim])


def _best_trades(
    firer: _Aircraft,
    reaches: list[_Reach],
    target: _Aircraft,
    guns: GunTables,
    defence: tuple[GunTables, ...],
) -> Table:
    (attack, _), (_, spots, facings) = guns.attack, _spots(guns)
    turned, heights = (firer.facing - target.facing) % 6, attack.cells.shape[1]
    rows = firer.rows(target.place(firer.facing) + spots[turned])
    rows = rows * _ON_THE_BOARD[target.place(0) + _CENTRE + spots[-target.facing % 6]]
    rises = firer.read([each.aims for each in reaches], rows * 6 + ((facings - _FACINGS) % 6)[turned])
    # These count from the lowest height in the table of attacks, and none is under the ground.
    bottom = target.height + attack.lowest // board.HEIGHT_STEP
    lowest = np.minimum(np.maximum(rises[0] + (firer.height - bottom), np.maximum(0, 1 - bottom)), heights)
    beyond = np.minimum(np.maximum(rises[1] + (firer.height - bottom + 1), 0), heights)
    indexes = (np.arange(len(facings)) * (heights + 1) + lowest) * (heights + 1) + beyond
    best: Table = target.read([_trades(guns, defence, each) for each in target.movers], indexes).max(axis=2)
    return best


def _cornered(firer: _Aircraft, reaches: list[_Reach], target: _Aircraft) -> Table:
    escapes = np.stack([each.escapes for each in reaches])
    heights = np.maximum(1, firer.height + np.stack([each.rises for each in reaches])[firer.which])
    rows = target.rows(firer.place(target.facing) + escapes[firer.which, (target.facing - firer.facing) % 6])
    on_the_board = _ON_THE_BOARD[firer.place(0) + _CENTRE + escapes[firer.which, -firer.facing % 6]]
    least: Table = np.where(on_the_board, target.attack_on(rows, heights), 5 * _A_HIT).min(axis=1)
    return least


def _claim(facts: Facts, firer: _Aircraft, reaches: list[_Reach], target: _Aircraft) -> Floats:
    """Try the highest and the lowest that he can be in each hex of the first sector."""
    sector = facts.sectors[0]
    inside = _sector_hexes(sector.at, sector.radius)
    lowest, highest = firer.read([each.ends for each in reaches], firer.rows(inside[firer.facing]))
    lowest = np.maximum(lowest + firer.height, max(1, -(-sector.lowest // board.HEIGHT_STEP)))
    highest = np.minimum(highest + firer.height, sector.highest // board.HEIGHT_STEP)
    rows = target.rows(inside[target.facing])
    answers = np.minimum(target.attack_on(rows, lowest), target.attack_on(rows, highest))
    least = np.where(lowest <= highest, answers, _NEVER).min(axis=1)
    claim: Floats = (least < _NEVER) / (1 + least / (2 * _A_HIT))
    return claim
