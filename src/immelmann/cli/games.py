"""With these commands the server owner lists and deletes games, whether or not they are being served."""

import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Error as SqliteError
from typing import TYPE_CHECKING, Annotated

import typer

from immelmann.cli.common import AsJson, Commands, Data, print_json, printable
from immelmann.cli.serve import usual_folder
from immelmann.core.data import Json
from immelmann.core.errors import InputError, quote
from immelmann.game.create import resume

if TYPE_CHECKING:
    from immelmann.database.games import SqliteStore

SECONDS_BETWEEN_DELETIONS = 0.01

app = typer.Typer(cls=Commands)


@app.callback(invoke_without_command=True, epilog="Example: immelmann games --json --data ./games")
def games(context: typer.Context, as_json: AsJson = False, data: Data = None) -> None:
    """List a server's games, the one left longest first, or delete some."""
    context.obj = data
    if context.invoked_subcommand:
        return
    listed = []
    if store := open_store(data):
        with closing(store):
            try:
                listed = [row for dates in store.dates() if (row := _describe(store, *dates))]
            except SqliteError as error:
                raise InputError(f"--data: the games cannot be listed: {error}") from None
    if as_json:
        print_json(listed)
    elif not listed:
        print(f"There are no games in {data or usual_folder()}")
    else:
        print(f"{'Id':16}  {'Changed':10}  {'Status':8}  Turn  Title")
        for game in listed:
            start = f"{game['id']}  {game['updated'][:10]}  {game['status']:8}"
            print(printable(f"{start}  {game['turn'] or '':>4}  {game['title']}"))


@app.command(epilog="Example: immelmann games delete 3f9c2a7e5b1d8c40 --data ./games")
def delete(
    context: typer.Context,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `immelmann games` lists them.")],
    data: Data = None,
) -> None:
    """Delete games for good, safely even while they are being served."""
    from immelmann.hosting.errors import NotFound

    data = data or context.obj
    if (store := open_store(data)) is None:
        raise InputError(f"--data: there are no games in {data or usual_folder()}")
    with closing(store):
        try:
            if unknown := [game_id for game_id in ids if store.missing([game_id])]:
                raise InputError(f"there is no game {quote(unknown[0])}, so nothing was deleted")
            for game_id in dict.fromkeys(ids):
                with suppress(NotFound):  # Its organiser may have deleted it meanwhile.
                    store.delete(game_id)
                print(f"Deleted {game_id}")
                # A running server needs the database's lock too, to store its players' orders.
                time.sleep(SECONDS_BETWEEN_DELETIONS)
        except SqliteError as error:
            raise InputError(f"--data: no more games could be deleted: {error}") from None


def open_store(data: Path | None) -> "SqliteStore | None":
    """Return the store in a folder, or None if nothing has ever been served from there."""
    from immelmann.database.games import FILE_NAME, SqliteStore

    if data and not data.is_dir():
        raise InputError(f"--data: there is no folder {data}")
    folder = data or usual_folder()
    return SqliteStore(folder) if (folder / FILE_NAME).exists() else None


def _describe(store: "SqliteStore", game_id: str, created: float, updated: float) -> Json | None:
    """Return a game's line of the list, or None if it has just been deleted."""
    from immelmann.hosting.errors import Damaged

    turn, outcome = None, None
    try:
        if (summary := store.summary(game_id)) is None:
            return None
        title, turn, outcome = summary.title, summary.turn, summary.outcome
        # A game from the first release's database has an empty summary until it next changes.
        if not title and (record := store.record(game_id)):
            game = resume(record)
            title, turn = game.setup.scenario.title, game.turn
            outcome = game.outcome.reason if game.outcome else None
        status = "finished" if outcome else "in play"
    except (Damaged, InputError):
        title, status = store.title(game_id), "damaged"
    standing: Json = {"id": game_id, "title": title, "status": status, "turn": turn, "outcome": outcome}
    return standing | {"created": timestamp(created), "updated": timestamp(updated)}


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")
