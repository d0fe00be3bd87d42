"""The games that this server holds, and who may sit at each."""

import asyncio
import logging
import secrets
import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from immelmann.bots import LEVELS
from immelmann.bots.fallback import fallback
from immelmann.core.errors import IllegalOrder, InputError, quote, unknown
from immelmann.game.create import resume
from immelmann.game.game import Game
from immelmann.game.record import Seat
from immelmann.server.listeners import Listeners
from immelmann.server.pilots import Pilots
from immelmann.server.refusals import Refusal
from immelmann.server.store import Key, Store
from immelmann.server.table import Standing, Table

log = logging.getLogger(__name__)

GAMES_IN_MEMORY = 256
MOST_GAMES = 50_000
MOST_IN_PLAY, WITHIN_DAYS = 1000, 30
_TICK_SECONDS = 0.25
_TICKS_BETWEEN_SAVES = 20

Name = Annotated[str, Meta(max_length=40)]


class NewSeat(Struct, forbid_unknown_fields=True):
    aircraft: Annotated[list[str], Meta(min_length=1)]
    player: str
    name: Name = ""


class Created(Struct):
    id: str
    host: str
    tokens: list[str]
    invites: list[str]


@dataclass(frozen=True)
class Visit:
    """A game, and who the caller is in it."""

    id: str
    seat: int | None
    is_host: bool
    _find: Callable[[str], Table]

    @property
    def table(self) -> Table:
        """Found afresh, since a failed write drops the copy in memory."""
        return self._find(self.id)

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def held(self) -> tuple[str, ...]:
        return () if self.seat is None else self.game.record.seats[self.seat].aircraft

    def check_holds(self, aircraft: str) -> None:
        if not self.held:
            raise Refusal(401, "no_seat", "this needs a seat's token, as 'Authorization: Bearer TOKEN'")
        if aircraft not in self.held:
            raise Refusal(403, "not_yours", f"this seat holds {', '.join(self.held)}, not {quote(aircraft)}")


def _secret() -> str:
    return secrets.token_urlsafe(24)


