"""Reads the figures of the real aircraft and writes an aircraft chart, for the `derive_` scripts."""

import csv
import io
import math
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FEET_A_METRE = 3.28084

Row = dict[str, str]

_SHAPES = {
    "Fokker E.III": "monoplane",
    "Fokker Dr.I": "triplane",
    "Sopwith Triplane": "triplane",
    "Airco DH.2": "pusher",
}


def wing_loading(row: Row) -> float:
    """Return the loaded weight in kilograms for each square metre of wing."""
    return float(row["loaded_kg"]) / float(row["wing_area_m2"])


def sea_level_climb(row: Row) -> float:
    """Return the rate of climb at sea level, in metres a minute.

    The sources time climbs to different heights. Taking the rate to fall evenly to nothing a tenth above the
    ceiling turns each into a rate at sea level.
    """
    top = 1.1 * float(row["ceiling_m"])
    return top * math.log(top / (top - float(row["climb_alt_m"]))) / float(row["climb_min"])


def chart_path(rules: str) -> Path:
    return ROOT / "src" / "immelmann" / "rules" / rules / "charts" / "aircraft.csv"


def chart_text(derive: Callable[[Row], Mapping[str, object]]) -> str:
    """Return an aircraft chart as CSV, with the ratings that `derive` gives each real aircraft."""
    with (ROOT / "data" / "aircraft-history.csv").open(encoding="utf-8", newline="") as history:
        rows = [
            {
                "type": row["name"],
                "shape": _SHAPES.get(row["name"], "two-seater" if row["crew"] == "2" else "biplane"),
                "nation": row["nation"],
                **derive(row),
            }
            for row in csv.DictReader(history)
        ]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_chart(rules: str, derive: Callable[[Row], Mapping[str, object]]) -> None:
    chart_path(rules).write_text(chart_text(derive), encoding="utf-8", newline="\n")
