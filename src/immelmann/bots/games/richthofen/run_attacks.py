"""The hexes that an enemy's next move can attack under the Advanced Level, where a run counts (V3).

Front guns bear only along a row, so each of their runs is a turn and then a straight line, and all are found.
An observer's run may go on through turns. Only its last turn and the straight line after that are counted.
"""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from immelmann.bots.games.richthofen import attacks, hex_sets
from immelmann.bots.games.richthofen.attacks import Attacks, Guns, Hits
from immelmann.bots.games.richthofen.hex_sets import BOARD, ByFacing, Motion, Node
from immelmann.core import hexes
from immelmann.core.hexes import Offset
from immelmann.rules.richthofen.flight import Flight, Setting
from immelmann.rules.richthofen.notation import EXIT, HEX_STEPS, TURNS
from immelmann.rules.richthofen.state import Burst
from immelmann.rules.richthofen.tables import reach
from immelmann.rules.richthofen.tables.moves import Moves
from immelmann.rules.richthofen.variants.advanced.runs import RUN, Run, avenue

_AHEAD = attacks.strides(hexes.DIRECTIONS[0])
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
    last = {edge.source for edges, leaves in ends if not leaves for edge in edges}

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

    It is `close` if its range is 1 or less.
    """

    seen: Offset
    since: int
    close: bool


@lru_cache(maxsize=512)
def _bearings(guns: Guns, above: int) -> tuple[_Bearing, ...]:
    """Return each hex on which a gun bears, if the target is so many metres above it."""
    gunnery, found = guns.gunnery, []
    for q, r in attacks.field(gunnery, guns.gun):
        since = 0
        while gunnery.reaches(guns.gun, (q, r - since), above):
            since += 1
        if since:
            found.append(_Bearing((q, r), since, gunnery.distance((q, r), above) <= 1))
    return tuple(found)


@lru_cache(maxsize=16_384)
def _expected(guns: Guns, run: Run) -> float:
    return guns.expected(RUN.put(Burst("", guns.gun, ""), run), hexes.DIRECTIONS[0], 0, 0)


@lru_cache(maxsize=16_384)
def _hits(guns: Guns, mp: int, allowance: int, row: Offset | None, close: bool, passing: bool) -> list[Hits]:
    """Return the hits of a run at a target in this row as the firer sees it, for each facing of the firer."""
    target = hexes.shift(_ANYWHERE, *row) if row else _ANYWHERE
    avenues = (avenue(target, facing, _ANYWHERE) for facing in range(6))
    runs = (Run(mp, allowance, 1 if close else 2, each, _ANYWHERE if passing else None) for each in avenues)
    hits = tuple(_expected(guns, run) for run in runs)
    return [attacks.turned(hits, facing) for facing in range(6)]


@lru_cache(maxsize=512)
def _row_and_strides(seen: Offset) -> tuple[Offset | None, list[int]]:
    """Return the first hex of the row in which a hex lies, if it lies in one, and its `strides`."""
    (q, r), length = seen, hexes.length(*seen)
    return None if q % length or r % length else (q // length, r // length), attacks.strides(seen)


def by_runs(moves: Moves, settings: list[Setting], guns: Guns, altitude: int) -> Attacks:
    """Return the attacks that a gun can make on a target at this height, in a move at these settings."""
    plane, flight = moves.plane, moves.flight
    lines: dict[tuple[int, tuple[_Bearing, ...]], dict[reach.StepGraph, None]] = defaultdict(dict)
    for setting in settings:
        if bearings := _bearings(guns, altitude - plane.altitude - setting.rise):
            graph = reach.step_graph(flight, moves.config.parts.sighting, setting.budget)
            lines[setting.budget.total, bearings][graph] = None
    flood, found = hex_sets.flood(plane.at, plane.facing), defaultdict[Hits, int](int)
    for (allowance, bearings), graphs in lines.items():
        straights = [each for graph in graphs for each in _straights(flight, graph)]
        ahead = [each.seen for each in bearings if hexes.dead_ahead(each.seen)]
        for facing in range(6):
            ends, through = _fly(flood, straights, facing, len(ahead))
            for mp, places in through.items():
                found[_hits(guns, mp, allowance, hexes.DIRECTIONS[0], True, True)[facing]] |= places
            for (mp, row, close), places in _targets(ends, bearings, facing).items():
                found[_hits(guns, mp, allowance, row, close, False)[facing]] |= places & BOARD
    return found


def _fly(
    flood: hex_sets.Flood, straights: list[_Straight], facing: int, in_range: int
) -> tuple[dict[tuple[int, int], int], dict[int, int]]:
    """Fly the straight lines that face one way. The gun bears on so many hexes dead ahead.

    Return the hexes in which they end the move, by their length and the cost of their turn, and then the
    hexes that they run into, by the MP of that run.
    """
    ends: dict[tuple[int, int], int] = defaultdict(int)
    through: dict[int, int] = defaultdict(int)
    by = _AHEAD[facing]
    for start, turn, finishing, length in straights:
        if not (places := flood[start][facing]):
            continue
        for flown, finish in enumerate(finishing, 1):
            places = (places << by if by > 0 else places >> -by) & finish[facing]
            if in_range:
                through[turn + flown if flown <= in_range else in_range + 1] |= places
        if length is not None:
            ends[length, turn] |= places
    return ends, through


def _targets(
    ends: dict[tuple[int, int], int], bearings: tuple[_Bearing, ...], facing: int
) -> dict[tuple[int, Offset | None, bool], int]:
    """Return the hexes on which a run lasts to these ends, by its MP, its row and whether it ends close."""
    by_since: dict[int, dict[int, int]] = {}
    found: dict[tuple[int, Offset | None, bool], int] = defaultdict(int)
    for seen, since, close in bearings:
        if since not in by_since:
            by_since[since] = by_mp = defaultdict[int, int](int)
            for (length, turn), places in ends.items():
                by_mp[length + turn if length < since else since] |= places
            by_mp.pop(0, None)
        row, strides = _row_and_strides(seen)
        by = strides[facing]
        for mp, places in by_since[since].items():
            found[mp, row, close] |= places << by if by > 0 else places >> -by
    return found
