"""H1: wingmen follow a leader in place of rolling for order."""

from dataclasses import replace

from immelmann.core.errors import IllegalOrder
from immelmann.core.variants import Variant
from immelmann.rules.patrol import fields, tailing
from immelmann.rules.patrol.parts import GameConfig, Parts, Phase, Transition
from immelmann.rules.patrol.state import Plane, State

ABOUT = Variant(
    "formation",
    "Formation flying",
    "A wingman within 500 ft of a friend's tail may repeat his maneuver and move with him.",
    "The Indy Squadron",
)


class Forming(tailing.Declaring):
    name = "formation"
    verb = "formation"
    rule = "H1"

    def refusal(self, config: GameConfig, state: State, plane: Plane, other: Plane) -> str | None:
        if other.side != plane.side or other.id == plane.id:
            return "a leader must be a friend"
        if state.in_tailing(plane.id):
            return "he may not follow a leader while he is tailing or tailed"
        if plane.id in state.leaders.values():
            return "he may not follow while he is leading"
        if other.id in state.leaders:
            return f"{config.name(other.id)} is a wingman, and nobody may follow one"
        if plane.broke.get(other.id) == state.turn - 1:
            return f"he broke formation with {config.name(other.id)} last turn"
        return tailing.cannot_follow(config, plane, other, fields.FORMATION)

    def open(self, transition: Transition) -> None:
        self._ask_next(transition, list(transition.state.planes))

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        super().take(transition, aircraft, order)
        self.excused(transition, aircraft)

    def excused(self, transition: Transition, aircraft: str) -> None:
        everyone = list(transition.state.planes)
        self._ask_next(transition, everyone[everyone.index(aircraft) + 1 :])

    def _ask_next(self, transition: Transition, rest: list[str]) -> None:
        able = (each for each in rest if self.could_declare(transition, transition.state.planes[each]))
        transition.update(asked=tuple(filter(None, [next(able, None)])))

    def link(self, transition: Transition, aircraft: str, other: str) -> None:
        transition.update(leaders=transition.state.leaders | {aircraft: other})
        text = f"{transition.name(aircraft)} flies in formation on {transition.name(other)}."
        transition.log("formation", "H1", text, aircraft, leader=other)

    def close(self, transition: Transition) -> None:
        for plane in transition.state.aloft():
            if plane.leader and transition.state.leaders.get(plane.id) != plane.leader:
                _break(
                    transition,
                    plane,
                    plane.leader,
                    "does not declare again" * transition.state.planes[plane.leader].aloft,
                )
            transition.change(plane.id, leader=transition.state.leaders.get(plane.id))


class KeepingStation(Phase):
    name = "station"

    def open(self, transition: Transition) -> None:
        state = transition.state
        for plane in (each for each in state.aloft() if each.leader):
            leader = state.planes[str(plane.leader)]
            if plane.id in state.adrift or plane.id not in state.leaders:
                _break(transition, plane, leader.id, "")
            elif not fields.in_formation(fields.pose(plane), fields.pose(leader)):
                _break(transition, plane, leader.id, f"ends outside {transition.name(leader.id)}'s zone")


def _break(transition: Transition, plane: Plane, leader: str, why: str) -> None:
    transition.change(plane.id, leader=None, broke=plane.broke | {leader: transition.state.turn})
    if why:
        transition.log(
            "break",
            "H1",
            f"{transition.name(plane.id)} {why}, and so breaks formation.",
            plane.id,
            leader=leader,
        )


def leaders_quarry(
    config: GameConfig, state: State, firer: str, target: str, pilot: bool
) -> IllegalOrder | None:
    if firer not in state.adrift and state.quarries.get(state.leaders.get(firer, "")) == target:
        return IllegalOrder(
            "H1", f"a wingman may not fire on {config.name(target)}, which his leader is tailing"
        )
    return None


def apply(parts: Parts) -> Parts:
    tail, *moving, fire = parts.phases
    return replace(
        parts,
        phases=(tail, Forming(), *moving, KeepingStation(), fire),
        attack_restrictions=(*parts.attack_restrictions, leaders_quarry),
    )
