"""Our rulings on H3 and H4. The article's own sentences are in tests/articles."""

import pytest
from msgspec.structs import replace

import immelmann
from immelmann.bots import debrief
from tests.rules.patrol.house_rules import (
    play,
    timed_out,
)
from tests.rules.patrol.patrols import (
    allied,
    arriving,
    duel,
    edit,
    german,
    patrol,
    straight_on,
)
from tests.sky import events, refused, seen


def test_only_submitting_a_readable_path_binds():
    game = patrol(variants=["touch-move"])
    with pytest.raises(immelmann.IllegalOrder):
        game.preview("g", "F7")
    refused(game, "g", "F7 nonsense", "Orders")
    refused(game, "g", "speed 200", "P4")


def test_the_path_is_cut_to_his_fastest_legal_level_move():
    assert timed_out("F20") == ((0, -11), 110, 5000)
    assert timed_out("F2 L F18") == ((-7, -9), 90, 5000)
    assert timed_out("F20", speed=60) == ((0, -8), 80, 5000)


def test_if_he_ends_on_another_he_flies_on():
    assert timed_out("F6", allied(at=(-6, -6), facing="E"))[0] == (0, -7)


def test_late_cards_are_filled_at_random():
    game = patrol(german(at=(0, 2), target="a"), allied(at=(0, 0)), variants=["sixty-seconds"])
    refused(game, "g", "timeout", "H4")
    game.play("g", "tail a")
    game.play("g", "timeout tail-spin loop")
    game.play("a", "timeout")
    assert len(seen(game, "g")["hand"]) == 9 and {"tail-spin", "loop"} < set(seen(game, "g")["hand"])


def test_without_the_house_rule_there_is_no_time_out():
    refused(patrol(), "g", "timeout F6", "Orders")


def stepped(order, *aircraft, variants=("touch-move", "sixty-seconds")):
    game = patrol(*aircraft, variants=variants)
    game.act("step", aircraft="g", order=order)
    return game


def test_a_step_binds_neither_speed_nor_height_nor_a_turn_in_its_last_square():
    game = stepped("speed 80 climb 100 F2 L")
    assert game.view()["sequence"]["flown"] == "F2"
    game.play("g", "speed 60 dive 100 F2 R F5")
    assert (seen(game, "g")["at"], game.view()["sequence"]["flown"]) == ([5, -7], "")
    assert game.preview("a", "F1 L F5")["facing"] == "NW"


def test_what_is_listed_after_a_step_is_what_can_be_typed_after_it():
    free, game = patrol(), stepped("F3 L F1")
    tails = [
        f"{first} F1 {second} F1 {third}"
        for first in ("", "L", "R")
        for second in ("", "L", "R")
        for third in ("", "L", "R")
    ]
    ends = [free.preview("g", f"F3 L F1 {tail}") for tail in tails]
    ends += [
        free.preview("g", f"F3 L F1 {first} barrel-roll {side} 1 {last}")
        for first in ("", "L", "R")
        for side in ("left", "right")
        for last in ("", "L", "R")
    ]
    listed = [game.preview("g", order) for order in game.legal("g", speed=60, altitude=5000)]
    assert {(*each["at"], each["facing"]) for each in listed} == {
        (*each["at"], each["facing"]) for each in ends
    }


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({"order": "F2"}, "must enter a new square"),
        ({"order": "F2 LL F1"}, "turns at most 45"),
        ({"order": "F40"}, "no legal move begins with F40"),
        ({"order": "F3 nonsense"}, "unknown word"),
        ({"order": "F1", "aircraft": "a"}, "not the time for A to move"),
        ({"order": "F3", "aircraft": "x"}, "unknown aircraft"),
        ({}, "order"),
    ],
)
def test_a_bad_step_is_refused_and_binds_nobody(details, words):
    game = stepped("F2")
    before = game.view("g")
    with pytest.raises((immelmann.IllegalOrder, immelmann.InputError), match=words):
        game.act("step", **{"aircraft": "g"} | details)
    assert game.view("g") == before


