"""This store ties the hosted games to the club: its members' seats, its results and its notices."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from immelmann.club import members, outbox, refereed, results
from immelmann.club.members import Member
from immelmann.club.rows import Database
from immelmann.database.games import SqliteStore
from immelmann.game.game import Game
from immelmann.game.record import Record
from immelmann.game.setup import restore
from immelmann.hosting.catalogue import MOST_GAMES_LISTED
from immelmann.hosting.hosted_game import Change, Key, ListedSeat, Summary

MEMBERS_TOKEN = re.compile(r"member:(host|[0-9]{1,3})")
"""Such a token names a seat or the organiser. It opens that only with a colon and its member's secret."""
_AS_ORGANISER = "member:host"
_IS_CLUBS = """
    EXISTS (SELECT 1 FROM club_games WHERE club_games.game = {0})
    OR EXISTS (SELECT 1 FROM results WHERE id = {0})
"""


class _Seats(Struct):
    """This is the only part of a game's `Summary` that a member's list needs."""

    seats: list[ListedSeat] = []


class HeldSeat(Struct):
    aircraft: tuple[str, ...]
    token: str


class HeldGame(Struct):
    """A member has `seats` in this game, or is its organiser, `host`. `club` marks the club's own games."""

    id: str
    club: bool
    seats: list[HeldSeat] = []
    host: str | None = None


class ClubStore(SqliteStore):
    """A game's result and its notices are written in the same transaction as the order that caused them.

    `services` names those that notices are to go by.
    """

    def __init__(self, folder: Path, services: Sequence[str] = ()) -> None:
        super().__init__(folder)
        self.services = services

    @contextmanager
    def changing(self) -> Iterator[Database]:
        """Give out the database for one transaction. The block must not await anything."""
        with self.transaction():
            yield self._db

    def add(self, game_id: str, record: Record, summary: Summary, keys: Mapping[str, Key]) -> None:
        with self.transaction():
            super().add(game_id, record, summary, keys)
            waiting = [n for n, seat in enumerate(summary.seats) if summary.waiting.keys() & seat.aircraft]
            self._announce_turns(game_id, summary, waiting if summary.correspondence else [])

    def update(self, game_id: str, change: Change) -> None:
        summary = change.summary
        with self.transaction():
            query = "SELECT 1 FROM standings WHERE game = ? AND in_play_at IS NOT NULL"
            is_ending = summary.outcome and self._db.execute(query, (game_id,)).fetchone()
            super().update(game_id, change)
            self._announce_turns(game_id, summary, change.turns_begun)
            if summary.outcome:
                self._keep_result(game_id, change.record)
            if is_ending and summary.correspondence:
                players = list(self._members_by_seat(game_id).values())
                outbox.announce_end(self._db, self.services, game_id, summary, players)

    def key(self, game_id: str, secret: str) -> Key | None:
        token, _, link = secret.rpartition(":")
        if not (named := MEMBERS_TOKEN.fullmatch(token)):
            return super().key(game_id, secret)
        if not (member := members.signed_in_by(self._db, link)):
            return None
        if named[1] == "host" and member.secretary and self._is_clubs(game_id):
            return Key("host")
        wanted = ("host", None) if named[1] == "host" else ("seat", int(named[1]))
        return next(
            (key for key in self.keys(game_id) if key.member == member.id and key[:2] == wanted), None
        )

    def games_of(self, member: Member, also: str | None) -> list[HeldGame]:
        """Return a member's unfinished games, his latest ones, and the one that he is `also` looking at."""
        query = f"""
            SELECT game, {_IS_CLUBS.format("keys.game")}, role, seat, standing
            FROM keys JOIN standings USING (game) WHERE member = :member AND game IN (
                SELECT game FROM keys JOIN standings USING (game) WHERE member = :member GROUP BY game
                ORDER BY game IS NOT :also, in_play_at IS NULL, max(keys.rowid) DESC LIMIT :most
            ) ORDER BY keys.rowid DESC
        """
        games: dict[str, HeldGame] = {}
        if also and member.secretary and self._is_clubs(also):
            games[also] = HeldGame(also, club=True, host=_AS_ORGANISER)
        values = {"member": member.id, "also": also, "most": MOST_GAMES_LISTED}
        for game_id, is_clubs, role, seat, summary in self._db.execute(query, values):
            held = games.setdefault(game_id, HeldGame(game_id, bool(is_clubs)))
            if role == "host" or (is_clubs and member.secretary):
                held.host = _AS_ORGANISER
            if role == "seat":
                with suppress(msgspec.DecodeError, IndexError):  # A damaged game has no seat to take.
                    aircraft = msgspec.json.decode(summary, type=_Seats).seats[seat].aircraft
                    held.seats.insert(0, HeldSeat(aircraft, f"member:{seat}"))
        return list(games.values())

    def _is_clubs(self, game_id: str) -> bool:
        return bool(self._db.execute(f"SELECT {_IS_CLUBS.format(':id')}", {"id": game_id}).fetchone()[0])

    def _members_by_seat(self, game_id: str) -> dict[int | None, str]:
        return {key.seat: key.member for key in self.keys(game_id) if key.role == "seat" and key.member}

    def _announce_turns(self, game_id: str, summary: Summary, seats: Sequence[int]) -> None:
        players = self._members_by_seat(game_id) if seats and self.services else {}
        # A member who holds several of the seats is called once.
        for member_id, seat in {players[each]: each for each in seats if each in players}.items():
            outbox.announce_turn(self._db, self.services, game_id, summary, seat, member_id)

    def _keep_result(self, game_id: str, record: Record) -> None:
        """Store a club game's result. Its row in `club_games` goes at the same time, so that happens once."""
        if not self._is_clubs(game_id):
            return
        db, game = self._db, Game(restore(record.scenario, record.charts), record)
        if not (row := db.execute("SELECT terms FROM club_games WHERE game = ?", (game_id,)).fetchone()):
            results.score_again(db, game_id, game)
            return
        terms = msgspec.json.decode(row[0], type=refereed.ClubGame)
        results.add(db, refereed.result_of(db, game_id, game, terms), refereed.flights_of(game))
        db.execute("DELETE FROM club_games WHERE game = ?", (game_id,))
        db.execute("UPDATE pilots SET flying_in = NULL WHERE flying_in = ?", (game_id,))
