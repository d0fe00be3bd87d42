"""This module adds a backup's games and careers to the store in one transaction, and loses none there."""

import hashlib
import sqlite3
from pathlib import Path

from msgspec import Struct

from immelmann.browser.storage import BrowserStore, explaining_failure

# These tables hold what has happened in a game, each in the column named here.
_HISTORY = {"steps": "step", "chat": "line"}


class Merged(Struct):
    """These are the ids of a backup's games, or of its careers, by what became of each.

    One is `updated` if the backup had played it further, and `unchanged` if the store had all of it. If
    the two had been played on differently, `copied` gives the new id under which the backup's is kept too.
    """

    added: list[str] = []
    updated: list[str] = []
    unchanged: list[str] = []
    copied: dict[str, str] = {}


def merge(store: BrowserStore, backup: Path) -> tuple[Merged, Merged]:
    """Merge a database that has the store's own tables. Return what became of its games and its careers."""
    database, merged, careers = store.connection, Merged(), Merged()
    with explaining_failure():
        database.execute("ATTACH ? AS backup", (str(backup),))
        try:
            with database:
                for (game_id,) in database.execute("SELECT id FROM backup.games ORDER BY created").fetchall():
                    _merge_game(database, game_id, merged)
                for (career_id,) in database.execute("SELECT id FROM backup.careers").fetchall():
                    _merge_career(database, career_id, careers, merged.copied)
                for table, columns in _tables(database).items():
                    if table not in ("games", "careers") and "game" not in columns:
                        database.execute(f"INSERT OR IGNORE INTO main.{table} SELECT * FROM backup.{table}")
        finally:
            database.execute("DETACH backup")
    return merged, careers


def _merge_game(database: sqlite3.Connection, game_id: str, merged: Merged) -> None:
    target = game_id
    while _is_stored(database, target):
        if not _has_more(database, ("backup", game_id), ("main", target)):
            merged.unchanged.append(target)
            return
        if not _has_more(database, ("main", target), ("backup", game_id)):
            _copy(database, game_id, target)
            merged.updated.append(target)
            return
        target = _id_of_copy(target)
    _copy(database, game_id, target)
    if target == game_id:
        merged.added.append(game_id)
    else:
        merged.copied[game_id] = target


def _merge_career(
    database: sqlite3.Connection, career_id: str, merged: Merged, copied_games: dict[str, str]
) -> None:
    query = "SELECT history, sortie FROM {}.careers WHERE id = ?"
    history, sortie = database.execute(query.format("backup"), (career_id,)).fetchone()
    target = career_id
    while here := database.execute(query.format("main"), (target,)).fetchone():
        if here[0].startswith(history):
            merged.unchanged.append(target)
            return
        if history.startswith(here[0]):
            break
        target = _id_of_copy(target)
    sortie = copied_games.get(sortie, sortie)
    columns = "?, token, created, updated, history, ?, games, content"
    database.execute(
        f"INSERT OR REPLACE INTO main.careers SELECT {columns} FROM backup.careers WHERE id = ?",
        (target, sortie, career_id),
    )
    database.execute("UPDATE main.keys SET name = ? WHERE game = ? AND role = 'career'", (target, sortie))
    if here:
        merged.updated.append(target)
    elif target == career_id:
        merged.added.append(target)
    else:
        merged.copied[career_id] = target


def _id_of_copy(original: str) -> str:
    """Return an id that follows from the original's, so that restoring a file again adds no second copy."""
    return hashlib.sha256(original.encode()).hexdigest()[:16]


def _is_stored(database: sqlite3.Connection, game_id: str) -> bool:
    return database.execute("SELECT 1 FROM main.games WHERE id = ?", (game_id,)).fetchone() is not None


def _has_more(database: sqlite3.Connection, one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Return whether one game's history has anything that the other's lacks. Each is a schema and an id."""
    for table, column in _HISTORY.items():
        query = f"""
            SELECT 1 FROM {one[0]}.{table} one WHERE game = ? AND {column} IS NOT
                (SELECT {column} FROM {other[0]}.{table} WHERE game = ? AND number = one.number)
            LIMIT 1
        """
        if database.execute(query, (one[1], other[1])).fetchall():
            return True
    return False


def _copy(database: sqlite3.Connection, game_id: str, target: str) -> None:
    """Copy a game's rows from every table that has any, over those that the store has."""
    for table, columns in _tables(database).items():
        owner = "id" if table == "games" else "game"
        if table == "games" or "game" in columns:
            values = ", ".join(":target" if column == owner else f'"{column}"' for column in columns)
            query = (
                f"INSERT OR REPLACE INTO main.{table} SELECT {values} FROM backup.{table} WHERE {owner} = :id"
            )
            database.execute(query, {"target": target, "id": game_id})


def _tables(database: sqlite3.Connection) -> dict[str, list[str]]:
    """Return each table's columns. The oldest table is first, so each follows those that it refers to."""
    tables = database.execute(
        "SELECT name FROM main.sqlite_master WHERE type = 'table' ORDER BY rowid"
    ).fetchall()
    return {
        table: [row[1] for row in database.execute(f"PRAGMA main.table_info({table})")] for (table,) in tables
    }
