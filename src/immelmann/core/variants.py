"""The contracts between the rules and everything that uses them."""

from msgspec import Struct


class Variant(Struct, frozen=True):
    name: str
    title: str
    summary: str
    credit: str
    needs: tuple[str, ...] = ()
    clashes: dict[str, str] = {}  # the reason, by the other variant; one of the two states it
    charts: tuple[str, ...] = ()  # those that only it uses
    includes: tuple[str, ...] = ()  # others that it turns on
