"""What bots know of one scenario: its board, its missions, and how to measure its positions."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar, cast

import numpy as np

from immelmann.bots.move_grid import End
from immelmann.bots.strength import HITS, Strength, by_boxes
from immelmann.core import hexes, squares
from immelmann.core.arrays import Flags, Floats, Ints
from immelmann.core.data import Json
from immelmann.core.parts import BaseConfig
from immelmann.core.rules import Rules
from immelmann.core.scenario import Side
from immelmann.core.state import BasePlane, BaseState

EDGE_MARGIN = 3  # hexes from the edge within which a crippled aircraft may be unable to turn back
_USUAL_BOXES = 12
_PADDED = np.ogrid[:192, :192]  # columns and rows; those off the board, even negative, fall in the padding

Whole = Ints | int  # one whole number, or an array with one for each place
Amount = Floats | float
GameState = BaseState[Any]
Config = TypeVar("Config", bound=BaseConfig[Any, Any], covariant=True)
State = TypeVar("State", bound=GameState)
Plane = TypeVar("Plane", bound=BasePlane)


class _SquaresOutside:
    """Gives the squares to a sector when it is indexed by column and row. No table can, with no edge."""

    def __init__(self, at: tuple[int, int], radius: int) -> None:
        self._at, self._radius = at, radius

    def __getitem__(self, place: tuple[Whole, Whole]) -> Ints:
        apart = np.maximum(np.abs(place[0] - self._at[0]), np.abs(place[1] - self._at[1]))
        return np.asarray(np.maximum(0, apart - self._radius))


class Sector(NamedTuple):
    """A part of the sky that scores for a side that holds it."""

    side: str
    outside: Ints | _SquaresOutside  # by column and row: the hexes that remain to be flown to reach it
    lowest: int
    highest: int
    at: tuple[int, int]
    radius: int

    @classmethod
    def of(cls, mission: Json, grid: str) -> "Sector":
        """Return the sector that one of a view's missions describes, on a `hex` or a `square` grid."""
        at, radius = mission["at"], mission["radius"]
        outside: Ints | _SquaresOutside = _SquaresOutside(at, radius)
        if grid == "hex":
            outside = np.maximum(0, hexes.length(*hexes.offset(at, *_PADDED)) - radius)
        return cls(mission["side"], outside, mission["lowest"], mission["highest"], (at[0], at[1]), radius)

    def holds(self, one: BasePlane | End) -> bool:
        """Return whether an aircraft, or the end of a move, is inside the sector."""
        return bool(self.outside[one.at] == 0) and self.lowest <= one.altitude <= self.highest

    def holds_each(self, column: Ints, row: Ints, altitude: Ints | Floats) -> Flags:
        """Return which of these places are inside the sector. The three arrays are broadcast together."""
        inside: Flags = self.outside[column, row] == 0
        return inside & (altitude >= self.lowest) & (altitude <= self.highest)

    def scorer(self, inside: Flags | Floats) -> Ints:
        """Return 1 for each position in which the Allies score the sector, -1 for the Germans, and else 0.

        `inside` says which aircraft are in it, by side with the Allies first, by aircraft, and by position.
        """
        allied, german = (each.any(axis=0) for each in inside)
        won, lost = allied & ~german & (self.side != "german"), german & ~allied & (self.side != "allied")
        return np.asarray(1 * won - lost)


