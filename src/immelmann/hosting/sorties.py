"""Answers the sortie page. Each answer is a whole sortie, with its menus and its briefing sheet.

The lines may come from a link that somebody has edited, so their problem is an answer and is not raised.
"""

from typing import Any

from msgspec import Struct, to_builtins

from immelmann.careers import sortie_rolls, sorties
from immelmann.careers.sortie_scenarios import brief, make_scenario
from immelmann.careers.sorties import LINES, Line, Lines, Sortie
from immelmann.careers.tasks import assignments
from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.scenario import SIDES, Side, enemy_of
from immelmann.core.validation import convert
from immelmann.game.create import new_game
from immelmann.game.game import Game
from immelmann.game.registry import rule_system
from immelmann.game.setup import charts_for
from immelmann.hosting import catalogue
from immelmann.hosting.charts import ChartFiles


class Request(Struct, forbid_unknown_fields=True):
    """This asks for a sortie with the `given` lines, and with those that are `kept` if they still fit.

    With `again`, that line of the given sortie is rolled again, to fit those that are `fixed`.
    """

    rules: str
    side: Side = "allied"
    given: Json = {}
    kept: Json = {}
    again: Line | None = None
    fixed: frozenset[Line] = frozenset()
    charts: ChartFiles = None


def answer(asked: Request) -> Json:
    """Return a sortie's `lines` with all that the page shows of it, or else its `problem`."""
    try:
        given, kept = convert(asked.given, Lines), convert(asked.kept, Lines)
        sortie = sortie_rolls.complete(asked.rules, asked.side, given, kept=kept)
        if asked.again:
            sortie = sortie_rolls.roll_again(sortie, asked.again, fixed=asked.fixed)
        charts = charts_for(rule_system(sortie.rules), asked.charts)
        scenario = make_scenario(sortie, charts)
        game = new_game(scenario, seed=0, charts=asked.charts)
    except InputError as error:
        return {"problem": str(error)}
    task = sortie.assignment
    return {
        "side": sortie.side,
        "lines": {line: to_builtins(getattr(sortie, line)) for line in LINES},
        "dice": {line: [roll.value for roll in rolls] for line, rolls in sortie.rolls.items()},
        "enemys_task": task.task_of(enemy_of(sortie.side)).name,
        "menus": _menus(sortie),
        "scenario": scenario,
        "opening": catalogue.opening(game),
        "sheet": tasks_and_orders(sortie, charts) | ratings_and_terms(game),
    }


def _menus(sortie: Sortie) -> Json:
    """Return what each line may be set to, given the lines before it."""
    system, month = rule_system(sortie.rules), sortie.date
    numbers = {side: len(sortie.flight(side).types) for side in SIDES}
    possible = sorties.options(system, sortie.side, Lines(date=month, numbers=numbers))
    flyable = {each.task for each in possible if each.allies == sortie.allies}
    tasks = [each.task for name, each in assignments(system, sortie.side).items() if name in flyable]
    return {
        "months": [[each, sorties.month_name(each)] for each in sorties.MONTHS],
        "allies": list(dict.fromkeys(each.allies for each in possible)),
        "tasks": [{key: getattr(each, key) for key in ("name", "title", "summary")} for each in tasks],
        "fighters": {side: sorties.fighters(system, month, sortie.nation(side)) for side in SIDES},
        "two_seaters": {side: sorties.two_seaters(system, month, sortie.nation(side)) for side in SIDES},
        "places": sortie.assignment.places,
        "bases": [] if sortie.assignment.encounter.heights else sorted(set(sortie_rolls.BASES_BY_DIE)),
    }


def tasks_and_orders(sortie: Sortie, charts: Charts) -> Json:
    """Return each side's task and orders, for a briefing sheet."""
    tasks = {side: sortie.assignment.task_of(side).title for side in SIDES}
    return {"tasks": tasks, "orders": brief(sortie, charts).orders}


def ratings_and_terms(game: Game) -> Json:
    """Return each aircraft's telling ratings and the terms of the fight, for a briefing sheet."""
    system, scenario, charts = game.setup.system, game.setup.scenario, game.setup.charts
    ratings = {}
    for entry in scenario.aircraft:
        own: Any = convert(entry.ratings, system.check.ratings_type)
        ratings[entry.id] = [
            [each.label, each.words] for each in system.quick_fight.telling_ratings(own, scenario, charts)
        ]
    return {"ratings": ratings, "terms": game.view_to_encode()["terms"]}
