"""The server keeps its games in SQLite. A record is split into steps, so an order writes only its own."""

import hashlib
import sqlite3
import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import msgspec

from immelmann.core.errors import InputError
from immelmann.game.record import Record, Step, decode
from immelmann.hosting.chat import ChatLine
from immelmann.hosting.hosted_game import Change, Key, Summary

FILE_NAME = "immelmann.sqlite3"

# Only ever add to this list. A database's user_version counts the migrations that it has had.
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
    """
    CREATE TABLE standings (
        game TEXT PRIMARY KEY REFERENCES games, in_play_at REAL, standing BLOB NOT NULL
    );
    INSERT INTO standings SELECT id, updated, CAST('{}' AS BLOB) FROM games;
    CREATE INDEX in_play ON standings (in_play_at) WHERE in_play_at IS NOT NULL;
    CREATE TABLE chat (
        game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, line BLOB NOT NULL,
        PRIMARY KEY (game, number)
    );
    """,
]


class SqliteStore:
    """This is the server's `Store`, whose methods are described there. Secrets are kept only as hashes.

    The table `standings` holds each game's `Summary`. A game's `head` is its record without the steps.
    """

    def __init__(self, folder: Path) -> None:
        """Open the database in a folder, making it or migrating it if need be."""
        path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # The connection is made before the server's event loop starts, then used from that loop alone.
            self._db = sqlite3.connect(path, check_same_thread=False)
            self._db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise InputError(f"{path}: was written by a later release of Immelmann")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                self._db.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT;")
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{path}: cannot be opened: {error}") from None

    def close(self) -> None:
        self._db.close()

    def add(self, game_id: str, record: Record, summary: Summary, keys: Mapping[str, Key]) -> None:
        with self._db:
            self._db.execute("INSERT INTO games VALUES (?, ?, 0, '')", (game_id, time.time()))
            self._write_record(game_id, record, 0)
            self._write_summary(game_id, summary)
            for secret, key in keys.items():
                self._write_key(game_id, secret, key)

    def update(self, game_id: str, change: Change) -> None:
        with self._db:
            self._write_record(game_id, change.record, change.unchanged_steps)
            self._write_summary(game_id, change.summary)
            lines = [(game_id, line.number, msgspec.json.encode(line)) for line in change.new_lines]
            self._db.executemany("INSERT INTO chat VALUES (?, ?, ?)", lines)
            for seat, new in change.new_keys.items():
                self._db.execute("DELETE FROM keys WHERE game = ? AND seat = ?", (game_id, seat))
                if new:
                    self._write_key(game_id, *new)

    def update_summary(self, game_id: str, summary: Summary) -> None:
        with self._db:
            self._write_summary(game_id, summary)

    def count(self, days: int) -> tuple[int, int]:
        (stored,) = self._db.execute("SELECT coalesce(max(rowid), 0) FROM games").fetchone()
        query = "SELECT count(*) FROM standings WHERE in_play_at > ?"
        return stored, self._db.execute(query, (time.time() - days * 86_400,)).fetchone()[0]

    def record(self, game_id: str) -> Record | None:
        head = self._db.execute("SELECT head FROM games WHERE id = ?", (game_id,)).fetchone()
        if head is None:
            return None
        record = decode(head[0])
        steps = self._db.execute("SELECT step FROM steps WHERE game = ? ORDER BY number", (game_id,))
        record.steps = [msgspec.json.decode(step, type=Step) for (step,) in steps]
        return record

    def summary(self, game_id: str) -> Summary | None:
        row = self._db.execute("SELECT standing FROM standings WHERE game = ?", (game_id,)).fetchone()
        return msgspec.json.decode(row[0], type=Summary) if row else None

    def chat(self, game_id: str, most: int) -> list[ChatLine]:
        rows = self._db.execute(
            "SELECT line FROM chat WHERE game = ? ORDER BY number DESC LIMIT ?", (game_id, most)
        )
        return [msgspec.json.decode(line, type=ChatLine) for (line,) in reversed(rows.fetchall())]

    def key(self, game_id: str, secret: str) -> Key | None:
        query = "SELECT role, seat, name FROM keys WHERE game = ? AND hash = ?"
        row = self._db.execute(query, (game_id, _hashed(secret))).fetchone()
        return Key(*row) if row else None

    def keys(self, game_id: str) -> list[Key]:
        rows = self._db.execute("SELECT role, seat, name FROM keys WHERE game = ?", (game_id,))
        return [Key(*row) for row in rows]

    def _write_record(self, game_id: str, record: Record, first: int) -> None:
        """Write a record's head, and its steps from the one numbered `first`."""
        head = msgspec.json.encode(msgspec.structs.replace(record, steps=[]))
        steps = [
            (game_id, n, msgspec.json.encode(step)) for n, step in enumerate(record.steps[first:], first)
        ]
        self._db.execute("UPDATE games SET updated = ?, head = ? WHERE id = ?", (time.time(), head, game_id))
        self._db.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (game_id, first))
        self._db.executemany("INSERT INTO steps VALUES (?, ?, ?)", steps)

    def _write_summary(self, game_id: str, summary: Summary) -> None:
        row = game_id, None if summary.outcome else time.time(), msgspec.json.encode(summary)
        self._db.execute("INSERT OR REPLACE INTO standings VALUES (?, ?, ?)", row)

    def _write_key(self, game_id: str, secret: str, key: Key) -> None:
        self._db.execute("INSERT INTO keys VALUES (?, ?, ?, ?, ?)", (game_id, _hashed(secret), *key))


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def back_up(folder: Path, to: Path) -> None:
    """Copy a folder's database to a new file. The copy is whole and consistent even while a server writes."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"--data: there are no games in {folder}")
    if to.exists():
        raise InputError(f"{to}: exists already, and a backup overwrites nothing")
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("VACUUM INTO ?", (str(to),))
    except sqlite3.Error as error:
        raise InputError(f"{to}: cannot be written: {error}") from None
