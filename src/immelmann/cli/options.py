"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from immelmann.lab.pool import MOST_WORKERS

BOT = "A level, or module:factory for a bot of your own."

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Scenario = Annotated[str, typer.Argument(help="A built-in name, or a file.")]
Seed = Annotated[int, typer.Option(help="The first seed.")]
Variants = Annotated[list[str] | None, typer.Option(help="May be given more than once.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=MOST_WORKERS, help="Processes; one a core if not given.")
]
Charts = Annotated[Path | None, typer.Option(help="A folder or file of your own charts, to lay over ours.")]
