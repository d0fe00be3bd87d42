"""Brings a file's pilots into the roster, and writes the roster as a file."""

import csv
import io

from msgspec import Struct
from msgspec.structs import replace

from immelmann.careers.pilots import Pilot
from immelmann.club import members, minutes, pilot_changes, roster
from immelmann.club.roster_reader import RosterFile, RosterRow
from immelmann.club.rows import Database
from immelmann.core.errors import InputError
from immelmann.core.words import as_text, count

COLUMNS = ("member", "pilot", "nation", "rank", "aircraft", "missions", "kills", "status")
_WIDTHS = (22, 28, 11, 18, 22, 10, 7, 10)


class Imported(Struct):
    """This says what an import did. A pilot who is `unchanged` was on the roster already."""

    added: int = 0
    corrected: int = 0
    unchanged: int = 0
    new_members: list[str] = []
    warnings: list[str] = []

    def in_words(self) -> str:
        pilots = f"{count(self.added, 'pilot')} added, {self.corrected} corrected, {self.unchanged} unchanged"
        return f"{pilots}, and {count(len(self.new_members), 'new member')}"


def bring_in(db: Database, file: RosterFile, who: str) -> Imported:
    """Add a file's pilots. One whose member already has a pilot of that name corrects him."""
    done = Imported(warnings=list(file.warnings))
    for row in file.rows:
        try:
            _bring_in_row(db, row, who, done)
        except InputError as error:
            raise InputError(f"{row.place}: {error}\nNothing was imported.") from None
    if done.added or done.corrected:
        minutes.write(db, who, f"imported a roster: {done.in_words()}")
    return done


def is_all_known(db: Database, file: RosterFile) -> bool:
    """Return whether a file has nothing but rows which an import would leave unchanged."""
    db.execute("SAVEPOINT trial")
    try:
        return file.is_whole and bring_in(db, file, "").unchanged == len(file.rows)
    finally:
        db.execute("ROLLBACK TO trial")


def _bring_in_row(db: Database, row: RosterRow, who: str, done: Imported) -> None:
    name, member = row.fields["name"], members.named(db, row.member)
    line = roster.named(db, member.id, name) if member else None
    if line and _describes(row, line.pilot):
        done.unchanged += 1
    elif line and _is_out_of_date(db, row, line.pilot.id):
        done.warnings.append(f"{row.place}: {line.pilot.name} has changed since, so he is left as he is")
        done.unchanged += 1
    elif line:
        roster.change(db, line, line.member, replace(line.pilot, **row.fields), who, "an imported roster")
        done.corrected += 1
    elif pilot_id := pilot_changes.formerly_named(db, row.member, name):
        now = roster.find(db, pilot_id)
        done.warnings.append(
            f"{row.place}: {name} is now {now.member_name}'s pilot {now.pilot.name}, who is left as he is"
        )
        done.unchanged += 1
    else:
        if not member:
            member = members.add(db, row.member)
            done.new_members.append(member.name)
        recruit = roster.recruit(db, member.id, row.fields["nation"], name)
        roster.add(db, member.id, replace(recruit, **row.fields))
        done.added += 1


def _is_out_of_date(db: Database, row: RosterRow, pilot_id: str) -> bool:
    """Return whether a row describes a pilot as he once was, before a game, a correction or a recovery."""
    selves = [each.earlier for each in pilot_changes.of_pilot(db, pilot_id)]
    selves.append(pilot_changes.as_stored(db, pilot_id))
    return any(_describes(row, each) or _describes(row, roster.healed(each)) for each in selves)


def _describes(row: RosterRow, pilot: Pilot) -> bool:
    return all(getattr(pilot, key) == value for key, value in row.fields.items() if key != "name")


def table_of(db: Database) -> list[list[str | int]]:
    """Return the whole roster as rows under `COLUMNS`."""
    return [
        [line.member_name, line.pilot.name, *(getattr(line.pilot, column) for column in COLUMNS[2:])]
        for line in roster.whole(db)
    ]


def as_csv(rows: list[list[str | int]]) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(COLUMNS)
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Excel shows accents rightly only after a byte-order mark.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def as_workbook(rows: list[list[str | int]]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Roster", "A2"
    for letter, width in zip("ABCDEFGH", _WIDTHS, strict=True):
        sheet.column_dimensions[letter].width = width
    sheet.append(COLUMNS)
    for line, row in enumerate(rows, 2):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(line, column, value)
            if isinstance(value, str):
                cell.data_type = "s"  # Otherwise a name that starts with = would be a formula.
    book.save(file := io.BytesIO())
    return file.getvalue()
