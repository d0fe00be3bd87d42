"""The plots of one aircraft that are worth putting to the learned value, and how each would leave it."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from immelmann.bots.chances import DamageValue
from immelmann.bots.context import DecisionContext
from immelmann.bots.evaluation import Evaluator, Weights
from immelmann.bots.games.circus.photo_mission import open_mission
from immelmann.bots.games.circus.plot_solver import GUESSES, Plotter
from immelmann.bots.games.circus.reader import CircusReader
from immelmann.bots.value.learned import rounded
from immelmann.bots.value.positions import Positions
from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.rules.circus import board, missions
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.state import Plane, State
from immelmann.rules.circus.tables.moves import Moves

CircusContext = DecisionContext[GameConfig, State, Plane, Moves]

_OFF_THE_WAY = 4  # An aircraft on a mission tries only plots whose score for it is this near the best.
_VARIETY = 4  # The veteran's noise is multiplied by this, so that plots which he dislikes are tried too.
_VETERANS_PLOTS = 3
_MOST_REGRET = 8
_BEST_ANSWERS = 8
_SHOTS_FIRST = 2  # A hit may kill, so in a best answer it counts for so many of a veteran's points.
_LEAD = 2  # A hunter makes for at least so many hexes beyond the likely end of a mission's next plot.


def without_repeats(*indexes: Ints | list[int]) -> Ints:
    """Return these indexes once each, in the order in which they first come."""
    return np.array(list(dict.fromkeys(int(each) for group in indexes for each in group)), np.int64)


class Candidates:
    """Proposes plots by the veteran's cheap scores. A plot is an index into `plots`.

    `known` is where the aircraft will end, if its plot has been shown. `flights` has the candidates of every
    aircraft, by the time that any is asked for a plot.
    """

    def __init__(
        self, plotter: Plotter, reader: CircusReader, known: Plane | None, flights: Mapping[str, "Candidates"]
    ) -> None:
        self._flights = flights
        self.plotter, self.plots, self.plane, self._reader = plotter, plotter.plots, plotter.plane, reader
        self._config, self._state = plotter.moves.config, plotter.moves.state
        self.mission = open_mission(self._config, self._state, self.plane)
        self._known = self.find(known) if known else None

    def find(self, end: Plane) -> int:
        """Return the plot that ends so, or the nearest to one that only an older rule allowed."""
        plots = self.plots
        unlike = abs(plots.column - end.at[0]) + abs(plots.row - end.at[1]) + (plots.facing != end.facing)
        unlike += (
            abs(plots.altitude - end.altitude) + abs(plots.speed - end.speed) + abs(self._steps - end.steps)
        )
        return int((unlike + (plots.exits == end.aloft)).argmin())

    @cached_property
    def _steps(self) -> Ints:
        return self.plots.for_each_end([each.mover.steps for each in self.plots.results])

    @cached_property
    def heights(self) -> Ints:
        """Return a number for each plot, which is equal where two dive, climb or keep level alike."""
        return self.plots.altitude + self._steps

    @cached_property
    def _allowed(self) -> Flags:
        if self._known is not None:
            return np.asarray(np.arange(len(self.plots.row)) == self._known)
        if self.mission:
            scores = self.mission.scores(self.plots)
            near_the_best: Flags = scores >= scores.max() - _OFF_THE_WAY
            return near_the_best
        return self.plots.exits if self.plots.exits.all() else ~self.plots.exits

    @cached_property
    def placing(self) -> Floats:
        """Return what each plot is worth to a veteran, whatever the enemy does."""
        worth = self.mission.scores(self.plots) if self.mission else self.plotter.position
        return np.where(self._allowed, rounded(worth), -np.inf)

    @cached_property
    def _closing(self) -> Floats:
        if self.mission:
            return self.placing
        return self.placing + rounded(self.plotter.closeness([self.chief_enemy.met_by(self.plane)]))

    @property
    def chief_enemy(self) -> "Candidates":
        return self._flights[self.plotter.enemies[0].id]

    def met_by(self, hunter: Plane) -> Plane:
        """Return where an enemy should make for. To chase a mission from astern is never to catch it."""
        if not self.mission:
            return self.plane
        end, target = self.plots.plane(self.likely), self.mission.target
        short = hexes.distance(hunter.at, end.at) - hunter.speed
        if target and 2 * short > hexes.distance(end.at, target):
            return replace(end, at=target)
        (q, r), lead = hexes.DIRECTIONS[end.facing], min(end.speed, max(_LEAD, short))
        return replace(end, at=hexes.shift(end.at, q * lead, r * lead))

    def turns_to_follow(self, chosen: Ints) -> Floats:
        """Return the turns of climbing that each of these plots leaves, up to the chief enemy's height.

        There are none unless it is free to follow him, with no mission to mind and no sector to give up. In
        a sector that has room above, his steps towards the next level are followed too.
        """
        own, enemy, cards = self.plane, self.chief_enemy.plane, self._config.cards
        ratings, sectors = cards[own.id].ratings, self._reader.facts.sectors
        is_free = all(each.lowest <= own.altitude <= each.highest - board.LEVEL for each in sectors)
        if self._config.to_photograph or not is_free or not (sectors or enemy.altitude > own.altitude):
            return np.zeros(len(chosen))
        his = enemy.altitude / board.LEVEL + enemy.steps / cards[enemy.id].ratings.climb_steps
        highest = min([his, *(each.highest / board.LEVEL for each in sectors)])
        steps = np.maximum(0, highest - self.plots.levels[chosen]) * ratings.climb_steps
        # C5: each step costs speed, which only a level plot regains.
        return rounded(steps + np.maximum(0, steps - (self.plots.speed[chosen] - ratings.min_speed)) / 2)

    def regret(self, chosen: Ints) -> Floats:
        """Return the points by which a veteran likes each of these plots less than the best, shots aside."""
        regret: Floats = np.minimum(_MOST_REGRET, self._closing.max() - self._closing[chosen])
        return regret

    @cached_property
    def likely(self) -> int:
        """Return one sensible plot, which stands for the aircraft while the plots of others are weighed."""
        return int(self._closing.argmax())

    @cached_property
    def obvious(self) -> list[int]:
        """Return the plots of a pilot who flies straight on, or thinks only of his shot or his mission."""
        if self.mission or self._known is not None:
            return [self.likely]
        straight = self.find(self.plotter.moves.guessed_end(self.plane, "straight"))
        plots = [straight, *map(self.plotter.greedy_plot, GUESSES)]
        return [each for each in plots if self._allowed[each]] or [self.likely]

    def foreseeing(self, enemy: "Candidates", theirs: list[int]) -> list[int]:
        """Return some plots that a veteran might choose, if he expected one of these from an enemy."""
        worth = self._closing + rounded(self.plotter.against([enemy.plots.plane(each) for each in theirs]))
        return [int((worth + self.plotter.noise()).argmax()) for _ in range(_VETERANS_PLOTS)]

    def veterans_worth(self, enemy: "Candidates") -> Floats:
        """Return what each plot is worth to a veteran, who also allows for a careful enemy."""
        if self.mission or self._known is not None:
            return self.placing
        ends = [enemy.plots.plane(each) for each in enemy.obvious]
        worth = self.placing + rounded(self.plotter.closeness(ends) + self.plotter.against(ends))
        return worth + rounded(self.plotter.surprise([enemy.plotter], worth))

    def best_against(self, enemy: "Candidates", theirs: Ints, chances: Floats) -> Ints:
        """Return the few plots with the best exchange of shots against an enemy who mixes these so."""
        gains = [self.plotter.gain(enemy.plots.plane(each)) for each in theirs.tolist()]
        worth = self.placing / _SHOTS_FIRST + rounded(chances @ np.array(gains))
        best: Ints = np.argsort(-worth, kind="stable")[:_BEST_ANSWERS]
        return best[self._allowed[best]]

    def varied(self, most: int) -> Ints:
        """Return up to so many plots: fairly good ones, drawn in equal numbers from each speed and pitch."""
        plots = self.plots
        worth = self._closing + _VARIETY * self.plotter.noise()
        setting = plots.for_each_end(range(len(plots.results)))
        order = np.lexsort((-worth, setting))
        rank = np.arange(len(order)) - np.searchsorted(setting, setting)
        drawn: Ints = order[np.lexsort((-worth[order], rank))]
        return drawn[self._allowed[drawn]][:most]

    def answers(self, enemy: "Candidates", theirs: Ints) -> list[int]:
        """Return the plot with the best exchange of shots against each of these plots of an enemy's."""
        gains = (rounded(self.plotter.gain(enemy.plots.plane(each))) for each in theirs.tolist())
        worth = self.placing + self.plotter.noise()
        return [int((worth + gain).argmax()) for gain in gains]

    def flown(self, positions: Positions, chosen: Ints) -> Positions:
        """Return the positions after the aircraft has flown one of these plots in each, or one in all."""
        plots, aircraft = self.plots, self.plane.id
        climbed = self._steps[chosen] * board.LEVEL / self._config.cards[aircraft].ratings.climb_steps
        moved = {
            name: getattr(plots, name)[chosen] for name in ("column", "row", "facing", "altitude", "speed")
        }
        positions = positions.with_aircraft(aircraft, climbed=climbed, **moved)
        if self.mission:
            positions = self._photographed(positions, chosen)
        return self._left(positions, chosen) if plots.exits[chosen].any() else positions

    def _photographed(self, positions: Positions, chosen: Ints) -> Positions:
        earned = np.concatenate([each.earned for each in self.plots.results])
        for plot in np.unique(chosen[earned[chosen] > 0]).tolist():
            end, (q, r) = self.plots.plane(plot), hexes.DIRECTIONS[self.plane.facing]
            entered = (hexes.shift(self.plane.at, q * run, r * run) for run in range(1, end.speed + 1))
            end = replace(
                end, photographs=end.photographs + missions.photographs_over(self._config, end, entered)
            )
            after = self._reader.mission_measures(self._state, end).items()
            changes = {name: np.where(chosen == plot, new, positions.of(end.id, name)) for name, new in after}
            positions = positions.with_aircraft(end.id, **changes)
        return positions

    def _left(self, positions: Positions, chosen: Ints) -> Positions:
        """Return the positions with the points that are scored where the aircraft leaves the board."""
        aircraft, scoring = self.plane.id, self._config.parts.scoring
        exits, carried = self.plots.exits[chosen], positions.of(aircraft, "carried")
        ends = {each: self.plots.plane(each) for each in np.unique(chosen[exits]).tolist()}
        homeward = [plot for plot, end in ends.items() if board.faces_own_edge(end.at, end.facing, end.side)]
        delivers = np.isin(chosen, homeward) & (carried > 0)
        fled = exits & ~delivers & (not scoring.did_mission(self._state, self.plane.side))
        positions = positions.scoring(aircraft, np.where(delivers, carried, exits * -scoring.for_one_left))
        return positions.with_aircraft(aircraft, aloft=~exits, fled=fled)


def candidates_of(
    context: CircusContext, weights: Weights, reader: CircusReader, known: Mapping[str, Plane]
) -> dict[str, Candidates]:
    """Return the candidates of every aircraft aloft, given the ends of any plots that are `known`."""
    evaluator, unsealed = Evaluator(context, weights, DamageValue()), replace(context.state, sealed={})
    flights: dict[str, Candidates] = {}
    for each in unsealed.aloft():
        plotter = Plotter(context, evaluator, Moves(context.config, unsealed, each.id))
        flights[each.id] = Candidates(plotter, reader, known.get(each.id), flights)
    return flights
