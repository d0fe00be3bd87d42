"""Rolls the lines of a generated sortie (K7), so that they fit those that are given.

Each line has dice of its own, so to fix one line does not alter another that still fits.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from immelmann.careers import service
from immelmann.careers.sorties import (
    ALLIES,
    APPROACHES,
    LINES,
    Flight,
    Height,
    Line,
    Lines,
    Sortie,
    check_month,
    check_number,
    fighters,
    options,
    two_seaters,
)
from immelmann.careers.tasks import Assignment, assignment, assignments
from immelmann.core import reading
from immelmann.core.dice import Dice, make_seed
from immelmann.core.errors import InputError
from immelmann.core.scenario import SIDES, Side
from immelmann.core.sorties import Place, pick
from immelmann.core.system import RuleSystem
from immelmann.core.validation import at_key, convert
from immelmann.game.registry import rule_system

PLACES_BY_DIE: tuple[Place, ...] = ("allied", "front", "front", "german", "german", "german")
BASES_BY_DIE = (0, 0, 6000, 6000, 12_000, 12_000)  # feet
ONE_GERMAN_TYPE = 2  # The Germans fly one type on this or less.


def roll_sortie(
    rules: str,
    seed: int | None = None,
    *,
    nation: str | None = None,
    date: str | None = None,
    task: str | None = None,
    place: Place | None = None,
    allied: int | Sequence[str] = 2,
    german: int | Sequence[str] = 2,
) -> Sortie:
    """Return a sortie for a pilot of this `nation`, or else for the Allies. What is not given is rolled.

    A side is given as its number of aircraft, or as the types of its fighters. A two-seater that the task
    calls for is one of that number, but is added to such a list.
    """
    if nation is not None:
        with at_key("nation"):
            nation = reading.word(nation, service.NATIONS, "nation")
    given: dict[str, Any] = {"date": date, "task": task, "place": place, "numbers": {}}
    for side, aircraft in zip(SIDES, (allied, german), strict=True):
        if isinstance(aircraft, list | tuple):
            given[side] = {"fighters": aircraft}
        else:
            given["numbers"][side] = check_number(side, aircraft)
    if date is not None:
        check_month(date)
    if nation != "german":
        given["allies"] = nation
    return complete(rules, "german" if nation == "german" else "allied", convert(given, Lines), seed)


def roll_again(sortie: Sortie, line: Line, seed: int | None = None, fixed: Collection[Line] = ()) -> Sortie:
    """Return the sortie with one line rolled again.

    The new line fits the `fixed` lines and those before it in `LINES`. A later line is rolled again only if
    it no longer fits, as aircraft may not in another month.
    """
    values = {each: getattr(sortie, each) for each in LINES if each != line}
    given = {each: values[each] for each in values if each in fixed or LINES.index(each) < LINES.index(line)}
    numbers = {side: len(sortie.flight(side).types) for side in SIDES}
    new = complete(sortie.rules, sortie.side, Lines(**given, numbers=numbers), seed, kept=Lines(**values))
    return replace(
        new, rolls={each: sortie.rolls[each] for each in values if each in sortie.rolls} | new.rolls
    )


def complete(
    rules: str, side: Side, given: Lines, seed: int | None = None, kept: Lines | None = None
) -> Sortie:
    """Return a sortie that has the `given` lines, or raise `InputError` if they do not fit together.

    Each other line is taken from `kept` if it is there and fits, and is otherwise rolled.
    """
    system, text = rule_system(rules), make_seed(seed)
    roller = _Roller(system, side, _spelt(system, side, given))
    rolls = {}
    for line in LINES:
        dice = Dice(f"{text}:{line}")
        roller.settle(line, getattr(kept, line, None), dice)
        if dice.rolls:
            rolls[str(line)] = tuple(dice.rolls)
    settled = {line: getattr(roller.lines, line) for line in LINES}
    return Sortie(rules=system.name, side=side, rolls=rolls, **settled)


def _spelt(system: RuleSystem, side: Side, lines: Lines) -> Lines:
    """Return the lines with their task and nation spelt as they should be."""
    if lines.date is not None:
        check_month(lines.date)
    if lines.task is not None:
        lines = replace(lines, task=assignment(system, side, lines.task).task.name)
    if lines.allies is not None:
        lines = replace(lines, allies=reading.word(lines.allies, ALLIES, "Allied nation"))
    return lines


class _Roller:
    """Settles a sortie's `lines` one at a time, in the order of `LINES`, so that they always fit together."""

    def __init__(self, system: RuleSystem, side: Side, given: Lines) -> None:
        self._system, self._side, self.lines = system, side, given
        self._options = options(system, side, given)

    def settle(self, line: Line, kept: object, dice: Dice) -> None:
        """Give a line the value that is `kept` if it has none and that fits, or else roll it."""
        if getattr(self.lines, line) is None and kept is not None:
            with suppress(InputError):
                self._take(line, kept)
        if line == "allied" or line == "german":
            self._take(line, self._flight(line, dice))
        elif getattr(self.lines, line) is None:
            rollers: dict[Line, Callable[[Dice], object]] = {
                "date": self._date,
                "allies": self._allies,
                "task": self._task,
                "place": self._place,
                "height": roll_height,
                "approach": lambda dice: dice.roll(APPROACHES),
            }
            self._take(line, rollers[line](dice))

    def _take(self, line: Line, value: object) -> None:
        lines = _spelt(self._system, self._side, replace(self.lines, **{line: value}))
        self._options = options(self._system, self._side, lines)
        self.lines = lines

    @property
    def _assignment(self) -> Assignment:
        return assignment(self._system, self._side, self._options[0].task)

    def _date(self, dice: Dice) -> str:
        return pick(dice, list(dict.fromkeys(each.date for each in self._options)))

    def _allies(self, dice: Dice) -> str:
        return pick(dice, list(dict.fromkeys(each.allies for each in self._options)))

    def _task(self, dice: Dice) -> str:
        tasks = assignments(self._system, self._side)
        possible = [tasks[each.task] for each in self._options]
        suited = [each for each in possible if self._keeps_the_flights(each)] or possible
        return pick(dice, [each.task.name for each in suited for _ in range(each.task.weight)])

    def _keeps_the_flights(self, task: Assignment) -> bool:
        """Return whether no given flight with a number would gain or lose a two-seater for this task."""
        flights = {side: self.lines.flight(side) for side in self.lines.numbers}
        return all(
            bool(flight.two_seater) == (task.two_seater_side == side)
            for side, flight in flights.items()
            if flight
        )

    def _place(self, dice: Dice) -> Place:
        return roll_place(dice, self._assignment.places)

    def _flight(self, side: Side, dice: Dice) -> Flight:
        """Return a side's aircraft, with whatever the given flight lacks for its task and number."""
        month, allies, _ = self._options[0]
        nation = allies if side == "allied" else "german"
        given, brings = self.lines.flight(side) or Flight(()), self._assignment.two_seater_side == side
        number = self.lines.number(side, self._assignment) - brings
        types = given.fighters[:number]
        if types:
            types += types[-1:] * (number - len(types))
        elif number:
            types = roll_fighters(dice, side, fighters(self._system, month, nation), number)
        if not brings:
            return Flight(types)
        return Flight(types, given.two_seater or pick(dice, two_seaters(self._system, month, nation)))


def roll_fighters(dice: Dice, side: Side, types: Sequence[str], number: int) -> tuple[str, ...]:
    """Roll a flight's fighters. The Allies fly one type. The Germans do on 1-2, and otherwise roll singly."""
    if side == "allied" or number == 1 or dice.roll() <= ONE_GERMAN_TYPE:
        return (pick(dice, types),) * number
    return tuple(pick(dice, types) for _ in range(number))


def roll_place(dice: Dice, places: Sequence[Place]) -> Place:
    """Roll the place, and roll again until it is one of these."""
    if len(places) == 1:
        return places[0]
    while (place := PLACES_BY_DIE[dice.roll() - 1]) not in places:
        pass
    return place


def roll_height(dice: Dice) -> Height:
    """Roll the base, and then for each flight a die of thousands of feet and a die of hundreds."""
    base: Any = BASES_BY_DIE[dice.roll() - 1]
    allied, german = (1000 * dice.roll() + 100 * dice.roll() for _ in SIDES)
    return Height(base, allied, german)
