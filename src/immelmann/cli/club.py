"""With these commands the server owner imports and exports the club's roster, and issues a member's link."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from sqlite3 import Error as SqliteError
from typing import Annotated

import typer

from immelmann.cli.common import AsJson, Commands, Data, print_error, print_json, printable
from immelmann.cli.serve import noted_address, usual_folder
from immelmann.cli.stored import open_store
from immelmann.core.errors import InputError, unknown
from immelmann.files.disk import write_atomically

roster = typer.Typer(cls=Commands, help="Import or export the club's pilots, as CSV or .xlsx.")


@contextmanager
def _changing(data: Path | None, create: bool = False) -> Iterator[Connection]:
    """Give out the database in a folder for one transaction, which is safe while it is being served."""
    from immelmann.database.games import SqliteStore
    from immelmann.hosting.errors import Refusal

    store = SqliteStore(data or usual_folder()) if create else open_store(data)
    if store is None:
        raise InputError(f"--data: there is no club in {data or usual_folder()}")
    try:
        with closing(store), store.transaction():
            yield store.connection
    except SqliteError as error:
        raise InputError(f"--data: nothing was changed, because the database failed: {error}") from None
    except Refusal as refusal:
        raise InputError(f"{refusal}, so nothing was changed") from None


@roster.command("import", epilog="Example: immelmann roster import pilots.xlsx --data ./games")
def import_roster(
    file: Annotated[Path, typer.Argument(help="A CSV or .xlsx file, with a row of headings.")],
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Add a file's pilots and their members. If anything in it is wrong, nothing changes."""
    from msgspec import to_builtins

    from immelmann.club import minutes, roster_files, roster_reader

    read = roster_reader.read_roster(str(file), file)
    with _changing(data, create=True) as db:
        done = roster_files.bring_in(db, read, minutes.THE_OWNER)
    if as_json:
        print_json(to_builtins(done))
        return
    for warning in done.warnings:
        print_error(warning)
    print(f"Imported: {done.in_words()}.")


@roster.command("export", epilog="Example: immelmann roster export pilots.csv --data ./games")
def export_roster(
    file: Annotated[Path, typer.Argument(help="The file to write, ending in .csv or .xlsx.")],
    data: Data = None,
) -> None:
    """Write every pilot to a file."""
    from immelmann.club import roster_files

    writer = {".csv": roster_files.as_csv, ".xlsx": roster_files.as_workbook}.get(file.suffix.lower())
    if writer is None:
        raise InputError(f"{file}: the name must end in .csv or .xlsx")
    with _changing(data) as db:
        if file.exists() and not _holds_nothing_new(db, file):
            raise InputError(f"{file}: may hold something that the club lacks, so it is not overwritten")
        rows = roster_files.table_of(db)
    write_atomically(file, writer(rows))
    print(f"Wrote {len(rows)} {'pilot' if len(rows) == 1 else 'pilots'} to {file}")


def _holds_nothing_new(db: Connection, file: Path) -> bool:
    """Return whether a file is empty, or is a roster with nothing else in it and no row that is new."""
    from immelmann.club import roster_files, roster_reader

    with suppress(InputError):
        return not file.stat().st_size or roster_files.is_all_known(
            db, roster_reader.read_roster(str(file), file)
        )
    return False


def link(
    name: Annotated[str, typer.Argument(help="The member's name.")],
    secretary: Annotated[bool, typer.Option("--secretary", help="Make him a secretary too.")] = False,
    data: Data = None,
) -> None:
    """Issue a new personal link for a member of the club, such as a secretary who has lost his."""
    from msgspec.structs import replace

    from immelmann.club import members, minutes, settings

    with _changing(data) as db:
        if not settings.find(db):
            raise InputError("the club is not founded yet; serve the game, and open its Club page")
        if not (member := members.named(db, name)):
            raise InputError(unknown("member", name, [each.name for each in members.everyone(db)]))
        if secretary and not member.secretary:
            members.store(db, replace(member, secretary=True))
            minutes.write(db, minutes.THE_OWNER, f"made {member.name} a secretary")
        issued = members.issue_link(db, member.id)
        minutes.write(db, minutes.THE_OWNER, f"issued a link for {member.name}")
    address = (noted_address(data or usual_folder()) or "").rstrip("/")
    print(printable(f"{member.name}'s link is now {address}{members.SIGN_IN_PAGE}#{issued.secret}"))
    print("For another machine, put the address that others type in the place of its first part.")
