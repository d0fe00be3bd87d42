"""Fit the chance of winning to games between equal bots, by logistic regression.

    python -m tools.fit_chances [RULES...]

prints weights to be copied into `bots/chances.py`. The aces play by the weights that are there, so it pays to
run it twice. Its seeds are far below the benchmark's.
"""

import sys

import numpy as np

from immelmann.bots.chances import Features, Standing
from immelmann.bots.cockpit import theatre
from immelmann.bots.debrief import turn_starts
from immelmann.core.protocol import Floats
from immelmann.core.scenario import SIDES
from immelmann.game.systems import SYSTEMS, library
from immelmann.lab import pool, sortie
from tools.tune import setup_of

# Games in each duel. A team fight has a fifth as many.
GAMES = {"veteran": 400, "immelmann.bots.ace:quick": 80}
VARIANTS = ["pup-v-albatros+five-second", "pup-v-albatros+maneuver-cards"]


def _play(job: tuple[str, str, int]) -> Floats:
    """A row for each turn: its features, and then the Allies' score."""
    case, bot, seed = job
    game = sortie.fly(setup_of(case), seed, dict.fromkeys(SIDES, bot)).game
    sky, score = theatre(game.setup.rules), sortie.score(game, "allied")
    return np.array([[*Standing(sky, state).features(), score] for state in turn_starts(game)])


def fit(rows: Floats) -> Floats:
    """Newton's method, with a little shrinkage."""
    features, won = rows[:, :-1], rows[:, -1]
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (chance * (1 - chance)) @ features + np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (won - chance) - weights)
    return weights


def main() -> None:
    with pool.pool(pool.usual_workers()) as workers:
        for rules in sys.argv[1:] or SYSTEMS:
            cases = [case for case in (*library(), *VARIANTS) if setup_of(case).system.name == rules]
            jobs = [
                (case, bot, seed)
                for case in cases
                if not theatre(setup_of(case).rules).errands
                for bot, games in GAMES.items()
                for seed in range(games // (5 if len(setup_of(case).scenario.aircraft) > 2 else 1))
            ]
            weights = fit(np.concatenate(list(workers.map(_play, jobs, chunksize=4))))
            print(f'"{rules}": {Features(*weights.round(2).tolist())},', flush=True)


if __name__ == "__main__":
    main()
