"""Each measure, on a fight flown by hand."""

from collections import Counter

from immelmann.core.events import Event
from immelmann.lab import measures
from tests.sky import MISS, TWO_SEATER, allied, fight, german


def counted(game):
    events = (event for step in game.record.steps for event in step.events)
    return Counter(measures.count(game.view(), events))


def play(game, *orders):
    for order in orders:
        aircraft, _, order = order.partition(": ")
        game.play(aircraft, order, dice=MISS if order.startswith("fire") else None)
    return game


def chased(**more):
    """The German has fired from two hexes astern, and the Allied aircraft is to move."""
    game = fight(german(), allied(at=(21, 18), facing="N", schedule="C", **more))
    return play(game, "g: F8", "g: fire a")


def test_a_reversal_onto_a_pursuer_is_a_miracle_and_a_trade():
    found = counted(play(chased(), "a: speed 8 F1 RRR F2", "a: fire g", "g: hold"))
    assert (found["miracles"], found["tailed"], found["traded"]) == (1, 1, 1)
    assert (found["attacks"], found["shots"], found["tail"], found["head-on"]) == (2, 2, 1, 1)


def test_a_reversal_that_does_not_fire_is_neither():
    found = counted(play(chased(), "a: speed 8 F1 RRR F2", "a: hold", "g: hold"))
    assert (found["miracles"], found["tailed"], found["traded"]) == (0, 1, 0)


def test_defensive_fire_is_a_shot_but_no_trade():
    found = counted(play(chased(type=TWO_SEATER), "a: fire rear g"))
    assert (found["shots"], found["attacks"], found["traded"]) == (2, 1, 0)


def test_a_pass_from_the_front_is_no_miracle():
    game = fight(german(), allied(at=(21, 12), facing="S", speed=5))
    found = counted(play(game, "g: F8", "a: F5", "a: fire g", "g: hold"))
    assert (found["miracles"], found["tailed"], found["head-on"]) == (0, 0, 1)


def test_a_kill_from_the_side_by_the_first_mover():
    game = play(fight(german(), allied(at=(21, 19), facing="NE", max_damage=1)), "g: F8")
    game.play("g", "fire a", dice=[5, 5])
    found = counted(game)
    assert (found["side"], found["kills"], found["turns"]) == (1, 1, 1)
    assert (found["german"], found["allied_halves"], found["first_mover"]) == (1, 0, 1)


def test_a_draw_is_half():
    found = counted(play(fight(turns=1), "g: F8", "a: F8"))
    assert (found["draws"], found["allied_halves"], found["halves"], found["first_mover"]) == (1, 1, 2, 0)


def test_moves_and_shots_need_none_of_their_optional_data():
    """The German begins two hexes behind the Allied aircraft, which reverses and fires on him."""
    opening = {
        "scenario": {"aircraft": [{"id": "a", "side": "allied"}, {"id": "g", "side": "german"}]},
        "board": {"grid": "hex"},
        "start": {"a": {"at": [5, 5], "facing": "N"}, "g": {"at": [5, 7], "facing": "N"}},
    }
    happenings = [
        ("turn", None, {}),
        ("move", "g", {}),
        ("shot", "g", {}),
        ("move", "a", {"facing": "S"}),
        ("shot", "a", {"target": "g"}),
        ("down", "g", {}),
        ("end", None, {"winner": "allied"}),
    ]
    found = measures.count(opening, (Event(kind, 1, "T1", "", who, data) for kind, who, data in happenings))
    assert (found["shots"], found["head-on"], found["miracles"], found["kills"]) == (1, 1, 1, 1)
    assert (found["allied"], found["first_mover"]) == (1, -1)
