"""Guards keep other sites from the server, other code from its pages, and strangers from starting games."""

import ipaddress
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import msgspec
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from immelmann.club import members
from immelmann.club.store import MEMBERS_TOKEN, ClubStore
from immelmann.hosting.errors import NotIdentified
from immelmann.routes.errors import Problem
from immelmann.server.cookies import Connection, cookie_value

MOST_REQUESTS_A_SECOND = 500
MEMBER_COOKIE = "member"

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    # Without this, the Back button answers from the cache, with the view of whichever seat asked last.
    "cache-control": "no-store",
}


@dataclass(frozen=True)
class HostPolicy:
    """The policy says under which names the server may be reached. By default, only loopback's will do.

    `address` is the public address that invites use, with no slash at its end. `names` are this machine's own
    names. `key` is the club key, which is needed to start a game if it is set.
    """

    address: str | None = None
    names: tuple[str, ...] = ()
    key: str | None = None

    def admits(self, host: str) -> bool:
        """Return whether a Host header, in lower case, names this server."""
        if not (found := _HOST.fullmatch(host)):
            return False
        name = found[1] or found[2]
        if name in _LOOPBACK or not self.address:
            return name in _LOOPBACK
        with suppress(ValueError):
            # The danger is that a stranger points his own name at us, which he cannot do with a number.
            return bool(ipaddress.ip_address(name))
        return name in (*self.names, urlsplit(self.address).hostname)

    def objection(self, headers: Headers) -> Problem | None:
        """Return what is wrong with a request's Host or Origin header, if anything is."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self.admits(host):
            return Problem("bad_host", "the Host header must name this server; see `immelmann serve --help`")
        if origin is not None and origin.lower() not in (f"http://{host}", self.address):
            return Problem("bad_origin", "requests from other web sites are refused")
        return None


def bearer_token(connection: Connection) -> str | None:
    """Return the token in a request's Authorization header, or None if there is no such header."""
    if (header := connection.headers.get("authorization")) is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise NotIdentified("bad_token", "send the token as 'Authorization: Bearer TOKEN'")
    return with_cookie(connection, token.strip())


def club_of(connection: Connection) -> ClubStore:
    club: ClubStore = connection.app.state.club
    return club


def cookie_secret(connection: Connection) -> str | None:
    """Return the secret in a member's cookie, unless the browser says that another site is asking.

    A page on another port of this host counts as another site, though the browser sends it our cookies.
    """
    if connection.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        return None
    return cookie_value(connection, MEMBER_COOKIE) or None


def with_cookie(connection: Connection, token: str) -> str:
    """Return a token, made whole with the secret in the cookie if it only names a member's seat."""
    return f"{token}:{cookie_secret(connection) or ''}" if MEMBERS_TOKEN.fullmatch(token) else token


async def needs_club_key(connection: Connection, _handler: object) -> None:
    """Refuse a request that lacks the club key, if the server has one. A signed-in member needs none."""
    key = connection.app.state.policy.key
    if key and members.signed_in_by(club_of(connection).connection, cookie_secret(connection)):
        return
    given = connection.headers.get("club-key") or bearer_token(connection) or ""
    if key and not secrets.compare_digest(given.strip().lower().encode(), key.encode()):
        cause = "that is not the club key" if given else "starting a game here needs the club key"
        raise NotIdentified("club_key", f"{cause}; the server prints it as it starts")


def guard(app: ASGIApp) -> ASGIApp:
    """Wrap an app so that it refuses what the `HostPolicy` objects to, and adds our headers to answers."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableScopeHeaders(message).update(_HEADERS)
            await send(message)

        problem = scope["litestar_app"].state.policy.objection(Headers.from_scope(scope))
        if problem is None:
            await app(scope, receive, send_with_headers)
        elif scope["type"] == ScopeType.WEBSOCKET:
            await send({"type": "websocket.close", "code": 4403, "reason": problem.message})
        else:
            headers, body = [(b"content-type", b"application/json")], msgspec.json.encode(problem)
            await send({"type": "http.response.start", "status": 403, "headers": headers})
            await send({"type": "http.response.body", "body": body, "more_body": False})

    return guarded
