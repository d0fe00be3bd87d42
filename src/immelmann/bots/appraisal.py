"""What each place is worth to the one who moves there, in points, with the enemy's reply read from tables."""

from typing import Any, NamedTuple

import numpy as np

from immelmann.bots.chances import Stakes
from immelmann.bots.cockpit import Theatre
from immelmann.core.arrays import Floats
from immelmann.core.places import Flier, Places


class Weights(NamedTuple):
    harm: float  # of fire drawn at once, beside hits given
    reply: float  # of the enemy's best answer
    cover: float  # how much each wingman takes of that answer
    sector: float  # ending in it
    gap: float  # each hex or square from the nearest enemy
    height: float  # each hex or square of height, up to `enough` above the enemy
    enough: float
    tail: float = 0  # ending on his tail
    ahead: float = 0  # of the choice that comes next, for a pilot who looks at it
    riposte: float = 0  # as `reply`, in that next choice
    patience: float = 99  # the points behind at which a veteran stops minding replies
    temper: float = 0  # how much less the boldest veteran minds them
    habit: float = 0  # how far an enemy is expected to do the obvious, where his choice is secret


_A_LIFE = 40
_LEAVING = 1e3


class Appraisal:
    def __init__(self, theatre: Theatre, weights: Weights, stakes: Stakes, state: Any) -> None:
        self.theatre, self.weights, self.stakes, self._state = theatre, weights, stakes, state
        self.priorities: dict[str, float] = {}  # what a hit on each enemy counts for, if not 1
        self._teams = len(state.planes) > 2

    def ground(self, mover: Flier, column: Any, row: Any, altitude: Any, enemy: Flier | None) -> Any:
        """What a place is worth apart from shots and the gap. The three arrays are broadcast together."""
        theatre, weights = self.theatre, self.weights
        cramped = theatre.cramped(column, row)
        if theatre.board["grid"] == "hex":
            by_hex = -1.0 * cramped
        else:
            by_hex = (
                -(_LEAVING if self._state.planes[mover.id].turns_outside else 1.5) * (cramped > 0) - cramped
            )
        enough = (enemy or mover).altitude + weights.enough * theatre.cell
        by_height = (np.minimum(altitude, enough) - min(mover.altitude, enough)) * (
            weights.height / theatre.cell
        )
        held = 0.0
        for sector in theatre.sectors:
            worth, outside = weights.sector / theatre.pace, sector.outside[column, row]
            beyond = np.maximum(0, np.maximum(sector.lowest - altitude, altitude - sector.highest))
            by_hex = by_hex - outside * (worth / 20)
            by_height = by_height - beyond * (worth / 8 / theatre.cell)
            held = held + ((outside == 0) * worth) * (beyond == 0)
        if mover.status == "gliding" and "trenches" in theatre.board:
            short = (row - theatre.board["trenches"][mover.side]) * (1 if mover.side == "allied" else -1)
            by_hex = by_hex - 3.0 * (short >= 0) - 0.3 * np.maximum(0, short)
        if theatre.errands:
            held = held - theatre.flak(mover.side, column, row, altitude)
        return by_hex + by_height + held

    def closeness(self, distance: Any, altitude: Any, enemy: Flier) -> Any:
        gap = self.weights.gap
        return distance * -gap - abs(altitude - enemy.altitude) * (gap / self.theatre.cell)

    def shot(self, enemy: str, hits: Any) -> Any:
        worth = self.stakes.hits(enemy, hits)
        return worth * self.priorities[enemy] if enemy in self.priorities else worth

    def fear(self, places: Places) -> Floats:
        replies = (self.reply(places, enemy.id) for enemy in places.enemies)
        return sum((cost for cost in replies if cost is not None), np.zeros(places.open.shape))

    def exposure(self, places: Places, enemy: str) -> tuple[float, float]:
        """He can answer only one of a flight: the mover's share, and what he has in hand without it."""
        threats = places.threats(enemy) if self._teams else {}
        in_hand = max((float(self.stakes.hits(*threat)) for threat in threats.items()), default=0.0)
        others = len(self._state.aloft(places.mover.side)) - 1 - len(threats) if self._teams else 0
        return 1 / (1 + self.weights.cover * others), in_hand

    def reply(self, places: Places, enemy: str) -> Floats | None:
        """What his best answer costs, unless he is shot down first."""
        feared = self.stakes.armed(enemy) and not self.theatre.ends_first(self._state, enemy)
        hits = places.reply(enemy) if feared else None
        if hits is None:
            return None
        share, in_hand = self.exposure(places, enemy)
        loss = self.stakes.hits(places.mover.id, hits)
        cost: Floats = (np.maximum(loss, in_hand) if in_hand else loss) * (self.weights.reply * share)
        if enemy in places.hits and self.theatre.rules == "richthofen":
            cost *= 1 - self.stakes.kills(enemy, places.hits[enemy])
        return cost

    def scores(self, places: Places, nearest: Flier | None, closing: bool = True) -> Floats:
        mover, stakes = places.mover, self.stakes
        scores: Floats = self.ground(
            mover, places.column[:, None], places.row[:, None], places.altitude, nearest
        )
        scores -= _A_LIFE * places.risk
        if nearest and closing:
            scores += self.closeness(places.distance(nearest.id)[:, None], places.altitude, nearest)
        if shots := [self.shot(enemy, hits) for enemy, hits in places.hits.items()]:
            scores += shots[0] if len(shots) == 1 else np.maximum.reduce(shots)
        if places.harm is not None:
            scores -= self.weights.harm * stakes.hits(mover.id, places.harm)
        if places.tails is not None and self.weights.tail:
            scores += self.weights.tail * places.tails
        for enemy in places.enemies:
            if (cost := self.reply(places, enemy.id)) is not None:
                scores -= cost
        return scores
