"""Processes that play games."""

import gc
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

from immelmann.bots import worker

MOST_WORKERS = 61  # Windows allows no more


def usual_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(MOST_WORKERS, cores or 1)


def _start(polite: bool) -> None:
    worker.start(polite)
    # Games make many small objects and no cycles to speak of, so the collector would only waste time.
    gc.freeze()
    gc.set_threshold(50_000)


def pool(workers: int, polite: bool = False) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start, (polite,))


def stop(processes: ProcessPoolExecutor) -> None:
    """At once, in the middle of a game if need be."""
    # Python has a public way to do this only from 3.14.
    running = list((processes._processes or {}).values())
    processes.shutdown(wait=False, cancel_futures=True)
    for process in running:
        process.terminate()
