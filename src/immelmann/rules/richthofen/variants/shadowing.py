"""F12: an attacker that keeps to its target's very path fires without sighting or deflection."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from immelmann.core import hexes
from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.hexes import Hex
from immelmann.core.slots import Slot
from immelmann.core.variants import Variant, wrap
from immelmann.rules.richthofen.flight import Leg
from immelmann.rules.richthofen.gunnery import Aim, Gunnery, Modifier
from immelmann.rules.richthofen.notation import AHEAD, HEX_STEPS, TURNS
from immelmann.rules.richthofen.parts import Parts
from immelmann.rules.richthofen.sighting import Ending, MoveContext, ShotEligibility, ShotObserver
from immelmann.rules.richthofen.state import Burst, Plane

SHADOWING = Slot("shadowing", bool, False, on=Burst)

ABOUT = Variant(
    "shadowing",
    "Shadowing",
    "Follow your target's exact path, and you may fire without sighting or deflection.",
    "Richard J. Burley's optional rule",
    needs=("five-second",),
    slots=(SHADOWING,),
)

Memory = tuple[tuple[int | None, ...], Any]
"""For each target, the hexes of its path entered so far, or None after straying. Then the usual memory."""


def path_to_follow(context: MoveContext, target: Plane) -> list[Hex]:
    """Return the hexes that a shadower must enter: straight to where the target began, then its path.

    There are none if the mover is not placed to shadow this target.
    """
    mover, trail = context.mover, target.trail
    if not trail or trail.facing != mover.facing:
        return []
    if not hexes.dead_ahead(hexes.bearing(mover.at, mover.facing, trail.at)):
        return []
    if not all(step in HEX_STEPS or step in TURNS for step in trail.steps):
        return []
    at, facing, entered = mover.at, mover.facing, []
    for step in (AHEAD,) * hexes.distance(mover.at, trail.at) + trail.steps:
        at, facing = context.flight.after(step, at, facing)
        if step in HEX_STEPS:
            entered.append(at)
    return entered


class ShadowObserver(ShotObserver[Memory]):
    """Earns what the `usual` observer does, and a shadowing burst on each target that it follows."""

    def __init__(self, usual: ShotObserver[Any]) -> None:
        super().__init__(usual.context, usual.lines)
        aimed = (line for line in self.lines if line.attacking and line.gun == "front")
        self.paths = [(line, path) for line in aimed if (path := path_to_follow(self.context, line.enemy))]
        self.usual, self.start = usual, ((0,) * len(self.paths), usual.start)
        if usual.hexes is not None:
            self.hexes = {*usual.hexes, *(at for _, path in self.paths for at in path)}

    def advance(self, memory: Memory, leg: Leg) -> Memory:
        entered = memory[0]
        if leg.step not in TURNS:
            entered = tuple(
                n + 1 if n is not None and leg.step in HEX_STEPS and path[n : n + 1] == [leg.at] else None
                for n, (_, path) in zip(entered, self.paths, strict=True)
            )
        return entered, self.usual.advance(memory[1], leg)

    def conclude(self, memory: Memory, plane: Plane, ending: Ending) -> list[Burst]:
        bursts = {Burst(b.firer, b.gun, b.target): b for b in self.usual.conclude(memory[1], plane, ending)}
        for entered, (line, _) in zip(memory[0], self.paths, strict=True):
            if entered and line.bears(self.context.gunnery, plane.at, plane.facing, plane.altitude):
                burst = line.burst(plane)
                bursts[burst] = SHADOWING.put(bursts.get(burst, burst), True)
        return [bursts[line.burst(plane)] for line in self.lines if line.burst(plane) in bursts]


class ShadowEligibility(ShotEligibility):
    """Lets a shadower fire without sighting."""

    by_end_alone = False

    def observers(self, context: MoveContext) -> Sequence[ShotObserver[Any]]:
        shadows = map(ShadowObserver, super().observers(context))
        return [each if each.paths else each.usual for each in shadows]

    def notes(self, context: MoveContext, legs: Sequence[Leg]) -> Json:
        """Add the targets whose paths the mover has kept to so far."""
        targets = []
        for shadow in map(ShadowObserver, super().observers(context)):
            followed = zip(shadow.follow(legs)[0], shadow.paths, strict=True)
            targets += [line.enemy.id for entered, (line, _) in followed if entered]
        return super().notes(context, legs) | {"shadowing": targets}


class ShadowGunnery(Gunnery):
    """Spares a shadowing burst the modifier for deflection."""

    def modifiers_for(self, aim: Aim) -> tuple[Modifier, ...]:
        usual = super().modifiers_for(aim)
        if SHADOWING.get(aim.burst):
            return tuple(each for each in usual if each.name != "deflection")
        return usual


def apply(parts: Parts, charts: Charts) -> Parts:
    return replace(
        parts,
        eligibility=wrap(parts.eligibility, ShadowEligibility),
        gunnery=wrap(parts.gunnery, ShadowGunnery),
        tabulable=(*parts.tabulable, ShadowEligibility, ShadowGunnery),
    )
