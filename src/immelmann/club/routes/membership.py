"""These routes found the club, and keep its settings, its members and its minutes."""

from msgspec import Struct

from immelmann.club import members, minutes, outbox, settings
from immelmann.club.members import Link, ListedMember, Member, MemberCorrection, NoticeWishes
from immelmann.club.minutes import Minute
from immelmann.club.rows import Listing, Offset, Text
from immelmann.club.settings import Settings
from immelmann.club.store import ClubStore, HeldGame
from immelmann.routes.table import Routes

routes = Routes("/api/club")


class AboutClub(Struct):
    """`settings` are null for one who may not read the club's pages. `me` is the member who is signed in."""

    founded: bool
    settings: Settings | None
    me: Member | None
    sends_mail: bool


class Founding(Struct, forbid_unknown_fields=True):
    """This holds the names of a new club and of its first secretary."""

    club: Text
    secretary: Text


class NewMember(Struct, forbid_unknown_fields=True):
    name: Text


class HeldGames(Struct):
    """These are the games of the `member` who is signed in. For anyone else there are none."""

    member: str | None
    name: str | None
    games: list[HeldGame]


@routes.get("", "Whether there is a club, and who is signed in")
async def about(club: ClubStore, visitor: Member | None) -> AboutClub:
    found = settings.find(club.connection)
    shown = found if found and (visitor or found.public) else None
    return AboutClub(found is not None, shown, visitor, bool(visitor) and outbox.MAIL in club.services)


@routes.post("/found", "Found the club, and become its secretary", needs_key=True, status=201)
async def found_club(club: ClubStore, data: Founding) -> Link:
    with club.changing() as db:
        return settings.found_club(db, data.club, data.secretary)


@routes.post("/settings", "Change the club's settings, as secretary")
async def change_settings(club: ClubStore, secretary: Member, data: Settings) -> Settings:
    with club.changing() as db:
        return settings.change(db, data, secretary.name)


@routes.get("/members", "Every member")
async def list_members(club: ClubStore, reader: Member | None) -> list[ListedMember]:
    return members.everyone(club.connection)


@routes.post("/members", "Add a member, as secretary", status=201)
async def add_member(club: ClubStore, secretary: Member, data: NewMember) -> Link:
    with club.changing() as db:
        added = members.add(db, data.name)
        minutes.write(db, secretary.name, f"added {added.name} as a member")
        return members.issue_link(db, added.id)


@routes.post("/members/{member_id}", "Correct a member, as secretary")
async def correct_member(
    club: ClubStore, secretary: Member, member_id: str, data: MemberCorrection
) -> list[ListedMember]:
    with club.changing() as db:
        members.correct(db, member_id, data, secretary.name)
        return members.everyone(db)


@routes.post("/members/{member_id}/link", "Issue a member's link afresh, as secretary")
async def reissue_link(club: ClubStore, secretary: Member, member_id: str) -> Link:
    with club.changing() as db:
        link = members.issue_link(db, member_id)
        minutes.write(db, secretary.name, f"issued a link for {link.name}")
        return link


@routes.post("/me", "Give your mail address, or opt out of notices")
async def set_wishes(club: ClubStore, member: Member, data: NoticeWishes) -> Member:
    with club.changing() as db:
        return members.set_wishes(db, member, data)


@routes.get("/seats", "The games and seats of the member who is signed in")
async def held_seats(club: ClubStore, visitor: Member | None, game: str | None = None) -> HeldGames:
    if not visitor:
        return HeldGames(None, None, [])
    return HeldGames(visitor.id, visitor.name, club.games_of(visitor, game))


@routes.get("/minutes", "Who entered and corrected what")
async def list_minutes(club: ClubStore, member: Member, offset: Offset = 0) -> Listing[Minute]:
    return minutes.latest(club.connection, offset)
