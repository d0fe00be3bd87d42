"""The ace's choice of plot: a game of secret choices, with the learned value as its payoffs.

There are too many pairs of plots to value them all. So a first game is solved over a large pool, in which a
pair is worth what each plot is worth alone, and the shots between them by the tables. The plots that matter
in it then meet in a second game, in which the value judges each pair, with the referee's odds.
"""

import math
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from immelmann.bots.chances import sign
from immelmann.bots.evaluation import Weights
from immelmann.bots.games.circus.candidates import Candidates, CircusContext, candidates_of, without_repeats
from immelmann.bots.games.circus.habits import USUAL_SHARES, habit_of
from immelmann.bots.games.circus.past_plots import shares_of
from immelmann.bots.games.circus.reader import CircusReader, odds_of
from immelmann.bots.games.circus.turn_end import chances_after, scored
from immelmann.bots.strength import HITS
from immelmann.bots.value.learned import LearnedDamage, LearnedValue, rounded
from immelmann.bots.value.matrix_game import Mixes, solve
from immelmann.bots.value.positions import Positions
from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.rules.circus.paths import sealed_move
from immelmann.rules.circus.state import Plane
from immelmann.rules.circus.tables.shots import hits_between, tables_suffice
from immelmann.rules.circus.variants.tailing import QUARRIES

_USUAL_PLOT_CHANCE = 0.75  # This is the chance that a rival makes a usual plot in place of his best.
_WORK_A_PILOT = 50  # One more pilot of each of the subtler habits is thought through for so much work.
_A_POINT = 0.0005  # A point is worth this much more, so that a game that is all but decided is played well.
# Where the value sees little between two plots, the veteran's sense of place decides, at so much chance for
# each of his points. The value knows a plain duel far better than a team fight or a mission.
_SENSE_IN_A_DUEL, _SENSE = 0.008, 0.02
# The value thinks too little of one step of a long climb. A side that is not winning gives this for each.
_A_TURN_BELOW = 0.12


