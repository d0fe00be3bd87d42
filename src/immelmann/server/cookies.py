"""The server's cookies last as long as a browser allows, and no script can read them."""

from typing import Any

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie

Connection = ASGIConnection[Any, Any, Any, Any]

_DAYS = 400


def cookie_value(connection: Connection, kind: str) -> str:
    return connection.cookies.get(_name(connection, kind), "")


def lasting_cookie(connection: Connection, kind: str, value: str, path: str) -> Cookie:
    """Return a cookie that only this site's own pages send, and only to the routes under a path."""
    return Cookie(
        _name(connection, kind),
        value=value,
        path=path,
        max_age=_DAYS * 86_400,
        secure=connection.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )


def _name(connection: Connection, kind: str) -> str:
    """Return a name with the port in it, since a browser shares its cookies among a machine's ports."""
    return f"immelmann-{kind}-{connection.url.port or ''}"
