"""P10: what may keep a man from firing on an aircraft. `targets` finds each man's shots from this."""

from immelmann.core import squares
from immelmann.rules.patrol.gunnery import Aim
from immelmann.rules.patrol.state import Plane


class Sighting:
    """The part that says whether a shot within range is possible.

    `most_on_one` is the most pilots who fire on one target, if the next has another shot.
    """

    most_on_one = 2

    def can_fire(self, plane: Plane, pilot: bool) -> bool:
        """Return whether the pilot, or else the observer, is in a state to fire (P14, P15)."""
        if pilot:
            return plane.flies_normally and plane.sheet.pilot == "fit"
        return not (plane.out_of_control or plane.sheet.observer_out)

    def bears(self, aim: Aim) -> bool:
        """Return whether the target is in the field of fire (P8)."""
        return aim.station.covers(aim.firer, aim.target)

    def blockers(self, aim: Aim) -> list[Plane]:
        """Return the aircraft that are in the way of a shot."""
        others = (each for each in aim.state.moved_planes() if each.id not in (aim.firer.id, aim.target.id))
        return [each for each in others if _is_between(aim.firer, each, aim.target)]

    def is_crowded(self, aim: Aim) -> bool:
        """Return whether as many other pilots as may fire on the target have already named it."""
        others = (each for each in aim.state.moved_planes() if each.id != aim.firer.id)
        return sum(each.target == aim.target.id for each in others) >= self.most_on_one


def _is_between(one: Plane, third: Plane, other: Plane) -> bool:
    """Return whether the third is at the midpoint, or between the two in one square or in one level row."""
    places = [(*each.at, each.altitude) for each in (one, third, other)]
    if all(a + c == 2 * b for a, b, c in zip(*places, strict=True)):
        return True
    if one.at == third.at == other.at:
        return (third.altitude - one.altitude) * (other.altitude - third.altitude) > 0
    if not one.altitude == third.altitude == other.altitude or third.at in (one.at, other.at):
        return False
    way = squares.bearing(one.at, 0, third.at)
    return way % 45 == 0 and way == squares.bearing(third.at, 0, other.at)
