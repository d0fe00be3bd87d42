import hashlib
from collections import Counter

import pytest

from immelmann import InputError
from immelmann.core.dice import Dice, make_seed, typed_dice


def test_rolls_follow_the_documented_formula():
    seed = make_seed(7)
    dice = Dice(seed)
    by_hand = [int(hashlib.sha256(f"{seed}:{n}".encode()).hexdigest(), 16) % 6 + 1 for n in range(20)]
    assert [dice.roll() for _ in range(20)] == by_hand


def test_faces_are_even():
    dice = Dice(make_seed(1))
    counts = Counter(dice.roll() for _ in range(6000))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # five degrees of freedom, p = 0.001


def test_fresh_seeds_have_128_bits_and_differ():
    assert len(make_seed()) == 32
    assert make_seed() != make_seed()


def test_the_queue_feeds_six_sided_rolls_only():
    dice = Dice(make_seed(1), queue=(3, 4))
    dice.roll(100)
    assert [dice.roll(), dice.roll()] == [3, 4]
    dice.roll()
    assert [roll.typed for roll in dice.rolls] == [False, True, True, False]


@pytest.mark.parametrize("faces", [[0], [7], ["3"], [2.0], [True], 4, [1] * 1001])
def test_bad_dice_are_refused(faces):
    with pytest.raises(InputError, match="dice"):
        typed_dice(faces)
