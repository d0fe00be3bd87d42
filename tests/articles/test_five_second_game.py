"""Richard J. Burley's "The Five-Second Game": its rule sentences in order, under its own section letters.

Scenarios are written at the ten-second scale, so the usual speed of 8 is played as 4.
"""

import pytest

import immelmann
from tests.rules.richthofen.variants.dealing import hold_fire
from tests.sky import MISS, TWO_SEATER, allied, dice, events, fight, german, refused, scenario, seen


def five(*aircraft, variants=(), **more):
    return immelmann.new_game(scenario(*aircraft, **more), ["five-second", *variants], seed=1)


def charted(type_name, id="g", side="german", at=(21, 28), **more):
    return {"id": id, "type": type_name, "side": side, "at": list(at), "facing": "N", "altitude": 2000} | more


def converted(rating, value, **more):
    return seen(five(german(**{rating: value} | more)), "g")["ratings"][rating]


def paths(game, speed, altitude=2000):
    return sorted(order.removeprefix(f"speed {speed} ") for order in game.legal("g", speed, altitude))


def fly(game, order):
    """Fly the German's move, and then the distant Allied aircraft's."""
    game.play("g", order)
    game.play("a", "F4")


def costs(game, order):
    return [leg["cost"] for leg in game.preview("g", order)["path"]]


# The introduction


def test_the_hex_keeps_its_size_and_the_pursued_has_no_time_to_turn_round_and_fire():
    def can_fire_back(game):
        return any(game.preview("g", order)["shots"] for order in game.legal("g", altitude=2000))

    quarry, pursuer = german(speed=10, schedule="C"), allied(at=(21, 29), facing="N")
    assert can_fire_back(fight(quarry, pursuer))
    assert not can_fire_back(five(quarry, pursuer))
    assert five().view()["board"] == fight().view()["board"]


# A. Movement


@pytest.mark.parametrize(("usual", "halved"), [(9, 5), (10, 5), (11, 6)])
def test_top_speed_is_halved_and_rounded_up(usual, halved):
    assert converted("max_speed", usual) == halved


@pytest.mark.parametrize(("usual", "halved"), [(3, 1), (4, 2), (5, 2)])
def test_minimum_speed_is_halved_and_rounded_down_so_that_3_becomes_1(usual, halved):
    assert converted("min_speed", usual) == halved


@pytest.mark.parametrize("schedule", "ABCDE")
def test_at_speed_1_an_aircraft_enters_the_hex_ahead_at_least_every_other_move(schedule):
    game = five(german(speed=2, min_speed=2, schedule=schedule))
    refused(game, "g", "R", "F6")
    fly(game, "F1")
    fly(game, "R")
    assert all(path.startswith("F1") for path in paths(game, 1))
    refused(game, "g", "R", "F6")


def test_at_speed_1_it_turns_one_hexside_in_a_hex_at_most_even_in_a_dive():
    game = five(german(speed=2, min_speed=2, schedule="E"))
    fly(game, "F1")
    refused(game, "g", "RR", "F6")
    assert costs(game, "dive 100 D1 R F1") == [1, 0, 1]
    refused(game, "g", "dive 100 D1 RR F1", "F6")
    fly(game, "F1 R")
    refused(game, "g", "R", "F6")


def test_example_a_pup_on_schedule_b_flies_a_hex_may_turn_and_must_then_fly_a_hex():
    game = five(charted("Sopwith Pup", speed=3, ratings={"schedule": "B"}))
    assert paths(game, 1) == ["F1"]
    fly(game, "speed 1 F1")
    assert paths(game, 1) == ["F1", "L", "R"]
    fly(game, "L")
    assert (seen(game, "g")["at"], seen(game, "g")["facing"]) == ([21, 27], "NW")
    assert paths(game, 1) == ["F1"]


def test_the_schedule_still_matters_at_speed_1_so_a_triplane_turns_right_for_nothing():
    game = five(charted("Fokker Dr.I", speed=3))
    assert paths(game, 1) == ["F1", "F1 R"]
    refused(game, "g", "speed 1 F1 L", "F6")


