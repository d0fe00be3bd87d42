"""The games on which a value is trained: the lab's random starts, at other stages of a game."""

import random
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from immelmann.bots.value.planning import reader_of
from immelmann.careers.sortie_scenarios import random_scenario
from immelmann.careers.sorties import has_sorties
from immelmann.core.data import Json
from immelmann.core.dice import make_seed
from immelmann.core.errors import InputError
from immelmann.game.create import begin
from immelmann.game.game import Game
from immelmann.game.registry import rule_system
from immelmann.game.setup import set_up
from immelmann.lab.starts import built_in_scenarios, usual_start, varied

# These are shares of the games. Players fly the built-in scenarios most, so they are met as they stand.
_BUILT_IN, _UNALTERED = 0.2, 0.15
_A_BUILT_IN_MISSION, _A_BUILT_IN_TEAM_FIGHT = 0.3, 0.35
_TEAMS = (2, 2), (2, 2), (2, 3), (3, 2), (3, 3)
_WITH_A_VARIANT, _WITH_A_PLAIN_SECTOR = 0.15, 0.2
_WITHOUT_A_SECTOR = 0.15  # A player's own dogfight often has none, and then mostly no margin either.
_FEWEST_TURNS, _WIDEST_MARGIN = 4, 10
_PLAIN_SECTOR = {"kind": "hold-sector"}  # It has the rules' own size and heights, as a player's often will.


def training_game(rules: str, rng: random.Random, missions: float = 0, teams: float = 0) -> Game:
    """Return a game of these rules that has just begun, from a start drawn at random.

    For a share of the games, which is `missions`, only a start with a mission will do, if the rules have any.
    Of the others, the share `teams` have several aircraft on each side.
    """
    built_in = [each for each in built_in_scenarios(rules) if _has_a_mission(each)]
    if missions and rng.random() < missions and built_in:
        if rng.random() < _A_BUILT_IN_MISSION:
            return begin(set_up(rng.choice(built_in)), make_seed(rng.getrandbits(48)), ())
        games = (_any_game(rules, rng, teams) for _ in count())
        return next(each for each in games if _has_a_mission(each.view()))
    return _any_game(rules, rng, teams)


def _has_a_mission(scenario_or_view: Json) -> bool:
    return any(each["kind"] != _PLAIN_SECTOR["kind"] for each in scenario_or_view.get("missions", ()))


def _team_fight(rules: str, rng: random.Random) -> Json:
    """Return a built-in scenario or a generated sortie with several aircraft on each side, if it can."""
    system = rule_system(rules)
    built_in = [each for each in built_in_scenarios(system.name) if len(each["aircraft"]) > 3]
    if built_in and (rng.random() < _A_BUILT_IN_TEAM_FIGHT or not has_sorties(system)):
        return rng.choice(built_in)
    if not has_sorties(system):
        return usual_start(rules, rng)
    allied, german = rng.choice(_TEAMS)
    return random_scenario(rules, seed=rng.getrandbits(32), allied=allied, german=german)


def _any_game(rules: str, rng: random.Random, teams: float) -> Game:
    is_a_team_fight = rng.random() < teams
    scenario = _team_fight(rules, rng) if is_a_team_fight else usual_start(rules, rng)
    setup, seed = set_up(scenario), make_seed(rng.getrandbits(48))
    if not is_a_team_fight and rng.random() < _BUILT_IN:
        built_in = built_in_scenarios(setup.system.name)
        # A larger fight costs more to play, so it is drawn less often.
        scenario = rng.choices(built_in, [1 / len(each["aircraft"]) for each in built_in])[0]
        return begin(set_up(scenario), seed, ())
    if rng.random() < _UNALTERED:
        return begin(setup, seed, ())
    turns, margin = setup.rules.config.turns, setup.rules.config.margin
    scenario = varied(scenario, rng) | {
        "turns": rng.choice((turns, rng.randint(min(_FEWEST_TURNS, turns), turns))),
        "margin": rng.choice((margin, margin, margin, 0, rng.randint(0, _WIDEST_MARGIN))),
    }
    if rng.random() < _WITH_A_PLAIN_SECTOR:
        missions = scenario.get("missions", ())
        scenario["missions"] = [_PLAIN_SECTOR if each["kind"] == "hold-sector" else each for each in missions]
    if not _has_a_mission(scenario) and rng.random() < _WITHOUT_A_SECTOR:
        scenario |= {"missions": [], "margin": rng.choice((0, 0, scenario["margin"]))}
    names = sorted(setup.system.variants)
    variants = [rng.choice(names)] if names and rng.random() < _WITH_A_VARIANT else []
    # A variant may need another, or not suit the scenario.
    with suppress(InputError):
        setup = set_up(scenario, variants)
    record = begin(setup, seed, ()).record
    record.steps[0] = replace(record.steps[0], state=reader_of(setup).varied(record.steps[0].state, rng))
    return Game(setup, record)
