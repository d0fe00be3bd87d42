"""P13-P15: where hits fall, wounds and criticals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from immelmann.core import squares
from immelmann.core.charts import Chart
from immelmann.core.words import count
from immelmann.rules.patrol.fight import Play
from immelmann.rules.patrol.gunnery import Volley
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

    def locate(self, play: Play, aim: Aim, volley: Volley, hits: int) -> Strike:
        firer, target, name = aim.firer, aim.target, play.fight.name(aim.target.id)
        dice = [play.dice.roll() for _ in range(hits)]
        cells = [self.locations.row(str(die))[volley.angle].partition(" ") for die in dice]
        nearer = "right" if 0 < squares.bearing(target.at, target.facing, firer.at) < 180 else "left"
        fell = Counter(nearer if section == "nearer" else section for section, _, _ in cells)
        plane = play.state.planes[target.id]
        play.change(target.id, hits=plane.hits + hits)
        play.note(target.id, sections=dict(Counter(plane.sheet.sections) + fell))
        play.tell(
            "damage",
            "P13",
            f"{name} has taken {count(plane.hits + hits, 'hit')}.",
            target.id,
            hits=hits,
            total=plane.hits + hits,
        )
        places = ", ".join(f"{fell[each]} in the {section_name(each)}" for each in SECTIONS if fell[each])
        play.confide(
            "location", "P13", f"{name} is hit: {places}.", target.id, dice=dice, sections=dict(fell)
        )
        pilot_hits = self._roll_crew(play, aim, [mark for _, _, mark in cells if mark])
        return Strike(Blow(firer.id, hits, volley.range), frozenset(fell), pilot_hits)

    def _roll_crew(self, play: Play, aim: Aim, marks: list[str]) -> int:
        firer, target, name = aim.firer.id, aim.target.id, play.fight.name(aim.target.id)
        if chances := len(marks) - marks.count("o"):
            text = f"{play.fight.name(firer)} has {count(chances, 'chance')} at {name}'s pilot."
            play.confide("chances", "P13", text, firer, to=(firer, target), chances=chances)
        side = tuple(each.id for each in play.state.planes.values() if each.side == aim.firer.side)
        pilot_hits = 0
        for mark in marks:
            if mark == "o" and (not play.fight.cards[target].two_seater or aim.target.sheet.observer_out):
                continue
            dice = [play.dice.roll() for _ in range(1 if mark == "!" else 2)]
            hit, man = sum(dice) <= 2, "observer" if mark == "o" else "pilot"
            needed = "1-2" if mark == "!" else "double ones"
            thrown = "+".join(map(str, dice))
            text = f"{name}'s {man} is {'hit' if hit else 'missed'}: {thrown}, needing {needed}."
            play.confide(
                "crew", "P13", text, target, to=() if mark == "o" else side, dice=dice, man=man, hit=hit
            )
            if hit and mark == "o":
                play.note(target, observer_out=True)
            pilot_hits += hit and mark != "o"
        return pilot_hits

    def settle(self, play: Play, aircraft: str, strikes: Sequence[Strike]) -> None:
        """Once all shots are rolled: the wound, the criticals, and whether it falls."""
        play.change(aircraft, last_blows=tuple(each.blow for each in strikes), last_hit_turn=play.state.turn)
        if pilot_hits := sum(each.pilot_hits for each in strikes):
            self.wound(play, aircraft, pilot_hits)
        struck = [section for section in SECTIONS if any(section in each.sections for each in strikes)]
        effects = {section: self.critical(play, aircraft, section) for section in struck}
        sheet, profile = play.state.planes[aircraft].sheet, play.fight.cards[aircraft].ratings.profile
        destroyed = [each for each in struck if sheet.sections[each] >= profile[SECTIONS.index(each)]]
        fatal = {*destroyed, *(each for each in struck if effects[each] in _KILLING)}
        dead = sheet.pilot == "dead"
        if not (fatal or dead):
            return _show(play, aircraft, set(effects.values()))
        killers = (each.blow.firer for each in strikes if each.sections & fatal or (dead and each.pilot_hits))
        play.note(aircraft, killers=tuple(dict.fromkeys(killers)))
        for section in destroyed:
            text = f"{play.fight.name(aircraft)}'s {section_name(section)} is shot away."
            play.confide("destroyed", "P13", text, aircraft, section=section)
        return play.down(aircraft, "P13", "is shot down")

    def wound(self, play: Play, aircraft: str, hits: int) -> None:
        """P14"""
        die, sheet = play.dice.roll(), play.state.planes[aircraft].sheet
        fresh = min(3, (die + hits - 1) // 2)  # light is 1, grave 2 and mortal 3
        total = fresh + (2 if sheet.pilot == "grave" else sheet.light_wounds)
        pilot = "dead" if total > 2 else "grave" if total == 2 else "fit"
        play.note(aircraft, pilot=pilot, light_wounds=sheet.light_wounds + (fresh == 1))
        if pilot == "grave" and not sheet.escaping_since:
            play.note(aircraft, escaping_since=play.state.turn)
        result = (
            ("lightly wounded", "gravely wounded", "killed")[min(3, total) - 1] if fresh else "only grazed"
        )
        text = f"{play.fight.name(aircraft)}'s pilot is {result}: {die} + {hits} = {die + hits}."
        play.confide("wound", "P14", text, aircraft, dice=[die], result=result)

    def critical(self, play: Play, aircraft: str, section: str) -> str | None:
        """P15"""
        sheet, name = play.state.planes[aircraft].sheet, play.fight.name(aircraft)
        chance = min(
            100, 15 * sheet.sections[section] if section == "engine" else 5 * (sheet.sections[section] - 1)
        )
        if not chance:
            return None
        roll, place = play.dice.roll(100), f"{name}'s {section_name(section)}"
        if roll > chance:
            play.confide(
                "check", "P15", f"{place} takes no critical: {roll}, against {chance}%.", aircraft, roll=roll
            )
            return None
        die = play.dice.roll()
        column = "wings" if section in WINGS else "rear and tail" if section in ("rear", "tail") else section
        effect = self.criticals.row(str(die))[column]
        play.note(aircraft, criticals=(*sheet.criticals, effect))
        if effect == "more hits":
            play.note(aircraft, sections=sheet.sections | {section: sheet.sections[section] + MORE_HITS})
        elif effect == "gun lost":
            _lose_a_gun(play, aircraft)
        text = f"{place} takes a critical ({roll}, against {chance}%), and on a {die} {EFFECTS[effect]}."
        play.confide("critical", "P15", text, aircraft, dice=[die], roll=roll, section=section, effect=effect)
        return effect


def _lose_a_gun(play: Play, aircraft: str) -> None:
    sheet = play.state.planes[aircraft].sheet
    for gun, barrels in play.fight.cards[aircraft].barrels.items():
        if gun != "rear" and (left := barrels - sheet.lost.get(gun, 0)):
            jammed = {each: min(n, left - 1) if each == gun else n for each, n in sheet.jammed.items()}
            lost = sheet.lost | {gun: barrels - left + 1}
            return play.note(aircraft, lost=lost, jammed={each: n for each, n in jammed.items() if n})
    return None


def _show(play: Play, aircraft: str, effects: set[str | None]) -> None:
    """What everyone can see of this turn's criticals."""
    plane, name = play.state.planes[aircraft], play.fight.name(aircraft)
    if effects & {"power", "misfires"} and not plane.smoke:
        play.change(aircraft, smoke=True)
        play.tell("smoke", "P15", f"{name} trails smoke.", aircraft)
    too_weak = "power" in effects and play.fight.limits(plane).top[band(plane.altitude)] < SLOWEST
    if plane.status == "flying" and (too_weak or effects & {"stops", "tank holed"}):
        play.change(aircraft, status="gliding", escaping=False)
        play.tell("glide", "P15", f"{name} has lost its power, and must glide.", aircraft)
    if "out of control" in effects:
        play.change(aircraft, out_of_control=True)
        play.tell("control", "P15", f"{name} is out of control.", aircraft)
