"""Many positions of one game as arrays, so that a search can ask "what if" without making states."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from immelmann.core.arrays import Floats, Ints


class Positions(NamedTuple):
    """Some positions that differ from one real state only in their `measures`.

    A measure of the whole position, such as `lead`, has one axis, which runs over the positions. A measure of
    each aircraft has three: the side with the Allies first, the aircraft, and the positions. `slots` gives
    the first two indexes of each aircraft that is aloft in the real state, and any other slot is not `aloft`.
    The last axis has the length 1 wherever all positions agree. `PositionReader` lists the measures.
    """

    size: int
    slots: Mapping[str, tuple[int, int]]
    measures: Mapping[str, Floats]

    def of(self, aircraft: str, measure: str) -> Floats:
        """Return one measure of one aircraft in each position."""
        values: Floats = self.measures[measure][self.slots[aircraft]]
        return values

    def repeated(self, size: int) -> "Positions":
        """Return so many copies of a single position."""
        assert self.size == 1
        return self._replace(size=size)

    def take(self, indexes: Ints) -> "Positions":
        """Return the positions with these indexes, which may repeat."""
        taken = {
            name: values if values.shape[-1] == 1 else values.take(indexes, axis=-1)
            for name, values in self.measures.items()
        }
        return Positions(len(indexes), self.slots, taken)

    def changed(self, **measures: ArrayLike) -> "Positions":
        """Return them with other measures of the whole. Each is one number, or has one for each position."""
        given = {name: np.atleast_1d(np.asarray(values, np.float64)) for name, values in measures.items()}
        return self._replace(measures={**self.measures, **given})

    def with_aircraft(self, aircraft: str, **measures: ArrayLike) -> "Positions":
        """Return them with other measures of one aircraft, which are given as for `changed`."""
        updated = dict(self.measures)
        for name, values in measures.items():
            before = updated[name]
            updated[name] = np.empty((*before.shape[:2], max(before.shape[2], np.size(values))))
            updated[name][:] = before
            updated[name][self.slots[aircraft]] = values
        return self._replace(measures=updated)

    def scoring(self, aircraft: str, points: Floats | float) -> "Positions":
        """Return them after this aircraft's side has gained so many points on the other."""
        sign = 1 - 2 * self.slots[aircraft][0]
        return self.changed(lead=self.measures["lead"] + sign * points)


def together(batches: Sequence[Positions]) -> Positions:
    """Return several batches of positions as one, in which an aircraft that has gone leaves an empty slot.

    The result has `slots` only if all the batches have the same.
    """
    most_slots = max(each.measures["aloft"].shape[1] for each in batches)
    starts = [0, *accumulate(each.size for each in batches)]
    measures = {}
    for name, first in batches[0].measures.items():
        joined = np.zeros(starts[-1] if first.ndim == 1 else (2, most_slots, starts[-1]))
        for each, (start, end) in zip(batches, pairwise(starts), strict=True):
            values = each.measures[name]
            if first.ndim == 1:
                joined[start:end] = values
            else:
                joined[:, : values.shape[1], start:end] = values
        measures[name] = joined
    slots = batches[0].slots
    return Positions(starts[-1], slots if all(each.slots == slots for each in batches) else {}, measures)
