"""Our rulings on M1-M6, and their listings. The article's own rules are in `tests/articles`."""

import json
from collections import Counter
from fractions import Fraction

import pytest

import immelmann
from tests.rules.richthofen.enumerator import FACINGS, Enumerator, ahead, on_board
from tests.rules.richthofen.test_legal import cases, check
from tests.rules.richthofen.variants.dealing import (
    attacked,
    dealt,
    hand,
    hold_fire,
    holding,
    played,
    pup_attacked,
)
from tests.rules.richthofen.variants.enumerators import CARDS, FiveSeconds, overshooting, with_card
from tests.sky import MISS, TWO_SEATER, allied, dice, events, fight, german, guns, play_out, refused, seen


@pytest.mark.slow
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


def test_m1_not_after_defensive_fire_or_a_rear_guns_attack():
    head_on = attacked(defender={"facing": "S"})
    head_on.play("a", "fire g", dice=MISS)
    head_on.play("a", "F8")
    assert head_on.waiting == {"g": "move"}
    game = fight(german(type=TWO_SEATER), allied(at=(21, 23)), variants=["maneuver-cards"])
    game.play("g", "F8")
    game.play("g", "fire rear a", dice=MISS)
    assert game.waiting == {"a": "move"}


def test_m1_gliders_take_no_part():
    assert attacked(defender={"hits": 18}).waiting == {"a": "move"}
    game = attacked(
        attacker={"hits": 16, "speed": 4, "at": (21, 25)}, defender={"type": TWO_SEATER}, order="F4"
    )
    game.play("a", "fire rear g", dice=dice(8))
    assert (seen(game, "g")["status"], game.waiting) == ("gliding", {"a": "move"})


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


def test_m3_speed_may_change_but_there_is_no_other_climb_or_dive():
    game = played("nose-dive", False)
    assert game.preview("a", "speed 10 nose-dive F8")["altitude"] == 800
    for order in ("F8", "climb 50 nose-dive F5", "F1 nose-dive F5", "loop 1 F4", "nose-dive nose-dive F4"):
        refused(game, "a", order, "M3")


@pytest.mark.parametrize(
    ("card", "attacker", "defender"),
    [
        ("nose-dive", {"altitude": 500}, {"altitude": 500}),
        ("immelmann", {}, {"ceiling": 2000}),
        ("barrel-roll", {}, {"speed": 3, "max_speed": 4}),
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


def test_m5_with_under_six_mp_it_flies_them_all_straight():
    game = played("tight-circle", False, attacker={"speed": 3, "at": (21, 23)}, order="F3")
    game.play("a", "tight-circle")
    assert sorted(game.legal("g")) == ["speed 3 F3", "speed 4 F4", "speed 5 F5"]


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
        check(game, with_card(base, card, ["g"]) if followed else with_card(base, card, eluded=["g"]), "a")
        game.play("a", next(game.legal("a")))
        hold_fire(game)
        if game.waiting == {"g": "move"}:
            overshoot = overshooting(base, 3 if five_seconds else 6, "a")
            check(game, with_card(base, card, silenced=["a"]) if followed else overshoot)


@pytest.mark.parametrize(
    ("at", "facing", "schedule", "speed"),
    cases(
        [((2, 1), "NE", "D", 4)], [(2, 1), (21, 2), (40, 34), (1, 18)], ["N", "NE", "SE", "SW"], "BD", [4, 6]
    ),
    ids=str,
)
def test_and_for_every_card_at_an_edge(at, facing, schedule, speed):
    three_away = {way: ahead(ahead(ahead(at, way), way), way) for way in range(6) if FACINGS[way] != facing}
    way = next(way for way, start in three_away.items() if on_board(start))
    attacker = {"at": three_away[way], "facing": FACINGS[(way + 3) % 6], "speed": 2, "min_speed": 2}
    defender = {"at": at, "facing": facing, "schedule": schedule, "speed": speed, "kills": 200}
    game = attacked(attacker=attacker, defender=defender, order="F2")
    game.play("a", "maneuver")
    assert len(list(game.legal("a"))) >= 6
    for card in game.legal("a"):
        copy = game.copy()
        copy.play("a", card)
        check(copy, with_card(Enumerator, card, eluded=["g"]), "a")


def test_the_novice_plays_cards():
    games = [
        play_out(immelmann.new_game("pup-v-albatros", ["maneuver-cards"], seed=n), seed=n) for n in range(8)
    ]
    assert len({event["data"]["card"] for game in games for event in events(game, "card")}) > 3
