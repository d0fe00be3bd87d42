"""C10-C12: rolling the bursts, and what they do."""

from collections import defaultdict

from immelmann.core.fire_orders import GUNS
from immelmann.core.scoring import best_firer
from immelmann.core.words import count
from immelmann.rules.circus.fight import Fight, Play
from immelmann.rules.circus.gunnery import Shot, modified
from immelmann.rules.circus.state import Burst

BURSTS_IN_A_DRUM = 3
TURNS_TO_RELOAD = 2


def gunner(fight: Fight, burst: Burst) -> str:
    return fight.name(burst.firer) + ("'s observer" if burst.gun == "rear" else "")


def roll_all(play: Play) -> None:
    """All fire is at the same instant, so nobody falls until every burst has been rolled (C2, C11)."""
    before, fight = play.state, play.fight
    order = list(before.planes)
    struck: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    pilots_killed = set()
    for burst in sorted(before.declared, key=lambda each: (order.index(each.firer), GUNS.index(each.gun))):
        firer, target = before.planes[burst.firer], before.planes[burst.target]
        shot = fight.parts.gunnery.shot(fight.cards[firer.id].mounts[burst.gun], firer, target)
        if not (shot and firer.aloft and target.aloft):
            continue
        if hits := _roll_hits(play, burst, shot):
            struck[target.id].append((firer.id, hits, shot.range))
            _slow(play, target.id, hits)
            if _roll_crew(play, target.id, "pilot", hits):
                pilots_killed.add(target.id)
            if fight.has_observer(target) and _roll_crew(play, target.id, "observer", hits):
                play.change(target.id, observer_dead=True)
        _use_ammunition(play, burst)
    for aircraft in filter(struck.__contains__, order):
        play.change(aircraft, last_hit_by=best_firer(struck[aircraft]))
        if aircraft in pilots_killed:
            play.down(aircraft, "C11", "goes down with its pilot dead")
        elif play.state.planes[aircraft].hits >= fight.cards[aircraft].ratings.boxes:
            play.down(aircraft, "C10", "can no longer keep flying speed, and is down")


def _roll_hits(play: Play, burst: Burst, shot: Shot) -> int:
    die = play.dice.roll()
    total, hits = modified(die, shot.modifier), shot.hits[die - 1]
    if die in (1, 6):
        roll = f"{die}{', which stays' * bool(shot.modifier)}"
    else:
        roll = "".join([str(die), *(f", {value:+} {name}" for name, value in shot.modifiers)])
        roll += f" = {total}" * bool(shot.modifiers)
    aim = f"{play.fight.name(burst.target)} at range {shot.range}{', head-on' * (shot.aspect == 'head-on')}"
    result = count(hits, "hit") if hits else "a miss"
    text = f"{gunner(play.fight, burst)} fires on {aim}, and throws {roll}: {result}."
    details = {key: value for key, value in shot.summary(burst).items() if key != "odds"}
    play.tell("shot", "C10", text, burst.firer, dice=[die], total=total, hits=hits, **details)
    return hits


def _slow(play: Play, aircraft: str, hits: int) -> None:
    plane, card = play.state.planes[aircraft], play.fight.cards[aircraft]
    top = max(0, card.ratings.max_speed - plane.hits - hits)
    speed = min(plane.speed, top)
    play.change(aircraft, hits=plane.hits + hits, speed=speed)
    text = f"{card.name}'s top speed falls to {top}."
    play.tell("damage", "C10", text, aircraft, hits=hits, total=plane.hits + hits, speed=speed)


def _roll_crew(play: Play, aircraft: str, man: str, hits: int) -> bool:
    die, kills_on = play.dice.roll(), play.fight.parts.gunnery.kills_on(hits)
    killed = die <= kills_on
    needed = f"1-{kills_on}" if kills_on > 1 else "1"
    fate = "killed" if killed else "unhurt"
    text = f"{play.fight.name(aircraft)}'s {man} is {fate}: {die}, where {needed} kills."
    play.tell("crew", "C11", text, aircraft, dice=[die], man=man, killed=killed)
    return killed


def _use_ammunition(play: Play, burst: Burst) -> None:
    plane = play.state.planes[burst.firer]
    play.change(plane.id, ammo=plane.ammo | {burst.gun: plane.ammo[burst.gun] - 1})
    if burst.gun != play.fight.cards[plane.id].drum_fed:
        return
    play.change(plane.id, drum_bursts=(plane.drum_bursts + 1) % BURSTS_IN_A_DRUM)
    if plane.drum_bursts + 1 == BURSTS_IN_A_DRUM:
        play.change(plane.id, reloading_until=play.state.clock + TURNS_TO_RELOAD)
        text = f"{gunner(play.fight, burst)} must change the drum, which takes {TURNS_TO_RELOAD} turns."
        play.tell("reload", "C12", text, plane.id, gun=burst.gun)
