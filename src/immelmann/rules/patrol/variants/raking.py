"""H7: a wing Lewis fires upward from level flight."""

from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.variants import Variant
from immelmann.rules.patrol.gunnery import Shift, Station
from immelmann.rules.patrol.parts import Parts
from immelmann.rules.patrol.state import Plane
from immelmann.rules.patrol.tables.trust import fits_tables

ABOUT = Variant(
    "raking",
    "Lewis raking",
    "A wing Lewis may fire straight up from level flight, one column better if both fly the same way.",
    "The Indy Squadron",
)


def from_below(firer: Plane, target: Plane) -> bool:
    """Return whether the firer is level in the target's square, and below it."""
    return firer.nose == "level" and firer.at == target.at and firer.altitude < target.altitude


def same_way(firer: Plane, target: Plane) -> tuple[Shift, ...]:
    """Return one shift up if both aircraft are level and face the same way."""
    return (Shift("raking", 1, "H7"),) if target.nose == "level" and target.facing == firer.facing else ()


RAKE = fits_tables(Station("rake", " rakes", ("wing",), from_below, same_way, "H7"))
REFUSED_VERBS = {RAKE.name: ("H7", "raking is a house rule, and is not in play")}


def apply(parts: Parts, charts: Charts) -> Parts:
    return replace(parts, gunnery=replace(parts.gunnery, stations=(*parts.gunnery.stations, RAKE)))
