"""P13-P15: where hits fall, wounds and criticals."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from immelmann.core import squares
from immelmann.core.charts import Chart
from immelmann.core.data import Json
from immelmann.core.words import count, listed
from immelmann.rules.patrol.gunnery import Aim, LocatedHits, Volley
from immelmann.rules.patrol.parts import Transition
from immelmann.rules.patrol.ratings import SECTIONS, SLOWEST, band
from immelmann.rules.patrol.state import Attack

WINGS = ("left", "centre", "right")
MORE_HITS = 2
EFFECTS = {
    "explodes": "it explodes",
    "fire": "on fire",
    "stops": "it stops",
    "tank holed": "the tank is holed",
    "power": "smoking, top and turn speeds -10 mph",
    "misfires": "smoking, climb -50 ft",
    "out of control": "out of control",
    "more hits": f"{MORE_HITS} more hits",
    "turn": "turn speed -10 mph",
    "climb": "climb -50 ft",
    "dive": "dive -200 ft",
    "gun lost": "a gun is lost",
    "no fancy": "no more fancy maneuvers",
}
KILLING = ("explodes", "fire")


def criticals_column(section: str) -> str:
    """Return the column of the chart of criticals that a section is read in (P15)."""
    if section in WINGS:
        return "wings"
    return "rear and tail" if section in ("rear", "tail") else section


def section_name(section: str) -> str:
    if section in WINGS:
        return f"{section} wing"
    return f"{section} fuselage" if section in ("forward", "rear") else section


def _needed(mark: str, highest: int) -> str:
    """Return the log's words for the dice that hit a man."""
    if mark == "!":
        return f"1-{highest}"
    return "double ones" if highest == 1 else f"doubles up to {highest}"


