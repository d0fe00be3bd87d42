"""A pilot who looks one reply ahead.

It weighs the hits that a move gives against the fire that it draws and the enemy's best answer. Where all
move at once, it first works out what the enemy would do against each guess at its own move.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from immelmann.bots import patrol_novice
from immelmann.bots.errands import errand
from immelmann.bots.novice import GUESSES, Novice, pick_best, room_to_turn
from immelmann.bots.sight import enemies_of
from immelmann.core import hexes
from immelmann.core.dice import draw
from immelmann.core.protocol import MOVE_KINDS, BlindMoves, Floats, Json, Results
from immelmann.game.game import Game
from immelmann.game.opening import imagine


class Weights(NamedTuple):
    """Each in hits given."""

    harm: float  # a hit drawn at once
    reply: float  # a hit from the enemy's best answer
    sector: float  # ending in it
    gap: float  # each hex or square from the nearest enemy
    height: float  # each 100 of the game's units
    jam: float = 0  # guns lost at the start of a fight


WEIGHTS = {
    "richthofen": Weights(harm=1.0, reply=1.6, sector=0.8, gap=0.04, height=0.1, jam=4),
    "circus": Weights(harm=0.8, reply=0, sector=0.3, gap=0.04, height=0.005),
    "patrol": Weights(harm=1.2, reply=0.8, sector=0, gap=0.03, height=0.03),
}
_A_KILL = 10
_AN_ATTACK = 3.5
_MOST_OUTGUESSED = 3  # enemies
_PATROL_NEAR = 300  # feet from an enemy's height, within which every setting is tried


class Veteran:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._novice = Novice(seed)

    def choose(self, view: Json, aircraft: str) -> str:
        game = imagine(view)
        kind = (
            game.decision_kind(aircraft)
            if isinstance(aircraft, str) and aircraft in view["decisions"]
            else None
        )
        rules = view["scenario"]["rules"]
        if kind in MOVE_KINDS and enemies_of(view, aircraft) and not _on_an_errand(view, aircraft):
            return _move(
                game, view, aircraft, np.random.default_rng(draw(self._seed, f"{aircraft} {view['turn']}"))
            )
        if kind == "fire" and rules == "richthofen":
            return max(
                game.legal(aircraft), key=lambda order: _burst_worth(view, game.preview(aircraft, order))
            )
        return self._novice.choose(view, aircraft)


def _on_an_errand(view: Json, aircraft: str) -> bool:
    """Or bound to a square, or with nothing left to fire: the novice's ways serve for those."""
    return bool(
        errand(view, aircraft) or view["sequence"].get("bound") or patrol_novice.disarmed(view, aircraft)
    )


def _burst_worth(view: Json, preview: Json) -> float:
    """Less the risk of a jam, and what defensive fire takes from the attack that follows it."""
    a_jam = WEIGHTS["richthofen"].jam * (1 - view["turn"] / view["last_turn"])
    forfeited = _AN_ATTACK if "basic" in view["scenario"]["variants"] else a_jam / 3
    worth = 0.0
    for shot in preview["shots"]:
        target, defending = (
            view["aircraft"][shot["target"]],
            view["aircraft"][shot["target"]]["side"] == view["moving_side"],
        )
        kills = sum(shot["odds"][target["ratings"]["max_damage"] - target["hits"] :])
        worth += (
            shot["expected"]
            + _A_KILL * kills
            - shot["jam"] * a_jam
            - forfeited * (defending and shot["gun"] == "front")
        )
    return worth


def _position(results: Results, view: Json, aircraft: str, nearest: str, weights: Weights) -> Floats:
    """What a place is worth apart from shots."""
    own = view["aircraft"][aircraft]
    score = weights.height * (results.altitude - own["altitude"]) / 100 - weights.gap * results.gap_to(
        nearest
    )
    for sector in (each for each in view["missions"] if each["kind"] == "hold-sector"):
        if sector["lowest"] <= results.altitude <= sector["highest"]:
            outside = (
                hexes.length(*hexes.offset(sector["at"], results.column, results.row)) - sector["radius"]
            )
            score = score + weights.sector * ((outside <= 0) - np.maximum(0, outside) / 20)
        elif view["units"] == "metres":
            apart = min(abs(results.altitude - sector[key]) for key in ("lowest", "highest"))
            score = score - weights.sector * apart / 200
    if view["board"]["grid"] == "hex":
        score = score - room_to_turn(results, view["board"])
    leaving = 1e3 if view["board"]["grid"] == "hex" or own["turns_outside"] else 1.5
    worth: Floats = score - leaving * results.exits - 30 * results.risk
    return worth


def _worth_trying(choices: list[Results], view: Json, aircraft: str) -> list[Results]:
    if view["board"]["grid"] == "hex":
        return [each for each in choices if not each.risk] or choices
    heights = [
        each["altitude"]
        for name, each in enemies_of(view, aircraft).items()
        if name in view["sequence"]["moved"]
    ]
    altitudes = [each.altitude for each in choices]
    landmarks = choices[0].altitude, min(altitudes), max(altitudes)
    return [
        each
        for each in choices
        if each.altitude in landmarks
        or any(abs(each.altitude - height) <= _PATROL_NEAR for height in heights)
    ]


def _likely_plots(moves: BlindMoves, enemies: Sequence[str], aircraft: str) -> list[BlindMoves]:
    """The moves under each of the enemy's best answers to a guess, and under his flying straight on."""
    suppositions = [moves.supposing("straight")]
    for guess in GUESSES:
        plots = {}
        for enemy in enemies:
            choices = list(moves.of(enemy).supposing(guess))
            scores = [
                np.where(each.hits > 0, each.hits, -each.gap_to(aircraft)) - 1e3 * each.exits
                for each in choices
            ]
            best = max(range(len(choices)), key=lambda index: scores[index].max())
            plots[enemy] = choices[best].order(int(scores[best].argmax()))
        suppositions.append(moves.supposing("straight", plots))
    return suppositions


def _move(game: Game, view: Json, aircraft: str, luck: np.random.Generator) -> str:
    moves, weights = game.moves(aircraft), WEIGHTS[view["scenario"]["rules"]]
    enemies = sorted(enemies_of(view, aircraft), key=moves.gap_to)
    preview: Callable[[str], Json] = partial(game.preview, aircraft)

    def worth(results: Results) -> Floats:
        exchange = results.hits - weights.harm * results.harm - weights.reply * results.reply
        return exchange + _position(results, view, aircraft, enemies[0], weights)

    if isinstance(moves, BlindMoves):
        worlds = _likely_plots(moves, enemies[:_MOST_OUTGUESSED], aircraft)
        choices, preview = list(worlds[0]), worlds[0].preview
        scores = [sum(map(worth, same), np.zeros(1)) / len(worlds) for same in zip(*worlds, strict=True)]
        # A little noise, so that an enemy who knows all this cannot be sure of the plot.
        scores = [each + luck.uniform(0, 0.4, len(each)) for each in scores]
    else:
        choices = _worth_trying(list(moves), view, aircraft)
        scores = [worth(each) for each in choices]
    return pick_best(choices, scores, preview, view, aircraft, luck)
