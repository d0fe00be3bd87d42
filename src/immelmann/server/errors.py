"""Every error is answered over HTTP as `{code, message, rule}`. This module gives each its status."""

import logging
import sqlite3
from http import HTTPStatus

from litestar import Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Struct

from immelmann.core.errors import IllegalOrder, InputError
from immelmann.hosting import errors

log = logging.getLogger(__name__)

NO_SUCH_FILE = "not_found", "there is no such file"
_STATUSES = {
    errors.Refusal: 400,
    errors.NotIdentified: 401,
    errors.NotAllowed: 403,
    errors.NotFound: 404,
    errors.WrongMoment: 409,
    errors.Damaged: 422,
    errors.LimitReached: 429,
    errors.Unavailable: 503,
}


class Problem(Struct):
    """This is the body of an error. `rule` is the number of the rule that an illegal order broke."""

    code: str
    message: str
    rule: str | None = None


def explain(error: Exception) -> tuple[int, Problem]:
    """Return the status and the body for an error, and log it if it is the server's own fault."""
    if isinstance(error, errors.Refusal):
        return _STATUSES[type(error)], Problem(error.code, str(error))
    if isinstance(error, IllegalOrder):
        return 422, Problem("illegal_order", str(error), error.rule)
    if isinstance(error, InputError):
        return 422, Problem("bad_input", str(error))
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        causes = [f"{each.get('key') or 'body'}: {each.get('message')}" for each in error.extra]
        return 400, Problem("bad_request", "; ".join(causes)[:500])
    if isinstance(error, RecursionError | UnicodeError):
        return 400, Problem("bad_request", "the body is nested too deeply, or is not UTF-8")
    if isinstance(error, HTTPException) and error.status_code < 500:
        return error.status_code, Problem(HTTPStatus(error.status_code).name.lower(), error.detail)
    log.error("A request failed", exc_info=error)
    if isinstance(error, sqlite3.Error):
        message = f"nothing was changed, because it could not be written to disk: {error}"
        return 503, Problem("not_stored", message)
    return 500, Problem("server_error", "the server failed; its log has the cause")


def respond(_request: object, error: Exception) -> Response[Problem]:
    status, problem = explain(error)
    return Response(problem, status_code=status, media_type="application/json")


def no_such_file(request: object, _error: Exception) -> Response[Problem]:
    """Answer 404 for a static file whose name the file system could not even look up."""
    return respond(request, errors.NotFound(*NO_SUCH_FILE))
