"""Plots as the article writes them: `RS 1 CL 4A 3F`, `IS2 DV 6C 4D`, `6A 0B`, `3A exit`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from immelmann.core.errors import IllegalOrder, quote
from immelmann.rules.circus.board import ROSE

CLIMB, LEVEL, DIVE = 1, 0, -1

_WORD = re.compile(
    r"[\s,]*(?:(?P<throttle>is|rs)[\s,]*(?P<amount>[0-9]{1,3})(?![0-9])"
    r"|(?P<word>cl|dv|exit)"
    r"|(?P<hexes>[0-9]{1,3})\s*(?P<direction>[a-f])(?=[^a-z]|exit|$))"
)
_HELP = "A plot looks like 'RS 1 CL 4A 3F', 'IS 2 DV 6C 4D' or '3A exit', with directions A to F"


class Leg(NamedTuple):
    hexes: int
    facing: int

    def __str__(self) -> str:
        return f"{self.hexes}{ROSE[self.facing]}"


class Plot(NamedTuple):
    change: int  # of speed
    pitch: int
    legs: tuple[Leg, ...] = ()
    exits: bool = False

    def __str__(self) -> str:
        throttle = f"{'IS' if self.change > 0 else 'RS'} {abs(self.change)}" if self.change else ""
        pitch = {CLIMB: "CL", LEVEL: "", DIVE: "DV"}[self.pitch]
        return " ".join(filter(None, [throttle, pitch, *map(str, self.legs), "exit" * self.exits]))


def read_plot(text: str) -> Plot:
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
            raise IllegalOrder("C6", "nothing may follow 'exit'")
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
    return Plot(change or 0, ("cl" in words) - ("dv" in words), tuple(legs), "exit" in words)


def legs_of(facing: int, steps: Iterable[str]) -> tuple[Leg, ...]:
    """From a letter for each step: F for a hex, L or R for a turn."""
    legs = [Leg(0, facing)]
    for step in steps:
        if step == "F":
            legs[-1] = Leg(legs[-1].hexes + 1, legs[-1].facing)
        else:
            legs.append(Leg(0, (legs[-1].facing + (1 if step == "R" else -1)) % 6))
    return tuple(legs)
