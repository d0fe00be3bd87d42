"""Every error over HTTP is `{code, message, rule}`."""

import logging
import sqlite3
from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Struct

from immelmann.core.errors import IllegalOrder, InputError

log = logging.getLogger(__name__)


class Problem(Struct):
    code: str
    message: str
    rule: str | None = None


class Refusal(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


def explain(error: Exception) -> tuple[int, Problem]:
    if isinstance(error, Refusal):
        return error.status, Problem(error.code, str(error))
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
        return 503, Problem(
            "not_stored", f"nothing was changed, because it could not be written to disk: {error}"
        )
    return 500, Problem("server_error", "the server failed; its log has the cause")


def respond(_: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    status, problem = explain(error)
    return Response(problem, status_code=status, media_type="application/json")


def no_such_file(request: Request[Any, Any, Any], _: Exception) -> Response[Problem]:
    return respond(request, Refusal(404, "not_found", "there is no such file"))
