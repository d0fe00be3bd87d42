"""The two phases of fire. In each, a side declares all its bursts and then rolls them in that order (R2)."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, product

from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Gun, read_fire, write_fire
from immelmann.core.scenario import Side, enemy_of
from immelmann.core.words import count
from immelmann.rules.richthofen.gunnery import Gunnery, Shot, after_extra_hits, shielded
from immelmann.rules.richthofen.parts import GameConfig, Phase, Transition
from immelmann.rules.richthofen.state import Burst, State, Strike

_ANY_CRITICAL = 12  # R24: every critical sets a balloon alight, so none is rolled for


def _sighted(state: State, side: Side) -> list[Burst]:
    """Return the bursts that this side has sighted, and whose firer and target are still in the air."""
    sighted = []
    for burst in state.sighted:
        firer, target = state.planes[burst.firer], state.planes[burst.target]
        if firer.side == side and firer.aloft and target.in_the_air:
            sighted.append(burst)
    return sighted


def _defence_refusal(
    config: GameConfig, state: State, burst: Burst, attacks: list[Burst]
) -> IllegalOrder | None:
    """Return the reason why a defensive burst is forbidden after these attacks, if it is."""
    attacked = any((each.firer, each.target) == (burst.target, burst.firer) for each in attacks)
    return config.defence_refusal(state, burst.firer, burst.target, attacked)


def answers_to(config: GameConfig, state: State, attacks: list[Burst]) -> list[Burst]:
    """Return the defensive fire that is open once these attacks are made."""
    sighted = _sighted(state, enemy_of(config.moving_side(state)))
    may_answer = config.parts.eligibility.may_answer
    return [
        burst
        for burst in sighted
        if not _defence_refusal(config, state, burst, attacks) and may_answer(burst, attacks)
    ]


def write_bursts(bursts: list[Burst]) -> str:
    """Return the order that fires these bursts, which is `hold` if there are none."""
    return write_fire([(burst.gun, burst.target) for burst in bursts])


class Fire(Phase):
    """What the two phases of fire have in common."""

    decision = "fire"
    attacking: bool

    def open_bursts(self, config: GameConfig, state: State) -> list[Burst]:
        """Return every burst that may be fired in this phase, for all that an onlooker knows."""
        raise NotImplementedError

    def open(self, transition: Transition) -> None:
        # Jammed and empty guns are asked too: to pass them over would give the secret away.
        if (state := transition.state).sighted:
            firers = {burst.firer for burst in self.open_bursts(transition.config, state)}
            transition.update(asked=tuple(aircraft for aircraft in state.planes if aircraft in firers))

    def only_answer(self, config: GameConfig, state: State) -> tuple[str, str] | None:
        firers = {burst.firer for burst in self.open_bursts(config, state)}
        return next(((aircraft, "hold") for aircraft in state.asked if aircraft not in firers), None)

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        rivals: dict[object, list[Burst]] = defaultdict(list)
        gunnery, plane = config.parts.gunnery, state.planes[aircraft]
        for burst in self.open_bursts(config, state):
            if burst.firer == aircraft and not gunnery.fault(plane, burst.gun, state.segment):
                rivals[gunnery.claim(burst)].append(burst)
        for choice in product(*([*bursts, None] for bursts in rivals.values())):
            yield write_bursts([burst for burst in choice if burst])

    def judge(self, config: GameConfig, state: State, aircraft: str, order: str) -> list[Burst]:
        """Return the bursts that an order declares, or raise `IllegalOrder`."""
        gunnery = config.parts.gunnery
        claimed: dict[object, Burst] = {}
        for gun, target in read_fire(order, state.planes):
            asked = Burst(aircraft, gun, target)
            if gunnery.claim(asked) in claimed:
                raise gunnery.refuse_second(asked)
            claimed[gunnery.claim(asked)] = asked
        return [self._find(config, state, asked) for asked in claimed.values()]

    def _find(self, config: GameConfig, state: State, asked: Burst) -> Burst:
        """Return the open burst that a player asks for, or raise the reason why it is not open."""
        parts, plane, target = config.parts, state.planes[asked.firer], state.planes[asked.target]
        if asked.gun not in config.cards[plane.id].guns:
            raise IllegalOrder("R10", f"{config.name(plane.id)} has no {asked.gun} guns")
        if target.side == plane.side or not target.in_the_air:
            raise IllegalOrder("R2", f"{config.name(target.id)} is not an enemy in the air")
        if shielded(target, plane.altitude):
            height = f"its own height, {target.altitude:,} m"
            raise IllegalOrder("R24", f"a balloon can be attacked only from {height}, or below")
        silence = parts.gunnery.silence(plane, asked.gun, state.segment)
        if refusal := silence or parts.gunnery.fault(plane, asked.gun, state.segment):
            raise refusal
        if self.attacking and (refusal := config.attack_refusal(state, plane.id, target.id)):
            raise refusal
        attacks = [strike.burst for strike in state.strikes]
        if not self.attacking and (refusal := _defence_refusal(config, state, asked, attacks)):
            raise refusal
        for burst in self.open_bursts(config, state):
            if (burst.firer, burst.gun, burst.target) == (plane.id, asked.gun, target.id):
                return burst
        aim = config.aim(state, asked)
        raise parts.eligibility.refusal(parts.sighting, parts.gunnery, aim, config.name(target.id))

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        bursts = self.judge(config, state, aircraft, order)
        answers = answers_to(config, state, bursts) if self.attacking else []
        return state.planes[aircraft].preview(write_bursts(bursts)) | {
            "shots": [config.shot(state, burst).summary() for burst in bursts],
            "exposed_to": [config.shot(state, each).summary() for each in answers if each.target == aircraft],
        }

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        bursts = self.judge(transition.config, transition.state, aircraft, order)
        transition.excuse(aircraft)
        transition.update(declared=(*transition.state.declared, *bursts))
        if not bursts:
            transition.log("hold", "R2", f"{transition.name(aircraft)} holds fire.", aircraft)

    def close(self, transition: Transition) -> None:
        """R14: roll each gun's hits, then its critical, then its jam. One box pays for all that it fires."""
        config, declared = transition.config, transition.state.declared
        if not declared:
            return
        still_open = self.open_bursts(config, transition.state)
        bursts = (burst for burst in declared if burst in still_open)
        for (firer, gun), from_one_gun in groupby(bursts, key=lambda burst: (burst.firer, burst.gun)):
            shots = [config.shot(transition.state, burst) for burst in from_one_gun]
            uses_a_box = config.parts.gunnery.uses_a_box(shots[0].aim.firer, transition.state.segment)
            for shot in shots:
                roll_shot(transition, config.parts.gunnery, shot, uses_a_box and shot is shots[0])
            spend_box(transition, firer, gun)
        transition.update(declared=())


