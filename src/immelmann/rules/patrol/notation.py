"""Moves as text: `speed 90 dive 500 F3 L F11 target camel`, `F1 bank-left`, `split-s 400 SW`."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from immelmann.core.errors import IllegalOrder, quote, unknown
from immelmann.core.squares import FACINGS
from immelmann.rules.patrol.maneuvers import AHEAD, FREE_SQUARES, Deck, Maneuver, Stroke, turn
from immelmann.rules.patrol.state import Nose

SIDES = {"left": -1, "right": 1}
MOST_SQUARES = 99

_WORD = re.compile(r"(target)[\s,]+([\w-]+)|([0-9]{1,6}|[a-z]+(?:-[a-z]+)*|[^\s,])")
_KEYWORDS = ("speed", "climb", "dive", "nose", "target", "escape")
_HELP = "A move looks like 'speed 90 dive 500 F3 L F11 target camel' or 'immelmann F6'"


class MoveOrder(NamedTuple):
    speed: int | None = None
    rise: int | None = None
    strokes: tuple[Stroke, ...] = ()
    nose: Nose = "level"
    target: str | None = None
    escape: bool = False


def words_of(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def find_aircraft(word: str, aircraft: Collection[str]) -> str:
    ids = {name.lower(): name for name in aircraft}
    if word not in ids:
        raise IllegalOrder("Orders", unknown("aircraft", word, aircraft))
    return ids[word]


class _Reader:
    def __init__(self, text: str, deck: Deck, facing: int) -> None:
        plain = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text.lower())
        self._words: list[str] = []
        for keyword, name, word in _WORD.findall(plain):
            self._words += (
                [keyword, name] if keyword else list(word) if re.fullmatch("[flr]+", word) else [word]
            )
        self._deck, self._facing = deck, facing
        self._strokes: list[Stroke] = []

    def _next_if(self, wanted: Collection[str]) -> str | None:
        return self._words.pop(0) if self._words and self._words[0] in wanted else None

    def _number(self) -> int | None:
        return int(self._words.pop(0)) if self._words and re.fullmatch("[0-9]+", self._words[0]) else None

    def _add(self, stroke: Stroke) -> None:
        self._facing += stroke.turn
        if self._strokes and stroke.name in ("L", "R") and self._strokes[-1].name[0] == stroke.name:
            stroke = turn(self._strokes.pop().turn + stroke.turn)
        self._strokes.append(stroke)
        if len(self._strokes) > 2 * MOST_SQUARES:
            raise IllegalOrder("Orders", f"a path is at most {MOST_SQUARES} squares")

    def read(self, aircraft: Collection[str]) -> MoveOrder:
        given: dict[str, object] = {}

        def note(key: str, value: object, what: str) -> None:
            if key in given:
                raise IllegalOrder("P4" if key == "rise" else "Orders", f"{what} is given twice")
            given[key] = value

        while self._words:
            word = self._words.pop(0)
            if word in ("speed", "climb", "dive") and (amount := self._number()) is not None:
                key, what = ("speed", "the speed") if word == "speed" else ("rise", "a climb or dive")
                note(key, -amount if word == "dive" else amount, what)
            elif word == "nose" and (way := self._next_if(("up", "down"))):
                note("nose", way, "the nose")
            elif word == "target" and self._words:
                note("target", find_aircraft(self._words.pop(0), aircraft), "a target")
            elif word == "escape":
                note("escape", True, "'escape'")
            else:
                self._stroke(word)
        return MoveOrder(strokes=tuple(self._strokes), **given)  # type: ignore[arg-type]

    def _stroke(self, word: str) -> None:
        if self._words and f"{word}-{self._words[0]}" in self._deck:
            word += f"-{self._words.pop(0)}"
        if word == "f":
            times = self._number()
            for _ in range(1 if times is None else times):
                self._add(AHEAD)
        elif word in ("l", "r"):
            self._add(turn(1 if word == "r" else -1))
        elif word in self._deck:
            card = self._deck[word]
            self._dive(card) if card.any_path else self._add(self._form(card))
        elif len(word) > 2 and word not in _KEYWORDS:
            raise IllegalOrder("Orders", unknown("word", word, [*self._deck, *_KEYWORDS]))
        else:
            raise IllegalOrder("Orders", f"cannot read {quote(' '.join([word, *self._words]))}. {_HELP}")

    def _form(self, card: Maneuver) -> Stroke:
        side = self._next_if(SIDES) if card.sided else None
        if card.sided and not side:
            raise IllegalOrder("Orders", f"say '{card.name} left' or '{card.name} right'")
        unit = card.feet_a_size if card.any_facing else 1
        number = self._number() if card.sizes[0] else None
        size, over = (card.usual_size, 0) if number is None else divmod(number, unit)
        if over or size not in card.sizes:
            sizes = f"{card.sizes[0] * unit} to {card.sizes[-1] * unit}{f' ft, in {unit}s' * (unit > 1)}"
            raise IllegalOrder("P6", f"a {card.name} is of {sizes}, not {number}")
        facing = self._next_if([each.lower() for each in FACINGS]) if card.any_facing else None
        if card.any_facing and not facing:
            raise IllegalOrder("Orders", f"give the facing that it ends in, as in '{card.name} 400 SW'")
        swing = (FACINGS.index(facing.upper()) - self._facing + 3) % 8 - 3 if facing else 0
        return card.form(SIDES[side] if side else 0, size, swing)

    def _dive(self, card: Maneuver) -> None:
        """Its squares are the next four, if any are given."""
        before, self._strokes = self._strokes, []
        while self._words[:1] == ["f"] or (self._strokes and self._words[:1] in (["l"], ["r"])):
            self._stroke(self._words.pop(0))
        path = self._strokes or [AHEAD] * FREE_SQUARES
        squares = [index for index, stroke in enumerate(path) if stroke is AHEAD]
        if len(squares) < FREE_SQUARES:
            raise IllegalOrder("P6", f"the dive card is {FREE_SQUARES} squares, not {len(squares)}")
        end = squares[FREE_SQUARES - 1] + 1
        self._strokes = [*before, card.form(0, 0, path=path[:end]), *path[end:]]


def read_move(text: str, deck: Deck, facing: int, aircraft: Collection[str]) -> MoveOrder:
    return _Reader(text, deck, facing).read(aircraft)


def inner_path(stroke: Stroke) -> list[Stroke]:
    """The ordinary squares and turns of a dive."""
    return [turn(eighths) if way is None else AHEAD for way, eighths in stroke.steps]


def write_path(strokes: Sequence[Stroke], deck: Deck, facing: int) -> str:
    words = []
    for stroke, run in groupby(strokes):
        times = len(list(run))
        facing += stroke.turn * times
        words += [f"F{times}"] if stroke is AHEAD else [_write_stroke(stroke, deck, facing)] * times
    return " ".join(words)


def _write_stroke(stroke: Stroke, deck: Deck, facing_after: int) -> str:
    card = deck.get(stroke.name)
    if card is None:
        return stroke.name
    if card.any_path:
        return f"{card.name} {write_path(inner_path(stroke), deck, 0)}"
    if card.any_facing:
        return f"{card.name} {stroke.feet} {FACINGS[facing_after % 8]}"
    side = [name for name, side in SIDES.items() if side == stroke.side]
    sized = stroke.whole or (stroke.size and card.name != "circle")
    return " ".join([card.name, *side, *[str(stroke.size)] * bool(sized)])


def write_move(move: MoveOrder, deck: Deck, facing: int) -> str:
    words = [
        f"speed {move.speed}",
        move.rise and (f"climb {move.rise}" if move.rise > 0 else f"dive {-move.rise}"),
        write_path(move.strokes, deck, facing),
        move.nose != "level" and f"nose {move.nose}",
        move.target and f"target {move.target}",
        move.escape and "escape",
    ]
    return " ".join(str(word) for word in words if word)
