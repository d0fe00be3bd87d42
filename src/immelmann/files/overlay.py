"""Lays an owner's charts over ours, or says all that is wrong with them."""

import difflib
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from immelmann.core.cells import Whole
from immelmann.core.charts import ORIGINS, OWNER, Chart, Charts
from immelmann.core.errors import InputError, quote, unknown
from immelmann.core.system import Cells, RuleSystem
from immelmann.core.words import bare, listed
from immelmann.files import headers
from immelmann.files.charts import built_in_charts, owned_columns
from immelmann.files.problems import Problem, Problems, TooManyProblems
from immelmann.files.sheets import Worksheet, read_sheets, tidy

MOST_TYPES = 200

_REMARKS = ("note", "notes", "comment", "comments", "source")
_OUR_MARK = re.compile(rf" ?\[[{''.join(ORIGINS)}]\]$", re.IGNORECASE)
_DESIGNATION = re.compile(r"[a-z]{0,2}[ivx]+[a-z]?|.*[0-9].*|..?")


class Overlay(NamedTuple):
    """The result of an import. If it has `failed`, the `charts` are as they were before it."""

    system: RuleSystem
    charts: Charts
    problems: list[Problem]

    @property
    def failed(self) -> bool:
        return any(problem.fatal for problem in self.problems)


class _Row(NamedTuple):
    """One row of an owner's chart. The `claimed` columns are his even where they agree with ours."""

    file: str
    line: int
    name: str
    cells: Cells
    claimed: Collection[str]


def _misspelt(name: str, known: Iterable[str]) -> str | None:
    """Return the known type that a name would be but for a slip in one word, if there is one.

    A designation is never taken for a slip, so a D.IV is not a misspelt D.V.
    """
    words = [bare(word) for word in name.split()]
    for other in known:
        for word in (bare(each) for each in other.split()):
            for typed in (each for each in words if not _DESIGNATION.fullmatch(each)):
                same = bare(name).replace(typed, word, 1) == bare(other)
                if same and difflib.SequenceMatcher(None, typed, word).ratio() > 0.65:
                    return other
    return None


