"""Reads the charts that come with a rule system, and writes charts out for their owners to edit.

A built-in chart is CSV. Its first column names the row, and its last gives the row's origin. A cell with
another origin ends with its own mark, as in `11 [P]`.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from functools import cache

from immelmann.core.charts import ORIGINS, OWNER, Chart, Charts, Form
from immelmann.core.words import as_text, bare
from immelmann.files.disk import packaged

_MARKS = {origin: mark for mark, origin in ORIGINS.items()}
_MARKED = re.compile(rf"(.*?) \[([{''.join(ORIGINS)}])\]")


def read_chart(text: str) -> Chart:
    """Return a built-in chart from its text. An owner's files go through `overlay` instead."""
    (_, *columns, _), *lines = csv.reader(text.splitlines())
    rows, marks = {}, {}
    for key, *cells, origin in lines:
        read = [found.groups() if (found := _MARKED.fullmatch(c)) else (c, _MARKS[origin]) for c in cells]
        rows[key] = tuple(value for value, _ in read)
        marks[key] = "".join(mark for _, mark in read)
    return Chart(tuple(columns), rows, marks)


@cache
def built_in_charts(package: str) -> Charts:
    """Return the charts that come with a rule system's package, by name."""
    return {name: read_chart(text) for name, text in packaged(package, "charts", ".csv").items()}


def _origin(chart: Chart, key: str) -> str:
    """Return a row's commonest origin and its exceptions, as in `stand-in (article: turn + guns)`."""
    origins = chart.origins(key)
    usual, *others = (origin for origin, _ in Counter(origins.values()).most_common())
    if usual == ORIGINS[OWNER] and others:
        usual, others = others[0], [usual, *others[1:]]
    columns = {other: [column for column in origins if origins[column] == other] for other in others}
    return " ".join([usual, *(f"({other}: {' + '.join(names)})" for other, names in columns.items())])


def owned_columns(origin: str, columns: Collection[str]) -> Collection[str]:
    """Return the columns that a row's `origin` cell gives to its owner.

    They are all his unless the cell starts with one of our origins, and then only those that it lists as his.
    """
    if not bare(origin).startswith(tuple(bare(name) for mark, name in ORIGINS.items() if mark != OWNER)):
        return columns
    named = re.search(rf"(?i){ORIGINS[OWNER]}:([^)]*)", origin)
    return [each for each in columns if named and bare(each) in map(bare, named[1].split("+"))]


def as_csv(chart: Chart, form: Form) -> str:
    """Return a chart as its owner edits it, with the origin of each row in the last column."""
    text = io.StringIO()
    rows = ([key, *cells, _origin(chart, key)] for key, cells in chart.rows.items())
    csv.writer(text).writerows(map(as_text, row) for row in ([form.key, *chart.columns, "origin"], *rows))
    return text.getvalue()


def for_a_spreadsheet(text: str) -> bytes:
    """Encode text with a byte-order mark if it needs one, since Excel otherwise reads it as Windows-1252."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def owners_rows(charts: Charts) -> Charts:
    """Return just the rows that hold any value of the owner's, and just the charts that have such rows."""
    parts = {name: c.only({key for key in c.rows if OWNER in c.marks[key]}) for name, c in charts.items()}
    return {name: part for name, part in parts.items() if part.rows}
