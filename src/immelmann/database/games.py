"""This module stores games. A record is split into steps, so an order writes only its own."""

import hashlib
import sqlite3
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from immelmann.core.errors import InputError
from immelmann.database.careers import SqliteCareers
from immelmann.database.migrations import MIGRATIONS
from immelmann.game.record import Record, decode, decode_steps
from immelmann.hosting.chat import ChatLine
from immelmann.hosting.errors import Damaged, no_such_game
from immelmann.hosting.hosted_game import Change, Key, Summary

FILE_NAME = "immelmann.sqlite3"
_SMALLEST_DATABASE = 512  # bytes
# On macOS a plain fsync leaves the data in the drive's cache, where a power cut loses it.
_SETTINGS = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA foreign_keys=ON"


class SqliteStore:
    """This is a `Store`, whose methods are described there. Secrets are kept only as hashes.

    The table `standings` holds each game's `Summary`. A game's `head` is its record without the steps.
    """

    def __init__(self, folder: Path, settings: str = _SETTINGS) -> None:
        """Open the database in a folder, making it or migrating it if need be."""
        path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            check_not_emptied(path)
            # The connection is made before the server's event loop starts, then used from that loop alone.
            self._db = sqlite3.connect(path, check_same_thread=False)
            self._db.executescript(settings)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise InputError(f"{path}: was written by a later release of Immelmann")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                self._db.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT;")
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{path}: cannot be opened: {error}") from None
        self.careers = SqliteCareers(self._db)

    @property
    def connection(self) -> sqlite3.Connection:
        return self._db

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Store all that the block writes, or none of it. One inside another is part of the outer one."""
        if self._db.in_transaction:
            yield
            return
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def add(self, game_id: str, record: Record, summary: Summary, keys: Mapping[str, Key]) -> None:
        with self.transaction():
            self._db.execute("INSERT INTO games VALUES (?, ?, 0, '')", (game_id, time.time()))
            self._write_record(game_id, record, 0)
            self._write_summary(game_id, summary)
            for secret, key in keys.items():
                self._write_key(game_id, secret, key)

    def update(self, game_id: str, change: Change) -> None:
        with self._writing(game_id):
            self._write_record(game_id, change.record, change.unchanged_steps)
            self._write_summary(game_id, change.summary)
            lines = [(game_id, line.number, msgspec.json.encode(line)) for line in change.new_lines]
            self._db.executemany("INSERT INTO chat VALUES (?, ?, ?)", lines)
            for seat, new in change.new_keys.items():
                self._db.execute("DELETE FROM keys WHERE game = ? AND seat = ?", (game_id, seat))
                if new:
                    self._write_key(game_id, *new)

    def update_summary(self, game_id: str, summary: Summary) -> None:
        with self._writing(game_id):
            self._write_summary(game_id, summary)

    def delete(self, game_id: str) -> None:
        with self._writing(game_id):
            for table in ("steps", "keys", "standings", "chat"):
                self._db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
            self._db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def delete_first_steps(self, game_id: str, count: int) -> bool:
        query = """
            DELETE FROM steps WHERE game = :game
            AND number < (SELECT number FROM steps WHERE game = :game ORDER BY number LIMIT 1 OFFSET :count)
        """
        with self._writing(game_id):
            return self._db.execute(query, {"game": game_id, "count": count}).rowcount > 0

    def missing(self, game_ids: Collection[str]) -> set[str]:
        query = f"SELECT id FROM games WHERE id IN ({', '.join('?' * len(game_ids))})"
        return set(game_ids) - {game_id for (game_id,) in self._db.execute(query, list(game_ids))}

    def dates(self) -> list[tuple[str, float, float]]:
        """Return each game's id, and when it began and last changed. The one left longest comes first."""
        return self._db.execute("SELECT id, created, updated FROM games ORDER BY updated").fetchall()

    def count(self, days: int) -> tuple[int, int]:
        (stored,) = self._db.execute("SELECT count(*) FROM games").fetchone()
        query = "SELECT count(*) FROM standings WHERE in_play_at > ?"
        return stored, self._db.execute(query, (time.time() - days * 86_400,)).fetchone()[0]

    def due(self, now: float) -> list[str]:
        query = "SELECT game FROM standings WHERE wake_at <= ? ORDER BY wake_at"
        return [game_id for (game_id,) in self._db.execute(query, (now,))]

    def head(self, game_id: str) -> Record | None:
        with _reading("record"):
            row = self._db.execute("SELECT head FROM games WHERE id = ?", (game_id,)).fetchone()
            return decode(row[0]) if row else None

    def steps(self, game_id: str) -> Iterator[bytes]:
        query, last = (
            "SELECT number, step FROM steps WHERE game = ? AND number > ? ORDER BY number LIMIT 16",
            -1,
        )
        with _reading("record"):
            while rows := self._db.execute(query, (game_id, last)).fetchall():
                yield from (step for _, step in rows)
                last = rows[-1][0]

    def record(self, game_id: str) -> Record | None:
        """Return a game's whole record at once, or None if there is no such game."""
        with _reading("record"):
            if record := self.head(game_id):
                record.steps = list(decode_steps(self.steps(game_id)))
            return record

    def summary(self, game_id: str) -> Summary | None:
        # This is one query, so that a game which is being deleted is either whole or gone.
        query = """
            SELECT (SELECT standing FROM standings WHERE game = id),
                (SELECT count(*) FROM steps WHERE game = id), (SELECT max(number) FROM steps WHERE game = id)
            FROM games WHERE id = ?
        """
        with _reading("summary"):
            row = self._db.execute(query, (game_id,)).fetchone()
            if row is None:
                return None
            standing, steps, last = row
            summary = msgspec.json.decode(standing or b"", type=Summary)
        if last != steps - 1 or summary.steps not in (None, steps):
            raise Damaged("this game is damaged: a step of its record is missing")
        return summary

    def title(self, game_id: str) -> str:
        with suppress(Damaged, LookupError, TypeError), _reading("record"):
            (head,) = self._db.execute("SELECT head FROM games WHERE id = ?", (game_id,)).fetchone()
            return str(decode(head).scenario["title"])
        return ""

    def started(self, game_id: str) -> float | None:
        row = self._db.execute("SELECT created FROM games WHERE id = ?", (game_id,)).fetchone()
        return row[0] if row else None

    def chat(self, game_id: str, most: int) -> list[ChatLine]:
        with _reading("chat"):
            query = "SELECT line FROM chat WHERE game = ? ORDER BY number DESC LIMIT ?"
            rows = self._db.execute(query, (game_id, most)).fetchall()
            return [msgspec.json.decode(line, type=ChatLine) for (line,) in reversed(rows)]

    def key(self, game_id: str, secret: str) -> Key | None:
        query = "SELECT role, seat, name, member FROM keys WHERE game = ? AND hash = ?"
        row = self._db.execute(query, (game_id, hashed(secret))).fetchone()
        return Key(*row) if row else None

    def keys(self, game_id: str) -> list[Key]:
        rows = self._db.execute("SELECT role, seat, name, member FROM keys WHERE game = ?", (game_id,))
        return [Key(*row) for row in rows]

    @contextmanager
    def _writing(self, game_id: str) -> Iterator[None]:
        """Hold a transaction on a stored game. It locks first, so that nobody can delete it meanwhile."""
        with self.transaction():
            if self.missing([game_id]):
                raise no_such_game(game_id)
            yield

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
        self._db.execute("INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?)", (*row, summary.wake_at))

    def _write_key(self, game_id: str, secret: str, key: Key) -> None:
        self._db.execute("INSERT INTO keys VALUES (?, ?, ?, ?, ?, ?)", (game_id, hashed(secret), *key))


def hashed(secret: str) -> str:
    """Return a secret as it is stored."""
    return hashlib.sha256(secret.encode()).hexdigest()


@contextmanager
def _reading(part: str) -> Iterator[None]:
    """Raise `Damaged` if this part of a game cannot be decoded, or lies on a corrupt page of the database."""
    damaged = Damaged(f"this game is damaged: its {part} cannot be read")
    try:
        yield
    except (msgspec.DecodeError, InputError, UnicodeError):
        raise damaged from None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            raise damaged from None
        raise


def check_not_emptied(path: Path) -> None:
    """Refuse an empty file. SQLite would take it for a new database, and delete the log beside it."""
    if path.is_file() and path.stat().st_size < _SMALLEST_DATABASE:
        raise InputError(
            f"{path}: is damaged: the file is empty. Restore a backup, or remove it to start with no games"
        )
