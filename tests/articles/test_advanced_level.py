"""Kenneth Erbey's "Advanced Level Richthofen's War Again": its rules in the order in which he gives them."""

import pytest

import immelmann
from tests.rules.richthofen.test_gunnery import HITS
from tests.rules.richthofen.variants.enumerators import EFFECTIVE_FIRE
from tests.sky import MISS, TWO_SEATER, allied, dice, events, fight, german, guns, refused, seen


def advanced(*aircraft, **more):
    return fight(*aircraft, variants=["advanced", *more.pop("variants", [])], **more)


def as_charted(*aircraft, first):
    keys = ("id", "type", "side", "at", "facing")
    entries = [dict(zip(keys, each, strict=True)) | {"altitude": 2000} for each in aircraft]
    return immelmann.new_game(
        {"rules": "richthofen", "first": first, "aircraft": entries}, ["advanced"], seed=1
    )


def modifiers(shot):
    return [modifier["name"] for modifier in shot["modifiers"]]


def test_the_tournament_games_rules_hold_where_he_does_not_change_them():
    game = advanced(german(), german("h", (21, 20)))
    refused(game, "g", "F7", "R3")
    refused(game, "g", "F8", "R4")
    refused(game, "g", "climb 350 F4", "R6")


# Maneuver and movement


def fokker():
    spad = ("a", "SPAD XIII", "allied", [2, 2], "S")
    return as_charted(("g", "Fokker D.VII", "german", [21, 28], "N"), spad, first="german")


def turn_costs(game, order):
    return [leg["cost"] for leg in game.preview("g", order)["path"] if leg["step"] in "LR"]


def test_no_aircraft_turns_more_than_one_hexside_in_a_hex_so_the_miracle_maneuver_is_gone():
    aircraft = german(speed=10), allied(at=(21, 29), facing="N")
    assert fight(*aircraft).preview("g", "F2 RRR F2")["shots"]
    refused(advanced(*aircraft), "g", "F2 RRR F2", "V1")
    refused(advanced(*aircraft), "g", "F2 LL F5", "V1")


def test_each_move_begins_with_the_dummy_counter_facing_as_the_aircraft_does():
    game = advanced(german(schedule="D"))
    assert game.preview("g", "F8 R")["dummy"] == "N"
    game.play("g", "F8 R")
    game.play("a", "F8")
    assert game.moves("g").steer("speed 8")["dummy"] == "NE"
    assert turn_costs(game, "F1 R F7") == [0]


def test_the_first_hex_is_the_one_straight_ahead():
    refused(advanced(), "g", "R F7", "R4")


@pytest.mark.parametrize(
    ("schedule", "turn", "cost"),
    [("A", "L", 1), ("B", "R", 1), ("C", "L", 1), ("D", "R", 0), ("E", "L", 1), ("E", "R", 0)],
)
def test_it_may_then_fly_on_or_turn_one_hexside_at_the_schedules_cost(schedule, turn, cost):
    game = advanced(german(schedule=schedule))
    assert turn_costs(game, "F8") == []
    assert turn_costs(game, f"F1 {turn} F{7 - cost}") == [cost]


def test_after_a_turn_it_must_enter_a_hex_before_it_turns_again():
    offers = fokker().moves("g").steer("F1 R")["next"]
    assert [step for step, offer in offers.items() if "order" in offer] == ["F"]


@pytest.mark.parametrize(
    ("schedule", "order", "costs"),
    [
        ("A", "F1 R F1 R F1 R", [1, 2, 4]),
        ("B", "F1 L F1 L F1 L F1", [1, 2, 3]),
        ("C", "F1 L F1 L F1 L F2", [1, 1, 3]),
        ("D", "F1 L F1 L F1 L F2", [0, 2, 3]),
        ("E", "F1 R F1 R F1 R F4", [0, 1, 2]),
    ],
)
def test_each_further_turn_the_same_way_takes_the_schedules_next_figure(schedule, order, costs):
    assert turn_costs(advanced(german(speed=10, schedule=schedule)), order) == costs


@pytest.mark.parametrize(
    ("order", "costs"), [("F1 R F1 L F1 L F7", [0, 0, 0]), ("F1 R F1 R F1 L F1 R F2", [0, 2, 0, 2])]
)
def test_the_figure_is_read_from_the_dummy_and_not_from_the_turn_before(order, costs):
    assert turn_costs(fokker(), order) == costs


def test_example_the_fokker_pays_nothing_and_then_two_while_its_dummy_faces_north():
    steered = fokker().moves("g").steer("F1 R F1 R")
    assert (steered["path"][-1]["facing"], steered["dummy"]) == ("SE", "N")
    assert turn_costs(fokker(), "F1 R F1 R F6") == [0, 2]


