"""How the learned value reads a position of Dawn Patrol."""

import random
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, cast

import numpy as np
from msgspec.structs import replace

from immelmann.bots.chances import sign
from immelmann.bots.games.patrol.hit_tables import from_astern
from immelmann.bots.games.patrol.kill_odds import ANGLES, KillOdds, kill_odds
from immelmann.bots.strength import HITS, Strength
from immelmann.bots.value.positions import Positions
from immelmann.bots.value.reader import PositionReader
from immelmann.core.arrays import Floats
from immelmann.core.scenario import SIDES
from immelmann.rules.patrol import flight, tailing, targets
from immelmann.rules.patrol.gunnery import FORWARD, RANGE, SQUARE, range_between
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import BAND, HEIGHT_STEP, SECTIONS, SLOWEST
from immelmann.rules.patrol.sequence import HEIGHT_GAP, Initiative
from immelmann.rules.patrol.state import Opening, Plane, State
from immelmann.rules.patrol.variants import indy_scoring

Measures = Mapping[str, Any]

NOBODY = -1
NO_FIRE = {"incoming": 0, "missed": 1, "peril": 0, "fires": 0}
"""These are an aircraft's measures of the fire that is due, when none is."""

_SPREAD = 0.38  # The hits of a burst that strikes have about this deviation, as a share of their mean.
_ON_THE_WORST = 0.35  # This share of a burst's hits is taken to fall on the section that is most worn.
_AFTER_A_BURST = 0.95  # For the risk of a jam, guns that fire count for this much less afterwards.
_ALWAYS_FIRST = 12  # An aircraft that moves first whatever the dice has this added to its roll.
_WORN_AT_THE_START = 0.4  # This is a share of the aircraft in training.
_USUAL_TURN = 9  # in squares


