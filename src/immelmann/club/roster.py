"""The roster holds each member's pilots, who are those of the careers (K1)."""

import datetime
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from immelmann.careers import fates
from immelmann.careers.pilots import Nation, Pilot, Status, Tally
from immelmann.careers.recruits import new_pilot
from immelmann.club import members, minutes, pilot_changes
from immelmann.club.rows import Database, Listing, Text, check_room, clean_name, clean_text, no_such, part_of
from immelmann.core.dice import Dice, make_seed
from immelmann.core.errors import InputError, quote
from immelmann.core.scenario import LONGEST_NAME
from immelmann.core.words import bare

MOST_PILOTS = 10_000
MOST_MEDALS = 20
HIGHEST_COUNT = 100_000  # missions or kills, as a `Tally` allows
LONGEST_MEDAL = 60
_SELECT = "SELECT content, member, name, flying_in FROM pilots JOIN members ON members.id = member"
_DECODER = msgspec.json.Decoder(Pilot)
_WHY_NOT = {"prisoner": "is a prisoner", "dead": "is dead", "retired": "has retired", "wounded": "is wounded"}


class RosterLine(Struct):
    """This is a pilot without his log, the member whose he is, and any unfinished game that he flies in."""

    pilot: Pilot
    member: str
    member_name: str
    flying_in: str | None = None

    def shown_to(self, reader: members.Member | None) -> "RosterLine":
        """Return the line for a member, or for the public. A game's id would let anyone watch it."""
        return self if reader else replace(self, flying_in=None)


class PilotCorrection(Struct, forbid_unknown_fields=True):
    """This is all that a secretary may change of a pilot. `back_on` matters only while he is wounded."""

    member: str
    name: Text
    nation: Nation
    rank: Text
    aircraft: Text
    missions: Tally
    kills: Tally
    status: Status
    medals: tuple[Text, ...] = ()
    back_on: datetime.date | None = None
    reason: Text = ""


def find(db: Database, pilot_id: str) -> RosterLine:
    if row := db.execute(f"{_SELECT} WHERE pilots.id = ?", (pilot_id,)).fetchone():
        return _line(row)
    raise no_such("pilot", pilot_id)


def named(db: Database, member_id: str, name: str) -> RosterLine | None:
    query = f"{_SELECT} WHERE member = ? AND pilots.name_key = ?"
    return _line(row) if (row := db.execute(query, (member_id, bare(name))).fetchone()) else None


def listed(db: Database, member_id: str | None, offset: int) -> Listing[RosterLine]:
    """Return the pilots of one member or of all. Those who still serve come first, by their kills."""
    where, values = ("WHERE member = ?", [member_id]) if member_id else ("", [])
    query = f"{_SELECT} {where} ORDER BY lost, kills DESC, pilots.name_key"
    rows, following = part_of(db, query, values, offset)
    return Listing([_line(row) for row in rows], following)


def fit_to_fly(db: Database, member_id: str) -> list[RosterLine]:
    query = f"{_SELECT} WHERE member = ? AND NOT +lost ORDER BY kills DESC, pilots.name_key"
    return [line for line in map(_line, db.execute(query, (member_id,))) if line.pilot.status == "flying"]


def aces(db: Database, least_kills: int) -> list[RosterLine]:
    rows, _ = part_of(
        db, f"{_SELECT} WHERE kills >= ? ORDER BY kills DESC, pilots.name_key", [least_kills], 0
    )
    return [_line(row) for row in rows]


def whole(db: Database) -> Iterator[RosterLine]:
    return map(_line, db.execute(f"{_SELECT} ORDER BY members.name_key, pilots.name_key").fetchall())


def healed(pilot: Pilot) -> Pilot:
    """Return a pilot as he is today. A wound with no date, as from a file, lasts until it is corrected."""
    return fates.recovered(pilot, datetime.date.today()) if pilot.back_on else pilot


def check_can_fly(pilot: Pilot) -> None:
    if pilot.status != "flying":
        until = f" until {pilot.back_on}" if pilot.back_on else ""
        why = f"{pilot.name} {_WHY_NOT[pilot.status]}{until}"
        raise InputError(f"{why}, so he cannot fly; choose another pilot, or have the secretary correct him")


