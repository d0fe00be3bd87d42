"""R3-R9, and how a glider flies (R17).

`Flight.setting` judges a speed and height, which give a Budget. `Flight.step` spends it. A played path and
the tables of all paths both go through these two, so no rule of flight is written anywhere else.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from immelmann.core import hexes
from immelmann.core.charts import Chart
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex, Offset
from immelmann.core.words import count
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.notation import (
    AHEAD,
    DIVE,
    EXIT,
    HEX_STEPS,
    TURNS,
    MoveOrder,
    Step,
    read_move,
    write_move,
)
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.state import Plane

START, TURNED = "start", "turned"
OVERDIVE_FAILS = 2  # this or less on one die


class Budget(Struct, frozen=True, cache_hash=True):
    """All that decides which paths can be flown, wherever they start."""

    mp: int  # before the dive's extra MP
    dive_hexes: int
    turns: tuple[tuple[Step, int], ...]  # each turn that is allowed, and its cost
    turns_first: bool = False
    forced: tuple[Step, ...] = ()  # it faces off the board and cannot pay to turn

    banks: tuple[tuple[Step, int], ...] = ()  # what a turn costs as the second or third of a bank

    @property
    def total(self) -> int:
        return self.mp + self.dive_hexes


class Setting(Struct, frozen=True):
    speed: int
    rise: int
    budget: Budget
    overdive: bool = False

    @property
    def risk(self) -> float:
        return OVERDIVE_FAILS / 6 if self.overdive else 0.0


class Cursor(NamedTuple):
    """How far a path has got."""

    spent: int = 0
    dived: int = 0
    last: str = START  # or AHEAD, DIVE, EXIT, TURNED
    bank: int = 0  # hexsides turned one way in successive hexes, for a flight model that counts them


class Leg(NamedTuple):
    """A step, what it cost, and where it left the aircraft."""

    step: Step
    cost: int
    at: Hex
    facing: int


def hundreds(metres: int) -> int:
    """One for each 100 m or part."""
    return -(-abs(metres) // 100)


def read_schedules(chart: Chart) -> dict[str, dict[Step, int]]:
    """R5: the hexsides turned in one hex add up."""
    sides = {"L": "left", "R": "right"}
    return {
        name: {
            turn: sum(int(chart.row(name)[f"{sides[turn[0]]}{n + 1}"]) for n in range(len(turn)))
            for turn in TURNS
        }
        for name in "ABCDE"
    }


@dataclass(frozen=True, eq=False)
class Flight:
    schedules: Mapping[str, Mapping[Step, int]]
    speed_change: int = 2
    overdive: int = 200
    sink: int = 100

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every step that a path might hold, the plainest first."""
        return (AHEAD, DIVE, *TURNS, EXIT)

    def motion(self, step: Step) -> tuple[Offset, int]:
        """Where a step leads as the pilot sees it, and the hexsides that it turns clockwise."""
        return (hexes.DIRECTIONS[0] if step in HEX_STEPS else (0, 0)), TURNS.get(step, 0)

    def after(self, step: Step, at: Hex, facing: int) -> tuple[Hex, int]:
        across, down, facing = _stride(self, step, at[0] % 2, facing)
        return (at[0] + across, at[1] + down), facing

    def read(self, order: str) -> MoveOrder:
        return read_move(order)

    def write(self, setting: Setting, steps: Iterable[Step]) -> str:
        return write_move(setting.speed, setting.rise, tuple(steps))

    def setting(self, plane: Plane, limits: Ratings, speed: int | None, rise: int | None) -> Setting:
        """Judge the speed and the change of height that open a move. None is what the order leaves out."""
        gliding = plane.status == "gliding"
        if rise is None:
            rise = -self.sink if gliding else 0
        self.check_height(plane, limits, rise)
        sinking = gliding and rise == -self.sink
        overdive = not sinking and -rise > limits.max_dive
        if gliding:
            speed = self.gliding_speed(limits, speed)
        elif overdive:
            speed = self.overdive_speed(plane, limits, speed)
        elif rise < 0:
            speed = self.diving_speed(plane, limits, speed)
        else:
            speed = self.level_speed(plane, limits, speed)
        mp, dive_hexes = (speed, 0) if sinking else self.movement_points(limits, speed, rise)
        return Setting(speed, rise, self.budget(plane, limits, mp, dive_hexes), overdive)

    def rises(self, limits: Ratings) -> Iterable[int]:
        """Every change of height that might be allowed."""
        deepest = max(limits.max_dive + self.overdive, self.sink)
        return range(-deepest, limits.max_climb + 1, board.HEIGHT_STEP)

    def check_height(self, plane: Plane, limits: Ratings, rise: int) -> None:
        end = plane.altitude + rise
        if rise % board.HEIGHT_STEP:
            raise IllegalOrder("R1", f"height goes in steps of {board.HEIGHT_STEP} m, not {abs(rise)} m")
        if end < board.LOWEST:
            raise IllegalOrder("R1", f"no aircraft flies below {board.LOWEST} m; this dive ends at {end} m")
        if plane.status == "gliding":
            deepest = max(limits.max_dive, self.sink)
            if not self.sink <= -rise <= deepest:
                raise IllegalOrder("R17", f"this glider loses {self.sink} to {deepest} m a move")
        elif rise > limits.max_climb:
            raise IllegalOrder("R6", f"a climb of {rise} m is over the limit of {limits.max_climb} m")
        elif rise > 0 and end > limits.ceiling:
            raise IllegalOrder("R6", f"{end} m is above the ceiling of {limits.ceiling} m")
        elif -rise > limits.max_dive + self.overdive:
            beyond = f", or {limits.max_dive + self.overdive} m in an overdive" if self.overdive else ""
            raise IllegalOrder(
                "R8" if self.overdive else "R7",
                f"a dive of {-rise} m is over the limit of {limits.max_dive} m{beyond}",
            )

    def level_speed(self, plane: Plane, limits: Ratings, speed: int | None) -> int:
        """R3."""
        speed = plane.speed if speed is None else speed
        if not limits.min_speed <= speed <= limits.max_speed:
            raise IllegalOrder(
                "R3", f"speed {speed} is outside the limits of {limits.min_speed} to {limits.max_speed}"
            )
        if abs(speed - plane.speed) > self.speed_change:
            raise IllegalOrder(
                "R3", f"speed changes by at most {self.speed_change}, not from {plane.speed} to {speed}"
            )
        return speed

    def diving_speed(self, plane: Plane, limits: Ratings, speed: int | None) -> int:
        """R7."""
        if speed is None:
            speed = min(plane.speed, limits.dive_speed)
        if speed > limits.dive_speed:
            raise IllegalOrder("R7", f"a dive is flown at speed {limits.dive_speed} or less, not {speed}")
        if limits.min_speed <= speed == limits.dive_speed < plane.speed:
            return speed
        return self.level_speed(plane, limits, speed)

    def overdive_speed(self, plane: Plane, limits: Ratings, speed: int | None) -> int:
        """R8."""
        exact = min(limits.overdive_speed, limits.max_speed)
        if speed is None:
            speed = min(plane.speed, exact)
        if speed != exact:
            raise IllegalOrder(
                "R8", f"a dive past {limits.max_dive} m is an overdive, flown at speed {exact}, not {speed}"
            )
        return speed if limits.min_speed <= speed <= plane.speed else self.level_speed(plane, limits, speed)

    def gliding_speed(self, limits: Ratings, speed: int | None) -> int:
        """R17."""
        if speed not in (None, limits.min_speed):
            raise IllegalOrder("R17", f"this glider flies at speed {limits.min_speed}, not {speed}")
        return limits.min_speed

    def movement_points(self, limits: Ratings, speed: int, rise: int) -> tuple[int, int]:
        """R6 and R7: the MP left after a climb, and the number of dive hexes."""
        if rise > 0:
            left = speed - hundreds(rise)
            if left < limits.min_speed:
                raise IllegalOrder(
                    "R6",
                    f"a climb of {rise} m costs {hundreds(rise)} MP, which leaves {left} of {speed}: "
                    f"under the minimum speed of {limits.min_speed}",
                )
            return left, 0
        if hundreds(rise) > speed:
            raise IllegalOrder("R7", f"speed {speed} cannot pay for {hundreds(rise)} dive hexes")
        return speed, hundreds(rise)

    def widest_turn(self, plane: Plane) -> int:
        return 1 if plane.status == "gliding" else 3

    def budget(self, plane: Plane, limits: Ratings, mp: int, dive_hexes: int) -> Budget:
        turns = _turns(self, limits.schedule, plane.turn_penalty, self.widest_turn(plane))
        if not board.faces_off(plane.at, plane.facing):
            return Budget(mp, dive_hexes, turns)
        # R9
        if any(cost + 1 <= mp and _faces_in(plane, turn) for turn, cost in turns):
            return Budget(mp, dive_hexes, turns, turns_first=True)
        return Budget(mp, dive_hexes, turns, forced=shortest_turns_inward(plane))

    def step(self, budget: Budget, cursor: Cursor, step: Step) -> Cursor:
        """Take one step. Whether the path is within its MP, and on the board, is judged apart."""
        spent, dived, last, _ = cursor
        if last == EXIT:
            raise IllegalOrder("R9", "'exit' is the last step of a move")
        if step in TURNS:
            spent += self.turn_cost(budget, cursor, step)
        else:
            spent += 1
        if step == DIVE:
            dived += 1
            if dived > budget.dive_hexes:
                raise IllegalOrder(
                    "R7", f"this move has {count(budget.dive_hexes, 'dive hex', 'dive hexes')}"
                )
        elif step == AHEAD and 0 < dived < budget.dive_hexes:
            raise IllegalOrder("R7", f"the {budget.dive_hexes} dive hexes must be consecutive")
        if spent > budget.mp and cursor.dived < budget.dive_hexes:
            raise IllegalOrder(
                "R7",
                f"only {budget.mp} MP may be spent until all of the "
                f"{count(budget.dive_hexes, 'dive hex', 'dive hexes')} have been entered",
            )
        return Cursor(spent, dived, TURNED if step in TURNS else step)

    def turn_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        if cursor.last == TURNED:
            raise IllegalOrder("R4", "an aircraft turns once in a hex")
        if cursor.last == START and budget.forced:
            if turn not in budget.forced:
                raise IllegalOrder(
                    "R9", f"it cannot pay to turn first, so its whole move is {' or '.join(budget.forced)}"
                )
            return budget.mp
        cost = self.schedule_cost(budget, cursor, turn)
        if cursor.last != START:
            return max(0, cost - 1) if cursor.last == DIVE else cost
        if not budget.turns_first:
            raise IllegalOrder("R4", "the first hex is the one straight ahead")
        return cost + 1

    def schedule_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        cost = dict(budget.turns).get(turn)
        if cost is None:
            raise IllegalOrder("R17", "a glider turns at most one hexside in a hex")
        return cost

    def check_finished(self, budget: Budget, cursor: Cursor) -> None:
        if cursor.dived != budget.dive_hexes:
            raise IllegalOrder(
                "R7",
                f"this dive takes {count(budget.dive_hexes, 'dive hex', 'dive hexes')}, not {cursor.dived}",
            )
        if cursor.spent > budget.total or (cursor.spent < budget.total and cursor.last != EXIT):
            raise IllegalOrder(
                "R3", f"this path spends {cursor.spent} MP, but the move must spend exactly {budget.total}"
            )

    def mark_dive(self, budget: Budget, steps: Sequence[Step]) -> list[Step]:
        """With no D in the order, the dive starts in the first hex."""
        marked = list(steps)
        if DIVE not in steps:
            for index in [i for i, step in enumerate(steps) if step == AHEAD][: budget.dive_hexes]:
                marked[index] = DIVE
        return marked

    def walk(self, plane: Plane, budget: Budget, steps: Sequence[Step]) -> tuple[Cursor, list[Leg]]:
        cursor, at, facing = Cursor(), plane.at, plane.facing
        legs = []
        for step in steps:
            before, cursor = cursor.spent, self.step(budget, cursor, step)
            at, facing = self.after(step, at, facing)
            legs.append(Leg(step, cursor.spent - before, at, facing))
        return cursor, legs

    def fly(self, plane: Plane, budget: Budget, steps: Sequence[Step]) -> list[Leg]:
        """Judge a whole path."""
        cursor, legs = self.walk(plane, budget, self.mark_dive(budget, steps))
        self.check_finished(budget, cursor)
        check_edges(legs)
        return legs


