"""The club's tables share these helpers for names, limits and long lists."""

import secrets
import sqlite3
from collections.abc import Sequence
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from immelmann.core import reading
from immelmann.core.errors import InputError, quote
from immelmann.core.scenario import LONGEST_NAME
from immelmann.core.words import bare
from immelmann.hosting.errors import LimitReached, NotFound

T = TypeVar("T")
Database = sqlite3.Connection
Text = Annotated[str, Meta(max_length=200)]
Offset = Annotated[int, Meta(ge=0, le=1_000_000)]
ROWS_AT_ONCE = 20


class Listing(Struct, Generic[T]):
    """This holds part of a long list, and the offset of the next part if there is one."""

    rows: list[T]
    next: int | None


def part_of(db: Database, query: str, values: Sequence[object], offset: int) -> tuple[list[Any], int | None]:
    """Return the rows of a query from an offset on, and the offset of those that follow, if any do."""
    rows = db.execute(f"{query} LIMIT ? OFFSET ?", (*values, ROWS_AT_ONCE + 1, offset)).fetchall()
    return rows[:ROWS_AT_ONCE], offset + ROWS_AT_ONCE if len(rows) > ROWS_AT_ONCE else None


def new_id() -> str:
    return secrets.token_hex(8)


def clean_text(text: str, what: str, longest: int) -> str:
    """Return one line of text with plain spaces, or raise `InputError`. It may be empty."""
    text = reading.plain(text)
    if len(text) > longest or not text.isprintable():
        raise InputError(f"{what} must be at most {longest} printable characters, not {quote(text)}")
    return text


def clean_name(name: str, what: str, longest: int = LONGEST_NAME) -> str:
    """Return a name with plain spaces. Two names are the same if `bare` makes them so."""
    name = clean_text(name, what, longest)
    if not bare(name):
        raise InputError(f"{what} needs at least one letter or figure")
    return name


def check_room(db: Database, table: str, most: int) -> None:
    # The highest rowid is never less than the number of rows, and is far quicker to find.
    highest = db.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] or 0
    if highest >= most and db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] >= most:
        raise LimitReached("club_full", f"a club keeps at most {most:,} {table}")


def no_such(what: str, wanted: str) -> NotFound:
    return NotFound(f"no_such_{what}", f"the club has no {what} {quote(wanted)}")
