"""C3 and C8-C12."""

import pytest

from tests.rules.circus.sorties import (
    FAILS,
    SIGHTS,
    UNHURT,
    allied,
    facing_off,
    field,
    german,
    hold_fire,
    shot,
    sortie,
    turn,
)
from tests.sky import events, guns, refused, seen


def test_sighting_is_at_once_within_four_hexes_and_one_level():
    for altitude, sighted in [(5000, ["a"]), (6000, ["a"]), (7000, [])]:
        game = sortie(german(), allied(at=(21, 24), altitude=altitude))
        assert seen(game, "g")["sighted"] == sighted
        assert not game.record.steps[0].rolls


@pytest.mark.parametrize("distance", [5, 12])
def test_further_off_each_rolls_for_itself_and_sights_on_one_to_four(distance):
    game = facing_off(distance, dice=[4, 5])
    assert (seen(game, "g")["sighted"], seen(game, "a")["sighted"]) == (["a"], [])


def test_a_sighting_lasts_while_within_twelve_hexes():
    assert not facing_off(13).record.steps[0].rolls
    game = facing_off(12, "A", firer={"speed": 5}, target={"speed": 5})
    turn(game, g="5A", a="5A")
    assert seen(game, "g")["sighted"] == ["a"] and not game.record.steps[-1].rolls
    turn(game, g="RS 1 4A", a="5A")
    assert seen(game, "g")["sighted"] == []


def between_two(**ratings):
    """The Allied two-seater heads south, with one German ahead of it and another behind it."""
    two_seater = allied(at=(21, 25), rear_gun="ring", **ratings)
    return sortie(german(), german("h", at=(21, 22), facing="D"), two_seater)


def test_only_a_gun_that_has_not_fired_may_return_fire():
    game = between_two()
    for aircraft, order in [("a", "fire g"), ("g", "fire a"), ("h", "fire a")]:
        game.play(aircraft, order)
    assert (game.waiting, list(game.legal("a"))) == ({"a": "fire"}, ["fire rear h", "hold"])
    assert "already fired" in refused(game, "a", "fire g", "C2")
    game.play("a", "fire rear h", dice=[6] * 4)
    fired = [(each["aircraft"], each["data"]["gun"]) for each in events(game, "shot")]
    assert fired == [("g", "front"), ("h", "front"), ("a", "front"), ("a", "rear")]
    assert seen(game, "a")["ammo"] == {"front": 9, "rear": 9}


def test_fire_is_returned_only_at_an_attacker_and_is_not_itself_answered():
    game = between_two()
    for aircraft, order in [("a", "hold"), ("g", "hold"), ("h", "fire a")]:
        game.play(aircraft, order)
    assert "only at an attacker" in refused(game, "a", "fire g", "C2")
    game.play("a", "fire rear h", dice=[6, 6])
    assert set(game.waiting.values()) == {"plot"}


def test_nobody_is_asked_again_if_every_gun_that_bears_has_fired():
    game = facing_off(3, target={"guns": "twin"})
    game.play("a", "fire g")
    game.play("g", "fire a", dice=[6, 6])
    assert set(game.waiting.values()) == {"plot"}


def test_a_preview_warns_of_the_fire_that_may_be_returned():
    game = facing_off(6, target={"guns": "twin"}, dice=[SIGHTS, FAILS])
    assert not game.preview("g", "hold")["exposed_to"]
    assert guns(game.preview("g", "fire a")["exposed_to"]) == [("a", "front", "g")]
    game = between_two()
    for aircraft, order in [("a", "fire g"), ("g", "hold"), ("h", "fire a")]:
        game.play(aircraft, order)
    assert guns(game.preview("a", "hold")["exposed_to"]) == [("g", "front", "a"), ("h", "front", "a")]


