"""Chooses the rule system, variants and start of each case of the contract suite.

A default run covers the variants in pairs: any two are played together, each without the other, and both off,
wherever the rules allow that. It plays the duels and missions to their end, and the first turns of the other
starts. `--slow` plays every case to its end.
"""

import math
from itertools import combinations, cycle, islice

import pytest

from immelmann.core.variants import clash
from immelmann.game.registry import rule_systems
from tests import toy
from tests.contract.starts import STARTS

MOST_VARIANTS_FOR_EVERY_SET = 8
ALWAYS_WHOLE, OPENING_TURNS = ("duel", "missions", "photographs"), 2


def allowed_sets(system):
    """Return every set of variants that may be played together, the smallest first. Bundles are left out."""
    names = [name for name, variant in system.variants.items() if not variant.includes]
    every = (chosen for size in range(len(names) + 1) for chosen in combinations(names, size))
    return [chosen for chosen in every if not clash(system.variants, chosen)]


def pairs(system, chosen):
    """Return, for each two variants, whether each of them is on."""
    return set(combinations([(name, name in chosen) for name in ("", *system.variants)], 2))


def paired_sets(system):
    """Return few sets of variants that between them have every pair that any allowed set has."""
    covered_by = {chosen: pairs(system, chosen) for chosen in allowed_sets(system)}
    missing, found = set().union(*covered_by.values()) - covered_by[()], [()]
    while missing:
        found.append(max(covered_by, key=lambda chosen: len(covered_by[chosen] & missing)))
        missing -= covered_by[found[-1]]
    return found + [(name,) for name, variant in system.variants.items() if variant.includes]


def slow_sets(system):
    """Return every allowed set, or where those are too many, each variant alone and the paired sets."""
    if len(system.variants) <= MOST_VARIANTS_FOR_EVERY_SET:
        return allowed_sets(system)
    alone = [(name,) for name in system.variants if not clash(system.variants, [name])]
    bundles = [name for name, variant in system.variants.items() if variant.includes]
    beside = [
        (b, name)
        for b in bundles
        for name in system.variants
        if name not in (b, *system.variants[b].includes)
    ]
    return list(dict.fromkeys([*alone, *beside, *paired_sets(system)]))


def cases():
    """Yield the cases. A rule system without starts of its own fails here, so none can be left out."""
    for name, system in (rule_systems() | {"toy": toy.SYSTEM}).items():
        sets, starts = paired_sets(system), list(STARTS[name])
        quick = list(islice(zip(cycle(sets), cycle(starts)), max(len(sets), len(starts))))
        for chosen in slow_sets(system):
            for start in starts:
                case, is_quick = "-".join([name, *chosen, start]), (chosen, start) in quick
                marks = () if is_quick and start in ALWAYS_WHOLE else pytest.mark.slow
                yield pytest.param(name, chosen, start, math.inf, marks=marks, id=case)
                if is_quick and start not in ALWAYS_WHOLE:
                    yield pytest.param(name, chosen, start, OPENING_TURNS, id=f"{case}-opening")
