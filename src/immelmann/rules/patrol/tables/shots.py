"""The hits to expect in each place near an enemy, as tables made from the rules' own shots.

A table has the shape of its game's `Extent`. It is indexed by how far east and south of the enemy the mover
ends, which may be negative, and then by the mover's facing and its `level`.

Where all the rules of fire in play fit the tables, one table serves every such meeting. It leaves out
whatever depends on a third aircraft or on whom the mover names: blocked shots, the limit on firers, and an
enemy's answer to a head-on attack. A preview then applies those. Under any other rules, the referee judges
each place.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.core.arrays import Floats, Ints
from immelmann.rules.patrol import gunnery, targets
from immelmann.rules.patrol.gunnery import FORWARD, RANGE, SQUARE, Aim, Gunnery, Guns, Station, Trait
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import HEIGHT_STEP
from immelmann.rules.patrol.state import Nose, Plane, RecordSheet, State
from immelmann.rules.patrol.tables import trust
from immelmann.rules.patrol.tables.reach import Whole

SAMPLE = Plane(id="", side="allied", at=(0, 0), facing=0, altitude=0, speed=60, sheet=RecordSheet({}))
"""This stands for either aircraft while a shared table is made. Only trusted rules ever see it."""


@trust.fits_tables
class CachedGunnery(Gunnery):
    """Keeps the odds that it has worked out, which under any variant depend only on their arguments."""

    odds = lru_cache(maxsize=8192)(Gunnery.odds)


class Extent(NamedTuple):
    """The places that a game's tables cover, which are all those within so many `feet` of the enemy."""

    feet: int

    @property
    def squares(self) -> int:
        return self.feet // SQUARE

    @property
    def heights(self) -> range:
        """Return the mover's height above the enemy at each level."""
        return range(-self.feet, self.feet + 1, HEIGHT_STEP)

    @property
    def shape(self) -> tuple[int, int, int, int]:
        return 2 * self.squares + 1, 2 * self.squares + 1, 8, len(self.heights)

    def level(self, above: Whole) -> Whole:
        """Return the last index into a table, for a mover that is so many feet above the enemy."""
        return (above + self.feet) // HEIGHT_STEP

    def offsets(self, indexes: Ints) -> Ints:
        """Return the squares east or south for indexes into a table, which has the negative ones last."""
        return (indexes + self.squares) % self.shape[0] - self.squares

    def placings(
        self, mover: Plane, enemy: Plane, heights: Iterable[int]
    ) -> Iterator[tuple[Plane, tuple[int, ...]]]:
        """Yield the mover in each place near the enemy, at these heights above it, with its index."""
        for above in heights:
            across, level = (self.feet - abs(above)) // SQUARE, self.level(above)
            steps = range(-across, across + 1)
            for east, south, facing in product(steps, steps, range(8)):
                at, altitude = (enemy.at[0] + east, enemy.at[1] + south), enemy.altitude + above
                yield replace(mover, at=at, facing=facing, altitude=altitude), (east, south, facing, level)


def extent_of(config: GameConfig) -> Extent:
    """Return the extent that holds every shot of a game. Games with shorter ranges share the usual one."""
    return Extent(max(RANGE, config.longest_range))


Traits = tuple[tuple[Trait, Hashable], ...]
"""These are the `Gunnery.traits`, each with one aircraft's value."""


def traits_of(gunnery: Gunnery, plane: Plane) -> Traits:
    return tuple((trait, trait.get(plane)) for trait in gunnery.traits)


def with_traits(plane: Plane, traits: Traits) -> Plane:
    for trait, value in traits:
        plane = trait.put(plane, value)
    return plane


def _state_of(firer: Plane, target: Plane, matched: bool) -> State:
    """Return a state for two stand-ins, which says only whether the firer has matched the target's card."""
    return State(planes={}, matched=(firer.id,), quarries={firer.id: target.id} if matched else {})


class _Meeting(NamedTuple):
    """The key of a shared table: all that a shot may depend on, but the guns, the traits and the place."""

    extent: Extent
    gunnery: Gunnery
    station: Station
    mover_fires: bool
    matched: bool
    mover_status: str
    enemy_status: str
    enemy_nose: Nose
    enemy_facing: int


@lru_cache(maxsize=256)
def _kinds_of_shot(meeting: _Meeting) -> tuple[Ints, list[Aim]]:
    """Return a table of numbers that are equal where shots are alike, and an aim for each number from 1."""
    extent, part, station, mover_fires, matched, mover_status, status, nose, facing = meeting
    if facing > 1:
        table, samples = _kinds_of_shot(meeting._replace(enemy_facing=facing - 2))
        east, south = np.ogrid[: extent.shape[0], : extent.shape[1]]
        return np.roll(table[south, -east], 2, axis=2), samples  # It is that table, given a quarter turn.
    enemy = replace(SAMPLE, status=status, nose=nose, facing=facing)
    state = _state_of(SAMPLE, SAMPLE, matched)
    table, samples = np.zeros(extent.shape, np.int16), []
    numbers: dict[object, int] = {}
    for mover, place in extent.placings(replace(SAMPLE, status=mover_status), enemy, extent.heights):
        if mover_fires and station is FORWARD and mover.at == enemy.at:
            mover = replace(mover, nose=gunnery.nose_towards(mover, enemy))
        firer, target = (mover, enemy) if mover_fires else (enemy, mover)
        if station.covers(firer, target):
            aim = Aim(state, station, firer, target)
            kind = part.kind_of_shot(aim)
            if kind not in numbers:
                samples.append(aim)
                numbers[kind] = len(samples)
            table[place] = numbers[kind]
    return table, samples


Bursts = tuple[tuple[str, Guns], ...]
"""These are the bursts that some gun can fire, the longest first, each with the guns that can."""


