"""C4-C6: speed, height and turning."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex
from immelmann.core.words import count
from immelmann.rules.circus import board
from immelmann.rules.circus.notation import CLIMB, DIVE, Plot
from immelmann.rules.circus.ratings import Ratings
from immelmann.rules.circus.state import Plane

MOST_FASTER = 2
MOST_FASTER_DIVING = 3
MOST_SLOWER = 3
OVER_IN_A_DIVE = 2


class TurnMode(NamedTuple):
    name: str
    cost: int
    run: int  # hexes flown before each turn
    give_way: int  # hexes that it goes back when it loses a hex (C7)


class Step(NamedTuple):
    step: str  # F, L, R or exit
    cost: int
    at: Hex
    facing: int


def read_turn_modes(chart: Chart) -> dict[str, TurnMode]:
    return {name: TurnMode(name, *chart.values(name, chart.columns).values()) for name in chart.rows}


def set_off(plane: Plane, ratings: Ratings, change: int, pitch: int) -> Plane:
    """C4, C5: the aircraft at the speed and height that a plot gives it."""
    top, speed = ratings.max_speed - plane.hits, plane.speed + change
    most = MOST_FASTER_DIVING if pitch == DIVE else MOST_FASTER
    if change > most:
        raise IllegalOrder("C4", f"speed may rise by {most}{' in a dive' * (pitch == DIVE)}, not {change}")
    if -change > MOST_SLOWER:
        raise IllegalOrder("C4", f"speed may fall by {MOST_SLOWER}, not {-change}")
    if speed < ratings.min_speed:
        raise IllegalOrder("C4", f"speed {speed} is under the minimum of {ratings.min_speed}")
    if pitch == DIVE:
        if plane.altitude <= board.LEVEL:
            raise IllegalOrder("C5", f"no plot dives from {board.LEVEL:,} ft")
        if speed > top + OVER_IN_A_DIVE:
            raise IllegalOrder("C5", f"a dive allows speed {top + OVER_IN_A_DIVE}, not {speed}")
        return replace(plane, speed=speed, altitude=plane.altitude - board.LEVEL, steps=0, dived=True)
    if pitch == CLIMB and plane.altitude + board.LEVEL > ratings.ceiling:
        raise IllegalOrder("C5", f"no plot climbs past the ceiling of {ratings.ceiling:,} ft")
    if pitch == CLIMB and speed >= top:
        raise IllegalOrder("C5", f"a climb needs speed {top - 1} or less, not {speed}")
    if speed > top:
        must = f"; after the dive it must slow with RS {plane.speed - top} or more" * (plane.speed > top)
        raise IllegalOrder("C4", f"speed {speed} is over the maximum of {top}{must}")
    levels, steps = divmod(plane.steps + pitch, ratings.climb_steps)
    return replace(
        plane, speed=speed, altitude=plane.altitude + levels * board.LEVEL, steps=steps, dived=False
    )


def walk(plane: Plane, mode: TurnMode, plot: Plot) -> list[Step]:
    """C6: the steps of a plot, whole or begun, for an aircraft that has set off."""
    _check_shape(plane, mode, plot)
    cost = sum(leg.hexes for leg in plot.legs) + mode.cost * len(plot.legs[1:]) + plot.exits
    at, facing, spent = plane.at, plane.facing, 0
    steps: list[Step] = []
    for number, leg in enumerate(plot.legs):
        if number:
            steps.append(Step("R" if (leg.facing - facing) % 6 == 1 else "L", mode.cost, at, leg.facing))
        facing = leg.facing
        spent += leg.hexes + (mode.cost if number else 0)
        if spent > plane.speed:
            raise _over(_name(plot, number), cost, plane.speed, mode, plot)
        for flown in range(leg.hexes):
            if not board.holds(hexes.ahead(at, facing)):
                edge = f"leaves the board after {count(flown, 'hex', 'hexes')}, from {hexes.label(at)}"
                raise IllegalOrder("C6", f"{_name(plot, number)} {edge}; to leave, end there with 'exit'")
            at = hexes.ahead(at, facing)
            steps.append(Step("F", 1, at, facing))
    if plot.exits:
        if board.holds(hexes.ahead(at, facing)):
            raise IllegalOrder(
                "C6", f"'exit' needs the edge straight ahead, and {hexes.label(at)} is short of it"
            )
        if cost > plane.speed:
            raise _over("'exit'", cost, plane.speed, mode, plot)
        steps.append(Step("exit", 1, at, facing))
    return steps


def points_left(plane: Plane, steps: Sequence[Step]) -> int:
    return 0 if steps and steps[-1].step == "exit" else plane.speed - sum(step.cost for step in steps)


def fly(plane: Plane, mode: TurnMode, plot: Plot) -> tuple[Plane, list[Step]]:
    """C4, C6: a whole plot spends every point."""
    steps = walk(plane, mode, plot)
    if left := points_left(plane, steps):
        where = f"{_name(plot, len(plot.legs) - 1)} ends" if plot.legs else "the plot has no leg, so it ends"
        spends = _spends(plane.speed - left, plane.speed, mode, plot)
        raise IllegalOrder("C6", f"{where} with {count(left, 'point')} left: {spends}")
    end = steps[-1]
    return replace(plane, at=end.at, facing=end.facing, status="left" if plot.exits else "flying"), steps


def can_stay(plane: Plane, ratings: Ratings, mode: TurnMode, moves: int = 1) -> bool:
    """Whether some plots keep it on the board. The slowest need not be the one, since turns spend points."""

    def stays(flying: Plane, at: Hex, facing: int, run: int, left: int) -> bool:
        if left == 0:
            return moves == 1 or can_stay(replace(flying, at=at, facing=facing), ratings, mode, moves - 1)
        onward = hexes.ahead(at, facing)
        if board.holds(onward) and stays(flying, onward, facing, run + 1, left - 1):
            return True
        may_turn = run >= mode.run and left >= mode.cost
        turns = ((facing + side) % 6 for side in (-1, 1))
        return may_turn and any(stays(flying, at, way, 0, left - mode.cost) for way in turns)

    return any(
        stays(each, plane.at, plane.facing, 0, each.speed) for each in settings(plane, ratings).values()
    )


def settings(plane: Plane, ratings: Ratings) -> dict[tuple[int, int], Plane]:
    """The aircraft as it could set off, by speed and pitch: level and fast first."""
    allowed = {}
    for pitch in (0, CLIMB, DIVE):
        for change in range(MOST_FASTER_DIVING, -MOST_SLOWER - 1, -1):
            try:
                allowed[plane.speed + change, pitch] = set_off(plane, ratings, change, pitch)
            except IllegalOrder:
                continue
    return allowed


def path_summary(steps: Sequence[Step]) -> list[Json]:
    return [
        {"step": step.step, "cost": step.cost, "at": list(step.at), "facing": hexes.FACINGS[step.facing]}
        for step in steps
    ]


def _check_shape(plane: Plane, mode: TurnMode, plot: Plot) -> None:
    if plot.legs and plot.legs[0].facing != plane.facing:
        raise IllegalOrder(
            "C6", f"{_name(plot, 0)} must run along the present facing, {board.ROSE[plane.facing]}"
        )
    for number, (before, leg) in enumerate(zip(plot.legs, plot.legs[1:], strict=False), 1):
        if (leg.facing - before.facing) % 6 not in (1, 5):
            sides = " or ".join(board.ROSE[(before.facing + side) % 6] for side in (-1, 1))
            raise IllegalOrder(
                "C6", f"{_name(plot, number)} must be one hexside from the leg before: {sides}"
            )
        if before.hexes < mode.run:
            needs = f"turn mode {mode.name} flies {count(mode.run, 'hex', 'hexes')} before each turn"
            raise IllegalOrder("C6", f"{_name(plot, number - 1)} is too short to turn after: {needs}")


def _name(plot: Plot, number: int) -> str:
    return f"leg {number + 1} ({plot.legs[number]})"


def _spends(cost: int, speed: int, mode: TurnMode, plot: Plot) -> str:
    turns = f", with each turn costing {mode.cost}" * (len(plot.legs) > 1)
    return f"the plot spends {cost} at speed {speed}{turns}"


def _over(culprit: str, cost: int, speed: int, mode: TurnMode, plot: Plot) -> IllegalOrder:
    over = f"{count(cost - speed, 'point')} over"
    return IllegalOrder("C6", f"{culprit} runs out of points, {over}: {_spends(cost, speed, mode, plot)}")
