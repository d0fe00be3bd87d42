"""Decides which aircraft flies each mission, where it wants to be, and which enemies matter most."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from immelmann.bots.context import DecisionContext
from immelmann.bots.games.richthofen import routes
from immelmann.core import hexes
from immelmann.core.scenario import SIDES, Side, enemy_of
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.gunnery import gun_fault
from immelmann.rules.richthofen.missions import balloons, bombing, photographs, strafing
from immelmann.rules.richthofen.parts import GameConfig, Mission
from immelmann.rules.richthofen.state import Plane, State
from immelmann.rules.richthofen.tables.moves import Moves

Context = DecisionContext[GameConfig, State, Plane, Moves]

# The facings that lead east and west along a trench, from odd and even columns.
ALONG = {1: (2, 1), -1: (4, 5)}
_A_RUN = 4  # the hexes of trench that one move can expect to strafe
_A_GUESS = 4  # the hexes from a bomber, and from the trench, at which its target is taken to be
# The points that each kind of mission can expect while it is open.
_PROMISE = {"photographs": 10, "bombing": 10, "balloons": 8, "strafing": 6}


class MissionGoal(NamedTuple):
    """Where an aircraft wants to end its move, and at which `altitudes`, the best first.

    If it is `exact`, the move must end on a goal and not merely near one. `homeward` means that it wants to
    leave by its own edge. `hit_weight` is what a hit that it gives counts for. `name` is a pilot's
    word for a goal that serves a mission.
    """

    goals: routes.Goals
    altitudes: tuple[int, ...]
    exact: bool = False
    homeward: bool = False
    hit_weight: float = 1
    name: str = ""


def carriers(config: GameConfig, state: State, side: Side, own: bool = False) -> dict[str, Mission]:
    """Return the mission that each aircraft of this side is to fly.

    One aircraft flies each, which for all but a balloon is a two-seater if possible. With no enemy in the
    air, all that can do so join in the shooting. Only a side's `own` bots know whose guns work.
    """
    found: dict[str, Mission] = {}
    for mission in (each for each in config.objectives if each.side == side):
        able = [plane for plane in mission.fliers(config, state) if plane.id not in found]
        needs_guns = mission.kind in ("strafing", "balloons")
        if needs_guns and own:
            able = [plane for plane in able if not gun_fault(plane, config.cards[plane.id].guns[0])]
        able.sort(key=lambda plane: config.cards[plane.id].two_seater == (mission.kind == "balloons"))
        unopposed = needs_guns and not state.aloft(enemy_of(side))
        found |= {plane.id: mission for plane in (able if unopposed else able[:1])}
    return found


def expected_mission_lead(config: GameConfig, state: State) -> float:
    """Return the points by which the Allies can expect to lead in the missions that are yet to be flown."""
    if not config.objectives:
        return 0
    left: float = 1 - (state.turn / config.turns) ** 3
    allied, german = (set(carriers(config, state, side).values()) for side in SIDES)
    return left * (sum(_PROMISE[each.kind] for each in allied) - sum(_PROMISE[each.kind] for each in german))


def home(plane: Plane) -> MissionGoal:
    """Return the goal of leaving by the aircraft's own edge."""
    return MissionGoal(
        _own_edge(plane.side), (plane.altitude, plane.altitude - 200), homeward=True, name="home"
    )


@cache
def _own_edge(side: Side) -> routes.Goals:
    row = 1 if side == "allied" else board.ROWS
    places = ((column, row) for column in range(3, board.COLUMNS - 1))
    poses = ((at, facing) for at in places for facing in range(6))
    return frozenset((*pose, 0.0) for pose in poses if board.faces_own_edge(*pose, side))


def _photographs(mission: photographs.Photographs, state: State, plane: Plane) -> MissionGoal:
    """Return the goal of lengthening the aircraft's best strip, or of beginning one, or of going home."""
    if mission.has_them_all(state, plane.id):
        return home(plane)
    strip, wanted = mission.best(state, plane.id), photographs.wanted(mission.progress(state))
    run = photographs.longest(strip.columns) if strip else None
    starts = ((run.stop, 1), (run.start - 1, -1)) if run else ((c, way) for c in wanted for way in (1, -1))
    goals = {
        (at, facing, 0.0 if run or column + way * (photographs.HEXES - 1) in wanted else 8.0)
        for column, way in starts
        if column in wanted
        for at, facing, _ in routes.facing_into(board.trench(enemy_of(plane.side), [column])[0], ALONG[way])
    }
    altitude = strip.altitude if strip else max(photographs.LOWEST, plane.altitude)
    return MissionGoal(frozenset(goals), (altitude,), name="the trench")


