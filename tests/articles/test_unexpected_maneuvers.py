"""Michael Turner's "Unexpected Maneuvers", rule by rule in the article's order, through the public API.

`a` is the defender and `g` its attacker. Our own rulings are tested in `tests/rules/richthofen/variants`.
"""

from collections import Counter

import pytest

import immelmann
from tests.rules.richthofen.variants.dealing import (
    attacked,
    dealt,
    hand,
    hold_fire,
    holding,
    played,
    pup_attacked,
)
from tests.rules.richthofen.variants.enumerators import CARDS
from tests.sky import MISS, TWO_SEATER, allied, events, fight, german, guns, refused, scenario, seen

BOTH_SCALES = pytest.mark.parametrize("variants", [[], ["five-second"]], ids=["alone", "five-second"])


# How the cards work


def test_the_deck_is_three_each_of_nine_maneuvers():
    game = attacked(defender={"kills": 200})
    game.play("a", "maneuver", dice=[1, 2])
    assert Counter(hand(game, "a")) == dict.fromkeys(CARDS, 3)
    assert game.record.steps[-1].queue == (1, 2)


def test_only_an_aircraft_under_attack_may_maneuver():
    game = fight(german(), allied(at=(21, 19), facing="N"), variants=["maneuver-cards"])
    game.play("g", "F8")
    game.play("g", "hold")
    assert game.waiting == {"a": "move"}
    refused(game, "a", "loop 3", "Orders")
    assert attacked().waiting == {"a": "evade"}


def test_the_defender_chooses_before_cards_are_drawn_and_need_not_maneuver():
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


@pytest.mark.parametrize("order", ["dive 200 F10", "climb 200 F6"])
def test_it_may_dive_or_climb_away_instead(order):
    game = attacked()
    game.play("a", "decline")
    game.play("a", order)
    assert abs(seen(game, "a")["altitude"] - 2000) == 200


@pytest.mark.parametrize("followed", [True, False])
def test_the_defender_picks_a_card_and_the_attacker_shows_all_of_his_for_a_match(followed):
    game = holding("loop", followed, attacker={"schedule": "D"})
    held = hand(game, "g")
    assert not events(game, "shown")
    game.play("a", "loop")
    (shown,) = events(game, "shown")
    assert (len(held), shown["data"]["hand"], shown["data"]["follows"]) == (3, held, followed)


def test_with_a_match_both_fly_the_maneuver():
    game = played("immelmann", True)
    for aircraft in "ag":
        refused(game, aircraft, "F8", "M3" if aircraft == "a" else "M4")
        game.play(aircraft, "immelmann F5")
        hold_fire(game)
    assert [seen(game, aircraft)["facing"] for aircraft in "ag"] == ["S", "S"]


def test_without_one_the_attacker_flies_six_straight_then_as_he_likes_and_stays_level():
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


def test_the_cards_go_back_after_each_attack():
    game = played("tight-circle", True, defender={"kills": 100})
    for aircraft in "ag":
        game.play(aircraft, "tight-circle")
    game.play("g", "fire a", dice=MISS)
    assert hand(game, "a") == []
    game.play("a", "maneuver")
    assert len(hand(game, "a")) == 24


# The maneuvers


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
def test_each_maneuver_has_its_place_facing_cost_and_height_and_spare_mp_are_flown(
    order, at, facing, mp, altitude
):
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


def test_the_tight_circle_leaves_no_mp():
    game = played("tight-circle", False)
    assert list(game.legal("a")) == [f"speed {speed} tight-circle" for speed in (10, 9, 8, 7, 6)]
    refused(game, "a", "tight-circle F1", "R3")


def test_a_head_on_attack_allows_no_maneuver():
    game = attacked(defender={"facing": "S"})
    game.play("a", "hold")
    assert game.waiting == {"a": "move"}


# Several attackers, and the size of each hand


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


def test_each_attacker_has_a_hand_and_they_trail_in_the_order_that_they_fired():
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
def test_hands_are_four_and_two_with_cards_for_kills_distance_and_schedule(attacker, defender, sizes):
    game = attacked(attacker=attacker, defender=defender)
    game.play("a", "maneuver")
    assert (len(hand(game, "a")), len(hand(game, "g"))) == sizes


# The move after a maneuver


def about_to_circle(followed, variants, *others):
    """`a` is a two-seater two hexes ahead of `g`, so a tight circle leaves each in the other's field."""

    def start(seed):
        attacker = german(at=(21, 25 if variants else 29))
        aircraft = attacker, allied(at=(21, 19), facing="N", type=TWO_SEATER), *others
        game = immelmann.new_game(scenario(*aircraft), ["maneuver-cards", *variants], seed=seed)
        for each in list(game.waiting):
            game.play(each, "F4" if variants else "F8")
        game.play("g", "fire a", dice=MISS)
        hold_fire(game)
        return game

    card = "tight-circle"
    game = dealt(start, lambda game: card in hand(game, "a") and (card in hand(game, "g")) == followed)
    game.play("a", card)
    return game


