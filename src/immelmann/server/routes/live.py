"""This WebSocket keeps a page up to date, with the messages that `hosting.updates` describes.

The page sends `{"token": ...}` once, with null for a spectator, and after that only listens. If it has
some of the log already, it adds that log's mark as `since`.
"""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath

from immelmann.hosting.errors import Refusal
from immelmann.hosting.seats import identify
from immelmann.hosting.updates import Updates
from immelmann.server.errors import explain

SECONDS_TO_GREET = 10
LONGEST_GREETING = 1000

Socket = WebSocket[Any, Any, Any]


class _Greeting(msgspec.Struct):
    """This is the one message that a page sends."""

    token: str | None = None
    since: str = ""


async def _read_greeting(socket: Socket) -> _Greeting:
    try:
        async with asyncio.timeout(SECONDS_TO_GREET):
            text = await socket.receive_text()
        return msgspec.json.decode(text[:LONGEST_GREETING], type=_Greeting)
    except (TimeoutError, msgspec.MsgspecError, RecursionError):
        raise Refusal("bad_greeting", 'first send {"token": ...}, with null for a spectator') from None


async def _send_updates(socket: Socket, game_id: str, changed: asyncio.Event) -> None:
    """Send a message now and whenever `changed` is set, until the page hangs up."""
    greeting = await _read_greeting(socket)
    token, updates = greeting.token, Updates(greeting.since)
    hung_up = asyncio.ensure_future(socket.receive())
    hung_up.add_done_callback(lambda _: changed.set())
    try:
        while not hung_up.done():
            changed.clear()
            await socket.app.state.game_host.load(game_id)
            # The token is checked each time, so a seat that is reissued hears no more.
            await socket.send_text(updates.next_message(identify(socket.app.state.game_host, game_id, token)))
            await changed.wait()
    finally:
        hung_up.cancel()


@websocket("/ui/games/{game_id:str}/live")
async def live(socket: Socket, game_id: FromPath[str]) -> None:
    """Serve one page. A refusal closes the socket, with 4000 more than its HTTP status as the code."""
    await socket.accept()
    with suppress(WebSocketDisconnect, OSError):
        try:
            with socket.app.state.listeners.listening(game_id) as changed:
                await _send_updates(socket, game_id, changed)
        except Refusal as refusal:
            await socket.close(
                4000 + explain(refusal)[0], str(refusal).encode()[:120].decode(errors="ignore")
            )