def test_speed_changes_by_one_a_move():
    game = five(german(speed=6))
    assert {game.preview("g", order)["speed"] for order in game.legal("g", altitude=2000)} == {2, 3, 4}
    refused(game, "g", "speed 5 F5", "R3")


def test_one_hex_straight_ahead_still_opens_a_move_and_not_two():
    game = five()
    refused(game, "g", "R F3", "R4")
    assert game.preview("g", "F1 R F2")["facing"] == "NE"


# B. Climb and dive


def test_example_a_climb_of_150_becomes_100_and_a_dive_of_250_becomes_150():
    game = five(german(max_climb=150, max_dive=250))
    assert [seen(game, "g")["ratings"][key] for key in ("max_climb", "max_dive")] == [100, 150]
    assert game.preview("g", "climb 100 F3")["altitude"] == 2100
    refused(game, "g", "climb 150 F2", "R6")
    assert [game.preview("g", f"dive {metres} F6")["risk"] > 0 for metres in (150, 200)] == [False, True]


def test_dive_speed_is_halved_and_rounded_down():
    game = five(german(dive_speed=7))
    refused(game, "g", "speed 4 dive 100 F5", "R7")
    assert game.preview("g", "speed 3 dive 100 F4")["speed"] == 3


@pytest.mark.parametrize(
    ("change", "mp"),
    [("climb 50", 3), ("climb 100", 3), ("climb 150", 2), ("dive 50", 5), ("dive 100", 5), ("dive 150", 6)],
)
def test_each_100_metres_or_remaining_50_still_costs_or_earns_one_mp(change, mp):
    assert sum(costs(five(), f"{change} F{mp}")) == mp


def test_a_dive_hex_still_loses_100_metres_at_most_and_still_eases_a_turn():
    game = five()
    refused(game, "g", "dive 200 D1 F5", "R7")
    assert costs(game, "dive 200 D2 R F4") == [1, 1, 0, 1, 1, 1, 1]


# C. Overdive


def test_an_overdive_goes_100_metres_further_and_not_200():
    game = five()
    assert game.preview("g", "speed 4 dive 300 F7")["altitude"] == 1700
    refused(game, "g", "speed 4 dive 350 F8", "R8")


def test_overdive_speed_is_halved_and_rounded_down():
    assert converted("overdive_speed", 9) == 4
    refused(five(), "g", "speed 5 dive 300 F8", "R8")


@pytest.mark.parametrize("die", range(1, 7))
def test_a_1_or_a_2_still_loses_a_wing(die):
    game = five()
    game.play("g", "speed 4 dive 300 F7", dice=[die])
    assert seen(game, "g")["status"] == ("down" if die in (1, 2) else "flying")


# D. Maneuvering


@pytest.mark.parametrize(
    ("schedule", "turn", "cost"),
    [("A", "RR", 3), ("B", "L", 1), ("C", "RR", 2), ("D", "LL", 2), ("E", "LL", 3), ("E", "RRR", 3)],
)
def test_the_schedules_are_unchanged(schedule, turn, cost):
    assert costs(five(german(speed=10, schedule=schedule)), f"F{5 - cost} {turn}")[-1] == cost


def test_few_aircraft_can_reverse_in_one_hex():
    def reverses(schedule):
        return any("RRR" in path for path in paths(five(german(speed=10, schedule=schedule)), 5))

    assert [schedule for schedule in "ABCDE" if reverses(schedule)] == ["E"]


# E. Maximum altitude


def test_the_ceiling_is_unchanged():
    game = five(german(altitude=4950, ceiling=5000))
    assert game.preview("g", "climb 50 F3")["altitude"] == 5000
    refused(game, "g", "climb 100 F3", "R6")


# F. Combat


@pytest.mark.parametrize(
    ("row", "altitude", "ranges"), [(17, 2000, [7]), (16, 2000, []), (23, 2250, [4]), (23, 2300, [])]
)
def test_range_and_the_limit_of_250_metres_are_unchanged(row, altitude, ranges):
    game = five(german(), allied(at=(21, row), altitude=altitude))
    assert [shot["range"] for shot in game.preview("g", "F4")["shots"]] == ranges


