"""The minutes are the club's record of who entered or corrected what. Nothing in them can be changed."""

import time
from collections.abc import Mapping

from msgspec import Struct

from immelmann.club.rows import Database, Listing, part_of

THE_OWNER = "The server owner"


class Minute(Struct):
    """`text` goes on from `who`, as in "added Anne as a member". `at` is in seconds since 1970."""

    at: float
    who: str
    text: str


def write(db: Database, who: str, text: str, reason: str = "") -> None:
    text += f" (reason: {reason})" if reason else ""
    db.execute("INSERT INTO minutes VALUES (NULL, ?, ?, ?)", (time.time(), who, text))


def latest(db: Database, offset: int) -> Listing[Minute]:
    rows, following = part_of(db, "SELECT at, who, text FROM minutes ORDER BY number DESC", (), offset)
    return Listing([Minute(*row) for row in rows], following)


def differences(before: Mapping[str, object], after: Mapping[str, object]) -> str:
    """Return what has changed in words, as in "kills from 4 to 5", or nothing if the two are the same."""
    changed = (key for key in before if before[key] != after[key])
    return ", ".join(f"{key} from {_shown(before[key])} to {_shown(after[key])}" for key in changed)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
