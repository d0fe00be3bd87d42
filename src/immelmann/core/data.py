"""Data that is made of nothing but JSON's types, as views and previews are."""

from typing import Any

import msgspec

Json = dict[str, Any]


def plain(value: object) -> Any:
    """Return a fresh copy of a value, made of nothing but JSON's types."""
    return msgspec.json.decode(msgspec.json.encode(value))
