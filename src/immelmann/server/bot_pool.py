"""The server's bots think in other processes, so that a slow or broken one cannot stall it."""

import asyncio
import logging
import multiprocessing
import os
from collections.abc import Callable
from multiprocessing.pool import Pool

from immelmann.bots import worker
from immelmann.game.registry import register_again, registrations
from immelmann.hosting.interfaces import T

log = logging.getLogger(__name__)

DEADLINE_SECONDS = 10.0  # This is long enough for a new process to start on a slow machine.
MOST_PROCESSES = min(4, os.cpu_count() or 1)


class BotPool:
    """This is the server's `BotRunner`. It starts a process only when all the others are busy.

    Each process is a `Pool` of one, so that it can be stopped without the others.
    """

    def __init__(self, deadline: float = DEADLINE_SECONDS) -> None:
        self._deadline = deadline
        self._all: list[Pool] = []
        self._idle: list[Pool] = []
        self._free_places = asyncio.Semaphore(MOST_PROCESSES)

    def warm_up(self) -> None:
        if not self._all:
            self._idle.append(self._start_process())

    async def run(self, work: Callable[..., T], *arguments: object, deadlines: float = 1) -> T | None:
        async with self._free_places:
            process = self._idle.pop() if self._idle else self._start_process()
            try:
                pending = process.apply_async(work, arguments)
                answer = await asyncio.to_thread(pending.get, self._deadline * deadlines)
            except Exception:
                log.exception("A bot failed in %s", work.__name__)
                process.terminate()
                self._all = [each for each in self._all if each is not process]
                return None
            self._idle.append(process)
            return answer

    def close(self) -> None:
        for process in self._all:
            process.terminate()

    def _start_process(self) -> Pool:
        """Start a process, and have it register the games and variants that this one has been given."""
        self._all.append(multiprocessing.get_context("spawn").Pool(1, worker.start))
        self._all[-1].apply_async(register_again, registrations())
        return self._all[-1]
