"""Building a path step by step. Any legal beginning can be finished, by flying straight on."""

from typing import TYPE_CHECKING

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.patrol import flight
from immelmann.rules.patrol.notation import MoveOrder, write_path

if TYPE_CHECKING:
    from immelmann.rules.patrol.moves import Moves

_OFFERED = ("stall", "loop 1", "immelmann", "wingover left", "wingover right", "circle left", "circle right")
_MOST_OPENINGS = 8


def steer(moves: "Moves", text: str) -> Json:
    order = moves.read(text)._replace(nose="level", target=None, escape=False)
    left, plane, begun = _left(moves, order), moves.plane, moves.write(order)

    def offer(step: str) -> Json:
        try:
            onward = moves.read(f"{begun} {step}")
            _left(moves, onward)
        except IllegalOrder as refusal:
            return {"refusal": {"rule": refusal.rule, "message": refusal.reason}}
        return {"order": moves.write(onward)}

    try:
        finished = moves.write(moves.named(*moves.fly(order))[0])
    except IllegalOrder:
        finished = None
    openings = [write_path([form], moves.deck, plane.facing) for form in moves.first[:_MOST_OPENINGS]]
    return {
        "order": finished or begun,
        "back": moves.write(order._replace(strokes=order.strokes[:-1])),
        "path": flight.path_summary(plane.at, plane.facing, order.strokes),
        "mp_left": left,
        "finished": bool(finished),
        "next": {step: offer(step) for step in ("F", "L", "R", *openings, *_OFFERED)},
    }


def _left(moves: "Moves", order: MoveOrder) -> int:
    assert order.speed is not None and order.rise is not None
    progress = moves.begin(order)
    left = moves.envelope.squares_left(order.speed, order.rise, progress)
    if left < 0:
        moves.envelope.check_squares(order.speed, order.rise, progress)
    return left
