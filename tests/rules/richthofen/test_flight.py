"""R1 and R3-R9."""

import pytest

from tests.sky import allied, fight, german, refused, seen


def mp(game, order):
    return sum(leg["cost"] for leg in game.preview("g", order)["path"])


def test_r1_height_goes_in_steps_of_50_from_50_up():
    game = fight(german(altitude=150))
    refused(game, "g", "climb 70 F7", "R1")
    refused(game, "g", "dive 150 F10", "R1")
    assert game.preview("g", "dive 100 F9")["altitude"] == 50


def test_r3_speed_changes_by_two_within_the_limits():
    game = fight(german(speed=9))
    assert "from 9 to 6" in refused(game, "g", "speed 6 F6", "R3")
    assert "3 to 10" in refused(game, "g", "speed 11 F11", "R3")
    refused(fight(german(speed=4)), "g", "speed 2 F2", "R3")
    refused(fight(german(speed=4)), "g", "speed 7 F7", "R3")
    game.play("g", "speed 7 F7")
    assert seen(game, "g")["speed"] == 7


@pytest.mark.parametrize(("order", "spent"), [("F7", 7), ("F9", 9), ("F7 LL", 10), ("", 0)])
def test_r3_all_mp_are_spent(order, spent):
    message = refused(fight(), "g", order, "R3")
    assert f"spends {spent} MP" in message
    assert "exactly 8" in message


def test_r4_a_path():
    preview = fight().preview("g", "speed 9 F3 R F5")
    assert (preview["at"], preview["facing"]) == ([26, 22], "NE")
    assert fight().preview("g", "F5 LL")["facing"] == "SW"


@pytest.mark.parametrize("order", ["R F7", "F1 L R F5", "F1 LLLL F1"])
def test_r4_turns_come_after_a_hex_and_go_one_way(order):
    refused(fight(), "g", order, "R4")


@pytest.mark.parametrize("make", [allied, german])
def test_r4_it_may_pass_through_another_but_not_end_on_it(make):
    game = fight(german(), make("other", at=(21, 20)))
    assert "2120" in refused(game, "g", "F8", "R4")
    assert game.preview("g", "speed 9 F9")["at"] == [21, 19]
    assert game.preview("g", "speed 9 climb 50 F8")["at"] == [21, 20]


def test_r4_unless_it_has_no_other_move():
    stuck = german(altitude=50, speed=1, min_speed=1, max_speed=1, max_climb=0, schedule="D")
    game = fight(stuck, allied(at=(21, 27), altitude=50))
    assert sorted(game.legal("g")) == ["speed 1 F1", "speed 1 F1 L", "speed 1 F1 R"]
    game.play("g", "F1 R")
    assert seen(game, "g")["at"] == [21, 27]


@pytest.mark.parametrize(
    ("schedule", "hand", "costs"),
    [
        *(("A", hand, (1, 3, 7)) for hand in "LR"),
        *(("B", hand, (1, 3, 6)) for hand in "LR"),
        *(("C", hand, (1, 2, 5)) for hand in "LR"),
        *(("D", hand, (0, 2, 5)) for hand in "LR"),
        ("E", "L", (1, 3, 6)),
        ("E", "R", (0, 1, 3)),
    ],
)
def test_r5_schedules_add_up(schedule, hand, costs):
    game = fight(german(speed=10, schedule=schedule))
    for hexsides, cost in enumerate(costs, 1):
        assert game.preview("g", f"F{10 - cost} {hand * hexsides}")["path"][-1]["cost"] == cost


def test_r6_speed_9_climb_150_leaves_7_mp():
    game = fight(german(speed=9))
    refused(game, "g", "climb 150 F8", "R3")
    game.play("g", "climb 150 F4 LL")
    assert (seen(game, "g")["speed"], seen(game, "g")["altitude"]) == (9, 2150)


def test_r6_what_is_left_may_not_be_under_the_minimum():
    game = fight(german(speed=5))
    refused(game, "g", "climb 300 F2", "R6")
    assert mp(game, "climb 200 F3") == 3


def test_r6_limits():
    refused(fight(), "g", "climb 350 F4", "R6")
    refused(fight(), "g", "climb 100 dive 100 F8", "R6")
    high = fight(german(altitude=4950))
    refused(high, "g", "climb 100 F7", "R6")
    assert high.preview("g", "climb 50 F7")["altitude"] == 5000


