"""This route keeps a copy of a browser's careers in a cookie, as `saved_seats` does for its seats."""

from typing import Annotated

from litestar import Response, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from immelmann.core.data import Json
from immelmann.hosting.careers.holders import CareerKey
from immelmann.server.cookies import cookie_value, lasting_cookie
from immelmann.server.handlers import AnyRequest, services_of
from immelmann.server.saved_seats import PATH

MOST_IN_THE_COOKIE = 40


class SavedCareers(Struct):
    """These are a browser's careers, with the one that was opened last first."""

    careers: Annotated[list[CareerKey], Meta(max_length=1000)]


@post(f"{PATH}/careers", status_code=200)
async def keep_careers(request: AnyRequest, data: JSONBody[SavedCareers]) -> Response[Json]:
    """Add the page's careers to those in the cookie, drop any that has been deleted, and return the rest."""
    store = services_of(request).game_host.store
    known = [(career.id, career.token) for career in data.careers]
    for pair in cookie_value(request, "careers").split("|"):
        career_id, _, token = pair.partition(".")
        known.append((career_id, token))
    kept = [pair for pair in dict.fromkeys(known) if store.careers.opens(*pair)][:MOST_IN_THE_COOKIE]
    cookie = lasting_cookie(request, "careers", "|".join(".".join(pair) for pair in kept), PATH)
    return Response({"careers": [CareerKey(*pair) for pair in kept]}, cookies=[cookie])
