"""The variants. Each has a description, `ABOUT`, and a function, `apply`, that wraps some parts."""

from immelmann.core.variants import Apply, Variant
from immelmann.rules.richthofen.variants import (
    advanced,
    basic,
    deflection,
    five_second,
    maneuver_cards,
    shadowing,
)

# They are applied in this order, whatever the order in which a scenario names them.
VARIANTS: list[tuple[Variant, Apply]] = [
    (basic.ABOUT, basic.apply),
    (deflection.ABOUT, deflection.apply),
    (maneuver_cards.ABOUT, maneuver_cards.apply),
    (advanced.ABOUT, advanced.apply),
    (five_second.ABOUT, five_second.apply),
    (shadowing.ABOUT, shadowing.apply),
]

VARIANT_FORMS = maneuver_cards.FORMS | advanced.FORMS
