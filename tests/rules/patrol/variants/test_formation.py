"""H1, sentence by sentence."""

import pytest

from tests.rules.patrol.patrols import HAND, UNARMED, allied, edit, german, patrol, straight_on
from tests.sky import events, refused, seen


def flight(*others, leader=None, **wingman):
    aircraft = german("lead", **leader or {}), german("wing", **{"at": (1, 2)} | wingman)
    return patrol(*aircraft, *others, variants=["formation"], dice=[6, 6, 1, 1])


def formed(*others, **more):
    game = flight(*others, **more)
    game.play("wing", "formation lead")
    return game


@pytest.mark.parametrize(
    ("at", "altitude", "facing", "may"),
    [
        ((0, 5), 5000, "N", True),
        ((3, 3), 5200, "W", True),
        ((0, 5), 5050, "N", False),
        ((3, 2), 5000, "N", False),
        ((0, 1), 5150, "N", False),
    ],
)
def test_a_wingman_takes_a_tailing_position_out_to_500_ft_and_need_not_face_his_leader(
    at, altitude, facing, may
):
    assert (flight(at=at, altitude=altitude, facing=facing).waiting == {"wing": "declare"}) == may


def test_he_declares_before_the_roll_and_does_not_roll():
    assert not events(flight(), "initiative")
    assert [each["aircraft"] for each in events(formed(), "initiative")] == ["lead", "a"]


def test_the_leader_maneuvers_the_wingman_repeats_and_then_each_finishes():
    game = formed()
    game.play("lead", "bank-left")
    straight_on(game, lead="climb 200 F3", wing="climb 200 F3")
    flown = [(each["kind"], each["aircraft"]) for each in game.view()["log"] if "path" in each["data"]]
    assert flown[:4] == [("maneuver", "lead"), ("maneuver", "wing"), ("move", "lead"), ("move", "wing")]
    assert (seen(game, "wing")["at"], game.waiting) == ([-4, -4], {"wing": "declare"})


def test_he_repeats_it_at_the_same_size_and_side():
    game = formed()
    game.play("lead", "barrel-roll left 2")
    for order in ("barrel-roll left 1", "barrel-roll right 2", "straight"):
        refused(game, "wing", order, "H1")


def test_bar_a_he_may_not_be_tailing():
    game = flight(allied(at=(1, 1)), target="a")
    game.play("wing", "tail a")
    assert set(game.waiting.values()) == {"cards"}


def test_bar_b_he_stays_in_formation_but_may_not_fire_on_his_leaders_quarry():
    game = flight(allied(at=(0, -2), **UNARMED), leader={"target": "a"}, at=(1, 1))
    for aircraft, order in [
        ("lead", "tail a"),
        ("wing", "formation lead"),
        ("a", "straight"),
        ("lead", HAND),
        ("lead", "straight"),
        ("a", "F3"),
        ("lead", "F3"),
    ]:
        game.play(aircraft, order)
    refused(game, "wing", "F3 target a", "H1")
    game.play("wing", "F3")
    assert seen(game, "wing")["leader"] == "lead"


def test_bar_c_he_broke_from_that_leader_last_turn_and_not_declaring_again_is_breaking():
    game = formed()
    game.play("lead", "straight")
    straight_on(game).play("wing", "none")
    assert "declare" not in straight_on(game).waiting.values()
    assert straight_on(game).waiting == {"wing": "declare"}


def test_bar_d_one_who_cannot_repeat_the_maneuver_breaks_and_moves_freely_after_the_formation():
    game = flight(german("third", at=(-1, 2)))
    edit(game, "wing", criticals=("no fancy",)).play("wing", "formation lead")
    game.play("third", "formation lead")
    game.play("lead", "immelmann")
    assert game.view()["order_of_movement"][:3] == ["lead", "third", "wing"]
    straight_on(game, wing="loop 2")
    assert seen(game, "wing")["broke"] == {"lead": 1}


def test_bar_e_he_has_rolled():
    game = flight()
    game.play("wing", "none", dice=[1, 1, 1, 1])
    while "wing" not in game.waiting:
        game.play(next(iter(game.waiting)), "F6")
    refused(game, "wing", "formation lead", "Orders")
    assert "wing" in [each["aircraft"] for each in events(game, "initiative")]


def test_he_breaks_if_he_ends_outside_the_zone():
    game = formed()
    game.play("lead", "straight")
    game.play("lead", "F3")
    assert (
        game.preview("wing", "F1 R F2")["breaks_formation"]
        and not game.preview("wing", "F3")["breaks_formation"]
    )
    assert seen(straight_on(game, wing="F1 R F2"), "wing")["broke"] == {"lead": 1}


def test_nobody_follows_a_wingman_or_follows_while_leading_or_tailed():
    game = formed(german("third", at=(1, 4)))
    assert list(game.legal("third")) == ["formation lead", "none"]
    game = patrol(
        german("third", at=(0, 7)), german("wing", at=(0, 3)), german("lead"), variants=["formation"]
    )
    game.play("third", "formation wing")
    assert "declare" not in game.waiting.values()
    game = flight(allied(at=(1, 4), target="wing"))
    game.play("a", "tail wing")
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
