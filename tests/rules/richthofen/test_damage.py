"""R15-R17."""

import pytest

from tests.sky import MISS, TWO_SEATER, allied, dice, fight, german, refused, seen

FOUR_AND_A_CRITICAL = dice(7)  # column A at range 1


def struck(*criticals, **target):
    """The Allied aircraft, at 2119 facing north, takes 4 hits with each critical. Then it is its move."""
    starts = [((21, 28), "N"), ((12, 23), "NE")][: len(criticals)]
    firers = [german(f"g{n}", at, facing) for n, (at, facing) in enumerate(starts)]
    game = fight(*firers, allied(**{"at": (21, 19), "facing": "N"} | target))
    for firer in firers:
        game.play(firer["id"], "F8")
    for firer, critical in zip(firers, criticals, strict=True):
        game.play(firer["id"], "fire a", dice=FOUR_AND_A_CRITICAL + dice(critical))
    if game.waiting.get("a") == "fire":
        game.play("a", "hold")
    return game


def circle(game, *aircraft):
    """Each of them flies a move with nothing to it, if it is owed, and everyone holds fire."""
    for each in aircraft:
        quiet = (o for o in game.legal(each) if not game.preview(each, o)["exposed_to"] and "LL" in o)
        game.play(each, next(quiet))
        while "fire" in game.waiting.values():
            game.play(next(iter(game.waiting)), "hold")


def test_r15_a_spad_with_11_hits_has_max_speed_7():
    spad = {"id": "g", "type": "SPAD XIII", "side": "german", "at": [21, 28], "facing": "N", "altitude": 2000}
    state = seen(fight(spad | {"hits": 11}), "g")
    assert (state["ratings"]["max_speed"], state["speed"]) == (7, 7)


@pytest.mark.parametrize(("hits", "speed", "climb"), [(6, 10, 100), (7, 9, 50), (8, 8, 0), (10, 6, 0)])
def test_r15_losses_start_past_half_rounded_up(hits, speed, climb):
    ratings = seen(fight(german(max_damage=11, max_climb=100, hits=hits)), "g")["ratings"]
    assert (ratings["max_speed"], ratings["max_climb"]) == (speed, climb)


def test_r15_speed_drops_at_once_then_it_glides_then_it_is_down():
    assert seen(struck(6, speed=10, hits=8), "a")["speed"] == 8
    assert seen(struck(6, hits=13), "a")["status"] == "flying"  # max_speed 3
    gliding = seen(struck(6, hits=14), "a")
    assert (gliding["status"], gliding["speed"]) == ("gliding", 3)
    assert seen(struck(6, hits=16), "a")["status"] == "down"


@pytest.mark.parametrize(
    ("rolls", "status"), [([2], "down"), ([12], "down"), ([3], "gliding"), ([8, 8], "down")]
)
def test_r16_the_worst_criticals(rolls, status):
    assert seen(struck(*rolls), "a")["status"] == status


@pytest.mark.parametrize(("rolls", "speed"), [([4], 8), ([11], 6), ([4, 11], 4)])
def test_r16_engine_hits_add_up(rolls, speed):
    state = seen(struck(*rolls, speed=10), "a")
    assert (state["ratings"]["max_speed"], state["speed"]) == (speed, speed)


def test_r16_controls():
    assert struck(5).preview("a", "F4 RR")["path"][-1]["cost"] == 4
    assert struck(5, 5, schedule="D").preview("a", "F6 R")["path"][-1]["cost"] == 2


def test_r16_a_dead_observer_silences_the_rear_guns():
    assert struck(5, type=TWO_SEATER).preview("a", "speed 6 F6")["shots"]
    assert not struck(6, type=TWO_SEATER).preview("a", "speed 6 F6")["shots"]


def test_r16_a_wing_hit_halves_before_the_losses():
    def limits(game):
        return [seen(game, "a")["ratings"][key] for key in ("max_climb", "max_dive")]

    assert limits(struck(7, max_climb=250, max_dive=450)) == [150, 250]
    assert limits(struck(7, 7, max_climb=250, max_dive=450)) == [100, 150]
    assert limits(struck(7, max_climb=300, hits=8)) == [50, 200]


def test_r16_a_wounded_pilot_fires_at_minus_one():
    game = struck(8, facing="SE")
    modifiers = {
        s["modifier"] for order in game.legal("a", altitude=2000) for s in game.preview("a", order)["shots"]
    }
    assert modifiers == {-1}


def test_r16_a_cut_belt_loses_half_rounded_down():
    assert seen(struck(9, ammo=7), "a")["ammo"]["front"] == 4


def test_r16_a_holed_tank_lasts_six_moves_however_often_it_is_holed():
    game = struck(10, 10)
    statuses = []
    for _ in range(6):
        circle(game, "a")
        statuses.append(seen(game, "a")["status"])
        circle(game, "g0", "g1")
    assert statuses == ["flying"] * 5 + ["gliding"]


def glider(**more):
    return german(**{"hits": 18} | more)


def test_r17_a_glider_sinks_100_for_no_extra_mp():
    game = fight(glider())
    assert game.preview("g", "F3")["altitude"] == 1900
    assert game.preview("g", "dive 100 F1 L F1")["altitude"] == 1900
    assert game.preview("g", "dive 150 F5")["altitude"] == 1850
    for order in ("speed 4 F4", "climb 50 F2", "dive 50 F4", "dive 450 F8", "dive 200 D2 F1 LL"):
        refused(game, "g", order, "R17")


def test_r17_a_gliders_front_guns_are_silent_but_not_its_rear_guns():
    game = fight(glider(type=TWO_SEATER), allied(at=(21, 23)), allied("behind", at=(21, 29)))
    assert [shot["gun"] for shot in game.preview("g", "F3")["shots"]] == ["rear"]


@pytest.mark.parametrize(("row", "status"), [(24, "left"), (20, "down"), (9, "down")])
def test_r17_leaving_the_board(row, status):
    game = fight(glider(at=(41, row), facing="SE"))
    game.play("g", "exit")
    assert seen(game, "g")["status"] == status


def test_r17_starting_a_move_too_low_to_sink_is_down():
    assert seen(fight(glider(altitude=100)), "g")["status"] == "down"
    assert fight(glider(altitude=150)).waiting == {"g": "move"}


@pytest.mark.parametrize(("row", "status", "points"), [(28, "left", 5), (22, "down", 10)])
def test_r17_a_glider_still_up_at_the_end_is_judged_by_where_it_is(row, status, points):
    game = fight(glider(at=(21, row)), turns=1)
    game.play("g", "F3")
    game.play("a", "F8")
    assert (seen(game, "g")["status"], game.outcome.points["allied"]) == (status, points)


def test_a_miss_does_nothing():
    game = fight(german(), allied(at=(21, 19), facing="N"))
    game.play("g", "F8")
    game.play("g", "fire a", dice=MISS)
    assert (seen(game, "a")["hits"], game.view()["points"]) == (0, {"allied": 0, "german": 0})
