"""How bots measure a position in Dawn Patrol."""

from collections.abc import Iterable

import numpy as np

from immelmann.bots.facts import ScenarioFacts, Whole
from immelmann.bots.strength import ENOUGH_BURSTS, HITS, REAR_SHARE, Features, Handling, Strength
from immelmann.core.arrays import Floats, Ints
from immelmann.core.scoring import FOR_ONE_DOWN, FOR_ONE_LEFT, points
from immelmann.rules.patrol import targets
from immelmann.rules.patrol.fields import FORWARD, Pose, Station
from immelmann.rules.patrol.gunnery import Loaded, Volley
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import HEIGHT_STEP, SECTIONS, band
from immelmann.rules.patrol.state import Plane, State

_LEAVING = 1e3  # the cost of a second turn outside the box


class PatrolFacts(ScenarioFacts[GameConfig, State, Plane]):
    """Counts each aircraft's guns, the wear on its sections, and how well it flies."""

    win_weights = Features(
        0.5, 3.44, guns=1.32, boxes=0.18, height=0.86, sector=0, speed=1.38, turn=0.78, climb=0.73
    )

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

    def allied_lead(self, state: State) -> float:
        """Return the lead in the points of the plain game, whatever the scoring in play."""
        scoring = self.config.parts.scoring
        totals = points(scoring.for_hits(self.config, state))
        lost = {"down": FOR_ONE_DOWN, "left": FOR_ONE_LEFT}
        losses = (lost.get(e.status, 0) * (1 if e.side == "german" else -1) for e in state.planes.values())
        return float((totals["allied"] - totals["german"]) / scoring.for_a_hit + sum(losses))

    def _volley(self, station: Station, guns: tuple[Loaded, ...], squares: int) -> Volley:
        firer, target = Pose((0, squares), 0, 0), Pose((0, 0), 0, 0)
        return self.config.parts.gunnery.volley(station, guns, "long", firer, target, False)

    def strength(self, state: State, plane: Plane) -> Strength:
        config, gunnery = self.config, self.config.parts.gunnery
        card, sheet, fire = config.cards[plane.id], plane.sheet, 0.0
        for pilot, share in ((False, REAR_SHARE), (True, 1)):
            for station in targets.manned(config, plane, pilot)[:1]:
                working = gunnery.loaded(card, sheet, station, next(reversed(gunnery.bursts)))
                load = [sheet.ammo[gun.gun] * (1 + sheet.drums.get(gun.gun, 0)) for gun in working]
                bursts = max(load, default=0) / gunnery.bursts["long"]
                # A jam may yet be cleared.
                usual = self._volley(station, working, 1).expected + 0.5 * bool(sheet.jammed)
                fire += share * usual * (min(1, bursts / ENOUGH_BURSTS) if working else 1)
        # Hits scatter, so about a third of the profile is gone when some section fails or the pilot is hit.
        profile = card.ratings.profile
        worst = max(sheet.sections.get(name, 0) / most for name, most in zip(SECTIONS, profile, strict=True))
        span = sum(profile) / 3
        worn = (plane.hits + worst * span) / 2
        stands = np.exp(-((worn + HITS) ** 2 - worn**2) / span**2 - HITS / 100)
        doom = FOR_ONE_DOWN * (plane.status == "gliding") + FOR_ONE_LEFT * bool(sheet.escaping_since)
        limits, level = config.limits(plane), band(plane.altitude)
        handling = Handling(limits.top[level], limits.turn[level], max(HEIGHT_STEP, limits.climb[level]))
        life = span**2 / (span + worn + HITS)
        return Strength(fire, 1 - stands, life, HITS.astype(np.float64), doom, handling)

    def usual_shots(self) -> Iterable[Iterable[float]]:
        return (self._volley(FORWARD, (Loaded("deck", 2, 0),), n).shots[0].odds for n in range(1, 6))
