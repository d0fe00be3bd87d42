"""R20: holding the sector."""

from collections.abc import Collection

from immelmann.core.data import Json
from immelmann.core.scenario import SIDE_NAMES, Side
from immelmann.core.sector import FOR_A_TURN, Sector
from immelmann.core.words import count
from immelmann.rules.richthofen.parts import GameConfig, Mission, Transition
from immelmann.rules.richthofen.state import State

MARGIN = 300  # metres by which a sector reaches past the lowest and the highest start


class HoldSector(Mission):
    """Scores for a side that is alone in the sector as a turn ends. Its `side` may be "both"."""

    kind, title, rule = "hold-sector", "Held the sector", "R20"
    is_objective = False
    entry: Sector

    def end_turn(self, transition: Transition) -> None:
        aloft = ((plane.side, plane.at, plane.altitude) for plane in transition.state.aloft())
        if side := self.entry.holder(aloft):
            points = transition.config.parts.scale.points(FOR_A_TURN)
            self.score(transition, side, points)
            text = f"The {SIDE_NAMES[side]} hold the sector, and score {count(points, 'point')}."
            transition.log("sector", self.rule, text, side=side, points=points)

    def summary(self, config: GameConfig, state: State, sides: Collection[Side]) -> Json:
        return self.entry.summary(self.rule)
