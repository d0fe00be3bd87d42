"""P17: escapes, landings and each pilot's fate."""

from collections.abc import Collection

from immelmann.rules.patrol.parts import Transition
from immelmann.rules.patrol.state import Fate, Plane

QUIET_TURNS = 3
TURNS_OUTSIDE = 2
LANDS_SAFELY = 75
LESS_IF_WOUNDED = 15
SURVIVES_BAD_LANDING = 70
SURVIVES_FALL = 5


def declare_escape(transition: Transition, aircraft: str) -> None:
    plane = transition.state.planes[aircraft]
    if not plane.escaping:
        transition.change(aircraft, escaping=True)
        transition.note(aircraft, escaping_since=plane.sheet.escaping_since or transition.state.turn)
        transition.log("escape", "P17", f"{transition.name(aircraft)} tries to escape.", aircraft)


def escapes(transition: Transition, fired: Collection[str], harried: Collection[str]) -> None:
    """At the end of a turn. The harried were fired on, or fell."""
    for plane in transition.state.aloft():
        name, since = transition.name(plane.id), plane.sheet.escaping_since
        if plane.id in fired:
            since = since if plane.sheet.pilot == "grave" else 0
            if plane.escaping:
                transition.log("escape", "P17", f"{name} has fired, which withdraws its escape.", plane.id)
            transition.change(plane.id, escaping=False)
        quiet = 0 < since < transition.state.turn and plane.id not in fired and plane.id not in harried
        quiet_turns = plane.sheet.quiet_turns + 1 if quiet and plane.in_hand else 0
        outside = plane.turns_outside + 1 if transition.config.outside(plane) else 0
        transition.note(plane.id, escaping_since=since, quiet_turns=quiet_turns)
        transition.change(plane.id, turns_outside=outside)
        if quiet_turns >= QUIET_TURNS:
            _leave(transition, plane.id, "P17", "escapes")
        elif outside >= TURNS_OUTSIDE and plane.in_hand:
            transition.note(plane.id, escaping_since=since or transition.state.turn - outside + 1)
            _leave(transition, plane.id, "P1", "has ended two turns outside the box, and so escapes")
        elif outside and plane.in_hand:
            transition.log(
                "outside", "P1", f"{name} is outside the box, and escapes if it stays out.", plane.id
            )


def _leave(transition: Transition, aircraft: str, rule: str, how: str) -> None:
    transition.change(aircraft, status="left")
    transition.log("left", rule, f"{transition.name(aircraft)} {how}.", aircraft)


def land(transition: Transition, aircraft: str) -> None:
    transition.change(aircraft, landed=True)
    transition.down(aircraft, "P15", "glides to the ground")


def roll_fates(transition: Transition) -> None:
    for plane in transition.state.aloft():
        if plane.status == "gliding":
            land(transition, plane.id)
    for plane in transition.state.planes.values():
        transition.change(plane.id, fate=_fate(transition, plane) if plane.status == "down" else "flying")


def tell_fate(transition: Transition, plane: Plane, story: str, rule: str = "P17") -> None:
    transition.log("fate", rule, f"{transition.name(plane.id)}'s pilot {story}.", plane.id)


def _chance(transition: Transition, plane: Plane, per_cent: int, good: str, bad: str) -> bool:
    roll = transition.dice.roll(100)
    tell_fate(transition, plane, f"{good if roll <= per_cent else bad}: {roll}, against {per_cent}%")
    return roll <= per_cent


def _survives(transition: Transition, plane: Plane) -> bool:
    if plane.sheet.pilot == "dead":
        tell_fate(transition, plane, "was killed in the air")
        return False
    if not plane.landed:
        return _chance(transition, plane, SURVIVES_FALL, "survives the fall", "does not survive the fall")
    wounded = plane.sheet.light_wounds > 0 or plane.sheet.pilot == "grave"
    return _chance(
        transition, plane, LANDS_SAFELY - LESS_IF_WOUNDED * wounded, "lands safely", "lands badly"
    ) or _chance(transition, plane, SURVIVES_BAD_LANDING, "walks away", "dies in the wreck")


def _fate(transition: Transition, plane: Plane) -> Fate:
    if not _survives(transition, plane):
        return "dead"
    ground, die = (
        transition.config.over,
        transition.dice.roll() if transition.config.over == "front" else None,
    )
    if die:
        ground = "allied" if die <= 3 else "german"
    lines = "his own" if ground == plane.side else "the enemy's"
    tell_fate(transition, plane, f"is down on {lines} side{f', on a {die}' if die else ''}")
    if ground == plane.side:
        return "home"
    return next(
        filter(None, (way(transition, plane) for way in transition.config.parts.ways_home)), "prisoner"
    )


def break_out(transition: Transition, plane: Plane) -> Fate | None:
    die = transition.dice.roll()
    tell_fate(
        transition, plane, f"is taken prisoner, and on a {die} {'escapes' if die == 1 else 'stays one'}"
    )
    return "home" if die == 1 else None
