"""V1-V7."""

import random

import pytest

import immelmann
from tests.rules.richthofen.enumerator import ahead
from tests.rules.richthofen.test_gunnery import HITS
from tests.rules.richthofen.test_legal import STARTS, cases, check, crowd
from tests.rules.richthofen.variants.enumerators import EFFECTIVE_FIRE, Advanced
from tests.sky import MISS, TWO_SEATER, allied, dice, events, fight, german, guns, refused, seen


def advanced(*aircraft, **more):
    return fight(*aircraft, variants=["advanced", *more.pop("variants", [])], **more)


def as_charted(*aircraft, first):
    keys = ("id", "type", "side", "at", "facing")
    entries = [dict(zip(keys, each, strict=True)) | {"altitude": 2000} for each in aircraft]
    return immelmann.new_game(
        {"rules": "richthofen", "first": first, "aircraft": entries}, ["advanced"], seed=1
    )


def test_the_articles_spad_and_fokker():
    spad, fokker = (
        ("spad", "SPAD XIII", "allied", [18, 23], "NE"),
        ("g", "Fokker D.VII", "german", [21, 17], "S"),
    )
    game = as_charted(spad, fokker, first="allied")
    preview = game.preview("spad", "F3 L F7")
    assert [(run["mp"], run["allowance"], run["avenue"]) for run in preview["runs"]] == [(6, 11, 1)]
    assert [(shot["effective_fire"], shot["modifier"]) for shot in preview["shots"]] == [(4, 1)]
    assert [(shot["effective_fire"], shot["modifier"]) for shot in preview["exposed_to"]] == [(5, 1)]
    game.play("spad", "F3 L F7")
    game.play("spad", "fire g", dice=dice(9) + dice(5))
    game.play("g", "fire spad", dice=dice(10))
    assert (seen(game, "g")["hits"], seen(game, "g")["criticals"]) == (4, ["Controls hit"])
    assert (seen(game, "spad")["hits"], seen(game, "spad")["at"]) == (8, [21, 15])


def test_the_articles_plus_three_for_a_whole_move_into_the_slot():
    game = advanced(german(speed=8), allied(at=(21, 20), facing="N", altitude=2000, speed=8))
    refused(game, "g", "F8", "R4")
    higher = advanced(german(speed=8), allied(at=(21, 20), facing="N", altitude=2050))
    assert [m["name"] for m in higher.preview("g", "F8")["shots"][0]["modifiers"]] == ["whole move", "slot"]
    free_turn = advanced(
        german(speed=1, min_speed=1, max_speed=1, max_climb=0, altitude=50, schedule="D"),
        allied(at=(21, 27), facing="N", altitude=50),
    )
    assert free_turn.preview("g", "F1")["shots"][0]["modifier"] == 3


@pytest.mark.parametrize(
    ("facing", "avenue", "modifier"),
    [("S", 1, 0), ("SE", 2, -1), ("NE", 3, 0), ("N", 4, 0), ("NW", 5, 0), ("SW", 6, -1)],
)
def test_v2_v6_avenues_run_clockwise_and_replace_deflection(facing, avenue, modifier):
    preview = advanced(german(), allied(at=(21, 18), facing=facing), variants=["deflection"]).preview(
        "g", "F8"
    )
    assert (preview["runs"][0]["avenue"], preview["shots"][0]["modifier"] - 1) == (avenue, modifier)


@pytest.mark.parametrize(
    ("row", "altitude", "mp"), [(8, 2000, [1]), (7, 2000, []), (10, 2100, [2]), (18, 2300, [])]
)
def test_v2_range_is_12(row, altitude, mp):
    preview = advanced(german(), allied(at=(21, row), altitude=altitude)).preview("g", "F8")
    assert [run["mp"] for run in preview["runs"]] == mp


@pytest.mark.parametrize(
    ("schedule", "order", "mp"),
    [
        ("B", "speed 7 F6 L", [1]),
        ("D", "speed 6 F6 L", []),
        ("D", "F6 L F2", [2]),
        ("B", "speed 9 F6 L F1 R", []),
    ],
)
def test_v3_a_run_starts_with_the_mp_that_brings_the_gun_to_bear(schedule, order, mp):
    game = advanced(german(at=(15, 23), facing="NE", schedule=schedule), allied(at=(21, 15)))
    assert [run["mp"] for run in game.preview("g", order)["runs"]] == mp


def strafing_run():
    targets = [allied(at=(21, 25), facing="NE"), allied("b", at=(21, 22)), allied("c", at=(21, 17))]
    game = advanced(german(type=TWO_SEATER), *targets)
    game.play("g", "F8")
    return game


