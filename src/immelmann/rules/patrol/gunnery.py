"""P11, P12: columns, hits, ammunition and jams."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.scenario import Side
from immelmann.rules.patrol import fields
from immelmann.rules.patrol.fields import FORWARD, Pose, Shift, Station
from immelmann.rules.patrol.ratings import AircraftCard, Gun
from immelmann.rules.patrol.state import Sheet

COLUMNS = "ABCDEFGHIJKLM"
LAST_FOR_ONE_GUN = "I"
ONE_GUN: dict[Gun, int] = {"deck": -4, "wing": -5, "rear": -4}
BELTS: dict[Side, int] = {"german": 50, "allied": 40}
DRUM = 10
SPARE_DRUMS = 4
JAM_STEP = 5


class Loaded(NamedTuple):
    """A gun that can fire a burst."""

    gun: Gun
    barrels: int
    jam: int  # per cent, for each barrel


class Shot(NamedTuple):
    gun: Gun
    column: str | None
    by_die: tuple[int, ...]
    odds: tuple[float, ...]
    jam: float


class Volley(NamedTuple):
    """All that one man fires in a turn."""

    range: int
    angle: str
    burst: str
    guns: tuple[Loaded, ...]
    shifts: tuple[Shift, ...]
    hits_on: int
    extra: int
    shots: tuple[Shot, ...]
    expected: float

    def summaries(self, firer: str, target: str) -> list[Json]:
        return [
            {
                "firer": firer,
                "target": target,
                "gun": shot.gun,
                "range": self.range,
                "angle": self.angle,
                "burst": self.burst,
                "column": shot.column,
                "hits_on": self.hits_on,
                "point_blank": self.extra if shot is self.shots[0] else 0,
                "modifier": sum(shift.value for shift in self.shifts),
                "modifiers": [shift._asdict() for shift in self.shifts],
                "odds": list(shot.odds),
                "expected": _mean(shot.odds),
                "jam": shot.jam,
            }
            for shot in self.shots
        ]


def _mean(odds: tuple[float, ...]) -> float:
    return sum(hits * chance for hits, chance in enumerate(odds))


def after_jamming(hits: int, burst: str) -> int:
    """P12: what a burst scores when all its barrels jam."""
    return {"long": hits, "interrupted": (hits + 1) // 2, "short": 0}[burst]


@dataclass(frozen=True, eq=False)
class Gunnery:
    ranges: Chart
    hits: Chart
    stations: tuple[Station, ...] = (FORWARD,)  # the pilot's
    extra_hits: Callable[[int], int] = lambda distance: 0  # by range

    bursts: ClassVar[dict[str, int]] = {"long": 4, "interrupted": 3, "short": 2}  # the points that each uses

    def full_load(self, card: AircraftCard, side: Side) -> Sheet:
        return Sheet(
            ammo={gun: BELTS[side] if gun == "deck" else DRUM for gun in card.barrels},
            drums={gun: SPARE_DRUMS for gun in card.barrels if gun != "deck"},
        )

    def jam_chance(self, burst: str, heat: int) -> int:
        return min(100, JAM_STEP * (1 + (burst == "long") + heat))

    def loaded(self, card: AircraftCard, sheet: Sheet, station: Station, burst: str) -> tuple[Loaded, ...]:
        return tuple(
            Loaded(gun, barrels, self.jam_chance(burst, sheet.heat.get(gun, 0)))
            for gun in station.guns
            if (barrels := card.barrels.get(gun, 0) - sheet.lost.get(gun, 0) - sheet.jammed.get(gun, 0)) > 0
            and sheet.ammo[gun] >= self.bursts[burst]
        )

    def shifts(
        self, station: Station, firer: Pose, target: Pose, angle: str, matched: bool
    ) -> Iterator[Shift]:
        if angle == "side":
            yield Shift("side attack", -1, "P11")
        if station is FORWARD and angle == "tail" and matched:
            yield Shift("matched card", 1, "P11")
        level = abs(firer.altitude - target.altitude) <= 100
        if station is FORWARD and angle == "head-on" and level and fields.forward_field(target, firer):
            yield Shift("head-on", 1, "P11")
        if target.gliding:
            yield Shift("gliding target", 1, "P11")
        yield from station.shifts(firer, target)

    def columns(
        self, guns: tuple[Loaded, ...], twin_column: str, shift: int
    ) -> Iterator[tuple[Loaded, str | None, tuple[int, ...]]]:
        """Each gun that rolls for hits, with its column and the hits for each face."""
        for each in guns:
            twin = each.barrels == 2
            place = COLUMNS.index(twin_column) + shift + (0 if twin else ONE_GUN[each.gun])
            column = COLUMNS[max(0, min(place, COLUMNS.index(COLUMNS[-1] if twin else LAST_FOR_ONE_GUN)))]
            yield each, column, tuple(int(self.hits.row(str(die))[column]) for die in range(1, 7))

    def volley(
        self, station: Station, guns: tuple[Loaded, ...], burst: str, firer: Pose, target: Pose, matched: bool
    ) -> Volley:
        angle = fields.angle(firer, target, station is FORWARD)
        shifts = tuple(self.shifts(station, firer, target, angle, matched))
        return _volley(self, guns, burst, fields.range_between(firer, target), angle, shifts)


@lru_cache(maxsize=8192)
def _volley(
    gunnery: Gunnery,
    guns: tuple[Loaded, ...],
    burst: str,
    distance: int,
    angle: str,
    shifts: tuple[Shift, ...],
) -> Volley:
    row = gunnery.ranges.row(str(-(-distance // 100) * 100))
    hits_on, extra = int(row["hits on"]), gunnery.extra_hits(distance)
    shots: list[Shot] = []
    for loaded, column, by_die in gunnery.columns(guns, row[burst], sum(shift.value for shift in shifts)):
        silenced = (loaded.jam / 100) ** loaded.barrels
        odds = defaultdict(float, {0: 1 - hits_on / 6})
        for hits in by_die:
            for scored, chance in ((hits, 1 - silenced), (after_jamming(hits, burst), silenced)):
                odds[scored + extra * bool(scored and not shots)] += chance * hits_on / 36
        chances = tuple(odds[hits] for hits in range(max(odds) + 1))
        shots.append(Shot(loaded.gun, column, by_die, chances, 1 - (1 - loaded.jam / 100) ** loaded.barrels))
    expected = sum(_mean(shot.odds) for shot in shots)
    return Volley(distance, angle, burst, guns, shifts, hits_on, extra, tuple(shots), expected)
