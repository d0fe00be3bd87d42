"""R20-R24: the missions.

Each has an entry, which is how a scenario gives it, and a class that referees it.
"""

from collections.abc import Sequence

from immelmann.core.data import Json
from immelmann.core.sector import Sector
from immelmann.rules.richthofen.missions.balloons import BalloonEntry, Balloons
from immelmann.rules.richthofen.missions.bombing import Bombing, BombingEntry
from immelmann.rules.richthofen.missions.hold_sector import HoldSector
from immelmann.rules.richthofen.missions.photographs import PhotoEntry, Photographs
from immelmann.rules.richthofen.missions.strafing import Strafing, StrafingEntry
from immelmann.rules.richthofen.parts import Mission

MissionEntry = Sector | PhotoEntry | StrafingEntry | BombingEntry | BalloonEntry

_KINDS: dict[type, type[Mission]] = {
    Sector: HoldSector,
    PhotoEntry: Photographs,
    StrafingEntry: Strafing,
    BombingEntry: Bombing,
    BalloonEntry: Balloons,
}


def missions_of(entries: Sequence[MissionEntry]) -> tuple[Mission, ...]:
    """Return the missions that a scenario's resolved entries give."""
    missions = tuple(_KINDS[type(each)](number, each) for number, each in enumerate(entries))
    sites = 0
    for earlier, mission in enumerate(each for each in missions if isinstance(each, Balloons)):
        mission.name_pieces(earlier, sites)
        sites += len(mission.guns)
    return missions


def mission_name(mission: Json) -> str:
    """Return what a mission is called. A balloon that starts on the ground is there only for its guns."""
    grounded = mission["kind"] == "balloons" and mission.get("altitude") == 0
    return "ground guns" if grounded else str(mission["kind"])
