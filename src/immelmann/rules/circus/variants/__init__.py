"""The built-in variants. Each has a description, `ABOUT`, and a function `apply` that wraps parts."""

from immelmann.core.variants import Apply, Variant
from immelmann.rules.circus.variants import tailing

VARIANTS: list[tuple[Variant, Apply]] = [(tailing.ABOUT, tailing.apply)]
