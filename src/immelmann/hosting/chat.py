"""Each game has a chat, which all of its players and spectators can read."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from msgspec import Struct

from immelmann.core.errors import InputError
from immelmann.hosting.errors import LimitReached

LONGEST_LINE = 500
LINES_SHOWN = 100
MOST_LINES = 2000
MOST_LINES_AT_ONCE, IN_SECONDS = 5, 10


class ChatLine(Struct, frozen=True):
    """Lines are numbered from 1. A line with no name is a notice, which no person said."""

    number: int
    text: str
    name: str | None = None
    side: str | None = None


class Chat:
    """A chat holds one game's latest lines, and limits how much each person may say."""

    def __init__(self, lines: Iterable[ChatLine], now: Callable[[], float]) -> None:
        self.lines = deque(lines, LINES_SHOWN)
        self._now = now
        self._spoke_at: dict[int | None, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_LINES_AT_ONCE))

    @property
    def count(self) -> int:
        """Return how many lines there have ever been."""
        return self.lines[-1].number if self.lines else 0

    def add(self, text: str, name: str | None = None, side: str | None = None) -> None:
        """Add a line without checking it against the limits."""
        self.lines.append(ChatLine(self.count + 1, text, name, side))

    def say(self, seat: int | None, text: str, name: str, side: str | None) -> None:
        """Add a person's line, if it is within the limits. `seat` is None for the game organiser."""
        spoke_at, text = self._spoke_at[seat], " ".join(text.split())
        if not 1 <= len(text) <= LONGEST_LINE:
            raise InputError(f"text: a line of chat is 1 to {LONGEST_LINE} characters, not {len(text)}")
        if self.count >= MOST_LINES:
            raise LimitReached("chat_full", f"a game's chat holds {MOST_LINES} lines")
        if len(spoke_at) == MOST_LINES_AT_ONCE and self._now() - spoke_at[0] < IN_SECONDS:
            raise LimitReached("chat_rate", f"at most {MOST_LINES_AT_ONCE} lines in {IN_SECONDS} seconds")
        spoke_at.append(self._now())
        self.add(text, name, side)
