"""These routes keep the roster."""

from msgspec import Struct

from immelmann.careers.pilots import Nation
from immelmann.club import minutes, pilot_changes, roster, roster_files, roster_reader
from immelmann.club.members import Member
from immelmann.club.pilot_changes import LoggedSortie
from immelmann.club.roster import PilotCorrection, RosterLine
from immelmann.club.roster_files import Imported
from immelmann.club.rows import Listing, Offset, Text
from immelmann.club.store import ClubStore
from immelmann.files.disk import MEGABYTE
from immelmann.files.sheets import tidy
from immelmann.hosting.errors import NotAllowed
from immelmann.routes.api import Deleted
from immelmann.routes.services import Services
from immelmann.routes.table import Answer, Routes, download

routes = Routes("/api/club")

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Enlisting(Struct, forbid_unknown_fields=True):
    """This asks for a new pilot for a `member`. With no `name`, one is invented."""

    member: str
    nation: Nation
    name: Text = ""
    aircraft: Text = ""


@routes.get("/pilots", "The roster, or one member's")
async def list_pilots(
    club: ClubStore, reader: Member | None, of: str | None = None, offset: Offset = 0
) -> Listing[RosterLine]:
    found = roster.listed(club.connection, of, offset)
    return Listing([each.shown_to(reader) for each in found.rows], found.next)


@routes.get("/members/{member_id}/fit-pilots", "All of a member's pilots who are fit to fly")
async def fit_pilots(club: ClubStore, reader: Member | None, member_id: str) -> list[RosterLine]:
    return [each.shown_to(reader) for each in roster.fit_to_fly(club.connection, member_id)]


@routes.post("/pilots", "Enlist a new pilot", status=201)
async def enlist(club: ClubStore, member: Member, data: Enlisting) -> RosterLine:
    if data.member != member.id and not member.secretary:
        raise NotAllowed("not_secretary", "only the club's secretary may enlist a pilot for another member")
    aircraft = roster_reader.aircraft_type(data.aircraft)
    with club.changing() as db:
        pilot = roster.add(
            db, data.member, roster.recruit(db, data.member, data.nation, data.name.strip(), aircraft)
        )
        line = roster.find(db, pilot.id)
        minutes.write(db, member.name, f"enlisted {pilot.name} for {line.member_name}")
        return line


@routes.get("/pilots/{pilot_id}", "One pilot")
async def show_pilot(club: ClubStore, reader: Member | None, pilot_id: str) -> RosterLine:
    return roster.find(club.connection, pilot_id).shown_to(reader)


@routes.get("/pilots/{pilot_id}/log", "A pilot's sorties, the latest first")
async def pilot_log(
    club: ClubStore, reader: Member | None, pilot_id: str, offset: Offset = 0
) -> Listing[LoggedSortie]:
    return pilot_changes.log_of(club.connection, pilot_id, offset)


@routes.post("/pilots/{pilot_id}", "Correct a pilot, as secretary")
async def correct_pilot(
    club: ClubStore, secretary: Member, pilot_id: str, data: PilotCorrection
) -> RosterLine:
    with club.changing() as db:
        roster.correct(db, pilot_id, data, secretary.name)
        return roster.find(db, pilot_id)


@routes.post("/pilots/{pilot_id}/delete", "Remove a pilot who has not flown here, as secretary")
async def remove_pilot(club: ClubStore, secretary: Member, pilot_id: str) -> Deleted:
    with club.changing() as db:
        roster.remove(db, pilot_id, secretary.name)
    return Deleted(pilot_id)


@routes.post(
    "/roster",
    "Import a CSV or .xlsx file, which is the body, as secretary",
    most_bytes=roster_reader.LIMITS.megabytes * MEGABYTE,
)
async def import_roster(
    club: ClubStore, services: Services, secretary: Member, body: bytes, name: str = "The file"
) -> Imported:
    file = await services.game_host.work.run("rosters", roster_reader.read_roster, tidy(name)[:80], body)
    with club.changing() as db:
        return roster_files.bring_in(db, file, secretary.name)


@routes.get("/roster.csv", "The roster as CSV")
async def export_csv(club: ClubStore, member: Member) -> Answer:
    return download(roster_files.as_csv(roster_files.table_of(club.connection)), "roster.csv", "text/csv")


@routes.get("/roster.xlsx", "The roster as a workbook")
async def export_workbook(club: ClubStore, services: Services, member: Member) -> Answer:
    rows = roster_files.table_of(club.connection)
    content = await services.game_host.work.run("rosters", roster_files.as_workbook, rows)
    return download(content, "roster.xlsx", _WORKBOOK)
