"""One aircraft's move, or what is left of it: the judging of an order, and every distinct result."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from immelmann.core import squares
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.rules.patrol import cards, fields, flight, reach, steering, targets
from immelmann.rules.patrol.maneuvers import AHEAD, LEFT, RIGHT, SHARP_RIGHT, Maneuver, Stroke
from immelmann.rules.patrol.notation import MoveOrder, read_move, write_move
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import SLOWEST
from immelmann.rules.patrol.results import Results
from immelmann.rules.patrol.state import Plane, Progress, State

_USUAL_MOST = 13  # squares at full speed; tables that reach this far are shared by every speed


class Move(NamedTuple):
    order: MoveOrder  # with its speed and rise filled in
    plane: Plane  # at its end


class Moves:
    def __init__(self, config: GameConfig, state: State, aircraft: str) -> None:
        self.config, self.state, self.deck = config, state, config.parts.deck
        self.plane = plane = state.planes[aircraft]
        self.envelope = config.envelope(plane)
        opening, pick = state.openings.get(aircraft), state.hidden.get(aircraft)
        self.progress = opening.progress if opening else Progress()
        self.limited_by = self.deck[opening.card] if opening and opening.limited else None
        self.first: tuple[Stroke, ...] = ()  # the forms with which it must open
        if pick and plane.head_on and not opening:
            self.first = tuple(cards.forms(self.envelope, pick))
            self.limited_by = self.deck[self.first[0].name]
        self.cards = self.envelope.cards
        if state.bound and state.in_tailing(aircraft):
            held = (*state.hands.get(aircraft, ()), *(pick or "").split())
            self.cards = tuple(name for name in self.cards if name in held)

    def read(self, order: str) -> MoveOrder:
        asked = read_move(order, self.deck, self.plane.facing, self.state.planes)
        usual = SLOWEST if self.plane.status == "gliding" else self.plane.speed
        return asked._replace(speed=usual if asked.speed is None else asked.speed, rise=asked.rise or 0)

    def write(self, order: MoveOrder) -> str:
        return write_move(order, self.deck, self.plane.facing)

    def begin(self, order: MoveOrder) -> Progress:
        """Check a path as far as it goes."""
        assert order.speed is not None and order.rise is not None
        if self.first and order.strokes and order.strokes[0] not in self.first:
            raise IllegalOrder("P16", f"the move must open with a flyable {self.state.hidden[self.plane.id]}")
        progress = self.envelope.advance(self.progress, order.strokes)
        if any(stroke.special and stroke.name not in self.cards for stroke in order.strokes):
            raise IllegalOrder("H3", "in a tailing, he may use only his own cards to reach the square")
        self.envelope.check_speed(order.speed, progress.turned)
        self.envelope.check_rise(order.rise, progress, self.limited_by)
        return progress

    def fly(self, order: MoveOrder) -> Move:
        """The flight alone, with no target named."""
        assert order.speed is not None and order.rise is not None
        if flight.squares_for(order.speed, order.rise) == 6:
            order = order._replace(strokes=flight.shortened(order.strokes, self.deck))
        assert order.speed is not None and order.rise is not None
        self.envelope.check_squares(order.speed, order.rise, self.begin(order))
        at, facing = flight.place_after(self.plane.at, self.plane.facing, order.strokes)
        if self.state.bound and at != self.state.bound:
            raise IllegalOrder(
                "H3", f"he touched square {squares.label(self.state.bound)}: end there, or 'fall'"
            )
        altitude = self.plane.altitude + order.rise
        for other in self.occupants(altitude):
            if other.at == at and not self.boxed_in:
                raise IllegalOrder(
                    "P1", f"{self.config.name(other.id)} has moved to that square, at that height"
                )
        return Move(order, self.ending(at, facing, altitude, order.speed))

    def ending(self, at: squares.Square, facing: int, altitude: int, speed: int) -> Plane:
        return replace(
            self.plane, at=at, facing=facing, altitude=altitude, speed=speed, nose="level", target=None
        )

    def judge(self, order: str) -> Move:
        asked, plane = self.fly(self.read(order))
        if asked.escape and not plane.in_hand:
            raise IllegalOrder("P15", "a glider cannot escape")
        plane = targets.name_target(self.config, self.state, plane, asked.nose, asked.target)
        return Move(asked._replace(target=plane.target), plane)

    def named(self, order: MoveOrder, plane: Plane) -> list[MoveOrder]:
        """The order with each target that it could name, the best shot first, and then with none."""

        def worth(aim: targets.Aim) -> float:
            volley = targets.volley(self.config, self.state, aim)
            return volley.expected if volley and not targets.blockers(self.state, aim) else 0

        level = replace(plane, nose="level", target=None)
        aims = sorted(targets.namings(self.config, self.state, level), key=worth, reverse=True)
        choices = [(aim.firer.nose, aim.target.id) for aim in aims]
        return [order._replace(nose=nose, target=target) for nose, target in [*choices, ("level", None)]]

    def preview(self, order: str) -> Json:
        config, (asked, plane) = self.config, self.judge(order)
        after = replace(self.state.with_plane(plane), moved=(*self.state.moved, plane.id))
        aims = [aim for pilot in (True, False) for aim in targets.open_aims(config, after, plane, pilot)]
        leader = self.state.leaders.get(plane.id)
        return plane.position() | {
            "order": self.write(asked),
            "status": plane.status if plane.altitude else "down",
            "path": flight.path_summary(self.plane.at, self.plane.facing, asked.strokes),
            "target": plane.target,
            "escape": asked.escape,
            "namings": [
                {"order": self.write(each), "target": each.target, "nose": each.nose}
                for each in self.named(asked, plane)
            ],
            "outside": config.outside(plane),
            "breaks_formation": bool(leader)
            and not fields.in_formation(fields.pose(plane), fields.pose(after.planes[str(leader)])),
            "shots": targets.summaries(config, after, aims) if plane.altitude else [],
            "exposed_to": targets.threats(config, after, plane) if plane.altitude else [],
        }

    def steer(self, order: str) -> Json:
        return steering.steer(self, order)

    def occupants(self, altitude: int) -> list[Plane]:
        return [each for each in self.settled if each.altitude == altitude]

    @cached_property
    def settled(self) -> list[Plane]:
        return self.state.settled()

    @cached_property
    def boxed_in(self) -> bool:
        """P1: only an aircraft with no other move may end on another. One that is bound may always fall."""
        return not self.state.bound and not any(each.unoccupied.any() for each in self)

    @cached_property
    def settings(self) -> list[tuple[int, int]]:
        if not self.first:
            return list(self.envelope.settings(self.progress, self.limited_by))
        begun = {self.envelope.advance(self.progress, [form]) for form in self.first}
        found = {each for progress in begun for each in self.envelope.settings(progress, self.limited_by)}
        return sorted(found, key=lambda each: (abs(each[1]), each[1], -each[0]))

    def __iter__(self) -> Iterator[Results]:
        return (Results(self, speed, rise) for speed, rise in self.settings)

    def _check_setting(self, speed: int, rise: int) -> None:
        if (speed, rise) not in self._allowed:
            self.begin(MoveOrder(speed, rise))
            raise IllegalOrder("P4", f"{speed} mph with this height does not fit the maneuver")

    @cached_property
    def _allowed(self) -> set[tuple[int, int]]:
        return set(self.settings)

    def at(self, speed: int, notch: int) -> Results:
        self._check_setting(speed, notch - self.plane.altitude)
        return Results(self, speed, notch - self.plane.altitude)

    def hexes(self, speed: int, notch: int) -> list[tuple[int, int]]:
        results = self.at(speed, notch)
        return sorted(set(zip(results.column.tolist(), results.row.tolist(), strict=True)))

    def controls(self) -> list[Json]:
        controls = []
        for rise in sorted(self.envelope.rises(Progress(), None), key=abs):
            for speed in range(self.envelope.top, SLOWEST - 1, -10):
                altitude = self.plane.altitude + rise
                control: Json = {"speed": speed, "notch": altitude, "altitude": altitude}
                try:
                    self._check_setting(speed, rise)
                    if self.state.bound and not len(Results(self, speed, rise).row):
                        raise IllegalOrder(
                            "H3", "no path at this speed and height ends in the square touched"
                        )
                    control["opening"] = self.write(MoveOrder(speed, rise))
                    control["mp"] = self.envelope.squares_left(speed, rise, self.progress)
                    control["straight"] = speed > self.envelope.turn
                except IllegalOrder as refusal:
                    control["refusal"] = {"rule": refusal.rule, "message": refusal.reason}
                controls.append(control)
        return controls

    def gap_to(self, aircraft: str) -> float:
        return (
            fields.range_between(fields.pose(self.plane), fields.pose(self.state.planes[aircraft]))
            / fields.SQUARE
        )

    def table(self, speed: int, rise: int) -> reach.Table:
        envelope, progress = self.envelope, self.progress
        left, feet = envelope.squares_left(speed, rise, progress), max(0, -rise) // 100 * 100
        whole = flight.squares_for(speed, rise) == left == 6
        terms = speed <= envelope.turn, feet, whole
        first = tuple(each for each in self.first if _fits(each, *terms))
        special = () if progress.special else tuple(self.deck[name] for name in self.cards)
        strokes = _strokes(
            special, envelope.sharp_right, terms[0], feet if special else 0, whole and bool(special)
        )
        most = left if whole else max(left, _USUAL_MOST + feet // 100)
        return reach.table(self.plane.facing % 2, progress.may_turn, first, strokes, most)


def _fits(stroke: Stroke, turning: bool, feet: int, whole: bool) -> bool:
    return (turning or not stroke.turning) and stroke.feet <= feet and (whole or not stroke.whole)


@lru_cache(maxsize=512)
def _strokes(
    deck: tuple[Maneuver, ...], sharp_right: bool, turning: bool, feet: int, whole: bool
) -> reach.Strokes:
    """Cards that are only ordinary squares reach nothing new, so they are left out."""
    forms = (form for card in deck if card.kind in ("reversal", "fancy") for form in card.forms(sharp_right))
    strokes = AHEAD, LEFT, RIGHT, *[SHARP_RIGHT] * sharp_right, *forms
    return reach.Strokes(each for each in strokes if _fits(each, turning, feet, whole))
