"""P4-P6: speed, height and the path. P15's glider is here too."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from immelmann.core import squares
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.squares import Square
from immelmann.core.words import count
from immelmann.rules.patrol.maneuvers import Deck, Maneuver, Stroke
from immelmann.rules.patrol.notation import inner_path
from immelmann.rules.patrol.ratings import HEIGHT_STEP, SLOWEST, AircraftCard, Ratings, band
from immelmann.rules.patrol.state import Plane, Progress

MOST_FASTER = 20
GLIDES = range(400, 901)


def squares_for(speed: int, rise: int) -> int:
    """P4"""
    return speed // 10 + max(0, -rise) // 100


def may_follow(stroke: Stroke, may_turn: int, special: bool) -> bool:
    """P5, P6: a turn follows a square, and a move has one maneuver that is not simple."""
    return not (stroke.special and special) and (stroke.squares > 0 or abs(stroke.turn) <= may_turn)


def place_after(at: Square, facing: int, strokes: Sequence[Stroke]) -> tuple[Square, int]:
    for way, turn in (step for stroke in strokes for step in stroke.steps):
        at = at if way is None else squares.ahead(at, facing + way)
        facing = (facing + turn) % 8
    return at, facing


def path_summary(at: Square, facing: int, strokes: Sequence[Stroke]) -> list[Json]:
    """A maneuver's first step bears its name and its cost."""
    path = []
    for stroke in strokes:
        for index, step in enumerate(stroke.steps):
            at, facing = place_after(at, facing, [stroke._replace(steps=(step,))])
            name = stroke.name if not index else "F" if step[0] is not None else "R" if step[1] > 0 else "L"
            cost = 0 if index else stroke.squares
            path.append({"step": name, "cost": cost, "at": list(at), "facing": squares.FACINGS[facing]})
    return path


