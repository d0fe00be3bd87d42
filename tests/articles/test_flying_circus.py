"""David Bolton's "Flying Circus", rule by rule in the article's order, with the article's own numbers."""

import pytest

import immelmann
from tests.rules.circus.sorties import (
    FAILS,
    SIGHTS,
    UNHURT,
    allied,
    facing_off,
    field,
    german,
    meeting,
    place,
    shot,
    sortie,
    turn,
)
from tests.sky import events, refused, seen

# The map


def test_the_top_row_runs_from_0101_to_4501_and_the_targets_are_in_0812_and_2014():
    board = sortie(german(at=(45, 1))).view()["board"]
    assert (board["columns"], board["rows"], board["targets"]) == (45, 35, {"A": [8, 12], "B": [20, 14]})
    assert seen(sortie(german(at=(1, 1))), "g")["at"] == [1, 1]
    with pytest.raises(immelmann.InputError, match="off the board"):
        sortie(german(at=(46, 1)))


# The sequence of play


def test_a_turn_is_sighting_then_fire_then_plotting_then_movement():
    game = facing_off(3, "A")
    assert (len(events(game, "sight")), game.waiting) == (2, {"g": "fire"})
    game.play("g", "fire a", dice=[6])
    assert (len(events(game, "shot")), game.waiting) == (1, {"g": "plot", "a": "plot"})
    game.play("g", "10A")
    assert seen(game, "g")["at"] == [21, 28]
    game.play("a", "10A")
    assert (seen(game, "g")["at"], seen(game, "a")["at"]) == ([21, 18], [21, 15])


def test_an_unsighted_enemy_may_not_be_fired_on():
    assert set(facing_off(6, dice=[FAILS, FAILS]).waiting.values()) == {"plot"}
    game = sortie(german(), allied(at=(21, 22)), allied("b", at=(21, 25)), dice=[FAILS, FAILS])
    refused(game, "g", "fire a", "C3")


def test_fire_needs_the_same_level():
    game = sortie(german(), allied(at=(21, 25)), allied("b", at=(21, 26), altitude=4000))
    refused(game, "g", "fire b", "C8")


def test_fire_needs_the_target_in_range():
    game = sortie(german(), allied(at=(21, 20)), allied("b", at=(21, 19)), dice=[SIGHTS] * 4)
    assert list(game.legal("g")) == ["fire a", "hold"]
    refused(game, "g", "fire b", "C8")


def test_being_fired_on_sights_the_firer_and_allows_return_fire_at_him_only():
    game = sortie(german(), german("h", at=(21, 29)), allied(at=(21, 22)), dice=[SIGHTS, FAILS, FAILS, FAILS])
    game.play("g", "fire a")
    assert game.waiting == {"a": "fire"} and not events(game, "shot")
    assert seen(game, "a")["sighted"] == ["g"]
    assert list(game.legal("a")) == ["fire g", "hold"]
    game.play("a", "fire g", dice=[1, 1, 1, 1])
    assert [event["aircraft"] for event in events(game, "shot")] == ["g", "a"]
    assert [event["aircraft"] for event in events(game, "down")] == ["g", "a"]


def test_one_that_held_its_fire_may_still_return_it():
    game = facing_off(3, target={"guns": "twin"})
    game.play("a", "hold")
    game.play("g", "fire a")
    assert game.waiting == {"a": "fire"}
    game.play("a", "fire g", dice=[6, 6])
    assert [event["aircraft"] for event in events(game, "shot")] == ["g", "a"]


def test_damage_comes_off_the_speed_and_a_burst_off_the_ammunition():
    game = facing_off(2, firer={"ammo": 7})
    game.play("g", "fire a", dice=[3, UNHURT])
    target = seen(game, "a")
    assert (target["hits"], target["ratings"]["max_speed"], target["speed"]) == (3, 7, 7)
    assert seen(game, "g")["ammo"]["front"] == 6


# Fields of fire


@pytest.mark.parametrize("mount", ["swivel", "ring"])
def test_a_rear_gun_gains_nothing_from_yawing(mount):
    """The article leaves these fields as the boxed game has them, and ours are stand-ins (C8)."""
    game = sortie(german(rear_gun=mount), allied(at=(22, 22)), allied("b", at=(21, 31)), dice=[SIGHTS] * 2)
    assert list(game.legal("g")) == ["fire a rear b", "fire a", "fire rear b", "hold"]


