import copy
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from msgspec.structs import replace
from pettingzoo import test as pettingzoo_checks

import immelmann
from immelmann.core.house_rules.house_rule import names_among
from immelmann.game.registry import rule_systems
from immelmann.game.setup import library
from immelmann.rl.observations import CANDIDATE_NAMES, POSITION_NAMES, PolicyBot
from tests.contract.cases import paired_sets
from tests.contract.starts import CHANGE_SECRET, STARTS, luck_for, start_for
from tests.house_rules.random_rules import random_house_rule

# PettingZoo advises numbered agents and plain arrays, though its own board games have neither.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

DUELS = {"richthofen": "pup-v-albatros", "circus": "camel-v-albatros", "patrol": "se5a-v-albatros"}
EXAMPLES = Path(immelmann.__file__).parent / "rules"


def started(*arguments, seed=1, **options):
    env = immelmann.env(*arguments, **options)
    env.reset(seed=seed)
    return env


def named(names, numbers):
    return dict(zip(names, numbers.tolist(), strict=False))


@pytest.mark.parametrize("scenario", DUELS.values())
def test_pettingzoos_own_checks_pass(scenario):
    pettingzoo_checks.api_test(immelmann.env(scenario), num_cycles=4)
    pettingzoo_checks.seed_test(lambda: immelmann.env(scenario, random_starts=True), num_cycles=2)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", library())
def test_pettingzoos_own_checks_pass_for_whole_games_of_every_scenario(scenario):
    pettingzoo_checks.api_test(immelmann.env(scenario, random_starts=True))
    pettingzoo_checks.seed_test(lambda: immelmann.env(scenario))


def secret_cases():
    quick = {"richthofen": ("maneuver-cards",), "circus": ("tailing",), "patrol": ("indy",)}
    for system, variants in quick.items():
        yield pytest.param(system, variants, "low", 10, id=system)
        starts = list(STARTS[system])
        every = [
            (chosen, starts[n % len(starts)]) for n, chosen in enumerate(paired_sets(rule_systems()[system]))
        ]
        for chosen, start in dict.fromkeys([*every, *(((), start) for start in starts)]):
            yield pytest.param(
                system, chosen, start, 60, marks=pytest.mark.slow, id="-".join([system, *chosen, start])
            )


@pytest.mark.parametrize(("system", "variants", "start", "steps"), list(secret_cases()))
def test_candidates_are_legal_and_distinct_and_no_secret_changes_them(system, variants, start, steps):
    luck = luck_for("env", system, variants, start)
    env = started(start_for(system, start, variants, luck), variants, candidates=12)
    game, changed = env.game, 0
    for side in env.agent_iter(steps):
        if env.terminations[side]:
            break
        orders, aircraft = env.orders(), env.infos[side]["aircraft"]
        assert env.observe(side)["action_mask"].tolist() == [1] * len(orders) + [0] * (12 - len(orders))
        assert len({game.preview(aircraft, order)["order"] for order in orders}) == len(orders)
        for agent in env.agents:
            state = game.state
            for enemy in (each for each, its in game.setup.sides.items() if its != agent):
                state = CHANGE_SECRET[system](game, state, enemy, luck)
            changed += state != game.state
            twin = copy.copy(env.unwrapped)
            twin.game = game.copy()
            twin.game.record.steps[-1] = replace(game.record.steps[-1], state=state)
            twin._take_up_position()
            assert data_equivalence(twin.observe(agent), env.observe(agent), exact=True)
            assert twin.infos[agent] == env.infos[agent]
            assert env.observation_space(agent).contains(env.observe(agent))
            assert agent != side or twin.orders() == orders
        env.step(luck.randrange(len(orders)))
    assert changed or system == "patrol"  # Without hidden damage it has secrets only now and then.


@pytest.mark.parametrize("scenario", DUELS.values())
def test_a_candidates_numbers_say_what_its_order_does(scenario):
    env = started(scenario)
    while len(env.game.record.steps) < 2 or env.infos[env.agent_selection]["kind"] not in ("move", "plot"):
        env.step(0)
    side, aircraft = env.agent_selection, env.infos[env.agent_selection]["aircraft"]
    before, ends = env.view(side)["aircraft"][aircraft], []
    for order, numbers in zip(env.orders(), env.observe(side)["candidates"], strict=True):
        end, said = env.game.preview(aircraft, order), named(CANDIDATE_NAMES, numbers)
        assert np.sign(said["rise"]) == np.sign(end["altitude"] - before["altitude"])
        assert (said["turned"] == 0) == (end["facing"] == before["facing"])
        assert said["leaves"] == (end["status"] in ("left", "down") or end.get("outside", False))
        if "pitch" not in end:  # A plot's shots rest on a guess, which a plain preview does not make.
            guns = {shot["gun"] for shot in end["shots"]}
            best = [max(shot["expected"] for shot in end["shots"] if shot["gun"] == gun) for gun in guns]
            assert 2 * said["hits"] == pytest.approx(sum(best))
        ends.append((end["speed"], said["climbs"], end["facing"], *end["at"]))
    assert len(ends) == 32
    speeds, climbs, facings, *_ = map(set, zip(*ends, strict=True))
    assert len(speeds) > 1 and climbs == {-1, 0, 1} and len(facings) >= 5


