"""The veteran, which looks one reply ahead."""

from immelmann.bots.chances import DamageValue, sign
from immelmann.bots.evaluation import Weights
from immelmann.bots.novice import Novice
from immelmann.bots.tactics import AnyTactics
from immelmann.core.dice import draw

_GUNS = 5  # what an aircraft's guns are worth at the start of a game, in hits


class Veteran(Novice):
    """A bot that weighs the hits that a move gives against the fire that it draws and the enemy's best reply.

    It uses the game's weights for a veteran unless it is given others.
    """

    def __init__(self, seed: str, weights: Weights | None = None) -> None:
        super().__init__(seed)
        self.weights, self._temper = weights, draw(seed, "temper") % 1000 / 1000

    def decide(self, tactics: AnyTactics) -> str:
        weights = self.weights or tactics.veteran_weights
        if order := tactics.mission_order(weights):
            return order
        if tactics.is_fighting():
            return tactics.veteran_move(tactics.evaluator(self._emboldened(tactics, weights), DamageValue()))
        if tactics.kind == "fire":
            guns = _GUNS * (1 - tactics.state.turn / tactics.facts.last_turn)
            return tactics.fire_order(DamageValue(), guns)
        return tactics.novice_order()

    def _emboldened(self, tactics: AnyTactics, weights: Weights) -> Weights:
        """Return weights that mind replies less, the further it is from a win and the bolder its seed."""
        behind = -tactics.facts.allied_lead(tactics.state) * sign(tactics.own.side)
        turns = tactics.facts.turns_left(tactics.state)
        # A lead under the margin is only a draw, which presses harder as the turns run out.
        urgency = max(behind / weights.patience, (behind + tactics.facts.margin) / turns)
        caution = max(0.1, min(1, 1 - urgency))
        reply = weights.reply * caution * (1 - weights.temper * self._temper)
        return weights._replace(reply=reply, harm=weights.harm * (1 - weights.daring * (1 - caution)))
