"""The orders of an aircraft that flies a mission, and of balloons and ground guns."""

from collections.abc import Callable, Iterable

import numpy as np

from immelmann.bots.chances import DamageValue
from immelmann.bots.evaluation import Evaluator, Weights
from immelmann.bots.fallback import LOST, fallback
from immelmann.bots.games.richthofen import routes
from immelmann.bots.games.richthofen.enumerated_grid import some_settings
from immelmann.bots.games.richthofen.mission_goals import Context, MissionGoal
from immelmann.bots.games.richthofen.table_grid import TableMoveGrid
from immelmann.core.arrays import Flags, Floats
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Setting
from immelmann.rules.richthofen.tables.results import Results

# These five say what each thing is worth to an aircraft on a mission, in hits.
_A_POINT = 1.5
_AN_MP = 0.25
_OFF_THE_GOAL = 3.0
_A_METRE = 0.01
_HOME = 100.0
_MOST_TRIED = 30  # results at each setting
_REPLY = 0.4  # how much one who flies a mission minds the enemy's replies


def _reply_cost(context: Context, weights: Weights | None) -> Callable[[Results], Floats | float]:
    """Return a function that estimates what the enemies' replies cost each result.

    A novice gives no weights.
    """
    if not (weights and context.enemies):
        return lambda results: 0.0
    grid = TableMoveGrid(context.moves)
    costs = np.zeros((128, 128, len(grid.altitude)))
    evaluator = Evaluator(context, weights._replace(reply=_REPLY), DamageValue())
    costs[grid.column, grid.row] = sum(evaluator.reply_costs(grid).values())
    return lambda results: costs[
        results.column, results.row, np.abs(grid.altitude - results.altitude).argmin()
    ]


def _on_a_goal(goal: MissionGoal) -> Flags:
    """Return, by column, row and facing, whether a move that ends there is on one of the goals."""
    found = np.zeros((board.COLUMNS + 2, board.ROWS + 2, 6), np.bool_)
    for at, facing, _ in goal.goals:
        found[(*at, facing)] = True
    return found


def _scores(context: Context, goal: MissionGoal, results: Results) -> Floats:
    """Return what each result is worth on the way to this goal, in hits."""
    own, facts, pose = context.own, context.facts, (results.column, results.row, results.facing)
    far = routes.distances(goal.goals)[pose]
    gain = _A_POINT * results.progress + goal.hit_weight * results.hits
    scores: Floats = gain - results.harm - _AN_MP * far
    ground_fire = facts.ground_fire(own.side, *pose[:2], results.altitude)
    scores -= _A_METRE * abs(results.altitude - goal.altitudes[0]) + ground_fire
    if goal.exact:
        scores -= _OFF_THE_GOAL * ~_on_a_goal(goal)[pose]
    if not goal.homeward:
        scores -= facts.cramped(*pose[:2])
    for index in np.flatnonzero(results.exits).tolist():
        at = int(results.column[index]), int(results.row[index])
        home = goal.homeward and board.faces_own_edge(at, int(results.facing[index]), own.side)
        scores[index] += _HOME if home else -_HOME
    return scores


def ranked(
    context: Context, goal: MissionGoal, weights: Weights | None, more: Iterable[Setting] = ()
) -> list[tuple[Results, int]]:
    """Return the moves that do most for a mission's goal, the best first, as results and indexes.

    They are at the settings that suit the goal, and at any `more`.
    """
    moves, reply_cost, scored = context.moves, _reply_cost(context, weights), []
    noise = np.random.default_rng(context.rng.getrandbits(64))
    wanted = some_settings(moves, goal.altitudes)
    # A second pass must be at the speed of the first.
    wanted += [each for each in moves.settings() if (each.speed, each.rise) == (context.own.speed, 0)]
    for results in map(moves.results, dict.fromkeys([*wanted, *more])):
        scores = _scores(context, goal, results) - reply_cost(results) + noise.random(len(results.row)) / 20
        scores += results.speed / 10
        scored += [(scores[index], results, index) for index in np.argsort(-scores)[:_MOST_TRIED].tolist()]
    return [(results, index) for _, results, index in sorted(scored, key=lambda each: -each[0])]


def fly(context: Context, goal: MissionGoal, weights: Weights | None) -> str:
    """Return the safe move that does most for a mission's goal."""
    for results, index in ranked(context, goal, weights):
        preview = context.preview(order := results.order(index))
        if goal.homeward or (preview["status"] not in LOST and not preview["only_exit_next"]):
            return order
    return fallback(context.game, context.aircraft)


def routine_order(context: Context) -> str | None:
    """Return the order for a balloon, a ground gun or a decision to strafe, or else None.

    A balloon is hauled down, a ground gun fires when it can, and a strafer takes the better of its targets.
    """
    if context.kind == "strafe":
        previews = map(context.preview, context.orders())
        best = max(previews, key=lambda p: len(p["strafes"]) + sum(shot["expected"] for shot in p["shots"]))
        return str(best["order"])
    return None if context.own.aloft else context.orders()[0]
