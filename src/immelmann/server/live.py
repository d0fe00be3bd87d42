"""This WebSocket keeps a page up to date, with the messages that `routes.live` gives.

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
from immelmann.routes.errors import explain
from immelmann.routes.live import messages
from immelmann.server.guards import with_cookie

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
    services, token = socket.app.state.services, greeting.token and with_cookie(socket, greeting.token)
    hung_up = asyncio.ensure_future(socket.receive())
    hung_up.add_done_callback(lambda _: changed.set())
    try:
        async for message in messages(services, game_id, token, greeting.since, changed):
            if hung_up.done():
                return
            await socket.send_text(message)
            await changed.wait()
            if hung_up.done():
                return  # It comes before the next message is made, since nobody would read that.
    finally:
        hung_up.cancel()


@websocket("/ui/games/{game_id:str}/live")
async def live(socket: Socket, game_id: FromPath[str]) -> None:
    """Serve one page. A refusal closes the socket, with 4000 more than its HTTP status as the code."""
    await socket.accept()
    with suppress(WebSocketDisconnect, OSError):
        try:
            with socket.app.state.services.listeners.listening(game_id) as changed:
                await _send_updates(socket, game_id, changed)
        except Refusal as refusal:
            await socket.close(
                4000 + explain(refusal)[0], str(refusal).encode()[:120].decode(errors="ignore")
            )
