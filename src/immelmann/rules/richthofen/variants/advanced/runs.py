"""V2-V4: avenues, firing runs, and the defensive fire that they draw."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.errors import IllegalOrder
from immelmann.core.hexes import Hex, Ints
from immelmann.core.protocol import Json
from immelmann.rules.richthofen.fight import Fight
from immelmann.rules.richthofen.flight import Leg, Setting, hundreds
from immelmann.rules.richthofen.lines_of_fire import Line, usable_lines
from immelmann.rules.richthofen.lookout import Lookout, Survey, arrived
from immelmann.rules.richthofen.notation import HEX_STEPS
from immelmann.rules.richthofen.ratings import Gun
from immelmann.rules.richthofen.sighting import Ending
from immelmann.rules.richthofen.state import Burst, Plane, Run, State
from immelmann.rules.richthofen.tracks import Poses, TrackSurvey, follow

# For each line, the MP for which it has borne without a break; None if it does not bear.
Counts = tuple[int | None, ...]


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
    """Watches one aircraft's runs. The move's final height holds throughout."""

    def __init__(self, fight: Fight, state: State, mover: Plane, setting: Setting, lines: list[Line]) -> None:
        self._fight, self._state, self._mover, self._setting = fight, state, mover, setting
        self._altitude = mover.altitude + setting.rise
        # V4: only an enemy that can be attacked can answer.
        targets = {line.enemy.id for line in lines if line.attacking}
        self.lines = [line for line in lines if line.enemy.id in targets]
        self._bearing = cache(self._bearing_from)

    def _bearing_from(self, at: Hex, facing: int) -> list[bool]:
        return [line.bears(self._fight.parts.gunnery, at, facing, self._altitude) for line in self.lines]

    def begin(self) -> Memory:
        return Memory(
            tuple(0 if bears else None for bears in self._bearing(self._mover.at, self._mover.facing))
        )

    def advance(self, memory: Memory, leg: Leg) -> Memory:
        counts, passes = memory
        for number, line in enumerate(self.lines if leg.step in HEX_STEPS else ()):
            if line.enemy.at == leg.at and line.attacking and counts[number] is not None:
                with_it = zip(self.lines, counts, strict=True)
                ended = tuple(
                    n + 1 if n is not None and each.enemy is line.enemy else None for each, n in with_it
                )
                passes += (Pass(number, leg.facing, ended),)
        bearing = zip(counts, self._bearing(leg.at, leg.facing), strict=True)
        return Memory(tuple((n or 0) + leg.cost if bears else None for n, bears in bearing), passes)

    def conclude(self, memory: Memory, plane: Plane, ending: Ending) -> list[Burst]:
        bursts = []
        for number, line in enumerate(self.lines):
            if not line.attacking:
                continue
            runs = [
                list(self._exchange(number, each.counts, line.enemy.at, each.facing))
                for each in memory.passes
                if each.line == number
            ]
            if memory.counts[number]:
                runs.append(list(self._exchange(number, memory.counts, plane.at, plane.facing)))
            if runs:
                bursts += runs[0] if len(runs) == 1 else max(runs, key=self._worth)
        return bursts

    def _worth(self, exchange: list[Burst]) -> float:
        return self._fight.shot(self._state, exchange[0]).odds.expected

    def _exchange(self, number: int, counts: Counts, at: Hex, facing: int) -> Iterator[Burst]:
        """The attack of a run that ended here, then the defensive fire that it would draw."""
        attack, enemy = self.lines[number], self.lines[number].enemy
        passing = hexes.ahead(at, (facing + 3) % 6) if at == enemy.at else None
        distance = hexes.distance(at, enemy.at) + hundreds(enemy.altitude - self._altitude)
        came_down = avenue(enemy.at, enemy.facing, passing or at)

        def burst(line: Line, mp: int, down: int | None, answers: Gun | None) -> Burst:
            run = Run(mp, self._setting.budget.total, distance, down, passing, answers)
            return replace(line.burst(self._mover), run=run)

        yield burst(attack, counts[number] or 0, came_down, None)
        for line, mp in zip(self.lines, counts, strict=True) if came_down else ():
            if mp and line.enemy is enemy and not line.attacking:
                yield burst(line, mp, avenue(passing or at, facing, enemy.at), attack.gun)

    def alike(self, poses: Poses) -> tuple[list[Ints], list[Ints]]:
        passing, ending = [poses.bearing], []
        for enemy in {line.enemy.id: line.enemy for line in self.lines}.values():
            q, r = hexes.offset(enemy.at, poses.column, poses.row)
            distance = hexes.length(q, r)
            aimed = sum(1 << n for n, line in enumerate(self.lines) if line.enemy is enemy and line.attacking)
            on_an_avenue = (q * r * (q + r) == 0) & (poses.bearing & aimed != 0)
            direction = (np.sign(q) + 1) * 3 + np.sign(r) + 1
            passing.append(np.where(distance == 0, poses.facing + 1, 0))
            ending.append(np.where(on_an_avenue, (direction * 6 + poses.facing) * 2 + (distance == 1) + 1, 0))
        return passing, ending


class RunLookout(Lookout):
    def earned(
        self,
        fight: Fight,
        state: State,
        mover: Plane,
        lines: list[Line],
        setting: Setting,
        legs: Sequence[Leg],
    ) -> list[Burst]:
        runs = Runs(fight, state, mover, setting, lines)
        return runs.conclude(follow(runs, legs), arrived(mover, setting, legs[-1].at, legs[-1].facing), ())

    def survey(self, fight: Fight, state: State, mover: Plane) -> Survey:
        return TrackSurvey(fight, state, mover, partial(Runs, fight, state, mover))

    def notes(self, fight: Fight, state: State, mover: Plane, setting: Setting, legs: Sequence[Leg]) -> Json:
        """Each run so far, with the first and last steps of the path that it covers."""
        lines = usable_lines(fight, state, mover)
        runs = []
        for burst in self.earned(fight, state, mover, lines, setting, legs) if legs else ():
            if burst.firer == mover.id and burst.run:
                first, last = _stretch(legs, burst.run, state.planes[burst.target].at)
                about = {"target": burst.target, "gun": burst.gun, "first": first, "last": last}
                about |= {"mp": burst.run.mp, "allowance": burst.run.allowance, "avenue": burst.run.avenue}
                runs.append(about | dict(fight.shot(state, burst).extras))
        return {"runs": runs}

    def may_answer(self, burst: Burst, attacks: list[Burst]) -> bool:
        """V4."""
        answers = burst.target, burst.run and burst.run.answers, burst.firer
        return any((attack.firer, attack.gun, attack.target) == answers for attack in attacks)

    def refusal(self, fight: Fight, state: State, asked: Burst, attacking: bool) -> IllegalOrder:
        target = fight.name(asked.target)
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