def _strafing(mission: strafing.Strafing, state: State, plane: Plane) -> MissionGoal:
    """Return the goal of ending on the trench, facing hexes that have not been strafed."""
    unmarked, goals = set(mission.unmarked(state)), set()
    for at in board.trench(enemy_of(plane.side), range(2, board.COLUMNS)):
        for way, facings in ALONG.items():
            if ahead := sum(at[0] + way * step in unmarked for step in range(1, _A_RUN + 1)):
                goals.add((at, facings[1 - at[0] % 2], 3.0 * (_A_RUN - ahead)))
    return MissionGoal(
        frozenset(goals), (min(plane.altitude, strafing.HIGHEST),), exact=True, name="the trench"
    )


def _bombing(mission: bombing.Bombing, state: State, plane: Plane) -> MissionGoal:
    """Return the goal of facing the target, on the heading of an earlier pass if one will serve."""
    progress, altitude = mission.progress(state), min(plane.altitude, bombing.HIGHEST)
    assert progress.target
    level = plane.id, altitude, plane.speed
    made = tuple(
        each.facing for each in progress.passes if (each.aircraft, each.altitude, each.speed) == level
    )
    goals = routes.facing_into(progress.target, made) or routes.facing_into(progress.target)
    return MissionGoal(goals, (altitude,), name="the target")


def _balloons(mission: balloons.Balloons, state: State, plane: Plane) -> MissionGoal:
    """Return the goal of facing the balloon from four hexes off, level with it or a little below."""
    balloon = state.planes[mission.balloon]
    goals = routes.facing_into(balloon.at, hexes_off=4)
    return MissionGoal(goals, (balloon.altitude, balloon.altitude - 100), hit_weight=2, name="the balloon")


_GOALS: dict[str, Callable[..., MissionGoal]] = {
    "photographs": _photographs,
    "strafing": _strafing,
    "bombing": _bombing,
    "balloons": _balloons,
}


def goal_of(context: Context) -> MissionGoal | None:
    """Return the goal of the deciding aircraft, or None if it is free to fight."""
    config, state, own = context.config, context.state, context.own
    if not config.objectives:
        return None
    if mission := carriers(config, state, own.side, own=True).get(own.id):
        return _GOALS[mission.kind](mission, state, own)
    spent = config.cards[own.id].two_seater or gun_fault(own, "front")
    if own.mission_done and own.status == "flying" and (spent or len(state.aloft(own.side)) == 1):
        return home(own)
    burning = (each for each in state.planes.values() if each.status == "burning")
    if any(hexes.distance(own.at, each.at) <= own.speed + 4 for each in burning):
        # Only a listing of its paths can tell which keep clear of the flames.
        towards = routes.facing_into(context.enemies[0].at if context.enemies else (21, 18), hexes_off=3)
        return MissionGoal(towards, (own.altitude, own.altitude - 300, own.altitude + 300))
    return None


def with_targets_guessed(config: GameConfig, state: State, side: Side) -> State:
    """Return the state with each enemy bomber's secret target put a little ahead of it, behind the trench.

    The lot that an imagined game draws would send a defender to guard the wrong place.
    """
    for aircraft, mission in carriers(config, state, enemy_of(side)).items():
        if isinstance(mission, bombing.Bombing):
            bomber = state.planes[aircraft]
            column, row = hexes.shift(
                bomber.at, *(_A_GUESS * each for each in hexes.DIRECTIONS[bomber.facing])
            )
            rows = sorted(board.row_behind_trench(side, depth) for depth in (_A_GUESS, 3 * _A_GUESS))
            target = min(max(column, 1), board.COLUMNS), min(max(row, rows[0]), rows[1])
            state = mission.with_progress(state, target=target, passes=())
    return state


def priorities(context: Context) -> dict[str, float]:
    """Return what a hit on each enemy counts for, if not 1.

    The enemy's carriers count most, and then the enemies that are nearest to our own carriers.
    """
    config, state, side = context.config, context.state, context.own.side
    if not config.objectives:
        return {}
    wards = [state.planes[each] for each in carriers(config, state, side)]
    threats = (min(context.enemies, key=lambda enemy: context.facts.distance(ward, enemy)) for ward in wards)
    return {each.id: 1.3 for each in threats} | dict.fromkeys(carriers(config, state, enemy_of(side)), 1.6)
