"""P17: escapes, landings and each pilot's fate."""

from collections.abc import Collection

from immelmann.rules.patrol.fight import Play
from immelmann.rules.patrol.state import Fate, Plane

QUIET_TURNS = 3
TURNS_OUTSIDE = 2
LANDS_SAFELY = 75
LESS_IF_WOUNDED = 15
SURVIVES_BAD_LANDING = 70
SURVIVES_FALL = 5


def declare_escape(play: Play, aircraft: str) -> None:
    plane = play.state.planes[aircraft]
    if not plane.escaping:
        play.change(aircraft, escaping=True)
        play.note(aircraft, escaping_since=plane.sheet.escaping_since or play.state.turn)
        play.tell("escape", "P17", f"{play.fight.name(aircraft)} tries to escape.", aircraft)


def escapes(play: Play, fired: Collection[str], harried: Collection[str]) -> None:
    """At the end of a turn. The harried were fired on, or fell."""
    for plane in play.state.aloft():
        name, since = play.fight.name(plane.id), plane.sheet.escaping_since
        if plane.id in fired:
            since = since if plane.sheet.pilot == "grave" else 0
            if plane.escaping:
                play.tell("escape", "P17", f"{name} has fired, which withdraws its escape.", plane.id)
            play.change(plane.id, escaping=False)
        quiet = 0 < since < play.state.turn and plane.id not in fired and plane.id not in harried
        quiet_turns = plane.sheet.quiet_turns + 1 if quiet and plane.in_hand else 0
        outside = plane.turns_outside + 1 if play.fight.outside(plane) else 0
        play.note(plane.id, escaping_since=since, quiet_turns=quiet_turns)
        play.change(plane.id, turns_outside=outside)
        if quiet_turns >= QUIET_TURNS:
            _leave(play, plane.id, "P17", "escapes")
        elif outside >= TURNS_OUTSIDE and plane.in_hand:
            play.note(plane.id, escaping_since=since or play.state.turn - outside + 1)
            _leave(play, plane.id, "P1", "has ended two turns outside the box, and so escapes")
        elif outside and plane.in_hand:
            play.tell("outside", "P1", f"{name} is outside the box, and escapes if it stays out.", plane.id)


def _leave(play: Play, aircraft: str, rule: str, how: str) -> None:
    play.change(aircraft, status="left")
    play.tell("left", rule, f"{play.fight.name(aircraft)} {how}.", aircraft)


def land(play: Play, aircraft: str) -> None:
    play.down(aircraft, "P15", "glides to the ground", landed=True)


def roll_fates(play: Play) -> None:
    for plane in play.state.aloft():
        if plane.status == "gliding":
            land(play, plane.id)
    for plane in play.state.planes.values():
        play.change(plane.id, fate=_fate(play, plane) if plane.status == "down" else "flying")


def tell_fate(play: Play, plane: Plane, story: str, rule: str = "P17") -> None:
    play.tell("fate", rule, f"{play.fight.name(plane.id)}'s pilot {story}.", plane.id)


def _chance(play: Play, plane: Plane, per_cent: int, good: str, bad: str) -> bool:
    roll = play.dice.roll(100)
    tell_fate(play, plane, f"{good if roll <= per_cent else bad}: {roll}, against {per_cent}%")
    return roll <= per_cent


def _survives(play: Play, plane: Plane) -> bool:
    if plane.sheet.pilot == "dead":
        tell_fate(play, plane, "was killed in the air")
        return False
    if not plane.landed:
        return _chance(play, plane, SURVIVES_FALL, "survives the fall", "does not survive the fall")
    wounded = plane.sheet.light_wounds > 0 or plane.sheet.pilot == "grave"
    return _chance(
        play, plane, LANDS_SAFELY - LESS_IF_WOUNDED * wounded, "lands safely", "lands badly"
    ) or _chance(play, plane, SURVIVES_BAD_LANDING, "walks away", "dies in the wreck")


def _fate(play: Play, plane: Plane) -> Fate:
    if not _survives(play, plane):
        return "dead"
    ground, die = play.fight.over, play.dice.roll() if play.fight.over == "front" else None
    if die:
        ground = "allied" if die <= 3 else "german"
    lines = "his own" if ground == plane.side else "the enemy's"
    tell_fate(play, plane, f"is down on {lines} side{f', on a {die}' if die else ''}")
    if ground == plane.side:
        return "home"
    return next(filter(None, (way(play, plane) for way in play.fight.parts.ways_home)), "prisoner")


def break_out(play: Play, plane: Plane) -> Fate | None:
    die = play.dice.roll()
    tell_fate(play, plane, f"is taken prisoner, and on a {die} {'escapes' if die == 1 else 'stays one'}")
    return "home" if die == 1 else None
