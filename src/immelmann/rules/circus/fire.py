"""C2: fire is chosen in secret, may be returned, and is then all rolled together."""

from collections.abc import Iterator
from itertools import product

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import GUNS, read_fire, write_fire
from immelmann.core.scenario import enemy_of
from immelmann.rules.circus import damage
from immelmann.rules.circus.gunnery import Shot
from immelmann.rules.circus.parts import GameConfig, Phase, Transition
from immelmann.rules.circus.state import Burst, Plane, State


def shots(
    config: GameConfig, firer: Plane, targets: list[Plane], clock: int, own: bool = False
) -> dict[Burst, Shot]:
    """What its guns bear on, sighted or not."""
    return {
        Burst(firer.id, gun, target.id): shot
        for gun, mount in config.guns(firer, clock, own).items()
        for target in targets
        if (shot := config.parts.gunnery.shot(mount, firer, target))
    }


def summaries(found: dict[Burst, Shot]) -> list[Json]:
    return [shot.summary(burst) for burst, shot in found.items()]


class Fire(Phase):
    name = "fire"
    decision = "fire"

    def targets(self, state: State, plane: Plane) -> list[Plane]:
        return [enemy for enemy in state.aloft(enemy_of(plane.side)) if enemy.id in plane.sighted]

    def _open_to(self, config: GameConfig, state: State, plane: Plane, own: bool) -> dict[Burst, Shot]:
        return shots(config, plane, self.targets(state, plane), state.clock, own)

    def open(self, transition: Transition) -> None:
        # Empty guns are asked too: to pass them over would give the secret away.
        state = transition.state
        transition.update(
            asked=tuple(
                each.id for each in state.aloft() if self._open_to(transition.config, state, each, False)
            )
        )

    def legal(
        self, config: GameConfig, state: State, aircraft: str, speed: int | None, altitude: int | None
    ) -> Iterator[str]:
        bursts = self._open_to(config, state, state.planes[aircraft], True)
        for choice in product(*([*(each for each in bursts if each.gun == gun), None] for gun in GUNS)):
            yield write_fire([(burst.gun, burst.target) for burst in choice if burst])

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        plane, aims = state.planes[aircraft], read_fire(order, state.planes)
        if len({gun for gun, _ in aims}) < len(aims):
            raise IllegalOrder("C2", "a gun fires at one target in a turn")
        open_to = self._open_to(config, state, plane, True)
        bursts = [Burst(aircraft, *aim) for aim in aims]
        for burst in bursts:
            if burst not in open_to:
                raise self._refusal(config, state, burst)
        return plane.position() | {
            "order": write_fire(aims),
            "status": plane.status,
            "shots": summaries({burst: open_to[burst] for burst in bursts}),
            "exposed_to": summaries(self.threats(config, state, plane, {target for _, target in aims})),
        }

    def threats(
        self, config: GameConfig, state: State, plane: Plane, fired_on: set[str]
    ) -> dict[Burst, Shot]:
        return {
            burst: shot
            for enemy in state.aloft(enemy_of(plane.side))
            if plane.id in enemy.sighted or (enemy.id in fired_on and enemy.id not in state.asked)
            for burst, shot in shots(config, enemy, [plane], state.clock).items()
        }

    def _refusal(self, config: GameConfig, state: State, burst: Burst) -> IllegalOrder:
        plane, target, name = state.planes[burst.firer], state.planes[burst.target], config.name(burst.target)
        if target.side == plane.side or not target.aloft:
            return IllegalOrder("C2", f"{name} is not an enemy in the air")
        if silence := config.silence(plane, burst.gun, state.clock):
            return silence
        if not plane.ammo[burst.gun]:
            return IllegalOrder("C12", f"the {burst.gun} gun is out of ammunition")
        if target.altitude != plane.altitude:
            return IllegalOrder("C8", f"{name} is at {target.altitude:,} ft, not at {plane.altitude:,} ft")
        if burst not in shots(config, plane, [target], state.clock):
            distance = hexes.distance(plane.at, target.at)
            return IllegalOrder("C8", f"{name}, at range {distance}, is outside the {burst.gun} gun's field")
        if target.id not in plane.sighted:
            return IllegalOrder("C3", f"{name} has not been sighted")
        return IllegalOrder("C2", f"fire may be returned only at an attacker, and {name} is none")

    def close(self, transition: Transition) -> None:
        for aircraft, order in transition.state.sealed.items():
            ordered = read_fire(order, transition.state.planes)
            aims = [aim for aim in ordered if transition.state.planes[aim[1]].aloft]
            transition.update(declared=(*transition.state.declared, *(Burst(aircraft, *aim) for aim in aims)))
            if not aims:
                story = "has lost its target" if ordered else "holds fire"
                transition.log("hold", "C2", f"{transition.name(aircraft)} {story}.", aircraft, reveals=True)
            for _, target in aims:
                sighted = transition.state.planes[target].sighted
                transition.change(target, sighted=tuple(dict.fromkeys((*sighted, aircraft))))
        transition.update(have_chosen=transition.state.asked, sealed={})


class ReturnFire(Fire):
    name = "return"

    def targets(self, state: State, plane: Plane) -> list[Plane]:
        attackers = {burst.firer for burst in state.declared if burst.target == plane.id}
        return (
            [] if plane.id in state.have_chosen else [each for each in state.aloft() if each.id in attackers]
        )

    def open(self, transition: Transition) -> None:
        super().open(transition)
        for burst in transition.state.declared if transition.state.asked else ():
            who = damage.gunner(transition.config, burst)
            text = f"{who} opens fire on {transition.name(burst.target)}."
            transition.log(
                "declare", "C2", text, burst.firer, reveals=True, gun=burst.gun, target=burst.target
            )

    def threats(
        self, config: GameConfig, state: State, plane: Plane, fired_on: set[str]
    ) -> dict[Burst, Shot]:
        return {
            burst: shot
            for enemy in self.targets(state, plane)
            for burst, shot in shots(config, enemy, [plane], state.clock).items()
            if burst in state.declared
        }

    def close(self, transition: Transition) -> None:
        super().close(transition)
        damage.roll_all(transition)
        transition.update(declared=(), have_chosen=())
