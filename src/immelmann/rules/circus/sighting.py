"""C3: sighting."""

from immelmann.core import hexes
from immelmann.core.scenario import enemy_of
from immelmann.rules.circus import board
from immelmann.rules.circus.fight import Phase, Play
from immelmann.rules.circus.state import Plane

AT_ONCE = 4
FARTHEST = 12
SIGHTS_ON = 4


class Sighting(Phase):
    name = "sight"

    def open(self, play: Play) -> None:
        for plane in play.state.aloft():
            enemies = play.state.aloft(enemy_of(plane.side))
            play.change(plane.id, sighted=tuple(each.id for each in enemies if _sees(play, plane, each)))


def _sees(play: Play, plane: Plane, enemy: Plane) -> bool:
    distance = hexes.distance(plane.at, enemy.at)
    name, other = play.fight.name(plane.id), play.fight.name(enemy.id)
    if enemy.id in plane.sighted:
        if distance > FARTHEST:
            play.tell(
                "sight", "C3", f"{name} loses sight of {other}.", plane.id, target=enemy.id, sighted=False
            )
        return distance <= FARTHEST
    if distance > FARTHEST or abs(plane.altitude - enemy.altitude) > board.LEVEL:
        return False
    if distance <= AT_ONCE:
        play.tell("sight", "C3", f"{name} sights {other}, close by.", plane.id, target=enemy.id, sighted=True)
        return True
    die = play.dice.roll()
    sees = die <= SIGHTS_ON
    text = f"{name} {'sights' if sees else 'fails to sight'} {other} at {distance} hexes, on a {die}."
    play.tell("sight", "C3", text, plane.id, target=enemy.id, sighted=sees, dice=[die])
    return sees
