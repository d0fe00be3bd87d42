"""Games for training that are really played, each of which stands for several.

The ends of a move and their shots are slow to find, and do not depend on the lead or on the turns left. So
one game is played, and each of its moves is also valued with several other leads and numbers of turns.

Only the roll for hits and the choice of a worse move count as luck. The value learns from everything else,
such as a critical hit or a jam. Otherwise it would never learn of a risk that its own search overlooks.
"""

import random
from functools import reduce
from typing import NamedTuple

import numpy as np

from immelmann.bots.ace import Ace
from immelmann.bots.games.richthofen.planner import Planner
from immelmann.bots.games.richthofen.reader import RichthofenReader
from immelmann.bots.grid_tactics import GridTactics
from immelmann.bots.novice import Novice
from immelmann.bots.recipes import Climber, Hider, Rusher
from immelmann.bots.strength import HITS
from immelmann.bots.tactics import tactics_for
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.planning import PlanningTactics, Playouts
from immelmann.bots.value.positions import Positions, together
from immelmann.bots.veteran import Veteran
from immelmann.core.arrays import Floats
from immelmann.core.data import Json
from immelmann.core.scenario import SIDES
from immelmann.game.game import Game

_VERSIONS = 6  # The first version of a game is the one that is really played.
_LEADS = (2, 4, 8)  # Another version's lead differs from the real one by about one of these, in points.
_LENGTHS = (3, 6, 10, 14, 18)  # Its turns left start again at one of these numbers, whenever they run out.
_OTHER_PILOTS = (Novice, Veteran, Veteran, Veteran, Climber, Hider, Rusher)
_AGAINST_ANOTHER = 0.12  # In this share of the games, one of those flies for a side.
_MOST_LISTED = 10  # A game whose moves are not in tables is far slower, and is stopped after so many moves.
_EXPLORING = 0.06  # This is the chance that a random candidate is flown in place of the best.
_EXPLORED = 40  # The random candidate is one of so many of the best.
_BANDS = 3  # With more than two targets, their hits are valued in so many bands.
_DECIDED = 0.01  # A game is decided once either side's chance of winning is less than this.
_STOPPING = 0.15  # This is the chance that a decided game is stopped at each move.


class _Versions(NamedTuple):
    """What each version adds to the Allies' lead, and the length and offset of its count of turns."""

    leads: Floats
    lengths: Floats
    offsets: Floats

    @classmethod
    def drawn(cls, rng: random.Random, turns: int) -> "_Versions":
        others = []
        for _ in range(_VERSIONS - 1):
            length = rng.choice(_LENGTHS)
            others.append((round(rng.gauss(0, rng.choice(_LEADS))), length, rng.randrange(length)))
        return cls._make(np.array([(0, turns, 0), *others], np.float64).T)

    def more_turns(self, now: Positions) -> Floats:
        """Return what each version adds to the turns that are left in a position."""
        real = now.measures["turns_left"]
        return self.lengths - (self.offsets - real) % self.lengths - real

    def of(self, now: Positions, more_turns: Floats) -> Positions:
        lead, turns = now.measures["lead"] + self.leads, now.measures["turns_left"] + more_turns
        return now.repeated(_VERSIONS).changed(lead=lead, turns_left=turns)


class _Move(NamedTuple):
    """A position, and for each version its turns, the Allies' chance by the search, and their luck."""

    position: Positions
    more_turns: Floats
    searched: Floats
    luck: Floats


