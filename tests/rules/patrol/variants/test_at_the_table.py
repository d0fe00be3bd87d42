"""H3 and H4: touch-move, and what a time out does."""

import pytest

import immelmann
from tests.rules.patrol.patrols import allied, duel, edit, german, patrol
from tests.sky import events, refused, seen


def touched(order="F3 LL F3", variants=("touch-move",)):
    game = patrol(german(), variants=variants)
    game.play("g", order)
    return game


def test_nothing_is_taken_back():
    assert touched("F6", ()).view("g")["can_undo"] == ["g"]
    game = touched("F6")
    assert not game.view("g")["can_undo"]
    with pytest.raises(immelmann.IllegalOrder, match="nothing is taken back"):
        game.undo("g")


def test_an_illegal_move_binds_him_to_its_final_square_on_the_same_decision():
    game = touched()
    assert events(game, "bound")[0]["data"] == {"at": [-3, -3]}
    assert game.view("g")["decisions"] == patrol().view("g")["decisions"]
    refused(game, "g", "F6", "H3")
    *paths, last = game.legal("g", speed=60, altitude=5000)
    assert {tuple(game.preview("g", order)["at"]) for order in [*paths, last]} == {(-3, -3)}


def test_he_may_reach_it_by_another_maneuver():
    game = touched()
    game.play("g", "barrel-roll left 3")
    assert seen(game, "g")["at"] == [-3, -3]


def test_he_may_reach_it_by_another_path():
    game = touched("L F1 R F5")
    game.play("g", "F1 L F1 R F4")
    assert seen(game, "g")["at"] == [-1, -6]


def test_or_he_may_fall_out_of_control():
    game = touched()
    game.play("g", "fall", dice=[1, 2])
    assert (seen(game, "g")["altitude"], seen(game, "g")["out_of_control"]) == (3650, True)
    refused(patrol(), "g", "fall", "Orders")


def test_in_a_tailing_he_may_use_only_his_own_cards():
    game = duel("straight", variants=["touch-move"])
    game.play("g", "barrel-roll left 1")
    refused(game, "g", "barrel-roll left 1", "P16")
    assert {"F2 R loop 1", "fall"} <= set(game.legal("g"))
    game = duel("straight", variants=["touch-move"])
    for aircraft, order in [("g", "straight"), ("a", "F3"), ("g", "L L F1 R R F1")]:
        game.play(aircraft, order)
    refused(game, "g", "barrel-roll left 1 F1", "H3")


def test_only_submitting_a_readable_path_binds():
    game = patrol(variants=["touch-move"])
    with pytest.raises(immelmann.IllegalOrder):
        game.preview("g", "F7")
    refused(game, "g", "F7 nonsense", "Orders")
    refused(game, "g", "speed 200", "P4")


def timed_out(path, *others, **more):
    game = patrol(*others, german(**{"speed": 100} | more), variants=["sixty-seconds"])
    for other in others:
        game.play(other["id"], "F6")
    game.play("g", f"timeout {path}")
    after = seen(game, "g")
    assert after["target"] is None
    return tuple(after["at"]), after["speed"], after["altitude"]


def test_at_time_out_one_that_has_flown_six_squares_stops():
    assert timed_out("F6") == ((0, -6), 60, 5000)
    assert timed_out("dive 500 F4 L F3") == ((-3, -7), 70, 5000)


def test_at_time_out_any_other_flies_the_rest_straight():
    assert timed_out("") == ((0, -10), 100, 5000)
    assert timed_out("climb 100 F2 L F1") == ((-7, -9), 90, 5000)


def test_the_path_is_cut_to_his_fastest_legal_level_move():
    assert timed_out("F20") == ((0, -11), 110, 5000)
    assert timed_out("F2 L F18") == ((-7, -9), 90, 5000)
    assert timed_out("F20", speed=60) == ((0, -8), 80, 5000)


def test_if_he_ends_on_another_he_flies_on():
    assert timed_out("F6", allied(at=(-6, -6), facing="E"))[0] == (0, -7)


def test_a_glider_or_a_card_makes_the_least_change_of_height():
    game = edit(patrol(variants=["sixty-seconds"]), "g", status="gliding")
    game.play("g", "timeout")
    assert (seen(game, "g")["at"], seen(game, "g")["altitude"]) == ([0, -10], 4600)
    game = duel("climb", variants=["sixty-seconds"])
    game.play("g", "timeout")
    assert events(game, "maneuver")[-1]["data"]["card"] == "straight"
    game.play("a", "timeout")
    assert seen(game, "a")["altitude"] == 5200


def test_if_touch_move_binds_him_elsewhere_he_falls():
    game = touched(variants=["touch-move", "sixty-seconds"])
    game.play("g", "timeout F2")
    assert seen(game, "g")["out_of_control"]


def test_late_cards_are_filled_at_random():
    game = patrol(german(at=(0, 2), target="a"), allied(at=(0, 0)), variants=["sixty-seconds"])
    refused(game, "g", "timeout", "H4")
    game.play("g", "tail a")
    game.play("g", "timeout tail-spin loop")
    game.play("a", "timeout")
    assert len(seen(game, "g")["hand"]) == 9 and {"tail-spin", "loop"} < set(seen(game, "g")["hand"])


def test_without_the_house_rule_there_is_no_time_out():
    refused(patrol(), "g", "timeout F6", "Orders")
