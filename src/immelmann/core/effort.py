"""A limit on the work of listing one speed and height of a move, where a rule depends on the whole path.

There is no limit unless a caller sets one. Past it, a table still lists every end of the move, but leaves out
what the paths to them earn.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class TooManyPaths(Exception):
    """A table raises this to itself, to give up following paths."""


@dataclass
class PathLimit:
    """A table may hold `most` numbers about its paths. `reached` says whether any table has needed more."""

    most: int
    reached: bool = False


_limit: ContextVar[PathLimit | None] = ContextVar("limit", default=None)


@contextmanager
def limiting_paths(most: int) -> Iterator[PathLimit]:
    """Apply a limit to each table that is made within the block."""
    token = _limit.set(limit := PathLimit(most))
    try:
        yield limit
    finally:
        _limit.reset(token)


def check_paths(numbers: int) -> None:
    """Raise `TooManyPaths` if a table that has made so many numbers is past the limit."""
    limit = _limit.get()
    if limit and numbers > limit.most:
        limit.reached = True
        raise TooManyPaths
