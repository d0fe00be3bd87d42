"""Moves as text: `speed 90 dive 500 F3 L F11 target camel`, `F1 bank-left`, `split-s 400 SW`."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder, quote, unknown
from immelmann.core.reading import QUANTITY, compass_point, number_in_order
from immelmann.core.squares import FACINGS
from immelmann.rules.patrol.maneuvers import AHEAD, DIVE_SQUARES, SIDES, Deck, Leg, Maneuver, inner_path, turn
from immelmann.rules.patrol.state import Nose

MOST_SQUARES = 99

_WORD = re.compile(rf"(target)[\s,]+([\w-]+)|({QUANTITY}|[a-z]+(?:-[a-z]+)*|[^\s,])")
_KEYWORDS = ("speed", "climb", "dive", "nose", "target", "escape")
_HELP = "A move looks like 'speed 90 dive 500 F3 L F11 target camel' or 'immelmann F6'"


class MoveOrder(NamedTuple):
    """An order to move. `rise` is its change of height in feet, which is negative for a dive."""

    speed: int
    rise: int = 0
    legs: tuple[Leg, ...] = ()
    nose: Nose = "level"
    target: str | None = None
    escape: bool = False


def words_of(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def find_aircraft(word: str, aircraft: Collection[str]) -> str:
    """Return the id that a word of an order names, whatever its case."""
    ids = {name.lower(): name for name in aircraft}
    if word not in ids:
        raise IllegalOrder("Orders", unknown("aircraft", word, aircraft))
    return ids[word]


class MoveReader:
    """Reads the text of a move by an aircraft with this facing, or raises `IllegalOrder`.

    `legs` is then its path, and `given` holds whichever other fields of a `MoveOrder` the text gives.
    """

    def __init__(self, text: str, deck: Deck, facing: int, aircraft: Collection[str]) -> None:
        self._deck, self._facing = deck, facing
        self.legs: list[Leg] = []
        self.given: Json = {}
        self._words: list[str] = []
        for keyword, name, word in _WORD.findall(text.lower()):
            if keyword:
                self._words += [keyword, name]
            else:
                self._words += list(word) if re.fullmatch("[flr]+", word) else [word]
        while self._words:
            self._read(self._words.pop(0), aircraft)

    def _read(self, word: str, aircraft: Collection[str]) -> None:
        if word == "speed" and (speed := self._number("mph")) is not None:
            self._give("speed", speed, "the speed")
        elif word in ("climb", "dive") and (feet := self._number("ft")) is not None:
            self._give("rise", -feet if word == "dive" else feet, "a climb or dive")
        elif word == "nose" and (way := self._next_if(("up", "down"))):
            self._give("nose", way, "the nose")
        elif word == "target" and self._words:
            self._give("target", find_aircraft(self._words.pop(0), aircraft), "a target")
        elif word == "escape":
            self._give("escape", True, "'escape'")
        else:
            self._read_leg(word)

    def _give(self, key: str, value: object, what: str) -> None:
        if key in self.given:
            raise IllegalOrder("P4" if key == "rise" else "Orders", f"{what} is given twice")
        self.given[key] = value

    def _next_if(self, wanted: Collection[str]) -> str | None:
        return self._words.pop(0) if self._words and self._words[0] in wanted else None

    def _number(self, unit: str = "") -> int | None:
        if self._words and re.match("[0-9]", self._words[0]):
            return number_in_order(self._words.pop(0), unit)
        return None

    def _compass_point(self) -> str | None:
        """Read a facing if one is next. It may be two words, as in "south west"."""
        for length in (2, 1):
            if facing := compass_point(" ".join(self._words[:length])):
                del self._words[:length]
                return facing
        return None

    def _add(self, leg: Leg) -> None:
        """Add a leg to the path. Two turns running to the same side make one sharper turn."""
        self._facing += leg.turn
        if self.legs and leg.name in ("L", "R") and self.legs[-1].name[0] == leg.name:
            leg = turn(self.legs.pop().turn + leg.turn)
        self.legs.append(leg)
        if len(self.legs) > 2 * MOST_SQUARES:
            raise IllegalOrder("Orders", f"a path is at most {MOST_SQUARES} squares")

    def _read_leg(self, word: str) -> None:
        if self._words and f"{word}-{self._words[0]}" in self._deck:
            word += f"-{self._words.pop(0)}"
        if word == "f":
            times = self._number()
            for _ in range(1 if times is None else times):
                self._add(AHEAD)
        elif word in ("l", "r"):
            self._add(turn(1 if word == "r" else -1))
        elif word in self._deck and self._deck[word].any_path:
            self._read_dive(self._deck[word])
        elif word in self._deck:
            self._add(self._read_form(self._deck[word]))
        elif len(word) > 2 and word not in _KEYWORDS:
            raise IllegalOrder("Orders", unknown("word", word, [*self._deck, *_KEYWORDS]))
        else:
            raise IllegalOrder("Orders", f"cannot read {quote(' '.join([word, *self._words]))}. {_HELP}")

    def _read_form(self, card: Maneuver) -> Leg:
        """Read the side, the size and the facing that may follow a card's name."""
        side = self._next_if(SIDES) if card.sided else None
        if card.sided and not side:
            raise IllegalOrder("Orders", f"say '{card.name} left' or '{card.name} right'")
        unit = card.feet_a_size if card.any_facing else 1
        number = self._number("ft" if card.any_facing else "") if card.sizes[0] else None
        size, over = (card.usual_size, 0) if number is None else divmod(number, unit)
        if over or size not in card.sizes:
            sizes = f"{card.sizes[0] * unit} to {card.sizes[-1] * unit}"
            in_feet = f" ft, in {unit}s" if unit > 1 else ""
            raise IllegalOrder("P6", f"a {card.name} is of {sizes}{in_feet}, not {number}")
        facing = self._compass_point() if card.any_facing else None
        if card.any_facing and not facing:
            raise IllegalOrder("Orders", f"give the facing that it ends in, as in '{card.name} 400 SW'")
        last_turn = (FACINGS.index(facing) - self._facing + 3) % 8 - 3 if facing else 0
        return card.form(SIDES[side] if side else 0, size, last_turn)

    def _read_dive(self, card: Maneuver) -> None:
        """Read the dive card. Its squares are the next four, or else it goes straight."""
        before, self.legs = self.legs, []
        while self._words[:1] == ["f"] or (self.legs and self._words[:1] in (["l"], ["r"])):
            self._read_leg(self._words.pop(0))
        path = self.legs or [AHEAD] * DIVE_SQUARES
        squares = [index for index, leg in enumerate(path) if leg is AHEAD]
        if len(squares) < DIVE_SQUARES:
            raise IllegalOrder("P6", f"the dive card is {DIVE_SQUARES} squares, not {len(squares)}")
        end = squares[DIVE_SQUARES - 1] + 1
        self.legs = [*before, card.form(0, 0, path=path[:end]), *path[end:]]


