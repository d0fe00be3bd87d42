"""Points, and who wins by them. The hex games score alike (R19, C13)."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from immelmann.core.rules import Outcome
from immelmann.core.scenario import SIDE_NAMES, SIDES, Side, enemy_of
from immelmann.core.words import count

FOR_A_BOX = 1
FOR_ONE_DOWN = 10
FOR_ONE_LEFT = 5


class Score(NamedTuple):
    side: Side
    reason: str
    points: float
    rule: str
    pilot: str | None = None


def losses(name: str, side: Side, boxes: int, each: float, status: str, rule: str) -> Iterator[Score]:
    """What the enemy scores for one aircraft of this side."""
    if boxes:
        yield Score(enemy_of(side), f"{name} lost {count(boxes, 'box', 'boxes')}", boxes * each, rule)
    if status == "down":
        yield Score(enemy_of(side), f"{name} is down", FOR_ONE_DOWN, rule)
    elif status == "left":
        yield Score(enemy_of(side), f"{name} left the fight", FOR_ONE_LEFT, rule)


def points(sheet: Iterable[Score]) -> dict[str, float]:
    totals: dict[str, float] = dict.fromkeys(SIDES, 0)
    for score in sheet:
        totals[score.side] += score.points
    return totals


def decide(totals: dict[str, float], resigned: Side | None, fled: Collection[Side] = ()) -> Outcome:
    """A side that has fled from an enemy still in the air can at best draw."""
    if resigned:
        winner = enemy_of(resigned)
        return Outcome(winner, totals, f"The {SIDE_NAMES[winner]} win: the {SIDE_NAMES[resigned]} resign.")
    loser, leader = sorted(SIDES, key=totals.__getitem__)
    tally = f"{count(round(totals[leader], 2), 'point')} to {round(totals[loser], 2):g}"
    if totals[leader] == totals[loser]:
        return Outcome(None, totals, f"A draw, at {count(round(totals[leader], 2), 'point')} each.")
    if leader in fled:
        return Outcome(None, totals, f"A draw: the {SIDE_NAMES[leader]} lead by {tally}, but left the board.")
    return Outcome(leader, totals, f"The {SIDE_NAMES[leader]} win, by {tally}.")


def best_firer(bursts: Sequence[tuple[str, int, int]]) -> str:
    """Of one phase's (firer, hits, range), the kill goes to the most hits, then the shortest range."""
    total: Counter[str] = Counter()
    for firer, hits, _ in bursts:
        total[firer] += hits
    return min(bursts, key=lambda burst: (-total[burst[0]], burst[2]))[0]
