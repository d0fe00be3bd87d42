"""Our rulings on H1. The article's own sentences are in tests/articles."""

import pytest

import immelmann
from tests.rules.patrol.house_rules import (
    flight,
    formed,
    play,
    tailed_wingman,
)
from tests.rules.patrol.patrols import (
    HAND,
    allied,
    german,
    patrol,
)
from tests.sky import events, refused, seen


def test_he_repeats_it_at_the_same_size_and_side():
    game = formed()
    game.play("lead", "barrel-roll left 2")
    for order in ("barrel-roll left 1", "barrel-roll right 2", "straight"):
        refused(game, "wing", order, "H1")


def test_nobody_follows_a_wingman_or_follows_while_leading():
    game = formed(german("third", at=(1, 4)))
    assert list(game.legal("third")) == ["formation lead", "none"]
    game = patrol(
        german("third", at=(0, 7)), german("wing", at=(0, 3)), german("lead"), variants=["formation"]
    )
    game.play("third", "formation wing")
    assert "declare" not in game.waiting.values()


def test_a_tailed_leaders_wingmen_fly_and_finish_before_his_tailer():
    game = flight(allied(at=(0, 2), target="lead"))
    for aircraft, order in [
        ("a", "tail lead"),
        ("wing", "formation lead"),
        ("lead", "straight"),
        ("a", HAND),
    ]:
        game.play(aircraft, order)
    assert [each["aircraft"] for each in events(game, "maneuver")] == ["lead", "wing"]
    assert game.view()["order_of_movement"] == ["lead", "wing", "a"]


def test_a_tailed_wingman_whose_card_is_another_maneuver_flies_it_and_breaks():
    game = play(tailed_wingman("bank-right"), "lead: bank-left")
    assert [each["data"]["card"] for each in events(game, "maneuver")] == ["bank-left", "bank-right"]
    assert events(game, "break")[0]["text"] == "Wing does not repeat the bank-left, and breaks formation."
    play(game, "a: bank-right", "lead: F3", "wing: F1 L F2", "a: F3")
    assert (seen(game, "wing")["leader"], seen(game, "wing")["broke"]) == (None, {"lead": 1})


@pytest.mark.parametrize(("size", "breaks"), [(1, False), (2, True)])
def test_a_tailed_wingman_chooses_his_cards_size_and_is_told_if_it_breaks_formation(size, breaks):
    game = play(tailed_wingman("loop"), "lead: loop 1")
    assert game.preview("wing", f"loop {size}")["breaks_formation"] == breaks
    assert bool(events(play(game, f"wing: loop {size}"), "break")) == breaks


def test_a_wingmans_reversed_tailer_finishes_before_the_formation():
    game = play(tailed_wingman("stall"), "lead: stall", "wing: stall", "a: straight")
    assert (game.view()["order_of_movement"], game.waiting) == (["a", "lead", "wing"], {"a": "move"})


def test_a_ring_through_a_wingman_drops_a_tailer_though_the_wingmans_link_is_the_longest():
    """Each faces the next. `g0` follows `g1` at 400 ft, and the longest tail is `a4`'s, at 300."""
    ring = [
        german("g0", at=(0, 0), facing="NW"),
        german("g1", at=(0, -4), facing="NE", target="a2"),
        allied("a2", at=(1, -5), facing="E", target="g3"),
        german("g3", at=(2, -5), facing="SE", target="a4"),
        allied("a4", at=(3, -4), facing="S", target="g5"),
        german("g5", at=(3, -1), facing="SW", target="a6"),
        allied("a6", at=(2, 0), facing="W", target="g0"),
    ]
    game = patrol(*ring, variants=["formation"])
    play(game, *(f"{each['id']}: tail {each['target']}" for each in ring[1:]), "g0: formation g1")
    assert [each["aircraft"] for each in events(game, "ring")] == ["a4"]
    assert game.view()["order_of_movement"] == ["a4", "g3", "a2", "g1", "g0", "a6", "g5"]


@pytest.mark.parametrize("level", ["novice", "veteran"])
def test_bots_fly_out_a_turn_with_a_tailed_wingman(level):
    game = flight(allied(at=(1, 4), target="wing"))
    play(game, "a: tail wing", "wing: formation lead")
    pilot = immelmann.bot(level, seed=1)
    while game.waiting and game.view()["turn"] == 1:
        aircraft = next(iter(game.waiting))
        game.play(aircraft, pilot.choose(game.view(aircraft), aircraft))
    assert [each["aircraft"] for each in events(game, "maneuver")] == ["lead", "wing", "a"]
