"""H6: the tournament's points, for each pilot."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.core.scenario import SIDES
from immelmann.core.scoring import Score
from immelmann.core.slots import Slot
from immelmann.core.validation import convert
from immelmann.core.variants import Variant, wrap
from immelmann.rules.patrol.parts import GameConfig, Parts, Transition
from immelmann.rules.patrol.scoring import Scoring
from immelmann.rules.patrol.state import Fate, Plane, State


class Award(Struct, frozen=True):
    """Points that the host gives a pilot, or takes from him, by his own judgement."""

    aircraft: str
    points: Annotated[float, Meta(ge=-100, le=100)] = 10
    reason: Annotated[str, Meta(max_length=200)] = "Forced an escape"


AWARDS: Slot[tuple[Award, ...]] = Slot("awards", tuple[Award, ...], (), on=State)
ABOUT = Variant(
    "indy-scoring",
    "Tournament scoring",
    "Each pilot scores for hits, kills, assists, forced escapes and survival. The best average wins.",
    "The Indy Squadron",
    slots=(AWARDS,),
)
KILL = 30
ASSIST = 6
FORCED_ESCAPE = 10
FORCED_WITHIN = 2  # A hit forces an escape that is declared within so many turns.
MOST_AWARDS = 100
SURVIVAL: dict[Fate | None, tuple[int, str]] = {
    "flying": (15, "Survived with his aircraft flying"),
    "home": (10, "Came down, and got home"),
    "prisoner": (5, "Survived as a prisoner"),
}


def _exact(points: float) -> float | Fraction:
    """Return the fraction that some points stand for. 840 is divisible by any number of pilots on a side."""
    return points if isinstance(points, int) else Fraction(points).limit_denominator(840)


def _share(points: Iterable[float], ways: int = 1) -> float:
    """Return the exact sum of some points, split so many ways. It is an int if it is whole."""
    total = sum(map(_exact, points))
    return int(total // ways) if total % ways == 0 else float(total / ways)


def _split(state: State, pilots: Sequence[str], total: int, reason: str) -> Iterator[Score]:
    """Yield an equal share of the total for each of these pilots."""
    if len(pilots) > 1:
        reason += f": {total} split {len(pilots)} ways"
    for pilot in pilots:
        yield Score(state.planes[pilot].side, reason, _share([total], len(pilots)), "H6", pilot)


def _for_loss(state: State, victim: Plane, name: str) -> Iterator[Score]:
    """Yield what is scored for an aircraft that is down, or was forced to escape."""
    killers, last_to_hit = victim.sheet.killers, list(dict.fromkeys(each.firer for each in victim.last_blows))
    if victim.status == "down" and killers:
        yield from _split(state, killers, KILL, f"Hit what brought {name} down")
        for pilot in last_to_hit:
            if pilot not in killers:
                yield from _split(state, [pilot], ASSIST, f"Assist: hit {name} elsewhere as it fell")
    elif victim.status == "down":
        yield from _split(state, last_to_hit, KILL, f"Last to hit {name}, which came down")
    elif victim.status == "left" and victim.last_hit_turn >= victim.sheet.escaping_since - FORCED_WITHIN:
        yield from _split(state, last_to_hit, FORCED_ESCAPE, f"Forced {name} to escape")


class TournamentScoring(Scoring):
    """Scores by H6 in place of P17. A side's points are its average for each starting pilot."""

    rule = "H6"
    for_a_hit = 2

    def killer(self, victim: Plane) -> None:
        """Name nobody in the log, since a kill may be shared."""

    def sheet(self, config: GameConfig, state: State) -> list[Score]:
        sheet = list(self.for_hits(config, state))
        # Who shares a kill would show where the hits fell, and a forced escape when a wound was taken.
        if not config.hides_sheets(state):
            for victim in state.planes.values():
                sheet += _for_loss(state, victim, config.name(victim.id))
        for plane in state.planes.values():
            if plane.fate in SURVIVAL:
                sheet += _split(state, [plane.id], *SURVIVAL[plane.fate])
        for each in AWARDS.get(state):
            side, reason = state.planes[each.aircraft].side, f"The host's award: {each.reason}"
            sheet.append(Score(side, reason, _share([each.points]), "H6", each.aircraft))
        return sheet

    def pilot_points(self, state: State, sheet: list[Score]) -> dict[str, float]:
        return {each: _share(score.points for score in sheet if score.pilot == each) for each in state.planes}

    def side_points(self, state: State, sheet: list[Score]) -> dict[str, float]:
        pilots = Counter(plane.side for plane in state.planes.values())
        return {side: _share((s.points for s in sheet if s.side == side), pilots[side]) for side in SIDES}


def award(transition: Transition, details: Json) -> None:
    """Record an award by the host."""
    given, awards = convert(details, Award), AWARDS.get(transition.state)
    if given.aircraft not in transition.state.planes:
        raise InputError(unknown("aircraft", given.aircraft, transition.state.planes))
    if len(awards) >= MOST_AWARDS:
        raise InputError(f"award: a game has at most {MOST_AWARDS}")
    transition.state = AWARDS.put(transition.state, (*awards, given))
    text = f"The host awards {transition.name(given.aircraft)} {given.points:+g} points: {given.reason}."
    transition.log("award", "H6", text, given.aircraft, points=given.points)


def apply(parts: Parts, charts: Charts) -> Parts:
    scoring, actions = wrap(parts.scoring, TournamentScoring), {**parts.actions, "award": award}
    return replace(parts, scoring=scoring, actions=actions, late_actions=(*parts.late_actions, "award"))
