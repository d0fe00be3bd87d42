"""Chooses the grid of a move: from tables where those tell all, or else by listing."""

from collections.abc import Sequence

from immelmann.bots.games.richthofen.enumerated_grid import EnumeratedMoveGrid
from immelmann.bots.games.richthofen.move_grid import RichthofenGrid, is_move_tabulable
from immelmann.bots.games.richthofen.table_grid import TableMoveGrid
from immelmann.rules.richthofen.tables.moves import Moves


def best_grid(
    moves: Moves, every: bool, minds_harm: bool = True, heights: Sequence[int] = ()
) -> RichthofenGrid:
    """Return a grid from tables if they hold. Otherwise list the move, at `every` setting or at a few.

    Those few take in any further `heights`.
    """
    config = moves.config
    # Tables know only the front guns, and only how a move ends.
    has_rear = "rear" in config.cards[moves.plane.id].guns
    rear = has_rear and "rear" in config.working_guns(moves.drained, moves.state.segment)
    if not rear and config.parts.eligibility.by_end_alone and is_move_tabulable(moves):
        tabled = TableMoveGrid(moves, minds_harm)
        if tabled.fits:
            return tabled
    return EnumeratedMoveGrid(moves, every, heights)
