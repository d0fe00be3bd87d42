"""Dawn Patrol cards as the box prints them, and as players type them."""

import csv
import io
import json
from pathlib import Path

import pytest

import immelmann
from immelmann.files.charts import as_csv, owners_rows
from immelmann.game.registry import rule_systems
from immelmann.game.setup import charts_for
from tests.files.test_cards import CARDS, read, yours
from tests.files.test_charts import command, exported, workbook

PATROL = rule_systems()["patrol"]
CARD = CARDS.split("\n\n")[0].replace("Pfalz DIII revised", "Roland D.VI") + "\n"
GUNS = "Two ff Spandaus"


def loaded(text, name="Roland D.VI"):
    """Return the row that a card gives, and all that was said about it."""
    overlay = read(text)
    assert all(problem.warning for problem in overlay.problems), overlay.problems
    return overlay.charts["aircraft"].row(name), " ".join(map(str, overlay.problems))


def guns(line):
    row, said = loaded(CARD.replace(GUNS, line))
    return f"{row['deck_guns']} {row['wing_gun']} {row['rear_gun']}", said


@pytest.mark.parametrize(
    ("line", "deck_wing_rear"),
    [
        ("One forward firing Vickers", "1 no no"),
        ("Two synchronised forward-firing 7.92 mm LMG 08/15 Spandaus.", "2 no no"),
        ("One ff Vickers with one wing Lewis", "1 yes no"),
        ("One ff Vickers\tOne wing Lewis", "1 yes no"),
        ("One ff Vickers\nOne wing Lewis", "1 yes no"),
        ("One ff Vickers and a Lewis on the top wing", "1 yes no"),
        ("One ff wing-mounted Lewis", "0 yes no"),
        ("1 ff Spandau; 1 flx Parabellum", "1 no yes"),
        ("Guns: 2 x .303 Vickers (ff) + 1 Lewis on a Scarff ring", "2 no yes"),
        ("One ff Vickers, one observer's machine gun", "1 no yes"),
        ("One ff Vickers or Marlin, one rear Lewis", "1 no yes"),
        ("Unarmed", "0 no no"),
    ],
)
def test_the_guns_are_read_word_by_word(line, deck_wing_rear):
    assert guns(line) == (deck_wing_rear, "")


@pytest.mark.parametrize(
    ("line", "deck_wing_rear", "words"),
    [
        ("One or two ff Vickers", "1 no no", "the first is taken: 1 deck gun."),
        ("1-2 ff Vickers, one flx Lewis", "1 no yes", "1 deck gun and 1 rear gun."),
        ("One wing Lewis or one ff Vickers or both", "0 yes no", "the first is taken: 1 wing gun."),
        ("One ff Vickers, or one wing Lewis, or both", "1 no no", "the first is taken: 1 deck gun."),
        ("One ff Vickers and/or one wing Lewis; one flx Lewis", "1 no yes", "a choice"),
        ("One ff Vickers, twin flx Lewises", "1 no yes", "2 rear guns fire as one"),
        ("Two wing Lewis guns", "0 yes no", "2 wing guns fire as one"),
    ],
)
def test_guns_that_are_not_played_just_as_typed_say_what_was_taken(line, deck_wing_rear, words):
    fitted, said = guns(line)
    assert fitted == deck_wing_rear and "row 9: Roland D.VI" in said and words in said


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("One ff Vickers, one wnig Lewis", "the word 'wnig'"),
        ("One ff Vickers, sometimes one wing Lewis", "the word 'sometimes'"),
        ("One ff Vickers or one ventral Lewis", "the word 'ventral'"),
        ("One ff Vickers\twing Lewis", "cannot place"),
        ("One ff Vickers with wing Lewis", "'wing lewis' does not say how many"),
        ("One flexible nose Lewis", "cannot place"),
        ("Three ff Spandaus", "column deck_guns"),
    ],
)
def test_guns_that_are_not_understood_are_an_error(line, words):
    with pytest.raises(immelmann.InputError, match=f"row 9.*{words}"):
        charts_for(PATROL, {"cards": CARD.replace(GUNS, line)})


