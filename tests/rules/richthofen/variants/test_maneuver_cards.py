"""M1-M6."""

import json
from collections import Counter
from fractions import Fraction

import pytest

import immelmann
from tests.rules.richthofen.enumerator import Enumerator
from tests.rules.richthofen.test_legal import cases, check
from tests.rules.richthofen.variants.dealing import attacked, dealt, hand, hold_fire, holding, played
from tests.rules.richthofen.variants.enumerators import CARDS, FiveSeconds, overshooting, with_card
from tests.sky import MISS, TWO_SEATER, allied, dice, events, fight, german, guns, play_out, refused, seen


def pup_attacked(seed):
    """Turner's example, with the aircraft as the charts give them."""
    start = {"facing": "N", "altitude": 2000}
    aircraft = [
        {"id": "g", "type": "Albatros D.II", "side": "german", "at": [21, 29], **start},
        {"id": "a", "type": "Sopwith Pup", "side": "allied", "at": [21, 19], **start},
    ]
    game = immelmann.new_game({"rules": "richthofen", "aircraft": aircraft}, ["maneuver-cards"], seed=seed)
    game.play("g", "F9")
    game.play("g", "fire a", dice=MISS)
    return game


def test_the_articles_pup_loops_and_the_albatros_lacks_the_card():
    game = dealt(pup_attacked, lambda game: "loop" in hand(game, "a") and "loop" not in hand(game, "g"))
    assert (len(hand(game, "a")), len(hand(game, "g"))) == (4, 1)
    game.play("a", "loop")
    game.play("a", "speed 9 loop 3 F1")
    assert (seen(game, "a")["at"], game.waiting) == ([21, 21], {"a": "fire"})
    game.play("a", "fire g", dice=MISS)
    assert game.waiting == {"g": "move"}, "it may not maneuver, although it was attacked"
    refused(game, "g", "F5 L F3", "M5")
    game.play("g", "F6 L F2")
    assert game.preview("a", "speed 7 dive 300 F10")["altitude"] == 1700


def test_the_articles_pup_loops_and_the_albatros_matches_it():
    game = dealt(pup_attacked, lambda game: "loop" in hand(game, "a") and "loop" in hand(game, "g"))
    game.play("a", "loop")
    assert game.preview("a", "speed 9 loop 3 F1")["shots"] == []
    game.play("a", "speed 9 loop 3 F1")
    assert game.waiting == {"g": "move"}
    refused(game, "g", "F9", "M4")
    game.play("g", "speed 9 loop 3 F1")
    game.play("g", "fire a", dice=MISS)
    assert game.waiting == {"a": "evade"}


def test_a_pup_that_picks_blindly_is_followed_one_time_in_13():
    followed, quoted, games = 0, 0, 1300
    for seed in range(games):
        game = pup_attacked(seed)
        game.play("a", "maneuver")
        blind = hand(game, "a")[0]
        followed += blind in hand(game, "g")
        quoted += Fraction(3 - hand(game, "a").count(blind), 23)
    assert abs(followed - games / 13) < 3.3 * (games / 13 * 12 / 13) ** 0.5
    assert quoted / games == pytest.approx(1 / 13, abs=0.003)


@pytest.mark.parametrize(("copies", "chance"), [(1, 1 - (21 * 20) / (23 * 22)), (2, 2 / 23), (3, 0)])
def test_the_preview_gives_the_chance_of_being_followed(copies, chance):
    game = dealt(
        lambda seed: attacked(seed=seed, attacker={"schedule": "C"}),
        lambda game: max(Counter(hand(game, "a")).values()) == copies,
    )
    ((card, _),) = Counter(hand(game, "a")).most_common(1)
    assert game.preview("a", card)["followed"] == pytest.approx(chance)


def test_m1_it_chooses_before_it_sees_a_card_and_may_decline():
    game = attacked()
    assert (game.waiting, list(game.legal("a")), hand(game, "a")) == (
        {"a": "evade"},
        ["maneuver", "decline"],
        [],
    )
    refused(game, "a", "loop", "M1")
    game.play("a", "DECLINE")
    game.play("a", "speed 6 F5 R")
    hold_fire(game)
    assert game.preview("g", "climb 100 F1 R F5")


