"""C3 and C8-C12."""

import pytest

from tests.rules.circus.sorties import FAILS, SIGHTS, allied, german, hold_fire, sortie, turn
from tests.sky import events, refused, seen

UNHURT = 6


def facing_off(distance, facing="D", firer=None, target=None, dice=(SIGHTS, SIGHTS), **more):
    """The German points north at the Allied aircraft, which has no guns unless it is given them."""
    enemy = allied(at=(21, 28 - distance), facing=facing, **{"guns": "none"} | (target or {}))
    return sortie(german(**firer or {}), enemy, dice=dice if distance > 4 else None, **more)


def shot(game, order="fire a"):
    (only,) = game.preview("g", order)["shots"]
    return only


def test_sighting_is_at_once_within_four_hexes_and_one_level():
    for altitude, sighted in [(5000, ["a"]), (6000, ["a"]), (7000, [])]:
        game = sortie(german(), allied(at=(21, 24), altitude=altitude))
        assert seen(game, "g")["sighted"] == sighted
        assert not game.record.steps[0].rolls


@pytest.mark.parametrize("distance", [5, 12])
def test_further_off_each_rolls_for_itself_and_sights_on_one_to_four(distance):
    game = facing_off(distance, dice=[4, 5])
    assert (seen(game, "g")["sighted"], seen(game, "a")["sighted"]) == (["a"], [])


def test_a_sighting_lasts_while_within_twelve_hexes():
    assert not facing_off(13).record.steps[0].rolls
    game = facing_off(12, "A", firer={"speed": 5}, target={"speed": 5})
    turn(game, g="5A", a="5A")
    assert seen(game, "g")["sighted"] == ["a"] and not game.record.steps[-1].rolls
    turn(game, g="RS 1 4A", a="5A")
    assert seen(game, "g")["sighted"] == []


def test_an_unsighted_enemy_may_not_be_fired_on():
    assert set(facing_off(6, dice=[FAILS, FAILS]).waiting.values()) == {"plot"}
    game = sortie(german(), allied(at=(21, 22)), allied("b", at=(21, 25)), dice=[FAILS, FAILS])
    refused(game, "g", "fire a", "C3")


def test_being_fired_on_sights_the_firer_and_allows_return_fire_at_him_only():
    game = sortie(german(), german("h", at=(21, 29)), allied(at=(21, 22)), dice=[SIGHTS, FAILS, FAILS, FAILS])
    game.play("g", "fire a")
    assert game.waiting == {"a": "fire"} and not events(game, "shot")
    assert list(game.legal("a")) == ["fire g", "hold"]
    game.play("a", "fire g", dice=[1, 1, 1, 1])
    assert [event["aircraft"] for event in events(game, "shot")] == ["g", "a"]
    assert [event["aircraft"] for event in events(game, "down")] == ["g", "a"]


def test_one_that_held_its_fire_gets_no_second_chance():
    game = facing_off(3, target={"guns": "twin"})
    game.play("a", "hold")
    game.play("g", "fire a", dice=[6])
    assert set(game.waiting.values()) == {"plot"}


def field(**ratings):
    """The hexes that an aircraft in 2118, facing north, can fire into."""
    places = [(column, row) for column in range(17, 26) for row in range(8, 24) if (column, row) != (21, 18)]
    firer = german(at=(21, 18), **ratings)
    return {at for at in places if sortie(firer, allied(at=at), dice=[SIGHTS] * 2).waiting.get("g") == "fire"}


def test_the_forward_field_widens_at_six_to_eight_hexes():
    yawed = {(column, row) for column in (20, 22) for row in (10, 11, 12)}
    assert field() == {(21, row) for row in range(10, 18)} | yawed


def test_the_rear_fields():
    wedge = {(21, 21)} | {(c, r) for c in (20, 22) for r in (18, 19, 20)}
    wedge |= {(c, r) for c in (19, 23) for r in (19, 20)} | {(18, 19), (24, 19)}
    beam = {(19, 18), (23, 18)} | {(c, r) for c in (18, 24) for r in (17, 18)}
    assert field(guns="none", rear_gun="swivel") == wedge
    assert field(guns="none", rear_gun="ring") == wedge | beam


def test_fire_needs_the_same_level():
    game = sortie(german(), allied(at=(21, 25)), allied("b", at=(21, 26), altitude=4000))
    refused(game, "g", "fire b", "C8")


@pytest.mark.parametrize(
    ("facing", "aspect", "near", "far"),
    [("A", "receding", 1, 2), ("B", "crossing", 2, 2), ("E", "crossing", 2, 2), ("D", "head-on", 0, 0)],
)
def test_the_articles_target_aspects(facing, aspect, near, far):
    for distance, modifier in [(1, near), (4, near), (5, far), (8, far)]:
        aimed = shot(facing_off(distance, facing))
        assert (aimed["aspect"], aimed["modifier"], aimed["range"]) == (aspect, modifier, distance)


