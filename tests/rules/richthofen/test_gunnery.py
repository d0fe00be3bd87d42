"""R10-R14 and R18. The German flies F8 to 2120, facing north, unless a test says otherwise."""

from itertools import product

import pytest

from tests.sky import MISS, TWO_SEATER, allied, dice, events, fight, german, guns, refused, seen

HITS = {3: 1, 4: 2, 5: 3, 6: 4, 7: 6, 8: 8, 9: 9, 10: 10, 11: 11, 12: 12}
STARRED = {6, 10, 11, 12}


def shots(at, altitude=2000, order="F8", **firer):
    game = fight(german(**firer), allied(at=at, facing="NE", altitude=altitude))
    return game.preview("g", order)["shots"]


@pytest.mark.parametrize(("at", "fires"), [((21, 19), 1), ((21, 13), 1), ((22, 18), 0), ((21, 22), 0)])
def test_r10_front_guns_cover_the_row_ahead(at, fires):
    assert len(shots(at)) == fires


def test_r10_a_target_in_the_same_hex_is_in_no_field():
    assert shots((21, 20), 2050, type=TWO_SEATER) == []


@pytest.mark.parametrize(
    ("at", "altitude", "fires"),
    [
        ((23, 22), 2000, 1),
        ((19, 23), 1900, 1),
        ((23, 20), 2000, 0),
        ((21, 22), 2000, 1),
        ((21, 22), 1950, 0),
    ],
)
def test_r10_the_rear_wedge_and_its_blind_spots(at, altitude, fires):
    assert [shot["gun"] for shot in shots(at, altitude, type=TWO_SEATER)] == ["rear"] * fires


@pytest.mark.parametrize(("altitude", "fires"), [(2000, 0), (1950, 1)])
def test_r10_the_adjacent_hex_astern_is_blind_unless_the_target_is_higher(altitude, fires):
    game = fight(german(), allied(at=(21, 19), facing="N", altitude=altitude, type=TWO_SEATER))
    assert len(game.preview("g", "F8")["exposed_to"]) == fires


def test_r10_the_diagonal_rows_are_in_the_wedge():
    game = fight(german(at=(23, 29)), allied(at=(21, 20), facing="N", type=TWO_SEATER))
    assert guns(game.preview("g", "F8")["exposed_to"]) == [("a", "rear", "g")]  # 2321
    assert game.preview("g", "speed 9 F9")["exposed_to"] == []  # 2320


def test_r10_aircraft_do_not_block_fire():
    game = fight(german(), german("friend", at=(21, 19)), allied(at=(21, 18)), allied("far", at=(21, 16)))
    assert guns(game.preview("g", "F8")["shots"]) == [("g", "front", "a"), ("g", "front", "far")]


@pytest.mark.parametrize(
    ("row", "altitude", "ranges"),
    [(18, 2250, [5]), (18, 1950, [3]), (18, 2300, []), (13, 2000, [7]), (12, 2000, []), (13, 2050, [])],
)
def test_r11_range(row, altitude, ranges):
    assert [shot["range"] for shot in shots((21, row), altitude)] == ranges


@pytest.mark.parametrize(
    ("start", "order", "schedule", "fires"),
    [
        ((17, 24), "speed 7 F4 L F2", "B", 1),
        ((17, 23), "speed 6 F4 L F1", "B", 0),
        ((15, 23), "speed 7 F6 L", "B", 0),
        ((15, 23), "speed 6 F6 L", "D", 0),
        ((15, 24), "speed 7 F6 L F1", "D", 0),
    ],
)
def test_r12_front_guns_need_two_straight_hexes(start, order, schedule, fires):
    game = fight(german(at=start, facing="NE", schedule=schedule), allied(at=(21, 17), facing="N"))
    preview = game.preview("g", order)
    assert (preview["at"], preview["facing"]) == ([21, 20], "N")
    assert len(preview["shots"]) == fires


def test_r12_rear_guns_need_the_target_in_field_for_the_last_two_mp():
    # On the diagonal row at the end, 2321 was still abeam one hex earlier.
    assert shots((23, 21), type=TWO_SEATER) == []
    assert len(shots((23, 22), type=TWO_SEATER)) == 1


def test_r12_rear_guns_need_it_before_a_last_turn_too():
    order = "speed 9 F8 L"
    assert shots((23, 20), order=order, type=TWO_SEATER) == []
    assert len(shots((23, 21), order=order, type=TWO_SEATER)) == 1


def test_r12_defensive_fire_needs_the_last_two_mp_and_turning_counts():
    game = fight(german(), allied(at=(17, 18), facing="SE"))  # its row crosses column 21 at 2120
    assert game.preview("g", "F8")["exposed_to"] == []
    assert guns(game.preview("g", "speed 9 F8 R")["exposed_to"]) == [("a", "front", "g")]
    free_turn = fight(german(schedule="D"), allied(at=(17, 18), facing="SE"))
    assert free_turn.preview("g", "F8 R")["exposed_to"] == []


def test_r12_looks_at_direction_only():
    game = fight(german(), allied(at=(21, 13)))  # range 8 after the last MP but one
    assert [shot["range"] for shot in game.preview("g", "F8")["exposed_to"]] == [7]


