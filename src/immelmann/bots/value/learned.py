"""The chance of winning that a network gives a state, and the positions that might follow from it."""

import copy
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from immelmann.bots.chances import DamageValue, Hits, sign
from immelmann.bots.facts import Amount, GameState
from immelmann.bots.strength import HITS
from immelmann.bots.value.inputs import AnyReader, inputs_of, winning_lead
from immelmann.bots.value.network import Network, chance_of, log_odds
from immelmann.bots.value.positions import Positions
from immelmann.bots.value.reader import Odds
from immelmann.core.arrays import Floats, Ints

_PAIRS_AT_ONCE = 1536  # With more, the network's arrays would not stay in the processor's cache.
_HITS_TRIED = (1, 2, 4, 6, 12, 24)  # The worth of other numbers of hits is read off between these.
_HITS_OF_A_KILL = 3
_LEAST_POINT = 0.01  # A point is taken to add this much chance, even in a game that is all but decided.
_LEAST_SHARE = 0.2  # A hit is taken to be worth this share of the points that it scores, at the least.


def rounded(values: Floats) -> Floats:
    """Return values without the last digits, in which machines differ. Sums of the results are exact."""
    return np.rint(values * 2**20) / 2**20


class LearnedValue:
    """Values one state, and what-ifs that are made from its position, which is `now`.

    A chance counts a draw as half. The network is trained on states in which a move is owed, so a what-if
    should be carried through to the next of those.

    With a `boldness` above 0 the Allies count that share of the draws as lost, and below 0 the Germans do.
    """

    def __init__(self, reader: AnyReader, network: Network, state: GameState, boldness: float = 0) -> None:
        self.reader, self.network, self.state, self.boldness = reader, network, state, boldness
        self.strengths = {plane.id: reader.facts.strength(state, plane) for plane in state.aloft()}
        self.now = reader.read(state, self.strengths)

    def of(self, state: GameState) -> "LearnedValue":
        """Return the value of another state of the same game."""
        return LearnedValue(self.reader, self.network, state, self.boldness)

    def with_boldness(self, boldness: float) -> "LearnedValue":
        """Return the value of the same state with another boldness, without reading the state again."""
        other = copy.copy(self)
        other.boldness = boldness
        vars(other).pop("allied_chance", None)
        return other

    @cached_property
    def allied_chance(self) -> float:
        """Return the Allies' chance in the state itself, with any fire that is due."""
        return float(self.chances("allied", self.now, self.reader.shots_due(self.state))[0])

    def chances(self, side: str, positions: Positions, odds: Odds | None = None, bands: int = 6) -> Floats:
        """Return a side's chance in each position, once the shots with these odds have been rolled.

        Each way that the dice can fall is valued, so the work grows with the product of the targets'
        outcomes. Those are a miss, a kill, and at most so many `bands` of hits, each valued at its mean.
        """
        outcomes, source, weight = self.rolled(positions, odds or {}, bands)
        by_outcome = self._allied_chances(outcomes)
        if self.boldness and self.reader.facts.margin > 1:
            # A side loses every draw if the game has no margin, and it starts that far behind.
            lead = outcomes.measures["lead"] - np.sign(self.boldness) * winning_lead(outcomes.measures)
            without_draws = self._allied_chances(outcomes.changed(lead=lead, margin=0))
            by_outcome += abs(self.boldness) * (without_draws - by_outcome)
        allied = np.bincount(source, weight * by_outcome, positions.size)
        return rounded(np.asarray(allied if side == "allied" else 1 - allied, np.float64))

    def rolled(self, positions: Positions, odds: Odds, bands: int) -> tuple[Positions, Ints, Floats]:
        """Return the outcomes of the dice, each with the index of its position and with its chance."""
        outcomes, source, weight = positions, np.arange(positions.size), np.ones(positions.size)
        for target, by_position in odds.items():
            chance, hits = self._outcomes(target, by_position, positions.of(target, "struck"), bands)
            rows, outcome = np.nonzero(chance[source] > 0)
            source, down = source[rows], 1.0 * (outcome == chance.shape[1] - 1)
            weight = weight[rows] * chance[source, outcome]
            outcomes = self.struck(outcomes.take(rows), target, hits[source, outcome], down)
        return outcomes, source, weight

    def _outcomes(self, target: str, odds: Floats, earlier: Floats, bands: int) -> tuple[Floats, Floats]:
        """Return the chance and the mean hits of each outcome in each position. The last is the kill."""
        odds = odds[:, : 1 + np.flatnonzero(odds.any(axis=0)).max()]
        hits = np.minimum(np.arange(odds.shape[1]), HITS[-1])
        band = np.ceil(hits * min(1, bands / max(1, hits[-1])) - 1e-9)
        in_band = 1.0 * (band[:, None] == np.arange(band[-1] + 1))
        survives = 1 - self.strengths[target].falls[hits]
        if earlier.any():
            # It is known to have survived the earlier hits.
            so_far = 1 - self.strengths[target].falls.take(
                earlier.round().astype(np.intp)[:, None] + hits, mode="clip"
            )
            survives = so_far / np.maximum(so_far[:, :1], 1e-12)

        def by_outcome(shares: Floats) -> Floats:
            return np.column_stack([(shares * survives) @ in_band, (shares * (1 - survives)).sum(axis=1)])

        chance = by_outcome(odds)
        return chance, by_outcome(odds * hits) / np.maximum(chance, 1e-12)

    def struck(self, positions: Positions, aircraft: str, hits: Floats, down: Floats) -> Positions:
        """Return the positions after an aircraft takes so many more hits, and falls where `down` is 1."""
        own, earlier = self.strengths[aircraft], positions.of(aircraft, "struck")
        total, aloft = earlier + hits, positions.of(aircraft, "aloft")
        points = np.interp(total, HITS, own.scores) - (earlier > 0) * np.interp(earlier, HITS, own.scores)
        points = points + down * max(0, self.reader.facts.for_one_down - own.doom)
        changes = {"aloft": aloft * (1 - down), "life": np.interp(total, HITS, own.life), "struck": total}
        positions = positions.scoring(aircraft, -points).with_aircraft(aircraft, **changes)
        return self.reader.after_hits(positions, aircraft, hits)

    def _allied_chances(self, positions: Positions) -> Floats:
        """Return the result of each position in which the game is decided, or else ask the network."""
        measures = positions.measures
        flying = measures["aloft"].max(axis=1) > 0
        in_time = measures["turns_left"] > 0
        open_ = np.broadcast_to(flying.all(axis=0) & in_time, positions.size)
        chances = np.zeros(positions.size)
        if not open_.all():
            # With no enemy left to stop it, a mission is taken to be done.
            at_stake = (measures["at_stake"] * measures["aloft"]).max(axis=1) * in_time
            lead = (measures["lead"] + at_stake[0] - at_stake[1]).round(6)
            fled = measures["fled"].any(axis=1) & ~flying & flying[::-1]
            wins = (abs(lead) >= measures["margin"]) & ~np.where(lead > 0, fled[0], fled[1])
            chances[:] = (1 + np.sign(lead) * wins) / 2
        undecided, at_once = np.flatnonzero(open_), max(16, _PAIRS_AT_ONCE // measures["aloft"].shape[1] ** 2)
        for first in range(0, len(undecided), at_once):
            some = undecided[first : first + at_once]
            batch = positions if len(some) == positions.size else positions.take(some)
            odds = log_odds(self.network, inputs_of(self.reader, batch, self.network["side"].dtype))
            chances[some] = chance_of(odds)
        return chances


class LearnedDamage(DamageValue):
    """Values damage in points, by what it would do to the learned chance in the present position.

    `a_point` is what one point adds to that chance.
    """

    def __init__(self, value: LearnedValue) -> None:
        self._value, now = value, value.now
        self._expected, self._odds = value.reader.facts.usual_odds
        # One batch holds three leads, and then each aircraft with each of the hits that are tried, and down.
        tried = len(_HITS_TRIED) + 1
        size = 3 + tried * len(now.slots)
        positions = now.repeated(size).changed(lead=now.measures["lead"] + np.pad([-1, 0, 1], (0, size - 3)))
        for number, aircraft in enumerate(now.slots):
            hits, down, first = np.zeros(size), np.zeros(size), 3 + number * tried
            hits[first : first + tried], down[first + tried - 1] = [*_HITS_TRIED, _HITS_OF_A_KILL], 1
            positions = value.struck(positions, aircraft, hits, down)
        chances = value.chances("allied", positions)
        self._allied, self.a_point = chances[1], max(_LEAST_POINT, float(chances[2] - chances[0]) / 2)
        self._worth: dict[str, Floats] = {}
        for aircraft, after in zip(now.slots, chances[3:].reshape(-1, tried), strict=True):
            own, (*hurt, fallen) = value.strengths[aircraft], self._loss(aircraft, after)
            worth = own.falls * fallen + (1 - own.falls) * np.interp(HITS, [0, *_HITS_TRIED], [0, *hurt])
            self._worth[aircraft] = np.maximum(worth, _LEAST_SHARE * own.scores)

    def _loss(self, aircraft: str, allied_chances: Floats) -> Floats:
        """Return the points that the aircraft's side loses, if the Allies' chance becomes each of these."""
        loss: Floats = (self._allied - allied_chances) * sign(self._value.state.planes[aircraft].side)
        return loss / self.a_point

    def hits(self, aircraft: str, expected: Hits) -> Hits:
        return np.interp(expected, self._expected, rounded(self._odds @ self._worth[aircraft]))

    def kills(self, aircraft: str, expected: Amount) -> Amount:
        return np.interp(expected, self._expected, self._odds @ self._value.strengths[aircraft].falls)

    def shot(self, aircraft: str, odds: Sequence[float]) -> float:
        return float(np.dot(odds, self._worth[aircraft].take(np.arange(len(odds)), mode="clip")))

    def armed(self, aircraft: str) -> bool:
        return self._value.strengths[aircraft].fire > 0

    def guns(self, aircraft: str) -> float:
        """Return what it would cost this aircraft's side, in points, if all its guns fell silent."""
        silent = self._value.chances("allied", self._value.reader.silenced(self._value.now, aircraft))
        return max(0.0, float(self._loss(aircraft, silent)[0]))
