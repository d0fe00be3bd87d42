"""Distances and angles between aircraft, on either grid, for the words in which a move is advised."""

from typing import NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.data import Json

_TAIL_CELLS = 3
_TAIL_CONE, _NOSE_CONE = 45, 30  # in degrees to either side


class Poses(NamedTuple):
    """One aircraft, or many ends of its move, on a grid that has so many `facings`."""

    column: Ints
    row: Ints
    facing: Ints
    facings: int

    @classmethod
    def of(cls, position: Json, facings: tuple[str, ...]) -> "Poses":
        """Return the one pose of a position, as a view or a preview gives it."""
        column, row, facing = np.array([[*position["at"], facings.index(position["facing"])]]).T
        return cls(column, row, facing, len(facings))

    def cells_to(self, other: "Poses") -> Ints:
        """Return the hexes or squares to the other, without regard to height."""
        if self._on_hexes:
            (q, r), (to_q, to_r) = (hexes.offset((1, 1), each.column, each.row) for each in (self, other))
            return np.asarray(hexes.length(to_q - q, to_r - r))
        return np.asarray(np.maximum(abs(other.column - self.column), abs(other.row - self.row)))

    def bearing_to(self, other: "Poses") -> Floats:
        """Return the other's degrees off the nose, from -180 to 180, with the right positive."""
        (x, y), (to_x, to_y) = self._centres(), other._centres()
        heading = np.degrees(np.arctan2(to_x - x, y - to_y))
        return np.asarray(((heading - 360 / self.facings * self.facing + 180) % 360 - 180).round(6))

    def on_the_tail_of(self, other: "Poses") -> Flags:
        """Return which are close behind the other, and pointing at it."""
        cells = self.cells_to(other)
        behind = abs(other.bearing_to(self)) >= 180 - _TAIL_CONE
        return (cells > 0) & (cells <= _TAIL_CELLS) & behind & (abs(self.bearing_to(other)) <= _NOSE_CONE)

    @property
    def _on_hexes(self) -> bool:
        return self.facings == len(hexes.FACINGS)

    def _centres(self) -> tuple[Floats, Floats]:
        if self._on_hexes:
            return self.column * np.sqrt(3) / 2, self.row + (self.column % 2 == 0) / 2
        return self.column.astype(np.float64), self.row.astype(np.float64)
