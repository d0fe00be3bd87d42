"""The ace, which plays to win."""

from immelmann.bots.chances import WinningValue
from immelmann.bots.evaluation import Weights
from immelmann.bots.novice import Novice
from immelmann.bots.tactics import AnyTactics
from immelmann.core.dice import make_seed

WORK = 400  # the enemy's moves that it looks at, or the rounds in which it solves a secret choice
QUICK_WORK = 24
SECONDS = 1.0  # a search stops after this, which matters only on a slow machine


class Ace(Novice):
    """A bot that values everything by the chance of winning, searches its moves and mixes its secret choices.

    It uses the game's weights for an ace unless it is given others.
    """

    needs_view = True

    def __init__(self, seed: str, weights: Weights | None = None, work: int = WORK) -> None:
        super().__init__(seed)
        self.weights, self.work, self.seconds = weights, work, SECONDS

    def decide(self, tactics: AnyTactics) -> str:
        weights = self.weights or tactics.ace_weights
        if order := tactics.mission_order(weights):
            return order
        if tactics.is_fighting():
            evaluator = tactics.evaluator(weights, WinningValue(tactics.facts, tactics.state))
            return tactics.ace_move(evaluator, self.work, self.seconds)
        if tactics.kind == "fire":
            damage = WinningValue(tactics.facts, tactics.state)
            return tactics.fire_order(damage, damage.guns(tactics.aircraft))
        return tactics.mixed_order(weights) or tactics.novice_order()


def quick(seed: int) -> Ace:
    """Return an ace on a small budget, for tuning and measuring."""
    return Ace(make_seed(seed), work=QUICK_WORK)
