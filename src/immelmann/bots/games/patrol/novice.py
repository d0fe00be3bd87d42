"""The novice's choices in Dawn Patrol, other than its fire. It tails whenever it may, and bluffs by lot."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import cast

import numpy as np

from immelmann.bots.games.patrol.move_grid import TableMoveGrid
from immelmann.bots.grid_tactics import GridTactics
from immelmann.bots.move_grid import End, MoveGrid
from immelmann.core import squares
from immelmann.core.arrays import Floats
from immelmann.rules.patrol import fields
from immelmann.rules.patrol.cards import Cards
from immelmann.rules.patrol.gunnery import Gunnery
from immelmann.rules.patrol.moves import Moves
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.splitting import Flown, Maneuvering
from immelmann.rules.patrol.state import Plane, State

Context = GridTactics[GameConfig, State, Plane, Moves]

_FAR = 15  # squares from every enemy, at which it keeps formation
_HEIGHTS_TRIED = 3
_MANEUVERS_TRIED = 40


def disarmed(context: Context) -> bool:
    sheet, shortest = context.own.sheet, min(Gunnery.bursts.values())
    return all(points < shortest for points in sheet.ammo.values()) and not any(sheet.drums.values())


def declare(context: Context) -> str:
    order = context.orders()[0]
    engaged = any(squares.distance(context.own.at, each.at) < _FAR for each in context.enemies)
    return "none" if engaged and order.startswith("formation") else order


def hand_size(context: Context) -> int:
    """Return the number of cards that a tailer must choose, or 0 for an aircraft that hides one card."""
    return cast(Cards, context.config.phase(context.state)).hand_size(context.state, context.aircraft)


def cards(context: Context) -> str:
    if hand_size(context):
        return next(context.game.legal(context.aircraft))
    return context.rng.choice(context.orders())


def maneuver(context: Context) -> str:
    """A tailer copies the card if he can, and a leader flies straight. Others take a small form by lot."""
    state, choice = context.state, Maneuvering(context.config, context.state, context.own)
    if context.aircraft not in state.quarries:
        first = list(islice(choice, 6 if context.aircraft in state.hidden else 1))
        return context.rng.choice(first).order if first else context.orders()[0]
    quarry = state.planes[state.quarries[context.aircraft]]
    copies = choice.of_card(choice.quarrys.card) if choice.quarrys else ()
    options = list(islice(copies, _MANEUVERS_TRIED)) or list(islice(choice, _MANEUVERS_TRIED))

    def badness(flown: Flown) -> tuple[bool, bool, int]:
        apart = squares.distance(flown.plane.at, quarry.at)
        return choice.verdict(flown) == "reversed", flown.plane.facing != quarry.facing, apart

    return min(options, key=badness).order if options else context.orders()[0]


def _fastest(context: Context, facing: int | None, ends: list[End]) -> list[End]:
    return sorted(context.shots_first(ends), key=lambda end: (-end.hits, end.facing != facing, -end.speed))


def _level_first(choice: MoveGrid) -> Floats:
    """Of equal moves, it keeps its height."""
    return -abs(choice.altitude - choice.mover.altitude) / 1e9


def _inside(context: Context, choice: MoveGrid) -> Floats:
    return np.where(context.facts.cramped(choice.column, choice.row), 0.0, 1.0)[:, None]


def move(context: Context) -> str:
    moves, state, heights = context.moves, context.state, TableMoveGrid.heights(context.moves)
    moved = [each.altitude for each in context.enemies if each.id in state.moved]
    in_range = [height for height in heights if any(abs(height - each) <= fields.RANGE for each in moved)]

    def shooting(choice: MoveGrid) -> Floats:
        hits: Floats = np.maximum.reduce([np.zeros(choice.open.shape), *choice.hits.values()])
        return hits * _inside(context, choice) + _level_first(choice)

    near = TableMoveGrid(moves, in_range, 0) if in_range else None
    if near and near.hits and (shooting(near) * near.open).max() > 0:
        return context.select_order(near, shooting, partial(_fastest, context, None))
    leader = state.planes.get(state.leaders.get(context.aircraft, ""))
    goal = leader or context.enemies[0]
    east, south = (
        at - 2 * way * bool(leader) for at, way in zip(goal.at, squares.DIRECTIONS[goal.facing], strict=True)
    )

    def closing(choice: MoveGrid) -> Floats:
        gap = np.maximum(abs(choice.column - east), abs(choice.row - south))[:, None]
        rise = abs(choice.altitude - goal.altitude) / fields.SQUARE
        nearness: Floats = -gap - rise + _level_first(choice)
        return nearness + 1e3 * (not leader) * _inside(context, choice)

    tried = sorted(heights, key=lambda height: abs(height - goal.altitude))[
        : None if state.bound else _HEIGHTS_TRIED
    ]
    choice = TableMoveGrid(moves, tried, 1)
    if state.bound and not choice.open.any():
        return "fall"
    order = context.select_order(
        choice, closing, partial(_fastest, context, leader.facing if leader else None)
    )
    if disarmed(context) and context.own.status == "flying" and not context.own.escaping:
        return order + " escape"
    return order


CHOICES: dict[str, Callable[[Context], str]] = {
    "declare": declare,
    "cards": cards,
    "maneuver": maneuver,
    "move": move,
}
