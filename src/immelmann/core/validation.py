"""Turns plain data into a Struct, reading its keys and values as people type them.

Every fault is a `BadValue`, which names the key, and the nearest spelling of a word that is not known.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from immelmann.core import reading
from immelmann.core.data import Json
from immelmann.core.errors import BadValue, InputError, MissingValue, quote, unknown

T = TypeVar("T")

_type_info = cache(inspect.type_info)
_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`int | null`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`str | array`": "a list or text",
    "`str | array | null`": "a list or text",
    "`object`": "a table",
    "`null`": "nothing",
}


def convert(data: object, shape: type[T], where: str = "") -> T:
    """Return the data as this Struct. `where` is the data's own key, for messages."""
    try:
        return msgspec.convert(clean(data, shape, where), shape)
    except msgspec.ValidationError as error:
        reason, _, path = str(error).partition(" - at `$")
        reason = re.sub(r"`[^`]*`", lambda term: _PLAIN_WORDS.get(term[0], term[0]), reason)
        raise BadValue((where + path.rstrip("`")).lstrip("."), reason[0].lower() + reason[1:]) from None
    except UnicodeError:
        raise BadValue(where, "holds text that is not valid Unicode") from None


def clean(
    data: object, shape: type, where: str = "", units: Mapping[str, str] | None = None, partial: bool = False
) -> Any:
    """Return plain data with its keys and values spelt as this Struct has them, and nothing filled in.

    `units` gives the unit of each quantity that depends on the game, as in `{"height": "m"}`. If the data is
    `partial`, any key may be left out. A value of a wholly wrong type is left for `convert` to refuse.
    """
    return _Cleaner(units or {}, partial).value(data, _type_info(shape), where)


@contextmanager
def at_key(key: str) -> Iterator[None]:
    """Say that any `InputError` in the block is about this key, unless it already names one."""
    try:
        yield
    except BadValue:
        raise
    except InputError as error:
        raise BadValue(key, str(error)) from None


def alternatives(shape: inspect.Type) -> tuple[inspect.Type, ...]:
    """Return the types that a value may have, without their units."""
    choices = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    return tuple(each.type if isinstance(each, inspect.Metadata) else each for each in choices)


@dataclass(frozen=True)
class _Cleaner:
    units: Mapping[str, str]
    partial: bool

    def value(self, data: Any, shape: inspect.Type, where: str, unit: str = "") -> Any:
        if isinstance(shape, inspect.Metadata):
            unit = reading.unit_of(shape)
            return self.value(data, shape.type, where, self.units.get(unit, unit))
        if data is None:
            return None
        choices = [each for each in alternatives(shape) if not isinstance(each, inspect.NoneType)]
        with at_key(where):
            if isinstance(data, Mapping):
                return self._table(data, choices, where)
            if isinstance(data, list | tuple):
                return self._list(data, choices[0], where)
            if any(isinstance(each, inspect.StrType) for each in choices):
                return _text(data, choices[0])
            if isinstance(data, str) and isinstance(choices[0], inspect.CollectionType | inspect.TupleType):
                return self._list(_items(data, choices[0]), choices[0], where)
            return _single(data, choices[0], unit)

    def _table(self, data: Mapping[Any, Any], choices: list[inspect.Type], where: str) -> Mapping[Any, Any]:
        shape = choices[0]
        if isinstance(shape, inspect.DictType):
            return {key: self.value(data[key], shape.value_type, f"{where}.{key}") for key in data}
        if not isinstance(shape, inspect.StructType):
            return data
        cleaned: Json = {}
        if shape.tag:
            kinds = {str(each.tag): each for each in choices if isinstance(each, inspect.StructType)}
            given = next((key for key in data if str(key).lower() == "kind"), None)
            if given is None:
                raise MissingValue(f"{where}.kind", f"is missing; choose from {', '.join(kinds)}")
            with at_key(f"{where}.kind"):
                cleaned["kind"] = reading.word(data[given], kinds, "kind")
            shape, data = kinds[cleaned["kind"]], {key: data[key] for key in data if key != given}
        fields = {field.encode_name: field for field in shape.fields}
        for typed, value in data.items():
            key = reading.word(typed, fields, "key")
            if key in cleaned:
                raise InputError(f"the key {key!r} is given twice")
            cleaned[key] = self.value(value, fields[key].type, f"{where}.{key}".lstrip("."))
        for key, field in fields.items():
            if field.required and key not in cleaned and not self.partial:
                raise MissingValue(f"{where}.{key}".lstrip("."), "is missing")
        return cleaned

    def _list(self, data: list[Any] | tuple[Any, ...], shape: inspect.Type, where: str) -> Any:
        if isinstance(shape, inspect.TupleType):
            shapes = shape.item_types
        elif isinstance(shape, inspect.CollectionType):
            exact = shape.min_length if shape.min_length == shape.max_length else None
            shapes = (shape.item_type,) * (exact or len(data))
        else:
            return data
        if len(data) != len(shapes):
            raise InputError(f"must have {len(shapes)} values, not {len(data)}")
        return [self.value(item, shapes[index], f"{where}[{index}]") for index, item in enumerate(data)]


def _items(text: str, shape: inspect.CollectionType | inspect.TupleType) -> list[str]:
    """Return the values of a list that was typed as one text. Names are parted only by commas."""
    if isinstance(shape, inspect.CollectionType) and isinstance(shape.item_type, inspect.StrType):
        return [name.strip() for name in text.split(",") if name.strip()]
    return reading.list_items(text)


def _text(data: Any, shape: inspect.Type) -> Any:
    """Return a value that should be text. A name or a label may be all figures, and typed as a number."""
    if type(data) is int and abs(data) < 10**9:
        return str(data)
    longest = shape.max_length if isinstance(shape, inspect.StrType) else None
    if isinstance(data, str) and longest and len(data) > longest:
        raise InputError(f"must be at most {longest:,} characters, not {len(data):,}")
    return data


def _single(data: Any, shape: inspect.Type, unit: str) -> Any:
    """Return a number, a yes or no, or one of a few words."""
    if isinstance(shape, inspect.IntType):
        return _number(data, shape, unit)
    if isinstance(shape, inspect.BoolType) and (isinstance(data, str) or data in (0, 1)):
        return reading.yes_or_no(str(data))
    if isinstance(shape, inspect.LiteralType) and data not in shape.values:
        words = [str(each) for each in shape.values]
        if not isinstance(data, str):
            raise InputError(unknown("value", data, words))
        side = reading.side_named(data)
        return side if side in words else reading.word(data, words)
    return data


def _number(data: Any, shape: inspect.IntType, unit: str) -> Any:
    if isinstance(data, str):
        data = reading.whole_number(data, unit)
    elif isinstance(data, float):
        if not data.is_integer():
            raise InputError(f"must be a whole number, not {data}")
        data = int(data)
    if isinstance(data, int) and shape.ge is not None and shape.le is not None:
        step = shape.multiple_of or 1
        if data % step or not shape.ge <= data <= shape.le:
            kind = "" if step == 1 else f"a multiple of {step} "
            raise InputError(f"must be {kind}from {shape.ge} to {shape.le}, not {quote(data)}")
    return data
