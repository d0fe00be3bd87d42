"""H6: the tournament's points, for each pilot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import cast

from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.core.scoring import Score, points
from immelmann.core.validation import convert
from immelmann.core.variants import Variant
from immelmann.rules.patrol.parts import GameConfig, Parts, Transition
from immelmann.rules.patrol.scoring import Scoring
from immelmann.rules.patrol.state import Award, Fate, Plane, State

ABOUT = Variant(
    "indy-scoring",
    "Tournament scoring",
    "Each pilot scores for hits, kills, assists, forced escapes and survival. The best average wins.",
    "The Indy Squadron",
)
KILL = 30
ASSIST = 6
FORCED_ESCAPE = 10
FORCED_WITHIN = 2  # turns before it is declared
MOST_AWARDS = 100
SURVIVAL: dict[Fate | None, tuple[int, str]] = {
    "flying": (15, "Survived with his aircraft flying"),
    "home": (10, "Came down, and got home"),
    "prisoner": (5, "Survived as a prisoner"),
}


def _last_to_hit(victim: Plane) -> list[str]:
    return list(dict.fromkeys(blow.firer for blow in victim.last_blows))


def _shares(state: State, pilots: Sequence[str], total: int, reason: str) -> Iterator[Score]:
    for pilot in pilots:
        share = cast(float, Fraction(total, len(pilots)))
        split = f": {total} split {len(pilots)} ways" * (len(pilots) > 1)
        yield Score(state.planes[pilot].side, reason + split, share, "H6", pilot)


class TournamentScoring(Scoring):
    rule = "H6"
    for_a_hit = 2

    def killer(self, victim: Plane) -> None:
        return None

    def sheet(self, config: GameConfig, state: State) -> list[Score]:
        sheet = list(self.for_hits(config, state))
        # Who shares a kill shows where the hits fell, and a forced escape when a wound was taken.
        for victim in () if config.parts.secrecy.hides(state) else state.planes.values():
            sheet += self._for_loss(config, state, victim)
        for plane in state.planes.values():
            if plane.fate in SURVIVAL:
                sheet.append(
                    Score(plane.side, SURVIVAL[plane.fate][1], SURVIVAL[plane.fate][0], "H6", plane.id)
                )
        for award in state.awards:
            reason, exact = (
                f"The host's award: {award.reason}",
                cast(float, Fraction(award.points).limit_denominator(840)),
            )
            sheet.append(Score(state.planes[award.aircraft].side, reason, exact, "H6", award.aircraft))
        return sheet

    def _for_loss(self, config: GameConfig, state: State, victim: Plane) -> Iterator[Score]:
        name, killers = config.name(victim.id), victim.sheet.killers
        if victim.status == "down":
            reason = f"Hit what brought {name} down" if killers else f"Last to hit {name}, which came down"
            yield from _shares(state, killers or _last_to_hit(victim), KILL, reason)
            for pilot in _last_to_hit(victim) if killers else ():
                if pilot not in killers:
                    yield from _shares(state, [pilot], ASSIST, f"Assist: hit {name} elsewhere as it fell")
        elif victim.status == "left" and victim.last_hit_turn >= victim.sheet.escaping_since - FORCED_WITHIN:
            yield from _shares(state, _last_to_hit(victim), FORCED_ESCAPE, f"Forced {name} to escape")

    def side_points(self, state: State, sheet: list[Score]) -> dict[str, float]:
        sides: list[str] = [plane.side for plane in state.planes.values()]
        return {
            side: cast(float, Fraction(total) / sides.count(side)) for side, total in points(sheet).items()
        }


def award(transition: Transition, details: Json) -> None:
    given = convert(details, Award)
    if given.aircraft not in transition.state.planes:
        raise InputError(unknown("aircraft", given.aircraft, transition.state.planes))
    if len(transition.state.awards) >= MOST_AWARDS:
        raise InputError(f"award: a game has at most {MOST_AWARDS}")
    transition.update(awards=(*transition.state.awards, given))
    text = f"The host awards {transition.name(given.aircraft)} {given.points:+g} points: {given.reason}."
    transition.log("award", "H6", text, given.aircraft, points=given.points)


def apply(parts: Parts) -> Parts:
    return replace(
        parts,
        scoring=TournamentScoring(),
        actions={**parts.actions, "award": award},
        late_actions=(*parts.late_actions, "award"),
    )
