"""Solves a game of secret choices between one player and some rivals, by fictitious play."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from immelmann.bots.value.learned import rounded
from immelmann.core.arrays import Floats


class Mixes(NamedTuple):
    """The chance of each of the player's choices and of each rival's, and what each of his own is worth."""

    own: Floats
    rivals: list[Floats]
    worth: Floats


def solve(fixed: Floats, payoffs: Sequence[Floats], rounds: int) -> Mixes:
    """Return mixes that come nearer to an equilibrium with more rounds.

    The player gets `fixed` for his choice, and from each rival's `payoffs` the entry in his own row and that
    rival's column. Each rival wants his entry low. In each round all take their best answer to what has been
    played so far. Later rounds count for more, since the first are played in ignorance.
    """
    # Every sum is then exact, so each machine breaks ties alike.
    fixed, payoffs = rounded(fixed), [rounded(each) for each in payoffs]
    columns = [np.ascontiguousarray(each.T) for each in payoffs]
    own, rivals = np.zeros(len(fixed)), [np.zeros(len(each)) for each in columns]
    losses, gains = [np.zeros(len(each)) for each in columns], np.zeros(len(fixed))
    choice = int(rounded(sum((each.mean(axis=1) for each in payoffs), fixed)).argmax())
    for weight in range(1, rounds + 1):
        gains += weight * fixed
        for rival, loss in enumerate(losses):
            loss += weight * payoffs[rival][choice]
            answer = loss.argmin()
            rivals[rival][answer] += weight
            gains += weight * columns[rival][answer]
        choice = int(gains.argmax())
        own[choice] += weight
    total = rounds * (rounds + 1) / 2
    return Mixes(own / total, [each / total for each in rivals], gains / total)
