import random

import pytest

from immelmann.lab.measures import COUNTS, MEASURES
from immelmann.lab.tally import Tally


def row(**counts):
    return [({"games": 1} | counts).get(name, 0) for name in COUNTS]


def tally_of(pairs):
    tally = Tally(2)
    for number, pair in enumerate(pairs):
        tally.add(number, pair)
    return tally


def test_a_mean_has_students_interval():
    # The mean is 30 and the standard error 7.071, and t for four degrees of freedom is 2.776.
    found = tally_of([row(turns=n)] * 2 for n in (10, 20, 30, 40, 50)).estimate(0, MEASURES["turns"])
    assert found["value"] == 30
    assert found["interval"] == pytest.approx([30 - 19.63, 30 + 19.63], abs=0.15)


def test_pairing_shows_a_small_change_among_large_ones():
    tally = tally_of((row(turns=n), row(turns=n + 1)) for n in range(1, 40))
    assert tally.difference(MEASURES["turns"])["verdict"] == "higher"
    assert tally.estimate(0, MEASURES["turns"])["interval"][1] > 21


def test_what_never_happened_is_not_called_impossible():
    tally = tally_of([row(), row()] for _ in range(100))
    assert 0.02 < tally.estimate(0, MEASURES["draws"])["interval"][1] < 0.04  # the rule of three
    assert tally.difference(MEASURES["draws"])["verdict"] == "no clear difference"
    assert tally.estimate(0, MEASURES["traded_share"]) is None


@pytest.mark.parametrize("measure", ["allied_wins", "traded_share", "turns"])
def test_equal_arms_differ_about_one_time_in_twenty(measure):
    rng = random.Random(1)

    def game():
        attacks, keen = rng.randrange(8), rng.random()
        traded = sum(rng.random() < keen for _ in range(attacks))
        return row(allied=rng.random() < 0.3, attacks=attacks, traded=traded, turns=rng.randint(1, 20))

    trials = (tally_of((game(), game()) for _ in range(50)) for _ in range(400))
    assert 10 <= sum(tally.difference(MEASURES[measure])["clear"] for tally in trials) <= 32


def test_the_typical_game_is_the_first_of_median_length():
    tally = tally_of([row(german=1, turns=n)] * 2 for n in (9, 2, 5, 5, 20))
    assert tally.typical(0) == {"german": 2}
