"""P2: the phase in which aircraft move, one at a time."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from immelmann.core import squares
from immelmann.core.data import Json
from immelmann.rules.patrol import flight, going_home, initiative
from immelmann.rules.patrol.maneuvers import AHEAD, Stroke
from immelmann.rules.patrol.moves import Move, Moves
from immelmann.rules.patrol.notation import words_of
from immelmann.rules.patrol.parts import GameConfig, Phase, Transition
from immelmann.rules.patrol.ratings import SLOWEST
from immelmann.rules.patrol.splitting import Maneuvering, fly_maneuver
from immelmann.rules.patrol.state import Plane, State

FALL = "fall"


class Movement(Phase):
    name = "move"

    def kind(self, state: State) -> str:
        return state.task

    def open(self, transition: Transition) -> None:
        for plane in transition.state.aloft():
            transition.change(plane.id, target=None)

    def proceed(self, transition: Transition) -> bool:
        while not transition.state.asked:
            task = initiative.next_task(transition.state)
            if not task or not all(transition.state.aloft(side) for side in ("allied", "german")):
                return True
            transition.update(task=task[1], asked=(task[0],), bound=None)
            _without_asking(transition, transition.state.planes[task[0]])
        return False

    def links_changed(self, transition: Transition) -> None:
        if transition.state.task == "maneuver":
            transition.update(asked=())

    def moves(self, config: GameConfig, state: State, aircraft: str) -> Moves:
        return Moves(config, state, aircraft)

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        if state.task == "maneuver":
            yield from (flown.order for flown in Maneuvering(config, state, state.planes[aircraft]))
        for results in Moves(config, state, aircraft) if state.task == "move" else ():
            if speed in (None, results.speed) and altitude in (None, results.altitude):
                for index in range(len(results.row)):
                    yield from results.orders(index)
        if state.bound and speed is altitude is None:
            yield FALL

    def task(self, config: GameConfig, state: State, aircraft: str) -> Json:
        if state.task == "maneuver":
            return Maneuvering(config, state, state.planes[aircraft]).task()
        card = Moves(config, state, aircraft).limited_by
        return (
            {"card": card.name, "limits": flight.limits_text(card, state.planes[aircraft].altitude)}
            if card
            else {}
        )

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        plane = state.planes[aircraft]
        if state.bound and words_of(order) == [FALL]:
            return plane.position() | {"order": FALL, "status": plane.status, "shots": [], "exposed_to": []}
        if state.task == "maneuver":
            return Maneuvering(config, state, plane).preview(order)
        return Moves(config, state, aircraft).preview(order)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        if transition.state.bound and words_of(order) == [FALL]:
            fall(transition, aircraft)
        elif transition.state.task == "maneuver":
            fly_maneuver(transition, aircraft, order)
        else:
            moves = Moves(transition.config, transition.state, aircraft)
            make_move(transition, moves, moves.judge(order))


def _without_asking(transition: Transition, plane: Plane) -> None:
    """Whatever leaves its player no choice."""
    config, state = transition.config, transition.state
    if plane.out_of_control:
        fall(transition, plane.id)
    elif plane.status == "gliding" and plane.altitude <= flight.GLIDES[0]:
        going_home.land(transition, plane.id)
    elif state.task == "maneuver" and plane.id not in state.quarries:
        choices = list(islice(Maneuvering(config, state, plane), 2))
        if not choices:
            _drift_off(transition, plane)
        elif len(list(islice(Maneuvering(config, state, config.as_known(state, plane)), 2))) == 1:
            fly_maneuver(transition, plane.id, choices[0].order)


def _drift_off(transition: Transition, wingman: Plane) -> None:
    leader = transition.state.leaders[wingman.id]
    transition.update(adrift=(*transition.state.adrift, wingman.id), asked=())
    card = transition.state.openings[leader].card
    text = f"{transition.name(wingman.id)} cannot repeat the {card}, and breaks formation."
    transition.log("break", "H1", text, wingman.id, leader=leader)


def _finish(
    transition: Transition, plane: Plane, strokes: Sequence[Stroke], rule: str, text: str, **data: Any
) -> None:
    before = transition.state.planes[plane.id]
    state = transition.state.with_plane(plane)
    transition.state = replace(state, moved=(*state.moved, plane.id), asked=(), bound=None)
    details: Json = {
        "start": before.position(),
        "path": flight.path_summary(before.at, plane.facing if "dice" in data else before.facing, strokes),
        "target": plane.target,
        "continues": plane.id in state.openings,
    }
    shows_a_card = plane.id in state.hidden and plane.id not in state.openings
    transition.log("move", rule, text, plane.id, reveals=shows_a_card, **details | plane.position() | data)


def make_move(transition: Transition, moves: Moves, move: Move, rule: str = "P4") -> None:
    order, plane = move
    name, rise = transition.name(plane.id), order.rise or 0
    verb = "glides" if plane.status == "gliding" else "climbs" if rise > 0 else "dives" if rise else "flies"
    place = f"{squares.label(plane.at)} at {plane.altitude:,} ft, heading {squares.FACINGS[plane.facing]}"
    aim = f", and aims at {transition.name(plane.target)}" if plane.target else ""
    _finish(transition, plane, order.strokes, rule, f"{name} {verb} to {place}{aim} ({moves.write(order)}).")
    if not plane.altitude:
        going_home.land(transition, plane.id)
    elif order.escape:
        going_home.declare_escape(transition, plane.id)


def fall(transition: Transition, aircraft: str) -> None:
    """P15: out of control."""
    before = transition.state.planes[aircraft]
    dice, facing = [transition.dice.roll(), transition.dice.roll()], transition.dice.roll(8) - 1
    strokes = [AHEAD] * sum(dice)
    at, _ = flight.place_after(before.at, facing, strokes)
    altitude = max(0, before.altitude - transition.config.limits(before).max_dive)
    plane = replace(
        before, at=at, facing=facing, altitude=altitude, speed=SLOWEST, nose="level", out_of_control=True
    )
    drift = f"{dice[0]}+{dice[1]} squares {squares.FACINGS[facing]}"
    transition.unlink(aircraft)
    text = f"{transition.name(aircraft)} falls out of control to {altitude:,} ft, and drifts {drift}."
    _finish(transition, plane, strokes, "P15", text, dice=dice)
    if not altitude:
        transition.down(aircraft, "P15", "crashes")
