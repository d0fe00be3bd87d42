"""The two phases of fire. In each a side declares all its bursts, then rolls them in that order (R2)."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, product

from msgspec.structs import replace

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun, read_fire, write_fire
from immelmann.core.scenario import Side, enemy_of
from immelmann.core.words import count
from immelmann.rules.richthofen.gunnery import JAMS, Gunnery, Shot, fault, fired_just_before, shielded
from immelmann.rules.richthofen.parts import GameConfig, Phase, Transition
from immelmann.rules.richthofen.state import Burst, State, Strike

_ANY_CRITICAL = 12  # R24: a balloon has no roll


def _sighted(state: State, side: Side) -> list[Burst]:
    planes = state.planes
    return [
        burst
        for burst in state.sighted
        if planes[burst.firer].side == side and planes[burst.firer].aloft and planes[burst.target].in_the_air
    ]


def _answers(config: GameConfig, state: State, attacks: list[Burst]) -> list[Burst]:
    """The defensive fire that is open, once these attacks are made."""
    sighted = _sighted(state, enemy_of(config.moving_side(state)))
    return [burst for burst in sighted if config.parts.lookout.may_answer(burst, attacks)]


def _order(bursts: list[Burst]) -> str:
    return write_fire([(burst.gun, burst.target) for burst in bursts])


class Fire(Phase):
    decision = "fire"
    attacking: bool

    def open_to(self, config: GameConfig, state: State) -> list[Burst]:
        """Every burst that may be fired in this phase, for all that an onlooker knows."""
        raise NotImplementedError

    def open(self, transition: Transition) -> None:
        # Jammed and empty guns are asked too: to pass them over would give the secret away.
        if transition.state.sighted:
            firers = {burst.firer for burst in self.open_to(transition.config, transition.state)}
            transition.update(
                asked=tuple(aircraft for aircraft in transition.state.planes if aircraft in firers)
            )

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        rivals: dict[object, list[Burst]] = defaultdict(list)
        for burst in self.open_to(config, state):
            if burst.firer == aircraft and not fault(state.planes[aircraft], burst.gun):
                rivals[config.parts.gunnery.claim(burst)].append(burst)
        for choice in product(*([*bursts, None] for bursts in rivals.values())):
            yield _order([burst for burst in choice if burst])

    def judge(self, config: GameConfig, state: State, aircraft: str, order: str) -> list[Burst]:
        gunnery = config.parts.gunnery
        claimed: dict[object, tuple[Gun, str]] = {}
        for gun, target in read_fire(order, state.planes):
            asked = Burst(aircraft, gun, target)
            if gunnery.claim(asked) in claimed:
                raise gunnery.refuse_second(asked)
            claimed[gunnery.claim(asked)] = gun, target
        return [self._find(config, state, Burst(aircraft, *aim)) for aim in claimed.values()]

    def _find(self, config: GameConfig, state: State, asked: Burst) -> Burst:
        plane, target = state.planes[asked.firer], state.planes[asked.target]
        if asked.gun not in config.cards[plane.id].guns:
            raise IllegalOrder("R10", f"{config.name(plane.id)} has no {asked.gun} guns")
        if target.side == plane.side or not target.in_the_air:
            raise IllegalOrder("R2", f"{config.name(target.id)} is not an enemy in the air")
        if shielded(target, plane.altitude):
            raise IllegalOrder(
                "R24", f"a balloon can be attacked only from its own height, {target.altitude:,} m, or below"
            )
        refusal = config.parts.gunnery.silence(plane, asked.gun, state.segment) or fault(plane, asked.gun)
        if refusal := refusal or (config.bar(state, plane.id, target.id) if self.attacking else None):
            raise refusal
        for burst in self.open_to(config, state):
            if (burst.firer, burst.gun, burst.target) == (plane.id, asked.gun, target.id):
                return burst
        raise config.parts.lookout.refusal(config, state, asked, self.attacking)

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        plane = state.planes[aircraft]
        bursts = self.judge(config, state, aircraft, order)
        answers = _answers(config, state, bursts) if self.attacking else []
        return plane.position() | {
            "order": _order(bursts),
            "status": plane.status,
            "shots": [config.shot(state, burst).summary() for burst in bursts],
            "exposed_to": [
                config.shot(state, burst).summary() for burst in answers if burst.target == aircraft
            ],
        }

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        bursts = self.judge(transition.config, transition.state, aircraft, order)
        transition.excuse(aircraft)
        transition.update(declared=(*transition.state.declared, *bursts))
        if not bursts:
            transition.log("hold", "R2", f"{transition.name(aircraft)} holds fire.", aircraft)

    def only_answer(self, config: GameConfig, state: State) -> tuple[str, str] | None:
        firers = {burst.firer for burst in self.open_to(config, state)}
        return next(((aircraft, "hold") for aircraft in state.asked if aircraft not in firers), None)

    def close(self, transition: Transition) -> None:
        if not transition.state.declared:
            return
        standing = self.open_to(transition.config, transition.state)
        bursts = [burst for burst in transition.state.declared if burst in standing]
        for _, from_one_gun in groupby(bursts, key=lambda burst: (burst.firer, burst.gun)):
            _fire_gun(transition, list(from_one_gun))
        transition.update(declared=())


class Attack(Fire):
    name = "attack"
    attacking = True

    def open_to(self, config: GameConfig, state: State) -> list[Burst]:
        return _sighted(state, config.moving_side(state))


class Defence(Fire):
    name = "defence"
    attacking = False

    def open_to(self, config: GameConfig, state: State) -> list[Burst]:
        return _answers(config, state, [strike.burst for strike in state.strikes])


def _fire_gun(transition: Transition, bursts: list[Burst]) -> None:
    """R14: hits, then the critical, then the jam. One box pays for all that a gun fires in a phase."""
    shots = [transition.config.shot(transition.state, burst) for burst in bursts]
    for shot in shots:
        roll(transition, transition.config.parts.gunnery, shot, uses_a_box=shot is shots[0])
    spend(transition, bursts[0].firer, bursts[0].gun)


def spend(transition: Transition, aircraft: str, gun: Gun) -> None:
    firer = transition.state.planes[aircraft]
    jams = fired_just_before(firer, gun, transition.state.segment) and _roll_jam(transition, aircraft, gun)
    transition.put(
        replace(
            firer,
            ammo=firer.ammo | {gun: firer.ammo[gun] - 1},
            last_fired=firer.last_fired | {gun: transition.state.segment},
            jammed=(*firer.jammed, gun) if jams else firer.jammed,
        )
    )


def roll(transition: Transition, gunnery: Gunnery, shot: Shot, uses_a_box: bool) -> None:
    burst = shot.aim.burst
    dice = [transition.dice.roll(), transition.dice.roll()]
    total = sum(dice) + shot.modifier
    hits, starred = gunnery.table.read(shot.heading, total)
    starred = starred and gunnery.critical_faces > 0
    details = {key: value for key, value in shot.summary().items() if key != "odds"}
    details |= {"dice": dice, "total": total, "hits": hits, "critical": starred}
    details |= {"attacking": shot.aim.attacking, "uses_a_box": uses_a_box, "run": burst.run}
    text = _account(transition.config, shot, gunnery.describe(shot), dice, hits, starred)
    transition.log("shot", gunnery.rule, text, burst.firer, **details)
    critical = _roll_critical(transition, burst) if starred and _critical_stands(transition, burst) else None
    transition.update(strikes=(*transition.state.strikes, Strike(burst, shot.range, hits, critical)))


def _critical_stands(transition: Transition, burst: Burst) -> bool:
    lowest = 7 - transition.config.parts.gunnery.critical_faces
    if lowest == 1:
        return True
    die = transition.dice.roll()
    text = f"The critical needs {lowest} or more: {die}, so it {'stands' if die >= lowest else 'is lost'}."
    transition.log("confirm", "F10", text, burst.target, dice=[die], stands=die >= lowest)
    return die >= lowest


def _roll_critical(transition: Transition, burst: Burst) -> int | None:
    if not transition.state.planes[burst.target].aloft:
        return _ANY_CRITICAL
    dice = [transition.dice.roll(), transition.dice.roll()]
    critical = transition.config.parts.damage.criticals[sum(dice)]
    roll = f"{dice[0]}+{dice[1]} = {sum(dice)}"
    text = f"Critical on {transition.name(burst.target)}: {roll}, {critical.name.lower()}."
    wasted = critical.effect == "observer" and "rear" not in transition.config.cards[burst.target].guns
    text += " It carries none." if wasted else ""
    transition.log(
        "critical", "R16", text, burst.target, dice=dice, name=critical.name, effect=critical.effect
    )
    return None if wasted else sum(dice)


def _roll_jam(transition: Transition, aircraft: str, gun: Gun) -> bool:
    die = transition.dice.roll()
    jams = die <= JAMS
    result = "they jam for the rest of the game" if jams else "no jam"
    text = f"{transition.name(aircraft)} rolls {die} for its hot {gun} guns: {result}."
    transition.log("jam", "R14", text, aircraft, secret=True, dice=[die], gun=gun, jammed=jams)
    return jams


def _account(config: GameConfig, shot: Shot, how: str, dice: list[int], hits: int, critical: bool) -> str:
    aim, total = shot.aim, sum(dice) + shot.modifier
    who = config.name(aim.firer.id) + ("'s observer" if aim.gun == "rear" else "")
    verb = "fires" if aim.attacking else "fires defensively"
    roll = "".join([f"{dice[0]}+{dice[1]}", *(f", {m.value:+} {m.name}" for m in shot.modifiers)])
    result = (count(hits, "hit") if hits else "a miss") + (" and a critical" if critical else "")
    return f"{who} {verb} on {config.name(aim.target.id)} {how}: {roll} = {total}, {result}."
