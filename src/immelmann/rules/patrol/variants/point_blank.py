"""H2: a shot from 50 ft that hits scores one more."""

from dataclasses import replace

from immelmann.core.variants import Variant
from immelmann.rules.patrol.parts import Parts

ABOUT = Variant(
    "point-blank", "Point blank", "A shot from 50 ft that hits scores one more hit.", "The Indy Squadron"
)


def extra_hits(distance: int) -> int:
    return int(distance == 50)


def apply(parts: Parts) -> Parts:
    return replace(parts, gunnery=replace(parts.gunnery, extra_hits=extra_hits))
