"""The two phases of fire. In each a side declares all its bursts, then rolls them in that order (R2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from msgspec.structs import replace

from immelmann.core.errors import IllegalOrder
from immelmann.core.protocol import Json
from immelmann.core.scenario import Side, enemy_of
from immelmann.core.words import count
from immelmann.rules.richthofen.fight import Fight, Play
from immelmann.rules.richthofen.gunnery import JAMS, Shot, fault
from immelmann.rules.richthofen.movement import position
from immelmann.rules.richthofen.notation import read_fire, write_fire
from immelmann.rules.richthofen.ratings import GUNS
from immelmann.rules.richthofen.state import Burst, State, Strike


def sighted(state: State, side: Side) -> list[Burst]:
    planes = state.planes
    return [
        burst
        for burst in state.sighted
        if planes[burst.firer].side == side and planes[burst.firer].aloft and planes[burst.target].aloft
    ]


def shot_of(fight: Fight, state: State, burst: Burst) -> Shot:
    return fight.shot(state, state.planes[burst.firer], burst.gun, state.planes[burst.target])


@dataclass(frozen=True)
class Fire:
    name: str
    attacking: bool
    decision: str = "fire"

    def side(self, fight: Fight, state: State) -> Side:
        moving = fight.moving_side(state)
        return moving if self.attacking else enemy_of(moving)

    def open(self, play: Play) -> None:
        # Jammed and empty guns are asked too: to pass them over would give the secret away.
        firers = {burst.firer for burst in sighted(play.state, self.side(play.fight, play.state))}
        play.update(owing=tuple(aircraft for aircraft in play.state.planes if aircraft in firers))

    def legal(
        self, fight: Fight, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        plane = state.planes[aircraft]
        if speed not in (None, plane.speed) or altitude not in (None, plane.altitude):
            return
        bursts = [b for b in sighted(state, plane.side) if b.firer == aircraft and not fault(plane, b.gun)]
        for choice in product(*([*(b for b in bursts if b.gun == gun), None] for gun in GUNS)):
            yield write_fire({burst.gun: burst.target for burst in choice if burst})

    def judge(self, fight: Fight, state: State, aircraft: str, order: str) -> list[Burst]:
        plane = state.planes[aircraft]
        bursts = [Burst(aircraft, gun, target) for gun, target in read_fire(order, state.planes).items()]
        for burst in bursts:
            target = state.planes[burst.target]
            if burst.gun not in fight.cards[aircraft].guns:
                raise IllegalOrder("R10", f"{fight.name(aircraft)} has no {burst.gun} guns")
            if target.side == plane.side or not target.aloft:
                raise IllegalOrder("R2", f"{fight.name(target.id)} is not an enemy in the air")
            refusal = fight.parts.gunnery.silence(plane, burst.gun, state.segment) or fault(plane, burst.gun)
            if refusal:
                raise refusal
            shot_of(fight, state, burst)
            if burst not in state.sighted:
                why = fight.parts.sighting.explain(burst.gun, self.attacking)
                raise IllegalOrder("R12", f"{fight.name(target.id)} was not sighted: {why}")
        return bursts

    def preview(self, fight: Fight, state: State, aircraft: str, order: str) -> Json:
        plane = state.planes[aircraft]
        bursts = self.judge(fight, state, aircraft, order)
        answers = sighted(state, enemy_of(plane.side)) if self.attacking else []
        return position(plane) | {
            "order": write_fire({burst.gun: burst.target for burst in bursts}),
            "status": plane.status,
            "shots": [shot_of(fight, state, burst).summary() for burst in bursts],
            "exposed_to": [shot_of(fight, state, b).summary() for b in answers if b.target == aircraft],
        }

    def take(self, play: Play, aircraft: str, order: str) -> None:
        bursts = self.judge(play.fight, play.state, aircraft, order)
        play.answered(aircraft)
        play.update(declared=(*play.state.declared, *bursts))
        if not bursts:
            play.tell("hold", "R2", f"{play.fight.name(aircraft)} holds fire.", aircraft)

    def only_answer(self, fight: Fight, state: State) -> tuple[str, str] | None:
        firers = {burst.firer for burst in sighted(state, self.side(fight, state))}
        return next(((aircraft, "hold") for aircraft in state.owing if aircraft not in firers), None)

    def close(self, play: Play) -> None:
        standing = sighted(play.state, self.side(play.fight, play.state))
        for burst in play.state.declared:
            if burst in standing:
                _roll(play, burst)
        play.update(declared=())


def _roll(play: Play, burst: Burst) -> None:
    """R14: hits, then the critical, then the jam."""
    fight, firer = play.fight, play.state.planes[burst.firer]
    shot = shot_of(fight, play.state, burst)
    dice = [play.dice.roll(), play.dice.roll()]
    total = sum(dice) + shot.modifier
    hits, starred = fight.parts.gunnery.table.read(shot.heading, total)
    starred = starred and shot.criticals
    text = _account(fight, shot, dice, total, hits, starred)
    details = {key: value for key, value in shot.summary().items() if key != "odds"}
    details |= {"attacking": shot.aim.attacking, "dice": dice, "total": total, "hits": hits}
    play.tell("shot", "R13", text, firer.id, **details | {"critical": starred})
    critical = _roll_critical(play, burst) if starred else None
    jams = shot.may_jam and _roll_jam(play, burst)
    play.put(
        replace(
            firer,
            ammo=firer.ammo | {burst.gun: firer.ammo[burst.gun] - 1},
            last_fired=firer.last_fired | {burst.gun: play.state.segment},
            jammed=(*firer.jammed, burst.gun) if jams else firer.jammed,
        )
    )
    play.update(strikes=(*play.state.strikes, Strike(burst, shot.range, hits, critical)))


def _roll_critical(play: Play, burst: Burst) -> int:
    dice = [play.dice.roll(), play.dice.roll()]
    critical = play.fight.parts.damage.criticals[sum(dice)]
    roll = f"{dice[0]}+{dice[1]} = {sum(dice)}"
    text = f"Critical on {play.fight.name(burst.target)}: {roll}, {critical.name.lower()}."
    play.tell("critical", "R16", text, burst.target, dice=dice, name=critical.name, effect=critical.effect)
    return sum(dice)


def _roll_jam(play: Play, burst: Burst) -> bool:
    die = play.dice.roll()
    jams = die <= JAMS
    result = "they jam for the rest of the game" if jams else "no jam"
    text = f"{play.fight.name(burst.firer)} rolls {die} for its hot {burst.gun} guns: {result}."
    play.tell("jam", "R14", text, burst.firer, secret=True, dice=[die], gun=burst.gun, jammed=jams)
    return jams


def _account(fight: Fight, shot: Shot, dice: list[int], total: int, hits: int, critical: bool) -> str:
    aim = shot.aim
    who = fight.name(aim.firer.id) + ("'s observer" if aim.gun == "rear" else "")
    verb = "fires" if aim.attacking else "fires defensively"
    roll = "".join([f"{dice[0]}+{dice[1]}", *(f", {m.value:+} {m.name}" for m in shot.modifiers)])
    result = (count(hits, "hit") if hits else "a miss") + (" and a critical" if critical else "")
    target = fight.name(aim.target.id)
    return f"{who} {verb} on {target} at range {shot.range}, column {aim.column}: {roll} = {total}, {result}."