@pytest.mark.parametrize(("facing", "modifier"), [("N", 0), ("NE", -1)])
def test_deflection_is_unchanged(facing, modifier):
    game = five(german(), allied(at=(21, 22), facing=facing), variants=["deflection"])
    assert [shot["modifier"] for shot in game.preview("g", "F4")["shots"]] == [modifier]


def test_damage_boxes_are_doubled_and_the_table_is_unchanged():
    target = allied(at=(21, 23), facing="N", max_damage=6)
    usual, halved = fight(german(speed=4), target), five(german(), target)
    for game in (usual, halved):
        game.play("g", "F4")
        game.play("g", "fire a", dice=dice(8))
    assert (seen(usual, "a")["hits"], seen(usual, "a")["status"]) == (6, "down")
    assert (seen(halved, "a")["hits"], seen(halved, "a")["status"]) == (6, "flying")
    assert seen(halved, "a")["ratings"]["max_damage"] == 12


def test_ammunition_is_doubled_and_a_burst_marks_half_a_box():
    game = five(german(type=TWO_SEATER, ammo=10, rear_ammo=8), allied(at=(21, 23), facing="N"))
    game.play("g", "F4")
    game.play("g", "fire a", dice=MISS)
    assert seen(game, "g")["ammo"] == {"front": 19, "rear": 16}


# G. Accumulated damage


def hit_by_hit(type_name, boxes_gone, count):
    """Give the target's top speed and climb, by its hits, after each of so many bursts of one hit."""
    game = five(german(at=(21, 35)), charted(type_name, "a", "allied", (21, 30), hits=boxes_gone, speed=8))
    found = {}
    for _ in range(count):
        game.play("g", "F4")
        game.play("g", "fire a", dice=dice(4))
        target = seen(game, "a")
        found[target["hits"]] = target["ratings"]["max_speed"], target["ratings"]["max_climb"]
        game.play("a", f"F{target['speed']}")
        hold_fire(game)
    return found


def test_the_half_line_of_11_boxes_is_at_11_half_boxes_and_every_four_more_cost_again():
    assert hit_by_hit("Fokker D.VII", 5, 6) == {
        11: (5, 100),
        12: (4, 50),
        13: (4, 50),
        14: (4, 50),
        15: (4, 50),
        16: (3, 0),
    }


def test_example_the_triplane_slows_on_crossing_its_half_line_and_again_two_boxes_later():
    ratings = seen(five(charted("Fokker Dr.I", hits=5)), "g")["ratings"]
    keys = ("max_speed", "min_speed", "max_dive", "max_climb", "max_damage")
    assert [ratings[key] for key in keys] == [5, 1, 200, 150, 2 * 10]
    assert hit_by_hit("Fokker Dr.I", 5, 5) == {
        11: (4, 100),
        12: (4, 100),
        13: (4, 100),
        14: (4, 100),
        15: (3, 50),
    }


# H. Sighting


def test_sighting_takes_one_hex_and_not_two():
    aircraft = german(at=(19, 22), facing="NE"), allied(at=(21, 17))
    preview = five(*aircraft).preview("g", "F2 L F1")
    assert (len(preview["shots"]), len(preview["exposed_to"])) == (1, 1)
    assert fight(aircraft[0] | {"speed": 4}, aircraft[1]).preview("g", "F2 L F1")["shots"] == []


def pursued(quarry_flies, start=(21, 21), facing="N", variants=("shadowing", "deflection"), **attacker):
    """The quarry, A, has moved from 2120, heading north. The article's figures are lost."""
    quarry = allied(at=(21, 20), facing="N", schedule="C")
    game = five(german(at=start, facing=facing, **attacker), quarry, first="allied", variants=variants)
    game.play("a", quarry_flies)
    hold_fire(game)
    return game


def test_figure_1_without_the_optional_rule_a_last_turn_onto_the_tail_loses_the_shot():
    assert pursued("F2 R F1", variants=["deflection"]).preview("g", "F3 R")["shots"] == []


def test_figure_2_without_it_the_attacker_must_leave_the_path_and_fire_at_an_angle():
    game = pursued("F2 R F1", variants=["deflection"])
    shots = [shot for order in game.legal("g", altitude=2000) for shot in game.preview("g", order)["shots"]]
    assert {shot["modifier"] for shot in shots} == {-1}


