"""One game as the club holds it: who sits where, what has been said, and the clocks."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.game.game import Game
from immelmann.server.clocks import Clock, Clocks
from immelmann.server.refusals import Refusal

LONGEST_LINE = 500
LINES_SHOWN = 100
MOST_LINES = 2000
MOST_LINES_AT_ONCE, IN_SECONDS = 5, 10


class Line(Struct, frozen=True):
    number: int
    text: str
    name: str | None = None  # None for what the server itself says
    side: str | None = None


class Standing(Struct):
    """What is stored beside the record. Its first four fields let a game be listed without being loaded."""

    title: str = ""
    turn: int = 1
    waiting: dict[str, str] = {}
    outcome: str | None = None
    version: int = 0  # counts the changes that everyone can see
    clocks: dict[str, Clock] = {}


class Table:
    def __init__(
        self, game: Game, standing: Standing, chat: Iterable[Line], now: Callable[[], float]
    ) -> None:
        self.game = game
        self.version = standing.version
        self.names: dict[int, str] = {}  # by seat
        self.invited: set[int] = set()
        self.clocks = Clocks(now, standing.clocks)
        self.chat = deque(chat, LINES_SHOWN)
        self._now = now
        self._spoke: dict[int | None, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_LINES_AT_ONCE))

    @property
    def lines(self) -> int:
        return self.chat[-1].number if self.chat else 0

    def standing(self) -> Standing:
        game, outcome = self.game, self.game.outcome
        return Standing(
            game.setup.scenario.title,
            game.turn,
            game.waiting,
            outcome.reason if outcome else None,
            self.version,
            self.clocks.paused(game),
        )

    def seat_of(self, aircraft: str) -> int:
        self.game.check_known(aircraft)
        return next(index for index, seat in enumerate(self.game.record.seats) if aircraft in seat.aircraft)

    def flight(self, seat: int) -> str:
        held = self.game.record.seats[seat].aircraft
        return (
            ", ".join(entry.name for entry in self.game.setup.scenario.aircraft if entry.id in held)
            or held[0]
        )

    def view(self, held: Iterable[str]) -> Json:
        """Ready to be encoded."""
        clocks = self.clocks.show(self.game)
        return self.game.view_to_encode(*held) | ({"clocks": clocks} if clocks else {})

    def company(self) -> Json:
        seats = [
            {
                "aircraft": seat.aircraft,
                "bot": seat.bot,
                "name": self.names.get(index, ""),
                "open": index in self.invited,
            }
            for index, seat in enumerate(self.game.record.seats)
        ]
        return {"seats": seats, "chat": list(self.chat)}

    def tell(self, text: str) -> None:
        self.chat.append(Line(self.lines + 1, text))

    def say(self, seat: int | None, text: str) -> None:
        """With no seat, it is the host who speaks."""
        spoke, text = self._spoke[seat], " ".join(text.split())
        if not 1 <= len(text) <= LONGEST_LINE:
            raise InputError(f"text: a line of chat is 1 to {LONGEST_LINE} characters, not {len(text)}")
        if self.lines >= MOST_LINES:
            raise Refusal(429, "chat_full", f"a game's chat holds {MOST_LINES} lines")
        if len(spoke) == MOST_LINES_AT_ONCE and self._now() - spoke[0] < IN_SECONDS:
            raise Refusal(429, "chat_rate", f"at most {MOST_LINES_AT_ONCE} lines in {IN_SECONDS} seconds")
        spoke.append(self._now())
        if seat is None:
            return self.chat.append(Line(self.lines + 1, text, "The host"))
        side = self.game.setup.sides[self.game.record.seats[seat].aircraft[0]]
        # The aircraft are always given, so that nobody can pass for another by taking his name.
        name = f"{self.names[seat]} ({self.flight(seat)})" if self.names.get(seat) else self.flight(seat)
        return self.chat.append(Line(self.lines + 1, text, name, side))
