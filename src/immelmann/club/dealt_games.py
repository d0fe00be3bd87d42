"""Turns a deal into its printed sheets or into a hosted game, and lists the club's games in play."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

import msgspec
from msgspec import Struct

from immelmann.careers.pilots import Pilot, entry_keys
from immelmann.club import deals, events, fliers, members, minutes, results, roster
from immelmann.club.deals import DealHeading, Fight
from immelmann.club.members import Member
from immelmann.club.refereed import ClubGame
from immelmann.club.rows import Database, Listing, check_room, part_of
from immelmann.core import reading
from immelmann.core.data import Json
from immelmann.core.dice import make_seed
from immelmann.core.errors import InputError, unknown
from immelmann.game.create import begin
from immelmann.game.game import Game
from immelmann.game.setup import restore
from immelmann.hosting import seats
from immelmann.hosting.correspondence import Days
from immelmann.hosting.errors import Damaged, NotFound
from immelmann.hosting.game_host import GameHost
from immelmann.hosting.hosted_game import Person, Summary
from immelmann.hosting.seats import NewSeat
from immelmann.hosting.sorties import ratings_and_terms


class Start(Struct, forbid_unknown_fields=True):
    """With `deadline_days` the game is played by correspondence. The computer's aircraft go to this `bot`."""

    deadline_days: Days | None = None
    bot: str = "veteran"


class Started(Struct):
    """This holds the game's id, and each guest's invite under the first aircraft that he flies."""

    id: str
    invites: dict[str, str]


class GameInPlay(Struct):
    """`waiting_for` names the players who owe an order. `due` is the next deadline, in seconds since 1970."""

    id: str
    title: str
    turn: int
    players: list[str]
    waiting_for: list[str]
    due: float | None


def sheets(db: Database, deal_id: str) -> Json:
    """Return all that a deal's page shows and prints. Its `view` is of the start, with nothing hidden."""
    heading, fight = deals.find(db, deal_id)
    pilots, problem = {}, None
    try:
        pilots = fliers.pilots_of(db, heading.seats)
        _check_playable(db, heading, pilots)
    except (InputError, NotFound) as error:
        problem = str(error)  # The club has changed since the deal, and the page must let it be mended.
    game = _game(fight, heading, pilots, seed="0")
    return {
        "deal": heading,
        "problem": problem,
        "rolled": fight.wanted.scenario is None,
        "players": {each.aircraft: fliers.player_name(db, each) for each in heading.seats},
        "pilots": pilots,
        "view": game.view_to_encode(*(each.aircraft for each in heading.seats)),
        "sheet": fight.orders | ratings_and_terms(game),
    }


def start(db: Database, game_host: GameHost, deal_id: str, asked: Start, member: Member) -> Started:
    """Host a deal's game. Its pilots fly in no other on this server until it is over."""
    heading, fight = deals.find(db, deal_id)
    fliers.check_may_act(member, heading.seats)
    check_room(db, "results", results.MOST_RESULTS)
    if asked.bot not in game_host.offered_bots:
        raise InputError(unknown("bot", asked.bot, game_host.offered_bots))
    pilots = fliers.pilots_of(db, heading.seats)
    _check_playable(db, heading, pilots)
    flying = fliers.enlist(db, heading.seats, pilots)
    for pilot in pilots.values():
        if roster.find(db, pilot.id).flying_in:
            raise InputError(f"{pilot.name} is flying in another game; finish that, or choose another pilot")
    held = defaultdict(list)
    for each in flying:
        held[each.side, each.member, reading.plain(each.guest)].append(each.aircraft)
    new_seats, people = [], dict[int | None, Person]()
    for index, ((_, member_id, guest), aircraft) in enumerate(held.items()):
        if member_id or guest:
            people[index] = Person(member_id, members.find(db, member_id).name if member_id else guest)
        new_seats.append(NewSeat(aircraft, "me" if member_id else "friend" if guest else asked.bot))
    game = _game(fight, heading, pilots, make_seed())
    created = seats.create(game_host, game, new_seats, people=people, days=asked.deadline_days)
    terms = msgspec.json.encode(ClubGame(heading.event, heading.month, flying))
    db.execute("INSERT INTO club_games VALUES (?, ?)", (created.id, terms))
    db.executemany(
        "UPDATE pilots SET flying_in = ? WHERE id = ?", [(created.id, e.id) for e in pilots.values()]
    )
    deals.remove(db, deal_id)
    minutes.write(db, member.name, f"started the game {heading.title}")
    guests = [seat.aircraft[0] for seat in new_seats if seat.player == "friend"]
    return Started(created.id, dict(zip(guests, created.invites, strict=True)))


def in_play(db: Database, game_host: GameHost, offset: int) -> Listing[GameInPlay]:
    """Return the club's unfinished games, the newest first. A damaged one is left out."""
    rows, following = part_of(db, "SELECT game FROM club_games ORDER BY rowid DESC", (), offset)
    games = []
    for (game_id,) in rows:
        with suppress(Damaged):
            if summary := game_host.store.summary(game_id):
                games.append(_in_play(game_id, summary))
    return Listing(games, following)


def _check_playable(db: Database, heading: DealHeading, pilots: Mapping[str, Pilot]) -> None:
    events.check_open(db, heading.event)
    for seat in heading.seats:
        if seat.member and not (member := members.find(db, seat.member)).active:
            raise InputError(f"{member.name} has left the club; give his seat to someone else")
    for pilot in pilots.values():
        roster.check_can_fly(pilot)


def _in_play(game_id: str, summary: Summary) -> GameInPlay:
    names = [fliers.THE_COMPUTER if seat.bot else seat.name or "A guest" for seat in summary.seats]
    owing = [
        name
        for name, seat in zip(names, summary.seats, strict=True)
        if summary.waiting.keys() & seat.aircraft
    ]
    return GameInPlay(game_id, summary.title, summary.turn, names, owing, summary.wake_at or None)


def _game(fight: Fight, heading: DealHeading, pilots: Mapping[str, Pilot], seed: str) -> Game:
    """Return a deal's game, with its pilots as they are now."""
    aircraft = [
        entry | (entry_keys(pilots[entry["id"]], heading.rules) if entry["id"] in pilots else {"pilot": ""})
        for entry in fight.scenario["aircraft"]
    ]
    return begin(restore(fight.scenario | {"aircraft": aircraft}, fight.charts), seed, ())
