"""A career opens only to its token. This module begins and deletes one, and gives it to its holder."""

import hashlib
import secrets
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.careers import career_file, joining, settling
from immelmann.careers.career import Career
from immelmann.careers.pilots import Nation
from immelmann.core.errors import InputError, quote
from immelmann.core.scenario import LONGEST_NAME, Fates
from immelmann.game.game import Game
from immelmann.game.slices import finish
from immelmann.hosting.errors import Damaged, LimitReached, NotFound, NotIdentified
from immelmann.hosting.game_host import GameHost
from immelmann.hosting.stored_career import StoredCareer, extended

MOST_CAREERS = 2000
_SECRET_BYTES = 24


class NewCareer(Struct, forbid_unknown_fields=True):
    """This asks for a career. `month` is written as "1917-04". With no name, the pilot is given one."""

    nation: Nation
    month: str
    rules: str
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    fates: Fates = "forgiving"


class CareerKey(Struct):
    """This holds a career's id, and the token that opens it."""

    id: str
    token: str


class Holder:
    """This is a career as it is stored now. Do not keep it over an `await`, when the career may change."""

    def __init__(self, game_host: GameHost, career_id: str) -> None:
        self.game_host, self.stored = game_host, _find(game_host, career_id)
        try:
            self.career = career_file.decode(self.stored.content)
        except InputError as error:
            raise Damaged(f"this career {error}", "damaged_career") from None

    def write(self, stored: StoredCareer, career: Career) -> None:
        """Store the career and all that is kept beside it, in one write."""
        stored = replace(stored, content=career_file.encode(career))
        self.game_host.store.careers.update(stored)
        self.stored, self.career = stored, career

    def advance(self, career: Career, game_id: str | None = None) -> None:
        """Store a change that cannot be taken back. `game_id` is the game of the sortie that it leaves."""
        games = {**self.stored.games, career.next_number: game_id} if game_id else self.stored.games
        history = extended(self.stored.history)
        self.write(replace(self.stored, history=history, game_id=game_id, games=games), career)

    def game(self) -> Game | None:
        """Return the game of the sortie in the air, or None if there is none or it has been deleted."""
        if self.stored.game_id is None:
            return None
        self.game_host.forget_deleted([self.stored.game_id])
        try:
            return self.game_host.find(self.stored.game_id).game
        except NotFound:
            return None

    def settle_if_over(self) -> None:
        """Record the result of the sortie in the air, if its game has ended or has been deleted."""
        if self.career.sortie is None:
            return
        # A damaged game may yet be restored from a backup, so only the player gives it up.
        with suppress(Damaged):
            game, number = self.game(), self.career.sortie.number
            if game is None:
                self.advance(settling.abandon(self.career, number))
            elif game.outcome:
                self.advance(settling.settle(self.career, number, game))


async def identify(game_host: GameHost, career_id: str, token: str | None) -> Holder:
    """Return the career that a token opens, with any sortie that has ended already settled."""
    check_token(game_host, career_id, token)
    if game_id := _find(game_host, career_id).game_id:
        with suppress(NotFound, Damaged):
            await game_host.load(game_id)
            # The bots wait after a restart, and the player may be down and no longer watching them.
            game_host.catch_up(game_id)
    holder = Holder(game_host, career_id)
    holder.settle_if_over()
    return holder


def check_token(game_host: GameHost, career_id: str, token: str | None) -> None:
    if token is None or not game_host.store.careers.opens(career_id, token):
        _find(game_host, career_id)
        raise NotIdentified("bad_token", "this needs the career's token, as 'Authorization: Bearer TOKEN'")


def seat_token(token: str, number: int) -> str:
    """Return the token of his seat in a sortie. It follows from the career's, so it is never lost."""
    return hashlib.sha256(f"{token} sortie {number}".encode()).hexdigest()[:32]


def new_key() -> CareerKey:
    return CareerKey(secrets.token_hex(8), secrets.token_urlsafe(_SECRET_BYTES))


def check_room(game_host: GameHost) -> None:
    if game_host.store.careers.count() >= MOST_CAREERS:
        cure = "delete one of yours; a server's owner can also use `immelmann careers delete`"
        raise LimitReached("too_many_careers", f"there are {MOST_CAREERS:,} careers here; {cure}")


def enlist(game_host: GameHost, asked: NewCareer) -> CareerKey:
    """Begin a career and store it."""
    check_room(game_host)
    name = asked.name.strip() or None
    career, key = joining.begin(name, asked.nation, asked.month, asked.rules, fates=asked.fates), new_key()
    game_host.store.careers.add(StoredCareer(key.id, career_file.encode(career), extended("")), key.token)
    return key


def delete(game_host: GameHost, career_id: str, token: str | None) -> None:
    """Delete a career, and the game of any sortie in the air. It is not read, so it may be damaged."""
    check_token(game_host, career_id, token)
    game_id = _find(game_host, career_id).game_id
    game_host.store.careers.delete(career_id)
    discard_game(game_host, game_id)


def discard_game(game_host: GameHost, game_id: str | None) -> None:
    """Delete a game that no career has in the air any longer, if it is still there."""
    if game_id:
        with suppress(NotFound):
            finish(game_host.deleting(game_id))


def _find(game_host: GameHost, career_id: str) -> StoredCareer:
    stored = game_host.store.careers.find(career_id)
    if stored is None:
        raise NotFound("no_such_career", f"there is no career {quote(career_id)} here")
    return stored
