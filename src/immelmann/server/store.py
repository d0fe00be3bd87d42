"""Games on disk, in SQLite. A record is split into its steps so that an order writes only its own."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from immelmann.core.errors import InputError
from immelmann.game.record import Record, Step, decode
from immelmann.server.table import LINES_SHOWN, Line, Standing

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

    def add(self, game: str, record: Record, standing: Standing, keys: Iterable[tuple[str, Key]]) -> None:
        with self._db:
            self._db.execute("INSERT INTO games VALUES (?, ?, 0, '')", (game, time.time()))
            self._write(game, record, 0, standing)
            for secret, key in keys:
                self._add_key(game, secret, key)

    def update(
        self,
        game: str,
        record: Record,
        unchanged_steps: int,
        standing: Standing,
        said: Sequence[Line],
        rekey: tuple[str | None, Key] | None,
    ) -> None:
        with self._db:
            self._write(game, record, unchanged_steps, standing)
            lines = [(game, line.number, msgspec.json.encode(line)) for line in said]
            self._db.executemany("INSERT INTO chat VALUES (?, ?, ?)", lines)
            if rekey:
                secret, key = rekey
                self._db.execute("DELETE FROM keys WHERE game = ? AND seat = ?", (game, key.seat))
                if secret:
                    self._add_key(game, secret, key)

    def note(self, game: str, standing: Standing) -> None:
        with self._db:
            self._write_standing(game, standing)

    def _write_standing(self, game: str, standing: Standing) -> None:
        row = game, None if standing.outcome else time.time(), msgspec.json.encode(standing)
        self._db.execute("INSERT OR REPLACE INTO standings VALUES (?, ?, ?)", row)

    def _write(self, game: str, record: Record, first: int, standing: Standing) -> None:
        head = msgspec.json.encode(msgspec.structs.replace(record, steps=[]))
        self._db.execute("UPDATE games SET updated = ?, head = ? WHERE id = ?", (time.time(), head, game))
        self._db.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (game, first))
        self._db.executemany(
            "INSERT INTO steps VALUES (?, ?, ?)",
            [(game, n, msgspec.json.encode(step)) for n, step in enumerate(record.steps[first:], first)],
        )
        self._write_standing(game, standing)

    def count(self, days: int) -> tuple[int, int]:
        """All the games, and the unfinished ones that have changed within so many days."""
        (stored,) = self._db.execute("SELECT coalesce(max(rowid), 0) FROM games").fetchone()
        since = time.time() - days * 86_400
        (in_play,) = self._db.execute(
            "SELECT count(*) FROM standings WHERE in_play_at > ?", (since,)
        ).fetchone()
        return stored, in_play

    def standing(self, game: str) -> Standing | None:
        row = self._db.execute("SELECT standing FROM standings WHERE game = ?", (game,)).fetchone()
        return msgspec.json.decode(row[0], type=Standing) if row else None

    def chat(self, game: str) -> list[Line]:
        query = "SELECT line FROM chat WHERE game = ? ORDER BY number DESC LIMIT ?"
        return [
            msgspec.json.decode(line, type=Line) for (line,) in self._db.execute(query, (game, LINES_SHOWN))
        ][::-1]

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

    def seats(self, game: str) -> list[tuple[int, bool, str]]:
        """Each seat that has a key, with whether that is still an invite, and its player's name."""
        query = "SELECT seat, role = 'invite', coalesce(name, '') FROM keys WHERE game = ? AND role != 'host'"
        return self._db.execute(query, (game,)).fetchall()

    def _add_key(self, game: str, secret: str, key: Key) -> None:
        self._db.execute("INSERT INTO keys VALUES (?, ?, ?, ?, ?)", (game, _hashed(secret), *key))


def back_up(folder: Path, to: Path) -> None:
    """A whole and consistent copy, even while a server is writing."""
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
