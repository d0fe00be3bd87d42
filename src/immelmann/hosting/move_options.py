"""This module sorts an aircraft's possible orders for a person: by hex, by facing, and by their shots.

A `notch` is a position of the stick, as `Moves.controls` lists them.
"""

import time
from collections import Counter
from functools import cached_property
from itertools import islice

import numpy as np

from immelmann.bots.danger import NOT_KNOWN, AnyDanger
from immelmann.bots.tactics import danger_for
from immelmann.core.arrays import Floats, Ints
from immelmann.core.data import Json
from immelmann.core.moves import MOVE_KINDS, BlindMoves, Moves, Results, WingmanMoves, likely_hits
from immelmann.game.game import Game, readable

MOST_CHOICES = 600
MOST_SHOTS = 8
MOST_SHOTS_A_TARGET = 4
SECONDS_FOR_SHOTS = 5.0
_MOST_SEARCHED = 100_000
_MOST_PREVIEWS = 200
_MOST_A_SETTING = 1000


class MoveOptions:
    """These are the options of one aircraft that owes an order.

    Where both sides move at once, `guess` may say what the player supposes that the enemy will do.
    """

    def __init__(self, game: Game, aircraft: str, guess: str | None = None) -> None:
        self.game, self.aircraft, self._guess = game, aircraft, guess
        self.out_of_time = False  # `shots` has left some speeds and heights unsearched.

    @cached_property
    def moves(self) -> Moves:
        moves = self.game.moves(self.aircraft)
        return moves.supposing(self._guess) if self._guess and isinstance(moves, BlindMoves) else moves

    @cached_property
    def danger(self) -> AnyDanger:
        return danger_for(self.game, self.aircraft)

    def controls(self) -> list[Json]:
        return self.moves.controls()

    def steer(self, order: str) -> Json:
        return self.moves.steer(readable(order))

    def legal(self, speed: int | None, altitude: int | None, first: int, most: int) -> list[str]:
        """Return up to `most` legal orders, from the one numbered `first`."""
        return list(islice(self.game.legal(self.aircraft, speed, altitude), first, first + most))

    def preview(self, order: str) -> Json:
        """Return what an order would do, under the player's guess if he has made one."""
        if self._guess and isinstance(self.moves, BlindMoves):
            return self.moves.preview(readable(order))
        return self.game.preview(self.aircraft, order)

    def choices(self, starting: str) -> list[Json]:
        """Return previews of the legal orders that start with this text.

        A move that has a panel of its own may have far too many orders to search in this way, and gives none.
        """
        has_own_panel = self.game.view_to_encode()["page"]["panel"] != "default"
        if has_own_panel and self.game.decision_kind(self.aircraft) in MOVE_KINDS:
            return []
        searched = islice(self.game.legal(self.aircraft), _MOST_SEARCHED)
        wanted = (order for order in searched if f"{order} ".startswith(starting))
        return [self.game.preview(self.aircraft, order) for order in islice(wanted, MOST_CHOICES)]

    def outlook(self) -> dict[str, Json]:
        """Return where each enemy could end his move, if he makes it at the same time as this aircraft."""
        return self.moves.outlook() if isinstance(self.moves, BlindMoves) else {}

    def hexes(self, speed: int, notch: int) -> list[Json]:
        """Return each hex that can be reached. This is quicker than `reach`, since it works out no shots."""
        return [{"at": at, "hits": 0, "harm": 0} for at in self.moves.hexes(speed, notch)]

    def reach(self, speed: int, notch: int) -> list[Json]:
        """Return each hex that can be reached, with the hits and the harm to expect from its best result.

        A place in which a wingman keeps formation is marked `keeps_formation`.
        """
        results = self.moves.at(speed, notch)
        best = self.picked(results)
        arrays = (results.column, results.row, likely_hits(results), results.harm, results.progress)
        formation = self.moves.formation(results.altitude) if isinstance(self.moves, WingmanMoves) else set()
        return [
            {"at": [column, row], "hits": hits, "harm": harm, "progress": progress}
            | ({"keeps_formation": True} if (column, row) in formation else {})
            for column, row, hits, harm, progress in zip(
                *(each[best].tolist() for each in arrays), strict=True
            )
        ]

    def picked(self, results: Results) -> Ints:
        """Return, for each hex, the index of the result that a player gets by picking it."""
        ranked = self._ranked(results)
        return ranked[np.unique((results.column * 65536 + results.row)[ranked], return_index=True)[1]]

    def _ranked(self, results: Results) -> Ints:
        """Return the results' indices, the best first. Of equals, the first faces away from the start."""
        plane = self.game.state.planes[self.aircraft]
        angle = 2 * np.pi / len(plane.FACINGS) * np.arange(len(plane.FACINGS))
        east, north = np.sin(angle).round(6)[results.facing], np.cos(angle).round(6)[results.facing]
        onward = (results.column - plane.at[0]) * east + (plane.at[1] - results.row) * north
        return _best_first(results, -onward)

    def danger_by_hex(self, speed: int, notch: int) -> Json:
        """Return the enemy's best reply to picking each hex. There are no hexes if that is not known."""
        results = self.moves.at(speed, notch)
        picked = self.picked(results)
        if not (replies := self.danger.of_results(results, picked)):
            return {"hexes": [], "guess": NOT_KNOWN}
        places = np.array([results.column[picked], results.row[picked]]).T.tolist()
        found = zip(places, replies.hits.tolist(), replies.by, strict=True)
        return {
            "hexes": [{"at": at, "hits": hits, "by": by} for at, hits, by in found],
            "guess": replies.guess,
        }

    def danger_of_order(self, order: str) -> Json:
        """Return the enemy's best reply to one order, with his `move` and its `path` if he makes one.

        `hits` is None if the reply is not known. An enemy that has moved already has no move: his fire is
        what the order's preview is `exposed_to`.
        """
        reply = self.danger.of_order(readable(order))
        move = self.danger.attack_on(readable(order), reply.by) if reply.by else None
        return reply._asdict() | {"path": move.pop("path") if move else None, "move": move}

    def facings(self, speed: int, notch: int, column: int, row: int) -> list[Json]:
        """Return a preview of the best path to each facing in one hex, the best facing first."""
        results = self.moves.at(speed, notch)
        ranked = self._ranked(results)
        best: dict[tuple[int, bool], int] = {}
        for index in ranked[((results.column == column) & (results.row == row))[ranked]].tolist():
            best.setdefault((results.facing[index], results.exits[index]), index)
        return [self.preview(results.order(index)) for index in best.values()]

    def shots(self) -> list[Json]:
        """Return previews of the best moves that give a shot, from each speed and height that time allows."""
        stop_at = time.monotonic() + SECONDS_FOR_SHOTS
        kinds: dict[tuple[int, float, float], tuple[float, Results, int]] = {}
        # Level and fast moves are listed first, so of moves that give the same, the plainest is kept.
        for results in self.moves:
            merit, ranked = _merit(results) - 20 * results.risk, _best_first(results)
            for index in ranked[results.hits[ranked] > 0][:_MOST_A_SETTING].tolist():
                kind = int(results.earned[index]), float(results.hits[index]), results.risk
                kinds.setdefault(kind, (merit[index], results, index))
            if time.monotonic() >= stop_at:
                self.out_of_time = True
                break
        found: dict[object, Json] = {}
        targets: Counter[str] = Counter()
        for _, results, index in sorted(kinds.values(), key=lambda kind: -kind[0])[:_MOST_PREVIEWS]:
            preview = self.preview(results.order(index))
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


def _merit(results: Results) -> Floats:
    """Return a rough worth for each result, in hits. Hits taken count half, as that fire may never come."""
    return results.hits * (1 - results.risk) + 2 * results.progress - results.harm / 2 - 100 * results.exits


def _best_first(results: Results, *last: Floats) -> Ints:
    """Return the results' indices, sorted by progress in a mission, then by having a shot, then by merit.

    Equals are sorted by `last`, if it is given.
    """
    return np.lexsort((*last, -_merit(results), results.hits == 0, -results.progress))
