"""R19: points, and who wins."""

from typing import NamedTuple

from immelmann.core.protocol import Outcome
from immelmann.core.scenario import SIDE_NAMES, SIDES, Side, enemy_of
from immelmann.core.words import count
from immelmann.rules.richthofen.fight import Fight
from immelmann.rules.richthofen.state import State

FOR_A_BOX = 1
FOR_ONE_DOWN = 10
FOR_ONE_LEFT = 5


class Score(NamedTuple):
    side: Side
    reason: str
    points: float
    rule: str


def score_sheet(fight: Fight, state: State) -> list[Score]:
    sheet = []
    for plane in state.planes.values():
        side, card = enemy_of(plane.side), fight.cards[plane.id]
        boxes = min(plane.hits, card.ratings.max_damage) - fight.start.planes[plane.id].hits
        if boxes:
            sheet.append(
                Score(
                    side,
                    f"{card.name} lost {count(boxes, 'box', 'boxes')}",
                    fight.parts.scale.points(boxes * FOR_A_BOX),
                    "R19",
                )
            )
        if plane.status == "down":
            sheet.append(Score(side, f"{card.name} is down", FOR_ONE_DOWN, "R19"))
        elif plane.status == "left":
            sheet.append(Score(side, f"{card.name} left the fight", FOR_ONE_LEFT, "R19"))
    for mission in {mission.kind: mission for mission in fight.missions}.values():
        for side, earned in state.mission_points.get(mission.kind, {}).items():
            sheet.append(Score(side, mission.title, earned, mission.rule))
    return sheet


def points(sheet: list[Score]) -> dict[str, float]:
    return {side: sum(score.points for score in sheet if score.side == side) for side in SIDES}


def outcome(fight: Fight, state: State) -> Outcome:
    totals = points(score_sheet(fight, state))
    if state.resigned:
        winner = enemy_of(state.resigned)
        return Outcome(
            winner, totals, f"The {SIDE_NAMES[winner]} win: the {SIDE_NAMES[state.resigned]} resign."
        )
    loser, leader = sorted(SIDES, key=totals.__getitem__)
    tally = f"{count(totals[leader], 'point')} to {totals[loser]:g}"
    if totals[leader] == totals[loser]:
        return Outcome(None, totals, f"A draw, at {count(totals[leader], 'point')} each.")
    if _left_the_board(state, leader) and state.aloft(loser):
        return Outcome(None, totals, f"A draw: the {SIDE_NAMES[leader]} lead by {tally}, but left the board.")
    return Outcome(leader, totals, f"The {SIDE_NAMES[leader]} win, by {tally}.")


def _left_the_board(state: State, side: Side) -> bool:
    gone = any(plane.side == side and plane.status == "left" for plane in state.planes.values())
    return gone and not state.aloft(side)