class Club:
    """Used from the event loop alone, so each change is whole before the next begins."""

    def __init__(self, store: Store, pilots: Pilots, now: Callable[[], float]) -> None:
        self.listeners = Listeners()
        self._store = store
        self.pilots = pilots
        self._now = now
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._flying: dict[str, asyncio.Task[None]] = {}
        self._ticking: asyncio.Task[None] | None = None

    async def open(self) -> None:
        self._ticking = asyncio.create_task(self._keep_time())

    async def close(self) -> None:
        for task in filter(None, [self._ticking, *self._flying.values()]):
            task.cancel()
        self._save_clocks()
        self.pilots.close()
        self._store.close()

    def create(self, game: Game, seats: Sequence[NewSeat]) -> Created:
        players = ["me", "friend", *LEVELS]
        for seat in seats:
            if seat.player not in players:
                raise InputError(f"seats: {unknown('player', seat.player, players)}")
        game.seat(
            [Seat(tuple(each.aircraft), each.player if each.player in LEVELS else None) for each in seats]
        )
        self._check_room()
        table, created = (
            Table(game, Standing(), (), self._now),
            Created(secrets.token_hex(8), _secret(), [], []),
        )
        keys = [(created.host, Key("host"))]
        for index, seat in enumerate(seats):
            if seat.player == "me":
                created.tokens.append(_secret())
                keys.append((created.tokens[-1], Key("seat", index, seat.name.strip())))
                table.names[index] = seat.name.strip()
            elif seat.player == "friend":
                created.invites.append(_secret())
                keys.append((created.invites[-1], Key("invite", index)))
                table.invited.add(index)
            else:
                self.pilots.warm()
        self._store.add(created.id, game.record, table.standing(), keys)
        self._keep(created.id, table)
        self._wake_bots(created.id)
        return created

    def _check_room(self) -> None:
        stored, in_play = self._store.count(WITHIN_DAYS)
        if stored >= MOST_GAMES:
            raise Refusal(429, "too_many_games", f"this server keeps at most {MOST_GAMES:,} games")
        if in_play >= MOST_IN_PLAY:
            raise Refusal(
                429, "too_many_games", f"this server has {MOST_IN_PLAY:,} games in play; finish some"
            )

    def join(self, game_id: str, invite: str, name: str) -> str:
        self._table(game_id)
        key, token = self._store.key(game_id, invite), _secret()
        if key is None or key.role != "invite" or key.seat is None:
            raise Refusal(403, "bad_invite", "this invite is not for this game, or has been used")
        with self.changing(game_id, rekey=(token, Key("seat", key.seat, name.strip()))) as table:
            table.names[key.seat] = name.strip()
            table.invited.discard(key.seat)
            table.tell(f"The seat of {table.flight(key.seat)} has been taken.")
        return token

    def reseat(self, game_id: str, aircraft: str, level: str | None) -> str | None:
        """Take a seat from whoever has it, and give it to a bot, or else give back a new invite to it."""
        if level is not None and level not in LEVELS:
            raise InputError(f"player: {unknown('bot', level, LEVELS)}")
        seat, invite = self._table(game_id).seat_of(aircraft), None if level else _secret()
        with self.changing(game_id, rekey=(invite, Key("invite", seat))) as table:
            news = (
                f"given {table.flight(seat)} to the {level} bot"
                if level
                else f"reissued the seat of {table.flight(seat)}"
            )
            table.game.announce(f"The host has {news}.")
            seats = table.game.record.seats
            table.game.seat([*seats[:seat], Seat(seats[seat].aircraft, level), *seats[seat + 1 :]])
            table.names.pop(seat, None)
            table.invited = table.invited - {seat} if level else table.invited | {seat}
        return invite

    def visit(self, game_id: str, token: str | None) -> Visit:
        self._table(game_id)
        key = None if token is None else self._store.key(game_id, token)
        if token is not None and (key is None or key.role == "invite"):
            raise Refusal(401, "bad_token", "this token is not for this game, or its seat has been reissued")
        self._call_time(game_id)
        # After a restart, a game's bots wait until someone looks at it.
        self._wake_bots(game_id)
        return Visit(game_id, key.seat if key else None, bool(key and key.role == "host"), self._table)

    def standing(self, game_id: str) -> Standing | None:
        standing = self._store.standing(game_id)
        return self._table(game_id).standing() if standing and not standing.title else standing

    @contextmanager
    def changing(self, game_id: str, rekey: tuple[str | None, Key] | None = None) -> Iterator[Table]:
        """Change a game. The change is on disk when the block ends, or else is forgotten.

        `rekey` takes away every key to a seat, and gives it this one if there is a secret.
        """
        table = self._table(game_id)
        before, lines = list(table.game.record.steps), table.lines
        yield table
        steps = table.game.record.steps
        kept = sum(old is new for old, new in zip(before, steps, strict=False))
        # That a sealed order has been changed is a secret, so it gets no number and wakes nobody.
        public = not (len(steps) > kept == len(before) and steps[-1].replaces)
        table.version += public
        said = [line for line in table.chat if line.number > lines]
        try:
            self._store.update(game_id, table.game.record, kept, table.standing(), said, rekey)
        except Exception:
            del self._tables[game_id]
            raise
        if public:
            self.listeners.wake(game_id)
        self._wake_bots(game_id)

    def _table(self, game_id: str) -> Table:
        if game_id not in self._tables:
            record, standing = self._store.record(game_id), self._store.standing(game_id)
            if record is None or standing is None:
                raise Refusal(404, "no_such_game", f"there is no game {quote(game_id)} on this server")
            table = Table(resume(record), standing, self._store.chat(game_id), self._now)
            for seat, invited, name in self._store.seats(game_id):
                table.names[seat] = name
                table.invited |= {seat} if invited else set()
            self._keep(game_id, table)
        self._tables.move_to_end(game_id)
        return self._tables[game_id]

    def _keep(self, game_id: str, table: Table) -> None:
        self._tables[game_id] = table
        if len(self._tables) > GAMES_IN_MEMORY:
            idle = (each for each in self._tables if each != game_id and each not in self.listeners)
            self._tables.pop(next(idle, ""), None)

    def _call_time(self, game_id: str) -> None:
        table = self._table(game_id)
        while late := table.clocks.expired(table.game):
            with self.changing(game_id):
                table.clocks.time_out(table.game, late)

    def _timed(self) -> list[str]:
        return [game_id for game_id, table in self._tables.items() if table.clocks.running]

    def _save_clocks(self) -> None:
        for game_id in self._timed():
            try:
                self._store.note(game_id, self._tables[game_id].standing())
            except sqlite3.Error:
                log.exception("The clocks of game %s could not be stored", game_id)

    async def _keep_time(self) -> None:
        while True:
            for _ in range(_TICKS_BETWEEN_SAVES):
                await asyncio.sleep(_TICK_SECONDS)
                for game_id in self._timed():
                    try:
                        self._call_time(game_id)
                    except Exception:
                        log.exception("A time out in game %s could not be played", game_id)
            self._save_clocks()

    def _next_bot(self, game_id: str) -> tuple[str, tuple[str, ...], str] | None:
        game = self._table(game_id).game
        for aircraft in game.waiting:
            for seat in game.record.seats:
                if seat.bot and aircraft in seat.aircraft:
                    return seat.bot, seat.aircraft, aircraft
        return None

    def _wake_bots(self, game_id: str) -> None:
        if game_id not in self._flying and self._next_bot(game_id):
            self._flying[game_id] = asyncio.create_task(self._fly_bots(game_id))

    async def _fly_bots(self, game_id: str) -> None:
        try:
            while turn := self._next_bot(game_id):
                game, aircraft = self._table(game_id).game, turn[-1]
                asked_at = game.record.steps[-1]
                order = await self.pilots.order(game, *turn)
                # Someone may have moved, or taken a move back, while it thought.
                if self._table(game_id).game.record.steps[-1] is asked_at:
                    self._play_bot(game_id, aircraft, order)
        except Exception:
            log.exception("The bots of game %s have stopped until someone looks at it", game_id)
        finally:
            del self._flying[game_id]

    def _play_bot(self, game_id: str, aircraft: str, order: str | None) -> None:
        with self.changing(game_id) as table:
            try:
                table.game.play(aircraft, order or fallback(table.game, aircraft))
            except IllegalOrder:
                log.exception("The bot flying %s gave an illegal order", aircraft)
                table.game.play(aircraft, fallback(table.game, aircraft))
