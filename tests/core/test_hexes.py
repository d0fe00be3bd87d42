from hypothesis import given
from hypothesis import strategies as st

from immelmann.core import hexes

places = st.tuples(st.integers(1, 41), st.integers(1, 35))


def test_r1_even_columns_sit_half_a_hex_south():
    assert [hexes.ahead((5, 5), f) for f in range(6)] == [(5, 4), (6, 4), (6, 5), (5, 6), (4, 5), (4, 4)]
    assert [hexes.ahead((6, 5), f) for f in range(6)] == [(6, 4), (7, 5), (7, 6), (6, 6), (5, 6), (5, 5)]


@given(places, places)
def test_an_offset_leads_back_to_its_hex(here, there):
    assert hexes.shift(here, *hexes.offset(here, *there)) == there


@given(places, st.integers(0, 5), st.integers(1, 12))
def test_flying_straight_gives_a_hex_dead_ahead(start, facing, length):
    end = start
    for _ in range(length):
        end = hexes.ahead(end, facing)
    assert hexes.distance(start, end) == length
    assert hexes.bearing(start, facing, end) == (0, -length)
    assert hexes.dead_astern(hexes.bearing(end, facing, start))
