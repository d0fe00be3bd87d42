"""H8: naming a target does not oblige a pilot to fire."""

from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.variants import Variant
from immelmann.rules.patrol.parts import Parts

ABOUT = Variant(
    "optional-fire",
    "Optional fire",
    "A pilot who names a target may still hold his fire.",
    "The Indy Squadron",
)


def apply(parts: Parts, charts: Charts) -> Parts:
    return replace(parts, must_fire_at_target=False)
