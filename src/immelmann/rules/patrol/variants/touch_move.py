"""H3: nothing is taken back, and an illegal move binds its player to its last square."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.slots import Slot
from immelmann.core.squares import Square, label
from immelmann.core.variants import Variant, wrap
from immelmann.rules.patrol import flight, movement, notation
from immelmann.rules.patrol.maneuvers import Leg
from immelmann.rules.patrol.parts import GameConfig, Parts, Transition
from immelmann.rules.patrol.split_moves import FlownManeuver, ManeuverJudge
from immelmann.rules.patrol.state import MoveSoFar, Place, Plane, State
from immelmann.rules.patrol.tables.moves import Moves
from immelmann.rules.patrol.tables.trust import fits_tables

BOUND: Slot[Square | None] = Slot("bound", Place | None, None, on=State)
"""This is the square to which the aircraft that is now asked has bound itself, if it has."""

ABOUT = Variant(
    "touch-move",
    "Touch-move",
    "No undo. Whoever submits an illegal move must still reach its last square, or fall.",
    "The Indy Squadron",
    slots=(BOUND,),
)
FALL = "fall"


@fits_tables
class BoundMoves(Moves):
    """Judges a move that must end in `destination`, by no maneuver but those in `cards`."""

    destination: Square

    def check_path(self, legs: Sequence[Leg]) -> MoveSoFar:
        so_far = super().check_path(legs)
        if any(leg.special and leg.name not in self.cards for leg in legs):
            raise IllegalOrder("H3", "in a tailing, he may use only his own cards to reach the square")
        return so_far

    def check_end(self, end: Plane) -> None:
        if end.at != self.destination:
            raise IllegalOrder("H3", f"he touched square {label(self.destination)}: end there, or 'fall'")
        super().check_end(end)

    def has_vacant_end(self) -> bool:
        """Return True: he may always fall, so he never has to end on another aircraft."""
        return True

    def control(self, speed: int, rise: int) -> Json:
        if not self.hexes(speed, self.plane.altitude + rise):
            raise IllegalOrder("H3", "no path at this speed and height ends in the square touched")
        return super().control(speed, rise)


class BoundManeuvers(ManeuverJudge):
    """Judges an opening maneuver that must end in the square touched."""

    def fly(self, legs: tuple[Leg, ...]) -> FlownManeuver:
        flown = super().fly(legs)
        if flown.plane.at != BOUND.get(self.state):
            raise IllegalOrder("H3", "the maneuver must end in the square that he touched, or he must 'fall'")
        return flown


class TouchMovement(movement.Movement):
    """Binds a player who submits an illegal path, and then lets him reach its last square or else fall."""

    def moves(self, config: GameConfig, state: State, aircraft: str) -> Moves:
        moves = super().moves(config, state, aircraft)
        if not BOUND.get(state):
            return moves
        held = (*state.hands.get(aircraft, ()), *state.hidden.get(aircraft, "").split())
        cards = tuple(name for name in moves.cards if name in held or not state.in_tailing(aircraft))
        return wrap(moves, BoundMoves, destination=BOUND.get(state), cards=cards)

    def maneuvers(self, config: GameConfig, state: State, plane: Plane) -> ManeuverJudge:
        judge = super().maneuvers(config, state, plane)
        return wrap(judge, BoundManeuvers) if BOUND.get(state) else judge

    def proceed(self, transition: Transition) -> bool:
        if BOUND.get(transition.state) and not transition.state.asked:
            transition.state = BOUND.put(transition.state, None)
        return super().proceed(transition)

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        yield from super().legal(config, state, aircraft, speed, altitude)
        if BOUND.get(state) and speed is None and altitude is None:
            yield FALL

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        if BOUND.get(state) and notation.words_of(order) == [FALL]:
            return state.planes[aircraft].preview(FALL)
        return super().preview(config, state, aircraft, order)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        bound = BOUND.get(transition.state)
        if bound and notation.words_of(order) == [FALL]:
            movement.fall(transition, aircraft)
        elif bound or not self._bind_if_illegal(transition, aircraft, order):
            super().take(transition, aircraft, order)

    def _bind_if_illegal(self, transition: Transition, aircraft: str, order: str) -> bool:
        """Bind the player if his order has a path that cannot be flown, and return whether it did."""
        config, state, plane = transition.config, transition.state, transition.state.planes[aircraft]
        moves = self.moves(config, state, aircraft)
        asked = moves.read(order)
        try:
            if state.task == "maneuver":
                self.maneuvers(config, state, plane).judge(order)
            else:
                moves.fly(asked)
        except IllegalOrder as fault:
            if not any(leg.squares for leg in asked.legs):
                raise
            at, _ = flight.place_after(plane.at, plane.facing, asked.legs)
            transition.state = BOUND.put(state, at)
            text = f"{config.name(aircraft)} makes an illegal move, and is bound to square {label(at)}."
            transition.log("bound", "H3", text, aircraft, at=list(at))
            # The reason may name a limit that damage has lowered, or a card in his hand.
            transition.log("fault", str(fault.rule), f"The fault: {fault.reason}.", aircraft, secret=True)
            return True
        return False


def apply(parts: Parts, charts: Charts) -> Parts:
    return replace(parts.wrap_phase("move", TouchMovement), allows_undo=False)
