"""Counts what happens in a game, from its events alone, and defines the measures made of those counts.

Every game has the engine's events `turn`, `down` and `end`. The rest are read where a game has them, and any
of their data may be missing:

`move` or `maneuver` gives the new `at` and `facing`, and the `path` to them. It is `together` if all move at
once, and `continues` if it is a later part of one move. `give-way` changes where a move ended.

`shot` gives its `target`, and its `gun`, which may be `rear`. It is not `attacking` if it is defensive fire.
Its `angle`, or the `avenue` of its `run`, takes the place of the angle that the positions give. `left` takes
an aircraft out of the fight.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from immelmann.core import hexes, squares
from immelmann.core.data import Json, plain
from immelmann.core.events import Event

ANGLES = ("head-on", "side", "tail", "top", "bottom")
_ASTERN, _REVERSED = 135, 120  # These are degrees.
_ON_THE_TAIL = {"hex": 7, "square": 5}  # These are cells, about as far as guns reach.
_AVENUES = {1: "head-on", 4: "tail"}


class Measure(NamedTuple):
    """The total of one count, `counted`, divided by the total of another, `among`.

    A `share` is shown as a percentage. `step` is what one more case adds to the count.
    """

    title: str
    counted: str
    among: str = "games"
    share: bool = False
    step: int = 1


MEASURES = {
    "allied_score": Measure("Allies' score", "allied_halves", "halves", True, 2),
    "allied_wins": Measure("Allied wins", "allied", share=True),
    "german_wins": Measure("German wins", "german", share=True),
    "draws": Measure("Draws", "draws", share=True),
    "first_mover_edge": Measure("First mover's edge", "first_mover", "games_with_a_first_mover", True),
    "turns": Measure("Turns", "turns"),
    "kills": Measure("Kills", "kills"),
    "shots": Measure("Shots", "shots"),
    **{f"shots_{a.replace('-', '_')}": Measure(f"Shots: {a}", a, "shots", True) for a in ANGLES},
    "traded_shots": Measure("Traded shots", "traded"),
    "traded_share": Measure("Attacks that are traded", "traded", "attacks", True),
    "miracle_maneuvers": Measure("Miracle maneuvers", "miracles"),
    "miracle_share": Measure("Tailings that end in one", "miracles", "tailed", True),
}
COUNTS = tuple(dict.fromkeys(name for each in MEASURES.values() for name in (each.counted, each.among)))


def map_point(grid: str, at: list[int]) -> tuple[float, float]:
    """Return how far east and south a cell's centre is, in cells."""
    if grid == "square":
        return at[0], at[1]
    return at[0] * math.sqrt(3) / 2, at[1] + (at[0] + 1) % 2 / 2


def heading(grid: str, facing: str) -> int:
    """Return a facing in degrees clockwise from north."""
    return 60 * hexes.FACINGS.index(facing) if grid == "hex" else 45 * squares.FACINGS.index(facing)


def _apart(one: float, other: float) -> float:
    """Return the degrees between two headings, from 0 to 180."""
    return round(abs((one - other + 180) % 360 - 180), 6)


