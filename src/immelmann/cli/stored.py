"""What the commands that work on a server's database share. They are safe while it is being served."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from sqlite3 import Error as SqliteError
from typing import TYPE_CHECKING

from immelmann.cli.serve import usual_folder
from immelmann.core.data import Json
from immelmann.core.errors import InputError, quote

if TYPE_CHECKING:
    from immelmann.database.games import SqliteStore

_SECONDS_BETWEEN_DELETIONS = 0.01


def open_store(data: Path | None) -> "SqliteStore | None":
    """Return the store in a folder, or None if nothing has ever been served from there."""
    from immelmann.database.games import FILE_NAME, SqliteStore

    if data and not data.is_dir():
        raise InputError(f"--data: there is no folder {data}")
    folder = data or usual_folder()
    return SqliteStore(folder) if (folder / FILE_NAME).exists() else None


def list_all(
    data: Path | None,
    noun: str,
    dates: Callable[["SqliteStore"], Iterable[tuple[str, float, float]]],
    describe: Callable[["SqliteStore", str], Json | None],
) -> list[Json]:
    """Return a row for each game or career in a folder. `noun` is the messages' word for one of them.

    `dates` gives each one's id, and when it was created and last changed. `describe` gives the rest of its
    row, or None if it has just been deleted.
    """
    if (store := open_store(data)) is None:
        return []
    with closing(store):
        try:
            return [
                {"id": its_id} | row | {"created": _timestamp(created), "updated": _timestamp(updated)}
                for its_id, created, updated in dates(store)
                if (row := describe(store, its_id))
            ]
        except SqliteError as error:
            raise InputError(f"--data: the {noun}s cannot be listed: {error}") from None


def delete_each(
    data: Path | None,
    noun: str,
    ids: Sequence[str],
    exists: Callable[["SqliteStore", str], bool],
    delete: Callable[["SqliteStore", str], None],
) -> None:
    """Delete the games or careers with these ids, or none of them if any does not exist."""
    if (store := open_store(data)) is None:
        raise InputError(f"--data: there are no {noun}s in {data or usual_folder()}")
    with closing(store):
        try:
            if unknown := [each for each in ids if not exists(store, each)]:
                raise InputError(f"there is no {noun} {quote(unknown[0])}, so nothing was deleted")
            for each in dict.fromkeys(ids):
                delete(store, each)
                print(f"Deleted {each}")
                # A running server needs the database's lock too, to store its players' orders.
                time.sleep(_SECONDS_BETWEEN_DELETIONS)
        except SqliteError as error:
            raise InputError(f"--data: no more {noun}s could be deleted: {error}") from None


def _timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")
