"""R10, R11, R13, R14 and R18: what a gun can reach, and what its burst can do.

`seen` is always the target's place as the firer sees it, and `rise` the target's height above the firer.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from immelmann.core import hexes
from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun
from immelmann.core.hexes import Offset
from immelmann.rules.richthofen.flight import hundreds
from immelmann.rules.richthofen.state import Burst, Plane

REAR_COLUMN = "C"
JAMS = 2  # this or less on one die


class Cell(NamedTuple):
    hits: int
    critical: bool


class Odds(NamedTuple):
    hits: tuple[float, ...]  # the chance of 0, 1, 2... hits
    critical: float
    expected: float


class DamageTable:
    """R13. A heading is a gun's column and a range, such as "A3"."""

    def __init__(self, chart: Chart) -> None:
        self._cells = {
            (heading, int(roll)): Cell(int(text.rstrip("*")), text.endswith("*"))
            for roll in chart.rows
            for heading, text in chart.row(roll).items()
        }
        self._highest = max(map(int, chart.rows))
        self._odds: dict[tuple[str, int], Odds] = {}

    def read(self, heading: str, roll: int) -> Cell:
        return self._cells.get((heading, min(roll, self._highest)), Cell(0, False))

    def odds(self, heading: str, modifier: int) -> Odds:
        if (heading, modifier) not in self._odds:
            cells = [self.read(heading, a + b + modifier) for a, b in product(range(1, 7), repeat=2)]
            hits = [cell.hits for cell in cells]
            self._odds[heading, modifier] = Odds(
                tuple(hits.count(n) / 36 for n in range(max(hits) + 1)),
                sum(cell.critical for cell in cells) / 36,
                sum(hits) / 36,
            )
        return self._odds[heading, modifier]


class Aim(NamedTuple):
    burst: Burst
    firer: Plane
    target: Plane
    column: str
    attacking: bool  # or else it is defensive fire
    segment: int

    @property
    def gun(self) -> Gun:
        return self.burst.gun


class Modifier(Struct, frozen=True):
    name: str
    value: int
    rule: str


