"""Says in plain words what is wrong with one aircraft of a scenario."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from immelmann.core.errors import BadValue, InputError, MissingValue, quote
from immelmann.core.words import bare

_NOUNS = {"altitude": "height", "at": "place", "sections": "damage"}


@dataclass(eq=False)
class AircraftError(InputError):
    """A fault in one aircraft's entry, which a form can show beside the field.

    `index` is the entry's place in the scenario's list, from 0. `key` is the path within the entry, such as
    "altitude" or "ratings.ceiling", or is empty. `file` is what the scenario is called, where that is known.
    """

    sentence: str
    index: int
    key: str
    file: str = ""

    def __post_init__(self) -> None:
        super().__init__(self.sentence, self.index, self.key, self.file)

    def __str__(self) -> str:
        place = f"aircraft {self.index + 1}" + (f", key {self.key!r}" if self.key else "")
        return f"{self.file}: {self.sentence} ({place})".removeprefix(": ")


def about_aircraft(entries: Sequence[Any], index: int, error: InputError) -> AircraftError:
    """Return an error in one of these entries, which are plain data, as a sentence that names it."""
    key, reason = (error.key, error.reason) if isinstance(error, BadValue) else ("", str(error))
    subject = _subject(entries, index, by_type=key != "type")
    words = re.sub(r"\[.*", "", key).removeprefix("ratings.").replace("_", " ").replace(".", " ")
    noun = _NOUNS.get(words, words) or "entry"
    if isinstance(error, MissingValue):
        sentence = f"{subject} needs {'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    elif reason.startswith("must "):
        sentence = f"{subject}'s {noun} {reason}"
    else:
        sentence = f"{subject}'s {noun} cannot be used: {reason}"
    return AircraftError(sentence, index, key)


def _label(entry: Any, key: str) -> str:
    """Return the text that an entry gives under a key, if it is fit to show."""
    if not isinstance(entry, Mapping):
        return ""
    text = next((entry[each] for each in entry if str(each).lower() == key), "")
    return " ".join(text.split()) if isinstance(text, str) and len(text) <= 40 and text.isprintable() else ""


def _subject(entries: Sequence[Any], index: int, by_type: bool) -> str:
    """Return what to call an aircraft: its name, or else its type if no other has that, or else its id."""
    name, type_name, own_id = (_label(entries[index], key) for key in ("name", "type", "id"))
    if name:
        return f"The {name}" if bare(name) in bare(type_name) else name
    if by_type and type_name and [_label(each, "type") for each in entries].count(type_name) == 1:
        return f"The {type_name}"
    return f"The {quote(own_id)} aircraft" if own_id else f"Aircraft {index + 1}"
