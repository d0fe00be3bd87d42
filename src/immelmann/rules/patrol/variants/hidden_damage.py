"""H5: each player keeps his sheet to himself until the game ends."""

from dataclasses import replace

from immelmann.core.variants import Variant
from immelmann.rules.patrol.parts import Parts, Secrecy
from immelmann.rules.patrol.state import State

ABOUT = Variant(
    "hidden-damage",
    "Hidden damage",
    "Only the victim sees where hits land. Wounds, jams and ammunition are secret too.",
    "The Indy Squadron",
)


class HiddenSheets(Secrecy):
    def hides(self, state: State) -> bool:
        return not state.over


def apply(parts: Parts) -> Parts:
    return replace(parts, secrecy=HiddenSheets())
