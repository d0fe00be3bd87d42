"""C13: photographs, and the sector."""

from collections.abc import Iterable

from immelmann.core import hexes
from immelmann.core.hexes import Hex
from immelmann.core.scenario import SIDE_NAMES, Side
from immelmann.core.sector import FOR_A_TURN
from immelmann.rules.circus.fight import Fight, Play
from immelmann.rules.circus.state import Plane, State

HIGHEST = 3000


def in_the_camera(fight: Fight, plane: Plane, entered: Iterable[Hex]) -> tuple[str, ...]:
    """The new photographs that a straight and level plot takes over these hexes."""
    wanted = fight.to_photograph.get(plane.side)
    if not wanted or plane.altitude > HIGHEST or not fight.has_observer(plane):
        return ()
    passed = set(entered)
    return tuple(name for name, at in wanted.items() if at in passed and name not in plane.photographs)


def take_photographs(play: Play, aircraft: str) -> None:
    plane, track = play.state.planes[aircraft], play.state.tracks[aircraft]
    # Hexes flown after giving way come after a turn.
    entered = [at for at, facing in track.poses[1:] if track.steady and facing == track.poses[0][1]]
    for name in in_the_camera(play.fight, plane, entered):
        play.change(aircraft, photographs=(*play.state.planes[aircraft].photographs, name))
        place = hexes.label(play.fight.to_photograph[plane.side][name])
        text = f"{play.fight.name(aircraft)} photographs target {name}, in {place}."
        play.tell("photograph", "C13", text, aircraft, target=name)


def delivered(state: State, side: Side) -> list[str]:
    home = (plane for plane in state.planes.values() if plane.side == side and plane.home)
    return list(dict.fromkeys(name for plane in home for name in plane.photographs))


def still_to_fly(fight: Fight, state: State, side: Side) -> bool:
    wanted = fight.to_photograph.get(side, {}).keys() - delivered(state, side)
    return any(
        wanted and (fight.has_observer(plane) or wanted & set(plane.photographs))
        for plane in state.aloft(side)
    )


def hold_sectors(play: Play) -> None:
    for sector in play.fight.sectors:
        if side := sector.holder((plane.side, plane.at, plane.altitude) for plane in play.state.aloft()):
            held = play.state.sector_points
            play.update(sector_points=held | {side: held.get(side, 0) + FOR_A_TURN})
            text = f"The {SIDE_NAMES[side]} alone hold the sector: {FOR_A_TURN} point."
            play.tell("sector", "C13", text, side=side, points=FOR_A_TURN)
