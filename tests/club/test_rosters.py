"""A roster comes from a file as a club has kept it, goes back to one, and can be corrected."""

import csv
import io
import json

import openpyxl
import pytest

from immelmann import InputError
from immelmann.club import roster
from immelmann.club.roster_reader import read_roster
from tests.cli.commands import run
from tests.club.clubs import HEADINGS, ROSTER

PELL = {
    "name": "Cecil Pell",
    "nation": "british",
    "rank": "Captain",
    "aircraft": "Sopwith Camel",
    "missions": 14,
    "kills": 4,
    "status": "flying",
}
ROW = "Anne,Cecil Pell,british,Captain,Sopwith Camel,14,4,flying\n"


def workbook(*sheets, merged=None):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Page {index}")
        for row in rows:
            sheet.append(row)
        if merged:
            sheet.merge_cells(merged)
    book.save(file := io.BytesIO())
    return file.getvalue()


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.mark.parametrize(
    "content",
    [
        (HEADINGS + ROW).replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        (HEADINGS + ROW).replace(",", "\t").encode("utf-16"),
        "Squadron roster, 1998\n\n" + HEADINGS + "\n" + ROW + HEADINGS + "Total,,,,,14,4,\nKept by Anne\n",
        "Victories,Pilot's name,PLAYER,Country,Sorties,Rank,Plane,Fate\n"
        "4.0, Cecil  Pell ,Anne,UK,14,Capt.,camel,Active",
        HEADINGS.replace("\n", ",notes\n") + ROW.replace("\n", ',"Lucky, so far"\n') + ROW,
        workbook(
            [["Fixtures"]], [["Roster"], [], *rows_of(HEADINGS), [*rows_of(ROW)[0][:5], 14, 4.0, "flying"]]
        ),
    ],
    ids=["semicolons", "utf-16", "title and totals", "other words", "notes and a repeat", "workbook"],
)
def test_a_file_as_people_keep_it_gives_the_clean_files_pilot(content):
    assert [(row.member, row.fields) for row in read_roster("roster", content).rows] == [("Anne", PELL)]


def test_a_members_name_may_be_merged_over_his_pilots():
    rows = [["Member", "Pilot", "Nation"], ["Anne", "Pell", "GB"], [None, "Sarn", "French"]]
    assert [row.member for row in read_roster("r", workbook(rows, merged="A2:A3")).rows] == ["Anne", "Anne"]


