"""The fixed yardstick that other bots are measured against. Never weaken it.

It takes the move with the most expected hits now, fires when it can, and otherwise closes on the nearest
enemy and stays on the board. It maneuvers whenever it may. It never thinks of the reply. Where
all move at once, it guesses by lot which way the enemy will go.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from immelmann.bots import patrol_novice
from immelmann.bots.errands import errand
from immelmann.bots.sight import ALOFT, enemies_of
from immelmann.core.dice import draw
from immelmann.core.errors import InputError, quote
from immelmann.core.hexes import Ints
from immelmann.core.protocol import MOVE_KINDS, BlindMoves, Floats, Json, Results
from immelmann.game.game import Game
from immelmann.game.opening import imagine

GUESSES = ("straight", "left", "right")
_MARGIN = 3  # hexes in which a crippled aircraft may be unable to turn back


class Novice:
    def __init__(self, seed: str) -> None:
        self._seed = seed

    def choose(self, view: Json, aircraft: str) -> str:
        game = imagine(view)
        if not isinstance(aircraft, str) or aircraft not in view["decisions"]:
            raise InputError(f"aircraft {quote(aircraft)} has no decision in this view")
        kind = view["decisions"][aircraft]["kind"]
        luck = np.random.default_rng(draw(self._seed, f"{aircraft} {view['turn']}"))
        if view["scenario"]["rules"] == "patrol" and kind in patrol_novice.CHOICES:
            return patrol_novice.CHOICES[kind](game, view, aircraft, luck)
        if kind in MOVE_KINDS:
            return _move(game, view, aircraft, luck)
        if kind == "evade":
            return "maneuver"
        return max(game.legal(aircraft), key=lambda order: _worth(game.preview(aircraft, order)))


def _worth(preview: Json) -> tuple[bool, float, float, int]:
    """Of an order to fire or give way, or of a card, whose shots are lost if it is followed."""
    shots, unfollowed = preview["shots"], 1 - preview.get("followed", 0)
    hits = unfollowed * sum(shot["expected"] for shot in shots)
    return not preview.get("only_exit_next"), hits, unfollowed, len(preview.get("deeds") or shots)


def room_to_turn(results: Results, board: Json) -> Ints:
    """The hexes by which each result falls short of it."""
    column, row = results.column, results.row
    room = np.minimum(
        np.minimum(column - 1, board["columns"] - column), np.minimum(row - 1, board["rows"] - row)
    )
    short_by: Ints = np.maximum(0, _MARGIN - room)
    return short_by


def _scores(results: Results, nearest: str | None, board: Json) -> Floats:
    """A shot scores its hits. Without one, nearer is better, short of the edge and of needless risk."""
    gap = results.gap_to(nearest) if nearest else 0
    closing = -gap - 10 * room_to_turn(results, board) - 1e4 * results.risk
    return np.where(
        results.exits, -1e6, np.where(results.hits > 0, results.hits * (1 - results.risk), closing)
    )


def _move(game: Game, view: Json, aircraft: str, luck: np.random.Generator) -> str:
    moves = game.moves(aircraft)
    preview: Callable[[str], Json] = partial(game.preview, aircraft)
    if isinstance(moves, BlindMoves):
        moves = moves.supposing(str(luck.choice(GUESSES)))
        preview = moves.preview
    nearest = min(enemies_of(view, aircraft), key=moves.gap_to, default=None)
    choices, mission = list(moves), errand(view, aircraft)
    scores = [mission.scores(each) if mission else _scores(each, nearest, view["board"]) for each in choices]
    return pick_best(
        choices, scores, preview, view, aircraft, luck, homeward=bool(mission and mission.homeward)
    )


def pick_best(
    choices: Sequence[Results],
    scores: Sequence[Floats],
    preview_of: Callable[[str], Json],
    view: Json,
    aircraft: str,
    luck: np.random.Generator,
    homeward: bool = False,
) -> str:
    """The best that neither ends on another's plot nor leaves only an exit next, if there is one."""
    taken = [
        (each["sealed"]["at"], each["sealed"]["altitude"])
        for name, each in view["aircraft"].items()
        if name != aircraft and "at" in each.get("sealed", ())
    ]
    starts = np.cumsum([0, *map(len, scores)])
    score = np.concatenate(scores)
    favourite = None
    while np.isfinite(best := score.max()):
        index = int(luck.choice(np.flatnonzero(score == best)))
        which = int(np.searchsorted(starts, index, side="right")) - 1
        order = choices[which].order(index - starts[which])
        preview = preview_of(order)
        if preview["status"] not in ALOFT:
            return order if preview.get("home") and homeward else favourite or order
        crowded = preview.get("contests") or (preview["at"], preview["altitude"]) in taken
        if not crowded and (homeward or not preview.get("only_exit_next")):
            return order
        favourite = favourite or order
        score[index] = -np.inf
    assert favourite
    return favourite
