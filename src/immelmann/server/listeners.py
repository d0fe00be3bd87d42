"""Those who are waiting on a WebSocket for a game to change."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from immelmann.server.refusals import Refusal

MOST_CONNECTIONS = 2000
MOST_A_GAME = 100


class Listeners:
    def __init__(self) -> None:
        self._by_game: dict[str, set[asyncio.Event]] = {}
        self._count = 0

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._by_game

    @contextmanager
    def listening(self, game_id: str) -> Iterator[asyncio.Event]:
        """An event, and no queue: one who is slow to read is sent the latest, and holds nobody up."""
        if self._count >= MOST_CONNECTIONS or len(self._by_game.get(game_id, ())) >= MOST_A_GAME:
            limits = f"{MOST_A_GAME} to a game, and {MOST_CONNECTIONS:,} in all"
            raise Refusal(429, "too_many_connections", f"this server takes live connections up to {limits}")
        changed = asyncio.Event()
        self._by_game.setdefault(game_id, set()).add(changed)
        self._count += 1
        try:
            yield changed
        finally:
            self._count -= 1
            self._by_game[game_id].remove(changed)
            if not self._by_game[game_id]:
                del self._by_game[game_id]

    def wake(self, game_id: str) -> None:
        for changed in self._by_game.get(game_id, ()):
            changed.set()
