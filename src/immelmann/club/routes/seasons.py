"""These routes give the events, their standings and ladders, and the results that they are made of."""

from msgspec import Struct

from immelmann.club import events, ladder, report, results, standings
from immelmann.club.events import ClubEvent, EventTerms
from immelmann.club.ladder import Rung
from immelmann.club.members import Member
from immelmann.club.result import WHOLE_CLUB, Heading
from immelmann.club.results import ResultCorrection
from immelmann.club.rows import Listing, Offset, Text
from immelmann.club.standings import Ace, MemberStanding
from immelmann.club.store import ClubStore
from immelmann.core.data import Json
from immelmann.routes.api import Deleted
from immelmann.routes.table import Routes

routes = Routes("/api/club")


class EventStanding(Struct):
    """This is an event and its `leaders`, who are its champions once it is closed."""

    event: ClubEvent
    leaders: list[str]


class Reason(Struct, forbid_unknown_fields=True):
    reason: Text


@routes.get("/events", "The tournaments and seasons")
async def list_events(club: ClubStore, reader: Member | None, offset: Offset = 0) -> Listing[ClubEvent]:
    return events.listed(club.connection, offset)


@routes.post("/events", "Open an event, as secretary", status=201)
async def add_event(club: ClubStore, secretary: Member, data: EventTerms) -> ClubEvent:
    with club.changing() as db:
        return events.add(db, data, secretary.name)


@routes.get("/events/{event_id}", "An event, with its leaders or champions")
async def show_event(club: ClubStore, reader: Member | None, event_id: str) -> EventStanding:
    return EventStanding(events.find(club.connection, event_id), standings.leaders(club.connection, event_id))


@routes.post("/events/{event_id}", "Rename, close or reopen an event, as secretary")
async def change_event(club: ClubStore, secretary: Member, event_id: str, data: EventTerms) -> ClubEvent:
    with club.changing() as db:
        return events.change(db, event_id, data, secretary.name)


@routes.get("/standings", "The standings of an event, or of the whole club")
async def list_standings(
    club: ClubStore, reader: Member | None, event: str = WHOLE_CLUB, offset: Offset = 0
) -> Listing[MemberStanding]:
    return standings.listed(club.connection, event, offset)


@routes.get("/ladder", "The ladder of an event, or of the whole club")
async def list_ladder(
    club: ClubStore, reader: Member | None, event: str = WHOLE_CLUB, offset: Offset = 0
) -> Listing[Rung]:
    return ladder.listed(club.connection, event, offset)


@routes.get("/aces", "The leading aces of an event, or of the whole club")
async def list_aces(club: ClubStore, reader: Member | None, event: str = WHOLE_CLUB) -> list[Ace]:
    return [Ace(each.line.shown_to(reader), each.kills) for each in standings.aces(club.connection, event)]


@routes.get("/results", "The results of an event or of the whole club, the latest first")
async def list_results(
    club: ClubStore, reader: Member | None, event: str = WHOLE_CLUB, offset: Offset = 0
) -> Listing[Heading]:
    return results.latest(club.connection, event, offset)


@routes.get("/results/{result_id}", "A result's after-action report")
async def show_report(club: ClubStore, reader: Member | None, result_id: str) -> Json:
    db = club.connection
    written = report.write(db, results.find(db, result_id))
    return written | {"flights": results.flights(db, result_id), "has_replay": not club.missing([result_id])}


@routes.post("/results/{result_id}", "Correct a result, as secretary")
async def correct_result(
    club: ClubStore, secretary: Member, result_id: str, data: ResultCorrection
) -> Heading:
    with club.changing() as db:
        results.correct(db, result_id, data, secretary.name)
        return results.find(db, result_id).heading


@routes.post("/results/{result_id}/delete", "Strike out a result, as secretary")
async def strike_out(club: ClubStore, secretary: Member, result_id: str, data: Reason) -> Deleted:
    with club.changing() as db:
        results.strike_out(db, result_id, data.reason, secretary.name)
    return Deleted(result_id)
