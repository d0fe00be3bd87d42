"""Reads and writes the hex games' orders to fire, such as `fire pup`, `fire pup rear spad` and `hold`."""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from immelmann.core.errors import IllegalOrder, quote, unknown

Gun = Literal["front", "rear"]
GUNS: tuple[Gun, Gun] = ("front", "rear")
AMMO_RATINGS: dict[Gun, str] = {"front": "ammo", "rear": "rear_ammo"}

_FIRE_HELP = "An order to fire looks like 'fire pup', 'fire rear spad', 'fire pup rear spad' or 'hold'"


class Ammo(TypedDict):
    front: Annotated[int, Meta(ge=0)]
    rear: Annotated[int, Meta(ge=0)]


def read_fire(text: str, aircraft: Collection[str]) -> list[tuple[Gun, str]]:
    """Return each gun that an order fires with its target, front guns first."""
    words = text.lower().replace(",", " ").split()
    if words in (["hold"], ["hold", "fire"]):
        return []
    if len(words) < 2 or words.pop(0) != "fire" or words[-1] in GUNS:
        raise IllegalOrder("Orders", f"cannot read {quote(text)}. {_FIRE_HELP}")
    ids = {name.lower(): name for name in aircraft}
    gun: Gun = "front"
    aims: list[tuple[Gun, str]] = []
    for word in words:
        if word in GUNS:
            gun = word
        elif word in ids:
            aims.append((gun, ids[word]))
        else:
            raise IllegalOrder("Orders", unknown("aircraft", word, aircraft))
    return sorted(aims, key=lambda aim: GUNS.index(aim[0]))


def write_fire(aims: Collection[tuple[Gun, str]]) -> str:
    front, rear = ([target for each, target in aims if each == gun] for gun in GUNS)
    if rear:
        return " ".join(["fire", *front, "rear", *rear])
    return " ".join(["fire", *front]) if front else "hold"


def read_word(text: str, answers: Sequence[str], rule: str) -> str:
    """Return the answer that an order gives, where it must be one of a few words."""
    answer = text.lower().strip(" ,\t\r\n")
    if answer not in answers:
        raise IllegalOrder(rule, f"cannot read {quote(text)}: answer {' or '.join(map(repr, answers))}")
    return answer
