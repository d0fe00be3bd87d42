"""The ace's search of one move, with the learned value at its leaves.

Each candidate is first valued as it stands. The best of them are then tried against the enemy's best few
replies, and the best of those against many. All dice are averaged over.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from immelmann.bots.chances import DamageValue
from immelmann.bots.evaluation import Evaluator
from immelmann.bots.games.richthofen import routes, what_ifs, written_moves
from immelmann.bots.games.richthofen.best_grid import best_grid
from immelmann.bots.games.richthofen.candidates import Breadth, pick
from immelmann.bots.games.richthofen.mission_goals import carriers, goal_of
from immelmann.bots.games.richthofen.mission_measures import MissionMeasures, Pose, mission_measures
from immelmann.bots.games.richthofen.move_grid import Ends, RichthofenGrid
from immelmann.bots.games.richthofen.reader import RichthofenReader
from immelmann.bots.games.richthofen.replies import Replies
from immelmann.bots.games.richthofen.rules_of_thumb import adjustments, foremost_enemy
from immelmann.bots.games.richthofen.what_ifs import Outcomes
from immelmann.bots.games.richthofen.written_moves import WrittenMove
from immelmann.bots.grid_tactics import GridTactics
from immelmann.bots.move_grid import End
from immelmann.bots.value.learned import LearnedValue, rounded
from immelmann.bots.value.planning import Plan
from immelmann.bots.value.positions import Positions
from immelmann.core.arrays import Floats, Ints
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Plane, State
from immelmann.rules.richthofen.tables.moves import Moves

Tactics = GridTactics[GameConfig, State, Plane, Moves]

# Each pair is a few replies and many. A position costs far more to value in a team fight.
_REPLIES_IN_A_DUEL = Breadth(2, 2, varied=True), Breadth(10, 10, varied=True)
_REPLIES_IN_A_TEAM = Breadth(2, 1, varied=False), Breadth(3, 3, varied=True)
# It takes so much of the budget to add one place to each list of candidates.
_WORK_A_PLACE, _WORK_A_PLACE_IN_A_TEAM = 4, 20
_WORK_A_CANDIDATE = 12  # It takes so much of the budget to try one candidate against a few replies.
_TIMES_WITHOUT_TABLES = 4  # It takes so many times as much where the replies are not in tables.
_LEAST_SEARCHED = 4  # A budget that would try fewer candidates than this tries none.
_FINALISTS = 8  # One in so many of those is then tried against many replies.
_MOST_TRIED = 200  # Near an edge, many candidates may turn out to have no path.
_BEST_OF_A_KIND = 3
_MOST_REPLYING = 2  # The replies of the other enemies are left to the value.
# A candidate's chance is moved by this share of the change that the enemy's best reply makes to it.
_REPLY_IN_A_DUEL, _REPLY_IN_A_TEAM = 0.8, 0.5


class Planner:
    """Values the candidates for one move. `ends` has them all, and those that are `written` come first.

    `chances` has the chance of winning after each. A move that was `played` is the very first.
    """

    def __init__(self, context: Tactics, value: LearnedValue, work: int, played: str | None = None) -> None:
        assert isinstance(value.reader, RichthofenReader)
        self._context, self._value, self._reader = context, value, value.reader
        self._evaluator = Evaluator(context, context.ace_weights, DamageValue())
        self._rng = np.random.default_rng(context.rng.getrandbits(64))
        self._state, self._own, self.goal = context.state, context.own, goal_of(context)
        self._is_duel = len(value.now.slots) == 2
        self._bands = 3 if self._is_duel else 1
        self.is_last = context.config.segments_to_come(self._state) == 0
        self.grid = self._grid()

        orders = [played] if played else []
        if self.goal:
            orders += written_moves.mission_moves(context, self.goal, context.ace_weights, 2 + work // 40)
        orders += written_moves.way_out(context)
        self.written = [written_moves.judged(context, self._reader, order) for order in orders]
        places = 3 + work // (_WORK_A_PLACE if self._is_duel else _WORK_A_PLACE_IN_A_TEAM)
        breadth = Breadth(places, places, varied=True)
        picked = pick(context.facts, self.grid, self._evaluator, breadth, self._rng, self._routes())
        self.ends = Ends.joined([self._ends_of(self.written), picked]) if self.written else picked
        self._depth = np.zeros(len(self.ends.row), np.int64)
        self.chances = np.zeros(0)
        if len(self.ends.row):
            self._unanswered = value.chances(self._own.side, self.outcomes.positions)
            self.chances = self.outcomes.mean(self._unanswered)
            self._search(work, always=[0] if played else [])

    def _grid(self) -> RichthofenGrid:
        """Return the grid of the move. It leaves the missions to the written moves, since they are slow."""
        moves, own = self._context.moves, self._own
        if moves.config.objectives and type(moves) is Moves:
            moves = Moves(self._reader.without_missions, moves.state, own.id, moves.flight)
        # A two-seater's move is listed at a few heights only, and a dive may be its one way to escape.
        dives = [own.altitude - moves.limits.max_dive] if moves.config.cards[own.id].two_seater else []
        return best_grid(moves, every=False, heights=dives)

    def _routes(self) -> list[Floats]:
        """Return the MP by column, row and facing to each place that the aircraft may want to make for."""
        may_leave = self._value.now.of(self._own.id, "may_leave").item()
        found = [routes.to_an_edge()] if may_leave else []
        if self.goal and not (may_leave and self.goal.homeward):
            found.append(routes.distances(self.goal.goals))
        elif self._reader.config.objectives:
            found.append(routes.hexes_to(foremost_enemy(self._context).at))
        return found

    def best_first(self) -> list[int]:
        """Return the candidates: a sure win first, a sure loss last, and else the furthest searched first."""
        if not len(self.chances):
            return []
        keys = self.chances + self._adjustments, self._depth, self.chances > 0, self.chances == 1
        ranked: list[int] = np.lexsort([-1.0 * each for each in keys]).tolist()
        return ranked

    def best(self) -> tuple[int, str] | None:
        """Return the best candidate that can safely be flown, with its order."""
        orders = ((index, self.order(index)) for index in self.best_first()[:_MOST_TRIED])
        return next(((index, order) for index, order in orders if order), None)

    def plan(self) -> Plan:
        """Return the best candidate, or else the veteran's move."""
        if best := self.best():
            return Plan(best[1], float(self.chances[best[0]]))
        context = self._context
        order = context.veteran_move(context.evaluator(context.veteran_weights, DamageValue()))
        return Plan(order, float(self.chances.min(initial=0.5)))

    def order(self, index: int) -> str | None:
        """Return a candidate's order, unless it has none or runs a risk that was not counted."""
        context, grid, end = self._context, self.grid, self.end(index)
        if index < len(self.written):
            order = self.written[index].order
            may_leave = (self.goal and self.goal.homeward) or not context.facts.cramped(*end.at)
            return order if may_leave or not context.preview(order)["only_exit_next"] else None
        place = grid.find(end)
        assert place
        found = context.safe_order(grid, next(each for each in grid.ends(*place) if each[:4] == end[:4]))
        # The grid does not know which paths pass a burning balloon.
        burning = any(each.status == "burning" for each in self._state.planes.values())
        return None if found and burning and context.preview(found)["risk"] else found

    def end(self, index: int) -> End:
        """Return a candidate as an `End`, which is how the code that every game shares describes one."""
        column, row, altitude, facing, speed, target = (int(each[index]) for each in self.ends[:6])
        hits, harm = float(self.ends.hits[index]), float(self.ends.harm[index])
        enemy = self.grid.enemies[target].id if target >= 0 else None
        return End((column, row), altitude, facing, speed, hits, harm, enemy)

    def _ends_of(self, moves: Sequence[WrittenMove]) -> Ends:
        ids = [each.id for each in self.grid.enemies]
        rows = []
        for move in moves:
            plane, target = move.plane, ids.index(move.target) if move.target else -1
            pose = *plane.at, plane.altitude, plane.facing, plane.speed
            rows.append((*pose, target, move.hits, move.harm, move.risk))
        return Ends._make(map(np.array, zip(*rows, strict=True)))

    def _padded(self, written: Sequence[float], others: Floats | float = 0) -> Floats:
        """Return a figure for every candidate, given those of the written ones and those of the others."""
        figures = np.full(len(self.ends.row), others, np.float64)
        figures[: len(written)] = written
        return figures

    def _moved(self) -> Positions:
        """Return the position after each candidate, before anyone fires."""
        own, ends, now = self._own, self.ends, self._value.now
        positions = what_ifs.moved(self._reader, now.repeated(len(ends.row)), own.id, ends)
        if self.goal:
            poses = Pose(ends.column, ends.row, ends.facing, ends.altitude)
            positions = positions.with_aircraft(
                own.id, **mission_measures(self._reader.config, self._state, own, poses)
            )
        if self.written:
            changes = {
                name: self._padded([each.measures[name] for each in self.written], positions.of(own.id, name))
                for name in self.written[0].measures
            }
            # An aircraft that has left gives away nothing more.
            points = self._padded([each.points for each in self.written])
            points += (1 - changes["aloft"]) * self._value.strengths[own.id].doom
            positions = positions.with_aircraft(own.id, **changes).scoring(own.id, points)
        is_last_to_move = len(self._state.asked) == 1
        return self._reader.next_segment(positions, self._state.segment) if is_last_to_move else positions

    @cached_property
    def outcomes(self) -> Outcomes:
        """Return all that may follow each candidate, up to the next move."""
        value, own, ends, positions = self._value, self._own, self.ends, self._moved()
        success = self._padded([each.success for each in self.written])
        # The aircraft may be lost on its way, or else destroy a balloon or not.
        shares = np.column_stack([(1 - ends.risk) * (1 - success), (1 - ends.risk) * success, ends.risk])
        source, case = np.nonzero(shares)
        if case.any():
            ends, positions, done, lost = ends.taken(source), positions.take(source), case == 1, case == 2
            ends = ends._replace(hits=ends.hits * ~lost, harm=ends.harm * ~lost)
            changes = {name: positions.of(own.id, name) * ~done for name in MissionMeasures._fields}
            changes |= {
                name: np.maximum(positions.of(own.id, name), done) for name in ("mission_done", "may_leave")
            }
            positions = positions.scoring(own.id, done * value.now.of(own.id, "at_stake"))
            positions = value.struck(
                positions.with_aircraft(own.id, **changes), own.id, np.zeros(1), 1.0 * lost
            )
        lined_up = self._reader.lined_up(self._state)
        after = what_ifs.rolled(
            value, self._state, positions, own, ends, self.grid.enemies, lined_up, self._bands
        )
        return Outcomes(
            after.positions, source[after.source], after.weight * shares[source, case][after.source]
        )

    def chances_if(self, played: int, leads: Floats, turns: Floats) -> tuple[Floats, Floats]:
        """Return the chances after the best candidate and after the one that is `played`, by the value alone.

        Each has an entry for each of these additions to the Allies' lead and to the turns that are left. Only
        the best few are tried of those with a shot, without one, in a sector and out of reach.
        """
        ends, outcomes, ranked = self.ends, self.outcomes, np.array(self.best_first())
        threat = sum(outcomes.positions.of(self._own.id, names[0]) for names in self._reader.option_names)
        kinds = [ends.hits > 0, ends.hits == 0, outcomes.mean(np.asarray(threat)) + ends.harm == 0]
        kinds += [
            each.holds_each(ends.column, ends.row, ends.altitude) for each in self._context.facts.sectors
        ]
        lists = [ranked[kind[ranked]][:_BEST_OF_A_KIND] for kind in kinds]
        leaving = [index for index, each in enumerate(self.written) if not each.plane.aloft]
        few = np.unique(np.concatenate([[played, np.argmax(ends.hits - ends.harm), *leaving], *lists]))
        rows = np.flatnonzero(np.isin(outcomes.source, few))
        positions = outcomes.positions.take(np.tile(rows, len(leads)))
        positions = positions.changed(
            lead=positions.measures["lead"] + leads.repeat(len(rows)),
            turns_left=positions.measures["turns_left"] + turns.repeat(len(rows)),
        )
        weights = outcomes.weight[rows, None] * (outcomes.source[rows, None] == few)
        chances = self._value.chances(self._own.side, positions).reshape(len(leads), -1) @ weights
        best = (chances + self._adjustments[few]).argmax(axis=1)
        return chances[np.arange(len(leads)), best], chances[:, np.searchsorted(few, played)]

    @cached_property
    def _adjustments(self) -> Floats:
        """Return what the rules of thumb add to each candidate's chance, for ranking them."""
        return adjustments(
            self._context, self._reader, self._evaluator, self._value.now, self.ends, self.outcomes
        )

    def _is_a_plain_fighter(self, enemy: Plane) -> bool:
        """Return whether `Replies` can find this enemy's best moves, which the value must judge otherwise."""
        config, now = self._reader.config, self._value.now
        if now.of(enemy.id, "rear_gun").item() or now.of(enemy.id, "may_leave").item():
            return False
        return enemy.id not in carriers(config, self._state, enemy.side)

    def _search(self, work: int, always: list[int]) -> None:
        """Correct the best candidates' chances by the enemy's replies, as far as the budget goes."""
        enemies = [each for each in self._context.enemies[:_MOST_REPLYING] if self._is_a_plain_fighter(each)]
        if self.is_last or not enemies:
            return
        slots = self._value.now.measures["aloft"].shape[1]
        cost = _WORK_A_CANDIDATE * len(enemies) * max(1, slots / 2)
        if self.grid.rough:
            cost *= _TIMES_WITHOUT_TABLES
        searched, before_replies = int(work / cost), self.chances.copy()
        share = _REPLY_IN_A_DUEL if self._is_duel else _REPLY_IN_A_TEAM
        if self._is_duel and self._reader.config.segments_to_come(self._state) == 1:
            # His reply ends the game, so its worth is exact.
            share, searched = 1, max(searched, _LEAST_SEARCHED)
        if searched < _LEAST_SEARCHED:
            return

        def deepen(some: list[int], breadth: Breadth, depth: int) -> None:
            indexes = np.array([each for each in dict.fromkeys(some) if self._depth[each] < depth], np.intp)
            if len(indexes):
                changes = sum(self._change_by_replies(indexes, enemy, breadth) for enemy in enemies)
                self.chances[indexes] = rounded(np.clip(before_replies[indexes] + share * changes, 0, 1))
                self._depth[indexes] = depth

        few, many = _REPLIES_IN_A_DUEL if self._is_duel else _REPLIES_IN_A_TEAM
        deepen([*always, *self._most_promising(searched)], few, 1)
        finalists = max(2, searched // _FINALISTS)
        # More replies can only lower a chance, so the second pass takes those that have then come to the top.
        for _ in range(2):
            worth = np.where(self._depth > 0, self.chances + self._adjustments, -np.inf)
            deepen([*always, *np.argsort(-worth, kind="stable")[:finalists].tolist()], many, 2)

    def _most_promising(self, most: int) -> list[int]:
        """Return so many of the best candidates that differ clearly, with and without a shot in turn."""
        ends, ranked = self.ends, self.best_first()
        keys = np.stack(
            [ends.column, ends.row, ends.facing, ends.altitude // 100, ends.speed // 3]
        ).T.tolist()
        seen: set[tuple[int, ...]] = set()
        lists: tuple[list[int], list[int]] = [], []
        for index in ranked:
            if index < len(self.written) or tuple(keys[index]) not in seen:
                seen.add(tuple(keys[index]))
                lists[bool(ends.hits[index])].append(index)
        numbered = [(number, index) for each in lists for number, index in enumerate(each)]
        return [index for _, index in sorted(numbered)[:most]]

    def _change_by_replies(self, indexes: Ints, enemy: Plane, breadth: Breadth) -> Floats:
        """Return how much each of these candidates' chances changes once this enemy's best reply is seen.

        He knows how the dice of this segment fell, so he has a best reply for each way that they can.
        """
        value, own, state, outcomes = self._value, self._own, self._state, self.outcomes
        flying = outcomes.positions.of(own.id, "aloft") * outcomes.positions.of(enemy.id, "aloft") > 0
        rows = np.flatnonzero(np.isin(outcomes.source, indexes) & flying)
        changes = np.zeros(len(outcomes.source))
        if len(rows):
            before, unanswered = outcomes.positions.take(rows), self._unanswered[rows]
            if len(state.asked) > 1:
                # The wingmen who have yet to move are left where they are.
                before = self._reader.next_segment(before, state.segment)
                unanswered = value.chances(own.side, before)
            then = replace(state, segment=state.segment + 1)
            replies = Replies(value, self._evaluator, then, enemy, own, listed=self.grid.rough)
            tried = replies.tried(before, breadth, self._bands, self._rng)
            best = tried.best(tried.chances)
            changes[rows[tried.source[best]]] = 1 - tried.chances[best] - unanswered[tried.source[best]]
        return outcomes.mean(changes)[indexes]
