"""The Indy Squadron's house rules, sentence by sentence in the article's order, through the public API.

Our rulings where the article is silent are tested in tests/rules/patrol/variants. Whoever hosts a game keeps
the 60 seconds, so the keeping of time is tested in tests/server/test_clocks.py.
"""

import pytest

import immelmann
from tests.rules.patrol.house_rules import (
    CENTRE,
    CRITICAL,
    LEFT,
    NO_JAM,
    PILOT_HIT,
    RIGHT,
    SE5A,
    TAIL,
    beneath,
    crippled,
    earned,
    escapes_in,
    flight,
    fly_on,
    formed,
    mobbed,
    play,
    struck,
    tailed_wingman,
    timed_out,
    touched,
)
from tests.rules.patrol.patrols import (
    HAND,
    MISS,
    PASSES,
    UNARMED,
    allied,
    arriving,
    duel,
    german,
    in_order,
    lined_up,
    patrol,
    seed_for,
    straight_on,
)
from tests.sky import events, refused, seen

# Formation flying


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
    game = formed(german("third", at=(-1, 2)), max_dive=300)
    play(game, "third: formation lead", "lead: split-s 400 S", "third: split-s 400 S")
    assert game.view()["order_of_movement"][:3] == ["lead", "third", "wing"]
    straight_on(game, lead="dive 400 F6", third="dive 400 F6", wing="loop 2")
    assert seen(game, "wing")["broke"] == {"lead": 1}


def test_bar_e_he_has_rolled():
    game = flight()
    game.play("wing", "none", dice=[1, 1, 1, 1])
    while "wing" not in game.waiting:
        game.play(next(iter(game.waiting)), "F6")
    refused(game, "wing", "formation lead", "Orders")
    assert "wing" in [each["aircraft"] for each in events(game, "initiative")]


def test_being_tailed_is_none_of_the_five_bars():
    game = play(
        tailed_wingman("bank-left"), "lead: bank-left", "a: bank-left", "lead: F3", "wing: F3", "a: F3"
    )
    flown = [(each["kind"], each["aircraft"]) for each in game.view()["log"] if "path" in each["data"]]
    assert flown == [(kind, each) for kind in ("maneuver", "move") for each in ("lead", "wing", "a")]
    assert [each["aircraft"] for each in events(game, "initiative")] == ["lead"]
    assert (seen(game, "wing")["leader"], events(game, "break")) == ("lead", [])


def test_he_breaks_if_he_ends_outside_the_zone():
    game = formed()
    game.play("lead", "straight")
    game.play("lead", "F3")
    assert (
        game.preview("wing", "F1 R F2")["breaks_formation"]
        and not game.preview("wing", "F3")["breaks_formation"]
    )
    assert seen(straight_on(game, wing="F1 R F2"), "wing")["broke"] == {"lead": 1}


# Point blank


@pytest.mark.parametrize(
    ("altitude", "dice", "hits"), [(5050, [1, 1, 1], 1 + 1 + 1), (5100, [1, 1, 1], 1 + 1), (5050, [MISS], 0)]
)
def test_a_shot_from_50_ft_adds_one_hit_to_the_total_of_all_guns(altitude, dice, hits):
    more = {"variants": ["point-blank"], "seed": seed_for(NO_JAM, NO_JAM)}
    game = lined_up((0, 0), "E", altitude, firer=SE5A, order="nose up", **more)
    game.play("g", "fire a", dice=dice)
    assert events(game, "shot")[0]["data"]["hits"] == hits


# Moving an aircraft


def test_a_counter_moved_into_a_square_may_not_be_moved_back():
    game = patrol(variants=["touch-move"])
    game.act("step", aircraft="g", order="F1 L F2")
    for order in ("F6", "F1 L F1 R F4", "F1 L F1"):
        assert "may not be moved back" in refused(game, "g", order, "H3")
        with pytest.raises(immelmann.IllegalOrder, match="may not be moved back"):
            game.act("step", aircraft="g", order=order)
    listed = [game.preview("g", order)["path"] for order in game.legal("g", speed=70, altitude=5000)]
    assert {str([each["at"] for each in path[:4]]) for path in listed} == {
        "[[0, -1], [0, -1], [-1, -2], [-2, -3]]"
    }
    game.play("g", "speed 70 climb 100 F1 L F2 R F4")
    assert (seen(game, "g")["at"], seen(game, "g")["altitude"]) == ([-2, -7], 5100)
    assert len(events(game, "move")[0]["data"]["path"]) == 7 + 2


