"""This module answers errors over HTTP. It adds those of Litestar and SQLite to what the routes explain."""

import logging
import sqlite3
from http import HTTPStatus

from litestar import Response
from litestar.exceptions import HTTPException, ValidationException

from immelmann.routes import errors
from immelmann.routes.errors import Problem

log = logging.getLogger(__name__)


def _explain(error: Exception) -> tuple[int, Problem]:
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        causes = [f"{each.get('key') or 'body'}: {each.get('message')}" for each in error.extra]
        return 400, Problem("bad_request", "; ".join(causes)[:500])
    if isinstance(error, HTTPException) and error.status_code < 500:
        return error.status_code, Problem(HTTPStatus(error.status_code).name.lower(), error.detail)
    if isinstance(error, sqlite3.Error):
        log.error("A request failed", exc_info=error)
        message = f"nothing was changed, because it could not be written to disk: {error}"
        return 503, Problem("not_stored", message)
    return errors.explain(error)


def respond(_request: object, error: Exception) -> Response[Problem]:
    status, problem = _explain(error)
    return Response(problem, status_code=status, media_type="application/json")