class ScenarioFacts(Generic[Config, State, Plane]):
    """What stays the same throughout a game and is known to all, with the game's ways to measure a position.

    This class uses only what a spectator's view shows. A game may subclass it to measure better, and names
    the subclass in `Tactics.facts_type`. One object serves every game of a scenario, so it must remember
    nothing of any.
    """

    cell = 100
    """This much altitude, in the game's units, counts as one hex or square of distance."""

    def __init__(self, rules: Rules[State]) -> None:
        self.config = cast(Config, rules.config)
        self.opening_view = view = rules.view(self.config.start, ())
        self.board, self.last_turn = view["board"], self.config.turns
        self.grid = hexes if self.board["grid"] == "hex" else squares
        self.pace = view.get("hits_a_box", 1)  # the turns to one of the usual length, and the hits to a point
        sectors = (each for each in view.get("missions", ()) if each["kind"] == "hold-sector")
        self.sectors = [Sector.of(each, self.board["grid"]) for each in sectors]
        self.margin = self.config.margin

    def distance(self, one: BasePlane | End, other: BasePlane) -> float:
        """Return the hexes or squares between two aircraft, with the difference in altitude added."""
        return float(self.grid.distance(one.at, other.at) + abs(one.altitude - other.altitude) / self.cell)

    def cramped(self, column: Whole, row: Whole) -> Ints:
        """Return, for each place, the hexes or squares by which it is too near the edge of the fight."""
        return np.asarray(self._cramped[column, row]) if "columns" in self.board else np.zeros_like(column)

    @cached_property
    def _cramped(self) -> Ints:
        column, row = _PADDED
        across = np.minimum(column - 1, self.board["columns"] - column)
        room: Ints = np.minimum(across, np.minimum(row - 1, self.board["rows"] - row))
        return np.maximum(0, EDGE_MARGIN - room)

    def edge_cost(self, mover: Plane, column: Whole, row: Whole) -> Floats:
        """Return what it costs, in points, to end in each place because of the edge."""
        return self.cramped(column, row).astype(np.float64)

    def ground_fire(self, side: Side, column: Whole, row: Whole, altitude: Whole) -> Amount:
        """Return the hits that an aircraft of this side can expect from the ground in each place."""
        return 0.0

    def has_moved(self, state: State, enemy: str) -> bool:
        """Return whether the mover's enemy has already made its move of this turn."""
        return False

    def ends_first(self, state: State, enemy: str) -> bool:
        """Return whether the game will be over before this enemy moves again."""
        return state.turn == self.last_turn and self.has_moved(state, enemy)

    def turns_left(self, state: State) -> float:
        """Return the number of turns still to be played, this one included, in turns of the usual length."""
        return float((self.last_turn - state.turn + 1) / self.pace)

    @cached_property
    def for_one_down(self) -> float:
        """Return the points for an enemy down, on the scale of `allied_lead`."""
        return self.config.parts.scoring.for_one_down

    def allied_lead(self, state: State) -> float:
        """Return the Allies' points less the Germans', on a scale where a box of damage is about one."""
        scoring = self.config.parts.scoring
        totals = scoring.side_points(state, scoring.sheet(self.config, state))
        return totals["allied"] - totals["german"]

    def strength(self, state: State, plane: Plane) -> Strength:
        """Return the strength of an aircraft that is aloft. By default only the hits on it are counted."""
        return Strength(2.0, *by_boxes(max(1, _USUAL_BOXES - plane.hits), np.zeros(len(HITS))))

    def usual_shots(self) -> Iterable[Iterable[float]]:
        """Return some typical shots, from poor to good, each as its chances of 0, 1, 2 and more hits."""
        return ([1 / outcomes] * outcomes for outcomes in (2, 4, 7))

    @cached_property
    def usual_odds(self) -> tuple[Floats, Floats]:
        """Return the hits to expect of each usual shot, and a row for each with its chance of each of `HITS`.

        The shots are in rising order. No shot at all comes first, and the best shot fired twice comes last.
        """
        shots = (np.array(list(each))[: len(HITS)] for each in self.usual_shots())
        rows = [np.pad(odds, (0, len(HITS) - len(odds))) for odds in shots]
        best = max(rows, key=lambda odds: odds @ HITS)
        twice = np.bincount(np.minimum(HITS[:, None] + HITS, HITS[-1]).ravel(), np.outer(best, best).ravel())
        odds = np.array([HITS == 0, *rows, twice], np.float64)
        odds = odds[np.argsort(odds @ HITS, kind="stable")]
        return odds @ HITS, odds


Facts = ScenarioFacts[Any, Any, Any]
"""These are the facts of any game, as the general bots hold them."""
