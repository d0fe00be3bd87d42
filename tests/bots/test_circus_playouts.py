"""The imagined duels on which the value of Flying Circus is trained, against the referee."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

import immelmann
from immelmann.bots.games.circus import playouts
from immelmann.bots.games.circus.move_grid import Plots
from immelmann.bots.tactics import tactics_for
from immelmann.bots.value.planning import learned_value
from immelmann.core import hexes
from immelmann.lab.training.starts import training_game
from immelmann.rules.circus.tables.moves import Moves
from tests.rules.circus.sorties import allied, german, hold_fire, sortie


@pytest.fixture(autouse=True)
def few_and_short(monkeypatch):
    monkeypatch.setattr(playouts, "_DUELS", 4)
    monkeypatch.setattr(playouts, "_TURNS", 6)


def playouts_of(game):
    aircraft = next(iter(game.waiting))
    return tactics_for(game, [aircraft], aircraft, "1").playouts(learned_value(game.setup, game.state))


def plane_in(game, positions, number, aircraft):
    names = ("column", "row", "facing", "altitude", "speed", "climbed")
    column, row, facing, altitude, speed, climbed = (positions.of(aircraft, each)[number] for each in names)
    steps = round(climbed / 1000 * game.setup.rules.config.cards[aircraft].ratings.climb_steps)
    moved = {"facing": int(facing), "altitude": int(altitude), "speed": int(speed), "steps": steps}
    return replace(game.state.planes[aircraft], at=(int(column), int(row)), **moved)


def test_each_turn_is_one_that_the_referee_allows_and_scores():
    """C13: the sector reaches five hexes from 2318, at 6,000 ft, and gives a point to one who is alone."""
    game = immelmann.new_game("camel-v-albatros", seed=1)
    positions, _, last, _ = playouts_of(game)
    points = []
    for number in np.flatnonzero(~last).tolist():
        inside = []
        for aircraft in ("camel", "albatros"):
            before, after = (plane_in(game, positions, each, aircraft) for each in (number, number + 1))
            plots = Plots(Moves(game.setup.rules.config, game.state.with_plane(before), aircraft))
            same_hex = np.flatnonzero((plots.column == after.at[0]) & (plots.row == after.at[1]))
            assert after in [replace(plots.plane(each), dived=False) for each in same_hex.tolist()]
            inside.append(after.altitude == 6000 and hexes.distance(after.at, (23, 18)) <= 5)
        points.append(inside[0] - inside[1])
        assert np.diff(positions.measures["lead"])[number] == points[-1]
        assert np.diff(positions.measures["turns_left"])[number] == -1
    assert len(points) > 10 and any(points)


def last_turn_against_a_cripple(monkeypatch, hunter):
    """At speed 3, mode E cannot turn, so the cripple ends in 2119. Any hit kills it, and a miss is a draw."""
    monkeypatch.setattr(playouts, "_OTHER_STAGE", 0)
    cripple = {"speed": 3, "max_speed": 3, "min_speed": 3, "turn_mode": "E", "guns": "none"}
    game = sortie(hunter, allied(at=(21, 22), facing="A", altitude=1000, **cripple), turns=1)
    hold_fire(game)
    return playouts_of(game)


def test_a_sure_shot_on_the_last_turn_is_worth_what_c9_and_c10_make_it(monkeypatch):
    """From close astern any die under 5 hits."""
    hunter = german(at=(21, 26), altitude=1000, speed=4)
    _, searched, last, _ = last_turn_against_a_cripple(monkeypatch, hunter)
    assert searched[0] == pytest.approx(0.5 - 4 / 6 / 2, abs=1e-3)
    assert last.all()


def test_every_duel_finds_the_best_shot_among_the_many_plots_of_an_aircraft_that_turns_well(monkeypatch):
    """C9, C10: head-on within three hexes any die under 6 hits, and only a plot with two turns gets there."""
    hunter = german(at=(24, 12), facing="D", altitude=1000, speed=7, turn_mode="A")
    searched = last_turn_against_a_cripple(monkeypatch, hunter).searched
    assert searched.reshape(4, -1)[:, 0] == pytest.approx(0.5 - 5 / 6 / 2, abs=1e-3)


def test_a_team_fight_a_mission_and_a_variant_have_no_playouts():
    photographs = [{"kind": "photographs", "side": "german", "targets": ["A"]}]
    games = [
        immelmann.new_game("black-flight", seed=1),
        sortie(german(rear_gun="ring"), missions=photographs),
        immelmann.new_game("camel-v-albatros", variants=["tailing"], seed=1),
    ]
    assert [playouts_of(each) for each in games] == [None] * 3


def test_training_meets_dogfights_with_a_sector_and_without_one():
    configs = [training_game("circus", random.Random(seed)).setup.rules.config for seed in range(20)]
    assert {bool(each.sectors) for each in configs if not each.to_photograph} == {True, False}
