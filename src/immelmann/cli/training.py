"""The command that trains a game's learned value."""

from pathlib import Path
from typing import Annotated

import typer

from immelmann.cli import common


def train(
    rules: Annotated[
        str, typer.Argument(metavar="RULES", help="The game, as a scenario's 'rules' names it.")
    ],
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Where the rounds and the weights are kept.")
    ],
    rounds: Annotated[int, typer.Option(min=1, max=9999, help="Stop once the folder holds so many.")] = 60,
    games: Annotated[int, typer.Option(min=10, max=10_000, help="The number of games in a round.")] = 100,
    first_games: Annotated[
        int, typer.Option(min=10, max=100_000, help="The number in the first round, which veterans play.")
    ] = 1000,
    missions: Annotated[
        float, typer.Option(min=0, max=1, help="The share of the games that must have a mission.")
    ] = 0,
    teams: Annotated[
        float, typer.Option(min=0, max=1, help="The share of the others that must be team fights.")
    ] = 0,
    seed: common.Seed = 1,
    against: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="A bot to add to the league.")
    ] = None,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
) -> None:
    """Train the value by which a game's ace plans. An interrupted run resumes."""
    from immelmann.lab.training import rounds as trainer

    common.find_bots_here()
    league = (*trainer.LEAGUE, *(against or ()))
    training = trainer.Training(rules, folder, rounds, games, seed, league, first_games, missions, teams)
    trainer.check(training)
    with common.resumable_run(scheduler, workers) as running:
        for each in trainer.train(training, running):
            score = "" if each.score is None else f", {each.score:.0%} against the league"
            line = f"Round {each.number}: {each.positions:,} positions, error {each.error:.3f}{score}."
            print(line, flush=True)
    print(f"The weights are in {trainer.weights_path(training)}.")
