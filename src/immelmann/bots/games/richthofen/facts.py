"""How bots measure a position in Richthofen's War."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from immelmann.bots.facts import Amount, ScenarioFacts, Whole
from immelmann.bots.games.richthofen.mission_goals import expected_mission_lead
from immelmann.bots.strength import ENOUGH_BURSTS, HITS, REAR_SHARE, Strength, by_boxes
from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.scenario import Side
from immelmann.rules.richthofen.missions.ground_guns import REACH
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Plane, State

_A_SITE: dict[str | None, float] = {"machine-gun": 0.7, "cannon": 0.35}  # the hits to expect from one site
_FATAL = 0.013  # the chance, for each hit, of a critical that ends the fight or all but decides it


class RichthofenFacts(ScenarioFacts[GameConfig, State, Plane]):
    """Counts each aircraft's guns and boxes, the shots that are on their way, and the missions yet to fly."""

    cell = 50

    @cached_property
    def sites(self) -> list[Json]:
        """Return the sites of the ground guns, as a spectator sees them at the start."""
        return [each for each in self.opening_view["aircraft"].values() if each["shape"] == "ground-gun"]

    def ground_fire(self, side: Side, column: Whole, row: Whole, altitude: Whole) -> Amount:
        """Return the hits to expect from ground guns, as if each site had its share of both kinds."""
        total: Amount = 0.0
        for site in (each for each in self.sites if each["side"] != side):
            apart = hexes.length(*hexes.offset(site["at"], np.asarray(column), np.asarray(row)))
            for piece, reach in REACH.items():
                total = total + _A_SITE[piece] * (apart <= reach.hexes) * (altitude <= reach.height)
        return total

    def has_moved(self, state: State, enemy: str) -> bool:
        return state.segment % 2 == 1

    def allied_lead(self, state: State) -> float:
        return super().allied_lead(state) + expected_mission_lead(self.config, state)

    def strength(self, state: State, plane: Plane) -> Strength:
        config, gunnery, scoring = self.config, self.config.parts.gunnery, self.config.parts.scoring
        card, fire = config.cards[plane.id], 0.0
        # By the next turn, a gun that is only resting can fire again.
        for gun in config.working_guns(plane, state.segment + 2):
            usual = gunnery.table.odds(f"{config.column(plane.id, gun)}2", 0).expected
            share = 1 if gun == "front" else REAR_SHARE
            fire += share * usual * min(1, plane.ammo[gun] / self.pace / ENOUGH_BURSTS)
        landing = sum(strike.hits for strike in state.strikes if strike.burst.target == plane.id)
        left = card.ratings.max_damage - plane.hits - landing
        by_critical = 1 - (1 - _FATAL * gunnery.critical_chance) ** HITS
        doom = min(landing, left + landing) / self.pace * scoring.for_a_box
        if left <= 0:
            fire, doom = 0.0, doom + scoring.for_one_down
        elif plane.status == "gliding" or (plane.fuel or 99) <= self.last_turn - state.turn:
            doom += (scoring.for_one_down + scoring.for_one_left) / 2
        falls, life, scores = by_boxes(left, by_critical, self.pace)
        return Strength(fire, falls, life, scores * scoring.for_a_box, doom)

    def usual_shots(self) -> Iterable[Iterable[float]]:
        return (self.config.parts.gunnery.table.odds(f"A{n}", 0).hits for n in range(1, 8))
