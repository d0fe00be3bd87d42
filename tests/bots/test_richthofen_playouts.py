"""The games on which the value of Richthofen's War is trained, both imagined and played."""

import numpy as np
import pytest

from immelmann.bots.games.richthofen import imagined_duels, playouts
from immelmann.bots.tactics import tactics_for
from immelmann.bots.value.planning import learned_value
from tests.sky import TWO_SEATER, allied, fight, german

CRAWLING = {"speed": 3, "max_speed": 3, "max_climb": 0, "max_dive": 0, "schedule": "A"}


def playouts_of(game):
    found = tactics_for(game, ["g"], "g", "1").playouts(learned_value(game.setup, game.state))
    assert len(game.record.steps) == 1
    return found


def test_only_a_duel_of_front_guns_with_no_mission_and_no_cards_is_imagined():
    def is_imagined(*aircraft, **more):
        return imagined_duels.can_be_imagined(tactics_for(fight(*aircraft, **more), ["g"], "g", "1"))

    assert is_imagined() and is_imagined(variants=["deflection"])
    assert not is_imagined(allied(type=TWO_SEATER))
    assert not is_imagined(allied(), allied("b", at=(9, 9)))
    assert not is_imagined(missions=[{"kind": "strafing", "side": "german"}])
    assert not is_imagined(variants=["maneuver-cards"]) and not is_imagined(variants=["advanced"])


@pytest.mark.parametrize("enemy", ["Albatros D.II", TWO_SEATER])
def test_a_game_counts_its_turns_down_and_its_last_move_is_worth_what_its_lead_makes_it(enemy):
    """They are too far apart for a shot."""
    game = fight(german(at=(36, 30), **CRAWLING), allied(at=(6, 6), type=enemy, **CRAWLING), turns=3)
    positions, searched, last, _ = playouts_of(game)
    turns, leads = positions.measures["turns_left"], positions.measures["lead"]
    assert turns[:3].tolist() == [3, 2.5, 2] and len(set(leads)) > 2
    assert (np.diff(turns)[~last[:-1]] == -0.5).all() and last[-1]
    ending = turns == 0.5
    assert ending.any() and last[ending].all()
    assert searched[ending].tolist() == ((1 + np.sign(leads[ending])) / 2).tolist()


def test_imagined_hits_are_whole_and_score_a_point_each():
    game = fight(german(**CRAWLING), allied(at=(21, 24), facing="N", **CRAWLING), turns=3)
    positions, _, last, _ = playouts_of(game)
    lost = positions.of("g", "life") - positions.of("a", "life")
    gains = np.diff(positions.measures["lead"] + lost)[~last[:-1]]
    assert (
        lost.max() > 3
        and lost == pytest.approx(np.rint(lost))
        and gains == pytest.approx(0 * gains, abs=1e-9)
    )


def test_the_luck_of_a_shot_is_nothing_on_the_whole():
    """R13: these are the hits of column A at range 1, for each total from 2 to 12."""
    hits, ways = [0, 0, 1, 2, 3, 4, 6, 8, 9, 10, 11], [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    game = fight(german(), allied(at=(21, 22)))
    value, expected = learned_value(game.setup, game.state), np.dot(hits, ways) / 36
    shots = ([{"target": "g", "hits": each, "expected": expected}] for each in hits)
    luck = np.array([playouts.luck_of(each, value, value.now)[0] for each in shots])
    assert luck[0] < -0.02 and luck[-1] > 0.02
    assert np.dot(luck, ways) == pytest.approx(0, abs=1e-3)


def test_the_luck_of_two_shots_at_one_aircraft_depends_only_on_their_total():
    """R15: eight hits bring him down, however they are shared. R13: a shot expects 60/36 at range 4."""
    game = fight(german(), allied(at=(21, 22), max_damage=8))
    value = learned_value(game.setup, game.state)

    def luck(*hits):
        shots = [{"target": "a", "hits": each, "expected": 60 / 36} for each in hits]
        return playouts.luck_of(shots, value, value.now)[0]

    assert luck(4, 4) == luck(8, 0) < luck(4, 0) < 0 < luck(0, 0)
