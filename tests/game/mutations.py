"""Changes one value of a record or one cell of a chart, and uses the resulting game as a player would."""

import copy
import json
import re
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

import immelmann
from immelmann.bots import ask, debrief, hints
from immelmann.files.charts import built_in_charts
from immelmann.game import history
from immelmann.game.registry import rule_systems
from immelmann.game.setup import library
from immelmann.game.verify import verify
from tests.contract.cases import paired_sets
from tests.contract.starts import STARTS

_paired_sets = cache(paired_sets)
CELLS = [
    *map(
        str,
        [-3000, -1000, -200, -5, -3, -1, *range(10), 12, 16, 20, 30, 50, 200, 500, 999, 1000, 3000, 20_000],
    ),
    *[
        "",
        "30*",
        "0*",
        "1 to 1",
        "1 to 30",
        "30 to 30",
        "B9 LLLL",
        "D3",
        "S1",
        "F1 ANY",
        "ANY",
        "LLLL",
        "L F1",
    ],
    *[
        "S S S S S S",
        "N",
        "60/60/60/60",
        "200/200/200/200",
        "0/0/0/0",
        "1000/1000/1000/1000",
        "1-1-1-1-1-1-1",
    ],
]
STORED = sorted((Path(__file__).parents[1] / "stored").glob("record-*.json"))
STEPS_KEPT = 4
WORDS = [
    "",
    "nobody",
    "allied",
    "german",
    "flying",
    "gliding",
    "down",
    "left",
    "tethered",
    "move",
    "fire",
    "rear",
]


def places(value, path=()):
    """Yield the path to every value inside some JSON, with that value."""
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inside:
        yield (*path, key), each
        yield from places(each, (*path, key))


def other_value(luck, old, words):
    """Return what someone might type in place of a value. It is mostly of the same type."""
    if luck.random() < 0.1:
        return luck.choice([None, 0, "x", [], {}, True])
    if isinstance(old, bool):
        return not old
    if isinstance(old, int | float):
        return luck.choice(
            [0, 1, -1, old + 1, old - 1, old + 7, old + 50, 2 * old, 10 * old, 99, 10**6, 10**30]
        )
    if isinstance(old, list):
        return luck.choice([[], old[1:], old[:-1], old + old[:1], old[::-1], [*old, luck.choice(words)]])
    if isinstance(old, dict) and old:
        key = luck.choice(list(old))
        rest = {name: each for name, each in old.items() if name != key}
        return luck.choice([{}, rest, rest | {luck.choice(words): old[key]}])
    return luck.choice(luck.choice([words, WORDS]))


def change_one_value(luck, record):
    """Change one value of a record in place, and return a description of the change.

    Each kind of place, such as an aircraft's speed, is as likely as any other, however often it occurs.
    """
    steps = record["steps"]
    ids = list(steps[0]["state"]["planes"])
    parts = [("steps", len(steps) - 1, "state")] * 4 + [("steps", luck.randrange(len(steps)), "state")] * 2
    part = luck.choice([*parts, ("steps", luck.randrange(len(steps))), ("scenario",), ("charts",), ()])
    kinds = {}
    for path, _ in places(at(record, part), part):
        if part or path[0] not in ("steps", "charts", "scenario") or len(path) == 1:
            kind = tuple(key for key in path if not isinstance(key, int) and key not in ids)
            kinds.setdefault((kind, len(path)), []).append(path)
    path = luck.choice(luck.choice(list(kinds.values())))
    old = at(record, path)
    alike = sorted({each for place, each in places(steps) if place[-1] == path[-1] and isinstance(each, str)})
    at(record, path[:-1])[path[-1]] = new = other_value(luck, old, luck.choice([ids, alike or ids]))
    return f"{path}: {json.dumps(old)[:80]} -> {json.dumps(new)[:80]}"


def at(value, path):
    for key in path:
        value = value[key]
    return value


def a_stored_moment(luck):
    """Return a stored record, cut down to a few steps from anywhere in its game."""
    record = json.loads(luck.choice(STORED).read_text(encoding="utf-8"))
    last = luck.choice([len(record["steps"]), luck.randint(1, len(record["steps"]))])
    return record | {"steps": record["steps"][max(0, last - STEPS_KEPT) : last]}


