"""This module backs up the server's store."""

import os
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from immelmann.core.errors import InputError
from immelmann.database.games import FILE_NAME, check_not_emptied


def back_up(folder: Path, to: Path) -> None:
    """Copy a folder's database to a new file. The copy is whole and consistent even while a server writes."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"--data: there are no games in {folder}")
    if to.exists():
        raise InputError(f"{to}: exists already, and a backup overwrites nothing")
    check_not_emptied(path)
    # The copy takes its name only once it is whole and on disk.
    draft = to.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("VACUUM INTO ?", (str(draft),))
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(to)
    except (OSError, sqlite3.Error) as error:
        cause = str(error).replace(str(draft), str(to))
        raise InputError(f"{to}: cannot be written, so no backup was made: {cause}") from None
    finally:
        for leftover in (draft, Path(f"{draft}-journal")):
            with suppress(OSError):
                leftover.unlink()
