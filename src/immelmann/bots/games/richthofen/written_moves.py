"""The moves that the ace judges one at a time, by the referee, since no table knows what they achieve."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from immelmann.bots.chances import sign
from immelmann.bots.evaluation import Weights
from immelmann.bots.games.richthofen import going_home, mission_orders, routes
from immelmann.bots.games.richthofen.mission_goals import Context, MissionGoal
from immelmann.bots.games.richthofen.mission_measures import mission_measures, strafing_due
from immelmann.bots.games.richthofen.reader import RichthofenReader
from immelmann.core.dice import Dice
from immelmann.rules.richthofen.flight import Setting
from immelmann.rules.richthofen.gunnery import Shot
from immelmann.rules.richthofen.parts import Transition
from immelmann.rules.richthofen.state import Plane

_SLACK = 2  # A route may be so many MP shorter than its estimate.
_MOST_GAINED = 8  # A move has at most about so many more MP than the speed before it.


class WrittenMove(NamedTuple):
    """An order, and all that comes of it. `plane` is the aircraft at its end, with its new `measures`.

    `points` are those that the move itself gains, and `success` is the chance that its shot destroys a
    balloon.
    """

    order: str
    plane: Plane
    target: str | None
    hits: float
    harm: float
    risk: float
    measures: dict[str, float]
    points: float
    success: float


def mission_moves(context: Context, goal: MissionGoal, weights: Weights, most: int) -> Iterator[str]:
    """Yield the orders that do most for a mission, and so many at each speed and height.

    There are none while the goal is out of reach, since the grid then holds all that matters.
    """
    own, config, moves = context.own, context.config, context.moves
    settings = _safe_settings(context)
    furthest = settings[0].budget.total if settings else 0
    nearest = routes.distances(goal.goals)[(*own.at, own.facing)]
    if (goal.homeward and own.mission_done) or (goal.name and nearest > furthest + _SLACK):
        return
    # A dive gives more MP for the way home or along a trench, and a second pass must repeat a first.
    passes = [each for mission in config.objectives for each in mission.progress(moves.state).passes]
    again = {(each.speed, each.altitude - own.altitude) for each in passes if each.aircraft == own.id}
    more = [each for each in settings if (each.speed, each.rise) in again]
    if goal.homeward or goal.exact:
        more += settings[:1]
    taken: Counter[object] = Counter()
    for results, index in mission_orders.ranked(context, goal, weights, more):
        taken[results] += 1
        if taken[results] <= most:
            yield results.order(index)


def _safe_settings(context: Context) -> list[Setting]:
    """Return the settings that risk nothing, those with the most MP first."""
    return sorted(
        (each for each in context.moves.settings() if not each.risk), key=lambda each: -each.budget.total
    )


def way_out(context: Context) -> list[str]:
    """Return an order that leaves the board, if there is one and the aircraft has a reason to go."""
    own, moves = context.own, context.moves
    if not (
        context.config.parts.scoring.did_mission(context.state, own.side) or going_home.is_badly_hurt(context)
    ):
        return []
    if (far := routes.to_an_edge()[(*own.at, own.facing)] - _SLACK) > own.speed + _MOST_GAINED:
        return []
    for setting in _safe_settings(context)[:1]:
        if far <= setting.budget.total:
            results = moves.results(setting)
            return [results.order(index) for index in results.exits.nonzero()[0][:1].tolist()]
    return []


def judged(context: Context, reader: RichthofenReader, order: str) -> WrittenMove:
    """Return what an order does, or raise `IllegalOrder`."""
    config, moves, side = context.config, context.moves, context.own.side
    move = moves.judge(order)
    transition = Transition(config, moves.state.with_plane(move.plane), Dice(""))
    risk = move.setting.risk
    for mission, effect in moves.effects(move):
        if effect and effect.risk:
            risk += (1 - risk) * effect.risk
        else:
            mission.flown(transition, moves.plane, effect)
    then = transition.state
    plane = then.planes[context.aircraft]
    fled = plane.status == "left" and not config.parts.scoring.did_mission(then, side)
    measures = mission_measures(config, then, plane)
    strafes = strafing_due(config, then) > strafing_due(config, moves.state)
    measures |= {"aloft": plane.aloft, "fled": fled, "mission_done": plane.mission_done or strafes}
    measures["may_leave"] = strafes or config.parts.scoring.did_mission(then, side)
    measures["ammo"] = max(0, plane.ammo["front"] - strafes) / context.facts.pace
    points = (reader.scored(then) - reader.scored(moves.state)) * sign(side)

    given, taken = moves.shots(move.plane, moves.earned(move, moves.lines_of_fire()))
    if strafes:
        given = [shot for shot in given if shot.aim.gun != "front"]
    success = 0.0
    if measures["balloons"] and (shot := _best([each for each in given if not each.aim.target.aloft])):
        boxes = config.cards[shot.aim.target.id].ratings.max_damage
        success = 1 - (1 - shot.critical) * sum(shot.odds.hits[: boxes - shot.aim.target.hits])
        measures["to_do"] = max(1 / boxes, measures["to_do"] - shot.odds.expected / boxes)
        given = [each for each in given if each.aim.gun != shot.aim.gun]
    given = [each for each in given if each.aim.target.aloft]
    target = best.aim.target.id if (best := _best(given)) else None
    hits, harm = (config.parts.gunnery.expected(shots) for shots in (given, taken))
    return WrittenMove(move.order, plane, target, hits, harm, risk, measures, points, success)


def _best(shots: list[Shot]) -> Shot | None:
    return max(shots, key=lambda shot: shot.odds.expected, default=None)
