"""The engine does quick work itself, and gives the rest to a worker in the background."""

import logging
import pickle
from collections.abc import Awaitable, Callable
from typing import Literal, Protocol

from immelmann.hosting import charts, editor, replays
from immelmann.hosting.errors import Unavailable
from immelmann.hosting.interfaces import T

log = logging.getLogger(__name__)

# These are three times the server's, since Python is that much slower in a browser.
SECONDS_FOR_A_BOT, SECONDS_FOR_WORK = 30.0, 60.0
_READERS_OF_FILES = (charts.read_upload, editor.open_file, replays.read_record)


class JavaScriptBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class Outcome(Protocol):
    """This is how a piece of work ended. If it is `done`, the `result` is what `background.do` returned."""

    ending: Literal["done", "late", "failed", "stopped"]
    result: JavaScriptBytes


class Worker(Protocol):
    """A worker in the background does one piece of work at a time. `edition/engine_worker.js` supplies it."""

    def run(self, work: bytes, seconds: float, advance: Callable[[int], object] | None) -> Awaitable[Outcome]:
        """Give `background.do` some work, which has `seconds` from when a started worker takes it."""

    def start(self) -> None:
        """Start the worker if it is not running, and do not wait for it."""

    def stop(self) -> None:
        """End the worker and all its work. The next piece of work starts a new one."""


class WorkerFailed(Exception):
    """A worker could not start, or it ended before it could answer."""


async def run_in(
    worker: Worker,
    seconds: float,
    work: Callable[..., T],
    *arguments: object,
    advance: Callable[[int], object] | None = None,
) -> T:
    """Return `work(*arguments)`, or raise its error, `TimeoutError` or `WorkerFailed`.

    If there is an `advance`, the work is given one more argument: a function that calls it from the worker.
    """
    outcome = await worker.run(pickle.dumps((work, arguments, advance is not None)), seconds, advance)
    if outcome.ending == "late":
        raise TimeoutError(f"{work.__name__} took over {seconds:g} seconds")
    if outcome.ending != "done":
        raise WorkerFailed(f"the worker {outcome.ending} during {work.__name__}")
    result: T
    result, error = pickle.loads(outcome.result.to_bytes())
    if error is not None:
        raise error
    return result


class BackgroundRunner:
    """This is the `BotRunner`, and also the `Runner` for the danger and the suggestions."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def warm_up(self) -> None:
        self._worker.start()

    async def call(self, work: Callable[..., T], *arguments: object, deadlines: float = 1) -> T:
        try:
            return await run_in(self._worker, SECONDS_FOR_WORK * deadlines, work, *arguments)
        except WorkerFailed:
            raise Unavailable("worker_failed", "the browser could not finish that; try again") from None

    async def run(self, work: Callable[..., T], *arguments: object, deadlines: float = 1) -> T | None:
        try:
            return await run_in(self._worker, SECONDS_FOR_A_BOT * deadlines, work, *arguments)
        except Exception:
            log.exception("A bot failed in %s", work.__name__)
            return None


class EngineRunner:
    """This `Runner` works in the engine itself, so the lit hexes never wait for a bot.

    A user's file may take any time or memory to read, so that is left to a worker that can be ended.
    """

    def __init__(self, background: BackgroundRunner) -> None:
        self._background = background

    async def call(self, work: Callable[..., T], *arguments: object, deadlines: float = 1) -> T:
        if work in _READERS_OF_FILES:
            return await self._background.call(work, *arguments, deadlines=deadlines)
        return work(*arguments)