def test_a_whole_move_is_not_taken_back_either():
    assert touched("F6", ()).view("g")["can_undo"] == ["g"]
    game = touched("F6")
    assert not game.view("g")["can_undo"]
    with pytest.raises(immelmann.IllegalOrder, match="nothing is taken back"):
        game.undo("g")


def test_an_illegal_move_binds_him_to_its_final_square_on_the_same_decision():
    game = touched()
    assert events(game, "bound")[0]["data"] == {"at": [-3, -3]}
    assert game.view("g")["decisions"] == patrol().view("g")["decisions"]
    refused(game, "g", "F6", "H3")
    *paths, last = game.legal("g", speed=60, altitude=5000)
    assert {tuple(game.preview("g", order)["at"]) for order in [*paths, last]} == {(-3, -3)}


def test_he_may_reach_it_by_another_path():
    game = touched("L F1 R F5")
    game.play("g", "F1 L F1 R F4")
    assert seen(game, "g")["at"] == [-1, -6]


def test_he_may_reach_it_by_another_maneuver():
    game = touched()
    game.play("g", "barrel-roll left 3")
    assert seen(game, "g")["at"] == [-3, -3]


def test_in_a_tailing_he_may_use_only_his_own_cards():
    game = duel("straight", variants=["touch-move"])
    game.play("g", "barrel-roll left 1")
    refused(game, "g", "barrel-roll left 1", "P16")
    assert {"F2 R loop 1", "fall"} <= set(game.legal("g"))
    game = duel("straight", variants=["touch-move"])
    for aircraft, order in [("g", "straight"), ("a", "F3"), ("g", "L L F1 R R F1")]:
        game.play(aircraft, order)
    refused(game, "g", "barrel-roll left 1 F1", "H3")


def test_or_he_may_fall_out_of_control():
    game = touched()
    game.play("g", "fall", dice=[1, 2])
    assert (seen(game, "g")["altitude"], seen(game, "g")["out_of_control"]) == (3650, True)
    refused(patrol(), "g", "fall", "Orders")


def test_a_move_that_is_being_corrected_can_still_be_timed_and_run_out():
    game = patrol(variants=["touch-move", "sixty-seconds"])
    game.act("clock", aircraft="g")
    timed = game.view("g")["decisions"]
    game.play("g", "F3 LL F3")
    assert game.view("g")["decisions"] == timed
    game.play("g", "timeout F2")
    assert seen(game, "g")["out_of_control"]


# The 60 second rule


def test_the_clock_is_called_openly_on_cards_on_a_maneuver_and_on_the_rest_of_the_move_each_apart():
    game = patrol(german(at=(0, 2), target="a"), allied(at=(0, 0)), variants=["sixty-seconds"])
    with pytest.raises(immelmann.IllegalOrder, match="owes no cards, maneuver or move"):
        game.act("clock", aircraft="g")
    play(game, "g: tail a", "a: straight")
    timed = {}
    for orders in ([f"g: {HAND}"], ["g: straight", "a: F3"], ["g: F3"]):
        game.act("clock", aircraft="g")
        decision = game.view("g")["decisions"]["g"]
        timed[decision["id"]] = decision["kind"]
        play(game, *orders)
    assert list(timed.values()) == ["cards", "maneuver", "move"]
    assert [each["text"] for each in events(game, "clock")] == ["G is put on the 60 second clock."] * 3


def test_a_finished_path_keeps_the_height_that_it_needs_after_time_is_up():
    assert timed_out("finished speed 60 dive 800 F4 L F10", speed=60) == ((-10, -14), 80, 4400)
    assert timed_out("finished speed 60 dive 200 F8") == ((0, -8), 80, 5000)


def test_the_clock_may_be_stopped_for_a_question_of_rules():
    game = patrol(variants=["sixty-seconds"])
    for call in ("clock", "stop-clock", "restart-clock"):
        game.act(call, aircraft="g")
    assert [each["kind"] for each in game.view()["log"][-2:]] == ["stop-clock", "restart-clock"]
    assert game.waiting == {"g": "move"}


