"""Chooses the hit tables for a gun and a target, and shares them wherever that is known to be safe."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from immelmann.bots.games.richthofen.hit_tables import GunTables, HitTable
from immelmann.bots.games.richthofen.open_sky import STAND_IN, OpenSkyMove, open_sky_move
from immelmann.bots.games.richthofen.run_tables import RunTables
from immelmann.core.fire_orders import Gun
from immelmann.rules.richthofen import conditions
from immelmann.rules.richthofen.gunnery import Aim, Gunnery
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Burst, Plane, State
from immelmann.rules.richthofen.tables.caches import gunnery_given, is_tabulable
from immelmann.rules.richthofen.variants.advanced.effective_fire import RunGunnery


def judges_runs(gunnery: Gunnery) -> bool:
    """Return whether shots depend on the length of their runs, as under the Advanced Level."""
    return isinstance(gunnery, RunGunnery)


BySpeed = tuple[tuple[GunTables, int], ...]
"""This pairs tables with the speeds of a move at which they hold, as a bit for each of its `speeds`."""


def gunnery_for(config: GameConfig, firer: Plane, gun: Gun, target: Plane) -> Gunnery:
    """Return the gunnery with its house rules settled for this gun and these two aircraft."""
    gunnery = config.parts.gunnery
    if not gunnery.shot_rules:
        return gunnery
    return gunnery_given(gunnery, gun=gun, **conditions.of_the_two(firer, target))


def gun_tables(config: GameConfig, firer: Plane, gun: Gun, target: Plane, segment: int) -> GunTables:
    """Return the tables of one gun against one target.

    A gunnery that is not tabulable may read anything of the two aircraft, so its tables are made afresh from
    the real ones. Otherwise they are shared by all pairs with the same kills, wound and house rules.
    """
    gunnery, column = gunnery_for(config, firer, gun, target), config.column(firer.id, gun)
    if is_tabulable(config.parts.tabulable, config.parts.gunnery):
        return _shared(gunnery, gun, column, firer.kills, firer.wounded, target.kills)
    return _make(gunnery, firer, gun, target, column, segment)


def attack_tables(
    config: GameConfig, firer: Plane, move: OpenSkyMove, target: Plane, segment: int
) -> BySpeed:
    """Return the tables of the front guns after a move. Only a house rule makes them differ by its speed."""
    if not config.parts.gunnery.reads_speed or not move.speeds:
        return ((gun_tables(config, firer, "front", target, segment), 2 ** len(move.speeds) - 1),)
    alike: dict[Gunnery, tuple[Plane, int]] = {}
    for bit, speed in enumerate(move.speeds):
        flying = replace(firer, speed=speed)
        gunnery = gunnery_for(config, flying, "front", target)
        first, speeds = alike.get(gunnery, (flying, 0))
        alike[gunnery] = first, speeds | 1 << bit
    return tuple(
        (gun_tables(config, each, "front", target, segment), speeds) for each, speeds in alike.values()
    )


@lru_cache(maxsize=192)
def _shared(
    gunnery: Gunnery, gun: Gun, column: str, kills: int, wounded: bool, targets_kills: int
) -> GunTables:
    firer, target = replace(STAND_IN, kills=kills, wounded=wounded), replace(STAND_IN, kills=targets_kills)
    return _make(gunnery, firer, gun, target, column, 0)


def _make(gunnery: Gunnery, firer: Plane, gun: Gun, target: Plane, column: str, segment: int) -> GunTables:
    aim = Aim(Burst(firer.id, gun, target.id), firer, target, column, True, segment)
    return RunTables(gunnery, aim) if judges_runs(gunnery) else GunTables(gunnery, aim)


def attack_table(config: GameConfig, state: State, firer: Plane, target: Plane) -> HitTable | None:
    """Return the table of the best attack that the firer's next move can make, if it may make any."""
    if firer.side != config.moving_side(state):
        state = replace(state, segment=state.segment + 1)
    armed = "front" in config.manned_guns(firer, state.segment)
    if not armed or config.attack_refusal(state, firer.id, target.id):
        return None
    move = open_sky_move(config, config.flight(state, firer.id), config.limits(firer), firer)
    return cached_reply(attack_tables(config, firer, move, target, state.segment), move)


@lru_cache(maxsize=128)
def cached_reply(by_speed: BySpeed, move: OpenSkyMove) -> HitTable:
    """Return the best attack that a move could make on each place, at any of its speeds."""
    best, *others = (tables.reply(move, speeds) for tables, speeds in by_speed)
    for other in others:
        np.maximum(best.cells, other.cells, out=best.cells)
    return best
