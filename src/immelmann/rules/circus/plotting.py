"""C2: the phase in which everyone plots."""

from collections.abc import Iterator

from immelmann.core.protocol import Json
from immelmann.rules.circus.fight import Fight, Phase, Play
from immelmann.rules.circus.moves import Moves, judge
from immelmann.rules.circus.state import State


class Plotting(Phase):
    name = "plot"
    decision = "plot"

    def plotters(self, state: State) -> list[str]:
        return [plane.id for plane in state.aloft()]

    def open(self, play: Play) -> None:
        for aircraft in self.plotters(play.state):
            if only := Moves(play.fight, play.state, aircraft).only_plot():
                play.seal(aircraft, only)
            else:
                play.update(asked=(*play.state.asked, aircraft))

    def legal(
        self, fight: Fight, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        for results in Moves(fight, state, aircraft):
            if speed in (None, results.speed) and altitude in (None, results.altitude):
                yield from map(results.order, range(len(results.column)))

    def preview(self, fight: Fight, state: State, aircraft: str, order: str) -> Json:
        return Moves(fight, state, aircraft).preview(order)

    def take(self, play: Play, aircraft: str, order: str) -> None:
        play.seal(aircraft, str(judge(play.fight, play.state.planes[aircraft], order).plot))
