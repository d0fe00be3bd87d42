"""The phase in which each aircraft tries to sight its enemies (C3)."""

from functools import partial

from immelmann.core import hexes
from immelmann.core.scenario import enemy_of
from immelmann.rules.circus import board
from immelmann.rules.circus.parts import Phase, Transition
from immelmann.rules.circus.state import Plane

AT_ONCE = 4  # Up to this range, no die is thrown.
FARTHEST = 12
SIGHTS_ON = 4  # This is the highest die that sights.


def chance_in_sight(distance: int, sighted: bool) -> float:
    """Return the chance of having an enemy at the same level in sight, once any die has been thrown."""
    if distance > FARTHEST:
        return 0.0
    return 1.0 if sighted or distance <= AT_ONCE else SIGHTS_ON / 6


class Sighting(Phase):
    """Settles which enemies each aircraft has in sight. It asks for no orders."""

    name = "sight"

    def open(self, transition: Transition) -> None:
        for plane in transition.state.aloft():
            enemies = transition.state.aloft(enemy_of(plane.side))
            sighted = tuple(each.id for each in enemies if self.sees(transition, plane, each))
            transition.change(plane.id, sighted=sighted)

    def sees(self, transition: Transition, plane: Plane, enemy: Plane) -> bool:
        """Return whether an aircraft sights an enemy, or keeps it in sight. Any change or throw is logged."""
        distance = hexes.distance(plane.at, enemy.at)
        name, other = transition.name(plane.id), transition.name(enemy.id)
        log = partial(transition.log, "sight", "C3", aircraft=plane.id, target=enemy.id)
        if enemy.id in plane.sighted:
            if distance > FARTHEST:
                log(f"{name} loses sight of {other}.", sighted=False)
            return distance <= FARTHEST
        if distance > FARTHEST or abs(plane.altitude - enemy.altitude) > board.LEVEL:
            return False
        if distance <= AT_ONCE:
            log(f"{name} sights {other}, close by.", sighted=True)
            return True
        die = transition.dice.roll()
        sees = die <= SIGHTS_ON
        verb = "sights" if sees else "fails to sight"
        detail = f"At {distance} hexes: rolled {die}, needed {SIGHTS_ON} or less."
        log(f"{name} {verb} {other}.", detail=detail, sighted=sees, dice=[die])
        return sees
