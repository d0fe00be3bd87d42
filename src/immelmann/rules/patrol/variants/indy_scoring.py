"""H6: the tournament's points, for each pilot."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.errors import InputError, unknown
from immelmann.core.scenario import SIDES, Side
from immelmann.core.scoring import Score
from immelmann.core.slots import Slot
from immelmann.core.state import AircraftId
from immelmann.core.validation import convert
from immelmann.core.variants import Variant, wrap
from immelmann.rules.patrol.damage import Damage
from immelmann.rules.patrol.gunnery import LocatedHits
from immelmann.rules.patrol.movement import altitude_after_fall
from immelmann.rules.patrol.parts import GameConfig, Parts, Transition
from immelmann.rules.patrol.scoring import Scoring, for_sectors
from immelmann.rules.patrol.state import Fate, Plane, RecordSheet, State

T = TypeVar("T")


class Award(Struct, frozen=True):
    """Points that the game organiser gives a pilot, or takes from him, by his own judgement."""

    aircraft: AircraftId
    points: Annotated[float, Meta(ge=-100, le=100)] = 10
    reason: Annotated[str, Meta(max_length=200)] = "Forced an escape"


class Credit(Struct, frozen=True):
    """The pilots who hit an aircraft's fatal section in its fatal turn, and all who hit it in that turn."""

    killers: tuple[AircraftId, ...]
    firers: tuple[AircraftId, ...]


AWARDS: Slot[tuple[Award, ...]] = Slot("awards", tuple[Award, ...], (), on=State)

# The other slots are on the record sheet, so that H5 keeps them secret.
HIT_IN: Slot[dict[str, tuple[int, ...]]] = Slot(
    "hit_in", dict[AircraftId, tuple[int, ...]], {}, on=RecordSheet
)
"""This gives the turns in which each enemy has hit the aircraft."""

FLED_WOUNDED: Slot[bool] = Slot("fled_wounded", bool, False, on=RecordSheet)
"""A grave wound began its escape, which therefore followed that turn's hits."""

GLIDE_CREDIT: Slot[Credit | None] = Slot("glide_credit", Credit | None, None, on=RecordSheet)
"""This is the credit for the critical that made it glide."""

CRASH_CREDIT: Slot[Credit | None] = Slot("crash_credit", Credit | None, None, on=RecordSheet)
"""This is the credit for the critical that put it out of control too low to recover."""

ABOUT = Variant(
    "indy-scoring",
    "Tournament scoring",
    "Each pilot scores for hits, kills, assists, forced escapes and survival. The best average wins.",
    "The Indy Squadron",
    slots=(AWARDS, HIT_IN, FLED_WOUNDED, GLIDE_CREDIT, CRASH_CREDIT),
)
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
        reason += f" ({total} points, shared by {len(pilots)})"
    for pilot in pilots:
        yield Score(state.planes[pilot].side, reason, _share([total], len(pilots)), "H6", pilot)


def _note(transition: Transition, aircraft: str, slot: Slot[T], value: T) -> None:
    transition.change(aircraft, sheet=slot.put(transition.sheet(aircraft), value))


def _last_to_hit(victim: Plane) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.firer for each in victim.last_blows))


def _turns_hit(victim: Plane) -> dict[str, tuple[int, ...]]:
    """Return the turns in which each enemy has hit it. A stored game may know only of the last blows."""
    return HIT_IN.get(victim.sheet) or dict.fromkeys(_last_to_hit(victim), (victim.last_hit_turn,))


def credit_for(sections: Collection[str], located: Sequence[LocatedHits]) -> Credit:
    """Return the credit for one turn's hits, of which those on these sections were fatal."""
    killers = (each.attack.firer for each in located if not each.sections.isdisjoint(sections))
    return Credit(tuple(dict.fromkeys(killers)), tuple(dict.fromkeys(each.attack.firer for each in located)))


class CreditedDamage(Damage):
    """Notes who hit each aircraft and when, and whose hits began a glide or a fall to the ground."""

    def settle(self, transition: Transition, aircraft: str, located: Sequence[LocatedHits]) -> None:
        before = transition.state.planes[aircraft]
        super().settle(transition, aircraft, located)
        after, turns = transition.state.planes[aircraft], _turns_hit(before)
        now = {firer: (*turns.get(firer, ()), transition.state.turn) for firer in _last_to_hit(after)}
        _note(transition, aircraft, HIT_IN, turns | now)
        if after.sheet.escaping_since and not before.sheet.escaping_since:
            _note(transition, aircraft, FLED_WOUNDED, True)

    def lose_power(
        self, transition: Transition, aircraft: str, sections: Collection[str], located: Sequence[LocatedHits]
    ) -> None:
        super().lose_power(transition, aircraft, sections, located)
        _note(transition, aircraft, GLIDE_CREDIT, credit_for(sections, located))

    def lose_control(
        self, transition: Transition, aircraft: str, sections: Collection[str], located: Sequence[LocatedHits]
    ) -> None:
        super().lose_control(transition, aircraft, sections, located)
        if not altitude_after_fall(transition.config, transition.state.planes[aircraft]):
            _note(transition, aircraft, CRASH_CREDIT, credit_for(sections, located))


