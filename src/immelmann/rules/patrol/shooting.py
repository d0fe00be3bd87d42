"""P11-P13: rolling a turn's fire, in order of movement."""

from collections import defaultdict
from typing import NamedTuple

from immelmann.core.words import count
from immelmann.rules.patrol import going_home, targets
from immelmann.rules.patrol.damage import Strike
from immelmann.rules.patrol.gunnery import DRUM, Volley, after_jamming
from immelmann.rules.patrol.parts import Transition
from immelmann.rules.patrol.ratings import GUNS, Gun
from immelmann.rules.patrol.targets import Aim

UNJAMS = 25
RELOADS_ON = 3
HEAD_ON_PASS = 200


class Deed(NamedTuple):
    """What one man does with a turn's fire."""

    verb: str
    thing: str  # a target, or a gun
    burst: str = ""
    aim: Aim | None = None
    longest: bool = False

    @property
    def by_pilot(self) -> bool:
        return self.verb != "rear" if self.aim else self.thing != "rear"


def resolve(transition: Transition, deeds: dict[str, list[Deed]]) -> None:
    before = transition.state
    strikes: dict[str, list[Strike]] = defaultdict(list)
    passes = set()
    for plane in before.aloft():
        transition.note(plane.id, heat={})
        transition.change(plane.id, out_of_control=False, head_on=None)
    for aircraft, deed in ((each, deed) for each in deeds for deed in deeds[each]):
        volley = deed.aim and targets.volley(transition.config, before, deed.aim, deed.burst)
        if not (deed.aim and volley):
            _chore(transition, aircraft, deed)
            continue
        if deed.by_pilot:
            transition.change(aircraft, target=deed.thing)
            if volley.angle == "head-on" and volley.range <= HEAD_ON_PASS:
                passes.add((aircraft, deed.thing))
        if hits := _fire(transition, deed.aim, volley):
            strikes[deed.thing].append(
                transition.config.parts.damage.locate(transition, deed.aim, volley, hits)
            )
    for aircraft in filter(strikes.__contains__, before.planes):
        transition.config.parts.damage.settle(transition, aircraft, strikes[aircraft])
    for aircraft, other in sorted(passes):
        if (other, aircraft) in passes and all(
            transition.state.planes[each].in_hand for each in (aircraft, other)
        ):
            transition.change(aircraft, head_on=other)
    shots = [(aircraft, deed.thing) for aircraft in deeds for deed in deeds[aircraft] if deed.aim]
    fallen = {plane.id for plane in before.aloft() if plane.out_of_control}
    going_home.escapes(transition, {firer for firer, _ in shots}, {target for _, target in shots} | fallen)


def _fire(transition: Transition, aim: Aim, volley: Volley) -> int:
    firer, target, name = aim.firer.id, aim.target.id, transition.name(aim.firer.id)
    silenced = _spend_and_jam(transition, aim, volley)
    die = transition.dice.roll()
    rolls = [(shot, transition.dice.roll()) for shot in volley.shots] if die <= volley.hits_on else []
    scored = [
        after_jamming(shot.by_die[face - 1], volley.burst) if shot.gun in silenced else shot.by_die[face - 1]
        for shot, face in rolls
    ]
    extra = volley.extra if any(scored) else 0
    hits = sum(scored) + extra
    gun = next(each for each in aim.station.guns if each in transition.config.cards[firer].barrels)
    who = {"fire": f"{name} fires on", "rear": f"{name}'s observer fires on"}.get(
        aim.station.name, f"{name} rakes"
    )
    result = (
        (count(hits, "hit") + ", one for point blank" * extra) if hits else "no hits" if rolls else "a miss"
    )
    attack = f"{volley.range} ft, {volley.angle}: {die}, needing {volley.hits_on} or less"
    transition.log(
        "shot",
        "P11",
        f"{who} {transition.name(target)} at {attack}: {result}.",
        firer,
        firer=firer,
        target=target,
        gun=gun,
        range=volley.range,
        angle=volley.angle,
        modifier=sum(shift.value for shift in volley.shifts),
        dice=[die],
        hits=hits,
    )
    for (shot, face), each in zip(rolls, scored, strict=True):
        shifts = "".join(f", {shift.value:+} {shift.name}" for shift in volley.shifts)
        column = f", {volley.burst} burst{shifts}, column {shot.column}" if shot.column else ""
        text = f"{name}'s {shot.gun} gun{column}: {face} gives {count(each, 'hit')}."
        transition.confide(
            "hits", "P11", text, firer, gun=shot.gun, column=shot.column, dice=[face], hits=each
        )
    plane = transition.state.planes[firer]
    tally = plane.scored | ({target: plane.scored.get(target, 0) + hits} if hits else {})
    transition.change(firer, has_fired=True, scored=tally)
    return hits


def _spend_and_jam(transition: Transition, aim: Aim, volley: Volley) -> set[Gun]:
    """Gives the guns of which every barrel jammed."""
    firer, silenced = aim.firer.id, set()
    for gun, barrels, chance in volley.guns:
        rolls = [transition.dice.roll(100) for _ in range(barrels if chance else 0)]
        jams, sheet = sum(roll <= chance for roll in rolls), transition.state.planes[firer].sheet
        transition.note(
            firer,
            ammo=sheet.ammo | {gun: sheet.ammo[gun] - transition.config.parts.gunnery.bursts[volley.burst]},
            heat=sheet.heat
            | ({} if volley.burst == "short" else {gun: aim.firer.sheet.heat.get(gun, 0) + 1}),
            jammed=sheet.jammed | ({gun: sheet.jammed.get(gun, 0) + jams} if jams else {}),
        )
        if rolls:
            result = (
                "no jam"
                if not jams
                else "it jams"
                if barrels == 1
                else "both jam"
                if jams > 1
                else "one jams"
            )
            guns = f"{transition.name(firer)}'s {gun} gun{'s' * (barrels > 1)}"
            text = f"{guns}, {chance}% to jam: {' and '.join(map(str, rolls))}, so {result}."
            transition.confide("jam", "P12", text, firer, gun=gun, rolls=rolls, jammed=jams)
        if jams == barrels:
            silenced.add(gun)
    return silenced


def _chore(transition: Transition, aircraft: str, deed: Deed) -> None:
    gun = next(each for each in GUNS if each == deed.thing)
    sheet, name = transition.state.planes[aircraft].sheet, transition.name(aircraft)
    if deed.verb == "unjam":
        roll = transition.dice.roll(100)
        if done := roll <= UNJAMS:
            left = sheet.jammed | {gun: sheet.jammed[gun] - 1}
            transition.note(aircraft, jammed={each: barrels for each, barrels in left.items() if barrels})
        text = (
            f"{name} {'clears' if done else 'fails to clear'} a {gun} gun: {roll}, needing {UNJAMS} or less."
        )
    else:
        roll = transition.dice.roll()
        if done := roll <= RELOADS_ON:
            transition.note(
                aircraft, ammo=sheet.ammo | {gun: DRUM}, drums=sheet.drums | {gun: sheet.drums[gun] - 1}
            )
        verb = "changes" if done else "fumbles"
        text = f"{name} {verb} the {gun} gun's drum: {roll}, needing {RELOADS_ON} or less."
    transition.confide(deed.verb, "P12", text, aircraft, gun=gun, roll=roll, done=done)
