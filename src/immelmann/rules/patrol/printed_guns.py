"""Reads the line of a printed card that lists an aircraft's guns. It must understand every word."""

import re
from typing import NamedTuple

from immelmann.core.errors import InputError, quote
from immelmann.core.words import count, listed
from immelmann.rules.patrol.ratings import GUNS, Gun

_COUNTS = {"no": 0, "a": 1, "one": 1, "single": 1, "two": 2, "twin": 2, "dual": 2, "three": 3, "four": 4}
_COUNTS |= {f"{number}{times}": number for number in range(5) for times in ("", "x")}
_MOUNTS: dict[str, Gun] = {
    **dict.fromkeys(("deck", "nose", "cowl", "cowling", "sync", "synch", "synced"), "deck"),
    **dict.fromkeys(("synchronised", "synchronized"), "deck"),
    **dict.fromkeys(("wing", "overwing", "foster"), "wing"),
    **dict.fromkeys(("rear", "rearward", "observer", "ring", "scarff", "swivel", "swivelling"), "rear"),
}
# These mean a deck gun and a rear gun, unless the gun is also said to be on the wing.
_FIXED = {"ff", "fixed", "forward", "front"}
_FLEXIBLE = {"flx", "flex", "flexible", "movable", "moveable"}
_MAKES = {"spandau", "vickers", "lewis", "parabellum", "hotchkiss", "schwarzlose", "marlin", "maxim", "colt"}
_MAKES |= {"browning", "bergmann", "madsen", "fiat", "revelli"}
_SECOND_NAMES = {"revelli", "maxim", "colt"}  # A Fiat-Revelli or a Colt-Browning is one make.
_GUN_WORDS = {"gun", "machinegun", "mg", "lmg"}
_OTHER_WORDS = {"machine", "firing", "facing", "mounted", "mount", "mounting", "cockpit", "pilot", "x"}
_OTHER_WORDS |= {"on", "in", "for", "the", "top", "upper", "over", "above"}
_PLACING = _MOUNTS.keys() | _FIXED | _FLEXIBLE
_KNOWN = _COUNTS.keys() | _PLACING | _MAKES | _GUN_WORDS | _OTHER_WORDS

_LABEL = re.compile(r"^(guns?|armament|weapons?) ?: ?")
_CALIBRE = re.compile(
    r"(?<![\w.])(0?\.30?3?( ?(in|inch|cal)\b)?|[78]([.,][0-9]+)? ?mm|08/15|08|14/17)(?![\w/])"
)
_AND = {"and", "plus", "with", "+", "&", "/", ",", ";"}
_EITHER = {"both", "either"}
_MOST_PLAYED: dict[Gun, int] = {"wing": 1, "rear": 1}
_EXAMPLE = "write as in 'one ff Vickers, one wing Lewis, one flexible Lewis'"


class Armament(NamedTuple):
    """The guns on each mount that a line names, and `warnings` that say where they are not just as typed."""

    fitted: dict[Gun, int]
    warnings: list[str]


def _words(line: str) -> list[str]:
    """Return a line's words and marks, in the singular, without its label or any calibre."""
    text = _CALIBRE.sub(" ", _LABEL.sub("", line.lower()))
    text = re.sub(r"\b([12]) ?(?:-|to|/) ?([23])\b", r"\1 or \2", text).replace("and/or", "or")
    text = re.sub(r"\b(on|in) a\b", r"\1", re.sub(r", ?or\b", " or", text))
    words = re.findall(r"[^\s,;+&/()-]+|[,;+&/]", re.sub(r"\.|'s\b", "", text.replace("\u00d7", "x")))
    singulars = [(word, word.removesuffix("s"), word.removesuffix("es")) for word in words]
    return [next((form for form in forms if form in _KNOWN), forms[0]) for forms in singulars]


def lists_guns(line: str) -> bool:
    """Return whether a line is meant as a list of guns. A name such as "Vickers Gunbus" is not."""
    words = _words(line)
    if _LABEL.match(line.lower()) or words == ["unarmed"]:
        return True
    starts_so = bool(words) and (words[0] in _COUNTS or words[0] in _PLACING or words[0] in _EITHER)
    return starts_so and not (_PLACING | _MAKES | _GUN_WORDS).isdisjoint(words[1:])


def read_guns(line: str) -> Armament:
    """Return the guns that a line lists, or raise `InputError`. Of a choice, it takes the first."""
    words = _words(line)
    if words in (["unarmed"], ["none"], ["no", "gun"]):
        return Armament(dict.fromkeys(GUNS, 0), [])
    for word in words:
        if word not in _KNOWN | _AND | _EITHER | {"or"}:
            raise InputError(f"cannot read the word {quote(word)} among the guns; {_EXAMPLE}")
    chosen, has_choice = _first_choice(words)
    fitted: dict[Gun, int] = {}
    for group in _groups(chosen):
        mount = _mount(group)
        fitted[mount] = fitted.get(mount, 0) + _COUNTS[group[0]]
    if not fitted:
        raise InputError(f"names no gun; {_EXAMPLE}")
    warnings = []
    if has_choice:
        taken = listed([count(number, f"{mount} gun") for mount, number in fitted.items()])
        warnings.append(
            f"its guns offer a choice, and the first is taken: {taken}. For another, write only that"
        )
    for mount, most in _MOST_PLAYED.items():
        if fitted.get(mount, 0) > most:
            warnings.append(f"its {fitted[mount]} {mount} guns fire as one, since our hit table has no more")
            fitted[mount] = most
    return Armament(fitted, warnings)


def _first_choice(words: list[str]) -> tuple[list[str], bool]:
    """Return the words without the later alternatives, and whether there were any that matter.

    An alternative is one word, as in "one or two" and "Vickers or Lewis", or else runs to the next comma.
    """
    kept: list[str] = []
    has_choice, rest = False, [word for word in words if word != "either"]
    while rest:
        word = rest.pop(0)
        if word != "or":
            kept.append(word)
            continue
        if not (kept and rest):
            raise InputError(f"has an 'or' with nothing on one side of it; {_EXAMPLE}")
        pair = {kept[-1], rest[0]}
        has_choice = has_choice or not pair <= _MAKES
        if pair <= _MAKES or pair <= _COUNTS.keys() or pair <= _PLACING:
            rest.pop(0)
        else:
            while rest and rest[0] not in (",", ";"):
                rest.pop(0)
    return kept, has_choice


def _groups(words: list[str]) -> list[list[str]]:
    """Return the words of each kind of gun. A new kind starts at a number, or after a word such as "and"."""
    groups: list[list[str]] = [[]]
    for word in words:
        if word in _AND or word in _COUNTS:
            groups.append([])
        if word not in _AND:
            groups[-1].append(word)
    return [group for group in groups if group]


def _mount(group: list[str]) -> Gun:
    """Return where the guns that these words describe are mounted, or raise `InputError`."""
    mounts = {_MOUNTS[word] for word in group if word in _MOUNTS}
    if "wing" not in mounts:
        if _FIXED.intersection(group):
            mounts.add("deck")
        if _FLEXIBLE.intersection(group):
            mounts.add("rear")
    text = quote(" ".join(group))
    if len(mounts) != 1 or len(_MAKES.intersection(group) - _SECOND_NAMES) > 1:
        raise InputError(f"cannot place {text}; {_EXAMPLE}")
    if group[0] not in _COUNTS or "both" in group:
        raise InputError(f"{text} does not say how many; {_EXAMPLE}")
    return mounts.pop()