def test_figure_1_with_it_an_attacker_on_the_same_path_fires_at_full_effect():
    game = pursued("F2 R F1")
    game.play("g", "F3 R")
    game.play("g", "fire a", dice=dice(6))
    assert (events(game, "shot")[0]["data"]["range"], seen(game, "a")["hits"]) == (1, 3)


def test_it_must_be_on_the_tail_the_whole_time():
    strayed = pursued("F1 R F2").preview("g", "speed 5 F1 R F2 L")
    assert (strayed["at"], strayed["facing"], strayed["shots"]) == ([23, 19], "N", [])
    cut_in = pursued("F2 R F1", start=(20, 19), facing="NE", schedule="D").preview(
        "g", "speed 3 climb 50 F1 L F1 R"
    )
    assert (cut_in["at"], cut_in["facing"], cut_in["shots"]) == ([21, 18], "NE", [])


def test_it_must_finish_with_the_target_in_its_line_of_fire():
    preview = pursued("F2 R F1").preview("g", "speed 3 F3")
    assert (preview["shadowing"], preview["shots"]) == (["a"], [])


def test_figure_3_it_need_not_be_adjacent_and_may_fire_at_range_two():
    (shot,) = pursued("speed 5 F1 R F2 L").preview("g", "speed 3 F2 R")["shots"]
    assert (shot["range"], shot["modifier"]) == (2, 0)


# I. Critical hits


def struck(*rolled):
    """A burst has made a critical hit on the Allied aircraft, and these dice have followed."""
    game = five(german(at=(21, 34)), allied(at=(21, 29), facing="N", speed=10))
    game.play("g", "F4")
    game.play("g", "fire a", dice=[*dice(7), *rolled])
    return game


@pytest.mark.parametrize("die", range(1, 7))
def test_a_critical_has_no_effect_on_a_further_1_to_3_and_its_full_effect_on_4_to_6(die):
    assert seen(struck(die, *dice(2)), "a")["status"] == ("down" if die >= 4 else "flying")


def test_so_a_burst_is_half_as_likely_to_make_one():
    target = allied(at=(21, 23), facing="N")
    (usual,), (halved,) = (
        game.preview("g", "F4")["shots"] for game in (fight(german(speed=4), target), five(german(), target))
    )
    assert halved["critical"] == pytest.approx(usual["critical"] / 2) != 0


@pytest.mark.parametrize("roll", [2, 3, 5, 6, 7, 8, 9, 12])
def test_the_other_criticals_are_unchanged(roll):
    usual = fight(german(speed=4), allied(at=(21, 23), facing="N"))
    usual.play("g", "F4")
    usual.play("g", "fire a", dice=dice(7) + dice(roll))
    before, after = seen(usual, "a"), seen(struck(4, *dice(roll)), "a")
    effects = ("criticals", "status", "turn_penalty", "observer_dead", "wing_hits", "wounded")
    assert [after[key] for key in effects] == [before[key] for key in effects]
    assert after["ammo"]["front"] == 2 * before["ammo"]["front"]


@pytest.mark.parametrize(("roll", "lost"), [(4, 1), (11, 2)])
def test_engine_hit_4_takes_one_mp_and_engine_hit_11_takes_two(roll, lost):
    assert seen(struck(4, *dice(roll)), "a")["ratings"]["max_speed"] == 5 - lost


def test_a_punctured_tank_lasts_12_moves():
    game = struck(4, *dice(10))
    statuses = []
    for move in range(12):
        game.play("a", "speed 4 F2 R F1" if move else "speed 5 F5")
        statuses.append(seen(game, "a")["status"])
        hold_fire(game)
        game.play("g", "F2 L F1")
        hold_fire(game)
    assert statuses == ["flying"] * 11 + ["gliding"]


# J. Summary


def test_rounding_can_take_away_a_small_advantage_in_speed():
    game = five(charted("Fokker Dr.I"), charted("Sopwith Pup", "a", "allied", (3, 30)))
    assert [seen(game, each)["ratings"]["max_speed"] for each in "ga"] == [5, 5]