def longest_burst_hits(part: Gunnery, aim: Aim, bursts: Bursts) -> float:
    """Return the hits to expect of the longest burst that is allowed, which are none out of range."""
    for burst, guns in part.allowed_bursts(aim, dict(bursts)).items() if part.in_range(aim) else ():
        return part.volley(aim, guns, burst).expected
    return 0.0


@lru_cache(maxsize=2048)
def _hits_by_kind(meeting: _Meeting, bursts: Bursts, firers: Traits, targets: Traits) -> Floats:
    """Return the hits of each kind of shot. The traits come in only here, so all crews share the table."""
    if meeting.enemy_facing > 1:
        return _hits_by_kind(meeting._replace(enemy_facing=meeting.enemy_facing % 2), bursts, firers, targets)
    hits = [0.0]
    for _, station, firer, target in _kinds_of_shot(meeting)[1]:
        firer, target = with_traits(firer, firers), with_traits(target, targets)
        aim = Aim(_state_of(firer, target, meeting.matched), station, firer, target)
        hits.append(longest_burst_hits(meeting.gunnery, aim, bursts))
    return np.array(hits)


Volleys = tuple[tuple[_Meeting, Bursts, Traits, Traits], ...]
"""These are one man's ways of firing. Each has its bursts, and the traits of the firer and the target."""


def best_hits(volleys: Volleys, places: tuple[Any, ...]) -> Floats | None:
    """Return the hits that a man's best volley can expect in these places, or None if he has no volley."""
    hits = [_hits_by_kind(*each)[_kinds_of_shot(each[0])[0][places]] for each in volleys]
    return reduce(np.maximum, hits) if hits else None


class FiringPlaces(NamedTuple):
    """The entries of a table in which a crew can expect any `hits`, the best first."""

    east: Ints
    south: Ints
    facing: Ints
    level: Ints
    hits: Floats


@lru_cache(maxsize=128)
def _firing_places(extent: Extent, *crew: Volleys) -> FiringPlaces:
    men = (best_hits(man, (...,)) for man in crew)
    table = sum((hits for hits in men if hits is not None), np.zeros(extent.shape))
    found = np.flatnonzero(table)
    found = found[np.argsort(-table.take(found), kind="stable")]
    east, south, facing, levels = np.unravel_index(found, extent.shape)
    east, south = extent.offsets(east), extent.offsets(south)
    return FiringPlaces(east, south, facing, levels, table.take(found))


class Exchange(NamedTuple):
    """The fire between the mover and one enemy that has moved, in the `places` that it indexes a table by.

    Only places at the given `heights` above the enemy are sure to be filled in. Each man fires his longest
    burst. A method may return None for a man who can fire from nowhere.
    """

    config: GameConfig
    state: State
    mover: Plane
    enemy: Plane
    heights: list[int]
    places: tuple[Any, ...]

    def given(self, pilot: bool) -> Floats | None:
        """Return the hits that the mover's pilot, or else its observer, can expect on the enemy."""
        return self._hits(self.mover, self.enemy, pilot)

    def taken(self) -> Floats | None:
        """Return the hits that the enemy's crew can expect on the mover, if its guns are in working order."""
        threat = self.config.as_threat(self.state, self.enemy)
        men = [hits for pilot in (True, False) if (hits := self._hits(threat, self.mover, pilot)) is not None]
        return sum(men[1:], men[0]) if men else None

    def _hits(self, firer: Plane, target: Plane, pilot: bool) -> Floats | None:
        if not (pilot or "rear" in self.config.cards[firer.id].barrels):
            return None
        if not trust.can_share_shots(self.config.parts):
            return self._judged(firer, target, pilot)
        return best_hits(self.volleys(firer, target, pilot), self.places)

    def volleys(self, firer: Plane, target: Plane, pilot: bool) -> Volleys:
        """Return the ways in which a man of either aircraft can fire. It holds only if `can_share_shots`."""
        config, state, enemy, mover_fires = self.config, self.state, self.enemy, firer is self.mover
        has_other_target = pilot and not mover_fires and enemy.target
        if has_other_target or config.restriction(state, firer.id, target.id, pilot):
            return ()
        volleys, pose = [], (self.mover.status, enemy.status, enemy.nose, enemy.facing)
        part = config.parts.gunnery
        for station in targets.stations(config, firer, pilot):
            if bursts := tuple(targets.bursts(config, firer, station).items()):
                matched = Aim(state, station, firer, target).matched
                meeting = _Meeting(extent_of(config), part, station, mover_fires, matched, *pose)
                volleys.append((meeting, bursts, traits_of(part, firer), traits_of(part, target)))
        return tuple(volleys)

    def firing_places(self) -> FiringPlaces:
        """Return every place from which the mover's crew can fire. It holds only if `can_share_shots`."""
        crew = (self.volleys(self.mover, self.enemy, pilot) for pilot in (True, False))
        return _firing_places(extent_of(self.config), *crew)

    def _judged(self, firer: Plane, target: Plane, pilot: bool) -> Floats:
        """Return one man's hits as the referee works them out, with the real aircraft in each place."""
        config, extent = self.config, extent_of(self.config)
        table, mover = np.zeros(extent.shape), replace(self.mover, nose="level", target=None)
        for end, place in extent.placings(mover, self.enemy, self.heights):
            after = self.state.after_move(end)
            if firer is self.mover and pilot:
                aims = targets.nameable(config, after, end)
            else:
                aims = targets.open_aims(config, after, end if firer is self.mover else firer, pilot)
            for aim in aims:
                if aim.target.id == target.id:
                    table[place] = max(table[place], targets.expected_hits(config, aim))
        hits: Floats = table[self.places]
        return hits
