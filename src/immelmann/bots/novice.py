"""The novice, which is the fixed yardstick that other bots are measured against. Never weaken it."""

from immelmann.bots.tactics import AnyTactics, tactics_from_view
from immelmann.core.data import Json


class Novice:
    """A bot that takes the most hits that it can get now, and never thinks of the reply.

    With no shot to be had, it closes on the nearest enemy and stays on the board.
    """

    needs_view = False
    """This is false for a bot that reads no secret, and so chooses from the real game as from a view."""

    def __init__(self, seed: str) -> None:
        self.seed = seed

    def choose(self, view: Json, aircraft: str) -> str:
        """Return an order for the decision that this aircraft has in the view."""
        return self.decide(tactics_from_view(view, aircraft, self.seed))

    def decide(self, tactics: AnyTactics) -> str:
        """Return an order for the decision that these tactics were made for."""
        return tactics.mission_order(None) or tactics.novice_order()
