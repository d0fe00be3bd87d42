"""A hint's reasons are true of the order that it gives."""

import re

import pytest
from msgspec.structs import replace

import immelmann
from immelmann.bots import hints
from immelmann.bots.tactics import tactics_from_view
from immelmann.game.setup import library
from immelmann.rules.richthofen import board
from tests.bots.best_attacks import BEST_ATTACKS, with_state
from tests.sky import TWO_SEATER, allied, fight, german

SLOW = {"speed": 6, "max_speed": 6, "max_climb": 100, "max_dive": 200, "dive_speed": 5, "overdive_speed": 5}


def hint(game, aircraft):
    return hints.hint(game.view(aircraft), aircraft, "1")


def words_for(game, aircraft, order):
    """Return the advice and the reason that a hint would give for this order."""
    tactics = tactics_from_view(game.view(aircraft), aircraft, "1")
    preview = tactics.preview(order)
    return hints.in_words(tactics, preview), hints._why(tactics, preview)


def bomber(at, facing):
    """A German two-seater that has bombed its target. Its own edge is the southern one."""
    missions = [{"kind": "bombing", "side": "german"}]
    game = fight(german(at=at, facing=facing, type=TWO_SEATER), missions=missions)
    (bombing,) = game.setup.rules.config.objectives
    done = replace(bombing.with_progress(game.state, done=True), mission_points={"bombing": {"german": 20}})
    return with_state(game, done.with_plane(replace(done.planes["g"], mission_done=True)))


def test_a_mission_aircraft_that_is_going_home_is_told_so():
    given = hint(bomber((21, 18), "S"), "g")
    assert given["advice"].endswith("make for home")
    assert given["why"].startswith("It shortens the way home")


def test_the_move_that_reaches_home_says_so_and_another_exit_does_not():
    going_home = ("go home", "It takes you home with the mission flown.")
    assert words_for(bomber((21, board.ROWS - 2), "S"), "g", "F2 exit") == going_home
    leaving = ("leave the fight", "It takes you out of the fight.")
    assert words_for(bomber((21, 3), "N"), "g", "F2 exit") == leaving


def test_a_move_away_from_home_is_not_said_to_shorten_the_way():
    assert not any("home" in each for each in words_for(bomber((21, 20), "N"), "g", "F8"))


@pytest.mark.parametrize("row", [3, 33])
def test_a_mission_aircraft_that_attacks_a_fighter_is_told_of_the_shot_and_not_of_the_mission(row):
    # The fighter is dead ahead, and the balloon is far behind or far beyond him.
    missions = [{"kind": "balloons", "side": "german", "at": [21, row], "altitude": 900}]
    game = fight(german(at=(21, 14), facing="S"), allied(at=(21, 24), facing="S"), missions=missions)
    while "g" not in game.waiting:
        game.play(next(iter(game.waiting)), "hold")
    (shot,) = game.preview("g", "F8")["shots"]
    advice, why = words_for(game, "g", "F8")
    assert advice == "attack A from behind"
    assert why.startswith(f"It gives a shot at A for about {shot['expected']:.1f} hits")
    assert "mission" not in why and "balloon" not in why


def test_the_photographer_of_flying_circus_is_told_of_his_target_his_photograph_and_home():
    raw = library()["rumpler-sortie"] | {"targets": {"A": [22, 14]}}
    far_off = raw["aircraft"][0] | {"altitude": 12000}
    game = immelmann.new_game(raw | {"aircraft": [far_off, raw["aircraft"][2]]}, seed=1)
    novice, reasons = immelmann.bot("novice", 1), []
    while aircraft := next(iter(game.waiting), None):
        order = novice.choose(game.view(aircraft), aircraft)
        if (aircraft, game.waiting[aircraft]) == ("rumpler", "plot"):
            reasons.append(
                (bool(game.state.planes[aircraft].photographs), words_for(game, aircraft, order)[1])
            )
        game.play(aircraft, order)
    before, after = ([why for has, why in reasons if has == wanted] for wanted in (False, True))
    assert "target A" in before[0] and not any("home" in why for why in before)
    assert before[-1].startswith("It flies over target A for its photograph")
    assert after[-1] == "It brings the photographs home." and not any("target" in why for why in after)
    assert game.view()["missions"][0]["delivered"] == ["A"]


@pytest.mark.parametrize("enemy_at", [(21, 18), (24, 22)])
def test_the_reply_that_a_hint_gives_under_advanced_is_the_enemys_best(enemy_at):
    game = fight(german(**SLOW), allied(at=enemy_at, **SLOW), variants=["advanced"])
    stated = []
    for given in (hint(game, "g"), {"order": "F6", "why": words_for(game, "g", "F6")[1]}):
        best = BEST_ATTACKS["richthofen"](game, "g", given["order"])["a"].hits
        found = re.search(r"about ([0-9.]+) hits in reply", given["why"])
        assert found or "no enemy a shot in reply" in given["why"]
        stated.append(float(found[1]) if found else 0)
        assert stated[-1] == pytest.approx(best, abs=0.051)
    assert any(stated)
