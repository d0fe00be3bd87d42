"""P10: whom a pilot may name, and at whom each man may then fire."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core import squares
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.patrol import fields
from immelmann.rules.patrol.fields import FORWARD, REAR, Station, pose
from immelmann.rules.patrol.gunnery import Loaded, Volley
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.state import Nose, Plane, State

MOST_ON_ONE = 2


class Aim(NamedTuple):
    station: Station
    firer: Plane
    target: Plane


def manned(config: GameConfig, plane: Plane, pilot: bool) -> list[Station]:
    """The ways of firing that the pilot, or else the observer, is fit to use."""
    if pilot:
        stations = config.parts.gunnery.stations if plane.in_hand and plane.sheet.pilot == "fit" else ()
    else:
        stations = () if plane.out_of_control or plane.sheet.observer_out else (REAR,)
    return [each for each in stations if not config.cards[plane.id].barrels.keys().isdisjoint(each.guns)]


def bursts(config: GameConfig, plane: Plane, station: Station) -> dict[str, tuple[Loaded, ...]]:
    """P12: those that some gun can fire, the longest first."""
    gunnery, card = config.parts.gunnery, config.cards[plane.id]
    return {
        burst: guns for burst in gunnery.bursts if (guns := gunnery.loaded(card, plane.sheet, station, burst))
    }


def matched_on(state: State, firer: str, target: str) -> bool:
    return firer in state.matched and state.quarries.get(firer) == target


def volley(config: GameConfig, state: State, aim: Aim, burst: str | None = None) -> Volley | None:
    able = bursts(config, aim.firer, aim.station)
    burst = burst or next(iter(able), "")
    if burst not in able:
        return None
    matched = matched_on(state, aim.firer.id, aim.target.id)
    return config.parts.gunnery.volley(
        aim.station, able[burst], burst, pose(aim.firer), pose(aim.target), matched
    )


def summaries(config: GameConfig, state: State, aims: Sequence[Aim]) -> list[Json]:
    fired = ((aim, volley(config, state, aim)) for aim in aims)
    return [shot for aim, each in fired if each for shot in each.summaries(aim.firer.id, aim.target.id)]


def in_sights(config: GameConfig, state: State, plane: Plane, pilot: bool) -> dict[str, Aim]:
    """The enemies that have moved, on which it bears and is not barred from firing."""
    stations, own = manned(config, plane, pilot), pose(plane)
    return {
        enemy.id: Aim(station, plane, enemy)
        for enemy in (state.settled() if stations else ())
        for station in stations
        if enemy.side != plane.side
        and station.bears(own, pose(enemy))
        and not config.bar(state, plane.id, enemy.id, pilot)
    }


def _between(one: Plane, third: Plane, other: Plane) -> bool:
    places = [(*each.at, each.altitude) for each in (one, third, other)]
    if all(a + c == 2 * b for a, b, c in zip(*places, strict=True)):
        return True
    if one.at == third.at == other.at:
        return (third.altitude - one.altitude) * (other.altitude - third.altitude) > 0
    if not one.altitude == third.altitude == other.altitude or third.at in (one.at, other.at):
        return False
    way = squares.bearing(one.at, 0, third.at)
    return way % 45 == 0 and way == squares.bearing(third.at, 0, other.at)


def blockers(state: State, aim: Aim) -> list[Plane]:
    others = (each for each in state.settled() if each.id not in (aim.firer.id, aim.target.id))
    return [each for each in others if _between(aim.firer, each, aim.target)]


def crowded(state: State, plane: Plane, target: str) -> bool:
    return sum(each.target == target for each in state.settled() if each.id != plane.id) >= MOST_ON_ONE


def namings(config: GameConfig, state: State, plane: Plane) -> list[Aim]:
    """Whom a pilot may name as he ends here. Each aim's firer has the nose that it needs."""
    noses: tuple[Nose, ...] = ("level", "up", "down")
    shared = any(each.at == plane.at for each in state.settled())
    aims = [
        aim
        for nose in (noses if shared else noses[:1])
        for aim in in_sights(config, state, replace(plane, nose=nose), True).values()
    ]
    free = [aim for aim in aims if not crowded(state, plane, aim.target.id)]
    return free if any(not blockers(state, aim) for aim in free) else aims


