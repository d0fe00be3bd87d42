"""Games on disk, in SQLite. A record is split into its steps so that an order writes only its own."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from immelmann.core.errors import InputError
from immelmann.game.record import Record, Step, decode

FILE_NAME = "immelmann.sqlite3"

# Append only. A database's user_version counts the migrations that it has had.
MIGRATIONS = [
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY, created REAL NOT NULL, updated REAL NOT NULL, head BLOB NOT NULL
    );
    CREATE TABLE steps (
        game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, step BLOB NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE keys (
        game TEXT NOT NULL REFERENCES games, hash TEXT NOT NULL, role TEXT NOT NULL, seat INTEGER, name TEXT,
        PRIMARY KEY (game, hash)
    );
    """,
]


class Key(NamedTuple):
    """What a secret string opens."""

    role: Literal["host", "seat", "invite"]
    seat: int | None = None
    name: str | None = None


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Store:
    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Made before the server's event loop starts, then used from that loop alone.
            self._db = sqlite3.connect(path, check_same_thread=False)
            self._db.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
            )
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise InputError(f"{path}: was written by a later release of Immelmann")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                self._db.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT;")
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{path}: cannot be opened: {error}") from None

    def close(self) -> None:
        self._db.close()

    def add(self, game: str, record: Record, keys: Iterable[tuple[str, Key]]) -> None:
        with self._db:
            self._db.execute("INSERT INTO games VALUES (?, ?, 0, '')", (game, time.time()))
            self._write(game, record, 0)
            for secret, key in keys:
                self._add_key(game, secret, key)

    def update(self, game: str, record: Record, unchanged_steps: int) -> None:
        with self._db:
            self._write(game, record, unchanged_steps)

    def _write(self, game: str, record: Record, first: int) -> None:
        head = msgspec.json.encode(msgspec.structs.replace(record, steps=[]))
        self._db.execute("UPDATE games SET updated = ?, head = ? WHERE id = ?", (time.time(), head, game))
        self._db.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (game, first))
        self._db.executemany(
            "INSERT INTO steps VALUES (?, ?, ?)",
            [(game, n, msgspec.json.encode(step)) for n, step in enumerate(record.steps[first:], first)],
        )

    def record(self, game: str) -> Record | None:
        head = self._db.execute("SELECT head FROM games WHERE id = ?", (game,)).fetchone()
        if head is None:
            return None
        record = decode(head[0])
        steps = self._db.execute("SELECT step FROM steps WHERE game = ? ORDER BY number", (game,))
        record.steps = [msgspec.json.decode(step, type=Step) for (step,) in steps]
        return record

    def key(self, game: str, secret: str) -> Key | None:
        query = "SELECT role, seat, name FROM keys WHERE game = ? AND hash = ?"
        row = self._db.execute(query, (game, _hashed(secret))).fetchone()
        return Key(*row) if row else None

    def swap_key(self, game: str, old: str, new: str, key: Key) -> None:
        with self._db:
            self._db.execute("DELETE FROM keys WHERE game = ? AND hash = ?", (game, _hashed(old)))
            self._add_key(game, new, key)

    def _add_key(self, game: str, secret: str, key: Key) -> None:
        self._db.execute("INSERT INTO keys VALUES (?, ?, ?, ?, ?)", (game, _hashed(secret), *key))
