"""Keeps other sites away from the server, other code out of its pages, and strangers from starting games."""

import ipaddress
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import msgspec
from litestar.connection import ASGIConnection
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from immelmann.server.refusals import Problem, Refusal

MOST_BODY_BYTES = 100_000
MOST_REQUESTS_A_SECOND = 500

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    # Or the Back button answers from the cache, with the view of whichever seat asked last.
    "cache-control": "no-store",
}


@dataclass(frozen=True)
class Door:
    """How others reach the server. As it stands, they cannot."""

    address: str | None = None  # for invites, with no last slash
    names: tuple[str, ...] = ()  # of this machine
    key: str | None = None

    def admits(self, host: str) -> bool:
        found = _HOST.fullmatch(host)
        name = found and (found[1] or found[2])
        if not name or name in _LOOPBACK or not self.address:
            return name in _LOOPBACK
        with suppress(ValueError):
            # The check is against a stranger's name being pointed at us, which a number cannot be.
            return bool(ipaddress.ip_address(name))
        return name in (*self.names, urlsplit(self.address).hostname)

    def objection(self, headers: Headers) -> Problem | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self.admits(host):
            return Problem("bad_host", "the Host header must name this server; see `immelmann serve --help`")
        if origin is not None and origin.lower() not in (f"http://{host}", self.address):
            return Problem("bad_origin", "requests from other web sites are refused")
        return None


def bearer(connection: ASGIConnection[Any, Any, Any, Any]) -> str | None:
    header = connection.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal(401, "bad_token", "send the token as 'Authorization: Bearer TOKEN'")
    return token.strip()


async def needs_club_key(connection: ASGIConnection[Any, Any, Any, Any], _: object) -> None:
    key = connection.app.state.door.key
    given = connection.headers.get("club-key") or bearer(connection) or ""
    if key and not secrets.compare_digest(given.strip().lower().encode(), key.encode()):
        cause = "that is not the club key" if given else "starting a game here needs the club key"
        raise Refusal(401, "club_key", f"{cause}; the server prints it as it starts")


def guard(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableScopeHeaders(message).update(_HEADERS)
            await send(message)

        problem = scope["litestar_app"].state.door.objection(Headers.from_scope(scope))
        if problem is None:
            await app(scope, receive, send_with_headers)
        elif scope["type"] == ScopeType.WEBSOCKET:
            await send({"type": "websocket.close", "code": 4403, "reason": problem.message})
        else:
            json = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 403, "headers": json})
            await send(
                {"type": "http.response.body", "body": msgspec.json.encode(problem), "more_body": False}
            )

    return guarded
