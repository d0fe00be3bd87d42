"""F1-F12. Scenarios are at the ten-second scale, so the usual speed of 8 is played as 4."""

import random

import pytest

import immelmann
from tests.rules.richthofen.test_legal import STARTS, cases, check, crowd
from tests.rules.richthofen.variants.dealing import hold_fire, played
from tests.rules.richthofen.variants.enumerators import FiveSeconds, Shadowing
from tests.sky import TWO_SEATER, allied, dice, events, fight, german, refused, scenario, seen


def five(*aircraft, **more):
    return fight(*aircraft, variants=["five-second", *more.pop("variants", [])], **more)


def charted(type_name, **more):
    return {
        "id": "g",
        "type": type_name,
        "side": "german",
        "at": [21, 28],
        "facing": "N",
        "altitude": 2000,
        **more,
    }


def test_f1_f2_f3_f7_ratings():
    given = {
        "max_speed": 9,
        "min_speed": 3,
        "dive_speed": 7,
        "overdive_speed": 1,
        "max_climb": 150,
        "max_dive": 250,
    }
    ratings = seen(five(german(type=TWO_SEATER, **given)), "g")["ratings"]
    assert [ratings[key] for key in given] == [5, 1, 3, 1, 100, 150]
    assert [ratings[key] for key in ("max_damage", "ammo", "rear_ammo", "ceiling", "schedule")] == [
        40,
        20,
        16,
        5000,
        "B",
    ]


def test_the_scenario_is_converted():
    game = five(german(speed=7, hits=3), turns=1)
    assert (seen(game, "g")["speed"], seen(game, "g")["hits"]) == (4, 6)
    for aircraft in "gaga":
        game.play(aircraft, "F4")
    assert game.outcome.points == {"allied": 0, "german": 0}


def test_the_articles_triplane():
    triplane = charted("Fokker Dr.I", at=[21, 22], hits=5) | {"id": "a", "side": "allied"}
    game = five(german(at=(21, 27)), triplane)
    ratings = seen(game, "a")["ratings"]
    assert [ratings[key] for key in ("min_speed", "max_speed", "max_climb", "max_dive", "max_damage")] == [
        1,
        5,
        150,
        200,
        20,
    ]
    limits = []
    for roll in (4, 6, 4):  # 1, 3 and 1 hits, on top of 10
        game.play("g", "F4")
        game.play("g", "fire a", dice=dice(roll))
        after = seen(game, "a")
        limits.append((after["hits"], after["ratings"]["max_speed"], after["ratings"]["max_climb"]))
        if len(limits) < 3:
            game.play("a", "F4")
            hold_fire(game)
    assert limits == [(11, 4, 100), (14, 4, 100), (15, 3, 50)]


def test_f8_the_line_is_twice_r15s():
    assert [
        seen(five(german(max_damage=11, hits=hits)), "g")["ratings"]["max_speed"] for hits in (6, 7, 8, 9)
    ] == [5, 4, 4, 3]


def test_the_articles_pup_at_speed_1():
    game = five(charted("Sopwith Pup", speed=3))
    game.play("g", "speed 1 F1")
    game.play("a", "F4")
    assert sorted(game.legal("g", speed=1, altitude=2000)) == ["speed 1 F1", "speed 1 L", "speed 1 R"]
    game.play("g", "L")
    game.play("a", "F4")
    assert (seen(game, "g")["at"], seen(game, "g")["facing"]) == ([21, 27], "NW")
    assert list(game.legal("g", speed=1, altitude=2000)) == ["speed 1 F1"]
    refused(game, "g", "L", "F6")


def test_f6_no_turn_after_the_one_hex_even_a_free_one_nor_on_the_first_move():
    game = five(german(speed=3, schedule="D"))
    refused(game, "g", "speed 1 F1 R", "F6")
    refused(game, "g", "speed 1 R", "F6")


def test_f3_f4_f5_speed_changes_by_one_and_an_overdive_goes_100():
    game = five(german(speed=6))
    refused(game, "g", "speed 5 F5", "R3")
    assert game.preview("g", "speed 4 climb 150 F2")["altitude"] == 2150
    refused(game, "g", "speed 4 dive 350 F8", "R8")
    game.play("g", "speed 4 dive 300 F7", dice=[2])
    assert seen(game, "g")["status"] == "down"


def test_f9_sighting_takes_one_mp():
    game = five(german(at=(19, 22), facing="NE"), allied(at=(21, 17)))
    preview = game.preview("g", "F2 L F1")
    assert (len(preview["shots"]), len(preview["exposed_to"])) == (1, 1)
    assert game.preview("g", "speed 3 F2 L")["shots"] == []


def struck(*rolled):
    game = five(german(at=(21, 24)), allied(at=(21, 19), facing="N", speed=10))
    game.play("g", "F4")
    assert game.preview("g", "fire a")["shots"][0]["critical"] == pytest.approx((6 + 2 + 1) / 36 / 2)
    game.play("g", "fire a", dice=[*dice(7), *rolled])
    return game


