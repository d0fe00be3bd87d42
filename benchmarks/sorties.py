"""Whether enemies meet in generated sorties, by game and task, when the lab's veterans fly both sides.

They have met once an aircraft fires at an enemy aircraft, and the game is played no further.
"""

import argparse
import statistics
import sys

from benchmarks.report import Report
from immelmann.bots import ask
from immelmann.careers.sortie_rolls import roll_sortie
from immelmann.careers.sortie_scenarios import make_scenario
from immelmann.careers.tasks import assignments
from immelmann.core.scenario import SIDES
from immelmann.core.sorties import Task
from immelmann.game.create import new_game
from immelmann.game.registry import rule_system, rule_systems
from immelmann.lab.bot_game import bot_seed, make_bot

FIRST_SEED = 4_000_000  # Tune the generator on seeds under 1,000, and keep these for measuring.
GAMES = 40
# The games take these numbers of Allies and Germans in turn.
SIZES = ((2, 2), (1, 1), (2, 1), (3, 3), (1, 2))
LEAST_MET = 90  # per cent


def turn_of_meeting(rules: str, task: Task, seed: int) -> int | None:
    """Play a sortie in which the Allies have this task, and return the turn of its first shot, if any."""
    allied, german = SIZES[seed % len(SIZES)]
    sortie = roll_sortie(rules, seed, task=task.name, allied=max(allied, task.least_aircraft), german=german)
    game = new_game(make_scenario(sortie), seed=seed)
    bots = {side: make_bot("veteran", bot_seed(seed, side)) for side in SIDES}
    fliers = {entry.id for entry in game.setup.scenario.aircraft}
    while aircraft := next(iter(game.waiting), None):
        side = game.setup.sides[aircraft]
        game.play(aircraft, ask(bots[side], game, game.setup.flight(side), aircraft))
        for event in game.record.steps[-1].events:
            if event.kind == "shot" and {event.aircraft, event.data["target"]} <= fliers:
                return event.turn
    return None


def measure(report: Report, rules: str, task: Task, seeds: range) -> None:
    turns = {seed: turn_of_meeting(rules, task, seed) for seed in seeds}
    met = [turn for turn in turns.values() if turn is not None]
    report.at_least(f"{rules}, {task.name}, met", 100 * len(met) / len(seeds), LEAST_MET, "%")
    if met:
        missed = [seed for seed in seeds if turns[seed] is None]
        print(f"  {len(met)} of {len(seeds)}, at a median of turn {statistics.median(met):g}; not {missed}")


def main() -> bool:
    """Measure the tasks, and return whether any missed the target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", help="the games to measure, if not all")
    parser.add_argument("--tasks", nargs="*", help="the tasks to measure, if not all")
    parser.add_argument("--games", type=int, default=GAMES, help="for each task")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    asked, report = parser.parse_args(), Report()
    for system in map(rule_system, asked.rules or rule_systems()):
        for name, each in assignments(system, "allied").items():
            if not asked.tasks or name in asked.tasks:
                measure(report, system.name, each.task, range(asked.seed, asked.seed + asked.games))
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
