"""C2: the phase in which everyone plots."""

from collections.abc import Iterator

from immelmann.core.data import Json
from immelmann.rules.circus.moves import Moves, judge
from immelmann.rules.circus.parts import GameConfig, Phase, Transition
from immelmann.rules.circus.state import State


class Plotting(Phase):
    name = "plot"
    decision = "plot"

    def plotters(self, state: State) -> list[str]:
        return [plane.id for plane in state.aloft()]

    def open(self, transition: Transition) -> None:
        for aircraft in self.plotters(transition.state):
            if only := Moves(transition.config, transition.state, aircraft).only_plot():
                transition.seal(aircraft, only)
            else:
                transition.update(asked=(*transition.state.asked, aircraft))

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        for results in Moves(config, state, aircraft):
            if speed in (None, results.speed) and altitude in (None, results.altitude):
                yield from map(results.order, range(len(results.column)))

    def moves(self, config: GameConfig, state: State, aircraft: str) -> Moves:
        return Moves(config, state, aircraft)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        return Moves(config, state, aircraft).preview(order)

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        transition.seal(
            aircraft, str(judge(transition.config, transition.state.planes[aircraft], order).plot)
        )