def test_v3_several_targets_each_once_for_one_box_a_gun():
    game = strafing_run()
    assert "fire a b c" in game.legal("g")
    refused(game, "g", "fire a a", "V3")
    refused(game, "g", "fire a rear a", "V3")
    refused(game, "g", "fire rear c", "V3")
    game.play("g", "fire c b rear a", dice=MISS * 3)
    assert [(e["data"]["target"], e["data"]["effective_fire"]) for e in events(game, "shot")] == [
        ("c", 7),
        ("b", 6),
        ("a", 4),  # from the second hex past it: the first is blind
    ]
    assert seen(game, "g")["ammo"] == {"front": 9, "rear": 7}


@pytest.mark.parametrize(("order", "asked"), [("hold", {}), ("fire a", {}), ("fire b", {"b": "fire"})])
def test_v4_only_an_aircraft_attacked_down_an_avenue_in_its_field_answers(order, asked):
    game = strafing_run()
    assert [shot["firer"] for shot in game.preview("g", order)["exposed_to"]] == list(asked)
    game.play("g", order, dice=MISS)
    assert {name: kind for name, kind in game.waiting.items() if kind == "fire"} == asked


def test_v4_only_at_its_attacker():
    game = advanced(german(), german("h", (21, 29)), allied(at=(21, 17)))
    for aircraft, order in [("g", "F8"), ("h", "F8"), ("g", "fire a"), ("h", "hold")]:
        game.play(aircraft, order, dice=MISS)
    refused(game, "a", "fire h", "V4")
    game.play("a", "fire g")
    assert seen(game, "a")["ammo"]["front"] == 9


def test_v4_an_observer_answers_a_run_from_behind():
    game = advanced(german(), allied(at=(21, 18), facing="N", type=TWO_SEATER))
    assert guns(game.preview("g", "F8")["exposed_to"]) == [("a", "rear", "g")]


def sighted_for(mp, allowance, **firer):
    """A straight move whose last `mp` hexes bring the target within range 12."""
    start = (21, 35)
    target = allied(at=(21, 35 - (allowance - mp + 1) - 12), facing="NE")
    return advanced(german(at=start, speed=allowance, min_speed=1, max_speed=20, **firer), target)


@pytest.mark.parametrize(
    ("allowance", "mp", "column"),
    [(a, mp, n) for a, row in EFFECTIVE_FIRE.items() for n, cell in enumerate(row, 1) for mp in cell]
    + [(1, 1, 8), (3, 1, 3), (3, 2, 5), (5, 4, 6), (7, 6, 7), (16, 1, 1), (16, 3, 2), (13, 12, 7)],
)
def test_v5_every_cell(allowance, mp, column):
    (shot,) = sighted_for(mp, allowance).preview("g", f"F{allowance}")["shots"]
    assert (shot["effective_fire"], shot["modifier"]) == (min(column, 7), column == 8)


@pytest.mark.parametrize(("order", "allowance"), [("climb 200 F6", 6), ("dive 200 F10", 10)])
def test_v5_the_allowance_counts_climb_and_dive(order, allowance):
    assert advanced(german(), allied(at=(21, 16))).preview("g", order)["runs"][0]["allowance"] == allowance


@pytest.mark.parametrize(
    ("altitude", "names"), [(2000, ["point blank", "slot"]), (2100, ["slot"]), (2150, [])]
)
def test_v6_point_blank_and_the_slot(altitude, names):
    game = advanced(german(), allied(at=(21, 24), facing="N", altitude=altitude))
    assert [modifier["name"] for modifier in game.preview("g", "F8")["shots"][0]["modifiers"]] == names


def test_v6_adds_to_r18():
    assert (
        advanced(german(kills=10), allied(at=(21, 19), facing="N")).preview("g", "F8")["shots"][0]["modifier"]
        == 4
    )


@pytest.mark.parametrize("column", "ABCD")
@pytest.mark.parametrize("number", range(1, 8))
def test_v7_effective_fire_7_is_range_1(column, number):
    for total in (7, 10, 12):
        game = sighted_for(number, 8, guns=column)
        game.play("g", "F8")
        game.play("g", "fire a", dice=dice(total) + dice(6))
        assert seen(game, "a")["hits"] == HITS.get(total - (8 - number) - "ABCD".index(column), 0)


@pytest.mark.parametrize(
    ("start", "seed"), cases([((21, 18), 0), ((1, 1), 0), ((22, 1), 0)], STARTS, range(3)), ids=str
)
def test_legal_equals_the_enumerator(start, seed):
    check(crowd(random.Random(f"{start} {seed}"), start, ["advanced"]), Advanced)


@pytest.mark.parametrize("schedule", cases([("B",)], "BE"))
def test_and_at_speed_9_through_two_enemies(schedule):
    mover = german(altitude=50, speed=9, min_speed=9, max_speed=9, schedule=schedule, type=TWO_SEATER)
    near = ahead(ahead((21, 27), 1), 1)
    listed = check(
        advanced(mover, allied(at=(21, 26), altitude=50, type=TWO_SEATER), allied("b", near, altitude=150)),
        Advanced,
    )
    assert max(len(fire) for *_, fire in listed) >= 3
