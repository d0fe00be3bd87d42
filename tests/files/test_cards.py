import pytest
from hypothesis import given
from hypothesis import strategies as st

import immelmann
from immelmann.files.charts import owners_rows
from immelmann.files.overlay import lay_over
from immelmann.game.registry import rule_systems
from tests.files.test_charts import exported, spoil

CARDS = """\
Pfalz DIII revised
175 hp Mercedes\t\tAug 17-end
Altitude (ft)\tTop\tTurn\tClimb
to 4,950\t120\t90\t350
5,000-9,950\t110\t80\t250
10,000-14,950\t100\t70\t150
15,000-up\t90\t60\t50
Maximum dive: 1,550\t\tCeiling: 17,500
Two ff Spandaus
Single seat fighter, German
Hit profile: 6-12-16-10-12-12-12

Salmson 2
230 hp Salmson\t\tJan 18-end
Altitude (ft)\tTop\tTurn\tClimb
to 4,950\t110\t80\t250
5,000-9,950\t110\t80\t200
10,000-14,950\t100\t70\t100
15,000-up\t90\t60\t50
Maximum dive: 1,200\t\tCeiling: 20,000
One ff Vickers, one flexible Lewis
Two seat reconnaissance, French
Hit profile: 7-14-19-12-14-14-14
"""
BROKEN = "\nHanriot HD.1\n120 hp Le Rhone\t\tAug 17-end\nAltitude (ft)"


def read(text, **more):
    return lay_over({"cards.txt": text, **more}, rule_systems().values())


def yours(text, **more):
    charts = owners_rows(read(text, **more).charts)
    return {name: " ".join(row) for name, row in charts["aircraft"].rows.items()} if charts else {}


def test_cards_change_a_type_and_add_one():
    assert yours(CARDS) == {
        "Pfalz D.III": "biplane DE 120/110/100/90 90/80/70/60 350/250/150/50 1550 17500 "
        "6-12-16-10-12-12-12 2 no no yes no",
        "Salmson 2": "two-seater FR 110/110/100/90 80/80/70/60 250/200/100/50 1200 20000 "
        "7-14-19-12-14-14-14 1 no yes no no",
    }
    assert yours(CARDS, **exported("patrol")) == yours(CARDS)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\t", " "),
        ("\t", "     "),
        ("\n", "\r\n\r\n"),
        ("\n\n", "\n"),
        (",9", "9"),
        ("-", "\u2013"),
        ("Pf", "Our cards\n\nPF"),
    ],
)
def test_as_clubs_print_them(old, new):
    assert yours(CARDS.replace(old, new)) == yours(CARDS)
    assert not read(CARDS.replace(old, new)).problems


def test_columns_go_by_their_headings():
    assert "90/80/70/60 120/110/100/90" in yours(CARDS.replace("Top\tTurn", "Turn\tTop"))["Pfalz D.III"]


@pytest.mark.parametrize("text", [CARDS + BROKEN, CARDS.replace("\nSalmson 2", f"{BROKEN}\n\nSalmson 2")])
def test_a_card_that_breaks_off_is_reported_and_the_rest_load(text):
    (problem,) = read(text).problems
    assert all(words in problem.message for words in ("Hanriot", "'to 4,950'", "ceiling", "hit profile"))
    assert yours(text) == yours(CARDS)
    with pytest.warns(UserWarning, match="Hanriot"):
        immelmann.new_game("indy-melee", charts={"cards": text})


@pytest.mark.parametrize("step", [11, pytest.param(1, marks=pytest.mark.slow)])
def test_wherever_the_second_card_is_cut_the_first_loads(step):
    for end in range(CARDS.index("Salmson") + 1, len(CARDS) - 3, step):
        assert list(yours(CARDS[:end])) == ["Pfalz D.III"] and read(CARDS[:end]).problems, CARDS[:end]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Maximum dive: 1,550", "Maximun dive: 1,550", "row 8: cannot read"),
        ("1,550", "1,555", "row 8, column max_dive"),
        ("Two ff Spandaus", "Two Spandaus", "row 9: .*cannot place"),
        ("\t90\t350", "\t350", "row 4: .*has 2 figures"),
        ("5,000-9,950", "6,000-9,950", "row 5: .*heights"),
        ("Salmson 2\n", "", "again; does a card lack its name"),
    ],
)
def test_a_faulty_card_is_refused(old, new, words):
    with pytest.raises(immelmann.InputError, match=words):
        immelmann.new_game("indy-melee", charts={"cards": CARDS.replace(old, new, 1)})


@given(st.data())
def test_damaged_cards_load_or_are_reported(data):
    text = spoil(data, CARDS)
    assert read(text).problems or len(yours(text)) == 2
