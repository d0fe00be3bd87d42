"""P17: points, and who wins."""

from collections.abc import Iterator

from immelmann.core.rules import Outcome
from immelmann.core.scenario import enemy_of
from immelmann.core.scoring import FOR_ONE_DOWN, FOR_ONE_LEFT, BaseScoring, Score, best_firer, decide
from immelmann.core.words import count
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.state import Plane, State


class Scoring(BaseScoring[GameConfig, State]):
    rule = "P17"
    for_a_hit = 1

    def killer(self, victim: Plane) -> str | None:
        blows = [(blow.firer, blow.hits, blow.range) for blow in victim.last_blows]
        return best_firer(blows) if blows else None

    def for_hits(self, config: GameConfig, state: State) -> Iterator[Score]:
        for plane in state.planes.values():
            for victim in filter(plane.scored.__contains__, state.planes):
                reason = f"{count(plane.scored[victim], 'hit')} on {config.name(victim)}"
                yield Score(plane.side, reason, plane.scored[victim] * self.for_a_hit, self.rule, plane.id)

    def sheet(self, config: GameConfig, state: State) -> list[Score]:
        sheet = list(self.for_hits(config, state))
        for plane in state.planes.values():
            name, scorers = config.name(plane.id), enemy_of(plane.side)
            if plane.status == "down" and (killer := self.killer(plane)):
                sheet.append(Score(scorers, f"Shot down {name}", FOR_ONE_DOWN, self.rule, killer))
            elif plane.status == "left":
                sheet.append(Score(scorers, f"{name} escaped", FOR_ONE_LEFT, self.rule))
        return sheet

    def pilot_points(self, state: State, sheet: list[Score]) -> dict[str, float]:
        return {each: sum(score.points for score in sheet if score.pilot == each) for each in state.planes}

    def outcome(self, config: GameConfig, state: State) -> Outcome:
        totals = self.side_points(state, self.sheet(config, state))
        return decide({side: as_number(total) for side, total in totals.items()}, state.resigned)


def as_number(exact: float) -> float:
    """Shares are added up as fractions, and only then given as JSON's numbers."""
    return int(exact) if exact == int(exact) else float(exact)
