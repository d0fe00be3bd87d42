"""H7: a wing Lewis fires upward from level flight."""

from dataclasses import replace

from immelmann.core.variants import Variant
from immelmann.rules.patrol.fields import Pose, Shift, Station
from immelmann.rules.patrol.parts import Parts

ABOUT = Variant(
    "raking",
    "Lewis raking",
    "A wing Lewis may fire straight up from level flight, one column better if both fly the same way.",
    "The Indy Squadron",
)


def from_below(firer: Pose, target: Pose) -> bool:
    return firer.nose == "level" and firer.at == target.at and firer.altitude < target.altitude


def in_step(firer: Pose, target: Pose) -> tuple[Shift, ...]:
    return (Shift("raking", 1, "H7"),) if target.nose == "level" and target.facing == firer.facing else ()


RAKE = Station("rake", ("wing",), from_below, in_step)


def apply(parts: Parts) -> Parts:
    return replace(parts, gunnery=replace(parts.gunnery, stations=(*parts.gunnery.stations, RAKE)))
