"""The lines of a generated sortie (K7), such as its month and its aircraft, and which of them fit together.

`sortie_rolls` rolls the lines, and `sortie_scenarios` makes the scenario from them.
"""

import calendar
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from immelmann.careers import service
from immelmann.careers.tasks import Assignment, assignment, assignments
from immelmann.core.dice import Roll
from immelmann.core.errors import BadValue, InputError, quote
from immelmann.core.scenario import MOST_A_SIDE, SIDES, Side
from immelmann.core.sorties import Place
from immelmann.core.system import RuleSystem
from immelmann.files.charts import built_in_charts
from immelmann.game.registry import rule_system

Line = Literal["date", "allies", "task", "allied", "german", "place", "height", "approach"]
LINES: tuple[Line, ...] = get_args(Line)
MONTHS = tuple(f"{year}-{month:02}" for year in (1916, 1917, 1918) for month in range(1, 13))[1:-2]
ALLIES = tuple(nation for nation in service.NATIONS if nation != "german")
APPROACHES = 10_000

Number = Annotated[int, Meta(ge=1, le=MOST_A_SIDE)]
AddedHeight = Annotated[int, Meta(ge=1100, le=6600)]


class Flight(Struct, frozen=True, forbid_unknown_fields=True):
    """One side's aircraft by type. It has a `two_seater` only if the task calls for one."""

    fighters: Annotated[tuple[str, ...], Meta(max_length=MOST_A_SIDE)]
    two_seater: str | None = None

    @property
    def types(self) -> tuple[str, ...]:
        """Return the types in the scenario's order, which has the two-seater first."""
        return (self.two_seater, *self.fighters) if self.two_seater else self.fighters


class Height(Struct, frozen=True, forbid_unknown_fields=True):
    """The `base` and what each side adds to it, in feet. The scenario fits them to its game and task."""

    base: Literal[0, 6000, 12000]
    allied: AddedHeight
    german: AddedHeight


class Sortie(Struct, frozen=True, kw_only=True):
    """The rolled lines. The `task` is that of `side`, and `allies` is the nation of the Allied aircraft.

    `approach` is the seed of the flights' headings and of the briefing's wording. `rolls` has the dice of
    each line that was rolled.
    """

    rules: str
    side: Side
    date: str
    allies: str
    task: str
    allied: Flight
    german: Flight
    place: Place
    height: Height
    approach: int
    rolls: dict[str, tuple[Roll, ...]] = {}

    def flight(self, side: Side) -> Flight:
        return self.allied if side == "allied" else self.german

    def nation(self, side: Side) -> str:
        return self.allies if side == "allied" else "german"

    @property
    def assignment(self) -> Assignment:
        return assignment(rule_system(self.rules), self.side, self.task)