def test_m1_not_after_a_head_on_attack_a_held_fire_or_a_rear_gun():
    head_on = attacked(defender={"facing": "S"})
    head_on.play("a", "fire g", dice=MISS)
    assert head_on.waiting == {"a": "move"}
    head_on.play("a", "F8")
    assert head_on.waiting == {"g": "move"}, "defensive fire is no attack"
    for aircraft, order in [(allied(at=(21, 19), facing="N"), "hold"), (allied(at=(21, 23)), "fire rear a")]:
        game = fight(german(type=TWO_SEATER), aircraft, variants=["maneuver-cards"])
        game.play("g", "F8")
        game.play("g", order, dice=MISS)
        assert game.waiting == {"a": "move"}


def test_m1_gliders_take_no_part():
    assert attacked(defender={"hits": 18}).waiting == {"a": "move"}
    game = attacked(
        attacker={"hits": 16, "speed": 4, "at": (21, 25)}, defender={"type": TWO_SEATER}, order="F4"
    )
    game.play("a", "fire rear g", dice=dice(8))
    assert (seen(game, "g")["status"], game.waiting) == ("gliding", {"a": "move"})


def gang(seed, attackers=None):
    """Three Germans attack `a`: from its flank, then from behind, then head-on. `b` is left in peace."""
    others = [
        german("flank", (12, 23), "NE"),
        german("ahead", (21, 9), "S"),
        german("idle", (5, 33)),
        allied("b"),
    ]
    game = attacked(*others, seed=seed, attacker=attackers)
    for aircraft in ("flank", "ahead", "idle"):
        game.play(aircraft, "F8")
    for aircraft in ("flank", "g", "ahead"):
        game.play(aircraft, "fire a", dice=MISS)
    game.play("a", "hold")
    return game


def test_m1_several_attackers_trail_in_the_order_that_they_fired():
    game = dealt(
        gang,
        lambda game: "loop" in hand(game, "a") and [hand(game, "g")] == [["loop"]] != [hand(game, "flank")],
    )
    assert hand(game, "ahead") == []
    game.play("a", "loop")
    assert game.waiting == {"a": "move"}
    game.play("a", "speed 8 loop 3")
    hold_fire(game)
    game.play("b", "F8")
    hold_fire(game)
    assert game.waiting == {"flank": "move"}
    game.play("flank", "F8")
    assert game.waiting == {"g": "move"}
    game.play("g", "loop 3")
    assert game.waiting == {"ahead": "move", "idle": "move"}


def test_m1_m2_several_fights_each_have_the_whole_deck():
    greedy = {"kills": 100}
    game = attacked(german("h", (5, 28)), allied("b", (5, 19), "N", **greedy), defender=greedy)
    game.play("h", "F8")
    game.play("g", "fire a", dice=MISS)
    game.play("h", "fire b", dice=MISS)
    game.play("b", "maneuver")
    assert (game.waiting, hand(game, "b")) == ({"a": "evade"}, [])
    game.play("a", "maneuver")
    assert game.waiting == {"a": "card", "b": "card"}
    assert [len(hand(game, each)) for each in "agbh"] == [24, 1, 23, 1]
    game.play("b", "tight-circle")
    game.play("a", "tight-circle")
    assert game.waiting == {"a": "move", "b": "move"}


@pytest.mark.parametrize(
    ("attacker", "defender", "sizes"),
    [
        ({"schedule": "A"}, {"schedule": "A"}, (2, 0)),
        ({"schedule": "D"}, {"schedule": "B"}, (3, 3)),
        ({"schedule": "E", "kills": 9}, {"schedule": "E", "kills": 15}, (9, 5)),
        ({"schedule": "C"}, {"at": (21, 17), "altitude": 2200}, (4, 3)),
        ({"schedule": "C"}, {"at": (21, 16)}, (4, 4)),
        ({"kills": 50}, {"kills": 100}, (24, 3)),
    ],
)
def test_m2_hands(attacker, defender, sizes):
    game = attacked(attacker=attacker, defender=defender)
    game.play("a", "maneuver")
    assert (len(hand(game, "a")), len(hand(game, "g"))) == sizes


def test_m2_the_deck_is_three_each_of_nine_and_takes_no_typed_dice():
    game = attacked(defender={"kills": 200})
    game.play("a", "maneuver", dice=[1, 2])
    assert Counter(hand(game, "a")) == dict.fromkeys(CARDS, 3)
    assert game.record.steps[-1].queue == (1, 2)


