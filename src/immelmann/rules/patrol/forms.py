"""What an owner may write in each chart."""

import re
from collections.abc import Mapping

from immelmann.core import cells
from immelmann.core.cells import Reader, Whole, one_of, or_else, yes_or_no
from immelmann.core.charts import Fault, Form
from immelmann.core.errors import InputError, quote
from immelmann.rules.patrol.damage import EFFECTS
from immelmann.rules.patrol.flight import SHORT_CIRCLE, squares_for
from immelmann.rules.patrol.gunnery import COLUMNS, Gunnery
from immelmann.rules.patrol.maneuvers import DIVE_SQUARES, FULL_CIRCLE
from immelmann.rules.patrol.ratings import BAND_NAMES, SECTIONS, SLOWEST, Ratings


def _location(text: str) -> str:
    """Read a section, with the mark for a chance at the crew if it has one."""
    section, mark = found.groups() if (found := re.fullmatch(r"(?i)(.*?)( [po]| ?!)", text)) else (text, "")
    section = one_of(*SECTIONS, "nearer")(re.sub("(?i)center", "centre", section))
    return f"{section} {mark.strip().lower()}".strip()


def _path(text: str) -> str:
    if not re.fullmatch(r"(?i)(?:(?:[FDSB][1-9]|L{1,4}|R{1,4}|ANY)(?: |$)){0,12}", text):
        raise InputError(f"cannot use {quote(text)}; write up to 12 steps, as in 'F1 L F2'")
    return text.upper()


def _sizes(text: str) -> str:
    least, most = cells.several(Whole(1, 30), 2, 2, " ")(text.lower().replace("to", " ")).split()
    if int(least) > int(most):
        raise InputError(f"cannot use {quote(text)}; write the smaller size first")
    return f"{least} to {most}"


def _can_be_flown(row: Mapping[str, str]) -> Fault:
    """Return the fault in a card that no aircraft could fly, or None if it has none."""
    sized = bool(row["sizes"])
    if not (int(row["squares"]) or (sized and int(row["squares a size"]))):
        return "squares", "the card would cost nothing; write 1 or more"
    if not re.search("[0-9]", row["path"] + row["path a size"] if sized else row["path"]):
        return "path", "the card would enter no square; write a step such as F1"
    for band in ("", " from 10000"):
        least, most = row[f"least rise{band}"], row[f"most rise{band}"]
        if least and most and int(least) > int(most):
            return f"least rise{band}", f"{least} is over the most, {most}; change one of them"
    return _fault_in_path(row)


def _fault_in_path(row: Mapping[str, str]) -> Fault:
    """Return the fault in a path that outruns its cost, or that no order could name."""
    for size in map(int, row["sizes"].split(" to ")) if row["sizes"] else [0]:
        entered = _squares_in(row["path"]) + size * _squares_in(row["path a size"])
        cost = int(row["squares"]) + size * int(row["squares a size"])
        if entered > cost:
            column = "path a size" if size and _squares_in(row["path a size"]) else "path"
            return (
                column,
                f"the card would enter {entered} squares and cost {cost}; it may enter no more than it costs",
            )
    if "ANY" in row["path"]:
        # An order names such a card by the feet that it drops, and by its last facing.
        if not row["sizes"]:
            return "sizes", "a card that ends in ANY facing needs sizes; write some, such as '4 to 30'"
        if row["feet a size"] == "0":
            return "feet a size", "a card that ends in ANY facing is sized by its drop; write 50 or more"
        if row["sided"] == "yes":
            return "sided", "a card that ends in ANY facing has no sides; write no"
    return None


def _squares_in(path: str) -> int:
    return sum(map(int, re.findall("[0-9]", path)))


def _fault_in_named_card(row: Mapping[str, str]) -> Fault:
    """Return the fault in one of the three cards that the rules themselves rely on."""
    if row["card"] == "dive":
        for column, wanted in (("sizes", ""), ("sided", "no")):
            if row[column] != wanted:
                return column, "the dive is any four ordinary squares, so it has no sizes and no sides"
        if int(row["squares"]) < DIVE_SQUARES:
            return "squares", f"the dive enters {DIVE_SQUARES} squares; write {DIVE_SQUARES} or more"
    if row["card"] == "circle" and row["sizes"] != f"{SHORT_CIRCLE} to {FULL_CIRCLE}":
        return "sizes", f"an order cannot name other circles; write '{SHORT_CIRCLE} to {FULL_CIRCLE}'"
    if row["card"] == "straight":
        reason = "every aircraft must be able to fly this card, at the lowest speed and in level flight"
        limits = [column for column in row if "rise" in column and row[column]]
        excludes_level = (each for each in limits if int(row[each]) * (1 if "least" in each else -1) > 0)
        if limit := next(excludes_level, None):
            return limit, f"{reason}; let its limits include 0"
        if int(row["squares"]) > squares_for(SLOWEST, 0):
            return "squares", f"{reason}; write {squares_for(SLOWEST, 0)} or less"
        if row["sizes"] or row["kind"] == "fancy":
            return "sizes" if row["sizes"] else "kind", f"{reason}; it has no sizes, and is not fancy"
    return None


def _turn_above_top(row: Mapping[str, str]) -> Fault:
    """Return the doubt about an aircraft that is rated to turn faster than it flies."""
    for heights, top, turn in zip(BAND_NAMES, row["top"].split("/"), row["turn"].split("/"), strict=True):
        if int(turn) > int(top):
            return "turn", f"Turn {turn} is above Top {top} in the band {heights!r}; are the two swapped?"
    return None


_AIRCRAFT = Form(
    "Aircraft",
    "P4",
    "type",
    cells.aircraft(Ratings),
    cells.name,
    doubt=_turn_above_top,
    unprinted={"shape": ("biplane", "its shape"), "sharp_right": ("no", "the 90 degree right turn")},
)
_RISE = or_else("", Whole(-3000, 1000, 50, "ft"))
_MANEUVERS: dict[str, Reader] = {
    "kind": one_of("simple", "plain", "reversal", "fancy"),
    "sided": yes_or_no,
    "sizes": or_else("", _sizes),
    "squares": Whole(0, 12, unit="squares"),
    "squares a size": Whole(0, 6, unit="squares"),
    "feet a size": Whole(0, 500, 50, "ft"),
    "path": _path,
    "path a size": _path,
    "turning": yes_or_no,
    "turn after": one_of("none", "45", "any"),
    **{f"{end} rise{band}": _RISE for band in ("", " from 10000") for end in ("least", "most")},
}
_RANGES: dict[str, Reader] = {"hits on": Whole(1, 6), **dict.fromkeys(Gunnery.bursts, one_of(*COLUMNS))}

FORMS = {
    "aircraft": _AIRCRAFT,
    "ranges": Form("Ranges", "P11", "range", _RANGES, key_unit="ft"),
    "hits": Form("Hit table", "P11", "die", cells.hits),
    "locations": Form("Hit locations", "P13", "die", _location),
    "criticals": Form("Criticals", "P15", "die", one_of(*EFFECTS)),
    "maneuvers": Form(
        "Maneuver cards", "P6", "card", _MANEUVERS, check=_can_be_flown, newer_check=_fault_in_named_card
    ),
}
