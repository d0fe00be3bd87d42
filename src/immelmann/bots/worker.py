"""What runs in a bot's process. It imports no server code, to start fast and stay small."""

import signal

from immelmann.bots import bot
from immelmann.core.protocol import Json


def start() -> None:
    # Ctrl+C reaches every process in the terminal; the parent does the stopping.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def choose(level: str, seed: int, view: Json, aircraft: str) -> str:
    return bot(level, seed).choose(view, aircraft)
