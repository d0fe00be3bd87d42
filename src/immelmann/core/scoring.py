"""Points, and who wins by them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from immelmann.core.rules import Outcome
from immelmann.core.scenario import SIDE_NAMES, SIDES, Side, enemy_of
from immelmann.core.state import BasePlane, BaseState
from immelmann.core.words import count

FOR_A_BOX = 1
FOR_ONE_DOWN = 10
FOR_ONE_LEFT = 5

C = TypeVar("C")
S = TypeVar("S", bound=BaseState[Any])


class Score(NamedTuple):
    """One line of the score sheet. `pilot` is the aircraft that earned it, where pilots score."""

    side: Side
    reason: str
    points: float
    rule: str
    pilot: str | None = None


def points(sheet: Iterable[Score]) -> dict[str, float]:
    """Return each side's total."""
    totals: dict[str, float] = dict.fromkeys(SIDES, 0)
    for score in sheet:
        totals[score.side] += score.points
    return totals


def decide(totals: dict[str, float], resigned: Side | None, fled: Collection[Side] = ()) -> Outcome:
    """Return who has won. A side that has `fled` from an enemy still in the air can at best draw."""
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
    """Return who has the kill, given one phase's (firer, hits, range): most hits, then the shortest range."""
    total: Counter[str] = Counter()
    for firer, hits, _ in bursts:
        total[firer] += hits
    return min(bursts, key=lambda burst: (-total[burst[0]], burst[2]))[0]


class BaseScoring(Generic[C, S]):
    """The part that keeps the score. A game supplies `sheet`, and the `rule` that the result cites."""

    rule: str

    def sheet(self, config: C, state: S) -> list[Score]:
        """Return all that has been scored so far. Everyone sees it, so it must give no secret away."""
        raise NotImplementedError

    def losses(self, name: str, plane: BasePlane, boxes: int, each: float, home: bool) -> Iterator[Score]:
        """Yield what the enemy scores for an aircraft's lost boxes and its fate.

        `each` is the points for a box. An aircraft that left to take its mission `home` costs nothing for
        leaving.
        """
        scorer = enemy_of(plane.side)
        if boxes:
            yield Score(scorer, f"{name} lost {count(boxes, 'box', 'boxes')}", boxes * each, self.rule)
        if plane.status == "down":
            yield Score(scorer, f"{name} is down", FOR_ONE_DOWN, self.rule)
        elif plane.status == "left" and not home:
            yield Score(scorer, f"{name} left the fight", FOR_ONE_LEFT, self.rule)

    def killer(self, victim: Any) -> str | None:
        """Return the aircraft that the log credits with this kill, if any."""
        return None

    def may_leave(self, state: S, side: Side) -> bool:
        """Return whether this side can still win after leaving the sky to the enemy."""
        return False

    def side_points(self, state: S, sheet: list[Score]) -> dict[str, float]:
        return points(sheet)

    def pilot_points(self, state: S, sheet: list[Score]) -> dict[str, float]:
        """Return the points of each aircraft's pilot, in a game where pilots score."""
        return {}

    def outcome(self, config: C, state: S) -> Outcome:
        """Return the result of a game that is over."""
        left = {plane.side for plane in state.planes.values() if plane.status == "left"}
        gone = [side for side in left if not state.aloft(side) and state.aloft(enemy_of(side))]
        fled = [side for side in gone if not self.may_leave(state, side)]
        return decide(self.side_points(state, self.sheet(config, state)), state.resigned, fled)
