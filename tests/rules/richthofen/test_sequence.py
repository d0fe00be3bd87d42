"""R2, R19 and R20."""

import pytest

import immelmann
from tests.sky import MISS, TWO_SEATER, allied, dice, events, fight, german, refused, seen

SECTOR = [{"kind": "hold-sector", "side": "both"}]


def test_r2_the_germans_go_first_unless_the_scenario_says_otherwise():
    assert fight().waiting == {"g": "move"}
    assert fight(first="allied").waiting == {"a": "move"}
    refused(fight(), "a", "F8", "R2")


def test_r2_a_missing_start_speed_is_the_maximum():
    start = german(max_speed=9)
    del start["speed"]
    assert seen(fight(start), "g")["speed"] == 9


def test_r2_a_side_moves_in_any_order_then_declares_and_rolls_in_that_order():
    game = fight(german(), german("h", at=(12, 23), facing="NE"), allied(at=(21, 19), facing="N"))
    game.play("h", "F8")
    assert game.waiting == {"g": "move"}
    game.play("g", "F8")
    assert game.waiting == {"g": "fire", "h": "fire"}
    game.play("h", "fire a", dice=[2, 2, 2, 3])
    assert not events(game, "shot")
    game.play("g", "fire a")
    assert [(e["aircraft"], e["data"]["hits"]) for e in events(game, "shot")] == [("h", 1), ("g", 2)]
    assert (game.waiting, game.view()["turn"]) == ({"a": "move"}, 1)


def test_r2_defensive_fire_needs_no_attack():
    game = fight(german(), allied(at=(21, 18)))
    game.play("g", "F8")
    game.play("g", "hold")
    assert game.waiting == {"a": "fire"}


def test_r2_damage_lands_after_both_have_fired():
    game = fight(german(max_damage=8), allied(at=(21, 19), max_damage=8))
    game.play("g", "F8")
    game.play("g", "fire a", dice=dice(12) + dice(2))
    assert (seen(game, "a")["hits"], game.waiting) == (0, {"a": "fire"})
    game.play("a", "fire g", dice=dice(9))
    assert [seen(game, each)["status"] for each in "ag"] == ["down", "down"]
    assert (game.outcome.winner, game.outcome.points) == (None, {"allied": 18, "german": 18})


def test_r2_a_two_seater_fires_both_guns():
    game = fight(german(type=TWO_SEATER), allied(at=(21, 18), facing="N"), allied("b", at=(21, 23)))
    game.play("g", "F8")
    assert sorted(game.legal("g")) == ["fire a", "fire a rear b", "fire rear b", "hold"]
    game.play("g", "fire a rear b", dice=dice(7) + dice(9))
    assert (seen(game, "a")["hits"], seen(game, "b")["hits"]) == (3, 2)


def test_a_move_with_one_answer_is_made_for_the_player():
    game = fight(german(altitude=50, speed=1, min_speed=1, max_speed=1, max_climb=0))
    assert (seen(game, "g")["at"], game.waiting) == ([21, 27], {"a": "move"})


def test_r19_play_ends_after_the_last_turn():
    game = fight(turns=2)
    for aircraft in "gaga":
        assert game.outcome is None
        game.play(aircraft, "F8")
    assert (game.waiting, game.outcome.winner) == ({}, None)
    assert "over" in refused(game, "g", "F8", "R2")
    assert fight().view()["scenario"]["turns"] == 20


def test_r19_only_boxes_lost_in_play_score():
    game = fight(german(), allied(at=(21, 19), facing="N", max_damage=8, hits=3))
    game.play("g", "F8")
    game.play("g", "fire a", dice=dice(10))
    assert (game.outcome.winner, game.outcome.points) == ("german", {"allied": 0, "german": 5 + 10})


def test_r19_leaving_gives_five_points():
    game = fight(german(at=(21, 2)))
    game.play("g", "F1 exit")
    assert (game.outcome.winner, game.outcome.points) == ("allied", {"allied": 5, "german": 0})


