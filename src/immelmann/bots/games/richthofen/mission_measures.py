"""How far each aircraft has got with its mission, in the measures that the learned value reads."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from immelmann.bots.facts import Amount, Whole
from immelmann.bots.games.richthofen import routes
from immelmann.bots.games.richthofen.mission_goals import ALONG, carriers, home
from immelmann.core.arrays import Ints
from immelmann.core.scenario import enemy_of
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.missions import balloons, bombing, photographs, strafing
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Plane, State

_A_RUN = 5  # One turn can expect to strafe so many hexes.
# These are the usual MP for a hex of trench, from the enemy's trench to the own edge, and between two passes.
_A_TRENCH_HEX, _THE_WAY_HOME, A_CIRCLE = 2, 20, 14


class Pose(NamedTuple):
    """Where an aircraft is, or each place where it might be."""

    column: Whole
    row: Whole
    facing: Whole
    altitude: Whole

    def mp_to(self, column: Whole, row: int, headings: Sequence[int] = range(6)) -> Ints:
        return routes.mp_to_enter((self.column, self.row), self.facing, (column, row), headings)

    def nearest(self, columns: Sequence[int]) -> Ints:
        apart = abs(np.asarray(self.column)[..., None] - np.asarray(columns))
        nearest: Ints = np.asarray(columns)[apart.argmin(axis=-1)]
        return nearest


class MissionMeasures(NamedTuple):
    """An aircraft's mission. `PositionReader.measure` explains the first four.

    `to_do` is the share of the work at the goal that remains. It takes about `approach` MP to get on with the
    mission, and `to_go` MP to finish it. A second pass must be flown at `goal_speed`. Each of the last four
    is 1 for its own kind.
    """

    at_stake: float = 0
    carried: float = 0
    goal_column: Whole = 0
    goal_row: int = 0
    goal_altitude: Whole = 0
    to_do: float = 0
    approach: ArrayLike = 0
    to_go: ArrayLike = 0
    goal_speed: int = 0
    photographs: int = 0
    strafing: int = 0
    bombing: int = 0
    balloons: int = 0


def _photographs(
    _: GameConfig, mission: photographs.Photographs, state: State, plane: Plane, pose: Pose
) -> MissionMeasures:
    """Put the goal in the nearest hex that would begin a strip, or lengthen the best one."""
    strip, wanted = mission.best(state, plane.id), photographs.wanted(mission.progress(state))
    run, row = photographs.longest(strip.columns if strip else ()), board.TRENCHES[enemy_of(plane.side)]
    ends = {each: way for each, way in ((run.start - 1, -1), (run.stop, 1)) if run and each in wanted}
    column, left = pose.nearest(list(ends) or wanted), max(0, photographs.HEXES - len(run))
    approach: Amount | Ints
    if not left:
        approach = 1 + routes.distances(home(plane).goals)[pose[:3]]
    elif ends:
        # If the trench ends too soon that way, the aircraft will have to turn back.
        short = {each: A_CIRCLE * (each + way * (left - 1) not in wanted) for each, way in ends.items()}
        approach = np.min(
            [pose.mp_to(each, row, ALONG[way]) + short[each] for each, way in ends.items()], axis=0
        )
    else:
        approach = pose.mp_to(column, row)
    to_go = approach + (_A_TRENCH_HEX * left + _THE_WAY_HOME if left else 0)
    altitude = strip.altitude if strip else np.maximum(photographs.LOWEST, pose.altitude)
    to_do, points = left / photographs.HEXES, photographs.POINTS
    return MissionMeasures(points, points * (1 - to_do), column, row, altitude, to_do, approach, to_go)


def _strafing(
    config: GameConfig, mission: strafing.Strafing, state: State, plane: Plane, pose: Pose
) -> MissionMeasures:
    """Put at stake the hexes for which there is time and ammunition."""
    fired_on = mission.under_fire(state, plane.id)
    unmarked = [each for each in mission.unmarked(state) if each not in fired_on]
    bursts = max(0, plane.ammo["front"] - bool(fired_on))
    hexes = min(len(unmarked), _A_RUN * min(config.turns - state.turn, bursts) / config.parts.scale.turns(1))
    column, row = pose.nearest(unmarked or [1]), board.TRENCHES[enemy_of(plane.side)]
    # A run may go either way from the nearest hex, but only over hexes that have not been strafed.
    fresh = np.isin(np.arange(board.COLUMNS + 3), unmarked)
    runs = (np.where(fresh[column + way], pose.mp_to(column + way, row, ALONG[way]), 30) for way in ALONG)
    approach, left = np.minimum(*runs), len(unmarked) / board.COLUMNS
    if unmarked:
        beside = column != pose.column
        approach = np.where(beside, np.minimum(approach, pose.mp_to(column, row)), approach)
    return MissionMeasures(
        hexes * strafing.FOR_A_HEX, 0, column, row, strafing.HIGHEST, left, approach, approach
    )


def _bombing(
    config: GameConfig, mission: bombing.Bombing, state: State, plane: Plane, pose: Pose
) -> MissionMeasures:
    progress = mission.progress(state)
    assert progress.target
    (column, row), points = progress.target, bombing.POINTS
    passes = [each for each in progress.passes if each.aircraft == plane.id]
    if not passes:
        approach, altitude = pose.mp_to(column, row), np.minimum(pose.altitude, bombing.HIGHEST)
        return MissionMeasures(points, 0, column, row, altitude, 1, approach, approach + A_CIRCLE)
    speed, height = passes[-1].speed, passes[-1].altitude
    headings = [each.facing for each in passes if (each.speed, each.altitude) == (speed, height)]
    approach, speed = pose.mp_to(column, row, headings), speed * config.parts.scale.turns(1)
    return MissionMeasures(points, 0, column, row, height, 0.5, approach, approach, speed)


def _balloons(
    config: GameConfig, mission: balloons.Balloons, state: State, _: Plane, pose: Pose
) -> MissionMeasures:
    balloon = state.planes[mission.balloon]
    left = 1 - balloon.hits / config.cards[balloon.id].ratings.max_damage
    approach = pose.mp_to(*balloon.at) - 1
    to_go = approach + A_CIRCLE * left
    return MissionMeasures(balloons.POINTS, 0, *balloon.at, balloon.altitude, left, approach, to_go)


_BY_KIND: dict[str, Callable[..., MissionMeasures]] = {
    "photographs": _photographs,
    "strafing": _strafing,
    "bombing": _bombing,
    "balloons": _balloons,
}


def mission_measures(
    config: GameConfig, state: State, plane: Plane, pose: Pose | None = None
) -> dict[str, Any]:
    """Return the `MissionMeasures` of an aircraft by name, as it is or as it would be in each of some poses.

    They are all 0 if it flies no mission.
    """
    mission = carriers(config, state, plane.side, own=True).get(plane.id) if config.objectives else None
    if mission is None:
        return MissionMeasures()._asdict()
    pose = pose or Pose(*plane.at, plane.facing, plane.altitude)
    return _BY_KIND[mission.kind](config, mission, state, plane, pose)._asdict() | {mission.kind: 1}


def strafing_due(config: GameConfig, state: State) -> float:
    """Return the points that the moving side will score for the trench that it has just flown along (R22)."""
    missions = (each for each in config.objectives if isinstance(each, strafing.Strafing))
    columns = {n for each in missions for plane in state.aloft() for n in each.under_fire(state, plane.id)}
    return strafing.FOR_A_HEX * len(columns)
