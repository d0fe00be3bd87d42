"""What an owner wrote before we had the nine later types means what it meant then."""

import pytest

import immelmann
from immelmann.careers.sortie_rolls import roll_sortie
from immelmann.careers.sortie_scenarios import make_scenario
from immelmann.core.aircraft_names import LATER_TYPES, type_in_chart
from immelmann.files.charts import as_csv, built_in_charts, owners_rows
from immelmann.files.overlay import lay_over
from immelmann.game.registry import rule_systems
from immelmann.game.setup import charts_for, set_up
from tests.files.test_cards import CARDS

PATROL = rule_systems()["patrol"]
OURS = built_in_charts(PATROL.package)["aircraft"]
HEADER = ",".join(["type", *OURS.columns])
CAMEL = OURS.rows["Sopwith Camel"]
CARD = "Salmson 2" + CARDS.partition("Salmson 2")[2]
VERSIONS = [
    *((name, name) for name in LATER_TYPES),
    ("sopwith snipe", "Sopwith Snipe"),
    ("Snipe", "Sopwith Snipe"),
    ("Pfalz DXII", "Pfalz D.XII"),
    ("Pfalz D12", "Pfalz D.XII"),
    ("Nieuport XXVIII", "Nieuport 28"),
    ("Bréguet 14", "Breguet 14"),
    ("Salmson 2A2", "Salmson 2"),
    ("Sopwith 1 1/2 Strutter", "Sopwith Strutter"),
]


def read(*texts):
    """Return the aircraft chart that these files give, which must raise no question."""
    overlay = lay_over({f"{n}.txt": text for n, text in enumerate(texts)}, rule_systems().values(), PATROL)
    assert not overlay.problems
    return overlay.charts["aircraft"]


def copies(*names):
    """Return a file in which each name has a copy of the Camel's exported row."""
    return "\n".join([f"{HEADER},origin", *(",".join([name, *CAMEL, "stand-in"]) for name in names)])


def exported(chart):
    return as_csv(chart, PATROL.forms["aircraft"])


def kept(chart):
    return exported(owners_rows({"aircraft": chart})["aircraft"])


@pytest.mark.parametrize(("his", "ours"), VERSIONS)
def test_a_copied_row_is_wholly_his_and_takes_the_place_of_ours(his, ours):
    chart = read(copies(his))
    assert list(chart.rows) == [each for each in OURS.rows if each != ours] + [his]
    assert (chart.rows[his], set(chart.marks[his])) == (CAMEL, {"O"})
    assert type_in_chart(his, chart) == type_in_chart(ours, chart) == his
    assert read(kept(chart)) == read(exported(chart)) == chart


@pytest.mark.parametrize("his", ["Salmson 2", "Salmson 2A2", "Sopwith Snipe", "Sopwith Snype", "Snipe 230"])
def test_a_card_takes_nothing_from_ours(his):
    unknown = read(CARD.replace("Salmson 2", "Dorand AR.1")).cells("Dorand AR.1")
    card = CARD.replace("Salmson 2", his)
    assert read(card).cells(his) == unknown
    assert read(card, exported(OURS)).cells(his) == unknown


def test_a_single_seaters_card_has_the_usual_shape_and_not_that_of_our_two_seater():
    card = CARDS.partition("Salmson 2")[0].replace("Pfalz DIII", "Sopwith Strutter")
    assert read(card).cells("Sopwith Strutter")["shape"] == ("biplane", "O")


@pytest.mark.parametrize(
    ("his", "name", "meant"),
    [
        (["Snipe Mk.I"], "Snipe", "Snipe Mk.I"),
        (["Fokker D.XII"], "D12", "Fokker D.XII"),
        (["Fokker D.XII"], "Pfalz D12", "Pfalz D.XII"),
        (["Breguet 5"], "Breguet", "Breguet 5"),
        (["Sopwith Dolphin", "Dolphin Mk.II"], "Dolphin", "Sopwith Dolphin"),
        (["Snipe (new)"], "Sopwith Snipe", "Sopwith Snipe"),
    ],
)
def test_a_name_that_found_his_type_still_does(his, name, meant):
    assert type_in_chart(name, read(copies(*his))) == meant


def test_a_row_with_some_columns_changes_ours_and_is_kept_so():
    chart = read("type,max_dive\nD12,1000\nPfalz,1100")
    assert chart.cells("Pfalz D.XII") == OURS.cells("Pfalz D.XII") | {"max_dive": ("1000", "O")}
    assert chart.row("Pfalz D.III")["max_dive"] == "1100"
    assert read(kept(chart)) == chart


def test_a_cell_changed_in_our_export_is_the_only_one_that_is_his():
    chart = read(exported(OURS).replace(",24600,", ",20000,"))
    assert owners_rows({"aircraft": chart})["aircraft"].rows.keys() == {"Hannover CL.IIIa"}
    assert chart.cells("Hannover CL.IIIa") == OURS.cells("Hannover CL.IIIa") | {"ceiling": ("20000", "O")}


@pytest.mark.parametrize("his", ["Sopwith Snipe", "Snipe"])
def test_a_stored_game_keeps_his_version(his, tmp_path):
    aircraft = [
        {"id": "a", "side": "allied", "type": his, "at": [0, 0], "facing": "N", "altitude": 3000},
        {"id": "g", "side": "german", "type": "Pfalz", "at": [40, 0], "facing": "N", "altitude": 3000},
    ]
    game = immelmann.new_game({"rules": "patrol", "aircraft": aircraft}, seed=1, charts={"a": copies(his)})
    game.save(tmp_path / "game.json")
    opened = immelmann.load(tmp_path / "game.json")
    assert opened.view() == game.view()
    flown = opened.view()["aircraft"]["a"]
    assert (flown["type"], flown["ratings"]["top"]) == (his, [110, 110, 100, 90])


def test_a_generated_sortie_flies_his_version():
    files = {"aircraft": copies("Snipe")}
    sortie = roll_sortie("patrol", 1, nation="british", date="1918-10", allied=["Sopwith Snipe"])
    scenario = set_up(make_scenario(sortie, charts_for(PATROL, files)), charts=files).scenario
    assert "Snipe" in [each.type for each in scenario.aircraft]
