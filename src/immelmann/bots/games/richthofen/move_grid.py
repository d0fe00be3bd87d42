"""A move's places, for bots: from tables where those tell the whole story, or else listed."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
from msgspec.structs import replace

from immelmann.bots.games.richthofen import hit_tables, run_tables
from immelmann.bots.games.richthofen.envelope import aiming_endings, envelope
from immelmann.bots.move_grid import End, MoveGrid
from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex, Offset
from immelmann.core.scenario import enemy_of
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Setting
from immelmann.rules.richthofen.gunnery import fault
from immelmann.rules.richthofen.lookout import Lookout
from immelmann.rules.richthofen.moves import Moves, Results
from immelmann.rules.richthofen.notation import Step
from immelmann.rules.richthofen.state import Plane
from immelmann.rules.richthofen.variants.advanced.runs import RunLookout

# Columns and rows that are off the board, negative ones too, fall in the padding.
_ON_BOARD = board.holds_each(*np.ogrid[:128, :128])


def best_grid(moves: Moves, every: bool) -> MoveGrid:
    """Return a grid from tables if they hold, or else list the move: at `every` setting, or at a few."""
    config, plane = moves.config, moves.fuelled
    # Tables know only the front guns, and only how a move ends.
    rear = "rear" in config.manned_guns(moves.state, plane) and not fault(plane, "rear")
    if not rear and type(config.parts.lookout) is Lookout:
        tabled = TableMoveGrid(moves)
        if tabled.fits:
            return tabled
    return EnumeratedMoveGrid(moves, every)


def some_settings(moves: Moves, altitudes: Iterable[int]) -> list[Setting]:
    """The fastest and the slowest of those that come nearest to each of these heights, without risk."""
    by_rise: dict[int, list[Setting]] = {}
    for setting in moves.settings():
        if not setting.overdive:
            by_rise.setdefault(setting.rise, []).append(setting)
    wanted = (altitude - moves.plane.altitude for altitude in altitudes if by_rise)
    rises = dict.fromkeys(min(by_rise, key=lambda rise: abs(rise - each)) for each in wanted)
    return list(dict.fromkeys(by_rise[rise][end] for rise in rises for end in (0, -1)))


def _length(way: Offset) -> int:
    return hexes.length(*way)


@cache
def _off_the_nose(way: Offset) -> list[int]:
    """For each facing, a measure of how far it points from this way."""
    return [hexes.length(way[0] - q, way[1] - r) for q, r in hexes.DIRECTIONS]


class _MoveGrid(MoveGrid):
    fires_first = True

    def __init__(self, moves: Moves) -> None:
        self._moves, self._config, self._state = moves, moves.config, moves.state
        self.mover = self._plane = moves.plane
        self.enemies = self._enemies = moves.state.aloft(enemy_of(moves.plane.side))
        self._spots: dict[str, Ints] = {}  # as each enemy sees the hexes
        self.rough = isinstance(moves.config.parts.lookout, RunLookout)

    def distance(self, enemy: str) -> Ints:
        return hit_tables.DISTANCE[self._spots[enemy]]

    def _read(self, table: hit_tables.HitTable, enemy: Plane, rows: Ints | None = None) -> Floats | None:
        rows = table.rows(self._spots[enemy.id]) if rows is None else rows
        return table.read(rows, int(self.altitude[0]) - enemy.altitude, len(self.altitude))

    def _reach(self, enemy: Plane, target: Plane) -> hit_tables.HitTable | None:
        config, then = self._config, replace(self._state, segment=self._state.segment + 1)
        if "front" not in config.manned_guns(then, enemy) or config.bar(then, enemy.id, target.id):
            return None
        his = envelope(config.flight(then, enemy.id), config.parts.sighting, config.limits(enemy), enemy)
        reply = run_tables.reply if self.rough else hit_tables.reply
        return reply(his, hit_tables.shot_key(config, enemy, "front", target))

    def reply(self, enemy: str) -> Floats | None:
        table = self._reach(plane := self._state.planes[enemy], self._plane)
        return table and self._read(table, plane)

    def threats(self, enemy: str) -> dict[str, float]:
        plane, found = self._state.planes[enemy], {}
        for wingman in self._state.aloft(self._plane.side):
            moved = wingman.id != self._plane.id and wingman.id not in self._state.asked
            if table := moved and self._reach(plane, wingman):
                spot = np.array([hit_tables.spot(*hexes.bearing(plane.at, plane.facing, wingman.at))])
                hits = table.read(table.rows(spot), wingman.altitude - plane.altitude, 1)
                found[wingman.id] = 0.0 if hits is None else float(hits[0, 0])
        return found

    def after(self, end: End, enemy: str) -> list[tuple[float, MoveGrid]]:
        state, plane = self._state, self._plane
        fired = plane.last_fired | {"front": state.segment} if end.hits else plane.last_fired
        plane = replace(
            plane, at=end.at, facing=end.facing, altitude=end.altitude, speed=end.speed, last_fired=fired
        )
        pair = {plane.id: plane, enemy: state.planes[enemy]}
        then = replace(state, planes=state.planes | pair, segment=state.segment + 1)
        flight = self._config.flight(then, enemy)
        moves = Moves(self._config, replace(then, planes=pair), enemy, flight)
        return [(1.0, EnumeratedMoveGrid(moves, every=False) if self.rough else TableMoveGrid(moves))]

    def _sorted(self, ends: list[End]) -> list[End]:
        if not self._enemies or not ends:
            return ends
        at = ends[0].at
        off = _off_the_nose(min((hexes.offset(at, *each.at) for each in self._enemies), key=_length))
        return sorted(ends, key=lambda end: (-end.hits, end.harm, off[end.facing], -end.speed))


class TableMoveGrid(_MoveGrid):
    def __init__(self, moves: Moves) -> None:
        super().__init__(moves)
        config, plane = self._config, self._plane
        self._envelope = own = envelope(moves.flight, config.parts.sighting, moves.limits, plane)
        self.column, self.row = own.hexes_from(plane.at, plane.facing)
        self.altitude, self.risk = own.rises + plane.altitude, own.risk
        self.open = own.open & _ON_BOARD[self.column, self.row][:, None]
        if self.altitude[0] < board.LOWEST or self.altitude[-1] > moves.limits.ceiling:
            self.open &= (self.altitude >= board.LOWEST) & (self.altitude <= moves.limits.ceiling)
        for other in self._state.in_the_air():
            row = own.row_of.get(hexes.bearing(plane.at, plane.facing, other.at))
            if row is not None and other is not plane:
                self.open[row, self.altitude == other.altitude] = False
        self.hits = {}
        self._facing_to: dict[str, dict[int, int]] = {}
        armed = "front" in config.manned_guns(self._state, moves.fuelled) and not fault(plane, "front")
        for enemy in self._enemies:
            self._spots[enemy.id] = hit_tables.spots(own, plane, enemy)
            if hexes.distance(plane.at, enemy.at) < own.radius + config.parts.gunnery.max_range:
                self._meet(enemy, armed and not config.bar(self._state, plane.id, enemy.id))

    def _meet(self, enemy: Plane, may_attack: bool) -> None:
        config, plane = self._config, self._plane
        for gun in config.manned_guns(self._state, enemy):
            harm = self._read(hit_tables.defence(hit_tables.shot_key(config, enemy, gun, plane)), enemy)
            if harm is not None:
                self.harm = harm if self.harm is None else self.harm + harm
        if not may_attack:
            return
        table = hit_tables.attack(hit_tables.shot_key(config, plane, "front", enemy))
        assert table.facing is not None
        rows = table.rows(self._spots[enemy.id])
        near = np.flatnonzero(table.facing[rows] >= 0)
        if len(near) and (hits := self._read(table, enemy, rows[near])) is not None:
            facing = (table.facing[rows[near]] + (enemy.facing - plane.facing)) % 6
            self.hits[enemy.id] = np.zeros(self.open.shape)
            self.hits[enemy.id][near] = hits * (self._envelope.aims[near, facing] != 0)
            self._facing_to[enemy.id] = dict(zip(near.tolist(), facing.tolist(), strict=True))

    @property
    def fits(self) -> bool:
        """An edge may give it moves that open sky does not (R9, M5)."""
        for (speed, rise), setting in self._envelope.settings.items():
            try:
                return self._moves.setting(speed, rise) == setting
            except IllegalOrder:
                continue
        return False

    def ends(self, row: int, column: int) -> list[End]:
        own, turned = self._envelope, self._plane.facing
        at, altitude = (int(self.column[row]), int(self.row[row])), int(self.altitude[column])
        harm = 0.0 if self.harm is None else float(self.harm[row, column])
        shots = sorted((float(hits[row, column]), enemy) for enemy, hits in self.hits.items())
        best = {self._facing_to[enemy][row]: (hits, enemy) for hits, enemy in shots if hits}
        ends = []
        bits = zip(own.ends[row, :, column].tolist(), own.aims[row, :, column].tolist(), strict=True)
        for facing, (flown, aimed) in enumerate(bits):
            for bit, speed in enumerate(own.speeds) if flown else ():
                if flown >> bit & 1:
                    hits, target = best[facing] if facing in best and aimed >> bit & 1 else (0.0, None)
                    ends.append(End(at, altitude, (facing + turned) % 6, speed, hits, harm, target))
        return self._sorted(ends)

    def order(self, end: End) -> str | None:
        plane, sighting = self._plane, self._config.parts.sighting
        setting = self._envelope.settings[end.speed, end.altitude - plane.altitude]
        table = self._envelope.sheet(setting).table
        way, facing = hexes.bearing(plane.at, plane.facing, end.at), (end.facing - plane.facing) % 6
        path = table.path_to(way, facing, aiming_endings(sighting, table.graph) if end.hits else None)
        if path is None or not self._stays(path):
            table, way = self._moves.table(setting), hexes.offset(plane.at, *end.at)
            path = table.path_to(way, end.facing, aiming_endings(sighting, table.graph) if end.hits else None)
        return None if path is None else self._moves.flight.write(setting, path)

    def _stays(self, path: list[Step]) -> bool:
        at, facing = self._plane.at, self._plane.facing
        if board.room(at) >= self._envelope.radius:
            return True
        for step in path:
            at, facing = self._moves.flight.after(step, at, facing)
            if not board.holds(at):
                return False
        return True


class EnumeratedMoveGrid(_MoveGrid):
    work = 4

    def __init__(self, moves: Moves, every: bool) -> None:
        super().__init__(moves)
        settings = moves.settings() if every else some_settings(moves, self._telling_heights())
        listed = (Results(moves, each) for each in settings)
        self._results = [each for each in listed if len(each.row)]
        heights = [each.altitude for each in self._results] or [self._plane.altitude]
        self.altitude = np.arange(min(heights), max(heights) + 1, board.HEIGHT_STEP)
        self.risk = np.zeros(len(self.altitude))
        shape = board.COLUMNS + 1, board.ROWS + 1, len(self.altitude)
        reached, hits = np.zeros(shape, np.bool_), np.zeros(shape)
        for results in self._results:
            level, stays = self._level(results), ~results.exits
            self.risk[level] = results.risk
            reached[results.column[stays], results.row[stays], level] = True
            firing = np.flatnonzero(results.hits)
            np.maximum.at(
                hits[..., level], (results.column[firing], results.row[firing]), results.hits[firing]
            )
        self.column, self.row = np.nonzero(reached.any(axis=2))
        self.open, self._hits = reached[self.column, self.row], hits
        for enemy in self._enemies:
            seen = hexes.as_seen(hexes.offset(enemy.at, self.column, self.row), enemy.facing)
            self._spots[enemy.id] = hit_tables.spot(*seen)
        self.hits = self._by_nearest(hits[self.column, self.row])

    def _telling_heights(self) -> list[int]:
        """Its own, the highest, the nearest enemy's, and the highest that is in range of him."""
        own, reach = self._plane.altitude, self._config.parts.gunnery.max_height
        nearest = min(self._enemies, key=lambda each: self._moves.gap_to(each.id), default=self._plane)
        return [own, own + self._moves.limits.max_climb, nearest.altitude, nearest.altitude + reach]

    def _level(self, results: Results) -> int:
        return (results.altitude - int(self.altitude[0])) // board.HEIGHT_STEP

    def _by_nearest(self, hits: Floats) -> dict[str, Floats]:
        """A listing does not say whom its hits fall on."""
        if not hits.any():
            return {}
        nearest = np.argmin([self.distance(enemy.id) for enemy in self._enemies], axis=0)
        return {enemy.id: hits * (nearest == index)[:, None] for index, enemy in enumerate(self._enemies)}

    @cached_property
    def harm(self) -> Floats:  # type: ignore[override]
        """The least that goes with the best shot."""
        harm = np.full(self._hits.shape, np.inf)
        for results in self._results:
            level = self._level(results)
            best = np.flatnonzero(results.hits == self._hits[results.column, results.row, level])
            np.minimum.at(harm[..., level], (results.column[best], results.row[best]), results.harm[best])
        return np.where(np.isinf(least := harm[self.column, self.row]), 0, least)

    def _found(self, at: Hex, altitude: int) -> dict[End, tuple[Results, int]]:
        nearest = min(self._enemies, key=lambda each: hexes.distance(at, each.at), default=None)
        found: dict[End, tuple[Results, int]] = {}
        for results in (each for each in self._results if each.altitude == altitude):
            for index in np.flatnonzero((results.column == at[0]) & (results.row == at[1]) & ~results.exits):
                hits, harm = float(results.hits[index]), float(results.harm[index])
                target = nearest.id if hits and nearest else None
                end = End(at, altitude, int(results.facing[index]), results.speed, hits, harm, target)
                found.setdefault(end, (results, int(index)))
        return found

    def ends(self, row: int, column: int) -> list[End]:
        at = int(self.column[row]), int(self.row[row])
        return self._sorted(list(self._found(at, int(self.altitude[column]))))

    def order(self, end: End) -> str:
        results, index = self._found(end.at, end.altitude)[end]
        return results.order(index)
