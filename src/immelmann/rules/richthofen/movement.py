"""The phase in which a side moves its aircraft, in any order (R2)."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.core.protocol import Json
from immelmann.rules.richthofen import board, lines_of_fire
from immelmann.rules.richthofen.fight import Fight, Play
from immelmann.rules.richthofen.flight import OVERDIVE_FAILS, Leg, Setting
from immelmann.rules.richthofen.gunnery import fault
from immelmann.rules.richthofen.lines_of_fire import Line
from immelmann.rules.richthofen.moves import Moves, Results, flown
from immelmann.rules.richthofen.notation import EXIT, read_move, write_move
from immelmann.rules.richthofen.state import Plane, State
from immelmann.rules.richthofen.steering import path_summary


class Move(NamedTuple):
    """A legal move, and the aircraft at its end."""

    setting: Setting
    legs: Sequence[Leg]
    plane: Plane
    lines: list[Line]

    @property
    def order(self) -> str:
        return write_move(self.setting.speed, self.setting.rise, (leg.step for leg in self.legs))


def position(plane: Plane) -> Json:
    return {
        "at": list(plane.at),
        "facing": hexes.FACINGS[plane.facing],
        "altitude": plane.altitude,
        "speed": plane.speed,
    }


class Movement:
    name = "move"
    decision = "move"

    def open(self, play: Play) -> None:
        side = play.fight.moving_side(play.state)
        for plane in play.state.aloft(side):
            if plane.status == "gliding" and plane.altitude - play.fight.parts.flight.sink < board.LOWEST:
                play.down(plane, "R17", "has no height left to glide, and is down")
        play.update(owing=tuple(plane.id for plane in play.state.aloft(side)))

    def judge(self, fight: Fight, state: State, aircraft: str, order: str) -> Move:
        asked = read_move(order)
        moves = Moves(fight, state, aircraft)
        setting = moves.setting(asked.speed, asked.rise)
        legs = fight.parts.flight.fly(moves.plane, setting.budget, asked.steps)
        end = legs[-1]
        altitude = moves.plane.altitude + setting.rise
        plane = replace(moves.plane, at=end.at, facing=end.facing, altitude=altitude, speed=setting.speed)
        if end.step == EXIT:
            # R17
            lost = plane.status == "gliding" and not board.behind_own_trench(plane.at, plane.side)
            return Move(setting, legs, replace(plane, status="down" if lost else "left"), [])
        for other in moves.occupants(setting):
            if other.at == plane.at and not moves.boxed_in:
                place = f"{hexes.label(plane.at)} at {altitude} m"
                raise IllegalOrder("R4", f"the move may not end in {place}: {fight.name(other.id)} is there")
        plane = flown(fight, plane)
        ending = fight.parts.sighting.ending(legs, setting.budget.total)
        return Move(setting, legs, plane, lines_of_fire.earned(fight, state, plane, ending))

    def legal(
        self, fight: Fight, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        moves = Moves(fight, state, aircraft)
        for setting in moves.settings():
            if speed in (None, setting.speed) and altitude in (None, moves.plane.altitude + setting.rise):
                results = Results(moves, setting)
                yield from map(results.order, range(len(results.column)))

    def preview(self, fight: Fight, state: State, aircraft: str, order: str) -> Json:
        move = self.judge(fight, state, aircraft, order)
        plane = move.plane
        shots = [(line, line.shot(fight, state, plane).summary()) for line in move.lines]
        return position(plane) | {
            "order": move.order,
            "status": plane.status,
            "path": path_summary(move.legs),
            "risk": move.setting.risk,
            "only_exit_next": plane.aloft and _cornered(fight, state, plane),
            "shots": [shot for line, shot in shots if line.attacking and not fault(plane, line.gun)],
            "exposed_to": [shot for line, shot in shots if not line.attacking],
        }

    def take(self, play: Play, aircraft: str, order: str) -> None:
        before = play.state.planes[aircraft]
        move = self.judge(play.fight, play.state, aircraft, order)
        plane, name = move.plane, play.fight.name(aircraft)
        play.put(plane)
        play.answered(aircraft)
        text = f"{name} {_account(before, move)} ({move.order})."
        path = path_summary(move.legs)
        play.tell("move", "R4", text, aircraft, start=position(before), path=path, **position(plane))
        if move.setting.overdive and not _survives_overdive(play, plane):
            play.down(plane, "R8", "sheds its wings")
        elif plane.status == "left":
            play.leave(plane, "R9", "leaves the fight")
        elif plane.status == "down":
            play.down(plane, "R17", "glides off the board short of its own lines, and is lost")
        else:
            if plane.status != before.status:
                play.tell("glide", "R16", f"{name} runs out of fuel, and must glide.", aircraft)
            play.update(sighted=(*play.state.sighted, *(line.burst(plane) for line in move.lines)))

    def only_answer(self, fight: Fight, state: State) -> tuple[str, str] | None:
        # While friends have yet to move, moving first or last is itself a choice.
        if len(state.owing) != 1:
            return None
        moves = Moves(fight, state, state.owing[0])
        rows = (
            (setting, row) for setting in moves.settings() for row in range(len(moves.table(setting).spot))
        )
        if len(list(islice(rows, 2))) > 1:
            return None
        return state.owing[0], next(self.legal(fight, state, state.owing[0], None, None))

    def close(self, play: Play) -> None:
        pass


def _cornered(fight: Fight, state: State, plane: Plane) -> bool:
    next_move = Moves(fight, state.with_plane(plane), plane.id)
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