def test_the_rear_fields():
    wedge = {(21, 21)} | {(c, r) for c in (20, 22) for r in (18, 19, 20)}
    wedge |= {(c, r) for c in (19, 23) for r in (19, 20)} | {(18, 19), (24, 19)}
    beam = {(19, 18), (23, 18)} | {(c, r) for c in (18, 24) for r in (17, 18)}
    assert field(guns="none", rear_gun="swivel") == wedge
    assert field(guns="none", rear_gun="ring") == wedge | beam


def test_fire_through_a_corner_is_crossing():
    game = sortie(german(guns="none", rear_gun="ring"), allied(at=(22, 29), facing="A"))
    assert shot(game, "fire rear a")["aspect"] == "crossing"


@pytest.mark.parametrize(("thrown", "hits"), [(1, 5), (2, 2), (3, 1), (4, 0), (5, 0), (6, 0)])
def test_a_modified_six_misses(thrown, hits):
    game = facing_off(2, "B")
    game.play("g", "fire a", dice=[thrown, UNHURT])
    assert seen(game, "a")["hits"] == hits


@pytest.mark.parametrize(
    ("mount", "distance", "by_die"),
    [
        ("twin", 1, [6, 5, 4, 3, 2, 0]),
        ("twin", 5, [4, 3, 2, 1, 0, 0]),
        ("twin", 8, [2, 1, 0, 0, 0, 0]),
        ("single", 1, [3, 3, 2, 2, 1, 0]),
        ("single", 6, [2, 1, 1, 0, 0, 0]),
    ],
)
def test_hits(mount, distance, by_die):
    odds = shot(facing_off(distance, firer={"guns": mount}))["odds"]
    assert odds == [by_die.count(hits) / 6 for hits in range(by_die[0] + 1)]


def test_a_dead_observer_silences_the_rear_gun():
    game = facing_off(3, "A", target={"rear_gun": "ring"}, firer={"speed": 4})
    game.play("a", "hold")
    game.play("g", "fire a", dice=[4, UNHURT, 1])
    game.play("a", "hold")
    turn(game, g="IS 2 6A", a="RS 3 6A")
    assert game.waiting == {"g": "fire"}


def test_damage_is_lost_speed_and_under_the_minimum_is_down():
    game = facing_off(1)
    game.play("g", "fire a", dice=[1, UNHURT])
    after = seen(game, "a")
    assert (after["speed"], after["ratings"]["max_speed"], after["status"]) == (4, 4, "flying")
    game = facing_off(1, target={"hits": 2})
    game.play("g", "fire a", dice=[1, UNHURT])
    assert game.outcome.points == {"german": 5 + 10, "allied": 0}


def in_line(**firer):
    return facing_off(2, "A", firer={"speed": 4} | firer, target={"speed": 4})


def test_a_drum_reloads_for_two_turns_after_every_third_burst():
    game, asked = in_line(drum=True), []
    for _ in range(6):
        asked.append(game.waiting.get("g") == "fire")
        if asked[-1]:
            game.play("g", "fire a", dice=[6])
        turn(game)
    assert asked == [True, True, True, False, False, True]
    assert seen(game, "g")["ammo"]["front"] == 6


def test_an_empty_gun_is_still_asked_so_that_it_stays_secret():
    game = in_line(ammo=0)
    assert game.view("a") == in_line().view("a")
    assert list(game.legal("g")) == ["hold"]
    refused(game, "g", "fire a", "C12")


def test_one_more_sighting_and_fire_follow_the_last_move():
    game = facing_off(2, "A", firer={"speed": 4}, target={"speed": 4}, turns=1)
    turn(game)
    assert (game.waiting, game.view()["turn"]) == ({"g": "fire"}, 1)
    hold_fire(game)
    assert game.outcome


def test_a_man_whom_one_burst_has_killed_is_not_called_unhurt_by_the_next():
    target = allied(at=(21, 25), guns="none")
    game = sortie(german(), german("h", at=(21, 22), facing="D"), target)
    game.play("g", "fire a")
    game.play("h", "fire a", dice=[1, 1, 1, UNHURT])
    assert [each["text"] for each in events(game, "crew")] == [
        "A's pilot is killed.",
        "A's pilot is already dead.",
    ]
