"""Whole games, kept as text. When a rule changes, write them again and read the diff."""

import pytest

from immelmann.game.registry import rule_systems
from tests.recorded.transcripts import FOLDER, read, start, transcript

PATHS = sorted(FOLDER.glob("*.txt"))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_the_recorded_orders_give_the_recorded_game(path):
    assert transcript(*read(path)).splitlines() == path.read_text(encoding="utf-8").splitlines()


def test_every_variant_and_mission_is_in_a_recorded_game():
    scenarios = [start(read(path)[0]).view()["scenario"] for path in PATHS]
    played = {(each["rules"], name) for each in scenarios for name in each["variants"]}
    flown = {(each["rules"], mission["kind"]) for each in scenarios for mission in each["missions"]}
    assert played == {(rules, name) for rules, system in rule_systems().items() for name in system.variants}
    assert flown == {
        *(("richthofen", kind) for kind in ("hold-sector", "photographs", "strafing", "bombing", "balloons")),
        *(("circus", kind) for kind in ("hold-sector", "photographs")),
        ("patrol", "hold-sector"),
    }
