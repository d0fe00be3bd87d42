"""One game between bots."""

import importlib
import inspect
import logging
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from immelmann.bots import LEVELS, Bot, ask, bot
from immelmann.bots.fallback import fallback
from immelmann.core.dice import draw, make_seed
from immelmann.core.errors import InputError, quote
from immelmann.core.scenario import SIDES, Side
from immelmann.game.create import begin
from immelmann.game.game import Game
from immelmann.game.setup import Setup

log = logging.getLogger(__name__)


class BotGame(NamedTuple):
    game: Game
    slowest: float  # decision, in seconds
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


def bot_seed(seed: int, side: Side) -> int:
    return draw(str(seed), side) % 2**32


def play(
    setup: Setup, seed: int, names: Mapping[Side, str], bots: Mapping[Side, Bot] | None = None
) -> BotGame:
    """Each bot sees all that its side knows. They are made from their names, unless they are given."""
    game, bots = (
        begin(setup, make_seed(seed), ()),
        bots or {s: make_bot(names[s], bot_seed(seed, s)) for s in SIDES},
    )
    flights = {side: setup.flight(side) for side in SIDES}
    slowest, failures = 0.0, 0
    while aircraft := next(iter(game.waiting), None):
        side = setup.sides[aircraft]
        pilot, began = bots[side], time.perf_counter()
        try:
            order = ask(pilot, game, flights[side], aircraft)
            slowest = max(slowest, time.perf_counter() - began)
            game.play(aircraft, order)
        except Exception:
            if not failures:
                failure = "%s failed for %s with seed %d, and gives way to legal orders"
                log.exception(failure, names[side], aircraft, seed)
            failures += 1
            game.play(aircraft, fallback(game, aircraft))
    return BotGame(game, slowest, failures)


def score(game: Game, side: str) -> float:
    assert game.outcome
    return 0.5 if game.outcome.winner is None else float(game.outcome.winner == side)


def strays(game: Game) -> int:
    """Aircraft that left the fight or met the ground unhurt, with ammunition and with no mission flown."""
    view = game.view_to_encode(*game.state.planes)
    lost = (
        view["aircraft"][event.aircraft]
        for event in view["log"]
        if event.kind == "left" or (event.kind == "down" and event.rule in ("P15", "R17"))
    )
    return sum(
        not (each["hits"] or each.get("criticals") or each.get("photographs") or each.get("mission_done"))
        and min(each["ammo"].get(gun, 0) for gun in each["guns"]) > 1
        for each in lost
    )
