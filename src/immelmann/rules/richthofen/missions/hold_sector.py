"""R20: hold the sector."""

from collections.abc import Collection

from immelmann.core.data import Json
from immelmann.core.scenario import SIDE_NAMES, Side
from immelmann.core.sector import FOR_A_TURN, Sector
from immelmann.rules.richthofen.mission import Mission
from immelmann.rules.richthofen.parts import GameConfig, Transition
from immelmann.rules.richthofen.state import State

MARGIN = 300


class HoldSector(Mission):
    kind, title, rule = "hold-sector", "Held the sector", "R20"
    orders: Sector

    def end_turn(self, transition: Transition) -> None:
        if side := self.orders.holder(
            (plane.side, plane.at, plane.altitude) for plane in transition.state.aloft()
        ):
            points = transition.config.parts.scale.points(FOR_A_TURN)
            self.score(transition, side, points)
            text = f"The {SIDE_NAMES[side]} alone hold the sector: {points:g} point."
            transition.log("sector", self.rule, text, side=side, points=points)

    def summary(self, config: GameConfig, state: State, sides: Collection[Side]) -> Json:
        return self.orders.summary(self.rule)
