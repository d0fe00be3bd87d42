"""How bots measure a position in Dawn Patrol."""

from collections.abc import Iterable
from functools import cached_property
from typing import cast

import numpy as np

from immelmann.bots.chances import sign
from immelmann.bots.facts import ScenarioFacts, Whole
from immelmann.bots.games.patrol.hit_tables import from_astern
from immelmann.bots.strength import ENOUGH_BURSTS, HITS, REAR_SHARE, Handling, Strength
from immelmann.core.arrays import Floats, Ints
from immelmann.core.scenario import enemy_of
from immelmann.core.scoring import FOR_ONE_DOWN, FOR_ONE_LEFT
from immelmann.rules.patrol import targets
from immelmann.rules.patrol.gunnery import FORWARD, Guns, ReadyGun, Station, Volley
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import HEIGHT_STEP, band
from immelmann.rules.patrol.scoring import Scoring
from immelmann.rules.patrol.state import Plane, State

_LEAVING = 1e3  # This is the cost of a second turn outside the box.


class PatrolFacts(ScenarioFacts[GameConfig, State, Plane]):
    """Counts each aircraft's guns, the wear on its sections, and how well it flies."""

    def cramped(self, column: Whole, row: Whole) -> Ints:
        """Return the squares by which each place is outside the box."""
        if not self.board["box"]:
            return np.zeros_like(column)
        west, north, east, south = self.board["box"]
        across, down = np.maximum(west - column, column - east), np.maximum(north - row, row - south)
        return np.asarray(np.maximum(np.maximum(across, down), 0))

    def edge_cost(self, mover: Plane, column: Whole, row: Whole) -> Floats:
        outside = self.cramped(column, row)
        return (_LEAVING if mover.turns_outside else 1.5) * (outside > 0) + outside

    def has_moved(self, state: State, enemy: str) -> bool:
        return enemy in state.moved

    @cached_property
    def _for_a_hit(self) -> float:
        """Return the plain game's points for a hit, scaled as a house rule scales those in play."""
        scoring = cast(Scoring, self.config.parts.scoring)
        return scoring.for_a_hit / type(scoring).for_a_hit

    @cached_property
    def for_one_down(self) -> float:
        """Return the same for a kill."""
        scoring = self.config.parts.scoring
        return FOR_ONE_DOWN * scoring.for_one_down / type(scoring).for_one_down

    def allied_lead(self, state: State) -> float:
        """Return the lead as the plain game counts points, whatever the scoring in play."""
        lost, lead = {"down": self.for_one_down, "left": FOR_ONE_LEFT}, 0.0
        for plane in state.planes.values():
            lead += sign(plane.side) * (
                self._for_a_hit * sum(plane.scored.values()) - lost.get(plane.status, 0)
            )
        return lead + sum(sign(side) * held for side, held in state.sector_points.items())

    def _usual_volley(self, firer: Plane, station: Station, guns: Guns, squares: int) -> Volley:
        """Return a long burst from so many squares astern of an enemy, as that enemy was at the start."""
        start = self.config.start
        aim = from_astern(start, station, firer, start.aloft(enemy_of(firer.side))[0], squares)
        return self.config.parts.gunnery.volley(aim, guns, "long")

    def strength(self, state: State, plane: Plane) -> Strength:
        config, gunnery = self.config, self.config.parts.gunnery
        card, sheet, fire = config.cards[plane.id], plane.sheet, 0.0
        for pilot, share in ((False, REAR_SHARE), (True, 1)):
            for station in targets.stations(config, plane, pilot)[:1]:
                working = gunnery.ready_guns(card, sheet, station, next(reversed(gunnery.bursts)))
                load = [sheet.ammo[gun.gun] * (1 + sheet.drums.get(gun.gun, 0)) for gun in working]
                bursts = max(load, default=0) / gunnery.bursts["long"]
                usual = self._usual_volley(plane, station, working, 1).expected if working else 0.0
                # A jam may yet be cleared.
                usual += 0.5 if sheet.jammed else 0
                fire += share * usual * (min(1, bursts / ENOUGH_BURSTS) if working else 1)
        # Hits scatter, so about a third of the profile is gone when some section fails or the pilot is hit.
        worst = max(card.ratings.wear(sheet.sections))
        endurance = sum(card.ratings.profile) / 3
        worn = (plane.hits + worst * endurance) / 2
        survives = np.exp(-((worn + HITS) ** 2 - worn**2) / endurance**2 - HITS / 100)
        doom = self.for_one_down if plane.status == "gliding" else 0
        ratings, level = config.ratings(plane), band(plane.altitude)
        handling = Handling(ratings.top[level], ratings.turn[level], max(HEIGHT_STEP, ratings.climb[level]))
        life = endurance**2 / (endurance + worn + HITS)
        return Strength(fire, 1 - survives, life, HITS.astype(np.float64) * self._for_a_hit, doom, handling)

    def usual_shots(self) -> Iterable[Iterable[float]]:
        firer, twin_guns = self.config.start.aloft()[0], (ReadyGun("deck", 2, 0),)
        return (self._usual_volley(firer, FORWARD, twin_guns, n).shots[0].odds for n in range(1, 6))
