"""What the rules take for granted of a state, which is checked when a record is opened."""

from contextlib import suppress

from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import read_fire
from immelmann.core.state_check import BaseStateCheck, require
from immelmann.rules.circus import board
from immelmann.rules.circus.movement import Movement, Plotting
from immelmann.rules.circus.notation import LEVEL
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.paths import sealed_move
from immelmann.rules.circus.state import Plane, State


class StateCheck(BaseStateCheck[GameConfig, State]):
    """Checks that each aircraft can fly, and that each sealed order can be carried out."""

    def plane(self, config: GameConfig, state: State, plane: Plane) -> None:
        if not plane.aloft:
            return
        on_a_level = plane.altitude % board.LEVEL == 0 and plane.altitude >= board.LEVEL
        require(on_a_level, f"{plane.id} cannot be at {plane.altitude} ft")
        require(_can_set_off(config, plane), f"{plane.id} has no speed that it may fly")

    def position(self, config: GameConfig, state: State) -> None:
        phase = config.phase(state)
        if isinstance(phase, Plotting):
            for plane in state.aloft():
                plots = plane.id in (*state.asked, *state.sealed) or self.plots_later(config, state, plane)
                require(plots, f"{plane.id} has no plot, and is not asked for one")
            for aircraft in state.sealed:
                sealed_move(config, state, aircraft)
        elif isinstance(phase, Movement):
            require(all(plane.id in state.tracks for plane in state.aloft()), "an aircraft has no track")
            require(state.asked == state.losers[:1], "the aircraft that is asked has not lost a hex")
            for loser in state.losers:
                require(len(state.tracks[loser].poses) > 1, f"{loser} has no track to go back along")
            require(any(phase.orders(config, state, state.losers[0])), "the loser cannot give way")
        else:
            fired = [(burst.firer, burst.gun) for burst in state.declared]
            for aircraft, order in state.sealed.items():
                fired += [(aircraft, gun) for gun, _ in read_fire(order, state.planes)]
            for aircraft, gun in fired:
                require(gun in config.cards[aircraft].mounts, f"{aircraft} has no {gun} gun")
                require(state.planes[aircraft].ammo[gun], f"{aircraft} fires an empty gun")

    def plots_later(self, config: GameConfig, state: State, plane: Plane) -> bool:
        """Return whether a later phase, which a variant has added, will ask the aircraft for its plot."""
        phases = config.parts.phases
        later = phases[phases.index(config.phase(state)) + 1 :]
        return any(isinstance(each, Plotting) and plane.id in each.plotters(state) for each in later)


def _can_set_off(config: GameConfig, plane: Plane) -> bool:
    for change in config.parts.flight.speed_changes(plane, LEVEL):
        with suppress(IllegalOrder):
            config.set_off(plane, change, LEVEL)
            return True
    return False
