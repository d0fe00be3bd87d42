"""Finds a sheet's header, and from it which chart the sheet is."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from immelmann.core.system import RuleSystem
from immelmann.core.words import bare
from immelmann.files.charts import built_in_charts
from immelmann.files.sheets import Rows, Sheet

_LATEST_HEADER = 30  # of the rows that are not empty
_ALSO = {"type": ("name", "aircraft"), "roll": ("die", "dice"), "die": ("roll", "dice")}


class Header(NamedTuple):
    named: bool  # the file is called what the chart is
    known: int  # headings
    system: RuleSystem
    chart: str
    rows: Rows
    line: int  # from 1


def headings(system: RuleSystem, chart: str) -> dict[str, str]:
    """Each column by its bare heading. The one that names the rows is ""."""
    key = system.forms[chart].key
    columns = built_in_charts(system.package)[chart].columns
    return dict.fromkeys((key, *_ALSO.get(key, ())), "") | {bare(column): column for column in columns}


def _chart_named(system: RuleSystem, names: Iterable[str]) -> str | None:
    """The longest name that is in one of them, as "damage" is in "My damage (1)"."""
    for name in map(bare, names):
        if found := [chart for chart in system.forms if bare(chart) in name]:
            return max(found, key=len)
    return None


def candidates(system: RuleSystem, sheet: Sheet) -> Iterator[Header]:
    """For each chart, the row that is most like its header."""
    named = _chart_named(system, sheet.names)
    tops = [
        ({bare(cell) for cell in row}, rows, index)
        for rows in sheet.readings
        for index, row in islice(((n, row) for n, row in enumerate(rows) if any(row)), _LATEST_HEADER)
    ]
    for chart in system.forms if tops else ():
        wanted = headings(system, chart)
        # A row of numbers is no header without the key's heading, though some columns are numbered.
        scores = [sum(1 / 32 if cell.isdigit() else 1 for cell in top & wanted.keys()) for top, _, _ in tops]
        top, rows, index = tops[scores.index(max(scores))]
        if max(scores) >= 1:
            yield Header(chart == named, len(top & wanted.keys()), system, chart, rows, index + 1)


def likeliest(system: RuleSystem, sheet: Sheet) -> list[Header]:
    """More than one, if nothing tells them apart."""
    found = [each for each in candidates(system, sheet) if each.named or each.known > 1]
    best = max((each[:2] for each in found), default=None)
    return [each for each in found if each[:2] == best]
