"""What each aircraft can still give and take, and the score, in terms that all three games share."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from immelmann.bots.cockpit import Theatre
from immelmann.core.arrays import Floats
from immelmann.core.scoring import FOR_ONE_DOWN, FOR_ONE_LEFT, points
from immelmann.rules.patrol import fields, targets
from immelmann.rules.patrol.gunnery import Loaded
from immelmann.rules.patrol.ratings import HEIGHT_STEP, SECTIONS, band
from immelmann.rules.richthofen.gunnery import REAR_COLUMN, fault

HITS = np.arange(25)
_ENOUGH = 3  # bursts, for a gun to count in full
_REAR = 0.5  # what a rear gun counts for, beside a front one


class Handling(NamedTuple):
    """More is better. Only its ratio to another aircraft's means anything."""

    speed: float = 1
    turn: float = 1
    climb: float = 1


class Strength(NamedTuple):
    side: str
    fire: float  # the hits of a usual burst, less for guns that are running out
    bursts: float
    # Each of these is by the number of further hits.
    falls: Floats  # the chance that it is down
    life: Floats  # the hits that it could still take
    scores: Floats  # the points that the enemy has for them
    doom: float = 0  # the points that it will give away without being hit again
    handling: Handling = Handling()


def _counted(left: float, falls: Floats, pace: int = 1) -> tuple[Floats, Floats, Floats]:
    return np.where(left <= HITS, 1, falls), np.maximum(0, left - HITS) / pace, np.minimum(HITS, left) / pace


def _richthofen(theatre: Theatre, state: Any, plane: Any) -> Strength:
    config, gunnery = theatre.config, theatre.config.parts.gunnery
    card, fire = config.cards[plane.id], 0.0
    for gun in card.guns:
        if not fault(plane, gun) and not (
            plane.observer_dead if gun == "rear" else plane.status == "gliding"
        ):
            column, share = (card.ratings.guns, 1) if gun == "front" else (REAR_COLUMN, _REAR)
            usual = gunnery.table.odds(f"{column}2", 0).expected
            fire += share * usual * min(1, plane.ammo[gun] / theatre.pace / _ENOUGH)
    landing = sum(strike.hits for strike in state.strikes if strike.burst.target == plane.id)
    lined_up = sum(
        config.shot(state, burst).odds.expected
        for burst in (state.sighted if state.phase == "move" else ())
        if burst.target == plane.id and plane.side != config.moving_side(state)
    )
    left = card.ratings.max_damage - plane.hits - landing
    by_critical = 1 - (1 - 0.008 * gunnery.critical_faces / 6) ** HITS
    doom = min(landing, left + landing) / theatre.pace + FOR_ONE_DOWN * (left <= 0)
    if left > 0 and (plane.status == "gliding" or (plane.fuel or 99) <= theatre.last_turn - state.turn):
        doom += (FOR_ONE_DOWN + FOR_ONE_LEFT) / 2
    counted = _counted(max(min(left, 1), left - round(lined_up / 2)), by_critical, theatre.pace)
    return Strength(plane.side, fire * (left > 0), plane.ammo["front"] / theatre.pace, *counted, doom)


def _circus(theatre: Theatre, state: Any, plane: Any) -> Strength:
    gunnery, card = theatre.config.parts.gunnery, theatre.config.cards[plane.id]
    fire = sum(
        gunnery.shot_from(mount, (0, 3), False, False).expected * min(1, plane.ammo[gun] / _ENOUGH)
        for gun, mount in card.mounts.items()
        if gun == "front" or not plane.observer_dead
    )
    counted = _counted(card.ratings.boxes - plane.hits, _pilot_killed(gunnery))
    mode, speed = theatre.config.mode(plane.id), card.ratings.max_speed
    handling = Handling(speed, 1 / max(1, mode.cost + mode.run), 1 / card.ratings.climb_steps)
    return Strength(plane.side, fire, plane.ammo["front"], *counted, handling=handling)


@lru_cache(maxsize=8)
def _pilot_killed(gunnery: Any) -> Floats:
    return np.array([gunnery.kills_on(hits) / 6 for hits in HITS.tolist()])


def _patrol_volley(gunnery: Any, station: fields.Station, guns: Any, squares: int) -> Any:
    return gunnery.volley(
        station, guns, "long", fields.Pose((0, squares), 0, 0), fields.Pose((0, 0), 0, 0), False
    )


