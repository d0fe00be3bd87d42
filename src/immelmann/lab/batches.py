"""What a worker does, here or on another machine: play some seeds of some arms."""

import hashlib
import math
import sys
import threading
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from immelmann.bots.ace import Ace
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.scenario import SIDES
from immelmann.game.create import begin
from immelmann.game.setup import Setup
from immelmann.lab import bot_game, measures
from immelmann.lab.study import Arm

# The rules' caches are not made for threads, which a Dask worker may have.
_one_at_a_time = threading.Lock()


class Batch(Struct, frozen=True):
    arms: tuple[Arm, ...]
    bot: str
    seed: int
    numbers: tuple[int, int]  # the first game, and the one after the last
    code: str


class Played(Struct, frozen=True):
    counts: list[list[list[int]]]  # by game and arm
    failures: int


@cache
def fingerprint(bot: str) -> str:
    """Of the code that decides a game, so that results from two versions are never mixed."""
    package = Path(__file__).parents[1]
    files = [
        file for part in ("core", "rules", "game", "bots", "lab") for file in (package / part).rglob("*.py")
    ]
    bot_game.make_bot(bot, 0)
    own = getattr(sys.modules.get(bot.partition(":")[0]) if ":" in bot else None, "__file__", None)
    sources = sorted(
        file.read_bytes().replace(b"\r", b"") for file in [*files, *([Path(own)] if own else [])]
    )
    return hashlib.sha256(b"".join(sources)).hexdigest()


def fly(arm: Arm, bot: str, first_seed: int, number: int) -> bot_game.BotGame:
    seed = first_seed + arm.offset + number
    bots = {side: bot_game.make_bot(bot, bot_game.bot_seed(seed, side)) for side in SIDES}
    for each in bots.values():
        if isinstance(each, Ace):
            # A busy machine must not change a game.
            each.seconds = math.inf
    return bot_game.play(_start(arm, number % len(arm.starts))[0], seed, dict.fromkeys(SIDES, bot), bots)


@lru_cache(maxsize=8)
def _start(arm: Arm, number: int) -> tuple[Setup, Json]:
    setup = arm.setup(number)
    return setup, begin(setup, "0" * 32, ()).view()


def play(batch: Batch) -> Played:
    if fingerprint(batch.bot) != batch.code:
        raise InputError("a worker has another version of Immelmann, or of the bot; install the same on each")
    counts: list[list[list[int]]] = []
    failures = 0
    with _one_at_a_time:
        for number in range(*batch.numbers):
            counts.append([])
            for arm in batch.arms:
                game, _, failed = fly(arm, batch.bot, batch.seed, number)
                events = (event for step in game.record.steps for event in step.events)
                counts[-1].append(list(measures.count(_start(arm, 0)[1], events).values()))
                failures += failed
    return Played(counts, failures)
