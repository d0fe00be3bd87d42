"""V1-V7: `legal` against the slow enumerator. The article's own rules are in `tests/articles`."""

import random

import pytest

from tests.articles.test_advanced_level import advanced
from tests.rules.richthofen.enumerator import ahead
from tests.rules.richthofen.test_legal import STARTS, cases, check, crowd
from tests.rules.richthofen.variants.enumerators import Advanced
from tests.sky import TWO_SEATER, allied, german


@pytest.mark.parametrize(
    ("start", "seed"), cases([((21, 18), 0), ((1, 1), 0), ((22, 1), 0)], STARTS, range(3)), ids=str
)
def test_legal_equals_the_enumerator(start, seed):
    check(crowd(random.Random(f"{start} {seed}"), start, ["advanced"]), Advanced)


@pytest.mark.parametrize("schedule", cases([("B",)], "BE"))
def test_and_at_speed_9_through_two_enemies(schedule):
    mover = german(altitude=50, speed=9, min_speed=9, max_speed=9, schedule=schedule, type=TWO_SEATER)
    near = ahead(ahead((21, 27), 1), 1)
    listed = check(
        advanced(mover, allied(at=(21, 26), altitude=50, type=TWO_SEATER), allied("b", near, altitude=150)),
        Advanced,
    )
    assert max(len(fire) for *_, fire in listed) >= 3
