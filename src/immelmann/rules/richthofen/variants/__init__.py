"""Each variant is a module with a description, `ABOUT`, and a function `apply` that swaps parts."""

from collections.abc import Callable

from immelmann.core.protocol import Variant
from immelmann.rules.richthofen.fight import Parts
from immelmann.rules.richthofen.variants import basic, deflection

# They are applied in this order, whatever the order in which a scenario names them.
VARIANTS: list[tuple[Variant, Callable[[Parts], Parts]]] = [
    (basic.ABOUT, basic.apply),
    (deflection.ABOUT, deflection.apply),
]
