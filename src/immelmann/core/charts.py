"""A chart reaches the rules as rows of text, with an origin for each cell."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct, structs

from immelmann.core.cells import Reader
from immelmann.core.validation import convert

OWNER = "O"
ORIGINS = {"A": "article", "P": "published", "S": "stand-in", OWNER: "owner"}


class Chart(Struct, frozen=True):
    """A table whose `rows` hold a cell for each column.

    `marks` gives each row's cells a key of `ORIGINS` each.
    """

    columns: tuple[str, ...]
    rows: dict[str, tuple[str, ...]]
    marks: dict[str, str]

    def row(self, key: str) -> dict[str, str]:
        return dict(zip(self.columns, self.rows[key], strict=True))

    def values(self, key: str, columns: Iterable[str]) -> dict[str, Any]:
        """Return those of these cells that a row has, as a scenario would give them."""
        row = self.row(key)
        return {column: _value(row[column]) for column in columns if column in row}

    def origins(self, key: str) -> dict[str, str]:
        return {column: ORIGINS[mark] for column, mark in zip(self.columns, self.marks[key], strict=True)}

    def cells(self, key: str) -> dict[str, tuple[str, str]]:
        """Return each cell of a row with its mark, by column, or nothing if there is no such row."""
        pairs = zip(self.rows.get(key, ()), self.marks.get(key, ""), strict=True)
        return dict(zip(self.columns, pairs, strict=False))

    def only(self, keys: set[str]) -> "Chart":
        """Return the chart with just these rows."""
        kept = [key for key in self.rows if key in keys]
        return Chart(self.columns, {k: self.rows[k] for k in kept}, {k: self.marks[k] for k in kept})


Charts = dict[str, Chart]
Fault = tuple[str, str] | None  # This is a column and what is wrong with it.


@dataclass(frozen=True)
class Form:
    """Says what an owner may write in a chart.

    `key` is the heading of the column that names the rows, and `cells` reads every cell or each column's.
    `new_rows` reads the name of a row that our chart lacks, where one may be added. `check` finds a fault
    in a whole row, and `doubt` finds what is allowed but unlikely. `key_unit` is the unit of numbered rows.
    `newer_check` finds faults that the first revision of the rules allowed, which its games may still have.

    `unprinted` has the columns that a printed card may leave out, each with its usual value and its words.
    """

    title: str
    rule: str
    key: str
    cells: Mapping[str, Reader] | Reader
    new_rows: Reader | None = None
    check: Callable[[Mapping[str, str]], Fault] = lambda row: None
    doubt: Callable[[Mapping[str, str]], Fault] = lambda row: None
    newer_check: Callable[[Mapping[str, str]], Fault] = lambda row: None
    key_unit: str = ""
    unprinted: Mapping[str, tuple[str, str]] = field(default_factory=dict)

    def reader(self, column: str) -> Reader:
        return self.cells if callable(self.cells) else self.cells[column]

    def fault(self, chart: Chart, key: str, first_revision: bool = False) -> Fault:
        """Return what the checks find in one row. They are given its name too, under the heading `key`."""
        row = chart.row(key) | {self.key: key}
        if first_revision:
            return self.check(row)
        return self.check(row) or self.newer_check(row)


def speeds_in_order(row: Mapping[str, str]) -> Fault:
    """Return the fault of an aircraft's row whose lowest speed is over its highest."""
    if int(row["min_speed"]) > int(row["max_speed"]):
        return "min_speed", f"{row['min_speed']} is over max_speed, {row['max_speed']}; change one of them"
    return None


def standard_ratings(aircraft: Chart, type_name: str, ratings: type[Struct]) -> dict[str, Any]:
    """Return a type's ratings from the aircraft chart, as a scenario would give them.

    A rating that the chart has no column for, as in a game stored before it was added, takes its default.
    """
    values = aircraft.values(type_name, ratings.__struct_fields__)
    return (
        values if len(values) == len(ratings.__struct_fields__) else structs.asdict(convert(values, ratings))
    )


def _value(cell: str) -> Any:
    if re.fullmatch(r"[0-9]+([/-][0-9]+)+", cell):
        return tuple(map(int, re.split("[/-]", cell)))
    return int(cell) if cell.removeprefix("-").isdigit() else {"yes": True, "no": False}.get(cell, cell)