def a_chart_with_one_cell_changed(luck, system):
    """Return a chart's name, and the CSV of one of its rows with one cell changed to a value that may do."""
    charts = built_in_charts(system.package)
    name = luck.choice([*charts, *["maneuvers"] * 6 * ("maneuvers" in charts)])
    chart, form = charts[name], system.forms[name]
    key, column = luck.choice(list(chart.rows)), luck.choice(chart.columns)
    others = {chart.row(each)[column] for each in chart.rows}
    values = []
    for text in sorted(others | set(CELLS)):
        with suppress(immelmann.InputError):
            values.append(form.reader(column)(text))
    numbers = sorted((each for each in values if re.fullmatch("-?[0-9]+", each)), key=int)
    value = luck.choice(numbers[:1] + numbers[-1:] if numbers and luck.random() < 0.5 else values)
    return name, key, f'{form.key},{column}\n"{key}","{value}"\n'


def a_fight_with_a_changed_chart(luck):
    """Return the arguments of `new_game` for a cramped fight in which the changed cell is likely to count."""
    system = luck.choice(list(rule_systems().values()))
    name, key, text = a_chart_with_one_cell_changed(luck, system)
    starts = [start for title, start in STARTS[system.name].items() if title not in ("crowd", "four", "knot")]
    scenario = luck.choice(starts)(luck)
    scenario = copy.deepcopy(library()[scenario] if isinstance(scenario, str) else scenario)
    if name == "aircraft":
        scenario["aircraft"][0] |= {"type": key, "ratings": {}, "hits": 0}
        scenario["aircraft"][0].pop("speed", None)
    needed = {title for title, variant in system.variants.items() if name in variant.charts}
    sets = [chosen for chosen in _paired_sets(system) if needed <= set(chosen)]
    return {"scenario": scenario, "variants": luck.choice(sets), "seed": 1, "charts": {f"{name}.csv": text}}


def a_disorderly_game(luck, steps):
    """Return a cramped fight after so many steps of a novice's orders, random ones and resignations."""
    system = luck.choice(list(rule_systems().values()))
    start = luck.choice(list(STARTS[system.name].values()))
    game = immelmann.new_game(start(luck), luck.choice(_paired_sets(system)), seed=luck.randrange(1000))
    while game.waiting and len(game.record.steps) < steps:
        aircraft, chance = luck.choice(list(game.waiting)), luck.random()
        if chance < 0.02 and game.state.aloft():
            game.act("resign", aircraft=luck.choice(game.state.aloft()).id)
        elif chance < 0.6:
            game.play(aircraft, ask(immelmann.bot("novice", 1), game, [aircraft], aircraft))
        else:
            game.play(aircraft, luck.choice(list(islice(game.legal(aircraft), 40))))
    return game


def try_listed_orders(luck, game):
    """Check that some of the orders which are listed for the present decision can be played."""
    aircraft = next(iter(game.waiting))
    orders = list(islice(game.legal(aircraft), 300))
    for order in luck.sample(orders, min(5, len(orders))):
        game.copy().play(aircraft, order)


def play_with_charts(luck, game, decisions):
    for number in range(decisions):
        if not game.outcome:
            try_listed_orders(luck, game)
            play_some(game, 1, number)
    end_and_look_back(game)


def play_some(game, decisions, first=0):
    """Let the three levels give orders in turn. Someone must always have one to give, until the end."""
    for number in range(first, first + decisions):
        if game.outcome:
            return
        assert game.waiting, "nobody has to move"
        aircraft = next(iter(game.waiting))
        flight = game.setup.flight(game.setup.sides[aircraft])
        game.preview(aircraft, next(game.legal(aircraft)))
        if number % 3 == 2:
            order = hints.hint(game.view(*flight), aircraft, "1")["order"]
        else:
            order = ask(immelmann.bot(("novice", "veteran")[number % 3], 1), game, flight, aircraft)
        game.play(aircraft, order)


def use(game, decisions):
    """Look at every moment of a game, verify it, undo, play on, resign and read the debrief."""
    for number in range(len(game.record.steps)):
        history.as_it_was(game, number).view(*game.setup.sides)
        play_some(history.play_on(game, number), 1)
    verify(game)
    for aircraft in game.view(*game.setup.sides)["can_undo"]:
        with suppress(immelmann.IllegalOrder):
            game.copy().undo(aircraft)
    play_some(game, decisions)
    end_and_look_back(game)


def end_and_look_back(game):
    if not game.outcome:
        game.act("resign", side=game.state.aloft()[0].side)
    game.view()
    debrief.chances(game)
    debrief.costliest(game, game.setup.sides)
