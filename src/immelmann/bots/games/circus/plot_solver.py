"""Plots in Flying Circus: a best answer to the obvious ones, or a mix that cannot be read."""

import math
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from msgspec.structs import replace

from immelmann.bots.context import Context
from immelmann.bots.evaluation import Evaluator
from immelmann.bots.games.circus.move_grid import Plots
from immelmann.core import hexes
from immelmann.core.arrays import Floats
from immelmann.core.scenario import enemy_of
from immelmann.rules.circus import board, exchange, sighting
from immelmann.rules.circus.exchange import Poses
from immelmann.rules.circus.moves import Moves
from immelmann.rules.circus.state import Plane

GUESSES = ("straight", "left", "right")
_MOST_OUTGUESSED = 3  # enemies
_OUT_OF_TOUCH = 34  # hexes
_HUNTING = 5  # how much harder it closes on an enemy who is out for photographs
_NOISE = 0.4  # so that an enemy who knows all this cannot be sure of the plot


@lru_cache(maxsize=1)
def _advantage() -> Floats:
    """From -1 to 1, for the turn after: how much more the one points at the other than the other at him."""
    table = np.zeros(exchange.SHAPE)
    for (slot, (q, r)), one, other in product(enumerate(exchange.WAYS, 1), range(6), range(6)):
        bearing = math.atan2(1.5 * q, -math.sqrt(3) * (r + q / 2))
        pointing = math.cos(bearing - one * math.pi / 3) + math.cos(bearing - other * math.pi / 3)
        table[one::6, other::6, slot] = pointing / 2 * min(1, hexes.length(q, r) / 2)
    return table.ravel()


class Plotter:
    """One aircraft's choice of plot, as anyone may work it out."""

    def __init__(self, context: Context, evaluator: Evaluator, moves: Moves) -> None:
        self._context, self._evaluator, self.moves = context, evaluator, moves
        self.plane, self.plots = moves.plane, Plots(moves)
        enemies = moves.state.aloft(enemy_of(self.plane.side))
        self.enemies = sorted(enemies, key=lambda each: context.facts.distance(self.plane, each))
        self._cameras = [
            each.id
            for each in enemies
            if each.side in moves.config.to_photograph and moves.config.has_observer(each)
        ]
        self.enemies.sort(key=lambda each: each.id not in self._cameras)

    def noise(self) -> Floats:
        return _NOISE * self._context.noise(len(self.plots.row))

    @cached_property
    def ground(self) -> Floats:
        plots, height = self.plots, self.plots.level * board.LEVEL
        sector = self._evaluator.position(
            self.plane, plots.column, plots.row, plots.altitude, self.enemies[0]
        )
        climbed = (height - plots.altitude) * (self.enemies[0].altitude > self.plane.altitude)
        worth: Floats = sector + climbed * (0.2 / board.LEVEL) - 1e3 * plots.exits
        return worth

    def closeness(self, other: Plane) -> Floats:
        return (
            self.plots.gap_to(other)
            * -self._evaluator.weights.gap
            * (_HUNTING if other.id in self._cameras else 1)
        )

    def exchange(self, other: Plane) -> Floats:
        """What each plot gains, if the other ends so."""
        config, damage, weights = self.moves.config, self._evaluator.damage, self._evaluator.weights
        meeting = exchange.meeting(self.plots.poses, Poses.of(other))
        clock = self.moves.state.clock + 1
        gain = weights.tail * _advantage()[meeting] if weights.tail else np.zeros(len(meeting))
        if not other.aloft:
            return gain * 0
        for firer, target, table, weight in (
            (self.plane, other, exchange.given, 1.0),
            (other, self.plane, exchange.taken, -weights.harm),
        ):
            own = firer.id == self._context.aircraft
            sees = 1 if target.id in firer.sighted else 0.5 + sighting.SIGHTS_ON / 12
            for mount in config.guns(firer, clock, own).values() if damage.armed(firer.id) else ():
                gain += weight * sees * damage.hits(target.id, table(config.parts.gunnery, mount)[meeting])
        return gain

    def greedy(self, guess: str) -> Plane:
        """Where it ends if it thinks only of its shot, against this guess."""
        supposed = [self.moves.reckon(each, guess).plane for each in self.enemies[:_MOST_OUTGUESSED]]
        hits = self.plots.hits_on([each for each in supposed if each.aloft], own=False)
        closing = -self.plots.gap_to(supposed[0]) - 1e3 * self.plots.exits
        scores = np.where(hits > 0, hits, closing)
        tied = np.flatnonzero(scores == scores.max())
        return self.plots.plane(int(tied[self._context.rng.randrange(len(tied))]))

    def obvious(self, enemy: "Plotter") -> list[Plane]:
        """Where he ends if he flies straight on, or is greedy against each guess."""
        if enemy.plane.id in self.moves.known:
            return [self.moves.known[enemy.plane.id].plane]
        return [self.moves.reckon(enemy.plane, "straight").plane, *map(enemy.greedy, GUESSES)]

    def against(self, ends: list[Plane]) -> Floats:
        return sum(map(self.exchange, ends), np.zeros(len(self.plots.row))) / len(ends)

    def rivals(self) -> list["Plotter"]:
        # With nothing sealed, a rival can show nothing that this aircraft does not know.
        unsealed = replace(self.moves.state, sealed={})
        near = [e for e in self.enemies if self._context.facts.distance(self.plane, e) <= _OUT_OF_TOUCH]
        return [
            Plotter(self._context, self._evaluator, Moves(self.moves.config, unsealed, each.id))
            for each in (near or self.enemies[:1])[:_MOST_OUTGUESSED]
        ]

    def answer(self, rivals: list["Plotter"]) -> Floats:
        """Each plot's worth against the obvious ones."""
        ends = [self.obvious(rival) for rival in rivals]
        closeness = sum(map(self.closeness, ends[0])) / len(ends[0])
        return sum(map(self.against, ends), self.ground + closeness)


