"""C1 and C4-C6."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import immelmann
from tests.rules.circus.sorties import allied, german, sortie, turn
from tests.sky import events, refused, seen


@pytest.mark.parametrize(
    ("mode", "cost", "run"), [("A", 1, 1), ("B", 1, 2), ("C", 2, 1), ("D", 2, 2), ("E", 3, 1)]
)
def test_the_turning_table(mode, cost, run):
    game = sortie(german(turn_mode=mode))
    assert game.preview("g", f"{run}A {10 - run - cost}B")["facing"] == "NE"
    assert game.preview("g", f"{10 - cost}A 0F")["facing"] == "NW"
    assert "leg 1" in refused(game, "g", f"{run - 1}A {11 - run - cost}B", "C6")
    assert "leg 2" in refused(game, "g", f"{run}A {run - 1}B {11 - 2 * run - 2 * cost}C", "C6")


@pytest.mark.parametrize(
    ("plot", "rule", "words"),
    [
        ("4A 6F", "C6", r"leg 2 \(6F\).* 2 points over"),
        ("12A 1F", "C6", r"leg 1 \(12A\).* 5 points over"),
        ("4A 3F", "C6", r"leg 2 \(3F\).* 1 point left"),
        ("RS 2", "C6", "8 points left"),
        ("10B", "C6", r"leg 1 \(10B\).*facing, A"),
        ("4A 4C", "C6", r"leg 2 \(4C\).*F or B"),
        ("4A 4A", "C6", r"leg 2 \(4A\)"),
        ("3A exit", "C6", "needs the edge"),
        ("IS 1 11A", "C4", "over the maximum of 10"),
        ("RS 4 6A", "C4", "fall by 3"),
        ("IS 3 DV 13A", "C5", "allows speed 12"),
        ("CL DV 10A", "C5", "both"),
        ("IS 1 RS 1 10A", "Orders", "twice"),
        ("10G", "Orders", "cannot read '10G'"),
        ("F10", "Orders", "A plot looks like"),
    ],
)
def test_a_bad_plot_says_what_is_wrong(plot, rule, words):
    assert re.search(words, refused(sortie(), "g", plot, rule))


def speeds(game, altitude):
    return {game.preview("g", order)["speed"] for order in game.legal("g", altitude=altitude)}


def test_speed_rises_by_two_or_three_in_a_dive_and_falls_by_three():
    game = sortie(german(speed=6, climb_steps=1))
    assert speeds(game, 5000) == {4, 5, 6, 7, 8}
    assert speeds(game, 6000) == {4, 5}
    assert speeds(game, 4000) == {4, 5, 6, 7, 8, 9}


def test_after_a_dive_a_plot_must_slow_to_the_maximum():
    game = sortie()
    turn(game, g="IS 2 DV 12A")
    assert (seen(game, "g")["altitude"], seen(game, "g")["speed"]) == (4000, 12)
    assert speeds(game, 4000) == {9, 10}
    assert speeds(game, 3000) == {9, 10, 11, 12}
    assert "RS 2" in refused(game, "g", "12A", "C4")


def test_a_climb_after_a_dive_may_be_at_the_maximum_speed():
    game = sortie(german(climb_steps=1))
    turn(game, g="IS 2 DV 12A")
    assert speeds(game, 5000) == {9, 10}
    refused(game, "g", "RS 1 CL 11A", "C4")


@pytest.mark.parametrize(("speed", "climbing"), [(4, []), (5, [4]), (8, [7, 6, 5])])
def test_the_pages_controls_offer_a_climb_only_at_a_lower_speed(speed, climbing):
    controls = sortie(german(speed=speed)).moves("g").controls()
    assert [each["speed"] for each in controls if each["notch"] == 1 and "refusal" not in each] == climbing


def test_steps_are_kept_in_level_flight_and_lost_in_a_dive():
    game = sortie(german(at=(21, 35), speed=7, climb_steps=2))
    for plot, height in [
        ("RS 1 CL 6A", (5000, 1)),
        ("6A", (5000, 1)),
        ("RS 1 CL 5A", (6000, 0)),
        ("RS 1 CL 4A", (6000, 1)),
        ("DV 4A", (5000, 0)),
    ]:
        turn(game, g=plot)
        assert (seen(game, "g")["altitude"], seen(game, "g")["steps"]) == height


def test_the_ceiling_and_the_ground():
    refused(sortie(german(altitude=10_000)), "g", "RS 1 CL 9A", "C5")
    refused(sortie(german(altitude=1000)), "g", "DV 10A", "C5")


def test_an_exit_costs_a_point_and_loses_the_rest():
    game = sortie(german(at=(21, 4)))
    assert "leg 1 (10A) leaves the board after 3 hexes" in refused(game, "g", "10A", "C6")
    assert "1 point over" in refused(sortie(german(at=(21, 5), speed=4)), "g", "4A exit", "C6")
    turn(game, g="3A exit")
    assert seen(game, "g")["status"] == "left"


def test_a_preview_warns_when_the_next_plot_could_only_exit():
    game = sortie(german(at=(21, 11)))
    assert game.preview("g", "10A")["only_exit_next"]
    assert not game.preview("g", "RS 3 7A")["only_exit_next"]
    turn(game, g="10A")
    assert all(order.endswith("0A exit") for order in game.legal("g"))


def test_a_plot_with_one_answer_is_made_for_the_player():
    game = sortie(german(at=(21, 1), altitude=1000, speed=4, max_speed=4))
    assert game.waiting == {"a": "plot"}
    turn(game)
    assert seen(game, "g")["status"] == "left"


def slow_results(at, facing, points, cost, run, flown=0):
    """Every end of a plot, by a search that shares no code with the rules."""
    column, row = at
    low = column % 2 == 0
    step = [(0, -1), (1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1)][facing]
    ahead = column + step[0], row + step[1]
    if points == 0:
        return {(at, facing, "flying")}
    if 1 <= ahead[0] <= 45 and 1 <= ahead[1] <= 35:
        found = slow_results(ahead, facing, points - 1, cost, run, flown + 1)
    else:
        found = {(at, facing, "left")}
    for side in (-1, 1) if flown >= run and points >= cost else ():
        found |= slow_results(at, (facing + side) % 6, points - cost, cost, run)
    return found


@pytest.mark.parametrize(
    "seed", [*range(10), *(pytest.param(n, marks=pytest.mark.slow) for n in range(10, 30))]
)
def test_legal_lists_each_result_once(seed):
    luck = random.Random(seed)
    at = luck.choice([1, 2, 3, 8, 22, 23, 44, 45]), luck.choice([1, 2, 5, 18, 34, 35])
    mode, facing, speed = luck.choice("ABCDE"), luck.randrange(6), luck.randint(4, 10)
    game = sortie(german(at=at, facing="ABCDEF"[facing], speed=speed, turn_mode=mode), allied(altitude=9000))
    previews = [game.preview("g", order) for order in game.legal("g", speed=speed, altitude=4000)]
    ends = [
        (tuple(p["at"]), ["N", "NE", "SE", "S", "SW", "NW"].index(p["facing"]), p["status"]) for p in previews
    ]
    cost, run = {"A": (1, 1), "B": (1, 2), "C": (2, 1), "D": (2, 2), "E": (3, 1)}[mode]
    assert sorted(ends) == sorted(slow_results(at, facing, speed, cost, run))


@pytest.mark.parametrize("guess", ["still", "straight", "left"])
def test_the_bulk_odds_equal_each_preview(guess):
    enemy = allied(at=(22, 17), speed=4, rear_gun="ring")
    moves = sortie(german(turn_mode="A", rear_gun="swivel"), enemy, dice=[6, 6]).moves("g").supposing(guess)
    results = moves.at(9, 0)
    previews = [moves.preview(results.order(index)) for index in range(len(results.row))]
    assert results.hits.any() and results.harm.any()
    for bulk, key in ((results.hits, "shots"), (results.harm, "exposed_to")):
        assert bulk == pytest.approx([sum(shot["expected"] for shot in each[key]) for each in previews])


def test_the_outlook_has_every_hex_that_the_enemy_can_end_in():
    game = sortie()
    ends = (game.preview("a", order) for order in game.legal("a"))
    assert set(game.moves("g").outlook()["a"]["hexes"]) == {
        tuple(e["at"]) for e in ends if e["status"] == "flying"
    }


def test_steering_writes_the_plot_as_it_goes():
    moves, order = sortie().moves("g"), "RS 1 CL"
    assert "refusal" in moves.steer(order)["next"]["L"]
    for step in "FFFFLFFF":
        assert not moves.steer(order)["finished"]
        order = moves.steer(order)["next"][step]["order"]
    assert (order, moves.steer(order)["finished"]) == ("RS 1 CL 4A 3F", True)
    assert moves.steer(order)["back"] == "RS 1 CL 4A 2F"


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"0123456789ABCDEFG ,-İ", "IS", "RS", "CL", "DV", "exit"]), max_size=12))
def test_any_text_is_a_plot_or_an_illegal_order(pieces):
    try:
        assert sortie(german(at=(21, 3))).preview("g", "".join(pieces))["path"]
    except immelmann.IllegalOrder as refusal:
        assert refusal.rule


def test_a_speed_or_a_height_narrows_only_a_plot():
    game = sortie(german(at=(21, 20)), allied(at=(21, 17)))
    assert list(game.legal("g", speed=4, altitude=1000)) == ["fire a", "hold"]


@pytest.mark.parametrize(
    ("plot", "words"),
    [
        ("10A", "G flies level at 5,000 ft."),
        ("4A 4F", "G turns left at 5,000 ft."),
        ("2A 2B 2A", "G weaves at 5,000 ft."),
        ("DV 4A 4B", "G turns right and dives to 4,000 ft."),
        ("RS 1 CL 9A", "G climbs from 5,000 ft, step 1 of 3 to the next level."),
    ],
)
def test_the_log_says_how_a_plot_turned_and_changed_height(plot, words):
    game = sortie(german())
    turn(game, g=plot)
    assert [each["text"] for each in events(game, "move") if each["aircraft"] == "g"] == [words]