def test_the_forward_field_widens_at_six_to_eight_hexes():
    yawed = {(column, row) for column in (20, 22) for row in (10, 11, 12)}
    assert field() == {(21, row) for row in range(10, 18)} | yawed


# The table of modifiers


@pytest.mark.parametrize(
    ("facing", "aspect", "near", "far"),
    [("A", "receding", 1, 2), ("B", "crossing", 2, 2), ("E", "crossing", 2, 2), ("D", "head-on", 0, 0)],
)
def test_the_rows_for_a_receding_and_a_crossing_target(facing, aspect, near, far):
    for distance, modifier in [(1, near), (4, near), (5, far), (8, far)]:
        aimed = shot(facing_off(distance, facing))
        assert (aimed["aspect"], aimed["modifier"], aimed["range"]) == (aspect, modifier, distance)


def after_diving(distance, firer, target, facing="D"):
    """Both dive or fly level to 4,000 ft, where the German points at the other from this distance."""
    start = {"A": (21, 28), "B": (17, 26), "D": (21, 20)}[facing]
    heights = [{"altitude": 5000 if dives else 4000, "speed": 4} for dives in (firer, target)]
    enemy = allied(at=start, facing=facing, guns="none", **heights[1])
    close_by = facing == "A" and distance <= 4
    game = sortie(
        german(at=(21, 28 + distance), **heights[0]), enemy, dice=None if close_by else [SIGHTS] * 2
    )
    turn(game, g="DV " * firer + "4A", a="DV " * target + f"4{facing}")
    return game


@pytest.mark.parametrize("facing", "ABD")
def test_the_row_for_a_target_attacked_from_above_holds_whichever_way_it_faces(facing):
    assert shot(after_diving(4, True, False, facing))["modifier"] == -1
    assert shot(after_diving(5, True, False, facing))["modifier"] == 0


@pytest.mark.parametrize(
    ("above", "facing", "near", "far"), [(False, "D", 0, 1), (False, "A", 1, 3), (True, "B", -1, 1)]
)
def test_the_row_for_a_diving_target_is_added_to_any_other(above, facing, near, far):
    assert shot(after_diving(4, above, True, facing))["modifier"] == near
    assert shot(after_diving(5, above, True, facing))["modifier"] == far


@pytest.mark.parametrize("facing", "ABD")
def test_the_example_from_above_at_three_hexes_turns_a_three_into_a_two(facing):
    game = after_diving(3, True, False, facing)
    game.play("g", "fire a", dice=[3, UNHURT])
    (fired,) = events(game, "shot")
    assert (fired["data"]["range"], fired["data"]["dice"], fired["data"]["total"]) == (3, [3], 2)


@pytest.mark.parametrize(
    ("above", "thrown", "total"), [(False, 1, 1), (False, 2, 4), (True, 6, 6), (True, 5, 4)]
)
def test_no_modifier_changes_a_one_or_a_six(above, thrown, total):
    game = after_diving(3, above, False, "B")
    game.play("g", "fire a", dice=[thrown, UNHURT])
    assert events(game, "shot")[0]["data"]["total"] == total


# The crew