def _patrol(theatre: Theatre, state: Any, plane: Any) -> Strength:
    config, gunnery = theatre.config, theatre.config.parts.gunnery
    card, sheet, fire, bursts = config.cards[plane.id], plane.sheet, 0.0, 0.0
    for pilot, share in ((False, _REAR), (True, 1)):
        for station in targets.manned(config, plane, pilot)[:1]:
            working = gunnery.loaded(card, sheet, station, next(reversed(gunnery.bursts)))
            load = [sheet.ammo[gun.gun] * (1 + sheet.drums.get(gun.gun, 0)) for gun in working]
            bursts = max(load, default=0) / gunnery.bursts["long"]
            # A jam may yet be cleared.
            usual = _patrol_volley(gunnery, station, working, 1).expected + 0.5 * bool(sheet.jammed)
            fire += share * usual * (min(1, bursts / _ENOUGH) if working else 1)
    # Hits scatter, so that about a third of the profile is gone when some section fails or the pilot is hit.
    worst = max(
        sheet.sections.get(name, 0) / most for name, most in zip(SECTIONS, card.ratings.profile, strict=True)
    )
    span = sum(card.ratings.profile) / 3
    worn = (plane.hits + worst * span) / 2
    stands: Any = np.exp(-((worn + HITS) ** 2 - worn**2) / span**2 - HITS / 100)
    doom = FOR_ONE_DOWN * (plane.status == "gliding") + FOR_ONE_LEFT * bool(sheet.escaping_since)
    limits, level = config.limits(plane), band(plane.altitude)
    handling = Handling(limits.top[level], limits.turn[level], max(HEIGHT_STEP, limits.climb[level]))
    life = span**2 / (span + worn + HITS)
    return Strength(plane.side, fire, bursts, 1 - stands, life, HITS.astype(np.float64), doom, handling)


_STRENGTHS: dict[str, Callable[[Theatre, Any, Any], Strength]] = {
    "richthofen": _richthofen,
    "circus": _circus,
    "patrol": _patrol,
}


def strengths(theatre: Theatre, state: Any) -> dict[str, Strength]:
    return {plane.id: _STRENGTHS[theatre.rules](theatre, state, plane) for plane in state.aloft()}


def allied_lead(theatre: Theatre, state: Any) -> float:
    """In the points of the plain game."""
    if theatre.rules == "patrol":
        scoring = theatre.config.parts.scoring
        totals = points(scoring.for_hits(theatre.config, state))
        lost = {"down": FOR_ONE_DOWN, "left": FOR_ONE_LEFT}
        losses = (lost.get(e.status, 0) * (1 if e.side == "german" else -1) for e in state.planes.values())
        return float((totals["allied"] - totals["german"]) / scoring.for_a_hit + sum(losses))
    totals = points(theatre.config.parts.scoring.sheet(theatre.config, state))
    return totals["allied"] - totals["german"]


def _shots(theatre: Theatre) -> Iterable[Iterable[float]]:
    gunnery = theatre.config.parts.gunnery
    if theatre.rules == "richthofen":
        return (gunnery.table.odds(f"A{n}", 0).hits for n in range(1, 8))
    if theatre.rules == "circus":
        shots = (gunnery.shot_from("twin", (0, n), False, False) for n in (1, 3, 5, 8))
        return (np.bincount(shot.hits) / 6 for shot in shots)
    guns = (Loaded("deck", 2, 0),)
    return (_patrol_volley(gunnery, fields.FORWARD, guns, n).shots[0].odds for n in range(1, 6))


@lru_cache(maxsize=32)
def usual_odds(theatre: Theatre) -> tuple[Floats, Floats]:
    """Shots from none to better than any: the hits to expect of each, and its chance of each of `HITS`."""
    rows = [
        np.pad(odds := np.array(list(each))[: len(HITS)], (0, len(HITS) - len(odds)))
        for each in _shots(theatre)
    ]
    best = max(rows, key=lambda odds: odds @ HITS)
    twice = np.bincount(np.minimum(HITS[:, None] + HITS, HITS[-1]).ravel(), np.outer(best, best).ravel())
    odds = np.array([HITS == 0, *rows, twice], np.float64)
    odds = odds[np.argsort(odds @ HITS)]
    return odds @ HITS, odds
