"""R22: strafing."""

from collections.abc import Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import read_word
from immelmann.core.scenario import Side, enemy_of
from immelmann.core.words import count
from immelmann.rules.richthofen import board, fire
from immelmann.rules.richthofen.flight import Setting
from immelmann.rules.richthofen.gunnery import JAMS, fault, fired_just_before
from immelmann.rules.richthofen.mission import Gain, Mission, TrenchCourse, trench
from immelmann.rules.richthofen.parts import GameConfig, Parts, Phase, Transition
from immelmann.rules.richthofen.state import Plane, State, Strip

HIGHEST = 350
FOR_A_HEX = 1


class Orders(Struct, frozen=True, tag="strafing", tag_field="kind"):
    side: Side


def _hexes(number: int) -> str:
    return count(number, "trench hex", "trench hexes")


class Sights(TrenchCourse):
    def gain(self, memory: frozenset[int]) -> Gain | None:
        return Gain(memory, FOR_A_HEX * len(memory), f"May strafe {_hexes(len(memory))}.") if memory else None


class Strafing(Mission):
    """Its strips are what this segment's moves have flown over, and may now fire on."""

    kind, title, rule = "strafing", "Strafed the trench", "R22"
    side: Side

    def apply(self, parts: Parts) -> Parts:
        return parts.with_phase(Strafe(), after="move")

    def unmarked(self, state: State) -> list[int]:
        return [
            column for column in range(1, board.COLUMNS + 1) if column not in self.progress(state).strafed
        ]

    def fliers(self, config: GameConfig, state: State) -> list[Plane]:
        planes = state.aloft(self.side) if self.unmarked(state) else []
        return [
            plane for plane in planes if plane.status == "flying" and "front" in config.cards[plane.id].guns
        ]

    def is_left(self, config: GameConfig, state: State) -> bool:
        return any(not fault(plane, "front") for plane in self.fliers(config, state))

    def course(self, config: GameConfig, state: State, mover: Plane, setting: Setting) -> Sights | None:
        enemy, low = enemy_of(self.side), mover.altitude + max(0, setting.rise) <= HIGHEST
        if mover.side != self.side or mover.at[1] != board.TRENCHES[enemy] or not low:
            return None
        return Sights(enemy, self.unmarked(state)) if "front" in config.manned_guns(state, mover) else None

    def flown(self, transition: Transition, before: Plane, gain: Gain | None) -> None:
        if gain and transition.state.planes[before.id].status == "flying":
            strip = Strip(before.id, before.altitude, tuple(sorted(gain.what)))
            self.note(transition, strips=(*self.progress(transition.state).strips, strip))

    def under_fire(self, state: State, aircraft: str) -> list[int]:
        progress = self.progress(state)
        flown = (
            column for strip in progress.strips if strip.aircraft == aircraft for column in strip.columns
        )
        return [column for column in flown if column not in progress.strafed]

    def end_segment(self, transition: Transition) -> None:
        self.note(transition, strips=())

    def summary(self, config: GameConfig, state: State, sides: Collection[Side]) -> Json:
        strafed, enemy = self.progress(state).strafed, enemy_of(self.side)
        how = f"Start a move on the marked trench, at {HIGHEST} m or lower, and fly along it"
        threat = "The enemy scores for each hex of your trench that he strafes"
        return {
            "prompt": f"{how if self.side in sides else threat}: {len(strafed)} so far.",
            "label": f"Strafed · {len(strafed)}",
            "area": trench(enemy, range(1, board.COLUMNS + 1)),
            "marked": trench(enemy, strafed),
            "highest": HIGHEST,
        }


def _mission(config: GameConfig, state: State) -> Strafing | None:
    side = config.moving_side(state)
    return next(
        (each for each in config.objectives if isinstance(each, Strafing) and each.side == side), None
    )


class Strafe(Phase):
    """Jammed and empty guns are asked too: to pass them over would give the secret away."""

    name = decision = "strafe"

    def open(self, transition: Transition) -> None:
        if mission := _mission(transition.config, transition.state):
            low = (
                plane.id
                for plane in transition.state.aloft()
                if mission.under_fire(transition.state, plane.id)
            )
            transition.update(asked=tuple(low))

    def _columns(self, config: GameConfig, state: State, aircraft: str) -> list[int]:
        mission = _mission(config, state)
        return mission.under_fire(state, aircraft) if mission else []

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        armed = self._columns(config, state, aircraft) and not fault(state.planes[aircraft], "front")
        return iter(("strafe", "hold") if armed else ("hold",))

    def only_answer(self, config: GameConfig, state: State) -> tuple[str, str] | None:
        return next(((each, "hold") for each in state.asked if not self._columns(config, state, each)), None)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        """`shots` are those that are still open to it afterwards."""
        plane, answer = state.planes[aircraft], read_word(order, ("strafe", "hold"), "R22")
        strafes = answer == "strafe"
        refusal: IllegalOrder | None = fault(plane, "front") if strafes else None
        if refusal:
            raise refusal
        kept = (b for b in state.sighted if b.firer == aircraft and not (strafes and b.gun == "front"))
        return plane.preview(answer) | {
            "shots": [config.shot(state, burst).summary() for burst in kept if not fault(plane, burst.gun)],
            "strafes": trench(enemy_of(plane.side), self._columns(config, state, aircraft) * strafes),
            "jam": JAMS / 6 * (strafes and fired_just_before(plane, "front", state.segment)),
        }

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        columns = [
            at[0] for at in self.preview(transition.config, transition.state, aircraft, order)["strafes"]
        ]
        transition.excuse(aircraft)
        mission, name = _mission(transition.config, transition.state), transition.name(aircraft)
        if not (mission and columns):
            return
        mission.note(
            transition, strafed=tuple(sorted((*mission.progress(transition.state).strafed, *columns)))
        )
        mission.score(transition, mission.side, points := FOR_A_HEX * len(columns), aircraft)
        text = f"{name} strafes {_hexes(len(columns))}: {count(points, 'point')}."
        transition.log(
            "strafe", "R22", text, aircraft, reveals=True, columns=columns, gun="front", uses_a_box=True
        )
        fire.spend(transition, aircraft, "front")
        kept = (
            burst for burst in transition.state.sighted if (burst.firer, burst.gun) != (aircraft, "front")
        )
        transition.state = replace(transition.state, sighted=tuple(kept))
