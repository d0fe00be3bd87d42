"""Chooses the hit tables for a gun and a target, and shares them wherever that is known to be safe."""

from functools import lru_cache

from msgspec.structs import replace

from immelmann.bots.games.richthofen.hit_tables import GunTables, HitTable
from immelmann.bots.games.richthofen.open_sky import STAND_IN, OpenSkyMove
from immelmann.bots.games.richthofen.run_tables import RunTables
from immelmann.core.fire_orders import Gun
from immelmann.rules.richthofen.gunnery import Aim, Gunnery
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.state import Burst, Plane
from immelmann.rules.richthofen.tables.caches import is_tabulable
from immelmann.rules.richthofen.variants.advanced.effective_fire import RunGunnery


def judges_runs(gunnery: Gunnery) -> bool:
    """Return whether shots depend on the length of their runs, as under the Advanced Level."""
    return isinstance(gunnery, RunGunnery)


def gun_tables(config: GameConfig, firer: Plane, gun: Gun, target: Plane, segment: int) -> GunTables:
    """Return the tables of one gun against one target.

    A gunnery that is not tabulable may read anything of the two aircraft, so its tables are made afresh from
    the real ones. Otherwise they are shared by all pairs with the same kills and wound.
    """
    gunnery, column = config.parts.gunnery, config.column(firer.id, gun)
    if is_tabulable(config.parts.tabulable, gunnery):
        return _shared(gunnery, gun, column, firer.kills, firer.wounded, target.kills)
    return _make(gunnery, firer, gun, target, column, segment)


@lru_cache(maxsize=192)
def _shared(
    gunnery: Gunnery, gun: Gun, column: str, kills: int, wounded: bool, targets_kills: int
) -> GunTables:
    firer, target = replace(STAND_IN, kills=kills, wounded=wounded), replace(STAND_IN, kills=targets_kills)
    return _make(gunnery, firer, gun, target, column, 0)


def _make(gunnery: Gunnery, firer: Plane, gun: Gun, target: Plane, column: str, segment: int) -> GunTables:
    aim = Aim(Burst(firer.id, gun, target.id), firer, target, column, True, segment)
    return RunTables(gunnery, aim) if judges_runs(gunnery) else GunTables(gunnery, aim)


@lru_cache(maxsize=128)
def cached_reply(tables: GunTables, move: OpenSkyMove) -> HitTable:
    return tables.reply(move)
