"""A backup is one file with all that the browser keeps: a ZIP of `contents.json` and the database.

docs/browser-edition.md describes the format. Raise `VERSION` for a change that an older release cannot read.
"""

import io
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from immelmann.browser.storage import BrowserStore, explaining_failure
from immelmann.core.errors import InputError
from immelmann.database.games import FILE_NAME
from immelmann.database.migrations import MIGRATIONS
from immelmann.files.disk import MEGABYTE
from immelmann.hosting.errors import LimitReached, Refusal

FORMAT, VERSION = "immelmann-backup", 1
MOST_FILE_BYTES = 200 * MEGABYTE
MOST_DATABASE_BYTES = 1000 * MEGABYTE
MOST_CONTENTS_BYTES = 25 * MEGABYTE
_CONTENTS = "contents.json"
_ODD_CAREER = """
    SELECT 1 FROM careers WHERE typeof(token) != 'text' OR typeof(history) != 'text'
        OR typeof(sortie) NOT IN ('text', 'null') OR typeof(content) != 'blob'
"""

_FOREIGN = (
    "This is not a file that “Save everything” wrote. If it is the record of one game, open it under "
    "“A saved game” on the Play page."
)
_DAMAGED = "This file is damaged, perhaps because it was not copied whole."
_LATER = "This file was saved by a later release of Immelmann. Reload the page to update it, and try again."
_TOO_LARGE = f"This file unpacks to more than the limit of {MOST_DATABASE_BYTES // MEGABYTE:,} MB."

PageStorage = dict[Annotated[str, Meta(pattern=r"^immelmann\.", max_length=200)], str]


class _Heading(Struct):
    format: str = ""
    version: int = 0


class _Contents(_Heading):
    page: PageStorage = {}


class _Seat(Struct):
    aircraft: list[str]
    token: str


class _ListedGame(Struct):
    id: Annotated[str, Meta(pattern=r"^\w+$")]
    seats: list[_Seat]


class _ListedCareer(Struct):
    id: Annotated[str, Meta(pattern=r"^\w+$")]
    token: str


class _NamedRule(Struct):
    name: str
    title: str
    rules: str


class _ShelvedRule(Struct):
    rule: _NamedRule
    sentences: list[str]
    needs: list[str]


class _ShelvedScenario(Struct):
    rules: str
    aircraft: list[dict[str, object]]
    title: str = ""


class _Shelf(Struct):
    house_rules: list[_ShelvedRule] = []
    scenarios: list[_ShelvedScenario] = []


# The page could not draw its lists if one of these had another shape.
_SHAPES = {
    "immelmann.games": list[_ListedGame],
    "immelmann.careers": list[_ListedCareer],
    "immelmann.school.attempt": _ListedGame,
    "immelmann.school.passed": list[str],
    "immelmann.shelf": _Shelf,
}


def save(store: BrowserStore, page: PageStorage) -> bytes:
    """Return a backup of the store and of the page's localStorage. It writes nothing to the store."""
    file = io.BytesIO()
    with explaining_failure():
        # A read makes SQLite finish rolling back any write that failed, so that its file is whole.
        store.connection.execute("SELECT count(*) FROM games").fetchall()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_CONTENTS, msgspec.json.encode(_Contents(FORMAT, VERSION, page)))
        archive.write(store.path, FILE_NAME)
    if file.tell() > MOST_FILE_BYTES or store.path.stat().st_size > MOST_DATABASE_BYTES:
        raise LimitReached("too_large", "There is too much for one file. Remove old games from the logbook.")
    return file.getvalue()


@contextmanager
def opened(file: bytes, like: BrowserStore) -> Iterator[tuple[Path, PageStorage]]:
    """Give out a backup's database, migrated to the same tables as `like`, and its page's localStorage.

    The whole file is checked first, and refused with the code `bad_backup` if anything is wrong with it.
    """
    with TemporaryDirectory() as name:
        folder = Path(name)
        try:
            page = _unpack(file, folder)
            _check_database(folder, like)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
            raise _refusal(_DAMAGED if _starts_like_a_backup(file) else _FOREIGN) from None
        except (KeyError, InputError, msgspec.MsgspecError, sqlite3.Error):
            raise _refusal(_DAMAGED) from None
        yield folder / FILE_NAME, page


def _refusal(why: str) -> Refusal:
    return Refusal("bad_backup", f"{why} Nothing was changed.")


def _starts_like_a_backup(file: bytes) -> bool:
    return file.startswith(b"PK") and _CONTENTS.encode() in file[:100]


def _unpack(file: bytes, folder: Path) -> PageStorage:
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        if _CONTENTS not in archive.namelist():
            raise _refusal(_FOREIGN)
        if any(
            each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in archive.filelist
        ):
            raise _refusal(_DAMAGED)
        if archive.getinfo(_CONTENTS).file_size > MOST_CONTENTS_BYTES:
            raise _refusal(f"This file's lists are over the limit of {MOST_CONTENTS_BYTES // MEGABYTE} MB.")
        with archive.open(_CONTENTS) as contents:
            page = _read_contents(contents.read(MOST_CONTENTS_BYTES))
        if archive.getinfo(FILE_NAME).file_size > MOST_DATABASE_BYTES:
            raise _refusal(_TOO_LARGE)
        archive.extract(FILE_NAME, folder)
    return page


def _read_contents(text: bytes) -> PageStorage:
    heading = msgspec.json.decode(text, type=_Heading)
    if heading.format != FORMAT:
        raise _refusal(_FOREIGN)
    if heading.version > VERSION:
        raise _refusal(_LATER)
    page = msgspec.json.decode(text, type=_Contents).page
    for key, shape in _SHAPES.items():
        if key in page:
            msgspec.json.decode(page[key], type=shape)
    return page


def _check_database(folder: Path, like: BrowserStore) -> None:
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        if database.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
            raise _refusal(_LATER)
        if _schema(database) - _schema(like.connection):
            raise _refusal(_DAMAGED)
    with closing(BrowserStore(folder)) as store:
        database = store.connection
        whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        orphan = database.execute("PRAGMA foreign_key_check").fetchone()
        ids = [game_id for game_id, _, _ in store.dates()] + list(store.careers.tokens())
        odd = database.execute(_ODD_CAREER).fetchone()
        if not whole or orphan or odd or _columns(database) != _columns(like.connection):
            raise _refusal(_DAMAGED)
        if not all(isinstance(game_id, str) and game_id.isalnum() for game_id in ids):
            raise _refusal(_DAMAGED)


def _schema(database: sqlite3.Connection) -> set[tuple[str, str]]:
    """Return the kind and name of everything in a database, so that a stranger's trigger is never run."""
    return set(database.execute("SELECT type, name FROM sqlite_master"))


def _columns(database: sqlite3.Connection) -> set[tuple[str, int, str]]:
    query = "SELECT t.name, c.cid, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return set(database.execute(query))
