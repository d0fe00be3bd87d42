"""H3: a square flown is not taken back, and an illegal move binds its player to its last square."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import Struct, structs

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder, InputError, unknown
from immelmann.core.slots import Slot
from immelmann.core.squares import Square, label
from immelmann.core.validation import convert
from immelmann.core.variants import Variant, wrap
from immelmann.rules.patrol import flight, movement, notation
from immelmann.rules.patrol.maneuvers import Leg
from immelmann.rules.patrol.notation import MoveOrder
from immelmann.rules.patrol.parts import GameConfig, Parts, Transition
from immelmann.rules.patrol.split_moves import FlownManeuver, ManeuverJudge
from immelmann.rules.patrol.state import MoveSoFar, Place, Plane, State
from immelmann.rules.patrol.tables.moves import Moves
from immelmann.rules.patrol.tables.trust import fits_tables

BOUND: Slot[Square | None] = Slot("bound", Place | None, None, on=State)
"""This is the square to which the aircraft that is now asked has bound itself, if it has."""

FLOWN: Slot[str] = Slot("flown", str, "", on=State)
"""This is the path along which the aircraft that is now asked has already moved its counter."""

ABOUT = Variant(
    "touch-move",
    "Touch-move",
    "No undo, even of one square steered. An illegal move must still reach its last square, or fall.",
    "The Indy Squadron",
    slots=(BOUND, FLOWN),
)
FALL = "fall"


@fits_tables
class SteppedMoves(Moves):
    """Judges a move whose first legs have been `flown`, by judging the rest from where they end.

    An order's text still gives the whole path, which the judge `from_start` reads and writes.
    """

    from_start: Moves
    flown: tuple[Leg, ...]

    def read(self, text: str) -> MoveOrder:
        """Read an order, and leave out what has been flown. One with no path ends where the counter is."""
        order = self.from_start.read(text)
        if order.legs and order.legs[: len(self.flown)] != self.flown:
            raise self._no_way_back()
        return order._replace(legs=order.legs[len(self.flown) :])

    def write(self, order: MoveOrder) -> str:
        return self.from_start.write(self._whole(order))

    def path_summary(self, order: MoveOrder) -> list[Json]:
        return self.from_start.path_summary(self._whole(order))

    def steer(self, order: str) -> Json:
        steering = super().steer(order)
        if not self.read(order).legs:
            steering["no_back"] = self._no_way_back().refusal()
        return steering

    def _whole(self, order: MoveOrder) -> MoveOrder:
        return order._replace(legs=(*self.flown, *order.legs))

    def _no_way_back(self) -> IllegalOrder:
        place = f"{FLOWN.get(self.state)} to square {label(self.plane.at)}"
        return IllegalOrder("H3", f"the counter has flown {place}, and may not be moved back")


def _after_steps(moves: Moves, path: str) -> Moves:
    """Return the judge of a move whose counter has flown this path."""
    flown = moves.read(path).legs
    at, facing = flight.place_after(moves.plane.at, moves.plane.facing, flown)
    plane, so_far = structs.replace(moves.plane, at=at, facing=facing), moves.check_path(flown)
    return wrap(moves, SteppedMoves, from_start=moves, flown=flown, plane=plane, so_far=so_far, first_legs=())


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
        if BOUND.get(state):
            held = (*state.hands.get(aircraft, ()), *state.hidden.get(aircraft, "").split())
            cards = tuple(name for name in moves.cards if name in held or not state.in_tailing(aircraft))
            moves = wrap(moves, BoundMoves, destination=BOUND.get(state), cards=cards)
        if FLOWN.get(state) and aircraft in state.asked:
            moves = _after_steps(moves, FLOWN.get(state))
        return moves

    def maneuvers(self, config: GameConfig, state: State, plane: Plane) -> ManeuverJudge:
        judge = super().maneuvers(config, state, plane)
        return wrap(judge, BoundManeuvers) if BOUND.get(state) else judge

    def proceed(self, transition: Transition) -> bool:
        state = transition.state
        if (BOUND.get(state) or FLOWN.get(state)) and not state.asked:
            transition.state = FLOWN.put(BOUND.put(state, None), "")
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
            at, _ = flight.place_after(moves.plane.at, moves.plane.facing, asked.legs)
            # An illegal move may be routed afresh, so its final square takes the place of those flown.
            transition.state = FLOWN.put(BOUND.put(state, at), "")
            text = f"{config.name(aircraft)} makes an illegal move, and must end it in square {label(at)}."
            transition.log("bound", "H3", text, aircraft, at=list(at))
            # The reason may name a limit that damage has lowered, or a card in his hand.
            transition.log(
                "fault",
                str(fault.rule),
                f"The move is illegal because {fault.reason}.",
                aircraft,
                secret=True,
            )
            return True
        return False


class _Step(Struct):
    """The details of a step. `order` holds the whole path so far, and its speed and height bind nobody."""

    aircraft: str
    order: str


def step(transition: Transition, details: Json) -> None:
    """Move an aircraft's counter further along its path. A turn in the last square may still be changed."""
    asked, config, state = convert(details, _Step), transition.config, transition.state
    if asked.aircraft not in state.planes:
        raise InputError(unknown("aircraft", asked.aircraft, state.planes))
    if asked.aircraft not in state.asked or config.phase(state).kind(state) != "move":
        raise IllegalOrder("H3", f"it is not the time for {config.name(asked.aircraft)} to move")
    phase = movement.phase_of(config)
    moves = phase.moves(config, state, asked.aircraft)
    legs = list(moves.read(asked.order).legs)
    moves.check_path(legs)
    while legs and not legs[-1].squares:
        legs.pop()
    if not legs:
        raise IllegalOrder("H3", "a step must enter a new square")
    _, _, path = moves.write(MoveOrder(0, legs=tuple(legs))).split(" ", 2)  # The speed comes first.
    after = FLOWN.put(state, path)
    if not any(results.row.size for results in phase.moves(config, after, asked.aircraft)):
        raise IllegalOrder("H3", f"no legal move begins with {path}, so the counter stays where it is")
    transition.state = after


def apply(parts: Parts, charts: Charts) -> Parts:
    actions = {**parts.actions, "step": step}
    return replace(parts.wrap_phase("move", TouchMovement), actions=actions, allows_undo=False)