class _Importer:
    """Reads an owner's sheets into a copy of the charts `under` them, and notes every problem on the way."""

    def __init__(self, system: RuleSystem, under: Charts, problems: Problems) -> None:
        self.system, self.problems = system, problems
        self.ours = built_in_charts(system.package)
        self.charts = {name: Chart(c.columns, dict(c.rows), dict(c.marks)) for name, c in under.items()}
        self.rows_read = 0
        self._changed_by: dict[tuple[str, str, str], _Row] = {}

    def read(self, sheet: Worksheet) -> None:
        """Import one sheet, which is either a chart or some pasted aircraft cards."""
        found = headers.likeliest(self.system, sheet)
        if (reader := self.system.card_reader) and reader.are_cards(sheet.text):
            lines = [tidy(line) if line else "" for line in sheet.text.split("\n")]
            report = partial(self.problems.add, sheet.file)
            cards = reader.read_cards(lines, self.charts["aircraft"].rows, report)
            self._add_rows(
                "aircraft", [_Row(sheet.file, line, name, cells, cells) for name, line, cells in cards]
            )
        elif len(found) == 1:
            self._add_rows(found[0].chart, self._read_rows(sheet.file, found[0]))
        elif found:
            names = " or ".join(repr(each.chart) for each in found)
            self.problems.add(sheet.file, f"its header fits more than one chart; name it {names}")
        else:
            examples = listed([f"{name} ({form.key}, ...)" for name, form in self.system.forms.items()])
            advice = f"part the columns with commas, semicolons or tabs. The charts are {examples}"
            self.problems.add(sheet.file, f"has no header of a {self.system.title} chart; {advice}")

    def _columns(self, file: str, header: headers.Header) -> dict[int, str]:
        """Return each column's name by its position. The key column is "", and remarks are "#"."""
        known = headers.headings(self.system, header.chart) | {"origin": "origin"}
        columns: dict[int, str] = {}
        for place, heading in enumerate(header.rows[header.line - 1]):
            column = known.get(bare(heading))
            if heading and column in columns.values():
                self.problems.add(file, "is there twice; remove one", header.line, quote(heading))
            elif column is not None:
                columns[place] = column
                continue
            elif heading and bare(heading) not in _REMARKS:
                names = (self.system.forms[header.chart].key, *self.ours[header.chart].columns, "notes")
                self.problems.add(file, unknown("heading", heading, names), header.line, str(place + 1))
            if heading:
                columns[place] = "#"
        if "" not in columns.values() and min(columns) > 0:
            # A printed table leaves its corner empty.
            columns[min(columns) - 1] = ""
        return columns

    def _read_rows(self, file: str, header: headers.Header) -> list[_Row]:
        """Return the rows of values under a header, passing over remarks and empty rows."""
        form, ours = self.system.forms[header.chart], self.ours[header.chart]
        columns = self._columns(file, header)
        if "" not in columns.values():
            self.problems.add(file, f"has no column {form.key!r} to name the rows; add it", header.line)
            return []
        rows, keys = [], {bare(key) for key in ours.rows}
        for line, row in enumerate(header.rows, 1):
            if not any(row) or row == header.rows[header.line - 1] or next(filter(None, row)).startswith("#"):
                continue
            cells = {column: row[place] if place < len(row) else "" for place, column in columns.items()}
            if line < header.line:
                if bare(cells[""]) in keys and sum(map(bool, row)) > 1:
                    self.problems.add(file, "is above the header; move it below", line)
                continue
            for place in (place for place, cell in enumerate(row) if cell and place not in columns):
                advice = "give it one, or put quotation marks round a cell that holds a comma"
                message = f"{quote(row[place])} is under no heading; {advice}"
                self.problems.add(file, message, line, str(place + 1))
            values = {column: (cells[column], line) for column in ours.columns if column in cells}
            claimed = owned_columns(cells.get("origin", ""), ours.columns)
            rows.append(_Row(file, line, cells[""], values, claimed))
        if not rows or not rows[0].cells:
            self.problems.add(file, "has no values under its header; add some, or remove it", header.line)
        return rows

    def _key(self, name: str, row: _Row, absent: Collection[str]) -> str:
        """Return the chart's own name for a row, or the name of a new row, or raise `InputError`.

        `absent` are our rows that the file leaves out, for which a new name may be a slip.
        """
        chart, form = self.charts[name], self.system.forms[name]
        numbered = next(iter(chart.rows)).isdigit()
        text = Whole(0, 999)(row.name.removesuffix("+")) if numbered else row.name
        if found := next((key for key in chart.rows if bare(key) == bare(text)), None):
            return found
        if not form.new_rows:
            raise InputError(unknown(form.key, text, chart.rows))
        text = form.new_rows(text)
        if len(chart.rows) >= MOST_TYPES:
            raise InputError(f"is over the limit of {MOST_TYPES} types")
        if meant := _misspelt(text, absent):
            raise InputError(f"unknown type {quote(text)}; did you mean {meant!r}? If it is new, list both")
        if lacking := [column for column in chart.columns if column not in row.cells]:
            raise InputError(f"{unknown(form.key, text, chart.rows)} A new one needs {listed(lacking)} too")
        return text

    def _add_rows(self, name: str, rows: list[_Row]) -> None:
        """Check some rows, and put the sound ones into the named chart."""
        form, lines = self.system.forms[name], dict[str, int]()
        named = {bare(row.name) for row in rows}
        absent = [key for key in self.ours[name].rows if bare(key) not in named]
        for row in rows:
            try:
                key = self._key(name, row, absent)
                if lines.setdefault(key, row.line) != row.line:
                    raise InputError(f"{quote(key)} is in row {lines[key]} too; remove one")
            except InputError as error:
                self.problems.add(row.file, str(error), row.line, form.key)
                self._values(name, None, row)
            else:
                if (values := self._values(name, key, row)) is not None:
                    self._put(name, key, row, values)
        numbers = sorted(int(key) for key in self.charts[name].rows if form.key == "roll")
        if numbers and (gaps := sorted(set(range(numbers[0], numbers[-1])) - set(numbers))):
            self.problems.add(rows[0].file, f"has no row for a roll of {gaps[0]}; add it", column=form.key)

    def _values(self, name: str, key: str | None, row: _Row) -> dict[str, str] | None:
        """Return a row's values as the rules read them, or None if any cannot be read."""
        chart, values = self.charts[name], {}
        for column, (text, line) in row.cells.items():
            try:
                values[column] = self.system.forms[name].reader(column)(_OUR_MARK.sub("", text))
            except InputError as error:
                ours = f", such as our {chart.row(key)[column]}" if key in chart.rows else ""
                if text or key:
                    message = str(error) if text else f"is empty; write a value{ours}"
                    self.problems.add(row.file, message, line, column)
        return values if len(values) == len(row.cells) else None

    def _put(self, name: str, key: str, row: _Row, values: Mapping[str, str]) -> None:
        """Put a row's values into a chart, marking those that are the owner's. Two files may not disagree."""
        chart, ours = self.charts[name], self.ours[name]
        usual, cells = ours.cells(key), chart.cells(key)
        for column, value in values.items():
            earlier = self._changed_by.get((name, key, column))
            if usual and usual[column][0] == value and column not in row.claimed:
                cells[column] = cells[column] if earlier else usual[column]
            elif earlier and cells[column][0] != value:
                other = f"{cells[column][0]} in {earlier.file}, row {earlier.line}"
                self.problems.add(row.file, f"is {value}, but {other}; remove one", row.line, column)
            else:
                cells[column], self._changed_by[name, key, column] = (value, OWNER), row
        chart.rows[key] = tuple(cells[column][0] for column in chart.columns)
        chart.marks[key] = "".join(cells[column][1] for column in chart.columns)
        self.rows_read += 1
        if fault := self.system.forms[name].check(chart.row(key)):
            self.problems.add(row.file, fault[1], row.line, fault[0])


