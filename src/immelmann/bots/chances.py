"""The chance of winning from a position, and so what a hit, a kill or a gun is worth in it.

The weights are fitted to bots' games by `tools/fit_chances.py`.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from immelmann.bots.cockpit import Theatre
from immelmann.bots.duties import promise
from immelmann.bots.strength import Handling, allied_lead, strengths, usual_odds
from immelmann.core.arrays import Floats
from immelmann.core.scoring import FOR_ONE_DOWN


class Features(NamedTuple):
    """Each is the Allies' over the Germans'."""

    lead: Any
    ahead: Any  # at all, as time runs out
    guns: Any
    boxes: Any
    height: float
    sector: float
    speed: float = 0
    turn: float = 0
    climb: float = 0


FITTED = {
    "richthofen": Features(lead=0.57, ahead=0.51, guns=0.3, boxes=0.32, height=2.15, sector=1.33),
    "circus": Features(lead=1.03, ahead=5.49, guns=0.3, boxes=1.61, height=0.19, sector=0, turn=4.2, climb=1),
    "patrol": Features(
        lead=0.5, ahead=3.44, guns=1.32, boxes=0.18, height=0.86, sector=0, speed=1.38, turn=0.78, climb=0.73
    ),
}
_SURE = 3.0  # log odds past which it plays as if they were only this


def _logistic(odds: Any) -> Any:
    return 1 / (1 + np.exp(-np.minimum(np.maximum(odds, -30), 30)))


class Standing:
    def __init__(self, theatre: Theatre, state: Any) -> None:
        self._theatre, self._state = theatre, state
        self.strengths = strengths(theatre, state)
        self.turns_left = (theatre.last_turn - state.turn + 1) / theatre.pace
        self.lead = allied_lead(theatre, state) + promise(theatre, state)
        self.fire, self.life = {"allied": 0.0, "german": 0.0}, {"allied": 0.0, "german": 0.0}
        for each in self.strengths.values():
            self.lead -= each.doom * sign(each.side)
            self.fire[each.side] += each.fire
            self.life[each.side] += float(each.life[0])

    @cached_property
    def _position(self) -> tuple[float, ...]:
        aloft = self._state.aloft()
        heights = [[each.altitude for each in aloft if each.side == side] or [0] for side in self.fire]
        above = sum(heights[0]) / len(heights[0]) - sum(heights[1]) / len(heights[1])
        holders = {
            (number, each.side)
            for number, sector in enumerate(self._theatre.sectors)
            for each in aloft
            if sector.side in ("both", each.side) and sector.holds(each.at[0], each.at[1], each.altitude)
        }
        allied, german = (
            np.log([each.handling for each in self.strengths.values() if each.side == side] or [Handling()])
            for side in self.fire
        )
        handling = (allied.mean(axis=0) - german.mean(axis=0)) * (len({each.side for each in aloft}) > 1)
        held = sum(sign(side) for _, side in holders)
        return math.tanh(above / self._theatre.cell / 6), held, *handling.tolist()

    def features(self, lead: Any = None, fire: Any = None, life: Any = None) -> Features:
        lead, fire, life = self.lead if lead is None else lead, fire or self.fire, life or self.life
        turns = self.turns_left
        time = turns / (turns + 3)
        return Features(
            lead / math.sqrt(1 + turns),
            np.tanh(lead) / (1 + turns),
            time * np.log((fire["allied"] + 0.5) / (fire["german"] + 0.5)),
            time * np.log((life["allied"] + 2) / (life["german"] + 2)),
            *(time * each for each in self._position),
        )

    def log_odds(self, *changed: Any) -> Any:
        weights = FITTED[self._theatre.rules]
        return sum(weight * each for weight, each in zip(weights, self.features(*changed), strict=True))

    @property
    def allied_chance(self) -> float:
        """A draw counts as half."""
        return float(_logistic(self.log_odds()))


def sign(side: str) -> int:
    return 1 if side == "allied" else -1


def for_side(side: str, allied_chance: float) -> float:
    return allied_chance if side == "allied" else 1 - allied_chance


class Stakes:
    """What harm to each aircraft is worth to its enemies, in points. As it stands, every hit is worth one."""

    def hits(self, aircraft: str, expected: Any) -> Any:
        return expected

    def kills(self, aircraft: str, expected: Any) -> Any:
        """The chance that a shot downs it."""
        return 0.0

    def shot(self, aircraft: str, odds: Sequence[float]) -> float:
        return sum(hits * chance for hits, chance in enumerate(odds))

    def armed(self, aircraft: str) -> bool:
        return True


class WinningStakes(Stakes):
    """By the change in the chance of winning, so that one who is behind gambles and one ahead does not."""

    def __init__(self, theatre: Theatre, state: Any) -> None:
        self.standing = standing = Standing(theatre, state)
        odds = standing.log_odds()
        self._shift = min(_SURE, max(-_SURE, odds)) - odds
        self.allied_chance = float(self._chance())
        # Of a point either way, since the last may decide.
        self.a_point = float(self._chance(standing.lead + 1) - self._chance(standing.lead - 1)) / 2
        self._expected, self._odds = usual_odds(theatre)
        self._worth: dict[str, tuple[Floats, Floats, Floats]] = {}

    def _chance(self, *changed: Any) -> Any:
        return _logistic(self.standing.log_odds(*changed) + self._shift)

    def _loss(self, side: str, chance: Any) -> Any:
        return sign(side) * (self.allied_chance - chance) / self.a_point

    def _table(self, aircraft: str) -> tuple[Floats, Floats, Floats]:
        """The worth of each number of hits and of each usual shot, and the chance that that shot downs it."""
        if aircraft not in self._worth:
            now, own = self.standing, self.standing.strengths[aircraft]
            side, others = own.side, now.life[own.side] - own.life[0]
            lead = now.lead - sign(side) * own.scores
            hurt = self._chance(lead, now.fire, now.life | {side: others + own.life})
            lead = lead - sign(side) * max(0, FOR_ONE_DOWN - own.doom)
            if sum(each.side == side for each in now.strengths.values()) > 1:
                down = self._chance(
                    lead, now.fire | {side: now.fire[side] - own.fire}, now.life | {side: others}
                )
            else:
                down = (1 + np.sign(lead)) / 2
            worth = self._loss(side, own.falls * down + (1 - own.falls) * hurt)
            worth = np.maximum(worth - worth[0], 0.2 * own.scores)
            self._worth[aircraft] = worth, self._odds @ worth, self._odds @ own.falls
        return self._worth[aircraft]

    def hits(self, aircraft: str, expected: Any) -> Any:
        return np.interp(expected, self._expected, self._table(aircraft)[1])

    def kills(self, aircraft: str, expected: Any) -> Any:
        return np.interp(expected, self._expected, self._table(aircraft)[2])

    def shot(self, aircraft: str, odds: Sequence[float]) -> float:
        return float(np.dot(odds, self._table(aircraft)[0].take(np.arange(len(odds)), mode="clip")))

    def armed(self, aircraft: str) -> bool:
        return self.standing.strengths[aircraft].fire > 0

    def guns(self, aircraft: str) -> float:
        now, own = self.standing, self.standing.strengths[aircraft]
        return float(
            self._loss(own.side, self._chance(None, now.fire | {own.side: now.fire[own.side] - own.fire}))
        )