def test_example_two_hexes_straight_ahead_reset_the_fokkers_dummy_and_one_does_not():
    moves = fokker().moves("g")
    assert [moves.steer(f"F1 R F1 R F{hexes}")["dummy"] for hexes in (1, 2, 3)] == ["N", "SE", "SE"]
    assert turn_costs(fokker(), "F1 R F1 R F1 R F2") == [0, 2, 3]
    assert turn_costs(fokker(), "F1 R F1 R F2 R F4") == [0, 2, 0]


def test_so_the_fokker_makes_a_wide_turn_for_nothing():
    assert turn_costs(fokker(), "F1 R F2 R F2 R F2 R F2 R F1") == [0] * 5


def test_a_stop_over_the_target_does_not_reset_the_dummy():
    game = advanced(german(schedule="D"), allied(at=(22, 26)))
    game.play("g", "F1 R F1")
    game.play("g", "fire a", dice=MISS)
    assert game.moves("g").steer("R")["dummy"] == "N"
    assert turn_costs(game, "R F4")[-1] == 2


# Combat: avenues and runs


@pytest.mark.parametrize(
    ("facing", "avenue", "modifier"),
    [("S", 1, 0), ("SE", 2, -1), ("NE", 3, 0), ("N", 4, 0), ("NW", 5, 0), ("SW", 6, -1)],
)
def test_there_are_six_avenues_and_numbers_2_and_6_give_angle_fire(facing, avenue, modifier):
    preview = advanced(german(), allied(at=(21, 18), facing=facing), variants=["deflection"]).preview(
        "g", "F8"
    )
    assert (preview["runs"][0]["avenue"], preview["shots"][0]["modifier"] - 1) == (avenue, modifier)


def test_front_guns_fire_only_from_an_avenue():
    assert advanced(german(), allied(at=(22, 18))).preview("g", "F8")["shots"] == []


@pytest.mark.parametrize(
    ("row", "altitude", "mp"), [(8, 2000, [1]), (7, 2000, []), (10, 2100, [2]), (18, 2300, [])]
)
def test_front_guns_reach_twelve_hexes(row, altitude, mp):
    preview = advanced(german(), allied(at=(21, row), altitude=altitude)).preview("g", "F8")
    assert [run["mp"] for run in preview["runs"]] == mp


@pytest.mark.parametrize(("at", "ranges"), [((22, 31), [12]), ((22, 32), [])])
def test_rear_guns_need_no_avenue_and_reach_twelve_hexes(at, ranges):
    preview = advanced(german(type=TWO_SEATER), allied(at=at)).preview("g", "F8")
    assert [shot["range"] for shot in preview["shots"]] == ranges
    assert [run["avenue"] for run in preview["runs"]] == [None] * len(ranges)


@pytest.mark.parametrize(
    ("schedule", "order", "mp"),
    [
        ("B", "speed 7 F6 L", [1]),
        ("D", "speed 6 F6 L", []),
        ("D", "F6 L F2", [2]),
        ("B", "speed 9 F6 L F1 R", []),
    ],
)
def test_a_run_starts_with_the_mp_that_brings_the_gun_to_bear(schedule, order, mp):
    game = advanced(german(at=(15, 23), facing="NE", schedule=schedule), allied(at=(21, 15)))
    assert [run["mp"] for run in game.preview("g", order)["runs"]] == mp


@pytest.mark.parametrize(("order", "mp"), [("F8", [8]), ("F5 R F2", []), ("F7 R", [])])
def test_a_run_goes_on_until_all_mp_are_spent(order, mp):
    preview = advanced(german(), allied(at=(21, 17))).preview("g", order)
    assert [run["mp"] for run in preview["runs"]] == mp


def test_or_until_the_attacker_is_in_the_targets_hex_where_its_move_may_end():
    game = advanced(german(), allied(at=(21, 20)))
    assert "speed 8 F8" in game.legal("g", speed=8, altitude=2000)
    game.play("g", "F8")
    assert [seen(game, each)["at"] for each in "ga"] == [[21, 20], [21, 20]]
    assert game.waiting == {"g": "fire"}


# Combat: defensive fire


def three_targets_in_a_row():
    targets = [allied(at=(21, 25), facing="NE"), allied("b", at=(21, 22)), allied("c", at=(21, 17))]
    game = advanced(german(type=TWO_SEATER), *targets)
    game.play("g", "F8")
    return game


@pytest.mark.parametrize(("order", "asked"), [("hold", {}), ("fire a", {}), ("fire b", {"b": "fire"})])
def test_only_an_aircraft_attacked_down_an_avenue_in_its_field_answers(order, asked):
    game = three_targets_in_a_row()
    assert [shot["firer"] for shot in game.preview("g", order)["exposed_to"]] == list(asked)
    game.play("g", order, dice=MISS)
    assert {name: kind for name, kind in game.waiting.items() if kind == "fire"} == asked


