"""What the contract suite needs from each rule system: cramped starts, and a way to change a secret."""

import random
from itertools import combinations

from msgspec.structs import replace

from immelmann.game.systems import SYSTEMS, clash
from tests.sky import TWO_SEATER

FACINGS = ["N", "NE", "SE", "S", "SW", "NW"]
CARDS = ["loop", "immelmann", "flat-spin", "tight-circle"]
TYPES = [TWO_SEATER, "Sopwith Pup", "Fokker Dr.I", "Fokker D.VII", "B.E.2c", "Albatros C.III", "SPAD XIII"]


def knot(luck, corner, a_side, heights, most_hits=0):
    places = luck.sample([(corner[0] + x, corner[1] + y) for x in range(4) for y in range(4)], 2 * a_side)
    aircraft = [
        {
            "id": f"p{n}",
            "type": luck.choice(TYPES),
            "side": ("allied", "german")[n % 2],
            "at": list(at),
            "facing": luck.choice(FACINGS),
            "altitude": luck.choice(heights),
            "kills": luck.choice([0, 5, 10]),
            "hits": luck.randint(0, most_hits),
            "ratings": {"ammo": luck.choice([1, 2, 10])},
        }
        for n, at in enumerate(places)
    ]
    missions = [{"kind": "hold-sector", "at": list(corner)}]
    return {"rules": "richthofen", "turns": 5, "missions": missions, "aircraft": aircraft}


STARTS = {
    "richthofen": {
        "duel": lambda luck: "pup-v-albatros",
        "corner": lambda luck: knot(luck, luck.choice([(1, 1), (38, 32)]), 2, [500, 550]),
        "low": lambda luck: knot(luck, (20, 15), 2, [50, 100]),
        "damaged": lambda luck: knot(luck, (1, 20), 2, [300, 400], most_hits=7),
        "knot": lambda luck: knot(luck, (19, 16), 4, [1000, 1050]),
    }
}


def _richthofen_secret(state, aircraft, luck):
    changed = replace(
        state.planes[aircraft],
        ammo={"front": luck.randint(0, 9), "rear": luck.randint(0, 9)},
        jammed=tuple(luck.sample(["front", "rear"], luck.randint(0, 2))),
    )
    pursuits = tuple(
        replace(each, hands=each.hands | {aircraft: tuple(luck.choices(CARDS, k=len(each.hands[aircraft])))})
        if aircraft in each.hands
        else each
        for each in state.pursuits
    )
    return replace(state.with_plane(changed), pursuits=pursuits)


CHANGE_SECRET = {"richthofen": _richthofen_secret}


def variant_sets(system):
    names = list(SYSTEMS[system].variants)
    every = (chosen for size in range(len(names) + 1) for chosen in combinations(names, size))
    return [chosen for chosen in every if not clash(SYSTEMS[system], chosen)]


def cases():
    """A rule system without starts of its own fails here, so none can be left out of the suite."""
    return [
        (system, chosen, start)
        for system in SYSTEMS
        for chosen in variant_sets(system)
        for start in STARTS[system]
    ]


def luck_for(*case):
    return random.Random(repr(case))
