"""Finds a sheet's header, and works out from it which chart the sheet is."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from immelmann.core.reading import unit_named
from immelmann.core.system import RuleSystem
from immelmann.core.words import bare
from immelmann.files.charts import built_in_charts
from immelmann.files.sheets import Rows, Worksheet

_LATEST_HEADER = 30  # A header is looked for in so many rows, not counting empty ones.
_SYNONYMS = {"type": ("name", "aircraft", "aircrafttype"), "roll": ("die", "dice"), "die": ("roll", "dice")}


class Header(NamedTuple):
    """A row that may be the header of one chart.

    `named` says whether the file is called what the chart is, and `known` how many of the headings are the
    chart's. `rows` are all of the sheet's, and `line` is the header's number among them, from 1.
    """

    named: bool
    known: int
    system: RuleSystem
    chart: str
    rows: Rows
    line: int

    @property
    def has_key(self) -> bool:
        """Return whether one heading is that of the column which names the rows."""
        wanted = headings(self.system, self.chart)
        return any(wanted.get(bare(cell)) == "" for cell in self.rows[self.line - 1])


def headings(system: RuleSystem, chart: str) -> dict[str, str]:
    """Return a chart's columns by their bare headings. The column that names the rows is the empty string."""
    key = system.forms[chart].key
    columns = built_in_charts(system.package)[chart].columns
    return dict.fromkeys((key, *_SYNONYMS.get(key, ())), "") | {bare(column): column for column in columns}


def without_unit(heading: str) -> tuple[str, str]:
    """Return a heading such as "Ceiling (m)" as its name and its unit, which is empty if it has none."""
    found = re.fullmatch(r"(.+)[(\[](.+)[)\]]", heading[:80])
    return (found[1], found[2]) if found and unit_named(found[2]) else (heading, "")


def chart_named(system: RuleSystem, names: Iterable[str]) -> str | None:
    """Return the longest chart name that is part of one of these names, as "hits" is of "My hits (1)"."""
    for name in map(bare, names):
        if found := [chart for chart in system.forms if bare(chart) in name]:
            return max(found, key=len)
    return None


def candidates(system: RuleSystem, sheet: Worksheet) -> Iterator[Header]:
    """Yield, for each chart, the row that is most like its header, if any is at all like it."""
    named = chart_named(system, sheet.names)
    tops = [
        ({bare(without_unit(cell)[0]) for cell in row if cell}, rows, index)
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


def likeliest(system: RuleSystem, sheet: Worksheet) -> list[Header]:
    """Return the header that fits best, or several if nothing tells them apart, or none."""
    found = [each for each in candidates(system, sheet) if each.named or each.known > 1]
    best = max((each[:2] for each in found), default=None)
    return [each for each in found if each[:2] == best]
