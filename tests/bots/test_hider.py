"""The bot that only hides, which `benchmarks.hiding` plays against the veteran."""

import pytest

from benchmarks import hiding
from immelmann.game.setup import library, set_up
from immelmann.lab import bot_game


def winners(scenario, hider, games=3):
    names = {"allied": "veteran", "german": "veteran", hider: hiding.HIDER}
    played = [bot_game.play(set_up(scenario), seed, names) for seed in range(games)]
    assert not any(each.failures for each in played)
    return [each.game.outcome.winner for each in played]


@pytest.mark.parametrize(
    ("scenario", "hider"),
    [("first-fight", "allied"), ("camel-v-albatros", "german"), ("somme-scouts", "allied")],
)
def test_the_hider_does_not_beat_a_veteran(scenario, hider):
    assert hider not in winners(scenario, hider, games=2)


def test_the_same_hider_wins_where_any_lead_will_do():
    assert winners({**library()["first-fight"], "margin": 0}, "allied") == ["allied"] * 3


def test_every_scenario_without_a_mission_to_fly_is_a_dogfight():
    assert {"first-fight", "last-flight", "indy-melee"} <= set(hiding.dogfights())
    assert not {"balloon-buster", "rumpler-sortie"} & set(hiding.dogfights())