def test_a_refused_shot_names_its_rule():
    others = [allied("wide", at=(25, 19)), allied("far", at=(21, 9)), allied("late", at=(23, 21))]
    game = fight(german(type=TWO_SEATER), allied(at=(21, 18)), *others)
    game.play("g", "F8")
    refused(game, "g", "fire wide", "R10")
    refused(game, "g", "fire far", "R11")
    refused(game, "g", "fire rear late", "R12")
    refused(game, "g", "fire g", "R2")
    refused(game, "g", "fire a far", "R14")


@pytest.mark.parametrize(("column", "distance"), list(product("ABCD", range(1, 8))))
def test_r13_every_cell(column, distance):
    for total, bonus in [*((total, 0) for total in range(2, 13)), (12, 1), (12, 2)]:
        game = fight(german(guns=column, kills=5 * bonus), allied(at=(21, 20 - distance), facing="N"))
        game.play("g", "F8")
        game.play("g", "fire a", dice=dice(total) + dice(6))
        k = min(13, total + bonus) - distance - "ABCD".index(column)
        assert seen(game, "a")["hits"] == HITS.get(k, 0)
        assert len(events(game, "critical")) == (k in STARRED)


def test_r13_odds():
    (shot,) = shots((21, 13))
    assert shot["odds"] == pytest.approx([30 / 36, 3 / 36, 2 / 36, 1 / 36])


def test_r13_rear_guns_read_column_c():
    game = fight(german(type=TWO_SEATER, guns="A"), allied(at=(21, 22), facing="S"))
    game.play("g", "F8")
    game.play("g", "fire rear a", dice=dice(9))
    assert seen(game, "a")["hits"] == 3


def hot_guns(variants=(), **firer):
    """The German has attacked, and the Allied aircraft has then flown on down its sights."""
    game = fight(german(**firer), allied(at=(21, 19), facing="N", speed=3), variants=list(variants))
    game.play("g", "F8")
    game.play("g", "fire a", dice=MISS)
    game.play("a", "F3")
    return game


@pytest.mark.parametrize(("die", "jammed"), [(1, ["front"]), (2, ["front"]), (3, [])])
def test_r14_a_second_burst_running_may_jam_but_still_scores(die, jammed):
    game = hot_guns()
    assert game.preview("g", "fire a")["shots"][0]["jam"] == pytest.approx(1 / 3)
    game.play("g", "fire a", dice=[5, 5, *dice(5), die])  # hits, critical, jam
    assert seen(game, "g")["jammed"] == jammed
    assert seen(game, "g")["ammo"] == {"front": 8, "rear": 0}
    assert (seen(game, "a")["hits"], seen(game, "a")["criticals"]) == (4, ["Controls hit"])


def test_r14_a_segment_of_rest_cools_the_guns():
    game = hot_guns()
    game.play("g", "hold")
    assert game.preview("g", "speed 6 climb 300 F3")["shots"] == []
    assert game.preview("g", "speed 6 climb 250 F3")["shots"][0]["jam"] == 0


def test_r14_empty_guns_are_still_asked_so_that_nobody_can_tell():
    game = hot_guns(ammo=1)
    assert game.waiting == {"g": "fire"}
    assert list(game.legal("g")) == ["hold"]
    refused(game, "g", "fire a", "R14")


def test_r14_jammed_guns_stay_jammed_and_secret():
    game = hot_guns()
    game.play("g", "fire a", dice=[*MISS, 1])
    assert events(game, "jam", "g")
    assert not events(game, "jam", "a")
    assert game.preview("g", "speed 6 climb 250 F3")["shots"] == []
    game.play("g", "speed 6 climb 250 F3")
    refused(game, "g", "fire a", "R14")


@pytest.mark.parametrize(
    ("firer", "target", "attack"), [(4, 4, 0), (5, 0, 1), (10, 0, 2), (40, 0, 2), (0, 5, -1), (5, 10, -1)]
)
def test_r18_aces_count_in_attacks_but_not_in_defensive_fire(firer, target, attack):
    preview = fight(german(kills=firer), allied(at=(21, 18), kills=target)).preview("g", "F8")
    assert (preview["shots"][0]["modifier"], preview["exposed_to"][0]["modifier"]) == (attack, 0)


def test_r18_an_ace_does_not_help_his_observer():
    game = fight(german(type=TWO_SEATER, kills=10), allied(at=(21, 22), kills=5))
    assert game.preview("g", "F8")["shots"][0]["modifier"] == -1


@pytest.mark.parametrize(("facing", "modifier"), [("N", 0), ("S", 0), ("NE", -1), ("SE", -1), ("SW", -1)])
def test_r18_deflection(facing, modifier):
    game = fight(german(), allied(at=(21, 18), facing=facing), variants=["deflection"])
    assert game.preview("g", "F8")["shots"][0]["modifier"] == modifier


def test_the_log_gives_an_account_of_a_shot():
    game = fight(german("albatros", kills=5), allied("pup", at=(21, 18), facing="N"))
    game.play("albatros", "F8")
    game.play("albatros", "fire pup", dice=[4, 5])
    (shot,) = events(game, "shot")
    assert shot["text"] == "Albatros fires on Pup and scores 8 hits."
    assert shot["data"]["detail"] == "Fired at range 2, column A: rolled 4+5, +1 ace = 10."
