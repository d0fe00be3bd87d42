"""An event groups games into a tournament or a season."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict

from immelmann.club import minutes
from immelmann.club.rows import Database, Listing, Text, check_room, clean_name, new_id, no_such, part_of
from immelmann.core.errors import InputError, quote
from immelmann.core.words import bare

MOST_EVENTS = 1000
_LONGEST_NAME = 60
_SELECT = "SELECT name, kind, closed, id FROM events"


class EventTerms(Struct, frozen=True, forbid_unknown_fields=True):
    """An event that is `closed` has its champions, and takes no new game."""

    name: Text
    kind: Literal["tournament", "season"] = "season"
    closed: bool = False


class ClubEvent(EventTerms, frozen=True):
    id: str = ""


def find(db: Database, event_id: str) -> ClubEvent:
    if row := db.execute(f"{_SELECT} WHERE id = ?", (event_id,)).fetchone():
        return _event(row)
    raise no_such("event", event_id)


def listed(db: Database, offset: int) -> Listing[ClubEvent]:
    """Return the open events and then the closed ones, the newest first."""
    rows, following = part_of(db, f"{_SELECT} ORDER BY closed, rowid DESC", (), offset)
    return Listing([_event(row) for row in rows], following)


def check_open(db: Database, event_id: str | None) -> None:
    if event_id is not None and (event := find(db, event_id)).closed:
        raise InputError(f"{event.name} is closed, so it takes no new game")


def add(db: Database, terms: EventTerms, who: str) -> ClubEvent:
    check_room(db, "events", MOST_EVENTS)
    event = _store(db, new_id(), terms)
    minutes.write(db, who, f"opened the {event.kind} {event.name}")
    return event


def change(db: Database, event_id: str, terms: EventTerms, who: str) -> ClubEvent:
    before, after = find(db, event_id), _store(db, event_id, terms)
    if changes := minutes.differences(asdict(before), asdict(after)):
        minutes.write(db, who, f"changed the {before.kind} {before.name}: {changes}")
    return after


def _store(db: Database, event_id: str, terms: EventTerms) -> ClubEvent:
    event = ClubEvent(
        clean_name(terms.name, "an event's name", _LONGEST_NAME), terms.kind, terms.closed, event_id
    )
    if db.execute(
        "SELECT 1 FROM events WHERE name_key = ? AND id != ?", (bare(event.name), event_id)
    ).fetchone():
        raise InputError(f"the club has an event called {quote(event.name)} already")
    query = """
        INSERT INTO events VALUES (:id, :name, :key, :kind, :closed)
        ON CONFLICT (id) DO UPDATE SET name = :name, name_key = :key, kind = :kind, closed = :closed
    """
    db.execute(query, asdict(event) | {"key": bare(event.name)})
    return event


def _event(row: Any) -> ClubEvent:
    return ClubEvent(row[0], row[1], row[2] == 1, row[3])