def _credit_for_kill(victim: Plane) -> Credit | None:
    """Return the credit for what destroyed an aircraft, or else for what made it crash or glide."""
    sheet = victim.sheet
    if sheet.killers:
        return Credit(sheet.killers, _last_to_hit(victim))
    if victim.landed:
        return GLIDE_CREDIT.get(sheet)
    return CRASH_CREDIT.get(sheet) or GLIDE_CREDIT.get(sheet)


def _for_kill(state: State, victim: Plane, name: str, points: int) -> Iterator[Score]:
    """Yield the shares of a kill, and the assists."""
    if credit := _credit_for_kill(victim):
        yield from _split(state, credit.killers, points, f"Kill: {name}")
        for pilot in credit.firers:
            if pilot not in credit.killers:
                yield from _split(state, [pilot], ASSIST, f"Assist: {name}")
    else:
        yield from _split(state, _last_to_hit(victim), points, f"Kill: {name}, as the last to hit it")


def _for_escape(state: State, victim: Plane, name: str) -> Iterator[Score]:
    """Yield the whole award for each pilot who hit an aircraft shortly before its escape began."""
    since = victim.sheet.escaping_since
    # An escape begins with a move, before that turn's fire, unless a wound begins it.
    wounded = FLED_WOUNDED.get(victim.sheet) or (victim.sheet.pilot == "grave" and not victim.escaping)
    last = since if wounded else since - 1
    for pilot, turns in _turns_hit(victim).items():
        if any(since - FORCED_WITHIN <= turn <= last for turn in turns):
            yield from _split(state, [pilot], FORCED_ESCAPE, f"Forced {name} to escape")


class TournamentScoring(Scoring):
    """Scores by H6 in place of P17. A side's points are its average for each starting pilot."""

    rule = "H6"
    for_a_hit = 2
    for_one_down = 30

    def killer(self, victim: Plane) -> None:
        """Name nobody in the log, since a kill may be shared."""

    def sheet(self, config: GameConfig, state: State) -> list[Score]:
        sheet = list(self.for_hits(config, state))
        # Who shares a kill would show where the hits fell, and a forced escape when a wound was taken.
        if not config.hides_sheets(state):
            for victim in state.planes.values():
                if victim.status == "down":
                    sheet += _for_kill(state, victim, config.name(victim.id), self.for_one_down)
                elif victim.status == "left":
                    sheet += _for_escape(state, victim, config.name(victim.id))
        for plane in state.planes.values():
            if plane.fate in SURVIVAL:
                sheet += _split(state, [plane.id], *SURVIVAL[plane.fate])
        for each in AWARDS.get(state):
            side, reason = state.planes[each.aircraft].side, f"The organiser's award: {each.reason}"
            sheet.append(Score(side, reason, _share([each.points]), "H6", each.aircraft))
        return sheet + for_sectors(state)

    def fled(self, state: State) -> Collection[Side]:
        """Return no side, since the higher average wins whoever has escaped."""
        return ()

    def terms(self, config: GameConfig) -> list[str]:
        return [
            f"A hit scores {self.for_a_hit}, a kill {self.for_one_down}, an assist {ASSIST}, "
            f"a forced escape {FORCED_ESCAPE}, and surviving up to {SURVIVAL['flying'][0]}.",
            "A side's points are its average for each pilot.",
        ]

    def pilot_points(self, state: State, sheet: list[Score]) -> dict[str, float]:
        return {each: _share(score.points for score in sheet if score.pilot == each) for each in state.planes}

    def side_points(self, state: State, sheet: list[Score]) -> dict[str, float]:
        pilots = Counter(plane.side for plane in state.planes.values())
        return {side: _share((s.points for s in sheet if s.side == side), pilots[side]) for side in SIDES}


def is_in_play(config: GameConfig) -> bool:
    return isinstance(config.parts.scoring, TournamentScoring)


def award(transition: Transition, details: Json) -> None:
    """Record an award by the game organiser."""
    given, awards = convert(details, Award), AWARDS.get(transition.state)
    if given.aircraft not in transition.state.planes:
        raise InputError(unknown("aircraft", given.aircraft, transition.state.planes))
    if len(awards) >= MOST_AWARDS:
        raise InputError(f"award: a game has at most {MOST_AWARDS}")
    transition.state = AWARDS.put(transition.state, (*awards, given))
    name = transition.name(given.aircraft)
    text = f"The game organiser awards {name} {given.points:+g} points: {given.reason}."
    transition.log("award", "H6", text, given.aircraft, points=given.points)


def apply(parts: Parts, charts: Charts) -> Parts:
    scoring, actions = wrap(parts.scoring, TournamentScoring), {**parts.actions, "award": award}
    damage, late_actions = wrap(parts.damage, CreditedDamage), (*parts.late_actions, "award")
    return replace(parts, damage=damage, scoring=scoring, actions=actions, late_actions=late_actions)
