"""R19: points, and who wins."""

from immelmann.core.rules import Outcome
from immelmann.core.scenario import enemy_of
from immelmann.core.scoring import FOR_A_BOX, Score, decide, losses, points
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import State


def score_sheet(config: GameConfig, state: State) -> list[Score]:
    sheet: list[Score] = []
    for plane in state.planes.values():
        card = config.cards[plane.id]
        if not card.is_aircraft:
            continue
        status = "home" if plane.status == "left" and plane.mission_done else plane.status
        boxes = min(plane.hits, card.ratings.max_damage) - config.start.planes[plane.id].hits
        sheet += losses(card.name, plane.side, boxes, config.parts.scale.points(FOR_A_BOX), status, "R19")
    for mission in {mission.kind: mission for mission in config.missions}.values():
        for side, earned in state.mission_points.get(mission.kind, {}).items():
            sheet.append(Score(side, mission.title, earned, mission.rule))
    return sheet


def outcome(config: GameConfig, state: State) -> Outcome:
    left = {plane.side for plane in state.planes.values() if plane.status == "left"}
    left -= {plane.side for plane in state.planes.values() if plane.mission_done}
    fled = [side for side in left if not state.aloft(side) and state.aloft(enemy_of(side))]
    return decide(points(score_sheet(config, state)), state.resigned, fled)
