"""Every distinct result of one aircraft's plot, with its shots if the others end where supposed."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from immelmann.core import hexes
from immelmann.core.arrays import Ints
from immelmann.core.data import Json
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, unknown
from immelmann.core.scenario import enemy_of
from immelmann.rules.circus import board, fire, flight, missions, reach, steering
from immelmann.rules.circus.flight import Step, TurnMode
from immelmann.rules.circus.notation import CLIMB, DIVE, LEVEL, Plot, legs_of, read_plot
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.results import Placed, Results, height_gap
from immelmann.rules.circus.state import Plane, State

GUESSES = {"straight": "F", "left": "L", "right": "R", "still": ""}


class Move(NamedTuple):
    plot: Plot
    steps: list[Step]
    plane: Plane  # at its end

    @property
    def steady(self) -> bool:
        return self.plot.pitch == LEVEL and len(self.plot.legs) == 1

    def summary(self) -> Json:
        return self.plane.position() | {
            "order": str(self.plot),
            "status": self.plane.status,
            "pitch": self.plot.pitch,
            "path": flight.path_summary(self.steps),
        }


def judge(config: GameConfig, plane: Plane, order: str) -> Move:
    return fly(config, plane, read_plot(order))


def fly(config: GameConfig, plane: Plane, plot: Plot) -> Move:
    if plot.exits and not plot.legs:
        plot = plot._replace(legs=legs_of(plane.facing, ""))
    flying = flight.set_off(plane, config.cards[plane.id].ratings, plot.change, plot.pitch)
    end, steps = flight.fly(flying, config.mode(plane.id), plot)
    return Move(plot, steps, end)


@lru_cache(maxsize=256)
def _likeness(speed: int, mode: TurnMode, way: str) -> Ints:
    """Each path's rank as a way to fly straight, or to turn. Paths are listed alike from any start."""
    table = reach.paths(speed, mode, 0, False)

    def unlike(row: int) -> tuple[bool, int, int]:
        steps = table.steps[row]
        wrong = len(steps) - steps.count("F") - steps.count(way) * (way != "F")
        return not table.whole[row], wrong - steps.count(way), steps.find(way)

    return np.argsort(sorted(range(len(table.steps)), key=unlike))