PROFILE = "Hit profile: 6-12-16-10-12-12-12"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("fighter, German", "fighter\nGerman"),
        ("fighter, German", "fighter, German\nNationality: Germany"),
        ("Roland D.VI\n", "Roland D.VI\nGerman\n"),
        (PROFILE, "E FF RF T LW CW RW\n6 12 16 10 12 12 12"),
        (PROFILE, "Hit profile\nE\tFF\tRF\tT\tLW\tCW\tRW\n6\t12\t16\t10\t12\t12\t12"),
        (PROFILE, "LW CW RW E FF RF T\n12 12 12 6 12 16 10"),
        (PROFILE, "Hit profile:\n6-12-16-10-12-12-12"),
        ("1,550\t\tCeiling: 17,500", "1,550'\t\tCeiling: 17,500\u2019"),
        ("Maximum dive: 1,550\t\tCeiling: 17,500", "Service ceiling 17,500 ft.\nDive 1 550 feet"),
        ("to 4,950\t120\t90\t350", "0-4,950'\t120 mph\t90 mph\t350'"),
        ("15,000-up", "15,000 and over"),
        ("Roland", "Altitude and speed of our aircraft\n\nRoland"),
        (PROFILE, f"{PROFILE}\nNo 90 degree turn"),
    ],
)
def test_a_card_as_the_box_prints_it(old, new):
    assert old in CARD and loaded(CARD.replace(old, new)) == (loaded(CARD)[0], "")


def test_cards_may_be_typed_on_a_sheet_of_a_workbook():
    book = workbook(Cards=[line.split("\t") for line in CARDS.splitlines()])
    assert charts_for(PATROL, {"club.xlsx": book}) == read(CARDS).charts


@pytest.mark.parametrize("delimiter", ",;\t")
def test_cards_may_be_saved_as_text_by_a_spreadsheet(delimiter):
    rows = [[*line.split("\t"), "", "", ""][:4] for line in CARDS.splitlines()]
    csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    assert charts_for(PATROL, {"club.csv": text.getvalue()}) == read(CARDS).charts


def test_a_line_that_is_refused_is_not_called_missing_too():
    (problem,) = read(CARD.replace("Spandaus", "Spandows")).problems
    assert problem.fatal and "the word 'spandows'" in problem.message


def test_a_figure_in_another_unit_is_an_error():
    with pytest.raises(immelmann.InputError, match=r"column ceiling: .* is in metres"):
        charts_for(PATROL, {"cards": CARD.replace("17,500", "5,300 m")})


@pytest.mark.parametrize(
    ("nation", "code"), [("Turkish", "TR"), ("Austro-Hungarian", "AT"), ("Allied", "GB")]
)
def test_a_nation_may_be_on_either_line(nation, code):
    for crew in (f"fighter, {nation}", f"fighter\n{nation}"):
        assert loaded(CARD.replace("fighter, German", crew))[0]["nation"] == code


def test_of_several_nations_it_says_which_it_took():
    row, said = loaded(CARD.replace("German", "French and British"))
    assert row["nation"] == "FR" and "the first is taken: France" in said


@pytest.mark.parametrize("last_band", ["", "15,000-up\t-\t-\t-\n"])
def test_a_band_above_the_ceiling_may_be_left_out_but_no_other(last_band):
    three = CARD.replace("15,000-up\t90\t60\t50\n", last_band)
    row, said = loaded(three.replace("17,500", "13,500"))
    assert (row["top"], row["climb"], said) == ("120/110/100/100", "350/250/150/150", "")
    assert "add the line '15,000-up'" in str(read(three).problems[0]) and not yours(three)


@pytest.mark.parametrize("engine", ["", "200 hp Mercedes\tAug 17-end\n"])
@pytest.mark.parametrize("before", ["", "Our cards\n", CARDS])
def test_a_name_may_give_the_engines_power(before, engine):
    card = f"Albatros DVa 200 hp\n{engine}" + CARD.split("\n", 2)[2]
    row, said = loaded(before + card, "Albatros DVa 200 hp")
    assert row["top"] == "120/110/100/90" and "is 'Albatros DVa 200 hp' our 'Albatros D.Va'?" in said


