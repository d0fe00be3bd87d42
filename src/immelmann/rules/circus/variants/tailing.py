"""Tailing: tailers plot last, and see their quarry's plot. Head-on fire counts as crossing."""

from collections.abc import Iterator
from dataclasses import replace

from immelmann.core import hexes
from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.scenario import enemy_of
from immelmann.core.slots import Slot
from immelmann.core.state import AircraftId
from immelmann.core.variants import Variant, wrap
from immelmann.rules.circus.gunnery import RANGE, Gunnery, in_front_wedge
from immelmann.rules.circus.movement import Movement, Plotting
from immelmann.rules.circus.parts import GameConfig, Parts, Transition
from immelmann.rules.circus.state import Plane, State

QUARRIES: Slot[dict[str, str]] = Slot("quarries", dict[AircraftId, AircraftId], {}, on=State)
"""This gives each tailer's quarry, from the start of plotting until the plots are flown."""

ABOUT = Variant(
    "tailing",
    "Tailing",
    "An aircraft on an enemy's tail sees his plot before it writes its own, and head-on shots are harder.",
    "Our own variant, to reward getting behind",
    slots=(QUARRIES,),
)


def _nearest_quarry(state: State, plane: Plane) -> str | None:
    """Return the nearest of the enemies that an aircraft is placed to tail, if there are any."""
    ranges = {
        enemy.id: distance
        for enemy in state.aloft(enemy_of(plane.side))
        if enemy.id in plane.sighted
        and enemy.altitude == plane.altitude
        and (distance := hexes.distance(plane.at, enemy.at)) <= RANGE
        and in_front_wedge(hexes.bearing(plane.at, plane.facing, enemy.at))
        and hexes.in_rear_wedge(hexes.bearing(enemy.at, enemy.facing, plane.at))
    }
    return min(ranges, key=ranges.__getitem__, default=None)


def _find_quarries(state: State) -> dict[str, str]:
    """Return each tailer's quarry.

    An aircraft that is tailed tails nobody, which frees its own quarry in turn. In a ring, nobody tails.
    """
    unsettled = {plane.id: quarry for plane in state.aloft() if (quarry := _nearest_quarry(state, plane))}
    found: dict[str, str] = {}
    while free := [tailer for tailer in unsettled if tailer not in unsettled.values()]:
        found |= {tailer: unsettled[tailer] for tailer in free}
        unsettled = {each: unsettled[each] for each in unsettled if each not in (*found, *found.values())}
    return {plane: found[plane] for plane in state.planes if plane in found}


class OthersPlot(Plotting):
    """Wraps the plotting phase, so that it finds the tailers and does not ask them yet."""

    def open(self, transition: Transition) -> None:
        quarries = _find_quarries(transition.state)
        transition.state = QUARRIES.put(transition.state, quarries)
        for tailer, quarry in quarries.items():
            text = f"{transition.name(tailer)} is on {transition.name(quarry)}'s tail, and plots last."
            transition.log("tailing", "tailing", text, tailer, quarry=quarry)
        super().open(transition)

    def plotters(self, state: State) -> list[str]:
        return [each for each in super().plotters(state) if each not in QUARRIES.get(state)]


class TailersPlot(Plotting):
    """The added phase in which tailers plot.

    It leaves their plots to the plotting phase itself, so that they obey any variant that has wrapped that.
    """

    name = "tail"

    def open(self, transition: Transition) -> None:
        state = transition.state
        for tailer, quarry in QUARRIES.get(state).items():
            if state.planes[tailer].aloft and (order := state.sealed.get(quarry)):
                text = f"{transition.name(tailer)} sees what {transition.name(quarry)} has plotted."
                seen = {"quarry": quarry, "order": order}
                transition.log(
                    "plot-seen", "tailing", text, tailer, secret=True, reveals=True, detail=order, **seen
                )
        super().open(transition)

    def plotters(self, state: State) -> list[str]:
        return [plane.id for plane in state.aloft() if plane.id in QUARRIES.get(state)]

    def shows(self, state: State, aircraft: str) -> tuple[str, ...]:
        return aircraft, QUARRIES.get(state).get(aircraft, aircraft)

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        return config.phases["plot"].legal(config, state, aircraft, speed, altitude)

    def quick_order(self, config: GameConfig, state: State, aircraft: str) -> str | None:
        return config.phases["plot"].quick_order(config, state, aircraft)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        return config.phases["plot"].preview(config, state, aircraft, order)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        transition.config.phases["plot"].take(transition, aircraft, order)


class TailingEnds(Movement):
    """Wraps the movement phase, so that nobody is tailed once the plots are flown."""

    def open(self, transition: Transition) -> None:
        transition.state = QUARRIES.put(transition.state, {})
        super().open(transition)


class NoHeadOnShots(Gunnery):
    """Wraps gunnery, so that head-on fire counts as crossing."""

    def aspect(self, seen: hexes.Offset) -> str:
        aspect = super().aspect(seen)
        return "crossing" if aspect == "head-on" else aspect


def apply(parts: Parts, charts: Charts) -> Parts:
    parts = parts.wrap_phase("plot", OthersPlot).wrap_phase("move", TailingEnds)
    return replace(parts.with_phase(TailersPlot(), after="plot"), gunnery=wrap(parts.gunnery, NoHeadOnShots))
