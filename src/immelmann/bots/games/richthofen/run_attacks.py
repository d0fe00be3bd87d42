"""The hexes that an enemy's next move can attack under the Advanced Level, where a run counts (V3).

Front guns bear only along a row, so each of their runs is a turn and then a straight line, and all are found.
An observer's run may go on through turns. Only its last turn and the straight line after that are counted.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import accumulate, groupby
from operator import and_, lshift, or_, rshift
from typing import NamedTuple, TypeVar

from immelmann.bots.games.richthofen import attacks, hex_sets
from immelmann.bots.games.richthofen.attacks import Attacks, Guns, Hits
from immelmann.bots.games.richthofen.hex_sets import BOARD, ByFacing, Motion, Node
from immelmann.core import hexes
from immelmann.core.hexes import Hex, Offset
from immelmann.core.house_rules.in_force import NO_RULES
from immelmann.rules.richthofen.flight import Budget, Flight, Setting
from immelmann.rules.richthofen.gunnery import Gunnery
from immelmann.rules.richthofen.notation import EXIT, HEX_STEPS, TURNS
from immelmann.rules.richthofen.state import Burst
from immelmann.rules.richthofen.tables import reach
from immelmann.rules.richthofen.tables.caches import gunnery_given, with_shot_rules
from immelmann.rules.richthofen.tables.moves import Moves
from immelmann.rules.richthofen.variants.advanced.runs import RUN, Run, avenue

K = TypeVar("K")


def _shifts(strides: list[int]) -> tuple[list[int], list[int]]:
    """Return the bits to shift left, and then right, that make these strides."""
    return [max(0, by) for by in strides], [max(0, -by) for by in strides]


_LEFT, _RIGHT = _shifts(attacks.strides(hexes.DIRECTIONS[0]))
_ANYWHERE = (1, 1)


class _Straight(NamedTuple):
    """A straight line that begins at `start`, after a turn that cost so many MP.

    `finishing` has the hexes from which the move can be finished on the board, after each step of the line.
    The move can end at the end of a line of `length` steps, unless that is None.
    """

    start: Node
    turn: int
    finishing: tuple[tuple[int, ...], ...]
    length: int | None


def _finishing(flight: Flight, graph: reach.StepGraph) -> list[ByFacing]:
    """Return, for each node, the hexes from which some path can go on to end on the board."""
    found = [[0] * 6 for _ in range(graph.first_end)] + [[BOARD] * 6 for _ in graph.endings]
    for node in reversed(range(len(found))):
        for source, step, _ in graph.edges_into[node]:
            for before, after, by in hex_sets.motion(flight, step) if step != EXIT else ():
                found[source][before] |= hex_sets.moved(found[node][after], -by)
    return found


@lru_cache(maxsize=128)
def _straights(flight: Flight, graph: reach.StepGraph) -> list[_Straight]:
    """Return every straight line in a graph. Those that differ only in the path to them are joined."""
    nodes, finishing = hex_sets.nodes_of(flight, graph), _finishing(flight, graph)
    onward: dict[int, set[int]] = defaultdict(set)
    turns: dict[tuple[int, int], list[tuple[Node, Motion]]] = defaultdict(list)
    turns[0, 0].append((hex_sets.START, hex_sets.motion(flight, reach.STOP)))
    for node, edges in enumerate(graph.edges_into):
        for source, step, cost in edges:
            if step in HEX_STEPS:
                onward[source].add(node)
            elif step in TURNS:
                turns[node, cost].append((nodes[source], hex_sets.motion(flight, step)))
    ends = zip(graph.edges_into[graph.first_end :], graph.leaves, strict=True)
    last = {source for edges, leaves in ends if not leaves for source, _, _ in edges}

    @cache
    def line(here: frozenset[int]) -> tuple[tuple[tuple[int, ...], ...], int | None]:
        """Return the `finishing` and the `length` of the line that leads on from these nodes."""
        following = frozenset(each for node in here for each in onward[node])
        if not following:
            return (), None if last.isdisjoint(here) else 0
        later, length = line(following)
        finish = tuple(hex_sets.union(finishing[node] for node in following))
        return (finish, *later), None if length is None else length + 1

    joined: dict[tuple[int, tuple[tuple[int, ...], ...], int | None], list[tuple[Node, Motion]]] = {}
    for (node, cost), into in turns.items():
        joined.setdefault((cost, *line(frozenset([node]))), []).extend(into)
    return [_Straight(hex_sets.shared_node(tuple(into)), *key) for key, into in joined.items()]


class _Bearing(NamedTuple):
    """A hex on which a gun bears, as the firer sees it, and has borne for `since` hexes of a straight line.

    It is `close` if its range is 1 or less. The house rules of `gunnery` are those for its range and height.
    """

    seen: Offset
    since: int
    close: bool
    gunnery: Gunnery


@lru_cache(maxsize=512)
def _bearings(guns: Guns, above: int) -> tuple[_Bearing, ...]:
    """Return each hex on which a gun bears, if the target is so many metres above it."""
    gunnery, found = guns.gunnery, []
    for q, r in attacks.field(gunnery, guns.gun):
        since = 0
        while gunnery.reaches(guns.gun, (q, r - since), above):
            since += 1
        if since:
            found.append(
                _Bearing((q, r), since, gunnery.distance((q, r), above) <= 1, _at(guns, (q, r), above))
            )
    return tuple(found)


def _at(guns: Guns, seen: Offset, above: int) -> Gunnery:
    """Return the gunnery for a run that ends with its target seen so, and so many metres above."""
    return gunnery_given(guns.gunnery, range=guns.gunnery.distance(seen, above), height=-above)


class _Worth:
    """What runs of some length are worth. All those that read the table alike share one.

    No house rule asks for a run's length, so `guns` has none, and `hits` is given the gunnery that has them.
    """

    def __init__(self, guns: Guns, mp: int, allowance: int) -> None:
        self._guns, self._mp, self._allowance = guns, mp, allowance
        self._expected = lru_cache(maxsize=1024)(self._judge)
        self.hits = lru_cache(maxsize=1024)(self._hits)

    def _judge(self, gunnery: Gunnery, close: bool, came_down: int | None, passing: bool) -> float:
        run = Run(self._mp, self._allowance, 1 if close else 2, came_down, _ANYWHERE if passing else None)
        guns = self._guns._replace(gunnery=gunnery)
        return guns.shot(_burst(guns, run), hexes.DIRECTIONS[0], 0, 0).odds.expected

    def _hits(self, gunnery: Gunnery, row: Offset | None, close: bool, passing: bool) -> list[Hits]:
        """Return the hits on a target in this row as the firer sees it, for each facing of the firer."""
        target = hexes.shift(_ANYWHERE, *row) if row else _ANYWHERE
        avenues = (avenue(target, facing, _ANYWHERE) for facing in range(6))
        hits = tuple(self._expected(gunnery, close, each, passing) for each in avenues)
        return [attacks.turned(hits, facing) for facing in range(6)]


def _burst(guns: Guns, run: Run) -> Burst:
    return RUN.put(Burst("", guns.gun, ""), run)


@lru_cache(maxsize=32)
def _worths_by_column(guns: Guns) -> dict[tuple[str, int], _Worth]:
    return {}


@lru_cache(maxsize=8192)
def _worth(guns: Guns, mp: int, allowance: int) -> _Worth:
    """Return the worth of a run. Its length counts only through its column and one of V6's modifiers."""
    shot = guns.shot(_burst(guns, Run(mp, allowance, 2, None, None)), hexes.DIRECTIONS[0], 0, 0)
    return _worths_by_column(guns).setdefault((shot.heading, shot.modifier), _Worth(guns, mp, allowance))


