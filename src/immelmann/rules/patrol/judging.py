"""The judging of one move, by all the rules that bear on it: P1, P4-P6, P10, P15 and P16."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.squares import Square
from immelmann.rules.patrol import flight, targets
from immelmann.rules.patrol.maneuvers import Leg
from immelmann.rules.patrol.notation import MoveOrder, MoveReader, write_move
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import SLOWEST
from immelmann.rules.patrol.state import MoveSoFar, Plane, State


class Move(NamedTuple):
    """A legal order, and the aircraft as that leaves it."""

    order: MoveOrder
    plane: Plane


class MoveJudge:
    """Judges one aircraft's move, or what is left of it after its opening maneuver.

    `so_far` is what that maneuver used, and `limiting_card` the card whose height limits bind. After a
    head-on pass, the move must open with one of `first_legs`. `others` are the aircraft that have moved.

    The tables list only paths that use the maneuvers in `cards`, and that end in `destination` if there is
    one. A variant that narrows a move in either way sets these to match.
    """

    destination: Square | None = None

    def __init__(self, config: GameConfig, state: State, aircraft: str) -> None:
        self.config, self.state, self.deck = config, state, config.parts.deck
        self.plane, self.others = state.planes[aircraft], state.moved_planes()
        self.limits = config.limits(state, self.plane)
        self.cards = self.limits.cards
        opening, pick = state.openings.get(aircraft), state.hidden.get(aircraft)
        self.so_far = opening.progress if opening else MoveSoFar()
        self.limiting_card = self.deck[opening.card] if opening and opening.limited else None
        self.first_legs: tuple[Leg, ...] = ()
        if pick and self.plane.head_on and not opening:
            self.first_legs = tuple(self.limits.forms(pick))
            self.limiting_card = self.deck[self.first_legs[0].name]

    def read(self, text: str) -> MoveOrder:
        """Read an order. One that gives no speed keeps the present one (P4)."""
        read = MoveReader(text, self.deck, self.plane.facing, self.state.planes)
        usual = SLOWEST if self.plane.status == "gliding" else self.plane.speed
        return MoveOrder(usual, legs=tuple(read.legs))._replace(**read.given)

    def write(self, order: MoveOrder) -> str:
        return write_move(order, self.deck, self.plane.facing)

    def path_summary(self, order: MoveOrder) -> list[Json]:
        """Return an order's path step by step, for the page."""
        return flight.path_summary(self.plane.at, self.plane.facing, order.legs)

    def settings(self) -> list[tuple[int, int]]:
        """Return each speed and rise at which the move can be completed, the level and fast ones first."""
        if not self.first_legs:
            return list(self.limits.settings(self.so_far, self.limiting_card))
        openings = {self.limits.advance(self.so_far, [leg]) for leg in self.first_legs}
        found = {each for so_far in openings for each in self.limits.settings(so_far, self.limiting_card)}
        return sorted(found, key=lambda each: (abs(each[1]), each[1], -each[0]))

    def check_path(self, legs: Sequence[Leg]) -> MoveSoFar:
        """Check a path as far as it goes, and return what the move has then used."""
        if self.first_legs and legs and legs[0] not in self.first_legs:
            raise IllegalOrder("P16", f"the move must open with a flyable {self.state.hidden[self.plane.id]}")
        return self.limits.advance(self.so_far, legs)

    def check_beginning(self, order: MoveOrder) -> MoveSoFar:
        """Check an order's speed, its height and its path so far, and return what the move has then used."""
        so_far = self.check_path(order.legs)
        self.limits.check_speed(order.speed, so_far.turned)
        self.limits.check_rise(order.rise, so_far, self.limiting_card)
        return so_far

    def check_end(self, end: Plane) -> None:
        """Refuse an end that a variant forbids."""
        self.config.parts.flight.check_end(self.state, self.plane, end)

    def ending(self, at: Square, facing: int, altitude: int, speed: int) -> Plane:
        """Return the aircraft as it would be if it ended so, with no target named."""
        moved = replace(self.plane, at=at, facing=facing, altitude=altitude, speed=speed)
        return replace(moved, nose="level", target=None)

    def fly_alone(self, order: MoveOrder) -> Move:
        """Judge the flight of a finished order as if no other aircraft were in the way."""
        if self.limits.squares_for(order.speed, order.rise) == flight.SHORT_CIRCLE:
            order = order._replace(legs=flight.with_short_circle(order.legs, self.deck))
        self.limits.check_squares(order.speed, order.rise, self.check_beginning(order))
        at, facing = flight.place_after(self.plane.at, self.plane.facing, order.legs)
        end = self.ending(at, facing, self.plane.altitude + order.rise, order.speed)
        self.check_end(end)
        return Move(order, end)

    def occupied(self, altitude: int) -> dict[Square, str]:
        """Return the squares at this height in which an aircraft has finished its move, each with its id."""
        return {each.at: each.id for each in reversed(self.others) if each.altitude == altitude}

    def has_vacant_end(self) -> bool:
        """Return whether any move ends clear of the other aircraft. `tables.moves.Moves` works that out."""
        raise NotImplementedError

    def fly(self, order: MoveOrder) -> Move:
        """Judge the flight of a finished order. It ends on another aircraft only if it must (P1)."""
        move = self.fly_alone(order)
        other = self.occupied(move.plane.altitude).get(move.plane.at)
        if other and self.has_vacant_end():
            raise IllegalOrder("P1", f"{self.config.name(other)} has moved to that square, at that height")
        return move

    def judge(self, text: str) -> Move:
        """Judge a whole order, with its target and its escape."""
        order, end = self.fly(self.read(text))
        if order.escape and not end.flies_normally:
            raise IllegalOrder("P15", "a glider cannot escape")
        end = targets.name_target(self.config, self.state.after_move(end), end, order.nose, order.target)
        return Move(order._replace(target=end.target), end)

    def with_targets(self, order: MoveOrder, end: Plane) -> list[MoveOrder]:
        """Return the order with each target that it could name, the best shot first, and then with none."""
        end = replace(end, nose="level", target=None)
        aims = targets.nameable(self.config, self.state.after_move(end), end)
        aims.sort(key=lambda aim: -targets.expected_hits(self.config, aim))
        named = [order._replace(nose=aim.firer.nose, target=aim.target.id) for aim in aims]
        return [*named, order._replace(nose="level", target=None)]

    def preview(self, text: str) -> Json:
        config, (order, end) = self.config, self.judge(text)
        preview = config.parts.preview_defaults | end.preview(self.write(order))
        preview |= {"target": end.target, "escape": order.escape, "outside": config.outside(*end.at)}
        preview["path"] = self.path_summary(order)
        named = self.with_targets(order, end)
        preview["namings"] = [{"order": self.write(e), "target": e.target, "nose": e.nose} for e in named]
        if not end.altitude:
            return preview | {"status": "down"}
        after = self.state.after_move(end)
        shots = targets.summaries(config, targets.crew_aims(config, after, end))
        return preview | {"shots": shots, "exposed_to": targets.threats(config, after, end)}
