"""Our rulings on H5. The article's own sentences are in tests/articles."""

import json

import pytest

import immelmann
from tests.rules.patrol.house_rules import (
    struck,
)
from tests.rules.patrol.patrols import (
    MISS,
    PASSES,
    allied,
    edit,
    fire,
    german,
    lined_up,
    patrol,
    straight_on,
)
from tests.sky import events, seen


def everything_sent(game, viewers):
    """Each view and each legal order's preview, through the next turn, under the same dice."""
    sent = []
    while game.view()["turn"] < 3:
        sent += [json.dumps(game.view(*viewer)) for viewer in viewers]
        aircraft, kind = next(iter(game.waiting.items()))
        order = {"declare": "none", "move": "F6", "fire": "hold"}[kind]
        if aircraft in "gh":
            sent.append(json.dumps(game.preview(aircraft, order)))
        game.play(aircraft, order, dice=[6, 6, 5, 5, 4, 4, 3, 3] if kind == "declare" else None)
    return sent


@pytest.mark.parametrize("variants", [["hidden-damage"], ["indy"]])
def test_changing_where_hits_fell_changes_no_byte_that_others_receive(variants):
    viewers = (["g"], ["h"], ["g", "h"], [])
    critical = [PASSES, PASSES, range(1, 6)]
    games = [struck(dice, variants, critical) for dice in ([1, 5], [3, 6], [1, 1, 2])]
    assert len({json.dumps(seen(game, "a")["sections"]) for game in games}) == 3
    assert seen(games[2], "a")["ratings"]["turn"][0] == 80
    sent = [everything_sent(game, viewers) for game in games]
    assert sent[0] == sent[1] == sent[2]


def test_jams_ammunition_and_columns_are_secret():
    games = [lined_up((0, -2), variants=["hidden-damage"]) for _ in range(2)]
    fire(games[0], "fire a long", [MISS], rolls=[range(1, 6)] * 2)
    fire(games[1], "fire a short", [MISS])
    assert games[0].view("a") == games[1].view("a")
    assert not events(struck([1, 5]), "hits", "a") and events(struck([1, 5]), "hits", "g")


def test_whoever_could_have_a_choice_is_asked():
    game = lined_up((0, -2), firer={"ammo": {"deck": 0}}, variants=["hidden-damage"])
    assert list(game.legal("g")) == ["hold"]
    edit(game, "g", pilot="grave").play("g", "hold")
    assert (game.waiting, list(game.legal("g"))) == ({"g": "declare"}, ["none"])
    assert immelmann.bot("novice").choose(game.view("g"), "g") == "none"


def test_smoke_is_public_but_an_enemys_ratings_and_fire_assume_no_damage():
    game = edit(
        patrol(german(at=(0, 6)), allied(at=(0, 4)), variants=["hidden-damage"]),
        "g",
        smoke=True,
        criticals=("power",),
        jammed={"deck": 2},
    )
    game.play("g", "F6")
    enemy = game.view("a")["aircraft"]["g"]
    assert (enemy["smoke"], enemy["ratings"]["top"][0]) == (True, 110)
    assert game.preview("a", "F6")["exposed_to"][0]["column"] == "J"


def test_a_scenarios_damage_is_secret_and_all_is_shown_at_the_end():
    game = patrol(german(sections={"tail": 7}, ammo={"deck": 9}), variants=["hidden-damage"], turns=1)
    assert game.view("a") == patrol(german(sections={"left": 7}), variants=["hidden-damage"], turns=1).view(
        "a"
    )
    assert straight_on(game).view()["aircraft"]["g"]["sections"]["tail"] == 7
