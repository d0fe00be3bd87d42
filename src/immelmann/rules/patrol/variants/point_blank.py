"""H2: a shot from 50 ft that hits scores one more."""

from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.variants import Variant, wrap
from immelmann.rules.patrol.gunnery import Gunnery, Volley
from immelmann.rules.patrol.parts import Parts
from immelmann.rules.patrol.tables.trust import fits_tables

ABOUT = Variant(
    "point-blank", "Point blank", "A shot from 50 ft that hits scores one more hit.", "The Indy Squadron"
)
POINT_BLANK = 50


@fits_tables
class PointBlankGunnery(Gunnery):
    """Tells the log where the extra hit came from."""

    def describe_hits(self, volley: Volley, hits: int) -> str:
        words = super().describe_hits(volley, hits)
        return f"{words}, one for point blank" if volley.range == POINT_BLANK else words


def apply(parts: Parts, charts: Charts) -> Parts:
    def extra_hits(distance: int) -> int:
        return parts.gunnery.extra_hits(distance) + (1 if distance == POINT_BLANK else 0)

    return replace(parts, gunnery=wrap(parts.gunnery, PointBlankGunnery, extra_hits=extra_hits))