@dataclass(frozen=True)
class Damage:
    """The part that says what hits do, by the charts of hit locations and of criticals."""

    locations: Chart
    criticals: Chart

    def locate(self, transition: Transition, aim: Aim, volley: Volley, hits: int) -> LocatedHits:
        """Roll where each hit of a volley falls, and whether it hits a man (P13)."""
        firer, target, name = aim.firer, aim.target, transition.name(aim.target.id)
        dice = [transition.dice.roll() for _ in range(hits)]
        cells = [self.locations.row(str(die))[volley.angle].partition(" ") for die in dice]
        nearer = "right" if 0 < squares.bearing(target.at, target.facing, firer.at) < 180 else "left"
        fell = Counter(nearer if section == "nearer" else section for section, _, _ in cells)
        now = transition.state.planes[target.id]
        total = now.hits + hits
        transition.change(target.id, hits=total)
        transition.change_sheet(target.id, sections=dict(Counter(now.sheet.sections) + fell))
        text = f"{name} takes {count(hits, 'hit')}."
        if total > hits:
            text = f"{name} takes {count(hits, 'more hit')}, making {total}."
        transition.log("damage", "P13", text, target.id, hits=hits, total=total)
        places = listed([f"{section_name(each)} ({fell[each]})" for each in SECTIONS if fell[each]])
        text = f"{name} is hit in the {places}."
        detail = f"Rolled {', '.join(map(str, dice))} on the {volley.angle} column."
        transition.log_sheet(
            "location", "P13", text, target.id, detail=detail, dice=dice, sections=dict(fell)
        )
        pilot_hits = self.roll_for_crew(transition, aim, [mark for _, _, mark in cells if mark])
        return LocatedHits(Attack(firer.id, hits, volley.range), frozenset(fell), pilot_hits)

    def hits_crew_on(self, aim: Aim, mark: str) -> int:
        """Return the highest die that hits a man on a `!`, or the highest double on a `p` or an `o` (P13)."""
        return 2 if mark == "!" else 1

    def roll_for_crew(self, transition: Transition, aim: Aim, marks: list[str]) -> int:
        """Roll for each `!`, `p` and `o` that the hits fell on, and return the hits on the pilot (P13)."""
        firer, target = aim.firer.id, aim.target.id
        if chances := len(marks) - marks.count("o"):
            pilot = transition.config.crewman(target)
            text = f"{transition.name(firer)} has {count(chances, 'chance')} to hit {pilot}."
            transition.log_sheet("chances", "P13", text, firer, to=(firer, target), chances=chances)
        if not transition.config.cards[target].two_seater or aim.target.sheet.observer_out:
            marks = [mark for mark in marks if mark != "o"]
        side = tuple(each.id for each in transition.state.planes.values() if each.side == aim.firer.side)
        pilot_hits = 0
        for mark in marks:
            man, seen_by = ("observer", (target,)) if mark == "o" else ("pilot", side)
            dice = [transition.dice.roll() for _ in range(1 if mark == "!" else 2)]
            highest = self.hits_crew_on(aim, mark)
            hit, needed = len(set(dice)) == 1 and dice[0] <= highest, _needed(mark, highest)
            thrown = "+".join(map(str, dice))
            again = " again" if man == "pilot" and pilot_hits else ""
            who = transition.config.crewman(target, man)
            text = f"{who} is hit{again}." if hit else f"{who} has a near miss."
            detail = f"Rolled {thrown}, needed {needed}."
            transition.log_sheet(
                "crew", "P13", text, target, to=seen_by, detail=detail, dice=dice, man=man, hit=hit
            )
            if hit and man == "observer":
                transition.change_sheet(target, observer_out=True)
            elif hit:
                pilot_hits += 1
        return pilot_hits

    def settle(self, transition: Transition, aircraft: str, located: Sequence[LocatedHits]) -> None:
        """Once all shots are rolled, roll an aircraft's wound and criticals, and see whether it is down."""
        attacks = tuple(each.attack for each in located)
        transition.change(aircraft, last_blows=attacks, last_hit_turn=transition.state.turn)
        if pilot_hits := sum(each.pilot_hits for each in located):
            self.wound(transition, aircraft, pilot_hits)
        struck = [section for section in SECTIONS if any(section in each.sections for each in located)]
        effects = {section: self.critical(transition, aircraft, section) for section in struck}
        sheet, profile = transition.sheet(aircraft), transition.config.cards[aircraft].ratings.profile
        destroyed = [each for each in struck if sheet.sections[each] >= profile[SECTIONS.index(each)]]
        fatal = {*destroyed, *(each for each in struck if effects[each] in KILLING)}
        dead = sheet.pilot == "dead"
        if not (fatal or dead):
            self.show_effects(transition, aircraft, effects, located)
            return
        killers = (hit.attack.firer for hit in located if hit.sections & fatal or (dead and hit.pilot_hits))
        transition.change_sheet(aircraft, killers=tuple(dict.fromkeys(killers)))
        for section in destroyed:
            text = f"{transition.name(aircraft)}'s {section_name(section)} is shot away."
            transition.log_sheet("destroyed", "P13", text, aircraft, section=section)
        transition.down(aircraft, "P13", "is shot down")

    def show_effects(
        self,
        transition: Transition,
        aircraft: str,
        effects: Mapping[str, str | None],
        located: Sequence[LocatedHits],
    ) -> None:
        """Apply and log what everyone can see of this turn's criticals, which are given by section."""
        plane = transition.state.planes[aircraft]
        if {"power", "misfires"} & set(effects.values()) and not plane.smoke:
            transition.change(aircraft, smoke=True)
            transition.log("smoke", "P15", f"{transition.name(aircraft)} trails smoke.", aircraft)
        stopping = ["stops", "tank holed"]
        if transition.config.ratings(plane).top[band(plane.altitude)] < SLOWEST:
            stopping.append("power")
        if plane.status == "flying" and (stopped := [each for each in effects if effects[each] in stopping]):
            self.lose_power(transition, aircraft, stopped, located)
        if uncontrolled := [each for each in effects if effects[each] == "out of control"]:
            self.lose_control(transition, aircraft, uncontrolled, located)

    def lose_power(
        self, transition: Transition, aircraft: str, sections: Collection[str], located: Sequence[LocatedHits]
    ) -> None:
        """Make an aircraft glide, because of criticals in these sections."""
        transition.change(aircraft, status="gliding", escaping=False)
        text = f"{transition.name(aircraft)} loses power, and must glide."
        transition.log("glide", "P15", text, aircraft)

    def lose_control(
        self, transition: Transition, aircraft: str, sections: Collection[str], located: Sequence[LocatedHits]
    ) -> None:
        """Put an aircraft out of control for its next move, because of criticals in these sections."""
        transition.change(aircraft, out_of_control=True)
        transition.log("control", "P15", f"{transition.name(aircraft)} is out of control.", aircraft)

    def wound(self, transition: Transition, aircraft: str, hits: int) -> None:
        """Roll for a pilot who has been hit so many times in this turn (P14)."""
        die, sheet = transition.dice.roll(), transition.sheet(aircraft)
        wound = min(3, (die + hits - 1) // 2)  # A light wound counts 1, a grave one 2 and a mortal one 3.
        total = wound + (2 if sheet.pilot == "grave" else sheet.light_wounds)
        pilot = "dead" if total > 2 else "grave" if total == 2 else "fit"
        transition.change_sheet(aircraft, pilot=pilot, light_wounds=sheet.light_wounds + (wound == 1))
        if pilot == "grave" and not sheet.escaping_since:
            transition.change_sheet(aircraft, escaping_since=transition.state.turn)
        results = {"fit": "lightly wounded", "grave": "gravely wounded", "dead": "killed"}
        result = results[pilot] if wound else "only grazed"
        text = f"{transition.config.crewman(aircraft)} is {result}."
        detail = f"Rolled {die}, +{hits} for {count(hits, 'hit')} = {die + hits}."
        transition.log_sheet("wound", "P14", text, aircraft, detail=detail, dice=[die], result=result)

    def critical(self, transition: Transition, aircraft: str, section: str) -> str | None:
        """Check a section that was hit in this turn for a critical, and return its effect, if any (P15)."""
        sheet, name, place = transition.sheet(aircraft), transition.name(aircraft), section_name(section)
        hits = sheet.sections[section]
        chance = min(100, 15 * hits if section == "engine" else 5 * (hits - 1))
        if not chance:
            return None
        if (roll := transition.dice.roll(100)) > chance:
            text, detail = f"{name}'s {place} takes no critical.", f"{chance}% chance, rolled {roll}."
            transition.log_sheet("check", "P15", text, aircraft, detail=detail, roll=roll)
            return None
        die = transition.dice.roll()
        effect = self.criticals.row(str(die))[criticals_column(section)]
        transition.change_sheet(aircraft, criticals=(*sheet.criticals, effect))
        if effect == "more hits":
            transition.change_sheet(aircraft, sections=sheet.sections | {section: hits + MORE_HITS})
        elif effect == "gun lost":
            _lose_a_gun(transition, aircraft)
        text = f"{name} takes a critical. {place.capitalize()} hit: {EFFECTS[effect]}."
        detail = f"{chance}% chance, rolled {roll}. Then rolled {die} for the effect."
        data: Json = {"dice": [die], "roll": roll, "section": section, "effect": effect}
        transition.log_sheet("critical", "P15", text, aircraft, detail=detail, **data)
        return effect


def _lose_a_gun(transition: Transition, aircraft: str) -> None:
    """Take away one forward barrel, of a deck gun if any is left. No more can be jammed than remain."""
    sheet = transition.sheet(aircraft)
    for gun, barrels in transition.config.cards[aircraft].barrels.items():
        if gun != "rear" and (left := barrels - sheet.lost.get(gun, 0)):
            jammed = {each: min(n, left - 1) if each == gun else n for each, n in sheet.jammed.items()}
            lost = sheet.lost | {gun: barrels - left + 1}
            transition.change_sheet(aircraft, lost=lost, jammed={each: n for each, n in jammed.items() if n})
            return
