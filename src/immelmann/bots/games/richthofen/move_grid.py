"""The places in which a bot's move can end: from tables where those tell all, or else by listing."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from immelmann.bots.games.richthofen import hit_tables
from immelmann.bots.games.richthofen.guns import attack_table, attack_tables, gun_tables, judges_runs
from immelmann.bots.games.richthofen.open_sky import OpenSkyMove, aiming_endings, open_sky_move, path_to
from immelmann.bots.move_grid import End, MoveGrid
from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex, Offset
from immelmann.core.scenario import enemy_of
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Setting, fly
from immelmann.rules.richthofen.state import Plane
from immelmann.rules.richthofen.tables.caches import is_tabulable
from immelmann.rules.richthofen.tables.moves import Moves
from immelmann.rules.richthofen.tables.reach import ON_BOARD
from immelmann.rules.richthofen.tables.results import Results


def _is_tabulable(moves: Moves) -> bool:
    """Return whether tables may stand in for every part that decides this move and its shots."""
    parts = moves.config.parts
    return is_tabulable(parts.tabulable, moves.flight, parts.sighting, parts.eligibility, parts.gunnery)


def best_grid(
    moves: Moves, every: bool, minds_harm: bool = True, heights: Sequence[int] = ()
) -> "RichthofenGrid":
    """Return a grid from tables if they hold. Otherwise list the move, at `every` setting or at a few.

    Those few take in any further `heights`.
    """
    config = moves.config
    # Tables know only the front guns, and only how a move ends.
    has_rear = "rear" in config.cards[moves.plane.id].guns
    rear = has_rear and "rear" in config.working_guns(moves.drained, moves.state.segment)
    if not rear and config.parts.eligibility.by_end_alone and _is_tabulable(moves):
        tabled = TableMoveGrid(moves, minds_harm)
        if tabled.fits:
            return tabled
    return EnumeratedMoveGrid(moves, every, heights)


def some_settings(moves: Moves, altitudes: Iterable[int]) -> list[Setting]:
    """Return the fastest and the slowest safe settings that come nearest to each of these heights."""
    by_rise: dict[int, list[Setting]] = {}
    for setting in moves.settings():
        if not setting.risk:
            by_rise.setdefault(setting.rise, []).append(setting)
    wanted = (altitude - moves.plane.altitude for altitude in altitudes if by_rise)
    rises = dict.fromkeys(min(by_rise, key=lambda rise: abs(rise - each)) for each in wanted)
    return list(dict.fromkeys(by_rise[rise][end] for rise in rises for end in (0, -1)))


def _length(way: Offset) -> int:
    return hexes.length(*way)


@cache
def _off_the_nose(way: Offset) -> list[int]:
    """Return, for each facing, a measure of how far it points away from this offset."""
    return [hexes.length(way[0] - q, way[1] - r) for q, r in hexes.DIRECTIONS]


class Ends(NamedTuple):
    """Many ends of a move, as arrays. `target` is an index into the grid's `enemies`, or -1 for no shot."""

    column: Ints
    row: Ints
    altitude: Ints
    facing: Ints
    speed: Ints
    target: Ints
    hits: Floats
    harm: Floats
    risk: Floats

    @classmethod
    def joined(cls, parts: Iterable["Ends"]) -> "Ends":
        return cls._make(np.concatenate(each) for each in zip(*parts, strict=True))

    def taken(self, indexes: Ints) -> "Ends":
        return Ends._make(each[indexes] for each in self)


