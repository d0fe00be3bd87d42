"""R3-R9 and R17: what an aircraft may fly in open sky.

`Flight.setting` judges a speed and a change of height, which give a `Budget`, and `Flight.step` spends that.
An order's path and the tables of all paths both go through those two. Where a move may stop among other
aircraft (R4) is in `mover.py`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex, Offset
from immelmann.core.house_rules.in_force import NO_RULES, RulesInForce
from immelmann.core.words import count
from immelmann.rules.richthofen import board, notation
from immelmann.rules.richthofen.conditions import cost_under, turn_refusal
from immelmann.rules.richthofen.notation import AHEAD, DIVE, EXIT, HEX_STEPS, TURNS, MoveOrder, Step
from immelmann.rules.richthofen.ratings import Ratings
from immelmann.rules.richthofen.state import Plane

START, TURNED = "start", "turned"


class Budget(Struct, frozen=True, cache_hash=True):
    """All that decides which paths can be flown, wherever they start. A variant may put a `Slot` on it.

    `mp` leaves out the extra MP that the `dive_hexes` earn. `turns` has each turn that is allowed, with its
    cost. An aircraft that faces off the board may turn before its first hex if `turns_first` is set, and
    otherwise may spend its whole move on one of the `forced` turns (R9). `turn_rules` are the house rules
    that may change or forbid this move's turns.
    """

    mp: int
    dive_hexes: int
    turns: tuple[tuple[Step, int], ...]
    turns_first: bool = False
    forced: tuple[Step, ...] = ()
    turn_rules: RulesInForce = NO_RULES

    @property
    def total(self) -> int:
        return self.mp + self.dive_hexes


class Setting(Struct, frozen=True):
    """A legal speed and change of height, and the budget that they give.

    `rise` is in metres, and is negative for a dive. `risk` is the chance that an overdive destroys the
    aircraft.
    """

    speed: int
    rise: int
    budget: Budget
    risk: float = 0.0


class Cursor(Struct, frozen=True):
    """How far a path has got: the MP spent, the dive hexes entered, and the kind of the last step.

    `last` is START, AHEAD, DIVE, EXIT or TURNED. A variant that must remember more may put a `Slot` on it.
    """

    spent: int = 0
    dived: int = 0
    last: str = START


class Leg(NamedTuple):
    """One step of a path, with its cost in MP and the hex and facing in which it leaves the aircraft."""

    step: Step
    cost: int
    at: Hex
    facing: int


def hundreds(metres: int) -> int:
    """Return 1 for each 100 m of a change of height, or part of it."""
    return -(-abs(metres) // 100)


def read_schedules(chart: Chart) -> dict[str, dict[Step, int]]:
    """R5: return the MP for each turn on each schedule. The chart's figures for its hexsides add up."""
    sides = {"L": "left", "R": "right"}
    return {
        name: {
            turn: sum(int(chart.row(name)[f"{sides[turn[0]]}{n + 1}"]) for n in range(len(turn)))
            for turn in TURNS
        }
        for name in chart.rows
    }


