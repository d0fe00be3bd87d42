"""H9: a pilot down behind the lines may get home before he is caught."""

from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.variants import Variant
from immelmann.rules.patrol.going_home import log_fate
from immelmann.rules.patrol.parts import Parts, Transition
from immelmann.rules.patrol.state import Fate, Plane

ABOUT = Variant(
    "evasion", "Evasion", "A pilot down behind the lines slips home on a die of 1.", "The Indy Squadron"
)


def evade(transition: Transition, plane: Plane) -> Fate | None:
    """Roll for the pilot, before any other chance. He gets home on a 1."""
    die = transition.dice.roll()
    result = "slips home" if die == 1 else "fails to slip home"
    log_fate(transition, plane, f"{result} (rolled {die}, needed 1)", "H9", dice=[die])
    return "home" if die == 1 else None


def apply(parts: Parts, charts: Charts) -> Parts:
    return replace(parts, chances_to_get_home=(evade, *parts.chances_to_get_home))
