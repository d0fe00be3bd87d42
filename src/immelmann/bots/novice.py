"""The fixed yardstick that other bots are measured against. Never weaken it.

It takes the move with the most expected hits now, fires when it can, and otherwise closes on the nearest
enemy and stays on the board. It maneuvers whenever it may. It never thinks of the reply. Where
all move at once, it guesses by lot which way the enemy will go.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from immelmann.bots import patrol_novice
from immelmann.bots.errands import errand
from immelmann.core.dice import draw
from immelmann.core.errors import InputError, quote
from immelmann.core.protocol import MOVE_KINDS, BlindMoves, Floats, Json, Results
from immelmann.game.game import Game
from immelmann.game.opening import imagine

_ALOFT = ("flying", "gliding")
_GUESSES = ("straight", "left", "right")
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


def _scores(results: Results, nearest: str | None, board: Json) -> Floats:
    """A shot scores its hits. Without one, nearer is better, short of the edge and of needless risk."""
    column, row = results.column, results.row
    room = np.minimum(
        np.minimum(column - 1, board["columns"] - column), np.minimum(row - 1, board["rows"] - row)
    )
    gap = results.gap_to(nearest) if nearest else 0
    closing = -gap - 10 * np.maximum(0, _MARGIN - room) - 1e4 * results.risk
    return np.where(
        results.exits, -1e6, np.where(results.hits > 0, results.hits * (1 - results.risk), closing)
    )


def _move(game: Game, view: Json, aircraft: str, luck: np.random.Generator) -> str:
    moves = game.moves(aircraft)
    preview_of: Callable[[str], Json] = partial(game.preview, aircraft)
    if isinstance(moves, BlindMoves):
        moves = moves.supposing(str(luck.choice(_GUESSES)))
        preview_of = moves.preview
    side = view["aircraft"][aircraft]["side"]
    enemies = [
        name for name, seen in view["aircraft"].items() if seen["side"] != side and seen["status"] in _ALOFT
    ]
    nearest = min(enemies, key=moves.gap_to, default=None)
    choices = list(moves)
    mission = errand(view, aircraft)
    scores = [mission.scores(each) if mission else _scores(each, nearest, view["board"]) for each in choices]
    taken = [
        (each["sealed"]["at"], each["sealed"]["altitude"])
        for name, each in view["aircraft"].items()
        if name != aircraft and "sealed" in each
    ]
    starts = np.cumsum([0, *map(len, scores)])
    score = np.concatenate(scores)
    favourite = None
    while np.isfinite(best := score.max()):
        index = int(luck.choice(np.flatnonzero(score == best)))
        which = int(np.searchsorted(starts, index, side="right")) - 1
        order = choices[which].order(index - starts[which])
        preview = preview_of(order)
        if preview["status"] not in _ALOFT:
            return order if preview.get("home") and mission else favourite or order
        crowded = preview.get("contests") or (preview["at"], preview["altitude"]) in taken
        if not crowded and (not preview["only_exit_next"] or (mission and mission.homeward)):
            return order
        favourite = favourite or order
        score[index] = -np.inf
    assert favourite
    return favourite
