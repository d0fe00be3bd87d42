"""P16: who may tail whom, and the declaring of it."""

from collections.abc import Iterator

from immelmann.core.errors import IllegalOrder, quote
from immelmann.core.protocol import Json
from immelmann.rules.patrol import fields
from immelmann.rules.patrol.fields import pose
from immelmann.rules.patrol.fight import Fight, Phase, Play
from immelmann.rules.patrol.notation import find_aircraft, words_of
from immelmann.rules.patrol.state import Plane, State, position

FARTHEST = 400


def distance(state: State, tailer: str, quarry: str) -> int:
    return fields.range_between(pose(state.planes[tailer]), pose(state.planes[quarry]))


def hand_size(state: State, tailer: str, quarry: str) -> int:
    return 7 + -(-distance(state, tailer, quarry) // 100)


def cannot_follow(fight: Fight, plane: Plane, ahead: Plane, within: int) -> str | None:
    """Why it can neither tail nor keep formation on this aircraft."""
    name = fight.name(ahead.id)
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


def shaken_off(fight: Fight, state: State, firer: str, target: str, pilot: bool) -> IllegalOrder | None:
    if pilot and state.planes[firer].shaken_off.get(target) == state.turn:
        return IllegalOrder(
            "P16", f"{fight.name(target)} has shaken him off, so he may not fire on it this turn"
        )
    return None


class Declaring(Phase):
    """Declarations are open, and each takes effect as it is made."""

    decision = "declare"
    verb: str
    rule: str

    def refusal(self, fight: Fight, state: State, plane: Plane, other: Plane) -> str | None:
        raise NotImplementedError

    def link(self, play: Play, aircraft: str, other: str) -> None:
        raise NotImplementedError

    def choices(self, fight: Fight, state: State, plane: Plane) -> list[str]:
        return [each.id for each in state.aloft() if not self.refusal(fight, state, plane, each)]

    def could_declare(self, play: Play, plane: Plane) -> bool:
        return bool(self.choices(play.fight, play.state, play.fight.as_known(play.state, plane)))

    def legal(
        self, fight: Fight, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        yield from (f"{self.verb} {each}" for each in self.choices(fight, state, state.planes[aircraft]))
        yield "none"

    def preview(self, fight: Fight, state: State, aircraft: str, order: str) -> Json:
        plane, words = state.planes[aircraft], words_of(order)
        preview: Json = position(plane) | {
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
        if reason := self.refusal(fight, state, plane, state.planes[other]):
            raise IllegalOrder(self.rule, reason)
        return preview | {
            "order": f"{self.verb} {other}",
            "follows": other,
            "range": distance(state, aircraft, other),
        }

    def take(self, play: Play, aircraft: str, order: str) -> None:
        other = self.preview(play.fight, play.state, aircraft, order).get("follows")
        play.excuse(aircraft)
        if other:
            self.link(play, aircraft, other)


class Tailing(Declaring):
    name = "tail"
    verb = "tail"
    rule = "P16"

    def open(self, play: Play) -> None:
        aiming = (each for each in play.state.aloft() if each.target)
        play.update(asked=tuple(each.id for each in aiming if self.could_declare(play, each)))

    def refusal(self, fight: Fight, state: State, plane: Plane, other: Plane) -> str | None:
        if other.id != plane.target or not fields.forward_field(pose(plane), pose(other)):
            return f"he may tail only his own target, in his field of fire: not {fight.name(other.id)}"
        if plane.shaken_off.get(other.id) == state.turn - 1:
            return f"{fight.name(other.id)} shook him off last turn"
        return cannot_follow(fight, plane, other, FARTHEST)

    def preview(self, fight: Fight, state: State, aircraft: str, order: str) -> Json:
        preview = super().preview(fight, state, aircraft, order)
        return preview | (
            {"cards": hand_size(state, aircraft, preview["follows"])} if "follows" in preview else {}
        )

    def link(self, play: Play, aircraft: str, other: str) -> None:
        play.update(quarries=play.state.quarries | {aircraft: other})
        play.update(hand_sizes=play.state.hand_sizes | {aircraft: hand_size(play.state, aircraft, other)})
        feet = distance(play.state, aircraft, other)
        text = f"{play.fight.name(aircraft)} tails {play.fight.name(other)}, at {feet} ft."
        play.tell("tail", "P16", text, aircraft, quarry=other)

    def close(self, play: Play) -> None:
        for aircraft in play.state.planes:
            ring = [aircraft]
            while (ahead := play.state.quarries.get(ring[-1])) and ahead not in ring:
                ring.append(ahead)
            if ahead == aircraft:
                quarries = play.state.quarries
                dropped = max(ring, key=lambda each: distance(play.state, each, quarries[each]))
                play.update(quarries={each: quarry for each, quarry in quarries.items() if each != dropped})
                text = (
                    f"{play.fight.name(dropped)} has the longest range in a ring of tailers, and drops out."
                )
                play.tell("ring", "P16", text, dropped)
