"""Charts as spreadsheets save them, and as people lay them out."""

import io
from pathlib import Path

import openpyxl
import pytest

import immelmann
from immelmann.files.charts import owners_rows
from immelmann.files.overlay import lay_over
from immelmann.game.registry import rule_systems
from immelmann.game.setup import charts_for
from tests.files.test_charts import CLEAN, RICHTHOFEN, cells, exported, problems, workbook
from tools import libreoffice

PATROL = rule_systems()["patrol"]
AS_CLEAN = charts_for(RICHTHOFEN, {"aircraft.csv": CLEAN})


def edited(data, change):
    book, saved = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    change(book.worksheets[-1])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#NAME?", "#DIV/0!", "#BEZUG!", "#NV", "Err:502"])
def test_a_spreadsheets_error_is_no_comment(error):
    text = CLEAN.replace("Sopwith Pup", error)
    for file in (text, workbook(aircraft=cells(text))):
        (problem,) = problems({"mine": file})
        assert problem.fatal and f"row 3, column type: holds the spreadsheet error {error}" in str(problem)


def test_a_spreadsheets_error_is_no_name_but_may_be_a_remark():
    assert "row 2, column name: holds the" in str(problems({"criticals": "roll,name\n2,#N/A"})[0])
    remarks_first = "".join(
        f"{remark},{line}\n" for remark, line in zip(["notes", "#N/A", ""], CLEAN.splitlines(), strict=True)
    )
    assert charts_for(RICHTHOFEN, {"aircraft": remarks_first}) == AS_CLEAN


def test_each_merged_cell_has_the_merged_value():
    rows = cells("allowance,1,2,3,4\n8,2,,,5\n9,,,,6\n10,1,3,,")
    book = edited(workbook(fire=rows), lambda sheet: [sheet.merge_cells(a) for a in ("B2:D3", "C4:D4")])
    chart = charts_for(RICHTHOFEN, {"effective-fire.xlsx": book})["effective-fire"]
    assert [",".join(chart.rows[key][:4]) for key in ("8", "9", "10")] == ["2,2,2,5", "2,2,2,6", "1,3,3,"]


def test_a_formula_with_no_saved_result_is_not_taken_for_an_empty_cell():
    def write_formula(sheet):
        sheet["C2"] = "=B2+1"

    book = edited(workbook(fire=cells("allowance,1,2\n8,1,2")), write_formula)
    (problem,) = problems({"effective-fire.xlsx": book})
    assert "row 2" in str(problem) and "=B2+1" in str(problem)


def test_cells_that_are_merged_only_for_their_look_change_nothing():
    rows = cells(
        "Sopwith Pup\ntype,,max_speed,ceiling,schedule\nAlbatros D.III,,11,5400,C\n\nSopwith Pup,,8,4000,B"
    )
    areas = ("A1:E1", "A2:B2", "A3:B4", "C3:C4", "A5:B5")
    book = edited(workbook(aircraft=rows), lambda sheet: [sheet.merge_cells(area) for area in areas])
    assert charts_for(RICHTHOFEN, {"mine.xlsx": book}) == AS_CLEAN


def test_a_merged_range_may_be_as_large_as_the_sheet_but_may_not_cover_too_much_of_a_chart():
    def merge_the_rest(sheet):
        sheet["F4"] = "# The end"
        sheet.merged_cells.add("F4:XFD1048576")

    def merge_a_wide_chart(sheet):
        sheet["ZZ4000"] = "far off"
        sheet.merged_cells.add("A1:XFD1048576")

    book = workbook(aircraft=cells(CLEAN))
    assert charts_for(RICHTHOFEN, {"mine.xlsx": edited(book, merge_the_rest)}) == AS_CLEAN
    assert "50,000 merged cells" in str(problems({"mine.xlsx": edited(book, merge_a_wide_chart)}))


def test_only_cells_with_values_count_towards_the_limits():
    def style_the_ends(sheet):
        sheet.row_dimensions[1048576].height = 13
        sheet["XFD2"].number_format = sheet["A1048575"].number_format = "0.00"

    book = workbook(aircraft=cells(CLEAN))
    for file in (edited(book, style_the_ends), CLEAN.replace("\n", "," * 2000 + "\n") + ",,,\n" * 9000):
        assert charts_for(RICHTHOFEN, {"mine": file}) == AS_CLEAN
    far = edited(book, lambda sheet: sheet.cell(1048576, 1, "Sopwith Camel"))
    assert "limit of 5,000 rows" in str(problems({"mine.xlsx": far}))


