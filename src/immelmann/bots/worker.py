"""What runs in a bot's process. It imports no server code, to start fast and stay small."""

import multiprocessing
import os
import signal
import threading


def start(polite: bool = True) -> None:
    # Ctrl+C reaches every process in the terminal; the parent does the stopping.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if polite and hasattr(os, "nice"):
        # On a small machine, people's orders come before a bot's thinking.
        os.nice(10)
    threading.Thread(target=_outlive_nobody, daemon=True).start()


def _outlive_nobody() -> None:
    """A server that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
