"""Each variant has a description, `ABOUT`, and a function `apply` that wraps the parts."""

from immelmann.core.variants import Apply, Variant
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
VARIANTS: list[tuple[Variant, Apply]] = [
    (basic.ABOUT, basic.apply),
    (INDY, lambda parts, charts: parts),
    *((each.ABOUT, each.apply) for each in _HOUSE_RULES),
]

# These hold in every game, whichever variants are in play. `Parts` says what they are for.
REFUSED_VERBS = raking.REFUSED_VERBS
PREVIEW_DEFAULTS = formation.PREVIEW_DEFAULTS
