"""With these commands the server owner lists and deletes games, whether or not they are being served."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from immelmann.cli.common import AsJson, Commands, Data, print_json, printable
from immelmann.cli.serve import usual_folder
from immelmann.cli.stored import delete_each, list_all
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.game.create import resume

if TYPE_CHECKING:
    from immelmann.database.games import SqliteStore

app = typer.Typer(cls=Commands)


@app.callback(invoke_without_command=True, epilog="Example: immelmann games --json --data ./games")
def games(context: typer.Context, as_json: AsJson = False, data: Data = None) -> None:
    """List a server's games, the one left longest first, or delete some."""
    context.obj = data
    if context.invoked_subcommand:
        return
    listed = list_all(data, "game", lambda store: store.dates(), _describe)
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
    delete_each(data or context.obj, "game", ids, _exists, _delete)


def _exists(store: "SqliteStore", game_id: str) -> bool:
    return not store.missing([game_id])


def _delete(store: "SqliteStore", game_id: str) -> None:
    from immelmann.hosting.errors import NotFound

    with suppress(NotFound):  # Its organiser may have deleted it meanwhile.
        store.delete(game_id)


def _describe(store: "SqliteStore", game_id: str) -> Json | None:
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
    return {"title": title, "status": status, "turn": turn, "outcome": outcome}
