"""A deal is a sortie with its seats dealt among those who came. It is kept until it is played or entered."""

from collections.abc import Collection
from typing import Annotated, Any, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.careers import sortie_rolls, sorties
from immelmann.careers.pilots import Nation
from immelmann.careers.sortie_scenarios import make_scenario
from immelmann.club import events, fliers, members, roster
from immelmann.club.fliers import Flier
from immelmann.club.rows import Database, Listing, Text, check_room, clean_name, no_such, part_of
from immelmann.core.data import Json
from immelmann.core.dice import Dice, make_seed
from immelmann.core.errors import InputError
from immelmann.core.scenario import MOST_A_SIDE, SIDES, Entry
from immelmann.game.registry import rule_system
from immelmann.game.setup import Setup, charts_for, restore, set_up
from immelmann.hosting.catalogue import check_listed
from immelmann.hosting.charts import ChartFiles
from immelmann.hosting.sorties import tasks_and_orders

MOST_DEALS = 100
MOST_PLAYERS = 2 * MOST_A_SIDE
_ALLIES: dict[str, Nation] = {"FR": "french", "US": "american"}


class DealWanted(Struct, frozen=True, forbid_unknown_fields=True):
    """This says who came. With no `scenario`, a sortie is rolled for their number, in any `month` given."""

    rules: str
    members: Annotated[tuple[str, ...], Meta(max_length=MOST_PLAYERS)]
    guests: Annotated[tuple[Text, ...], Meta(max_length=MOST_PLAYERS)] = ()
    scenario: str | Json | None = None
    month: str | None = None
    variants: tuple[str | Json, ...] = ()
    event: str | None = None
    charts: ChartFiles = None


class DealHeading(Struct, frozen=True):
    id: str
    title: str
    rules: str
    event: str | None
    month: str | None
    seats: tuple[Flier, ...]


class Fight(Struct, frozen=True):
    """This is a deal's scenario and charts, as a record holds them. A rolled one has each side's `orders`."""

    wanted: DealWanted
    scenario: Any
    charts: Any
    month: str | None
    allies: str | None = None
    orders: Json = {}

    @property
    def setup(self) -> Setup:
        return restore(self.scenario, self.charts)


