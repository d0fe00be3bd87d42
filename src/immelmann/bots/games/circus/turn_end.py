"""What follows once the plots of a what-if have been flown: the sector's point, the shots and a collision."""

from collections.abc import Sequence

import numpy as np

from immelmann.bots.facts import Sector
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.positions import Positions
from immelmann.bots.value.reader import Odds
from immelmann.core.arrays import Flags, Floats

_COLLISION = 1 / 6  # This is the chance that a contest for a hex destroys both (C7).


def scored(positions: Positions, sectors: Sequence[Sector]) -> Positions:
    """Return the positions one turn later, with the points for the sectors."""
    measures = positions.measures
    lead, aloft, altitude = measures["lead"], measures["aloft"] > 0, measures["altitude"]
    for sector in sectors:
        column, row = measures["column"].astype(np.intp), measures["row"].astype(np.intp)
        scorer = sector.scorer(sector.holds_each(column, row, altitude) & aloft)
        lead = lead + scorer * aloft.any(axis=1).all(axis=0)
    return positions.changed(lead=lead, turns_left=measures["turns_left"] - 1)


def chances_after(
    value: LearnedValue, side: str, positions: Positions, odds: Odds, same_hex: Flags, bands: int
) -> Floats:
    """Return a side's chance once the two aircraft in `odds` have fired, or contested the `same_hex`."""
    chances, contests = value.chances(side, positions, odds, bands), np.flatnonzero(same_hex)
    if len(contests):
        crashed = positions.take(contests)
        for aircraft in odds:
            crashed = value.struck(crashed, aircraft, np.zeros(1), np.ones(1))
        chances[contests] += _COLLISION * (value.chances(side, crashed) - chances[contests])
    return chances