@BOTH_SCALES
def test_a_defender_that_gets_away_has_a_move_free_of_combat(variants):
    game = about_to_circle(False, variants)
    game.play("a", "tight-circle")
    assert game.preview("a", "hold")["exposed_to"] == []
    game.play("a", "hold")
    assert game.waiting == {"g": "move"}, "it is in the attacker's sights, but he is not asked to fire"


@BOTH_SCALES
def test_unless_it_attacks(variants):
    game = about_to_circle(False, variants)
    assert guns(game.preview("a", "tight-circle")["exposed_to"]) == [("g", "front", "a")]
    game.play("a", "tight-circle")
    assert guns(game.preview("a", "fire rear g")["exposed_to"]) == [("g", "front", "a")]
    game.play("a", "fire rear g", dice=MISS)
    assert (game.waiting, list(game.legal("g"))) == ({"g": "fire"}, ["fire a", "hold"])


def test_or_meets_another_enemy_and_attacking_that_one_does_not_free_the_first():
    game = about_to_circle(False, [], german("h", (21, 8), "S"))
    game.play("a", "tight-circle")
    game.play("a", "fire h", dice=MISS)
    assert game.waiting == {"h": "fire"}


def test_a_preview_shows_no_fire_from_an_eluded_attacker_that_cannot_be_attacked():
    for followed, exposed_to in [(False, []), (True, [("g", "front", "a")])]:
        assert guns(played("loop", followed).preview("a", "loop 1 F4")["exposed_to"]) == exposed_to


def test_the_eluded_attacker_may_still_fire_on_another_aircraft():
    game = played("tight-circle", False, allied("b", (21, 9), "S"))
    game.play("a", "tight-circle")
    game.play("b", "F8")
    game.play("b", "hold")
    assert list(game.legal("g")) == ["fire b", "hold"]
    refused(game, "g", "fire a", "M5")


def test_maneuvers_do_not_upset_the_turn():
    game = played("tight-circle", False)
    game.play("a", "tight-circle")
    assert [event["aircraft"] for event in events(game, "move")] == ["g", "a"]
    assert (game.view()["turn"], game.waiting) == (2, {"g": "move"})


# The worked example


def test_the_pup_loops_and_the_albatros_lacks_the_card():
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


def test_had_the_pup_then_attacked_the_albatros_could_maneuver():
    game = dealt(pup_attacked, lambda game: "loop" in hand(game, "a") and "loop" not in hand(game, "g"))
    game.play("a", "loop")
    game.play("a", "speed 9 loop 3 F1")
    game.play("a", "fire g", dice=MISS)
    game.play("g", "F9")
    hold_fire(game)
    game.play("a", "F9")
    game.play("a", "fire g", dice=[1, 1, 6])
    assert game.waiting == {"g": "evade"}


def test_the_pup_loops_and_the_albatros_matches_it():
    game = dealt(pup_attacked, lambda game: "loop" in hand(game, "a") and "loop" in hand(game, "g"))
    game.play("a", "loop")
    assert game.preview("a", "speed 9 loop 3 F1")["shots"] == []
    game.play("a", "speed 9 loop 3 F1")
    assert game.waiting == {"g": "move"}
    refused(game, "g", "F9", "M4")
    game.play("g", "speed 9 loop 3 F1")
    game.play("g", "fire a", dice=MISS)
    assert game.waiting == {"a": "evade"}


# Several fights, and the points to remember


def test_each_fight_has_the_whole_deck():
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


def test_maneuvering_aircraft_move_first():
    game = played("tight-circle", False, allied("b"))
    assert game.waiting == {"a": "move"}
    game.play("a", "tight-circle")
    assert game.waiting == {"b": "move"}


@pytest.mark.parametrize(
    ("order", "start", "stop", "facing", "altitude"),
    [
        ("barrel-roll right", (21, 2), (21, 1), "N", 2000),
        ("barrel-roll left", (1, 19), (1, 18), "N", 2000),
        ("falling-leaf left", (1, 19), (1, 19), "N", 1900),
        ("nose-dive", (21, 1), (21, 1), "N", 2000 - 400 - 100 * 6),
        ("side-slip left", (2, 19), (1, 19), "N", 1950),
    ],
)
def test_a_card_that_would_leave_the_board_stops_at_the_edge(order, start, stop, facing, altitude):
    card = order.split()[0]
    game = holding(card, False, attacker={"at": (start[0], start[1] + 9)}, defender={"at": start})
    ends = {end["step"]: end for end in game.preview("a", card)["ends"]}
    assert (tuple(ends[order]["at"]), ends[order]["stops_at_edge"]) == (stop, True)
    game.play("a", card)
    for more in ("F1", "R", "R F2", "exit"):
        refused(game, "a", f"{order} {more}", "M3")
    assert game.preview("a", order)["stops_at_edge"]
    game.play("a", order)
    after = seen(game, "a")
    assert (tuple(after["at"]), after["facing"], after["altitude"]) == (stop, facing, altitude)
    assert (after["status"], len(events(game, "edge"))) == ("flying", 1)