def roll(wanted: DealWanted) -> bytes:
    """Return the `Fight` that is asked for, as JSON. Reading charts is slow, so the runner calls this."""
    players, system = len(set(wanted.members)) + len(wanted.guests), rule_system(wanted.rules)
    if not 1 <= players <= MOST_PLAYERS:
        raise InputError(f"a game takes 1 to {MOST_PLAYERS} players, not {players}")
    if wanted.month is not None:
        sorties.check_month(wanted.month)
    if wanted.scenario is not None:
        setup = set_up(check_listed(wanted.scenario), wanted.variants, (), wanted.charts)
        if players > (aircraft := len(setup.scenario.aircraft)):
            raise InputError(
                f"{setup.scenario.title} has {aircraft} aircraft, which is too few for {players}"
            )
        return msgspec.json.encode(Fight(wanted, setup.scenario, setup.charts, wanted.month))
    # With an odd number, a die says which side has the extra man. A lone player's enemy is the computer.
    allied = max(1, (players + Dice(make_seed()).roll(2) - 1) // 2)
    sortie = sortie_rolls.roll_sortie(
        system.name, date=wanted.month, allied=allied, german=max(1, players - allied)
    )
    charts = charts_for(system, wanted.charts)
    setup = set_up(make_scenario(sortie, charts), wanted.variants, (), wanted.charts)
    orders = tasks_and_orders(sortie, charts)
    return msgspec.json.encode(
        Fight(wanted, setup.scenario, setup.charts, sortie.date, sortie.allies, orders)
    )


def deal(db: Database, deal_id: str, fight: Fight) -> DealHeading:
    """Deal a fight's seats by lot, with the sides as even as they can be, and store it."""
    wanted, setup = fight.wanted, fight.setup
    events.check_open(db, wanted.event)
    players: list[Json] = [{"member": members.find(db, each).id} for each in dict.fromkeys(wanted.members)]
    players += [{"guest": clean_name(each, "a guest's name")} for each in wanted.guests]
    dice = Dice(make_seed())
    flights = [[each for each in setup.scenario.aircraft if each.side == side] for side in SIDES]
    if dice.roll(2) == 2:
        flights.reverse()
    by_turns = [flight[index] for index in range(MOST_A_SIDE) for flight in flights if index < len(flight)]
    dealt = {entry.id: players.pop(dice.roll(len(players)) - 1) for entry in by_turns[: len(players)]}
    seats = []
    for entry in setup.scenario.aircraft:
        seat = Flier(aircraft=entry.id, nation=_nation(fight, setup, entry), **dealt.get(entry.id, {}))
        seats.append(_with_pilot(db, seat, entry.type))
    title, rules = setup.scenario.title, setup.system.name
    heading = DealHeading(deal_id, title, rules, wanted.event, fight.month, tuple(seats))
    remove(db, deal_id)
    check_room(db, "deals", MOST_DEALS)
    row = deal_id, msgspec.json.encode(heading), msgspec.json.encode(fight)
    db.execute("INSERT INTO deals VALUES (?, ?, ?)", row)
    return heading


def stored(db: Database, deal_id: str) -> DealHeading | None:
    row = db.execute("SELECT heading FROM deals WHERE id = ?", (deal_id,)).fetchone()
    return msgspec.json.decode(row[0], type=DealHeading) if row else None


def find(db: Database, deal_id: str) -> tuple[DealHeading, Fight]:
    if not (heading := stored(db, deal_id)):
        raise no_such("deal", deal_id)
    (content,) = db.execute("SELECT content FROM deals WHERE id = ?", (deal_id,)).fetchone()
    return heading, msgspec.json.decode(content, type=Fight)


def listed(db: Database, offset: int) -> Listing[DealHeading]:
    rows, following = part_of(db, "SELECT heading FROM deals ORDER BY rowid DESC", (), offset)
    return Listing([msgspec.json.decode(heading, type=DealHeading) for (heading,) in rows], following)


def reseat(db: Database, heading: DealHeading, fight: Fight, seats: tuple[Flier, ...]) -> DealHeading:
    """Change who flies what. A member who is given no pilot is dealt one."""
    if [(each.aircraft, each.side) for each in seats] != [(e.aircraft, e.side) for e in heading.seats]:
        raise InputError("seats: give one for each of the deal's aircraft, in order and on its own side")
    types = {entry.id: entry.type for entry in fight.setup.scenario.aircraft}
    filled = list(seats)
    for index, seat in enumerate(seats):
        filled[index] = _with_pilot(db, seat, types[seat.aircraft], {each.pilot for each in filled})
    fliers.pilots_of(db, filled)
    return _update(db, replace(heading, seats=tuple(filled)))


def move_to_event(db: Database, heading: DealHeading, event: str | None) -> DealHeading:
    events.check_open(db, event)
    return _update(db, replace(heading, event=event))


def as_it_stands(heading: DealHeading, fight: Fight) -> Fight:
    """Return a deal's fight for those who are seated now, and for the event that it has now."""
    seated = tuple(each.member for each in heading.seats if each.member)
    guests = dict.fromkeys(each.guest for each in heading.seats if each.guest.strip() and not each.member)
    return replace(
        fight, wanted=replace(fight.wanted, members=seated, guests=tuple(guests), event=heading.event)
    )


def remove(db: Database, deal_id: str) -> None:
    db.execute("DELETE FROM deals WHERE id = ?", (deal_id,))


def _update(db: Database, heading: DealHeading) -> DealHeading:
    db.execute("UPDATE deals SET heading = ? WHERE id = ?", (msgspec.json.encode(heading), heading.id))
    return heading


def _nation(fight: Fight, setup: Setup, entry: Entry) -> Nation:
    if entry.side == "german":
        return "german"
    built_in = setup.charts["aircraft"].row(entry.type)["nation"]
    return cast(Nation, fight.allies or _ALLIES.get(built_in, "british"))


def _with_pilot(db: Database, seat: Flier, type_name: str, taken: Collection[str | None] = ()) -> Flier:
    """Give a member's seat a free pilot of its nation, best of all one of its type, or else a new one.

    A seat whose `new_pilot` is only spaces asks for a new one, with an invented name.
    """
    if seat.member is None or seat.pilot or seat.new_pilot.strip():
        return seat
    free = [line.pilot for line in roster.fit_to_fly(db, seat.member) if not line.flying_in]
    suited = [each for each in free if each.nation == seat.nation and each.id not in taken]
    if suited and not seat.new_pilot:
        return replace(seat, pilot=max(suited, key=lambda each: each.aircraft == type_name).id)
    return replace(seat, new_pilot=roster.recruit(db, seat.member, seat.nation).name)
