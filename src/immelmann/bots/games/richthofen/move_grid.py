"""What every grid of a bot's move has, whether it is read from tables or made by listing."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from immelmann.bots.games.richthofen import hit_tables
from immelmann.bots.games.richthofen.guns import attack_table, judges_runs
from immelmann.bots.move_grid import End, MoveGrid
from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.core.hexes import Offset
from immelmann.core.scenario import enemy_of
from immelmann.rules.richthofen.state import Plane
from immelmann.rules.richthofen.tables.caches import is_tabulable
from immelmann.rules.richthofen.tables.moves import Moves


def is_move_tabulable(moves: Moves) -> bool:
    """Return whether tables may stand in for every part that decides this move and its shots."""
    parts = moves.config.parts
    return is_tabulable(parts.tabulable, moves.flight, parts.sighting, parts.eligibility, parts.gunnery)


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
        self.rough = judges_runs(moves.config.parts.gunnery) or not is_move_tabulable(moves)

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
