"""What is wrong with a person's charts, gathered so that it can all be told at once."""

from typing import NamedTuple

MOST_PROBLEMS = 500


class Problem(NamedTuple):
    file: str
    message: str
    row: int | None = None
    column: str | None = None
    fatal: bool = True  # or else the rest may be used without what it concerns

    def __str__(self) -> str:
        place = [self.file, f"row {self.row}" * bool(self.row), f"column {self.column}" * bool(self.column)]
        return f"{', '.join(filter(None, place))}: {self.message}".removeprefix(": ")


class TooManyProblems(Exception):
    pass


class Problems(list[Problem]):
    def add(
        self, file: str, message: str, row: int | None = None, column: str | None = None, fatal: bool = True
    ) -> None:
        if len(self) == MOST_PROBLEMS:
            self.append(Problem(file, f"reading stops at {MOST_PROBLEMS} problems; mend these first", row))
            raise TooManyProblems
        self.append(Problem(file, message, row, column, fatal))
