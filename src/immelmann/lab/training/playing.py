"""Plays a worker's share of a round of training, and returns what was learned from it."""

import random
from typing import NamedTuple

import numpy as np

from immelmann.bots import Bot, ask
from immelmann.bots.ace import Ace
from immelmann.bots.chances import for_side
from immelmann.bots.tactics import tactics_for
from immelmann.bots.value import network as networks
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.network import Network
from immelmann.bots.value.planning import PlanningTactics, reader_of
from immelmann.bots.value.positions import Positions
from immelmann.bots.veteran import Veteran
from immelmann.core.dice import make_seed
from immelmann.core.scenario import SIDES, Side
from immelmann.game.game import Game
from immelmann.lab import batches, bot_game
from immelmann.lab.training.examples import Examples, Visit, examples_of, imagined_examples, joined
from immelmann.lab.training.starts import training_game

_SELF_PLAY = 0.6  # In the other games, one side is flown by a bot of the league.
_DECIDED = 0.04  # A game is all but decided once one side has less chance than this.
_STOPPING = 0.3  # It is then stopped in so many of its positions.
_ALSO_PLAYED = 0.15  # This share of the games that have playouts is really played too.
_EXPLORING = 0.05  # This is the chance that the learner makes a league bot's move in place of its own.


class Share(NamedTuple):
    """Some games to play, one for each seed. With no `weights`, veterans play them.

    `code` and `registered` are as in a `batches.Batch`, and `missions` and `teams` as for `training_game`.
    """

    rules: str
    seeds: tuple[str, ...]
    league: tuple[str, ...]
    weights: bytes | None
    code: str
    registered: tuple[list[str], list[bytes]]
    missions: float = 0
    teams: float = 0


class Played(NamedTuple):
    """The examples from some games and their playouts, and the learner's scores against the league."""

    examples: list[Examples]
    imagined: list[Examples]
    scores: list[float]


def play(share: Share) -> Played:
    """Play a share, or raise `InputError` if this process has other code than the sender."""
    examples, imagined, scores = [], [], []
    with batches.same_code(share.registered, share.code, batches.own_fingerprint):
        network = networks.decode(share.weights, np.float32) if share.weights else None
        for seed in share.seeds:
            rng = random.Random(seed)
            game = training_game(share.rules, rng, share.missions, share.teams)
            if network and (found := _imagined(game, network, seed)):
                imagined.append(found)
                if rng.random() >= _ALSO_PLAYED:
                    continue
            other = bot_game.make_bot(rng.choice(share.league), rng.getrandbits(32))
            learners = SIDES if rng.random() < _SELF_PLAY else (rng.choice(SIDES),)
            visits = _visits(game, network, learners, other, rng)
            result = bot_game.score(game, "allied") if game.outcome else visits[-1].searched
            assert result is not None
            if visits:
                examples.append(examples_of(reader_of(game.setup), visits, result, network))
            if len(learners) == 1:
                scores.append(for_side(learners[0], result))
        return Played(joined(examples), joined(imagined), scores)


def _imagined(game: Game, network: Network, seed: str) -> Examples | None:
    """Return the examples of the playouts from a game's start, if its tactics have any."""
    aircraft, reader = next(iter(game.waiting)), reader_of(game.setup)
    tactics = tactics_for(game, [aircraft], aircraft, seed)
    if not isinstance(tactics, PlanningTactics):
        return None
    playouts = tactics.playouts(LearnedValue(reader, network, game.state))
    return imagined_examples(reader, playouts, network) if playouts else None


def _visits(
    game: Game, network: Network | None, learners: tuple[Side, ...], other: Bot, rng: random.Random
) -> list[Visit]:
    """Play a game until it is over or all but decided, and return where a learner planned a move."""
    setup, seed, reader = game.setup, make_seed(rng.getrandbits(48)), reader_of(game.setup)
    learner = Ace(seed, network=network) if network else Veteran(seed)
    planned: list[list[Visit]] = []
    while aircraft := next(iter(game.waiting), None):
        side = setup.sides[aircraft]
        if side not in learners:
            game.play(aircraft, ask(other, game, setup.flight(side), aircraft))
            continue
        tactics = tactics_for(game, setup.flight(side), aircraft, seed)
        if not (isinstance(tactics, PlanningTactics) and tactics.can_plan()):
            game.play(aircraft, learner.decide(tactics))
            continue
        value, searched = LearnedValue(reader, network or {}, game.state), None
        if network:
            order, chance = tactics.plan(value, tactics.training_work)
            searched = for_side(side, chance)
        else:
            order = learner.decide(tactics)
        if exploring := rng.random() < _EXPLORING:
            order = ask(other, game, setup.flight(side), aircraft)
        visit = Visit(value.now, searched, typical=len(learners) > 1 and not exploring)
        # Aircraft that move at once all plan from one position.
        if planned and _are_alike(planned[-1][0].position, visit.position):
            planned[-1].append(visit)
        else:
            planned.append([visit])
            if searched is not None and min(searched, 1 - searched) < _DECIDED and rng.random() < _STOPPING:
                break
        game.play(aircraft, order)
    return [_merged(each) for each in planned]


def _are_alike(one: Positions, other: Positions) -> bool:
    return all(np.array_equal(values, other.measures[name]) for name, values in one.measures.items())


def _merged(visits: list[Visit]) -> Visit:
    found = [each.searched for each in visits if each.searched is not None]
    searched = sum(found) / len(found) if found else None
    return Visit(visits[0].position, searched, all(each.typical for each in visits))