def test_at_time_out_one_that_has_flown_six_squares_stops():
    assert timed_out("F6") == ((0, -6), 60, 5000)
    assert timed_out("dive 500 F4 L F3") == ((-3, -7), 70, 5000)


def test_it_stops_where_its_counter_is_even_beyond_a_level_moves_reach():
    game = patrol(german(speed=100), variants=["indy"])
    game.act("step", aircraft="g", order="dive 500 F15")
    game.play("g", "timeout")
    assert [seen(game, "g")[key] for key in ("at", "speed", "altitude")] == [[0, -15], 110, 5000]


def test_at_time_out_any_other_flies_the_rest_straight():
    assert timed_out("") == ((0, -10), 100, 5000)
    assert timed_out("climb 100 F2 L F1") == ((-7, -9), 90, 5000)


def test_a_late_maneuver_is_straight_too_though_he_holds_no_such_card():
    game = duel("bank-left", HAND.replace("straight", "climb"), variants=["sixty-seconds"])
    game.play("g", "timeout")
    assert (seen(game, "g")["at"], seen(game, "g")["facing"]) == ([0, -1], "N")


@pytest.mark.parametrize(
    ("card", "maneuver", "end"),
    [("climb", None, [0, -6]), ("dive", "dive", [0, -6]), ("split-s", "split-s 400 S", [0, 1])],
)
def test_no_height_is_gained_or_lost_whatever_card_he_has_flown(card, maneuver, end):
    game = duel(card, variants=["sixty-seconds"])
    if maneuver:
        game.play("a", maneuver)
    play(game, "g: straight", "a: timeout")
    assert (seen(game, "a")["at"], seen(game, "a")["altitude"]) == (end, 5000)


# Hidden damage


def test_the_number_of_hits_is_public_and_only_the_victim_sees_where():
    game = struck([1, 5])
    for viewer in (["g"], ["b"], []):
        victim = game.view(*viewer)["aircraft"]["a"]
        assert victim["hits"] == 2 and not {"sections", "sheet", "ammo"} & set(victim)
        assert not events(game, "location", *viewer)
    assert events(game, "location", "a")[0]["data"]["sections"] == {"left": 1, "right": 1}
    assert struck([1, 5], ()).view()["aircraft"]["a"]["sections"]["left"] == 1


def test_the_attacker_learns_his_pilot_chances_and_only_his_side_sees_those_dice():
    game = struck([4, 4, 6, 6, 1, 1, 2])
    assert events(game, "chances", "g")[0]["data"] == {"chances": 2}
    assert [len(events(game, "crew", *viewer)) for viewer in (["g"], ["h"], ["a"], ["b"], [])] == [
        2,
        2,
        0,
        0,
        0,
    ]
    assert [len(events(game, "wound", *viewer)) for viewer in (["a"], ["g"])] == [1, 0]


# Tournament scoring


def test_each_hit_scores_2():
    assert earned(mobbed([1, 3, *[LEFT] * 5, 1, 1, RIGHT, MISS], {}, [PASSES])) == [10, 2, 0]


def test_the_30_for_a_kill_is_split_equally_among_those_who_hit_the_fatal_area_however_often():
    dice = [1, 3, *[LEFT] * 5, 1, 1, LEFT, 1, 1, TAIL, TAIL]
    assert earned(mobbed(dice, {"left": 6}, [PASSES, PASSES])) == [25, 17, 10]


def test_the_30_for_a_glider_goes_to_whoever_hit_the_area_that_brought_it_down():
    game = crippled()
    assert seen(game, "a")["status"] == "gliding"
    assert earned(fly_on(game, lambda: game.outcome)) == [2 + 30, 2 + 6, 0]


def test_when_the_pilot_is_killed_another_who_hit_the_pilot_shares():
    dice = [*PILOT_HIT, 1, 1, CENTRE, 1, 1, 1, 1, RIGHT, RIGHT, 5]
    assert earned(mobbed(dice, {}, [PASSES] * 2)) == [19, 17, 10]


