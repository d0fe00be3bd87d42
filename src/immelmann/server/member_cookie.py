"""A member's personal link signs a device in, by putting its secret in a cookie that no script can read.

Other sites cannot use the cookie. The browser does not send it with their requests, `guards` refuses their
Origin, and `guards.cookie_secret` ignores it if the browser says that another site is asking.
"""

from litestar import Response, post
from litestar.datastructures import Cookie
from litestar.params import JSONBody
from msgspec import Struct

from immelmann.club import members
from immelmann.club.members import Member
from immelmann.club.rows import Text
from immelmann.core.data import Json
from immelmann.hosting.errors import NotIdentified
from immelmann.server.cookies import lasting_cookie
from immelmann.server.guards import MEMBER_COOKIE, club_of, cookie_secret
from immelmann.server.handlers import REFUSALS, AnyRequest


class SignIn(Struct, forbid_unknown_fields=True):
    """This holds what follows the # of a personal link."""

    secret: Text


def renewed(request: AnyRequest) -> list[Cookie]:
    """Return the request's own cookie with a new lease, so that one who keeps coming stays signed in."""
    secret = cookie_secret(request)
    return [lasting_cookie(request, MEMBER_COOKIE, secret, path="/")] if secret else []


@post("/api/club/sign-in", status_code=200, summary="Sign this browser in", responses=REFUSALS)
async def sign_in(request: AnyRequest, data: JSONBody[SignIn]) -> Response[Member]:
    if not (member := members.signed_in_by(club_of(request).connection, data.secret)):
        cause = "this link is not whole, or a newer one has replaced it; ask the secretary for yours"
        raise NotIdentified("bad_link", cause)
    return Response(member, cookies=[lasting_cookie(request, MEMBER_COOKIE, data.secret, path="/")])


@post("/api/club/sign-out", status_code=200, summary="Sign this browser out", responses=REFUSALS)
async def sign_out(request: AnyRequest) -> Response[Json]:
    return Response({}, cookies=[lasting_cookie(request, MEMBER_COOKIE, "", path="/")])


HANDLERS = [sign_in, sign_out]
