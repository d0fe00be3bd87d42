"""Gathers what is wrong with an owner's charts, so that it can all be reported at once."""

from typing import NamedTuple

MOST_PROBLEMS = 500


class Problem(NamedTuple):
    """One fault, and where it is.

    Unless it is `fatal`, the rest may be used without the part that it concerns. A `warning` leaves
    nothing out: it says how something doubtful was read.
    """

    file: str
    message: str
    row: int | None = None
    column: str | None = None
    fatal: bool = True
    warning: bool = False

    def __str__(self) -> str:
        row, column = f"row {self.row}" if self.row else "", f"column {self.column}" if self.column else ""
        return f"{', '.join(filter(None, [self.file, row, column]))}: {self.message}".removeprefix(": ")


class TooManyProblems(Exception):
    """Stops the reading of files that have more problems than anyone would read."""


class Problems(list[Problem]):
    """The problems found so far. Adding one too many raises `TooManyProblems`.

    The `warnings` are kept apart, so that no number of them stops the reading.
    """

    def __init__(self) -> None:
        super().__init__()
        self.warnings: list[Problem] = []

    def add(
        self, file: str, message: str, row: int | None = None, column: str | None = None, fatal: bool = True
    ) -> None:
        if len(self) == MOST_PROBLEMS:
            self.append(Problem(file, f"reading stops at {MOST_PROBLEMS} problems; mend these first", row))
            raise TooManyProblems
        self.append(Problem(file, message, row, column, fatal))

    def warn(self, file: str, message: str, row: int | None = None, column: str | None = None) -> None:
        self.warnings.append(Problem(file, message, row, column, fatal=False, warning=True))

    def with_warnings(self) -> list[Problem]:
        return [*self, *self.warnings[:MOST_PROBLEMS]]