class Shot(Struct, frozen=True):
    aim: Aim
    range: int
    heading: str
    modifiers: tuple[Modifier, ...]
    odds: Odds
    critical: float
    may_jam: bool
    extras: tuple[tuple[str, int], ...] = ()  # what a variant adds to the summary

    @property
    def modifier(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    def summary(self) -> Json:
        return {
            "firer": self.aim.firer.id,
            "target": self.aim.target.id,
            "gun": self.aim.gun,
            "range": self.range,
            "column": self.aim.column,
            "modifier": self.modifier,
            "modifiers": [{"name": m.name, "value": m.value, "rule": m.rule} for m in self.modifiers],
            "odds": list(self.odds.hits),
            "expected": self.odds.expected,
            "critical": self.critical,
            "jam": JAMS / 6 if self.may_jam else 0.0,
            **dict(self.extras),
        }


def ace_rank(plane: Plane) -> tuple[str, int]:
    return ("double ace", 2) if plane.kills >= 10 else ("ace", plane.kills // 5)


def aces(aim: Aim) -> Iterator[Modifier]:
    """R18."""
    if not aim.attacking:
        return
    title, rank = ace_rank(aim.firer)
    if rank and aim.gun == "front":
        yield Modifier(title, rank, "R18")
    title, rank = ace_rank(aim.target)
    if rank:
        yield Modifier(f"{title} target", -rank, "R18")


def wounds(aim: Aim) -> Iterator[Modifier]:
    """R16."""
    if aim.gun == "front" and aim.firer.wounded:
        yield Modifier("wounded", -1, "R16")


def in_field(gun: Gun, seen: Offset) -> bool:
    """R10, by direction alone."""
    return hexes.dead_ahead(seen) if gun == "front" else hexes.in_rear_wedge(seen)


def shielded(target: Plane, altitude: int) -> bool:
    """R24: a balloon, from a firer above it."""
    return target.status == "tethered" and altitude > target.altitude


def fired_just_before(plane: Plane, gun: Gun, segment: int) -> bool:
    return plane.last_fired.get(gun) == segment - 1


def fault(plane: Plane, gun: Gun) -> IllegalOrder | None:
    """Why a gun will not fire, as only its crew knows."""
    if gun in plane.jammed:
        return IllegalOrder("R14", f"the {gun} guns are jammed")
    if not plane.ammo[gun]:
        return IllegalOrder("R14", f"the {gun} guns have no ammunition left")
    return None


@dataclass(frozen=True, eq=False)
class Gunnery:
    table: DamageTable
    modifiers: tuple[Callable[[Aim], Iterator[Modifier]], ...] = (aces, wounds)
    max_range: int = 7
    max_height: int = 250
    critical_faces: int = 6  # how many of the highest faces of a further die let a critical stand

    rule: str = "R13"

    def describe(self, shot: Shot) -> str:
        return f"at range {shot.range}, column {shot.aim.column}"

    @cached_property
    def covered(self) -> list[Offset]:
        """Every offset that might be in range."""
        span = range(-self.max_range, self.max_range + 1)
        return [way for way in product(span, span) if hexes.length(*way) <= self.max_range]

    def silence(self, plane: Plane, gun: Gun, segment: int) -> IllegalOrder | None:
        """Why a gun may not fire, as everyone can tell."""
        if gun == "front" and plane.status == "gliding":
            return IllegalOrder("R17", "a glider's front guns are silent")
        if gun == "rear" and plane.observer_dead:
            return IllegalOrder("R16", "the observer is dead")
        return None

    def blind(self, seen: Offset, rise: int) -> bool:
        """R10: the rear gunner's own tail is in the way."""
        return hexes.dead_astern(seen) and (rise < 0 or (rise == 0 and seen == (0, 1)))

    def distance(self, seen: Offset, rise: int) -> int:
        """R11."""
        return hexes.length(*seen) + hundreds(rise)

    def range_to(self, gun: Gun, seen: Offset, rise: int) -> int:
        if not in_field(gun, seen):
            raise IllegalOrder("R10", f"the target is not in the field of the {gun} guns")
        if self.blind(seen, rise):
            raise IllegalOrder("R10", "the target is in the blind spot behind the tail")
        if abs(rise) > self.max_height:
            raise IllegalOrder("R11", f"{abs(rise)} m of height between them is over {self.max_height} m")
        distance = self.distance(seen, rise)
        if distance > self.max_range:
            raise IllegalOrder("R11", f"range {distance} is over the limit of {self.max_range}")
        return distance

    def reaches(self, gun: Gun, seen: Offset, rise: int) -> bool:
        try:
            self.range_to(gun, seen, rise)
        except IllegalOrder:
            return False
        return True

    def shot(self, aim: Aim) -> Shot:
        firer, target = aim.firer, aim.target
        seen = hexes.bearing(firer.at, firer.facing, target.at)
        distance = self.range_to(aim.gun, seen, target.altitude - firer.altitude)
        return self.read_table(aim, distance, f"{aim.column}{distance}")

    def read_table(self, aim: Aim, distance: int, heading: str) -> Shot:
        modifiers = tuple(modifier for source in self.modifiers for modifier in source(aim))
        odds = self.table.odds(heading, sum(modifier.value for modifier in modifiers))
        critical = odds.critical * self.critical_faces / 6
        may_jam = fired_just_before(aim.firer, aim.gun, aim.segment)
        return Shot(aim, distance, heading, modifiers, odds, critical, may_jam)

    def gist(self, shot: Shot) -> Hashable:
        """What tells one shot from another between the same two places."""
        return shot.aim.firer.id, shot.aim.gun, shot.aim.target.id, shot.heading, shot.modifier

    def claim(self, burst: Burst) -> tuple[str, str]:
        """What a burst uses up. No two bursts of one phase may have the same claim."""
        return burst.firer, burst.gun

    def refuse_second(self, burst: Burst) -> IllegalOrder:
        return IllegalOrder("R14", f"the {burst.gun} guns fire one burst, at one target")

    def expected(self, shots: Iterable[Shot]) -> float:
        """The hits to expect from the best of these that may all be fired."""
        best: dict[tuple[str, str], float] = {}
        for shot in shots:
            claim = self.claim(shot.aim.burst)
            best[claim] = max(shot.odds.expected, best.get(claim, 0.0))
        return sum(best.values())
