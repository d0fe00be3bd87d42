"""Heavy work is handed to the runner here, in such a way that no one game can take all of it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable

from immelmann.hosting.errors import LimitReached, Unavailable
from immelmann.hosting.interfaces import Runner, T

log = logging.getLogger(__name__)

MOST_IN_A_QUEUE = 64


class WorkQueues:
    """Each queue gives the runner one piece of work at a time, so a long queue delays only itself."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._locks: dict[str, asyncio.Lock] = {}
        self._lengths: Counter[str] = Counter()

    async def run(self, queue: str, work: Callable[..., T], *arguments: object, deadlines: float = 1) -> T:
        """Return `work(*arguments)`, or raise its error. `queue` is a game's id, or the name of a page.

        The work may be done in another process, as `Runner.call` describes.
        """
        if self._lengths[queue] >= MOST_IN_A_QUEUE:
            raise LimitReached("too_much_waiting", "too many questions are waiting; try again in a moment")
        self._lengths[queue] += 1
        try:
            async with self._locks.setdefault(queue, asyncio.Lock()):
                return await self._runner.call(work, *arguments, deadlines=deadlines)
        except (TimeoutError, MemoryError) as error:
            log.warning("Work for %s was stopped by %r", queue, error)
            raise Unavailable(
                "too_much_work", "that needs more time or memory than this server gives to one request"
            ) from None
        finally:
            self._lengths[queue] -= 1
            if not self._lengths[queue]:
                del self._lengths[queue], self._locks[queue]