class Moves:
    def __init__(self, config: GameConfig, state: State, aircraft: str, guess: str = "") -> None:
        self.config = config
        self.state = state
        self.plane = state.planes[aircraft]
        self._guess = guess
        self._ratings = config.cards[aircraft].ratings
        self._settings = flight.settings(self.plane, self._ratings)
        self.placed: dict[tuple[int, bool], Placed] = {}  # by speed, and whether the straight plot earns

    def __iter__(self) -> Iterator["Results"]:
        return (Results(self, flying, pitch) for (_, pitch), flying in self._settings.items())

    def at(self, speed: int, notch: int) -> "Results":
        pitch = max(DIVE, min(CLIMB, notch))
        return Results(
            self, flight.set_off(self.plane, self._ratings, speed - self.plane.speed, pitch), pitch
        )

    def hexes(self, speed: int, notch: int) -> list[tuple[int, int]]:
        results = self.at(speed, notch)
        return sorted(set(zip(results.column.tolist(), results.row.tolist(), strict=True)))

    def any_setting(self, dice: Dice) -> "Results":
        return self.at(*list(self._settings)[dice.roll(len(self._settings)) - 1])

    def only_plot(self) -> str | None:
        if len(self._settings) > 1:
            return None
        (results,) = self
        return results.order(0) if len(results.column) == 1 else None

    def controls(self) -> list[Json]:
        speeds = [speed for speed, _ in self._settings]
        controls = []
        for pitch in (LEVEL, CLIMB, DIVE):
            for speed in range(max(speeds), min(speeds) - 1, -1):
                control: Json = {"speed": speed, "notch": pitch}
                try:
                    flying = flight.set_off(self.plane, self._ratings, speed - self.plane.speed, pitch)
                    opening = str(Plot(speed - self.plane.speed, pitch))
                    control |= {"altitude": flying.altitude, "steps": flying.steps, "opening": opening}
                except IllegalOrder as refusal:
                    control["refusal"] = {"rule": refusal.rule, "message": refusal.reason}
                controls.append(control)
        return controls

    def steer(self, order: str) -> Json:
        return steering.steer(self.config, self.plane, order)

    def supposing(self, guess: str) -> "Moves":
        if guess not in GUESSES:
            raise IllegalOrder("Orders", unknown("guess", guess, GUESSES))
        return Moves(self.config, self.state, self.plane.id, guess)

    @cached_property
    def known(self) -> dict[str, Move]:
        """The plots of others that it has been shown."""
        state = self.state
        shown = self.config.phase(state).shows(state, self.plane.id)
        return {
            each: judge(self.config, state.planes[each], state.sealed[each])
            for each in shown
            if each != self.plane.id and each in state.sealed
        }

    @cached_property
    def _supposed(self) -> dict[str, Move]:
        guessed = self.state.aloft(enemy_of(self.plane.side)) if self._guess and GUESSES[self._guess] else []
        return {each.id: self.reckon(each, self._guess) for each in guessed} | (
            self.known if self._guess else {}
        )

    def reckon(self, enemy: Plane, guess: str) -> Move:
        """Level, at its present speed, flying straight or turning at every chance."""
        ratings, mode, way = self.config.cards[enemy.id].ratings, self.config.mode(enemy.id), GUESSES[guess]
        speed = min(enemy.speed, ratings.max_speed - enemy.hits)
        table = reach.paths(speed, mode, enemy.facing, enemy.at[0] % 2 == 1)
        rows = reach.distinct(table, enemy.at, speed, False)
        row = rows[_likeness(speed, mode, way)[rows].argmin()]
        plot = Plot(speed - enemy.speed, LEVEL, legs_of(enemy.facing, table.steps[row]), not table.whole[row])
        return fly(self.config, enemy, plot)

    def where(self, aircraft: str) -> Plane:
        return self._supposed[aircraft].plane if aircraft in self._supposed else self.state.planes[aircraft]

    @cached_property
    def enemies(self) -> list[Plane]:
        supposed = (self.where(each.id) for each in self.state.aloft(enemy_of(self.plane.side)))
        return [each for each in supposed if each.aloft]

    def gap_to(self, aircraft: str) -> float:
        other = self.where(aircraft)
        return hexes.distance(self.plane.at, other.at) + height_gap(self.config, self.plane, other)

    def outlook(self) -> dict[str, Json]:
        outlook = {}
        for enemy in self.state.aloft(enemy_of(self.plane.side)):
            known, supposed = self.known.get(enemy.id), self._supposed.get(enemy.id)
            ends = {known.plane.at} if known else Moves(self.config, self.state, enemy.id)._all_ends()
            move = known or supposed
            outlook[enemy.id] = {"hexes": sorted(ends), "known": bool(known), "move": move and move.summary()}
        return outlook

    def _all_ends(self) -> set[tuple[int, int]]:
        return {
            at
            for each in self
            for at in zip(each.column[~each.exits].tolist(), each.row[~each.exits].tolist(), strict=True)
        }

    def preview(self, order: str) -> Json:
        config, move, clock = self.config, judge(self.config, self.plane, order), self.state.clock + 1
        plane = move.plane
        enemies = self.enemies if plane.aloft else []
        threats = (fire.shots(config, enemy, [plane], clock) for enemy in enemies)
        entered = [step.at for step in move.steps if move.steady and step.step == "F"]
        return move.summary() | {
            "steps": plane.steps,
            "only_exit_next": plane.aloft
            and not flight.can_stay(plane, self._ratings, config.mode(plane.id)),
            "photographs": list(missions.in_the_camera(config, plane, entered)),
            "home": move.plot.exits and board.is_own_edge(plane.at, plane.facing, plane.side),
            "contests": [
                each.id for each in enemies if (each.at, each.altitude) == (plane.at, plane.altitude)
            ],
            "shots": fire.summaries(fire.shots(config, plane, enemies, clock, own=True)),
            "exposed_to": [shot for threat in threats for shot in fire.summaries(threat)],
        }
