"""What every rule system's state begins with."""

from typing import Generic, Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from immelmann.core.scenario import Side


class Aircraft(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def side(self) -> Side: ...

    @property
    def aloft(self) -> bool: ...


P = TypeVar("P", bound=Aircraft)


class BaseState(Struct, Generic[P], frozen=True):
    planes: dict[str, P]

    def aloft(self, side: Side | None = None) -> list[P]:
        return [plane for plane in self.planes.values() if plane.aloft and side in (None, plane.side)]

    def with_plane(self, plane: P) -> Self:
        return replace(self, planes=self.planes | {plane.id: plane})