@pytest.mark.parametrize(("rolled", "speed"), [([3, 2, 2], 5), ([4, 2, 2], 4), ([6, 5, 6], 3)])
def test_f10_a_critical_stands_on_4_to_6_and_engine_hits_are_halved(rolled, speed):
    assert seen(struck(*rolled), "a")["ratings"]["max_speed"] == speed


def test_f10_a_holed_tank_lasts_12_moves():
    assert seen(struck(4, 5, 5), "a")["fuel"] == 12


def test_f11_a_glide_sinks_50():
    game = five(german(min_speed=6, hits=17))
    assert (seen(game, "g")["status"], game.preview("g", "F3")["altitude"]) == ("gliding", 1950)


def test_f11_an_overshoot_is_3_mp_and_cards_cost_the_same():
    game = played("immelmann", False, variants=["five-second"], attacker={"at": (21, 24)}, order="F4")
    game.play("a", "immelmann F1")
    refused(game, "g", "F2 R F1", "M5")
    assert game.preview("g", "F3 R")["facing"] == "NE"


def test_f11_boxes_and_the_sector_score_half():
    game = five(german(at=(21, 24)), allied(at=(21, 14), facing="N"), missions=[{"kind": "hold-sector"}])
    game.play("g", "F4")
    game.play("g", "fire a", dice=dice(11))
    game.play("a", "F4")
    hold_fire(game)
    assert game.view()["points"] == {"allied": 0, "german": 1.5 + 0.5}


def pursued(quarry_flies, start=(21, 21), facing="N", variants=("shadowing", "deflection"), **chaser):
    quarry = allied(at=(21, 20), facing="N", schedule="C")
    game = five(german(at=start, facing=facing, **chaser), quarry, first="allied", variants=list(variants))
    game.play("a", quarry_flies)
    hold_fire(game)
    return game


def test_f12_the_articles_figure_1_a_last_turn_onto_the_tail():
    order = "F3 R"
    assert pursued("F2 R F1", variants=[]).preview("g", order)["shots"] == []
    game = pursued("F2 R F1")
    game.play("g", order)
    game.play("g", "fire a", dice=dice(6))
    assert (events(game, "shot")[0]["data"]["range"], seen(game, "a")["hits"]) == (1, 3)


def test_f12_the_articles_figure_3_at_range_two_and_without_deflection():
    (shot,) = pursued("speed 5 F1 R F2 L").preview("g", "speed 3 F2 R")["shots"]
    assert (shot["range"], shot["modifier"]) == (2, 0)


def test_f12_needs_the_exact_path_from_dead_astern():
    elsewhere = pursued("F2 R F1", start=(20, 20)).preview("g", "speed 5 F2 R F1 R")
    assert (elsewhere["shadowing"], elsewhere["shots"]) == ([], [])
    strayed = pursued("F1 R F2").preview("g", "speed 5 F1 R F2 L")
    assert (strayed["at"], strayed["facing"], strayed["shots"]) == ([23, 19], "N", [])


@pytest.mark.parametrize(
    ("start", "seed"), cases([(start, 0) for start in STARTS[::2]], STARTS, range(2)), ids=str
)
def test_legal_equals_the_enumerator(start, seed):
    luck = random.Random(f"{start} {seed}")
    ratings = {
        "max_speed": 9,
        "dive_speed": 7,
        "overdive_speed": 8,
        "speed": luck.choice([2, 3, 8]),
        "max_dive": 200,
    }
    check(crowd(luck, start, ["five-second"], **ratings), FiveSeconds)


@pytest.mark.parametrize(
    ("quarry_flies", "start"),
    cases(
        [("dive 100 F1 D1 R F2 R", (21, 21))],
        ["F2 R F1", "F1 LL F1", "speed 5 F1 R F1 L F1", "dive 100 F1 D1 R F2 R", "F4"],
        [(21, 21), (21, 23), (22, 21)],
    ),
    ids=str,
)
def test_and_when_shadowing(quarry_flies, start):
    game = pursued(quarry_flies, start, schedule="D", type=TWO_SEATER)
    check(game, Shadowing)
    game.play("g", "speed 3 F3" if start != (21, 21) else "speed 3 climb 50 F2")
    hold_fire(game)
    check(game, Shadowing, "a")


@pytest.mark.parametrize(
    ("variants", "reason"),
    [
        (["advanced", "maneuver-cards"], "shrinks the hex"),
        (["five-second", "advanced"], "shrinks the hex"),
        (["basic", "advanced"], "Basic Game"),
        (["basic", "five-second"], "Basic Game"),
        (["maneuver-cards", "basic"], "Basic Game"),
        (["shadowing"], "needs 'five-second'"),
    ],
)
def test_a_clash_is_refused_with_its_reason(variants, reason):
    with pytest.raises(immelmann.InputError, match=reason) as refusal:
        immelmann.new_game(scenario(), variants)
    assert all(name in str(refusal.value) for name in variants)