def recruit(db: Database, member_id: str, nation: Nation, name: str = "", aircraft: str = "") -> Pilot:
    """Return a new pilot for a member, who is not yet stored. With no name, one is invented."""
    rows = db.execute("SELECT content FROM pilots WHERE member = ?", (member_id,)) if not name else ()
    taken = [_DECODER.decode(content).name for (content,) in rows]
    given = clean_name(name, "a pilot's name") if name else None
    return new_pilot(nation, Dice(make_seed()), name=given, aircraft=aircraft, taken=taken)


def add(db: Database, member_id: str, pilot: Pilot) -> Pilot:
    check_room(db, "pilots", MOST_PILOTS)
    return store(db, member_id, pilot)


def store(db: Database, member_id: str, pilot: Pilot) -> Pilot:
    """Check a pilot's words, and write him over any with his id."""
    member = members.find(db, member_id)
    if len(pilot.medals) > MOST_MEDALS:
        raise InputError(f"a pilot has at most {MOST_MEDALS} medals")
    pilot = replace(
        pilot,
        name=clean_name(pilot.name, "a pilot's name"),
        rank=clean_text(pilot.rank, "a rank", LONGEST_NAME),
        aircraft=clean_text(pilot.aircraft, "an aircraft's type", LONGEST_NAME),
        medals=tuple(clean_name(each, "a medal's name", LONGEST_MEDAL) for each in pilot.medals),
        back_on=pilot.back_on if pilot.status == "wounded" else None,
        log=(),
    )
    if (namesake := named(db, member_id, pilot.name)) and namesake.pilot.id != pilot.id:
        raise InputError(f"{member.name} has a pilot called {quote(namesake.pilot.name)} already")
    query = """
        INSERT INTO pilots VALUES (:id, :member, :key, :lost, :kills, :content, NULL) ON CONFLICT (id)
        DO UPDATE SET member = :member, name_key = :key, lost = :lost, kills = :kills, content = :content
    """
    values = {"id": pilot.id, "member": member_id, "key": bare(pilot.name), "kills": pilot.kills}
    lost = pilot.status not in ("flying", "wounded")
    db.execute(query, values | {"lost": lost, "content": msgspec.json.encode(pilot)})
    return pilot


def correct(db: Database, pilot_id: str, correction: PilotCorrection, who: str) -> None:
    before = find(db, pilot_id)
    fields = {key: getattr(correction, key) for key in correction.__struct_fields__}
    member_id, reason = fields.pop("member"), clean_text(fields.pop("reason"), "a reason", 200)
    change(db, before, member_id, replace(before.pilot, **fields), who, reason)


def change(db: Database, before: RosterLine, member_id: str, pilot: Pilot, who: str, reason: str) -> None:
    """Store a pilot who has been corrected, and put what differs in the minutes."""
    earlier = pilot_changes.as_stored(db, pilot.id)
    pilot_changes.remember_names(db, pilot_id=pilot.id)
    store(db, member_id, pilot)
    if changes := minutes.differences(_in_words(before), _in_words(find(db, pilot.id))):
        pilot_changes.add(db, earlier)
        minutes.write(db, who, f"corrected the pilot {before.pilot.name}: {changes}", reason)


def remove(db: Database, pilot_id: str, who: str) -> None:
    """Take a pilot off the roster. One who has flown here stays, since results name him."""
    line = find(db, pilot_id)
    if line.flying_in or pilot_changes.log_of(db, pilot_id, 0).rows:
        raise InputError(f"{line.pilot.name} has flown in the club's games, so retire him instead")
    db.execute("DELETE FROM pilots WHERE id = ?", (pilot_id,))
    facts = ", ".join(f"{key} {value}" for key, value in _in_words(line).items() if value)
    minutes.write(db, who, f"removed a pilot: {facts}")


def _in_words(line: RosterLine) -> dict[str, object]:
    keys = ("name", "nation", "rank", "aircraft", "missions", "kills", "status")
    words: dict[str, object] = {"member": line.member_name} | {key: getattr(line.pilot, key) for key in keys}
    return words | {"medals": "; ".join(line.pilot.medals), "return to flying": line.pilot.back_on}


def _line(row: Any) -> RosterLine:
    return RosterLine(healed(_DECODER.decode(row[0])), *row[1:])
