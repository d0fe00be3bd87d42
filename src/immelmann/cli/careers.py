"""With these commands the server owner lists and deletes careers, whether or not they are being served."""

import time
from contextlib import closing, suppress
from sqlite3 import Error as SqliteError
from typing import TYPE_CHECKING, Annotated

import typer

from immelmann.cli.common import AsJson, Commands, Data, print_json, printable
from immelmann.cli.games import SECONDS_BETWEEN_DELETIONS, open_store, timestamp
from immelmann.cli.serve import usual_folder
from immelmann.core.data import Json
from immelmann.core.errors import InputError, quote

if TYPE_CHECKING:
    from immelmann.database.games import SqliteStore

app = typer.Typer(cls=Commands)


@app.callback(invoke_without_command=True, epilog="Example: immelmann careers --json --data ./games")
def careers(context: typer.Context, as_json: AsJson = False, data: Data = None) -> None:
    """List a server's careers, the one left longest first, or delete some."""
    context.obj = data
    if context.invoked_subcommand:
        return
    listed = []
    if store := open_store(data):
        with closing(store):
            try:
                listed = [row for dates in store.careers.dates() if (row := _describe(store, *dates))]
            except SqliteError as error:
                raise InputError(f"--data: the careers cannot be listed: {error}") from None
    if as_json:
        print_json(listed)
    elif not listed:
        print(f"There are no careers in {data or usual_folder()}")
    else:
        print(f"{'Id':16}  {'Changed':10}  {'Status':10}  Sorties  Pilot")
        for career in listed:
            start = f"{career['id']}  {career['updated'][:10]}  {career['status']:10}"
            sorties = "" if career["sorties"] is None else career["sorties"]
            print(printable(f"{start}  {sorties:>7}  {career['pilot'] or ''}"))


@app.command(epilog="Example: immelmann careers delete 3f9c2a7e5b1d8c40 --data ./games")
def delete(
    context: typer.Context,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `immelmann careers` lists them.")],
    data: Data = None,
) -> None:
    """Delete careers for good, each with any sortie in the air, safely even while they are being served."""
    from immelmann.hosting.errors import NotFound

    data = data or context.obj
    if (store := open_store(data)) is None:
        raise InputError(f"--data: there are no careers in {data or usual_folder()}")
    with closing(store):
        try:
            if unknown := [career_id for career_id in ids if store.careers.find(career_id) is None]:
                raise InputError(f"there is no career {quote(unknown[0])}, so nothing was deleted")
            for career_id in dict.fromkeys(ids):
                stored = store.careers.find(career_id)
                store.careers.delete(career_id)
                if stored and stored.game_id:
                    with suppress(NotFound):
                        store.delete(stored.game_id)
                print(f"Deleted {career_id}")
                time.sleep(SECONDS_BETWEEN_DELETIONS)
        except SqliteError as error:
            raise InputError(f"--data: no more careers could be deleted: {error}") from None


def _describe(store: "SqliteStore", career_id: str, created: float, updated: float) -> Json | None:
    """Return a career's line of the list, or None if it has just been deleted."""
    from immelmann.careers import career_file

    if (stored := store.careers.find(career_id)) is None:
        return None
    try:
        career = career_file.decode(stored.content)
    except InputError:
        standing: Json = {"pilot": None, "status": "damaged", "sorties": None}
    else:
        status = "ended" if career.ending else "in the air" if career.sortie else "serving"
        standing = {"pilot": career.pilot.rank_and_name, "status": status, "sorties": len(career.reports)}
    return {"id": career_id} | standing | {"created": timestamp(created), "updated": timestamp(updated)}
