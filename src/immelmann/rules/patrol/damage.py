"""P13-P15: where hits fall, wounds and criticals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from immelmann.core import squares
from immelmann.core.charts import Chart
from immelmann.core.words import count
from immelmann.rules.patrol.gunnery import Volley
from immelmann.rules.patrol.parts import Transition
from immelmann.rules.patrol.ratings import SECTIONS, SLOWEST, band
from immelmann.rules.patrol.state import Blow
from immelmann.rules.patrol.targets import Aim

WINGS = ("left", "centre", "right")
MORE_HITS = 2
EFFECTS = {
    "explodes": "the engine explodes",
    "fire": "it catches fire",
    "stops": "the engine stops",
    "tank holed": "the tank is holed",
    "power": "Top and Turn fall by 10 mph, and it smokes",
    "misfires": "Climb falls by 50 ft, and it smokes",
    "out of control": "it will fall out of control",
    "more hits": f"{MORE_HITS} more hits",
    "turn": "Turn falls by 10 mph",
    "climb": "Climb falls by 50 ft",
    "dive": "its dive falls by 200 ft",
    "gun lost": "a gun is lost",
    "no fancy": "it can fly no fancy maneuver",
}
_KILLING = ("explodes", "fire")


class Strike(NamedTuple):
    blow: Blow
    sections: frozenset[str]
    pilot_hits: int


def section_name(section: str) -> str:
    return (
        f"{section} wing"
        if section in WINGS
        else f"{section} fuselage"
        if section in SECTIONS[1:3]
        else section
    )


@dataclass(frozen=True)
class Damage:
    locations: Chart
    criticals: Chart

    def locate(self, transition: Transition, aim: Aim, volley: Volley, hits: int) -> Strike:
        firer, target, name = aim.firer, aim.target, transition.name(aim.target.id)
        dice = [transition.dice.roll() for _ in range(hits)]
        cells = [self.locations.row(str(die))[volley.angle].partition(" ") for die in dice]
        nearer = "right" if 0 < squares.bearing(target.at, target.facing, firer.at) < 180 else "left"
        fell = Counter(nearer if section == "nearer" else section for section, _, _ in cells)
        plane = transition.state.planes[target.id]
        transition.change(target.id, hits=plane.hits + hits)
        transition.note(target.id, sections=dict(Counter(plane.sheet.sections) + fell))
        transition.log(
            "damage",
            "P13",
            f"{name} has taken {count(plane.hits + hits, 'hit')}.",
            target.id,
            hits=hits,
            total=plane.hits + hits,
        )
        places = ", ".join(f"{fell[each]} in the {section_name(each)}" for each in SECTIONS if fell[each])
        transition.confide(
            "location", "P13", f"{name} is hit: {places}.", target.id, dice=dice, sections=dict(fell)
        )
        pilot_hits = self._roll_crew(transition, aim, [mark for _, _, mark in cells if mark])
        return Strike(Blow(firer.id, hits, volley.range), frozenset(fell), pilot_hits)

    def _roll_crew(self, transition: Transition, aim: Aim, marks: list[str]) -> int:
        firer, target, name = aim.firer.id, aim.target.id, transition.name(aim.target.id)
        if chances := len(marks) - marks.count("o"):
            text = f"{transition.name(firer)} has {count(chances, 'chance')} at {name}'s pilot."
            transition.confide("chances", "P13", text, firer, to=(firer, target), chances=chances)
        side = tuple(each.id for each in transition.state.planes.values() if each.side == aim.firer.side)
        pilot_hits = 0
        for mark in marks:
            if mark == "o" and (
                not transition.config.cards[target].two_seater or aim.target.sheet.observer_out
            ):
                continue
            dice = [transition.dice.roll() for _ in range(1 if mark == "!" else 2)]
            hit, man = sum(dice) <= 2, "observer" if mark == "o" else "pilot"
            needed = "1-2" if mark == "!" else "double ones"
            thrown = "+".join(map(str, dice))
            text = f"{name}'s {man} is {'hit' if hit else 'missed'}: {thrown}, needing {needed}."
            transition.confide(
                "crew", "P13", text, target, to=() if mark == "o" else side, dice=dice, man=man, hit=hit
            )
            if hit and mark == "o":
                transition.note(target, observer_out=True)
            pilot_hits += hit and mark != "o"
        return pilot_hits

    def settle(self, transition: Transition, aircraft: str, strikes: Sequence[Strike]) -> None:
        """Once all shots are rolled: the wound, the criticals, and whether it falls."""
        transition.change(
            aircraft, last_blows=tuple(each.blow for each in strikes), last_hit_turn=transition.state.turn
        )
        if pilot_hits := sum(each.pilot_hits for each in strikes):
            self.wound(transition, aircraft, pilot_hits)
        struck = [section for section in SECTIONS if any(section in each.sections for each in strikes)]
        effects = {section: self.critical(transition, aircraft, section) for section in struck}
        sheet, profile = (
            transition.state.planes[aircraft].sheet,
            transition.config.cards[aircraft].ratings.profile,
        )
        destroyed = [each for each in struck if sheet.sections[each] >= profile[SECTIONS.index(each)]]
        fatal = {*destroyed, *(each for each in struck if effects[each] in _KILLING)}
        dead = sheet.pilot == "dead"
        if not (fatal or dead):
            return _show(transition, aircraft, set(effects.values()))
        killers = (each.blow.firer for each in strikes if each.sections & fatal or (dead and each.pilot_hits))
        transition.note(aircraft, killers=tuple(dict.fromkeys(killers)))
        for section in destroyed:
            text = f"{transition.name(aircraft)}'s {section_name(section)} is shot away."
            transition.confide("destroyed", "P13", text, aircraft, section=section)
        return transition.down(aircraft, "P13", "is shot down")

    def wound(self, transition: Transition, aircraft: str, hits: int) -> None:
        """P14"""
        die, sheet = transition.dice.roll(), transition.state.planes[aircraft].sheet
        fresh = min(3, (die + hits - 1) // 2)  # light is 1, grave 2 and mortal 3
        total = fresh + (2 if sheet.pilot == "grave" else sheet.light_wounds)
        pilot = "dead" if total > 2 else "grave" if total == 2 else "fit"
        transition.note(aircraft, pilot=pilot, light_wounds=sheet.light_wounds + (fresh == 1))
        if pilot == "grave" and not sheet.escaping_since:
            transition.note(aircraft, escaping_since=transition.state.turn)
        result = (
            ("lightly wounded", "gravely wounded", "killed")[min(3, total) - 1] if fresh else "only grazed"
        )
        text = f"{transition.name(aircraft)}'s pilot is {result}: {die} + {hits} = {die + hits}."
        transition.confide("wound", "P14", text, aircraft, dice=[die], result=result)

    def critical(self, transition: Transition, aircraft: str, section: str) -> str | None:
        """P15"""
        sheet, name = transition.state.planes[aircraft].sheet, transition.name(aircraft)
        chance = min(
            100, 15 * sheet.sections[section] if section == "engine" else 5 * (sheet.sections[section] - 1)
        )
        if not chance:
            return None
        roll, place = transition.dice.roll(100), f"{name}'s {section_name(section)}"
        if roll > chance:
            transition.confide(
                "check", "P15", f"{place} takes no critical: {roll}, against {chance}%.", aircraft, roll=roll
            )
            return None
        die = transition.dice.roll()
        column = "wings" if section in WINGS else "rear and tail" if section in ("rear", "tail") else section
        effect = self.criticals.row(str(die))[column]
        transition.note(aircraft, criticals=(*sheet.criticals, effect))
        if effect == "more hits":
            transition.note(
                aircraft, sections=sheet.sections | {section: sheet.sections[section] + MORE_HITS}
            )
        elif effect == "gun lost":
            _lose_a_gun(transition, aircraft)
        text = f"{place} takes a critical ({roll}, against {chance}%), and on a {die} {EFFECTS[effect]}."
        transition.confide(
            "critical", "P15", text, aircraft, dice=[die], roll=roll, section=section, effect=effect
        )
        return effect


def _lose_a_gun(transition: Transition, aircraft: str) -> None:
    sheet = transition.state.planes[aircraft].sheet
    for gun, barrels in transition.config.cards[aircraft].barrels.items():
        if gun != "rear" and (left := barrels - sheet.lost.get(gun, 0)):
            jammed = {each: min(n, left - 1) if each == gun else n for each, n in sheet.jammed.items()}
            lost = sheet.lost | {gun: barrels - left + 1}
            return transition.note(aircraft, lost=lost, jammed={each: n for each, n in jammed.items() if n})
    return None


def _show(transition: Transition, aircraft: str, effects: set[str | None]) -> None:
    """What everyone can see of this turn's criticals."""
    plane, name = transition.state.planes[aircraft], transition.name(aircraft)
    if effects & {"power", "misfires"} and not plane.smoke:
        transition.change(aircraft, smoke=True)
        transition.log("smoke", "P15", f"{name} trails smoke.", aircraft)
    too_weak = "power" in effects and transition.config.limits(plane).top[band(plane.altitude)] < SLOWEST
    if plane.status == "flying" and (too_weak or effects & {"stops", "tank holed"}):
        transition.change(aircraft, status="gliding", escaping=False)
        transition.log("glide", "P15", f"{name} has lost its power, and must glide.", aircraft)
    if "out of control" in effects:
        transition.change(aircraft, out_of_control=True)
        transition.log("control", "P15", f"{name} is out of control.", aircraft)
