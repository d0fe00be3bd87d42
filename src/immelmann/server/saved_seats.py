"""These routes help a browser to keep its seats, which it holds in localStorage.

Safari deletes localStorage after seven days without a visit, but keeps a cookie that the server set. So the
page has a copy of its seats put in such a cookie. The cookie allows nothing by itself: it is sent only to
`PATH`, whose routes give it back to our own page. They are POSTs, so the guard can check their Origin.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated

import msgspec
from litestar import Response, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.hosting import catalogue
from immelmann.server import member_cookie
from immelmann.server.cookies import cookie_value, lasting_cookie
from immelmann.server.handlers import AnyRequest, services_of

# A browser drops a cookie of over 4,096 bytes.
MOST_COOKIE_BYTES = 3900
PATH = "/ui/seats"


class SavedSeat(Struct):
    """This is a seat that a browser holds."""

    aircraft: list[str]
    token: str


class SavedGame(Struct, omit_defaults=True):
    """This holds a browser's secrets for one game. `host` is the game organiser's token."""

    id: str
    seats: Annotated[list[SavedSeat], Meta(max_length=32)] = []
    host: str | None = None
    invites: dict[str, str] = {}


class SavedGames(Struct):
    """These are a browser's games, the newest first."""

    games: Annotated[list[SavedGame], Meta(max_length=catalogue.MOST_GAMES_LISTED)] = []


def _encoded(games: list[SavedGame]) -> str:
    return urlsafe_b64encode(msgspec.msgpack.encode(SavedGames(games))).decode().rstrip("=")


def _decoded(cookie: str) -> list[SavedGame]:
    try:
        return msgspec.msgpack.decode(urlsafe_b64decode(f"{cookie}=="), type=SavedGames).games
    except (ValueError, RecursionError, msgspec.DecodeError):
        return []


@post(f"{PATH}/keep", status_code=200)
async def keep(request: AnyRequest, data: JSONBody[SavedGames]) -> Response[Json]:
    """Put as many games in the cookie as fit: unfinished ones first, and of those, games with friends."""
    summaries = await catalogue.summaries(services_of(request).game_host, [game.id for game in data.games])

    def priority(game: SavedGame) -> tuple[bool, bool]:
        alone = game.host is not None and not game.invites
        return bool(summaries[game.id].get("outcome")), alone

    kept: list[SavedGame] = []
    for game in sorted((game for game in data.games if game.id in summaries), key=priority):
        if len(_encoded([*kept, game])) <= MOST_COOKIE_BYTES:
            kept.append(game)
    cookie = lasting_cookie(request, "seats", _encoded(kept), PATH)
    return Response({"kept": len(kept)}, cookies=[cookie, *member_cookie.renewed(request)])


@post(f"{PATH}/restore", status_code=200)
async def restore(request: AnyRequest) -> Json:
    """Return the games in the cookie, less any seat that has been given to someone else since."""
    games, store = [], services_of(request).game_host.store
    for game in _decoded(cookie_value(request, "seats")):
        seats = [seat for seat in game.seats if store.key(game.id, seat.token)]
        games.append({"id": game.id, "seats": seats, "host": game.host, "invites": game.invites})
    return {"games": games}


HANDLERS = [keep, restore]
