"""R24: the guns that lie face down among dummies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder
from immelmann.core.fire_orders import Ammo, read_fire, write_fire
from immelmann.core.hexes import Hex
from immelmann.core.scenario import Side, enemy_of
from immelmann.rules.richthofen import fire
from immelmann.rules.richthofen.gunnery import Aim, Gunnery, Shot, aces
from immelmann.rules.richthofen.parts import GameConfig, Parts, Phase, Transition
from immelmann.rules.richthofen.ratings import AircraftCard, Ratings
from immelmann.rules.richthofen.state import Burst, Piece, Plane, State


class Reach(NamedTuple):
    """How far a ground gun fires: so many hexes across, and so many metres up."""

    hexes: int
    height: int


REACH: dict[Piece | None, Reach] = {"machine-gun": Reach(1, 600), "cannon": Reach(2, 2000)}
COLUMN, RANGE = "C", 2  # where every ground gun reads R13's table


def ground_piece(name: str, side: Side, at: Hex, shape: str, hits: int = 1) -> tuple[Plane, AircraftCard]:
    """Return a balloon or a gun site, with its card. It stands still, and faces the enemy's lines."""
    facing, ammo = 3 if side == "allied" else 0, Ammo(front=0, rear=0)
    plane = Plane(id=name, side=side, at=at, facing=facing, altitude=0, speed=0, ammo=ammo, status="hidden")
    title, kind = (each.capitalize().replace("-", " ") for each in (name, shape))
    return plane, AircraftCard(title, kind, Ratings(0, 0, hits, 0, 0, 0, 0, 0, 0, 0, "A", "C"), (), shape)


def deal(state: State, sites: Sequence[str], machine_guns: int, cannon: int, dice: Dice) -> State:
    """Return the state with the remaining pieces dealt by lot to the sites that have none."""
    known = [piece for site in sites if (piece := state.planes[site].piece)]
    dummies = len(sites) - machine_guns - cannon
    whole = Counter({"machine-gun": machine_guns, "cannon": cannon, "dummy": dummies})
    rest = list((whole - Counter[str](known)).elements())
    for plane in (state.planes[site] for site in sites if not state.planes[site].piece):
        state = state.with_plane(replace(plane, piece=cast(Piece, dice.deal(rest, 1)[0])))
    return state


def reaches(piece: Piece | None, site: Hex, target: Plane) -> bool:
    reach = REACH.get(piece)
    return bool(reach and hexes.distance(site, target.at) <= reach.hexes and target.altitude <= reach.height)


def worst_piece(gun: Plane) -> Piece | None:
    """Return the worst piece that a site may hold, for all that an enemy knows."""
    return "cannon" if gun.status == "hidden" else gun.piece


def _gunnery(parts: Parts) -> Gunnery:
    """Return the gunnery of ground guns. Its only modifier is for an ace as target, if aces count."""
    modifiers = (aces,) if aces in parts.gunnery.modifiers else ()
    return Gunnery(parts.table, modifiers, critical_chance=parts.gunnery.critical_chance, rule="R24")


def _shot(config: GameConfig, state: State, burst: Burst) -> Shot:
    aim = Aim(burst, state.planes[burst.firer], state.planes[burst.target], COLUMN, True, state.segment)
    return _gunnery(config.parts).read_table(aim, RANGE, f"{COLUMN}{RANGE}")


class GroundFire(Phase):
    """Asks each ground gun of the moving side that has an enemy in reach whether it fires.

    Dummies are asked too, as if each were a cannon, since to pass them over would give the secret away.
    """

    name, decision = "ground-fire", "fire"

    def open(self, transition: Transition) -> None:
        side = transition.config.moving_side(transition.state)
        enemies = transition.state.aloft(enemy_of(side))
        guns = (each for each in transition.state.planes.values() if each.side == side)
        firers = (gun.id for gun in guns if any(reaches(worst_piece(gun), gun.at, each) for each in enemies))
        transition.update(asked=tuple(firers))

    def orders(self, config: GameConfig, state: State, aircraft: str) -> Iterator[str]:
        gun = state.planes[aircraft]
        yield from (f"fire {e.id}" for e in state.aloft(enemy_of(gun.side)) if reaches(gun.piece, gun.at, e))
        yield "hold"

    def _judge(self, config: GameConfig, state: State, aircraft: str, order: str) -> list[Burst]:
        """Return the burst that an order declares, if any, or raise `IllegalOrder`."""
        gun, aims = state.planes[aircraft], read_fire(order, state.planes)
        if aims and write_fire(aims) not in self.orders(config, state, aircraft):
            if gun.piece not in REACH:
                raise IllegalOrder("R24", "it is a dummy, and can only hold")
            reach = "{} hexes and {:,} m".format(*REACH[gun.piece])
            raise IllegalOrder("R24", f"a {gun.piece} fires on one enemy aircraft, at up to {reach}")
        return [Burst(aircraft, *aim) for aim in aims]

    def preview(self, config: GameConfig, state: State, aircraft: str, order: str) -> Json:
        bursts = self._judge(config, state, aircraft, order)
        shots = [_shot(config, state, burst).summary() for burst in bursts]
        return state.planes[aircraft].preview(fire.write_bursts(bursts)) | {"shots": shots}

    def take(self, transition: Transition, aircraft: str, order: str) -> None:
        bursts = self._judge(transition.config, transition.state, aircraft, order)
        transition.update(declared=(*transition.state.declared, *bursts))
        transition.excuse(aircraft)

    def close(self, transition: Transition) -> None:
        config, state = transition.config, transition.state
        for burst in (each for each in state.declared if state.planes[each.target].aloft):
            gun = state.planes[burst.firer]
            if gun.status == "hidden":
                transition.change(gun.id, status="revealed")
                text = f"{config.name(gun.id)}, in {hexes.label(gun.at)}, is a {gun.piece}."
                transition.log(
                    "unmask", "R24", text, gun.id, reveals=True, status="revealed", piece=gun.piece
                )
            fire.roll_shot(transition, _gunnery(config.parts), _shot(config, state, burst), uses_a_box=False)
        transition.update(declared=())
