"""The mission to take photographs (C13)."""

from collections.abc import Iterable

from immelmann.core import hexes
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side
from immelmann.rules.circus.parts import GameConfig, Transition
from immelmann.rules.circus.state import Plane, State

HIGHEST = 3000  # No photograph is taken from above this many feet.


def photographs_over(config: GameConfig, plane: Plane, entered: Iterable[Hex]) -> tuple[str, ...]:
    """Return the new photographs that a straight and level plot takes over these hexes."""
    wanted = config.to_photograph.get(plane.side)
    if not wanted or plane.altitude > HIGHEST or not config.has_observer(plane):
        return ()
    passed = set(entered)
    return tuple(name for name, at in wanted.items() if at in passed and name not in plane.photographs)


def take_photographs(transition: Transition, aircraft: str) -> None:
    """Give an aircraft the photographs that it took along its track in this turn."""
    plane, track = transition.state.planes[aircraft], transition.state.tracks[aircraft]
    # Hexes flown after giving way come after a turn.
    entered = [at for at, facing in track.poses[1:] if track.steady and facing == track.poses[0][1]]
    for name in photographs_over(transition.config, plane, entered):
        transition.change(aircraft, photographs=(*transition.state.planes[aircraft].photographs, name))
        place = hexes.label(transition.config.to_photograph[plane.side][name])
        text = f"{transition.name(aircraft)} photographs target {name}."
        transition.log("photograph", "C13", text, aircraft, detail=f"In hex {place}.", target=name)


def brought_home(plane: Plane) -> bool:
    """Return whether an aircraft has left by its own edge with photographs."""
    return plane.home and bool(plane.photographs)


def delivered(state: State, side: Side) -> list[str]:
    """Return the targets whose photographs a side has brought home."""
    home = (plane for plane in state.planes.values() if plane.side == side and plane.home)
    return list(dict.fromkeys(name for plane in home for name in plane.photographs))


def has_mission_left(config: GameConfig, state: State, side: Side) -> bool:
    """Return whether a side has an aircraft in the air that can still take a photograph or bring one home."""
    wanted = config.to_photograph.get(side, {}).keys() - delivered(state, side)
    able = (config.has_observer(plane) or wanted & set(plane.photographs) for plane in state.aloft(side))
    return bool(wanted) and any(able)
