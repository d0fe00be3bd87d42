"""Events tell the story of a game. The log, the animation and replays read nothing else."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct


class Event(Struct, frozen=True):
    kind: str
    turn: int
    rule: str
    text: str
    aircraft: str | None = None
    data: dict[str, Any] = {}
    seen_by: tuple[str, ...] | None = None  # None: everyone
    reveals: bool = False  # it shows a secret, so it can never be undone

    def shown_to(self, viewer: Collection[str]) -> bool:
        return self.seen_by is None or any(aircraft in viewer for aircraft in self.seen_by)
