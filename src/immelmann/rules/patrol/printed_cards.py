"""Reads Dawn Patrol aircraft cards, as the box and clubs print them, into rows of the aircraft chart."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from immelmann.core import reading
from immelmann.core.aircraft_names import near_types
from immelmann.core.errors import InputError, quote
from immelmann.core.system import Cells, Report
from immelmann.core.words import bare, listed
from immelmann.rules.patrol.printed_guns import lists_guns, read_guns
from immelmann.rules.patrol.ratings import BAND, BAND_NAMES

_COLUMNS = ("top", "turn", "climb")
_SECTIONS = ("e", "ff", "rf", "t", "lw", "cw", "rw")
_GUN_COLUMNS = {"deck": "deck_guns", "wing": "wing_gun", "rear": "rear_gun"}
_HEIGHT = r"(?:[0-9]{1,2} [09][05]0|[0-9][0-9,.]*)(?: ?(?:'|ft\.?|feet|m\b))?"
_UP = r"\+|(?:-|to|and|&) ?(?:up|over|above)"
_HEIGHTS = rf"(?:(?:up )?to ?{_HEIGHT}|(?P<lowest>{_HEIGHT}) ?(?:(?P<up>{_UP})|(?:-|to|and) ?{_HEIGHT}))"
_SECTION = f"(?:{'|'.join(_SECTIONS)})"
_SHARP = r"90 ?-?(?:degrees?|deg\.?|\u00b0)?|sharp"
_SHARP_TURN = rf"(?:turn |make )?(?:{_SHARP})(?: ?_?right(?:-hand)?)?(?: turns?)?(?: (?:to the )?right)?"
_LINES = {
    "heading": r"alt(itude)?\b.*",
    "band": rf"(?P<band>{_HEIGHTS}):?(?: (?P<rest>.*))?",
    "limits": r"((max(imum|\.)? )?dive|(max(imum|\.)? |service )?ceiling)\b[^a-z]*([0-9].*|ceiling.*)?",
    "sections": rf"(hit profile:? )?(?P<names>{_SECTION}([ /-]{_SECTION}){{6}})",
    "profile": r"hit profile\b:? ?(?P<rest>.*)",
    "figures": r"[0-9]+([ /,-]+[0-9]+){3,}",
    "crew": r"(?P<seats>single|one|two|[12])[ -]seat.*",
    "turn": rf"(?:(?P<no>no |cannot |may not )|can |may )?{_SHARP_TURN}\.?(?:: ?(?P<answer>.*))?",
    "engine": r".*[0-9] ?h\.?p\b.*",
    "dates": r".*\b[a-z]{3,9}\.? '?(19)?1[4-8] ?-.*",
}
_NEEDED = {
    **{band: f"the line {band!r}" for band in BAND_NAMES},
    "max_dive": "the maximum dive",
    "ceiling": "the ceiling",
    "deck_guns": "the guns",
    "fighter": "the seats",
    "nation": "the nation",
    "profile": "the hit profile",
}
_LONGEST_LINE = 100


class _Line(NamedTuple):
    """One line of a card. Its `kind` is empty if it is not understood. `parts` are its pattern's groups."""

    number: int
    text: str
    kind: str
    parts: dict[str, str]


@dataclass
class _Card:
    """One card, as far as it has been read.

    `line` is the number of its first line. `columns` and `sections` are in the order of its headings. It is
    `spoilt` if one of its lines could not be used, and `is_refused` if that line was not its last.
    `open_band` is a band that is printed as going on up.
    """

    name: str
    line: int
    cells: Cells = field(default_factory=dict)
    columns: tuple[str, ...] = _COLUMNS
    sections: tuple[str, ...] = _SECTIONS
    open_band: str | None = None
    spoilt: bool = False
    is_refused: bool = False
    warnings: list[tuple[str, int]] = field(default_factory=list)

    def whole_cells(self) -> Cells:
        """Return the cells with those that go without saying.

        A mount that is not named has no gun. A band that the aircraft cannot climb into, or that the band
        before it covers, repeats that one.
        """
        cells = dict(self.cells)
        if guns := [cells[column] for column in _GUN_COLUMNS.values() if column in cells]:
            cells = dict.fromkeys(_GUN_COLUMNS.values(), ("0", guns[0][1])) | cells
        ceiling = BAND * len(BAND_NAMES)
        with suppress(KeyError, InputError):
            ceiling = reading.whole_number(cells["ceiling"][0], "ft")
        for index, (below, band) in enumerate(pairwise(BAND_NAMES), 1):
            if below in cells and (ceiling <= index * BAND or self.open_band in BAND_NAMES[:index]):
                cells.setdefault(band, cells[below])
        return cells

    @property
    def missing(self) -> list[str]:
        """Return the words for each part that the card still lacks."""
        cells = self.whole_cells()
        return [words for part, words in _NEEDED.items() if part not in cells]

    def row(self) -> Cells:
        """Return the card as a row of the aircraft chart."""
        cells = self.whole_cells()
        bands = [cells.pop(band) for band in BAND_NAMES]
        for index, column in enumerate(_COLUMNS):
            cells[column] = "/".join(figures.split("\t")[index] for figures, _ in bands), bands[0][1]
        return cells