def test_an_illegal_move_may_be_routed_afresh_but_no_step_may_put_its_square_out_of_reach():
    game = stepped("F3", german(max_dive=0))
    game.play("g", "F3 LL F3")
    with pytest.raises(immelmann.IllegalOrder, match="no legal move begins"):
        game.act("step", aircraft="g", order="F1 R F5")
    game.play("g", "barrel-roll left 3")
    assert seen(game, "g")["at"] == [-3, -3]


@pytest.mark.parametrize("level", ["novice", "veteran"])
def test_steps_outlast_saving_and_a_bot_can_finish_them(level, tmp_path):
    stepped("dive 900 F4 L F11").save(tmp_path / "game.json")
    game = immelmann.load(tmp_path / "game.json")
    order = immelmann.bot(level, seed=1).choose(game.view("g"), "g")
    game.play("g", order)
    assert "F4 L F1" in order and not events(game, "bound")


@pytest.mark.parametrize(("path", "end"), [("", [0, -10]), ("F7", [0, -7])])
def test_a_late_glider_loses_the_least_height(path, end):
    game = edit(patrol(variants=["sixty-seconds"]), "g", status="gliding")
    game.play("g", f"timeout {path}")
    assert (seen(game, "g")["at"], seen(game, "g")["altitude"]) == (end, 4600)


def test_a_finished_path_keeps_its_escape_and_avoids_a_height_that_is_taken():
    game = patrol(arriving(allied, "a", (0, -10), "E", altitude=4800), german(), variants=["sixty-seconds"])
    play(game, "a: F6", "g: timeout finished speed 60 dive 400 F10 escape")
    assert [seen(game, "g")[key] for key in ("at", "altitude", "escaping")] == [[0, -10], 4750, True]


@pytest.mark.parametrize(("card", "verdict"), [("loop", "matched"), ("barrel-roll", "shaken off")])
def test_a_late_quarry_flies_straight_and_his_hidden_card_still_decides_the_match(card, verdict):
    game = play(duel(card, variants=["sixty-seconds"]), "a: timeout")
    assert (seen(game, "a")["at"], seen(game, "a")["facing"]) == ([0, -3], "N")
    assert f"shows the {card}" in events(game, "maneuver")[0]["text"]
    assert events(play(game, "g: straight"), "duel")[0]["data"]["verdict"] == verdict
    assert game.preview("a", "climb 200 F3")["altitude"] == 5200


@pytest.mark.parametrize(("card", "verdict"), [("loop 1", "reversed"), ("dive", "matched")])
def test_a_late_tailer_matches_by_his_hand_unless_he_owed_a_copy(card, verdict):
    game = play(duel(card.split()[0], variants=["sixty-seconds"]), f"a: {card}", "g: timeout")
    assert events(game, "duel")[0]["data"]["verdict"] == verdict


def test_a_late_wingman_flies_straight_and_so_breaks():
    game = patrol(german("lead"), german("wing", at=(1, 2)), variants=["indy"], dice=[6, 6, 1, 1])
    play(game, "wing: formation lead", "lead: loop 1", "wing: timeout")
    assert (seen(game, "wing")["at"], len(events(game, "break"))) == ([1, -1], 1)


def test_a_time_out_after_a_head_on_pass_does_not_fly_the_card_picked():
    game = patrol(german(), allied(), variants=["sixty-seconds"])
    edit(edit(straight_on(game, g="F6"), "g", head_on="a"), "a", head_on="g")
    last = game.record.steps[-1]
    game.record.steps[-1] = replace(last, state=replace(last.state, hidden={"g": "turn-left", "a": "climb"}))
    play(game, *(f"{each}: timeout" for each in game.view()["order_of_movement"]))
    assert [seen(game, each)[key] for each in "ga" for key in ("facing", "altitude")] == ["N", 5000] * 2


def test_the_debrief_judges_a_move_that_was_stepped_from_where_it_began():
    def costs(steps):
        game = patrol(allied(at=(0, 0)), german(at=(0, 3)), variants=["touch-move"], turns=1)
        game.play("a", "F6")
        for order in steps:
            game.act("step", aircraft="g", order=order)
        game.play("g", "F1 L F1 L F4")
        return [each | {"step": None} for each in debrief.costliest(game, ["g"])]

    assert costs(["F1", "F1 L F1 L F4"]) == costs([]) != []
