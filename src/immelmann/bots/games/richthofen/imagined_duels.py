"""Duels between fighters for training, which are imagined side by side as arrays in place of being played.

They leave out jams, and every critical hit that does not decide the fight.
"""

import numpy as np
from msgspec.structs import replace

from immelmann.bots.chances import DamageValue
from immelmann.bots.evaluation import Evaluator
from immelmann.bots.games.richthofen.candidates import Breadth
from immelmann.bots.games.richthofen.planner import Tactics
from immelmann.bots.games.richthofen.replies import Replies
from immelmann.bots.games.richthofen.table_grid import TableMoveGrid
from immelmann.bots.strength import HITS
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.planning import Playouts
from immelmann.bots.value.positions import Positions, together

_DUELS = 48
_UNCHANGED_DUELS = 12  # These start from the real position, and the others with another lead and turns left.
_LEADS = (0, 2, 4, 8)  # Another lead differs from the real one by about one of these numbers of points.
_BREADTH, _BANDS = Breadth(3, 4, varied=True), 3
_EXPLORING = 0.06  # This is the chance that a random candidate is flown in place of the best.
_DECIDED = 0.02  # A duel is decided once either side's chance of winning is this or less.
_STOPPING = 0.25  # This is the chance that a decided duel is stopped at each move.


def can_be_imagined(context: Tactics) -> bool:
    """Return whether this is a duel of front guns alone, with nothing to decide but moves and shots."""
    config, planes = context.config, context.state.aloft()
    if config.objectives or len(planes) != 2 or config.parts.attack_restrictions:
        return False
    plain = all(each.status == "flying" and not config.cards[each.id].two_seater for each in planes)
    return plain and isinstance(context.grid, TableMoveGrid) and not context.grid.rough


def playouts(context: Tactics, value: LearnedValue) -> Playouts:
    """Return some duels from this position, with various leads and numbers of turns."""
    rng = np.random.default_rng(context.rng.getrandbits(64))
    evaluator = Evaluator(context, context.ace_weights, DamageValue())
    mover, enemy, segment = context.own, context.enemies[0], context.state.segment
    positions, duels = _starts(value.now, rng), np.arange(_DUELS)
    met, owners, searched = [], [], []
    while len(duels):
        state = replace(context.state, segment=segment % 2)
        replies = Replies(value, evaluator, state, mover, enemy, listed=False)
        tried = replies.tried(positions, _BREADTH, _BANDS, rng)
        best = tried.best(tried.chances)
        if not len(best):
            break
        explores = (rng.random(positions.size) < _EXPLORING)[tried.source]
        flown = tried.best(np.where(explores, rng.random(len(explores)), tried.chances))
        positions, duels, chances = (
            positions.take(tried.source[best]),
            duels[tried.source[best]],
            tried.chances[best],
        )
        met.append(positions)
        owners.append(duels)
        searched.append(chances if mover.side == "allied" else 1 - chances)

        positions, _, weight = replies.outcomes(positions, tried.ends.taken(flown), len(HITS))
        # The weights of each duel's outcomes add up to 1.
        drawn = np.searchsorted(
            np.cumsum(weight), np.arange(len(duels)) + 0.999 * rng.random(len(duels)) + 1e-4
        )
        positions = positions.take(drawn)
        goes_on = positions.measures["aloft"].all(axis=(0, 1)) & (positions.measures["turns_left"] > 0)
        goes_on &= (np.minimum(chances, 1 - chances) > _DECIDED) | (rng.random(len(duels)) > _STOPPING)
        positions, duels = positions.take(np.flatnonzero(goes_on)), duels[goes_on]
        mover, enemy, segment = enemy, mover, segment + 1
    duel = np.concatenate(owners)
    order = np.argsort(duel, kind="stable")
    return Playouts(
        together(met).take(order), np.concatenate(searched)[order], np.diff(duel[order], append=-1) != 0
    )


def _starts(now: Positions, rng: np.random.Generator) -> Positions:
    varies, turns = np.arange(_DUELS) >= _UNCHANGED_DUELS, now.measures["turns_left"].item()
    leads = np.rint(rng.normal(0, rng.choice(_LEADS, _DUELS)))
    fewer = rng.integers(-4, max(1, int(turns) - 2), _DUELS)
    return now.repeated(_DUELS).changed(
        lead=now.measures["lead"] + varies * leads, turns_left=turns - varies * fewer
    )