def test_when_the_pilot_is_killed_one_who_destroyed_a_section_shares():
    dice = [*PILOT_HIT, 1, 1, LEFT, 1, 1, RIGHT, RIGHT, 6]
    assert earned(mobbed(dice, {"left": 11}, [PASSES] * 2)) == [19, 17, 10]


def test_when_the_pilot_is_killed_one_whose_critical_would_have_killed_shares():
    game = patrol(
        arriving(allied, "a", (0, 0), **UNARMED),
        arriving(german, "g", (0, 2)),
        arriving(german, "h", (0, -2), "S"),
        german("i", at=(70, 0)),
        variants=["indy-scoring"],
        seed=seed_for(*[NO_JAM] * 4, CRITICAL),
    )
    straight_on(game, g="F6 target a", h="F6 target a").play("g", "fire a")
    game.play("h", "fire a", dice=[*PILOT_HIT, 1, 1, 3, 3, 6, 1])
    assert earned(game) == [19, 19, 0]


def test_hits_elsewhere_in_the_fatal_turn_score_6_even_one_on_the_pilot():
    dice = [*PILOT_HIT, 1, 1, LEFT, 6, 1]
    assert earned(mobbed(dice, {"left": 11}, [PASSES])) == [10, 32, 0]


@pytest.mark.parametrize(
    ("over", "dice", "points"),
    [("german", [], 10), ("allied", [1], 10), ("allied", [2], 5)],
    ids=["down behind his own lines", "an escaped prisoner", "a prisoner"],
)
def test_survival_scores_15_flying_10_home_and_5_as_a_prisoner(over, dice, points):
    more = {"over": over, "dice": [*in_order(3), *dice], "seed": seed_for(range(1, 6))}
    game = patrol(german(), german("h", at=(50, 0)), variants=["indy-scoring"], turns=1, **more)
    game.act("resign", aircraft="g")
    assert straight_on(game).view()["pilot_points"] == {"g": points, "h": 15, "a": 15}


@pytest.mark.parametrize("later", [2, 3])
def test_each_pilot_whose_damage_an_escape_follows_has_10_and_one_who_hits_afterwards_has_none(later):
    """Two hit it in turn 1, it declares in turn 2, and a third hits it in that turn's fire or the next."""
    chasers = [
        arriving(german, name, (0, 2), altitude=feet, deck_guns=1)
        for name, feet in (("g", 5000), ("h", 5050), ("i", 4950))
    ]
    game = patrol(
        arriving(allied, "a", (0, 0), **UNARMED),
        *chasers,
        allied("b"),
        variants=["indy-scoring", "optional-fire"],
        seed=seed_for(*[NO_JAM] * 3),
    )
    shots = {1: {"g": LEFT, "h": RIGHT}, later: {"i": TAIL}}
    for turn in (1, 2, 3):
        firing = shots.get(turn, {})
        while "declare" in game.waiting.values():
            game.play(next(iter(game.waiting)), "none")
        straight_on(game, a="F6 escape" if turn == 2 else "F6", **dict.fromkeys("ghi", "F6 target a"))
        dice = [die for place in firing.values() for die in (1, 1, place)]
        play(game, *(f"{each}: {'fire a' if each in firing else 'hold'}" for each in "gh"))
        game.play("i", "fire a" if "i" in firing else "hold", dice=[*dice, *in_order(5)])
    assert earned(escapes_in(game, 2)) == [2 + 10, 2 + 10, 2]


def test_a_flight_that_is_never_declared_counts_too_and_the_host_may_judge_others():
    game = mobbed([1, 1, LEFT, RIGHT, 1, 1, TAIL, MISS], {}, box=[-300, -8, 300, 300])
    assert earned(fly_on(game, lambda: seen(game, "a")["status"] == "left")) == [4 + 10, 2 + 10, 0]
    game.act("award", aircraft="i", points=10, reason="Chased him home")
    assert earned(game) == [14, 12, 10]


# The Lewis gun's raking


def test_raking_needs_the_house_rule_and_a_wing_gun():
    for firer, variants in [(SE5A, []), ({}, ["raking"])]:
        game = patrol(allied(at=(0, 6), altitude=5100), german(at=(0, 6), **firer), variants=variants)
        game.play("a", "F6")
        refused(game, "g", "F6 target a", "P8")


