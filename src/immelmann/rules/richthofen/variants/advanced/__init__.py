"""V1-V7: Kenneth Erbey's Advanced Level."""

from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.variants import Variant
from immelmann.rules.richthofen.parts import Parts
from immelmann.rules.richthofen.sighting import Sighting
from immelmann.rules.richthofen.variants.advanced.effective_fire import RunGunnery
from immelmann.rules.richthofen.variants.advanced.runs import RunLookout
from immelmann.rules.richthofen.variants.advanced.turning import BankingFlight

_SMALL_HEX = "the Advanced Level shrinks the hex to about 17 m, and the other is made for hexes of 50 m"

ABOUT = Variant(
    "advanced",
    "Advanced Level",
    "One hexside a hex, and fire counts for how long you keep the target in your sights.",
    "By Kenneth Erbey",
    clashes={
        "basic": "the Advanced Level rests on turning schedules, which the Basic Game lacks",
        "maneuver-cards": _SMALL_HEX,
        "five-second": _SMALL_HEX,
    },
    charts=("advanced-damage", "effective-fire"),
)


def apply(parts: Parts, charts: Charts) -> Parts:
    return replace(
        parts,
        flight=BankingFlight(parts.flight.schedules),
        sighting=Sighting(mp=0),
        gunnery=RunGunnery.from_charts(charts),
        lookout=RunLookout(),
    )
