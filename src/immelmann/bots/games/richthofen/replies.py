"""Tries one aircraft's likely moves against one enemy, in many what-ifs at once."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.bots.evaluation import Evaluator
from immelmann.bots.games.richthofen import what_ifs
from immelmann.bots.games.richthofen.candidates import Breadth, pick
from immelmann.bots.games.richthofen.enumerated_grid import EnumeratedMoveGrid
from immelmann.bots.games.richthofen.move_grid import Ends
from immelmann.bots.games.richthofen.reader import RichthofenReader
from immelmann.bots.games.richthofen.table_grid import TableMoveGrid
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.positions import Positions
from immelmann.core.arrays import Floats, Ints
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.state import Plane, State
from immelmann.rules.richthofen.tables.moves import Moves


class Tried(NamedTuple):
    """Some moves, each with the index of the position that it is made in, and the mover's chance after it.

    They are in the order of their positions. A position in which no move was found has none.
    """

    ends: Ends
    source: Ints
    chances: Floats

    def best(self, preference: Floats) -> Ints:
        """Return the index of the move with the highest figure, for each position that has any."""
        ranked = np.lexsort([-preference, self.source])
        return ranked[np.flatnonzero(np.diff(self.source, prepend=-1))]


class Replies:
    """The moves of `mover` against `enemy` in the segment of this state, with no other aircraft in the way.

    The two are wherever the positions put them. The moves are `listed` where tables do not hold. They fly no
    mission, and neither leave the board nor overdive.
    """

    def __init__(
        self,
        value: LearnedValue,
        evaluator: Evaluator,
        state: State,
        mover: Plane,
        enemy: Plane,
        listed: bool,
    ) -> None:
        assert isinstance(value.reader, RichthofenReader)
        self._value, self._reader, self._evaluator = value, value.reader, evaluator
        self._state, self._mover, self._enemy, self._listed = state, mover, enemy, listed

    def tried(self, positions: Positions, breadth: Breadth, bands: int, rng: np.random.Generator) -> Tried:
        """Return the likely moves in each position, valued once their shots are rolled."""
        reader, mover, enemy = self._reader, self._mover, self._enemy
        fired = positions.of(enemy.id, "fired").astype(np.intp)
        columns = np.broadcast_arrays(*reader.poses(positions, mover), *reader.poses(positions, enemy), fired)
        cases = np.broadcast_to(np.array(columns).T, (positions.size, len(columns))).tolist()
        # Positions that differ only in hits that slow nobody have the same moves.
        by_case = {case: self._picked(case, breadth, rng) for case in dict.fromkeys(map(tuple, cases))}
        found = [by_case[tuple(case)] for case in cases]
        ends, source = (
            Ends.joined(found),
            np.repeat(np.arange(positions.size), [len(each.row) for each in found]),
        )
        if not len(source):
            return Tried(ends, source, np.zeros(0))
        outcomes = self.outcomes(positions.take(source), ends, bands)
        return Tried(ends, source, outcomes.mean(self._value.chances(mover.side, outcomes.positions)))

    def outcomes(self, positions: Positions, ends: Ends, bands: int) -> what_ifs.Outcomes:
        """Return what may follow if each of these ends is flown in its own position."""
        state, mover = self._state, self._mover
        after = what_ifs.moved(self._reader, positions, mover.id, ends)
        if len(state.aloft(mover.side)) == 1:
            after = self._reader.next_segment(after, state.segment)
        return what_ifs.rolled(self._value, state, after, mover, ends, [self._enemy], {}, bands)

    def _picked(self, case: tuple[int, ...], breadth: Breadth, rng: np.random.Generator) -> Ends:
        config, state, half = self._reader.without_missions, self._state, len(case) // 2
        mover, enemy = self._placed(self._mover, *case[:half]), self._placed(self._enemy, *case[half:-1])
        if case[-1]:
            enemy = replace(enemy, last_fired=enemy.last_fired | {"front": state.segment - 1})
        pair = {mover.id: mover, enemy.id: enemy}
        flight = config.flight(replace(state, planes=state.planes | pair), mover.id)
        moves = Moves(config, replace(state, planes=pair), mover.id, flight)
        grid = EnumeratedMoveGrid(moves, every=False) if self._listed else TableMoveGrid(moves)
        ends = pick(self._reader.facts, grid, self._evaluator, breadth, rng)
        return ends.taken(np.flatnonzero(ends.risk == 0)) if ends.risk.any() else ends

    def _placed(
        self, plane: Plane, column: int, row: int, facing: int, height: int, speed: int, hits: int, armed: int
    ) -> Plane:
        config, altitude = self._reader.config, height * board.HEIGHT_STEP
        plane = replace(plane, at=(column, row), facing=facing, altitude=altitude, speed=speed, hits=hits)
        if not armed:
            plane = replace(plane, ammo=plane.ammo | {"front": 0})
        return config.parts.damage.settle(config.cards[plane.id].ratings, plane)
