"""With these commands the server owner lists and deletes careers, whether or not they are being served."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from immelmann.cli.common import AsJson, Commands, Data, print_json, printable
from immelmann.cli.serve import usual_folder
from immelmann.cli.stored import delete_each, list_all
from immelmann.core.data import Json
from immelmann.core.errors import InputError

if TYPE_CHECKING:
    from immelmann.database.games import SqliteStore

app = typer.Typer(cls=Commands)


@app.callback(invoke_without_command=True, epilog="Example: immelmann careers --json --data ./games")
def careers(context: typer.Context, as_json: AsJson = False, data: Data = None) -> None:
    """List a server's careers, the one left longest first, or delete some."""
    context.obj = data
    if context.invoked_subcommand:
        return
    listed = list_all(data, "career", lambda store: store.careers.dates(), _describe)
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
    delete_each(data or context.obj, "career", ids, _exists, _delete)


def _exists(store: "SqliteStore", career_id: str) -> bool:
    return store.careers.find(career_id) is not None


def _delete(store: "SqliteStore", career_id: str) -> None:
    from immelmann.hosting.errors import NotFound

    stored = store.careers.find(career_id)
    store.careers.delete(career_id)
    if stored and stored.game_id:
        with suppress(NotFound):
            store.delete(stored.game_id)


def _describe(store: "SqliteStore", career_id: str) -> Json | None:
    """Return a career's line of the list, or None if it has just been deleted."""
    from immelmann.careers import career_file

    if (stored := store.careers.find(career_id)) is None:
        return None
    try:
        career = career_file.decode(stored.content)
    except InputError:
        return {"pilot": None, "status": "damaged", "sorties": None}
    status = "ended" if career.ending else "in the air" if career.sortie else "serving"
    return {"pilot": career.pilot.rank_and_name, "status": status, "sorties": len(career.reports)}
