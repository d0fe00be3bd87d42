"""The command line. The smaller commands are here, and `main` is the program's entry point."""

import io
import sys
import warnings
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from immelmann.bots import DESCRIPTIONS
from immelmann.cli import careers, charts, club, games, studies, training
from immelmann.cli import serve as serving
from immelmann.cli.common import AsJson, Commands, Data, print_error, print_json, printable
from immelmann.game.create import load
from immelmann.game.record import played_on_at
from immelmann.game.setup import library
from immelmann.game.verify import Verdict
from immelmann.game.verify import verify as verify_record

app = typer.Typer(cls=Commands, add_completion=False, pretty_exceptions_enable=False)
_PORT_HELP = f"It is {serving.USUAL_PORT} if not given. 0 takes any free port."
_BOT_HELP = "Offer a bot of your own at set-up. It may be given more than once."
_MAIL_HELP = "The Apprise URL of the account that the club's notices are mailed from."
_WEBHOOK_HELP = "The Apprise URL of a chat that gets the club's notices. It may be given more than once."


@app.callback(invoke_without_command=True, epilog="Example: immelmann")
def play(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Classic WWI air wargames. With no command, serve on 127.0.0.1 and open the browser."""
    if show_version:
        print(version("immelmann"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        serving.serve("127.0.0.1", None, None, browser=True)


@app.command(epilog="Example: immelmann serve --host 0.0.0.0 --port 8000 --data ./games --no-browser")
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets in the whole network.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help=_PORT_HELP)] = None,
    data: Data = None,
    browser: Annotated[bool, typer.Option(help="Open the game in a browser.")] = True,
    address: Annotated[str | None, typer.Option(help="What others type, as through a proxy.")] = None,
    bot: Annotated[list[str] | None, typer.Option(metavar="NAME=module:factory", help=_BOT_HELP)] = None,
    mail: Annotated[str | None, typer.Option(metavar="URL", envvar="IMMELMANN_MAIL", help=_MAIL_HELP)] = None,
    webhook: Annotated[
        list[str] | None, typer.Option(metavar="URL", envvar="IMMELMANN_WEBHOOKS", help=_WEBHOOK_HELP)
    ] = None,
) -> None:
    """Serve the game."""
    serving.serve(host, port, data, browser, address, bot or (), mail, webhook or ())


@app.command(epilog="Example: immelmann backup games-copy.sqlite3")
def backup(file: Annotated[Path, typer.Argument(help="The copy to make.")], data: Data = None) -> None:
    """Copy every game, and the club, safely even while they are being served."""
    from immelmann.server.backup import back_up

    back_up(data or serving.usual_folder(), file)
    print(f"Copied to {file}")


app.command(epilog="Example: immelmann match {scenario} veteran novice --games 200")(studies.match)
app.command(epilog="Example: immelmann lab {scenario} --compare {variant} --report lab.html")(studies.lab)
app.command(epilog="Example: immelmann train {rules} training --rounds 60")(training.train)
app.add_typer(games.app, name="games")
app.add_typer(careers.app, name="careers")
app.add_typer(club.roster, name="roster")
app.command(epilog='Example: immelmann link "Anne Pell" --data ./games')(club.link)
app.add_typer(charts.app, name="charts")


@app.command(epilog="Example: immelmann levels --json")
def levels(as_json: AsJson = False) -> None:
    """List the computer's levels, from the weakest to the strongest."""
    if as_json:
        print_json([{"name": name, "description": sentence} for name, sentence in DESCRIPTIONS.items()])
        return
    table = Table("Level", "How he flies", box=None)
    for name, sentence in DESCRIPTIONS.items():
        table.add_row(name, sentence)
    Console().print(table)


@app.command(epilog="Example: immelmann scenarios --json")
def scenarios(as_json: AsJson = False) -> None:
    """List the built-in scenarios."""
    listed = []
    for name, raw in library().items():
        missions = [mission["kind"] for mission in raw.get("missions", [])]
        listed.append({"name": name, "rules": raw["rules"], "title": raw["title"], "missions": missions})
    if as_json:
        print_json(listed)
        return
    table = Table("Name", "Rules", "Title", "Missions", box=None)
    for each in listed:
        table.add_row(each["name"], each["rules"], each["title"], ", ".join(each["missions"]))
    Console().print(table)


@app.command(epilog="Example: immelmann replay duel.json --verify")
def replay(
    file: Annotated[Path, typer.Argument(help="A saved game.")],
    verify: Annotated[bool, typer.Option("--verify", help="Check dice and moves; exit 1 if wrong.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print a saved game, secrets and all."""
    game = load(file)
    view = game.view(*game.setup.sides)
    difference, corrected = verify_record(game) if verify else Verdict(None)
    if as_json:
        verified = None if corrected else difference is None
        verdict = {"verified": verified, "difference": difference, "corrected": corrected} if verify else {}
        print_json({key: view[key] for key in ("scenario", "log", "outcome")} | verdict)
    else:
        for line in [view["scenario"]["title"], *(f"{e['rule']:>4}  {e['text']}" for e in view["log"])]:
            print(printable(line))
        typed = sum(roll.typed for step in game.record.steps for roll in step.rolls)
        if corrected:
            print(f"The dice are true to {view['seed_hash']}, but the rules have been corrected since.")
            print(printable(f"By today's rules, {difference}."))
        elif difference:
            print(printable(f"Not verified: {difference}."))
        elif verify:
            print(f"Verified against {view['seed_hash']}." + (f" Dice typed in: {typed}." if typed else ""))
            if played_on_at(game.record) is not None:
                print("It was played on from another game's position, which is taken on trust.")
    if difference and not corrected:
        raise typer.Exit(1)


def main() -> None:
    """Run the command that the program's arguments name."""
    # A name that the terminal's encoding lacks must not stop a command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    warnings.showwarning = print_error
    app(prog_name="immelmann")
