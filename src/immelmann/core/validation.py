"""Turns plain data into a Struct, with errors that name the key and its nearest spelling."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from immelmann.core.errors import InputError, quote, unknown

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
    """Return the data as this Struct, or raise `InputError`. `where` is the data's own key, for messages."""
    _check_names(data, _type_info(shape), where)  # type: ignore[arg-type]
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        reason, _, path = str(error).partition(" - at `$")
        reason = re.sub(r"`[^`]*`", lambda term: _PLAIN_WORDS.get(term[0], term[0]), reason)
        key = (where + path.rstrip("`")).lstrip(".")
        raise InputError(_at(key, reason[0].lower() + reason[1:])) from None
    except UnicodeError:
        raise InputError(_at(where, "holds text that is not valid Unicode")) from None


def _at(key: str, reason: str) -> str:
    return f"{key}: {reason}" if key else reason


def _tagged(shape: inspect.Type) -> dict[str, inspect.Type]:
    """Return the Structs that a table may be, by its `kind`."""
    choices = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    return {str(each.tag): each for each in choices if isinstance(each, inspect.StructType) and each.tag}


def _check_names(data: Any, shape: inspect.Type, where: str) -> None:
    """Look for unknown and missing keys and words, since msgspec's own messages offer no spelling."""
    if isinstance(data, Mapping) and (tagged := _tagged(shape)):
        if "kind" not in data:
            raise InputError(_at(where, "the key 'kind' is missing"))
        if not isinstance(data["kind"], str) or data["kind"] not in tagged:
            raise InputError(_at(f"{where}.kind", unknown("value", data["kind"], tagged)))
        shape, data = tagged[data["kind"]], {key: data[key] for key in data if key != "kind"}
    if isinstance(shape, inspect.StructType) and isinstance(data, Mapping):
        fields = {field.encode_name: field for field in shape.fields}
        for key, value in data.items():
            if key not in fields:
                raise InputError(_at(where, unknown("key", key, fields)))
            _check_names(value, fields[key].type, f"{where}.{key}".lstrip("."))
        for key, field in fields.items():
            if field.required and key not in data:
                raise InputError(_at(where, f"the key {quote(key)} is missing"))
    elif isinstance(shape, inspect.VarTupleType | inspect.ListType) and isinstance(data, list | tuple):
        for index, item in enumerate(data):
            _check_names(item, shape.item_type, f"{where}[{index}]")
    elif isinstance(shape, inspect.LiteralType) and data not in shape.values:
        raise InputError(_at(where, unknown("value", data, map(str, shape.values))))
