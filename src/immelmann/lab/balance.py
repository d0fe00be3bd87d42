"""The measured balance of the built-in scenarios. `tools/balance.py` writes the file."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).parent / "balance.csv"
MOST_A_SIDE = 65  # per cent, unless it is uneven
MOST_DRAWN = 100 / 3
MOST_UNEVEN = 4


class Balance(NamedTuple):
    """Between veterans. All but the first and the last are per cent."""

    games: int
    allied: int
    low: int
    high: int
    draws: int
    turns: int  # the median


@cache
def measured() -> dict[str, Balance]:
    with FILE.open(encoding="utf-8") as file:
        return {name: Balance(*map(int, figures)) for name, *figures in list(csv.reader(file))[1:]}
