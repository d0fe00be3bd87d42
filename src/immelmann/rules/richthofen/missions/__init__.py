"""The missions: how a scenario gives each, and the class that referees it."""

from collections.abc import Sequence

from immelmann.core.data import Json
from immelmann.core.sector import Sector
from immelmann.rules.richthofen.mission import Mission
from immelmann.rules.richthofen.missions import balloons, bombing, hold_sector, photographs, strafing

Orders = Sector | photographs.Orders | strafing.Orders | bombing.Orders | balloons.Orders

_KINDS: dict[type, type[Mission]] = {
    Sector: hold_sector.HoldSector,
    photographs.Orders: photographs.Photographs,
    strafing.Orders: strafing.Strafing,
    bombing.Orders: bombing.Bombing,
    balloons.Orders: balloons.Balloons,
}


def missions_of(orders: Sequence[Orders]) -> tuple[Mission, ...]:
    missions = tuple(_KINDS[type(each)](number, each) for number, each in enumerate(orders))
    sites = 0
    for earlier, mission in enumerate(each for each in missions if isinstance(each, balloons.Balloons)):
        mission.number(earlier, sites)
        sites += len(mission.guns)
    return missions


def mission_name(mission: Json) -> str:
    """Return what a mission is called. A balloon that starts on the ground is there only for its guns."""
    return (
        "ground guns" if mission["kind"] == "balloons" and mission.get("altitude") == 0 else mission["kind"]
    )
