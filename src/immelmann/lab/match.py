"""Bot against bot. Each seed is played twice, with the sides changed."""

import importlib
import inspect
import logging
import math
import multiprocessing
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from immelmann.bots import LEVELS, Bot, bot
from immelmann.bots.fallback import fallback
from immelmann.core.dice import draw
from immelmann.core.errors import InputError, quote
from immelmann.core.protocol import Json
from immelmann.core.scenario import SIDES
from immelmann.game.opening import new_game

log = logging.getLogger(__name__)

_Z = 1.96  # for 95%


class Match(NamedTuple):
    scenario: str
    variants: tuple[str, ...]
    bots: tuple[str, str]
    seed: int


class Result(NamedTuple):
    score: float  # the first bot's: 1, 0.5 or 0
    slowest: float
    failures: int


def make_bot(name: str, seed: int) -> Bot:
    """A level, or `module:factory`. The factory is given `seed` if it takes one."""
    if name in LEVELS or ":" not in name:
        return bot(name, seed)
    module, _, attribute = name.partition(":")
    try:
        factory: Callable[..., Bot] = getattr(importlib.import_module(module), attribute)
        made = factory(seed=seed) if "seed" in inspect.signature(factory).parameters else factory()
    except Exception as error:
        raise InputError(f"bot {quote(name)} cannot be made: {type(error).__name__}: {error}") from None
    if not callable(getattr(made, "choose", None)):
        raise InputError(f"bot {quote(name)} has no method choose(view, aircraft)")
    return made


def play_one(match: Match, number: int) -> Result:
    seed = match.seed + number // 2
    game, first = new_game(match.scenario, match.variants, seed=seed), SIDES[number % 2]
    side_of = {entry.id: entry.side for entry in game.setup.scenario.aircraft}
    names = {side: match.bots[side != first] for side in SIDES}
    bots = {side: make_bot(names[side], draw(str(seed), side) % 2**32) for side in SIDES}
    slowest, failures = 0.0, 0
    while game.waiting:
        aircraft = next(iter(game.waiting))
        side = side_of[aircraft]
        view = game.view(*(each for each in side_of if side_of[each] == side))
        began = time.perf_counter()
        try:
            order = bots[side].choose(view, aircraft)
            slowest = max(slowest, time.perf_counter() - began)
            game.play(aircraft, order)
        except Exception:
            if not failures:
                log.exception(
                    "%s failed for %s with seed %d, and gives way to legal orders",
                    names[side],
                    aircraft,
                    seed,
                )
            failures += 1
            game.play(aircraft, fallback(game, aircraft))
    assert game.outcome
    return Result(
        0.5 if game.outcome.winner is None else float(game.outcome.winner == first), slowest, failures
    )


def play(match: Match, games: int, workers: int) -> Iterator[Result]:
    """Bad input is refused before any game is played."""
    new_game(match.scenario, match.variants)
    for name in match.bots:
        make_bot(name, match.seed)
    return _results(match, games, workers)


def _results(match: Match, games: int, workers: int) -> Iterator[Result]:
    if min(workers, games) == 1:
        yield from map(partial(play_one, match), range(games))
        return
    pool = ProcessPoolExecutor(min(workers, games), multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(partial(play_one, match), range(games))
    finally:
        pool.shutdown(cancel_futures=True)


def interval(scores: Sequence[float]) -> tuple[float, float]:
    """Wilson's, at 95%. Draws and paired seeds make the true one a little narrower."""
    games, mean = len(scores), sum(scores) / len(scores)
    spread = _Z * math.sqrt(mean * (1 - mean) / games + _Z**2 / (4 * games**2))
    low, high = ((mean + _Z**2 / (2 * games) + way * spread) / (1 + _Z**2 / games) for way in (-1, 1))
    return max(0.0, low), min(1.0, high)


def summary(results: Iterable[Result]) -> Json:
    scores, slowest, failures = zip(*results, strict=True)
    return {
        "games": len(scores),
        "wins": scores.count(1),
        "draws": scores.count(0.5),
        "losses": scores.count(0),
        "score": sum(scores) / len(scores),
        "interval": interval(scores),
        "slowest_decision_s": max(slowest),
        "failures": sum(failures),
    }
