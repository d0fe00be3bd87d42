"""Each variant has a description, `ABOUT`, and a function `apply` that swaps parts."""

from immelmann.rules.circus.variants import tailing

VARIANTS = [(tailing.ABOUT, tailing.apply)]