def _nations(text: str) -> list[str]:
    """Return the nations that a line names, in its order. A card that says only "Allied" is British."""
    words = re.findall(r"[\w.]+", text)
    found = []
    while words:
        pair = reading.nation_named(" ".join(words[:2]))
        word = words.pop(0)
        # In a sentence, "at", "be" and "it" are no nations.
        single = None if word in ("at", "be", "it") else reading.nation_named(word)
        if pair or single:
            found.append(pair or single or "")
    if not found and re.search(r"(?i)\ballie[ds]\b", text):
        return ["GB"]
    return list(dict.fromkeys(found))


def _is_nation(text: str) -> bool:
    names = re.split(r"(?i)[,/&]| and | or ", re.sub(r"(?i)^(nation(ality)?|country):", "", text))
    return all(reading.side_named(name) for name in names) and bool(_nations(text))


def _classified(number: int, text: str) -> _Line:
    """Return a line with its `kind`, which says what part of a card it is."""
    if len(text) <= _LONGEST_LINE:
        for kind, pattern in _LINES.items():
            found = re.fullmatch(pattern, text, re.IGNORECASE)
            # "1-2 ff Vickers" starts as a band of heights does.
            if found and not (kind == "band" and lists_guns(text)):
                return _Line(number, text, kind, found.groupdict(""))
        if lists_guns(text):
            return _Line(number, text, "guns", {})
        if _is_nation(text):
            return _Line(number, text, "nation", {})
    return _Line(number, text, "", {})


def are_cards(text: str) -> bool:
    """Return whether this text has a line that a printed card has."""
    starts = r"alt(itude)?\b.{0,20}\b(top|turn|climb|ft)\b|hit profile:|maximum dive:|[0-9]+ ?hp\b"
    return bool(re.search(rf"(?im)^[^\S\n]{{0,40}}({starts})", text))


def _headings(card: _Card, line: _Line) -> None:
    named = tuple(re.findall("|".join(_COLUMNS), line.text.lower()))
    named = _COLUMNS if named == _COLUMNS[: len(named)] else named
    if sorted(named) != sorted(_COLUMNS):
        raise InputError("the headings must be Altitude, Top, Turn and Climb")
    card.columns = named


def _band(card: _Card, line: _Line) -> dict[str, str]:
    """Read the Top, Turn and Climb of one band of heights. Dashes mean that it is out of reach."""
    lowest = re.sub(r"(?<=[0-9])\.(?=[0-9]{3})", "", line.parts["lowest"]) or "0"
    index, over = divmod(reading.whole_number(lowest, "ft"), BAND)
    if over or index >= len(BAND_NAMES):
        raise InputError(f"cannot use the heights {quote(line.parts['band'])}; write {', '.join(BAND_NAMES)}")
    if re.fullmatch(r"(?i)((-+|n/?a|x) ?)*", line.parts["rest"]):
        return {}
    figures = reading.list_items(line.parts["rest"])
    if len(figures) != len(_COLUMNS):
        raise InputError(f"has {len(figures)} figures; write Top, Turn and Climb")
    if line.parts["up"]:
        card.open_band = BAND_NAMES[index]
    return {BAND_NAMES[index]: "\t".join(figures[card.columns.index(column)] for column in _COLUMNS)}


def _limits(text: str) -> dict[str, str]:
    """Read the maximum dive, the ceiling, or both."""
    pairs = re.findall(r"(dive|ceiling):? ?(.*?)[,;]? ?(?=ceiling|service|max|dive|$)", text.lower())
    return {"max_dive" if name == "dive" else name: figure for name, figure in pairs if figure}


def _profile(card: _Card, text: str) -> dict[str, str]:
    """Read the hits that destroy each section, which may be under their headings."""
    figures = reading.list_items(text)
    if len(figures) != len(_SECTIONS):
        raise InputError(f"the hit profile has {len(figures)} figures; write seven")
    return {"profile": "-".join(figures[card.sections.index(section)] for section in _SECTIONS)}


def _nation(card: _Card, line: _Line) -> dict[str, str]:
    """Read the nation that a line names, if it names one."""
    nations = _nations(line.text)
    if len(nations) > 1:
        taken = reading.NATIONS[nations[0]][0]
        card.warnings.append((f"it names several nations, and the first is taken: {taken}", line.number))
    return {"nation": nations[0]} if nations else {}