def test_r7_speed_8_dive_250_has_three_dive_hexes_and_11_mp():
    path = fight().preview("g", "dive 250 F11")["path"]
    assert [leg["step"] for leg in path] == ["D"] * 3 + ["F"] * 8


@pytest.mark.parametrize("order", ["dive 250 D2 F9", "dive 250 D4 F7", "dive 250 D1 F1 D2 F7", "D1 F7"])
def test_r7_dive_hexes_are_counted_and_consecutive(order):
    refused(fight(), "g", order, "R7")


def test_r7_extra_mp_come_after_the_last_dive_hex():
    assert mp(fight(), "dive 250 F5 D3 F3") == 11
    assert mp(fight(), "dive 250 F5 D3 LL F1") == 11
    refused(fight(), "g", "dive 250 F6 D3 F2", "R7")


def test_r7_turning_in_a_dive_hex_costs_one_less():
    assert mp(fight(), "speed 7 dive 250 F1 D3 R F6") == 10
    assert fight().preview("g", "dive 100 D1 LLL F3")["path"][1]["cost"] == 5
    assert fight(german(schedule="D")).preview("g", "dive 100 D1 L F8")["path"][1]["cost"] == 0


def test_r7_a_faster_aircraft_drops_straight_to_dive_speed():
    game = fight(german(speed=10, dive_speed=6))
    assert game.preview("g", "dive 100 F7")["speed"] == 6
    assert game.preview("g", "speed 6 dive 100 F7")["speed"] == 6
    refused(game, "g", "speed 8 dive 100 F9", "R7")
    refused(game, "g", "speed 5 dive 100 F6", "R3")


@pytest.mark.parametrize(("die", "status"), [(1, "down"), (2, "down"), (3, "flying"), (6, "flying")])
def test_r8_an_overdive_fails_on_one_or_two(die, status):
    game = fight()
    assert game.preview("g", "speed 9 dive 600 F15")["risk"] == pytest.approx(1 / 3)
    game.play("g", "speed 9 dive 600 F15", dice=[die])
    assert seen(game, "g")["status"] == status


def test_r8_limits_and_speed():
    refused(fight(), "g", "speed 9 dive 650 F16", "R8")
    refused(fight(), "g", "speed 8 dive 450 F13", "R8")
    refused(fight(german(speed=6)), "g", "speed 9 dive 450 F14", "R3")
    assert fight(german(speed=10, overdive_speed=6)).preview("g", "dive 450 F11")["speed"] == 6
    assert fight(german(speed=7, hits=13)).preview("g", "speed 7 dive 450 F12")["speed"] == 7


def test_r9_a_path_stays_on_the_board():
    game = fight(german(at=(21, 3)))
    refused(game, "g", "F8", "R9")
    refused(game, "g", "F3 RR F1 R", "R9")
    refused(game, "g", "F1 exit", "R9")
    refused(game, "g", "F2 exit F1", "R9")


def test_r9_exit_is_for_good_and_loses_the_rest():
    game = fight(german(at=(21, 3)), german("wingman"))
    game.play("g", "F2 exit")
    assert seen(game, "g")["status"] == "left"
    assert game.waiting == {"wingman": "move"}
    refused(fight(german(at=(21, 9))), "g", "F8 exit", "R3")


def test_r9_facing_off_it_may_turn_first_for_one_more():
    game = fight(german(at=(21, 1)))
    assert game.preview("g", "RR F4")["path"][0]["cost"] == 4
    assert game.preview("g", "exit")["status"] == "left"


def test_r9_if_it_cannot_pay_it_turns_the_fewest_hexsides():
    game = fight(german(at=(21, 1), speed=3))
    assert sorted(game.legal("g", speed=3, altitude=2000)) == ["speed 3 LL", "speed 3 RR", "speed 3 exit"]
    refused(game, "g", "RRR", "R9")
    refused(game, "g", "speed 5 RR", "R3")
    game.play("g", "RR")
    assert (seen(game, "g")["at"], seen(game, "g")["facing"]) == ([21, 1], "SE")


def test_r9_a_preview_warns_when_only_exit_is_left():
    game = fight(german(at=(21, 5), speed=3, max_speed=3, schedule="A", altitude=50))
    assert game.preview("g", "F3")["only_exit_next"]
    assert not game.preview("g", "F2 R")["only_exit_next"]
