"""R22: strafing the enemy's trench."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.fire_orders import read_word
from immelmann.core.scenario import Side, enemy_of
from immelmann.core.words import count
from immelmann.rules.richthofen import board, fire
from immelmann.rules.richthofen.flight import Setting
from immelmann.rules.richthofen.gunnery import gun_fault
from immelmann.rules.richthofen.observers import MissionEffect, TrenchObserver
from immelmann.rules.richthofen.parts import GameConfig, Mission, Parts, Phase, Transition
from immelmann.rules.richthofen.state import Plane, State, Strip

HIGHEST = 350  # metres
FOR_A_HEX = 1


class StrafingEntry(Struct, frozen=True, tag="strafing", tag_field="kind"):
    """The mission as a scenario gives it."""

    side: Side


def _hexes(number: int) -> str:
    return count(number, "trench hex", "trench hexes")


class StrafingObserver(TrenchObserver):
    """Follows a move over those hexes of the trench that have not been strafed."""

    def effect(self, memory: frozenset[int]) -> MissionEffect | None:
        words = f"may strafe {_hexes(len(memory))}."
        return MissionEffect(memory, FOR_A_HEX * len(memory), words) if memory else None


class Strafing(Mission):
    """Scores for each hex of trench strafed. Its strips are what this segment's moves may now fire on."""

    kind, title, rule = "strafing", "Strafed the trench", "R22"

    def apply(self, parts: Parts) -> Parts:
        return parts.with_phase(Strafe(), after="move")

    def unmarked(self, state: State) -> list[int]:
        """Return the columns of the trench that have not been strafed."""
        strafed = self.progress(state).strafed
        return [column for column in range(1, board.COLUMNS + 1) if column not in strafed]

    def fliers(self, config: GameConfig, state: State) -> list[Plane]:
        planes = state.under_power(self.side) if self.unmarked(state) else []
        return [plane for plane in planes if "front" in config.cards[plane.id].guns]

    def can_be_flown(self, config: GameConfig, state: State) -> bool:
        return any(not gun_fault(plane, "front") for plane in self.fliers(config, state))

    def observer(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting
    ) -> StrafingObserver | None:
        enemy, low = enemy_of(self.side), mover.altitude + max(0, setting.rise) <= HIGHEST
        if mover.side != self.side or mover.at[1] != board.TRENCHES[enemy] or not low:
            return None
        armed = "front" in config.manned_guns(mover, state.segment)
        has_attacked = mover.last_fired.get("front") == state.segment
        return StrafingObserver(enemy, self.unmarked(state)) if armed and not has_attacked else None

    def flown(self, transition: Transition, before: Plane, effect: MissionEffect | None) -> None:
        if effect and transition.state.planes[before.id].status == "flying":
            strip = Strip(before.id, before.altitude, tuple(sorted(effect.what)))
            self.update(transition, strips=(*self.progress(transition.state).strips, strip))

    def under_fire(self, state: State, aircraft: str) -> list[int]:
        """Return the columns that this aircraft has just flown over, and that nobody has strafed."""
        progress = self.progress(state)
        strips = (strip for strip in progress.strips if strip.aircraft == aircraft)
        return [column for strip in strips for column in strip.columns if column not in progress.strafed]

    def end_segment(self, transition: Transition) -> None:
        self.update(transition, strips=())

    def summary(self, config: GameConfig, state: State, sides: Collection[Side]) -> Json:
        strafed, enemy = self.progress(state).strafed, enemy_of(self.side)
        how = f"Start a move on the marked trench, at {HIGHEST} m or lower, and fly along it"
        threat = "The enemy scores for each hex of your trench that he strafes"
        return {
            "prompt": f"{how if self.side in sides else threat}: {len(strafed)} so far.",
            "label": f"Strafed · {len(strafed)}",
            "area": board.trench(enemy, range(1, board.COLUMNS + 1)),
            "marked": board.trench(enemy, strafed),
            "highest": HIGHEST,
        }


class Strafe(Phase):
    """Asks each aircraft that has flown along the trench whether it fires on it.

    Jammed and empty guns are asked too, since to pass them over would give the secret away.
    """

    name = decision = "strafe"

    def _columns(self, config: GameConfig, state: State, aircraft: str) -> list[int]:
        missions = (each for each in config.objectives if isinstance(each, Strafing))
        return [column for mission in missions for column in mission.under_fire(state, aircraft)]

    def open(self, transition: Transition) -> None:
        config, state = transition.config, transition.state
        strafers = (plane.id for plane in state.aloft() if self._columns(config, state, plane.id))
        transition.update(asked=tuple(strafers))

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        fault = config.parts.gunnery.fault(state.planes[aircraft], "front", state.segment)
        armed = self._columns(config, state, aircraft) and not fault
        return iter(("strafe", "hold") if armed else ("hold",))

    def only_answer(self, config: GameConfig, state: State) -> tuple[str, str] | None:
        return next(((each, "hold") for each in state.asked if not self._columns(config, state, each)), None)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        """Return the hexes that an order `strafes`. Its `shots` are those that are still open afterwards."""
        plane, answer = state.planes[aircraft], read_word(order, ("strafe", "hold"), "R22")
        seen = plane.preview(answer) | {"strafes": [], "jam": 0.0}
        working = config.working_guns(plane, state.segment)
        bursts = [each for each in state.sighted if each.firer == aircraft and each.gun in working]
        if answer == "strafe":
            if refusal := config.parts.gunnery.fault(plane, "front", state.segment):
                raise refusal
            seen["strafes"] = board.trench(enemy_of(plane.side), self._columns(config, state, aircraft))
            seen["jam"] = config.parts.gunnery.jams_on(plane, "front", state.segment) / 6
            bursts = [each for each in bursts if each.gun != "front"]
        return seen | {"shots": [config.shot(state, burst).summary() for burst in bursts]}

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        config, state, side = transition.config, transition.state, transition.state.planes[aircraft].side
        columns = [column for column, _ in self.preview(config, state, aircraft, order)["strafes"]]
        transition.excuse(aircraft)
        if not columns:
            return
        mission = next(each for each in config.objectives if isinstance(each, Strafing) and each.side == side)
        mission.update(transition, strafed=tuple(sorted((*mission.progress(state).strafed, *columns))))
        mission.score(transition, side, points := FOR_A_HEX * len(columns), aircraft)
        text = f"{config.name(aircraft)} strafes {_hexes(len(columns))}: {count(points, 'point')}."
        uses_a_box = config.parts.gunnery.uses_a_box(state.planes[aircraft], state.segment)
        transition.log(
            "strafe", "R22", text, aircraft, reveals=True, columns=columns, gun="front", uses_a_box=uses_a_box
        )
        fire.spend_box(transition, aircraft, "front")
        transition.update(sighted=tuple(b for b in state.sighted if (b.firer, b.gun) != (aircraft, "front")))
