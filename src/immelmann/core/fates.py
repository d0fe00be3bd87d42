"""K4: what becomes of a man whose aircraft is down, by the figures of P17."""

from typing import Literal, NamedTuple

from immelmann.core.dice import Dice, LoggedRoll
from immelmann.core.scenario import Fates, Side

Fate = Literal["flying", "home", "prisoner", "dead"]
"""A man is `flying` if his aircraft never came down, and `home` if it did and he got back."""

Ground = Literal["allied", "german", "front"]
Fall = Literal["killed", "crashed", "landed"]
"""A man was `killed` in the air, `crashed` out of control or shot down, or `landed` without power."""

# These chances are per cent.
LANDS_SAFELY, LANDS_SAFELY_IF_WOUNDED = 75, 60
SURVIVES_BAD_LANDING = 70
SURVIVES_CRASH: dict[Fates, int] = {"historical": 5, "forgiving": 60}


class Descent(NamedTuple):
    """How a man of this `side` came down, on whose `ground`, and whether he was already `wounded`."""

    side: Side
    fall: Fall
    ground: Ground
    wounded: bool = False


class Ending(NamedTuple):
    """How a sortie ended for one man, with the rolls that decided it."""

    fate: Fate
    wounded: bool = False
    rolls: tuple[LoggedRoll, ...] = ()


def roll_fate(descent: Descent, dice: Dice, fates: Fates = "historical", name: str = "The pilot") -> Ending:
    """Roll whether a man lives, and whether he gets home. One who lives through a crash is wounded."""
    rolls: list[LoggedRoll] = []

    def succeeds(per_cent: int, good: str, bad: str) -> bool:
        roll = dice.roll(100)
        story = good if roll <= per_cent else bad
        rolls.append(
            LoggedRoll("K4", f"{name} {story} (rolled {roll}, needed {per_cent} or less).", roll, 100)
        )
        return roll <= per_cent

    if descent.fall == "killed":
        lives = False
    elif descent.fall == "crashed":
        lives = succeeds(SURVIVES_CRASH[fates], "survives the crash, wounded", "dies in the crash")
    else:
        per_cent = LANDS_SAFELY_IF_WOUNDED if descent.wounded else LANDS_SAFELY
        safely = succeeds(per_cent, "lands safely", "lands badly")
        lives = safely or succeeds(SURVIVES_BAD_LANDING, "walks away", "dies in the wreck")
    if not lives:
        return Ending("dead", rolls=tuple(rolls))

    wounded, ground = descent.wounded or descent.fall == "crashed", descent.ground
    if ground == "front":
        die = dice.roll()
        ground = "allied" if die <= 3 else "german"
        whose = "his own" if ground == descent.side else "the enemy's"
        rolls.append(LoggedRoll("K4", f"{name} comes down on {whose} side of the front (rolled {die}).", die))
    if ground == descent.side:
        return Ending("home", wounded, tuple(rolls))
    die = dice.roll()
    result = "but escapes" if die == 1 else "and fails to escape"
    rolls.append(LoggedRoll("K4", f"{name} is captured, {result} (rolled {die}, needed 1).", die))
    return Ending("home" if die == 1 else "prisoner", wounded, tuple(rolls))
