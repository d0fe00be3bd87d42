"""Our rulings on H6, and H9. The article's own sentences are in tests/articles."""

import json

import pytest

import immelmann
from tests.rules.patrol.house_rules import (
    CRITICAL,
    LEFT,
    NO_JAM,
    PILOT_HIT,
    RIGHT,
    TAIL,
    crippled,
    earned,
    escapes_in,
    fly_on,
    mobbed,
)
from tests.rules.patrol.patrols import (
    MISS,
    PASSES,
    edit,
    fire,
    german,
    patrol,
    per_cent,
    straight_on,
)
from tests.sky import seen


def test_shares_are_exact_and_with_two_fatal_sections_hitting_either_shares():
    dice = [1, 1, LEFT, LEFT, 1, 1, RIGHT, 6]
    assert earned(mobbed(dice, {"left": 11, "right": 11}, [PASSES] * 2)) == [19, 17, 0]
    dice = [1, 1, LEFT, LEFT, 1, 1, LEFT, 1, 1, LEFT, LEFT]
    game = mobbed(dice, {"left": 11}, [PASSES], turns=1)
    assert earned(game) == [14, 12, 14]
    assert game.outcome.points["german"] == pytest.approx((14 + 12 + 14 + 3 * 15) / 3)


def test_if_nobody_hit_it_on_the_fatal_turn_those_who_last_hit_it_share():
    game = mobbed([1, 1, LEFT, RIGHT, 1, 1, TAIL, 6], {})
    game.act("resign", aircraft="a")
    assert earned(game) == [19, 17, 0]


def test_under_hidden_damage_the_shares_appear_at_the_end():
    game = mobbed(
        [1, 1, LEFT, LEFT, 1, 1, TAIL, 6], {"left": 11}, [PASSES], variants=["indy-scoring", "hidden-damage"]
    )
    assert earned(game) == [4, 2, 0]
    game.act("resign", side="allied")
    assert earned(game) == [34, 8, 0]


def came_down(dice, variants=("indy-scoring",)):
    game = edit(patrol(turns=1, variants=variants, over="allied"), "g", status="gliding")
    game.play("g", "dive 400 F10")
    per_cent(game, range(1, 76)).play("a", "F6", dice=dice)
    return game


@pytest.mark.parametrize(("dice", "fate"), [([1], "home"), ([2, 1], "home"), ([2, 2], "prisoner")])
def test_evasion_comes_before_the_prisoners_roll(dice, fate):
    game = came_down(dice, ["evasion"])
    assert (seen(game, "g")["fate"], game.record.steps[-1].queue) == (fate, ())


def test_the_higher_average_wins_and_the_host_may_award_points_even_afterwards():
    game = straight_on(patrol(german(), german("h", at=(50, 0)), variants=["indy-scoring"], turns=1))
    assert (game.outcome.winner, game.outcome.points) == (None, {"german": 15, "allied": 15})
    game.act("award", aircraft="g", points=10, reason="Drove him off")
    assert (game.outcome.winner, game.outcome.points["german"]) == ("german", 20)
    assert "Drove him off" in game.view()["log"][-1]["text"]
    with pytest.raises(immelmann.InputError, match="unknown action"):
        patrol().act("award", aircraft="g")


@pytest.mark.parametrize(("turn", "points"), [(3, [14, 12, 0]), (4, [4, 2, 0])])
def test_a_hit_forces_an_escape_that_is_declared_within_two_turns(turn, points):
    game = escapes_in(mobbed([1, 1, LEFT, RIGHT, 1, 1, TAIL, MISS], {}), turn)
    assert earned(game) == points
    game.act("resign", side="allied")
    assert game.view()["pilot_points"]["a"] == 15


def test_a_grave_wound_begins_an_escape_after_that_turns_hits_even_if_he_then_declares_it():
    game = mobbed([*PILOT_HIT, 1, 1, LEFT, MISS, 4], {})
    assert seen(game, "a")["sheet"]["pilot"] == "grave"
    assert earned(escapes_in(game, 2)) == [14, 12, 0]


def test_a_stored_game_that_knows_only_the_last_blows_still_awards_the_escape(tmp_path):
    mobbed([1, 1, LEFT, RIGHT, 1, 1, TAIL, MISS], {}).save(tmp_path / "game.json")
    record = json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))
    del record["steps"][-1]["state"]["planes"]["a"]["sheet"]["hit_in"]
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    assert earned(escapes_in(immelmann.load(tmp_path / "game.json"), 2)) == [14, 12, 0]


@pytest.mark.parametrize(("left", "points"), [(1, [32, 8, 2]), (11, [2, 2, 32])])
def test_later_hits_on_a_glider_share_nothing_unless_they_destroy_it(left, points):
    game = edit(crippled(), "a", sections={"engine": 1, "left": left})
    edit(game, "i", at=(0, -2))
    fly_on(game, lambda: "fire" in game.waiting.values(), i2="F6 target a")
    fire(game, "fire a short", [1, 1, LEFT], "i", [NO_JAM, PASSES])
    assert earned(fly_on(game, lambda: game.outcome)) == points


@pytest.mark.parametrize(("altitude", "points"), [(1000, [4 + 30, 2 + 6, 0]), (5000, [4 + 15, 2 + 15, 0])])
def test_a_critical_that_puts_it_out_of_control_is_the_kill_only_if_that_fall_is_a_crash(altitude, points):
    game = mobbed([1, 1, TAIL, TAIL, 1, 1, LEFT, MISS, 1], {}, [CRITICAL], altitude=altitude)
    fly_on(game, lambda: game.view()["turn"] == 3)
    if seen(game, "a")["status"] == "flying":
        game.act("resign", aircraft="a")
    assert earned(game) == points
