"""The formulas behind the lab's 95% intervals."""

import math
from collections.abc import Sequence

Z = 1.959964
"""This is the 97.5th percentile of the normal distribution."""


def students_t(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t, from a table and beyond it by Fisher's series."""
    if freedom < 9:
        return (math.inf, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306)[freedom]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def wilson_interval(scores: Sequence[float]) -> tuple[float, float]:
    """Return Wilson's interval for the mean of some scores from 0 to 1, with the customary z of 1.96.

    Draws and paired seeds make the true interval a little narrower.
    """
    games, mean, z = len(scores), sum(scores) / len(scores), round(Z, 2)
    spread = z * math.sqrt(mean * (1 - mean) / games + z**2 / (4 * games**2))
    low, high = ((mean + z**2 / (2 * games) + way * spread) / (1 + z**2 / games) for way in (-1, 1))
    return max(0.0, low), min(1.0, high)
