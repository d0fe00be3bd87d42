"""The WebSocket that keeps a page up to date.

The page says `{"token": ...}` once, with null for a spectator. The server's first message has the whole
view, and each later one what has changed: `n` is the game's version, and `after` that of the message before.
So a page that has missed anything connects again, and needs nothing replayed.
"""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath
from msgspec import Raw, Struct

from immelmann.core.data import Json
from immelmann.core.events import Event
from immelmann.server.api import TheClub
from immelmann.server.club import Club, Visit
from immelmann.server.refusals import Refusal

SECONDS_TO_GREET = 10
LONGEST_GREETING = 1000

Socket = WebSocket[Any, Any, Any]


class _Greeting(Struct):
    token: str | None = None


class _Sent:
    """What one connection has been told."""

    def __init__(self) -> None:
        self._version: int | None = None
        self._parts: dict[str, int] = {}
        self._log: list[Event] = []

    def news(self, visit: Visit) -> bytes:
        view = visit.table.view(visit.held)
        log = view.pop("log")
        whole: Json = {"clocks": {}} | view | visit.table.company()
        kept = next(
            (index for index, (old, new) in enumerate(zip(self._log, log, strict=False)) if old is not new),
            min(len(self._log), len(log)),
        )
        parts = {key: msgspec.json.encode(value) for key, value in whole.items()}
        message = {
            "n": visit.table.version,
            "after": self._version,
            "changed": {key: Raw(part) for key, part in parts.items() if hash(part) != self._parts.get(key)},
            "log_from": kept,
            "log": log[kept:],
        }
        self._version, self._log = visit.table.version, log
        self._parts = {key: hash(part) for key, part in parts.items()}
        return msgspec.json.encode(message)


async def _greeting(socket: Socket) -> str | None:
    try:
        async with asyncio.timeout(SECONDS_TO_GREET):
            text = await socket.receive_text()
        return msgspec.json.decode(text[:LONGEST_GREETING], type=_Greeting).token
    except (TimeoutError, msgspec.MsgspecError, RecursionError):
        raise Refusal(400, "bad_greeting", 'first send {"token": ...}, with null for a spectator') from None


async def _tell(socket: Socket, club: Club, game_id: str, changed: asyncio.Event) -> None:
    token, sent = await _greeting(socket), _Sent()
    hung_up = asyncio.ensure_future(socket.receive())
    hung_up.add_done_callback(lambda _: changed.set())
    try:
        while not hung_up.done():
            changed.clear()
            # The token is checked each time, so a seat that is reissued hears no more.
            await socket.send_text(sent.news(club.visit(game_id, token)))
            await changed.wait()
    finally:
        hung_up.cancel()


@websocket("/ui/games/{game_id:str}/live")
async def live(socket: Socket, club: TheClub, game_id: FromPath[str]) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, OSError):
        try:
            with club.listeners.listening(game_id) as changed:
                await _tell(socket, club, game_id, changed)
        except Refusal as refusal:
            await socket.close(4000 + refusal.status, str(refusal).encode()[:120].decode(errors="ignore"))
