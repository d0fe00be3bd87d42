"""P5, P6: the strokes of which a path is made. Each is a square, a turn, or one form of a maneuver card."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from immelmann.core.charts import Chart

HIGH = 10_000
CIRCLE = 7  # its size, unless a smaller one is the whole move
FREE_SQUARES = 4  # of the dive

# The way flown, in eighths clockwise from the nose, or None for no square; and then the turn.
Step = tuple[int | None, int]
_WAYS = {"F": 0, "D": -1, "S": -2, "B": 4}  # a sided path is charted to the left
_MAY_TURN = {"none": 0, "45": 1, "any": 2}


class Stroke(NamedTuple):
    name: str
    steps: tuple[Step, ...]
    squares: int = 0
    may_turn: int = 0  # eighths, once it is flown
    turning: bool = False
    special: bool = False
    side: int = 0
    size: int = 0
    feet: int = 0
    forfeits: int = 0
    whole: bool = False

    @property
    def turn(self) -> int:
        return sum(turn for _, turn in self.steps)

    @property
    def is_card(self) -> bool:
        return self.name.islower()


AHEAD = Stroke("F", ((0, 0),), 1, may_turn=2)


def turn(eighths: int) -> Stroke:
    return Stroke(("R" if eighths > 0 else "L") * abs(eighths), ((None, eighths),), turning=True)


LEFT, RIGHT, SHARP_RIGHT = turn(-1), turn(1), turn(2)


@cache
def ordinary_paths(squares: int, sharp_right: bool) -> tuple[tuple[Stroke, ...], ...]:
    """Every way to fly so many squares, the straightest first."""
    if not squares:
        return ((),)
    turns: list[tuple[Stroke, ...]] = [(), (LEFT,), (RIGHT,), *[(SHARP_RIGHT,)] * sharp_right]
    paths = ((*before, AHEAD, *then) for before in ordinary_paths(squares - 1, sharp_right) for then in turns)
    return tuple(sorted(paths, key=len))


def _steps(path: str) -> list[Step]:
    steps: list[Step] = []
    for word in path.split():
        if found := re.fullmatch(r"([FDSB])([0-9]+)", word):
            steps += [(_WAYS[found[1]], 0)] * int(found[2])
        elif word != "ANY":
            steps.append((None, word.count("R") - word.count("L")))
    return steps


class Maneuver:
    """One of the 16 cards."""

    def __init__(self, name: str, chart: Chart) -> None:
        row = self._row = chart.values(name, chart.columns)
        self.name = name
        self.kind: str = row["kind"]
        self.sided: bool = row["sided"]
        self.feet_a_size: int = row["feet a size"]
        self.any_facing = "ANY" in row["path"]
        self.any_path = name == "dive"
        least, _, most = row["sizes"].partition(" to ")
        self.sizes = range(int(least), int(most) + 1) if least else range(1)
        self.usual_size = CIRCLE if name == "circle" else self.sizes[0]
        self.origin = "stand-in" if "stand-in" in chart.origins(name).values() else "published"
        self.forms = cache(self._forms)

    def rises(self, altitude: int) -> tuple[int | None, int | None]:
        """The least and the most that a move may rise, when its limits bind."""
        band = " from 10000" if altitude >= HIGH else ""
        least, most = self._row[f"least rise{band}"], self._row[f"most rise{band}"]
        return None if least == "" else least, None if most == "" else most

    def form(self, side: int, size: int, swing: int = 0, path: Sequence[Stroke] = ()) -> Stroke:
        row, mirror = self._row, -side or 1
        steps = _steps(row["path"]) + _steps(row["path a size"]) * size + [(None, swing)] * bool(swing)
        steps = [step for stroke in path for step in stroke.steps] or steps
        return Stroke(
            self.name,
            tuple((way if way is None else way * mirror, turn * mirror) for way, turn in steps),
            squares=row["squares"] + row["squares a size"] * size,
            may_turn=_MAY_TURN[str(row["turn after"])],
            turning=row["turning"] or any(stroke.turning for stroke in path),
            special=self.kind != "simple",
            side=side,
            size=size,
            feet=self.feet_a_size * size,
            forfeits=size - size // 2 if self.name == "tail-spin" else 0,
            whole=self.name == "circle" and size < CIRCLE,
        )

    def _forms(self, sharp_right: bool) -> tuple[Stroke, ...]:
        """Every way to fly it, the smallest first."""
        paths: Iterable[Sequence[Stroke]] = [()]
        if self.any_path:
            paths = [(*each, AHEAD) for each in ordinary_paths(FREE_SQUARES - 1, sharp_right)]
        return tuple(
            self.form(side, size, swing, path)
            for size in sorted(self.sizes, key=lambda size: size != self.usual_size)
            for side in ((-1, 1) if self.sided else (0,))
            for swing in ((4, 0, -1, 1, -2, 2, -3, 3) if self.any_facing else (0,))
            for path in paths
        )


Deck = dict[str, Maneuver]


def read_deck(chart: Chart) -> Deck:
    return {name: Maneuver(name, chart) for name in chart.rows}
