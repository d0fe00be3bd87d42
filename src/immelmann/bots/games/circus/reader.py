"""How the learned value reads a position of Flying Circus."""

import random
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from msgspec.structs import replace

from immelmann.bots.games.circus import outlook
from immelmann.bots.games.circus.outlook import turns_to_climb
from immelmann.bots.games.circus.photo_mission import open_mission
from immelmann.bots.strength import HITS, Strength
from immelmann.bots.value.positions import Positions
from immelmann.bots.value.reader import Odds, PositionReader
from immelmann.core.arrays import Floats
from immelmann.core.scenario import SIDES, enemy_of
from immelmann.rules.circus import board
from immelmann.rules.circus.gunnery import Shot
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.scoring import FOR_A_PHOTOGRAPH
from immelmann.rules.circus.state import Plane, State

_FRONT_GUNS = {"twin": 1.0, "single": 0.5}
_MOST_TARGETS = 4


def odds_of(shots: Iterable[Shot]) -> Floats:
    """Return the chance that these shots together score each of `HITS`."""
    totals = [0]
    for shot in shots:
        totals = [min(len(HITS) - 1, total + hits) for total in totals for hits in shot.hits]
    return np.bincount(totals, minlength=len(HITS)) / len(totals)


class CircusReader(PositionReader[GameConfig, State, Plane]):
    """Adds the steps of a climb, the speed that hits take away, the guns and the photographs."""

    level = board.LEVEL

    def turns_left(self, state: State) -> float:
        return super().turns_left(state) - state.closing

    def measure(self, state: State, plane: Plane, strength: Strength) -> dict[str, float]:
        card, guns = self.config.cards[plane.id], self.config.guns(plane, state.clock + 1, own=True)
        return {
            **super().measure(state, plane, strength),
            **self.mission_measures(state, plane),
            "moves_next": 0,
            "climbed": board.LEVEL * plane.steps / card.ratings.climb_steps,
            "climb_steps": card.ratings.climb_steps,
            "ceiling": card.ratings.ceiling,
            "slowest": card.ratings.min_speed,
            "top_speed": self.config.top_speed(plane),
            "front_guns": _FRONT_GUNS.get(guns.get("front", ""), 0),
            "rear_gun": "rear" in guns,
            "turn_cost": self.config.turn_mode(plane).cost,
        }

    def mission_measures(self, state: State, plane: Plane) -> dict[str, float]:
        mission = open_mission(self.config, state, plane)
        if mission is None:
            return {"at_stake": 0, "carried": 0, "goal_column": 0, "goal_row": 0}
        carried, (column, row) = FOR_A_PHOTOGRAPH * len(plane.photographs), mission.target or (0, 0)
        at_stake = carried + FOR_A_PHOTOGRAPH * len(mission.wanted)
        return {"at_stake": at_stake, "carried": carried, "goal_column": column, "goal_row": row}

    def after_hits(self, positions: Positions, aircraft: str, hits: Floats) -> Positions:
        top_speed = positions.of(aircraft, "top_speed") - hits
        speed = np.minimum(positions.of(aircraft, "speed"), top_speed)
        return positions.with_aircraft(aircraft, top_speed=top_speed, speed=speed)

    def shots_due(self, state: State) -> Odds:
        """Suppose that each gun that bears on a sighted enemy fires at the target that it can hit best."""
        if state.phase not in ("fire", "return"):
            return {}
        aimed: dict[str, list[Shot]] = {}
        for firer in state.aloft():
            enemies = state.aloft(enemy_of(firer.side))
            seen = [each for each in enemies if each.id in firer.sighted or firer.id in each.sighted]
            for gun in self.config.guns(firer, state.clock, own=True):
                shots = {
                    each.id: shot
                    for each in seen
                    if (shot := self.config.shot(gun, firer, each, state.clock))
                }
                if shots:
                    target, shot = max(shots.items(), key=lambda each: each[1].expected)
                    aimed.setdefault(target, []).append(shot)
        # Each further target multiplies the work, so only the likeliest to be hit are counted.
        targets = sorted(aimed, key=lambda each: -sum(shot.expected for shot in aimed[each]))[:_MOST_TARGETS]
        return {each: odds_of(aimed[each][:_MOST_TARGETS])[None] for each in targets}

    def aircraft_inputs(self, measures: Mapping[str, Floats]) -> Iterator[Floats]:
        yield from (measures["front_guns"], measures["rear_gun"], measures["turn_cost"] - 2)
        yield measures["top_speed"] / 4 - 2
        yield np.minimum(4, measures["speed"] - measures["slowest"]) / 2 - 1
        yield turns_to_climb(measures, measures["altitude"] + board.LEVEL) / 3 - 1
        yield 1 / np.maximum(1, turns_to_climb(measures, measures["altitude"] + board.LEVEL))
        yield (measures["altitude"] + board.LEVEL > measures["ceiling"]).astype(np.float64)
        yield from outlook.for_the_sector(self.facts, measures)

    def pair_inputs(self, own: Mapping[str, Floats], other: Mapping[str, Floats]) -> Iterator[Floats]:
        to_reach = turns_to_climb(own, other["altitude"])
        yield from (np.minimum(2, to_reach / 4), (to_reach > 0) / np.maximum(1, to_reach))
        # This is the race to the level above the higher of the two.
        above = np.maximum(own["altitude"], other["altitude"]) + board.LEVEL
        yield np.tanh((turns_to_climb(other, above) - turns_to_climb(own, above)) / 3)
        yield (own["top_speed"] - other["top_speed"]) / 4
        yield from outlook.after_half_a_move(own, other)
        yield outlook.in_his_way(own, other)

    def varied(self, state: State, rng: random.Random) -> State:
        for plane in state.aloft():
            ratings = self.config.cards[plane.id].ratings
            if rng.random() < 0.5:
                plane = replace(plane, steps=rng.randrange(ratings.climb_steps))
            if rng.random() < 0.25:
                plane = replace(plane, hits=rng.randrange(plane.hits, ratings.boxes))
            state = state.with_plane(self.config.parts.flight.slowed(plane, ratings))
        if rng.random() < 0.6:
            state = replace(state, sector_points={rng.choice(SIDES): rng.randint(1, self.config.margin + 4)})
        return state