def playouts(game: Game, start: LearnedValue, rng: random.Random) -> Playouts | None:
    """Play a copy of a game to its end, and return each version of it."""
    game, seed = game.copy(), str(rng.getrandbits(48))
    versions, learner = _Versions.drawn(rng, game.setup.rules.config.turns), Ace(seed, network=start.network)
    others = {rng.choice(SIDES): rng.choice(_OTHER_PILOTS)(seed)} if rng.random() < _AGAINST_ANOTHER else {}
    moves: list[_Move] = []
    while aircraft := next(iter(game.waiting), None):
        side, before = game.setup.sides[aircraft], game.state
        tactics, order = tactics_for(game, game.setup.flight(side), aircraft, seed), None
        if not all(map(before.aloft, SIDES)):
            break
        if isinstance(tactics, GridTactics) and isinstance(tactics, PlanningTactics) and tactics.can_plan():
            value = start.of(before)
            planner = Planner(tactics, value, tactics.training_work)
            if planner.is_last or (planner.grid.rough and len(moves) == _MOST_LISTED):
                break
            if best := planner.best():
                index, order = best
                other = rng.choice(planner.best_first()[:_EXPLORED])
                if rng.random() < _EXPLORING and (explored := planner.order(other)):
                    index, order = other, explored
                more_turns = versions.more_turns(value.now)
                searched, played = planner.chances_if(index, versions.leads, more_turns)
                if side == "german":
                    searched, played = 1 - searched, 1 - played
                moves.append(_Move(value.now, more_turns, searched, played - searched))
                if abs(searched[0] - 0.5) > 0.5 - _DECIDED and rng.random() < _STOPPING:
                    break
                if side in others:
                    order, moves[-1].luck[:] = None, np.nan
        game.play(aircraft, order or others.get(side, learner).decide(tactics))
        shots = [each.data for each in game.record.steps[-1].events if each.kind == "shot"]
        if shots and moves:
            value = start.of(before)
            moves[-1].luck[:] += luck_of(shots, value, versions.of(value.now, moves[-1].more_turns))
    return _playouts_of(moves, versions, game, start) if moves else None


def luck_of(shots: list[Json], value: LearnedValue, positions: Positions) -> Floats:
    """Return what the hits of some shots add to the Allies' chance in each position, beyond their odds.

    That of a shot at a balloon is not a number.
    """
    assert isinstance(value.reader, RichthofenReader)
    if any(each["target"] not in positions.slots for each in shots):
        return np.full(positions.size, np.nan)
    # The shots at one target are taken together, since together they may bring it down.
    rolled: dict[str, Floats] = {}
    usual: dict[str, Floats] = {}
    for target in dict.fromkeys(each["target"] for each in shots):
        at_him = [each for each in shots if each["target"] == target]
        totals = reduce(np.convolve, value.reader.odds_of(np.array([each["expected"] for each in at_him])))
        odds = np.bincount(np.minimum(np.arange(len(totals)), HITS[-1]), totals)
        hits = min(sum(each["hits"] for each in at_him), HITS[-1])
        rolled[target] = np.tile(hits == HITS, (positions.size, 1)).astype(np.float64)
        usual[target] = np.tile(odds, (positions.size, 1)).astype(np.float64)
    bands = len(HITS) if len(usual) <= 2 else _BANDS
    as_rolled, as_usual = (value.chances("allied", positions, each, bands) for each in (rolled, usual))
    luck: Floats = as_rolled - as_usual
    return luck


def _playouts_of(moves: list[_Move], versions: _Versions, game: Game, start: LearnedValue) -> Playouts:
    singles, more_turns, searched, luck = (list(each) for each in zip(*moves, strict=True))
    state, positions = game.state, together(singles).take(np.tile(np.arange(len(moves)), _VERSIONS))
    gone = [side for side in SIDES if not state.aloft(side)]
    if len(gone) == 1 and not any(
        each.status == "left" and each.side in gone for each in state.planes.values()
    ):
        # A kill ends every version.
        end = start.of(state)
        results = end.chances("allied", versions.of(end.now, more_turns[-1])) - luck[-1]
        searched[-1] = np.where(np.isnan(results), searched[-1], results)
    lead = positions.measures["lead"] + versions.leads.repeat(len(moves))
    turns = (positions.measures["turns_left"] + np.ravel(more_turns, "F")).reshape(_VERSIONS, -1)
    last = (np.diff(turns, append=np.inf) > 0).ravel()
    positions = positions.changed(lead=lead, turns_left=turns.ravel())
    return Playouts(positions, np.ravel(searched, "F"), last, np.where(last, 0, np.ravel(luck, "F")))
