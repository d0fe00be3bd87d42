"""For computer pilots: the best run that an aircraft's next move could make on each place round it."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from immelmann.bots.games.richthofen import hit_tables
from immelmann.bots.games.richthofen.envelope import Envelope
from immelmann.core import hexes
from immelmann.core.arrays import Floats, Ints
from immelmann.rules.richthofen.board import HEIGHT_STEP
from immelmann.rules.richthofen.flight import Setting
from immelmann.rules.richthofen.variants.advanced.effective_fire import RunGunnery


def _longest(
    envelope: Envelope, setting: Setting, table: hit_tables.HitTable, reach: int
) -> tuple[Ints, Ints]:
    """By row: the MP of the longest run, and of the longest that goes into the hex.

    A run is taken to be some MP spent on lining up, the last of them on a turn, and then a straight flight.
    """
    allowance = setting.budget.total
    longest, passing = np.zeros((2, len(table.cells)), np.int64)
    q = r = facing = np.zeros(1, np.int64)
    for spent in range(allowance + 1):
        if spent:
            budget = replace(setting.budget, mp=spent, dive_hexes=0)
            _, q, r, facing, _ = envelope.sheet(replace(setting, budget=budget))
        ahead_q, ahead_r = np.array(hexes.DIRECTIONS)[facing].T
        for distance in range(1, reach + 1):
            rows = table.rows(hit_tables.spot(q + distance * ahead_q, r + distance * ahead_r))
            mp = min(distance, allowance - spent) + (spent > 1)
            longest[rows] = np.maximum(longest[rows], mp)
            if distance <= allowance - spent:
                passing[rows] = np.maximum(passing[rows], mp)
    return longest, passing


def _by_mp(gunnery: RunGunnery, column: str, allowance: int, modifier: int) -> Floats:
    def hits(mp: int) -> float:
        heading = f"{column}{gunnery.effective_fire(mp, allowance)}"
        return gunnery.table.odds(heading, modifier + (mp == allowance)).expected

    return np.array([0, *map(hits, range(1, allowance + 1))])


@lru_cache(maxsize=128)
def reply(envelope: Envelope, key: hit_tables.ShotKey) -> hit_tables.HitTable:
    """Of the modifiers, it counts only the whole move and point blank."""
    gunnery = key.gunnery
    assert isinstance(gunnery, RunGunnery)
    safe = {(each.budget.total, each.rise): each for each in envelope.settings.values() if not each.overdive}
    rises, across = [rise for _, rise in safe] or [0], gunnery.max_height
    table = hit_tables.HitTable.empty(
        envelope.radius + gunnery.max_range, min(rises) - across, max(rises) + across
    )
    hits: dict[int, list[Floats]] = {}
    for (allowance, rise), setting in safe.items():
        if allowance not in hits:
            runs = enumerate(_longest(envelope, setting, table, gunnery.max_range))
            hits[allowance] = [_by_mp(gunnery, key.column, allowance, plus)[mp] for plus, mp in runs]
        level, (in_range, point_blank) = (rise - table.lowest) // HEIGHT_STEP, hits[allowance]
        window = table.cells[:, level - across // HEIGHT_STEP : level + across // HEIGHT_STEP + 1]
        np.maximum(window, in_range[:, None], out=window)
        np.maximum(table.cells[:, level], point_blank, out=table.cells[:, level])
    return table
