"""Computer pilots. A bot sees a view and nothing else."""

from collections.abc import Callable
from typing import Protocol

from immelmann.bots.ace import Ace
from immelmann.bots.novice import Novice
from immelmann.bots.veteran import Veteran
from immelmann.core.data import Json
from immelmann.core.dice import make_seed
from immelmann.core.errors import InputError, unknown


class Bot(Protocol):
    def choose(self, view: Json, aircraft: str) -> str: ...


LEVELS: dict[str, Callable[[str], Bot]] = {"novice": Novice, "veteran": Veteran, "ace": Ace}


def bot(level: str, seed: int | None = None) -> Bot:
    """A computer pilot. With one seed and one view, it always gives the same order."""
    if not isinstance(level, str) or level not in LEVELS:
        raise InputError(unknown("bot", level, LEVELS))
    return LEVELS[level](make_seed(seed))
