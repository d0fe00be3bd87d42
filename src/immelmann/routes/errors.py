"""Every error is answered as `{code, message, rule}`. This module gives each its status."""

import logging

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
    errors.TooLarge: 413,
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
    """Return the status and the body for an error, and log it if it is our own fault."""
    if isinstance(error, errors.Refusal):
        return _STATUSES[type(error)], Problem(error.code, str(error))
    if isinstance(error, IllegalOrder):
        return 422, Problem("illegal_order", str(error), error.rule)
    if isinstance(error, InputError):
        return 422, Problem("bad_input", str(error))
    if isinstance(error, RecursionError | UnicodeError):
        return 400, Problem("bad_request", "the body is nested too deeply, or is not UTF-8")
    log.error("A request failed", exc_info=error)
    return 500, Problem("server_error", "Immelmann failed; its log has the cause")