class RichthofenGrid(MoveGrid):
    """What both kinds of grid share: the enemies' replies, which are estimates read from tables."""

    fires_first = True

    def __init__(self, moves: Moves) -> None:
        self._moves, self._config, self.state = moves, moves.config, moves.state
        self.mover = self._plane = moves.plane
        self.enemies = self._enemies = moves.state.aloft(enemy_of(moves.plane.side))
        self.rough = judges_runs(moves.config.parts.gunnery) or not _is_tabulable(moves)

    @abstractmethod
    def _as_seen_by(self, enemy: Plane) -> Ints:
        """Return the offset index of each hex, as this enemy sees it."""

    @cached_property
    def _indexes(self) -> dict[str, Ints]:
        return {enemy.id: self._as_seen_by(enemy) for enemy in self._enemies}

    @abstractmethod
    def ends_in(self, rows: Ints, columns: Ints, slow: bool) -> Ends:
        """Return the best shot's ends in each of these places that has a shot, and all ends in the rest.

        Of ends that differ only in speed, it may give just the fastest, or also the slowest if asked.
        """

    def distance(self, enemy: str) -> Ints:
        return hit_tables.DISTANCE[self._indexes[enemy]]

    def _read(self, table: hit_tables.HitTable, enemy: Plane) -> Floats | None:
        """Return what a table round this enemy gives in each hex, at each height."""
        rows = table.rows(self._indexes[enemy.id])
        return table.read(rows, int(self.altitude[0]) - enemy.altitude, len(self.altitude))

    def reply(self, enemy: str) -> Floats | None:
        table = attack_table(self._config, self.state, plane := self.state.planes[enemy], self._plane)
        return self._read(table, plane) if table else None

    def threats(self, enemy: str) -> dict[str, float]:
        plane, found = self.state.planes[enemy], {}
        for wingman in self.state.aloft(self._plane.side):
            moved = wingman.id != self._plane.id and wingman.id not in self.state.asked
            if moved and (table := attack_table(self._config, self.state, plane, wingman)):
                index = hit_tables.offset_index(*hexes.bearing(plane.at, plane.facing, wingman.at))
                hits = table.read(table.rows(np.array([index])), wingman.altitude - plane.altitude, 1)
                found[wingman.id] = 0.0 if hits is None else float(hits[0, 0])
        return found

    def _sorted(self, ends: list[End]) -> list[End]:
        """Return the ends in one place in the order that `MoveGrid.ends` promises."""
        if not self._enemies or not ends:
            return ends
        ways = [hexes.offset(ends[0].at, *each.at) for each in self._enemies]
        off = _off_the_nose(min(ways, key=_length) if len(ways) > 1 else ways[0])
        return sorted(ends, key=lambda end: (-end.hits, end.harm, off[end.facing], -end.speed))


class AttacksOn(NamedTuple):
    """The attacks that a move can make on one enemy, at those of its speeds that have a bit in `speeds`."""

    enemy: str
    speeds: int
    attacks: hit_tables.Attacks


