"""A sector is a part of the sky that scores for the side which alone holds it."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.hexes import Hex
from immelmann.core.parts import BaseTransition
from immelmann.core.reading import measured_in
from immelmann.core.scenario import SIDE_NAMES, OptionalHeight, Side, read_hex

FOR_A_TURN = 1


class Sector(Struct, frozen=True, tag="hold-sector", tag_field="kind"):
    """The mission to hold a sector, as a scenario gives it."""

    side: Literal["allied", "german", "both"] = "both"
    at: tuple[int, int] | str | None = None
    radius: Annotated[int, Meta(ge=0, le=40), measured_in("hexes")] = 4
    lowest: OptionalHeight = None
    highest: OptionalHeight = None

    def resolved(self, columns: int, rows: int, lowest: int, highest: int) -> Self:
        """Return it with the board's centre and the rules' own heights for whatever it leaves out."""
        at = (columns // 2 + 1, rows // 2 + 1) if self.at is None else read_hex(self.at, columns, rows)
        return self.placed(at, lowest, highest)

    def placed(self, at: tuple[int, int], lowest: int, highest: int) -> Self:
        """Return it at this place, with these heights for any that it leaves out."""
        lowest = lowest if self.lowest is None else self.lowest
        highest = highest if self.highest is None else self.highest
        if lowest > highest:
            raise InputError(f"lowest: {lowest} is above highest, {highest}")
        return replace(self, at=at, lowest=lowest, highest=highest)

    def distance(self, one: tuple[int, int], other: tuple[int, int]) -> int:
        return hexes.distance(one, other)

    def holder(self, aloft: Iterable[tuple[Side, Hex, int]]) -> Side | None:
        """Return the side that scores it, given each aircraft's side, hex and height."""
        assert isinstance(self.at, tuple) and self.lowest is not None and self.highest is not None
        present = {
            side
            for side, at, altitude in aloft
            if self.lowest <= altitude <= self.highest and self.distance(self.at, at) <= self.radius
        }
        return present.pop() if len(present) == 1 and self.side in ("both", *present) else None

    def summary(self, rule: str) -> Json:
        """Return the mission as a view shows it."""
        return {"kind": "hold-sector", **asdict(self), "rule": rule}


def hold_sectors(transition: BaseTransition[Any, Any], sectors: Iterable[Sector], rule: str) -> None:
    """Score the turn for each sector in which one side is alone, in a state that has `sector_points`."""
    places = [(plane.side, plane.at, plane.altitude) for plane in transition.state.aloft()]
    for sector in sectors:
        if side := sector.holder(places):
            held = transition.state.sector_points
            transition.update(sector_points=held | {side: held.get(side, 0) + FOR_A_TURN})
            text = f"The {SIDE_NAMES[side]} hold the sector, and score {FOR_A_TURN} point."
            transition.log("sector", rule, text, side=side, points=FOR_A_TURN)
