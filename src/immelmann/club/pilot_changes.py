"""Each change to a pilot is kept, with the pilot as he was before it.

The changes give his log, let a result be struck out or corrected, and show that a file is out of date.
"""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from immelmann.careers.pilots import LogLine, Pilot
from immelmann.club.rows import Database, Listing, part_of
from immelmann.core.words import bare

_PILOT, _LINE = msgspec.json.Decoder(Pilot), msgspec.json.Decoder(LogLine)


class PilotChange(NamedTuple):
    """A sortie has a `result` and a `line`, and a correction of the pilot has neither.

    A `result` with no `line` no longer counts. It is a sortie that was struck out, or the change that the
    pilot underwent when that result was struck out or corrected.
    """

    earlier: Pilot
    result: str | None
    line: LogLine | None


class LoggedSortie(Struct):
    """This is one line of a pilot's log, and the id of its result."""

    result: str
    line: LogLine


def as_stored(db: Database, pilot_id: str) -> Pilot:
    """Return a pilot as he was last written, with any wound that has healed since."""
    return _PILOT.decode(db.execute("SELECT content FROM pilots WHERE id = ?", (pilot_id,)).fetchone()[0])


def add(db: Database, earlier: Pilot, result: str | None = None, line: LogLine | None = None) -> None:
    row = earlier.id, result, msgspec.json.encode(earlier), _encoded(line)
    db.execute("INSERT INTO pilot_changes VALUES (NULL, ?, ?, ?, ?)", row)


def of_pilot(db: Database, pilot_id: str) -> list[PilotChange]:
    """Return a pilot's changes, the earliest first."""
    query = "SELECT earlier, result, line FROM pilot_changes WHERE pilot = ? ORDER BY number"
    return [
        PilotChange(_PILOT.decode(earlier), result, _LINE.decode(line) if line else None)
        for earlier, result, line in db.execute(query, (pilot_id,))
    ]


def log_of(db: Database, pilot_id: str, offset: int) -> Listing[LoggedSortie]:
    query = "SELECT result, line FROM pilot_changes WHERE pilot = ? AND line IS NOT NULL ORDER BY number DESC"
    rows, following = part_of(db, query, [pilot_id], offset)
    return Listing([LoggedSortie(result, _LINE.decode(line)) for result, line in rows], following)


def lines_of(db: Database, result_id: str) -> dict[str, LogLine]:
    """Return the line that a result has in each pilot's log, by the pilot's id."""
    query = "SELECT pilot, line FROM pilot_changes WHERE result = ? AND line IS NOT NULL"
    return {pilot: _LINE.decode(line) for pilot, line in db.execute(query, (result_id,))}


def replace_line(db: Database, pilot_id: str, result_id: str, line: LogLine | None) -> None:
    query = "UPDATE pilot_changes SET line = ? WHERE pilot = ? AND result = ? AND line IS NOT NULL"
    db.execute(query, (_encoded(line), pilot_id, result_id))


def remember_names(db: Database, pilot_id: str | None = None, member_id: str | None = None) -> None:
    """Keep the names by which a file knows one pilot, or each of a member's, since they may be changed."""
    query = """
        INSERT OR REPLACE INTO former_names SELECT members.name_key, pilots.name_key, pilots.id
        FROM pilots JOIN members ON members.id = member WHERE pilots.id = ? OR member = ?
    """
    db.execute(query, (pilot_id, member_id))


def formerly_named(db: Database, member_name: str, pilot_name: str) -> str | None:
    """Return the id of a pilot who once had this name, and a member of this name."""
    query = "SELECT pilot FROM former_names WHERE member_key = ? AND name_key = ?"
    row = db.execute(query, (bare(member_name), bare(pilot_name))).fetchone()
    return row[0] if row else None


def _encoded(line: LogLine | None) -> bytes | None:
    return msgspec.json.encode(line) if line else None
