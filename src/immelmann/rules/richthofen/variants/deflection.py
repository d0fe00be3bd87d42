"""R18's optional rule: a crossing target is harder to hit."""

from collections.abc import Iterator
from dataclasses import replace

from immelmann.core import hexes
from immelmann.core.charts import Charts
from immelmann.core.variants import Variant
from immelmann.rules.richthofen.gunnery import Aim, Modifier
from immelmann.rules.richthofen.parts import Parts

ABOUT = Variant(
    "deflection",
    "Deflection",
    "A shot is at -1 unless it comes from dead ahead or dead astern of its target.",
    "An optional rule of Avalon Hill's game",
)


def deflection(aim: Aim) -> Iterator[Modifier]:
    """Yield -1 unless the firer is in the row dead ahead or dead astern of its target."""
    firer = hexes.bearing(aim.target.at, aim.target.facing, aim.firer.at)
    if not (hexes.dead_ahead(firer) or hexes.dead_astern(firer)):
        yield Modifier("deflection", -1, "R18")


def apply(parts: Parts, charts: Charts) -> Parts:
    gunnery = replace(parts.gunnery, modifiers=(*parts.gunnery.modifiers, deflection))
    return replace(parts, gunnery=gunnery, tabulable=(*parts.tabulable, deflection))
