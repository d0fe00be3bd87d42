"""R10, R11, R13, R14 and R18: what a gun can reach, and what its burst can do.

Here `seen` is always the target's hex as the firer sees it, and `rise` is the metres by which the target is
above the firer.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, Self

from msgspec import Struct

from immelmann.core import hexes
from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun
from immelmann.core.hexes import Offset
from immelmann.core.house_rules.in_force import NO_RULES, RuleInForce, RulesInForce
from immelmann.core.parts import BaseTransition
from immelmann.rules.richthofen import conditions
from immelmann.rules.richthofen.flight import hundreds
from immelmann.rules.richthofen.state import Burst, Plane, State


class Cell(NamedTuple):
    """One cell of the damage table. A star there gives a `critical`."""

    hits: int
    critical: bool


class Odds(NamedTuple):
    """The odds of a roll: the chances of 0, 1, 2 and more `hits`, of a star, and the mean hits."""

    hits: tuple[float, ...]
    critical: float
    expected: float

    def with_extra_hits(self, extra: int) -> "Odds":
        """Return the odds once a house rule has added so many hits to each roll that scores any."""
        chances = [0.0] * (after_extra_hits(len(self.hits) - 1, extra) + 1)
        for hits, chance in enumerate(self.hits):
            chances[after_extra_hits(hits, extra)] += chance
        return Odds(tuple(chances), self.critical, sum(hits * each for hits, each in enumerate(chances)))


NO_CHANCE = Odds((1.0,), 0.0, 0.0)


def after_extra_hits(hits: int, extra: int) -> int:
    """Return what a cell of the table scores with a house rule's extra hits. A miss stays a miss."""
    return max(0, hits + extra) if hits else 0


class DamageTable:
    """R13: the damage table. A heading in it is a gun's column and a range, such as "A3"."""

    def __init__(self, chart: Chart) -> None:
        self._cells = {
            (heading, int(roll)): Cell(int(text.rstrip("*")), text.endswith("*"))
            for roll in chart.rows
            for heading, text in chart.row(roll).items()
        }
        self._highest = max(map(int, chart.rows))

    def read(self, heading: str, total: int) -> Cell:
        return self._cells.get((heading, min(total, self._highest)), Cell(0, False))

    def odds(self, heading: str, modifier: int) -> Odds:
        cells = [self.read(heading, a + b + modifier) for a, b in product(range(1, 7), repeat=2)]
        hits = [cell.hits for cell in cells]
        chances = tuple(hits.count(number) / 36 for number in range(max(hits) + 1))
        return Odds(chances, sum(cell.critical for cell in cells) / 36, sum(hits) / 36)


class Aim(NamedTuple):
    """All that a modifier may look at: a burst, its two aircraft, its gun's column and the segment.

    A burst that is not `attacking` is defensive fire.
    """

    burst: Burst
    firer: Plane
    target: Plane
    column: str
    attacking: bool
    segment: int

    @property
    def gun(self) -> Gun:
        return self.burst.gun


class Modifier(Struct, frozen=True):
    """A number that is added to a shot's dice or hits, with the name and the rule that the log gives."""

    name: str
    value: int
    rule: str

    def summary(self) -> Json:
        return {"name": self.name, "value": self.value, "rule": self.rule}