class Attack(Fire):
    """The side that has just moved fires."""

    name, attacking = "attack", True

    def open_bursts(self, config: GameConfig, state: State) -> list[Burst]:
        return _sighted(state, config.moving_side(state))


class Defence(Fire):
    """The other side fires back."""

    name, attacking = "defence", False

    def open_bursts(self, config: GameConfig, state: State) -> list[Burst]:
        return answers_to(config, state, [strike.burst for strike in state.strikes])


def roll_shot(transition: Transition, gunnery: Gunnery, shot: Shot, uses_a_box: bool) -> None:
    """R13: roll a shot on this gunnery's table, and keep it among the strikes until the segment ends."""
    aim, dice = shot.aim, [transition.dice.roll(), transition.dice.roll()]
    total = sum(dice) + shot.modifier
    cell = gunnery.table.read(shot.heading, total)
    hits, starred = after_extra_hits(cell.hits, shot.extra), cell.critical and gunnery.critical_chance > 0

    who = transition.name(aim.firer.id) + ("'s observer" if aim.gun == "rear" else "")
    fires = f"{'fires' if aim.attacking else 'fires back'} on {transition.name(aim.target.id)}"
    roll = f"{dice[0]}+{dice[1]}" + "".join(f", {each.value:+} {each.name}" for each in shot.modifiers)
    result = f"scores {count(hits, 'hit')}" if hits or starred else "misses"
    text = f"{who} {fires} and {result}{', with a critical' if starred else ''}."
    detail = f"Fired {gunnery.describe(shot)}: rolled {roll} = {total}."
    if cell.hits and shot.extra_hits:
        extra = "".join(f", {each.value:+} {each.name}" for each in shot.extra_hits)
        detail += f" The table gives {count(cell.hits, 'hit')}{extra}."
    data = gunnery.event_data(shot)
    data.update(dice=dice, total=total, hits=hits, critical=starred)
    transition.log("shot", gunnery.rule, text, aim.firer.id, detail=detail, uses_a_box=uses_a_box, **data)

    stands = starred and transition.config.parts.gunnery.critical_stands(transition, aim.burst)
    critical = _roll_critical(transition, aim.target.id) if stands else None
    transition.update(strikes=(*transition.state.strikes, Strike(aim.burst, shot.range, hits, critical)))


def _roll_critical(transition: Transition, target: str) -> int | None:
    """R16: roll for a critical hit. Return the roll, or None if it hits an observer who is not there."""
    if not transition.state.planes[target].aloft:
        return _ANY_CRITICAL
    dice = [transition.dice.roll(), transition.dice.roll()]
    critical = transition.config.parts.damage.criticals[sum(dice)]
    name, effect, _ = critical
    it = transition.config.it(target)
    result = critical.describe(transition.state.planes[target], it)
    text = f"{transition.name(target)} takes a critical. {result}"
    detail = f"Rolled {dice[0]}+{dice[1]} = {sum(dice)}."
    if wasted := effect == "observer" and "rear" not in transition.config.cards[target].guns:
        text = f"{transition.name(target)} is spared a critical: {it} has no observer to be hit."
    transition.log("critical", "R16", text, target, detail=detail, dice=dice, name=name, effect=effect)
    return None if wasted else sum(dice)


def spend_box(transition: Transition, aircraft: str, gun: Gun) -> None:
    """R14: spend a box of this gun's ammunition if one is due, and roll for a jam if the gun is hot."""
    firer, segment = transition.state.planes[aircraft], transition.state.segment
    if transition.config.parts.gunnery.uses_a_box(firer, segment):
        transition.change(aircraft, ammo=firer.ammo | {gun: firer.ammo[gun] - 1})
    transition.change(aircraft, last_fired=firer.last_fired | {gun: segment})
    if jams_on := transition.config.parts.gunnery.jams_on(firer, gun, segment):
        die = transition.dice.roll()
        if jams := die <= jams_on:
            transition.change(aircraft, jammed=(*firer.jammed, gun))
        result = "jam for the rest of the game" if jams else "do not jam"
        text = f"{transition.name(aircraft)}'s hot {gun} guns {result}."
        detail = f"Rolled {die}, where {jams_on} or less jams."
        transition.log(
            "jam", "R14", text, aircraft, secret=True, detail=detail, dice=[die], gun=gun, jammed=jams
        )
