"""Reads the charts that come with a rule system.

A chart is CSV. Its first column names the row and its last gives the row's origin. A cell with another origin
ends with its own mark, as in `11 [P]`.
"""

import csv
import re
from functools import cache
from importlib import resources

from immelmann.core.charts import ORIGINS, Chart, Charts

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
