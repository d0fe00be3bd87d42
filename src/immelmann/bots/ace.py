"""A pilot who plays to win: it searches its best moves, and mixes its secret choices."""

from collections.abc import Mapping
from itertools import chain

from immelmann.bots import card_duel, gunfire
from immelmann.bots.appraisal import Appraisal, Weights
from immelmann.bots.chances import WinningStakes
from immelmann.bots.cockpit import Cockpit
from immelmann.bots.outguessing import Plotter, mixed
from immelmann.bots.picking import best_first, pick_place, pick_plot, safe_order
from immelmann.bots.search import Search
from immelmann.bots.veteran import Veteran, briefed, in_the_fight
from immelmann.core.dice import make_seed
from immelmann.core.moves import MOVE_KINDS

WEIGHTS = {
    "richthofen": Weights(1.0, 1.0, 0.5, sector=0.8, gap=0.02, height=0.15, enough=5, ahead=1.2, riposte=0.3),
    "circus": Weights(1.0, 0, 0, sector=1.0, gap=0.04, height=0.01, enough=0, tail=0.5, habit=0.7),
    "patrol": Weights(
        1.0, 0.9, 0.5, 0, 0.03, height=0.1, enough=8, tail=0.5, ahead=0.9, riposte=0.9, habit=0.5
    ),
}
WORK = 400  # choices of the enemy's that it looks at, or rounds of solving
QUICK_WORK = 24
SECONDS = 1.0  # a backstop, for a slow machine


class Ace(Veteran):
    def __init__(self, seed: str, weights: Mapping[str, Weights] = WEIGHTS, work: int = WORK) -> None:
        super().__init__(seed, weights)
        self.work, self.seconds = work, SECONDS

    def appraisal(self, cockpit: Cockpit) -> Appraisal:
        stakes = WinningStakes(cockpit.theatre, cockpit.state)
        return briefed(cockpit, self.weights[cockpit.theatre.rules], stakes)

    def fight(self, cockpit: Cockpit) -> str:
        if cockpit.kind in MOVE_KINDS and in_the_fight(cockpit):
            return self._plot(cockpit) if cockpit.kind == "plot" else self._move(cockpit)
        if cockpit.kind == "fire":
            stakes = WinningStakes(cockpit.theatre, cockpit.state)
            return gunfire.choose(cockpit, stakes, stakes.guns(cockpit.aircraft))
        if cockpit.kind == "cards":
            return card_duel.choose(cockpit, self.weights["patrol"].habit)
        return super().fight(cockpit)

    def _move(self, cockpit: Cockpit) -> str:
        appraisal = self.appraisal(cockpit)
        search = Search(cockpit, appraisal)
        orders = (
            safe_order(cockpit, search.places, end) for _, end in search.ranked(self.work, self.seconds)
        )
        return next(filter(None, orders), None) or pick_place(
            cockpit, search.places, lambda places: appraisal.scores(places, cockpit.enemies[0])
        )

    def _plot(self, cockpit: Cockpit) -> str:
        appraisal = self.appraisal(cockpit)
        played, worth = mixed(Plotter(cockpit, appraisal, cockpit.moves), appraisal.weights.habit, self.work)
        by_lot = cockpit.luck.sample(played, min(8, len(played)))
        return pick_plot(cockpit, chain(by_lot, best_first(worth, cockpit)), [])


def quick(seed: int) -> Ace:
    """An ace on a small budget, for tuning and measuring."""
    return Ace(make_seed(seed), work=QUICK_WORK)
