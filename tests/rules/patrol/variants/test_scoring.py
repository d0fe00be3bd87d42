"""H6 and H9."""

import pytest

import immelmann
from tests.rules.patrol.patrols import (
    PASSES,
    UNARMED,
    allied,
    arriving,
    edit,
    fire,
    german,
    patrol,
    per_cent,
    straight_on,
)
from tests.sky import seen

LEFT, TAIL, CENTRE, RIGHT = 1, 3, 4, 5
CRITICAL = range(1, 6)


def earned(game):
    """By the Germans, apart from their own survival."""
    view = game.view()
    rows = [row for row in view["score_sheet"] if not row["reason"].startswith("Survived")]
    return [sum(row["points"] for row in rows if row["pilot"] == each) for each in "ghi"]


def mobbed(dice, sections, rolls=(), variants=("indy-scoring",), **more):
    """Three fire on one tail from 200 ft. A 1 scores two hits and a 3 five; for `h`, a 1 scores one."""
    chasers = (
        arriving(german, "g", (0, 2)),
        arriving(german, "h", (2, 2), "NW", deck_guns=1),
        arriving(german, "i", (-2, 2), "NE"),
    )
    victim = arriving(allied, "a", (0, 0), sections=sections, **UNARMED)
    game = straight_on(
        patrol(victim, *chasers, allied("b"), variants=variants, **more),
        **dict.fromkeys("ghi", "F6 target a"),
    )
    game.play("g", "fire a")
    game.play("h", "fire a")
    return fire(game, "fire a", dice, "i", [*[range(11, 101)] * 5, *rolls])


def test_the_worked_example_five_and_one_on_the_fatal_wing_and_two_on_the_tail():
    dice = [1, 3, *[LEFT] * 5, 1, 1, LEFT, 1, 1, TAIL, TAIL]
    assert earned(mobbed(dice, {"left": 6}, [PASSES, PASSES])) == [25, 17, 10]


def test_shares_are_exact_and_with_two_fatal_sections_hitting_either_shares():
    dice = [1, 1, LEFT, LEFT, 1, 1, RIGHT, 6]
    assert earned(mobbed(dice, {"left": 11, "right": 11}, [PASSES] * 2)) == [19, 17, 0]
    dice = [1, 1, LEFT, LEFT, 1, 1, LEFT, 1, 1, LEFT, LEFT]
    game = mobbed(dice, {"left": 11}, [PASSES], turns=1)
    assert earned(game) == [14, 12, 14]
    assert game.outcome.points["german"] == pytest.approx((14 + 12 + 14 + 3 * 15) / 3)


PILOT_HIT = [1, 1, CENTRE, TAIL, 1, 1]


def test_when_the_pilot_is_killed_another_who_hit_the_pilot_shares():
    dice = [*PILOT_HIT, 1, 1, CENTRE, 1, 1, 1, 1, RIGHT, RIGHT, 5]
    assert earned(mobbed(dice, {}, [PASSES] * 2)) == [19, 17, 10]


def test_when_the_pilot_is_killed_one_who_destroyed_a_section_shares():
    dice = [*PILOT_HIT, 1, 1, LEFT, 1, 1, RIGHT, RIGHT, 6]
    assert earned(mobbed(dice, {"left": 11}, [PASSES] * 2)) == [19, 17, 10]


def test_when_the_pilot_is_killed_one_whose_critical_would_have_killed_shares():
    game = patrol(
        arriving(allied, "a", (0, 0), **UNARMED),
        arriving(german, "g", (0, 2)),
        arriving(german, "h", (0, -2), "S"),
        german("i", at=(70, 0)),
        variants=["indy-scoring"],
    )
    straight_on(game, g="F6 target a", h="F6 target a").play("g", "fire a")
    fire(game, "fire a", [*PILOT_HIT, 1, 1, 3, 3, 6, 1], "h", [*[PASSES] * 4, CRITICAL])
    assert earned(game) == [19, 19, 0]


def test_a_pilot_hit_that_did_not_kill_is_only_an_assist():
    dice = [*PILOT_HIT, 1, 1, LEFT, 6, 1]
    assert earned(mobbed(dice, {"left": 11}, [PASSES])) == [10, 32, 0]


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


@pytest.mark.parametrize(("wait", "points"), [(1, [9, 7, 0]), (2, [4, 2, 0])])
def test_an_escape_is_forced_by_those_who_last_hit_it_from_two_turns_before(wait, points):
    game = mobbed([1, 1, LEFT, RIGHT, 1, 1, TAIL, 6], {})
    while seen(game, "a")["status"] == "flying":
        aircraft, kind = next(iter(game.waiting.items()))
        escapes = aircraft == "a" and game.view()["turn"] == 2 + wait
        game.play(aircraft, {"declare": "none", "fire": "hold", "move": "F6" + " escape" * escapes}[kind])
    assert earned(game) == points
    game.act("resign", side="allied")
    assert game.view()["pilot_points"]["a"] == 15


def came_down(dice, variants=("indy-scoring",)):
    game = edit(patrol(turns=1, variants=variants, over="allied"), "g", status="gliding")
    game.play("g", "dive 400 F10")
    per_cent(game, range(1, 76)).play("a", "F6", dice=dice)
    return game


def test_survival_scores_15_10_and_5():
    assert came_down([2]).view()["pilot_points"] == {"g": 5, "a": 15}
    assert came_down([1]).view()["pilot_points"] == {"g": 10, "a": 15}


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
