"""How bots make each decision in Flying Circus."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain, takewhile

import numpy as np
from msgspec.structs import replace

from immelmann.bots.chances import DamageValue
from immelmann.bots.evaluation import Evaluator, Evasion, Weights
from immelmann.bots.fallback import fallback
from immelmann.bots.games.circus import evading, going_home
from immelmann.bots.games.circus.danger import CircusDanger
from immelmann.bots.games.circus.facts import CircusFacts
from immelmann.bots.games.circus.move_grid import Plots
from immelmann.bots.games.circus.photo_mission import PhotoMission, open_mission
from immelmann.bots.games.circus.planner import Planner
from immelmann.bots.games.circus.playouts import Duels
from immelmann.bots.games.circus.plot_solver import GUESSES, Plotter
from immelmann.bots.games.circus.reader import CircusReader
from immelmann.bots.move_grid import End
from immelmann.bots.tactics import LapseRates, MissionStep
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.planning import Plan, PlanningTactics, Playouts
from immelmann.core.data import Json
from immelmann.core.fire_orders import Gun
from immelmann.core.hexes import Hex
from immelmann.rules.circus import board
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.paths import can_stay, judge, sealed_move
from immelmann.rules.circus.state import Plane, State
from immelmann.rules.circus.tables.moves import Moves

_DRAWS = 4  # The ace draws so many plots from its mix, in case the first is not safe.
_OPEN_SKY = 8  # An aircraft that is more hexes than this from every edge can always turn back.


class CircusTactics(PlanningTactics[GameConfig, State, Plane, Moves]):
    """Scores every plot against guesses at the enemy's, since all move at once."""

    lapse_rates = LapseRates(cadet=0.7, regular=0.4, elite=0.55)
    facts_type = CircusFacts
    danger_type = CircusDanger
    reader_type = CircusReader
    veteran_weights = Weights(
        1.2, 0, 0, sector=1.2, gap=0.08, height=0.01, enough=0, tail=0.6, daring=0.9, climb=0.5, surprise=2.5
    )
    move_kind = "plot"
    reasons = {"give-way": "Of the two ways, it gives the better shot and leaves room to turn."}
    praise = ("is drawn from a mix of plots that do best against his likely ones",)
    criticism = ("does less well against his likely plots",)
    _left_for_friends: frozenset[tuple[Hex, int]] = frozenset()

    @cached_property
    def _mission(self) -> PhotoMission | None:
        return open_mission(self.config, self.state, self.own)

    def on_mission(self) -> bool:
        return self._mission is not None

    def mission_step(self, preview: Json) -> MissionStep | None:
        return self._mission.step(preview) if self._mission else None

    def take_care(self) -> None:
        """Leave clear all that a friend can reach, if he is in another seat and earlier in the scenario.

        Friends who cannot see each other's plots would otherwise make for the same hex, and collide (C7).
        """
        if self.kind != "plot":
            return
        earlier = takewhile(lambda each: each.id != self.aircraft, self.state.aloft(self.own.side))
        for friend in (each for each in earlier if each.id not in self.viewer):
            plots = Plots(Moves(self.config, replace(self.state, sealed={}), friend.id))
            ends = zip(plots.column.tolist(), plots.row.tolist(), plots.altitude.tolist(), strict=True)
            self._left_for_friends |= {((column, row), altitude) for column, row, altitude in ends}

    def evasive_move(self, evaluator: Evaluator, evasion: Evasion) -> str:
        own = Plotter(self, evaluator, self.moves)
        hunter = Plotter(self, Evaluator(self, self.veteran_weights, DamageValue()), self.moves)
        return self.select_order(own.plots, self.best_first(evading.scores(own, hunter, evasion)))

    def is_badly_hurt(self) -> bool:
        return going_home.is_badly_hurt(self.config, self.own)

    def homeward_order(self) -> str | None:
        if self.kind != "plot" or not self.enemies:
            return None
        own = Plotter(self, self.evaluator(self.veteran_weights, DamageValue()), self.moves)
        return self.select_order(own.plots, self.best_first(going_home.scores(own)), leaving=True)

    def novice_order(self) -> str:
        """Guess at random which way the enemy will go, and take the best shot against that guess."""
        if self.kind != "plot":
            return self.greedy_order()
        moves, plots, guess = self.moves, Plots(self.moves), self.rng.choice(GUESSES)
        known = moves.known
        supposed = [known[e.id].plane if e.id in known else moves.guessed_end(e, guess) for e in self.enemies]
        if self._mission:
            scores = self._mission.scores(plots)
        else:
            nearest = min(supposed, key=partial(self.facts.distance, self.own), default=self.own)
            closing = -plots.gap_to(nearest) - 10 * self.facts.cramped(plots.column, plots.row)
            hits = plots.hits_on([each for each in supposed if each.aloft])
            scores = np.where(plots.exits, -1e6, np.where(hits > 0, hits, closing))
        return self.select_order(plots, self.best_first(scores), *(each for each in supposed if each.aloft))

    def veteran_move(self, evaluator: Evaluator) -> str:
        own = Plotter(self, evaluator, self.moves)
        rivals = own.rivals()
        worth = own.answer(rivals) + own.noise()
        worth += own.surprise(rivals, worth)
        return self.select_order(own.plots, self.best_first(worth))

    def plan(self, value: LearnedValue, work: int) -> Plan:
        planner = Planner(self, self.veteran_weights, value, work)
        drawn = self.rng.choices(planner.plots.tolist(), planner.mixes.own.tolist(), k=_DRAWS)
        return Plan(self._planned_order(planner, drawn), planner.chance)

    def shortfall(self, played: Json, value: LearnedValue, work: int) -> tuple[float, str]:
        end = judge(self.config, self.own, played["order"]).plane
        planner = Planner(self, self.veteran_weights, value, work, extra=end)
        chances = planner.mixes.worth - planner.sense(planner.plots)
        return max(0.0, float(chances[planner.mixes.worth.argmax()] - chances[0])), self._planned_order(
            planner, []
        )

    def playouts(self, value: LearnedValue) -> Playouts | None:
        if len(self.state.aloft()) > 2 or self.config.to_photograph or self.game.setup.scenario.variants:
            return None
        return Duels(value, np.random.default_rng(self.rng.getrandbits(64))).play()

    def _planned_order(self, planner: Planner, drawn: list[int]) -> str:
        """Return the first safe plot of those drawn, or else the planner's best, or else any."""
        best = (int(planner.plots[each]) for each in self.best_first(planner.mixes.worth.copy()))
        others = self.best_first(planner.own.plotter.position.copy())
        return self.select_order(planner.own.plots, chain(drawn, best, others))

    def end_of(self, preview: Json) -> End:
        """Return the end of a plot with no target, since nobody knows yet where the enemy will be."""
        return super().end_of(preview)._replace(target=None)

    def fire_value(self, preview: Json, damage: DamageValue, guns: float) -> float:
        total = 0.0
        for shot in preview["shots"]:
            gun: Gun = shot["gun"]
            total += damage.shot(shot["target"], shot["odds"])
            total -= guns * 0.3 / max(self.own.ammo[gun], 1) ** 2
        return total

    def _has_a_way_out(self, end: Plane) -> bool:
        """Return whether two more moves can stay on the board. A corner may leave room for only one."""
        if min(end.at[0], end.at[1], board.COLUMNS - end.at[0], board.ROWS - end.at[1]) > _OPEN_SKY:
            return True
        return can_stay(self.config, end, moves=2)

    def select_order(
        self, plots: Plots, ranked: Iterator[int], *avoided: Plane, leaving: bool = False
    ) -> str:
        """Return the first plot with a way out that ends on no known plot and no avoided aircraft.

        An aircraft that is `leaving` may take an exit by its own edge.
        """
        state, unsafe = self.state, None
        homeward = leaving or (self._mission is not None and self._mission.homeward)
        friends = (each for each in self.viewer if each != self.aircraft and each in state.sealed)
        known = [sealed_move(self.config, state, each) for each in friends]
        ends = [*avoided, *(move.plane for move in (*known, *self.moves.known.values()))]
        taken = self._left_for_friends | {(each.at, each.altitude) for each in ends}
        for index in ranked:
            order, end = plots.order(index), plots.plane(index)
            if plots.exits[index]:
                return order if homeward and self.preview(order)["home"] else unsafe or order
            if (end.at, end.altitude) not in taken and (homeward or self._has_a_way_out(end)):
                return order
            unsafe = unsafe or order
        return unsafe or fallback(self.game, self.aircraft)
