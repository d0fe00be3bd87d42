"""Careers are kept in one table of the games' database."""

import hashlib
import sqlite3
import time

import msgspec

from immelmann.hosting.stored_career import StoredCareer


class SqliteCareers:
    """This is a `CareerStore`, whose methods are described there. Tokens are kept only as hashes."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._db = database

    def add(self, career: StoredCareer, token: str) -> None:
        self._write(
            "INSERT INTO careers VALUES (:id, :token, :now, :now, :history, :sortie, :games, :content)",
            _columns(career) | {"token": self._as_stored(token)},
        )

    def update(self, career: StoredCareer) -> None:
        changes = "updated = :now, history = :history, sortie = :sortie, games = :games, content = :content"
        self._write(f"UPDATE careers SET {changes} WHERE id = :id", _columns(career))

    def delete(self, career_id: str) -> None:
        self._write("DELETE FROM careers WHERE id = :id", {"id": career_id})

    def find(self, career_id: str) -> StoredCareer | None:
        query = "SELECT content, history, sortie, games FROM careers WHERE id = ?"
        row = self._db.execute(query, (career_id,)).fetchone()
        if row is None:
            return None
        content, history, sortie, games = row
        try:
            by_number = msgspec.json.decode(games, type=dict[int, str])
        except (msgspec.DecodeError, TypeError):
            by_number = {}  # They serve only as links to replays, so the career can go on without them.
        return StoredCareer(career_id, content, history, sortie, by_number)

    def opens(self, career_id: str, token: str) -> bool:
        query = "SELECT 1 FROM careers WHERE id = ? AND token = ?"
        return self._db.execute(query, (career_id, self._as_stored(token))).fetchone() is not None

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM careers").fetchone()[0])

    def dates(self) -> list[tuple[str, float, float]]:
        """Return each career's id, and when it began and last changed. The one left longest comes first."""
        return self._db.execute("SELECT id, created, updated FROM careers ORDER BY updated").fetchall()

    def _as_stored(self, token: str) -> str:
        return hashlib.sha256(token.encode()).hexdigest()

    def _write(self, statement: str, values: dict[str, object]) -> None:
        with self._db:
            self._db.execute(statement, values)


def _columns(career: StoredCareer) -> dict[str, object]:
    return {
        "id": career.id,
        "now": time.time(),
        "history": career.history,
        "sortie": career.game_id,
        "games": msgspec.json.encode(career.games),
        "content": career.content,
    }
