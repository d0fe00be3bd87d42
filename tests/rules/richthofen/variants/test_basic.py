"""The Basic Game."""

import pytest

from tests.rules.richthofen.test_gunnery import hot_guns
from tests.sky import TWO_SEATER, allied, dice, events, fight, german, refused, seen


def basic(*aircraft):
    return fight(*aircraft, variants=["basic"])


def test_everyone_uses_schedule_b_and_twelve_boxes():
    game = basic(german(schedule="E", type=TWO_SEATER))
    assert game.preview("g", "F5 RR")["path"][-1]["cost"] == 3
    assert [seen(game, each)["ammo"] for each in "ga"] == [
        {"front": 12, "rear": 12},
        {"front": 12, "rear": 0},
    ]


def test_climb_and_dive_neither_cost_nor_earn_and_have_no_speed_limit():
    game = basic(german(speed=10))
    assert game.preview("g", "climb 300 F10")["altitude"] == 2300
    assert game.preview("g", "dive 400 F10")["speed"] == 10
    assert game.preview("g", "dive 400 F1 R F8")["path"][1]["cost"] == 1
    assert basic(german(speed=3)).preview("g", "climb 300 F3")["altitude"] == 2300


def test_there_is_no_overdive():
    refused(basic(), "g", "speed 9 dive 450 F9", "R7")


@pytest.mark.parametrize(("altitude", "ranges"), [(2200, [7]), (2250, [])])
def test_height_adds_no_range_up_to_200(altitude, ranges):
    preview = basic(german(), allied(at=(21, 13), altitude=altitude)).preview("g", "F8")
    assert [shot["range"] for shot in preview["shots"]] == ranges


@pytest.mark.parametrize(
    ("row", "altitude", "fires"), [(21, 2000, 0), (21, 1950, 0), (21, 2050, 1), (22, 1950, 1)]
)
def test_the_only_blind_spot_is_the_adjacent_hex_astern(row, altitude, fires):
    game = basic(german(type=TWO_SEATER), allied(at=(21, row), altitude=altitude))
    assert len(game.preview("g", "F8")["shots"]) == fires


def test_there_is_no_sighting():
    game = basic(german(at=(15, 23), facing="NE"), allied(at=(21, 17)))
    preview = game.preview("g", "speed 7 F6 L")
    assert (len(preview["shots"]), len(preview["exposed_to"])) == (1, 1)


def test_there_are_no_criticals_aces_or_losses():
    game = basic(german(kills=10), allied(at=(21, 19), facing="N", hits=8, speed=10))
    game.play("g", "F8")
    game.play("g", "fire a", dice=dice(11))
    target = seen(game, "a")
    assert (target["hits"], target["speed"], target["ratings"]["max_climb"]) == (18, 10, 300)
    assert not events(game, "critical")


def test_a_gun_may_not_fire_two_segments_running():
    assert hot_guns(["basic"]).waiting == {"g": "move"}