@pytest.mark.parametrize(
    ("heading", "ours", "becomes"),
    [
        ("Sopwith F.1 Camel", "Sopwith Camel", "Sopwith Camel"),
        ("Fokker Dr1", "Fokker Dr.I", "Fokker Dr.I"),
        ("Camel 130", "Sopwith Camel", "Camel 130"),
    ],
)
def test_a_heading_that_may_be_our_type_asks_and_keeps_the_90_degree_turn(heading, ours, becomes):
    row, said = loaded(CARD.replace("Roland D.VI", heading), becomes)
    assert f"is '{heading}' our '{ours}'?" in said
    assert (row["max_dive"], row["sharp_right"]) == ("1550", "yes")


@pytest.mark.parametrize("heading", ["Fokker Dr1", "Camel 130", "Sopwith Camle"])
def test_a_type_that_is_said_to_be_new_raises_no_question_then_or_later(heading):
    overlay = read(CARD.replace("Roland D.VI", f"{heading} (new)"))
    kept = owners_rows(overlay.charts)["aircraft"]
    assert list(kept.rows) == [heading] and not overlay.problems
    assert kept.row(heading)["sharp_right"] == "yes"
    again = read(as_csv(kept, PATROL.forms["aircraft"]))
    assert again.charts == overlay.charts and not again.problems


def turns_90_degrees(charts=None, **entry):
    aircraft = [
        {"id": "a", "side": "allied", "at": [0, 0], "facing": "N", "altitude": 3000, "speed": 60, **entry},
        {"id": "g", "side": "german", "type": "Albatros D.V", "at": [40, 0], "facing": "N", "altitude": 3000},
    ]
    game = immelmann.new_game({"rules": "patrol", "aircraft": aircraft}, seed=1, charts=charts)
    if "g" in game.waiting:
        game.play("g", "F9")
    try:
        game.play("a", "F1 RR F5")
    except immelmann.IllegalOrder as refusal:
        assert "45 degrees" in str(refusal)
        return False
    return True


@pytest.mark.parametrize(
    "line", ["May turn 90 degrees to the right", "90\u00b0 right turn", "Sharp right: yes"]
)
def test_a_card_may_state_the_90_degree_turn(line):
    assert turns_90_degrees({"cards": CARD + line}, type="Roland D.VI")


def test_a_chart_or_a_scenario_may_state_the_90_degree_turn():
    assert turns_90_degrees(type="Sopwith Camel") and not turns_90_degrees(type="Sopwith Pup")
    assert turns_90_degrees({"aircraft": "type,sharp_right\nSopwith Pup,yes"}, type="Sopwith Pup")
    assert turns_90_degrees(type="Sopwith Pup", ratings={"sharp_right": True})
    assert not turns_90_degrees(type="Sopwith Camel", ratings={"sharp_right": False})


def test_a_stored_game_takes_the_90_degree_turn_from_its_own_chart():
    seen = set()
    for path in (Path(__file__).parents[1] / "stored").glob("record-1-patrol-[if]*.json"):
        for aircraft in immelmann.load(path).view()["aircraft"].values():
            seen.add(turns := aircraft["card"]["sharp_right"])
            assert turns == (aircraft["type"] in ("Sopwith Camel", "Fokker Dr.I"))
    assert seen == {True, False}


def test_turn_above_top_is_a_warning_on_a_card_and_in_a_chart():
    row, said = loaded(CARD.replace("120\t90", "80\t110"))
    assert row["turn"].startswith("110/") and "Turn 110 is above Top 80 in the band 'to 4,950'" in said
    with pytest.warns(UserWarning, match="row 2, column turn: Sopwith Pup: Turn 100 is above Top 90"):
        charts_for(PATROL, {"aircraft": "type,turn\nSopwith Pup,100/100/100/100"})
    assert not read(exported("patrol")["aircraft.csv"]).problems


def test_the_command_prints_warnings_and_succeeds(tmp_path):
    card = CARD.replace("Roland D.VI", "Camel 130").replace(GUNS, "One or two ff Vickers")
    (tmp_path / "cards.txt").write_text(card)
    done = command(tmp_path, "charts check cards.txt")
    assert done.exit_code == 0 and "Dawn Patrol: no problems, and 2 warnings." in done.stdout
    assert "Warning: cards.txt, row 1: is 'Camel 130' our 'Sopwith Camel'?" in done.stderr
    problems = json.loads(command(tmp_path, "charts check cards.txt --json").stdout)["problems"]
    assert [(each["row"], each["warning"]) for each in problems] == [(9, True), (1, True)]
