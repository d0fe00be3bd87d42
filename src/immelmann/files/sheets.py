"""Reads a folder, a file or an upload into rows of text, whatever program saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from immelmann.core.errors import InputError, quote
from immelmann.core.words import bare
from immelmann.files.disk import as_path, decode, read_bytes, within_limit
from immelmann.files.problems import Problems
from immelmann.files.workbooks import Page, Place, read_workbook

MOST_FILES = 40
MOST_COLUMNS = 1024
LONGEST_CELL = 1000

_READ = (".csv", ".tsv", ".txt", ".xlsx")
_UNREAD = (".xls", ".ods", ".numbers", ".xlsm", ".doc", ".docx", ".rtf", ".zip")
_REMARKS = re.compile(r"readme(first)?|notes")
_OTHER_REMARKS = re.compile(r"readme|note|remark|comment|instruction|about|source|credit|licen[cs]e")

Rows = list[list[str]]


class Limits(NamedTuple):
    """The most that one file may have."""

    megabytes: int
    rows: int


CHART_LIMITS = Limits(megabytes=1, rows=5000)


class Worksheet(NamedTuple):
    """One text file, or one sheet of a workbook.

    `file` is what messages call it, and `names` may say which chart it is. `readings` has its rows under each
    delimiter that it might use, and `text` is all of it as lines. `merged` has the value of each cell that
    is part of a merged range, and is None for a text file.
    """

    file: str
    names: tuple[str, ...]
    readings: list[Rows]
    text: str
    merged: Mapping[Place, str] | None = None

    @property
    def is_named_as_remarks(self) -> bool:
        return bool(_OTHER_REMARKS.search(bare(self.names[0])))

    def cell(self, row: Sequence[str], line: int, index: int) -> str:
        """Return the cell at an index of the row on this line, as a spreadsheet shows it."""
        own = row[index] if index < len(row) else ""
        return own or (self.merged or {}).get((line, index + 1), "")


def tidy(cell: str) -> str:
    """Return a cell without odd spaces and dashes, or the marks that show it to be no formula."""
    cell = unicodedata.normalize("NFKC", cell[:LONGEST_CELL])
    cell = re.sub("[\u200b\ufeff]", "", re.sub("[\u2010-\u2015\u2212]", "-", cell))
    cell = " ".join(cell.replace("\u2019", "'").split())
    return re.sub(r"""^="(.*)"$|^'(.*)""", lambda found: found[1] or found[2] or "", cell)


def _check_size(rows: int, columns: int, file: str, limits: Limits) -> None:
    if rows > limits.rows or columns > MOST_COLUMNS:
        raise InputError(f"{file}: is over the limit of {limits.rows:,} rows or {MOST_COLUMNS:,} columns")


def _bounded(rows: Iterable[list[str]], file: str, limits: Limits) -> Rows:
    """Return tidied rows without their last empty cells, or raise `InputError` if there are too many."""
    kept: Rows = []
    for row in rows:
        while row and not row[-1]:
            row.pop()
        _check_size(len(kept) + 1, len(row), file, limits)
        kept.append([tidy(cell) if cell else "" for cell in row])
    return kept


def _text(value: object) -> str:
    """Return a cell's value as text. One that a spreadsheet has turned into a date says so."""
    if isinstance(value, date | time | timedelta):
        return f"the date {value}".removesuffix(" 00:00:00")
    return tidy(str(int(value) if isinstance(value, float) and value.is_integer() else value))


def _delimited(text: str, file: str, limits: Limits) -> dict[str, Rows]:
    """Return the rows of a text file, once for each delimiter that occurs in it."""
    delimiters = [each for each in ",;\t|" if each in text] or [","]
    try:
        texts = {each: io.StringIO(text.rstrip(f"{each} \n")) for each in delimiters}
        readers = {each: csv.reader(texts[each], delimiter=each, skipinitialspace=True) for each in texts}
        return {each: _bounded(reader, file, limits) for each, reader in readers.items()}
    except csv.Error as error:
        raise InputError(f"{file}: cannot be read ({error}); look for a quotation mark left open") from None


def _as_lines(rows: Rows) -> str:
    return "\n".join("\t".join(filter(None, row)) for row in rows)


def _shown(text: str, readings: Mapping[str, Rows]) -> str:
    """Return a file's text without the delimiters and quotation marks, if a spreadsheet has saved it."""
    lines = [line for line in text.split("\n") if line]
    for delimiter, rows in readings.items():
        if lines and all(line.count(delimiter) >= 3 for line in lines):
            return _as_lines(rows)
    return text


def _worksheet(page: Page, file: str, stem: str, limits: Limits) -> Worksheet:
    """Return one sheet of a workbook as text."""
    where, rows = f"{file}, sheet {quote(page.title)}", Rows()
    cells = {place: _text(value) for place, value in sorted(page.values.items())}
    for (line, column), cell in cells.items():
        if cell and line > 0:
            _check_size(line, column, where, limits)
            rows += [[] for _ in range(line - len(rows))]
            rows[-1] += [""] * (column - 1 - len(rows[-1])) + [cell]
    merged = {place: cells[first] for place, first in page.merged.items()}
    return Worksheet(where, (page.title, stem), [rows], _as_lines(rows), merged)


def sheets_of(file: str, content: object, limits: Limits) -> list[Worksheet]:
    """Return the sheets of one file, whose content is given as a path, text or bytes."""
    name = PurePosixPath(file.replace("\\", "/"))
    if name.suffix.lower() in _UNREAD:
        raise InputError(f"{file}: is of a kind that is not read; save it as .xlsx, .csv or .txt")
    data = read_bytes(content, limits.megabytes) if isinstance(content, Path) else content
    data = data.encode(errors="replace") if isinstance(data, str) else data
    if not isinstance(data, bytes):
        raise InputError(f"{file}: expected text or bytes, not {quote(data)}")
    if within_limit(data, file, limits.megabytes).startswith(b"PK\3\4"):
        pages = (page for page in read_workbook(data, file) if not _REMARKS.fullmatch(bare(page.title)))
        return [sheet for page in pages if (sheet := _worksheet(page, file, name.stem, limits)).text]
    text = decode(data, file)
    readings = _delimited(text, file, limits)
    return [Worksheet(file, (name.stem,), list(readings.values()), _shown(text, readings))]


def _chart_files(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder that may be meant as charts."""
    for path in sorted(folder.iterdir()):
        remark = path.name.startswith((".", "~$")) or _REMARKS.fullmatch(bare(path.stem))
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
            sheets += sheets_of(file, content, CHART_LIMITS)
        except InputError as error:
            problems.add(file, str(error).removeprefix(file).lstrip(":, "))
    return sheets
