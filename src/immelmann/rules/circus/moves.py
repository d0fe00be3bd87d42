"""Every distinct result of one aircraft's plot, with its shots if the others end where supposed."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from immelmann.core import hexes
from immelmann.core.dice import Dice
from immelmann.core.errors import IllegalOrder, unknown
from immelmann.core.hexes import Ints
from immelmann.core.protocol import Floats, Json
from immelmann.core.scenario import enemy_of
from immelmann.rules.circus import board, fire, flight, missions, reach, steering
from immelmann.rules.circus.fight import Fight
from immelmann.rules.circus.flight import Step
from immelmann.rules.circus.gunnery import RANGE, expected_hits
from immelmann.rules.circus.notation import CLIMB, DIVE, LEVEL, Plot, legs_of, read_plot
from immelmann.rules.circus.state import Plane, State, position

GUESSES = {"straight": "F", "left": "L", "right": "R", "still": ""}
_HEXES_A_LEVEL = 5  # 1,000 ft in hexes of 60 m


class Move(NamedTuple):
    plot: Plot
    steps: list[Step]
    plane: Plane  # at its end

    @property
    def steady(self) -> bool:
        return self.plot.pitch == LEVEL and len(self.plot.legs) == 1

    def summary(self) -> Json:
        return position(self.plane) | {
            "order": str(self.plot),
            "status": self.plane.status,
            "pitch": self.plot.pitch,
            "path": flight.path_summary(self.steps),
        }


def judge(fight: Fight, plane: Plane, order: str) -> Move:
    plot = read_plot(order)
    if plot.exits and not plot.legs:
        plot = plot._replace(legs=legs_of(plane.facing, ""))
    flying = flight.set_off(plane, fight.cards[plane.id].ratings, plot.change, plot.pitch)
    end, steps = flight.fly(flying, fight.mode(plane.id), plot)
    return Move(plot, steps, end)


class Moves:
    def __init__(
        self,
        fight: Fight,
        state: State,
        aircraft: str,
        guess: str = "",
        plots: Mapping[str, str] | None = None,
    ) -> None:
        self.fight = fight
        self.state = state
        self.plane = state.planes[aircraft]
        self._guess, self._plots = guess, plots or {}
        self._ratings = fight.cards[aircraft].ratings
        self._settings = flight.settings(self.plane, self._ratings)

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
        return steering.steer(self.fight, self.plane, order)

    def supposing(self, guess: str, plots: Mapping[str, str] | None = None) -> "Moves":
        if guess not in GUESSES:
            raise IllegalOrder("Orders", unknown("guess", guess, GUESSES))
        return Moves(self.fight, self.state, self.plane.id, guess, plots)

    def of(self, enemy: str) -> "Moves":
        # With nothing sealed, so that it can show nothing that this aircraft does not know.
        return Moves(self.fight, replace(self.state, sealed={}), enemy)

    @cached_property
    def _known(self) -> dict[str, Move]:
        """The plots of others that it has been shown."""
        state = self.state
        shown = self.fight.phase(state).shows(state, self.plane.id)
        return {
            each: judge(self.fight, state.planes[each], state.sealed[each])
            for each in shown
            if each != self.plane.id and each in state.sealed
        }

    @cached_property
    def _supposed(self) -> dict[str, Move]:
        guessed = self.state.aloft(enemy_of(self.plane.side)) if self._guess and GUESSES[self._guess] else []
        return {each.id: self._foresee(each) for each in guessed} | (self._known if self._guess else {})

    def _foresee(self, enemy: Plane) -> Move:
        return (
            judge(self.fight, enemy, self._plots[enemy.id])
            if enemy.id in self._plots
            else self._reckon(enemy)
        )

    def _reckon(self, enemy: Plane) -> Move:
        """Level, at its present speed, flying straight or turning at every chance."""
        ratings, mode, way = (
            self.fight.cards[enemy.id].ratings,
            self.fight.mode(enemy.id),
            GUESSES[self._guess],
        )
        speed = min(enemy.speed, ratings.max_speed - enemy.hits)
        table = reach.paths(speed, mode, enemy.facing, enemy.at[0] % 2 == 1)
        rows = reach.distinct(table, enemy.at, speed, False).tolist()

        def likeness(row: int) -> tuple[bool, int, int]:
            steps = table.steps[row]
            wrong = len(steps) - steps.count("F") - steps.count(way) * (way != "F")
            return not table.whole[row], wrong - steps.count(way), steps.find(way)

        row = min(rows, key=likeness)
        plot = Plot(speed - enemy.speed, LEVEL, legs_of(enemy.facing, table.steps[row]), not table.whole[row])
        return judge(self.fight, enemy, str(plot))

    def where(self, aircraft: str) -> Plane:
        return self._supposed[aircraft].plane if aircraft in self._supposed else self.state.planes[aircraft]

    @cached_property
    def enemies(self) -> list[Plane]:
        supposed = (self.where(each.id) for each in self.state.aloft(enemy_of(self.plane.side)))
        return [each for each in supposed if each.aloft]

    def gap_to(self, aircraft: str) -> float:
        other = self.where(aircraft)
        return hexes.distance(self.plane.at, other.at) + _height_gap(self.fight, self.plane, other)

    def outlook(self) -> dict[str, Json]:
        outlook = {}
        for enemy in self.state.aloft(enemy_of(self.plane.side)):
            known, supposed = self._known.get(enemy.id), self._supposed.get(enemy.id)
            ends = {known.plane.at} if known else Moves(self.fight, self.state, enemy.id)._all_ends()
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
        fight, move, clock = self.fight, judge(self.fight, self.plane, order), self.state.clock + 1
        plane = move.plane
        enemies = self.enemies if plane.aloft else []
        threats = (fire.shots(fight, enemy, [plane], clock) for enemy in enemies)
        entered = [step.at for step in move.steps if move.steady and step.step == "F"]
        return move.summary() | {
            "steps": plane.steps,
            "only_exit_next": plane.aloft and not flight.can_stay(plane, self._ratings, fight.mode(plane.id)),
            "photographs": list(missions.in_the_camera(fight, plane, entered)),
            "home": move.plot.exits and board.is_own_edge(plane.at, plane.facing, plane.side),
            "contests": [
                each.id for each in enemies if (each.at, each.altitude) == (plane.at, plane.altitude)
            ],
            "shots": fire.summaries(fire.shots(fight, plane, enemies, clock, own=True)),
            "exposed_to": [shot for threat in threats for shot in fire.summaries(threat)],
        }


def _height_gap(fight: Fight, plane: Plane, other: Plane) -> float:
    level = plane.altitude / board.LEVEL
    if other.altitude > plane.altitude:
        level += plane.steps / fight.cards[plane.id].ratings.climb_steps
    return abs(other.altitude / board.LEVEL - level) * _HEXES_A_LEVEL


def _clipped(offsets: Ints) -> Ints:
    return np.minimum(np.maximum(offsets, -RANGE - 1), RANGE + 1)


class Results:
    risk = 0.0

    def __init__(self, moves: Moves, flying: Plane, pitch: int) -> None:
        self._moves, self._flying, self._pitch = moves, flying, pitch
        self.speed, self.altitude = flying.speed, flying.altitude
        column, row = flying.at
        photographs = self._photographs()
        self._table = table = reach.paths(
            flying.speed, moves.fight.mode(flying.id), flying.facing, column % 2 == 1
        )
        self._rows = rows = reach.distinct(table, flying.at, flying.speed, photographs > 0)
        self.column, self.row = table.column[rows] + column, table.row[rows] + row
        self.facing, self.exits = table.facing[rows], ~table.whole[rows]
        self.earned = np.zeros(len(rows), np.int64)
        self.earned[0] = photographs

    def _photographs(self) -> int:
        """Those that the one straight plot takes."""
        flying, (q, r) = self._flying, hexes.DIRECTIONS[self._flying.facing]
        row = (hexes.shift(flying.at, q * flown, r * flown) for flown in range(1, flying.speed + 1))
        return len(missions.in_the_camera(self._moves.fight, flying, row)) if self._pitch == LEVEL else 0

    @cached_property
    def _level_enemies(self) -> list[tuple[Plane, Ints, Ints]]:
        """Each with the way from it to every result."""
        near: list[tuple[Plane, Ints, Ints]] = []
        for enemy in self._moves.enemies:
            if (
                enemy.altitude == self.altitude
                and hexes.distance(enemy.at, self._flying.at) <= self.speed + RANGE
            ):
                q, r = hexes.offset(enemy.at, self.column, self.row)
                near.append((enemy, _clipped(q), _clipped(r)))
        return near

    @cached_property
    def hits(self) -> Floats:
        fight, flying = self._moves.fight, self._flying
        total = np.zeros(len(self.row))
        for mount in fight.guns(flying, self._moves.state.clock + 1, own=True).values():
            best = np.zeros(len(self.row))
            for enemy, q, r in self._level_enemies:
                table = expected_hits(fight.parts.gunnery, mount, flying.dived, enemy.dived)
                best = np.maximum(best, table[self.facing, enemy.facing, -q, -r])
            total += best
        return total * ~self.exits

    @cached_property
    def harm(self) -> Floats:
        fight = self._moves.fight
        total = np.zeros(len(self.row))
        for enemy, q, r in self._level_enemies:
            for mount in fight.guns(enemy, self._moves.state.clock + 1).values():
                table = expected_hits(fight.parts.gunnery, mount, enemy.dived, self._flying.dived)
                total += table[enemy.facing, self.facing, q, r]
        return total * ~self.exits

    @property
    def reply(self) -> Floats:
        """Nobody sees a plot before making his own."""
        return np.zeros(len(self.row))

    def gap_to(self, aircraft: str) -> Floats:
        other = self._moves.where(aircraft)
        apart = hexes.length(*hexes.offset(other.at, self.column, self.row))
        return apart.astype(np.float64) + _height_gap(self._moves.fight, self._flying, other)

    def order(self, index: int) -> str:
        legs = legs_of(self._flying.facing, self._table.steps[self._rows[index]])
        return str(Plot(self.speed - self._moves.plane.speed, self._pitch, legs, bool(self.exits[index])))
