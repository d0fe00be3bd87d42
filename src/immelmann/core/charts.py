"""A chart as the rules receive it: rows of text, with an origin for each cell."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from immelmann.core.cells import Reader

OWNER = "O"
ORIGINS = {"A": "article", "P": "published", "S": "stand-in", OWNER: "owner"}
CENTRAL_POWERS = ("DE", "AT")


def _value(cell: str) -> Any:
    return int(cell) if cell.removeprefix("-").isdigit() else {"yes": True, "no": False}.get(cell, cell)


class Chart(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: dict[str, tuple[str, ...]]
    marks: dict[str, str]  # by row: a key of ORIGINS for each cell

    def row(self, key: str) -> dict[str, str]:
        return dict(zip(self.columns, self.rows[key], strict=True))

    def values(self, key: str, columns: Iterable[str]) -> dict[str, Any]:
        """These cells of a row, as a scenario would give them."""
        row = self.row(key)
        return {column: _value(row[column]) for column in columns}

    def origins(self, key: str) -> dict[str, str]:
        return {column: ORIGINS[mark] for column, mark in zip(self.columns, self.marks[key], strict=True)}

    def cells(self, key: str) -> dict[str, tuple[str, str]]:
        """Each value with its mark, if there is such a row."""
        pairs = zip(self.rows.get(key, ()), self.marks.get(key, ""), strict=True)
        return dict(zip(self.columns, pairs, strict=False))

    def only(self, keys: set[str]) -> "Chart":
        kept = [key for key in self.rows if key in keys]
        return Chart(self.columns, {k: self.rows[k] for k in kept}, {k: self.marks[k] for k in kept})


Charts = dict[str, Chart]
Fault = tuple[str, str] | None  # a column, and what is wrong with it


@dataclass(frozen=True)
class Form:
    """What an owner may write in a chart."""

    title: str
    rule: str
    key: str  # the heading of the column that names the rows
    cells: Mapping[str, Reader] | Reader
    new_rows: Reader | None = None  # reads the name of a row that ours lacks
    check: Callable[[Mapping[str, str]], Fault] = lambda row: None  # of a whole row

    def reader(self, column: str) -> Reader:
        return self.cells if callable(self.cells) else self.cells[column]


def speeds_in_order(row: Mapping[str, str]) -> Fault:
    if int(row["min_speed"]) > int(row["max_speed"]):
        return "min_speed", f"{row['min_speed']} is over max_speed, {row['max_speed']}; change one of them"
    return None