@pytest.mark.parametrize("name", ["Read me", "README", "Read me first", "Instructions", "My notes"])
def test_a_sheet_or_a_file_of_remarks_is_passed_over(name, tmp_path):
    words = "Typed in from the box"
    book = workbook(**{name: [[words]], "aircraft": cells(CLEAN)})
    (tmp_path / f"{name}.txt").write_text(words)
    (tmp_path / "aircraft.csv").write_text(CLEAN)
    for source in ({"mine.xlsx": book}, {f"{name}.txt": words, "aircraft.csv": CLEAN}, tmp_path):
        overlay = lay_over(source, rule_systems().values())
        assert (overlay.charts, overlay.problems) == (AS_CLEAN, [])


def test_another_sheet_with_no_header_is_a_warning_unless_it_is_named_as_a_chart():
    (problem,) = problems({"mine.xlsx": workbook(Roster=[["Tom", "3"]], aircraft=cells(CLEAN))})
    assert problem.warning and "sheet 'Roster': has no header" in str(problem)
    (problem,) = problems({"mine.xlsx": workbook(damage=[["2", "3"]], aircraft=cells(CLEAN))})
    assert problem.fatal and "sheet 'damage': has no header" in str(problem)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(
            ("schedule", f"schedule,{heading}")
            for heading in ("Remarks", "My notes", "Source (page)", "COMMENT2")
        ),
        *(
            ("type,", f"{title}\ntype,")
            for title in (
                "Altitude and speed",
                "Altitude (ft) is not used",
                "160 hp types",
                "Hit profile: none",
            )
        ),
        ("5400", '"5,400 m"'),
        ("ceiling", "Ceiling (m)"),
        ("schedule\n", "schedule\n,-,m,\n"),
        ("Albatros D.III", "Albatros D3"),
        ("Sopwith Pup", "Pup"),
    ],
)
def test_a_chart_as_people_lay_it_out(old, new):
    overlay = lay_over({"mine.csv": CLEAN.replace(old, new)}, rule_systems().values())
    assert (overlay.charts, overlay.problems) == (AS_CLEAN, [])


def test_a_title_does_not_turn_a_dawn_patrol_chart_into_cards():
    text = 'Altitude bands: top, turn and climb\ntype,nation,max_dive\nPfalz D.III,British,"1,450\'"'
    row = charts_for(PATROL, {"mine.csv": text})["aircraft"].row("Pfalz D.III")
    assert (row["nation"], row["max_dive"]) == ("GB", "1450")


def test_an_empty_file_says_so():
    assert list(map(str, problems({"mine.csv": "\n"}))) == ["mine.csv: is empty; save it again, or remove it"]


def test_a_heading_in_the_wrong_unit_is_an_error():
    with pytest.raises(immelmann.InputError, match=r"row 2, column ceiling: .* is in feet"):
        charts_for(RICHTHOFEN, {"aircraft": CLEAN.replace("ceiling", "ceiling (ft)")})


@pytest.mark.parametrize("name", ["3-4", "3 \u2013 4", "3 to 4", '"3, 4"', "3 or 4", "3/4"])
def test_a_row_may_stand_for_several_rolls(name):
    changed = owners_rows(charts_for(PATROL, {"hits": f"die,A\n{name},9"}))["hits"]
    assert {key: row[0] for key, row in changed.rows.items()} == {"3": "9", "4": "9"}


def test_a_span_of_ranges_stands_for_the_rows_within_it():
    changed = owners_rows(charts_for(PATROL, {"ranges": "range,hits on\n150-300 ft,6"}))["ranges"]
    assert list(changed.rows) == ["200", "300"]


@pytest.mark.parametrize(
    ("rows", "words"),
    [("3-4,1\n4,2", "'4' is in row 2 too"), ("4-3,1", "lower number first"), ("5-7,1", "unknown die '7'")],
)
def test_a_span_that_makes_no_sense_is_an_error(rows, words):
    assert words in str(problems({"hits": f"die,A\n{rows}"}, "patrol")[0])


def test_a_whole_row_under_another_name_for_our_type_asks():
    text = exported("richthofen")["aircraft.csv"].replace("SPAD XIII", "SPAD 13")
    (problem,) = problems({"aircraft": text})
    assert problem.warning and "is 'SPAD 13' our 'SPAD XIII'?" in problem.message


def test_a_type_that_a_browser_has_kept_under_a_doubtful_name_stays_a_type_of_its_own():
    header, first, *_ = exported("richthofen")["aircraft.csv"].splitlines()
    row = first.replace("Fokker E.III", "Fokker Dr1").replace("stand-in", "owner")
    overlay = lay_over({"aircraft": f"{header}\n{row}"}, rule_systems().values())
    assert list(owners_rows(overlay.charts)["aircraft"].rows) == ["Fokker Dr1"] and not overlay.problems


def test_a_workbook_that_libreoffice_saved():
    assert libreoffice.faults(Path(__file__).with_name("libreoffice.xlsx")) == []
