"""The part of the Rules protocol that is the same in every rule system."""

from collections.abc import Collection, Iterator, Mapping
from typing import Generic, Protocol, TypeVar

import msgspec

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.scenario import Side

F = TypeVar("F")
S = TypeVar("S")
F_contra = TypeVar("F_contra", contravariant=True)
S_contra = TypeVar("S_contra", contravariant=True)


class Judge(Protocol[F_contra, S_contra]):
    def legal(
        self, config: F_contra, state: S_contra, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]: ...

    def preview(self, config: F_contra, state: S_contra, aircraft: str, order: str) -> Json: ...


class Viewer(Protocol[S]):
    def view(self, state: S, viewer: Collection[str]) -> Json: ...

    def imagine(self, view: Json, dice: Dice) -> S: ...


class Referee(Generic[F, S]):
    allows_undo = True
    ground: Mapping[str, Side] = {}
    config: F
    viewer: Viewer[S]

    def phase(self, state: S) -> Judge[F, S]:
        raise NotImplementedError

    def legal(self, state: S, aircraft: str, speed: int | None, altitude: int | None) -> Iterator[str]:
        return self.phase(state).legal(self.config, state, aircraft, speed, altitude)

    def preview(self, state: S, aircraft: str, order: str) -> Json:
        return self.phase(state).preview(self.config, state, aircraft, order)

    def view(self, state: S, viewer: Collection[str]) -> Json:
        return self.viewer.view(state, viewer)

    def imagine(self, view: Json, dice: Dice) -> S:
        return self.viewer.imagine(view, dice)


def shared_charts(charts: Charts) -> bytes:
    """All but the aircraft, as a key. Scenarios that agree in it can share their parts and cached tables."""
    return msgspec.json.encode({name: chart for name, chart in charts.items() if name != "aircraft"})
