"""What is counted in a game, from its events alone, and the measures that are made of those counts."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from immelmann.core import hexes, squares
from immelmann.core.data import Json
from immelmann.core.events import Event

ANGLES = ("head-on", "side", "tail", "top", "bottom")
_ASTERN, _REVERSED = 135, 120  # degrees
_ON_THE_TAIL = {"hex": 7, "square": 5}  # cells, as far as guns reach
_AVENUES = {1: "head-on", 4: "tail"}


class Measure(NamedTuple):
    title: str
    counted: str
    among: str = "games"
    share: bool = False
    step: int = 1  # what one more case adds to the count


MEASURES = {
    "allied_score": Measure("Allies' score", "allied_halves", "halves", True, 2),
    "allied_wins": Measure("Allied wins", "allied", share=True),
    "german_wins": Measure("German wins", "german", share=True),
    "draws": Measure("Draws", "draws", share=True),
    "first_mover_edge": Measure("First mover's edge", "first_mover", "games_with_a_first_mover", True),
    "turns": Measure("Turns", "turns"),
    "kills": Measure("Kills", "kills"),
    "shots": Measure("Shots", "shots"),
    **{
        f"shots_{angle.replace('-', '_')}": Measure(f"Shots: {angle}", angle, "shots", True)
        for angle in ANGLES
    },
    "traded_shots": Measure("Traded shots", "traded"),
    "traded_share": Measure("Attacks that are traded", "traded", "attacks", True),
    "miracle_maneuvers": Measure("Miracle maneuvers", "miracles"),
    "miracle_share": Measure("Tailings that end in one", "miracles", "tailed", True),
}
COUNTS = tuple(dict.fromkeys(name for each in MEASURES.values() for name in (each.counted, each.among)))


def plane_point(grid: str, at: list[int]) -> tuple[float, float]:
    """East and south, in cells."""
    if grid == "square":
        return at[0], at[1]
    return at[0] * math.sqrt(3) / 2, at[1] + (at[0] + 1) % 2 / 2


def heading(grid: str, facing: str) -> int:
    return 60 * hexes.FACINGS.index(facing) if grid == "hex" else 45 * squares.FACINGS.index(facing)


def _apart(one: float, other: float) -> float:
    return round(abs((one - other + 180) % 360 - 180), 6)


class _Watcher:
    def __init__(self, grid: str, start: Mapping[str, Json], sides: Mapping[str, str]) -> None:
        self.counts: Counter[str] = Counter()
        self._grid, self._sides = grid, sides
        self._distance = hexes.distance if grid == "hex" else squares.distance
        self._places = {aircraft: start[aircraft] for aircraft in sides}
        self._before: dict[str, Json] | None = None  # where they were, if all are moving at once
        self._moves: Counter[str] = Counter()
        self._attacked: dict[tuple[str, str], set[int]] = {}  # by firer and victim: after which of his moves
        self._attacks: set[tuple[str, str, int]] = set()
        self._tailers: dict[str, set[str]] = {}
        self._opening: dict[str, int] = {}
        self._fallen: set[str] = set()
        self._reversed: set[str] = set()
        self.first_mover: str | None = None

    def _off_the_nose(self, own: Json, other: Json) -> float:
        (x, y), (to_x, to_y) = plane_point(self._grid, own["at"]), plane_point(self._grid, other["at"])
        return _apart(math.degrees(math.atan2(to_x - x, y - to_y)), heading(self._grid, own["facing"]))

    def _tails(self, tailer: Json, quarry: Json) -> bool:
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
        if not data.get("continues"):
            places = self._before or self._places
            own, side = places[aircraft], self._sides[aircraft]
            enemies = (each for each in places if self._sides[each] != side and each not in self._fallen)
            tailers = {each for each in enemies if self._tails(places[each], own)}
            self._tailers[aircraft], self._opening[aircraft] = tailers, heading(self._grid, own["facing"])
            self._reversed.discard(aircraft)
            self._moves[aircraft] += 1
            self.counts["tailed"] += bool(tailers)
        if self._tailers[aircraft]:
            turned = (heading(self._grid, each["facing"]) for each in (data, *data["path"]))
            if any(_apart(each, self._opening[aircraft]) >= _REVERSED for each in turned):
                self._reversed.add(aircraft)
        self._places[aircraft] = data

    def give_way(self, event: Event) -> None:
        self._places[str(event.aircraft)] = event.data

    def _angle(self, firer: str, data: Json) -> str:
        if "angle" in data:
            return str(data["angle"])
        run = data.get("run")
        if (
            avenue := data.get("attacking")
            and run
            and (run["avenue"] if isinstance(run, dict) else run.avenue)
        ):
            return _AVENUES.get(avenue, "side")
        off = self._off_the_nose(self._places[data["target"]], self._places[firer])
        return "head-on" if off <= 180 - _ASTERN else "tail" if off >= _ASTERN else "side"

    def shot(self, event: Event) -> None:
        firer, data = str(event.aircraft), event.data
        target, moves = data["target"], self._moves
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
        if data["gun"] == "rear":
            return
        if moves[firer] - 1 in (unanswered := self._attacked.get((target, firer), set())):
            unanswered.remove(moves[firer] - 1)
            self.counts["traded"] += 1
        if firer in self._reversed and target in self._tailers[firer]:
            self._reversed.remove(firer)
            self.counts["miracles"] += 1

    def down(self, event: Event) -> None:
        self.counts["kills"] += event.kind == "down" and event.aircraft in self._sides
        self._fallen.add(str(event.aircraft))

    def end(self, event: Event) -> None:
        winner = event.data["winner"]
        self.counts.update({"games": 1, "halves": 2, "turns": event.turn, winner or "draws": 1})
        self.counts["allied_halves"] = 2 * self.counts["allied"] + self.counts["draws"]
        if self.first_mover:
            self.counts["games_with_a_first_mover"] = 1
            self.counts["first_mover"] = 0 if winner is None else 1 if winner == self.first_mover else -1


_WATCHED = {
    "turn": _Watcher.turn,
    "move": _Watcher.move,
    "maneuver": _Watcher.move,
    "give-way": _Watcher.give_way,
    "shot": _Watcher.shot,
    "down": _Watcher.down,
    "left": _Watcher.down,
    "end": _Watcher.end,
}


def count(opening: Json, events: Iterable[Event]) -> dict[str, int]:
    """Each of `COUNTS`. `opening` is any view of the game."""
    sides = {entry["id"]: entry["side"] for entry in opening["scenario"]["aircraft"]}
    watcher = _Watcher(opening["board"]["grid"], opening["start"], sides)
    for event in events:
        if event.kind in _WATCHED:
            _WATCHED[event.kind](watcher, event)
    return {name: watcher.counts[name] for name in COUNTS}