def test_r19_a_side_that_left_can_at_best_draw():
    game = fight(german(at=(21, 12)), allied(at=(21, 3), facing="SE"))
    game.play("g", "F8")
    game.play("g", "fire a", dice=dice(10))
    game.play("a", "F8")
    game.play("g", "F3 exit")
    assert (game.outcome.winner, game.outcome.points) == (None, {"allied": 5, "german": 9})


@pytest.mark.parametrize(("near", "far", "killer"), [(4, 6, "far"), (5, 6, "near"), (6, 6, "near")])
def test_r19_the_kill_goes_to_the_most_hits_then_the_shortest_range(near, far, killer):
    target = allied(at=(21, 19), facing="N", max_damage=3)
    game = fight(german("far", at=(21, 29)), german("near", at=(12, 23), facing="NE"), target)
    game.play("far", "F8")
    game.play("near", "F8")
    game.play("far", "fire a", dice=dice(far))
    game.play("near", "fire a", dice=dice(near))
    assert events(game, "down")[0]["data"]["by"] == killer


def test_r19_the_kill_goes_to_the_last_to_score_a_hit():
    game = fight(german(), allied(at=(21, 19), facing="N"))
    game.play("g", "F8")
    game.play("g", "fire a", dice=dice(4))
    game.play("a", "speed 9 dive 450 F14", dice=[1])
    assert events(game, "down")[0]["data"]["by"] == "g"


@pytest.mark.parametrize(
    ("order", "points"),
    [
        ("speed 6 F6", 1),
        ("speed 6 F5 R", 0),
        ("dive 300 F11", 1),
        ("dive 350 F12", 0),
        ("speed 9 climb 300 F6", 1),
    ],
)
def test_r20_the_sector_is_four_hexes_round_the_centre(order, points):
    game = fight(missions=SECTOR)
    game.play("g", order)
    assert game.view()["points"]["german"] == 0
    game.play("a", "F8")
    assert game.view()["points"] == {"allied": 0, "german": points}


def test_r20_nobody_scores_a_shared_sector():
    game = fight(allied(at=(19, 10)), missions=SECTOR)
    game.play("g", "F8")
    game.play("a", "F8")
    assert game.view()["points"] == {"allied": 0, "german": 0}


@pytest.mark.parametrize("missions", [[], [{"kind": "hold-sector", "side": "allied"}]])
def test_r20_scores_only_for_a_side_that_has_the_mission(missions):
    game = fight(missions=missions)
    game.play("g", "F8")
    game.play("a", "F8")
    assert game.view()["points"]["german"] == 0


def test_a_side_that_resigns_loses_whatever_the_points():
    game = fight(german(), allied(at=(21, 19), facing="N"))
    game.play("g", "F8")
    game.play("g", "fire a", dice=dice(10))
    game.act("resign", side="german")
    assert (game.outcome.winner, game.outcome.points["german"]) == ("allied", 9)


def test_one_aircraft_resigning_is_down_and_play_goes_on():
    game = fight(german(), allied(at=(21, 19), facing="N"), allied("b"))
    game.play("g", "F8")
    game.act("resign", aircraft="a")
    assert (game.waiting, game.view()["points"]["german"]) == ({"b": "move"}, 10)


@pytest.mark.parametrize(
    ("action", "details"),
    [("resing", {}), ("resign", {}), ("resign", {"aircraft": "x"}), ("resign", {"sid": "a"})],
)
def test_bad_actions_are_refused(action, details):
    game = fight()
    with pytest.raises(immelmann.InputError):
        game.act(action, **details)
    assert game.view() == fight().view()


def test_a_held_fire_costs_nothing():
    game = fight(german(), allied(at=(21, 19), facing="N"))
    game.play("g", "F8")
    game.play("g", "hold", dice=MISS)
    assert (seen(game, "g")["ammo"]["front"], game.waiting) == (10, {"a": "move"})
