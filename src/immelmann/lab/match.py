"""Bot against bot. Each seed is played twice, with the sides changed."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from immelmann.core.data import Json, plain
from immelmann.core.scenario import SIDES
from immelmann.game.setup import restore, set_up
from immelmann.lab import bot_game
from immelmann.lab.pool import pool

_Z = 1.96  # for 95%


class Match(NamedTuple):
    scenario: str
    variants: tuple[str, ...]
    bots: tuple[str, str]
    seed: int
    charts: object = None


class Result(NamedTuple):
    score: float  # the first bot's: 1, 0.5 or 0
    slowest: float
    failures: int
    strays: int


def _play_one(match: Match, scenario: Json, charts: Json, number: int) -> Result:
    first = SIDES[number % 2]
    names = {side: match.bots[side != first] for side in SIDES}
    game, slowest, failures = bot_game.play(restore(scenario, charts), match.seed + number // 2, names)
    return Result(bot_game.score(game, first), slowest, failures, bot_game.strays(game))


def play(match: Match, games: int, workers: int) -> Iterator[Result]:
    """Bad input is refused before any game is played."""
    setup = set_up(match.scenario, match.variants, charts=match.charts)
    for name in match.bots:
        bot_game.make_bot(name, match.seed)
    return _results(partial(_play_one, match, plain(setup.scenario), plain(setup.charts)), games, workers)


def _results(play_one: Callable[[int], Result], games: int, workers: int) -> Iterator[Result]:
    if min(workers, games) == 1:
        yield from map(play_one, range(games))
        return
    processes = pool(min(workers, games))
    try:
        yield from processes.map(play_one, range(games), chunksize=1 + games // 2000)
    finally:
        processes.shutdown(cancel_futures=True)


def interval(scores: Sequence[float]) -> tuple[float, float]:
    """Wilson's, at 95%. Draws and paired seeds make the true one a little narrower."""
    games, mean = len(scores), sum(scores) / len(scores)
    spread = _Z * math.sqrt(mean * (1 - mean) / games + _Z**2 / (4 * games**2))
    low, high = ((mean + _Z**2 / (2 * games) + way * spread) / (1 + _Z**2 / games) for way in (-1, 1))
    return max(0.0, low), min(1.0, high)


def summary(results: Iterable[Result]) -> Json:
    scores, slowest, failures, strays = zip(*results, strict=True)
    return {
        "games": len(scores),
        "wins": scores.count(1),
        "draws": scores.count(0.5),
        "losses": scores.count(0),
        "score": sum(scores) / len(scores),
        "interval": interval(scores),
        "slowest_decision_s": max(slowest),
        "failures": sum(failures),
        "strays": sum(strays),
    }
