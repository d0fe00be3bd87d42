"""Reads and writes moves as text, such as `speed 7 dive 250 F1 D3 R F6`."""

import re
from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from immelmann.core.errors import IllegalOrder, quote
from immelmann.core.reading import QUANTITY, number_in_order

# A step is one hex, everything turned in one hex ("LL"), or leaving the board.
Step = str
AHEAD, DIVE, EXIT = "F", "D", "exit"
HEX_STEPS = (AHEAD, DIVE)
TURNS: dict[Step, int] = {"L": -1, "R": 1, "LL": -2, "RR": 2, "LLL": -3, "RRR": 3}  # hexsides clockwise

_MOVE_WORD = re.compile(
    rf"[\s,]*(?:(?P<word>speed|climb|dive)[\s,]*(?P<amount>{QUANTITY})"
    r"|(?P<exit>exit)"
    r"|(?P<step>[fdlr])(?=[fdlr]*(?:[^a-z]|exit|$))(?:\s*(?P<times>[1-9][0-9]?))?(?![0-9]))"
)
_MOVE_HELP = "A move looks like 'speed 9 F3 R F5', 'climb 150 F4 LL' or 'speed 7 dive 250 F1 D3 R F6'"


class MoveOrder(Struct, frozen=True):
    """A move as it was written, with None for what it leaves out. A dive is a negative `rise`, in metres."""

    speed: int | None
    rise: int | None
    steps: tuple[Step, ...]


def read_move(text: str) -> MoveOrder:
    """Return the move that a text gives, or raise `IllegalOrder` if it cannot be read."""
    typed = text.lower().strip(" ,\t\r\n")
    amounts: dict[str, int] = {}
    steps: list[Step] = []
    position = 0
    while position < len(typed):
        found = _MOVE_WORD.match(typed, position)
        if not found:
            raise IllegalOrder("Orders", f"cannot read {quote(typed[position:].strip(' ,'))}. {_MOVE_HELP}")
        position = found.end()
        if found["word"] in amounts:
            raise IllegalOrder("Orders", f"{found['word']!r} is given twice")
        if found["word"]:
            amounts[found["word"]] = number_in_order(
                found["amount"], "MP" if found["word"] == "speed" else "m"
            )
        elif found["exit"]:
            steps.append(EXIT)
        else:
            for _ in range(int(found["times"] or 1)):
                _add_step(steps, found["step"].upper())
    if "climb" in amounts and "dive" in amounts:
        raise IllegalOrder("R6", "no move both climbs and dives")
    rise = -amounts["dive"] if "dive" in amounts else amounts.get("climb")
    return MoveOrder(amounts.get("speed"), rise, tuple(steps))


def _add_step(steps: list[Step], letter: str) -> None:
    """Add one letter's step to a path. A turn that follows a turn joins it, as one turn in one hex."""
    if letter in TURNS and steps and steps[-1] in TURNS:
        letter = steps.pop() + letter
        if letter not in TURNS:
            raise IllegalOrder("R4", f"a turn is at most three hexsides in one direction, not {letter}")
    steps.append(letter)


def write_move(speed: int, rise: int, steps: Iterable[Step]) -> str:
    """Return a move in the one form that `legal` and the log use."""
    words = [f"speed {speed}"]
    if rise:
        words.append(f"climb {rise}" if rise > 0 else f"dive {-rise}")
    return " ".join([*words, *write_steps(steps)])


def write_steps(steps: Iterable[Step]) -> list[str]:
    """Return the words of a path, such as `F3` and `R`."""
    return [f"{step}{len(list(run))}" if step in HEX_STEPS else step for step, run in groupby(steps)]
