"""Reads a roster from a CSV or .xlsx file, as a club has kept it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, get_args

from immelmann.careers import service
from immelmann.careers.honours import FLYING_CROSS, MEDALS, RANKS
from immelmann.careers.pilots import Nation, Status
from immelmann.club.roster import HIGHEST_COUNT, LONGEST_MEDAL, MOST_PILOTS
from immelmann.club.rows import clean_name, clean_text
from immelmann.core import reading
from immelmann.core.aircraft_names import matching_types
from immelmann.core.errors import InputError, quote
from immelmann.core.scenario import LONGEST_NAME
from immelmann.core.words import bare, listed
from immelmann.files.problems import Problems, TooManyProblems
from immelmann.files.sheets import Limits, Rows, Worksheet, sheets_of

LIMITS = Limits(megabytes=4, rows=2 * MOST_PILOTS + 100)
_LATEST_HEADER = 30
_PROBLEMS_SHOWN = 20
_NEEDED = ("member", "pilot", "nation")
_HEADINGS = {
    "member": ("members", "member name", "club member", "player", "player name", "owner"),
    "pilot": ("pilots", "pilot name", "pilot's name", "character"),
    "nation": ("nationality", "country"),
    "rank": (),
    "aircraft": ("aircraft type", "plane", "aeroplane", "airplane", "machine"),
    "missions": ("mission", "missions flown", "sorties"),
    "kills": ("kill", "victories", "confirmed kills"),
    "status": ("fate",),
    "medals": ("medal", "awards", "decorations"),
}
_COLUMNS = {bare(name): column for column, others in _HEADINGS.items() for name in (column, *others)}
_NATIONS = {
    nation: (code, *reading.NATIONS[code])
    for nation, code in (("british", "GB"), ("french", "FR"), ("american", "US"), ("german", "DE"))
}
_STATUSES = {
    "flying": ("active", "alive", "fit", "fit to fly"),
    "wounded": ("WIA", "in hospital", "hospital"),
    "prisoner": ("POW", "captured", "prisoner of war"),
    "dead": ("KIA", "killed", "killed in action", "deceased"),
    "retired": ("ret.",),
}
_SHORT_RANKS = {
    "Unteroffizier": ("Uffz",),
    "Vizefeldwebel": ("Vfw", "Vzfw"),
    "Leutnant": ("Lt", "Ltn"),
    "Oberleutnant": ("Oblt", "Obltn"),
    "Hauptmann": ("Hptm",),
    "Sergeant": ("Sgt",),
    "2nd Lieutenant": ("2nd Lt", "2Lt", "2nd Lieut", "Second Lieutenant"),
    "Lieutenant": ("Lt", "Lieut", "1st Lt", "1Lt", "1st Lieutenant", "First Lieutenant"),
    "Captain": ("Capt", "Cpt"),
    "Major": ("Maj",),
    "Sergent": ("Sgt",),
    "Adjudant": ("Adj",),
    "Sous-Lieutenant": ("Sous-Lt", "S/Lt"),
    "Capitaine": ("Capt", "Cne"),
}


class RosterRow(NamedTuple):
    """One pilot of a file. `fields` has his `name`, and each other field of a `Pilot` that the file gives."""

    place: str
    member: str
    fields: dict[str, Any]


class RosterFile(NamedTuple):
    """A file `is_whole` if no column, row or sheet of it has been left out."""

    rows: list[RosterRow]
    warnings: list[str]
    is_whole: bool


def read_roster(file: str, content: object) -> RosterFile:
    """Return the pilots in a file's bytes or at a path, or raise an `InputError` that lists what is wrong."""
    problems, rows, unread = Problems(), list[RosterRow](), list[Worksheet]()
    sheets = sheets_of(file, content, LIMITS)
    with suppress(TooManyProblems):
        for sheet in sheets:
            if header := _header(sheet):
                rows += _SheetReader(sheet, *header, problems).rows()
            else:
                unread.append(sheet)
        if len(unread) == len(sheets):
            problems.add(file, f"has no row of headings; it needs at least {listed(_NEEDED)}")
        rows = _once_each(rows, problems)
    if problems:
        lines = [str(each) for each in problems[:_PROBLEMS_SHOWN]]
        if len(problems) > len(lines):
            lines.append(f"There are at least {len(problems) - len(lines)} more problems.")
        raise InputError("\n".join([*lines, "Nothing was imported."]))
    for sheet in unread:
        problems.warn(sheet.file, "has no roster's headings, so it is left out")
    left_out = [str(each) for each in problems.warnings]
    odd_ranks = [row for row in rows if row.fields.get("rank") not in (None, *RANKS[row.fields["nation"]])]
    never_promoted = [
        f"{row.place}: {quote(row.fields['rank'])} is kept, but is no rank from which a pilot is promoted"
        for row in odd_ranks
    ]
    return RosterFile(rows, left_out + never_promoted, is_whole=not left_out)


def _header(sheet: Worksheet) -> tuple[Rows, int] | None:
    """Return the sheet's rows, and the line among the first that has the most headings, if one has two."""
    best, most = None, 1
    for rows in sheet.readings:
        for line, row in islice((each for each in enumerate(rows, 1) if any(each[1])), _LATEST_HEADER):
            if (known := len({_COLUMNS[bare(cell)] for cell in row if bare(cell) in _COLUMNS})) > most:
                best, most = (rows, line), known
    return best


