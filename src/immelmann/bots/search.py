"""The ace's search: its best moves, each against the enemy's every answer and its own answer to that."""

import time
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

import numpy as np

from immelmann.bots.appraisal import Appraisal
from immelmann.bots.cockpit import Cockpit
from immelmann.core.arrays import Floats
from immelmann.core.places import End, Places

_MOST_ANSWERING = 2  # enemies; the others' answers are read from tables
_ENDS_A_PLACE = 8
_ROUGH = 0.5  # the weight of an answer that may not be his best; the table's is then counted too


class Search:
    def __init__(self, cockpit: Cockpit, appraisal: Appraisal) -> None:
        self._cockpit, self._appraisal = cockpit, appraisal
        self.places: Places = cockpit.moves.places()
        self._nearest = cockpit.enemies[0]
        self.scores = np.where(self.places.open, appraisal.scores(self.places, self._nearest), -np.inf)
        self._replies = {each.id: appraisal.reply(self.places, each.id) for each in cockpit.enemies}
        self._exposures = {each.id: appraisal.exposure(self.places, each.id) for each in cockpit.enemies}
        weights = appraisal.weights._replace(reply=appraisal.weights.riposte)
        self._further = Appraisal(cockpit.theatre, weights, appraisal.stakes, cockpit.state)
        self.work = 0

    def value(self, end: End, risk: float = 0, place: tuple[int, int] | None = None) -> float:
        """In points."""
        cockpit, appraisal, stakes = self._cockpit, self._appraisal, self._appraisal.stakes
        own, weights, nearest = cockpit.own, appraisal.weights, self._nearest
        value = float(appraisal.ground(own, *end.at, end.altitude, nearest)) + weights.tail * end.tails
        value -= weights.gap * cockpit.theatre.distance(end, nearest)
        value -= weights.harm * stakes.hits(own.id, end.harm)
        value += appraisal.shot(end.target, end.hits) if end.target else 0
        ahead = weights.ahead * (_ROUGH if self.places.rough else 1)
        answering = sorted(cockpit.enemies, key=lambda each: cockpit.theatre.distance(end, each))
        for enemy in answering[:_MOST_ANSWERING]:
            share, in_hand = self._exposures[enemy.id]
            share *= 1 - (stakes.kills(enemy.id, end.hits) if enemy.id == end.target else 0)
            answer = self._next(end, enemy.id)
            value += ahead * share * (min(answer, -in_hand) if in_hand else answer)
        for enemy in answering[0 if self.places.rough else _MOST_ANSWERING :] if place else ():
            cost = self._replies[enemy.id]
            value -= 0 if cost is None else cost[place]
        return float(value * (1 - risk) - risk * stakes.hits(own.id, 1e3))

    def _next(self, end: End, enemy: str) -> float:
        if self._cockpit.theatre.ends_first(self._cockpit.state, enemy):
            return 0.0
        total = 0.0
        for chance, places in self.places.after(end, enemy):
            self.work += places.work
            scores = self._further.scores(places, places.enemies[0], closing=False)[places.open]
            total += (
                chance * scores.max(initial=-10) * (1 if places.mover.id == self._cockpit.aircraft else -1)
            )
        return total

    def _spread(self, scores: Floats) -> Iterator[tuple[int, int]]:
        """The best places, less those so like a better one that they would tell nothing new."""
        flat, seen = scores.ravel(), set()
        for index in np.argsort(-flat, kind="stable")[: np.count_nonzero(flat > -np.inf)].tolist():
            row, column = divmod(index, scores.shape[1])
            kind = (
                self.places.column[row],
                self.places.row[row],
                self.places.altitude[column] // (4 * self._cockpit.theatre.cell),
            )
            if kind not in seen:
                seen.add(kind)
                yield row, column

    def _candidates(self) -> Iterator[tuple[int, int]]:
        """By turns: the best by the tables, others near the best, and the best shots whatever the reply."""
        places, scores = self.places, self.scores
        noise = np.random.default_rng(self._cockpit.luck.getrandbits(64)).random(scores.shape)
        lists = [self._spread(scores + noise / 100), self._spread(scores + noise * 0.7)]
        if places.hits:
            costs = sum(each for each in self._replies.values() if each is not None)
            firing = np.logical_or.reduce([each > 0 for each in places.hits.values()])
            lists.append(self._spread(np.where(firing, scores + 0.5 * costs, -np.inf)))
        seen = set()
        for place in chain.from_iterable(zip_longest(*lists)):
            if place and place not in seen:
                seen.add(place)
                yield place

    def ranked(self, work: int, seconds: float) -> list[tuple[float, End]]:
        """The best first. Half the work goes on places, and half on other facings and speeds in the best."""
        valued: list[tuple[float, End]] = []
        tried, deadline = [], time.monotonic() + seconds
        for place in self._candidates():
            if valued and (self.work >= work / 2 or len(valued) >= work or time.monotonic() > deadline):
                break
            first, *others = self.places.ends(*place)
            valued.append((self.value(first, self.places.risk[place[1]], place), first))
            tried.append((valued[-1][0], place, _varied(first, others)))
        for _, place, others in sorted(tried, key=lambda each: -each[0]):
            for end in islice(others, min(_ENDS_A_PLACE, 2 + work // 20)):
                if self.work < work and time.monotonic() <= deadline:
                    valued.append((self.value(end, self.places.risk[place[1]], place), end))
        return sorted(valued, key=lambda each: -each[0])


def _varied(first: End, others: list[End]) -> list[End]:
    """With as good a shot: each other facing at its fastest, and then the other speeds."""
    alike = [end for end in others if end.hits >= first.hits * 0.8]
    fastest = {end.facing: end for end in reversed([first, *alike])}
    return sorted(alike, key=lambda end: fastest[end.facing] is not end)
