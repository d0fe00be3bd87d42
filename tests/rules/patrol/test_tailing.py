"""P16."""

import pytest

from tests.rules.patrol.patrols import (
    HAND,
    MISS,
    allied,
    duel,
    fire,
    german,
    in_order,
    lined_up,
    patrol,
    straight_on,
)
from tests.sky import events, play_out, refused, seen


@pytest.mark.parametrize(
    ("at", "altitude", "facing", "cards"),
    [
        ((0, 1), 5000, "N", 8),
        ((0, 1), 5100, "N", 9),
        ((0, 3), 5000, "N", 10),
        ((2, 2), 4850, "NW", 11),
        ((0, 1), 5200, "N", None),
        ((0, 4), 5050, "N", None),
        ((3, 2), 5000, "NW", None),
        ((0, 2), 5000, "E", None),
    ],
)
def test_who_may_tail_and_with_how_many_cards(at, altitude, facing, cards):
    game = patrol(german(at=at, altitude=altitude, facing=facing, target="a"), allied(at=(0, 0)))
    assert (game.preview("g", "tail a")["cards"] if game.waiting == {"g": "declare"} else None) == cards


def test_he_may_tail_only_his_own_target_fired_on_or_not():
    assert "declare" not in patrol(german(at=(0, 2)), allied(at=(0, 0))).waiting.values()
    assert lined_up((0, -2), firer={"ammo": {"deck": 0}}).waiting == {"g": "declare"}


def test_the_cards_are_picked_together_and_in_secret_and_the_tailer_does_not_roll():
    games = [patrol(german(at=(0, 2), target="a"), allied(at=(0, 0))) for _ in range(2)]
    for game, card in zip(games, ["stall", "split s"], strict=True):
        game.play("g", "tail a")
        assert game.waiting == {"g": "cards", "a": "cards"}
        game.play("a", card)
    assert games[0].view("g") == games[1].view("g")
    assert [each["aircraft"] for each in events(game, "initiative")] == ["a"]
    refused(game, "g", "stall loop", "P16")
    refused(game, "a", "stall loop", "P16")
    assert {"stall", "loop", "circle"} <= set(next(game.legal("g")).split())
    game.play("g", HAND)
    assert "hand" not in game.view("a")["aircraft"]["g"] and len(seen(game, "g")["hand"]) == 9


def test_each_must_hold_a_card_that_he_can_fly():
    low = {"altitude": 100, "climb": [0] * 4}
    game = patrol(german(at=(0, 1), target="a", **low), allied(at=(0, 0), **low))
    game.play("g", "tail a")
    refused(game, "a", "split-s", "P16")
    assert not {"climb", "dive", "split-s", "tail-spin", "falling-leaf"} & set(game.legal("a"))


def test_a_matched_tailer_may_lead_in_fire_one_column_up_and_tail_again():
    game = duel("bank-left")
    assert (game.waiting, seen(game, "a")["at"]) == ({"g": "maneuver"}, [-2, -3])
    refused(game, "g", "F3 bank-left", "P16")
    refused(game, "g", "wingover left", "P16")
    game.play("g", "F2 bank-left")
    assert game.waiting == {"a": "move"}
    straight_on(game, g="F1 target a")
    assert game.preview("g", "fire a")["shots"][0]["column"] == "K"
    assert fire(game, "fire a", [MISS]).waiting == {"g": "declare"}


def test_one_shaken_off_may_not_lead_in_or_fire_on_his_quarry():
    game = duel("barrel-roll")
    game.play("a", "barrel-roll left 1")
    refused(game, "g", "F1 straight", "P16")
    game.play("g", "straight")
    game.play("a", "speed 80 F6")
    refused(game, "g", "F3 target a", "P16")
    game.play("g", "F3")
    assert "declare" not in game.waiting.values()


@pytest.mark.parametrize(
    ("card", "flown", "answer", "verdict"),
    [
        ("stall", "stall", "stall", "matched"),
        ("stall", "stall", "straight", "reversed"),
        ("stall", "stall", "F1 stall", "reversed"),
        ("loop", "loop 2", "loop 3", "matched"),
        ("loop", "loop 2", "loop 1", "reversed"),
        ("circle", "circle left", "straight", "reversed"),
    ],
)
def test_a_reversal_must_be_copied_at_once(card, flown, answer, verdict):
    game = duel(card)
    game.play("a", flown)
    assert game.preview("g", answer)["verdict"] == verdict
    game.play("g", answer)
    assert game.waiting == {"g" if verdict == "reversed" else "a": "move"}


@pytest.mark.parametrize(
    ("card", "flown", "altitude", "least", "most"),
    [
        ("straight", None, 5000, -50, 50),
        ("bank-right", None, 5000, -50, 50),
        ("turn-left", None, 5000, -100, 100),
        ("climb", None, 5000, 200, 200),
        ("climb", None, 10_000, 100, 150),
        ("dive", "dive", 5000, -1350, -400),
        ("circle", "circle left", 5000, -100, 100),
        ("stall", "stall", 5000, -1350, 100),
        ("stall", "stall", 10_000, -1350, 50),
        ("loop", "loop 1", 5000, -100, 100),
        ("wingover", "wingover right", 5000, -100, 50),
        ("immelmann", None, 5000, -200, 200),
        ("split-s", "split-s 400 SW", 5000, -1350, -400),
        ("tail-spin", "tail-spin 500 N", 5000, -1350, -500),
        ("barrel-roll", "barrel-roll left 2", 5000, -100, 100),
        ("falling-leaf", "falling-leaf left 1", 5000, -1350, -200),
    ],
)
def test_a_cards_height_limits_bind_the_whole_move(card, flown, altitude, least, most):
    game = duel(card, tailer={"altitude": altitude}, quarry={"altitude": altitude})
    if flown:
        game.play("a", flown)
    game.play("g", "stall")
    if "g" in game.waiting:
        game.play("g", "F1")
    rises = {each["altitude"] - altitude for each in game.moves("a").controls() if "refusal" not in each}
    assert (min(rises), max(rises)) == (least, most)


