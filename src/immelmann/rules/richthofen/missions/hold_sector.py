"""R20: hold the sector."""

from collections.abc import Collection

from immelmann.core.protocol import Json
from immelmann.core.scenario import SIDE_NAMES, Side
from immelmann.core.sector import FOR_A_TURN, Sector
from immelmann.rules.richthofen.fight import Fight, Play
from immelmann.rules.richthofen.mission import Mission
from immelmann.rules.richthofen.state import State

MARGIN = 300


class HoldSector(Mission):
    kind, title, rule = "hold-sector", "Held the sector", "R20"
    orders: Sector

    def end_turn(self, play: Play) -> None:
        if side := self.orders.holder((plane.side, plane.at, plane.altitude) for plane in play.state.aloft()):
            points = play.fight.parts.scale.points(FOR_A_TURN)
            self.score(play, side, points)
            text = f"The {SIDE_NAMES[side]} alone hold the sector: {points:g} point."
            play.tell("sector", self.rule, text, side=side, points=points)

    def summary(self, fight: Fight, state: State, sides: Collection[Side]) -> Json:
        return self.orders.summary(self.rule)
