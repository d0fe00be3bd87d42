"""Reads Dawn Patrol aircraft cards, as clubs print them, into rows of the aircraft chart."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from immelmann.core.errors import InputError, quote
from immelmann.core.system import Cells, Report
from immelmann.core.words import bare, listed

_BANDS = ("to 4,950", "5,000-9,950", "10,000-14,950", "15,000-up")
_COLUMNS = ("top", "turn", "climb")
_NUMBER = r"[0-9][0-9,.]*"
_HEIGHTS = rf"(up )?to ?{_NUMBER}|{_NUMBER} ?(\+|(-|to|and) ?(up|{_NUMBER}))"
_COUNTS = {"no": 0, "one": 1, "single": 1, "1": 1, "two": 2, "twin": 2, "2": 2, "three": 3, "3": 3}
_LINES = {
    "heading": r"alt(itude)?\b.*",
    "band": rf"(?P<band>{_HEIGHTS})( ?ft)?( (?P<rest>.*))?",
    "limits": r"(max(imum|\.)? dive|ceiling)\b.*",
    "profile": r"hit profile\b:? ?(?P<rest>.*)",
    "crew": r"(?P<seats>single|one|two|[12])[ -]seat.*",
    "guns": rf"unarmed|({'|'.join(_COUNTS)}) .*(\bff\b|gun|spandau|vickers|lewis|parabellum|hotchkiss).*",
    "engine": r".*[0-9] ?h\.?p\b.*|.*\b[a-z]{3,9}\.? '?(19)?1[4-8] ?-.*",
}
_MOUNTS = {
    "wing_gun": r"wing",
    "rear_gun": r"rear|flex|observer|ring|swivel",
    "deck_guns": r"\bff\b|fixed|forward|sync|deck|nose",
}
_NATIONS = {
    "DE": "german",
    "AT": "austr",
    "GB": "british|english|allied",
    "FR": "french",
    "US": r"american|\bus\b",
    "IT": "italian",
    "BE": "belgian",
    "RU": "russian",
}
_NEEDED = {
    **{band: f"the line {band!r}" for band in _BANDS},
    "max_dive": "the maximum dive",
    "ceiling": "the ceiling",
    "deck_guns": "the guns",
    "nation": "the seats and nation",
    "profile": "the hit profile",
}
_LONGEST_LINE = 100
_USUAL = {"shape": "biplane", "sharp_right": "no"}


@dataclass
class _Card:
    """One card, as far as it has been read.

    `line` is the number of its first line, and `columns` the order of its headings. It is `spoilt` if one of
    its lines could not be used.
    """

    name: str
    line: int
    cells: Cells = field(default_factory=dict)
    columns: tuple[str, ...] = _COLUMNS
    spoilt: bool = False

    @property
    def missing(self) -> list[str]:
        """Return the words for each part that the card still lacks."""
        return [words for part, words in _NEEDED.items() if part not in self.cells]

    def row(self, is_new: bool) -> Cells:
        """Return the card as a row of the aircraft chart. A new type also gets what no card prints."""
        cells = {key: cell for key, cell in self.cells.items() if key not in _BANDS}
        for index, column in enumerate(_COLUMNS):
            figures = (self.cells[band][0].split()[index] for band in _BANDS)
            cells[column] = "/".join(figures), self.cells[_BANDS[0]][1]
        if is_new:
            return {key: (value, self.line) for key, value in _USUAL.items()} | cells
        return cells


def _kind(line: str) -> tuple[str, re.Match[str]] | None:
    """Return which of a card's lines this is, and the match of its pattern, or None if it is none of them."""
    if len(line) <= _LONGEST_LINE:
        for kind, pattern in _LINES.items():
            if found := re.fullmatch(pattern, line, re.IGNORECASE):
                return kind, found
    return None


def are_cards(text: str) -> bool:
    """Return whether this text looks like printed cards, and not like a chart."""
    return bool(re.search(r"(?im)^[^\S\n]{0,40}(altitude\b|hit profile:|maximum dive:|[0-9]+ ?hp\b)", text))


def _band(card: _Card, found: re.Match[str]) -> dict[str, str]:
    """Read the Top, Turn and Climb of one band of heights."""
    first = re.sub(r"^(up )?to.*|[,.]|[ +-].*", "", found["band"].lower()) or "0"
    starts = dict(zip(("0", "5000", "10000", "15000"), _BANDS, strict=True))
    figures = (found["rest"] or "").split()
    if first not in starts:
        raise InputError(f"cannot use the heights {quote(found['band'])}; write {', '.join(_BANDS)}")
    if len(figures) != len(_COLUMNS):
        raise InputError(f"has {len(figures)} figures; write Top, Turn and Climb")
    return {starts[first]: " ".join(figures[card.columns.index(column)] for column in _COLUMNS)}


