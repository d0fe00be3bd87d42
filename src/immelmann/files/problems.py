"""Gathers what is wrong with an owner's charts, so that it can all be reported at once."""

from typing import NamedTuple

MOST_PROBLEMS = 500


class Problem(NamedTuple):
    """One fault, and where it is.

    Unless it is `fatal`, the rest may be used without the part that it concerns.
    """

    file: str
    message: str
    row: int | None = None
    column: str | None = None
    fatal: bool = True

    def __str__(self) -> str:
        row, column = f"row {self.row}" if self.row else "", f"column {self.column}" if self.column else ""
        return f"{', '.join(filter(None, [self.file, row, column]))}: {self.message}".removeprefix(": ")


class TooManyProblems(Exception):
    """Stops the reading of files that have more problems than anyone would read."""


class Problems(list[Problem]):
    """The problems found so far. Adding one too many raises `TooManyProblems`."""

    def add(
        self, file: str, message: str, row: int | None = None, column: str | None = None, fatal: bool = True
    ) -> None:
        if len(self) == MOST_PROBLEMS:
            self.append(Problem(file, f"reading stops at {MOST_PROBLEMS} problems; mend these first", row))
            raise TooManyProblems
        self.append(Problem(file, message, row, column, fatal))
