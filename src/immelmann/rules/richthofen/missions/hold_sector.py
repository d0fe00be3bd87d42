"""R20: hold the sector."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.errors import InputError
from immelmann.core.protocol import Json
from immelmann.core.scenario import SIDE_NAMES
from immelmann.rules.richthofen import board
from immelmann.rules.richthofen.fight import Play
from immelmann.rules.richthofen.state import Plane

MARGIN = 300
FOR_A_TURN = 1


class Sector(Struct, frozen=True):
    """The mission as a scenario gives it."""

    kind: Literal["hold-sector"]
    side: Literal["allied", "german", "both"] = "both"
    at: tuple[int, int] = board.CENTRE
    radius: Annotated[int, Meta(ge=0, le=40)] = 4
    lowest: int | None = None
    highest: int | None = None

    def resolved(self, start_heights: Sequence[int]) -> "Sector":
        lowest = max(board.LOWEST, min(start_heights) - MARGIN) if self.lowest is None else self.lowest
        highest = max(start_heights) + MARGIN if self.highest is None else self.highest
        if not board.holds(self.at):
            raise InputError(f"at: {list(self.at)} is off the board")
        if lowest > highest:
            raise InputError(f"lowest: {lowest} m is above highest, {highest} m")
        return replace(self, lowest=lowest, highest=highest)

    def holds(self, plane: Plane) -> bool:
        assert self.lowest is not None and self.highest is not None
        return (
            self.lowest <= plane.altitude <= self.highest and hexes.distance(self.at, plane.at) <= self.radius
        )


@dataclass
class HoldSector:
    sector: Sector
    kind: str = "hold-sector"
    title: str = "Held the sector"
    rule: str = "R20"

    def end_turn(self, play: Play) -> None:
        present = {plane.side for plane in play.state.aloft() if self.sector.holds(plane)}
        if len(present) != 1 or self.sector.side not in ("both", *present):
            return
        (side,), points = present, play.fight.parts.scale.points(FOR_A_TURN)
        earned = play.state.mission_points.get(self.kind, {})
        earned = earned | {side: earned.get(side, 0) + points}
        play.update(mission_points=play.state.mission_points | {self.kind: earned})
        text = f"The {SIDE_NAMES[side]} alone hold the sector: {points:g} point."
        play.tell("sector", self.rule, text, side=side, points=points)

    def summary(self) -> Json:
        return msgspec.structs.asdict(self.sector) | {"rule": self.rule}
