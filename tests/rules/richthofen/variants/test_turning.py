"""V1: our rulings on turning, where the article is silent."""

import pytest

import immelmann
from tests.rules.richthofen.test_legal import check
from tests.rules.richthofen.variants.enumerators import Advanced
from tests.sky import allied, fight, german, refused


def advanced(*aircraft):
    return fight(*aircraft, variants=["advanced"])


@pytest.mark.parametrize(
    ("schedule", "order", "costs"),
    [
        ("B", "F1 R F1 L F1 R F4", [1, 1, 1]),
        ("E", "F1 R F1 L F1 R F1 R F4", [0, 1, 0, 1]),
        ("E", "F1 L F1 L F1 R F4", [1, 2, 0]),
        ("E", "F1 R F1 R F1 R F1 R F1 R F1", [0, 1, 2, 1, 0]),
        ("B", "speed 8 dive 200 D1 R D1 R F7", [0, 1]),
    ],
)
def test_a_turn_back_a_turn_past_astern_and_a_turn_in_a_dive(schedule, order, costs):
    path = advanced(german(speed=10, schedule=schedule)).preview("g", order)["path"]
    assert [leg["cost"] for leg in path if leg["step"] in "LR"] == costs


@pytest.mark.parametrize("schedule", "DE")
def test_legal_equals_the_enumerator_in_a_move_long_enough_to_circle(schedule):
    mover = german(at=(21, 18), altitude=50, speed=10, min_speed=10, schedule=schedule)
    check(advanced(mover, allied(at=(1, 1), altitude=1000)), Advanced)


def at_the_edge(start, facing, order):
    game = advanced(german(at=start, facing=facing, speed=3, min_speed=2, max_speed=4, dive_speed=3))
    game.play("g", order)
    game.play("a", "F8")
    return game


def test_at_an_edge_it_turns_first_by_one_hexside_if_it_has_not_turned_in_that_hex():
    game = at_the_edge((18, 2), "NE", "F3")
    assert game.preview("g", "R F1")["facing"] == "SE"
    refused(game, "g", "RR", "V1")
    check(game, Advanced)


@pytest.mark.parametrize(("start", "order"), [((21, 4), "F3"), ((21, 3), "F2 R")])
@pytest.mark.parametrize("level", ["novice", "veteran", "ace"])
def test_an_aircraft_that_would_need_a_second_hexside_in_an_edge_hex_must_leave(start, order, level):
    warned = advanced(german(at=start, speed=3)).preview("g", order)["only_exit_next"]
    game = at_the_edge(start, "N", order)
    assert warned
    assert all(leaves for *_, leaves, _ in check(game, Advanced))
    assert immelmann.bot(level, seed=0).choose(game.view("g"), "g").endswith("exit")
