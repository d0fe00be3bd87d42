"""Asks bots for their orders in other processes, so that a slow or broken one cannot stall the server."""

import asyncio
import logging
import multiprocessing
import os
from collections.abc import Callable
from multiprocessing.pool import Pool
from typing import TypeVar

from immelmann.bots import worker
from immelmann.core.data import Json
from immelmann.core.dice import draw
from immelmann.game.game import Game

log = logging.getLogger(__name__)

T = TypeVar("T")

DEADLINE_SECONDS = 10.0  # long enough for a new process to start on a slow machine
MOST_PROCESSES = min(4, os.cpu_count() or 1)


class Pilots:
    """A process starts only when all the others are thinking. Each is a pool, to be stopped alone."""

    def __init__(
        self, choose: Callable[[str, int, Json, str], str] = worker.choose, deadline: float = DEADLINE_SECONDS
    ) -> None:
        self._choose = choose
        self._deadline = deadline
        self._all: list[Pool] = []
        self._idle: list[Pool] = []
        self._room = asyncio.Semaphore(MOST_PROCESSES)

    def warm(self) -> None:
        if not self._all:
            self._idle.append(self._start())

    def _start(self) -> Pool:
        self._all.append(multiprocessing.get_context("spawn").Pool(1, worker.start))
        return self._all[-1]

    def close(self) -> None:
        for pool in self._all:
            pool.terminate()
        self._all, self._idle = [], []

    async def ask(self, work: Callable[..., T], *terms: object, patience: float = 1) -> T | None:
        """None if it failed, or took more than so many deadlines."""
        async with self._room:
            pool = self._idle.pop() if self._idle else self._start()
            try:
                answer = await asyncio.to_thread(pool.apply_async(work, terms).get, self._deadline * patience)
            except Exception:
                log.exception("A bot failed in %s", work.__name__)
                pool.terminate()
                self._all = [each for each in self._all if each is not pool]
                return None
            self._idle.append(pool)
            return answer

    async def order(self, game: Game, level: str, held: tuple[str, ...], aircraft: str) -> str | None:
        """The bot's order, or None if it failed."""
        seed = draw(game.record.seed, f"bot {aircraft}")
        return await self.ask(self._choose, level, seed, game.view(*held), aircraft)