def name_target(config: GameConfig, state: State, plane: Plane, nose: Nose, target: str | None) -> Plane:
    if nose == "level" and target is None:
        return plane
    found = [
        aim
        for aim in namings(config, state, plane)
        if aim.firer.nose == nose and target in (None, aim.target.id)
    ]
    if found:
        nearest = min(found, key=lambda aim: abs(aim.target.altitude - plane.altitude))
        return replace(plane, nose=nose, target=nearest.target.id)
    if target is None:
        place = "above" if nose == "up" else "below"
        raise IllegalOrder(
            "P8", f"nose {nose} needs an enemy that has moved, {place} him in this square and in range"
        )
    aiming = replace(plane, nose=nose)
    raise why_not(config, state, aiming, state.planes[target], True) or IllegalOrder(
        "P10", f"{MOST_ON_ONE} pilots have named {config.name(target)}, and he has another shot"
    )


def why_not(
    config: GameConfig, state: State, plane: Plane, target: Plane, pilot: bool
) -> IllegalOrder | None:
    """Why the target is not in his sights."""
    name, man = config.name(target.id), "pilot" if pilot else "observer"
    distance, stations = fields.range_between(pose(plane), pose(target)), manned(config, plane, pilot)
    if target.side == plane.side or not target.aloft:
        return IllegalOrder("P10", f"{name} is not an enemy in the air")
    if target.id not in state.moved:
        return IllegalOrder("P10", f"{name} has not moved yet")
    if not stations:
        return IllegalOrder("P14" if plane.in_hand else "P15", f"it has no {man} who is able to fire")
    if distance > fields.RANGE:
        return IllegalOrder("P7", f"{name} is {distance:,} ft away, and guns reach {fields.RANGE}")
    if not any(station.bears(pose(plane), pose(target)) for station in stations):
        hint = "; in its square he must go nose up or down" * (pilot and plane.at == target.at)
        return IllegalOrder("P8", f"{name} is not in the {man}'s field of fire{hint}")
    return config.bar(state, plane.id, target.id, pilot)


def _attacks_head_on(enemy: Plane, plane: Plane) -> bool:
    own, other = pose(plane), pose(enemy)
    return (
        enemy.target == plane.id and FORWARD.bears(other, own) and fields.angle(other, own, True) == "head-on"
    )


def open_aims(config: GameConfig, state: State, plane: Plane, pilot: bool) -> list[Aim]:
    """At whom he may fire, given the moves so far."""
    sights = in_sights(config, state, plane, pilot)
    if not pilot:
        wanted = list(sights)
    elif plane.target:
        wanted = [
            each
            for each, aim in sights.items()
            if each == plane.target or _attacks_head_on(aim.target, plane)
        ]
    else:
        wanted = [each for each in sights if state.moved.index(each) > state.moved.index(plane.id)]
    wanted += [third.id for each in wanted for third in blockers(state, sights[each]) if third.id in sights]
    aims = [aim for each, aim in sights.items() if each in wanted and not blockers(state, aim)]
    free = [aim for aim in aims if aim.target.id == plane.target or not crowded(state, plane, aim.target.id)]
    return free if pilot and free else aims


def threats(config: GameConfig, state: State, plane: Plane) -> list[Json]:
    """The fire that those who have moved could bring on it."""
    enemies = (config.as_feared(state, each) for each in state.settled() if each.side != plane.side)
    aims = (
        aim for enemy in enemies for pilot in (True, False) for aim in open_aims(config, state, enemy, pilot)
    )
    return summaries(config, state, [aim for aim in aims if aim.target.id == plane.id])