def _guns(line: str) -> dict[str, str]:
    """Read how many guns there are on each mount."""
    if line in ("unarmed", "no guns"):
        return dict.fromkeys(_MOUNTS, "0")
    fitted = dict.fromkeys(_MOUNTS, 0)
    for part in re.split(r" ?(?:[,;+&/]|\band\b|\bplus\b) ?", line):
        mount = next((mount for mount, words in _MOUNTS.items() if re.search(words, part)), None)
        if not mount or part.split()[0] not in _COUNTS:
            raise InputError(
                f"cannot place {quote(part)}; write as in 'one ff Vickers, one wing Lewis, one rear Lewis'"
            )
        fitted[mount] += _COUNTS[part.split()[0]]
    if max(fitted["wing_gun"], fitted["rear_gun"]) > 1:
        raise InputError("the rules allow one wing gun and one rear gun; write 'one'")
    return {mount: str(number) for mount, number in fitted.items()}


def _read(card: _Card, kind: str, found: re.Match[str]) -> dict[str, str]:
    """Return the values that one line of this kind gives, or raise `InputError`."""
    line = found[0].lower()
    if kind == "heading":
        named = tuple(re.findall("|".join(_COLUMNS), line))
        named = _COLUMNS if named == _COLUMNS[: len(named)] else named
        if sorted(named) != sorted(_COLUMNS):
            raise InputError("the headings must be Altitude, Top, Turn and Climb")
        card.columns = named
    elif kind == "band":
        return _band(card, found)
    elif kind == "limits":
        pairs = re.findall(r"(dive|ceiling):? ?(.*?)(?: ?ft\.?)?[,;]? ?(?=ceiling|max|$)", line)
        return {"max_dive" if name == "dive" else name: figure for name, figure in pairs if figure}
    elif kind == "profile":
        if len(re.findall("[0-9]+", found["rest"])) < 7:
            raise InputError("the hit profile is short; write seven figures")
        return {"profile": found["rest"]}
    elif kind == "guns":
        return _guns(line)
    elif kind == "crew":
        nation = next((code for code, words in _NATIONS.items() if re.search(words, line)), None)
        if not nation:
            raise InputError("names no nation; write as in 'Single seat fighter, German'")
        shape = {"shape": "two-seater"} if found["seats"].lower() in ("two", "2") else {}
        return {"nation": nation, "fighter": "yes" if re.search("fighter|scout", line) else "no", **shape}
    return {}


def _split(lines: Sequence[tuple[int, str]], report: Report) -> Iterator[_Card]:
    """Yield each card in these numbered lines, whole or not.

    Blank lines cannot be trusted to separate cards, so a card starts at a line that can only be its name.
    Whatever comes before the first card is taken for a title.
    """
    card = None
    kinds = [_kind(line) for _, line in lines]
    titles = [
        not kind and bool(following and following[0] in ("engine", "heading"))
        for kind, following in zip(kinds, [*kinds[1:], None], strict=False)
    ]
    # A fault in a card's last line is taken for its breaking off.
    ends = [*titles[1:], True]
    for (number, line), kind, opens, last in zip(lines, kinds, titles, ends, strict=False):
        if not kind and (opens or (card and not card.missing)):
            if card:
                yield card
            card = _Card(re.sub(r"(?i) \(?revised\)?$", "", line), number)
        elif card and not kind:
            card.spoilt = True
            report(f"cannot read {quote(line)} in the card {quote(card.name)}", number, fatal=not last)
        elif card and kind:
            try:
                for key, value in _read(card, *kind).items():
                    if card.cells.setdefault(key, (value, number))[1] != number:
                        raise InputError(f"gives {_NEEDED.get(key, key)} again; does a card lack its name?")
            except InputError as error:
                card.spoilt = True
                report(f"{card.name}: {error}", number, fatal=not last)
        elif kind and kind[0] == "heading":
            report("this card has no name; write its type above it", number, fatal=True)
    if card:
        yield card


def read_cards(
    lines: Sequence[str], known: Collection[str], report: Report
) -> Iterator[tuple[str, int, Cells]]:
    """Yield the whole cards. One that breaks off is reported, and does not stop the others."""
    known = {bare(name) for name in known}
    for card in _split([(number, line) for number, line in enumerate(lines, 1) if line], report):
        if card.missing:
            message = f"the card {quote(card.name)} breaks off, and is not loaded; add {listed(card.missing)}"
            report(message, card.line, fatal=False)
        elif not card.spoilt:
            yield card.name, card.line, card.row(bare(card.name) not in known)