@BOTH_SCALES
def test_and_so_does_the_follower(variants):
    attacker = {"at": (1, 24), "speed": 8} if variants else {"at": (1, 28)}
    options = {"attacker": attacker, "defender": {"at": (1, 19)}, "order": "F4" if variants else "F8"}
    game = played("falling-leaf", True, variants=variants, **options)
    for aircraft, row in (("a", 19), ("g", 20)):
        game.play(aircraft, "falling-leaf left")
        assert (seen(game, aircraft)["at"], seen(game, aircraft)["altitude"]) == ([1, row], 1900)
        hold_fire(game)
    assert not events(game, "overshoot")


def test_spare_mp_that_could_only_be_flown_off_the_board_are_lost():
    """On schedule B, 2 MP cannot bring an aircraft back from 2101 facing north, but 3 can."""
    defender = {"at": (21, 2), "schedule": "B", "speed": 5}
    game = played("flat-spin", False, attacker={"at": (21, 11)}, defender=defender)
    assert list(game.legal("a", speed=5)) == ["speed 5 flat-spin"]
    assert sorted(game.legal("a", speed=6)) == ["speed 6 flat-spin LL", "speed 6 flat-spin RR"]


def test_spare_mp_may_not_be_used_to_leave_the_board():
    game = played("flat-spin", False, attacker={"at": (21, 12)}, defender={"at": (21, 3)})
    refused(game, "a", "flat-spin F1 exit", "M3")


def test_the_penalty_move_stops_at_the_edge():
    game = played("tight-circle", False, attacker={"at": (21, 12)}, defender={"at": (21, 3)})
    game.play("a", "tight-circle")
    assert {order.split(maxsplit=2)[2] for order in game.legal("g")} == {"F3"}
    refused(game, "g", "F3 exit", "M5")


def test_and_so_does_one_that_reaches_the_edge_with_mp_that_no_turn_can_spend():
    game = played("tight-circle", False, attacker={"at": (21, 15)}, defender={"at": (21, 6)})
    game.play("a", "tight-circle")
    assert list(game.legal("g", speed=8)) == ["speed 8 F6"]
    assert "ends there" in refused(game, "g", "speed 8 F6 exit", "M5")


def test_a_defender_that_eludes_may_fire_only_if_it_has_sighted():
    game = played("loop", False)
    assert guns(game.preview("a", "speed 9 loop 3 F1")["shots"]) == [("a", "front", "g")]
    assert game.preview("a", "speed 9 loop 3 R")["shots"] == []


@BOTH_SCALES
def test_one_that_is_followed_may_not_fire_on_its_follower_even_in_defence(variants):
    game = about_to_circle(True, variants)
    assert game.preview("a", "tight-circle")["shots"] == []
    game.play("a", "tight-circle")
    game.play("g", "hold")
    assert game.preview("g", "tight-circle")["exposed_to"] == []
    game.play("g", "tight-circle")
    game.play("g", "fire a", dice=MISS)
    assert game.waiting == {"a": "evade"}, "its observer has the follower in his sights, but is not asked"
    game.play("a", "decline")
    next_move = "speed 3 F3" if variants else "speed 6 F1 R F1 L F2"
    assert ("a", "rear", "g") in guns(game.preview("a", next_move)["shots"]), "the bar has ended"


def test_but_it_may_fire_on_another_enemy():
    game = about_to_circle(True, [], german("h", (21, 1), "S", speed=8))
    game.play("a", "tight-circle")
    hold_fire(game)
    game.play("g", "tight-circle")
    game.play("h", "F8")
    for aircraft in "gh":
        game.play(aircraft, "hold")
    assert list(game.legal("a")) == ["fire h", "hold"]
    refused(game, "a", "fire rear g", "M4")


def test_only_the_loop_ends_on_the_attackers_tail():
    game = attacked(defender={"kills": 200})
    game.play("a", "maneuver")
    ends = [end for card in game.legal("a") for end in game.preview("a", card)["ends"]]
    behind = [end["step"] for end in ends if end["at"][1] > 20 and end["facing"] == "N"]
    assert behind == ["loop 2", "loop 3"]


# The movement chart


def test_the_five_steps_of_the_movement_chart():
    game = about_to_circle(False, [], allied("b"), german("h", (5, 35)))
    later = [
        [("a", "tight-circle"), ("b", "F8")],
        [("g", "F8"), ("h", "F8")],
        [("b", "F8"), ("a", "climb 100 F1 R F5")],
        [("h", "F8"), ("g", "climb 100 F1 L F5")],
    ]
    for step, moves in enumerate(later, 2):
        first = {moves[0][0]} if step <= 3 else {aircraft for aircraft, _ in moves}
        assert game.waiting == dict.fromkeys(first, "move")
        for aircraft, order in moves:
            game.play(aircraft, order)
        hold_fire(game)
