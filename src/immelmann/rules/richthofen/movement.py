"""The phase in which a side moves its aircraft, in any order (R2)."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.core.protocol import Json
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.fight import Fight, Phase, Play
from immelmann.rules.richthofen.flight import OVERDIVE_FAILS, Leg, Setting
from immelmann.rules.richthofen.lines_of_fire import Line, all_lines, usable_lines
from immelmann.rules.richthofen.mission import Gain, Mission
from immelmann.rules.richthofen.moves import Moves, Results
from immelmann.rules.richthofen.notation import EXIT
from immelmann.rules.richthofen.state import Burst, Plane, State, Trail, position
from immelmann.rules.richthofen.steering import path_summary


class Move(NamedTuple):
    """A legal move, and the aircraft at its end."""

    order: str
    setting: Setting
    legs: Sequence[Leg]
    plane: Plane


def judge(moves: Moves, order: str) -> Move:
    asked = moves.flight.read(order)
    setting = moves.setting(asked.speed, asked.rise)
    before = moves.plane
    legs = moves.flight.fly(before, setting.budget, asked.steps)
    end, steps = legs[-1], tuple(leg.step for leg in legs)
    plane = replace(
        before if end.step == EXIT else moves.fuelled,
        at=end.at,
        facing=end.facing,
        altitude=before.altitude + setting.rise,
        speed=setting.speed,
        trail=Trail(before.at, before.facing, steps),
    )
    if end.step == EXIT:
        # R17
        lost = plane.status == "gliding" and not board.behind_own_trench(plane.at, plane.side)
        plane = replace(plane, status="down" if lost else "left")
    for other in moves.occupants(setting) if plane.aloft else ():
        if other.at == plane.at and not moves.boxed_in:
            place = f"{hexes.label(plane.at)} at {plane.altitude} m"
            raise IllegalOrder(
                "R4", f"the move may not end in {place}: {moves.fight.name(other.id)} is there"
            )
    plane = moves.fight.parts.damage.settle(moves.fight.cards[plane.id].ratings, plane)
    return Move(moves.flight.write(setting, steps), setting, legs, plane)


def preview(moves: Moves, order: str) -> Json:
    fight, move = moves.fight, judge(moves, order)
    plane, after = move.plane, moves.state.with_plane(move.plane)
    known = _earned(moves, move, usable_lines)
    gains = [gain for _, gain in _gains(moves, move) if gain]
    risks = move.setting.risk, *(gain.risk for gain in gains)
    return position(plane) | {
        "order": move.order,
        "status": plane.status,
        "path": path_summary(move.legs),
        "risk": 1 - prod(1 - each for each in risks) if gains else move.setting.risk,
        **({"missions": [{"words": gain.words, "risk": gain.risk} for gain in gains]} if gains else {}),
        "only_exit_next": plane.aloft and _cornered(fight, after, plane),
        "shots": [fight.shot(after, burst).summary() for burst in known if burst.firer == plane.id],
        "exposed_to": [fight.shot(after, burst).summary() for burst in known if burst.target == plane.id],
        **fight.parts.lookout.notes(fight, moves.state, moves.fuelled, move.setting, move.legs),
    }


def _earned(moves: Moves, move: Move, lines_of: Callable[[Fight, State, Plane], list[Line]]) -> list[Burst]:
    if not move.plane.aloft:
        return []
    lookout, mover = moves.fight.parts.lookout, moves.fuelled
    lines = lines_of(moves.fight, moves.state, mover)
    return lookout.earned(moves.fight, moves.state, mover, lines, move.setting, move.legs)


def _gains(moves: Moves, move: Move) -> list[tuple[Mission, Gain | None]]:
    courses = (
        (m, m.course(moves.fight, moves.state, moves.plane, move.setting)) for m in moves.fight.errands
    )
    return [(mission, course.along(move.legs) if course else None) for mission, course in courses]


class Movement(Phase):
    name = "move"
    decision = "move"

    def moves(self, fight: Fight, state: State, aircraft: str) -> Moves:
        return Moves(fight, state, aircraft, self.flight(fight, state, aircraft))

    def open(self, play: Play) -> None:
        side = play.fight.moving_side(play.state)
        for plane in play.state.aloft(side):
            if plane.status == "gliding" and plane.altitude - play.fight.parts.flight.sink < board.LOWEST:
                play.down(plane, "R17", "has no height left to glide, and is down")
        play.update(owing=tuple(plane.id for plane in play.state.aloft(side)))

    def legal(
        self, fight: Fight, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        moves = self.moves(fight, state, aircraft)
        for setting in moves.settings():
            if speed in (None, setting.speed) and altitude in (None, moves.plane.altitude + setting.rise):
                results = Results(moves, setting)
                yield from map(results.order, range(len(results.column)))

    def preview(self, fight: Fight, state: State, aircraft: str, order: str) -> Json:
        return preview(self.moves(fight, state, aircraft), order)

    def take(self, play: Play, aircraft: str, order: str) -> None:
        moves = self.moves(play.fight, play.state, aircraft)
        before, move = moves.plane, judge(moves, order)
        plane, name = move.plane, play.fight.name(aircraft)
        play.put(plane)
        play.answered(aircraft)
        text = f"{name} {_account(before, move)} ({move.order})."
        path = path_summary(move.legs)
        play.tell("move", "R4", text, aircraft, start=position(before), path=path, **position(plane))
        if move.setting.overdive and not _survives_overdive(play, plane):
            return play.down(plane, "R8", "sheds its wings")
        for mission, gain in _gains(moves, move):
            mission.flown(play, before, gain)
        if play.state.planes[aircraft].status != plane.status:
            return None
        plane = play.state.planes[aircraft]
        if plane.status == "left":
            play.leave(plane, "R9", "leaves the fight")
        elif plane.status == "down":
            play.down(plane, "R17", "glides off the board short of its own lines, and is lost")
        else:
            if plane.status != before.status:
                play.tell("glide", "R16", f"{name} runs out of fuel, and must glide.", aircraft)
            play.update(sighted=(*play.state.sighted, *_earned(moves, move, all_lines)))
        return None

    def only_answer(self, fight: Fight, state: State) -> tuple[str, str] | None:
        aircraft, *friends = self.ready(state)
        # While friends may move too, moving first or last is itself a choice.
        if friends:
            return None
        moves = self.moves(fight, state, aircraft)
        with suppress(IllegalOrder):
            # Holding its height and speed nearly always settles it.
            if len(moves.table(moves.setting(min(moves.plane.speed, moves.limits.max_speed), 0)).spot) > 1:
                return None
        if any(rows > 1 for rows in accumulate(len(moves.table(each).spot) for each in moves.settings())):
            return None
        return aircraft, next(self.legal(fight, state, aircraft, None, None))


def _cornered(fight: Fight, state: State, plane: Plane) -> bool:
    next_move = Moves(fight, state, plane.id, fight.parts.flight)
    return any(next_move.settings()) and not next_move.can_stay()


def _survives_overdive(play: Play, plane: Plane) -> bool:
    die = play.dice.roll()
    holds = die > OVERDIVE_FAILS
    text = f"{play.fight.name(plane.id)} rolls {die} for the overdive{': the wings hold' if holds else ''}."
    play.tell("overdive", "R8", text, plane.id, dice=[die], survived=holds)
    return holds


def _account(before: Plane, move: Move) -> str:
    plane, rise = move.plane, move.setting.rise
    verb = "glides" if before.status == "gliding" else "climbs" if rise > 0 else "dives" if rise else "flies"
    return f"{verb} to {hexes.label(plane.at)} at {plane.altitude:,} m, heading {hexes.FACINGS[plane.facing]}"
