import importlib.util
import random
import subprocess
import sys

import numpy as np
import pytest

import immelmann
from immelmann.bots.tactics import facts_of
from immelmann.bots.value import network
from immelmann.bots.value.inputs import inputs_of
from immelmann.bots.value.learned import LearnedValue
from immelmann.bots.value.planning import FitSettings, Playouts, reader_of
from immelmann.bots.value.reader import PositionReader
from immelmann.core.errors import InputError
from immelmann.game.registry import registrations
from immelmann.lab import batches, run
from immelmann.lab.training import examples, playing, rounds
from immelmann.lab.training.examples import Visit, targets_of
from immelmann.lab.training.starts import training_game
from tests.cli import commands
from tests.sky import allied, fight, german

needs_jax = pytest.mark.skipif(not importlib.util.find_spec("optax"), reason="needs the extra 'train'")


def share(*seeds, weights=None):
    return playing.Share("circus", seeds, ("novice",), weights, batches.own_fingerprint(), registrations())


def blank(reader, position):
    """Return a network that puts every position at 50%."""
    return {name: 0 * each for name, each in network.untrained(inputs_of(reader, position), 1).items()}


def one_game(searched, result, typical=False):
    """Return the examples of a game whose every position the network puts at 50%."""
    game = immelmann.new_game("camel-v-albatros", seed=1)
    reader = reader_of(game.setup)
    position = LearnedValue(reader, {}, game.state).now
    visits = [Visit(position, each, typical) for each in searched]
    return examples.examples_of(reader, visits, result, None if None in searched else blank(reader, position))


def test_the_luck_of_the_dice_is_not_learned():
    """Where the network and the search agree, a win that the search did not expect teaches nothing."""
    assert targets_of(one_game([0.5] * 3, result=1), np.full(3, 0.5)) == pytest.approx([0.5] * 3)


def test_what_the_search_finds_is_carried_back_and_fades():
    first, second, last = targets_of(one_game([0.5, 0.5, 0.9], result=0), np.full(3, 0.5))
    assert 0.5 < first < second < last == pytest.approx(0.9)


def test_a_result_counts_for_something_where_both_sides_searched():
    lost, won = (targets_of(one_game([0.5], each, typical=True), np.array([0.5]))[0] for each in (0, 1))
    assert 0 < lost < 0.5 < won < 1


def test_an_old_game_gives_a_better_target_once_the_network_knows_its_next_position_better():
    game = one_game([0.5, 0.9], result=1)
    before, after = (targets_of(game, np.array([0.5, each]))[0] for each in (0.5, 0.9))
    assert before < after == pytest.approx(0.9)


def test_a_game_without_search_teaches_its_own_result_and_no_other():
    (both,) = examples.joined(one_game([None] * 2, result) for result in (1, 0))
    first, won, third, lost = targets_of(both, np.full(4, 0.5))
    assert lost == 0 < third < 0.5 < first < won == 1


def test_a_position_is_estimated_alike_in_a_game_that_once_had_more_aircraft():
    games = fight(allied(), allied("b", at=(9, 9)), german()), fight(allied(), german())
    reader = PositionReader(facts_of(games[0].setup))
    positions = [LearnedValue(reader, {}, each.state).now for each in games]
    weights = network.untrained(inputs_of(reader, positions[0]), seed=1)
    together = examples.examples_of(reader, [Visit(each, None, False) for each in positions], 1, None)
    alone = [examples.estimates_of(weights, inputs_of(reader, each))[0] for each in positions]
    assert examples.estimates_of(weights, together.inputs) == pytest.approx(alone, abs=1e-5)


def test_a_playout_ends_with_what_the_search_expected():
    game = immelmann.new_game("camel-v-albatros", seed=1)
    reader = reader_of(game.setup)
    position = LearnedValue(reader, {}, game.state).now
    playouts = Playouts(position.repeated(3), np.array([0.5, 0.9, 0.2]), last=np.array([False, True, True]))
    imagined = examples.imagined_examples(reader, playouts, blank(reader, position))
    first, second, alone = targets_of(imagined, np.full(3, 0.5))
    assert 0.5 < first < second
    assert (second, alone) == pytest.approx((0.9, 0.2))


