"""A seat is the set of aircraft that one person or bot flies. This module gives out seats and tokens."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from immelmann.bots import LEVELS
from immelmann.core.engine import WITHDRAW
from immelmann.core.errors import InputError, quote, unknown
from immelmann.game.game import Game
from immelmann.game.record import Seat
from immelmann.game.slices import Slices, finish
from immelmann.hosting.correspondence import seat_of
from immelmann.hosting.errors import NotAllowed, NotIdentified, no_such_game
from immelmann.hosting.game_host import GameHost
from immelmann.hosting.hosted_game import HostedGame, Key, Person

PlayerName = Annotated[str, Meta(max_length=40)]
People = Mapping[int | None, Person]
"""This gives those whom the club knows: each seat's player by its index, and the organiser under None."""
NOBODY: People = {}
_SECRET_BYTES = 24


class NewSeat(Struct, forbid_unknown_fields=True):
    """This asks for one seat in a new game. Its player is `me`, `friend` or a bot's level."""

    aircraft: Annotated[list[str], Meta(min_length=1)]
    player: str
    name: PlayerName = ""


class Created(Struct):
    """The organiser gets his own token, `host`, a token for each `me` and an invite for each `friend`."""

    id: str
    host: str
    tokens: list[str]
    invites: list[str]


@dataclass(frozen=True)
class Caller:
    """A caller is whoever is asking about a game: a seat's player, the game organiser or a spectator."""

    game_host: GameHost
    game_id: str
    seat: int | None
    is_host: bool

    @property
    def hosted(self) -> HostedGame:
        """Return the hosted game. It is found afresh, since a failed write drops the copy in memory."""
        return self.game_host.find(self.game_id)

    @property
    def game(self) -> Game:
        return self.hosted.game

    @property
    def held(self) -> tuple[str, ...]:
        """Return the aircraft of the caller's seat. The organiser and spectators have none."""
        return () if self.seat is None else self.game.record.seats[self.seat].aircraft

    def changing(self) -> AbstractContextManager[HostedGame]:
        """Return `GameHost.changing` for the caller's game."""
        return self.game_host.changing(self.game_id, self.seat)

    def check_seated(self) -> None:
        if self.seat is None:
            raise NotIdentified("no_seat", "this needs a seat's token, as 'Authorization: Bearer TOKEN'")

    def game_for(self, aircraft: str) -> Game:
        """Return the game, once it is sure that the caller's seat holds this aircraft."""
        self.check_seated()
        if aircraft not in self.held:
            raise NotAllowed("not_yours", f"this seat holds {', '.join(self.held)}, not {quote(aircraft)}")
        return self.game


def identify(game_host: GameHost, game_id: str, token: str | None) -> Caller:
    """Return who holds a token in a game, and bring the game up to date. No token means a spectator."""
    game_host.forget_deleted([game_id])
    game_host.find(game_id)
    key = None if token is None else game_host.store.key(game_id, token)
    if token is not None and (key is None or key.role == "invite"):
        raise NotIdentified("bad_token", "this token is not for this game, or its seat has been reissued")
    game_host.catch_up(game_id)
    return Caller(game_host, game_id, key.seat if key else None, key is not None and key.role == "host")


def create(
    game_host: GameHost,
    game: Game,
    seats: Sequence[NewSeat],
    bots: Collection[str] = (),
    people: People = NOBODY,
    days: int | None = None,
) -> Created:
    """Seat a game's players and begin to host it. Every aircraft must be in exactly one seat.

    The `bots` that may be seated are those that the game host offers, unless others are given. With
    `days` for each decision, the game is played by correspondence.
    """
    return finish(creating(game_host, game, seats, bots, people, days))


