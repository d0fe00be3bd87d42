"""The phase in which a side moves its aircraft, in any order (R2)."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.flight import OVERDIVE_FAILS, Leg, Setting
from immelmann.rules.richthofen.lines_of_fire import Line, all_lines, usable_lines
from immelmann.rules.richthofen.mission import Gain, Mission
from immelmann.rules.richthofen.moves import Moves, Results
from immelmann.rules.richthofen.notation import EXIT
from immelmann.rules.richthofen.parts import GameConfig, Phase, Transition
from immelmann.rules.richthofen.state import Burst, Plane, State, Trail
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
                "R4", f"the move may not end in {place}: {moves.config.name(other.id)} is there"
            )
    plane = moves.config.parts.damage.settle(moves.config.cards[plane.id].ratings, plane)
    return Move(moves.flight.write(setting, steps), setting, legs, plane)


def preview(moves: Moves, order: str) -> Json:
    config, move = moves.config, judge(moves, order)
    plane, after = move.plane, moves.state.with_plane(move.plane)
    known = _earned(moves, move, usable_lines)
    gains = [gain for _, gain in _gains(moves, move) if gain]
    risks = move.setting.risk, *(gain.risk for gain in gains)
    return plane.position() | {
        "order": move.order,
        "status": plane.status,
        "path": path_summary(move.legs),
        "risk": 1 - prod(1 - each for each in risks) if gains else move.setting.risk,
        **({"missions": [{"words": gain.words, "risk": gain.risk} for gain in gains]} if gains else {}),
        "only_exit_next": plane.aloft and _cornered(config, after, plane),
        "shots": [config.shot(after, burst).summary() for burst in known if burst.firer == plane.id],
        "exposed_to": [config.shot(after, burst).summary() for burst in known if burst.target == plane.id],
        **config.parts.lookout.notes(config, moves.state, moves.fuelled, move.setting, move.legs),
    }


def _earned(
    moves: Moves, move: Move, lines_of: Callable[[GameConfig, State, Plane], list[Line]]
) -> list[Burst]:
    if not move.plane.aloft:
        return []
    lookout, mover = moves.config.parts.lookout, moves.fuelled
    lines = lines_of(moves.config, moves.state, mover)
    return lookout.earned(moves.config, moves.state, mover, lines, move.setting, move.legs)


def _gains(moves: Moves, move: Move) -> list[tuple[Mission, Gain | None]]:
    courses = (
        (m, m.course(moves.config, moves.state, moves.plane, move.setting)) for m in moves.config.objectives
    )
    return [(mission, course.along(move.legs) if course else None) for mission, course in courses]


class Movement(Phase):
    name = "move"
    decision = "move"

    def moves(self, config: GameConfig, state: State, aircraft: str) -> Moves:
        return Moves(config, state, aircraft, self.flight(config, state, aircraft))

    def open(self, transition: Transition) -> None:
        side = transition.config.moving_side(transition.state)
        for plane in transition.state.aloft(side):
            if (
                plane.status == "gliding"
                and plane.altitude - transition.config.parts.flight.sink < board.LOWEST
            ):
                transition.down(plane.id, "R17", "has no height left to glide, and is down")
        transition.update(asked=tuple(plane.id for plane in transition.state.aloft(side)))

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        moves = self.moves(config, state, aircraft)
        for setting in moves.settings():
            if speed in (None, setting.speed) and altitude in (None, moves.plane.altitude + setting.rise):
                results = Results(moves, setting)
                yield from map(results.order, range(len(results.column)))

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        return preview(self.moves(config, state, aircraft), order)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        moves = self.moves(transition.config, transition.state, aircraft)
        before, move = moves.plane, judge(moves, order)
        plane, name = move.plane, transition.name(aircraft)
        transition.put(plane)
        transition.excuse(aircraft)
        text = f"{name} {_account(before, move)} ({move.order})."
        path = path_summary(move.legs)
        transition.log("move", "R4", text, aircraft, start=before.position(), path=path, **plane.position())
        if move.setting.overdive and not _survives_overdive(transition, plane):
            return transition.down(plane.id, "R8", "sheds its wings")
        for mission, gain in _gains(moves, move):
            mission.flown(transition, before, gain)
        if transition.state.planes[aircraft].status != plane.status:
            return None
        plane = transition.state.planes[aircraft]
        if plane.status == "left":
            transition.leave(plane, "R9", "leaves the fight")
        elif plane.status == "down":
            transition.down(plane.id, "R17", "glides off the board short of its own lines, and is lost")
        else:
            if plane.status != before.status:
                transition.log("glide", "R16", f"{name} runs out of fuel, and must glide.", aircraft)
            transition.update(sighted=(*transition.state.sighted, *_earned(moves, move, all_lines)))
        return None

    def only_answer(self, config: GameConfig, state: State) -> tuple[str, str] | None:
        aircraft, *friends = self.ready(state)
        # While friends may move too, moving first or last is itself a choice.
        if friends:
            return None
        moves = self.moves(config, state, aircraft)
        with suppress(IllegalOrder):
            # Holding its height and speed nearly always settles it.
            if len(moves.table(moves.setting(min(moves.plane.speed, moves.limits.max_speed), 0)).spot) > 1:
                return None
        if any(rows > 1 for rows in accumulate(len(moves.table(each).spot) for each in moves.settings())):
            return None
        return aircraft, next(self.legal(config, state, aircraft, None, None))


def _cornered(config: GameConfig, state: State, plane: Plane) -> bool:
    next_move = Moves(config, state, plane.id, config.parts.flight)
    return any(next_move.settings()) and not next_move.can_stay()


def _survives_overdive(transition: Transition, plane: Plane) -> bool:
    die = transition.dice.roll()
    holds = die > OVERDIVE_FAILS
    text = f"{transition.name(plane.id)} rolls {die} for the overdive{': the wings hold' if holds else ''}."
    transition.log("overdive", "R8", text, plane.id, dice=[die], survived=holds)
    return holds


def _account(before: Plane, move: Move) -> str:
    plane, rise = move.plane, move.setting.rise
    verb = "glides" if before.status == "gliding" else "climbs" if rise > 0 else "dives" if rise else "flies"
    return f"{verb} to {hexes.label(plane.at)} at {plane.altitude:,} m, heading {hexes.FACINGS[plane.facing]}"
