"""C13: photographs, and the sector."""

from collections.abc import Iterable

from immelmann.core import hexes
from immelmann.core.hexes import Hex
from immelmann.core.scenario import SIDE_NAMES, Side
from immelmann.core.sector import FOR_A_TURN
from immelmann.rules.circus.parts import GameConfig, Transition
from immelmann.rules.circus.state import Plane, State

HIGHEST = 3000


def in_the_camera(config: GameConfig, plane: Plane, entered: Iterable[Hex]) -> tuple[str, ...]:
    """The new photographs that a straight and level plot takes over these hexes."""
    wanted = config.to_photograph.get(plane.side)
    if not wanted or plane.altitude > HIGHEST or not config.has_observer(plane):
        return ()
    passed = set(entered)
    return tuple(name for name, at in wanted.items() if at in passed and name not in plane.photographs)


def take_photographs(transition: Transition, aircraft: str) -> None:
    plane, track = transition.state.planes[aircraft], transition.state.tracks[aircraft]
    # Hexes flown after giving way come after a turn.
    entered = [at for at, facing in track.poses[1:] if track.steady and facing == track.poses[0][1]]
    for name in in_the_camera(transition.config, plane, entered):
        transition.change(aircraft, photographs=(*transition.state.planes[aircraft].photographs, name))
        place = hexes.label(transition.config.to_photograph[plane.side][name])
        text = f"{transition.name(aircraft)} photographs target {name}, in {place}."
        transition.log("photograph", "C13", text, aircraft, target=name)


def delivered(state: State, side: Side) -> list[str]:
    home = (plane for plane in state.planes.values() if plane.side == side and plane.home)
    return list(dict.fromkeys(name for plane in home for name in plane.photographs))


def still_to_fly(config: GameConfig, state: State, side: Side) -> bool:
    wanted = config.to_photograph.get(side, {}).keys() - delivered(state, side)
    return any(
        wanted and (config.has_observer(plane) or wanted & set(plane.photographs))
        for plane in state.aloft(side)
    )


def hold_sectors(transition: Transition) -> None:
    for sector in transition.config.sectors:
        if side := sector.holder(
            (plane.side, plane.at, plane.altitude) for plane in transition.state.aloft()
        ):
            held = transition.state.sector_points
            transition.update(sector_points=held | {side: held.get(side, 0) + FOR_A_TURN})
            text = f"The {SIDE_NAMES[side]} alone hold the sector: {FOR_A_TURN} point."
            transition.log("sector", "C13", text, side=side, points=FOR_A_TURN)
