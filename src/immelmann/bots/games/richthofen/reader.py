"""How the learned value reads a position of Richthofen's War."""

import dataclasses
import math
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

import numpy as np
from msgspec.structs import replace

from immelmann.bots.chances import sign
from immelmann.bots.games.richthofen.facts import RichthofenFacts
from immelmann.bots.games.richthofen.mission_goals import expected_mission_lead
from immelmann.bots.games.richthofen.mission_inputs import mission_inputs
from immelmann.bots.games.richthofen.mission_measures import mission_measures, strafing_due
from immelmann.bots.games.richthofen.options import Options, Poses, options
from immelmann.bots.strength import Strength
from immelmann.bots.value.inputs import winning_lead
from immelmann.bots.value.positions import Positions
from immelmann.bots.value.reader import Odds, PositionReader
from immelmann.core.arrays import Floats
from immelmann.core.fire_orders import Gun
from immelmann.core.scenario import SIDES, Side, enemy_of
from immelmann.core.sector import FOR_A_TURN
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.missions.hold_sector import HoldSector
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Plane, State

_MOST_TARGETS = 2  # Each further target multiplies the work, so only the likeliest to be hit are rolled for.
_LASTING = ("engine", "controls", "wing", "wound")  # An aircraft fights on with these critical hits.


def _climb_rating(climb: Floats | float) -> Floats:
    rating: Floats = np.log((climb + 2 * board.HEIGHT_STEP) / 300)
    return rating


