"""A member signs in by the secret in his personal link, which is stored only as a hash."""

import re
import secrets

from msgspec import Struct
from msgspec.structs import asdict, replace

from immelmann.club import minutes, pilot_changes
from immelmann.club.rows import Database, Text, check_room, clean_name, new_id, no_such
from immelmann.core.errors import InputError, quote
from immelmann.core.words import bare
from immelmann.database.games import hashed

MOST_MEMBERS = 1000
SIGN_IN_PAGE = "/club/sign-in"
_SECRET_BYTES = 24
_COLUMNS = "id, name, secretary, active, mail, notices"
_MAIL_ADDRESS = re.compile(r"[\w+-]+(['.][\w+-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)+", re.ASCII | re.IGNORECASE)


class Member(Struct, frozen=True):
    """One who is not `active` has left, and cannot sign in. Only he is ever shown his `mail` address."""

    id: str
    name: str
    secretary: bool = False
    active: bool = True
    mail: str = ""
    notices: bool = True


class ListedMember(Struct):
    """This is what others may know of a member."""

    id: str
    name: str
    secretary: bool
    active: bool
    has_link: bool


class Link(Struct):
    """A member's personal link is the sign-in page, then `#`, and then his `secret`."""

    member: str
    name: str
    secret: str


class MemberCorrection(Struct, forbid_unknown_fields=True):
    """This is what a secretary may change of a member."""

    name: Text
    secretary: bool
    active: bool


class NoticeWishes(Struct, forbid_unknown_fields=True):
    """A member gives his own `mail` address. With `notices` off, no mail or webhook calls him to his move."""

    mail: Text
    notices: bool = True


def find(db: Database, member_id: str) -> Member:
    if member := _where(db, "id", member_id):
        return member
    raise no_such("member", member_id)


def named(db: Database, name: str) -> Member | None:
    return _where(db, "name_key", bare(name))


def signed_in_by(db: Database, secret: str | None) -> Member | None:
    return _where(db, "link", hashed(secret)) if secret else None


def everyone(db: Database) -> list[ListedMember]:
    rows = db.execute("SELECT id, name, secretary, active, link IS NOT NULL FROM members ORDER BY name_key")
    return [ListedMember(row[0], row[1], row[2] == 1, row[3] == 1, row[4] == 1) for row in rows]


def add(db: Database, name: str) -> Member:
    """Add a member, who has no link until one is issued."""
    check_room(db, "members", MOST_MEMBERS)
    return store(db, Member(new_id(), name))


def store(db: Database, member: Member) -> Member:
    member = replace(member, name=clean_name(member.name, "a member's name"))
    if (namesake := named(db, member.name)) and namesake.id != member.id:
        raise InputError(f"the club has a member called {quote(namesake.name)} already")
    query = """
        INSERT INTO members VALUES (:id, :name, :key, :secretary, :active, :mail, :notices, NULL)
        ON CONFLICT (id) DO UPDATE SET name = :name, name_key = :key, secretary = :secretary,
            active = :active, mail = :mail, notices = :notices, link = CASE WHEN :active THEN link END
    """
    db.execute(query, asdict(member) | {"key": bare(member.name)})
    return member


def issue_link(db: Database, member_id: str) -> Link:
    """Give a member a new link. His old one stops working, on every device that it had signed in."""
    member, secret = find(db, member_id), secrets.token_urlsafe(_SECRET_BYTES)
    if not member.active:
        raise InputError(f"{member.name} has left the club, so he cannot be given a link")
    db.execute("UPDATE members SET link = ? WHERE id = ?", (hashed(secret), member.id))
    return Link(member.id, member.name, secret)


def correct(db: Database, member_id: str, correction: MemberCorrection, who: str) -> None:
    before = find(db, member_id)
    pilot_changes.remember_names(db, member_id=member_id)
    after = store(db, replace(before, **asdict(correction)))
    if not db.execute("SELECT 1 FROM members WHERE secretary AND link IS NOT NULL").fetchone():
        raise InputError("the club needs a secretary who has a link; appoint another first")
    if changes := minutes.differences(asdict(before), asdict(after)):
        minutes.write(db, who, f"corrected the member {before.name}: {changes}")


def set_wishes(db: Database, member: Member, wishes: NoticeWishes) -> Member:
    mail = wishes.mail.strip()
    if mail and not _MAIL_ADDRESS.fullmatch(mail):
        raise InputError(f"{quote(mail)} is not one mail address, such as anne@example.org")
    return store(db, replace(member, mail=mail, notices=wishes.notices))


def _where(db: Database, column: str, value: str) -> Member | None:
    row = db.execute(f"SELECT {_COLUMNS} FROM members WHERE {column} = ?", (value,)).fetchone()
    return Member(row[0], row[1], row[2] == 1, row[3] == 1, row[4], row[5] == 1) if row else None
