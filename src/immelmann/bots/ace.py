"""The ace, which plays to win."""

from immelmann.bots.chances import WinningValue, for_side, sign
from immelmann.bots.evaluation import Weights
from immelmann.bots.novice import Novice
from immelmann.bots.tactics import AnyTactics
from immelmann.bots.value.learned import LearnedDamage, LearnedValue
from immelmann.bots.value.network import Network
from immelmann.bots.value.planning import PlanningTactics, learned_value
from immelmann.core.dice import make_seed

WORK = 400  # This sets how many moves it weighs. No clock limits it, so a seed repeats on any machine.
QUICK_WORK = 24
# It counts this share of the draws as lost, and so takes some risk for a win. With a smaller chance than the
# second figure a draw is a good result, and it counts one as the half that it scores.
_BOLDNESS, _BOLD_FROM = 0.25, 0.47


class Ace(Novice):
    """A bot that values everything by the chance of winning, searches its moves and mixes its secret choices.

    It uses the game's weights for an ace, and the game's learned network if it has one, unless it is given
    others. One that `is_bold` presses for a win wherever it is not behind.
    """

    needs_view = True

    def __init__(
        self,
        seed: str,
        weights: Weights | None = None,
        work: int = WORK,
        network: Network | None = None,
        is_bold: bool = True,
    ) -> None:
        super().__init__(seed)
        self.weights, self.work, self.network, self.is_bold = weights, work, network, is_bold

    def decide(self, tactics: AnyTactics) -> str:
        weights = self.weights or tactics.ace_weights
        value = learned_value(tactics.game.setup, tactics.state, self.network)
        if value and self.is_bold and for_side(tactics.own.side, value.allied_chance) >= _BOLD_FROM:
            value = value.with_boldness(_BOLDNESS * sign(tactics.own.side))
        if value and isinstance(tactics, PlanningTactics) and tactics.can_plan():
            return tactics.plan(value, self.work).order
        if order := tactics.mission_order(weights):
            return order
        if tactics.is_fighting():
            evaluator = tactics.evaluator(weights, _damage(tactics, value))
            return tactics.ace_move(evaluator, self.work)
        if tactics.kind == "fire":
            damage = _damage(tactics, value)
            return tactics.fire_order(damage, damage.guns(tactics.aircraft))
        return tactics.novice_order()


def _damage(tactics: AnyTactics, value: LearnedValue | None) -> LearnedDamage | WinningValue:
    return LearnedDamage(value) if value else WinningValue(tactics.facts, tactics.state)


def quick(seed: int) -> Ace:
    """Return an ace on a small budget, for tuning and measuring."""
    return Ace(make_seed(seed), work=QUICK_WORK)