def chain():
    """b tails g, which tails a."""
    game = patrol(german(at=(0, 2), target="a"), allied(at=(0, 0)), allied("b", at=(0, 4), target="g"))
    game.play("g", "tail a")
    game.play("b", "tail g")
    return game


def test_in_a_chain_the_middle_one_is_asked_twice_and_flies_his_hidden_card():
    game = chain()
    for aircraft, order in [("a", "straight"), ("g", "bank-left"), ("b", HAND)]:
        game.play(aircraft, order)
    assert game.waiting == {"g": "cards"}
    game.play("g", HAND)
    assert list(game.legal("g")) == ["bank-left"]
    game.play("g", "bank-left")
    game.play("b", "F1 bank-left")
    assert game.view()["order_of_movement"] == ["a", "g", "b"]
    assert game.view()["sequence"]["matched"] == ["g", "b"]


def test_a_reversed_tailer_and_all_behind_him_finish_before_his_quarry():
    game = chain()
    for aircraft, order in [
        ("a", "stall"),
        ("g", "straight"),
        ("b", HAND),
        ("g", HAND),
        ("a", "stall"),
        ("g", "straight"),
        ("b", "straight"),
    ]:
        game.play(aircraft, order)
    assert game.view()["order_of_movement"] == ["g", "b", "a"]


def test_of_several_tailers_the_one_that_moved_last_goes_first():
    game = patrol(
        allied(at=(0, 0)), german(at=(0, 2), ammo={"deck": 0}), german("h", at=(1, 3), ammo={"deck": 0})
    )
    straight_on(game, g="F6 target a", h="F6 target a")
    game.play("g", "tail a")
    game.play("h", "tail a")
    assert game.view()["order_of_movement"] == ["a", "h", "g"]


def test_a_ring_is_broken_by_dropping_the_longest_range_tailer():
    corners = [
        ((0, 3), "N"),
        ((0, 0), "NE"),
        ((2, -2), "E"),
        ((4, -2), "SE"),
        ((6, 0), "S"),
        ((6, 3), "SW"),
        ((4, 5), "W"),
        ((2, 5), "NW"),
    ]
    ring = [
        (german, allied)[n % 2](f"p{n}", *place, target=f"p{(n + 1) % 8}", altitude=5000 + 50 * (n == 5))
        for n, place in enumerate(corners)
    ]
    game = patrol(*ring)
    for n in range(8):
        game.play(f"p{n}", f"tail p{(n + 1) % 8}")
    assert [each["aircraft"] for each in events(game, "ring")] == ["p4"]


def head_on(squares=2):
    game = lined_up((0, -squares), "S", target={"deck_guns": 2})
    game.play("a", "fire g")
    return fire(game, "fire a", [MISS, MISS, *in_order(2)])


@pytest.mark.parametrize(
    ("one", "other", "collide"),
    [
        ("stall", "stall", True),
        ("bank-left", "bank-right", True),
        ("wingover right", "wingover left", True),
        ("bank-left", "bank-left", False),
        ("wingover left", "wingover left", False),
        ("bank-left", "turn-right", False),
    ],
)
def test_after_a_head_on_pass_the_same_or_mirrored_cards_collide(one, other, collide):
    game = head_on()
    refused(game, "g", "circle", "P16")
    game.play("g", one)
    game.play("a", other)
    assert [seen(game, each)["status"] == "down" for each in "ga"] == [collide] * 2


def test_the_head_on_card_opens_the_move_under_its_height_limits():
    assert "cards" not in head_on(3).waiting.values()
    game = head_on()
    game.play("g", "stall")
    game.play("a", "bank-left")
    refused(game, "a", "F6", "P16")
    refused(game, "a", "climb 100 bank-left F3", "P6")
    assert all(" bank-left" in order for order in game.legal("a"))


@pytest.mark.parametrize("leaver", "gab")
def test_a_chain_flies_on_when_one_of_it_resigns(leaver):
    for picks in (0, 3):
        game = patrol(
            german(at=(0, 2), target="a"),
            allied(at=(0, 0)),
            allied("b", at=(0, 4), target="g"),
            german("h", at=(50, 0)),
            turns=1,
        )
        for aircraft, order in [
            ("g", "tail a"),
            ("b", "tail g"),
            ("a", "loop"),
            ("g", "stall"),
            ("b", HAND),
            ("g", HAND),
        ][: 3 + picks]:
            game.play(aircraft, order)
        game.act("resign", aircraft=leaver)
        assert {each["aircraft"] for each in events(play_out(game), "move")} == set("gabh") - {leaver}
