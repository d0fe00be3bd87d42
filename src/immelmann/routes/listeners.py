"""A listener is a page that is waiting for a game to change."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from immelmann.hosting.errors import LimitReached

MOST_CONNECTIONS = 2000
MOST_A_GAME = 100


class Listeners:
    """This is the `Notifier`."""

    def __init__(self) -> None:
        self._by_game: dict[str, set[asyncio.Event]] = {}

    def notify(self, game_id: str) -> None:
        for changed in self._by_game.get(game_id, ()):
            changed.set()

    def is_watched(self, game_id: str) -> bool:
        return game_id in self._by_game

    @contextmanager
    def listening(self, game_id: str) -> Iterator[asyncio.Event]:
        """Give out an event that is set whenever the game changes.

        There is no queue, so a listener that is slow to read is sent only the latest, and holds nobody up.
        """
        of_game = self._by_game.get(game_id, set())
        if sum(map(len, self._by_game.values())) >= MOST_CONNECTIONS or len(of_game) >= MOST_A_GAME:
            limits = f"{MOST_A_GAME} to a game, and {MOST_CONNECTIONS:,} in all"
            raise LimitReached("too_many_connections", f"this server takes live connections up to {limits}")
        self._by_game[game_id] = of_game
        of_game.add(changed := asyncio.Event())
        try:
            yield changed
        finally:
            of_game.remove(changed)
            if not of_game:
                del self._by_game[game_id]
