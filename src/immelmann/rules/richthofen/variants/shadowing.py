"""F12: an attacker that keeps to its target's very path fires without sighting or deflection."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Ints
from immelmann.core.charts import Charts
from immelmann.core.data import Json
from immelmann.core.hexes import Hex
from immelmann.core.variants import Variant
from immelmann.rules.richthofen.flight import Leg, Setting
from immelmann.rules.richthofen.gunnery import Aim, Modifier
from immelmann.rules.richthofen.lines_of_fire import Line, usable_lines
from immelmann.rules.richthofen.lookout import Lookout, arrived, sighted
from immelmann.rules.richthofen.notation import HEX_STEPS, TURNS
from immelmann.rules.richthofen.parts import GameConfig, Parts
from immelmann.rules.richthofen.sighting import Ending
from immelmann.rules.richthofen.state import Burst, Plane, State
from immelmann.rules.richthofen.tracks import Poses, follow

ABOUT = Variant(
    "shadowing",
    "Shadowing",
    "Follow your target's exact path, and you may fire without sighting or deflection.",
    "Richard J. Burley's optional rule",
    needs=("five-second",),
)

# For each quarry, the hexes of its wake entered so far; None once the mover has strayed from it.
Progress = tuple[int | None, ...]


def wake(config: GameConfig, mover: Plane, quarry: Plane) -> list[Hex] | None:
    """The hexes to enter: straight up to where the quarry began, then along its path."""
    trail = quarry.trail
    if not trail or trail.facing != mover.facing:
        return None
    if not hexes.dead_ahead(hexes.bearing(mover.at, mover.facing, trail.at)):
        return None
    if not all(step in HEX_STEPS or step in TURNS for step in trail.steps):
        return None
    at, facing, entered = mover.at, mover.facing, []
    for step in (HEX_STEPS[0],) * hexes.distance(mover.at, trail.at) + trail.steps:
        at, facing = config.parts.flight.after(step, at, facing)
        if step in HEX_STEPS:
            entered.append(at)
    return entered


class Shadow:
    def __init__(self, config: GameConfig, mover: Plane, lines: list[Line]) -> None:
        self._config = config
        self.lines = lines
        aimed = (line for line in lines if line.attacking and line.gun == "front")
        self.wakes = [(line, path) for line in aimed if (path := wake(config, mover, line.enemy))]

    def begin(self) -> Progress:
        return (0,) * len(self.wakes)

    def advance(self, memory: Progress, leg: Leg) -> Progress:
        if leg.step in TURNS:
            return memory
        return tuple(
            n + 1 if n is not None and leg.step in HEX_STEPS and path[n : n + 1] == [leg.at] else None
            for n, (_, path) in zip(memory, self.wakes, strict=True)
        )

    def conclude(self, memory: Progress, plane: Plane, ending: Ending) -> list[Burst]:
        gunnery = self._config.parts.gunnery
        shadowed = [
            line
            for entered, (line, _) in zip(memory, self.wakes, strict=True)
            if entered and line.bears(gunnery, plane.at, plane.facing, plane.altitude)
        ]
        return [
            burst
            for line in self.lines
            for burst in (
                [Burst(plane.id, line.gun, line.enemy.id, shadowing=True)]
                if line in shadowed
                else sighted(self._config, plane, [line], ending)
            )
        ]

    def alike(self, poses: Poses) -> tuple[list[Ints], list[Ints]]:
        in_a_wake = np.zeros(len(poses.row), np.int64)
        for number, (column, row) in enumerate({at for _, path in self.wakes for at in path}, 1):
            in_a_wake[(poses.column == column) & (poses.row == row)] = number
        return [in_a_wake], [np.where(poses.bearing, np.arange(len(poses.row)) + 1, 0)]


class ShadowLookout(Lookout):
    def earned(
        self,
        config: GameConfig,
        state: State,
        mover: Plane,
        lines: list[Line],
        setting: Setting,
        legs: Sequence[Leg],
    ) -> list[Burst]:
        shadow = Shadow(config, mover, lines)
        plane = arrived(mover, setting, legs[-1].at, legs[-1].facing)
        return shadow.conclude(
            follow(shadow, legs), plane, config.parts.sighting.ending(legs, setting.budget.total)
        )

    def watches(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting, lines: list[Line]
    ) -> list[Shadow] | None:
        shadow = Shadow(config, mover, lines)
        return [shadow] if shadow.wakes else None

    def notes(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting, legs: Sequence[Leg]
    ) -> Json:
        shadow = Shadow(config, mover, usable_lines(config, state, mover))
        kept_to = zip(follow(shadow, legs), shadow.wakes, strict=True)
        return {"shadowing": [line.enemy.id for entered, (line, _) in kept_to if entered]}


def _undeflected(source: Callable[[Aim], Iterator[Modifier]], aim: Aim) -> Iterator[Modifier]:
    return (each for each in source(aim) if not (aim.burst.shadowing and each.name == "deflection"))


def apply(parts: Parts, charts: Charts) -> Parts:
    modifiers = tuple(partial(_undeflected, source) for source in parts.gunnery.modifiers)
    return replace(parts, lookout=ShadowLookout(), gunnery=replace(parts.gunnery, modifiers=modifiers))
