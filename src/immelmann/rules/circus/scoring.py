"""C13: points, and who wins."""

from immelmann.core.rules import Outcome
from immelmann.core.scenario import SIDES, enemy_of
from immelmann.core.scoring import FOR_A_BOX, Score, decide, losses, points
from immelmann.rules.circus.missions import delivered
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.state import State

FOR_A_PHOTOGRAPH = 10


def score_sheet(config: GameConfig, state: State) -> list[Score]:
    sheet: list[Score] = []
    for plane in state.planes.values():
        card = config.cards[plane.id]
        boxes = min(plane.hits, card.ratings.boxes) - config.start.planes[plane.id].hits
        status = "home" if plane.home and plane.photographs else plane.status
        sheet += losses(card.name, plane.side, boxes, FOR_A_BOX, status, "C13")
    for side in SIDES:
        for name in delivered(state, side):
            sheet.append(Score(side, f"Photograph of target {name}", FOR_A_PHOTOGRAPH, "C13"))
        if side in state.sector_points:
            sheet.append(Score(side, "Held the sector", state.sector_points[side], "C13"))
    return sheet


def outcome(config: GameConfig, state: State) -> Outcome:
    left = {plane.side for plane in state.planes.values() if plane.status == "left"}
    fled = [
        side
        for side in left
        if not state.aloft(side) and state.aloft(enemy_of(side)) and not delivered(state, side)
    ]
    return decide(points(score_sheet(config, state)), state.resigned, fled)
