"""P7-P9: range, fields of fire and angles of attack."""

from collections.abc import Callable
from typing import NamedTuple

from immelmann.core import squares
from immelmann.core.squares import Square
from immelmann.rules.patrol.ratings import Gun
from immelmann.rules.patrol.state import Nose, Plane

SQUARE = 100
RANGE = 500
FORMATION = 500
NOSE_CONE = 22.5
TAIL_CONE = 45


class Pose(NamedTuple):
    at: Square
    facing: int
    altitude: int
    nose: Nose = "level"
    gliding: bool = False


def pose(plane: Plane) -> Pose:
    return Pose(plane.at, plane.facing, plane.altitude, plane.nose, plane.status == "gliding")


def range_between(one: Pose, other: Pose) -> int:
    return SQUARE * squares.distance(one.at, other.at) + abs(one.altitude - other.altitude)


def off_the_nose(own: Pose, other: Pose) -> float:
    return abs(squares.bearing(own.at, own.facing, other.at))


def pointing_at(own: Pose, other: Pose) -> Nose:
    """The nose that would point at another in the same square."""
    return "level" if own.altitude == other.altitude else "up" if other.altitude > own.altitude else "down"


def forward_field(firer: Pose, target: Pose) -> bool:
    if firer.at == target.at:
        return firer.nose == pointing_at(firer, target) != "level"
    return firer.nose == "level" and off_the_nose(firer, target) <= NOSE_CONE


def rear_field(firer: Pose, target: Pose) -> bool:
    if firer.at == target.at:
        return target.altitude > firer.altitude
    bearing = off_the_nose(firer, target)
    return bearing > 45 and (bearing < 180 or target.altitude > firer.altitude)


def angle(firer: Pose, target: Pose, by_the_nose: bool) -> str:
    if firer.at == target.at:
        if not by_the_nose:
            return "bottom"
        if target.nose != "level":
            return "tail" if target.nose == firer.nose else "head-on"
        return "top" if firer.nose == "down" else "bottom"
    if target.nose != "level":
        return "side"
    bearing = off_the_nose(target, firer)
    return "head-on" if bearing <= NOSE_CONE else "tail" if bearing >= 180 - TAIL_CONE else "side"


def on_the_tail(follower: Pose, ahead: Pose, within: int) -> bool:
    """P16, H1: the zone from which one aircraft may follow another."""
    across = SQUARE * squares.distance(follower.at, ahead.at)
    return (
        0 < range_between(follower, ahead) <= within
        and abs(follower.altitude - ahead.altitude) <= across
        and off_the_nose(ahead, follower) >= 180 - TAIL_CONE
    )


def in_formation(wingman: Pose, leader: Pose) -> bool:
    return on_the_tail(wingman, leader, FORMATION)


class Shift(NamedTuple):
    name: str
    value: int
    rule: str


class Station(NamedTuple):
    """A way of firing."""

    name: str  # as in orders
    guns: tuple[Gun, ...]
    covers: Callable[[Pose, Pose], bool]
    shifts: Callable[[Pose, Pose], tuple[Shift, ...]] = lambda firer, target: ()

    def bears(self, firer: Pose, target: Pose) -> bool:
        return range_between(firer, target) <= RANGE and self.covers(firer, target)


FORWARD = Station("fire", ("deck", "wing"), forward_field)
REAR = Station("rear", ("rear",), rear_field, lambda firer, target: (Shift("observer", -1, "P11"),))
