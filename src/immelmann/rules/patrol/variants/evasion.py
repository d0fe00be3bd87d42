"""H9: a pilot down behind the lines may get home before he is caught."""

from dataclasses import replace

from immelmann.core.variants import Variant
from immelmann.rules.patrol.going_home import tell_fate
from immelmann.rules.patrol.parts import Parts, Transition
from immelmann.rules.patrol.state import Fate, Plane

ABOUT = Variant(
    "evasion", "Evasion", "A pilot down behind the lines slips home on a die of 1.", "The Indy Squadron"
)


def evade(transition: Transition, plane: Plane) -> Fate | None:
    die = transition.dice.roll()
    tell_fate(transition, plane, f"{'slips home' if die == 1 else 'fails to slip home'}, on a {die}", "H9")
    return "home" if die == 1 else None


def apply(parts: Parts) -> Parts:
    return replace(parts, ways_home=(evade, *parts.ways_home))
