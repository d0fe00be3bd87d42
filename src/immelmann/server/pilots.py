"""Asks bots for their orders in another process, so that a slow or broken one cannot stall the server."""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from itertools import islice
from multiprocessing.pool import Pool

from immelmann.bots import worker
from immelmann.core.dice import draw
from immelmann.core.protocol import Json
from immelmann.game.game import Game

log = logging.getLogger(__name__)

DEADLINE_SECONDS = 10.0  # long enough for a new process to start on a slow machine


class Pilots:
    def __init__(
        self, choose: Callable[[str, int, Json, str], str] = worker.choose, deadline: float = DEADLINE_SECONDS
    ) -> None:
        self._choose = choose
        self._deadline = deadline
        self._pool: Pool | None = None
        self._one_at_a_time = asyncio.Lock()

    def warm(self) -> Pool:
        if self._pool is None:
            self._pool = multiprocessing.get_context("spawn").Pool(1, worker.start)
        return self._pool

    def close(self) -> None:
        if self._pool is not None:
            self._pool.terminate()
            self._pool = None

    async def order(self, game: Game, level: str, held: tuple[str, ...], aircraft: str) -> str | None:
        """The bot's order, or None if it failed."""
        question = level, draw(game.record.seed, f"bot {aircraft}"), game.view(*held), aircraft
        async with self._one_at_a_time:
            try:
                answer = self.warm().apply_async(self._choose, question)
                return await asyncio.to_thread(answer.get, self._deadline)
            except Exception:
                log.exception("The %s bot failed to choose for %s", level, aircraft)
                self.close()
                return None


def fallback(game: Game, aircraft: str) -> str:
    """A legal order, and one that keeps the aircraft in the fight if there is one near to hand."""
    orders = list(islice(game.legal(aircraft), 200))
    return next((o for o in orders if game.preview(aircraft, o)["status"] not in ("left", "down")), orders[0])
