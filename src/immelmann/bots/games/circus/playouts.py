"""Plays many duels at once as arrays, so that training has far more positions than real games could give.

Each turn is searched as the planner would, on a small budget. No playout ever takes damage: the search counts
every shot, and play then goes on as if all had missed. Every enemy is taken to be sighted.
"""

import numpy as np

from immelmann.bots.games.circus.duellist import Duellist, Ends, Sample
from immelmann.bots.games.circus.reader import CircusReader
from immelmann.bots.games.circus.turn_end import chances_after, scored
from immelmann.bots.strength import HITS
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.matrix_game import solve
from immelmann.bots.value.planning import Playouts
from immelmann.bots.value.positions import Positions
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.scenario import SIDES
from immelmann.rules.circus.state import Plane

_DUELS, _TURNS = 10, 16
_SAMPLE = 600  # So many of an aircraft's plots are drawn in each turn.
_POOL = 72  # So many of those go into the first game, which is solved by rough payoffs.
_AIMED = 36  # So many of the pool are picked for their shots, and the rest are taken as they were drawn.
_KEPT = 9  # So many of the pool go on to the second game, whose payoffs come from the learned value.
_ROUNDS = 24
_BANDS = 2
_EXPLORING = 0.1  # This is the chance that an aircraft flies a random plot of its pool.
_OTHER_STAGE = 0.6  # This share of the duels begins with another lead and other turns left.
_A_BURST = np.bincount([0, 1, 2, 3]) / 4  # A hit's worth in the first game is judged from these odds.


