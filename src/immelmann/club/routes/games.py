"""These routes deal tonight's game, start it on the screen, and take one that was played on a table."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from immelmann.club import deals, dealt_games, fliers, report, results, table_entry
from immelmann.club.deals import DealHeading, DealWanted, Fight
from immelmann.club.dealt_games import GameInPlay, Start, Started
from immelmann.club.fliers import Flier
from immelmann.club.members import Member
from immelmann.club.result import Heading
from immelmann.club.rows import Listing, Offset, Text, new_id
from immelmann.club.store import ClubStore
from immelmann.club.table_games import TableGame
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.hosting.errors import NotFound
from immelmann.routes.api import Deleted
from immelmann.routes.services import Services
from immelmann.routes.table import Routes

routes = Routes("/api/club")


class Redeal(Struct, forbid_unknown_fields=True):
    """This asks for the seats to be dealt again, and with `new_sortie` for another sortie first."""

    new_sortie: bool = False


class Reseating(Struct, forbid_unknown_fields=True):
    seats: Annotated[tuple[Flier, ...], Meta(max_length=deals.MOST_PLAYERS)]


class EventChoice(Struct, forbid_unknown_fields=True):
    event: str | None


class CorrectedForm(Struct, forbid_unknown_fields=True):
    form: TableGame
    reason: Text


async def _roll(services: Services, wanted: DealWanted) -> Fight:
    return msgspec.json.decode(await services.game_host.work.run("deals", deals.roll, wanted), type=Fight)


def _own_deal(club: ClubStore, member: Member, deal_id: str) -> tuple[DealHeading, Fight]:
    heading, fight = deals.find(club.connection, deal_id)
    fliers.check_may_act(member, heading.seats)
    return heading, fight


@routes.get("/deals", "The games that are dealt and not yet played")
async def list_deals(club: ClubStore, member: Member, offset: Offset = 0) -> Listing[DealHeading]:
    return deals.listed(club.connection, offset)


@routes.post("/deals", "Roll a sortie, and deal its seats among those who came", status=201)
async def deal(club: ClubStore, services: Services, member: Member, data: DealWanted) -> DealHeading:
    fight = await _roll(services, data)
    with club.changing() as db:
        heading = deals.deal(db, new_id(), fight)
        fliers.check_may_act(member, heading.seats)
        return heading


@routes.get("/deals/{deal_id}", "A deal, with its briefing and each aircraft's sheet")
async def show_deal(club: ClubStore, member: Member, deal_id: str) -> Json:
    return dealt_games.sheets(club.connection, deal_id)


@routes.post("/deals/{deal_id}/again", "Deal again")
async def deal_again(
    club: ClubStore, services: Services, member: Member, deal_id: str, data: Redeal
) -> DealHeading:
    fight = deals.as_it_stands(*_own_deal(club, member, deal_id))
    if data.new_sortie:
        fight = await _roll(services, fight.wanted)
    with club.changing() as db:
        _own_deal(club, member, deal_id)  # It may have been started while the sortie was being rolled.
        return deals.deal(db, deal_id, fight)


@routes.post("/deals/{deal_id}/seats", "Change who flies what")
async def reseat(club: ClubStore, member: Member, deal_id: str, data: Reseating) -> DealHeading:
    with club.changing() as db:
        return deals.reseat(db, *_own_deal(club, member, deal_id), data.seats)


@routes.post("/deals/{deal_id}/event", "Change the event that a deal counts towards")
async def move_deal(club: ClubStore, member: Member, deal_id: str, data: EventChoice) -> DealHeading:
    with club.changing() as db:
        return deals.move_to_event(db, _own_deal(club, member, deal_id)[0], data.event)


@routes.post("/deals/{deal_id}/start", "Play a deal on the screen", status=201)
async def start_deal(
    club: ClubStore, services: Services, member: Member, deal_id: str, data: Start
) -> Started:
    with club.changing() as db:
        return dealt_games.start(db, services.game_host, deal_id, data, member)


@routes.post("/deals/{deal_id}/delete", "Discard a deal")
async def discard_deal(club: ClubStore, member: Member, deal_id: str) -> Deleted:
    with club.changing() as db:
        _own_deal(club, member, deal_id)
        deals.remove(db, deal_id)
    return Deleted(deal_id)


@routes.get("/games", "The club's games in play")
async def list_games(
    club: ClubStore, services: Services, member: Member, offset: Offset = 0
) -> Listing[GameInPlay]:
    return dealt_games.in_play(club.connection, services.game_host, offset)


@routes.post("/table-games/score", "The `report` that a table game's form would give, or its `problem`")
async def score_table_game(club: ClubStore, member: Member, data: TableGame) -> Json:
    try:
        return {"report": report.write(club.connection, table_entry.score(club.connection, data))}
    except (InputError, NotFound) as error:
        return {"problem": str(error)}


@routes.post("/table-games", "Enter a game that was played on a table", status=201)
async def enter_table_game(club: ClubStore, member: Member, data: TableGame) -> Heading:
    with club.changing() as db:
        table_entry.enter(db, data, member)
        return results.find(db, data.id).heading


@routes.post("/table-games/correct", "Correct the form of a table game, as secretary")
async def correct_table_game(club: ClubStore, secretary: Member, data: CorrectedForm) -> Heading:
    with club.changing() as db:
        table_entry.enter_again(db, data.form, data.reason, secretary.name)
        return results.find(db, data.form.id).heading