class Envelope(NamedTuple):
    """What one aircraft can do in this move."""

    plane: Plane
    deck: Deck
    top: int
    turn: int
    climb: int
    dive: int
    ceiling: int
    sharp_right: bool
    cards: tuple[str, ...]  # that it is fit to fly

    @classmethod
    def of(cls, plane: Plane, card: AircraftCard, limits: Ratings, deck: Deck) -> "Envelope":
        if plane.status == "gliding":
            return cls(plane, deck, SLOWEST, SLOWEST, 0, GLIDES[-1], limits.ceiling, card.sharp_right, ())
        here = band(plane.altitude)
        top, strained = max(SLOWEST, limits.top[here]), "no fancy" in plane.sheet.criticals
        cards = tuple(name for name in deck if not (strained and deck[name].kind == "fancy"))
        turn, climb = min(top, limits.turn[here]), limits.climb[here]
        return cls(plane, deck, top, turn, climb, limits.max_dive, limits.ceiling, card.sharp_right, cards)

    def fastest(self, turned: bool) -> int:
        return min(self.plane.speed + MOST_FASTER, self.turn if turned else self.top)

    def rises(self, progress: Progress, limited_by: Maneuver | None) -> range:
        altitude = self.plane.altitude
        if self.plane.status == "gliding":
            return range(-min(self.dive, altitude), 1 - GLIDES[0], HEIGHT_STEP)
        least, most = limited_by.rises(altitude) if limited_by else (None, None)
        lows = [-self.dive, HEIGHT_STEP - altitude, least]
        highs = [self.climb, self.ceiling - altitude, most, -progress.feet or None]
        low, high = ([each for each in bounds if each is not None] for bounds in (lows, highs))
        return range(max(low), min(high) + 1, HEIGHT_STEP)

    def settings(self, progress: Progress, limited_by: Maneuver | None) -> Iterator[tuple[int, int]]:
        """Each speed and rise that can complete a move so begun: level and fast first."""
        for rise in sorted(self.rises(progress, limited_by), key=abs):
            for speed in range(self.fastest(progress.turned), SLOWEST - 1, -10):
                left = self.squares_left(speed, rise, progress)
                if left == 0 or (left > 0 and not progress.whole):
                    yield speed, rise

    def completes(self, progress: Progress, limited_by: Maneuver | None) -> bool:
        """P6: whether some speed and height complete it."""
        if progress.whole:
            return any(self.settings(progress, limited_by))
        rises = self.rises(progress, limited_by)
        return bool(rises) and self.squares_left(self.fastest(progress.turned), rises[0], progress) >= 0

    @staticmethod
    def squares_left(speed: int, rise: int, progress: Progress) -> int:
        return squares_for(speed, rise) - progress.forfeits - progress.squares

    def check_speed(self, speed: int, turned: bool) -> None:
        if self.plane.status == "gliding" and speed != SLOWEST:
            raise IllegalOrder("P15", f"a glider flies at {SLOWEST} mph, not {speed}")
        if speed % 10 or speed < SLOWEST:
            raise IllegalOrder("P4", f"speed goes in tens from {SLOWEST} mph, so not {speed}")
        if speed > self.top:
            raise IllegalOrder("P4", f"{speed} mph is over the Top speed at this height, {self.top}")
        if speed > self.plane.speed + MOST_FASTER:
            raise IllegalOrder(
                "P4", f"speed may rise by {MOST_FASTER} mph, not from {self.plane.speed} to {speed}"
            )
        if turned and speed > self.turn:
            raise IllegalOrder(
                "P4", f"a move that turns may not pass the Turn speed of {self.turn}, and is at {speed}"
            )

    def check_rise(self, rise: int, progress: Progress, limited_by: Maneuver | None) -> None:
        if rise in self.rises(progress, limited_by):
            return
        altitude = self.plane.altitude
        if rise % HEIGHT_STEP:
            raise IllegalOrder("P1", f"height goes in steps of {HEIGHT_STEP} ft, so not {abs(rise)}")
        if self.plane.status == "gliding":
            raise IllegalOrder("P15", f"a glider dives {GLIDES[0]} to {min(GLIDES[-1], altitude)} ft")
        if rise > self.climb:
            raise IllegalOrder(
                "P4", f"the most that it can climb at this height is {self.climb} ft, not {rise}"
            )
        if -rise > self.dive:
            raise IllegalOrder("P4", f"the most that it can dive is {self.dive:,} ft, not {-rise:,}")
        if not HEIGHT_STEP <= altitude + rise <= self.ceiling:
            raise IllegalOrder(
                "P4", f"it must stay between {HEIGHT_STEP} ft and its ceiling of {self.ceiling:,}"
            )
        if progress.feet and -rise < progress.feet:
            raise IllegalOrder(
                "P6", f"its maneuver drops {progress.feet} ft, so the move must dive that much"
            )
        assert limited_by
        raise IllegalOrder(
            "P6", f"the {limited_by.name} card binds the move: {limits_text(limited_by, altitude)}"
        )

    def advance(self, progress: Progress, strokes: Sequence[Stroke]) -> Progress:
        for stroke in strokes:
            self._check(stroke, progress)
            progress = Progress(
                progress.squares + stroke.squares,
                progress.forfeits + stroke.forfeits,
                progress.feet + stroke.feet,
                progress.turned or stroke.turning,
                progress.special or stroke.special,
                progress.whole or stroke.whole,
                stroke.may_turn,
            )
        return progress

    def turns(self, eighths: int) -> bool:
        return abs(eighths) == 1 or (eighths == 2 and self.sharp_right)

    def _check(self, stroke: Stroke, progress: Progress) -> None:
        if not stroke.squares and not self.turns(stroke.turn):
            most = "45 degrees left or 90 right" if self.sharp_right else "45 degrees"
            raise IllegalOrder("P5", f"it turns at most {most} in a square, not {stroke.name}")
        if stroke.is_card and stroke.name not in self.cards:
            why = "a glider flies no maneuver" if not self.cards else f"its wings cannot take a {stroke.name}"
            raise IllegalOrder("P15", why)
        if not may_follow(stroke, progress.may_turn, progress.special):
            if stroke.special:
                raise IllegalOrder(
                    "P6", f"a move holds one maneuver that is not simple, so no {stroke.name} too"
                )
            raise IllegalOrder(
                "P5", f"{stroke.name} cannot come here: step into a square, and then turn once"
            )
        if stroke.squares and (progress.whole or (stroke.whole and progress.squares)):
            raise IllegalOrder("P6", "a circle of six squares must be the whole move")
        if stroke.is_card and self.deck[stroke.name].any_path:
            self.advance(Progress(), inner_path(stroke))

    def check_squares(self, speed: int, rise: int, progress: Progress) -> None:
        if left := self.squares_left(speed, rise, progress):
            gives = f"{speed} mph{f' and a dive of {-rise:,} ft give' if rise < 0 else ' gives'}"
            total = count(progress.squares + left, "square")
            raise IllegalOrder("P4", f"{gives} {total}, and the move flies {progress.squares}")


def limits_text(card: Maneuver, altitude: int) -> str:
    least, most = card.rises(altitude)
    if least is None:
        return f"dive {-most} ft or more" if most and most < 0 else f"climb up to {most} ft, or dive"
    if most is None:
        return f"climb {least} ft or more"
    return (
        f"up to {most} ft either way" if most == -least else f"climb up to {most} ft, or dive up to {-least}"
    )


def shortened(strokes: Sequence[Stroke], deck: Deck) -> tuple[Stroke, ...]:
    """P6: a circle may be written in full and flown as six squares, if that is the whole move."""
    if [stroke.name for stroke in strokes] == ["circle"]:
        return (deck["circle"].form(strokes[0].side, deck["circle"].sizes[0]),)
    return tuple(strokes)
