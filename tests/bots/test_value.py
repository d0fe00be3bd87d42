"""The learned value, apart from any weights: what holds of every network, in every game."""

import io

import numpy as np
import pytest

import immelmann
from immelmann.bots.facts import ScenarioFacts
from immelmann.bots.tactics import facts_of
from immelmann.bots.value import matrix_game, network
from immelmann.bots.value.inputs import inputs_of
from immelmann.bots.value.learned import LearnedDamage, LearnedValue
from immelmann.bots.value.positions import Positions, together
from immelmann.bots.value.reader import PositionReader
from immelmann.core.errors import InputError
from tests.sky import allied, fight, german

TEAM_FIGHTS = ["bristol-and-camels", "black-flight", "formation-patrol"]


def untrained_value(game):
    reader = PositionReader(facts_of(game.setup))
    inputs = inputs_of(reader, LearnedValue(reader, {}, game.state).now)
    return LearnedValue(reader, network.untrained(inputs, seed=1), game.state)


def odds_of_a_win(value, positions):
    return network.log_odds(value.network, inputs_of(value.reader, positions))


@pytest.mark.parametrize("name", TEAM_FIGHTS)
def test_the_network_favours_neither_side_and_no_order_of_aircraft(name):
    value = untrained_value(immelmann.new_game(name, seed=1))
    now = value.now.changed(lead=3)

    def rearranged(change):
        return now._replace(measures={k: change(v) if v.ndim == 3 else v for k, v in now.measures.items()})

    (odds,) = odds_of_a_win(value, now)
    assert abs(odds) > 0.01
    assert odds_of_a_win(value, rearranged(lambda each: each[::-1]).changed(lead=-3)) == pytest.approx(-odds)
    assert odds_of_a_win(value, rearranged(lambda each: each[:, ::-1])) == pytest.approx(odds)


def test_an_aircraft_that_is_down_counts_as_if_it_had_never_been_there():
    with_him = untrained_value(fight(allied(), allied("b", at=(9, 9)), german()))
    gone = with_him.now.with_aircraft("b", aloft=0)
    without = untrained_value(fight(allied(), german()))
    assert odds_of_a_win(with_him, gone) == pytest.approx(odds_of_a_win(without, without.now))
    assert odds_of_a_win(with_him, gone) != pytest.approx(odds_of_a_win(with_him, with_him.now))


@pytest.mark.parametrize("name", TEAM_FIGHTS)
def test_what_ifs_in_bulk_are_valued_as_each_is_alone(name):
    value = untrained_value(immelmann.new_game(name, seed=1))
    aircraft, rng = next(iter(value.now.slots)), np.random.default_rng(1)
    columns, rows, facings = rng.integers(1, 6, (3, 300))
    many = value.now.repeated(300).with_aircraft(aircraft, column=columns, row=rows, facing=facings)
    chances = value.chances("german", many)
    assert len(set(chances)) > 20
    for n in (0, 150, 299):
        alone = value.now.with_aircraft(aircraft, column=columns[n], row=rows[n], facing=facings[n])
        assert chances[n] == pytest.approx(1 - value.chances("allied", alone)[0], abs=1e-5)


def test_a_finished_game_is_valued_by_its_result():
    value = untrained_value(fight(margin=3))
    ended = value.now.repeated(5).changed(lead=[-3, -2, 0, 2, 3], turns_left=0)
    assert value.chances("allied", ended).tolist() == [0, 0.5, 0.5, 0.5, 1]
    fled = ended.changed(turns_left=4).with_aircraft("a", aloft=0, fled=1)
    assert value.chances("allied", fled).tolist() == [0, 0.5, 0.5, 0.5, 0.5]


def test_a_bold_side_counts_a_share_of_the_draws_as_lost_and_wins_and_losses_as_they_are():
    plain = untrained_value(fight(margin=3))
    ended = plain.now.repeated(5).changed(lead=[-3, -2, 0, 2, 3], turns_left=0)
    allies, germans = (LearnedValue(plain.reader, plain.network, plain.state, each) for each in (0.5, -0.5))
    assert allies.chances("allied", ended).tolist() == [0, 0.25, 0.25, 0.25, 1]
    assert germans.chances("german", ended).tolist() == [1, 0.25, 0.25, 0.25, 0]


