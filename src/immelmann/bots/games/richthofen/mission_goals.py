"""Richthofen's missions: who flies each, where it wants to be, and who guards or hunts that aircraft."""

from typing import Any, NamedTuple

from immelmann.bots.context import DecisionContext
from immelmann.bots.games.richthofen import routes
from immelmann.core import hexes
from immelmann.core.scenario import Side, enemy_of
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.gunnery import fault
from immelmann.rules.richthofen.mission import Mission, trench
from immelmann.rules.richthofen.missions import balloons, bombing, photographs, strafing
from immelmann.rules.richthofen.moves import Moves
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Plane, State

Context = DecisionContext[GameConfig, State, Plane, Moves]

# The facings that lead east and west along a trench, from odd and even columns.
_ALONG = {1: (2, 1), -1: (4, 5)}
_A_RUN = 4  # hexes of trench in a move
_PROMISE = {
    "photographs": 10,
    "bombing": 10,
    "balloons": 8,
    "strafing": 6,
}  # points to expect while it is open


class MissionGoal(NamedTuple):
    goals: routes.Goals
    altitudes: tuple[int, ...]  # the best first
    exact: bool = False  # it must end on a goal, and not merely near one
    homeward: bool = False
    keen: float = 1  # what its hits count for


def carriers(config: GameConfig, state: State, side: Side, own: bool = False) -> dict[str, Mission]:
    """One aircraft for each mission, two-seaters first. Only a side's `own` bots know whose guns work."""
    found: dict[str, Mission] = {}
    for mission in (each for each in config.objectives if each.side == side):
        able = [plane for plane in mission.fliers(config, state) if plane.id not in found]
        if mission.kind in ("strafing", "balloons"):
            cards = config.cards
            able = [
                plane
                for plane in able
                if not (own and all(fault(plane, gun) for gun in cards[plane.id].guns[:1]))
            ]
        able.sort(key=lambda plane: config.cards[plane.id].two_seater == (mission.kind == "balloons"))
        unopposed = mission.kind in ("strafing", "balloons") and not state.aloft(enemy_of(side))
        found |= {plane.id: mission for plane in (able if unopposed else able[:1])}
    return found


def promise(config: GameConfig, state: State) -> float:
    """The Allies' lead in missions that are yet to be flown."""
    if not config.objectives:
        return 0
    left: float = 1 - (state.turn / config.turns) ** 3
    sides: tuple[tuple[Side, int], ...] = ("allied", 1), ("german", -1)
    return left * sum(
        sign * _PROMISE[m.kind] for side, sign in sides for m in set(carriers(config, state, side).values())
    )


def _home(plane: Plane) -> MissionGoal:
    row = 1 if plane.side == "allied" else board.ROWS
    places = ((column, row) for column in range(3, board.COLUMNS - 1))
    goals = frozenset((at, f, 0.0) for at in places for f in range(6) if board.is_own_edge(at, f, plane.side))
    return MissionGoal(goals, (plane.altitude, plane.altitude - 200), homeward=True)


def _photographs(mission: photographs.Photographs, state: State, plane: Plane) -> MissionGoal:
    if mission.has_them_all(state, plane.id):
        return _home(plane)
    strip, wanted = mission.best(state, plane.id), photographs.wanted(mission.progress(state))
    run = photographs.longest(strip.columns) if strip else None
    starts = ((run.stop, 1), (run.start - 1, -1)) if run else ((c, way) for c in wanted for way in (1, -1))
    goals = {
        (at, facing, 0.0 if run or column + way * (photographs.HEXES - 1) in wanted else 8.0)
        for column, way in starts
        if column in wanted
        for at, facing, _ in routes.facing_into(trench(enemy_of(plane.side), [column])[0], _ALONG[way])
    }
    return MissionGoal(
        frozenset(goals), (strip.altitude if strip else max(photographs.LOWEST, plane.altitude),)
    )


def _strafing(mission: strafing.Strafing, state: State, plane: Plane) -> MissionGoal:
    unmarked, goals = set(mission.unmarked(state)), set()
    for at in trench(enemy_of(plane.side), range(2, board.COLUMNS)):
        for way, facings in _ALONG.items():
            if ahead := sum(at[0] + way * step in unmarked for step in range(1, _A_RUN + 1)):
                goals.add((at, facings[at[0] % 2 == 0], 3.0 * (_A_RUN - ahead)))
    return MissionGoal(frozenset(goals), (min(plane.altitude, strafing.HIGHEST),), exact=True)


def _bombing(mission: bombing.Bombing, state: State, plane: Plane) -> MissionGoal:
    progress, altitude = mission.progress(state), min(plane.altitude, bombing.HIGHEST)
    assert progress.target
    made = tuple(
        p.facing
        for p in progress.passes
        if (p.aircraft, p.altitude, p.speed) == (plane.id, altitude, plane.speed)
    )
    goals = routes.facing_into(progress.target, made) or routes.facing_into(progress.target)
    return MissionGoal(goals, (altitude,))


def _balloons(mission: balloons.Balloons, state: State, plane: Plane) -> MissionGoal:
    balloon = state.planes[mission.balloon]
    return MissionGoal(
        routes.facing_into(balloon.at, hexes_off=4), (balloon.altitude, balloon.altitude - 100), keen=2
    )


_GOALS: dict[str, Any] = {
    "photographs": _photographs,
    "strafing": _strafing,
    "bombing": _bombing,
    "balloons": _balloons,
}


def goal_of(context: Context) -> MissionGoal | None:
    """None for an aircraft that is free to fight."""
    config, state, own = context.config, context.state, context.own
    if not config.objectives:
        return None
    if mission := carriers(config, state, own.side, own=True).get(own.id):
        return _GOALS[mission.kind](mission, state, own)  # type: ignore[no-any-return]
    spent = config.cards[own.id].two_seater or fault(own, "front")
    if own.mission_done and own.status == "flying" and (spent or len(state.aloft(own.side)) == 1):
        return _home(own)
    burning = (each for each in state.planes.values() if each.status == "burning")
    if any(hexes.distance(own.at, each.at) <= own.speed + 4 for each in burning):
        # Only a listing of its paths can tell which keep clear of the flames.
        towards = routes.facing_into(context.enemies[0].at if context.enemies else (21, 18), hexes_off=3)
        return MissionGoal(towards, (own.altitude, own.altitude - 300, own.altitude + 300))
    return None


def priorities(context: Context) -> dict[str, float]:
    """What a hit on each enemy counts for. Hunt his carriers, and those of his that are nearest to ours."""
    config, state, side = context.config, context.state, context.own.side
    if not config.objectives:
        return {}
    wards = [state.planes[each] for each in carriers(config, state, side)]
    threats = (min(context.enemies, key=lambda enemy: context.facts.distance(ward, enemy)) for ward in wards)
    return {each.id: 1.3 for each in threats} | dict.fromkeys(carriers(config, state, enemy_of(side)), 1.6)
