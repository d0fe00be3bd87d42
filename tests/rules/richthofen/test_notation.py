import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from immelmann import IllegalOrder
from tests.sky import allied, fight, german, refused


@pytest.mark.parametrize(
    "typed",
    [
        "SPEED 9 f3 rr F3",
        "  speed  9,F3, RR ,F3, ",
        "speed 9 F F F R R F2 F1",
        "speed9 f3rrf3",
        "speed 9\tF 3 R2 F3",
    ],
)
def test_orders_are_read_as_people_type_them(typed):
    assert fight().preview("g", typed)["order"] == "speed 9 F3 RR F3"


@pytest.mark.parametrize(
    "typed", ["loop", "F8 now", "speed F8", "F0 F8", "speed 8 speed 8 F8", "fire a", "F-8", "F" * 501]
)
def test_an_unreadable_move_is_refused(typed):
    refused(fight(), "g", typed, "Orders")


def test_the_message_quotes_what_could_not_be_read():
    assert "'x3'" in refused(fight(), "g", "F3 x3", "Orders")


def about_to_fire():
    game = fight(german(), allied("Pup", at=(21, 18)))
    game.play("g", "F8")
    return game


def test_fire_orders():
    game = about_to_fire()
    assert game.preview("g", " FIRE, pUP ")["order"] == "fire Pup"
    assert "did you mean 'Pup'" in refused(game, "g", "fire pupp", "Orders")
    assert "no rear guns" in refused(game, "g", "fire rear pup", "R10")
    for typed in ("F8", "fire", "fire rear", "", None, 8):
        refused(game, "g", typed, "Orders")


WORDS = "speed climb dive F D L R F3 D2 LL exit fire rear hold pup 0 8 50 250 99999 , ٣ İ".split()  # noqa: SIM905


@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS)).map(" ".join)))
def test_any_text_gives_a_preview_or_our_own_error(text):
    for game in (fight(), about_to_fire()):
        with contextlib.suppress(IllegalOrder):
            assert game.preview("g", game.preview("g", text)["order"]) == game.preview("g", text)