def test_an_unknown_type_or_rank_is_kept_and_medals_are_read():
    text = "member,pilot,nation,rank,aircraft,medals\nAnne,Émile,French,Caporal,Hanriot,croix de guerre; Own"
    read = read_roster("r.csv", text.encode("cp1252"))
    kept = {"rank": "Caporal", "aircraft": "Hanriot", "medals": ("Croix de Guerre", "Own")}
    assert read.rows[0].fields == {"name": "Émile", "nation": "french"} | kept
    assert "no rank from which" in read.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADINGS + ROW.replace("british", "Italian"), "row 2, column nation: unknown nation 'Italian'"),
        (HEADINGS + ROW.replace(",4,", ",4.5,"), "column kills: '4.5' is not a whole number"),
        (HEADINGS + ROW.replace(",14,", ",-1,"), "must be from 0"),
        (HEADINGS + ROW.replace("flying", "MIA"), "unknown status 'MIA'"),
        (HEADINGS + ROW.replace("Anne", ""), "the member's name needs"),
        (HEADINGS + ROW.replace("Cecil Pell", "Pell, Cecil"), "more cells than there are headings"),
        (
            HEADINGS + ROW + ROW.replace(",4,", ",5,"),
            "row 3: Anne's pilot 'Cecil Pell' is also in r.csv, row 2",
        ),
        (HEADINGS.replace("nation", "flag") + ROW, "no column is headed 'nation'"),
        (HEADINGS.replace("missions", "victories") + ROW, "two columns give the kills"),
        (ROW, "no row of headings"),
        ("", "no row of headings"),
        (HEADINGS + ROW.replace("british", "x") * 600, "more problems"),
        (b"x" * 4_000_001, "over the limit of 4 MB"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_file_that_is_wrong_or_ambiguous_says_where(content, cause):
    with pytest.raises(InputError, match=cause):
        read_roster("r.csv", content)


def test_a_failed_import_changes_nothing(club, monkeypatch):
    before = club.exported(), club.get("/members"), club.minutes()
    good = HEADINGS + "Fay,Jules Roy,french,,,0,0,\n" + ROW.replace(",4,", ",9,")
    assert club.import_roster(good + "Fay,Aldo,italian,,,0,0,\n").status_code == 422
    monkeypatch.setattr(roster, "MOST_PILOTS", 6)
    assert "at most 6 pilots" in club.import_roster(good + "Fay,Aldo,french,,,0,0,\n").json()["message"]
    assert (club.exported(), club.get("/members"), club.minutes()) == before


def test_a_repeated_import_adds_nobody_and_undoes_no_game_or_correction(club):
    assert club.import_roster(ROSTER.replace("Cecil Pell", "CECIL PELL")).json()["unchanged"] == 5
    club.post("/table-games", **club.duel_form())
    club.correct_pilot("Ivor Sarn", "Cleo", kills=2)
    before, done = club.exported(), club.import_roster(ROSTER).json()
    assert (done["added"], done["corrected"], len(done["warnings"]), club.exported()) == (0, 0, 3, before)


def test_an_export_that_is_edited_corrects_its_pilots_on_the_record(club):
    edited = club.exported().replace(b"S.E.5a,7,1", b"S.E.5a,8,3")
    assert club.import_roster(edited).json()["corrected"] == 1
    assert "corrected the pilot Ivor Sarn: missions from 7 to 8, kills from 1 to 3" in club.minutes()[1]


def test_names_stay_text_in_both_kinds_of_export(club):
    for name in ("=1+1 Smith", 'Jo "Ace", Jr.', "Aimé Œil"):
        club.post("/pilots", member=club.ids["Anne"], nation="french", name=name)
    names = [row[1] for row in rows_of(club.exported().decode("utf-8-sig"))]
    assert {"'=1+1 Smith", 'Jo "Ace", Jr.', "Aimé Œil"} <= set(names)
    cells = [row[1] for row in openpyxl.load_workbook(io.BytesIO(club.exported("xlsx"))).active.rows]
    assert {cell.data_type for cell in cells} == {"s"}
    for kind in ("csv", "xlsx"):
        done = club.import_roster(club.exported(kind)).json()
        assert (done["added"], done["corrected"], done["unchanged"]) == (0, 0, 8)


def test_the_secretary_corrects_anything_of_a_pilot_and_the_minutes_say_so(club):
    club.correct_pilot(
        "Emil Voigt", "Dave", status="prisoner", medals=["Pour le Mérite"], reason="He was seen"
    )
    assert club.minutes()[0] == (
        "Anne corrected the pilot Emil Voigt: member from Bert to Dave, status from dead to prisoner, "
        "medals from none to Pour le Mérite (reason: He was seen)"
    )
    club.post("/table-games", **club.duel_form())
    assert "retire him instead" in club.refusal(f"/pilots/{club.pilot('Otto Falk')['id']}/delete")
    club.post(f"/pilots/{club.pilot('Karl Lenz')['id']}/delete")
    assert b"Lenz" not in club.exported() and "Karl Lenz" in club.minutes()[0]


def test_a_long_roster_is_given_a_part_at_a_time(club):
    club.import_roster(HEADINGS + "".join(f"Anne,Pilot {n},french,,,0,{n},\n" for n in range(40)))
    parts = [club.get("/pilots", offset=offset) for offset in (0, 20, 40)]
    assert [part["next"] for part in parts] == [20, 40, None]
    assert len({each["pilot"]["id"] for part in parts for each in part["rows"]}) == 45


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_commands_import_and_export(tmp_path, kind):
    (tmp_path / "old.csv").write_text(ROSTER)

    def command(*arguments, data="one"):
        return run("roster", *arguments, "--data", data, folder=tmp_path)

    assert "5 pilots added" in command("import", "old.csv").output
    assert [command("export", f"new.{kind}").exit_code for _ in range(2)] == [0, 0]
    assert json.loads(command("import", f"new.{kind}", "--json", data="two").stdout)["added"] == 5
    command("export", "again.csv", data="two")
    assert sorted(rows_of((tmp_path / "again.csv").read_text())) == sorted(rows_of(ROSTER))


def test_the_commands_refuse_what_would_lose_something(tmp_path):
    own = HEADINGS.replace("\n", ",notes\n") + ROW
    (tmp_path / "own.csv").write_text(own)
    (tmp_path / "bad.csv").write_text(HEADINGS + ROW.replace("british", "x"))
    assert run("roster", "import", "bad.csv", "--data", "club", folder=tmp_path).exit_code == 2
    assert not (tmp_path / "club").exists()
    run("roster", "import", "own.csv", "--data", "club", folder=tmp_path)
    (tmp_path / "edited.csv").write_text(HEADINGS + ROW.replace(",4,", ",5,"))
    run("roster", "export", "before.csv", "--data", "club", folder=tmp_path)
    for name, cause in (
        ("own.csv", "not overwritten"),
        ("edited.csv", "not overwritten"),
        ("a.ods", "end in"),
    ):
        assert cause in run("roster", "export", name, "--data", "club", folder=tmp_path).output
    assert (tmp_path / "own.csv").read_text() == own
    run("roster", "export", "after.csv", "--data", "club", folder=tmp_path)
    assert (tmp_path / "after.csv").read_text() == (tmp_path / "before.csv").read_text() == HEADINGS + ROW
