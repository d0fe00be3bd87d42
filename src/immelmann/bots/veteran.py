"""A pilot who looks one reply ahead.

It weighs the hits that a move gives against the fire that it draws and the enemy's best answer. Where all
move at once, it first works out what the enemy would do against each guess at its own move.
"""

from collections.abc import Mapping

from immelmann.bots import gunfire, patrol_novice
from immelmann.bots.appraisal import Appraisal, Weights
from immelmann.bots.chances import Stakes, sign
from immelmann.bots.cockpit import Cockpit
from immelmann.bots.duties import duty, priorities, promise
from immelmann.bots.errands import errand
from immelmann.bots.novice import Novice
from immelmann.bots.on_duty import Fear
from immelmann.bots.outguessing import Plotter
from immelmann.bots.picking import best_first, pick_place, pick_plot
from immelmann.bots.strength import allied_lead
from immelmann.core.dice import draw
from immelmann.core.moves import MOVE_KINDS

WEIGHTS = {
    "richthofen": Weights(1.0, 1.6, 0.5, sector=0.8, gap=0.04, height=0.08, enough=5, patience=4, temper=0.5),
    "circus": Weights(harm=0.8, reply=0, cover=0, sector=0.3, gap=0.04, height=0.01, enough=0),
    "patrol": Weights(harm=1.2, reply=0.8, cover=0.5, sector=0, gap=0.03, height=0.03, enough=20),
}
_ON_DUTY = 0.4  # how much one who flies a mission minds replies
_GUNS = 5  # hits, at the start of a fight


class Veteran(Novice):
    def __init__(self, seed: str, weights: Mapping[str, Weights] = WEIGHTS) -> None:
        super().__init__(seed)
        self.weights, self._temper = weights, draw(seed, "temper") % 1000 / 1000

    def fear(self, cockpit: Cockpit) -> Fear:
        weights = self.weights["richthofen"]._replace(reply=_ON_DUTY)
        return Appraisal(cockpit.theatre, weights, Stakes(), cockpit.state).fear

    def fight(self, cockpit: Cockpit) -> str:
        if cockpit.kind in MOVE_KINDS and in_the_fight(cockpit):
            appraisal = briefed(cockpit, self._boldness(cockpit), Stakes())
            if cockpit.kind == "plot":
                own = Plotter(cockpit, appraisal, cockpit.moves)
                return pick_plot(cockpit, best_first(own.answer(own.rivals()) + own.noise(), cockpit), [])
            nearest = cockpit.enemies[0]
            return pick_place(cockpit, cockpit.moves.places(), lambda each: appraisal.scores(each, nearest))
        if cockpit.kind == "fire":
            return gunfire.choose(
                cockpit, Stakes(), _GUNS * (1 - cockpit.state.turn / cockpit.theatre.last_turn)
            )
        return super().fight(cockpit)

    def _boldness(self, cockpit: Cockpit) -> Weights:
        """Each has a temper of his own, and one who is behind forces a fight."""
        weights, theatre = self.weights[cockpit.theatre.rules], cockpit.theatre
        behind = -(allied_lead(theatre, cockpit.state) + promise(theatre, cockpit.state)) * sign(
            cockpit.own.side
        )
        turns_left = (theatre.last_turn - cockpit.state.turn + 1) / theatre.pace
        caution = max(0.1, min(1, 1 - behind / min(turns_left, weights.patience)))
        return weights._replace(reply=weights.reply * caution * (1 - weights.temper * self._temper))


def briefed(cockpit: Cockpit, weights: Weights, stakes: Stakes) -> Appraisal:
    """Where there are missions, it closes on the enemy that matters most to them."""
    appraisal = Appraisal(cockpit.theatre, weights, stakes, cockpit.state)
    if wanted := priorities(cockpit):
        appraisal.priorities = wanted
        cockpit.enemies.sort(key=lambda enemy: -wanted.get(enemy.id, 1))
    return appraisal


def in_the_fight(cockpit: Cockpit) -> bool:
    """Not on an errand, bound to a square or disarmed: the novice's ways serve for those."""
    if cockpit.theatre.rules == "patrol":
        return not (cockpit.state.bound or patrol_novice.disarmed(cockpit))
    return bool(cockpit.enemies) and not (errand(cockpit) or duty(cockpit))