def test_the_last_shots_of_flying_circus_are_worth_what_c10_and_c11_make_them():
    """Twin guns at range 1 score 6 to 2 hits, or miss. Six bring an Albatros down, and a kill wins."""
    value = untrained_value(immelmann.new_game("camel-v-albatros"))
    odds = np.array([[1, 0, 1, 1, 1, 1, 1]]) / 6
    kill = (1 + 3 / 6 + 2 / 6 + 2 / 6 + 1 / 6) / 6
    level = value.now.changed(turns_left=0)
    assert value.chances("allied", level, {"albatros": odds}) == pytest.approx(0.5 + kill / 2, abs=1e-5)
    # With 4 points in hand and a margin of 8, four hits win without a kill.
    wins = (1 + 1 + 1 + 2 / 6 + 1 / 6) / 6
    ahead = level.changed(lead=4)
    assert value.chances("allied", ahead, {"albatros": odds}) == pytest.approx(0.5 + wins / 2, abs=1e-5)
    assert value.chances("allied", level, {"albatros": odds, "camel": odds}) == pytest.approx(0.5, abs=1e-5)


def test_the_hits_of_two_shots_in_turn_add_up():
    """An aircraft of which nothing is known has twelve boxes, and a box scores 1 and a kill 10."""
    facts = ScenarioFacts(fight().setup.rules)
    value = LearnedValue(PositionReader(facts), {}, fight().state)
    hurt, _, _ = value.rolled(value.now, {"g": np.eye(25)[[7]]}, bands=6)
    outcomes, source, chance = value.rolled(hurt, {"g": np.eye(25)[[0, 4, 5]].mean(axis=0)[None]}, bands=6)
    assert source.tolist() == [0, 0, 0] and chance == pytest.approx([1 / 3] * 3)
    assert outcomes.of("g", "life") == pytest.approx([5, 1, 0])
    assert outcomes.of("g", "aloft").tolist() == [1, 1, 0]
    assert outcomes.measures["lead"] == pytest.approx([7, 11, 22])


def test_a_hit_is_worth_a_point_to_a_network_that_counts_only_the_lead():
    value = untrained_value(fight())
    value.network = {name: np.zeros_like(each) for name, each in value.network.items()}
    value.network["whole_to_figure"][0, 0] = 1
    damage = LearnedDamage(value)
    assert damage.a_point == pytest.approx(0.05, rel=0.01)
    assert damage.shot("a", [0, 1]) == damage.shot("g", [0, 1]) == pytest.approx(1, rel=0.3)
    assert damage.guns("a") == 0


def test_fictitious_play_finds_a_known_mix():
    """Each choice beats the next. With stakes of 1, 2 and 3, each is played as the other two's stake."""
    payoffs = np.array([[0, 1, -3], [-1, 0, 2], [3, -2, 0]], float)
    mixes = matrix_game.solve(np.zeros(3), [payoffs], rounds=3000)
    assert mixes.own == pytest.approx([2 / 6, 3 / 6, 1 / 6], abs=0.04)
    assert mixes.rivals[0] == pytest.approx([2 / 6, 3 / 6, 1 / 6], abs=0.04)
    assert matrix_game.solve(np.array([9.0, 0, 0]), [payoffs, payoffs / 2], rounds=20).own.tolist() == [
        1,
        0,
        0,
    ]


def test_weights_are_kept_as_numbers_and_nothing_else_is_read():
    weights = untrained_value(fight()).network
    contents = network.encode(weights)
    assert all(np.allclose(each, weights[name]) for name, each in network.decode(contents).items())
    pickled = io.BytesIO()
    np.savez(pickled, side=np.array([{}], object))
    for bad in (b"", contents[:500], pickled.getvalue()):
        with pytest.raises(InputError, match="is not a file of weights"):
            network.decode(bad)


def test_batches_of_any_size_are_put_together_with_an_empty_slot_for_an_aircraft_that_has_gone():
    pairs = {"a": (0, 0), "b": (0, 1), "g": (1, 0), "h": (1, 1)}
    team = Positions(2, pairs, {"lead": np.array([3.0]), "aloft": np.ones((2, 2, 1))})
    duel = Positions(1, {"a": (0, 0), "g": (1, 0)}, {"lead": np.array([-1.0]), "aloft": np.ones((2, 1, 1))})
    both = together([team, duel])
    assert (both.size, both.slots, both.measures["lead"].tolist()) == (3, {}, [3, 3, -1])
    assert both.measures["aloft"][0].tolist() == [[1, 1, 1], [1, 1, 0]]
    assert together([team, team]).of("h", "aloft").tolist() == [1, 1, 1, 1]