@dataclass(frozen=True, eq=False)
class Flight:
    """The part that says which speeds, heights and steps may be flown.

    Speed changes by at most `speed_change` (R3). An overdive goes up to `overdive` metres too far, and
    destroys the aircraft on a die of `overdive_fails` or less (R8). A glider loses `sink` metres a move
    (R17). `turn_rules` are the house rules about turns. They reach a path only through its budget.

    A variant that allows more must also widen `speeds`, `rises` or `steps`, since listings try only those. A
    step may not move the aircraft by more hexes than the MP that it costs.
    """

    schedules: Mapping[str, Mapping[Step, int]]
    speed_change: int = 2
    overdive: int = 200
    overdive_fails: int = 2
    sink: int = 100
    turn_rules: RulesInForce = NO_RULES

    @property
    def steps(self) -> tuple[Step, ...]:
        """Return every step that a path might hold, the plainest first."""
        return (AHEAD, DIVE, *TURNS, EXIT)

    def motion(self, step: Step) -> tuple[Offset, int]:
        """Return where a step leads as the pilot sees it, and the hexsides that it turns clockwise."""
        return (hexes.DIRECTIONS[0] if step in HEX_STEPS else (0, 0)), TURNS.get(step, 0)

    def displacement(self, step: Step, facing: int) -> tuple[Offset, int]:
        """Return where a step from this facing leads on the board's own axes, and the facing after it."""
        way, turn = self.motion(step)
        return hexes.as_seen(way, -facing), (facing + turn) % 6

    def after(self, step: Step, at: Hex, facing: int) -> tuple[Hex, int]:
        """Return the hex and facing after a step.

        To change where steps lead, a variant overrides `motion`.
        """
        (q, r), facing = self.displacement(step, facing)
        return hexes.shift(at, q, r), facing

    def read(self, order: str) -> MoveOrder:
        return notation.read_move(order)

    def write(self, setting: Setting, steps: Iterable[Step]) -> str:
        return self.write_move(setting.speed, setting.rise, tuple(steps))

    def write_move(self, speed: int, rise: int, steps: tuple[Step, ...]) -> str:
        return notation.write_move(speed, rise, steps)

    def setting(self, plane: Plane, limits: Ratings, speed: int | None, rise: int | None) -> Setting:
        """Judge the speed and the change of height that open a move, or raise `IllegalOrder`.

        None stands for what the order leaves out. `limits` are the ratings as damage has left them.
        """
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
        risk = self.overdive_fails / 6 if overdive else 0.0
        if self.turn_rules:
            plane = replace(plane, speed=speed)  # A house rule goes by this move's speed, and not the last's.
        return Setting(speed, rise, self.budget(plane, limits, mp, dive_hexes), risk)

    def settings(
        self, plane: Plane, ratings: Ratings, limits: Ratings
    ) -> Iterator[tuple[int, int, Setting | IllegalOrder]]:
        """Yield each speed and rise that might be allowed, with its setting or the reason why it is refused.

        The level and the fast come first, since a search for any legal move ends soonest there.
        """
        for rise, speed in product(sorted(self.rises(limits), key=abs), self.speeds(ratings)):
            try:
                yield speed, rise, self.setting(plane, limits, speed, rise)
            except IllegalOrder as refusal:
                yield speed, rise, refusal

    def speeds(self, ratings: Ratings) -> Iterable[int]:
        """Return every speed that might be allowed, the fastest first."""
        return range(max(ratings.max_speed, ratings.min_speed), ratings.min_speed - 1, -1)

    def rises(self, limits: Ratings) -> Iterable[int]:
        """Return every change of height that might be allowed, in metres."""
        deepest = max(limits.max_dive + self.overdive, self.sink)
        return range(-deepest, limits.max_climb + 1, board.HEIGHT_STEP)

    def check_height(self, plane: Plane, limits: Ratings, rise: int) -> None:
        """R1, R6-R8 and R17: raise `IllegalOrder` if the aircraft may not change its height by so much."""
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
            limit = f"a dive of {-rise} m is over the limit of {limits.max_dive} m"
            raise IllegalOrder("R8" if self.overdive else "R7", limit + beyond)

    def level_speed(self, plane: Plane, limits: Ratings, speed: int | None) -> int:
        """R3: return the speed of a move that does not dive, or raise `IllegalOrder`."""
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
        """R7: return the speed of a dive.

        An aircraft may drop straight to `dive_speed` from any higher one.
        """
        if speed is None:
            speed = min(plane.speed, limits.dive_speed)
        if speed > limits.dive_speed:
            raise IllegalOrder("R7", f"a dive is flown at speed {limits.dive_speed} or less, not {speed}")
        if limits.min_speed <= speed == limits.dive_speed < plane.speed:
            return speed
        return self.level_speed(plane, limits, speed)

    def overdive_speed(self, plane: Plane, limits: Ratings, speed: int | None) -> int:
        """R8: return the speed of an overdive, which is the only one allowed."""
        exact = min(limits.overdive_speed, limits.max_speed)
        if speed is None:
            speed = min(plane.speed, exact)
        if speed != exact:
            raise IllegalOrder(
                "R8", f"a dive past {limits.max_dive} m is an overdive, flown at speed {exact}, not {speed}"
            )
        return speed if limits.min_speed <= speed <= plane.speed else self.level_speed(plane, limits, speed)

    def gliding_speed(self, limits: Ratings, speed: int | None) -> int:
        """R17: return the speed of a glider, which is its least."""
        if speed not in (None, limits.min_speed):
            raise IllegalOrder("R17", f"this glider flies at speed {limits.min_speed}, not {speed}")
        return limits.min_speed

    def movement_points(self, limits: Ratings, speed: int, rise: int) -> tuple[int, int]:
        """R6 and R7: return the MP that are left after any climb, and the number of dive hexes."""
        if rise > 0:
            left = speed - hundreds(rise)
            if left < limits.min_speed:
                costs = f"a climb of {rise} m costs {hundreds(rise)} MP, which leaves {left} of {speed}"
                raise IllegalOrder("R6", f"{costs}: under the minimum speed of {limits.min_speed}")
            return left, 0
        if hundreds(rise) > speed:
            raise IllegalOrder("R7", f"speed {speed} cannot pay for {hundreds(rise)} dive hexes")
        return speed, hundreds(rise)

    def widest_turn(self, plane: Plane) -> int:
        """R4 and R17: return the most hexsides that the aircraft may turn in one hex."""
        return 1 if plane.status == "gliding" else 3

    def turn_costs(self, schedule: str, penalty: int, widest: int) -> tuple[tuple[Step, int], ...]:
        """R5 and R16: return each turn of up to so many hexsides, with its cost in MP."""
        costs = self.schedules[schedule]
        return tuple((turn, costs[turn] + penalty) for turn in TURNS if len(turn) <= widest)

    def turn_rules_for(self, aircraft: str, hits: int, speed: int) -> RulesInForce:
        """Return the house rules for the turns of an aircraft that has so many hits and flies so fast."""
        return self.turn_rules.given(id=aircraft, hits=hits, speed=speed)

    def budget(self, plane: Plane, limits: Ratings, mp: int, dive_hexes: int) -> Budget:
        """Return the budget of a move with these MP and dive hexes."""
        turns = self.turn_costs(limits.schedule, plane.turn_penalty, self.widest_turn(plane))
        rules = self.turn_rules_for(plane.id, plane.hits, plane.speed) if self.turn_rules else NO_RULES
        if not board.faces_off(plane.at, plane.facing):
            return Budget(mp, dive_hexes, turns, turn_rules=rules)
        inward = [turn for turn in TURNS if _faces_in(plane, turn) and not turn_refusal(rules, turn)]
        # R9: it may turn first if it can pay to face inward, and otherwise that turn is its whole move.
        if any(turn in inward and cost_under(rules, turn, cost) + 1 <= mp for turn, cost in turns):
            return Budget(mp, dive_hexes, turns, turns_first=True, turn_rules=rules)
        shortest = tuple(turn for turn in inward if len(turn) == min(map(len, inward)))
        return Budget(mp, dive_hexes, turns, forced=shortest, turn_rules=rules)

    def step(self, budget: Budget, cursor: Cursor, step: Step) -> Cursor:
        """Take one step, or raise `IllegalOrder`. The total MP and the board's edges are judged apart."""
        if cursor.last == EXIT:
            raise IllegalOrder("R9", "'exit' is the last step of a move")
        spent = cursor.spent + (self.turn_cost(budget, cursor, step) if step in TURNS else 1)
        dived = cursor.dived + 1 if step == DIVE else cursor.dived
        if dived > budget.dive_hexes:
            raise IllegalOrder("R7", f"this move has {_dive_hexes(budget)}")
        if step == AHEAD and 0 < dived < budget.dive_hexes:
            raise IllegalOrder("R7", f"the {budget.dive_hexes} dive hexes must be consecutive")
        if spent > budget.mp and cursor.dived < budget.dive_hexes:
            until = f"until all of the {_dive_hexes(budget)} have been entered"
            raise IllegalOrder("R7", f"only {budget.mp} MP may be spent {until}")
        return Cursor(spent, dived, TURNED if step in TURNS else step)

    def turn_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        """R4, R7 and R9: return the MP for a turn at this point of a path, or raise `IllegalOrder`."""
        if cursor.last == TURNED:
            raise IllegalOrder("R4", "an aircraft turns once in a hex")
        rules = budget.turn_rules
        if rules and (refusal := turn_refusal(rules, turn)):
            raise refusal
        if cursor.last == START and budget.forced:
            if turn not in budget.forced:
                raise IllegalOrder(
                    "R9", f"it cannot pay to turn first, so its whole move is {' or '.join(budget.forced)}"
                )
            return budget.mp
        cost = self.schedule_cost(budget, cursor, turn)
        if rules:
            cost = cost_under(rules, turn, cost)
        if cursor.last != START:
            return max(0, cost - 1) if cursor.last == DIVE else cost
        if not budget.turns_first:
            raise IllegalOrder("R4", "the first hex is the one straight ahead")
        return cost + 1

    def schedule_cost(self, budget: Budget, cursor: Cursor, turn: Step) -> int:
        """R5: return the schedule's MP for a turn, before a dive or an edge changes that."""
        for allowed, cost in budget.turns:
            if allowed == turn:
                return cost
        raise IllegalOrder("R17", "a glider turns at most one hexside in a hex")

    def check_finished(self, budget: Budget, cursor: Cursor) -> None:
        """R3 and R7: raise `IllegalOrder` unless the path has spent just its MP and flown its dive hexes."""
        if cursor.dived != budget.dive_hexes:
            raise IllegalOrder("R7", f"this dive takes {_dive_hexes(budget)}, not {cursor.dived}")
        if cursor.spent > budget.total or (cursor.spent < budget.total and cursor.last != EXIT):
            raise IllegalOrder(
                "R3", f"this path spends {cursor.spent} MP, but the move must spend exactly {budget.total}"
            )

    def mark_dive(self, budget: Budget, steps: Sequence[Step]) -> list[Step]:
        """Return the steps with their dive hexes marked. If an order marks none, the dive begins at once."""
        marked = list(steps)
        if DIVE not in steps:
            for index in [i for i, step in enumerate(steps) if step == AHEAD][: budget.dive_hexes]:
                marked[index] = DIVE
        return marked

    def costs(self, budget: Budget, steps: tuple[Step, ...]) -> tuple[tuple[Step, int], ...]:
        """Judge a whole path in open sky. Return each step with its MP, or raise `IllegalOrder`."""
        cursor, costs = Cursor(), []
        for step in self.mark_dive(budget, steps):
            before, cursor = cursor.spent, self.step(budget, cursor, step)
            costs.append((step, cursor.spent - before))
        self.check_finished(budget, cursor)
        return tuple(costs)