def test_m2_no_hand_reaches_an_enemy_before_it_is_shown():
    views = {}
    for seed in range(40):
        game = attacked(seed=seed)
        game.play("a", "maneuver")
        for viewer, own in [((), ()), (("g",), tuple(hand(game, "g")))]:
            text = json.dumps(game.view(*viewer) | {"seed_hash": None})
            assert views.setdefault((viewer, own), text) == text
        assert "hand" not in game.view("a")["aircraft"]["g"]
        assert [event["aircraft"] for event in events(game, "hand", "a")] == ["a"]
    card, held = next(game.legal("a")), hand(game, "g")
    game.play("a", card)
    assert events(game, "shown")[0]["data"]["hand"] == held
    assert game.view("a")["can_undo"] == []


def test_a_card_that_is_not_held_is_refused():
    game = dealt(lambda seed: attacked(seed=seed), lambda game: "loop" not in hand(game, "a"))
    refused(game, "a", "loop", "M2")
    assert "did you mean 'immelmann'" in refused(game, "a", "imelman", "M3")


@pytest.mark.parametrize(
    ("order", "at", "facing", "mp", "altitude"),
    [
        ("barrel-roll left F3", (20, 16), "N", 5, 2000),
        ("Barrel Roll, right F3", (22, 16), "N", 5, 2000),
        ("falling-leaf left F6", (20, 18), "N", 2, 1900),
        ("falling-leaf right F6", (22, 18), "N", 2, 1900),
        ("flat-spin F5", (21, 18), "N", 3, 2000 - 50 * 5),
        ("immelmann F5", (21, 20), "S", 3, 2050),
        ("loop 1 F4", (21, 20), "N", 4, 2000),
        ("loop 2 R F1", (21, 21), "N", 6, 2000),
        ("loop 3", (21, 22), "N", 8, 2000),
        ("nose-dive F6", (21, 18), "N", 2, 2000 - 400 - 100 * 6),
        ("side-slip left F3", (19, 19), "N", 5, 1950),
        ("side-slip right F3", (23, 19), "N", 5, 1950),
        ("tight-circle", (21, 19), "N", 8, 2000),
        ("vertical-spin F6", (21, 18), "N", 2, 2000 - 400 - 50 * 6),
    ],
)
def test_m3_the_cards(order, at, facing, mp, altitude):
    card = next(card for card in CARDS if order.lower().replace(" ", "-").startswith(card))
    game = played(card, False)
    preview = game.preview("a", order)
    first = preview["path"][0]
    assert (tuple(first["at"]), first["facing"], first["cost"], preview["altitude"]) == (
        at,
        facing,
        mp,
        altitude,
    )
    game.play("a", order)
    assert (seen(game, "a")["altitude"], game.record.steps[-1].rolls) == (altitude, ())


def test_m3_speed_may_change_but_there_is_no_other_climb_or_dive():
    game = played("nose-dive", False)
    assert game.preview("a", "speed 10 nose-dive F8")["altitude"] == 800
    for order in ("F8", "climb 50 nose-dive F5", "F1 nose-dive F5", "loop 1 F4", "nose-dive nose-dive F4"):
        refused(game, "a", order, "M3")


def test_m3_the_move_may_not_leave_the_board():
    game = played("flat-spin", False, attacker={"at": (21, 12)}, defender={"at": (21, 3)})
    refused(game, "a", "flat-spin F1 exit", "M3")


@pytest.mark.parametrize(
    ("card", "attacker", "defender"),
    [
        ("nose-dive", {"altitude": 500}, {"altitude": 500}),
        ("immelmann", {}, {"ceiling": 2000}),
        ("barrel-roll", {}, {"speed": 3, "max_speed": 4}),
        ("barrel-roll", {"at": (21, 11)}, {"at": (21, 2)}),
    ],
)
def test_m3_a_card_that_cannot_be_flown(card, attacker, defender):
    game = holding(card, False, attacker=attacker, defender=defender)
    assert card not in game.legal("a")
    refused(game, "a", card, "M3")