def test_all_that_befalls_a_playout_is_learned_but_the_luck_that_it_names():
    game = immelmann.new_game("camel-v-albatros", seed=1)
    reader = reader_of(game.setup)
    position = LearnedValue(reader, {}, game.state).now

    def first_target(luck):
        playouts = Playouts(
            position.repeated(2), np.array([0.8, 0.5]), np.array([False, True]), np.array([luck, 0])
        )
        imagined = examples.imagined_examples(reader, playouts, blank(reader, position))
        return targets_of(imagined, np.full(2, 0.5))[0]

    assert [first_target(luck) for luck in (np.nan, 0, -0.1)] == pytest.approx([0.8, 0.5, 0.6])


def test_a_share_of_the_games_can_be_kept_for_missions():
    def with_a_mission(rules, missions):
        games = (training_game(rules, random.Random(seed), missions) for seed in range(5))
        return sum(any(m["kind"] != "hold-sector" for m in each.view().get("missions", ())) for each in games)

    assert with_a_mission("richthofen", 0) < with_a_mission("richthofen", 1) == 5
    assert with_a_mission("patrol", 1) == 0


@pytest.mark.parametrize("rules", ["richthofen", "circus", "patrol"])
def test_a_share_of_the_games_can_be_kept_for_team_fights(rules):
    games = [training_game(rules, random.Random(seed), teams=1) for seed in range(4)]
    assert all(len(each.state.aloft()) > 3 for each in games)


def test_a_share_gives_the_same_examples_each_time_and_they_are_stored_whole(monkeypatch):
    monkeypatch.setattr("immelmann.bots.games.circus.playouts._TURNS", 2)
    monkeypatch.setattr(playing, "_ALSO_PLAYED", 1)
    first = playing.play(share("a")).examples
    weights = network.encode(network.untrained(first[0].inputs, seed=1))
    one, other = (playing.play(share("c", weights=weights)) for _ in range(2))
    assert one.examples[0].size > 1 and one.imagined[0].size > 1
    np.testing.assert_equal(one, other)
    np.testing.assert_equal(examples.decode(examples.encode(one.examples)), one.examples)


def test_a_worker_with_other_code_is_refused():
    with pytest.raises(InputError, match="another version"):
        playing.play(share("a")._replace(code="other"))


def test_a_training_that_cannot_start_says_why(tmp_path, toy_game):
    for changes, words in (
        ({"rules": "cirkus"}, "did you mean 'circus'"),
        ({"rules": "toy"}, "no learned value to train"),
        ({"league": ("veterran",)}, "did you mean 'veteran'"),
    ):
        with pytest.raises(InputError, match=words):
            rounds.check(rounds.Training("circus", tmp_path, 1, 10)._replace(**changes))
    assert not list(tmp_path.iterdir())


def test_play_and_the_command_line_do_not_import_jax():
    code = "import sys, immelmann.cli, immelmann.lab.training.rounds; sys.exit('jax' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@needs_jax
@pytest.mark.slow
def test_fitting_brings_the_network_to_its_targets():
    from immelmann.lab.training.fitting import fit

    duels = playing.play(share(*"abcdef")).examples[0]
    before = network.untrained(duels.inputs, seed=1)
    after = fit(
        before, [duels], [duels.size], draws=120_000, rate=3e-3, seed=1, settings=FitSettings(batch=128)
    )
    estimates = (examples.estimates_of(each, duels.inputs) for each in (before, after))
    misses = [abs(each - targets_of(duels, each)) for each in estimates]
    assert misses[1].mean() < 0.05 < misses[0].mean()


@needs_jax
@pytest.mark.slow
def test_an_interrupted_training_on_dask_gives_the_weights_of_one_in_a_single_process(tmp_path):
    from distributed import LocalCluster

    alone, shared = (rounds.Training("circus", tmp_path / name, 4, 12) for name in ("alone", "shared"))
    for each in (alone, shared):
        rounds.check(each)
    with run.local(1) as workers:
        assert [each.number for each in rounds.train(alone, workers)] == [1, 2, 3, 4]
        next(rounds.train(shared, workers))
    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        options = ("--rounds", 4, "--games", 12, "--scheduler", cluster.scheduler_address)
        printed = commands.run("train", "circus", shared.folder, *options).stdout
    assert printed.startswith("Round 2: ")
    one, other = (network.decode(rounds.weights_path(each).read_bytes()) for each in (alone, shared))
    assert all(np.array_equal(one[name], other[name]) for name in one)
    (tmp_path / "alone/circus/weights-0004.npz").write_bytes(b"damaged")
    with (
        pytest.raises(InputError, match=r"weights-0004\.npz: is missing or damaged"),
        run.local(1) as workers,
    ):
        next(rounds.train(alone._replace(rounds=5), workers))
