"""P16: who may tail whom, and the declaring of it."""

from collections.abc import Iterator

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder, quote
from immelmann.rules.patrol import fields
from immelmann.rules.patrol.fields import pose
from immelmann.rules.patrol.notation import find_aircraft, words_of
from immelmann.rules.patrol.parts import GameConfig, Phase, Transition
from immelmann.rules.patrol.state import Plane, State

FARTHEST = 400


def distance(state: State, tailer: str, quarry: str) -> int:
    return fields.range_between(pose(state.planes[tailer]), pose(state.planes[quarry]))


def hand_size(state: State, tailer: str, quarry: str) -> int:
    return 7 + -(-distance(state, tailer, quarry) // 100)


def cannot_follow(config: GameConfig, plane: Plane, ahead: Plane, within: int) -> str | None:
    """Why it can neither tail nor keep formation on this aircraft."""
    name = config.name(ahead.id)
    if not (plane.in_hand and ahead.in_hand):
        return "both must be flying, under power and in control"
    if plane.sheet.pilot != "fit":
        return "a gravely wounded pilot may not tail"
    if plane.head_on:
        return "he must first break from his head-on pass"
    if plane.nose != "level" or ahead.nose != "level":
        return "neither may be nose up or down"
    if not fields.on_the_tail(pose(plane), pose(ahead), within):
        return f"he must be within {within} ft of {name}'s tail, and no further above or below than behind"
    return None


def shaken_off(config: GameConfig, state: State, firer: str, target: str, pilot: bool) -> IllegalOrder | None:
    if pilot and state.planes[firer].shaken_off.get(target) == state.turn:
        return IllegalOrder(
            "P16", f"{config.name(target)} has shaken him off, so he may not fire on it this turn"
        )
    return None


class Declaring(Phase):
    """Declarations are open, and each takes effect as it is made."""

    decision = "declare"
    verb: str
    rule: str

    def refusal(self, config: GameConfig, state: State, plane: Plane, other: Plane) -> str | None:
        raise NotImplementedError

    def link(self, transition: Transition, aircraft: str, other: str) -> None:
        raise NotImplementedError

    def choices(self, config: GameConfig, state: State, plane: Plane) -> list[str]:
        return [each.id for each in state.aloft() if not self.refusal(config, state, plane, each)]

    def could_declare(self, transition: Transition, plane: Plane) -> bool:
        return bool(
            self.choices(
                transition.config, transition.state, transition.config.as_known(transition.state, plane)
            )
        )

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        yield from (f"{self.verb} {each}" for each in self.choices(config, state, state.planes[aircraft]))
        yield "none"

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        plane, words = state.planes[aircraft], words_of(order)
        preview: Json = plane.position() | {
            "order": "none",
            "status": plane.status,
            "shots": [],
            "exposed_to": [],
        }
        if words == ["none"]:
            return preview
        if len(words) != 2 or words[0] != self.verb:
            raise IllegalOrder(
                self.rule, f"now is the time for '{self.verb} AIRCRAFT' or 'none', not {quote(order)}"
            )
        other = find_aircraft(words[1], state.planes)
        if reason := self.refusal(config, state, plane, state.planes[other]):
            raise IllegalOrder(self.rule, reason)
        return preview | {
            "order": f"{self.verb} {other}",
            "follows": other,
            "range": distance(state, aircraft, other),
        }

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        other = self.preview(transition.config, transition.state, aircraft, order).get("follows")
        transition.excuse(aircraft)
        if other:
            self.link(transition, aircraft, other)


class Tailing(Declaring):
    name = "tail"
    verb = "tail"
    rule = "P16"

    def open(self, transition: Transition) -> None:
        aiming = (each for each in transition.state.aloft() if each.target)
        transition.update(asked=tuple(each.id for each in aiming if self.could_declare(transition, each)))

    def refusal(self, config: GameConfig, state: State, plane: Plane, other: Plane) -> str | None:
        if other.id != plane.target or not fields.forward_field(pose(plane), pose(other)):
            return f"he may tail only his own target, in his field of fire: not {config.name(other.id)}"
        if plane.shaken_off.get(other.id) == state.turn - 1:
            return f"{config.name(other.id)} shook him off last turn"
        return cannot_follow(config, plane, other, FARTHEST)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        preview = super().preview(config, state, aircraft, order)
        return preview | (
            {"cards": hand_size(state, aircraft, preview["follows"])} if "follows" in preview else {}
        )

    def link(self, transition: Transition, aircraft: str, other: str) -> None:
        transition.update(quarries=transition.state.quarries | {aircraft: other})
        transition.update(
            hand_sizes=transition.state.hand_sizes | {aircraft: hand_size(transition.state, aircraft, other)}
        )
        feet = distance(transition.state, aircraft, other)
        text = f"{transition.name(aircraft)} tails {transition.name(other)}, at {feet} ft."
        transition.log("tail", "P16", text, aircraft, quarry=other)

    def close(self, transition: Transition) -> None:
        for aircraft in transition.state.planes:
            ring = [aircraft]
            while (ahead := transition.state.quarries.get(ring[-1])) and ahead not in ring:
                ring.append(ahead)
            if ahead == aircraft:
                quarries = transition.state.quarries
                dropped = max(ring, key=lambda each: distance(transition.state, each, quarries[each]))
                transition.update(
                    quarries={each: quarry for each, quarry in quarries.items() if each != dropped}
                )
                text = (
                    f"{transition.name(dropped)} has the longest range in a ring of tailers, and drops out."
                )
                transition.log("ring", "P16", text, dropped)
