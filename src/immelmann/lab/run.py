"""Gives a study's batches to workers, and adds up what comes back."""

import gc
import logging
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from immelmann.core.errors import InputError, quote
from immelmann.game.registry import registrations
from immelmann.lab import batches
from immelmann.lab.batches import Batch, BatchResult
from immelmann.lab.study import Study
from immelmann.lab.tally import Tally

# A browser has neither processes nor a journal, so these are imported only where they are used.
if TYPE_CHECKING:
    from immelmann.bots.pool import WorkerPool
    from immelmann.lab.journal import Journal

_SECONDS_TO_CONNECT = 10
_TO_RESUME = "run the same command again to go on from here"


class Workers(NamedTuple):
    """Where batches are played. With no `executor`, they are played in this process.

    `queue_size` returns how many batches to keep submitted, which may change as machines join a cluster.
    """

    executor: Executor | None
    queue_size: Callable[[], int]


class Results(NamedTuple):
    """What a run found, with a tally for each of the study's groups.

    `failures` counts the bot's failed decisions, and `resumed` the games that an earlier run had played.
    """

    tallies: list[Tally]
    failures: int
    resumed: int
    games_per_second: float


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Run the garbage collector less often, since games make many small objects and hardly any cycles."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def local(workers: int) -> Iterator[Workers]:
    """Provide workers on this machine. If one is enough, it is this process."""
    if workers == 1:
        with _collecting_seldom():
            yield Workers(None, lambda: 1)
    else:
        from immelmann.bots.pool import WorkerPool

        with in_pool(WorkerPool(workers)) as running:
            yield running


@contextmanager
def in_pool(pool: "WorkerPool") -> Iterator[Workers]:
    """Provide a pool's workers, and end them afterwards. If one fails, raise `InputError` to say how."""
    from immelmann.bots.pool import MOST_HOURS, WorkerDied
    from immelmann.bots.worker import MOST_MEGABYTES

    try:
        with pool:
            yield Workers(pool, lambda: 3 * pool.size)
    except WorkerDied:
        raise InputError("two workers in a row died on the same games; try again") from None
    except TimeoutError:
        raise InputError(f"a worker gave no answer; it has {MOST_HOURS} hours for its games") from None
    except MemoryError:
        raise InputError(f"a worker needed over {MOST_MEGABYTES} MB; try fewer aircraft") from None


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Provide the workers of the Dask scheduler at this address. If it is lost, raise `InputError`."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise InputError(
            "--scheduler needs Dask; in Immelmann's source, run pip install '.[cluster]'"
        ) from None
    # Dask would log pages of tracebacks for a lost scheduler, which is reported below in one line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {quote(address)}: {error}") from None
    with client:
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        try:
            yield Workers(executor, lambda: 8 + 3 * sum(client.nthreads().values()))  # type: ignore[no-untyped-call]
        except KilledWorker:
            raise InputError(f"several workers died on the same games; {_TO_RESUME}") from None
        except Exception as error:
            # Which error Dask raises depends on what was being asked of the scheduler as it stopped.
            if isinstance(error, CancelledError | CommClosedError) or client.status != "running":
                lost = f"the Dask scheduler at {quote(address)} has stopped"
                raise InputError(f"{lost}; start it, and {_TO_RESUME}") from None
            raise


def _batch_size(study: Study) -> int:
    """Return the seeds in a batch. It depends only on the study, since a journal numbers the batches."""
    return min(20 if study.bot in batches.QUICK_BOTS else 2, 1 + study.games // 16)


def _play(workers: Workers, waiting: Iterator[tuple[int, Batch]]) -> Iterator[tuple[int, BatchResult]]:
    """Yield each batch's number and result, in the order in which they finish."""
    if workers.executor is None:
        yield from ((number, batches.play(batch)) for number, batch in waiting)
        return
    pending: dict[Future[BatchResult], int] = {}
    while True:
        for number, batch in islice(waiting, max(0, workers.queue_size() - len(pending))):
            pending[workers.executor.submit(batches.play, batch)] = number
        if not pending:
            return
        for future in wait(pending, return_when=FIRST_COMPLETED).done:
            yield pending.pop(future), future.result()


def run(
    study: Study,
    workers: Workers,
    journal: "Journal | None" = None,
    advance: Callable[[int], object] = lambda games: None,
) -> Results:
    """Play whatever of a study its journal does not hold already.

    `advance` is called with the number of games in each finished batch, and may raise an error to stop the
    run.
    """
    size, code = _batch_size(study), batches.fingerprint(study.bot, study.groups[0])
    per_group, registered = math.ceil(study.games / size), registrations()
    tallies = [Tally(len(arms)) for arms in study.groups]
    done, failures = bytearray(per_group * len(tallies)), 0

    def add(number: int, result: BatchResult) -> int:
        nonlocal failures
        done[number] = True
        failures += result.failures
        for index, arms in enumerate(result.counts, number % per_group * size):
            tallies[number // per_group].add(index, arms)
        advance(games := sum(map(len, result.counts)))
        return games

    def waiting() -> Iterator[tuple[int, Batch]]:
        for number in (number for number, finished in enumerate(done) if not finished):
            first = number % per_group * size
            arms, numbers = study.groups[number // per_group], (first, min(study.games, first + size))
            yield number, Batch(arms, study.bot, study.seed, numbers, code, registered)

    resumed = sum(add(*entry) for entry in (journal.read() if journal else ()) if not done[entry[0]])
    began, games = time.perf_counter(), 0
    for number, result in _play(workers, waiting()):
        if journal:
            journal.write(number, result)
        games += add(number, result)
    return Results(tallies, failures, resumed, games / (time.perf_counter() - began))
