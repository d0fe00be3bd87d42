"""Reads the cells of an .xlsx file."""

import io
import warnings
import zipfile
from itertools import product
from typing import Any, NamedTuple

from immelmann.core.errors import InputError
from immelmann.files.disk import MEGABYTE

MOST_UNPACKED_MEGABYTES = 5
MOST_SHEETS = 40
MOST_MERGED_CELLS = 50_000

Place = tuple[int, int]
"""A cell's row and column, both counted from 1."""


class Page(NamedTuple):
    """One sheet of a workbook.

    `values` has the cells that are not empty. A merged range has its value in its first cell, and `merged`
    gives that cell for each of the others.
    """

    title: str
    values: dict[Place, object]
    merged: dict[Place, Place]


def read_workbook(data: bytes, file: str) -> list[Page]:
    """Return the sheets of a workbook, or raise `InputError`."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
                raise InputError(f"{file}: is over the limit of {MOST_UNPACKED_MEGABYTES} MB when unpacked")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            if len(book.worksheets) > MOST_SHEETS:
                raise InputError(f"{file}: is over the limit of {MOST_SHEETS} sheets")
            return [_page(sheet, file) for sheet in book.worksheets]
    except InputError:
        raise
    except Exception:
        # openpyxl has no one error for a damaged file.
        raise InputError(f"{file}: is not a workbook that can be read; save it again as .xlsx") from None


def _parse(sheet: Any, saved_results: bool) -> tuple[dict[Place, Any], list[Any]]:
    """Return the cells of one of openpyxl's read-only sheets, and its merged ranges.

    It calls openpyxl's parser, since the public ways make every cell of a merged range, however large, or
    else hide the merged ranges and make every empty row.
    """
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source, sheet._shared_strings, saved_results, epoch=book.epoch, date_formats=book._date_formats
        )
        cells = {(cell["row"], cell["column"]): cell for _, row in parser.parse() for cell in row}
    return cells, parser.merged_cells.mergeCell if parser.merged_cells else []


def _page(sheet: Any, file: str) -> Page:
    """Read a sheet. A formula with no saved result keeps its text, so that it is not taken for empty."""
    cells, areas = _parse(sheet, saved_results=True)
    values = {place: cell["value"] for place, cell in cells.items() if cell["value"] not in (None, "")}
    for place, cell in _parse(sheet, saved_results=False)[0].items():
        if cell["data_type"] == "f" and place not in values and cells[place]["data_type"] != "str":
            values[place] = cell["value"] if isinstance(cell["value"], str) else "="
    last_row = max((row for row, _ in values), default=0)
    last_column = max((column for _, column in values), default=0)
    merged: dict[Place, Place] = {}
    total = 0
    for area in areas:
        first = area.min_row, area.min_col
        if first in values:
            rows = range(area.min_row, min(area.max_row, last_row) + 1)
            columns = range(area.min_col, min(area.max_col, last_column) + 1)
            total += max(1, len(rows)) * max(1, len(columns))
            if total > MOST_MERGED_CELLS:
                raise InputError(f"{file}: is over the limit of {MOST_MERGED_CELLS:,} merged cells a sheet")
            merged |= dict.fromkeys(product(rows, columns), first)
    return Page(sheet.title, values, merged)
