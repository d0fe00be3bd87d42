"""C8-C11: fields of fire, modifiers, hits and the crew's chances."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from immelmann.core import hexes
from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.hexes import Offset
from immelmann.rules.circus.state import Burst, Plane

RANGE = 8
REAR_RANGE = 3
YAW_FROM = 6
CLOSE = 4
FACES = range(1, 7)


def in_front_wedge(seen: Offset) -> bool:
    return hexes.in_rear_wedge((-seen[0], -seen[1]))


def covers(mount: str, seen: Offset) -> bool:
    """C8: whether a gun bears on a hex at its own level."""
    distance = hexes.length(*seen)
    if mount in ("twin", "single"):
        yawed = distance >= YAW_FROM and seen in ((1, -distance), (-1, 1 - distance))
        return distance <= RANGE and (hexes.dead_ahead(seen) or yawed)
    if not 1 <= distance <= REAR_RANGE or (hexes.dead_astern(seen) and distance <= 2):
        return False
    return hexes.in_rear_wedge(seen) if mount == "swivel" else not in_front_wedge(seen)


def aspect(firer: Offset) -> str:
    """C9: by the hexside through which the fire enters, given where the target sees the firer."""
    q, r = firer
    if r > q and 2 * q + r > 0:
        return "receding"
    return "head-on" if r < q and 2 * q + r < 0 else "crossing"


def modified(die: int, modifier: int) -> int:
    """C9"""
    return die if die in (1, 6) else min(6, max(1, die + modifier))


class Shot(NamedTuple):
    range: int
    aspect: str
    modifiers: tuple[tuple[str, int], ...]
    column: str
    hits: tuple[int, ...]  # for each face of the die as thrown
    crew: float  # the chance that it kills the pilot

    @property
    def modifier(self) -> int:
        return sum(value for _, value in self.modifiers)

    @property
    def expected(self) -> float:
        return sum(self.hits) / 6

    def summary(self, burst: Burst) -> Json:
        return {
            "firer": burst.firer,
            "target": burst.target,
            "gun": burst.gun,
            "range": self.range,
            "aspect": self.aspect,
            "column": self.column,
            "modifier": self.modifier,
            "modifiers": [{"name": name, "value": value, "rule": "C9"} for name, value in self.modifiers],
            "odds": [self.hits.count(hits) / 6 for hits in range(max(self.hits) + 1)],
            "expected": self.expected,
            "pilot_killed": self.crew,
        }


@dataclass(frozen=True, eq=False)
class Gunnery:
    modifiers: Chart
    hits: Chart
    crew: Chart
    aspect: Callable[[Offset], str] = aspect

    def kills_on(self, hits: int) -> int:
        """C11: the highest die that kills a man."""
        return int(self.crew.rows[str(min(hits, 6))][0]) if hits else 0

    def shot(self, mount: str, firer: Plane, target: Plane) -> Shot | None:
        if firer.altitude != target.altitude or not covers(
            mount, hexes.bearing(firer.at, firer.facing, target.at)
        ):
            return None
        seen = hexes.bearing(target.at, target.facing, firer.at)
        return self.shot_from(mount, seen, firer.dived, target.dived)

    def shot_from(self, mount: str, firer: Offset, from_above: bool, diving: bool) -> Shot:
        """Of a gun that bears, given where the target sees it."""
        return _shot(self, mount, firer, from_above, diving)


@lru_cache(maxsize=8192)
def _shot(gunnery: Gunnery, mount: str, firer: Offset, from_above: bool, diving: bool) -> Shot:
    distance, seen = hexes.length(*firer), gunnery.aspect(firer)
    rows = [seen] * (seen != "head-on") + ["from above"] * from_above + ["diving"] * diving
    modifiers = tuple((row, int(gunnery.modifiers.rows[row][distance > CLOSE])) for row in rows)
    column = f"{'twin' if mount == 'twin' else 'single'} {distance}"
    dice = (modified(die, sum(value for _, value in modifiers)) for die in FACES)
    hits = tuple(int(gunnery.hits.row(str(die))[column]) for die in dice)
    return Shot(distance, seen, modifiers, column, hits, sum(map(gunnery.kills_on, hits)) / 36)
