"""What the contract suite needs from each rule system: cramped starts, and a way to change a secret."""

import random
from itertools import combinations, islice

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


def crowd(luck, corner, a_side, heights=(2000,), most_hits=0):
    """Slow, close and on one heading, so that many plots end in the same hex."""
    start = knot(luck, corner, a_side, heights, most_hits)
    facing = luck.choice(FACINGS)
    for each in start["aircraft"]:
        each["facing"] = facing if luck.random() < 0.8 else each["facing"]
        each["ratings"] |= {"max_speed": 3 + each["hits"], "min_speed": 2, "turn_mode": luck.choice("ABCDE")}
    start["aircraft"][0]["type"] = TWO_SEATER
    photographs = {"kind": "photographs", "side": "allied", "targets": ["C"]}
    return start | {
        "rules": "circus",
        "targets": {"C": list(corner)},
        "missions": [*start["missions"], photographs],
    }


STARTS = {
    "richthofen": {
        "duel": lambda luck: "pup-v-albatros",
        "corner": lambda luck: knot(luck, luck.choice([(1, 1), (38, 32)]), 2, [500, 550]),
        "low": lambda luck: knot(luck, (20, 15), 2, [50, 100]),
        "damaged": lambda luck: knot(luck, (1, 20), 2, [300, 400], most_hits=7),
        "knot": lambda luck: knot(luck, (19, 16), 4, [1000, 1050]),
    },
    "circus": {
        "duel": lambda luck: "camel-v-albatros",
        "photographs": lambda luck: "rumpler-sortie",
        "corner": lambda luck: crowd(luck, luck.choice([(1, 1), (42, 32)]), 3),
        "low": lambda luck: crowd(luck, (20, 15), 2, [1000, 2000]),
        "damaged": lambda luck: crowd(luck, (1, 20), 2, most_hits=5),
        "knot": lambda luck: crowd(luck, (19, 16), 4),
        "crowd": lambda luck: crowd(luck, (19, 16), 8) | {"turns": 2},
    },
}


def _richthofen_secret(game, state, aircraft, luck):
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


def _circus_secret(game, state, aircraft, luck):
    changed = replace(state.planes[aircraft], ammo={"front": luck.randint(1, 9), "rear": luck.randint(1, 9)})
    state = state.with_plane(changed)
    seen_by_a_tailer = state.phase == "tail" and aircraft in state.quarries.values()
    if aircraft not in state.sealed or seen_by_a_tailer:
        return state
    other = luck.choice(list(islice(game.setup.rules.legal(state, aircraft, None, None), 30)))
    return replace(state, sealed=state.sealed | {aircraft: other})


CHANGE_SECRET = {"richthofen": _richthofen_secret, "circus": _circus_secret}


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
