"""Our rulings on the Five-Second Game, and its tables. `tests/articles` has the article's own sentences.

Scenarios are at the ten-second scale, so the usual speed of 8 is played as 4.
"""

import json
import random

import pytest

import immelmann
from tests.rules.richthofen.test_legal import STARTS, cases, check, crowd
from tests.rules.richthofen.variants.dealing import hold_fire, played
from tests.rules.richthofen.variants.enumerators import FiveSeconds, Shadowing
from tests.sky import TWO_SEATER, allied, dice, fight, german, play_out, refused, scenario, seen


def five(*aircraft, **more):
    return fight(*aircraft, variants=["five-second", *more.pop("variants", [])], **more)


def test_f2_no_speed_is_halved_to_nothing():
    assert seen(five(german(overdive_speed=1)), "g")["ratings"]["overdive_speed"] == 1


def test_the_scenario_is_converted():
    game = five(german(speed=7, hits=3), turns=1)
    assert (seen(game, "g")["speed"], seen(game, "g")["hits"]) == (4, 6)
    for aircraft in "gaga":
        game.play(aircraft, "F4")
    assert game.outcome.points == {"allied": 0, "german": 0}


def after(order, **mover):
    """The German has flown this order, and is to move again."""
    game = five(german(**{"speed": 3} | mover))
    game.play("g", order)
    game.play("a", "F4")
    return game


def test_f6_a_climb_that_leaves_1_mp_is_like_speed_1():
    game = after("F2", schedule="E")
    paths = sorted(order.removeprefix("speed 2 climb 100 ") for order in game.legal("g", 2, 2100))
    assert paths == ["F1", "F1 R", "L", "R"]


@pytest.mark.parametrize("schedule", "ABCDE")
@pytest.mark.parametrize("order", ["F2", "speed 1 F1"])
def test_f6_legal_equals_the_enumerator_at_speed_1(schedule, order):
    game = after(order, schedule=schedule, max_speed=4, max_dive=200, dive_speed=4)
    check(game, FiveSeconds)
    game.play("g", "speed 1 R")
    game.play("a", "F4")
    check(game, FiveSeconds)


@pytest.mark.parametrize(
    ("start", "facing", "order", "turns"),
    [((21, 3), "N", "F2", ["L", "R"]), ((21, 2), "N", "F1 R", []), ((19, 2), "NE", "F2", ["L", "R"])],
)
def test_f6_an_edge_allows_no_second_hexside_in_a_hex(start, facing, order, turns):
    game = after(order, at=start, facing=facing, max_speed=4, dive_speed=4)
    assert sorted(game.legal("g", 1, 2000)) == [f"speed 1 {step}" for step in [*turns, "exit"]]
    check(game, FiveSeconds)


def test_f6_a_card_that_enters_no_hex_earns_no_turn_in_place():
    options = {"attacker": {"at": (21, 26)}, "defender": {"speed": 3}, "order": "F4"}
    game = played("tight-circle", False, variants=["five-second"], **options)
    game.play("a", "tight-circle")
    hold_fire(game)
    game.play("g", "F4")
    hold_fire(game)
    refused(game, "a", "speed 1 L", "F6")


@pytest.mark.parametrize(("min_speed", "order", "status"), [(3, "F4", "flying"), (10, "F5", "gliding")])
def test_f8_a_stored_aircraft_that_has_yet_to_slow_for_its_12th_hit_plays_on(
    tmp_path, min_speed, order, status
):
    path = tmp_path / "game.json"
    five(german(max_damage=11, speed=10, min_speed=min_speed, altitude=50)).save(path)
    record = json.loads(path.read_text()) | {"revision": 1}
    record["steps"][-1]["state"]["planes"]["g"]["hits"] = 12
    path.write_text(json.dumps(record))
    game = immelmann.load(path)
    assert immelmann.bot("veteran", seed=0).choose(game.view("g"), "g")
    game.play("g", order)
    assert seen(game, "g")["status"] == status
    assert play_out(game).outcome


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


def test_f12_the_attacker_may_join_the_track_at_any_facing_where_the_last_path_began():
    preview = pursued("F2 R F1", start=(20, 20), facing="NE", schedule="D").preview("g", "speed 3 F1 L F2 R")
    assert (preview["shadowing"], len(preview["shots"])) == (["a"], 1)


def turned_and_flew_on(start, second_move):
    """The quarry has flown four hexes north and turned right, and then made its second move."""
    game = pursued("speed 5 F4 R", start, schedule="D")
    game.play("g", "F4")
    hold_fire(game)
    game.play("a", second_move)
    hold_fire(game)
    return game


@pytest.mark.parametrize(("start", "order"), [((21, 21), "F1 R F3 R"), ((21, 22), "speed 5 F2 R F3 R")])
def test_f12_a_quarry_that_had_just_turned_can_be_followed(start, order, tmp_path):
    turned_and_flew_on(start, "F3 R F1").save(tmp_path / "game.json")
    game = immelmann.load(tmp_path / "game.json")
    assert [shot["range"] for shot in game.preview("g", order)["shots"]] == [1]
    assert immelmann.imagine(game.view("g")).preview("g", order)["shadowing"] == ["a"]


@pytest.mark.slow
@pytest.mark.parametrize("start", [(21, 21), (21, 22), (22, 21)], ids=str)
def test_f12_legal_equals_the_enumerator_behind_a_quarry_that_had_just_turned(start):
    check(turned_and_flew_on(start, "F3 R F1"), Shadowing)


def test_f12_cutting_a_corner_of_the_track_is_not_following_it():
    game = pursued("F1 LL F1", schedule="D")
    assert game.preview("g", "speed 4 F2 LL")["shadowing"] == ["a"]
    assert game.moves("g").steer("F1 L F1")["shadowing"] == []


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


@pytest.mark.slow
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
