"""Keeps other web sites away from a server on this machine, and other code out of its pages."""

import re

import msgspec
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from immelmann.server.refusals import Problem

MOST_BODY_BYTES = 100_000
MOST_REQUESTS_A_SECOND = 500

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?")
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    # Or the Back button answers from the cache, with the view of whichever seat asked last.
    "cache-control": "no-store",
}


def _objection(headers: Headers) -> Problem | None:
    host = headers.get("host", "").lower()
    if not _LOOPBACK_HOST.fullmatch(host):
        return Problem("bad_host", "the Host header must name this machine: 127.0.0.1 or localhost")
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return Problem("bad_origin", "requests from other web sites are refused")
    return None


def guard(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableScopeHeaders(message).update(_HEADERS)
            await send(message)

        problem = _objection(Headers.from_scope(scope))
        if problem is None:
            await app(scope, receive, send_with_headers)
            return
        json = [(b"content-type", b"application/json")]
        await send({"type": "http.response.start", "status": 403, "headers": json})
        await send({"type": "http.response.body", "body": msgspec.json.encode(problem), "more_body": False})

    return guarded