def _fit(system: RuleSystem, sheet: Worksheet, systems: Iterable[RuleSystem]) -> int:
    """Return how many of a sheet's headings are this game's. Its own printed cards count as a hundred."""
    if readers := [each for each in systems if each.card_reader and each.card_reader.are_cards(sheet.text)]:
        return 100 if system in readers else 0
    return max((each.known for each in headers.likeliest(system, sheet)), default=0)


def lay_over(
    source: object,
    systems: Collection[RuleSystem],
    system: RuleSystem | None = None,
    under: Charts | None = None,
) -> Overlay:
    """Return the charts `under`, or else the built-in ones, with an owner's laid over them.

    `source` is as `read_sheets` takes it. Without a `system`, the headers say which of `systems` it is for.
    """
    problems, where = Problems(), "charts" if isinstance(source, Mapping) else str(source)
    sheets = read_sheets(source, problems)
    fits = {each.name: sum(_fit(each, sheet, systems) for sheet in sheets) for each in systems}
    likeliest = max(systems, key=lambda each: fits[each.name])
    system = system or likeliest
    under = under or built_in_charts(system.package)
    if fits[likeliest.name] > 2 * fits[system.name]:
        problems.add(where, f"these are {likeliest.title} charts, and the game is {system.title}")
        return Overlay(system, under, problems)
    importer = _Importer(system, under, problems)
    with suppress(TooManyProblems):
        for sheet in sheets:
            importer.read(sheet)
        if not importer.rows_read and not any(problem.fatal for problem in problems):
            advice = "`immelmann charts export` writes a set to edit"
            problems.add(where, f"holds no chart or whole card; {advice}")
    overlay = Overlay(system, importer.charts, problems)
    return overlay._replace(charts=under) if overlay.failed else overlay