def test_fire_through_a_corner_is_crossing():
    game = sortie(german(guns="none", rear_gun="ring"), allied(at=(22, 29), facing="A"))
    assert shot(game, "fire rear a")["aspect"] == "crossing"


def after_diving(distance, firer, target):
    """Head-on at this distance, at 4,000 ft, where each has dived to or flown level."""
    heights = [{"altitude": 5000 if dives else 4000, "speed": 4} for dives in (firer, target)]
    game = facing_off(distance + 8, "D", *heights, dice=[SIGHTS] * 2)
    turn(game, g="DV " * firer + "4A", a="DV " * target + "4D")
    return game


@pytest.mark.parametrize(
    ("firer", "target", "near", "far"), [(True, False, -1, 0), (False, True, 0, 1), (True, True, -1, 1)]
)
def test_the_articles_rows_for_diving_add_up(firer, target, near, far):
    assert shot(after_diving(4, firer, target))["modifier"] == near
    assert shot(after_diving(5, firer, target))["modifier"] == far


@pytest.mark.parametrize(("thrown", "counts"), [(3, 2), (1, 1), (6, 6), (2, 1)])
def test_the_articles_example_from_above_at_three_hexes(thrown, counts):
    game = after_diving(3, True, False)
    game.play("g", "fire a", dice=[thrown, UNHURT])
    assert events(game, "shot")[0]["data"]["total"] == counts


@pytest.mark.parametrize(("thrown", "hits"), [(1, 5), (2, 2), (3, 1), (4, 0), (5, 0), (6, 0)])
def test_a_one_stays_a_one_and_a_modified_six_misses(thrown, hits):
    game = facing_off(2, "B")
    game.play("g", "fire a", dice=[thrown, UNHURT])
    assert seen(game, "a")["hits"] == hits


@pytest.mark.parametrize(
    ("guns", "distance", "by_die"),
    [
        ("twin", 1, [6, 5, 4, 3, 2, 0]),
        ("twin", 5, [4, 3, 2, 1, 0, 0]),
        ("twin", 8, [2, 1, 0, 0, 0, 0]),
        ("single", 1, [3, 3, 2, 2, 1, 0]),
        ("single", 6, [2, 1, 1, 0, 0, 0]),
    ],
)
def test_hits(guns, distance, by_die):
    odds = shot(facing_off(distance, firer={"guns": guns}))["odds"]
    assert odds == [by_die.count(hits) / 6 for hits in range(by_die[0] + 1)]


@pytest.mark.parametrize(("hits", "kills_on"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_articles_crew_table(hits, kills_on):
    distance, thrown = (2, 5) if hits == 1 else (1, 7 - hits)
    for die, status in [(kills_on, "down"), (kills_on + 1, "flying")]:
        game = facing_off(distance)
        game.play("g", "fire a", dice=[thrown, die])
        assert (seen(game, "a")["hits"], seen(game, "a")["status"]) == (hits, status)


def test_a_two_seater_shakes_twice_and_a_dead_observer_silences_the_rear_gun():
    game = facing_off(3, "A", target={"rear_gun": "ring"}, firer={"speed": 4})
    game.play("a", "hold")
    game.play("g", "fire a", dice=[4, UNHURT, 1])
    assert [(each["data"]["man"], each["data"]["killed"]) for each in events(game, "crew")] == [
        ("pilot", False),
        ("observer", True),
    ]
    turn(game, g="IS 2 6A", a="RS 3 6A")
    assert game.waiting == {"g": "fire"}


def test_damage_is_lost_speed_and_under_the_minimum_is_down():
    game = facing_off(1)
    game.play("g", "fire a", dice=[1, UNHURT])
    after = seen(game, "a")
    assert (after["speed"], after["ratings"]["max_speed"], after["status"]) == (4, 4, "flying")
    game = facing_off(1, target={"hits": 2})
    game.play("g", "fire a", dice=[1, UNHURT])
    assert game.outcome.points == {"german": 5 + 10, "allied": 0}


def in_line(**firer):
    return facing_off(2, "A", firer={"speed": 4} | firer, target={"speed": 4})


def test_a_drum_reloads_for_two_turns_after_every_third_burst():
    game, asked = in_line(drum=True), []
    for _ in range(6):
        asked.append(game.waiting.get("g") == "fire")
        if asked[-1]:
            game.play("g", "fire a", dice=[6])
        turn(game)
    assert asked == [True, True, True, False, False, True]
    assert seen(game, "g")["ammo"]["front"] == 6


def test_an_empty_gun_is_still_asked_so_that_it_stays_secret():
    game = in_line(ammo=0)
    assert game.view("a") == in_line().view("a")
    assert list(game.legal("g")) == ["hold"]
    refused(game, "g", "fire a", "C12")


def test_one_more_sighting_and_fire_follow_the_last_move():
    game = facing_off(2, "A", firer={"speed": 4}, target={"speed": 4}, turns=1)
    turn(game)
    assert (game.waiting, game.view()["turn"]) == ({"g": "fire"}, 1)
    hold_fire(game)
    assert game.outcome
