"""The ladder rates the members with OpenSkill's Plackett-Luce model, in which each side is a team.

The whole club has a ladder, and so has each event. A game is rated if it has a member on each side.
"""

from collections.abc import Iterable

import msgspec
from msgspec import Struct
from openskill.models import PlackettLuce

from immelmann.club.result import Heading
from immelmann.club.rows import Database, Listing, part_of
from immelmann.core.scenario import SIDES

_MODEL = PlackettLuce()


class Rung(Struct):
    """A member's `rating` is `mu` less three times `sigma`: a skill that he very likely has at least."""

    member: str
    name: str
    rating: float
    mu: float
    sigma: float
    games: int


def listed(db: Database, event: str, offset: int) -> Listing[Rung]:
    query = """
        SELECT member, name, rating, mu, sigma, games FROM ratings JOIN members ON id = member
        WHERE event = ? ORDER BY rating DESC
    """
    rows, following = part_of(db, query, [event], offset)
    return Listing([Rung(*row) for row in rows], following)


def rate(db: Database, event: str, games: Iterable[Heading]) -> None:
    """Move the ratings by these games, in order."""
    rows = db.execute("SELECT member, mu, sigma, games FROM ratings WHERE event = ?", (event,))
    known: dict[str | None, tuple[float, float, int]] = {row[0]: row[1:] for row in rows}
    newcomer, changed = (_MODEL.mu, _MODEL.sigma, 0), set()
    for game in games:
        teams = [game.players[side] for side in SIDES]
        if not all(map(any, teams)):
            continue
        before = [[_MODEL.rating(*known.get(member, newcomer)[:2]) for member in team] for team in teams]
        after = _MODEL.rate(before, ranks=[1 if game.winner in (None, side) else 2 for side in SIDES])
        for team, ratings in zip(teams, after, strict=True):
            for member, rating in zip(team, ratings, strict=True):
                if member:
                    known[member] = rating.mu, rating.sigma, known.get(member, newcomer)[2] + 1
                    changed.add(member)
    for member in changed:
        mu, sigma, played = known[member]
        row = event, member, mu, sigma, _MODEL.rating(mu, sigma).ordinal(), played
        db.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", row)


def rate_again(db: Database, event: str) -> None:
    """Work a ladder out afresh, from its results in the order in which they were entered."""
    db.execute("DELETE FROM ratings WHERE event = ?", (event,))
    query = "SELECT heading FROM results WHERE :event IN (event, '') ORDER BY number"
    rows = db.execute(query, {"event": event}).fetchall()
    rate(db, event, (msgspec.json.decode(heading, type=Heading) for (heading,) in rows))
