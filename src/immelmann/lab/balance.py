"""Reads the measured balance of the built-in scenarios, which `tools/balance.py` writes."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).parent / "balance.csv"


class Balance(NamedTuple):
    """How one scenario goes between veterans.

    `allied` is the Allies' score and `low` and `high` its interval. They and `draws` are per cent. `turns` is
    the median length.
    """

    games: int
    allied: int
    low: int
    high: int
    draws: int
    turns: int  # the median


@cache
def measured() -> dict[str, Balance]:
    """Return the balance of each built-in scenario, by its name."""
    with FILE.open(encoding="utf-8") as file:
        return {name: Balance(*map(int, figures)) for name, *figures in list(csv.reader(file))[1:]}
