"""Every level plays every scenario under every allowed variant, and so do the hint and the debrief.

A default run flies the first move of each scenario, and takes the paired sets of variants in turn. `--slow`
flies each scenario to its end under each set of the contract suite, and asks every level for every order.
"""

from functools import partial
from itertools import cycle, islice

import pytest
from msgspec.structs import replace

import immelmann
from immelmann.bots import ask, debrief, hints
from immelmann.bots.ace import Ace
from immelmann.core.scenario import SIDES
from immelmann.game.registry import rule_systems
from immelmann.game.setup import library
from tests.bots.best_attacks import with_state
from tests.contract.cases import paired_sets, slow_sets
from tests.sky import fight, german


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    """Let the ace search just enough to reach all of its code."""
    monkeypatch.setattr(hints, "Ace", partial(Ace, work=2))
    monkeypatch.setattr(debrief, "_FIRST_WORK", 2)
    monkeypatch.setattr(debrief, "_SECOND_WORK", 2)


def orders_of_every_level(game, aircraft):
    """Return the order of the novice, the veteran and the ace. The ace's is the one that a hint gives."""
    flight = game.setup.flight(game.setup.sides[aircraft])
    hint = hints.hint(game.view(*flight), aircraft, "1")
    assert hint["why"].endswith(".")
    return [
        *(ask(immelmann.bot(level, 1), game, flight, aircraft) for level in ("novice", "veteran")),
        hint["order"],
    ]


def fly(game, decisions=None):
    """Ask every level for each decision, check that each order is legal, and play theirs in turn."""
    for level in islice(cycle(range(3)), decisions):
        if game.outcome:
            break
        aircraft = next(iter(game.waiting))
        orders = orders_of_every_level(game, aircraft)
        for order in orders:
            game.copy().play(aircraft, order)
        game.play(aircraft, orders[level])
    return game


def look_back(game):
    """End the game if need be, and check its graph and its costliest moves."""
    if not game.outcome:
        game.act("resign", side=game.state.aloft()[0].side)
    assert all(0 <= each["allied"] <= 1 for each in debrief.chances(game))
    for side in SIDES:
        assert all(move["cost"] > 0 for move in debrief.costliest(game, game.setup.flight(side)))


def scenarios_of(system):
    return [name for name, scenario in library().items() if scenario["rules"] == system.name]


def new_game(name, variants):
    """Start a built-in scenario under just these variants."""
    return immelmann.new_game(library()[name] | {"variants": list(variants)}, seed=1)


def cases():
    for system in rule_systems().values():
        names, sets = scenarios_of(system), paired_sets(system)
        for name, chosen in islice(zip(cycle(names), cycle(sets)), max(len(names), len(sets))):
            yield pytest.param(name, chosen, 1, id="-".join(["opening", name, *chosen]))
        for chosen in slow_sets(system):
            for name in names:
                yield pytest.param(
                    name, chosen, None, marks=pytest.mark.slow, id="-".join(["whole", name, *chosen])
                )


@pytest.mark.parametrize(("name", "variants", "decisions"), list(cases()))
def test_every_level_the_hint_and_the_debrief_play_a_scenario(name, variants, decisions):
    look_back(fly(new_game(name, variants), decisions))


@pytest.mark.parametrize("name", ["last-flight", "balloon-buster"])
def test_the_ace_flies_beside_a_balloon_at_the_advanced_level(name):
    game = new_game(name, ["advanced"])
    aircraft = next(iter(game.waiting))
    game.play(aircraft, Ace("1", work=2).choose(game.view(aircraft), aircraft))
    assert game.view()["log"][1]["kind"] == "move"


def test_a_hint_is_given_when_only_a_balloon_is_left_to_shoot_at():
    missions = [{"kind": "balloons", "side": "german", "at": [21, 10]}]
    game = fight(german(at=(21, 16), altitude=800), missions=missions, variants=["advanced"])
    game = with_state(game, game.state.with_plane(replace(game.state.planes["a"], status="left")))
    game.play("g", hints.hint(game.view("g"), "g", "1")["order"])
    assert game.state.planes["g"].at != (21, 16)


def basic_duel(bursts):
    scenario = library()["se5a-v-albatros"]
    aircraft = [each | {"ammo": {"deck": bursts}} for each in scenario["aircraft"]]
    aircraft = [each | {"ratings": {"wing_gun": False}} for each in aircraft]
    return immelmann.new_game(scenario | {"aircraft": aircraft}, ["basic"], seed=1)


def test_every_level_plays_the_basic_patrol_game_with_an_empty_gun():
    look_back(fly(basic_duel(bursts=0), decisions=3))


@pytest.mark.parametrize(("bursts", "escapes"), [(1, False), (0, True)])
def test_the_novice_escapes_from_the_basic_patrol_game_only_with_no_burst_left(bursts, escapes):
    game = basic_duel(bursts)
    aircraft = next(iter(game.waiting))
    assert immelmann.bot("novice", 1).choose(game.view(aircraft), aircraft).endswith("escape") is escapes
