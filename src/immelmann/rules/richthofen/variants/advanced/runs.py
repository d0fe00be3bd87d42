"""V2-V4: avenues, firing runs, and the defensive fire that they draw."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Ints
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex
from immelmann.rules.richthofen.flight import Leg, Setting, hundreds
from immelmann.rules.richthofen.lines_of_fire import Line, usable_lines
from immelmann.rules.richthofen.lookout import Lookout, arrived
from immelmann.rules.richthofen.notation import HEX_STEPS
from immelmann.rules.richthofen.parts import GameConfig
from immelmann.rules.richthofen.sighting import Ending
from immelmann.rules.richthofen.state import Burst, Plane, Run, State
from immelmann.rules.richthofen.tracks import Poses, follow

# For each line, the MP for which it has borne without a break; None if it does not bear.
Counts = tuple[int | None, ...]


@lru_cache(maxsize=4096)
def avenue(target: Hex, facing: int, firer: Hex) -> int | None:
    """V2: 1 is the row dead ahead of the target, and the rest run clockwise."""
    return next((n + 1 for n in range(6) if hexes.dead_ahead(hexes.bearing(target, facing + n, firer))), None)


class Pass(NamedTuple):
    """A run that went into its target's hex."""

    line: int
    facing: int
    counts: Counts


class Memory(NamedTuple):
    counts: Counts
    passes: tuple[Pass, ...] = ()


class Runs:
    """Watches the mover's runs on one enemy. The move's final height holds throughout."""

    def __init__(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting, lines: list[Line]
    ) -> None:
        self._config, self._state, self._mover, self._setting = config, state, mover, setting
        self._altitude = mover.altitude + setting.rise
        self._enemy = lines[0].enemy
        self.lines = lines
        self._bearing: dict[tuple[Hex, int], list[bool]] = {}

    def _bears(self, at: Hex, facing: int) -> list[bool]:
        if (at, facing) not in self._bearing:
            gunnery = self._config.parts.gunnery
            self._bearing[at, facing] = [
                line.bears(gunnery, at, facing, self._altitude) for line in self.lines
            ]
        return self._bearing[at, facing]

    def begin(self) -> Memory:
        return Memory(
            tuple(0 if bears else None for bears in self._bears(self._mover.at, self._mover.facing))
        )

    def advance(self, memory: Memory, leg: Leg) -> Memory:
        counts, passes = memory
        if leg.at == self._enemy.at and leg.step in HEX_STEPS:
            ended = tuple(None if mp is None else mp + leg.cost for mp in counts)
            aimed = (n for n, line in enumerate(self.lines) if line.attacking and ended[n])
            passes += tuple(Pass(n, leg.facing, ended) for n in aimed)
        bearing = zip(counts, self._bears(leg.at, leg.facing), strict=True)
        return Memory(tuple([(mp or 0) + leg.cost if bears else None for mp, bears in bearing]), passes)

    def conclude(self, memory: Memory, plane: Plane, ending: Ending) -> list[Burst]:
        bursts = []
        for number, line in enumerate(self.lines):
            if not line.attacking:
                continue
            runs = [
                list(self._exchange(number, each.counts, self._enemy.at, each.facing))
                for each in memory.passes
                if each.line == number
            ]
            if memory.counts[number]:
                runs.append(list(self._exchange(number, memory.counts, plane.at, plane.facing)))
            if runs:
                bursts += runs[0] if len(runs) == 1 else max(runs, key=self._worth)
        return bursts

    def _worth(self, exchange: list[Burst]) -> float:
        return self._config.shot(self._state, exchange[0]).odds.expected

    def _exchange(self, number: int, counts: Counts, at: Hex, facing: int) -> Iterator[Burst]:
        """The attack of a run that ended here, then the defensive fire that it would draw (V4)."""
        attack, enemy, allowance = self.lines[number], self._enemy, self._setting.budget.total
        passing = hexes.ahead(at, (facing + 3) % 6) if at == enemy.at else None
        distance = hexes.distance(at, enemy.at) + hundreds(enemy.altitude - self._altitude)
        came_down = avenue(enemy.at, enemy.facing, passing or at)
        run = Run(counts[number] or 0, allowance, distance, came_down, passing)
        yield Burst(self._mover.id, attack.gun, enemy.id, run)
        for line, mp in zip(self.lines, counts, strict=True) if came_down else ():
            if mp and not line.attacking:
                answer = Run(
                    mp, allowance, distance, avenue(passing or at, facing, enemy.at), passing, attack.gun
                )
                yield Burst(enemy.id, line.gun, self._mover.id, answer)

    def alike(self, poses: Poses) -> tuple[list[Ints], list[Ints]]:
        q, r = hexes.offset(self._enemy.at, poses.column, poses.row)
        distance = hexes.length(q, r)
        aimed = sum(1 << n for n, line in enumerate(self.lines) if line.attacking)
        on_an_avenue = (q * r * (q + r) == 0) & (poses.bearing & aimed != 0)
        approach = ((np.sign(q) + 1) * 3 + np.sign(r) + 1) * 6 + poses.facing
        passing = [poses.bearing, np.where(distance == 0, poses.facing + 1, 0)]
        return passing, [np.where(on_an_avenue, approach * 2 + (distance == 1) + 1, 0)]