def test_it_answers_only_its_attacker():
    game = advanced(german(), german("h", (21, 29)), allied(at=(21, 17)))
    for aircraft, order in [("g", "F8"), ("h", "F8"), ("g", "fire a"), ("h", "hold")]:
        game.play(aircraft, order, dice=MISS)
    refused(game, "a", "fire h", "V4")
    game.play("a", "fire g")
    assert seen(game, "a")["ammo"]["front"] == 9


def test_an_observer_answers_a_run_from_behind():
    game = advanced(german(), allied(at=(21, 18), facing="N", type=TWO_SEATER))
    assert guns(game.preview("g", "F8")["exposed_to"]) == [("a", "rear", "g")]


# Combat: resolving an attack


def sighted_for(mp, allowance, **firer):
    """A straight move whose last `mp` hexes bring the target within range 12."""
    start = (21, 35)
    target = allied(at=(21, 35 - (allowance - mp + 1) - 12), facing="NE")
    return advanced(german(at=start, speed=allowance, min_speed=1, max_speed=20, **firer), target)


@pytest.mark.parametrize(("order", "allowance"), [("climb 200 F6", 6), ("dive 200 F10", 10)])
def test_the_mp_sighted_are_read_against_the_allowance_after_any_climb_or_dive(order, allowance):
    assert advanced(german(), allied(at=(21, 16))).preview("g", order)["runs"][0]["allowance"] == allowance


@pytest.mark.parametrize("column", "ABCD")
@pytest.mark.parametrize("number", range(1, 8))
def test_two_dice_and_the_effective_fire_number_give_the_hits_in_the_firers_column(column, number):
    for total in (7, 10, 12):
        game = sighted_for(number, 8, guns=column)
        game.play("g", "F8")
        game.play("g", "fire a", dice=dice(total) + dice(6))
        assert seen(game, "a")["hits"] == HITS.get(total - (8 - number) - "ABCD".index(column), 0)


def test_an_attacker_that_stopped_over_its_target_must_then_spend_the_rest_of_its_mp():
    game = advanced(german(), german("h", (30, 28)), allied(at=(21, 23), facing="N"))
    game.play("g", "F5")
    assert (game.waiting, list(game.legal("g"))) == ({"g": "fire"}, ["fire a", "hold"])
    game.play("g", "fire a", dice=MISS)
    assert (game.waiting, len(events(game, "shot"))) == ({"g": "move"}, 1)
    refused(game, "h", "F8", "R2")
    refused(game, "g", "F2", "R3")
    refused(game, "g", "F4", "R3")
    game.play("g", "R F2")
    assert (seen(game, "g")["at"], game.waiting) == ([23, 22], {"h": "move"})


def test_it_makes_as_many_attacks_as_it_can_start_for_one_box():
    game = advanced(german(ammo=1), allied(at=(21, 25)), allied("b", at=(21, 22)), allied("c", at=(21, 17)))
    for order in ("F3", "fire a", "F3", "fire b", "F2", "fire c"):
        game.play("g", order, dice=MISS)
    shots = [(each["data"]["target"], each["data"]["effective_fire"]) for each in events(game, "shot")]
    assert shots == [("a", 3), ("b", 6), ("c", 7)]
    assert seen(game, "g")["ammo"]["front"] == 0


def test_an_order_for_the_whole_move_gives_the_same_attacks_each_target_once():
    game = three_targets_in_a_row()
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
    assert seen(game, "g")["ammo"] == {"front": 9, "rear": 8}


def test_a_target_that_was_attacked_at_a_stop_is_not_attacked_again():
    game = advanced(german(type=TWO_SEATER), allied(at=(21, 25), facing="NE"), allied("b", at=(21, 17)))
    for order in ("F3", "fire a", "F5"):
        game.play("g", order, dice=MISS)
    assert list(game.legal("g")) == ["fire b", "hold"]
    assert "once" in refused(game, "g", "fire rear a", "V3")


def test_the_box_is_marked_for_the_gun_that_fired():
    game = three_targets_in_a_row()
    game.play("g", "fire rear a", dice=MISS)
    assert seen(game, "g")["ammo"] == {"front": 10, "rear": 7}


def test_a_target_fired_on_defensively_may_be_attacked_too_and_a_turn_takes_one_box():
    game = advanced(german(speed=3), allied(at=(21, 15), speed=3))
    no_jam, boxes = [*MISS, 6], []
    for mover, other in ("ga", "ag", "ga"):
        game.play(mover, "F3")
        game.play(mover, f"fire {other}", dice=no_jam if boxes else MISS)
        game.play(other, f"fire {mover}", dice=no_jam if boxes else MISS)
        boxes.append([seen(game, each)["ammo"]["front"] for each in "ga"])
    assert len(events(game, "shot")) == 6
    assert boxes == [[9, 9], [9, 9], [8, 8]]


