"""C7."""

import random
from itertools import permutations

import pytest

import immelmann
from tests.contract.starts import crowd
from tests.rules.circus.sorties import UNARMED, allied, german, hold_fire, meeting, place, sortie, turn
from tests.sky import events, seen


def test_different_levels_share_a_hex_and_paths_may_cross():
    game = sortie(
        german(at=(21, 24), **UNARMED), allied(at=(21, 16), **UNARMED), allied("b", at=(21, 18), **UNARMED)
    )
    turn(game, a="DV 4D")
    assert not events(game, "contest")


def test_a_later_turn_in_the_plot_is_lost():
    game = sortie(german(at=(21, 24), guns="none", speed=6), allied(at=(21, 16), **UNARMED))
    turn(game, g="4A 0B", dice=[1, 2])
    assert game.preview("g", "left")["facing"] == "NW"


def blocker(id, column):
    return allied(id, at=(column, 16), **UNARMED)


def test_with_one_side_taken_the_other_is_chosen_for_him():
    assert place(meeting([2, 5], "C", blocker("b", 20)), "g") == ([22, 20], "NE")


def test_with_neither_side_he_stops_in_the_last_free_hex():
    others = blocker("b", 20), blocker("c", 22), allied("d", at=(21, 17), **UNARMED)
    assert place(meeting([2, 5], "C", *others), "g") == ([21, 22], "N")


def test_with_no_free_hex_he_is_down():
    crawling = {"guns": "none", "speed": 1, "min_speed": 1}
    starts = {"a": ((21, 19), "D"), "b": ((20, 19), "D"), "c": ((22, 19), "D"), "d": ((21, 22), "A")}
    game = sortie(german(at=(21, 21), **crawling), *(allied(k, *at, **crawling) for k, at in starts.items()))
    turn(game, dice=[1, 6])
    assert seen(game, "g")["status"] == "down"


@pytest.mark.parametrize(
    ("dice", "down", "waiting"), [([6, 6, 1], "ga", None), ([2, 5, 2], "gb", None), ([1, 6, 3], "", "g")]
)
def test_of_three_any_that_tie_are_down_and_friends_count(dice, down, waiting):
    game = meeting(dice, "C", allied("b", at=(17, 22), facing="B", **UNARMED))
    assert "".join(event["aircraft"] for event in events(game, "down")) == down
    assert next((each for each, kind in game.waiting.items() if kind == "give-way"), None) == waiting


def test_the_order_in_which_plots_arrive_makes_no_difference():
    contests = 0
    for seed in range(12):
        luck = random.Random(seed)
        start = crowd(luck, (19, 16), 2)
        plots, views = {}, []
        for arrival in permutations(each["id"] for each in start["aircraft"]):
            game = immelmann.new_game(start, seed=seed)
            hold_fire(game)
            for aircraft in arrival:
                plots.setdefault(aircraft, luck.choice(list(game.legal(aircraft, altitude=2000))))
                game.play(aircraft, plots[aircraft])
            views.append(game.view(*sorted(arrival)))
        assert all(view == views[0] for view in views)
        contests += len(events(game, "contest"))
    assert contests
