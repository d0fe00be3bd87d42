"""H3: nothing is taken back, and an illegal move binds its player to its last square."""

from dataclasses import replace
from functools import partial

from immelmann.core import squares
from immelmann.core.errors import IllegalOrder
from immelmann.core.variants import Variant
from immelmann.rules.patrol import flight
from immelmann.rules.patrol.moves import Moves
from immelmann.rules.patrol.parts import Parts, Take, Transition
from immelmann.rules.patrol.splitting import Maneuvering

ABOUT = Variant(
    "touch-move",
    "Touch-move",
    "No undo. Whoever submits an illegal move must still reach its last square, or fall.",
    "The Indy Squadron",
)


def _take(take: Take, transition: Transition, aircraft: str, order: str) -> None:
    config, state, plane = transition.config, transition.state, transition.state.planes[aircraft]
    if state.phase != "move" or state.bound:
        return take(transition, aircraft, order)
    moves = Moves(config, state, aircraft)
    asked = moves.read(order)
    try:
        Maneuvering(config, state, plane).judge(order) if state.task == "maneuver" else moves.fly(asked)
    except IllegalOrder as fault:
        if not any(stroke.squares for stroke in asked.strokes):
            raise
        at, _ = flight.place_after(plane.at, plane.facing, asked.strokes)
        transition.update(bound=at)
        text = f"{config.name(aircraft)} makes an illegal move, and is bound to square {squares.label(at)}."
        transition.log("bound", "H3", text, aircraft, at=list(at))
        # The reason may name a limit that damage has lowered, or a card in his hand.
        transition.log("fault", str(fault.rule), f"The fault: {fault.reason}.", aircraft, secret=True)
        return None
    return take(transition, aircraft, order)


def apply(parts: Parts) -> Parts:
    return replace(parts, apply_order=partial(_take, parts.apply_order), allows_undo=False)
