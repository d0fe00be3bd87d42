"""K2: the facts of a finished game, read from its log. The game itself has rolled the fates, by P17."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from immelmann.core.credit import CreditRule, Hits, credit_kill
from immelmann.core.dice import Dice, LoggedRoll
from immelmann.core.events import Event
from immelmann.core.fates import Ending, Fall, Ground
from immelmann.core.report import BaseReporter, Kill, about
from immelmann.core.words import listed
from immelmann.rules.patrol.damage import KILLING, section_name
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import SECTIONS
from immelmann.rules.patrol.state import Plane

PILOT = "pilot"  # For credit, the man counts as one more section.


class Cause(NamedTuple):
    """The fatal turn, and the fatal sections."""

    turn: int
    sections: list[str]


def hits_on(victim: Plane, log: Sequence[Event]) -> Iterator[Hits]:
    """Yield the hits on an aircraft and on its pilot. Each is logged after the shot that scored it."""
    firer = None
    for event in log:
        if event.kind == "shot":
            firer = event.aircraft
        elif firer and event.aircraft == victim.id:
            if event.kind == "location":
                for section, hits in event.data["sections"].items():
                    yield Hits(event.turn, firer, section, hits)
            elif event.kind == "crew" and event.data["man"] == PILOT and event.data["hit"]:
                yield Hits(event.turn, firer, PILOT, 1)


def _criticals(victim: Plane, log: Sequence[Event], turn: int, effects: Collection[str]) -> list[str]:
    """Return the sections that took a critical with one of these effects in this turn."""
    criticals = (event.data for event in about(log, victim.id, "critical") if event.turn == turn)
    return [critical["section"] for critical in criticals if critical["effect"] in effects]


def cause_of_loss(victim: Plane, log: Sequence[Event]) -> Cause | None:
    """Return what destroyed an aircraft, or else the critical that made it crash or glide, if any did."""
    turn = victim.last_hit_turn
    fatal = [event.data["section"] for event in about(log, victim.id, "destroyed")]
    fatal += _criticals(victim, log, turn, KILLING)
    if victim.sheet.pilot == "dead":
        fatal.append(PILOT)
    if fatal:
        return Cause(turn, fatal)
    if not victim.landed:
        for crash in (event for event in about(log, victim.id, "down") if event.rule == "P15"):
            if fatal := _criticals(victim, log, crash.turn - 1, ["out of control"]):
                return Cause(crash.turn - 1, fatal)
    for glide in about(log, victim.id, "glide"):
        stopped = _criticals(victim, log, glide.turn, ["stops", "tank holed"])
        return Cause(glide.turn, stopped or _criticals(victim, log, glide.turn, ["power"]))
    return None


def credit_for_cause(hits: Sequence[Hits], cause: Cause | None, rule: CreditRule, dice: Dice) -> Kill | None:
    """Return who has the kill of an aircraft that took these hits, or None if nobody has a claim."""
    if cause:
        places = [section_name(each) for each in (*SECTIONS, PILOT) if each in cause.sections]
        reason = f"the most hits on the {listed(places)}"
    else:
        # It collided, or its pilot gave up, so the fatal turn is the last in which it was hit.
        cause = Cause(max((each.turn for each in hits), default=0), list(SECTIONS))
        hits, reason = (
            [each for each in hits if each.turn == cause.turn],
            "the most hits when it was last hit",
        )
    credit = credit_kill(hits, cause.turn, cause.sections, dice, rule)
    if not credit:
        return None
    return Kill(credit, "a hit in the fatal turn" if rule == "lots" else reason)


def _fate_rolls(event: Event) -> Iterator[LoggedRoll]:
    if "roll" in event.data:
        yield LoggedRoll(event.rule, event.text, event.data["roll"], 100)
    for die in event.data.get("dice", ()):
        yield LoggedRoll(event.rule, event.text, die)


class Reporter(BaseReporter[GameConfig, Plane]):
    """Credits each kill by the sections, which the points of P17 take no account of."""

    def kill(
        self, config: GameConfig, victim: Plane, log: Sequence[Event], rule: CreditRule, dice: Dice
    ) -> Kill | None:
        kill = credit_for_cause(list(hits_on(victim, log)), cause_of_loss(victim, log), rule, dice)
        scorer = config.parts.scoring.killer(victim)
        if kill and scorer and scorer != kill.credit.killer:
            return Kill(kill.credit, f"{kill.reason}, though the points went to {config.name(scorer)}")
        return kill

    def has_observer(self, config: GameConfig, aircraft: str) -> bool:
        return config.cards[aircraft].two_seater

    def observer_in_the_air(self, plane: Plane) -> Ending:
        return Ending("flying", wounded=plane.sheet.observer_out)

    def pilot_is_wounded(self, plane: Plane) -> bool:
        return plane.sheet.light_wounds > 0 or plane.sheet.pilot == "grave"

    def fall(self, plane: Plane, log: Sequence[Event]) -> Fall:
        if plane.sheet.pilot == "dead":
            return "killed"
        return "landed" if plane.landed else "crashed"

    def ground(self, config: GameConfig, plane: Plane) -> Ground:
        return config.over

    def ending_in_the_log(self, plane: Plane, log: Sequence[Event]) -> Ending | None:
        if plane.fate is None:
            return None
        rolls = tuple(roll for event in about(log, plane.id, "fate") for roll in _fate_rolls(event))
        wounded = plane.fate != "dead" and (self.pilot_is_wounded(plane) or not plane.landed)
        return Ending(plane.fate, wounded, rolls)
