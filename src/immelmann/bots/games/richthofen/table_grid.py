"""The places in which a bot's move can end, read from tables of open sky."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from immelmann.bots.games.richthofen import hit_tables
from immelmann.bots.games.richthofen.guns import attack_tables, gun_tables
from immelmann.bots.games.richthofen.move_grid import Ends, RichthofenGrid
from immelmann.bots.games.richthofen.open_sky import OpenSkyMove, aiming_endings, open_sky_move, path_to
from immelmann.bots.move_grid import End
from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import fly
from immelmann.rules.richthofen.state import Plane
from immelmann.rules.richthofen.tables.moves import Moves
from immelmann.rules.richthofen.tables.reach import ON_BOARD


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
        """Return whether a place that the move reaches in open sky is `open` here too.

        This repeats the tests of `open` for a single place, which spares the novice making that whole array.
        """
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
