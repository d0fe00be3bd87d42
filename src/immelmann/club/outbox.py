"""The outbox holds each notice from the transaction that caused it until a service has taken it.

A notice says only what a spectator can see: the game's title, its turn and its result.
"""

import datetime
import time
from collections.abc import Sequence
from typing import NamedTuple

from immelmann.club import members
from immelmann.club.members import Member
from immelmann.club.rows import Database
from immelmann.core import reading
from immelmann.hosting.hosted_game import Summary

MAIL = "mail"
FIRST_WAIT, LONGEST_WAIT = 2.0, 3600.0  # seconds
DAYS_OF_TRYING = 14


class Notice(NamedTuple):
    """A notice by mail is for one `member`. `path` is that of the game's page."""

    number: int
    member: str | None
    title: str
    text: str
    path: str
    tries: int


def announce_turn(
    db: Database, services: Sequence[str], game_id: str, summary: Summary, seat: int, member_id: str
) -> None:
    """Call a member to his move, by mail and on each webhook, unless he has opted out."""
    member, title = members.find(db, member_id), reading.plain(summary.title)
    if not summary.correspondence or not _wants_notices(member):
        return
    deadlines = summary.correspondence.deadlines
    due = min(deadlines[each].due for each in summary.seats[seat].aircraft if each in deadlines)
    when = datetime.datetime.fromtimestamp(due).astimezone()
    text = (
        f"{member.name}, it is your move in {title}, in turn {summary.turn}. "
        f"The deadline is {when:%A} {when.day} {when:%B at %H:%M %Z}."
    )
    _write(db, services, game_id, [member], f"Your move: {title}", text)


def announce_end(
    db: Database, services: Sequence[str], game_id: str, summary: Summary, member_ids: Sequence[str]
) -> None:
    players = [members.find(db, each) for each in dict.fromkeys(member_ids)]
    if wanting := [each for each in players if _wants_notices(each)]:
        title = reading.plain(summary.title)
        _write(db, services, game_id, wanting, f"Game over: {title}", f"{title} is over. {summary.outcome}")


def next_due(db: Database, service: str) -> Notice | None:
    query = """
        SELECT number, member, title, text, path, tries FROM outbox WHERE service = ? AND next_try <= ?
        ORDER BY next_try LIMIT 1
    """
    return Notice(*row) if (row := db.execute(query, (service, time.time())).fetchone()) else None


def address_of(db: Database, notice: Notice) -> str | None:
    """Return where a notice by mail is to go, or None if its member no longer wants it."""
    member = members.find(db, notice.member or "")
    return member.mail if member.mail and _wants_notices(member) else None


def remove(db: Database, notice: Notice) -> None:
    db.execute("DELETE FROM outbox WHERE number = ?", (notice.number,))


def put_off(db: Database, notice: Notice) -> None:
    """Have a notice that failed tried again, after twice as long as the last time."""
    wait = min(LONGEST_WAIT, FIRST_WAIT * 2 ** min(notice.tries, 20))
    query = "UPDATE outbox SET tries = tries + 1, next_try = ? WHERE number = ?"
    db.execute(query, (time.time() + wait, notice.number))


def drop_hopeless(db: Database) -> int:
    """Remove the notices that have been failing for too long, and return their number."""
    query = "DELETE FROM outbox WHERE next_try - written > ?"
    return db.execute(query, (DAYS_OF_TRYING * 86_400,)).rowcount


def _wants_notices(member: Member) -> bool:
    return member.notices and member.active


def _write(
    db: Database, services: Sequence[str], game_id: str, players: Sequence[Member], title: str, text: str
) -> None:
    query, now = "INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?, ?, ?, 0, ?)", time.time()
    for service in services:
        recipients = [each.id for each in players if each.mail] if service == MAIL else [None]
        db.executemany(
            query, [(service, each, title, text, f"/games/{game_id}", now, now) for each in recipients]
        )
