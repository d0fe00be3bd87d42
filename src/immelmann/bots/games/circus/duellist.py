"""One aircraft in many imagined duels at once: where it is in each, and a sample of its plots."""

from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.bots.games.circus.reader import CircusReader, odds_of
from immelmann.bots.strength import HITS
from immelmann.bots.value.positions import Positions
from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.rules.circus import board, paths
from immelmann.rules.circus.state import Plane
from immelmann.rules.circus.tables.reach import reach
from immelmann.rules.circus.tables.shots import hits_between

_MIDDLE = (board.COLUMNS // 2 + 1, board.ROWS // 2 + 1)
_DIRECTIONS = np.array(hexes.DIRECTIONS).T
_MOST_CRAMPED = 2  # No plot ends on the very edge, unless all do or leave the board.
# These take so much from the log of a plot's chance to be in the sample.
_A_HEX_FROM_THE_ENEMY = 0.06
_A_HEX_FROM_THE_SECTOR, _MOST_HEXES = 0.35, 5
_A_DIVE_AWAY = 1.7
_LIKELIEST_OF = 72  # The likeliest plot is the most sensible of the first so many that are drawn.


class Ends(NamedTuple):
    """Where one aircraft is, or would be after each of some plots. The first axis runs over the duels."""

    column: Ints
    row: Ints
    facing: Ints
    dived: Ints
    altitude: Ints
    speed: Ints
    steps: Ints

    def pick(self, plots: Ints) -> "Ends":
        """Return the plots with these indexes, of which there is a row for each duel."""
        return Ends._make(np.take_along_axis(each, plots, axis=1) for each in self)

    def ravel(self, shape: tuple[int, ...]) -> "Ends":
        return Ends._make(np.broadcast_to(each, shape).ravel() for each in self)


class Sample(NamedTuple):
    """Some plots in each duel, the likeliest first, and how much `sense` each makes if shots are left out.

    They are in the order in which they were drawn, so the first few are a smaller sample.
    """

    ends: Ends
    sense: Floats


class Duellist:
    """One of the two aircraft, with the plots that it might fly."""

    def __init__(self, reader: CircusReader, plane: Plane, clock: int) -> None:
        self._clock, self._guns = clock, reader.config.guns(plane, clock, own=True)
        self.plane, self._config, self._facts = plane, reader.config, reader.facts
        self._plots_from = cache(self._plots)

    def _plots(self, altitude: int, speed: int, steps: int) -> tuple[Ends, Floats]:
        """Return every plot when it faces north, with offsets for hexes, and the log of a weight for each.

        A high speed has many more ends than a low one, so each of them weighs less.
        """
        config, plane = self._config, replace(self.plane, altitude=altitude, speed=speed, steps=steps)
        movers = [mover for _, mover in paths.settings(config, plane)]
        ends = [
            reach(config.parts.flight, config.turn_mode(e), e.speed, _MIDDLE, 0, False)[1:4] for e in movers
        ]
        column, row, facing = map(np.concatenate, zip(*ends, strict=True))
        counts = np.array([len(each[0]) for each in ends])
        settled = np.array([(e.dived, e.altitude, e.speed, e.steps) for e in movers]).repeat(counts, axis=0)
        plots = Ends(*hexes.offset(_MIDDLE, column, row), facing, *settled.T)
        return plots, (-np.log(counts) / 2).repeat(counts)

    def sample(self, own: Ends, enemy: Ends, size: int, rng: np.random.Generator) -> Sample:
        """Return so many plots for each duel, given where the two aircraft are."""
        duels = zip(np.hstack(own).tolist(), np.hstack(enemy).tolist(), strict=True)
        ends, sense = zip(*(self._drawn(one, other, size, rng) for one, other in duels), strict=True)
        return Sample(Ends._make(np.stack(ends, axis=1)), np.array(sense))

    def _drawn(
        self, own: list[int], enemy: list[int], size: int, rng: np.random.Generator
    ) -> tuple[Ints, Floats]:
        """Return one duel's sample. `own`, `enemy` and the rows of its ends have the fields of `Ends`."""
        column, row, facing, _, altitude, speed, steps = own
        his_column, his_row, his_facing, _, his_altitude, his_speed, _ = enemy
        plots, weights = self._plots_from(altitude, speed, steps)
        columns, rows = hexes.shift((column, row), *hexes.as_seen((plots.column, plots.row), -facing))
        facings = (plots.facing + facing) % 6
        met = hexes.shift((his_column, his_row), *(his_speed // 2 * _DIRECTIONS[:, his_facing]).tolist())
        cramped = self._facts.cramped(columns, rows)
        sense = -_A_HEX_FROM_THE_ENEMY * hexes.length(*hexes.offset(met, columns, rows)) - cramped
        lowest = his_altitude
        for sector in self._facts.sectors:
            sense -= _A_HEX_FROM_THE_SECTOR * np.minimum(_MOST_HEXES, sector.outside[columns, rows])
            lowest = min(lowest, sector.highest)
        sense -= _A_DIVE_AWAY * plots.dived * (plots.altitude < lowest)
        on_board = cramped <= _MOST_CRAMPED
        # To sort with Gumbel noise is to draw by these weights without repeats.
        drawn = np.argsort(-(sense + weights + rng.gumbel(size=len(sense))) + 1e3 * ~on_board)
        drawn = np.resize(drawn[: max(1, on_board.sum())], size)
        likeliest = int(sense[drawn[:_LIKELIEST_OF]].argmax())
        drawn[[0, likeliest]] = drawn[[likeliest, 0]]
        ends = [columns.clip(1, board.COLUMNS), rows.clip(1, board.ROWS), facings, *plots[3:]]
        return np.array([each[drawn] for each in ends]), sense[drawn]

    def placed(self, positions: Positions, ends: Ends) -> Positions:
        climbed = ends.steps * board.LEVEL / self._config.cards[self.plane.id].ratings.climb_steps
        moved = {name: getattr(ends, name) for name in ("column", "row", "facing", "altitude", "speed")}
        return positions.with_aircraft(self.plane.id, climbed=climbed, **moved)

    def hits(self, own: Ends, target: Plane, his: Ends) -> Floats:
        """Return the hits that it can expect on a target, for ends that broadcast together."""
        mounts = self._guns.values()
        hits = hits_between(self._config.parts.gunnery, mounts, self.plane, target, own[:4], his[:4])
        return np.asarray(hits * (own.altitude == his.altitude))

    def odds(self, own: Ends, target: Plane, his: Ends) -> Floats:
        """Return the chance of each of `HITS`. Shots that can expect the same are given the same odds."""
        _, firsts, which = np.unique(self.hits(own, target, his), return_index=True, return_inverse=True)
        odds = np.zeros((len(firsts), len(HITS)))
        for number, first in enumerate(firsts.tolist()):
            pair = _at(self.plane, own, first), _at(target, his, first)
            shots = (self._config.shot(gun, *pair, self._clock) for gun in self._guns)
            odds[number] = odds_of(filter(None, shots))
        return odds[which]


def _at(plane: Plane, ends: Ends, index: int) -> Plane:
    column, row, facing, dived, altitude, speed, _ = (int(each[index]) for each in ends)
    return replace(plane, at=(column, row), facing=facing, dived=bool(dived), altitude=altitude, speed=speed)
