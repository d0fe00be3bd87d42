"""Says which of the rules in play the tables can stand in for.

For any other, the referee's own code is run.
"""

from functools import cache
from typing import TypeVar

from immelmann.rules.patrol.flight import Flight, Limits
from immelmann.rules.patrol.gunnery import FORWARD, REAR, Gunnery
from immelmann.rules.patrol.judging import MoveJudge
from immelmann.rules.patrol.parts import Parts
from immelmann.rules.patrol.sighting import Sighting
from immelmann.rules.patrol.tailing import shaken_off

T = TypeVar("T")

_trusted: list[object] = [Gunnery, FORWARD, REAR, Sighting, shaken_off, MoveJudge]


def fits_tables(rule: T) -> T:
    """Declare that a variant's layer, station or attack restriction depends only on what the tables allow
    for.

    This is only for speed, and a variant that leaves it out plays the same. A layer over gunnery, or a
    station, may depend on the guns, the burst, a matched card, where one aircraft is from the other, and each
    one's facing, nose and gliding. An attack restriction may not depend on where or how the mover ends. A
    layer over `Moves` may refuse only what its `cards` and `destination` leave out.
    """
    _trusted.append(rule)
    return rule


@cache
def _has_trusted_layers(part: type) -> bool:
    """Return whether each class that gives a part some method has been declared to fit the tables."""
    layers = (each for each in part.__mro__ if any(not key.startswith(("__", "_abc")) for key in vars(each)))
    return all(each in _trusted for each in layers)


def can_share_shots(parts: Parts) -> bool:
    """Return whether all the rules of fire in play are known to depend on nothing but a table's key."""
    layers = _has_trusted_layers(type(parts.gunnery)) and _has_trusted_layers(type(parts.sighting))
    return layers and all(each in _trusted for each in (*parts.gunnery.stations, *parts.attack_restrictions))


def allows_every_end(judge: MoveJudge) -> bool:
    """Return whether no variant has wrapped `Flight.check_end`. If one has, each end must be put to it."""
    return type(judge.config.parts.flight).check_end is Flight.check_end


def allows_every_path(judge: MoveJudge) -> bool:
    """Return whether the judge is known to accept every path that the tables find within its limits."""
    return _has_trusted_layers(type(judge)) and type(judge.limits) is Limits