@lru_cache(maxsize=4096)
def _stride(flight: Flight, step: Step, parity: int, facing: int) -> tuple[int, int, int]:
    way, turn = flight.motion(step)
    column, row = hexes.shift((parity, 0), *hexes.as_seen(way, -facing))
    return column - parity, row, (facing + turn) % 6


@lru_cache(maxsize=256)
def _turns(flight: Flight, schedule: str, penalty: int, widest: int) -> tuple[tuple[Step, int], ...]:
    return tuple((turn, flight.schedules[schedule][turn] + penalty) for turn in TURNS if len(turn) <= widest)


def _faces_in(plane: Plane, turn: Step) -> bool:
    return not board.faces_off(plane.at, (plane.facing + TURNS[turn]) % 6)


def shortest_turns_inward(plane: Plane) -> tuple[Step, ...]:
    inward = [turn for turn in TURNS if _faces_in(plane, turn)]
    return tuple(turn for turn in inward if len(turn) == min(map(len, inward)))


def check_edges(legs: Sequence[Leg]) -> None:
    """R9."""
    for leg in legs:
        if not board.holds(leg.at):
            raise IllegalOrder("R9", "the path leaves the board; to leave for good, end it with 'exit'")
        if leg.step == EXIT and not board.faces_off(leg.at, leg.facing):
            raise IllegalOrder(
                "R9", f"'exit' flies straight off an edge, but {hexes.label(leg.at)} faces none"
            )