class RichthofenReader(PositionReader[GameConfig, State, Plane]):
    """Adds whose move it is, the shots that are to come, how damage slows an aircraft, and the missions.

    An aircraft has a measure for each of the `Options` that each enemy has against it, such as `threat_0` for
    the enemy in slot 0. They are 0 unless he moves before that aircraft does. `lined_up` is the hits to
    expect from the shots that are already earned, and from ground guns. `fired` is 1 if its main gun is hot.
    Speeds and climbs are those of a turn of the usual length.
    """

    facts: RichthofenFacts
    level = 250

    @cached_property
    def option_names(self) -> list[list[str]]:
        """Return the names of the measures of each enemy's options, by his slot."""
        slots = max(len(self.config.start.aloft(side)) for side in SIDES)
        return [[f"{name}_{slot}" for name in Options._fields] for slot in range(slots)]

    @cached_property
    def without_missions(self) -> GameConfig:
        """Return the rules with no mission to fly, under which a move is much quicker to list."""
        return dataclasses.replace(self.config, objectives=())

    def read(self, state: State, strengths: Mapping[str, Strength]) -> Positions:
        """Read a state that waits on fire as the one that follows if no more is fired."""
        now = super().read(state, strengths)
        ahead = self.scored(state) - self.facts.allied_lead(state)
        none = dict.fromkeys(chain(*self.option_names), np.zeros(now.measures["aloft"].shape))
        now = now._replace(measures={**now.measures, **none}).changed(lead=now.measures["lead"] + ahead)
        for firer, target in self._attacks_to_come(state):
            waits = firer.side != self.config.moving_side(state)
            now = self.with_options(now, replace(state, segment=state.segment + waits), firer, target)
        if self._moves_are_over(state):
            # The hits that have been rolled may already be enough to bring an aircraft down.
            now = now._replace(measures={**now.measures, "aloft": np.sign(now.measures["life"])})
            return self.next_segment(now, state.segment)
        for aircraft, hits_due in self.lined_up(state).items():
            now = now.with_aircraft(aircraft, lined_up=hits_due / self.facts.pace)
        return now

    def poses(self, positions: Positions, plane: Plane) -> Poses:
        """Return an aircraft in each position. Any further hits that do not slow it are left out."""
        names = "column", "row", "facing", "front_guns"
        column, row, facing, armed = (positions.of(plane.id, name).astype(np.intp) for name in names)
        losses = self._losses[plane.id]
        hits = np.minimum(positions.of(plane.id, "hits") + 0.5, len(losses) - 2).astype(np.intp)
        speed = (positions.of(plane.id, "speed") / self.facts.pace + 0.5).astype(np.intp)
        height = positions.of(plane.id, "altitude").astype(np.intp) // board.HEIGHT_STEP
        return Poses(column, row, facing, height, speed, np.where(losses[hits] > 0, hits, plane.hits), armed)

    def with_options(self, positions: Positions, state: State, enemy: Plane, own: Plane) -> Positions:
        """Return the positions with the options of an enemy who moves in this state's segment."""
        his, mine = self.poses(positions, enemy), self.poses(positions, own)
        *hits, claim = options(self.facts, state, enemy, own, his, mine)
        measures = [*(each / self.facts.pace for each in hits), claim]
        names = self.option_names[positions.slots[enemy.id][1]]
        return positions.with_aircraft(own.id, **dict(zip(names, measures, strict=True)))

    def scored(self, state: State) -> float:
        """Return the Allies' lead in the points that are scored or due, with none for an open mission."""
        due = strafing_due(self.config, state) * sign(self.config.moving_side(state))
        return self.facts.allied_lead(state) - expected_mission_lead(self.config, state) + due

    def _moves_are_over(self, state: State) -> bool:
        names = [phase.name for phase in self.config.parts.phases]
        return state.phase in names[names.index("move") + 1 :]

    def _has_yet_to_move(self, state: State, plane: Plane) -> bool:
        """Return whether the aircraft is still to move in this segment."""
        if plane.side != self.config.moving_side(state) or self._moves_are_over(state):
            return False
        return state.phase != "move" or plane.id in state.asked

    def _attacks_to_come(self, state: State) -> Iterator[tuple[Plane, Plane]]:
        """Yield each firer with each target that will still be where it is when he next moves."""
        side = self.config.moving_side(state)
        for plane in state.aloft(side):
            for enemy in state.aloft(enemy_of(side)):
                if self._has_yet_to_move(state, plane):
                    yield plane, enemy
                elif self.config.segments_to_come(state) > 0:
                    yield enemy, plane

    def turns_left(self, state: State) -> float:
        return float((self.config.turns - state.segment / 2) / self.facts.pace)

    def measure(self, state: State, plane: Plane, strength: Strength) -> dict[str, float]:
        config, pace = self.config, self.facts.pace
        limits, guns = config.limits(plane), config.working_guns(plane, state.segment + 2)
        costs = config.parts.flight.schedules[limits.schedule]
        cheapest = [min(costs["L" * n], costs["R" * n]) + plane.turn_penalty for n in (1, 2, 3)]
        top_speed = limits.max_speed if plane.status == "flying" else limits.min_speed
        climb = min(limits.max_climb, limits.ceiling - plane.altitude) * (plane.status == "flying")
        main_gun: Gun = "rear" if "rear" in guns else "front"
        to_move, is_first = self._has_yet_to_move(state, plane), plane.side == config.first
        return {
            **super().measure(state, plane, strength),
            **mission_measures(config, state, plane),
            "speed": plane.speed * pace,
            "speed_rating": math.log(max(1, top_speed) * pace),
            "turn_rating": math.log(16 / (6 + sum(cheapest))),
            "climb_rating": float(_climb_rating(max(0, climb) * pace)),
            "has_moved": (is_first or state.segment % 2 == 1) and not to_move,
            "moves_next": to_move,
            "is_first": is_first,
            "lined_up": 0,
            "hits": plane.hits,
            "top_speed": top_speed * pace,
            "climb": max(0, climb) * pace,
            "dive": limits.max_dive * pace,
            "gentle_turn": cheapest[0],
            "sharp_turn": cheapest[1],
            "front_guns": "front" in guns,
            "rear_gun": "rear" in guns,
            "ammo": plane.ammo["front"] / pace,
            "skill": min(2, plane.kills // 5),
            "wounded": plane.wounded,
            "mission_done": plane.mission_done,
            "may_leave": bool(config.objectives) and config.parts.scoring.did_mission(state, plane.side),
            "fired": plane.last_fired.get(main_gun) == state.segment - (not self._moves_are_over(state)),
            "dive_speed": limits.dive_speed * pace,
        }

    def next_segment(self, positions: Positions, segment: int) -> Positions:
        """Return the positions once this segment's moves are over, with any points for the sector (R20)."""
        measures, pace = dict(positions.measures), self.facts.pace
        ends_a_turn = segment % 2 == 1
        next_side: Side = self.config.first if ends_a_turn else enemy_of(self.config.first)
        to_move = np.zeros((*measures["aloft"].shape[:2], 1))
        to_move[SIDES.index(next_side)] = 1
        measures["moves_next"], measures["has_moved"] = to_move, (1 - to_move) * (not ends_a_turn)
        measures["turns_left"] = measures["turns_left"] - 0.5 / pace
        for name in chain(*self.option_names):
            measures[name] = measures[name] * (1 - to_move)
        if self.facts.sites:
            column, row, altitude = (measures[name].astype(np.intp) for name in ("column", "row", "altitude"))
            from_the_ground = self.facts.ground_fire(enemy_of(next_side), column, row, altitude)
            measures["lined_up"] = from_the_ground * (1 - to_move) / pace
        for sector in self.facts.sectors if ends_a_turn else ():
            column, row = (measures[name].astype(np.intp) for name in ("column", "row"))
            inside = sector.holds_each(column, row, measures["altitude"])
            allied, german = (each.any(axis=0) for each in inside & (measures["aloft"] > 0))
            gain = 1.0 * (allied & ~german & (sector.side != "german"))
            gain -= german & ~allied & (sector.side != "allied")
            measures["lead"] = measures["lead"] + gain * FOR_A_TURN / pace
        return positions._replace(measures=measures)

    @cached_property
    def _losses(self) -> dict[str, Floats]:
        """Return, for each aircraft, the MP of top speed that each number of hits takes from it (R15)."""
        losses = self.config.parts.damage.losses
        cards = {each.id: self.config.cards[each.id].ratings for each in self.config.start.aloft()}
        return {
            aircraft: np.array([losses(card, hits) for hits in range(card.max_damage + 1)], np.float64)
            for aircraft, card in cards.items()
        }

    def after_hits(self, positions: Positions, aircraft: str, hits: Floats) -> Positions:
        losses, before = self._losses[aircraft], positions.of(aircraft, "hits")
        boxes = np.arange(len(losses))
        lost = (np.interp(before + hits, boxes, losses) - np.interp(before, boxes, losses)) * self.facts.pace
        top_speed = np.maximum(1, positions.of(aircraft, "top_speed") - lost)
        climb = np.maximum(0, positions.of(aircraft, "climb") - board.HEIGHT_STEP * lost)
        return positions.with_aircraft(
            aircraft,
            hits=before + hits,
            top_speed=top_speed,
            speed=np.minimum(positions.of(aircraft, "speed"), top_speed),
            speed_rating=np.log(top_speed),
            climb=climb,
            climb_rating=_climb_rating(climb),
        )

    def silenced(self, positions: Positions, aircraft: str) -> Positions:
        return self.without_options(positions, aircraft).with_aircraft(
            aircraft, fire=0, front_guns=0, rear_gun=0
        )

    def without_options(self, positions: Positions, aircraft: str) -> Positions:
        """Return the positions with none of this aircraft's options against its enemies."""
        side, slot = positions.slots[aircraft]
        others = (np.arange(2) == side).reshape(2, 1, 1)
        cleared = {name: positions.measures[name] * others for name in self.option_names[slot]}
        return positions._replace(measures={**positions.measures, **cleared})

    def lined_up(self, state: State) -> dict[str, float]:
        """Return the hits that aircraft can expect from the shots that are sighted and not yet rolled.

        Each gun is taken to fire at the target that it can hit best.
        """
        config = self.config
        best: dict[tuple[str, str], tuple[float, str]] = {}
        for burst in state.sighted:
            firer = state.planes[burst.firer]
            if state.phase == "defence" and firer.side == config.moving_side(state):
                continue
            ready = burst.gun in config.working_guns(firer, state.segment)
            if ready and firer.aloft and state.planes[burst.target].aloft:
                shot = config.shot(state, burst).odds.expected, burst.target
                best[burst.firer, burst.gun] = max(shot, best.get((burst.firer, burst.gun), shot))
        hits: dict[str, float] = defaultdict(float)
        for expected, target in best.values():
            hits[target] += expected
        if self.facts.sites and not self._moves_are_over(state):
            for plane in state.aloft(enemy_of(config.moving_side(state))):
                if from_the_ground := self.facts.ground_fire(plane.side, *plane.at, plane.altitude):
                    hits[plane.id] += float(from_the_ground)
        return dict(sorted(hits.items(), key=lambda each: -each[1])[:_MOST_TARGETS])

    def odds_of(self, expected: Floats) -> Floats:
        """Return a row for each of these shots, with its chance of each of `HITS`, by the damage table."""
        usual, odds = self.facts.usual_odds
        between = np.interp(expected, usual, np.arange(len(usual)))
        lower = np.minimum(between.astype(np.intp), len(usual) - 2)
        share = (between - lower)[:, None]
        rows: Floats = odds[lower] * (1 - share) + odds[lower + 1] * share
        return rows

    def shots_due(self, state: State) -> Odds:
        due = self.lined_up(state) if self._moves_are_over(state) else {}
        return {target: self.odds_of(np.array([hits])) for target, hits in due.items()}

    def aircraft_inputs(self, measures: Mapping[str, Floats]) -> Iterator[Floats]:
        names = "is_first", "front_guns", "rear_gun", "skill", "wounded", "mission_done", "fired"
        yield from (measures[name] for name in names)
        yield from (measures["gentle_turn"] - 1, measures["sharp_turn"] - 2.5, measures["dive"] / 250 - 2)
        yield 2 / (1 + measures["ammo"])
        yield np.full((1, 1, 1), self.facts.pace - 1.0)
        life, threat = measures["life"] + 0.5, np.zeros((1, 1, 1))
        for slot in range(measures["aloft"].shape[1]):
            threat = threat + measures[self.option_names[slot][0]] * measures["aloft"][::-1, slot, None]
        for hits in (threat, measures["lined_up"]):
            yield from (hits / 2, np.minimum(2, 2 * hits / life))
        # In the last turns, each point beside the margin matters.
        beyond = measures["lead"] * np.array([1, -1]).reshape(2, 1, 1) - winning_lead(measures)
        yield from (np.tanh(2 * (beyond + more)) / (0.5 + measures["turns_left"]) for more in (-1, 0, 1, 2))
        yield from mission_inputs(measures, self.facts.pace)
        yield np.full((1, 1, 1), 1.0 - self.config.parts.gunnery.critical_chance)

    def pair_inputs(self, own: Mapping[str, Floats], other: Mapping[str, Floats]) -> Iterator[Floats]:
        life = own["life"] + 0.5
        by_slot = self.option_names[: own["aloft"].shape[1]]
        for names in zip(*by_slot, strict=True):
            option = own[names[0]]
            if len(names) > 1:
                option = np.concatenate(np.broadcast_arrays(*(own[name] for name in names)), axis=2)
            for each in (option, option[::-1].swapaxes(1, 2)):
                yield each / 2
            if names[0] == "threat_0":
                yield from (np.minimum(1, option), np.minimum(1, option[::-1].swapaxes(1, 2)))
                yield np.minimum(1, option) * np.tanh((option - life) / 3)
            if names[0] == "cornered_0":
                yield from (np.minimum(1, option), np.minimum(2, 2 * option / (other["life"] + 0.5)))
        # Guns reach across 250 m, after the firer has climbed or dived as far as he can.
        above, pace = own["altitude"] - other["altitude"] - self.level, self.facts.pace
        yield np.tanh((above - other["climb"] / pace - 25) / 100)
        yield np.tanh((above - own["dive"] / pace - 25) / 100)
        yield np.tanh((above + self.level) / 100)
        yield np.minimum(2, np.maximum(0, above) / (other["climb"] + 25) / 2)
        across, down = own["east"] - other["east"], own["south"] - other["south"]
        squared = across * across + down * down
        yield 1 / (1 + squared / 6)
        # A rear gun can be brought to bear on nearly any enemy that its aircraft can come near.
        near = 1 / (1 + np.square(squared / np.square(own["top_speed"] + 1)))
        within = (above > -2 * self.level - own["climb"] / pace - 25) & (above < own["dive"] / pace + 25)
        yield own["rear_gun"] * own["moves_next"] * near * within
        # The place just over or under an enemy is often the safest, and there bearings say nothing.
        close = 1 / (1 + squared)
        alike = own["nose_east"] * other["nose_east"] + own["nose_south"] * other["nose_south"]
        yield from (close, alike, alike * close, np.tanh((above - 25) / 50))

    def varied(self, state: State, rng: random.Random) -> State:
        damage = self.config.parts.damage
        for plane in state.aloft():
            if rng.random() < 0.04:
                plane = replace(plane, jammed=("front",))
            elif rng.random() < 0.06:
                plane = replace(
                    plane, ammo=plane.ammo | {"front": min(plane.ammo["front"], rng.randint(1, 3))}
                )
            elif rng.random() < 0.1:
                plane = replace(plane, kills=rng.choice((5, 10)))
            elif rng.random() < 0.1:
                # An imagined duel has no critical hits of its own.
                lasting = [roll for roll, each in damage.criticals.items() if each.effect in _LASTING]
                plane = damage.suffer(plane, rng.choice(lasting)) if lasting else plane
            state = state.with_plane(damage.settle(self.config.cards[plane.id].ratings, plane))
        if self.facts.sectors and rng.random() < 0.4:
            lead = {rng.choice(SIDES): float(rng.randint(1, self.config.margin + 4))}
            state = replace(state, mission_points={HoldSector.kind: lead})
        return state
