import random

import pytest

from tests.sky import allied, fight, german


@pytest.mark.parametrize("seed", range(25))
def test_following_the_offered_steps_always_ends_in_a_legal_move(seed):
    luck = random.Random(seed)
    start = luck.choice([(1, 1), (21, 2), (22, 1), (21, 18)])
    game = fight(german("g", start, luck.choice(["N", "NE", "SW"]), speed=5), allied(at=(21, 15)))
    moves = game.moves("g")
    now = moves.steer(luck.choice(["speed 3", "speed 5", "climb 100"] + ["dive 200"] * (start[1] > 1)))
    while not now["finished"]:
        now = moves.steer(luck.choice([step["order"] for step in now["next"].values() if "order" in step]))
    assert game.preview("g", now["order"])["path"] == now["path"]


def test_a_step_that_is_not_offered_says_why():
    steps = fight().moves("g").steer("speed 8")["next"]
    assert {step: offer.get("refusal", {}).get("rule") for step, offer in steps.items()} == {
        "F": None,
        "D": "R7",
        "L": "R4",
        "R": "R4",
        "exit": "R9",
    }


def test_a_step_into_a_dead_end_is_not_offered():
    steps = fight(allied(at=(21, 20))).moves("g").steer("F7")["next"]
    assert "refusal" in steps["F"]
    assert steps["R"] == {"order": "speed 8 F7 R"}
