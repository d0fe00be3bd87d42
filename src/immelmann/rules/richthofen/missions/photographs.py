"""R21: photographs."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.scenario import Side, enemy_of, read_hex
from immelmann.core.words import count
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Setting
from immelmann.rules.richthofen.mission import Gain, Mission, TrenchCourse, trench
from immelmann.rules.richthofen.parts import GameConfig, Transition
from immelmann.rules.richthofen.state import Plane, Progress, State, Strip

HEXES = 15
LOWEST = 2500
POINTS = 20


class Orders(Struct, frozen=True, tag="photographs", tag_field="kind"):
    side: Side
    at: tuple[int, int] | str | None = None  # its column is the middle of a secret stretch

    def resolved(self, two_seaters: Sequence[Json]) -> "Orders":
        if not any(ratings["ceiling"] >= LOWEST for ratings in two_seaters):
            raise InputError(f"side: {self.side!r} has no two-seater that can reach {LOWEST:,} m (R21)")
        if self.at is None:
            return self
        column = read_hex(self.at, board.COLUMNS, board.ROWS)[0]
        column = max(1 + HEXES // 2, min(board.COLUMNS - HEXES // 2, column))
        return replace(self, at=(column, board.TRENCHES[enemy_of(self.side)]))


def longest(columns: Iterable[int]) -> range:
    """The longest run of adjoining ones."""
    best = run = range(0)
    for column in sorted(columns):
        run = range(run.start if column == run.stop else column, column + 1)
        best = max(best, run, key=len)
    return best


def wanted(progress: Progress) -> range:
    if progress.target is None:
        return range(1, board.COLUMNS + 1)
    return range(progress.target[0] - HEXES // 2, progress.target[0] + HEXES // 2 + 1)


class Camera(TrenchCourse):
    def __init__(self, enemy: Side, progress: Progress, taken: Collection[int]) -> None:
        super().__init__(enemy, (column for column in wanted(progress) if column not in taken))
        self._taken = taken

    def gain(self, memory: frozenset[int]) -> Gain | None:
        before, after = (min(HEXES, len(longest(each))) for each in (self._taken, {*self._taken, *memory}))
        words = f"Photographs {count(len(memory), 'hex', 'hexes')}: {after} of {HEXES} adjoining."
        return Gain(memory, after - before + len(memory) / 10, words) if memory else None


class Photographs(Mission):
    kind, title, rule = "photographs", "Brought the photographs home", "R21"
    side: Side

    def begin(self, transition: Transition) -> None:
        self.note(transition, target=self.orders.at)

    def best(self, state: State, aircraft: str | None = None) -> Strip | None:
        strips = (each for each in self.progress(state).strips if aircraft in (None, each.aircraft))
        flying = (each for each in strips if state.planes[each.aircraft].status in ("flying", "left"))
        return max(flying, key=lambda strip: len(longest(strip.columns)), default=None)

    def has_them_all(self, state: State, aircraft: str | None = None) -> bool:
        strip = self.best(state, aircraft)
        return bool(strip and len(longest(strip.columns)) >= HEXES)

    def fliers(self, config: GameConfig, state: State) -> list[Plane]:
        return [
            plane
            for plane in (() if self.progress(state).done else state.aloft(self.side))
            if plane.status == "flying" and config.cards[plane.id].two_seater
            if self.has_them_all(state, plane.id)
            or (not plane.observer_dead and (plane.altitude >= LOWEST or config.limits(plane).max_climb))
        ]

    def _taken(self, state: State, aircraft: str, altitude: int) -> tuple[int, ...]:
        strips = self.progress(state).strips
        return next((s.columns for s in strips if (s.aircraft, s.altitude) == (aircraft, altitude)), ())

    def course(self, config: GameConfig, state: State, mover: Plane, setting: Setting) -> Camera | None:
        altitude = mover.altitude + setting.rise
        if altitude < LOWEST or mover not in self.fliers(config, state) or self.has_them_all(state, mover.id):
            return None
        return Camera(enemy_of(self.side), self.progress(state), self._taken(state, mover.id, altitude))

    def flown(self, transition: Transition, before: Plane, gain: Gain | None) -> None:
        aircraft = before.id
        plane, name, progress = (
            transition.state.planes[aircraft],
            transition.name(aircraft),
            self.progress(transition.state),
        )
        if gain:
            taken = self._taken(transition.state, aircraft, plane.altitude)
            strip = Strip(aircraft, plane.altitude, tuple(sorted({*taken, *gain.what})))
            others = (s for s in progress.strips if (s.aircraft, s.altitude) != (aircraft, plane.altitude))
            self.note(transition, strips=(*others, strip), attacked=True)
            reveals = bool(progress.target) and not progress.attacked
            text = f"{name} p{gain.words[1:]}"
            transition.log(
                "photograph", self.rule, text, aircraft, reveals=reveals, columns=sorted(gain.what)
            )
        home = plane.status == "left" and board.is_own_edge(plane.at, plane.facing, self.side)
        if (
            home
            and before.status == "flying"
            and self.has_them_all(transition.state, aircraft)
            and not progress.done
        ):
            self.note(transition, done=True)
            self.score(transition, self.side, POINTS, aircraft)
            transition.log(
                "mission", self.rule, f"{name} brings its photographs home: {POINTS} points.", aircraft
            )

    def as_others_know(self) -> Orders:
        return Orders(self.side)

    def summary(self, config: GameConfig, state: State, sides: Collection[Side]) -> Json:
        known, strip, enemy = self.known(state, sides), self.best(state), enemy_of(self.side)
        run = longest(strip.columns) if strip else range(0)
        so_far = f"{min(HEXES, len(run))} of {HEXES}"
        if known.done or not self.is_left(config, state):
            prompt = "The photographs are home." if known.done else "No photographs can be brought home now."
        elif self.side not in sides:
            prompt = f"Stop the two-seater before it gets home with {HEXES} hexes of trench. It has {so_far}."
        elif len(run) >= HEXES:
            prompt = f"You have the photographs. Leave by the {board.OWN_EDGES[self.side]} edge, under power."
        else:
            height = f"{strip.altitude:,} m" if strip else f"one height of {LOWEST:,} m or more"
            prompt = (
                f"Fly the two-seater over {HEXES} adjoining hexes of the marked trench at {height}: {so_far}."
            )
        return {
            "prompt": prompt,
            "label": f"Photographs · {so_far}",
            "area": trench(enemy, wanted(known)),
            "marked": trench(enemy, strip.columns if strip else ()),
            "lowest": LOWEST,
        }