@pytest.mark.parametrize(("facing", "column"), [("N", "G"), ("E", "F")])
def test_a_level_lewis_alone_attacks_the_bottom_one_column_up_if_both_face_the_same_way(facing, column):
    game = beneath(facing)
    (shot,) = game.preview("g", "rake a")["shots"]
    assert (shot["gun"], shot["angle"], shot["column"]) == ("wing", "bottom", column)
    assert seen(game, "g")["nose"] == "level"
    game.play("g", "rake a", dice=[MISS])
    assert seen(game, "g")["ammo"] == {"deck": 50, "wing": 6}


def test_the_column_comes_on_top_of_other_bonuses():
    (shot,) = beneath(altitude=5050, variants=["raking", "point-blank"]).preview("g", "rake a")["shots"]
    assert (shot["column"], shot["point_blank"]) == ("G", 1)


def test_a_raking_pilot_may_not_use_his_deck_gun_on_another():
    game = straight_on(
        patrol(
            german(at=(0, 6), **SE5A),
            allied(at=(0, 6), altitude=5100),
            allied("b", at=(0, 4)),
            variants=["raking"],
        )
    )
    assert {"rake a", "fire b"} <= set(game.legal("g"))
    refused(game, "g", "rake a fire b", "P12")


# The revised Albatros cards. The D.Va's breaks off before its first figure.

CARDS = {
    "Albatros DII": ("100 80 250, 100 80 200, 90 60 100, 80 60 50", 1400, 17_000, "6-11-15-10-11-11-11"),
    "Albatros DIII": ("100 90 300, 100 80 250, 90 70 150, 80 60 100", 1350, 18_000, "6-11-15-10-11-11-11"),
    "Albatros DV": ("110 90 250, 110 80 200, 100 70 150, 80 60 100", 1350, 20_500, "6-11-15-11-12-12-12"),
}


def albatros(kind, altitude=5000, **more):
    entry = {"id": "g", "type": kind, "side": "german", "at": [0, 0], "facing": "N", "altitude": altitude}
    return patrol(entry | more, allied(altitude=min(altitude, 20_000)))


def bands(kind):
    return [tuple(map(int, band.split())) for band in CARDS[kind][0].split(",")]


@pytest.mark.parametrize("kind", CARDS)
def test_each_card_has_the_articles_figures(kind):
    card = seen(albatros(kind), "g")
    ratings = card["ratings"]
    assert list(zip(ratings["top"], ratings["turn"], ratings["climb"], strict=True)) == bands(kind)
    assert (ratings["max_dive"], ratings["ceiling"], "-".join(map(str, ratings["profile"]))) == CARDS[kind][
        1:
    ]
    assert (ratings["deck_guns"], card["guns"], ratings["fighter"]) == (2, ["deck"], True)
    assert card["origins"].pop("sharp_right") == "published"
    assert (card["nation"].lower(), set(card["origins"].values())) == ("de", {"article"})


@pytest.mark.parametrize("kind", CARDS)
@pytest.mark.parametrize(
    ("altitude", "band"), [(4950, 0), (5000, 1), (9950, 1), (10_000, 2), (14_950, 2), (15_000, 3)]
)
def test_each_flies_to_its_cards_limits_at_the_edges_of_each_band(kind, altitude, band):
    (top, turn, climb), dive = bands(kind)[band], CARDS[kind][1]
    game = albatros(kind, altitude, speed=top)
    for more in (0, 1):
        for order in (
            f"speed {top + 10 * more} F{top // 10 + more}",
            f"speed {turn + 10 * more} F{turn // 10 + more} L",
            f"speed 60 climb {climb + 50 * more} F6",
            f"speed 60 dive {dive + 50 * more} F{6 + (dive + 50 * more) // 100}",
        ):
            if more:
                refused(game, "g", order, "P4")
            else:
                assert game.preview("g", order)["order"] == order


@pytest.mark.parametrize("kind", CARDS)
def test_none_passes_its_ceiling(kind):
    ceiling = CARDS[kind][2]
    game = albatros(kind, ceiling - 50)
    assert game.preview("g", "climb 50 F6")["altitude"] == ceiling
    refused(albatros(kind, ceiling), "g", "climb 50 F6", "P4")
