"""The browser edition keeps its games in the folder that `edition/storage.js` has mounted."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from immelmann.database.careers import SqliteCareers
from immelmann.database.games import FILE_NAME, SqliteStore
from immelmann.game.record import Record
from immelmann.hosting.errors import Unavailable
from immelmann.hosting.hosted_game import Key, Summary

FOLDER = Path("/data")
# `edition/storage.js` relies on this journal mode: it keeps room in the journal, and flushes its header.
_SETTINGS = """
    PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=PERSIST; PRAGMA journal_size_limit=4000000;
    PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA temp_store=MEMORY
"""
_FULL = (
    "Nothing was changed, because this browser's storage is full. Free some space on this device, or remove "
    "old games from the logbook, and then try again."
)


class BrowserCareers(SqliteCareers):
    """These careers belong to one player, so their tokens are kept as they are, and he cannot lose them."""

    def tokens(self) -> dict[str, str]:
        """Return each career's token by its id. The one that was changed last comes first."""
        return dict(self._db.execute("SELECT id, token FROM careers ORDER BY updated DESC"))

    def _as_stored(self, token: str) -> str:
        return token

    def _write(self, statement: str, values: dict[str, object]) -> None:
        with explaining_failure():
            super()._write(statement, values)


class BrowserStore(SqliteStore):
    """This store belongs to one player, who may take any seat in it that a person holds.

    Only the page keeps a game's secrets, and it can lose them. So each token has a spare, which is no secret.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, _SETTINGS)
        self.path = folder / FILE_NAME
        self.careers: BrowserCareers = BrowserCareers(self._db)

    def add(self, game_id: str, record: Record, summary: Summary, keys: Mapping[str, Key]) -> None:
        with explaining_failure():
            super().add(game_id, record, summary, keys)

    def key(self, game_id: str, secret: str) -> Key | None:
        return super().key(game_id, secret) or self.spare_tokens(game_id).get(secret)

    def spare_tokens(self, game_id: str) -> dict[str, Key]:
        """Return a token for a game's organiser and for each person's seat. Nothing has to be written."""
        keys = [key for key in self.keys(game_id) if key.role in ("host", "seat")]
        return {"spare-host" if key.role == "host" else f"spare-seat-{key.seat}": key for key in keys}

    @contextmanager
    def _writing(self, game_id: str) -> Iterator[None]:
        with explaining_failure(), super()._writing(game_id):
            yield


def open_store(folder: Path = FOLDER) -> BrowserStore:
    """Open the browser's database, making it or migrating it if need be."""
    return BrowserStore(folder)


@contextmanager
def explaining_failure() -> Iterator[None]:
    """Turn a write that failed into the answer `not_stored`, in words for the player."""
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise Unavailable("not_stored", _FULL) from None
        message = f"Nothing was changed, because this browser would not store it ({error}). Reload the page."
        raise Unavailable("not_stored", message) from None
