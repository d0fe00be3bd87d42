"""The ace's search: it tries its best moves against the enemy's every reply, and its own reply to that."""

import time
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

import numpy as np

from immelmann.bots.context import Context
from immelmann.bots.evaluation import Evaluator
from immelmann.bots.move_grid import End, MoveGrid, Place
from immelmann.core.arrays import Floats

_MOST_SEARCHED = 2  # enemies; the replies of the others are read from tables
_ENDS_A_PLACE = 8
_ROUGH = 0.5  # the weight of a reply that may not be the enemy's best; the table's is then counted too


class Search:
    """A search of one move. `work` counts what it has spent of its budget."""

    def __init__(self, context: Context, grid: MoveGrid, evaluator: Evaluator) -> None:
        self._context, self._grid, self._evaluator = context, grid, evaluator
        self._scores = np.where(grid.open, evaluator.scores(grid, context.enemies[0]), -np.inf)
        self._reply_costs = {each.id: evaluator.reply_cost(grid, each.id) for each in context.enemies}
        self._exposures = {each.id: evaluator.exposure(grid, each.id) for each in context.enemies}
        weights = evaluator.weights._replace(reply=evaluator.weights.second_reply)
        self._next_evaluator = Evaluator(context, weights, evaluator.damage)
        self.work = 0

    def evaluate(self, end: End, risk: float, place: Place | None) -> float:
        """Return what it is worth to the mover to end so, in points, with the move that comes next.

        `risk` is the chance that the move itself destroys the aircraft, and `place` is where the end lies in
        the grid, if it does.
        """
        context, damage, rough = self._context, self._evaluator.damage, self._grid.rough
        value = self._evaluator.evaluate(end)
        ahead = self._evaluator.weights.ahead * (_ROUGH if rough else 1)
        enemies = sorted(context.enemies, key=lambda each: context.facts.distance(end, each))
        for enemy in enemies[:_MOST_SEARCHED]:
            share, elsewhere = self._exposures[enemy.id]
            if enemy.id == end.target:
                share *= 1 - float(damage.kills(enemy.id, end.hits))
            following = self._next_move(end, enemy.id)
            value += ahead * share * (min(following, -elsewhere) if elsewhere else following)
        for enemy in enemies if rough else enemies[_MOST_SEARCHED:]:
            if place and (cost := self._reply_costs[enemy.id]) is not None:
                value -= cost[place]
        return float(value * (1 - risk) - risk * damage.hits(context.aircraft, 1e3))

    def _next_move(self, end: End, enemy: str) -> float:
        """Return what the best next move between the mover and this enemy is worth to the mover."""
        if self._context.facts.ends_first(self._context.state, enemy):
            return 0.0
        total = 0.0
        for chance, grid in self._grid.after(end, enemy):
            self.work += grid.work
            scores = self._next_evaluator.scores(grid, grid.enemies[0], closing=False)
            best = scores[grid.open].max(initial=-10)
            total += chance * (best if grid.mover.id == self._context.aircraft else -best)
        return total

    def _distinct(self, scores: Floats) -> Iterator[Place]:
        """Yield the places from best to worst, leaving out those just above or below a better one."""
        grid, flat, seen = self._grid, scores.ravel(), set()
        for index in np.argsort(-flat, kind="stable")[: np.count_nonzero(flat > -np.inf)].tolist():
            row, column = divmod(index, scores.shape[1])
            key = grid.column[row], grid.row[row], grid.altitude[column] // (4 * self._context.facts.cell)
            if key not in seen:
                seen.add(key)
                yield row, column

    def _candidates(self) -> Iterator[Place]:
        """Yield in rotation the best places by the tables, others nearly as good, and the best for a shot."""
        scores, noise = self._scores, self._context.noise(self._scores.shape)
        lists = [self._distinct(scores + noise / 100), self._distinct(scores + noise * 0.7)]
        if self._grid.hits:
            costs = sum(each for each in self._reply_costs.values() if each is not None)
            firing = np.logical_or.reduce([each > 0 for each in self._grid.hits.values()])
            lists.append(self._distinct(np.where(firing, scores + 0.5 * costs, -np.inf)))
        seen = set()
        for place in chain.from_iterable(zip_longest(*lists)):
            if place and place not in seen:
                seen.add(place)
                yield place

    def ranked(self, work: int, seconds: float) -> list[tuple[float, End]]:
        """Return the ends that there was work and time to try, each with its value, the best first.

        Half of the work goes on places, and half on other facings and speeds in the best of them.
        """
        valued: list[tuple[float, End]] = []
        tried, deadline = [], time.monotonic() + seconds
        for place in self._candidates():
            if valued and (self.work >= work / 2 or len(valued) >= work or time.monotonic() > deadline):
                break
            first, *others = self._grid.ends(*place)
            valued.append((self.evaluate(first, self._grid.risk[place[1]], place), first))
            tried.append((valued[-1][0], place, _alternatives(first, others)))
        for _, place, others in sorted(tried, key=lambda each: -each[0]):
            for end in islice(others, min(_ENDS_A_PLACE, 2 + work // 20)):
                if self.work < work and time.monotonic() <= deadline:
                    valued.append((self.evaluate(end, self._grid.risk[place[1]], place), end))
        return sorted(valued, key=lambda each: -each[0])


def _alternatives(first: End, others: list[End]) -> list[End]:
    """Return the other ends with nearly as good a shot: each other facing at its fastest, then the rest."""
    alike = [end for end in others if end.hits >= first.hits * 0.8]
    fastest = {end.facing: end for end in reversed([first, *alike])}
    return sorted(alike, key=lambda end: fastest[end.facing] is not end)