class _Counter:
    """Follows one game's events, and adds to `counts`. Each public method handles one kind of event.

    `_places` holds where each aircraft is, and `_before` where they were while all are moving at once.
    `_attacked` holds, by firer and victim, the numbers of the victim's moves after which it was attacked and
    has not yet answered. For each aircraft's present move, `_tailers` holds the enemies that began on its
    tail, `_opening` its first heading, and `_reversed` whether it has turned back on them.
    """

    def __init__(self, grid: str, start: Mapping[str, Json], sides: Mapping[str, str]) -> None:
        self.counts: Counter[str] = Counter()
        self._grid, self._sides = grid, sides
        self._distance = hexes.distance if grid == "hex" else squares.distance
        self._places = {aircraft: start[aircraft] for aircraft in sides}
        self._before: dict[str, Json] | None = None
        self._moves: Counter[str] = Counter()
        self._attacked: dict[tuple[str, str], set[int]] = {}
        self._attacks: set[tuple[str, str, int]] = set()
        self._tailers: dict[str, set[str]] = {}
        self._opening: dict[str, int] = {}
        self._fallen: set[str] = set()
        self._reversed: set[str] = set()
        self.first_mover: str | None = None

    def _off_the_nose(self, own: Json, other: Json) -> float:
        """Return the degrees between where one aircraft points and where another is."""
        (x, y), (to_x, to_y) = map_point(self._grid, own["at"]), map_point(self._grid, other["at"])
        return _apart(math.degrees(math.atan2(to_x - x, y - to_y)), heading(self._grid, own["facing"]))

    def _tails(self, tailer: Json, quarry: Json) -> bool:
        """Return whether one aircraft is close behind another, and points at it."""
        near = 0 < self._distance(tailer["at"], quarry["at"]) <= _ON_THE_TAIL[self._grid]
        behind = near and self._off_the_nose(quarry, tailer) >= _ASTERN
        return behind and self._off_the_nose(tailer, quarry) <= 180 - _ASTERN

    def turn(self, _: Event) -> None:
        self._before = None

    def move(self, event: Event) -> None:
        aircraft, data = str(event.aircraft), event.data
        if data.get("together"):
            self._before = self._before or dict(self._places)
        elif not self._moves:
            self.first_mover = self._sides[aircraft]
        if not data.get("continues") or aircraft not in self._tailers:
            places = self._before or self._places
            own, side = places[aircraft], self._sides[aircraft]
            enemies = (each for each in places if self._sides[each] != side and each not in self._fallen)
            tailers = {each for each in enemies if self._tails(places[each], own)}
            self._tailers[aircraft], self._opening[aircraft] = tailers, heading(self._grid, own["facing"])
            self._reversed.discard(aircraft)
            self._moves[aircraft] += 1
            self.counts["tailed"] += 1 if tailers else 0
        if self._tailers[aircraft]:
            steps = (data, *data.get("path", ()))
            turned = (heading(self._grid, each["facing"]) for each in steps if "facing" in each)
            if any(_apart(each, self._opening[aircraft]) >= _REVERSED for each in turned):
                self._reversed.add(aircraft)
        self.place(event)

    def place(self, event: Event) -> None:
        self._places[str(event.aircraft)] = self._places[str(event.aircraft)] | event.data

    def _angle(self, firer: str, data: Json) -> str:
        """Return which of `ANGLES` a shot comes from."""
        if "angle" in data:
            return str(data["angle"])
        if data.get("attacking") and data.get("run") and (avenue := plain(data["run"]).get("avenue")):
            return _AVENUES.get(avenue, "side")
        off = self._off_the_nose(self._places[data["target"]], self._places[firer])
        return "head-on" if off <= 180 - _ASTERN else "tail" if off >= _ASTERN else "side"

    def shot(self, event: Event) -> None:
        firer, data = str(event.aircraft), event.data
        target, moves = data.get("target", ""), self._moves
        if firer not in self._sides or target not in self._sides:
            return
        self.counts["shots"] += 1
        self.counts[self._angle(firer, data)] += 1
        if not data.get("attacking", True):
            return
        if (firer, target, moves[firer]) not in self._attacks:
            self._attacks.add((firer, target, moves[firer]))
            self._attacked.setdefault((firer, target), set()).add(moves[target])
            self.counts["attacks"] += 1
        if data.get("gun") == "rear":
            return
        if moves[firer] - 1 in (unanswered := self._attacked.get((target, firer), set())):
            unanswered.remove(moves[firer] - 1)
            self.counts["traded"] += 1
        if firer in self._reversed and target in self._tailers[firer]:
            self._reversed.remove(firer)
            self.counts["miracles"] += 1

    def down(self, event: Event) -> None:
        if event.kind == "down" and event.aircraft in self._sides:
            self.counts["kills"] += 1
        self._fallen.add(str(event.aircraft))

    def end(self, event: Event) -> None:
        winner = event.data["winner"]
        self.counts.update({"games": 1, "halves": 2, "turns": event.turn, winner or "draws": 1})
        self.counts["allied_halves"] = 2 * self.counts["allied"] + self.counts["draws"]
        if self.first_mover:
            self.counts["games_with_a_first_mover"] = 1
            self.counts["first_mover"] = 0 if winner is None else 1 if winner == self.first_mover else -1


_HANDLERS = {
    "turn": _Counter.turn,
    "move": _Counter.move,
    "maneuver": _Counter.move,
    "give-way": _Counter.place,
    "shot": _Counter.shot,
    "down": _Counter.down,
    "left": _Counter.down,
    "end": _Counter.end,
}


def count(opening: Json, events: Iterable[Event]) -> dict[str, int]:
    """Return each of `COUNTS` for one game's events. `opening` is any view of that game."""
    sides = {entry["id"]: entry["side"] for entry in opening["scenario"]["aircraft"]}
    counter = _Counter(opening["board"]["grid"], opening["start"], sides)
    for event in events:
        if event.kind in _HANDLERS:
            _HANDLERS[event.kind](counter, event)
    return {name: counter.counts[name] for name in COUNTS}
