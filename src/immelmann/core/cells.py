"""Reads the cells of charts.

A reader takes a cell as it was typed and returns it as the rules expect it, or raises `InputError`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct, inspect

from immelmann.core.errors import InputError, quote, unknown
from immelmann.core.words import bare

Reader = Callable[[str], str]

_WHOLE = re.compile(r"([+-]?(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:[, '][0-9]{3})+))(?:[.,]0{1,2})?")
_YES_OR_NO = {
    "yes": "yes",
    "y": "yes",
    "true": "yes",
    "1": "yes",
    "no": "no",
    "n": "no",
    "false": "no",
    "0": "no",
}


@dataclass(frozen=True)
class Whole:
    """Reads a whole number from `lowest` to `highest` that is a multiple of `step`."""

    lowest: int
    highest: int
    step: int = 1

    def __call__(self, text: str) -> str:
        if re.fullmatch(r"[0-9]+\.[0-9]{3}", text):
            raise InputError(f"{quote(text)} may be thousands or a decimal; write it without the stop")
        found = _WHOLE.fullmatch(text)
        number = int(re.sub("[, ']", "", found[1])) if found else None
        if number is None or number % self.step or not self.lowest <= number <= self.highest:
            kind = "a whole number" if self.step == 1 else f"a multiple of {self.step}"
            raise InputError(f"cannot use {quote(text)}; write {kind} from {self.lowest} to {self.highest}")
        return str(number)


def one_of(*choices: str) -> Reader:
    """Return a reader of one of these words, whatever its case, stops and spaces."""
    spellings = {bare(choice): choice for choice in choices}

    def read(text: str) -> str:
        if bare(text) not in spellings:
            raise InputError(unknown("value", text, choices))
        return spellings[bare(text)]

    return read


def yes_or_no(text: str) -> str:
    if text.lower() not in _YES_OR_NO:
        raise InputError(f"cannot use {quote(text)}; write yes or no")
    return _YES_OR_NO[text.lower()]


def name(text: str) -> str:
    if not (bare(text) and len(text) <= 40 and text.isprintable()):
        raise InputError(f"cannot use {quote(text)}; write a name of up to 40 characters")
    return text


def hits(text: str) -> str:
    """Read a number of hits. A dash is a miss, as printed tables show it."""
    return "0" if text == "-" else Whole(0, 30)(text)


def several(reader: Reader, least: int, most: int, joiner: str) -> Reader:
    """Return a reader of a list of `least` to `most` values, which it writes with `joiner` between them."""

    def read(text: str) -> str:
        parts = [part for part in re.split(r"[\s/-]+", text) if part]
        if not least <= len(parts) <= most:
            wanted = f"{least}" if least == most else f"{least} to {most}"
            raise InputError(f"{quote(text)} has {len(parts)} parts; write {wanted}, with {joiner!r} between")
        return joiner.join(map(reader, parts))

    return read


def or_else(word: str, reader: Reader) -> Reader:
    """Return a reader that also accepts this word. An empty word allows an empty cell."""
    return lambda text: word if text.lower() == word else reader(text)


def _rating(shape: inspect.Type) -> Reader:
    if isinstance(shape, inspect.IntType):
        return Whole(shape.ge or 0, shape.le or 0, shape.multiple_of or 1)
    if isinstance(shape, inspect.LiteralType):
        return one_of(*map(str, shape.values))
    if isinstance(shape, inspect.VarTupleType):
        length = shape.max_length or 0
        return several(_rating(shape.item_type), length, length, "/" if length == 4 else "-")
    return yes_or_no


def aircraft(ratings: type[Struct]) -> dict[str, Reader]:
    """Return the readers of an aircraft chart's columns, which have the limits of a scenario's ratings."""
    shape = inspect.type_info(ratings)
    assert isinstance(shape, inspect.StructType)
    return {
        "shape": one_of("monoplane", "biplane", "triplane", "pusher", "two-seater"),
        "nation": one_of("DE", "GB", "FR", "US", "IT", "BE", "RU", "AT"),
        **{field.name: _rating(field.type) for field in shape.fields},
    }
