"""P2: the phase in which aircraft move, one at a time."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from immelmann.core import squares
from immelmann.core.protocol import Json
from immelmann.rules.patrol import flight, going_home, initiative
from immelmann.rules.patrol.fight import Fight, Phase, Play
from immelmann.rules.patrol.maneuvers import AHEAD, Stroke
from immelmann.rules.patrol.moves import Move, Moves
from immelmann.rules.patrol.notation import words_of
from immelmann.rules.patrol.ratings import SLOWEST
from immelmann.rules.patrol.splitting import Maneuvering, fly_maneuver
from immelmann.rules.patrol.state import Plane, State, position

FALL = "fall"


class Movement(Phase):
    name = "move"

    def kind(self, state: State) -> str:
        return state.task

    def open(self, play: Play) -> None:
        for plane in play.state.aloft():
            play.change(plane.id, target=None)

    def proceed(self, play: Play) -> bool:
        while not play.state.asked:
            task = initiative.next_task(play.state)
            if not task or not all(play.state.aloft(side) for side in ("allied", "german")):
                return True
            play.update(task=task[1], asked=(task[0],), bound=None)
            _without_asking(play, play.state.planes[task[0]])
        return False

    def legal(
        self, fight: Fight, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        if state.task == "maneuver":
            yield from (flown.order for flown in Maneuvering(fight, state, state.planes[aircraft]))
        for results in Moves(fight, state, aircraft) if state.task == "move" else ():
            if speed in (None, results.speed) and altitude in (None, results.altitude):
                for index in range(len(results.row)):
                    yield from results.orders(index)
        if state.bound and speed is altitude is None:
            yield FALL

    def task(self, fight: Fight, state: State, aircraft: str) -> Json:
        if state.task == "maneuver":
            return Maneuvering(fight, state, state.planes[aircraft]).task()
        card = Moves(fight, state, aircraft).limited_by
        return (
            {"card": card.name, "limits": flight.limits_text(card, state.planes[aircraft].altitude)}
            if card
            else {}
        )

    def preview(self, fight: Fight, state: State, aircraft: str, order: str) -> Json:
        plane = state.planes[aircraft]
        if state.bound and words_of(order) == [FALL]:
            return position(plane) | {"order": FALL, "status": plane.status, "shots": [], "exposed_to": []}
        if state.task == "maneuver":
            return Maneuvering(fight, state, plane).preview(order)
        return Moves(fight, state, aircraft).preview(order)

    def take(self, play: Play, aircraft: str, order: str) -> None:
        if play.state.bound and words_of(order) == [FALL]:
            fall(play, aircraft)
        elif play.state.task == "maneuver":
            fly_maneuver(play, aircraft, order)
        else:
            moves = Moves(play.fight, play.state, aircraft)
            make_move(play, moves, moves.judge(order))


def _without_asking(play: Play, plane: Plane) -> None:
    """Whatever leaves its player no choice."""
    fight, state = play.fight, play.state
    if plane.out_of_control:
        fall(play, plane.id)
    elif plane.status == "gliding" and plane.altitude <= flight.GLIDES[0]:
        going_home.land(play, plane.id)
    elif state.task == "maneuver" and plane.id not in state.quarries:
        choices = list(islice(Maneuvering(fight, state, plane), 2))
        if not choices:
            _drift_off(play, plane)
        elif len(list(islice(Maneuvering(fight, state, fight.as_known(state, plane)), 2))) == 1:
            fly_maneuver(play, plane.id, choices[0].order)


def _drift_off(play: Play, wingman: Plane) -> None:
    leader = play.state.leaders[wingman.id]
    play.update(adrift=(*play.state.adrift, wingman.id), asked=())
    card = play.state.openings[leader].card
    text = f"{play.fight.name(wingman.id)} cannot repeat the {card}, and breaks formation."
    play.tell("break", "H1", text, wingman.id, leader=leader)


def _finish(play: Play, plane: Plane, strokes: Sequence[Stroke], rule: str, text: str, **data: Any) -> None:
    before = play.state.planes[plane.id]
    state = play.state.with_plane(plane)
    play.state = replace(state, moved=(*state.moved, plane.id), asked=(), bound=None)
    details: Json = {
        "start": position(before),
        "path": flight.path_summary(before.at, plane.facing if "dice" in data else before.facing, strokes),
        "target": plane.target,
        "continues": plane.id in state.openings,
    }
    shows_a_card = plane.id in state.hidden and plane.id not in state.openings
    play.tell("move", rule, text, plane.id, reveals=shows_a_card, **details | position(plane) | data)


def make_move(play: Play, moves: Moves, move: Move, rule: str = "P4") -> None:
    order, plane = move
    name, rise = play.fight.name(plane.id), order.rise or 0
    verb = "glides" if plane.status == "gliding" else "climbs" if rise > 0 else "dives" if rise else "flies"
    place = f"{squares.label(plane.at)} at {plane.altitude:,} ft, heading {squares.FACINGS[plane.facing]}"
    aim = f", and aims at {play.fight.name(plane.target)}" if plane.target else ""
    _finish(play, plane, order.strokes, rule, f"{name} {verb} to {place}{aim} ({moves.write(order)}).")
    if not plane.altitude:
        going_home.land(play, plane.id)
    elif order.escape:
        going_home.declare_escape(play, plane.id)


def fall(play: Play, aircraft: str) -> None:
    """P15: out of control."""
    before = play.state.planes[aircraft]
    dice, facing = [play.dice.roll(), play.dice.roll()], play.dice.roll(8) - 1
    strokes = [AHEAD] * sum(dice)
    at, _ = flight.place_after(before.at, facing, strokes)
    altitude = max(0, before.altitude - play.fight.limits(before).max_dive)
    plane = replace(
        before, at=at, facing=facing, altitude=altitude, speed=SLOWEST, nose="level", out_of_control=True
    )
    drift = f"{dice[0]}+{dice[1]} squares {squares.FACINGS[facing]}"
    play.unlink(aircraft)
    text = f"{play.fight.name(aircraft)} falls out of control to {altitude:,} ft, and drifts {drift}."
    _finish(play, plane, strokes, "P15", text, dice=dice)
    if not altitude:
        play.down(aircraft, "P15", "crashes")
