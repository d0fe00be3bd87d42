"""F1-F11: Richard Burley's Five-Second Game."""

from dataclasses import replace
from typing import Any

import msgspec

from immelmann.core.charts import Charts
from immelmann.core.errors import IllegalOrder
from immelmann.core.parts import BaseTransition
from immelmann.core.variants import Variant, wrap
from immelmann.rules.richthofen.damage import Critical, Damage, halved
from immelmann.rules.richthofen.flight import START, Budget, Cursor, Flight, one_hexside_at_an_edge
from immelmann.rules.richthofen.gunnery import Gunnery
from immelmann.rules.richthofen.notation import HEX_STEPS, TURNS, Step
from immelmann.rules.richthofen.parts import Parts
from immelmann.rules.richthofen.ratings import Ratings, Scale
from immelmann.rules.richthofen.state import Burst, Plane, State

ABOUT = Variant(
    "five-second",
    "Five-Second Game",
    "Turns last half as long, so the pursued has no time to turn round and shoot back.",
    "By Richard J. Burley",
    clashes={"basic": "five seconds rescale sighting and criticals, which the Basic Game lacks"},
)
CRITICAL_NEEDS = 4  # or more, on one die


def _half_up(number: int) -> int:
    return -(-number // 2)


class HalfScale(Scale):
    """F1-F3, F7 and F11: halves speeds, heights and points, and doubles boxes and turns."""

    def ratings(self, ratings: Ratings) -> Ratings:
        usual = super().ratings(ratings)
        return msgspec.structs.replace(
            usual,
            max_speed=_half_up(usual.max_speed),  # F1
            min_speed=max(1, usual.min_speed // 2),  # F2
            dive_speed=max(1, usual.dive_speed // 2),
            overdive_speed=max(1, usual.overdive_speed // 2),
            max_climb=halved(usual.max_climb),  # F3
            max_dive=halved(usual.max_dive),
            max_damage=2 * usual.max_damage,  # F7
            ammo=2 * usual.ammo,
            rear_ammo=2 * usual.rear_ammo,
        )

    def mp(self, mp: int) -> int:
        return _half_up(super().mp(mp))

    def boxes(self, boxes: int) -> int:
        return 2 * super().boxes(boxes)

    def turns(self, turns: int) -> int:
        return 2 * super().turns(turns)

    def points(self, points: int) -> float:
        return super().points(points) / 2


def ended_by_entering_a_hex(plane: Plane) -> bool:
    """F6: return whether the aircraft's last move ended by entering a hex, with no turn there."""
    trail = plane.trail
    if trail is None or trail.steps[-1] in TURNS:
        return False
    if trail.steps[-1] in HEX_STEPS:
        return True
    # The move was a maneuver card and nothing else.
    return plane.at != trail.at and plane.facing == trail.facing


class ShortFlight(Flight):
    """F6: at speed 1, or when a climb leaves 1 MP, an aircraft turns at most one hexside in a hex."""

    def level_speed(self, plane: Plane, limits: Ratings, speed: int | None) -> int:
        if plane.speed > limits.max_speed:
            # A game stored under revision 1 may hold an aircraft that has yet to slow down for F8.
            limits = msgspec.structs.replace(limits, max_speed=max(limits.max_speed, limits.min_speed))
            plane = msgspec.structs.replace(plane, speed=limits.max_speed)
        return super().level_speed(plane, limits, speed)

    def budget(self, plane: Plane, limits: Ratings, mp: int, dive_hexes: int) -> Budget:
        budget = super().budget(plane, limits, mp, dive_hexes)
        if mp != 1:
            return budget
        if ended_by_entering_a_hex(plane) and not dive_hexes:
            return msgspec.structs.replace(budget, turns_first=False, forced=("L", "R"))
        return one_hexside_at_an_edge(plane, budget)

    def turn_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        if budget.mp != 1:
            return super().turn_cost(budget, cursor, turn)
        if len(turn) > 1:
            raise IllegalOrder(
                "F6", "at speed 1, or with 1 MP, an aircraft turns at most one hexside in a hex"
            )
        if cursor.last == START and budget.total == 1 and not (budget.forced or budget.turns_first):
            raise IllegalOrder(
                "F6", "a move of 1 MP may turn in place only if the last move ended with a hex and no turn"
            )
        cost = super().turn_cost(budget, cursor, turn)
        if cursor.spent + cost > budget.total:
            raise IllegalOrder("F6", f"this turn costs {cost} MP, and the move has too few left")
        return cost


class HalfBoxDamage(Damage):
    """F8: an aircraft slows at the first hit past the half line, and at every fourth hit after it."""

    def losses(self, card: Ratings, hits: int) -> int:
        line = card.max_damage // 2
        return max(0, -(-(hits - line) // 4))


class ConfirmingGunnery(Gunnery):
    """F10: a critical stands only on a further die."""

    def critical_stands(self, transition: BaseTransition[Any, State], burst: Burst) -> bool:
        die = transition.dice.roll()
        stands = die >= CRITICAL_NEEDS
        text = f"The critical {'is confirmed' if stands else 'comes to nothing'}."
        detail = f"Rolled {die}, needed {CRITICAL_NEEDS} or more."
        transition.log("confirm", "F10", text, burst.target, detail=detail, dice=[die], stands=stands)
        return stands and super().critical_stands(transition, burst)


def _converted(critical: Critical) -> Critical:
    """F10: return a critical with half the loss of speed, or twice the moves of fuel."""
    amounts = {"engine": _half_up(critical.amount), "tank": 2 * critical.amount}
    return critical._replace(amount=amounts.get(critical.effect, critical.amount))


def apply(parts: Parts, charts: Charts) -> Parts:
    criticals = {roll: _converted(each) for roll, each in parts.damage.criticals.items()}
    critical_chance = parts.gunnery.critical_chance * (7 - CRITICAL_NEEDS) / 6
    return replace(
        parts,
        scale=wrap(parts.scale, HalfScale),
        flight=wrap(parts.flight, ShortFlight, speed_change=1, overdive=100, sink=50),  # F4, F5, F11
        sighting=replace(parts.sighting, mp=1),  # F9
        gunnery=wrap(parts.gunnery, ConfirmingGunnery, critical_chance=critical_chance),
        damage=wrap(parts.damage, HalfBoxDamage, criticals=criticals),
        tabulable=(*parts.tabulable, ShortFlight, ConfirmingGunnery),
    )
