"""Makes an ordinary scenario from a sortie's lines (K7). The same lines always make the same scenario."""

import re
from collections import Counter
from typing import NamedTuple

from immelmann.careers.briefings import Briefing, short_name
from immelmann.careers.sortie_rolls import roll_sortie
from immelmann.careers.sorties import Sortie, check_number
from immelmann.core.aircraft_names import type_in_chart
from immelmann.core.charts import Charts, standard_ratings
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.scenario import SIDES, Side
from immelmann.core.sorties import Plan
from immelmann.files.charts import built_in_charts
from immelmann.game.registry import rule_system


class Aircraft(NamedTuple):
    """One aircraft of a sortie, with the `id` and `name` that it has in the scenario."""

    id: str
    name: str
    type: str
    side: Side


def random_scenario(
    rules: str, date: str | None = None, seed: int | None = None, allied: int = 2, german: int = 2
) -> Json:
    """Return a generated sortie with its briefing, as a mapping that `new_game` takes.

    `date` is a month from "1916-02" to "1918-10", and is rolled if it is left out. `allied` and `german` are
    the numbers of aircraft, from 1 to 8. Equal arguments with a `seed` give equal scenarios.
    """
    allied, german = check_number("allied", allied), check_number("german", german)
    return make_scenario(roll_sortie(rules, seed, date=date, allied=allied, german=german))


def roster(sortie: Sortie) -> list[Aircraft]:
    """Return the aircraft in the scenario's order. Those that would share a name are numbered."""
    flown = [(side, each, short_name(each)) for side in SIDES for each in sortie.flight(side).types]
    totals, so_far = Counter(name for _, _, name in flown), Counter[str]()
    found = []
    for side, type_name, name in flown:
        so_far[name] += 1
        numbered = f"{name} {so_far[name]}" if totals[name] > 1 else name
        found.append(
            Aircraft(re.sub("[^a-z0-9-]", "", numbered.lower().replace(" ", "-")), numbered, type_name, side)
        )
    return found


def fighter_ids(sortie: Sortie, side: Side) -> list[str]:
    """Return the ids of a side's fighters, in the order of its flight's `fighters`."""
    ids = [each.id for each in roster(sortie) if each.side == side]
    return ids[1:] if sortie.flight(side).two_seater else ids


def start_heights(sortie: Sortie, charts: Charts | None = None) -> dict[Side, int]:
    """Return the height at which each side starts, in the game's unit, and under every ceiling."""
    system, task, height = rule_system(sortie.rules), sortie.assignment, sortie.height
    chart = (charts or built_in_charts(system.package))["aircraft"]
    types = {each for side in SIDES for each in sortie.flight(side).types}
    rows = [type_in_chart(each, chart) for each in types]
    ceiling = min(standard_ratings(chart, each, system.check.ratings_type)["ceiling"] for each in rows)
    rolled: dict[Side, int] = {"allied": height.base + height.allied, "german": height.base + height.german}
    return system.sorties.heights(task.encounter, task.active, rolled, ceiling)


def make_scenario(sortie: Sortie, charts: Charts | None = None) -> Json:
    """Return a sortie's scenario. With a player's own `charts`, it keeps to his ceilings and ratings."""
    scenario = _without_words(sortie, charts)
    briefing = Briefing(sortie, scenario, charts)
    return {"title": briefing.title, "briefing": briefing.text} | scenario


def brief(sortie: Sortie, charts: Charts | None = None) -> Briefing:
    """Return a sortie's words, such as each side's orders."""
    return Briefing(sortie, _without_words(sortie, charts), charts)


def _without_words(sortie: Sortie, charts: Charts | None) -> Json:
    part, task, heights = rule_system(sortie.rules).sorties, sortie.assignment, start_heights(sortie, charts)
    numbers = {side: len(sortie.flight(side).types) for side in SIDES}
    plan = Plan(task.encounter.kind, task.active, sortie.place, numbers, heights)
    starts, keys = part.lay_out(plan, Dice(f"{sortie.approach}:layout"))
    cells = (cell for side in SIDES for cell in starts[side].cells)
    aircraft = [
        each._asdict()
        | {"at": list(cell), "facing": part.facings[starts[each.side].facing], "altitude": heights[each.side]}
        for each, cell in zip(roster(sortie), cells, strict=True)
    ]
    return {"rules": sortie.rules, **keys, "aircraft": aircraft}
