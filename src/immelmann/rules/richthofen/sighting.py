"""R12: whether the end of a move kept a target in view long enough to fire.

Places and facings here are as the mover sees them at the end of its move.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from immelmann.core import hexes
from immelmann.core.fire_orders import Gun
from immelmann.core.hexes import Offset
from immelmann.core.words import count
from immelmann.rules.richthofen.flight import Leg
from immelmann.rules.richthofen.gunnery import in_field
from immelmann.rules.richthofen.notation import AHEAD, TURNS, Step

# The last steps of a move, each with whether it cost any MP.
Ending = tuple[tuple[Step, bool], ...]


@cache
def _poses(ending: Ending) -> set[tuple[Offset, int]]:
    """Where the mover was after each of its last MP, and before any turn that they paid for."""
    (q, r), facing = (0, 0), 0
    poses = set()
    for step, paid in reversed(ending):
        if paid:
            poses.add(((q, r), facing))
        if step in TURNS:
            facing = (facing - TURNS[step]) % 6
            if paid:
                poses.add(((q, r), facing))
        else:
            q, r = q - hexes.DIRECTIONS[facing][0], r - hexes.DIRECTIONS[facing][1]
    return poses


@dataclass(frozen=True)
class Sighting:
    mp: int = 2

    def extend(self, ending: Ending, step: Step, cost: int, mp_left: int) -> Ending:
        if mp_left >= self.mp:
            return ending
        if step in TURNS:
            return (*ending, (step, cost > 0))
        # Any other step counts as a hex flown straight for each MP that it costs.
        return ending + ((AHEAD, True),) * min(cost, self.mp - mp_left)

    def ending(self, legs: Iterable[Leg], mp: int) -> Ending:
        ending: Ending = ()
        for leg in legs:
            mp -= leg.cost
            ending = self.extend(ending, leg.step, leg.cost, mp)
        return ending

    def attacks(self, ending: Ending, gun: Gun, enemy: Offset) -> bool:
        if gun == "front":
            return ending == ((AHEAD, True),) * self.mp
        return all(
            in_field(gun, hexes.as_seen((enemy[0] - q, enemy[1] - r), facing))
            for (q, r), facing in _poses(ending)
        )

    def defends(self, ending: Ending, gun: Gun, enemy: Offset, enemy_facing: int) -> bool:
        return all(
            in_field(gun, hexes.as_seen((q - enemy[0], r - enemy[1]), enemy_facing))
            for (q, r), _ in _poses(ending)
        )

    def explain(self, gun: Gun, attacking: bool) -> str:
        if attacking and gun == "front":
            return (
                f"the move must end with {count(self.mp, 'hex', 'hexes')} straight ahead, and no turn after"
            )
        return f"the target must lie in the field of the {gun} guns through the last {self.mp} MP of the move"
