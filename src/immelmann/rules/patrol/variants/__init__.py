"""Each variant has a description, `ABOUT`, and a function `apply` that swaps parts."""

from collections.abc import Callable, Collection

from immelmann.core.variants import Variant
from immelmann.rules.patrol.parts import Parts
from immelmann.rules.patrol.variants import (
    basic,
    evasion,
    formation,
    hidden_damage,
    indy_scoring,
    optional_fire,
    point_blank,
    raking,
    sixty_seconds,
    touch_move,
)

_HOUSE_RULES = (
    formation,
    point_blank,
    touch_move,
    sixty_seconds,
    hidden_damage,
    indy_scoring,
    raking,
    optional_fire,
    evasion,
)
INDY = Variant(
    "indy",
    "Indy Squadron rules",
    "All nine of the house rules below, as the club plays its tournaments.",
    "The Indy Squadron",
    includes=tuple(each.ABOUT.name for each in _HOUSE_RULES),
)
ABOUT: dict[str, Variant] = {INDY.name: INDY} | {
    each.ABOUT.name: each.ABOUT for each in (*_HOUSE_RULES, basic)
}
# They are applied in this order, whatever the order in which a scenario names them.
APPLY: dict[str, Callable[[Parts], Parts]] = {each.ABOUT.name: each.apply for each in (basic, *_HOUSE_RULES)}


def in_play(names: Collection[str]) -> tuple[str, ...]:
    chosen = {each for name in names for each in (name, *ABOUT[name].includes)}
    return tuple(name for name in APPLY if name in chosen)
