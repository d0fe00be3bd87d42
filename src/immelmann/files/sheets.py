"""From a folder, a file or an upload to rows of text, whatever program saved them."""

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
from immelmann.files.disk import MEGABYTE, as_path, decode, read_bytes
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


class Sheet(NamedTuple):
    file: str  # as a message names it
    names: tuple[str, ...]  # that may say which chart it is
    readings: list[Rows]  # by each delimiter that it might have
    text: str = ""


def tidy(cell: str) -> str:
    """Without odd spaces and dashes, or the apostrophe that keeps a spreadsheet from seeing a formula."""
    cell = unicodedata.normalize("NFKC", cell[:LONGEST_CELL])
    cell = re.sub("[\u200b\ufeff]", "", re.sub("[\u2010-\u2015\u2212]", "-", cell))
    cell = " ".join(cell.replace("\u2019", "'").split())
    return re.sub(r"""^="(.*)"$|^'(.*)""", lambda found: found[1] or found[2] or "", cell)


def _bounded(rows: Iterable[Iterable[object]], file: str) -> Rows:
    kept: Rows = []
    for row in map(list, rows):
        if len(kept) == MOST_ROWS or len(row) > MOST_COLUMNS:
            raise InputError(f"{file}: is over the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS:,} columns")
        kept.append([_text(cell) if cell not in (None, "") else "" for cell in row])
    return kept


def _text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return f"the date {value}".removesuffix(" 00:00:00")
    return tidy(str(int(value) if isinstance(value, float) and value.is_integer() else value))


def _delimited(text: str, file: str) -> list[Rows]:
    delimiters = [each for each in ",;\t|" if each in text] or [","]
    try:
        return [
            _bounded(csv.reader(io.StringIO(text), delimiter=each, skipinitialspace=True), file)
            for each in delimiters
        ]
    except csv.Error as error:
        raise InputError(f"{file}: cannot be read ({error}); look for a quotation mark left open") from None


def _workbook(data: bytes, file: str, stem: str) -> list[Sheet]:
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
                    sheets.append(Sheet(where, (page.title, stem), [rows]))
            return sheets
    except InputError:
        raise
    except Exception:
        # openpyxl has no one error for a damaged file.
        raise InputError(f"{file}: is not a workbook that can be read; save it again as .xlsx") from None


def _sheets_of(file: str, content: object) -> list[Sheet]:
    name = PurePosixPath(file.replace("\\", "/"))
    if name.suffix.lower() in _UNREAD:
        raise InputError(f"{file}: is of a kind that is not read; save it as .xlsx, .csv or .txt")
    data = read_bytes(content, MOST_MEGABYTES) if isinstance(content, Path) else content
    data = data.encode(errors="replace") if isinstance(data, str) else data
    if not isinstance(data, bytes):
        raise InputError(f"{file}: expected text or bytes, not {quote(data)}")
    if len(data) > MOST_MEGABYTES * MEGABYTE:
        raise InputError(f"{file}: is over the limit of {MOST_MEGABYTES} MB")
    if data.startswith(b"PK\3\4"):
        return _workbook(data, file, name.stem)
    text = decode(data, file)
    return [Sheet(file, (name.stem,), _delimited(text, file), text)]


def _listed(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        remark = path.name.startswith((".", "~$")) or path.stem.lower() in _REMARKS
        if not remark and path.suffix.lower() in (*_READ, *_UNREAD) and path.is_file():
            yield path


def _files(source: object) -> Mapping[object, object]:
    if isinstance(source, Mapping):
        return source
    path = as_path(source)
    try:
        return {each: each for each in (_listed(path) if path.is_dir() else [path])}
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}") from None


def read_sheets(source: object, problems: Problems) -> list[Sheet]:
    """`source` is a folder, a file, or each file's content by its name."""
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