# The Effective Fire Number Table


@pytest.mark.parametrize(
    ("allowance", "mp", "column"),
    [(a, mp, n) for a, row in EFFECTIVE_FIRE.items() for n, cell in enumerate(row, 1) for mp in cell]
    + [(1, 1, 8), (3, 1, 3), (3, 2, 5), (5, 4, 6), (7, 6, 7), (16, 1, 1), (16, 3, 2), (13, 12, 7)],
)
def test_every_cell_of_the_effective_fire_table(allowance, mp, column):
    (shot,) = sighted_for(mp, allowance).preview("g", f"F{allowance}")["shots"]
    assert (shot["effective_fire"], shot["modifier"]) == (min(column, 7), column == 8)


# The Die Roll Modification Chart


@pytest.mark.parametrize(
    ("row", "altitude", "names"),
    [
        (18, 2000, ["whole move"]),
        (19, 2000, ["whole move", "slot"]),
        (19, 2100, ["whole move"]),
        (24, 2000, ["point blank", "slot"]),
        (24, 2250, ["point blank", "slot"]),
    ],
)
def test_point_blank_is_the_same_hex_and_the_slot_is_dead_astern_at_range_one_or_less(row, altitude, names):
    game = advanced(german(), allied(at=(21, row), facing="N", altitude=altitude))
    assert modifiers(game.preview("g", "F8")["shots"][0]) == names


def test_his_example_of_a_whole_move_to_point_blank_from_the_slot_is_plus_three():
    game = advanced(german(), allied(at=(21, 20), facing="N"))
    (shot,) = game.preview("g", "F8")["shots"]
    assert (shot["modifier"], modifiers(shot)) == (3, ["whole move", "point blank", "slot"])
    game.play("g", "F8")
    game.play("g", "fire a", dice=MISS)
    assert events(game, "shot")[0]["data"]["total"] == 5


def test_the_modifiers_add_to_an_aces():
    assert (
        advanced(german(kills=10), allied(at=(21, 19), facing="N")).preview("g", "F8")["shots"][0]["modifier"]
        == 4
    )


# The example of combat


def spad_and_fokker():
    spad = ("spad", "SPAD XIII", "allied", [18, 23], "NE")
    return as_charted(spad, ("fokker", "Fokker D.VII", "german", [21, 17], "S"), first="allied")


def test_his_spad_stops_over_the_fokker_fires_and_flies_on():
    game = spad_and_fokker()
    preview = game.preview("spad", "F3 L F5")
    assert [leg["cost"] for leg in preview["path"] if leg["step"] == "L"] == [1]
    assert (preview["at"], preview["speed"], preview["mp_left"]) == ([21, 17], 11, 2)
    assert [(run["mp"], run["allowance"], run["avenue"]) for run in preview["runs"]] == [(6, 11, 1)]
    game.play("spad", "F3 L F5")
    game.play("spad", "fire fokker", dice=dice(9) + dice(5))
    assert game.waiting == {"spad": "move"}
    game.play("spad", "F2")
    game.play("fokker", "fire spad", dice=dice(10))
    attack, answer = (event["data"] for event in events(game, "shot"))
    keys = "effective_fire", "modifier", "total", "hits", "critical"
    assert [attack[key] for key in keys] == [4, 1, 10, 4, True]
    assert [answer[key] for key in keys] == [5, 1, 11, 8, False]
    assert (answer["run"]["mp"], answer["run"]["allowance"], modifiers(answer)) == (7, 11, ["point blank"])
    assert (seen(game, "fokker")["hits"], seen(game, "fokker")["criticals"]) == (4, ["Controls hit"])
    assert (seen(game, "spad")["hits"], seen(game, "spad")["at"]) == (8, [21, 15])


def test_his_example_gives_the_same_as_one_order():
    game = spad_and_fokker()
    preview = game.preview("spad", "F3 L F7")
    assert preview["stops"] == [{"order": "speed 11 F3 L F5", "targets": ["fokker"], "mp_left": 2}]
    game.play("spad", "F3 L F7")
    game.play("spad", "fire fokker", dice=dice(9) + dice(5))
    game.play("fokker", "fire spad", dice=dice(10))
    assert (seen(game, "fokker")["hits"], seen(game, "fokker")["criticals"]) == (4, ["Controls hit"])
    assert (seen(game, "spad")["hits"], seen(game, "spad")["at"]) == (8, [21, 15])


def test_the_length_of_a_burst_decides_its_effect_and_its_range_does_not():
    near, far = (advanced(german(), allied(at=(21, row), facing="NE")).preview("g", "F8") for row in (18, 16))
    assert [each["shots"][0]["range"] for each in (near, far)] == [2, 4]
    assert near["shots"][0]["odds"] == far["shots"][0]["odds"]
