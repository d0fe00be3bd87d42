"""The games on which a value is trained: the lab's random starts, at other stages of a game."""

import random
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from immelmann.bots.value.planning import reader_of
from immelmann.core.data import Json
from immelmann.core.dice import make_seed
from immelmann.core.errors import InputError
from immelmann.game.create import begin
from immelmann.game.game import Game
from immelmann.game.setup import library, set_up
from immelmann.lab.starts import usual_start, varied

# These are shares of the games. Players fly the built-in scenarios most, so they are met as they stand.
_BUILT_IN, _UNALTERED = 0.15, 0.15
_A_BUILT_IN_MISSION = 0.3
_WITH_A_VARIANT, _WITH_A_PLAIN_SECTOR = 0.1, 0.2
_FEWEST_TURNS, _WIDEST_MARGIN = 4, 10
_PLAIN_SECTOR = {"kind": "hold-sector"}  # It has the rules' own size and heights, as a player's often will.


def training_game(rules: str, rng: random.Random, missions: float = 0) -> Game:
    """Return a game of these rules that has just begun, from a start drawn at random.

    For a share of the games, which is `missions`, only a start with a mission will do, if the rules have any.
    """
    if missions and rng.random() < missions and (built_in := _built_in_missions(rules)):
        if rng.random() < _A_BUILT_IN_MISSION:
            return begin(set_up(rng.choice(built_in)), make_seed(rng.getrandbits(48)), ())
        games = (_any_game(rules, rng) for _ in count())
        return next(each for each in games if _has_a_mission(each.view()))
    return _any_game(rules, rng)


def _has_a_mission(scenario_or_view: Json) -> bool:
    return any(each["kind"] != _PLAIN_SECTOR["kind"] for each in scenario_or_view.get("missions", ()))


def _built_in_missions(rules: str) -> list[Json]:
    return [each for each in library().values() if each["rules"] == rules and _has_a_mission(each)]


def _any_game(rules: str, rng: random.Random) -> Game:
    scenario, seed = usual_start(rules, rng), make_seed(rng.getrandbits(48))
    setup = set_up(scenario)
    if rng.random() < _BUILT_IN:
        built_in = [each for each in library().values() if each["rules"] == setup.system.name]
        # A larger fight costs more to play, so it is drawn less often.
        scenario = rng.choices(built_in, [1 / len(each["aircraft"]) for each in built_in])[0]
        return begin(set_up(scenario), seed, ())
    if rng.random() < _UNALTERED:
        return begin(setup, seed, ())
    turns, margin = setup.rules.config.turns, setup.rules.config.margin
    scenario = varied(scenario, rng) | {
        "turns": rng.choice((turns, rng.randint(min(_FEWEST_TURNS, turns), turns))),
        "margin": rng.choice((margin, margin, margin, rng.randint(0, _WIDEST_MARGIN))),
    }
    if rng.random() < _WITH_A_PLAIN_SECTOR:
        missions = scenario.get("missions", ())
        scenario["missions"] = [_PLAIN_SECTOR if each["kind"] == "hold-sector" else each for each in missions]
    scenario = reader_of(setup).varied_scenario(scenario, rng)
    names = sorted(setup.system.variants)
    variants = [rng.choice(names)] if names and rng.random() < _WITH_A_VARIANT else []
    # A variant may need another, or not suit the scenario.
    with suppress(InputError):
        setup = set_up(scenario, variants)
    record = begin(setup, seed, ()).record
    record.steps[0] = replace(record.steps[0], state=reader_of(setup).varied(record.steps[0].state, rng))
    return Game(setup, record)
