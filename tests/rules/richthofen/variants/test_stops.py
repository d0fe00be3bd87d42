"""V3: a move that stops over its target, where the article is silent, and with the rest of the program."""

import pytest

import immelmann
from immelmann.bots import debrief, hints
from tests.articles.test_advanced_level import advanced
from tests.rules.richthofen.test_legal import result
from tests.rules.richthofen.variants.enumerators import Advanced
from tests.sky import MISS, TWO_SEATER, allied, dice, events, german, guns, play_out, refused, seen


def stopped(*others, order="F3", fire="fire a", missions=(), turns=20, **mover):
    """A game in which g has stopped over a, three hexes ahead of it, and has given its order to fire."""
    game = advanced(german(**mover), allied(at=(21, 25)), *others, missions=list(missions), turns=turns)
    game.play("g", order)
    if fire:
        game.play("g", fire, dice=MISS if fire != "hold" else None)
    return game


class RestOfTheMove(Advanced):
    """Lists the level moves at speed 8 that begin with three hexes ahead, with no more fire on a."""

    def settings(self):
        yield 8, 0, 8, 0

    def paths(self, mp, dive_hexes):
        straight = ["hex"] * 3
        paths = super().paths(mp, dive_hexes)
        return (path for path in paths if [kind for kind, *_ in path[0][:3]] == straight)

    def fire(self, history, altitude):
        return frozenset(burst for burst in super().fire(history, altitude) if "a" not in burst[:3])


def test_legal_equals_the_enumerator_for_the_rest_of_a_move():
    others = allied("b", (23, 23), type=TWO_SEATER), german("h", (21, 20))
    mover = {"type": TWO_SEATER, "schedule": "E"}
    start = advanced(german(**mover), allied(at=(21, 25)), *others).view("g")
    game = stopped(*others, **mover)
    listed = [result(game, order) for order in game.legal("g")]
    assert len(set(listed)) == len(listed)
    assert set(listed) == RestOfTheMove(start, "g").results()
    assert any(fire for *_, fire in listed)


@pytest.mark.parametrize(
    "other", [german("h", (21, 25)), allied(at=(21, 25), altitude=2300), allied(at=(21, 24))]
)
def test_a_move_stops_only_over_an_enemy_that_its_guns_reach(other):
    refused(advanced(german(), other), "g", "F3", "R3")


def test_a_glider_makes_no_run_so_it_neither_stops_over_an_enemy_nor_ends_on_one():
    game = advanced(german(hits=19, speed=3), allied(at=(21, 25), altitude=1900), allied("b", (21, 26)))
    refused(game, "g", "F2", "R3")
    refused(game, "g", "F3", "R4")


def test_the_rest_keeps_the_speed_and_height_and_finishes_the_dive():
    game = advanced(german(), allied(at=(21, 26), altitude=1700))
    game.play("g", "dive 300 F2")
    game.play("g", "hold")
    refused(game, "g", "speed 7 F9", "V3")
    refused(game, "g", "climb 50 F9", "V3")
    assert game.preview("g", "F9")["order"] == "D1 F8"
    game.play("g", "F9")
    assert [seen(game, "g")[key] for key in ("at", "altitude", "speed")] == [[21, 17], 1700, 8]


def test_the_dummy_counter_stays_as_it_was_through_a_stop():
    game = advanced(german(schedule="D"), allied(at=(22, 26)))
    game.play("g", "F1 R F1")
    game.play("g", "hold")
    assert [leg["cost"] for leg in game.preview("g", "R F4")["path"]] == [2, 1, 1, 1, 1]


def test_damage_lands_only_after_the_defensive_fire():
    game = advanced(german(), allied(at=(21, 21), max_damage=2))
    game.play("g", "F7")
    game.play("g", "fire a", dice=dice(7))
    game.play("g", "F1")
    assert (game.waiting, seen(game, "a")["hits"]) == ({"a": "fire"}, 0)
    game.play("a", "hold")
    assert seen(game, "a")["status"] == "down"


