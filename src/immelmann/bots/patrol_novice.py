"""The novice's choices in Dawn Patrol, other than its fire. It tails whenever it may, and bluffs by lot."""

from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np

from immelmann.bots.cockpit import Cockpit
from immelmann.bots.picking import pick_place
from immelmann.core import places, squares
from immelmann.core.arrays import Floats
from immelmann.core.places import End
from immelmann.rules.patrol import fields
from immelmann.rules.patrol.gunnery import Gunnery
from immelmann.rules.patrol.places import Places
from immelmann.rules.patrol.splitting import Flown, Maneuvering

_FAR = 15  # squares from every enemy, at which it keeps formation
_HEIGHTS_TRIED = 3
_MANEUVERS_TRIED = 40


def by_lot(cockpit: Cockpit, ends: list[End]) -> list[End]:
    """The best shots first, and otherwise in any order."""
    cockpit.luck.shuffle(ends)
    return sorted(ends, key=lambda end: -end.hits)


def disarmed(cockpit: Cockpit) -> bool:
    sheet, shortest = cockpit.own.sheet, min(Gunnery.bursts.values())
    return all(points < shortest for points in sheet.ammo.values()) and not any(sheet.drums.values())


def declare(cockpit: Cockpit) -> str:
    order = cockpit.orders()[0]
    engaged = any(squares.distance(cockpit.own.at, each.at) < _FAR for each in cockpit.enemies)
    return "none" if engaged and order.startswith("formation") else order


def cards(cockpit: Cockpit) -> str:
    if cockpit.config.phase(cockpit.state).hand_size(cockpit.state, cockpit.aircraft):
        return next(cockpit.game.legal(cockpit.aircraft))
    return cockpit.luck.choice(cockpit.orders())


def maneuver(cockpit: Cockpit) -> str:
    """A tailer copies the card if he can, and a leader flies straight. Others take a small form by lot."""
    state, choice = cockpit.state, Maneuvering(cockpit.config, cockpit.state, cockpit.own)
    if cockpit.aircraft not in state.quarries:
        first = list(islice(choice, 6 if cockpit.aircraft in state.hidden else 1))
        return cockpit.luck.choice(first).order if first else cockpit.orders()[0]
    quarry = state.planes[state.quarries[cockpit.aircraft]]
    copies = choice.of_card(choice.quarrys.card) if choice.quarrys else ()
    options = list(islice(copies, _MANEUVERS_TRIED)) or list(islice(choice, _MANEUVERS_TRIED))

    def badness(flown: Flown) -> tuple[bool, bool, int]:
        apart = squares.distance(flown.plane.at, quarry.at)
        return choice.verdict(flown) == "reversed", flown.plane.facing != quarry.facing, apart

    return min(options, key=badness).order if options else cockpit.orders()[0]


def _fastest(cockpit: Cockpit, facing: int | None, ends: list[End]) -> list[End]:
    return sorted(by_lot(cockpit, ends), key=lambda end: (-end.hits, end.facing != facing, -end.speed))


def _level_first(choice: places.Places) -> Floats:
    """Of equal moves, it keeps its height."""
    return -abs(choice.altitude - choice.mover.altitude) / 1e9


def _inside(cockpit: Cockpit, choice: places.Places) -> Floats:
    return np.where(cockpit.theatre.cramped(choice.column, choice.row), 0.0, 1.0)[:, None]


def move(cockpit: Cockpit) -> str:
    moves, state, heights = cockpit.moves, cockpit.state, Places.heights(cockpit.moves)
    moved = [each.altitude for each in cockpit.enemies if each.id in state.moved]
    in_range = [height for height in heights if any(abs(height - each) <= fields.RANGE for each in moved)]

    def shooting(choice: places.Places) -> Floats:
        hits: Floats = np.maximum.reduce([np.zeros(choice.open.shape), *choice.hits.values()])
        return hits * _inside(cockpit, choice) + _level_first(choice)

    if in_range and (near := Places(moves, in_range, 0)).hits and (shooting(near) * near.open).max() > 0:
        return pick_place(cockpit, near, shooting, partial(_fastest, cockpit, None))
    leader = state.planes.get(state.leaders.get(cockpit.aircraft))
    goal = leader or cockpit.enemies[0]
    east, south = (
        at - 2 * way * bool(leader) for at, way in zip(goal.at, squares.DIRECTIONS[goal.facing], strict=True)
    )

    def closing(choice: places.Places) -> Floats:
        gap = np.maximum(abs(choice.column - east), abs(choice.row - south))[:, None]
        rise = abs(choice.altitude - goal.altitude) / fields.SQUARE
        nearness: Floats = -gap - rise + _level_first(choice)
        return nearness + 1e3 * (not leader) * _inside(cockpit, choice)

    tried = sorted(heights, key=lambda height: abs(height - goal.altitude))[
        : None if state.bound else _HEIGHTS_TRIED
    ]
    choice = Places(moves, tried, 1)
    if state.bound and not choice.open.any():
        return "fall"
    order = pick_place(cockpit, choice, closing, partial(_fastest, cockpit, leader and leader.facing))
    return order + " escape" * (
        disarmed(cockpit) and cockpit.own.status == "flying" and not cockpit.own.escaping
    )


CHOICES: dict[str, Callable[[Cockpit], str]] = {
    "declare": declare,
    "cards": cards,
    "maneuver": maneuver,
    "move": move,
}