def write_path(legs: Sequence[Leg], deck: Deck, facing: int) -> str:
    """Return the text of a path that starts with this facing."""
    words = []
    for leg, run in groupby(legs):
        times = len(list(run))
        facing += leg.turn * times
        words += [f"F{times}"] if leg is AHEAD else [_write_leg(leg, deck, facing)] * times
    return " ".join(words)


def _write_leg(leg: Leg, deck: Deck, facing_after: int) -> str:
    card = deck.get(leg.name)
    if card is None:
        return leg.name
    if card.any_path:
        return f"{card.name} {write_path(inner_path(leg), deck, 0)}"
    if card.any_facing:
        return f"{card.name} {leg.feet} {FACINGS[facing_after % 8]}"
    name = f"{card.name} {leg.side_name}" if leg.side else card.name
    return f"{name} {leg.size}" if leg.whole or (leg.size and card.name != "circle") else name


def write_move(move: MoveOrder, deck: Deck, facing: int) -> str:
    """Return the text of an order, as lists of legal orders give it."""
    words = [
        f"speed {move.speed}",
        f"climb {move.rise}" if move.rise > 0 else f"dive {-move.rise}" if move.rise else "",
        write_path(move.legs, deck, facing),
        f"nose {move.nose}" if move.nose != "level" else "",
        f"target {move.target}" if move.target else "",
        "escape" if move.escape else "",
    ]
    return " ".join(filter(None, words))
