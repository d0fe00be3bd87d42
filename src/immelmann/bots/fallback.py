"""The order that is played when a bot fails to give one."""

from itertools import islice

from immelmann.game.game import Game

LOST = ("left", "down")  # the statuses of an aircraft that is out of the game


def fallback(game: Game, aircraft: str) -> str:
    """Return a legal order: one that keeps the aircraft in the game, if any of the first 200 does."""
    orders = list(islice(game.legal(aircraft), 200))
    return next((order for order in orders if game.preview(aircraft, order)["status"] not in LOST), orders[0])
