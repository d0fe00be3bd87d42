"""A sector is a part of the sky that scores for the side which alone holds it."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.hexes import Hex
from immelmann.core.reading import measured_in
from immelmann.core.scenario import OptionalHeight, Side, read_hex

FOR_A_TURN = 1


class Sector(Struct, frozen=True, tag="hold-sector", tag_field="kind"):
    """The mission to hold a sector, as a scenario gives it."""

    side: Literal["allied", "german", "both"] = "both"
    at: tuple[int, int] | str | None = None
    radius: Annotated[int, Meta(ge=0, le=40), measured_in("hexes")] = 4
    lowest: OptionalHeight = None
    highest: OptionalHeight = None

    def resolved(self, columns: int, rows: int, lowest: int, highest: int) -> "Sector":
        """Return it with the board's centre and the rules' own heights for whatever it leaves out."""
        at = (columns // 2 + 1, rows // 2 + 1) if self.at is None else read_hex(self.at, columns, rows)
        lowest = lowest if self.lowest is None else self.lowest
        highest = highest if self.highest is None else self.highest
        if lowest > highest:
            raise InputError(f"lowest: {lowest} is above highest, {highest}")
        return replace(self, at=at, lowest=lowest, highest=highest)

    def holder(self, aloft: Iterable[tuple[Side, Hex, int]]) -> Side | None:
        """Return the side that scores it, given each aircraft's side, hex and height."""
        assert isinstance(self.at, tuple) and self.lowest is not None and self.highest is not None
        present = {
            side
            for side, at, altitude in aloft
            if self.lowest <= altitude <= self.highest and hexes.distance(self.at, at) <= self.radius
        }
        return present.pop() if len(present) == 1 and self.side in ("both", *present) else None

    def summary(self, rule: str) -> Json:
        """Return the mission as a view shows it."""
        return {"kind": "hold-sector", **asdict(self), "rule": rule}