def _crew(card: _Card, line: _Line) -> dict[str, str]:
    cells = {"fighter": "yes" if re.search("(?i)fighter|scout", line.text) else "no"}
    if line.parts["seats"].lower() in ("two", "2"):
        cells["shape"] = "two-seater"
    # A nation that has a line of its own comes before one that this line mentions.
    return cells if "nation" in card.cells else cells | _nation(card, line)


def _read(card: _Card, line: _Line) -> dict[str, str]:
    """Return the values that one line gives, or raise `InputError`."""
    match line.kind:
        case "heading":
            _headings(card, line)
        case "band":
            return _band(card, line)
        case "limits":
            return _limits(line.text)
        case "sections":
            names = tuple(map(bare, re.split("[ /-]", line.parts["names"])))
            if sorted(names) != sorted(_SECTIONS):
                raise InputError(f"the headings of the hit profile must be {' '.join(_SECTIONS).upper()}")
            card.sections = names
        case "profile" if line.parts["rest"]:
            return _profile(card, line.parts["rest"])
        case "figures":
            return _profile(card, line.text)
        case "guns":
            fitted, warnings = read_guns(line.text)
            card.warnings += [(warning, line.number) for warning in warnings]
            return {_GUN_COLUMNS[mount]: str(number) for mount, number in fitted.items()}
        case "crew":
            return _crew(card, line)
        case "nation":
            return _nation(card, line)
        case "turn":
            return {"sharp_right": "no" if line.parts["no"] else line.parts["answer"] or "yes"}
    return {}


def _titles(lines: Sequence[_Line], known: Collection[str]) -> list[bool]:
    """Return, for each line, whether it can only be a card's name. One may give the engine's power too."""
    kinds = ["start", *(line.kind for line in lines), "end"]
    titles = []
    for line, before, after in zip(lines, kinds, kinds[2:], strict=False):
        may_be = not line.kind
        if line.kind == "engine" and line.text[0].isalpha():
            follows_a_name = before in ("", "engine", "dates")
            may_be = after == "engine" or not follows_a_name or bool(near_types(line.text, known))
        titles.append(may_be and after in ("engine", "dates", "heading"))
    # The title of a page is not a name, though a name with a power follows it.
    return [title and not following for title, following in zip(titles, [*titles[1:], False], strict=False)]


def _add(card: _Card, line: _Line) -> None:
    """Add one line's values to a card, or raise `InputError`."""
    if not line.kind:
        raise InputError(f"cannot read {quote(line.text)}")
    for key, value in _read(card, line).items():
        earlier, number = card.cells.setdefault(key, (value, line.number))
        if number != line.number and (key, earlier) != ("nation", value):
            words = "the guns" if key in _GUN_COLUMNS.values() else _NEEDED.get(key, key)
            raise InputError(f"gives {words} again; does a card lack its name?")


def _split(lines: Sequence[_Line], known: Collection[str], report: Report) -> Iterator[_Card]:
    """Yield each card in these lines, whole or not.

    Blank lines cannot be trusted to separate cards, so a card starts at a line that can only be its name.
    Whatever comes before the first card is taken for a title.
    """
    card = None
    titles = _titles(lines, known)
    for index, line in enumerate(lines):
        following = lines[index + 1].kind if index + 1 < len(lines) else ""
        has_ended = not card.missing if card else following in ("nation", "crew")
        if titles[index] or (has_ended and not line.kind):
            if card:
                yield card
            card = _Card(re.sub(r"(?i) \(?revised\)?$", "", line.text), line.number)
        elif card:
            try:
                _add(card, line)
            except InputError as error:
                card.spoilt = True
                # A fault in a card's last line is taken for its breaking off.
                is_last = index + 1 == len(lines) or titles[index + 1]
                message = f"{card.name}: {error}" if line.kind else f"{error} in the card {quote(card.name)}"
                report(message, line.number, fatal=not is_last)
                card.is_refused = card.is_refused or not is_last
        elif line.kind == "heading" and following == "band":
            report("this card has no name; write its type above it", line.number, fatal=True)
    if card:
        yield card


def read_cards(
    lines: Sequence[str], known: Collection[str], report: Report
) -> Iterator[tuple[str, int, Cells]]:
    """Yield the whole cards. One that breaks off is reported, and does not stop the others."""
    classified = [_classified(number, text) for number, text in enumerate(lines, 1) if text]
    for card in _split(classified, known, report):
        if card.missing and not card.is_refused:
            message = f"the card {quote(card.name)} breaks off, and is not loaded; add {listed(card.missing)}"
            report(message, card.line, fatal=False)
        elif not card.spoilt:
            for warning, number in card.warnings:
                report(f"{card.name}: {warning}", number, fatal=False, warning=True)
            yield card.name, card.line, card.row()