def test_the_position_is_told_from_the_agents_own_side():
    aircraft = [
        {"id": "pup", "type": "Sopwith Pup", "side": "allied", "at": [20, 12], "altitude": 1000, "hits": 2},
        {"id": "red", "type": "Albatros D.II", "side": "german", "at": [20, 17], "altitude": 1100},
    ]
    env = started({"rules": "richthofen", "aircraft": [each | {"facing": "N"} for each in aircraft]})
    pup, red = (named(POSITION_NAMES, env.observe(side)["observation"]) for side in ("allied", "german"))
    seen = ("enemy1.distance", "enemy1.ahead", "enemy1.faces_me", "enemy1.above", "enemy2.aloft", "moving")
    assert [red[name] for name in seen] == pytest.approx([0.5, 1, -1, -0.2, 0, 1])
    assert [pup[name] for name in seen] == pytest.approx([0.5, -1, 1, 0.2, 0, 0])
    assert pup["own.life"] == red["enemy1.life"] < red["own.life"]
    assert not env.observe("allied")["action_mask"].any()


def test_the_reward_is_the_outcome_and_comes_only_at_the_end():
    env, rewards = started("pup-v-albatros", render_mode="ansi"), {"allied": [], "german": []}
    for side in env.agent_iter():
        _, reward, over, _, _ = env.last(observe=False)
        rewards[side].append(reward)
        if over or side == "allied":
            env.step(None if over else 0)
        else:  # The Albatros leaves the board as soon as it can, and holds its fire.
            numbers = env.observe(side)["candidates"][: len(env.orders())]
            leaves, edge, hits = (
                numbers[:, CANDIDATE_NAMES.index(n)] for n in ("leaves", "edge_ahead", "hits")
            )
            env.step(np.argmax(10 * leaves + edge - hits))
    assert env.game.outcome.winner == "allied" and env.game.outcome.reason in env.render()
    assert (rewards["allied"].pop(), rewards["german"].pop()) == (1, -1)
    assert not any(rewards["allied"] + rewards["german"])


def test_random_starts_differ_and_keep_the_variants_and_house_rules():
    rule = EXAMPLES / "circus/examples/get-behind-him.toml"
    env = started("camel-v-albatros", ["tailing", str(rule)], random_starts=True)
    starts = []
    for seed in (5, None, None, 5, None):
        env.reset(seed=seed)
        starts.append(env.observe("allied")["observation"].tobytes())
        variants = env.game.setup.scenario.variants
        assert len(variants) == 2 and list(names_among(variants)) == ["tailing"]
    assert len(set(starts)) == 3 and starts[:2] == starts[3:]


@pytest.mark.slow
@pytest.mark.parametrize("system", DUELS)
@pytest.mark.parametrize("seed", range(3))
def test_random_house_rules_are_played(system, seed):
    rule = random_house_rule(luck_for("env", system, seed), DUELS[system])
    pettingzoo_checks.api_test(immelmann.env(DUELS[system], [rule], random_starts=True), num_cycles=20)


def test_a_policy_bot_sees_what_the_environment_shows():
    env, seen = started("black-flight"), []
    bot = PolicyBot(lambda observation: seen.append(observation) or 7)
    side = env.agent_selection
    assert bot.choose(env.view(side), env.infos[side]["aircraft"]) == env.orders()[7]
    assert data_equivalence(seen[0], env.observe(side), exact=True)


@pytest.mark.parametrize("action", [-1, 32, 1.0, math.nan, True, None, [0], "speed 99 F1"])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    env = started("pup-v-albatros")
    with pytest.raises(immelmann.IllegalOrder):
        env.step(action)
    assert len(env.game.record.steps) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variants": ["deflektion"]}, "deflection"),
        ({"candidates": 1}, "from 2 to 256"),
        ({"candidates": "many"}, "from 2 to 256"),
        ({"render_mode": "human"}, "ansi"),
    ],
)
def test_bad_arguments_are_refused_by_name(options, cause):
    with pytest.raises(immelmann.InputError, match=cause):
        immelmann.env("pup-v-albatros", **options)


def test_without_the_extra_the_error_names_it_and_a_trained_bot_still_plays():
    program = """
import sys
sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
import immelmann
from immelmann.rl.observations import PolicyBot
game = immelmann.new_game("pup-v-albatros")
game.play("albatros", PolicyBot(lambda observation: 3).choose(game.view("albatros"), "albatros"))
immelmann.env("pup-v-albatros")
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stderr.strip().endswith("pip install '.[rl]'")
