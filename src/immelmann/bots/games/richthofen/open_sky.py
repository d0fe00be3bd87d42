"""Every end of one aircraft's move far from any edge, at all speeds and heights, as its pilot sees them."""

import dataclasses
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Ints
from immelmann.core.fire_orders import Ammo
from immelmann.core.hexes import Hex, Offset
from immelmann.core.house_rules.in_force import RulesInForce
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Budget, Flight, Setting
from immelmann.rules.richthofen.gunnery import Gunnery
from immelmann.rules.richthofen.notation import AHEAD, Step
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.sighting import EnemyPose, Sighting
from immelmann.rules.richthofen.state import Plane, Status, Trail
from immelmann.rules.richthofen.tables import reach
from immelmann.rules.richthofen.tables.caches import is_tabulable, rules_given
from immelmann.rules.richthofen.variants.five_second import ended_by_entering_a_hex

_MIDDLE = (board.COLUMNS // 2 + 1, board.ROWS // 2 + 1)
_NO_CEILING = 20_000

STAND_IN = Plane(
    id="", side="allied", at=_MIDDLE, facing=0, altitude=10_000, speed=1, ammo=Ammo(front=0, rear=0)
)
"""This aircraft takes the place of a real one in tables that many share, where the parts are tabulable."""


class BudgetEnds(NamedTuple):
    """One budget's reach table, with the offset from the start and the facing of each distinct end."""

    table: reach.ReachTable
    q: Ints
    r: Ints
    facing: Ints


@lru_cache(maxsize=512)
def budget_ends(flight: Flight, sighting: Sighting, budget: Budget) -> BudgetEnds:
    table = reach.open_sky(flight, sighting, budget)
    ends = table.ends(table.first_rows, _MIDDLE)
    return BudgetEnds(table, *hexes.offset(_MIDDLE, ends.column, ends.row), ends.facing)


@lru_cache(maxsize=512)
def aiming_endings(sighting: Sighting, gunnery: Gunnery, graph: reach.StepGraph) -> Flags:
    """Return which of a graph's endings let the front guns attack an enemy that is dead ahead."""
    ahead = EnemyPose(hexes.DIRECTIONS[0], 0)
    aiming = [sighting.sights(gunnery, "front", True, ahead, ending) for ending in graph.endings]
    return np.array(aiming, np.bool_)


@lru_cache(maxsize=512)
def _poses(flight: Flight, sighting: Sighting, gunnery: Gunnery, budget: Budget) -> Flags:
    """Return where a budget's moves end, and then where they let the front guns attack.

    Each is by `q`, `r` and facing, for a square whose middle is the start.
    """
    table, q, r, facing = budget_ends(flight, sighting, budget)
    aiming = aiming_endings(sighting, gunnery, table.graph)[table.ending]
    poses = np.zeros((2, table.graph.width, table.graph.width, 6), np.bool_)
    q, r = q + table.graph.radius, r + table.graph.radius
    poses[0, q, r, facing] = True
    poses[1, q, r, facing] = np.logical_or.reduceat(aiming, table.first_rows)
    return poses


@lru_cache(maxsize=4096)
def path_to(
    flight: Flight, sighting: Sighting, budget: Budget, way: Offset, facing: int, aiming: Gunnery | None
) -> tuple[Step, ...] | None:
    """Return the path that turns least to an end, as the pilot sees that, or None if there is none.

    If a gunnery is given, the path must let its front guns attack.
    """
    table = budget_ends(flight, sighting, budget).table
    path = table.path_to(way, facing, aiming_endings(sighting, aiming, table.graph) if aiming else None)
    return None if path is None else tuple(path)


class OpenSkyMove:
    """Where one aircraft can end its move in open sky, and where it can then attack with its front guns.

    `q` and `r` give the offset of each hex, and `rises` and `risk` have an entry for each change of height.
    `ends` and `aims` are by hex, facing and rise, and have a bit for each of `speeds`. `open` is by hex and
    rise. `settings` are the aircraft's legal ones.
    """

    def __init__(
        self, flight: Flight, sighting: Sighting, gunnery: Gunnery, settings: tuple[Setting, ...]
    ) -> None:
        self.flight, self.sighting = flight, sighting
        self.settings = {(each.speed, each.rise): each for each in settings}
        self.speeds = sorted({speed for speed, _ in self.settings}, reverse=True)
        rises = [rise for _, rise in self.settings] or [0]
        self.rises: Ints = np.arange(min(rises), max(rises) + 1, board.HEIGHT_STEP)
        self.risk = np.zeros(len(self.rises))
        self.radius = 1 + max((each.budget.total for each in self.settings.values()), default=0)
        width, bits = 2 * self.radius + 1, np.min_scalar_type(2 ** len(self.speeds) - 1)
        poses = np.zeros((len(self.rises), 2, width, width, 6), bits)
        lowest = min(rises)
        for (speed, rise), setting in self.settings.items():
            reached = _poses(flight, sighting, gunnery, setting.budget)
            level, margin = (rise - lowest) // board.HEIGHT_STEP, (width - reached.shape[1]) // 2
            middle = slice(margin, width - margin)
            poses[level, :, middle, middle] |= reached * bits.type(1 << self.speeds.index(speed))
            self.risk[level] = setting.risk
        poses = poses.reshape(len(self.rises), 2, width**2, 6)
        kept = np.flatnonzero(np.logical_or.reduce(poses[:, 0]).any(axis=1))
        self.q, self.r = kept // width - self.radius, kept % width - self.radius
        self.ends, self.aims = poses.take(kept, axis=2).transpose(1, 2, 3, 0).copy()
        self.open: Flags = np.logical_or.reduce(self.ends, axis=1)
        self._speeds_in: dict[int, list[int]] = {}
        self._corners: dict[tuple[int, int], tuple[list[int], list[int]]] = {}
        self._on_the_board: dict[tuple[int, int], tuple[Ints, Ints]] = {}
        self.turned_indexes: dict[int, Ints] = {}  # kept for `hit_tables.offset_indexes`

    @cached_property
    def row_of(self) -> dict[Offset, int]:
        return {way: row for row, way in enumerate(zip(self.q.tolist(), self.r.tolist(), strict=True))}

    @cached_property
    def open_places(self) -> NDArray[np.int16]:
        """Return the rows, and then the columns, in `open` of the places where the move can end."""
        return np.array(self.open.nonzero(), np.int16)

    def is_on_the_board(self, start: Hex, facing: int) -> bool:
        """Return whether every hex is on the board, for a move from this hex and facing."""
        key = parity, _ = start[0] % 2, facing
        if key not in self._corners:
            column, row = self.hexes_from((parity, 0), facing)
            ways = np.array([column - parity, row])
            self._corners[key] = ways.min(axis=1, initial=0).tolist(), ways.max(axis=1, initial=0).tolist()
        (x, y), ((west, north), (east, south)) = start, self._corners[key]
        return board.holds((x + west, y + north)) and board.holds((x + east, y + south))

    def speeds_in(self, bits: int) -> list[int]:
        """Return the speeds that have these bits, the fastest first."""
        if bits not in self._speeds_in:
            self._speeds_in[bits] = [speed for bit, speed in enumerate(self.speeds) if bits >> bit & 1]
        return self._speeds_in[bits]

    def hexes_from(self, start: Hex, facing: int) -> tuple[Ints, Ints]:
        """Return the column and row of each hex, for a move from this hex and facing."""
        key = parity, _ = start[0] % 2, facing
        if key not in self._on_the_board:
            self._on_the_board[key] = hexes.shift((parity, 0), *hexes.as_seen((self.q, self.r), -facing))
        column, row = self._on_the_board[key]
        return column + (start[0] - parity), row + start[1]


def _legal_settings(flight: Flight, plane: Plane, limits: Ratings) -> tuple[Setting, ...]:
    return tuple(each for _, _, each in flight.settings(plane, limits, limits) if isinstance(each, Setting))


# Aircraft that differ in speed or in damage often have the same settings, and then they share one move.
_shared_by_settings = lru_cache(maxsize=256)(OpenSkyMove)


@lru_cache(maxsize=512)
def _shared(
    rules: tuple[Flight, Sighting, Gunnery],
    limits: Ratings,
    speed: int,
    status: Status,
    penalty: int,
    straight: bool,
    turn_rules: RulesInForce,
) -> OpenSkyMove:
    trail = Trail(_MIDDLE, 0, (AHEAD,)) if straight else None
    plane = replace(STAND_IN, speed=speed, status=status, turn_penalty=penalty, trail=trail)
    limits, flight = replace(limits, ceiling=_NO_CEILING), rules[0]
    if turn_rules != flight.turn_rules:
        # The stand-in has neither the real aircraft's id nor its hits, so its house rules are settled for it.
        flight = dataclasses.replace(flight, turn_rules=turn_rules)
    return _shared_by_settings(*rules, _legal_settings(flight, plane, limits))


def open_sky_move(config: GameConfig, flight: Flight, limits: Ratings, plane: Plane) -> OpenSkyMove:
    """Return an aircraft's move in open sky.

    Under a flight that is not tabulable, it is worked out afresh.
    """
    rules = flight, config.parts.sighting, config.parts.gunnery
    if not is_tabulable(config.parts.tabulable, flight):
        return OpenSkyMove(*rules, _legal_settings(flight, replace(plane, at=_MIDDLE, facing=0), limits))
    # Only a move of 1 MP can depend on how the last one ended (F6).
    straight = limits.min_speed == 1 and ended_by_entering_a_hex(plane)
    turn_rules = flight.turn_rules and rules_given(flight.turn_rules, id=plane.id, hits=plane.hits)
    return _shared(rules, limits, plane.speed, plane.status, plane.turn_penalty, straight, turn_rules)
