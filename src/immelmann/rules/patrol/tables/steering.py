"""Lets the page build a path step by step. Any legal beginning can be finished, by flying straight on."""

from collections.abc import Callable

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.patrol import judging
from immelmann.rules.patrol.notation import MoveOrder, write_path

_OFFERED = ("stall", "loop 1", "immelmann", "wingover left", "wingover right", "circle left", "circle right")
_MOST_OPENINGS = 8


def or_refusal(describe: Callable[..., Json], *arguments: object) -> Json:
    """Return what a function gives for one of the page's controls, or else why the rules refuse it."""
    try:
        return describe(*arguments)
    except IllegalOrder as refusal:
        return refusal.refusal()


def steer(judge: judging.MoveJudge, text: str) -> Json:
    """Return where an unfinished order has got to, and the order or the refusal that each next step gives."""
    order = judge.read(text)._replace(nose="level", target=None, escape=False)
    left, plane, begun = _squares_left(judge, order), judge.plane, judge.write(order)

    def offer(step: str) -> Json:
        onward = judge.read(f"{begun} {step}")
        _squares_left(judge, onward)
        return {"order": judge.write(onward)}

    try:
        finished = judge.write(judge.with_targets(*judge.fly(order))[0])
    except IllegalOrder:
        finished = None
    openings = [write_path([form], judge.deck, plane.facing) for form in judge.first_legs[:_MOST_OPENINGS]]
    return {
        "order": finished or begun,
        "back": judge.write(order._replace(legs=order.legs[:-1])),
        "path": judge.path_summary(order),
        "mp_left": left,
        "finished": bool(finished),
        "next": {step: or_refusal(offer, step) for step in ("F", "L", "R", *openings, *_OFFERED)},
    }


def _squares_left(judge: judging.MoveJudge, order: MoveOrder) -> int:
    """Return the squares that an unfinished order has still to fly, or refuse it."""
    so_far = judge.check_beginning(order)
    left = judge.limits.squares_left(order.speed, order.rise, so_far)
    if left < 0:
        judge.limits.check_squares(order.speed, order.rise, so_far)
    return left