class Shot(Struct, frozen=True):
    """A burst with its odds worked out.

    `critical` and `jam` are the chances of those results. `extras` are keys that a variant adds to the
    summary. House rules give the `extra_hits`, which the odds count. A shot that one of them has `forbidden`
    has no chance.
    """

    aim: Aim
    range: int
    heading: str
    modifiers: tuple[Modifier, ...]
    odds: Odds
    critical: float
    jam: float
    extras: tuple[tuple[str, int], ...] = ()
    extra_hits: tuple[Modifier, ...] = ()
    forbidden: RuleInForce | None = None

    @property
    def modifier(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def extra(self) -> int:
        return sum(each.value for each in self.extra_hits)

    def summary(self) -> Json:
        """Return the shot as a preview gives it."""
        summary: Json = {
            "firer": self.aim.firer.id,
            "target": self.aim.target.id,
            "gun": self.aim.gun,
            "range": self.range,
            "column": self.aim.column,
            "modifier": self.modifier,
            "modifiers": [each.summary() for each in self.modifiers],
            "odds": list(self.odds.hits),
            "expected": self.odds.expected,
            "critical": self.critical,
            "jam": self.jam,
            **dict(self.extras),
        }
        if self.extra_hits:
            summary["extra_hits"] = [each.summary() for each in self.extra_hits]
        return summary


def _ace_rank(plane: Plane) -> tuple[str, int]:
    return ("double ace", 2) if plane.kills >= 10 else ("ace", plane.kills // 5)


def aces(aim: Aim) -> Iterator[Modifier]:
    """R18: an ace attacks better with his front guns, and is harder to attack."""
    if not aim.attacking:
        return
    title, rank = _ace_rank(aim.firer)
    if rank and aim.gun == "front":
        yield Modifier(title, rank, "R18")
    title, rank = _ace_rank(aim.target)
    if rank:
        yield Modifier(f"{title} target", -rank, "R18")


def wounds(aim: Aim) -> Iterator[Modifier]:
    """R16: a wounded pilot's front guns fire at -1."""
    if aim.gun == "front" and aim.firer.wounded:
        yield Modifier("wounded", -1, "R16")


def shielded(target: Plane, altitude: int) -> bool:
    """R24: return whether the target is a balloon that is below this height, and so safe from it."""
    return target.status == "tethered" and altitude > target.altitude


def fired_just_before(plane: Plane, gun: Gun, segment: int) -> bool:
    """Return whether this gun fired in the segment before this one."""
    return plane.last_fired.get(gun) == segment - 1


def gun_fault(plane: Plane, gun: Gun) -> IllegalOrder | None:
    """R14: return the reason why a gun will not fire, if there is one that only its crew knows."""
    if gun in plane.jammed:
        return IllegalOrder("R14", f"the {gun} guns are jammed")
    if not plane.ammo[gun]:
        return IllegalOrder("R14", f"the {gun} guns have no ammunition left")
    return None


@dataclass(frozen=True, eq=False)
class Gunnery:
    """The part that gives fields of fire, ranges and odds.

    Each of the `modifiers` is a function that yields those that apply to an `Aim`. No gun reaches further
    than `max_range` hexes, or across more than `max_height` metres, whatever a variant does to the methods.
    `critical_chance` is the chance that a star on the table gives a critical hit. The log cites `rule`.
    A hot gun jams on a die of `jam_die` or less, and `shot_rules` are the house rules about shots.
    """

    table: DamageTable
    modifiers: tuple[Callable[[Aim], Iterator[Modifier]], ...] = (aces, wounds)
    max_range: int = 7
    max_height: int = 250
    rear_column: str = "C"
    critical_chance: float = 1
    rule: str = "R13"
    jam_die: int = 2
    shot_rules: RulesInForce = NO_RULES

    @cached_property
    def bans(self) -> RulesInForce:
        """Return the house rules that forbid some shots."""
        return RulesInForce(tuple(rule for rule in self.shot_rules if rule.forbid))

    @cached_property
    def reads_speed(self) -> bool:
        """Return whether a house rule about shots asks for the speed of either aircraft."""
        return not self.shot_rules.keys.isdisjoint(("speed", "target_speed"))

    def without(self, *abolished: Callable[[Aim], Iterator[Modifier]]) -> Self:
        """Return this gunnery with these modifiers taken out, and all others kept."""
        return replace(self, modifiers=tuple(each for each in self.modifiers if each not in abolished))

    def silence(self, plane: Plane, gun: Gun, segment: int) -> IllegalOrder | None:
        """Return the reason why a gun may not fire in this segment, if there is one that everyone knows."""
        if gun == "front" and plane.status == "gliding":
            return IllegalOrder("R17", "a glider's front guns are silent")
        if gun == "rear" and plane.observer_dead:
            return IllegalOrder("R16", "the observer is dead")
        return None

    def fault(self, plane: Plane, gun: Gun, segment: int) -> IllegalOrder | None:
        """R14: return the reason why a gun will not fire in this segment, if only its crew knows of one."""
        return gun_fault(plane, gun)

    def uses_a_box(self, plane: Plane, segment: int) -> bool:
        """R14: return whether a gun of this aircraft that fires now marks off a box of ammunition."""
        return True

    def in_field(self, gun: Gun, seen: Offset) -> bool:
        """R10: return whether the target is in the gun's field, by direction alone."""
        return hexes.dead_ahead(seen) if gun == "front" else hexes.in_rear_wedge(seen)

    def blind(self, seen: Offset, rise: int) -> bool:
        """R10: return whether the rear gunner's own tail hides the target."""
        return hexes.dead_astern(seen) and (rise < 0 or (rise == 0 and seen == (0, 1)))

    def distance(self, seen: Offset, rise: int) -> int:
        """R11: return the range, which is the hexes and 1 more for each 100 m of height or part of it."""
        return hexes.length(*seen) + hundreds(rise)

    def range_to(self, gun: Gun, seen: Offset, rise: int) -> int:
        """Return the range to a target, or raise `IllegalOrder` if the gun cannot reach it."""
        if not self.in_field(gun, seen):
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
        """Return whether the gun has this target in its field and range."""
        if (
            not self.in_field(gun, seen)
            or abs(rise) > self.max_height
            or hexes.length(*seen) > self.max_range
        ):
            return False
        try:
            self.range_to(gun, seen, rise)
        except IllegalOrder:
            return False
        return True

    def shot(self, aim: Aim) -> Shot:
        """Return the odds of a burst, or raise `IllegalOrder` if its gun cannot reach its target."""
        firer, target = aim.firer, aim.target
        seen = hexes.bearing(firer.at, firer.facing, target.at)
        distance = self.range_to(aim.gun, seen, target.altitude - firer.altitude)
        return self.read_table(aim, distance, f"{aim.column}{distance}")

    def modifiers_for(self, aim: Aim) -> tuple[Modifier, ...]:
        return tuple(modifier for source in self.modifiers for modifier in source(aim))

    def range_and_angle(self, burst: Burst, firer: Plane, target: Plane) -> tuple[int, str]:
        """Return the range and the angle by which house rules judge a burst."""
        firer_seen = hexes.bearing(target.at, target.facing, firer.at)
        seen = hexes.bearing(firer.at, firer.facing, target.at)
        return self.distance(seen, target.altitude - firer.altitude), conditions.angle_of(firer_seen)

    def house_rules(self, burst: Burst, firer: Plane, target: Plane, attacking: bool) -> list[RuleInForce]:
        """Return the house rules that hold for a burst, given its two aircraft as it is fired."""
        distance, angle = self.range_and_angle(burst, firer, target)
        return self.shot_rules.matching(
            fire=conditions.fire_of(attacking),
            gun=burst.gun,
            range=distance,
            angle=angle,
            height=firer.altitude - target.altitude,
            **conditions.of_the_two(firer, target),
        )

    def read_table(self, aim: Aim, distance: int, heading: str) -> Shot:
        """Return the odds of a burst that reads this heading of the table."""
        modifiers = self.modifiers_for(aim)
        extra_hits: tuple[Modifier, ...] = ()
        for rule in (
            self.house_rules(aim.burst, aim.firer, aim.target, aim.attacking) if self.shot_rules else ()
        ):
            if rule.forbid:
                return Shot(aim, distance, heading, (), NO_CHANCE, 0.0, 0.0, forbidden=rule)
            if rule.modifier:
                modifiers += (Modifier(rule.name, rule.modifier, rule.rule),)
            if rule.extra_hits:
                extra_hits += (Modifier(rule.name, rule.extra_hits, rule.rule),)
        odds = self.table.odds(heading, sum(modifier.value for modifier in modifiers))
        if extra_hits:
            odds = odds.with_extra_hits(sum(each.value for each in extra_hits))
        critical, jam = (
            odds.critical * self.critical_chance,
            self.jams_on(aim.firer, aim.gun, aim.segment) / 6,
        )
        return Shot(aim, distance, heading, modifiers, odds, critical, jam, extra_hits=extra_hits)

    def jams_on(self, plane: Plane, gun: Gun, segment: int) -> int:
        """R14: return the highest die that jams this gun if it fires now, or 0 if none is rolled."""
        return self.jam_die if fired_just_before(plane, gun, segment) else 0

    def critical_stands(self, transition: BaseTransition[Any, State], burst: Burst) -> bool:
        """Return whether a star that has just been rolled gives a critical.

        A variant may roll for that here.
        """
        return True

    def describe(self, shot: Shot) -> str:
        """Return the words in which the log says what a shot reads on the table."""
        return f"at range {shot.range}, column {shot.aim.column}"

    def event_data(self, shot: Shot) -> Json:
        """Return what the log keeps of a shot.

        Every shot's event has the key `run`, for a variant to fill.
        """
        data = {key: value for key, value in shot.summary().items() if key != "odds"}
        return data | {"attacking": shot.aim.attacking, "run": None}

    def shot_key(self, shot: Shot) -> Hashable:
        """Return what tells this shot from any other that the same end of a move might give."""
        return shot.aim.firer.id, shot.aim.gun, shot.aim.target.id, shot.heading, shot.modifier, shot.extra

    def claim(self, burst: Burst) -> tuple[str, str]:
        """R14: return what a burst uses up, which is its gun. No two bursts of a phase may claim the same."""
        return burst.firer, burst.gun

    def refuse_second(self, burst: Burst) -> IllegalOrder:
        """Return the refusal of a burst whose claim is taken."""
        return IllegalOrder("R14", f"the {burst.gun} guns fire one burst, at one target")

    def expected(self, shots: Iterable[Shot]) -> float:
        """Return the hits to expect from the best of these shots that may all be fired."""
        best: dict[tuple[str, str], float] = {}
        for shot in shots:
            claim = self.claim(shot.aim.burst)
            best[claim] = max(shot.odds.expected, best.get(claim, 0.0))
        return sum(best.values())
