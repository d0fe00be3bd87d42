"""The standings of each event and of the whole club. They are running totals, so no page reads every game."""

from statistics import mean

from msgspec import Struct

from immelmann.club import roster
from immelmann.club.result import WHOLE_CLUB, Crew, Result
from immelmann.club.roster import RosterLine
from immelmann.club.rows import Database, Listing, part_of

KILLS_OF_AN_ACE = 5
# Points are shared by up to eight, and then averaged over up to eight. In this unit a tie is exact.
_UNITS_A_POINT = 840 * 840


class MemberStanding(Struct):
    """Members with equal points share a `place`."""

    place: int
    member: str
    name: str
    points: float
    games: int
    won: int
    drawn: int
    kills: int


class Ace(Struct):
    """This is a pilot, with the `kills` that he has scored in an event or in his whole life."""

    line: RosterLine
    kills: int


def _own_kills(crew: Crew) -> int:
    """Return the kills that count for a crew's pilot. Those of the rear gun are the observer's (K2)."""
    return len(crew.line.kills) - len(crew.line.observer_kills)


def count(db: Database, result: Result, times: int) -> None:
    """Add a result to the totals, or with `times` of -1 take it out of them."""
    add_member = """
        INSERT INTO member_totals VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (event, member) DO UPDATE
        SET points = points + excluded.points, games = games + excluded.games, won = won + excluded.won,
            drawn = drawn + excluded.drawn, kills = kills + excluded.kills
    """
    add_pilot = """
        INSERT INTO pilot_totals VALUES (?, ?, ?)
        ON CONFLICT (pilot, event) DO UPDATE SET kills = kills + excluded.kills
    """
    for event in result.counted_in:
        for member in {each.member for each in result.crews if each.member}:
            crews = [each for each in result.crews if each.member == member]
            points = round(_UNITS_A_POINT * mean(each.points for each in crews))
            kills = sum(len(each.line.kills) for each in crews)
            counts = points, 1, result.winner == crews[0].side, result.winner is None, kills
            db.execute(add_member, (event, member, *(times * each for each in counts)))
            db.execute(
                "DELETE FROM member_totals WHERE event = ? AND member = ? AND NOT games", (event, member)
            )
    if result.event:
        scorers = [each for each in result.crews if each.pilot and _own_kills(each)]
        db.executemany(add_pilot, [(result.event, each.pilot, times * _own_kills(each)) for each in scorers])


def listed(db: Database, event: str, offset: int) -> Listing[MemberStanding]:
    query = """
        SELECT member, name, points, games, won, drawn, kills FROM member_totals JOIN members ON id = member
        WHERE event = ? ORDER BY points DESC, name_key
    """
    rows, following = part_of(db, query, [event], offset)
    places: dict[int, int] = {}
    if offset and rows:
        ahead = "SELECT count(*) FROM member_totals WHERE event = ? AND points > ?"
        places[rows[0][2]] = db.execute(ahead, (event, rows[0][2])).fetchone()[0] + 1
    standings = [
        MemberStanding(places.setdefault(points, place), member, name, points / _UNITS_A_POINT, *counts)
        for place, (member, name, points, *counts) in enumerate(rows, offset + 1)
    ]
    return Listing(standings, following)


def leaders(db: Database, event: str) -> list[str]:
    """Return the names of all who have the most points. Once an event is closed, they are its champions."""
    query = """
        SELECT name FROM member_totals JOIN members ON id = member WHERE event = :event
        AND points = (SELECT max(points) FROM member_totals WHERE event = :event) ORDER BY +name_key
    """
    return [name for (name,) in db.execute(query, {"event": event})]


def aces(db: Database, event: str) -> list[Ace]:
    """Return the club's greatest aces, living or not, or else the pilots with the most kills in an event."""
    if event == WHOLE_CLUB:
        return [Ace(line, line.pilot.kills) for line in roster.aces(db, KILLS_OF_AN_ACE)]
    query = "SELECT pilot, kills FROM pilot_totals WHERE event = ? AND kills > 0 ORDER BY kills DESC"
    rows, _ = part_of(db, query, [event], 0)
    return [Ace(roster.find(db, pilot), kills) for pilot, kills in rows]
