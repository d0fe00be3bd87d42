"""A hosted game is a `Game` with what hosting adds to it: who sits where, the chat and the time limits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.game.game import Game
from immelmann.game.record import Record
from immelmann.hosting.chat import Chat, ChatLine
from immelmann.hosting.clocks import Clock, Clocks
from immelmann.hosting.correspondence import Correspondence, seat_of
from immelmann.hosting.log_marks import LogMarks


class Key(NamedTuple):
    """A key says what a secret lets its holder do: organise the game, play a seat, or take an open one.

    `seat` is an index into the record's seats, and `name` is the name that the seat's player gave. A
    career's sortie has no organiser. In his place it has a key of the role `career`, whose `name` is the
    career's id, and whose secret nobody is given. `member` is the id of the club's member who holds the key.
    """

    role: Literal["host", "seat", "invite", "career"]
    seat: int | None = None
    name: str | None = None
    member: str | None = None


class Person(NamedTuple):
    """This is a member of the club, as far as a game needs to know him. Its guest has no `id`."""

    id: str | None
    name: str


def career_among(keys: Iterable[Key]) -> str | None:
    """Return the id of the career whose sortie has these keys, or None for any other game."""
    return next((key.name for key in keys if key.role == "career"), None)


class ListedSeat(Struct):
    """This is a seat as a list of games shows it. `name` is the name that a person gave, if he gave one."""

    aircraft: tuple[str, ...]
    side: str
    bot: str | None
    name: str


class Summary(Struct):
    """A summary is stored beside each record. It lets a game be listed without loading it.

    `version` counts the changes that everyone can see. `clocks` holds each aircraft's clock, paused. `steps`
    is the length of the record, by which a store can tell that its end is lost. An older summary lacks it,
    and all that follows it. `rules` names the game, and `in_career` says that it is a sortie of a career.

    A game by `correspondence` goes on with nobody watching. `wake_at` is when it next needs the host, in
    seconds since 1970.
    """

    title: str = ""
    turn: int = 1
    waiting: dict[str, str] = {}
    outcome: str | None = None
    version: int = 0
    clocks: dict[str, Clock] = {}
    steps: int | None = None
    winner: str | None = None
    grade: str | None = None
    seats: list[ListedSeat] = []
    rules: str = ""
    in_career: bool = False
    correspondence: Correspondence | None = None
    wake_at: float | None = None


class Change(NamedTuple):
    """A change is what one transaction must store.

    The record's first `unchanged_steps` steps are stored already, and any stored after them must be replaced.
    Each seat in `new_keys` loses the key that it had, and gets the secret and key given there, if any are.
    In a game by correspondence, `turns_begun` are the seats whose players are to be called to their move.
    """

    record: Record
    unchanged_steps: int
    summary: Summary
    new_lines: list[ChatLine]
    new_keys: dict[int, tuple[str, Key] | None]
    turns_begun: Sequence[int] = ()


class HostedGame:
    """This is one game in memory. Change it only inside `GameHost.changing`, which stores the change."""

    def __init__(
        self,
        game: Game,
        version: int,
        keys: Iterable[Key],
        chat: Chat,
        clocks: Clocks,
        correspondence: Correspondence | None = None,
    ) -> None:
        self.game, self.version, self.chat, self.clocks = game, version, chat, clocks
        self.correspondence = correspondence
        self.new_keys: dict[int, tuple[str, Key] | None] = {}  # those that are not yet stored
        self.log_marks: dict[int | None, LogMarks] = defaultdict(LogMarks)  # by seat
        self._keys = {key.seat: key for key in keys}

    @property
    def career_id(self) -> str | None:
        """Return the id of the career whose sortie this game is, if it is one."""
        return career_among(self._keys.values())

    def summary(self) -> Summary:
        game, clocks = self.game, self.clocks.paused()
        title, steps = game.setup.scenario.title, len(game.record.steps)
        summary = Summary(title, game.turn, game.waiting, None, self.version, clocks, steps)
        summary.rules, summary.in_career = game.setup.system.name, self.career_id is not None
        summary.seats = [
            ListedSeat(seat.aircraft, game.setup.sides[seat.aircraft[0]], seat.bot, self.player_name(index))
            for index, seat in enumerate(game.record.seats)
        ]
        if outcome := game.outcome:
            summary.outcome, summary.winner, summary.grade = outcome.reason, outcome.winner, outcome.grade
        if self.correspondence:
            times = [each.due for each in self.correspondence.deadlines.values()]
            times += [0 for each in game.waiting if game.record.seats[seat_of(game, each)].bot]
            summary.correspondence, summary.wake_at = self.correspondence, min(times, default=None)
        return summary

    def go_on_by_correspondence(self, now: float, by: int | None = None) -> list[int]:
        """After a change `by` a seat, play the standing orders and set the deadlines.

        Return the other players' seats whose turn has begun. A seat that nobody has taken has no deadline.
        """
        if not self.correspondence:
            return []
        self.correspondence.play_standing_orders(self.game)
        people = [key.seat for key in self._keys.values() if key.role == "seat" and key.seat is not None]
        begun = self.correspondence.set_deadlines(self.game, sorted(people), now)
        if by is None:
            return begun
        self.correspondence.note_seen(self.game, by)
        member = self._keys.get(by, Key("seat")).member
        his_own = [seat for seat in people if member and self._keys[seat].member == member]
        return [seat for seat in begun if seat not in (by, *his_own)]

    def replace_key(self, seat: int, new: tuple[str, Key] | None) -> None:
        """Take away a seat's key, and give it a new secret and key unless `new` is None."""
        self.new_keys[seat] = new
        self._keys.pop(seat, None)
        if new:
            self._keys[seat] = new[1]

    def player_name(self, seat: int) -> str:
        """Return the name that a seat's player gave, which may be empty."""
        return self._keys.get(seat, Key("seat")).name or ""

    def aircraft_names(self, seat: int) -> str:
        """Return the names of a seat's aircraft, or if it has none, the id of the first thing it holds."""
        held = self.game.record.seats[seat].aircraft
        names = [entry.name for entry in self.game.setup.scenario.aircraft if entry.id in held]
        return ", ".join(names) or held[0]

    def view(self, held: Sequence[str]) -> Json:
        """Return what a seat knows, with any clocks. It is for encoding, and must not be changed."""
        view = self.game.view_to_encode(*held)
        if clocks := self.clocks.shown():
            view["clocks"] = clocks
        if self.career_id:
            view |= {"career": self.career_id, "can_undo": []}
        if self.correspondence:
            seat = seat_of(self.game, held[0]) if held else None
            view |= {"correspondence": self.correspondence.shown(self.game, seat), "can_undo": []}
        return view

    def seats(self) -> list[Json]:
        """Return each seat as everyone sees it. A seat is open while its invite has not been used."""
        invited = [seat for seat, key in self._keys.items() if key.role == "invite"]
        return [
            {"aircraft": seat.aircraft, "bot": seat.bot, "name": self.player_name(n), "open": n in invited}
            for n, seat in enumerate(self.game.record.seats)
        ]