class Duels:
    """Some duels that begin from one state, which has one aircraft on each side and no mission open."""

    def __init__(self, value: LearnedValue, rng: np.random.Generator) -> None:
        assert isinstance(value.reader, CircusReader)
        self._value, self._rng, self._facts = value, rng, value.reader.facts
        planes: list[Plane] = [value.state.aloft(side)[0] for side in SIDES]
        clock = value.state.clock + 1
        self._duellists = [Duellist(value.reader, each, clock) for each in planes]
        places = (
            [*each.at, each.facing, each.dived, each.altitude, each.speed, each.steps] for each in planes
        )
        self._ends = [Ends._make(np.full((_DUELS, 1), number) for number in each) for each in places]
        self._lead, self._turns = (value.now.measures[name].repeat(_DUELS) for name in ("lead", "turns_left"))
        self._restart(rng.random(_DUELS) < _OTHER_STAGE)

    def _restart(self, which: Flags) -> None:
        """Give these duels another lead and other turns left."""
        widest = 1.5 * self._facts.margin + 6
        lead = self._rng.triangular(-widest, 0, widest, _DUELS).round()
        self._lead = np.where(which, lead, self._lead)
        self._turns = np.where(which, self._rng.integers(self._facts.last_turn, size=_DUELS) + 1, self._turns)

    def play(self) -> Playouts:
        """Return every duel's turns. A game in them stops where its time ends or the dice would have hit."""
        ends, stages, searched, last = [], [], [], []
        for _ in range(_TURNS):
            ends.append(self._ends)
            stages.append([self._lead, self._turns])
            chances, is_hit = self._turn()
            searched.append(chances)
            last.append(is_hit | (self._turns == 0))
            self._restart(self._turns == 0)
        last[-1][:] = True
        by_duel = [
            Ends._make(each.ravel() for each in np.concatenate(side, axis=2))
            for side in zip(*ends, strict=True)
        ]
        lead, turns = np.stack(stages, axis=2).reshape(2, -1)
        return Playouts(self._placed(by_duel, lead, turns), np.ravel(searched, "F"), np.ravel(last, "F"))

    def _placed(self, ends: list[Ends], lead: Floats, turns: Floats) -> Positions:
        positions = self._value.now.repeated(len(lead)).changed(lead=lead, turns_left=turns)
        for duellist, each in zip(self._duellists, ends, strict=True):
            positions = duellist.placed(positions, each)
        return positions

    def _flown(self, ends: list[Ends]) -> tuple[Positions, list[Ends]]:
        """Return the positions after each pair of plots, and both ends in each, one duel after another."""
        shape = np.broadcast_shapes(*(each.row.shape for each in ends))
        flat, pairs = [each.ravel(shape) for each in ends], int(np.prod(shape[1:]))
        positions = self._placed(flat, self._lead.repeat(pairs), self._turns.repeat(pairs))
        return scored(positions, self._facts.sectors), flat

    def _turn(self) -> tuple[Floats, Flags]:
        """Play a turn. Return the Allies' chance by the search, and where the dice would have hit."""
        rng = self._rng
        sides = zip(self._duellists, self._ends, self._ends[::-1], strict=True)
        samples = [duellist.sample(own, enemy, _SAMPLE, rng) for duellist, own, enemy in sides]
        pools = [self._pool(samples, side) for side in range(2)]
        kept = _shortlists(self._first_game(pools))
        payoffs = self._chances(_crossed([pool.pick(each) for pool, each in zip(pools, kept, strict=True)]))
        mixes = _mixes(payoffs)
        self._ends = [
            pool.pick(self._drawn(plots, mix)) for pool, plots, mix in zip(pools, kept, mixes, strict=True)
        ]
        positions, flat = self._flown(self._ends)
        self._lead, self._turns = positions.measures["lead"], positions.measures["turns_left"]
        missed = np.prod([each[:, 0] for each in self._odds(flat).values()], axis=0)
        return np.einsum("da,dag,dg->d", mixes[0], payoffs, mixes[1]), rng.random(_DUELS) > missed

    def _pool(self, samples: list[Sample], side: int) -> Ends:
        """Return one side's plots in the first game: some as they were drawn, and some that are aimed.

        An aimed plot has the best exchange of shots against one of the enemy's. Without those, an aircraft
        that turns well would have no more chances to fire than one that turns badly.
        """
        own, enemy, (ends, sense) = self._duellists[side], self._duellists[1 - side], samples[side]
        mine, his = _crossed([ends, Ends._make(each[:, :_AIMED] for each in samples[1 - side].ends)])
        exchange = own.hits(mine, enemy.plane, his) - enemy.hits(his, own.plane, mine)
        aimed = (exchange + sense[:, :, None]).argmax(axis=1)
        return ends.pick(np.hstack([np.tile(np.arange(_POOL - _AIMED), (_DUELS, 1)), aimed]))

    def _drawn(self, plots: Ints, mix: Floats) -> Ints:
        """Return a plot for each duel, which is nearly always one of these by their mix."""
        rng, shape = self._rng, (_DUELS, 1)
        places = (mix.cumsum(axis=1) > rng.random(shape)).argmax(axis=1, keepdims=True)
        exploring = rng.random(shape) < _EXPLORING
        return np.where(exploring, rng.integers(_POOL, size=shape), np.take_along_axis(plots, places, axis=1))

    def _first_game(self, pools: list[Ends]) -> Floats:
        """Return the Allies' payoffs: each plot's worth against the enemy's likeliest, and the shots."""
        value, likeliest = self._value, [each.pick(np.zeros((_DUELS, 1), np.intp)) for each in pools]
        allied, german = (
            value.chances("allied", self._flown(ends)[0]).reshape(_DUELS, _POOL)
            for ends in ([pools[0], likeliest[1]], [likeliest[0], pools[1]])
        )
        payoffs, crossed = allied[:, :, None] + german[:, None, :], _crossed(pools)
        positions, bursts = self._flown(likeliest)[0], np.tile(_A_BURST, (_DUELS, 1))
        for firer, target in ((0, 1), (1, 0)):
            plane = self._duellists[target].plane
            gain = value.chances("allied", positions, {plane.id: bursts}, _BANDS) - allied[:, 0]
            a_hit = gain / (_A_BURST @ HITS[: len(_A_BURST)])
            payoffs += a_hit[:, None, None] * self._duellists[firer].hits(
                crossed[firer], plane, crossed[target]
            )
        return payoffs

    def _odds(self, ends: list[Ends]) -> dict[str, Floats]:
        allied, german = self._duellists
        return {
            german.plane.id: allied.odds(ends[0], german.plane, ends[1]),
            allied.plane.id: german.odds(ends[1], allied.plane, ends[0]),
        }

    def _chances(self, crossed: list[Ends]) -> Floats:
        positions, (one, other) = self._flown(crossed)
        same_hex = (one.column == other.column) & (one.row == other.row) & (one.altitude == other.altitude)
        chances = chances_after(self._value, "allied", positions, self._odds([one, other]), same_hex, _BANDS)
        return chances.reshape(_DUELS, _KEPT, _KEPT)


def _mixes(payoffs: Floats) -> list[Floats]:
    """Return each side's mix of plots in each duel, given the Allies' payoffs."""
    solved = [solve(np.zeros(len(each)), [each], _ROUNDS) for each in payoffs]
    return [np.array([each.own for each in solved]), np.array([each.rivals[0] for each in solved])]


def _shortlists(payoffs: Floats) -> list[Ints]:
    """Return each side's plots for the second game: the most played in the first, and then the best."""
    allied, german = mixes = _mixes(payoffs)
    costs = -np.einsum("dag,dg->da", payoffs, german), np.einsum("da,dag->dg", allied, payoffs)
    return [np.lexsort((cost, -mix))[:, :_KEPT] for mix, cost in zip(mixes, costs, strict=True)]


def _crossed(ends: list[Ends]) -> list[Ends]:
    """Return the plots of the two sides so that they broadcast to every pair in each duel."""
    allied, german = ends
    return [Ends._make(each[:, :, None] for each in allied), Ends._make(each[:, None] for each in german)]
