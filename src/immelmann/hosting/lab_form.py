"""The lab's form offers the ratings that a scenario's aircraft have, with the player's own charts."""

from msgspec import Struct

from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.game.setup import set_up
from immelmann.hosting import catalogue
from immelmann.hosting.charts import ChartFiles


class Subject(Struct, forbid_unknown_fields=True):
    """This is the scenario that the form shows: a built-in one's name, or the editor's draft."""

    scenario: str | Json
    charts: ChartFiles = None


def ratings(subject: Subject) -> Json:
    """Return each aircraft's name and ratings, or else the problem, since a draft may well have one."""
    try:
        entries = set_up(catalogue.check_listed(subject.scenario), charts=subject.charts).scenario.aircraft
    except InputError as error:
        return {"aircraft": {}, "problem": str(error).removeprefix("scenario: ")}
    return {"aircraft": {entry.id: {"name": entry.name, "ratings": entry.ratings} for entry in entries}}
