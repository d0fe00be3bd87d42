"""This module says which order a bot owes next in a hosted game, and plays what it chooses."""

import logging
from typing import NamedTuple

import msgspec

from immelmann.bots import bot
from immelmann.bots.fallback import fallback
from immelmann.core.errors import IllegalOrder
from immelmann.game.game import Game
from immelmann.game.record import Seat
from immelmann.hosting.correspondence import LEVEL_AT_A_DEADLINE, seat_of
from immelmann.hosting.hosted_game import HostedGame
from immelmann.hosting.school.script import SCRIPTED, scripted_order

log = logging.getLogger(__name__)


class BotTurn(NamedTuple):
    """A `bot` is to give one order for an aircraft. If the seat is a person's, he has missed a deadline."""

    seat: Seat
    aircraft: str
    bot: str


def next_turn(hosted: HostedGame, now: float) -> BotTurn | None:
    """Return the first order that a bot owes, or else one whose deadline has passed."""
    game = hosted.game
    for aircraft in game.waiting:
        seat = game.record.seats[seat_of(game, aircraft)]
        if seat.bot:
            return BotTurn(seat, aircraft, seat.bot)
    if hosted.correspondence and (late := hosted.correspondence.overdue(now)):
        return BotTurn(game.record.seats[seat_of(game, late)], late, LEVEL_AT_A_DEADLINE)
    return None


def choose_order(level: str, seed: int, view: bytes, aircraft: str) -> str:
    """Return a bot's order. The bot runner calls this, perhaps in another process."""
    if level == SCRIPTED:
        return scripted_order(msgspec.json.decode(view), aircraft)
    return bot(level, seed).choose(msgspec.json.decode(view), aircraft)


def play_turn(game: Game, turn: BotTurn, order: str | None) -> None:
    """Play a bot's order. If it gave none or an illegal one, say so in the game's log and play another."""
    steps, name = len(game.record.steps), game.setup.rules.config.name(turn.aircraft)
    try:
        if not turn.seat.bot:
            game.announce(
                f"The deadline for {name} has passed, so the {turn.bot} bot makes this one decision."
            )
        if not (order and _play_if_legal(game, turn.aircraft, order)):
            game.announce(
                f"The bot for {name} could not decide, so the referee gives it a simple legal order."
            )
            game.play(turn.aircraft, fallback(game, turn.aircraft))
    except Exception:
        del game.record.steps[steps:]  # A change that fails must leave the game as it was.
        raise


def _play_if_legal(game: Game, aircraft: str, order: str) -> bool:
    try:
        game.play(aircraft, order)
    except IllegalOrder:
        log.exception("The bot flying %s gave an illegal order", aircraft)
        return False
    return True
