"""What the learned value of Richthofen's War is told of an enemy's next move, and of the way to a goal."""

import numpy as np
import pytest

from immelmann.bots.games.richthofen import routes
from immelmann.bots.games.richthofen.options import Options
from immelmann.bots.value.planning import learned_value
from tests.sky import TWO_SEATER, allied, fight, german

CRAWLING = {"speed": 3, "max_speed": 3, "max_climb": 0, "max_dive": 0, "schedule": "A"}
# R13: these are the mean hits of column A, by range.
AT_RANGE = {1: 170 / 36, 2: 128 / 36, 3: 90 / 36, 4: 59 / 36}
SIXTEENTH = 1 / 16


def options_against_the_ally(ally, **more):
    """The German is about to crawl north from 2128, and can reach 2125."""
    game = fight(german(**CRAWLING), ally, **more)
    now = learned_value(game.setup, game.state).now
    return Options._make(now.of("a", f"{name}_0").item() for name in Options._fields)


def test_an_attack_from_astern_costs_nothing_if_the_target_cannot_turn_round():
    found = options_against_the_ally(allied(at=(21, 24), facing="N", **CRAWLING))
    assert found[:3] == pytest.approx([AT_RANGE[1]] * 3, abs=SIXTEENTH)
    assert found.cornered == found.claim == 0


def test_a_head_on_attack_between_equal_guns_gains_nothing():
    found = options_against_the_ally(allied(at=(21, 23), facing="S", **CRAWLING))
    assert found[:3] == pytest.approx([AT_RANGE[2], 0, 0], abs=SIXTEENTH)


def test_a_rear_gun_is_taken_off_the_trade():
    """R13: column C at range 2 scores as column A does at range 4."""
    found = options_against_the_ally(allied(at=(21, 23), facing="N", type=TWO_SEATER, **CRAWLING))
    assert found[:2] == pytest.approx([AT_RANGE[2], AT_RANGE[2] - AT_RANGE[4]], abs=SIXTEENTH)


def test_a_slow_aircraft_cannot_get_away_from_a_fast_one_on_its_tail():
    found = options_against_the_ally(allied(at=(21, 34), facing="N"))
    assert found.threat == 0 and found.cornered == pytest.approx(AT_RANGE[1], abs=SIXTEENTH)


def test_his_claim_on_the_sector_falls_with_the_answer_that_awaits_him_there():
    def claim(ally, at, lowest=2000):
        sector = {"kind": "hold-sector", "at": at, "radius": 1, "lowest": lowest, "highest": 2100}
        return options_against_the_ally(ally, missions=[sector]).claim

    assert claim(allied(), [21, 24]) == 1
    assert 0 < claim(allied(at=(21, 34), facing="N"), [21, 24]) < 0.5
    assert claim(allied(), [21, 23]) == claim(allied(), [21, 24], lowest=2050) == 0


def test_hits_that_slow_him_shorten_his_next_attack():
    """R15: with 12 of its 20 boxes gone, an aircraft of speed 6 has only 4."""
    game = fight(german(speed=6, max_speed=6), allied(at=(21, 21), facing="N", **CRAWLING))
    value = learned_value(game.setup, game.state)
    hurt = value.struck(value.now.repeated(3), "g", np.array([0.0, 10, 12]), np.zeros(3))
    after = value.reader.with_options(hurt, game.state, game.state.planes["g"], game.state.planes["a"])
    assert after.of("a", "threat_0") == pytest.approx([AT_RANGE[1], AT_RANGE[1], AT_RANGE[3]], abs=SIXTEENTH)


def test_the_way_into_a_hex_counts_each_hex_and_each_turn():
    """R4, R5: the first hex is straight ahead, and six single turns in six hexes make a circle."""
    assert routes.mp_to_enter((21, 20), 0, (21, 15), range(6)) == 5
    assert routes.mp_to_enter((21, 20), 0, (22, 18), [1]) == 3
    assert routes.mp_to_enter((21, 20), 0, (21, 19), [0]) == 1
    assert routes.to_an_edge()[21, 5, 0] == 5 and routes.to_an_edge()[21, 1, 0] == 1
