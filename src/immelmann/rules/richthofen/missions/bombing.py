"""R23: bombing."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side, enemy_of, read_hex, read_place
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import Leg, Setting
from immelmann.rules.richthofen.mission import Course, Gain, Mission
from immelmann.rules.richthofen.notation import HEX_STEPS, TURNS
from immelmann.rules.richthofen.parts import GameConfig, Transition
from immelmann.rules.richthofen.state import Pass, Plane, State

HIGHEST = 2500
POINTS = 20
# Where a target that is drawn by lot may lie: columns, and rows behind the enemy's trench.
_COLUMNS, _DEPTHS = range(10, 33), range(4, 10)
_BOMBS = "bombs"


class Orders(Struct, frozen=True, tag="bombing", tag_field="kind"):
    side: Side
    at: tuple[int, int] | str | None = None

    def resolved(self) -> "Orders":
        return self if self.at is None else replace(self, at=read_hex(self.at, board.COLUMNS, board.ROWS))


class Memory(NamedTuple):
    crossed: frozenset[int] = frozenset()  # headings
    over: frozenset[int] = frozenset()  # its heading, while it is in the hex and has not turned


class Bombsight(Course[Memory]):
    start = Memory()

    def __init__(self, target: Hex, sighted: Collection[int]) -> None:
        self.hexes, self._sighted = (target,), sighted

    def advance(self, memory: Memory, leg: Leg) -> Memory:
        if leg.step in TURNS:
            return Memory(memory.crossed)
        enters = leg.step in HEX_STEPS and leg.at in self.hexes
        return Memory(memory.crossed | memory.over, frozenset([leg.facing] * enters))

    def gain(self, memory: Memory) -> Gain | None:
        headings = memory.crossed | memory.over
        if headings.intersection(self._sighted):
            return Gain(_BOMBS, POINTS, f"Bombs the target: {POINTS} points.")
        way = " and ".join(hexes.FACINGS[each] for each in sorted(headings))
        return Gain(headings, 3, f"Makes a sighting pass, heading {way}.") if headings else None


class Bombing(Mission):
    kind, title, rule = "bombing", "Bombed the target", "R23"
    side: Side

    def _by_lot(self, dice: Dice) -> Hex:
        rows = [board.rear(enemy_of(self.side), depth) for depth in _DEPTHS]
        return read_place(*dice.deal([hexes.label((column, row)) for column in _COLUMNS for row in rows], 1))

    def begin(self, transition: Transition) -> None:
        self.note(transition, target=self.orders.at or self._by_lot(transition.dice))

    def imagine(self, state: State, dice: Dice) -> State:
        return self.with_progress(state, target=self.progress(state).target or self._by_lot(dice))

    def fliers(self, config: GameConfig, state: State) -> list[Plane]:
        return (
            [] if self.progress(state).done else [p for p in state.aloft(self.side) if p.status == "flying"]
        )

    def course(self, config: GameConfig, state: State, mover: Plane, setting: Setting) -> Bombsight | None:
        progress, altitude = self.progress(state), mover.altitude + setting.rise
        if altitude > HIGHEST or not progress.target or mover not in self.fliers(config, state):
            return None
        same = (f for f in range(6) if Pass(mover.id, setting.speed, altitude, f) in progress.passes)
        return Bombsight(progress.target, tuple(same))

    def flown(self, transition: Transition, before: Plane, gain: Gain | None) -> None:
        plane, name, progress = (
            transition.state.planes[before.id],
            transition.name(before.id),
            self.progress(transition.state),
        )
        if gain and gain.what == _BOMBS and progress.target:
            self.note(transition, done=True, attacked=True, passes=())
            self.score(transition, self.side, POINTS, plane.id)
            text = f"{name} bombs its target, in {hexes.label(progress.target)}: {POINTS} points."
            transition.log("mission", self.rule, text, plane.id, reveals=True, at=list(progress.target))
        elif gain:
            made = (Pass(plane.id, plane.speed, plane.altitude, facing) for facing in sorted(gain.what))
            self.note(transition, passes=(*progress.passes, *made))
            friends = tuple(each.id for each in transition.state.planes.values() if each.side == self.side)
            transition.log("pass", self.rule, f"{name} m{gain.words[1:]}", plane.id, secret=friends)

    def as_others_know(self) -> Orders:
        return Orders(self.side)

    def summary(self, config: GameConfig, state: State, sides: Collection[Side]) -> Json:
        known = self.known(state, sides)
        if known.done:
            prompt = "The target has been bombed."
        elif self.side not in sides or not known.target:
            prompt = "The enemy has come to bomb a secret target. He must pass over it twice, the same way."
        elif last := next(
            (each for each in reversed(known.passes) if state.planes[each.aircraft].aloft), None
        ):
            way = f"speed {last.speed}, {last.altitude:,} m, heading {hexes.FACINGS[last.facing]}"
            prompt = (
                f"To bomb, fly {config.name(last.aircraft)} over {hexes.label(known.target)} again at {way}."
            )
        else:
            prompt = f"Fly over {hexes.label(known.target)} at {HIGHEST:,} m or lower, without turning in it."
        area = [known.target] if known.target else []
        label = "Bombed" if known.done else "Target"
        return {
            "prompt": prompt,
            "label": label,
            "area": area,
            "marked": area * known.done,
            "highest": HIGHEST,
        }