class RunLookout(Lookout):
    """V3: the whole path of a move counts, and not only its end."""

    def earned(
        self,
        config: GameConfig,
        state: State,
        mover: Plane,
        lines: list[Line],
        setting: Setting,
        legs: Sequence[Leg],
    ) -> list[Burst]:
        plane = arrived(mover, setting, legs[-1].at, legs[-1].facing)
        watches = self.watches(config, state, mover, setting, lines)
        return [burst for runs in watches for burst in runs.conclude(follow(runs, legs), plane, ())]

    def watches(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting, lines: list[Line]
    ) -> list[Runs]:
        """V4: an enemy that cannot be attacked cannot answer either."""
        targets = dict.fromkeys(line.enemy.id for line in lines if line.attacking)
        return [
            Runs(config, state, mover, setting, [e for e in lines if e.enemy.id == each]) for each in targets
        ]

    def notes(
        self, config: GameConfig, state: State, mover: Plane, setting: Setting, legs: Sequence[Leg]
    ) -> Json:
        """Each run so far, with the first and last steps of the path that it covers."""
        lines = usable_lines(config, state, mover)
        runs = []
        for burst in self.earned(config, state, mover, lines, setting, legs) if legs else ():
            if burst.firer == mover.id and burst.run:
                first, last = _stretch(legs, burst.run, state.planes[burst.target].at)
                about = {"target": burst.target, "gun": burst.gun, "first": first, "last": last}
                about |= {"mp": burst.run.mp, "allowance": burst.run.allowance, "avenue": burst.run.avenue}
                runs.append(about | dict(config.shot(state, burst).extras))
        return {"runs": runs}

    def may_answer(self, burst: Burst, attacks: list[Burst]) -> bool:
        """V4."""
        answers = burst.target, burst.run and burst.run.answers, burst.firer
        return any((attack.firer, attack.gun, attack.target) == answers for attack in attacks)

    def refusal(self, config: GameConfig, state: State, asked: Burst, attacking: bool) -> IllegalOrder:
        target = config.name(asked.target)
        if attacking:
            return IllegalOrder(
                "V3", f"the {asked.gun} guns made no run on {target} that lasted to the end or into its hex"
            )
        return IllegalOrder("V4", f"{target} did not attack it down an avenue in the {asked.gun} guns' field")


def _stretch(legs: Sequence[Leg], run: Run, target: Hex) -> tuple[int, int]:
    last = len(legs) - 1
    if run.passing:
        entries = (n for n, leg in enumerate(legs) if leg.at == target and leg.step in HEX_STEPS)
        last = next(n for n in entries if hexes.ahead(run.passing, legs[n].facing) == target)
    first, mp = last, legs[last].cost
    while mp < run.mp and first:
        first -= 1
        mp += legs[first].cost
    return first, last
