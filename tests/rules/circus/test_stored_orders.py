"""Games that the first release saved in the middle of a turn, under rules that have since been corrected."""

import json
from pathlib import Path

import pytest

import immelmann
from immelmann.core.hexes import FACINGS
from immelmann.game.setup import library
from tests.sky import events, refused, seen

STORED = Path(__file__).parents[2] / "stored"


@pytest.mark.parametrize("level", ["novice", "veteran"])
def test_a_sealed_climb_that_does_not_slow_is_shown_and_flown_as_written(level):
    """Both `a` and `h` sealed a climb from speed 7. `g` is tailing `a`, and has yet to plot."""
    game = immelmann.load(STORED / "record-1-circus-sealed-climbs.json")
    view = game.view("g", "h")
    assert [view["aircraft"][each]["sealed"]["order"] for each in "ah"] == ["CL 7A", "IS 2 CL 9A"]
    refused(game, "g", "CL 7A", "C5")
    game.play("g", immelmann.bot(level, seed=1).choose(view, "g"))
    flown = [[seen(game, each)[key] for key in ("at", "speed", "steps")] for each in "ah"]
    assert flown == [[[21, 18], 7, 1], [[3, 21], 9, 1]]


def test_fire_that_was_waiting_to_be_returned_is_returned():
    game = immelmann.load(STORED / "record-1-circus-return-fire.json")
    game.play("a", "fire g", dice=[6, 6])
    assert [event["aircraft"] for event in events(game, "shot")] == ["g", "a"]


def test_an_undo_keeps_a_replaced_plot_that_the_corrected_rules_would_refuse(tmp_path):
    """One aircraft plots, then another, and then the first changes to a climb that does not slow."""
    scenario = library()["black-flight"] | {"variants": []}
    game = immelmann.new_game(scenario, seed=1)
    first, second = list(game.waiting)[:2]
    for aircraft in (first, second, first):
        game.play(aircraft, next(game.legal(aircraft)))
    game.save(tmp_path / "game.json")
    record = json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))
    before = seen(game, first)
    climb = f"CL {before['speed']}{'ABCDEF'[FACINGS.index(before['facing'])]}"
    refused(game, first, climb, "C5")
    record["steps"][-1]["order"] = record["steps"][-1]["state"]["sealed"][first] = climb
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    game = immelmann.load(tmp_path / "game.json")
    game.undo(second)
    assert (seen(game, first)["sealed"]["order"], second in game.waiting) == (climb, True)
