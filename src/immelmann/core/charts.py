"""A chart as the rules receive it: rows of text, with an origin for each cell."""

from msgspec import Struct

ORIGINS = {"A": "article", "P": "published", "S": "stand-in"}


class Chart(Struct, frozen=True):
    columns: tuple[str, ...]
    rows: dict[str, tuple[str, ...]]
    marks: dict[str, str]  # by row: a key of ORIGINS for each cell

    def row(self, key: str) -> dict[str, str]:
        return dict(zip(self.columns, self.rows[key], strict=True))

    def origins(self, key: str) -> dict[str, str]:
        return {column: ORIGINS[mark] for column, mark in zip(self.columns, self.marks[key], strict=True)}

    def only(self, keys: set[str]) -> "Chart":
        kept = [key for key in self.rows if key in keys]
        return Chart(self.columns, {k: self.rows[k] for k in kept}, {k: self.marks[k] for k in kept})


Charts = dict[str, Chart]