@pytest.mark.parametrize(("hits", "kills_on"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_throw_that_kills_the_pilot_for_each_amount_of_damage(hits, kills_on):
    distance, thrown = (2, 5) if hits == 1 else (1, 7 - hits)
    for die, status in [(kills_on, "down"), (kills_on + 1, "flying")]:
        game = facing_off(distance)
        game.play("g", "fire a", dice=[thrown, die])
        assert (seen(game, "a")["hits"], seen(game, "a")["status"]) == (hits, status)


@pytest.mark.parametrize("pilot", [1, UNHURT])
@pytest.mark.parametrize("observer", [1, UNHURT])
def test_a_two_seater_throws_twice_and_may_lose_either_man_or_both(pilot, observer):
    game = facing_off(3, target={"rear_gun": "swivel"})
    game.play("g", "fire a", dice=[4, pilot, observer])
    assert [each["data"]["dice"] for each in events(game, "crew")] == [[pilot], [observer]]
    target = seen(game, "a")
    assert (target["status"] == "down", target["observer_dead"]) == (pilot == 1, observer == 1)


@pytest.mark.parametrize(("thrown", "throws"), [(4, 1), (6, 0)])
def test_a_single_seater_throws_once_and_only_when_it_is_hit(thrown, throws):
    game = facing_off(3)
    game.play("g", "fire a", dice=[thrown, UNHURT])
    assert len(events(game, "crew")) == throws


# Plotting


@pytest.mark.parametrize(
    ("plot", "speed", "altitude"),
    [("IS 2 9A", 9, 5000), ("RS 2 5A", 5, 5000), ("RS 1 CL 6A", 6, 6000), ("DV 7A", 7, 4000)],
)
def test_is_and_rs_change_the_speed_and_cl_and_dv_the_height(plot, speed, altitude):
    game = sortie(german(speed=7, climb_steps=1))
    turn(game, g=plot)
    assert (seen(game, "g")["speed"], seen(game, "g")["altitude"]) == (speed, altitude)


@pytest.mark.parametrize(
    ("letter", "compass", "end"),
    [
        ("A", "N", [21, 14]),
        ("B", "NE", [25, 16]),
        ("C", "SE", [25, 20]),
        ("D", "S", [21, 22]),
        ("E", "SW", [17, 20]),
        ("F", "NW", [17, 16]),
    ],
)
def test_the_rose_runs_clockwise_from_north(letter, compass, end):
    for facing in (letter, compass):
        preview = sortie(german(at=(21, 18), facing=facing, speed=4)).preview("g", f"4{letter}")
        assert (preview["at"], preview["facing"]) == (end, compass)


@pytest.mark.parametrize("max_speed", [10, 12])
def test_a_climb_from_speed_ten_must_slow_by_at_least_one_whatever_the_maximum(max_speed):
    game = sortie(german(max_speed=max_speed))
    for plot in ("CL 10A", "IS 1 CL 11A"):
        assert "RS 1 or more" in refused(game, "g", plot, "C5")
    climbs = (order for order in game.legal("g") if "CL" in order)
    assert {order.partition(" CL")[0] for order in climbs} == {"RS 1", "RS 2", "RS 3"}


def test_an_aircraft_at_its_minimum_speed_cannot_climb():
    game = sortie(german(speed=4))
    for plot in ("CL 4A", "RS 1 CL 3A", "IS 1 CL 5A"):
        refused(game, "g", plot, "C5")
    assert not any("CL" in order for order in game.legal("g"))


@pytest.mark.parametrize("mode", "CD")
@pytest.mark.parametrize("typed", ["RS 1 CL 4A 3F", "rs1 cl 4a 3f", " RS1, CL, 4A3F ", "CL RS 1 4 A 3 F"])
def test_the_example_plot_slows_climbs_and_turns(mode, typed):
    game = sortie(german(turn_mode=mode))
    assert game.preview("g", typed)["order"] == "RS 1 CL 4A 3F"
    turn(game, g=typed)
    after = seen(game, "g")
    assert (after["at"], after["facing"], after["speed"]) == ([18, 22], "NW", 9)
    assert (after["altitude"], after["steps"]) == (5000, 1)


# The same hex


@pytest.mark.parametrize(("dice", "winner", "loser"), [([5, 2], "g", "a"), ([2, 5], "a", "g")])
def test_the_higher_die_takes_a_hex_that_two_want(dice, winner, loser):
    game = meeting(dice)
    game.play(loser, "left")
    assert seen(game, winner)["at"] == [21, 20] != seen(game, loser)["at"]


def test_equal_dice_collide():
    game = meeting([3, 3])
    assert [seen(game, each)["status"] for each in "ga"] == ["down", "down"]
    assert (game.outcome.winner, game.outcome.points) == (None, {"allied": 10, "german": 10})


@pytest.mark.parametrize(
    ("mode", "left", "right"),
    [(mode, [20, 20], [22, 20]) for mode in "ACE"] + [(mode, [19, 21], [23, 21]) for mode in "BD"],
)
def test_the_loser_turns_away_and_in_mode_b_or_d_a_hex_sooner(mode, left, right):
    game = meeting([2, 5], mode)
    assert (game.waiting, list(game.legal("g"))) == ({"g": "give-way"}, ["left", "right"])
    assert game.preview("g", "left")["at"] == left
    refused(game, "g", "4A", "C7")
    game.play("g", "Right")
    assert (place(game, "g"), place(game, "a")) == ((right, "NE"), ([21, 20], "S"))
