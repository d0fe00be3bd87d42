"""H2, H7 and H8."""

import pytest

from tests.rules.patrol.patrols import allied, arriving, edit, fire, german, lined_up, patrol, straight_on
from tests.sky import events, refused, seen

SE5A = {"deck_guns": 1, "wing_gun": True}


@pytest.mark.parametrize(
    ("altitude", "dice", "hits"), [(5050, [1, 1, 1], 1 + 1 + 1), (5100, [1, 1, 1], 1 + 1), (5050, [6], 0)]
)
def test_point_blank_adds_one_hit_once_for_all_guns(altitude, dice, hits):
    game = lined_up((0, 0), "E", altitude, firer=SE5A, order="nose up", variants=["point-blank"])
    assert events(fire(game, "fire a", dice), "shot")[0]["data"]["hits"] == hits


def test_point_blank_is_in_the_odds_and_holds_in_the_basic_game():
    game = patrol(
        arriving(allied, "a", (0, 0), "E", altitude=5050),
        german(at=(0, 6)),
        variants=["basic", "point-blank"],
    )
    game.play("a", "F6")
    assert game.preview("g", "F6 nose up")["shots"][0]["odds"] == pytest.approx([1 / 6, 0] + [5 / 36] * 6)


def beneath(facing="N", **more):
    return lined_up((0, 0), facing, 5100, firer=SE5A, variants=["raking"], **more)


@pytest.mark.parametrize(("facing", "column"), [("N", "G"), ("E", "F")])
def test_a_level_lewis_rakes_from_the_bottom_one_column_up_if_both_face_the_same_way(facing, column):
    game = beneath(facing)
    (shot,) = game.preview("g", "rake a")["shots"]
    assert (shot["gun"], shot["angle"], shot["column"], seen(game, "g")["nose"]) == (
        "wing",
        "bottom",
        column,
        "level",
    )
    assert seen(fire(game, "rake a", [6]), "g")["ammo"] == {"deck": 50, "wing": 6}


def test_the_raking_shift_adds_to_any_other():
    assert edit(beneath(), "a", status="gliding").preview("g", "rake a")["shots"][0]["column"] == "H"


def test_a_raking_pilot_may_not_use_his_deck_gun_on_another():
    game = straight_on(
        patrol(
            german(at=(0, 6), **SE5A),
            allied(at=(0, 6), altitude=5100),
            allied("b", at=(0, 4)),
            variants=["raking"],
        )
    )
    assert {"rake a", "fire b"} <= set(game.legal("g"))
    refused(game, "g", "rake a fire b", "P12")


def test_raking_needs_the_house_rule_and_a_wing_gun():
    for firer, variants in [(SE5A, []), ({}, ["raking"])]:
        game = patrol(allied(at=(0, 6), altitude=5100), german(at=(0, 6), **firer), variants=variants)
        game.play("a", "F6")
        refused(game, "g", "F6 target a", "P8")


def test_under_optional_fire_a_named_target_may_be_spared():
    game = lined_up((0, -2), variants=["optional-fire"])
    game.play("g", "hold")
    assert (events(game, "shot"), game.waiting) == ([], {"g": "declare"})
