"""Scores a game from a real table by H6, and credits its kills by K2."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from immelmann.core.credit import CreditRule, Hits
from immelmann.core.dice import Dice
from immelmann.core.errors import InputError, unknown
from immelmann.core.report import Kill
from immelmann.core.scoring import Score
from immelmann.core.state import BaseState
from immelmann.core.table_games import Config, TableFacts, TableScorer, Way
from immelmann.rules.patrol.damage import section_name
from immelmann.rules.patrol.gunnery import LocatedHits
from immelmann.rules.patrol.ratings import SECTIONS
from immelmann.rules.patrol.report import PILOT, Cause, credit_for_cause
from immelmann.rules.patrol.state import Attack, Plane
from immelmann.rules.patrol.variants import indy_scoring

_OF_THE_CRITICAL = "The turn of the critical", "The section that took the critical"


class IndyTableScorer(TableScorer):
    """A hit on the pilot is entered as one more section. It scores nothing, but may share a kill."""

    variants = (indy_scoring.ABOUT.name,)
    note = (
        "Enter a hit on the pilot as well as the hit on the section that gave the chance. "
        "Leave out the extra hits of a critical, which score nothing."
    )
    sections = {each: section_name(each).capitalize() for each in (*SECTIONS, PILOT)}  # noqa: RUF012
    ways = {  # noqa: RUF012
        "flying": Way("Still flying at the end", "flying"),
        "left": Way("Escaped", "left", "The turn in which he declared it, or left the box"),
        "left-wounded": Way("Escaped because of a grave wound", "left", "The turn of the wound"),
        "down": Way("Shot down", "down", "The fatal turn", "The fatal section"),
        "glided": Way("Lost power, and glided down", "down", *_OF_THE_CRITICAL),
        "crashed": Way("Fell out of control, and crashed", "down", *_OF_THE_CRITICAL),
        "other": Way("Collided, or gave up", "down"),
    }

    def check(self, config: Config, facts: TableFacts) -> None:
        super().check(config, facts)
        for aircraft, ending in facts.endings.items():
            name, hits = config.name(aircraft), facts.hits_on(aircraft)
            if not self.ways[ending.way].sections:
                continue
            for section in ending.sections:
                if section not in self.sections:
                    raise InputError(f"{name}: {unknown('section', section, self.sections)}")
                if not any((each.turn, each.section) == (ending.turn, section) for each in hits):
                    raise InputError(
                        f"{name} has no hit on the {section_name(section)} in turn {ending.turn}"
                    )
            last = max(each.turn for each in facts.hits if aircraft in (each.firer, each.target))
            if ending.way == "down" and last != ending.turn:
                raise InputError(f"{name} was shot down in turn {ending.turn}, but has hits in turn {last}")

    def state(self, config: Config, facts: TableFacts, fates: Mapping[str, str]) -> BaseState[Plane]:
        state = super().state(config, facts, fates)
        planes = {each: _as_it_ended(plane, facts, fates[each]) for each, plane in state.planes.items()}
        return replace(state, planes=planes)

    def sheet(self, config: Config, state: BaseState[Plane]) -> list[Score]:
        return config.parts.scoring.sheet(config, state)

    def kill(self, victim: str, facts: TableFacts, rule: CreditRule, dice: Dice) -> Kill | None:
        ending, cause = facts.endings[victim], None
        if self.ways[ending.way].sections and ending.turn:
            cause = Cause(ending.turn, list(ending.sections))
        return credit_for_cause(facts.hits_on(victim), cause, rule, dice)


def _located(hits: list[Hits], turn: int | None) -> list[LocatedHits]:
    """Return one turn's hits on an aircraft as the referee has them once their dice are rolled."""
    return [
        LocatedHits(Attack(each.firer, each.hits, 0), frozenset([each.section]), 0)
        for each in hits
        if each.turn == turn
    ]


def _as_it_ended(plane: Plane, facts: TableFacts, fate: str) -> Plane:
    """Return an aircraft with all that H6 reads of it."""
    ending, hits = facts.endings[plane.id], facts.hits_on(plane.id)
    scored: Counter[str] = Counter()
    for each in facts.hits:
        if each.firer == plane.id and each.section != PILOT:
            scored[each.target] += each.hits
    turns = {e.firer: tuple(other.turn for other in hits if other.firer == e.firer) for e in hits}
    sheet = indy_scoring.HIT_IN.put(plane.sheet, turns)
    credit = indy_scoring.credit_for(ending.sections, _located(hits, ending.turn))
    if ending.way == "down":
        sheet = replace(sheet, killers=credit.killers)
    elif ending.way == "glided":
        sheet = indy_scoring.GLIDE_CREDIT.put(sheet, credit)
    elif ending.way == "crashed":
        sheet = indy_scoring.CRASH_CREDIT.put(sheet, credit)
    elif plane.status == "left":
        sheet = replace(sheet, escaping_since=ending.turn or 0)
        sheet = indy_scoring.FLED_WOUNDED.put(sheet, ending.way == "left-wounded")
    last_turn = hits[-1].turn if hits else 0
    return replace(
        plane,
        sheet=sheet,
        hits=sum(each.hits for each in hits if each.section != PILOT),
        scored=dict(scored),
        last_blows=tuple(each.attack for each in _located(hits, last_turn)),
        last_hit_turn=last_turn,
        fate=fate,
    )
