"""C3: sighting."""

from immelmann.core import hexes
from immelmann.core.scenario import enemy_of
from immelmann.rules.circus import board
from immelmann.rules.circus.parts import Phase, Transition
from immelmann.rules.circus.state import Plane

AT_ONCE = 4
FARTHEST = 12
SIGHTS_ON = 4


class Sighting(Phase):
    name = "sight"

    def open(self, transition: Transition) -> None:
        for plane in transition.state.aloft():
            enemies = transition.state.aloft(enemy_of(plane.side))
            transition.change(
                plane.id, sighted=tuple(each.id for each in enemies if _sees(transition, plane, each))
            )


def _sees(transition: Transition, plane: Plane, enemy: Plane) -> bool:
    distance = hexes.distance(plane.at, enemy.at)
    name, other = transition.name(plane.id), transition.name(enemy.id)
    if enemy.id in plane.sighted:
        if distance > FARTHEST:
            transition.log(
                "sight", "C3", f"{name} loses sight of {other}.", plane.id, target=enemy.id, sighted=False
            )
        return distance <= FARTHEST
    if distance > FARTHEST or abs(plane.altitude - enemy.altitude) > board.LEVEL:
        return False
    if distance <= AT_ONCE:
        transition.log(
            "sight", "C3", f"{name} sights {other}, close by.", plane.id, target=enemy.id, sighted=True
        )
        return True
    die = transition.dice.roll()
    sees = die <= SIGHTS_ON
    text = f"{name} {'sights' if sees else 'fails to sight'} {other} at {distance} hexes, on a {die}."
    transition.log("sight", "C3", text, plane.id, target=enemy.id, sighted=sees, dice=[die])
    return sees
