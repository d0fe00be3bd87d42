"""Tailers plot last, and see their quarry's plot. Head-on fire counts as crossing."""

from dataclasses import replace

from immelmann.core import hexes
from immelmann.core.hexes import Offset
from immelmann.core.scenario import enemy_of
from immelmann.core.variants import Variant
from immelmann.rules.circus import gunnery
from immelmann.rules.circus.parts import Parts, Transition
from immelmann.rules.circus.plotting import Plotting
from immelmann.rules.circus.state import Plane, State

ABOUT = Variant(
    "tailing",
    "Tailing",
    "An aircraft on an enemy's tail sees his plot before it writes its own, and head-on shots are harder.",
    "Our own variant, to reward getting behind",
)


def _behind(state: State, plane: Plane) -> list[Plane]:
    """The enemies that it is placed to tail, nearest first."""
    placed = [
        enemy
        for enemy in state.aloft(enemy_of(plane.side))
        if enemy.id in plane.sighted
        and enemy.altitude == plane.altitude
        and hexes.distance(plane.at, enemy.at) <= gunnery.RANGE
        and gunnery.in_front_wedge(hexes.bearing(plane.at, plane.facing, enemy.at))
        and hexes.in_rear_wedge(hexes.bearing(enemy.at, enemy.facing, plane.at))
    ]
    return sorted(placed, key=lambda enemy: hexes.distance(plane.at, enemy.at))


def quarries(state: State) -> dict[str, str]:
    """One that is tailed tails nobody, which frees its own quarry in turn. In a ring, nobody tails."""
    open_cases = {plane.id: placed[0].id for plane in state.aloft() if (placed := _behind(state, plane))}
    found: dict[str, str] = {}
    while free := [tailer for tailer in open_cases if tailer not in open_cases.values()]:
        found |= {tailer: open_cases[tailer] for tailer in free}
        open_cases = {each: open_cases[each] for each in open_cases if each not in (*found, *found.values())}
    return {plane: found[plane] for plane in state.planes if plane in found}


class OthersPlot(Plotting):
    def open(self, transition: Transition) -> None:
        transition.update(quarries=quarries(transition.state))
        for tailer, quarry in transition.state.quarries.items():
            text = f"{transition.name(tailer)} is on the tail of {transition.name(quarry)}, and plots last."
            transition.log("tailing", "tailing", text, tailer, quarry=quarry)
        super().open(transition)

    def plotters(self, state: State) -> list[str]:
        return [plane.id for plane in state.aloft() if plane.id not in state.quarries]


class TailersPlot(Plotting):
    name = "tail"

    def open(self, transition: Transition) -> None:
        for tailer, quarry in transition.state.quarries.items():
            if transition.state.planes[tailer].aloft and quarry in transition.state.sealed:
                order = transition.state.sealed[quarry]
                text = f"{transition.name(tailer)} sees the plot of {transition.name(quarry)}: {order}."
                transition.log(
                    "plot-seen",
                    "tailing",
                    text,
                    tailer,
                    secret=True,
                    reveals=True,
                    quarry=quarry,
                    order=order,
                )
        super().open(transition)

    def plotters(self, state: State) -> list[str]:
        return [plane.id for plane in state.aloft() if plane.id in state.quarries]

    def shows(self, state: State, aircraft: str) -> tuple[str, ...]:
        return aircraft, state.quarries.get(aircraft, aircraft)


def aspect(firer: Offset) -> str:
    return "receding" if gunnery.aspect(firer) == "receding" else "crossing"


def apply(parts: Parts) -> Parts:
    *before, _, moving = parts.phases
    phases = (*before, OthersPlot(), TailersPlot(), moving)
    return replace(parts, phases=phases, gunnery=replace(parts.gunnery, aspect=aspect))