def creating(
    game_host: GameHost,
    game: Game,
    seats: Sequence[NewSeat],
    bots: Collection[str] = (),
    people: People = NOBODY,
    days: int | None = None,
) -> Slices[Created]:
    """Do as `create` does, in slices, for a game that has a long record already."""
    bots = bots or game_host.offered_bots
    created = Created(secrets.token_hex(8), secrets.token_urlsafe(_SECRET_BYTES), [], [])
    keys = {created.host: Key("host", member=people[None].id if None in people else None)}
    for index, seat in enumerate(seats):
        secret = secrets.token_urlsafe(_SECRET_BYTES)
        if seat.player == "me":
            created.tokens.append(secret)
            keys[secret] = _seat_key(index, seat.name, people.get(index))
        elif seat.player == "friend":
            created.invites.append(secret)
            keys[secret] = Key("invite", index, people[index].name if index in people else None)
        elif seat.player not in bots:
            raise InputError(f"seats: {unknown('player', seat.player, ['me', 'friend', *bots])}")
    game.seat([Seat(tuple(seat.aircraft), seat.player if seat.player in bots else None) for seat in seats])
    yield from game_host.adding(created.id, game, keys, days)
    return created


def _seat_key(seat: int, name: str, member: Person | None) -> Key:
    if member:
        return Key("seat", seat, name.strip() or member.name, member.id)
    return Key("seat", seat, name.strip())


def deleting(game_host: GameHost, game_id: str, token: str | None) -> Slices[None]:
    """Delete a game for its organiser. The game is not loaded, so that a damaged one can be deleted too."""
    if game_host.store.missing([game_id]):
        raise no_such_game(game_id)
    key = None if token is None else game_host.store.key(game_id, token)
    if key is None:
        raise NotIdentified("bad_token", "deleting a game needs its organiser's token, `host`")
    if key.role != "host":
        raise NotAllowed("not_host", "only the game organiser may delete a game")
    yield from game_host.deleting(game_id)


def join(game_host: GameHost, game_id: str, invite: str, name: str, member: Person | None = None) -> str:
    """Use up an invite, and return the token for its seat."""
    with game_host.changing(game_id) as hosted:
        key, token = game_host.store.key(game_id, invite), secrets.token_urlsafe(_SECRET_BYTES)
        if key is None or key.role != "invite" or key.seat is None:
            raise NotAllowed("bad_invite", "this invite is not for this game, or has been used")
        hosted.replace_key(key.seat, (token, _seat_key(key.seat, name.strip() or key.name or "", member)))
        hosted.chat.add(f"The seat of {hosted.aircraft_names(key.seat)} has been taken.")
    return token


def reseat(
    hosted: HostedGame, aircraft: str, level: str | None, bots: Collection[str] = LEVELS
) -> str | None:
    """Take an aircraft's seat from its player. Give it to one of the `bots`, or else return an invite.

    His sealed orders and drafts are withdrawn, so that whoever takes the seat cannot read them.
    """
    if level is not None and level not in bots:
        raise InputError(f"player: {unknown('bot', level, bots)}")
    hosted.game.check_known(aircraft)
    seats = list(hosted.game.record.seats)
    seat = seat_of(hosted.game, aircraft)
    names, invite = hosted.aircraft_names(seat), None if level else secrets.token_urlsafe(_SECRET_BYTES)
    news = f"given {names} to the {level} bot" if level else f"reissued the seat of {names}"
    decisions = hosted.game.setup.rules.decisions(hosted.game.state)
    sealed = [each for each in seats[seat].aircraft if each in decisions and decisions[each].submitted]
    if sealed:
        hosted.game.act(WITHDRAW, aircraft=sealed)
        news += ", and the seat's sealed orders are withdrawn"
    hosted.clocks.drop_drafts(seats[seat].aircraft)
    hosted.game.announce(f"The game organiser has {news}.")
    if hosted.correspondence:
        hosted.correspondence.forget_player(hosted.game, seat)
    seats[seat] = Seat(seats[seat].aircraft, level)
    hosted.game.seat(seats)
    hosted.replace_key(seat, (invite, Key("invite", seat)) if invite else None)
    return invite
