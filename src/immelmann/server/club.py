"""The games that this server holds, who sits at each, and the bots' turns."""

import asyncio
import logging
import secrets
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec import Struct

from immelmann.bots import LEVELS
from immelmann.core.errors import IllegalOrder, InputError, quote, unknown
from immelmann.core.protocol import Json
from immelmann.game.game import Game
from immelmann.game.opening import resume
from immelmann.game.record import Seat
from immelmann.server.clocks import Clocks
from immelmann.server.pilots import Pilots, fallback
from immelmann.server.refusals import Refusal
from immelmann.server.store import Key, Store

log = logging.getLogger(__name__)

GAMES_IN_MEMORY = 256


class Created(Struct):
    id: str
    host: str
    tokens: list[str]
    invites: list[str]


@dataclass(frozen=True)
class Visit:
    """A game, and the aircraft that the caller holds in it."""

    id: str
    game: Game
    held: tuple[str, ...]
    is_host: bool
    clocks: Clocks

    def view(self) -> Json:
        clocks = self.clocks.show(self.game)
        return self.game.view(*self.held) | ({"clocks": clocks} if clocks else {})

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
        self._store = store
        self._pilots = pilots
        self._games: OrderedDict[str, Game] = OrderedDict()
        self._clocks: dict[str, Clocks] = defaultdict(lambda: Clocks(now))
        self._flying: dict[str, asyncio.Task[None]] = {}

    async def close(self) -> None:
        for task in list(self._flying.values()):
            task.cancel()
        self._pilots.close()
        self._store.close()

    def create(self, game: Game, seats: Sequence[tuple[Sequence[str], str]]) -> Created:
        players = ["me", "friend", *LEVELS]
        for _, player in seats:
            if player not in players:
                raise InputError(f"seats: {unknown('player', player, players)}")
        game.seat([Seat(tuple(held), player if player in LEVELS else None) for held, player in seats])
        created = Created(secrets.token_hex(8), _secret(), [], [])
        keys = [(created.host, Key("host"))]
        for seat, (_, player) in enumerate(seats):
            if player == "me":
                created.tokens.append(_secret())
                keys.append((created.tokens[-1], Key("seat", seat)))
            elif player == "friend":
                created.invites.append(_secret())
                keys.append((created.invites[-1], Key("invite", seat)))
            else:
                self._pilots.warm()
        self._store.add(created.id, game.record, keys)
        self._wake_bots(created.id)
        return created

    def join(self, game_id: str, invite: str, name: str) -> str:
        self._game(game_id)
        key = self._store.key(game_id, invite)
        if key is None or key.role != "invite":
            raise Refusal(403, "bad_invite", "this invite is not for this game, or has been used")
        token = _secret()
        self._store.swap_key(game_id, invite, token, Key("seat", key.seat, name))
        return token

    def visit(self, game_id: str, token: str | None) -> Visit:
        game = self._game(game_id)
        key = Key("host") if token is None else self._store.key(game_id, token)
        if key is None or key.role == "invite":
            raise Refusal(401, "bad_token", "this token is not for this game")
        clocks = self._clocks[game_id]
        # Nobody can tell that time is up without looking, so looking is what calls it.
        while late := clocks.expired(game):
            with self.changing(game_id):
                clocks.time_out(game, late)
        # After a restart, a game's bots wait until someone looks at it.
        self._wake_bots(game_id)
        held = () if key.seat is None else game.record.seats[key.seat].aircraft
        return Visit(game_id, game, held, token is not None and key.role == "host", clocks)

    @contextmanager
    def changing(self, game_id: str) -> Iterator[Game]:
        """Change a game. The change is on disk when the block ends, or else is forgotten."""
        game = self._game(game_id)
        before = list(game.record.steps)
        yield game
        kept = sum(old is new for old, new in zip(before, game.record.steps, strict=False))
        try:
            self._store.update(game_id, game.record, kept)
        except Exception:
            del self._games[game_id]
            raise
        self._wake_bots(game_id)

    def _game(self, game_id: str) -> Game:
        if game_id not in self._games:
            record = self._store.record(game_id)
            if record is None:
                raise Refusal(404, "no_such_game", f"there is no game {quote(game_id)} on this server")
            self._games[game_id] = resume(record)
            if len(self._games) > GAMES_IN_MEMORY:
                self._clocks.pop(self._games.popitem(last=False)[0], None)
        self._games.move_to_end(game_id)
        return self._games[game_id]

    def _next_bot(self, game_id: str) -> tuple[str, tuple[str, ...], str] | None:
        game = self._game(game_id)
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
                asked_at = self._game(game_id).record.steps[-1]
                order = await self._pilots.order(self._game(game_id), *turn)
                # Someone may have moved, or taken a move back, while it thought.
                if self._game(game_id).record.steps[-1] is asked_at:
                    self._play_bot(game_id, turn[-1], order)
        except Exception:
            log.exception("The bots of game %s have stopped until someone looks at it", game_id)
        finally:
            del self._flying[game_id]

    def _play_bot(self, game_id: str, aircraft: str, order: str | None) -> None:
        with self.changing(game_id) as game:
            try:
                game.play(aircraft, order or fallback(game, aircraft))
            except IllegalOrder:
                log.exception("The bot flying %s gave an illegal order", aircraft)
                game.play(aircraft, fallback(game, aircraft))
