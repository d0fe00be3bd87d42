"""Derive the Dawn Patrol cards of every type in data/aircraft-history.csv.

    python3 -m tools.derive_patrol

rewrites the aircraft chart. The rules below are fitted to the Indy Squadron's three revised Albatros cards,
which PRINTED then lays on exactly, and to what club reports tell of the other types' toughness and dives.
"""

import math
from collections.abc import Iterable

from tools.history import FEET_A_METRE, Row, sea_level_climb, wing_loading, write_chart

KMH_A_MPH = 1.609344
ENGINE_HITS = 6
AIRFRAME_HITS = (11, 15, 11, 12, 12, 12)  # the Albatros D.V's
LIGHT_KG = 625
KEYS = ("top", "turn", "climb", "max_dive", "ceiling", "profile")

PRINTED = {
    "Albatros D.II": ("100/100/90/80", "80/80/60/60", "250/200/100/50", 1400, 17000, "6-11-15-10-11-11-11"),
    "Albatros D.III": ("100/100/90/80", "90/80/70/60", "300/250/150/100", 1350, 18000, "6-11-15-10-11-11-11"),
    "Albatros D.V": ("110/110/100/80", "90/80/70/60", "250/200/150/100", 1350, 20500, "6-11-15-11-12-12-12"),
}


def nearest(value: float, step: int) -> int:
    return max(step, round(value / step) * step)


def bands(values: Iterable[int]) -> str:
    return "/".join(map(str, values))


def max_dive(row: Row) -> int:
    """Return 1,500 ft for a fighter of the usual speed, more for a faster one, and less with two seats."""
    dive = nearest(1500 + 3 * (int(row["max_speed_kmh"]) - 185), 50)
    dive = min(1600, max(1350, dive))
    return dive - 150 if row["crew"] == "2" else dive


def profile(row: Row) -> str:
    """Return the hits that each section takes. In this game they hardly follow the aircraft's mass."""
    if row["crew"] == "2":
        extra = 1
    elif float(row["loaded_kg"]) < LIGHT_KG:
        extra = -1
    else:
        extra = 0
    return "-".join(map(str, (ENGINE_HITS, *(hits + extra for hits in AIRFRAME_HITS))))


def performance(row: Row) -> dict[str, object]:
    top = int(int(row["max_speed_kmh"]) / KMH_A_MPH) // 10 * 10
    handy = row["engine_type"] == "rotary" or wing_loading(row) < 36
    turn = min(100, top - (10 if handy else 20))
    climb = 16.4 * math.sqrt(sea_level_climb(row))
    return {
        "top": bands(max(60, top - less) for less in (0, 0, 10, 20)),
        "turn": bands(max(60, turn - less) for less in (0, 10, 20, 30)),
        "climb": bands(nearest(climb * part, 50) for part in (1, 0.8, 0.5, 0.3)),
        "max_dive": max_dive(row),
        "ceiling": nearest(float(row["ceiling_m"]) * FEET_A_METRE, 100),
        "profile": profile(row),
    }


def derive(row: Row) -> dict[str, object]:
    name = row["name"]
    wing_gun = name in ("S.E.5a", "Nieuport 11", "Nieuport 17")
    card = performance(row) | {
        "deck_guns": int(row["fwd_guns"]) - ("over wing" in row["fwd_gun_type"]),
        "wing_gun": "yes" if wing_gun else "no",
        "rear_gun": "no" if row["rear_guns"] == "0" else "yes",
        "fighter": "yes" if row["crew"] == "1" or name == "Bristol F.2B" else "no",
        "sharp_right": "yes [P]" if name in ("Sopwith Camel", "Fokker Dr.I") else "no [P]",
        "origin": "stand-in",
    }
    if name == "Albatros D.Va":
        # Its card breaks off in the article, so it is the D.V's with 50 ft more climb.
        return card | dict(zip(KEYS, PRINTED["Albatros D.V"], strict=True)) | {"climb": "300/250/200/150"}
    if name in PRINTED:
        return card | dict(zip(KEYS, PRINTED[name], strict=True)) | {"origin": "article"}
    return card


if __name__ == "__main__":
    write_chart("patrol", derive)
