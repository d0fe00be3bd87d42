"""The chance that a burst puts an aircraft out of the fight, by its angle and its hits (P13-P15).

An aircraft that must glide, or whose pilot is gravely wounded, is counted as out of the fight.
"""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from immelmann.bots.strength import HITS
from immelmann.core.arrays import Floats
from immelmann.rules.patrol.damage import KILLING, MORE_HITS, Damage, criticals_column
from immelmann.rules.patrol.gunnery import Aim
from immelmann.rules.patrol.parts import GameConfig
from immelmann.rules.patrol.ratings import SECTIONS
from immelmann.rules.patrol.variants.basic import BasicDamage

ANGLES = ("head-on", "side", "tail", "top", "bottom")
_FATAL = (*KILLING, "stops", "tank holed")
_DIE = [str(face) for face in range(1, 7)]


class KillOdds(NamedTuple):
    """Each array has a row for each of `ANGLES`.

    `falls` has the chance for each number of `HITS`, and `on_engine` is the share of hits that fall there.
    """

    falls: Floats
    on_engine: Floats


def kill_odds(config: GameConfig, aim: Aim) -> KillOdds:
    """Return the odds against an aim's target as it is now, from any angle."""
    damage, sheet = config.parts.damage, aim.target.sheet
    assert isinstance(damage, Damage)
    taken = tuple(sheet.sections.get(name, 0) for name in SECTIONS)
    crew = damage.hits_crew_on(aim, "!") / 6, damage.hits_crew_on(aim, "p") / 36
    # By P14, one hit is grave on four faces of the die if he is lightly wounded already, and else on three.
    grave = 1 if isinstance(damage, BasicDamage) else 5 / 6 if sheet.light_wounds else 3 / 6
    profile = config.cards[aim.target.id].ratings.profile
    return _kill_odds(_Charts(damage), profile, taken, crew[0] * grave, crew[1] * grave)


class _Charts:
    """Holds a game's part for damage, and is compared by that part's identity so that it can be a key."""

    def __init__(self, damage: Damage) -> None:
        self.damage = damage

    def __hash__(self) -> int:
        return id(self.damage)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Charts) and other.damage is self.damage


@lru_cache(maxsize=7)
def _spread(faces: int) -> Floats:
    """Return the chance that so many hits, by row, put so many, by column, on a section with these faces."""
    share, counts = faces / 6, range(len(HITS))
    return np.array([[comb(n, k) * share**k * (1 - share) ** max(0, n - k) for k in counts] for n in counts])


def _section_fails(damage: Damage, section: str, most: int, taken: int) -> Floats:
    """Return the chance that each number of further `HITS` on one section is fatal."""
    total = taken + HITS
    column = criticals_column(section)
    effects = [] if isinstance(damage, BasicDamage) else [damage.criticals.row(die)[column] for die in _DIE]
    critical = np.clip(0.15 * total if section == "engine" else 0.05 * (total - 1), 0, 1)
    faces = sum(each in _FATAL for each in effects) + effects.count("more hits") * (total + MORE_HITS >= most)
    return np.where(total >= most, 1, critical * faces / 6) * (HITS > 0)


@lru_cache(maxsize=256)
def _kill_odds(
    charts: _Charts, profile: tuple[int, ...], taken: tuple[int, ...], head_on: float, other: float
) -> KillOdds:
    """Return the odds, given the chance that a hit marked `!`, or else `p`, puts the pilot out of action.

    The sections are taken to fail independently.
    """
    damage = charts.damage
    fails = [_section_fails(damage, *each) for each in zip(SECTIONS, profile, taken, strict=True)]
    falls, on_engine = [], []
    for angle in ANGLES:
        cells = [damage.locations.row(die)[angle].partition(" ") for die in _DIE]
        struck = ["left" if section == "nearer" else section for section, _, _ in cells]
        marks = [mark for _, _, mark in cells]
        survives = (1 - (marks.count("!") * head_on + marks.count("p") * other) / 6) ** HITS
        for section, each in zip(SECTIONS, fails, strict=True):
            survives = survives * (1 - _spread(struck.count(section)) @ each)
        falls.append(1 - survives)
        on_engine.append(struck.count("engine") / 6)
    return KillOdds(np.array(falls), np.array(on_engine))
