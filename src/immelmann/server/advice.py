"""Sorts a move's results for a person: by hex, by facing, and by the shots that they give."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from immelmann.core.arrays import Floats, Ints
from immelmann.core.data import Json
from immelmann.core.moves import Moves, Results

Previewer = Callable[[str], Json]

MOST_SHOTS = 8
MOST_SHOTS_A_TARGET = 4
_MOST_PREVIEWS = 200
_MOST_A_SETTING = 1000


def _merit(results: Results) -> Floats:
    """Hits given count for more than hits taken, since the fire that a move draws may never come."""
    return results.hits * (1 - results.risk) + 2 * results.progress - results.harm / 2 - 100 * results.exits


def _best_first(results: Results) -> Ints:
    """A mission's progress comes first, and any shot before none, so that a hex is marked for them."""
    return np.lexsort((-_merit(results), results.hits == 0, -results.progress))


def reach(results: Results) -> list[Json]:
    """Each hex that can be reached, with the hits and the harm to expect from its best result."""
    order = _best_first(results)
    best = order[np.unique((results.column * 65536 + results.row)[order], return_index=True)[1]]
    columns = (results.column, results.row, results.hits, results.harm, results.progress)
    return [
        {"at": [column, row], "hits": hits, "harm": harm, "progress": progress}
        for column, row, hits, harm, progress in zip(*(each[best].tolist() for each in columns), strict=True)
    ]


def facings(preview: Previewer, results: Results, column: int, row: int) -> list[Json]:
    """A preview of the best path to each facing in one hex, the best facing first."""
    merit, progress = _merit(results), results.progress

    def rank(index: int) -> tuple[float, bool, float, int]:
        return -progress[index], not results.hits[index], -merit[index], len(results.order(index))

    best: dict[tuple[int, bool], int] = {}
    for index in sorted(np.flatnonzero((results.column == column) & (results.row == row)).tolist(), key=rank):
        best.setdefault((results.facing[index], results.exits[index]), index)
    return [preview(results.order(index)) for index in best.values()]


def shots(moves: Moves, previewer: Previewer) -> list[Json]:
    """Previews of the best moves that give a shot, from every speed and height."""
    kinds: dict[tuple[int, float, float], tuple[float, Results, int]] = {}
    # Level and fast come first, so of moves that give the same, the plainest is kept.
    for results in moves:
        merit = _merit(results) - 20 * results.risk
        ranked = _best_first(results)
        firing = ranked[results.hits[ranked] > 0][:_MOST_A_SETTING]
        for index in firing.tolist():
            kind = int(results.earned[index]), float(results.hits[index]), results.risk
            kinds.setdefault(kind, (merit[index], results, index))
    found: dict[object, Json] = {}
    targets: Counter[str] = Counter()
    for _, results, index in sorted(kinds.values(), key=lambda kind: -kind[0])[:_MOST_PREVIEWS]:
        preview = previewer(results.order(index))
        if not preview["shots"]:
            continue
        shot = max(preview["shots"], key=lambda shot: shot["expected"])
        key = shot["target"], shot["gun"], round(shot["expected"], 3)
        if key not in found and targets[shot["target"]] < MOST_SHOTS_A_TARGET:
            found[key] = preview
            targets[shot["target"]] += 1
        if len(found) == MOST_SHOTS:
            break
    return list(found.values())