@lru_cache(maxsize=512)
def _row_and_strides(seen: Offset) -> tuple[Offset | None, list[int]]:
    """Return the first hex of the row in which a hex lies, if it lies in one, and its `strides`."""
    (q, r), length = seen, hexes.length(*seen)
    return None if q % length or r % length else (q // length, r // length), attacks.strides(seen)


class _Flown(NamedTuple):
    """Where the straight lines of one graph lead from one start.

    `ends` are the hexes in which lines end the move, by their length and their worth as a whole run.
    `at_least` has, for each length, the ends of all the lines that are as long. `through` are the hexes that
    lines run into, by the steps to there and the cost of their turn.
    """

    ends: dict[tuple[int, _Worth], ByFacing]
    at_least: list[ByFacing]
    through: dict[tuple[int, int], ByFacing]


@lru_cache(maxsize=160)
def _fly(flight: Flight, graph: reach.StepGraph, allowance: int, guns: Guns, at: Hex, facing: int) -> _Flown:
    flood = hex_sets.flood(at, facing)
    ends: dict[tuple[int, _Worth], ByFacing] = defaultdict(_nowhere)
    through: dict[tuple[int, int], ByFacing] = defaultdict(_nowhere)
    by_length = [_nowhere() for _ in range(allowance + 1)]
    for start, turn, finishing, length in _straights(flight, graph):
        places = flood[start]
        for flown, finish in enumerate(finishing, 1):
            places = list(map(and_, map(rshift, map(lshift, places, _LEFT), _RIGHT), finish))
            through[flown, turn] = list(map(or_, through[flown, turn], places))
        if length is not None and length + turn:
            _add(ends, (length, _worth(guns, length + turn, allowance)), places)
            by_length[length] = list(map(or_, by_length[length], places))
    at_least = list(accumulate(reversed(by_length), lambda *both: hex_sets.union(both)))
    return _Flown(ends, at_least[::-1], through)


def _nowhere() -> ByFacing:
    return [0] * 6


def _add(sets: dict[K, ByFacing], key: K, places: ByFacing) -> None:
    sets[key] = list(map(or_, sets[key], places)) if key in sets else places


def by_runs(moves: Moves, settings: list[Setting], guns: Guns, altitude: int) -> Attacks:
    """Return the attacks that a gun can make on a target at this height, in a move at these settings."""
    plane, flight = moves.plane, moves.flight
    budgets: dict[tuple[tuple[_Bearing, ...], Gunnery], set[Budget]] = defaultdict(set)
    for rise, same in groupby(settings, key=lambda setting: setting.rise):
        above = altitude - plane.altitude - rise
        budgets[_bearings(guns, above), _at(guns, (0, 0), above)].update(each.budget for each in same)
    plain = guns._replace(gunnery=with_shot_rules(moves.config.parts.gunnery, NO_RULES))
    found: Attacks = defaultdict(int)
    for (bearings, in_the_hex), some in budgets.items():
        flown = []
        for budget in some:
            graph = reach.step_graph(flight, moves.config.parts.sighting, budget)
            flown.append((budget.total, _fly(flight, graph, budget.total, plain, plane.at, plane.facing)))
        _add_runs_to_the_end(found, plain, bearings, flown)
        _add_runs_through(
            found, plain, in_the_hex, sum(hexes.dead_ahead(each.seen) for each in bearings), flown
        )
    return found


def _add_runs_through(
    found: Attacks, guns: Guns, gunnery: Gunnery, in_range: int, flown: list[tuple[int, _Flown]]
) -> None:
    """Add the runs into the target's hex, under the `gunnery` there, of a gun that bears so far ahead."""
    runs: dict[_Worth, ByFacing] = {}
    for allowance, lines in flown if in_range else ():
        for (steps, turn), places in lines.through.items():
            _add(runs, _worth(guns, turn + steps if steps <= in_range else in_range + 1, allowance), places)
    for worth, by_facing in runs.items():
        for hits, targets in zip(
            worth.hits(gunnery, hexes.DIRECTIONS[0], True, True), by_facing, strict=True
        ):
            found[hits] |= targets


def _add_runs_to_the_end(
    found: Attacks, guns: Guns, bearings: tuple[_Bearing, ...], flown: list[tuple[int, _Flown]]
) -> None:
    """Add the runs that last to the end of the move.

    The gun bears for the whole of a short line and its turn, and for only the last hexes of a long one.
    """
    by_length: dict[int, dict[_Worth, ByFacing]] = defaultdict(dict)
    for _, lines in flown:
        for (length, worth), places in lines.ends.items():
            _add(by_length[length], worth, places)
    short: dict[_Worth, ByFacing] = {}
    targets: dict[tuple[_Worth, Gunnery, Offset | None, bool], ByFacing] = {}
    for since in range(1, max((each.since for each in bearings), default=0) + 1):
        for worth, places in by_length[since - 1].items():
            _add(short, worth, places)
        runs = dict(short)
        for allowance, lines in flown:
            if since <= allowance:
                _add(runs, _worth(guns, since, allowance), lines.at_least[since])
        for seen, _, close, gunnery in (each for each in bearings if each.since == since):
            row, strides = _row_and_strides(seen)
            left, right = _shifts(strides)
            for worth, places in runs.items():
                reached = list(map(rshift, map(lshift, places, left), right))
                _add(targets, (worth, gunnery, row, close), reached)
    for (worth, gunnery, row, close), by_facing in targets.items():
        for hits, each in zip(worth.hits(gunnery, row, close, False), by_facing, strict=True):
            found[hits] |= each