class TableMoveGrid(RichthofenGrid):
    """A grid that is read from tables of open sky. Its `hits` are exact, and its `harm` is an estimate.

    For a bot that never `minds_harm`, the harm is left out. Most arrays are made only when they are read,
    since the novice seldom looks at more than a few places.
    """

    def __init__(self, moves: Moves, minds_harm: bool = True) -> None:
        super().__init__(moves)
        config, plane = self._config, self._plane
        self._open_sky = own = open_sky_move(config, moves.flight, moves.limits, plane)
        self.risk = own.risk
        self.attacks: list[AttacksOn] = []
        reach = own.radius + config.parts.gunnery.max_range
        near = [enemy for enemy in self._enemies if hexes.distance(plane.at, enemy.at) < reach]
        if near and "front" in config.working_guns(moves.drained, self.state.segment):
            for enemy in near:
                if not config.attack_refusal(self.state, plane.id, enemy.id):
                    self._add_attacks(enemy)
        if minds_harm:
            for enemy in near:
                self._add_harm(enemy)

    @cached_property
    def _hexes(self) -> tuple[Ints, Ints]:
        return self._open_sky.hexes_from(self._plane.at, self._plane.facing)

    @cached_property
    def column(self) -> Ints:  # type: ignore[override]
        return self._hexes[0]

    @cached_property
    def row(self) -> Ints:  # type: ignore[override]
        return self._hexes[1]

    @cached_property
    def altitude(self) -> Ints:  # type: ignore[override]
        return self._open_sky.rises + self._plane.altitude

    @cached_property
    def open(self) -> Flags:  # type: ignore[override]
        own, plane, ceiling = self._open_sky, self._plane, self._moves.limits.ceiling
        places = own.open.copy()
        if not own.is_on_the_board(plane.at, plane.facing):
            places[(~ON_BOARD[self.column, self.row]).nonzero()] = False
        lowest, highest = self.altitude.item(0), self.altitude.item(-1)
        if lowest < board.LOWEST or highest > ceiling:
            places &= (self.altitude >= board.LOWEST) & (self.altitude <= ceiling)
        for at, altitude in self._moves.occupied:
            row = own.row_of.get(hexes.bearing(plane.at, plane.facing, at))
            if row is not None and lowest <= altitude <= highest:
                places[row, (altitude - lowest) // board.HEIGHT_STEP] = False
        return places

    def where(self, row: int, column: int) -> tuple[Hex, int]:
        """Return the hex and the height of one place."""
        own, plane = self._open_sky, self._plane
        way = hexes.as_seen((own.q.item(row), own.r.item(row)), -plane.facing)
        return hexes.shift(plane.at, *way), plane.altitude + own.rises.item(column)

    def is_free(self, at: Hex, altitude: int) -> bool:
        """Return whether a place that the move reaches in open sky is `open` here too."""
        allowed = board.holds(at) and board.LOWEST <= altitude <= self._moves.limits.ceiling
        return allowed and (at, altitude) not in self._moves.occupied

    @cached_property
    def _hit_tables(self) -> list[Floats]:
        """Return the hits in every place, for each of the `attacks`."""
        tables = [np.zeros(self._open_sky.open.shape) for _ in self.attacks]
        for table, (_, _, attacks) in zip(tables, self.attacks, strict=True):
            table[attacks.rows] = attacks.hits
        return tables

    @cached_property
    def hits(self) -> dict[str, Floats]:  # type: ignore[override]
        best: dict[str, Floats] = {}
        for table, (enemy, _, _) in zip(self._hit_tables, self.attacks, strict=True):
            best[enemy] = np.maximum(best[enemy], table) if enemy in best else table
        return best

    def _as_seen_by(self, enemy: Plane) -> Ints:
        return hit_tables.offset_indexes(self._open_sky, self._plane, enemy)

    @property
    def open_sky(self) -> OpenSkyMove:
        return self._open_sky

    @property
    def firing_rows(self) -> Ints:
        return np.array(sorted(set().union(*(each.attacks.facings for each in self.attacks))), np.int64)

    def _add_harm(self, enemy: Plane) -> None:
        """Add the fire that the mover may take from one enemy, if it attacks that enemy wherever it can."""
        config, plane, state = self._config, self._plane, self.state
        if config.defence_refusal(state, enemy.id, plane.id, attacked=True):
            return
        only_if_attacked = config.defence_refusal(state, enemy.id, plane.id, attacked=False)
        for gun in config.manned_guns(enemy, state.segment):
            harm = self._read(gun_tables(config, enemy, gun, plane, state.segment).defence, enemy)
            if harm is None:
                continue
            if only_if_attacked:
                harm = harm * (self.hits.get(enemy.id, 0) > 0)
            self.harm = harm if self.harm is None else self.harm + harm

    def _add_attacks(self, enemy: Plane) -> None:
        """Add the fire that the mover may give one enemy."""
        own, plane = self._open_sky, self._plane
        seen, turned = hexes.bearing(enemy.at, enemy.facing, plane.at), (enemy.facing - plane.facing) % 6
        for tables, speeds in attack_tables(self._config, plane, own, enemy, self.state.segment):
            attacks = hit_tables.attacks(tables, own, speeds, seen, turned, plane.altitude - enemy.altitude)
            if attacks is None:
                return
            self.attacks.append(AttacksOn(enemy.id, speeds, attacks))

    @property
    def fits(self) -> bool:
        """Return whether the move is as it would be in open sky. An edge may give it other moves (R9, M5)."""
        for (speed, rise), setting in self._open_sky.settings.items():
            try:
                return self._moves.setting(speed, rise) == setting
            except IllegalOrder:
                continue
        return False

    def ends(self, row: int, column: int) -> list[End]:
        own, turned = self._open_sky, self._plane.facing
        at, altitude = self.where(row, column)
        harm = 0.0 if self.harm is None else float(self.harm[row, column])
        shots = [
            (attacks.hits_at(row, column), enemy, speeds, attacks.facings[row])
            for enemy, speeds, attacks in self.attacks
            if row in attacks.facings
        ]
        shots.sort(reverse=True)
        ends = []
        for facing, flown in enumerate(own.ends[row, :, column].tolist()):
            if not flown:
                continue
            heading = (facing + turned) % 6
            # The speeds that give the best shot are listed first, and are then struck out of `flown`.
            for hits, enemy, speeds, facing_him in shots:
                if hits and facing == facing_him:
                    firing = flown & speeds & own.aims.item(row, facing, column)
                    ends += [
                        End(at, altitude, heading, each, hits, harm, enemy) for each in own.speeds_in(firing)
                    ]
                    flown &= ~firing
            for speed in own.speeds_in(flown):
                ends.append(End(at, altitude, heading, speed, 0.0, harm))
        return self._sorted(ends)

    def ends_in(self, rows: Ints, columns: Ints, slow: bool) -> Ends:
        own, ids = self._open_sky, [each.id for each in self._enemies]
        flown = own.ends[rows, :, columns]
        hits, target = np.zeros(len(rows)), np.full(len(rows), -1)
        for table, (enemy, speeds, attacks) in zip(self._hit_tables, self.attacks, strict=True):
            better = np.flatnonzero(table[rows, columns] > hits)
            row, column = rows[better], columns[better]
            facing = np.array([attacks.facings[each] for each in row.tolist()], np.intp)
            flown[better], hits[better], target[better] = 0, table[row, column], ids.index(enemy)
            flown[better, facing] = own.aims[row, facing, column] & speeds
        place, facing = flown.nonzero()
        bits = flown[place, facing].astype(np.int64)
        # The lowest bit stands for the fastest speed.
        bit, last = np.frexp(bits & -bits)[1] - 1, np.frexp(bits)[1] - 1
        if slow:
            both = np.concatenate([np.arange(len(bit)), np.flatnonzero(last != bit)])
            place, facing, bit = place[both], facing[both], np.concatenate([bit, last[last != bit]])
        row, column = rows[place], columns[place]
        harm = np.zeros(len(row)) if self.harm is None else self.harm[row, column]
        pose = self.column[row], self.row[row], self.altitude[column], (facing + self._plane.facing) % 6
        speed = np.array(own.speeds, np.int64)[bit]
        return Ends(*pose, speed, target[place], hits[place], harm, self.risk[column])

    def order(self, end: End) -> str | None:
        plane, flight, parts = self._plane, self._moves.flight, self._config.parts
        setting = self._open_sky.settings[end.speed, end.altitude - plane.altitude]
        way, turned = hexes.bearing(plane.at, plane.facing, end.at), (end.facing - plane.facing) % 6
        steps = path_to(
            flight, parts.sighting, setting.budget, way, turned, parts.gunnery if end.hits else None
        )
        if steps is not None:
            # To cross an edge, a path must be long enough to get there and back to its end.
            if board.room(plane.at) + board.room(end.at) >= setting.budget.total:
                return flight.write(setting, steps)
            with suppress(IllegalOrder):
                fly(flight, plane, setting.budget, steps)
                return flight.write(setting, steps)
        # The path of open sky crosses an edge, but another may not.
        table = self._moves.table(setting)
        endings = aiming_endings(parts.sighting, parts.gunnery, table.graph) if end.hits else None
        path = table.path_to(hexes.offset(plane.at, *end.at), end.facing, endings)
        return None if path is None else flight.write(setting, path)


class EnumeratedMoveGrid(RichthofenGrid):
    """A grid with exact hits and harm, made from the referee's listing at `every` setting or at a few."""

    def __init__(self, moves: Moves, every: bool, more_heights: Sequence[int] = ()) -> None:
        super().__init__(moves)
        settings = (
            moves.settings() if every else some_settings(moves, [*self._heights_to_try(), *more_heights])
        )
        self._results = [each for each in map(moves.results, settings) if len(each.row)]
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
            ends = results.column[firing], results.row[firing]
            np.maximum.at(hits[..., level], ends, results.hits[firing])
        self.column, self.row = np.nonzero(reached.any(axis=2))
        self.open, self._hits = reached[self.column, self.row], hits
        self.hits = self._by_nearest(hits[self.column, self.row])

    def _as_seen_by(self, enemy: Plane) -> Ints:
        seen = hexes.as_seen(hexes.offset(enemy.at, self.column, self.row), enemy.facing)
        return hit_tables.offset_index(*seen)

    def _heights_to_try(self) -> list[int]:
        """Return the mover's height, its highest, the nearest enemy's, and the highest in range of that."""
        at, own = self._plane.at, self._plane.altitude

        def gap(enemy: Plane) -> float:
            return hexes.distance(at, enemy.at) + abs(enemy.altitude - own) / board.HEX_METRES

        nearest = min(self._enemies, key=gap, default=self._plane).altitude
        reach = self._config.parts.gunnery.max_height
        return [own, own + self._moves.limits.max_climb, nearest, nearest + reach]

    def _level(self, results: Results) -> int:
        return (results.altitude - int(self.altitude[0])) // board.HEIGHT_STEP

    def _by_nearest(self, hits: Floats) -> dict[str, Floats]:
        """Return the hits by enemy. A listing does not say whom they fall on, so the nearest is taken."""
        if not self._enemies or not hits.any():
            return {}
        nearest = np.argmin([self.distance(enemy.id) for enemy in self._enemies], axis=0)
        return {enemy.id: hits * (nearest == index)[:, None] for index, enemy in enumerate(self._enemies)}

    @cached_property
    def harm(self) -> Floats:  # type: ignore[override]
        """Return the least harm that goes with the best shot in each place."""
        harm = np.full(self._hits.shape, np.inf)
        for results in self._results:
            level = self._level(results)
            best = np.flatnonzero(results.hits == self._hits[results.column, results.row, level])
            np.minimum.at(harm[..., level], (results.column[best], results.row[best]), results.harm[best])
        return np.where(np.isinf(least := harm[self.column, self.row]), 0, least)

    def _found(self, at: Hex, altitude: int) -> dict[End, tuple[Results, int]]:
        """Return each end in one place, with the results that hold it and its index among them."""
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

    def ends_in(self, rows: Ints, columns: Ints, slow: bool) -> Ends:
        wanted = np.zeros(self._hits.shape, np.bool_)
        wanted[self.column[rows], self.row[rows], columns] = True
        found = [np.zeros((8, 0))]
        for each in self._results:
            place = each.column, each.row, self._level(each)
            kept = np.flatnonzero(wanted[place] & ~each.exits & (each.hits == self._hits[place]))
            fields = each.column, each.row, each.altitude, each.facing, each.speed, each.hits, each.harm
            found.append(np.array(np.broadcast_arrays(*fields, each.risk))[:, kept])
        table = np.concatenate(found, axis=1)
        (column, row, altitude, facing, speed), (hits, harm, risk) = table[:5].astype(np.int64), table[5:]
        apart = np.array([hexes.length(*hexes.offset(each.at, column, row)) for each in self._enemies])
        # Hits that no aircraft is near enough to take are on a balloon.
        hits = hits * (apart.min(axis=0) <= self._config.parts.gunnery.max_range)
        target = np.where(hits > 0, apart.argmin(axis=0), -1)
        return Ends(column, row, altitude, facing, speed, target, hits, harm, risk)

    def order(self, end: End) -> str:
        results, index = self._found(end.at, end.altitude)[end]
        return results.order(index)
