"""R20: hold the sector."""

from dataclasses import dataclass

from immelmann.core.protocol import Json
from immelmann.core.scenario import SIDE_NAMES
from immelmann.core.sector import FOR_A_TURN, Sector
from immelmann.rules.richthofen.fight import Play

MARGIN = 300


@dataclass
class HoldSector:
    sector: Sector
    kind: str = "hold-sector"
    title: str = "Held the sector"
    rule: str = "R20"

    def end_turn(self, play: Play) -> None:
        side = self.sector.holder((plane.side, plane.at, plane.altitude) for plane in play.state.aloft())
        if side is None:
            return
        points = play.fight.parts.scale.points(FOR_A_TURN)
        earned = play.state.mission_points.get(self.kind, {})
        earned = earned | {side: earned.get(side, 0) + points}
        play.update(mission_points=play.state.mission_points | {self.kind: earned})
        text = f"The {SIDE_NAMES[side]} alone hold the sector: {points:g} point."
        play.tell("sector", self.rule, text, side=side, points=points)

    def summary(self) -> Json:
        return self.sector.summary(self.rule)