def mixed(own: Plotter, habit: float, rounds: int) -> tuple[list[int], Floats]:
    """Plots to choose among by lot, and what each plot is worth against the enemy's own mix.

    It is fictitious play: each side in turn takes its best answer to all that the other has played so far.
    `habit` is the share of the enemy's plots that are taken to be obvious ones, or answers to obvious ones.
    """
    rivals, fixed, wily = own.rivals(), own.ground.copy(), []
    for rival in rivals:
        ends, known = own.obvious(rival), rival.plane.id in own.moves.known
        if not known:
            answers = rival.answer([own])
            ends += [rival.plots.plane(int((answers + rival.noise()).argmax())) for _ in range(6)]
        wily += [rival] if not known and rival.enemies[0].id == own.plane.id else []
        fixed += own.against(ends) * (habit if rival in wily else 1)
        fixed += sum(map(own.closeness, ends[:4])) / len(ends[:4]) * (rival is rivals[0])
    fixed += own.noise() / 10
    theirs, mine = [np.zeros(len(each.plots.row)) for each in wily], np.zeros(len(fixed))
    gains = lru_cache(None)(lambda which, index: own.exchange(wily[which].plots.plane(index)))
    losses = lru_cache(None)(lambda which, index: wily[which].exchange(own.plots.plane(index)))
    played = [int(fixed.argmax())]
    for count in range(1, rounds + 1 if wily else 1):
        for which, rival in enumerate(wily):
            theirs[which] += losses(which, played[-1])
            mine += gains(which, int((theirs[which] / count + rival.ground).argmax()))
        played.append(int((fixed + mine * ((1 - habit) / count)).argmax()))
    return played[len(played) // 4 :], fixed + mine * ((1 - habit) / max(1, len(played) - 1))