class Planner:
    """Weighs the plots of the deciding aircraft against those of its nearest `rivals`.

    Every other aircraft is supposed to make one likely plot. `extra` is an end that must be weighed too.
    """

    def __init__(
        self,
        context: CircusContext,
        weights: Weights,
        value: LearnedValue,
        work: int,
        extra: Plane | None = None,
    ) -> None:
        self._context, self._config, self._side = context, context.config, context.own.side
        self._value, self._damage = value, LearnedDamage(value)
        assert isinstance(value.reader, CircusReader)
        self.candidates = candidates_of(context, weights, value.reader, _known(context))
        self._is_duel = len(self.candidates) == 2 and not self._config.to_photograph
        self.own = own = self.candidates[context.aircraft]
        self._rivals = [self.candidates[each.id] for each in own.plotter.nearest_enemies()]
        self._extra = [own.find(extra)] if extra else []
        # A position costs more to value the more aircraft it has.
        self._work = work / value.now.measures["aloft"].shape[1] ** 1.5
        self._rounds = 30 + round(self._work / 2)
        pilots = int(self._work // _WORK_A_PILOT)
        shares = shares_of(context, weights, value.reader) if pilots and self._is_duel else USUAL_SHARES
        self._habits = {each: habit_of(each, each.chief_enemy, pilots, shares) for each in self._rivals}
        self._answers = without_repeats(
            *(own.best_against(each, *habit) for each, habit in self._habits.items())
        )
        self._usual = {own: without_repeats(self._answers, own.obvious)}
        self._usual |= {each: habit.plots for each, habit in self._habits.items()}
        self._kept = self._shortlists(self._pools())

    @property
    def plots(self) -> Ints:
        """Return the aircraft's own plots in the second game, to which `mixes` refers."""
        return self._kept[self.own]

    @cached_property
    def mixes(self) -> Mixes:
        """Return the solution against rivals who often keep to their habits."""
        fixed, payoffs, leads = self._game
        payoffs = [each + _A_POINT * lead for each, lead in zip(payoffs, leads, strict=True)]
        return self._solved(fixed + self.sense(self.plots), payoffs, self._kept, _USUAL_PLOT_CHANCE)

    @property
    def chance(self) -> float:
        """Return the side's chance of winning if all play as well as they can."""
        fixed, payoffs, _ = self._game
        own, rivals, _ = self._solved(fixed, payoffs, self._kept, habit=0)
        payoffs = [self._as_answered(*each) for each in zip(self._rivals, payoffs, strict=True)]
        total = own @ sum((each @ mix for each, mix in zip(payoffs, rivals, strict=True)), fixed)
        # The search leaves out the shots of its friends, so each of them is taken to fare as it does.
        friends = len(self._context.state.aloft(self._side)) - 1
        if friends:
            shots = (self._shots(each, self._kept) for each in self._rivals)
            total += friends * sum(own @ each @ mix for each, mix in zip(shots, rivals, strict=True))
        return min(1.0, max(0.0, float(rounded(total))))

    def sense(self, plots: Ints) -> Floats:
        """Return what the veteran's sense of place adds to the worth of some of the aircraft's own plots."""
        cost = (_SENSE_IN_A_DUEL if self._is_duel else _SENSE) * self.own.regret(plots)
        facts = self._context.facts
        if facts.allied_lead(self._context.state) * sign(self._side) < max(1, facts.margin):
            cost += _A_TURN_BELOW * self.own.turns_to_follow(plots)
        return -cost

    def _sees_the_plot(self, rival: Candidates) -> bool:
        return QUARRIES.get(self._context.state).get(rival.plane.id) == self._context.aircraft

    def _as_answered(self, rival: Candidates, payoffs: Floats) -> Floats:
        """Return the payoffs, with the best answer in every column if this rival plots last."""
        return (
            np.broadcast_to(payoffs.min(axis=1)[:, None], payoffs.shape)
            if self._sees_the_plot(rival)
            else payoffs
        )

    def _solved(
        self, fixed: Floats, payoffs: list[Floats], plots: Mapping[Candidates, Ints], habit: float
    ) -> Mixes:
        contested = []
        for rival, each in zip(self._rivals, payoffs, strict=True):
            each, (usual, chances) = self._as_answered(rival, each), self._habits[rival]
            columns = (plots[rival][:, None] == usual).argmax(axis=0)
            fixed = fixed + habit * rounded(each[:, columns] @ chances)
            contested.append((1 - habit) * each)
        return solve(fixed, contested, self._rounds)

    def _pools(self) -> dict[Candidates, Ints]:
        """Return the first game's plots: the usual ones, a variety, and the best shots at some of those."""
        own, size, aimed_at = self.own, 30 + round(self._work), 3 + round(self._work / 12)
        varied = {each: each.varied(size) for each in self._usual}
        pools = {}
        for each, usual in self._usual.items():
            enemies = self._rivals if each is own else [own]
            targets = {e: without_repeats(self._usual[e][:2], varied[e][:aimed_at]) for e in enemies}
            answers = (each.answers(enemy, theirs) for enemy, theirs in targets.items())
            pools[each] = without_repeats(usual, varied[each], *answers)
        return pools

    def _shortlists(self, pools: dict[Candidates, Ints]) -> dict[Candidates, Ints]:
        """Solve the first game, and return the plots that go on to the second."""
        own, alone = self.own, self._alone(pools)
        payoffs = [rounded(alone[rival] + self._shots(rival, pools)) for rival in self._rivals]
        mixes = self._solved(alone[own] + self.sense(pools[own]), payoffs, pools, _USUAL_PLOT_CHANCE / 2)
        most = 3 + round(1.3 * math.sqrt(self._work))
        chosen = _best(own, pools[own], mixes.own, mixes.worth, most)
        kept = {own: without_repeats(self._extra, pools[own][chosen], self._answers)}
        for rival, mix, payoff in zip(self._rivals, mixes.rivals, payoffs, strict=True):
            if self._sees_the_plot(rival):
                theirs = payoff[np.isin(pools[own], kept[own])].argmin(axis=1)
            else:
                theirs = _best(rival, pools[rival], mix, -rounded(mixes.own @ payoff), most)
            kept[rival] = without_repeats(self._usual[rival], pools[rival][theirs])
        return kept

    def _shots(self, rival: Candidates, plots: Mapping[Candidates, Ints]) -> Floats:
        """Return roughly what the shots add to the side's chance, for its plots against a rival's."""
        own, damage, mine = self.own, self._damage, plots[self.own][:, None]
        given = damage.hits(rival.plane.id, self._table_hits(own, mine, rival, plots[rival]))
        taken = damage.hits(own.plane.id, self._table_hits(rival, plots[rival], own, mine))
        return damage.a_point * (given - taken)

    def _alone(self, pools: dict[Candidates, Ints]) -> dict[Candidates, Floats]:
        """Return the side's chance after each plot, against a few of the enemy's and with no shots fired."""
        tries, blocks = 1 + int(self._work // 150), []
        for each, pool in pools.items():
            enemy = self._rivals[0] if each is self.own else self.own
            theirs = np.resize(self._usual[enemy], tries)
            block = {other: np.full(tries * len(pool), other.likely) for other in pools}
            blocks.append(block | {each: np.tile(pool, tries), enemy: theirs.repeat(len(pool))})
        positions = self.after({each: np.concatenate([block[each] for block in blocks]) for each in pools})
        ends = np.cumsum([tries * len(pool) for pool in pools.values()])
        chances = np.split(self._value.chances(self._side, positions), ends[:-1])
        return {
            each: found.reshape(tries, -1).mean(axis=0) for each, found in zip(pools, chances, strict=True)
        }

    @cached_property
    def _game(self) -> tuple[Floats, list[Floats], list[Floats]]:
        """Return the second game as `solve` takes it, and the lead that each pair of plots can expect."""
        payoffs, leads = zip(*map(self._payoffs, self._rivals), strict=True)
        fixed = np.zeros(len(self.plots))
        if len(self._rivals) > 1:
            # Each rival's payoffs hold the whole chance, so only what each one changes may be added up.
            fixed -= (len(self._rivals) - 1) * self._value.chances(
                self._side, self.after({self.own: self.plots})
            )
        return fixed, list(payoffs), list(leads)

    def _payoffs(self, rival: Candidates) -> tuple[Floats, Floats]:
        """Return the side's chance and its lead, for each of its own plots against each of this rival's."""
        own, value, shape = self.own, self._value, (len(self.plots), len(self._kept[rival]))
        mine, theirs = self.plots.repeat(shape[1]), np.tile(self._kept[rival], shape[0])
        positions = self.after({own: mine, rival: theirs})
        given, taken = self._odds(own, mine, rival, theirs), self._odds(rival, theirs, own, mine)
        bands = 6 if self._work > 100 else 2
        odds, same_hex = {rival.plane.id: given, own.plane.id: taken}, _ranges(own, mine, rival, theirs) == 0
        chances = chances_after(value, self._side, positions, odds, same_hex, bands)
        lead = positions.measures["lead"] - value.now.measures["lead"]
        lead = (lead if self._side == "allied" else -lead) + (given - taken) @ HITS
        return chances.reshape(shape), lead.reshape(shape)

    def after(self, plots: Mapping[Candidates, Ints]) -> Positions:
        """Return the positions once these plots are flown and the sectors scored, but before any fire."""
        positions = self._value.now.repeated(len(plots[self.own]))
        for each in self.candidates.values():
            positions = each.flown(positions, plots.get(each, np.array([each.likely])))
        return scored(positions, self._context.facts.sectors)

    def _table_hits(self, firer: Candidates, firers: Ints, target: Candidates, targets: Ints) -> Floats:
        """Return the hits that the tables expect, for plots of the firer and the target that broadcast."""
        one, other = firer.plots, target.plots
        mounts = self._config.guns(firer.plane, one.clock, own=True).values()
        poses = [
            (p.column[n], p.row[n], p.facing[n], p.dived[n]) for p, n in ((one, firers), (other, targets))
        ]
        hits = hits_between(self._config.parts.gunnery, mounts, firer.plane, target.plane, *poses)
        level = (one.altitude[firers] == other.altitude[targets]) & ~one.exits[firers] & ~other.exits[targets]
        return np.asarray(hits * level)

    def _odds(self, firer: Candidates, firers: Ints, target: Candidates, targets: Ints) -> Floats:
        """Return the referee's chance of each of `HITS` for each pair of plots, with the die for sighting."""
        config, clock, gunnery = self._config, firer.plots.clock, self._config.parts.gunnery
        ranges = _ranges(firer, firers, target, targets)
        may_fire: Flags = ranges <= gunnery.longest_range
        if tables_suffice(gunnery) and not gunnery.house_rules:
            may_fire &= self._table_hits(firer, firers, target, targets) > 0
        odds, guns = np.zeros((len(firers), len(HITS))), config.guns(firer.plane, clock, own=True)
        for pair in np.flatnonzero(may_fire).tolist():
            one, other = firer.plots.plane(int(firers[pair])), target.plots.plane(int(targets[pair]))
            if shots := [shot for gun in guns if (shot := config.shot(gun, one, other, clock))]:
                odds[pair] = odds_of(shots) * config.parts.sight.chance(
                    shots[0].range, other.id in one.sighted
                )
        odds[:, 0] = 1 - odds[:, 1:].sum(axis=1)
        return odds


def _known(context: CircusContext) -> dict[str, Plane]:
    """Return where each aircraft will end whose plot the deciding one has been shown."""
    config, state = context.config, context.state
    known = {each: move.plane for each, move in context.moves.known.items()}
    friends = (each for each in context.viewer if each != context.aircraft and each in state.sealed)
    return known | {each: sealed_move(config, state, each).plane for each in friends}


def _ranges(one: Candidates, ones: Ints, other: Candidates, others: Ints) -> Floats:
    """Return the hexes between the ends of each pair of plots, or infinity unless both are at one level."""
    (q, r), (to_q, to_r) = (
        hexes.offset((1, 1), each.plots.column[plots], each.plots.row[plots])
        for each, plots in ((one, ones), (other, others))
    )
    level = one.plots.altitude[ones] == other.plots.altitude[others]
    level &= ~one.plots.exits[ones] & ~other.plots.exits[others]
    return np.where(level, hexes.length(to_q - q, to_r - r), np.inf)


def _best(candidates: Candidates, pool: Ints, mix: Floats, worth: Floats, most: int) -> Ints:
    """Return so many places in a pool, the most played and then the best, and the best at each height."""
    ranked = np.lexsort((-worth, -mix))
    firsts = np.unique(candidates.heights[pool[ranked]], return_index=True)[1]
    return without_repeats(ranked[:most], ranked[firsts])
