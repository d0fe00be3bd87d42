"""How bots make each decision in Richthofen's War."""

from functools import partial

from msgspec.structs import replace

from immelmann.bots.chances import DamageValue
from immelmann.bots.evaluation import Evaluator, Weights
from immelmann.bots.games.richthofen import (
    going_home,
    imagined_duels,
    mission_goals,
    mission_orders,
    mission_words,
    novice,
    playouts,
)
from immelmann.bots.games.richthofen.best_grid import best_grid
from immelmann.bots.games.richthofen.danger import RichthofenDanger
from immelmann.bots.games.richthofen.enumerated_grid import EnumeratedMoveGrid
from immelmann.bots.games.richthofen.facts import RichthofenFacts
from immelmann.bots.games.richthofen.planner import Planner
from immelmann.bots.games.richthofen.reader import RichthofenReader
from immelmann.bots.grid_tactics import GridTactics
from immelmann.bots.move_grid import End, MoveGrid
from immelmann.bots.tactics import LapseRates, MissionStep, immediate_gain
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.planning import FitSettings, Plan, PlanningTactics, Playouts
from immelmann.core.data import Json
from immelmann.core.fire_orders import Gun
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Plane, State
from immelmann.rules.richthofen.tables.moves import Moves
from immelmann.rules.richthofen.variants.maneuver_cards.phases import CardPlay

_AN_ATTACK = 2.5  # the hits that a usual attack can expect
_ALIGHT = 10  # the points for setting a balloon alight


class RichthofenTactics(
    GridTactics[GameConfig, State, Plane, Moves], PlanningTactics[GameConfig, State, Plane, Moves]
):
    """Scores a move's places from hit tables, and gives each mission to one aircraft."""

    lapse_rates = LapseRates(cadet=0.5, regular=0.35, elite=0.35)
    facts_type = RichthofenFacts
    danger_type = RichthofenDanger
    reader_type = RichthofenReader
    training_work = 16
    fit_settings = FitSettings(
        carried_back=0.8, carried_back_in_a_team=0.9, least_decay=0.08, batch=512, width=2
    )
    veteran_weights = Weights(
        1.0, 1.6, 0.5, sector=0.8, gap=0.04, height=0.08, enough=5, patience=4, temper=0.5
    )
    ace_weights = Weights(1.0, 1.0, 0.5, sector=0.8, gap=0.02, height=0.15, enough=5)
    reasons = {
        "evade": "A card may throw him off your tail, and perhaps put you on his.",
        "card": "Of the cards that you can fly, it gives the best shot for its chance of being followed.",
        "winch": "The lower it hangs, the better its machine guns cover it, and on the ground it is safe.",
        "strafe": "Of the trench and the aircraft in your sights, it takes the one that is worth more.",
    }

    def move_grid(self, complete: bool = False) -> MoveGrid:
        return EnumeratedMoveGrid(self.moves, every=True) if complete else best_grid(self.moves, every=False)

    def safe_order(self, grid: MoveGrid, end: End) -> str | None:
        order = grid.order(end)
        cornered = order and self.facts.cramped(*end.at) and self.preview(order)["only_exit_next"]
        return None if cornered else order

    def _as_guessed(self, value: LearnedValue) -> LearnedValue:
        state = mission_goals.with_targets_guessed(self.config, self.state, self.own.side)
        return value if state is self.state else value.of(state)

    def plan(self, value: LearnedValue, work: int) -> Plan:
        return Planner(self, self._as_guessed(value), work).plan()

    def shortfall(self, played: Json, value: LearnedValue, work: int) -> tuple[float, str]:
        """Leave a move that stops with MP left unjudged, since where it ends is chosen with the rest."""
        if played.get("mp_left"):
            return 0, ""
        planner = Planner(self, self._as_guessed(value), work, played["order"])
        order, chance = planner.plan()
        return chance - float(planner.chances[0]), order

    def playouts(self, value: LearnedValue) -> Playouts | None:
        if imagined_duels.can_be_imagined(self):
            return imagined_duels.playouts(self, value)
        return playouts.playouts(self.game, value, self.rng)

    def novice_order(self) -> str:
        if self.kind == "move":
            grid = best_grid(self.moves, every=True, minds_harm=False)
            return self.first_safe_order(grid, partial(novice.places, self), self.shots_first)
        if self.kind == "evade":
            return "maneuver"
        if isinstance(phase := self.config.phase(self.state), CardPlay):
            prospects = partial(phase.prospects, self.config, self.state, self.aircraft)
            return max(self.orders(), key=lambda card: immediate_gain(prospects(card)))
        return self.greedy_order()

    def mission_order(self, weights: Weights | None) -> str | None:
        if not self.config.objectives:
            return None
        if self.kind == "move" and (goal := mission_goals.goal_of(self)):
            return mission_orders.fly(self, goal, weights)
        return mission_orders.routine_order(self)

    def on_mission(self) -> bool:
        return mission_goals.goal_of(self) is not None

    def mission_step(self, preview: Json) -> MissionStep | None:
        return mission_words.step(self, preview)

    def is_badly_hurt(self) -> bool:
        return going_home.is_badly_hurt(self)

    def homeward_order(self) -> str | None:
        return going_home.move(self, self.veteran_weights) if self.kind == "move" else None

    def evaluator(self, weights: Weights, damage: DamageValue) -> Evaluator:
        """Return an evaluator that closes on the enemy that matters most to the missions."""
        evaluator = super().evaluator(weights, damage)
        evaluator.priorities = mission_goals.priorities(self)
        self.enemies.sort(key=lambda enemy: -evaluator.priorities.get(enemy.id, 1))
        return evaluator

    def fire_value(self, preview: Json, damage: DamageValue, guns: float) -> float:
        """Return what an order to fire gains, less the reply that it provokes or the attack that it costs."""
        state, total = self.state, 0.0
        defending = self.own.side != self.config.moving_side(state)
        for shot in preview["exposed_to"]:
            if self.config.defence_refusal(state, shot["firer"], shot["target"], attacked=False):
                # The learned value can make light of damage to an aircraft unlike any that it has met.
                total -= max(damage.shot(shot["target"], shot["odds"]), shot["expected"])
        for shot in preview["shots"]:
            if not state.planes[shot["target"]].aloft:
                total += shot["expected"] + _ALIGHT * shot["critical"] - shot["jam"] * guns
                continue
            gun: Gun = shot["gun"]
            total += damage.shot(shot["target"], shot["odds"])
            total -= shot["jam"] * guns
            if self.config.parts.gunnery.uses_a_box(self.own, state.segment):
                total -= guns * 0.3 / max(self.own.ammo[gun] / self.facts.pace, 1) ** 2
            if defending and gun == "front" and self.config.segments_to_come(state) > 0:
                attack = damage.hits(shot["target"], _AN_ATTACK)
                fired = replace(self.own, last_fired={gun: state.segment})
                silenced = self.config.parts.gunnery.silence(fired, gun, state.segment + 1)
                total -= attack if silenced else min(attack, guns / 3) * 0.7
        return total
