"""Reads the charts that come with a rule system, and writes charts out for their owners.

One of ours is CSV. Its first column names the row and its last gives the row's origin. A cell with another
origin ends with its own mark, as in `11 [P]`.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from importlib import resources

from immelmann.core.charts import ORIGINS, OWNER, Chart, Charts, Form
from immelmann.core.words import as_text, bare

_MARKS = {origin: mark for mark, origin in ORIGINS.items()}
_MARKED = re.compile(rf"(.*?) \[([{''.join(ORIGINS)}])\]")


def read_chart(text: str) -> Chart:
    (_, *columns, _), *lines = csv.reader(text.splitlines())
    rows, marks = {}, {}
    for key, *cells, origin in lines:
        read = [found.groups() if (found := _MARKED.fullmatch(c)) else (c, _MARKS[origin]) for c in cells]
        rows[key] = tuple(value for value, _ in read)
        marks[key] = "".join(mark for _, mark in read)
    return Chart(tuple(columns), rows, marks)


@cache
def built_in_charts(package: str) -> Charts:
    files = sorted((resources.files(package) / "charts").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".csv"): read_chart(file.read_text(encoding="utf-8"))
        for file in files
        if file.name.endswith(".csv")
    }


def _origin(chart: Chart, key: str) -> str:
    """The row's commonest, and then its exceptions: `stand-in (article: schedule + guns)`."""
    origins = chart.origins(key)
    usual, *others = (origin for origin, _ in Counter(origins.values()).most_common())
    if usual == ORIGINS[OWNER] and others:
        usual, others = others[0], [usual, *others[1:]]
    columns = {other: [column for column in origins if origins[column] == other] for other in others}
    return " ".join([usual, *(f"({other}: {' + '.join(names)})" for other, names in columns.items())])


def owned_columns(origin: str, columns: Collection[str]) -> Collection[str]:
    """A row is its owner's, unless its origin is one of ours."""
    if not bare(origin).startswith(tuple(bare(name) for mark, name in ORIGINS.items() if mark != OWNER)):
        return columns
    named = re.search(rf"(?i){ORIGINS[OWNER]}:([^)]*)", origin)
    return [each for each in columns if named and bare(each) in map(bare, named[1].split("+"))]


def as_csv(chart: Chart, form: Form) -> str:
    text = io.StringIO()
    rows = ([key, *cells, _origin(chart, key)] for key, cells in chart.rows.items())
    csv.writer(text).writerows(map(as_text, row) for row in ([form.key, *chart.columns, "origin"], *rows))
    return text.getvalue()


def for_a_spreadsheet(text: str) -> bytes:
    """Excel takes a file without a byte-order mark for Windows-1252."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def owners_rows(charts: Charts) -> Charts:
    parts = {name: c.only({key for key in c.rows if OWNER in c.marks[key]}) for name, c in charts.items()}
    return {name: part for name, part in parts.items() if part.rows}
