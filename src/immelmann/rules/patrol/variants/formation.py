"""H1: wingmen follow a leader in place of rolling for order."""

from dataclasses import replace

from immelmann.core.errors import IllegalOrder
from immelmann.core.protocol import Variant
from immelmann.rules.patrol import fields, tailing
from immelmann.rules.patrol.fight import Fight, Parts, Phase, Play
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

    def refusal(self, fight: Fight, state: State, plane: Plane, other: Plane) -> str | None:
        if other.side != plane.side or other.id == plane.id:
            return "a leader must be a friend"
        if state.in_tailing(plane.id):
            return "he may not follow a leader while he is tailing or tailed"
        if plane.id in state.leaders.values():
            return "he may not follow while he is leading"
        if other.id in state.leaders:
            return f"{fight.name(other.id)} is a wingman, and nobody may follow one"
        if plane.broke.get(other.id) == state.turn - 1:
            return f"he broke formation with {fight.name(other.id)} last turn"
        return tailing.cannot_follow(fight, plane, other, fields.FORMATION)

    def open(self, play: Play) -> None:
        self._ask_next(play, list(play.state.planes))

    def take(self, play: Play, aircraft: str, order: str) -> None:
        super().take(play, aircraft, order)
        self.excused(play, aircraft)

    def excused(self, play: Play, aircraft: str) -> None:
        everyone = list(play.state.planes)
        self._ask_next(play, everyone[everyone.index(aircraft) + 1 :])

    def _ask_next(self, play: Play, rest: list[str]) -> None:
        able = (each for each in rest if self.could_declare(play, play.state.planes[each]))
        play.update(asked=tuple(filter(None, [next(able, None)])))

    def link(self, play: Play, aircraft: str, other: str) -> None:
        play.update(leaders=play.state.leaders | {aircraft: other})
        text = f"{play.fight.name(aircraft)} flies in formation on {play.fight.name(other)}."
        play.tell("formation", "H1", text, aircraft, leader=other)

    def close(self, play: Play) -> None:
        for plane in play.state.aloft():
            if plane.leader and play.state.leaders.get(plane.id) != plane.leader:
                _break(
                    play,
                    plane,
                    plane.leader,
                    "does not declare again" * play.state.planes[plane.leader].aloft,
                )
            play.change(plane.id, leader=play.state.leaders.get(plane.id))


class KeepingStation(Phase):
    name = "station"

    def open(self, play: Play) -> None:
        state = play.state
        for plane in (each for each in state.aloft() if each.leader):
            leader = state.planes[str(plane.leader)]
            if plane.id in state.adrift or plane.id not in state.leaders:
                _break(play, plane, leader.id, "")
            elif not fields.in_formation(fields.pose(plane), fields.pose(leader)):
                _break(play, plane, leader.id, f"ends outside {play.fight.name(leader.id)}'s zone")


def _break(play: Play, plane: Plane, leader: str, why: str) -> None:
    play.change(plane.id, leader=None, broke=plane.broke | {leader: play.state.turn})
    if why:
        play.tell(
            "break",
            "H1",
            f"{play.fight.name(plane.id)} {why}, and so breaks formation.",
            plane.id,
            leader=leader,
        )


def leaders_quarry(fight: Fight, state: State, firer: str, target: str, pilot: bool) -> IllegalOrder | None:
    if firer not in state.adrift and state.quarries.get(state.leaders.get(firer, "")) == target:
        return IllegalOrder(
            "H1", f"a wingman may not fire on {fight.name(target)}, which his leader is tailing"
        )
    return None


def apply(parts: Parts) -> Parts:
    tail, *moving, fire = parts.phases
    return replace(
        parts, phases=(tail, Forming(), *moving, KeepingStation(), fire), bars=(*parts.bars, leaders_quarry)
    )
