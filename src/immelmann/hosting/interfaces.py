"""A `GameHost` is given a store, two runners and a notifier. These are their contracts.

Every method is called from the one event loop that the `GameHost` runs on.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from immelmann.game.record import Record
from immelmann.hosting.chat import ChatLine
from immelmann.hosting.hosted_game import Change, Key, Summary
from immelmann.hosting.stored_career import CareerStore

T = TypeVar("T")


class Store(Protocol):
    """A store keeps games, so that a new `GameHost` can carry on where another stopped.

    A write is all or nothing. When it returns, it is as safe as the store can make it. When it raises,
    nothing has been stored, and the error is passed on to whoever asked for the change. A store keeps copies:
    it holds on to none of the objects that it is given, and what it returns is the caller's to change.

    A read raises `Damaged` if what is stored of that game is not whole. Another process may delete a game at
    any moment, and a write to such a game raises `NotFound`.
    """

    @property
    def careers(self) -> CareerStore:
        """Return the part of the store that keeps careers."""

    def add(self, game_id: str, record: Record, summary: Summary, keys: Mapping[str, Key]) -> None:
        """Store a new game. `keys` holds each key under its secret."""

    def update(self, game_id: str, change: Change) -> None:
        """Store one change to a game that has been added."""

    def update_summary(self, game_id: str, summary: Summary) -> None:
        """Replace a game's summary alone. This is how the time on a running clock is saved."""

    def delete(self, game_id: str) -> None:
        """Remove all that is stored of a game, whether or not it is damaged."""

    def delete_first_steps(self, game_id: str, count: int) -> bool:
        """Remove so many steps of a game that is to be deleted, if it has more. Return whether it had."""

    def missing(self, game_ids: Collection[str]) -> set[str]:
        """Return those of these games that are not in the store."""

    def count(self, days: int) -> tuple[int, int]:
        """Return how many games there are, and how many are unfinished and have changed within `days`."""

    def due(self, now: float) -> Sequence[str]:
        """Return the games whose summary's `wake_at` is no later than this."""

    def head(self, game_id: str) -> Record | None:
        """Return a game's record as `record.decode` would, but with no steps, or None if there is none."""

    def steps(self, game_id: str) -> Iterator[bytes]:
        """Yield the JSON of each of a game's steps. The store may be used between one and the next."""

    def summary(self, game_id: str) -> Summary | None:
        """Return a game's summary, or None if there is no such game."""

    def title(self, game_id: str) -> str:
        """Return the title in a game's record, or "" if that cannot be read. This raises no `Damaged`."""

    def started(self, game_id: str) -> float | None:
        """Return when a game was added, in seconds since 1970, or None if there is no such game."""

    def chat(self, game_id: str, most: int) -> Sequence[ChatLine]:
        """Return the last `most` lines of a game's chat, the oldest first."""

    def key(self, game_id: str, secret: str) -> Key | None:
        """Return the key that a secret stands for in this game, or None if it stands for none."""

    def keys(self, game_id: str) -> Sequence[Key]:
        """Return all of a game's keys, without their secrets."""


class Runner(Protocol):
    """A runner does the heavy work that a person is waiting for, at once or in some other process."""

    async def call(self, work: Callable[..., T], *arguments: object, deadlines: float = 1) -> T:
        """Return `work(*arguments)`, or raise its error.

        `work` is a function at the top level of a module. Its arguments, result and errors can be pickled.
        A runner that has limits raises `TimeoutError` or `MemoryError` past them, and allows this work
        `deadlines` times its usual time.
        """


class BotRunner(Protocol):
    """A bot runner does the bots' thinking, at once or in some other process."""

    def warm_up(self) -> None:
        """Get ready, since a game with a bot has just been made. This must not wait, and may do nothing."""

    async def run(self, work: Callable[..., T], *arguments: object, deadlines: float = 1) -> T | None:
        """Return `work(*arguments)`, or None if that raised or took too long. Do not raise.

        `work` is a function at the top level of a module, and its arguments and result can be pickled.
        A runner that limits the time for one order should allow this work `deadlines` times as long.
        """


class Notifier(Protocol):
    """A notifier tells those who are watching a game that they should look at it again."""

    def notify(self, game_id: str) -> None:
        """Pass on that a game has changed. This must neither wait nor raise.

        It is called once the change is stored, and never for a change that only one player may know of.
        """

    def is_watched(self, game_id: str) -> bool:
        """Return whether anyone is waiting for news of a game. Such a game is kept in memory."""