def test_holding_fire_gives_up_the_front_guns_run_and_draws_no_answer():
    game = stopped(fire="hold", type=TWO_SEATER)
    assert guns(game.preview("g", "F5")["shots"]) == [("g", "rear", "a")]
    game = stopped(fire="hold")
    game.play("g", "F5")
    assert game.waiting == {"a": "move"}


def test_after_holding_fire_a_new_run_counts_and_the_longer_one_before_it_does_not():
    game = advanced(german(speed=12, max_speed=12, schedule="E"), allied(at=(21, 26)))
    game.play("g", "F2")
    game.play("g", "hold")
    runs = game.preview("g", "R F1 " * 6)["runs"]
    assert [(run["mp"], run["avenue"]) for run in runs] == [(1, 1)]


def test_a_move_that_stops_stays_on_the_board():
    game = advanced(german(at=(21, 4), speed=5), allied(at=(21, 2)))
    game.play("g", "F2")
    game.play("g", "hold")
    refused(game, "g", "F1 exit", "V3")
    cornered = advanced(german(at=(21, 3), speed=10), allied(at=(21, 1)))
    assert "leave the board" in refused(cornered, "g", "F2", "V3")


@pytest.mark.parametrize(("die", "status"), [(2, "down"), (3, "flying")])
def test_an_overdive_is_rolled_for_once_before_the_first_fire(die, status):
    game = advanced(german(), german("h", (30, 28)), allied(at=(21, 22), altitude=1500))
    game.play("g", "speed 9 dive 500 F6", dice=[die])
    assert seen(game, "g")["status"] == status
    if status == "flying":
        game.play("g", "hold")
        game.play("g", "F8")
    assert (game.waiting, len(events(game, "overdive"))) == ({"h": "move"}, 1)


def test_a_mission_counts_the_whole_path():
    game = stopped(missions=[{"kind": "bombing", "side": "german", "at": [21, 27]}])
    game.play("g", "F5")
    assert len(events(game, "pass", "g")) == 1


def test_giving_up_a_stopped_aircraft_lets_its_friends_move():
    game = stopped(german("h", (30, 28)), fire=None)
    game.act("resign", aircraft="g")
    game.play("h", "F8")
    assert game.waiting == {"a": "move"}


def test_a_stop_can_be_taken_back_until_the_dice_are_rolled():
    game = stopped(fire=None)
    game.undo("g")
    assert (game.waiting, seen(game, "g")["at"]) == ({"g": "move"}, [21, 28])
    game = stopped()
    game.play("g", "F5")
    game.undo("g")
    assert (game.waiting, seen(game, "g")["at"], game.view("g")["can_undo"]) == ({"g": "move"}, [21, 25], [])


@pytest.mark.parametrize("fire", [None, "fire a"])
def test_a_game_saved_in_the_middle_of_a_move_plays_on_the_same(fire, tmp_path):
    game = stopped(fire=fire, turns=1)
    game.save(tmp_path / "game.json")
    loaded = immelmann.load(tmp_path / "game.json")
    assert loaded.view("g") == game.view("g")
    assert play_out(loaded).view("g") == play_out(game).view("g")


@pytest.mark.parametrize("missions", [[], [{"kind": "bombing", "side": "german"}]], ids=["fight", "mission"])
@pytest.mark.parametrize("level", ["novice", "veteran", "ace"])
def test_every_bot_fires_and_flies_the_rest(level, missions):
    game = stopped(allied("b", (21, 17)), fire=None, missions=missions, max_dive=0, max_climb=0)
    for _ in range(2):
        game.play("g", immelmann.bot(level, seed=1).choose(game.view("g"), "g"))
    assert [sum(leg["cost"] for leg in each["data"]["path"]) for each in events(game, "move")] == [3, 5]
    assert events(game, "shot")[0]["data"]["target"] == "a"


def test_a_hint_is_given_for_the_rest_and_the_debrief_does_not_take_a_stop_for_the_end():
    game = stopped(turns=1)
    game.play("g", hints.hint(game.view("g"), "g", "seed")["order"])
    assert "speed 8 F3" not in [each["played"]["order"] for each in debrief.costliest(play_out(game), ["g"])]
