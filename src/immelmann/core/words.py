"""Small helpers for the sentences in logs and errors."""

import re
from collections.abc import Sequence


def count(number: float, noun: str, plural: str | None = None) -> str:
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def bare(name: str) -> str:
    """Without case, stops or spaces, so that "D.III", "DIII" and "d III" are one."""
    return re.sub(r"[\W_]", "", name).lower()
