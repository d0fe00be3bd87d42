"""The danger of a move: the best attack that an enemy can then make on the aircraft.

`tactics.danger_for` makes one. The page, the suggestions and the hint all read their figures from it.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.data import Json, plain
from immelmann.core.dice import Dice
from immelmann.core.moves import Results
from immelmann.core.parts import BaseConfig
from immelmann.core.scenario import enemy_of
from immelmann.core.state import BasePlane, BaseState
from immelmann.game.game import Game

Config = TypeVar("Config", bound=BaseConfig[Any, Any])
State = TypeVar("State", bound=BaseState[Any])
Plane = TypeVar("Plane", bound=BasePlane)

NOT_KNOWN = "The enemy's reply is not known under these rules."


class Ends(NamedTuple, Generic[Plane]):
    """Some ends of the aircraft's move, all at one speed and height, and all still in the fight.

    `mover` is the aircraft at that speed and height. `plane` gives it as the order for one end leaves it,
    which is slow.
    """

    column: Ints
    row: Ints
    facing: Ints
    mover: Plane
    plane: Callable[[int], Plane]


class Replies(NamedTuple):
    """The `hits` that the best attack on each of some ends can expect, and the enemy that it is `by`.

    `guess` says what was assumed, or is None if the figures are exact.
    """

    hits: Floats
    by: list[str | None]
    guess: str | None


class Reply(NamedTuple):
    """The same for one end. `hits` is None if the reply is not known, and `guess` then says why."""

    hits: float | None
    by: str | None
    guess: str | None


class Danger(Generic[Config, State, Plane]):
    """The danger of the move that one aircraft owes, from what that aircraft knows.

    This class says of any game that the reply is not known. A game that can do better overrides the methods
    from `is_known` on, and names its subclass as its tactics' `danger_type`. They may read only `state`.
    """

    def __init__(self, game: Game, aircraft: str) -> None:
        self._game, self.aircraft = game, aircraft
        self.config: Config = game.setup.rules.config

    @cached_property
    def state(self) -> State:
        """Return a state that is imagined from the aircraft's view, and so holds none of the real secrets."""
        rules = self._game.setup.rules
        view = rules.view(self._game.state, [self.aircraft]) | {"viewer": [self.aircraft], "log": []}
        state: State = rules.imagine(plain(view), Dice(""))
        return state

    @cached_property
    def enemies(self) -> list[Plane]:
        return self.state.aloft(enemy_of(self.state.planes[self.aircraft].side))

    def of_results(self, results: Results, indices: Ints) -> Replies | None:
        """Return the danger of these results of one speed and height, or None if it is not known."""
        if not self.is_known():
            return None
        hits, by = np.zeros(len(indices)), np.full(len(indices), None)
        staying = np.flatnonzero(~self.leaves(results)[indices])
        if not len(staying):
            return Replies(hits, by.tolist(), None)
        chosen = indices[staying]

        def plane(index: int) -> Plane:
            return self.ending(results.order(int(chosen[index])))

        places = results.column[chosen], results.row[chosen], results.facing[chosen]
        ends = Ends(*places, self.flying(results), plane)
        found = self._worst(ends, fires=bool(results.hits[chosen].any()))
        hits[staying], by[staying] = found.hits, found.by
        return Replies(hits, by.tolist(), found.guess)

    def of_order(self, order: str) -> Reply:
        """Return the danger of one whole order, or raise `IllegalOrder`."""
        preview = self._game.preview(self.aircraft, order)
        if reason := self.why_not_known(preview):
            return Reply(None, None, reason)
        if preview["status"] in ("left", "down"):
            return Reply(0.0, None, None)
        found = self._worst(self._end_of(order), fires=bool(preview["shots"]))
        return Reply(float(found.hits[0]), found.by[0], found.guess)

    def attack_on(self, order: str, enemy: str) -> Json | None:
        """Return the move by which an enemy makes its best attack after this order, if it makes a move.

        It has the `order`, `path`, `at`, `facing`, `altitude` and `speed` of a preview.
        """
        move = self.best_move(self.state.planes[enemy], self._end_of(order))
        return move and {key: move[key] for key in ("order", "path", "at", "facing", "altitude", "speed")}

    def _end_of(self, order: str) -> Ends[Plane]:
        plane = self.ending(order)
        column, row, facing = np.array([[*plane.at, plane.facing]], np.int64).T
        return Ends(column, row, facing, plane, lambda index: plane)

    def _worst(self, ends: Ends[Plane], fires: bool) -> Replies:
        """Return the best of all the enemies' attacks on each end. Of equal ones, the first is named."""
        by_enemy = np.array([np.zeros(len(ends.row)), *(self.hits(each, ends) for each in self.enemies)])
        names = [None, *(each.id for each in self.enemies)]
        threats = [each for each, hits in zip(self.enemies, by_enemy[1:], strict=True) if hits.any()]
        guess = " ".join(self.assumptions(threats, fires)) or None
        return Replies(by_enemy.max(axis=0), [names[each] for each in by_enemy.argmax(axis=0)], guess)

    def is_known(self) -> bool:
        """Return whether the danger can be worked out under the rules in play, for this kind of decision."""
        return False

    def why_not_known(self, preview: Json) -> str | None:
        """Return a sentence that says why a previewed order's danger is not known, or None if it is."""
        return None if self.is_known() else NOT_KNOWN

    def leaves(self, results: Results) -> Flags:
        """Return which results take the aircraft out of the fight."""
        return results.exits

    def flying(self, results: Results) -> Plane:
        """Return the aircraft at the speed and height of these results, in any place."""
        plane: Plane = self.state.planes[self.aircraft]
        return replace(plane, speed=results.speed, altitude=results.altitude)

    def ending(self, order: str) -> Plane:
        """Return the aircraft as a legal order leaves it."""
        raise NotImplementedError

    def hits(self, enemy: Plane, ends: Ends[Plane]) -> Floats:
        """Return the hits that this enemy's best attack can expect on each end."""
        raise NotImplementedError

    def best_move(self, enemy: Plane, end: Ends[Plane]) -> Json | None:
        """Return a preview of the enemy's move that gives those hits on one end, or None if it makes none."""
        raise NotImplementedError

    def assumptions(self, threats: list[Plane], fires: bool) -> Iterator[str]:
        """Yield a short sentence for each thing that keeps the figures from being exact.

        `threats` are the enemies that can attack some end. The aircraft `fires` if some end gives it a shot.
        """
        raise NotImplementedError


AnyDanger = Danger[Any, Any, Any]