def test_m3_with_no_flyable_card_everyone_moves_normally():
    low = {"altitude": 50}
    game = dealt(
        lambda seed: attacked(seed=seed, attacker=low, defender=low | {"schedule": "A"}),
        lambda game: events(game, "no-card"),
    )
    game.play("a", "speed 6 F5 R")
    hold_fire(game)
    assert game.preview("g", "climb 100 F1 R F5")


def test_m4_a_follower_may_not_be_attacked_but_defensive_fire_is_never_barred():
    game = played("loop", True)
    assert game.preview("a", "speed 9 loop 3 F1")["shots"] == []
    game.play("a", "speed 9 loop 3 F1")
    assert guns(game.preview("g", "loop 1 F4")["exposed_to"]) == [("a", "front", "g")]


def test_m4_a_follower_that_cannot_fly_the_card_overshoots():
    game = played("immelmann", True, attacker={"ceiling": 2000})
    game.play("a", "immelmann F5")
    assert events(game, "overshoot")
    refused(game, "g", "F1 R F6", "M5")


def test_m4_an_attacker_that_starts_to_glide_owes_nothing():
    game = played("loop", False, attacker={"hits": 16, "speed": 4, "at": (21, 24)}, order="F4")
    game.play("a", "speed 9 loop 3 F1")
    game.play("a", "fire g", dice=dice(5))
    assert game.preview("g", "F1 R F1")["altitude"] == 1900


def test_m5_the_overshooter_flies_six_straight_and_level_and_may_not_attack_the_defender():
    game = played("tight-circle", False, defender={"at": (21, 13)})
    game.play("a", "tight-circle")
    hold_fire(game)
    for order in ("F5 R F2", "climb 100 F7", "dive 100 F9"):
        refused(game, "g", order, "M5")
    assert game.preview("g", "F6 R F1")["at"] == [22, 13]
    assert game.preview("g", "speed 6 F6")["shots"] == []
    game.play("g", "speed 6 F6")
    game.play("a", "speed 6 F6")
    hold_fire(game)
    assert game.preview("g", "speed 6 F6")["shots"], "the bar lasts one segment"


def test_m5_with_under_six_mp_it_flies_them_all_straight():
    game = played("tight-circle", False, attacker={"speed": 3, "at": (21, 23)}, order="F3")
    game.play("a", "tight-circle")
    assert sorted(game.legal("g")) == ["speed 3 F3", "speed 4 F4", "speed 5 F5"]


def test_m5_it_stops_in_the_last_hex_on_the_board():
    game = played("tight-circle", False, attacker={"at": (21, 12)}, defender={"at": (21, 3)})
    game.play("a", "tight-circle")
    assert {order.split(maxsplit=2)[2] for order in game.legal("g")} == {"F3"}
    refused(game, "g", "F3 exit", "M5")


def test_m6_a_cards_mp_count_as_hexes_flown_straight():
    game = played("loop", False)
    assert guns(game.preview("a", "loop 3")["shots"]) == [("a", "front", "g")]


@pytest.mark.parametrize(
    ("card", "column", "five_seconds"),
    cases([("loop", 21, False), *((card, 1, True) for card in CARDS)], CARDS, [21, 1], [False, True]),
)
def test_legal_equals_the_enumerator(card, column, five_seconds):
    base, variants = (FiveSeconds, ["five-second"]) if five_seconds else (Enumerator, [])
    speed = 10 if five_seconds else 6
    attacker = {"at": (column, 12 - five_seconds), "speed": speed, "type": TWO_SEATER, "schedule": "D"}
    defender = {"at": (column, 5), "speed": speed, "type": TWO_SEATER, "schedule": "E"}
    options = {
        "attacker": attacker,
        "defender": defender,
        "variants": variants,
        "order": f"F{6 - five_seconds}",
    }
    for followed in (False, True):
        game = played(card, followed, **options)
        check(game, with_card(base, card, ["g"] * followed), "a")
        game.play("a", next(game.legal("a")))
        hold_fire(game)
        if game.waiting == {"g": "move"}:
            check(
                game, with_card(base, card) if followed else overshooting(base, 3 if five_seconds else 6, "a")
            )


def test_the_novice_plays_cards():
    games = [
        play_out(immelmann.new_game("pup-v-albatros", ["maneuver-cards"], seed=n), seed=n) for n in range(8)
    ]
    assert len({event["data"]["card"] for game in games for event in events(game, "card")}) > 3
