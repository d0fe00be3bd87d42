"""Checks that charts come through real LibreOffice unharmed. It needs `soffice`, and is not run in CI.

    python -m tools.libreoffice [--keep tests/files/libreoffice.xlsx]

LibreOffice opens every chart that we export and saves it as a workbook, which must give our own charts again.
It also saves a club's workbook, with a title, remarks, merged cells and a formula, which `--keep` copies.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl

from immelmann.files.charts import as_csv, built_in_charts, for_a_spreadsheet, owners_rows
from immelmann.files.overlay import lay_over
from immelmann.game.registry import rule_systems

CLUB_SHEETS: dict[str, list[list[object]]] = {
    "Read me": [["These figures are invented, to test the reading of workbooks."]],
    "aircraft": [
        ["Altitude and speed, as the club plays them"],
        [],
        ["Type", "Nation", "Max speed", "Ceiling", "Remarks"],
        ["Sopwith Pup", "French", "=4+4", "5,100 m", "On loan"],
    ],
    "damage": [["Roll", "A1"], ["3-4", "9*"]],
    "effective-fire": [["Allowance", 1, 2, 3], [8, 5]],
}
CLUB_VALUES = {
    ("aircraft", "Sopwith Pup"): {"nation": "FR", "max_speed": "8", "ceiling": "5100"},
    ("damage", "3"): {"A1": "9*"},
    ("damage", "4"): {"A1": "9*"},
    ("effective-fire", "8"): {"1": "5", "2": "5", "3": "5"},
}


def convert(files: list[Path], kind: str, folder: Path, profile: Path) -> None:
    """Have LibreOffice open these files, and save each in a folder as this kind of file."""
    settings = f"-env:UserInstallation={profile.resolve().as_uri()}"
    command = ["soffice", settings, "--headless", "--convert-to", kind, "--outdir", str(folder)]
    subprocess.run([*command, *map(str, files)], check=True, capture_output=True, timeout=300)


def club_workbook(folder: Path) -> Path:
    """Return a club's workbook, which LibreOffice has saved in its own format and then as .xlsx."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in CLUB_SHEETS.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book["aircraft"].merge_cells("A1:E1")
    book["aircraft"].row_dimensions[1048576].height = 20
    book["effective-fire"].merge_cells("B2:D2")
    book["effective-fire"]["D1"].number_format = "0"
    book.save(folder / "club.xlsx")
    convert([folder / "club.xlsx"], "ods", folder, folder / "profile")
    convert([folder / "club.ods"], "xlsx", folder / "saved", folder / "profile")
    return folder / "saved" / "club.xlsx"


def faults(workbook: Path) -> list[str]:
    """Return whatever is misread in the club's workbook."""
    overlay = lay_over(workbook, rule_systems().values())
    found = list(map(str, overlay.problems))
    for (chart, key), values in CLUB_VALUES.items():
        row = overlay.charts[chart].row(key)
        found += [
            f"{chart}, {key}, {c}: {row[c]}, not {value}" for c, value in values.items() if row[c] != value
        ]
    return found


def export_faults(folder: Path) -> list[str]:
    """Return whatever changes when LibreOffice saves our exported charts as workbooks."""
    found: list[str] = []
    for system in rule_systems().values():
        (exported := folder / system.name).mkdir()
        for name, chart in built_in_charts(system.package).items():
            (exported / f"{name}.csv").write_bytes(for_a_spreadsheet(as_csv(chart, system.forms[name])))
        convert(sorted(exported.iterdir()), "xlsx", exported / "saved", folder / "profile")
        overlay = lay_over(exported / "saved", rule_systems().values())
        found += map(str, overlay.problems)
        found += [f"{system.name}: {name} has changed" for name in owners_rows(overlay.charts)]
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description="Check that charts come through LibreOffice unharmed.")
    parser.add_argument("--keep", type=Path, help="Copy the club's workbook to this file.")
    keep = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as folder:
        workbook = club_workbook(Path(folder))
        found = faults(workbook) + export_faults(Path(folder))
        if keep:
            shutil.copy(workbook, keep)
    print("\n".join(found) or "Every chart came through LibreOffice unharmed.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
