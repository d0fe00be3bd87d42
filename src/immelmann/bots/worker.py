"""Prepares a worker process for running bots. It imports no server code, so that it starts quickly."""

import multiprocessing
import os
import signal
import threading


def start(polite: bool = True) -> None:
    """Make this process a worker. A `polite` one runs at a low priority."""
    # Ctrl+C reaches every process in the terminal; the parent does the stopping.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if polite and hasattr(os, "nice"):
        # On a small machine, people's orders come before a bot's thinking.
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """End this process when its parent ends, since a parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
