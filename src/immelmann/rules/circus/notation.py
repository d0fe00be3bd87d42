"""Reads and writes plots as the article does: `RS 1 CL 4A 3F`, `IS2 DV 6C 4D`, `6A 0B`, `3A exit`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from immelmann.core.errors import IllegalOrder, quote
from immelmann.rules.circus.board import ROSE

CLIMB, LEVEL, DIVE = 1, 0, -1
PITCHES = {LEVEL: "", CLIMB: "CL", DIVE: "DV"}
TURNS = {"L": -1, "R": 1}  # A turn changes the facing by one hexside.

_WORD = re.compile(
    r"[\s,]*(?:(?P<throttle>is|rs)[\s,]*(?P<amount>[0-9]{1,3})(?![0-9])"
    r"|(?P<word>cl|dv|exit)"
    r"|(?P<hexes>[0-9]{1,3})\s*(?P<direction>[a-f])(?=[^a-z]|is|rs|cl|dv|exit|$))"
)
AFTER_EXIT = "nothing may follow 'exit'"
_HELP = "A plot looks like 'RS 1 CL 4A 3F', 'IS 2 DV 6C 4D' or '3A exit', with directions A to F"


class Leg(NamedTuple):
    """A straight part of a plot."""

    hexes: int
    facing: int

    def __str__(self) -> str:
        return f"{self.hexes}{ROSE[self.facing]}"


class Plot(NamedTuple):
    """A plot as it is written, which may be unfinished or illegal. `change` is the change of speed."""

    change: int
    pitch: int
    legs: tuple[Leg, ...] = ()
    exits: bool = False

    def __str__(self) -> str:
        throttle = f"{'IS' if self.change > 0 else 'RS'} {abs(self.change)}" if self.change else ""
        words = [throttle, PITCHES[self.pitch], *map(str, self.legs), "exit" if self.exits else ""]
        return " ".join(filter(None, words))


def read_plot(text: str) -> Plot:
    """Return the plot in an order, or raise `IllegalOrder` if it cannot be read."""
    typed = text.strip(" ,\t\r\n")
    lowered = "".join(letter.lower() if letter.isascii() else letter for letter in typed)
    change = None
    words: set[str] = set()
    legs: list[Leg] = []
    position = 0
    while position < len(typed):
        found = _WORD.match(lowered, position)
        if not found:
            raise IllegalOrder("Orders", f"cannot read {quote(typed[position:].strip(' ,'))}. {_HELP}")
        position = found.end()
        if "exit" in words:
            raise IllegalOrder("C6", AFTER_EXIT)
        if found["word"] in words or (found["throttle"] and change is not None):
            raise IllegalOrder("Orders", f"{(found['word'] or 'a change of speed')!r} is given twice")
        if found["throttle"]:
            change = int(found["amount"]) * (1 if found["throttle"] == "is" else -1)
        elif found["word"]:
            words.add(found["word"])
        else:
            legs.append(Leg(int(found["hexes"]), ROSE.index(found["direction"].upper())))
    if {"cl", "dv"} <= words:
        raise IllegalOrder("C5", "no plot both climbs and dives")
    pitch = CLIMB if "cl" in words else DIVE if "dv" in words else LEVEL
    return Plot(change or 0, pitch, tuple(legs), "exit" in words)


def legs_of(facing: int, steps: Iterable[str]) -> tuple[Leg, ...]:
    """Return the legs that some steps make from this facing. F is a hex flown, and L or R is a turn."""
    legs = [Leg(0, facing)]
    for step in steps:
        if step == "F":
            legs[-1] = Leg(legs[-1].hexes + 1, legs[-1].facing)
        else:
            legs.append(Leg(0, (legs[-1].facing + TURNS[step]) % 6))
    return tuple(legs)


def turn_between(facing: int, onward: int) -> str:
    """Return the turn, L or R, from one facing to another, or "" if they are not one hexside apart."""
    return {5: "L", 1: "R"}.get((onward - facing) % 6, "")
