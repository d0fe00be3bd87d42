"""The order that is played when a bot fails to give one."""

from itertools import islice

from immelmann.game.game import Game

LOST = ("left", "down")  # the statuses of an aircraft that is out of the game


def fallback(game: Game, aircraft: str) -> str:
    """Return a legal order at once: if it can be found quickly, one that keeps the aircraft in the game."""
    if order := game.setup.rules.quick_order(game.state, aircraft):
        return order
    for order in islice(game.legal(aircraft), 200):
        if game.preview(aircraft, order)["status"] not in LOST:
            return order
    return next(game.legal(aircraft))