def walk(flight: Flight, plane: Plane, budget: Budget, steps: Sequence[Step]) -> tuple[Cursor, list[Leg]]:
    """Take these steps from where the aircraft is. Return how far they get, and each as a `Leg`."""
    cursor, at, facing = Cursor(), plane.at, plane.facing
    legs = []
    for step in steps:
        before, cursor = cursor.spent, flight.step(budget, cursor, step)
        at, facing = flight.after(step, at, facing)
        legs.append(Leg(step, cursor.spent - before, at, facing))
    return cursor, legs


def fly(flight: Flight, plane: Plane, budget: Budget, steps: Sequence[Step]) -> list[Leg]:
    """Judge a whole path. Return its legs, or raise `IllegalOrder`."""
    at, facing, legs = plane.at, plane.facing, []
    for step, cost in flight.costs(budget, tuple(steps)):
        at, facing = flight.after(step, at, facing)
        legs.append(Leg(step, cost, at, facing))
    check_edges(legs)
    return legs


def path_summary(legs: Sequence[Leg]) -> list[Json]:
    """Return a path as previews and events give it."""
    return [
        {"step": step, "cost": cost, "at": list(at), "facing": hexes.FACINGS[facing]}
        for step, cost, at, facing in legs
    ]


def _dive_hexes(budget: Budget) -> str:
    return count(budget.dive_hexes, "dive hex", "dive hexes")


def _faces_in(plane: Plane, turn: Step) -> bool:
    return not board.faces_off(plane.at, (plane.facing + TURNS[turn]) % 6)


def one_hexside_at_an_edge(plane: Plane, budget: Budget) -> Budget:
    """Return the budget with R9's opening turn held to one hexside in the hex, counting the last move's."""
    if plane.trail and plane.trail.steps[-1] in TURNS:
        return replace(budget, turns_first=False, forced=())
    return replace(budget, forced=tuple(turn for turn in budget.forced if len(turn) == 1))


def check_edges(legs: Sequence[Leg]) -> None:
    """R9: raise `IllegalOrder` if a path leaves the board, except by `exit` straight off an edge."""
    for leg in legs:
        if not board.holds(leg.at):
            raise IllegalOrder("R9", "the path leaves the board; to leave for good, end it with 'exit'")
        if leg.step == EXIT and not board.faces_off(leg.at, leg.facing):
            raise IllegalOrder(
                "R9", f"'exit' flies straight off an edge, but {hexes.label(leg.at)} faces none"
            )
