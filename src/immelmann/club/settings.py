"""A club is founded once, by its first secretary. It then has a name and a few settings."""

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from immelmann.club import members, minutes
from immelmann.club.rows import Database, Text, clean_name
from immelmann.core.credit import CreditRule
from immelmann.hosting.errors import WrongMoment

_LONGEST_NAME = 60


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Anyone may read the pages of a `public` club. `credit` is its rule for who has a kill (K2)."""

    name: Text
    public: bool = False
    credit: CreditRule = "most-hits"


def find(db: Database) -> Settings | None:
    """Return the club's settings, or None if it has not been founded."""
    row = db.execute("SELECT settings FROM club").fetchone()
    return msgspec.json.decode(row[0], type=Settings) if row else None


def credit_rule(db: Database) -> CreditRule:
    return (find(db) or Settings("")).credit


def found_club(db: Database, club_name: str, secretary_name: str) -> members.Link:
    """Found the club, and return its secretary's link. He may be a member already, from a roster's file."""
    if find(db):
        raise WrongMoment("founded", "this server has a club already; ask its secretary for your link")
    _store(db, Settings(club_name))
    member = members.named(db, secretary_name) or members.add(db, secretary_name)
    members.store(db, replace(member, secretary=True, active=True))
    minutes.write(db, member.name, "founded the club")
    return members.issue_link(db, member.id)


def change(db: Database, new: Settings, who: str) -> Settings:
    before, after = find(db) or Settings(""), _store(db, new)
    if changes := minutes.differences(asdict(before), asdict(after)):
        minutes.write(db, who, f"changed the club's settings: {changes}")
    return after


def _store(db: Database, settings: Settings) -> Settings:
    settings = replace(settings, name=clean_name(settings.name, "the club's name", _LONGEST_NAME))
    db.execute("INSERT OR REPLACE INTO club VALUES (1, ?)", (msgspec.json.encode(settings),))
    return settings
