"""Says what an owner may write in each of this game's charts."""

from immelmann.core import cells
from immelmann.core.cells import Reader, Whole, one_of, or_else
from immelmann.core.charts import Form, speeds_in_order
from immelmann.core.hexes import FACINGS
from immelmann.rules.richthofen.damage import EFFECTS
from immelmann.rules.richthofen.ratings import Ratings


def _hits(text: str) -> str:
    """Read a cell of a damage table: a number of hits, with a star if it gives a critical."""
    number = text.removesuffix("*").strip()
    hits = cells.hits("0" if text == "*" else number)
    return f"{hits}*" if text.endswith("*") else hits


_MANEUVERS: dict[str, Reader] = {
    "ends": or_else("", cells.several(one_of(*FACINGS), 1, 6, " ")),
    "turn": Whole(-3, 3),
    "mp": or_else("all", Whole(1, 20)),
    "rise": Whole(-1000, 1000, 50),
    "full_dives": Whole(0, 2),
    "rise_a_spare_mp": Whole(-200, 200, 50),
}
_CRITICALS: dict[str, Reader] = {"name": cells.name, "effect": one_of(*EFFECTS), "amount": Whole(0, 20)}

FORMS = {
    "aircraft": Form("Aircraft", "R3", "type", cells.aircraft(Ratings), cells.name, speeds_in_order),
    "damage": Form("Damage table", "R13", "roll", _hits, Whole(0, 20)),
    "criticals": Form("Criticals", "R16", "roll", _CRITICALS),
    "schedules": Form("Turning schedules", "R5", "schedule", Whole(0, 9)),
    "maneuvers": Form("Maneuver cards", "M3", "maneuver", _MANEUVERS),
    "effective-fire": Form("Effective Fire", "V5", "allowance", or_else("", Whole(1, 7)), Whole(1, 12)),
    "advanced-damage": Form("Advanced Level damage", "V7", "roll", _hits, Whole(0, 20)),
}
