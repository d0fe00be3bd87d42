"""Deals a study's batches to workers, and adds up what comes back."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from immelmann.core.errors import InputError, quote
from immelmann.lab import batches, pool
from immelmann.lab.batches import Batch, Played
from immelmann.lab.journal import Journal
from immelmann.lab.study import Study
from immelmann.lab.tally import Tally

_SECONDS_TO_CONNECT = 10


class Workers(NamedTuple):
    executor: Executor | None  # None: this process
    in_hand: Callable[[], int]  # how many batches to have dealt


class Results(NamedTuple):
    tallies: list[Tally]  # by group
    failures: int
    resumed: int  # games that an earlier run had played
    games_per_second: float


@contextmanager
def local(workers: int, polite: bool = False) -> Iterator[Workers]:
    if workers == 1 and not polite:
        yield Workers(None, lambda: 1)
        return
    processes = pool.pool(workers, polite)
    try:
        yield Workers(processes, lambda: 3 * workers)
    except BaseException:
        pool.stop(processes)
        raise
    processes.shutdown()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'immelmann[cluster]'") from None
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {quote(address)}: {error}") from None
    with client:
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        yield Workers(executor, lambda: 8 + 3 * sum(client.nthreads().values()))  # type: ignore[no-untyped-call]


def _size(study: Study) -> int:
    """Seeds in a batch. It depends on nothing but the study, since a journal numbers the batches."""
    return min(20 if study.bot in ("novice", "veteran") else 2, 1 + study.games // 16)


def _play(workers: Workers, waiting: Iterator[tuple[int, Batch]]) -> Iterator[tuple[int, Played]]:
    if workers.executor is None:
        yield from ((number, batches.play(batch)) for number, batch in waiting)
        return
    dealt: dict[Future[Played], int] = {}
    try:
        while True:
            for number, batch in islice(waiting, max(0, workers.in_hand() - len(dealt))):
                dealt[workers.executor.submit(batches.play, batch)] = number
            if not dealt:
                return
            for future in wait(dealt, return_when=FIRST_COMPLETED).done:
                yield dealt.pop(future), future.result()
    except BrokenExecutor:
        raise InputError("a worker has died; run the same command again to go on from here") from None


def run(
    study: Study,
    workers: Workers,
    journal: Journal | None = None,
    advance: Callable[[int], object] = lambda games: None,
) -> Results:
    size, code = _size(study), batches.fingerprint(study.bot)
    each = -(-study.games // size)
    tallies = [Tally(len(arms)) for arms in study.groups]
    done, failures = bytearray(each * len(tallies)), 0

    def take(number: int, played: Played) -> int:
        nonlocal failures
        done[number] = True
        failures += played.failures
        for index, arms in enumerate(played.counts, number % each * size):
            tallies[number // each].add(index, arms)
        advance(games := sum(map(len, played.counts)))
        return games

    def waiting() -> Iterator[tuple[int, Batch]]:
        for number in (number for number, finished in enumerate(done) if not finished):
            first = number % each * size
            numbers = first, min(study.games, first + size)
            yield number, Batch(study.groups[number // each], study.bot, study.seed, numbers, code)

    resumed = sum(take(*entry) for entry in (journal.read() if journal else ()) if not done[entry[0]])
    began, games = time.perf_counter(), 0
    for number, played in _play(workers, waiting()):
        if journal:
            journal.write(number, played)
        games += take(number, played)
    return Results(tallies, failures, resumed, games / (time.perf_counter() - began))
