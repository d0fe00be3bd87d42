"""Every distinct result of one aircraft's plot, with its shots under a guess at the enemies' plots."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
from msgspec.structs import replace

from immelmann.core.arrays import Ints
from immelmann.core.data import Json
from immelmann.core.errors import IllegalOrder, unknown
from immelmann.core.hexes import Hex
from immelmann.core.scenario import enemy_of
from immelmann.rules.circus import board, fire, missions, paths
from immelmann.rules.circus.flight import Flight, TurnMode
from immelmann.rules.circus.notation import CLIMB, DIVE, PITCHES, Plot
from immelmann.rules.circus.parts import GameConfig
from immelmann.rules.circus.paths import Move
from immelmann.rules.circus.state import Plane, State
from immelmann.rules.circus.tables import steering
from immelmann.rules.circus.tables.reach import all_paths
from immelmann.rules.circus.tables.results import Results

GUESSES = {"straight": "F", "left": "L", "right": "R", "still": ""}
"""Each guess at the enemy's plots has the step that he is supposed to take whenever he can."""


@lru_cache(maxsize=256)
def _ranks(flight: Flight, mode: TurnMode, speed: int, step: str) -> Ints:
    """Return the rank of each of `all_paths` as a way to take this step often and early. The best is 0."""
    flown, whole = all_paths(flight, mode, speed)

    def unlikeness(path: int) -> tuple[bool, int, int]:
        wrong_turns = len(flown[path].replace("F", "").replace(step, ""))
        return not whole[path], wrong_turns - flown[path].count(step), flown[path].find(step)

    return np.argsort(sorted(range(len(flown)), key=unlikeness))


class Moves:
    """Implements `core.moves.BlindMoves`.

    A notch is a pitch. With no guess, the enemies stay where they are.
    """

    def __init__(self, config: GameConfig, state: State, aircraft: str, guess: str = "") -> None:
        self.config, self.state, self.plane, self._guess = config, state, state.planes[aircraft], guess
        self._enemies = state.aloft(enemy_of(self.plane.side))

    def __iter__(self) -> Iterator[Results]:
        return (self._results(*setting) for setting in paths.settings(self.config, self.plane))

    def _results(self, opening: Plot, flying: Plane) -> Results:
        return Results(self.config, self.state.clock + 1, self._targets, opening, flying)

    def at(self, speed: int, notch: int) -> Results:
        opening = Plot(speed - self.plane.speed, max(DIVE, min(CLIMB, notch)))
        return self._results(opening, self.config.set_off(self.plane, opening.change, opening.pitch))

    def hexes(self, speed: int, notch: int) -> list[Hex]:
        results = self.at(speed, notch)
        return sorted(set(zip(results.column.tolist(), results.row.tolist(), strict=True)))

    def controls(self) -> list[Json]:
        changes = [opening.change for opening, _ in paths.settings(self.config, self.plane)]
        controls = []
        for pitch in PITCHES:
            for change in range(max(changes), min(changes) - 1, -1):
                control: Json = {"speed": self.plane.speed + change, "notch": pitch}
                try:
                    flying, opening = self.config.set_off(self.plane, change, pitch), str(Plot(change, pitch))
                    control |= {"altitude": flying.altitude, "steps": flying.steps, "opening": opening}
                except IllegalOrder as refusal:
                    control |= refusal.refusal()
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
        """Return the plots of other aircraft that this one has been shown."""
        state, own = self.state, self.plane.id
        shown = (each for each in self.config.phase(state).shows(state, own) if each in state.sealed)
        return {each: paths.sealed_move(self.config, state, each) for each in shown if each != own}

    def _likeliest(self, enemy: Plane, guess: str) -> tuple[Results, int]:
        """Return the result in which an enemy flies straight on, or turns one way at every chance.

        It flies level and as near its present speed as it may, unless a variant allows it no such plot.
        """
        steady = (each for each in paths.settings(self.config, enemy) if each[0].change <= 0)
        setting = next(steady, None) or next(paths.settings(self.config, enemy))
        results = Results(self.config, self.state.clock + 1, [], *setting)
        return results, int(_ranks(*results.key, GUESSES[guess])[results.paths].argmin())

    def guessed_end(self, enemy: Plane, guess: str) -> Plane:
        """Return an enemy as it would end its move under this guess."""
        results, index = self._likeliest(enemy, guess)
        return replace(results.plane(index), status="left") if results.exits[index] else results.plane(index)

    @cached_property
    def _supposed(self) -> dict[str, Move]:
        """Return the move of each enemy that is supposed to move, under the present guess."""
        if not GUESSES.get(self._guess):
            return self.known if self._guess else {}
        plots = ((each, Results.plot(*self._likeliest(each, self._guess))) for each in self._enemies)
        return {each.id: paths.fly(self.config, each, plot) for each, plot in plots} | self.known

    @cached_property
    def _targets(self) -> list[Plane]:
        """Return the enemies where they are supposed to end, less those that leave the board."""
        ends = (self._supposed[e.id].plane if e.id in self._supposed else e for e in self._enemies)
        return [each for each in ends if each.aloft]

    def outlook(self) -> dict[str, Json]:
        outlook = {}
        for enemy in self._enemies:
            known = self.known.get(enemy.id)
            ends = {known.plane.at} if known else Moves(self.config, self.state, enemy.id)._hexes_in_reach()
            move = known or self._supposed.get(enemy.id)
            shown = move.summary() if move else None
            outlook[enemy.id] = {"hexes": sorted(ends), "known": bool(known), "move": shown}
        return outlook

    def _hexes_in_reach(self) -> set[Hex]:
        ends = ((each.column[~each.exits].tolist(), each.row[~each.exits].tolist()) for each in self)
        return {at for columns, rows in ends for at in zip(columns, rows, strict=True)}

    def preview(self, order: str) -> Json:
        config, move = self.config, paths.judge(self.config, self.plane, order)
        plane, enemies = move.plane, self._targets if move.plane.aloft else []
        entered = [step.at for step in move.steps if move.steady and step.step == "F"]
        return move.summary() | {
            "steps": plane.steps,
            "only_exit_next": plane.aloft and not paths.can_stay(config, plane),
            "photographs": list(missions.photographs_over(config, plane, entered)),
            "home": move.plot.exits and board.faces_own_edge(plane.at, plane.facing, plane.side),
            "contests": [e.id for e in enemies if (e.at, e.altitude) == (plane.at, plane.altitude)],
            **fire.next_shots(config, self.state, plane, enemies),
        }
