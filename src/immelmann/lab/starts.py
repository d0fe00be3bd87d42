"""Random starts: built-in scenarios and generated sorties, with what is usually fixed in them varied."""

import random
from contextlib import suppress

import numpy as np

from immelmann.bots.tactics import facts_of
from immelmann.careers.sortie_scenarios import random_scenario
from immelmann.careers.sorties import has_sorties
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.core.scenario import SIDES
from immelmann.game.registry import rule_system
from immelmann.game.setup import Setup, charts_for, library, set_up

# A larger fight costs much more to play, so it is drawn less often.
_FLIGHTS = {(1, 1): 30, (1, 2): 2, (2, 1): 2, (2, 2): 2, (2, 3): 0.3, (3, 2): 0.3, (3, 3): 0.3}
_BUILT_IN = 0.4  # This share of the starts is made from built-in scenarios.
_OTHER_TYPE, _DAMAGED = 0.25, 0.3  # These are shares of the aircraft.
_MOST_HITS = 4
_RISES = {"m": 200, "ft": 1000}  # A side may start this much higher or lower, by the game's unit.
_MOST_SHIFT = 5  # A side may start so many hexes or squares away, in each direction.
_ROOM = 2  # An aircraft is moved only to so many hexes or squares from any place that is too near the edge.
_TRIES = 20


def random_start(rules: str, seed: int) -> Json:
    """Return a scenario of these rules, as a mapping that `new_game` takes. One seed gives one scenario."""
    rng = random.Random(f"start {seed}")
    return varied(usual_start(rules, rng), rng)


def built_in_scenarios(rules: str) -> list[Json]:
    """Return the built-in scenarios of these rules."""
    return [each for each in library().values() if each["rules"] == rules]


def usual_start(rules: str, rng: random.Random) -> Json:
    """Return a built-in scenario or a generated sortie, as it is. Most are duels."""
    system = rule_system(rules)
    if has_sorties(system) and rng.random() >= _BUILT_IN:
        allied, german = rng.choices(list(_FLIGHTS), list(_FLIGHTS.values()))[0]
        return random_scenario(rules, seed=rng.getrandbits(32), allied=allied, german=german)
    built_in = built_in_scenarios(system.name)
    return rng.choices(built_in, [len(each["aircraft"]) ** -2 for each in built_in])[0]


def varied(scenario: Json, rng: random.Random) -> Json:
    """Return a scenario with other places, facings and heights, and perhaps other types and some damage.

    The rules may refuse a change, such as a fighter in the place of a mission's two-seater. Then another is
    drawn, and if they refuse many the scenario is returned as it is.
    """
    setup = set_up(scenario)
    for _ in range(_TRIES):
        # The briefing would no longer be true.
        changed = scenario | {"briefing": "", "aircraft": _varied_aircraft(scenario, setup, rng)}
        with suppress(InputError):
            set_up(changed)
            return changed
    return scenario


def _varied_aircraft(scenario: Json, setup: Setup, rng: random.Random) -> list[Json]:
    """Return the entries, with each side moved, turned and raised as one."""
    check, types = setup.system.check, sorted(charts_for(setup.system)["aircraft"].rows)
    step = check.height_step
    rise = step * max(1, _RISES.get(check.unit, step) // step)
    shifts = {side: [rng.randint(-_MOST_SHIFT, _MOST_SHIFT) for _ in range(2)] for side in SIDES}
    turns = {side: rng.choice((0, rng.randrange(len(check.facings)))) for side in SIDES}
    rises = {side: rise * rng.choice((-1, 0, 0, 0, 1)) for side in SIDES}
    entries = []
    for given, entry in zip(scenario["aircraft"], setup.scenario.aircraft, strict=True):
        changed = {key: value for key, value in given.items() if key != "speed"}
        changed["altitude"] = max(min(rise, entry.altitude), entry.altitude + rises[entry.side])
        at = [each + shift for each, shift in zip(entry.at, shifts[entry.side], strict=True)]
        if _has_room(setup, at):
            facing = (check.facings.index(entry.facing) + turns[entry.side]) % len(check.facings)
            changed |= {"at": at, "facing": check.facings[facing]}
        if rng.random() < _OTHER_TYPE:
            changed["type"] = rng.choice(types)
        if rng.random() < _DAMAGED:
            changed["hits"] = rng.randint(1, _MOST_HITS)
        entries.append(changed)
    return entries


def _has_room(setup: Setup, at: list[int]) -> bool:
    """Return whether a place is well inside the fight."""
    around = np.array([-_ROOM, 0, _ROOM])
    return not facts_of(setup).cramped(at[0] + around[:, None], at[1] + around).any()
