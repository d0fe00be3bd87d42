"""Reads a folder, a file or an upload into rows of text, whatever program saved it."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time, timedelta
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from immelmann.core.errors import InputError, quote
from immelmann.files.disk import MEGABYTE, as_path, decode, read_bytes, within_limit
from immelmann.files.problems import Problems

MOST_MEGABYTES = 1
MOST_UNPACKED_MEGABYTES = 5
MOST_FILES = MOST_SHEETS = 40
MOST_ROWS = 5000
MOST_COLUMNS = 1024
LONGEST_CELL = 1000

_READ = (".csv", ".tsv", ".txt", ".xlsx")
_UNREAD = (".xls", ".ods", ".numbers", ".xlsm", ".doc", ".docx", ".rtf", ".zip")
_REMARKS = ("readme", "notes")

Rows = list[list[str]]


class Worksheet(NamedTuple):
    """One text file, or one sheet of a workbook.

    `file` is what messages call it, and `names` may say which chart it is. `readings` has its rows under each
    delimiter that it might use. Only a text file has `text`.
    """

    file: str
    names: tuple[str, ...]
    readings: list[Rows]
    text: str = ""


def tidy(cell: str) -> str:
    """Return a cell without odd spaces and dashes, or the marks that show it to be no formula."""
    cell = unicodedata.normalize("NFKC", cell[:LONGEST_CELL])
    cell = re.sub("[\u200b\ufeff]", "", re.sub("[\u2010-\u2015\u2212]", "-", cell))
    cell = " ".join(cell.replace("\u2019", "'").split())
    return re.sub(r"""^="(.*)"$|^'(.*)""", lambda found: found[1] or found[2] or "", cell)


def _bounded(rows: Iterable[Iterable[object]], file: str) -> Rows:
    """Return rows of values as rows of text, or raise `InputError` if there are too many."""
    kept: Rows = []
    for row in map(list, rows):
        if len(kept) == MOST_ROWS or len(row) > MOST_COLUMNS:
            raise InputError(f"{file}: is over the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS:,} columns")
        kept.append([_text(cell) if cell not in (None, "") else "" for cell in row])
    return kept


def _text(value: object) -> str:
    """Return a cell's value as text. One that a spreadsheet has turned into a date says so."""
    if isinstance(value, date | time | timedelta):
        return f"the date {value}".removesuffix(" 00:00:00")
    return tidy(str(int(value) if isinstance(value, float) and value.is_integer() else value))


def _delimited(text: str, file: str) -> list[Rows]:
    """Return the rows of a text file, once for each delimiter that occurs in it."""
    delimiters = [each for each in ",;\t|" if each in text] or [","]
    try:
        readers = (csv.reader(io.StringIO(text), delimiter=e, skipinitialspace=True) for e in delimiters)
        return [_bounded(rows, file) for rows in readers]
    except csv.Error as error:
        raise InputError(f"{file}: cannot be read ({error}); look for a quotation mark left open") from None


def _workbook(data: bytes, file: str, stem: str) -> list[Worksheet]:
    """Return the sheets of an .xlsx file, except those that are empty or hold only remarks."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
                raise InputError(f"{file}: is over the limit of {MOST_UNPACKED_MEGABYTES} MB when unpacked")
        with warnings.catch_warnings(action="ignore"):
            pages = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            if len(pages) > MOST_SHEETS:
                raise InputError(f"{file}: is over the limit of {MOST_SHEETS} sheets")
            sheets = []
            for page in pages:
                page.reset_dimensions()
                where = f"{file}, sheet {quote(page.title)}"
                rows = _bounded(page.iter_rows(values_only=True), where)
                if any(map(any, rows)) and page.title.lower() not in _REMARKS:
                    sheets.append(Worksheet(where, (page.title, stem), [rows]))
            return sheets
    except InputError:
        raise
    except Exception:
        # openpyxl has no one error for a damaged file.
        raise InputError(f"{file}: is not a workbook that can be read; save it again as .xlsx") from None


def _sheets_of(file: str, content: object) -> list[Worksheet]:
    """Return the sheets of one file, whose content is given as a path, text or bytes."""
    name = PurePosixPath(file.replace("\\", "/"))
    if name.suffix.lower() in _UNREAD:
        raise InputError(f"{file}: is of a kind that is not read; save it as .xlsx, .csv or .txt")
    data = read_bytes(content, MOST_MEGABYTES) if isinstance(content, Path) else content
    data = data.encode(errors="replace") if isinstance(data, str) else data
    if not isinstance(data, bytes):
        raise InputError(f"{file}: expected text or bytes, not {quote(data)}")
    if within_limit(data, file, MOST_MEGABYTES).startswith(b"PK\3\4"):
        return _workbook(data, file, name.stem)
    text = decode(data, file)
    return [Worksheet(file, (name.stem,), _delimited(text, file), text)]


def _chart_files(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder that may be meant as charts."""
    for path in sorted(folder.iterdir()):
        remark = path.name.startswith((".", "~$")) or path.stem.lower() in _REMARKS
        if not remark and path.suffix.lower() in (*_READ, *_UNREAD) and path.is_file():
            yield path


def _files(source: object) -> Mapping[object, object]:
    """Return the path or content of each file in a source, by its name."""
    if isinstance(source, Mapping):
        return source
    path = as_path(source)
    try:
        return {each: each for each in (_chart_files(path) if path.is_dir() else [path])}
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}") from None


def read_sheets(source: object, problems: Problems) -> list[Worksheet]:
    """Return the sheets in a folder, a file, or a mapping of files' contents by name.

    A file that cannot be read is added to `problems`.
    """
    files, sheets = _files(source), []
    if len(files) > MOST_FILES:
        raise InputError(f"charts: {len(files)} files are over the limit of {MOST_FILES}")
    for name, content in files.items():
        file = str(name) if isinstance(name, Path) else tidy(str(name).encode(errors="replace").decode())[:80]
        try:
            sheets += _sheets_of(file, content)
        except InputError as error:
            problems.add(file, str(error).removeprefix(file).lstrip(":, "))
    return sheets
