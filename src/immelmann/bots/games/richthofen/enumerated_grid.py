"""The places in which a bot's move can end, found from the referee's listing of the move."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from immelmann.bots.games.richthofen import hit_tables
from immelmann.bots.games.richthofen.move_grid import Ends, RichthofenGrid
from immelmann.bots.move_grid import End
from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Setting
from immelmann.rules.richthofen.state import Plane
from immelmann.rules.richthofen.tables.moves import Moves
from immelmann.rules.richthofen.tables.results import Results


def some_settings(moves: Moves, altitudes: Iterable[int]) -> list[Setting]:
    """Return the fastest and the slowest safe settings that come nearest to each of these heights."""
    by_rise: dict[int, list[Setting]] = {}
    for setting in moves.settings():
        if not setting.risk:
            by_rise.setdefault(setting.rise, []).append(setting)
    wanted = (altitude - moves.plane.altitude for altitude in altitudes if by_rise)
    rises = dict.fromkeys(min(by_rise, key=lambda rise: abs(rise - each)) for each in wanted)
    return list(dict.fromkeys(by_rise[rise][end] for rise in rises for end in (0, -1)))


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
