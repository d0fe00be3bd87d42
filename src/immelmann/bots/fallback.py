"""What is played when a bot fails."""

from itertools import islice

from immelmann.game.game import Game


def fallback(game: Game, aircraft: str) -> str:
    """A legal order, and one that keeps the aircraft in the fight if there is one near to hand."""
    orders = list(islice(game.legal(aircraft), 200))
    return next((o for o in orders if game.preview(aircraft, o)["status"] not in ("left", "down")), orders[0])