class Lines(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Some of a sortie's lines, and each side's number of aircraft, its two-seater included.

    A flight that has no number keeps its fighters, and gains or loses a two-seater as the task requires.
    """

    date: str | None = None
    allies: str | None = None
    task: str | None = None
    allied: Flight | None = None
    german: Flight | None = None
    place: Place | None = None
    height: Height | None = None
    approach: Annotated[int, Meta(ge=1, le=APPROACHES)] | None = None
    numbers: dict[Side, Number] = {}

    def flight(self, side: Side) -> Flight | None:
        return self.allied if side == "allied" else self.german

    def number(self, side: Side, task: Assignment) -> int:
        """Return how many aircraft a side would have for this task."""
        flight = self.flight(side)
        if side in self.numbers or flight is None:
            return self.numbers.get(side, 2)
        return len(flight.fighters) + (task.two_seater_side == side)


class Option(NamedTuple):
    """A month, an Allied nation and a task that go together."""

    date: str
    allies: str
    task: str


def tasks_for(rules: str, month: str, nation: str) -> list[Assignment]:
    """Return the tasks that a nation can fly in this game and month. With no fighter, it has none."""
    system = rule_system(rules)
    side: Side = "german" if nation == "german" else "allied"
    if not fighters(system, check_month(month), nation):
        return []
    found = options(system, side, Lines(date=month, allies=None if nation == "german" else nation))
    return [each for name, each in assignments(system, side).items() if any(o.task == name for o in found)]


def has_sorties(system: RuleSystem) -> bool:
    """Return whether a game has enough of the calendar's aircraft to roll a sortie in every month."""
    return all(fighters(system, month, nation) for month in MONTHS for nation in ("british", "german"))


@cache
def fighters(system: RuleSystem, month: str, nation: str) -> tuple[str, ...]:
    """Return the nation's fighters of that month that this game has."""
    return _charted(system, service.fighters(month, nation))


@cache
def two_seaters(system: RuleSystem, month: str, nation: str) -> tuple[str, ...]:
    """Return the nation's two-seaters of that month that this game has, less those that are fighters."""
    return _charted(
        system, [each for each in service.two_seaters(month, nation) if not service.is_fighter(each)]
    )


def month_name(month: str) -> str:
    """Return a month such as "1917-04" in words."""
    return f"{calendar.month_name[int(month[5:])]} {month[:4]}"


def check_month(month: object) -> str:
    if month not in MONTHS:
        raise BadValue("date", f"must be a month from {MONTHS[0]!r} to {MONTHS[-1]!r}, not {quote(month)}")
    return str(month)


def check_number(side: Side, number: object) -> int:
    if type(number) is not int or not 1 <= number <= MOST_A_SIDE:
        raise BadValue(side, f"must be a number of aircraft from 1 to {MOST_A_SIDE}, not {quote(number)}")
    return number


def options(system: RuleSystem, side: Side, lines: Lines) -> list[Option]:
    """Return each month, Allied nation and task that fits these lines, or raise `InputError` if none does."""
    tasks = {name: each for name, each in assignments(system, side).items() if lines.task in (None, name)}
    faults = {name: _task_fault(each, side, lines) for name, each in tasks.items()}
    if all(faults.values()):
        raise InputError(next(iter(faults.values())))
    found, brought = [], {name: each.two_seater_side for name, each in tasks.items() if not faults[name]}
    for month, allies in _months_and_nations(system, lines):
        nations = {"allied": allies, "german": "german"}
        able = [None, *(each for each in SIDES if two_seaters(system, month, nations[each]))]
        found += [Option(month, allies, name) for name in brought if brought[name] in able]
    if not found:
        when = f"in {month_name(lines.date)}" if lines.date else "with those aircraft"
        raise InputError(f"that task needs a two-seater, and the side had none at the front {when}")
    return found


def _charted(system: RuleSystem, types: Sequence[str]) -> tuple[str, ...]:
    chart = built_in_charts(system.package)["aircraft"]
    return tuple(each for each in types if each in chart.rows)


def _task_fault(task: Assignment, side: Side, lines: Lines) -> str | None:
    """Return why a task does not fit the place or the numbers, if it does not."""
    title = f"the task {task.task.title!r}"
    if lines.place and lines.place not in task.places:
        return f"{title} is flown over {' or '.join(map(repr, task.places))}, not {lines.place!r}"
    for each in SIDES:
        least = task.task.least_aircraft if each == side else 1
        if not least <= (number := lines.number(each, task)) <= MOST_A_SIDE:
            return f"{title} needs {least} to {MOST_A_SIDE} aircraft on side {each!r}, not {number}"
    return None


def _months_and_nations(system: RuleSystem, lines: Lines) -> list[tuple[str, str]]:
    """Return each month and Allied nation in which both sides have a fighter, and the given types serve."""
    when = f"in {month_name(lines.date)}" if lines.date else "in any month"
    found = [
        (month, allies)
        for month in ([lines.date] if lines.date else MONTHS)
        for allies in ([lines.allies] if lines.allies else ALLIES)
        if fighters(system, month, allies) and fighters(system, month, "german")
    ]
    if not found:
        nation = (lines.allies or "allied").capitalize()
        raise InputError(f"{system.title} has no {nation} fighter that was at the front {when}")
    for side in SIDES:
        flight = lines.flight(side) or Flight(())
        wanted = [(each, fighters, "fighter") for each in dict.fromkeys(flight.fighters)]
        wanted += [(flight.two_seater, two_seaters, "two-seater")] if flight.two_seater else []
        for name, serving, role in wanted:
            nations = {pair: pair[1] if side == "allied" else "german" for pair in found}
            found = [pair for pair in found if name in serving(system, pair[0], nations[pair])]
            if not found:
                nation = "German" if side == "german" else (lines.allies or "allied").capitalize()
                among = f"the {nation} {role}s {when}" if lines.date else f"the {nation} {role}s that fit"
                raise BadValue(side, f"{quote(name)} is not among {among}")
    return found
