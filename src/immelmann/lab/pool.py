"""Starts and stops the processes that play games on this machine."""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from immelmann.bots import worker
from immelmann.game.registry import registrations

MOST_WORKERS = 61  # Windows allows no more.


def usual_workers() -> int:
    """Return the number of workers to start by default, which is one for each core that may be used."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(MOST_WORKERS, cores or 1)


def pool(workers: int, polite: bool = False) -> ProcessPoolExecutor:
    """Return a pool whose workers know every game and variant that has been registered here.

    `polite` workers run at a low priority.
    """
    return ProcessPoolExecutor(workers, get_context("spawn"), worker.start, (polite, *registrations()))


def stop(processes: ProcessPoolExecutor) -> None:
    """Stop a pool at once, in the middle of a game if need be."""
    # Python has a public way to do this only from 3.14.
    running = list((processes._processes or {}).values())
    processes.shutdown(wait=False, cancel_futures=True)
    for process in running:
        process.terminate()
