"""A bot that only hides. It shows whether a scenario can be won without a fight.

It takes the sector's points where that is safe, keeps out of reach, climbs or dives away from the enemy, and
runs once the sector can no longer cost it the game. It fires at whatever crosses its sights, but never moves
to get a shot. In a match, name it `benchmarks.hider:Hider`.
"""

import numpy as np

from immelmann.bots.chances import DamageValue, Hits, sign
from immelmann.bots.evaluation import Evaluator, Weights
from immelmann.bots.games.circus.plot_solver import Plotter
from immelmann.bots.games.circus.tactics import CircusTactics
from immelmann.bots.games.patrol.tactics import PatrolTactics
from immelmann.bots.novice import Novice
from immelmann.bots.tactics import AnyTactics
from immelmann.core.arrays import Floats
from immelmann.core.dice import make_seed
from immelmann.rules.patrol.variants import indy_scoring

HOLDING = Weights(harm=2, reply=2, cover=0, sector=1.2, gap=-0.01, height=0.03, enough=20, below=0.1)
RUNNING = HOLDING._replace(sector=0, below=0, gap=-0.1, height=0.2)
_ANSWERS = 4  # The hider allows for so many of a rival's best answers to its obvious plots.
_OTHER_LEVEL = 0.5  # It gives so many points to end at a level that a rival's plot cannot reach.
_A_LEVEL = 0.6  # It gives so many for each level climbed, up to two above a rival.


class _OwnDamage(DamageValue):
    """Counts the hits on one side only, so that no shot is worth moving for."""

    def __init__(self, tactics: AnyTactics) -> None:
        self._friends = {plane.id for plane in tactics.state.aloft(tactics.own.side)}

    def hits(self, aircraft: str, expected: Hits) -> Hits:
        return expected * (aircraft in self._friends)


class Hider(Novice):
    """Plays any built-in dogfight without looking for a fight."""

    def __init__(self, seed: int) -> None:
        super().__init__(make_seed(seed))

    def decide(self, tactics: AnyTactics) -> str:
        if tactics.kind == "fire":
            return tactics.fire_order(DamageValue(), guns=0)
        if tactics.kind == "declare":
            return "none"
        if not tactics.is_fighting():
            return tactics.novice_order()
        facts = tactics.facts
        spare = facts.allied_lead(tactics.state) * sign(tactics.own.side) - max(1, facts.margin)
        is_safe = spare >= len(facts.sectors) * facts.turns_left(tactics.state)
        evaluator = Evaluator(tactics, RUNNING if is_safe else HOLDING, _OwnDamage(tactics))
        any_game: object = tactics
        if isinstance(any_game, CircusTactics):
            return _plot(any_game, evaluator)
        order = tactics.veteran_move(evaluator)
        if is_safe and isinstance(any_game, PatrolTactics) and _wins_by_escaping(any_game):
            return order + " escape"
        return order


def _wins_by_escaping(tactics: PatrolTactics) -> bool:
    """Return whether to declare an escape. Only under the tournament's scoring can that still win."""
    may_win = indy_scoring.ABOUT.name in tactics.view["house_rules"]
    return may_win and tactics.own.status == "flying" and not tactics.own.escaping


def _plot(tactics: CircusTactics, evaluator: Evaluator) -> str:
    """Return the plot that does best against the plots with which the enemy is likely to come for it."""
    own = Plotter(tactics, evaluator, tactics.moves)
    hunting = Evaluator(tactics, tactics.veteran_weights, DamageValue())
    hunter = Plotter(tactics, hunting, tactics.moves)
    rivals, plots = hunter.rivals(), own.plots
    worth: Floats = own.position + own.noise() / 2
    for rival in rivals:
        answers = rival.answer([hunter])
        ends = own.obvious_ends(rival)
        ends += [rival.plots.plane(int((answers + rival.noise()).argmax())) for _ in range(_ANSWERS)]
        worth += own.against(ends) + own.closeness(ends) / len(rivals)
        worth += _OTHER_LEVEL / len(rivals) * ~np.isin(plots.altitude, rival.plots.altitude)
        worth += _A_LEVEL / len(rivals) * np.minimum(plots.levels, rival.plots.levels.max() + 2)
    return tactics.select_order(plots, tactics.best_first(worth))