class PatrolReader(PositionReader[GameConfig, State, Plane]):
    """Adds the order of movement, tailing, the fire that is due, the box, and what each next move can do.

    An aircraft's `number` is its slot in its flight, and its `place` is its rank in the order of movement.
    `quarry` is the number of the enemy that it tails, or once it has moved may tail in the next turn. `holds`
    is its chance of holding that enemy's card, and `opened` says that it has flown its own.

    `incoming` is the hits that it can expect in this turn's fire, from the aircraft that have moved. `missed`
    is the chance that they all miss, and `peril` the chance that they put it out of the fight.
    """

    level = 300
    stride = 10

    @property
    def for_a_sector(self) -> float:
        """Return a turn in a sector's worth on the scale of `lead`, which counts a hit as one."""
        return 1 / indy_scoring.TournamentScoring.for_a_hit if indy_scoring.is_in_play(self.config) else 1

    def read(self, state: State, strengths: Mapping[str, Strength]) -> Positions:
        """Return a state as a position. One in which all have moved is read as the next turn's start."""
        position = super().read(state, strengths)
        held = sum(sign(side) * turns for side, turns in state.sector_points.items())
        position = position.changed(lead=position.measures["lead"] - (1 - self.for_a_sector) * held)
        moved = state.moved_planes()
        if len(moved) == len(position.slots):
            zeros = np.zeros_like(position.measures["place"])
            return position.changed(turns_left=self.turns_left(state) - 1, has_moved=zeros, place=zeros)
        for plane in moved if len(moved) > 1 else ():
            for pilot in (True, False):
                aims = targets.open_aims(self.config, state, plane, pilot)
                for aim in sorted(aims, key=lambda aim: -targets.expected_hits(self.config, aim))[:1]:
                    shot = targets.expected_hits(self.config, aim), range_between(plane, aim.target)
                    angle = ANGLES.index(self.config.parts.gunnery.angle(aim))
                    position = self.firing(position, state, plane.id, aim.target.id, *shot, angle)
        return position

    def measure(self, state: State, plane: Plane, strength: Strength) -> dict[str, float]:
        config, sheet = self.config, plane.sheet
        order = config.parts.groups.order_of_movement(state)
        wear = config.cards[plane.id].ratings.wear(sheet.sections)
        points = (sheet.ammo[gun] * (1 + sheet.drums.get(gun, 0)) for gun in sheet.ammo)
        measures = {
            **super().measure(state, plane, strength),
            **self.handling(plane, plane.altitude, plane.speed),
            **self._tailing(state, plane),
            **NO_FIRE,
            "moves_next": 0,
            "number": _number(state, plane),
            "place": order.index(plane.id) if plane.id in order else 0,
            "roll": self._roll(plane),
            "engine_wear": wear[0],
            "other_wear": max(wear[1:]),
            "bursts": max(points, default=0) / config.parts.gunnery.bursts["long"],
            "jammed": bool(sheet.jammed),
            "rear_gun": bool(targets.stations(config, plane, pilot=False)),
            "flies_normally": plane.flies_normally,
            "can_be_tailed": plane.flies_normally and plane.nose == "level",
            "turns_outside": plane.turns_outside,
            "escaping": sheet.escaping_since > 0,
            # The turn in which an escape begins is not one of the quiet ones.
            "quiet_turns": sheet.quiet_turns - (sheet.escaping_since == state.turn),
        }
        if plane.id in state.openings and plane.id not in state.moved:
            measures |= self.opened(state, plane, state.openings[plane.id])
        return measures

    def _roll(self, plane: Plane) -> int:
        """Return what is added to an aircraft's roll for the order of movement (P3)."""
        if not plane.flies_normally:
            return _ALWAYS_FIRST * (not plane.out_of_control)
        initiative = cast(Initiative, self.config.phases[Initiative.name])
        return sum(value for _, value in initiative.modifiers(self.config, plane))

    def handling(self, plane: Plane, altitude: Any, speed: Any) -> dict[str, Any]:
        """Return the measures of what an aircraft can do in a move that it starts at this height and speed.

        It can fly `squares` with turns or `dash` with none, and climb `rise` or `dive` so many feet.
        """
        ratings, band = self.config.ratings(plane), np.minimum(3, altitude // BAND)
        top, turn, climb = np.array([ratings.top, ratings.turn, ratings.climb])[:, band]
        rise, dive = np.minimum(climb, ratings.ceiling - altitude), ratings.max_dive
        if plane.status == "gliding":
            top, turn, climb, rise, dive = SLOWEST, SLOWEST, 0, -flight.LEAST_GLIDE, flight.MOST_GLIDE
        dash = np.minimum(top, speed + self.config.parts.flight.acceleration)
        return {
            "speed": speed / 10,
            "speed_rating": np.log(top / 10),
            "turn_rating": 3 * np.log(turn / 10 / _USUAL_TURN),
            "climb_rating": np.log(np.maximum(HEIGHT_STEP, climb) / self.level),
            "squares": np.minimum(dash, turn) / 10,
            "dash": dash / 10,
            "rise": rise,
            "dive": np.minimum(dive, altitude - HEIGHT_STEP),
            "opened": 0,
        }

    def opened(self, state: State, plane: Plane, opening: Opening) -> dict[str, float]:
        """Return the measures of what is left of a move that has begun with this maneuver (P16)."""
        limits, so_far = self.config.limits(state, plane), opening.progress
        rises = limits.rises(so_far, limits.deck[opening.card] if opening.limited else None) or range(1)
        return {
            "squares": limits.squares_left(limits.fastest(True), 0, so_far),
            "dash": limits.squares_left(limits.fastest(so_far.turned), 0, so_far),
            "rise": rises[-1],
            "dive": -rises[0],
            "opened": 1,
        }

    def _tailing(self, state: State, plane: Plane) -> dict[str, float]:
        config, phase = self.config, tailing.phase_of(self.config)
        if plane.id in state.quarries and plane.id not in state.moved:
            quarry, holds = state.quarries[plane.id], state.hand_sizes[plane.id] / len(config.parts.deck)
            if plane.id in state.openings:
                holds = plane.id in state.matched
            elif quarry in state.openings:
                holds = state.openings[quarry].shown in state.hands.get(plane.id, ())
            return {"quarry": _number(state, state.planes[quarry]), "holds": holds}
        target = state.planes.get(plane.target or "")
        if target and target.aloft and not phase.refusal(config, state, plane, target):
            return {"quarry": _number(state, target), "holds": self.hand(plane, range_between(plane, target))}
        return {"quarry": NOBODY, "holds": 0}

    def hand(self, plane: Plane, feet: Any) -> Any:
        """Return the share of the cards that a pilot holds if he tails from this range (P16)."""
        size = tailing.phase_of(self.config).hand_size(plane, feet)
        return np.minimum(1, size / len(self.config.parts.deck))

    @cached_property
    def _chance_to_hit(self) -> Floats:
        """Return the chance that a burst strikes, for each 100 ft of range or part of it (P11)."""
        rows = (self.config.parts.gunnery.ranges.row(str(feet)) for feet in range(SQUARE, RANGE + 1, SQUARE))
        return np.array([max(1, int(row["hits on"])) / 6 for row in rows])

    def kill_odds(self, state: State, firer: str, target: str) -> KillOdds:
        return kill_odds(
            self.config, from_astern(state, FORWARD, state.planes[firer], state.planes[target], 1)
        )

    def firing(
        self, positions: Positions, state: State, firer: str, target: str, hits: Any, feet: Any, angle: Any
    ) -> Positions:
        """Return the positions with a burst due that can expect so many hits, where that is more than none.

        `angle` is an index into `ANGLES`.
        """
        fires, odds = np.asarray(hits) > 0, self.kill_odds(state, firer, target)
        strikes = self._chance_to_hit.take((feet - 1) // SQUARE, mode="clip")
        # The rows of the table are laid end to end, so that one look-up serves every angle.
        likely = np.minimum(np.multiply.outer([1 - _SPREAD, 1 + _SPREAD], hits / strikes), HITS[-1])
        falls = np.interp(likely + angle * len(HITS), np.arange(odds.falls.size), odds.falls.ravel())
        profile, of = self.config.cards[target].ratings.profile, positions.of
        positions = positions.with_aircraft(
            target,
            incoming=of(target, "incoming") + hits,
            missed=of(target, "missed") * (1 - strikes * fires),
            peril=1 - (1 - of(target, "peril")) * (1 - strikes * (falls[0] + falls[1]) / 2),
            engine_wear=of(target, "engine_wear") + hits * odds.on_engine[angle] / profile[0],
            other_wear=of(target, "other_wear") + hits * _ON_THE_WORST / min(profile[1:]),
        )
        return positions.with_aircraft(
            firer,
            fires=np.maximum(of(firer, "fires"), fires),
            fire=of(firer, "fire") * np.where(fires, _AFTER_A_BURST, 1),
            bursts=np.maximum(0, of(firer, "bursts") - fires),
        )

    def aircraft_inputs(self, measures: Mapping[str, Floats]) -> Iterator[Any]:
        yield from (measures["incoming"] / 5, 3 * measures["peril"], np.minimum(2, measures["roll"]))
        yield from (2 * measures["engine_wear"], 2 * measures["other_wear"], 2 / (1 + measures["bursts"]))
        yield from (measures[name] for name in ("jammed", "rear_gun", "opened", "turns_outside"))
        yield from (1 - measures["flies_normally"], measures["escaping"] * (2 + measures["quiet_turns"]) / 3)
        yield from (measures["squares"] / 4 - 2, (measures["dash"] - measures["squares"]) / 2)
        yield from (measures["rise"] / self.level - 1, measures["dive"] / 1000 - 1.3)
        yield from self._box_inputs(measures)
        yield from self._sector_inputs(measures)

    def _box_inputs(self, measures: Measures) -> Iterator[Any]:
        """Yield how near the side of the box each aircraft is, and whether it is outside."""
        if not self.config.box:
            yield from (0.0, 0.0, 0.0)
            return
        (west, north, east, south), column, row = self.config.box, measures["column"], measures["row"]
        room = np.minimum(np.minimum(column - west, east - column), np.minimum(row - north, south - row))
        yield from (np.maximum(0, 1 - room / 12), room < 0, np.minimum(2, np.maximum(0, -room / 5)))

    def _sector_inputs(self, measures: Measures) -> Iterator[Any]:
        """Yield whether each aircraft's next move can end in the sector, and where its top is."""
        if not self.facts.sectors:
            yield from (0.0, 0.0, 0.0)
            return
        sector, altitude = self.facts.sectors[0], measures["altitude"]
        outside = sector.outside[measures["column"], measures["row"]]
        level = (altitude + measures["rise"] >= sector.lowest) & (
            altitude - measures["dive"] <= sector.highest
        )
        reach = measures["squares"] + np.maximum(0, altitude - sector.highest) / SQUARE
        yield level * np.minimum(1, np.maximum(0, (reach - outside + 1) / 3))
        yield np.tanh((altitude - sector.highest) / self.level)
        yield np.tanh((altitude - sector.lowest) / 1000)

    def pair_inputs(self, own: Mapping[str, Floats], other: Mapping[str, Floats]) -> Iterator[Any]:
        follows, above = own["quarry"] == other["number"], own["altitude"] - other["altitude"]
        tails, shown = follows * (1 - own["has_moved"]), other["opened"]
        yield from (follows * (1 - shown), follows * (1 - shown) * (4 * own["holds"] - 2))
        yield from (tails * shown * own["holds"], tails * shown * (1 - own["holds"]))
        # To move last is worth much because it brings the shot, which a tailer has only if he holds the card.
        last = (own["place"] > other["place"]) * (1 - own["has_moved"] * other["has_moved"])
        last = last * (1 - tails * (1 - own["holds"]))
        yield last - last[::-1].swapaxes(1, 2)
        yield from (np.tanh(above / 100), np.tanh(above / 1500), above >= HEIGHT_GAP)
        yield np.tanh((above + own["rise"] - other["rise"]) / self.level)
        # These are the shot that its next move can bring if the other stays, climbs, runs, or does both.
        short, free = squares_short(own, other), 1 - other["has_moved"]
        climbed, run = other["altitude"] + free * other["rise"], short + free * (other["dash"] - 1)
        stays, climbs = shot_quality(own, short, other["altitude"]), shot_quality(own, short, climbed)
        runs, both = shot_quality(own, run, other["altitude"]), shot_quality(own, run, climbed)
        yield from (np.tanh(short / 4), stays, climbs, runs, both)
        yield from (last * own["fire"] / 4 * climbs, last * own["fire"] / 4 * both)

    def varied(self, state: State, rng: random.Random) -> State:
        """Add a lead and heavy damage. In play they go together, so the network could not tell them apart."""
        for plane in state.aloft():
            if rng.random() < _WORN_AT_THE_START:
                profile = dict(zip(SECTIONS, self.config.cards[plane.id].ratings.profile, strict=True))
                sections = plane.sheet.sections | {
                    e: rng.randrange(profile[e]) for e in rng.sample(SECTIONS, 4)
                }
                sheet = replace(plane.sheet, sections={name: hits for name, hits in sections.items() if hits})
                state = state.with_plane(replace(plane, hits=sum(sections.values()), sheet=sheet))
        if rng.random() < 0.5:
            state = replace(state, sector_points={rng.choice(SIDES): rng.randint(1, 12)})
        return state


def _number(state: State, plane: Plane) -> int:
    return [each.id for each in state.aloft(plane.side)].index(plane.id)


def squares_short(own: Measures, other: Measures) -> Floats:
    """Return about how many squares a level move would fall short of the other aircraft, or have to spare.

    It takes two more squares to reach a place that is astern, and more still once a maneuver is flown.
    """
    east, south = other["column"] - own["column"], other["row"] - own["row"]
    ahead = (east * own["nose_east"] + south * own["nose_south"]) / np.sqrt(east * east + south * south + 0.1)
    turning = (1 - ahead) * (1 + 1.5 * own["opened"])
    short: Floats = np.maximum(abs(east), abs(south)) + turning - own["squares"]
    return short


def shot_quality(own: Measures, short: Floats, altitude: Any) -> Floats:
    """Return about how good a shot a move can bring, from 1 at point-blank to 0 out of range.

    The target is at this altitude, and `short` is as `squares_short` gives it.
    """
    below = own["altitude"] - altitude
    dived = np.minimum(np.maximum(below, -own["rise"]), own["dive"])
    feet = abs(below - dived) + np.maximum(0, SQUARE * short - np.maximum(0, dived))
    quality: Floats = np.maximum(0, 1 - feet / (RANGE + HEIGHT_STEP))
    return quality