def _once_each(rows: list[RosterRow], problems: Problems) -> list[RosterRow]:
    first: dict[tuple[str, str], RosterRow] = {}
    for row in rows:
        earlier = first.setdefault((bare(row.member), bare(row.fields["name"])), row)
        if earlier.fields != row.fields:
            whose = f"{row.member}'s pilot {quote(row.fields['name'])}"
            problems.add(row.place, f"{whose} is also in {earlier.place}; if they are two men, rename one")
    return list(first.values())


class _SheetReader:
    """Reads the rows that follow one sheet's headings."""

    def __init__(self, sheet: Worksheet, rows: Rows, header_line: int, problems: Problems) -> None:
        self._sheet, self._rows, self._header_line, self._problems = sheet, rows, header_line, problems
        self._headings = rows[header_line - 1]
        self._indexes: dict[str, int] = {}

    def rows(self) -> Iterator[RosterRow]:
        if not self._read_headings():
            return
        for line, row in enumerate(self._rows[self._header_line :], self._header_line + 1):
            cells = {column: self._sheet.cell(row, line, index) for column, index in self._indexes.items()}
            if any(row) and row != self._headings and self._is_a_pilot(row, cells, line):
                with suppress(_RowIsFaulty):
                    yield self._pilot(cells, line)

    def _read_headings(self) -> bool:
        """Find each column, and return whether the rows can be read."""
        file, line, faults = self._sheet.file, self._header_line, len(self._problems)
        for index, heading in enumerate(self._headings):
            column = _COLUMNS.get(bare(heading))
            if column in self._indexes:
                self._problems.add(file, f"two columns give the {column}; remove or rename one", line)
            elif column:
                self._indexes[column] = index
            elif heading:
                self._problems.warn(file, f"the column {quote(heading)} is not kept", line)
        for column in _NEEDED:
            if column not in self._indexes:
                self._problems.add(file, f"no column is headed {column!r}", line)
        return len(self._problems) == faults

    def _is_a_pilot(self, row: list[str], cells: dict[str, str], line: int) -> bool:
        filled = [cell for cell in row if cell]
        is_total = bool(re.fullmatch("(grand)?totals?|sum", bare(filled[0]))) and not cells["nation"]
        if is_total or (len(filled) == 1 and not (cells["pilot"] and cells["pilot"] != cells["nation"])):
            self._problems.warn(self._sheet.file, f"{quote(filled[0])} is no pilot, so it is left out", line)
            return False
        if len(row) > len(self._headings) and self._sheet.merged is None:
            advice = "has more cells than there are headings; put any name with a comma in quotation marks"
            self._problems.add(self._sheet.file, advice, line)
            return False
        return True

    def _pilot(self, cells: dict[str, str], line: int) -> RosterRow:
        def read(column: str, reader: Callable[[str], Any]) -> Any:
            try:
                return reader(cells[column])
            except InputError as error:
                self._problems.add(self._sheet.file, str(error), line, column)
                raise _RowIsFaulty from None

        member = read("member", lambda text: clean_name(text, "the member's name"))
        name = read("pilot", lambda text: clean_name(text, "the pilot's name"))
        nation = read("nation", lambda text: reading.word(text, _NATIONS, "nation", _NATIONS))
        readers: dict[str, Callable[[str], Any]] = {
            "rank": lambda text: _rank(text, nation),
            "aircraft": aircraft_type,
            "missions": _count,
            "kills": _count,
            "status": lambda text: reading.word(text, get_args(Status), "status", _STATUSES),
            "medals": _medals,
        }
        given = [column for column in readers if cells.get(column, "").strip("-")]
        fields = {"name": name, "nation": nation} | {each: read(each, readers[each]) for each in given}
        return RosterRow(f"{self._sheet.file}, row {line}", member, fields)


class _RowIsFaulty(Exception):
    """A row has a problem, which has been noted."""


@lru_cache(maxsize=256)
def _rank(text: str, nation: Nation) -> str:
    with suppress(InputError):
        return reading.word(text, RANKS[nation], "rank", _SHORT_RANKS)
    return clean_text(text, "the rank", LONGEST_NAME)


@lru_cache(maxsize=256)
def aircraft_type(text: str) -> str:
    """Return our name for a type. A club may fly others, so any name that is not surely ours is kept."""
    text = clean_text(text, "the aircraft's type", LONGEST_NAME)
    found = matching_types(text, {each.type for each in service.calendar()}, later=()) if text else []
    return found[0] if len(found) == 1 else text


def _count(text: str) -> int:
    if not 0 <= (number := reading.whole_number(text)) <= HIGHEST_COUNT:
        raise InputError(f"must be from 0 to {HIGHEST_COUNT:,}, not {quote(text)}")
    return number


def _medals(text: str) -> tuple[str, ...]:
    """Return the medals, which semicolons part, since "Iron Cross, First Class" has a comma."""
    ours = {bare(name): name for name in (FLYING_CROSS, *(each for some in MEDALS.values() for each in some))}
    names = (clean_name(each, "a medal's name", LONGEST_MEDAL) for each in text.split(";") if each.strip())
    return tuple(dict.fromkeys(ours.get(bare(name), name) for name in names))
