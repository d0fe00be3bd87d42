"""A chart as the rules receive it: rows of text, with an origin for each cell."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

ORIGINS = {"A": "article", "P": "published", "S": "stand-in"}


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

    def only(self, keys: set[str]) -> "Chart":
        kept = [key for key in self.rows if key in keys]
        return Chart(self.columns, {k: self.rows[k] for k in kept}, {k: self.marks[k] for k in kept})


Charts = dict[str, Chart]
